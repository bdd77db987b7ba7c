//! Tips for tutorial battles, shown the first time that each rule applies.

use std::collections::VecDeque;

use bevy_egui::egui::Frame;

use super::auto_answers::Reaction;
use super::prelude::*;
use crate::rules::Rule;
use crate::scene::reference::{self, ARTICLES};

/// Each tip is an index into the reference's `ARTICLES`.
#[derive(Default)]
pub struct Tips {
    given: Vec<usize>,
    /// The queue of tips. The first is displayed.
    waiting: VecDeque<usize>,
    turn: u32,
    from_last_turn: Vec<usize>,
    /// How many log entries have been scanned for tips.
    read: Option<usize>,
    /// The tip displayed during the player's last decision, and that decision's number.
    seen: Option<(usize, u64)>,
}

/// The rule that the player needs for what he is doing now.
fn rule_in_use(session: &Session, controls: &Controls) -> Option<Rule> {
    match &session.decision()?.question {
        Question::FirstOrLast => Some(Rule::Initiative),
        Question::Move => Some(if controls.is_charging() { Rule::Charge } else { Rule::Movement }),
        Question::Fire { artillery, .. } => {
            Some(if *artillery { Rule::CatapultScatter } else { Rule::MissileFire })
        }
        question => Reaction::to(question).map(Reaction::rule),
    }
}

impl Tips {
    /// The approximate height of a tip.
    pub const HEIGHT: f32 = 140.0;

    pub fn any(&self, settings: &Settings) -> bool {
        settings.hints && !self.waiting.is_empty()
    }

    /// The rule's article, if it has a tip that has not been given.
    fn fresh(&mut self, session: &Session, rule: Rule) -> Option<usize> {
        let article = reference::explaining(rule, &session.shown().scenario)?;
        (ARTICLES[article].hint.is_some() && !self.given.contains(&article)).then(|| {
            self.given.push(article);
            article
        })
    }

    fn notice(&mut self, session: &Session, controls: &Controls) {
        // Dismiss a tip once the player has made the decision, so that it needs no click.
        if let Some((article, _)) = self.seen.take_if(|seen| seen.1 != session.decisions) {
            self.waiting.retain(|&waiting| waiting != article);
        }
        // Drop tips that have waited a whole turn. They are queued again when their rule next applies.
        let turn = session.shown().turn();
        if std::mem::replace(&mut self.turn, turn) != turn {
            let mut stale = std::mem::take(&mut self.from_last_turn);
            stale.retain(|article| self.waiting.contains(article));
            self.waiting.retain(|article| !stale.contains(article));
            self.given.retain(|article| !stale.contains(article));
            self.from_last_turn = self.waiting.iter().copied().collect();
        }
        let rule = rule_in_use(session, controls);
        let waits = rule
            .and_then(|rule| reference::explaining(rule, &session.shown().scenario))
            .filter(|article| self.waiting.contains(article));
        if let Some(article) = waits.or_else(|| self.fresh(session, rule?)) {
            self.waiting.retain(|&other| other != article);
            self.waiting.push_front(article);
        }
        let log = &session.playback.log;
        let opened_just_now = self.read.is_none() && session.shown().turn() > 1;
        for logged in log.iter().skip(self.read.replace(log.len()).unwrap_or(0)) {
            // The initiative and movement tips wait until the player has that decision to make.
            let rule = logged.event.map(|event| event.1);
            let rule =
                rule.filter(|rule| opened_just_now || !matches!(rule, Rule::Initiative | Rule::Movement));
            let article = rule.and_then(|rule| self.fresh(session, rule));
            self.waiting.extend(article.filter(|_| !opened_just_now));
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        controls: &Controls,
        settings: &mut Settings,
    ) -> Option<Go> {
        if !settings.hints || !session.shown().scenario.file.hints || session.is_over() {
            return None;
        }
        self.notice(session, controls);
        let shown = *self.waiting.front()?;
        if session.decision().is_some() {
            self.seen = Some((shown, session.decisions));
        }
        let (article, more, mut go) = (&ARTICLES[shown], self.waiting.len() - 1, None);
        let frame =
            Frame::new().fill(theme::CARD).stroke((1.0, theme::GOLD)).corner_radius(8).inner_margin(8);
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(theme::strong(format!("Tip: {}", article.title), 14.0).color(theme::GOLD));
            ui.label(RichText::new(article.hint.as_deref().unwrap_or_default()).size(13.5));
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 5.0;
                let button = |label, key| Button::new(label).key(key).height(24.0);
                if button(if more > 0 { "Next tip" } else { "Got it" }, Key::Tab).show(ui) {
                    self.waiting.pop_front();
                }
                go = button("Rule", Key::F5).show(ui).then_some(Go::Rules(Some(shown)));
                settings.hints &=
                    !button("Off", Key::F4).tip("No more tips. Settings turns them on again.").show(ui);
            });
        });
        go
    }
}
