//! Tips for tutorial battles. Each is about the decision or the table on the screen, and is given once.

use bevy_egui::egui::Frame;

use super::auto_answers::Reaction;
use super::guide::Guide;
use super::hint::{Hint, Suggestion};
use super::prelude::*;
use crate::battle::{MovePlan, Purpose};
use crate::rules::Rule;
use crate::rules::melee::Aspect;
use crate::scene::reference::{self, ARTICLES};

/// Each tip is an index into the reference's `ARTICLES`.
#[derive(Default)]
pub struct Tips {
    given: Vec<usize>,
    /// The tip on the screen, and the number of the decision that it was shown for.
    shown: Option<(usize, u64)>,
    guide: Guide,
}

/// The rules that decide how a planned move ends.
fn rules_of_plan(view: &View, plan: &MovePlan) -> Vec<Rule> {
    let Some(contact) = plan.contact else { return Vec::new() };
    let charges = matches!(plan.purpose, Purpose::Charge { .. });
    let rules = [
        (if charges { Rule::Charge } else { Rule::ZoneOfControl }, true),
        (Rule::FlankAttack, view[contact.enemy].aspect(contact.side()) != Aspect::Front),
        (Rule::CavalryChargeCheck, charges && view[plan.unit].troop().is_horse()),
        (Rule::ChargeContinuation, charges),
    ];
    rules.into_iter().filter_map(|(rule, applies)| applies.then_some(rule)).collect()
}

/// The rules that bear on the player's decision and on the table as it stands, the most pressing first.
fn rules_in_view(view: &View, decision: &Decision, controls: &Controls) -> Vec<Rule> {
    let intent = controls.intent.as_ref().or(controls.hint.intent());
    let plan = intent.and_then(|intent| intent.move_plan());
    let mut rules = plan.map_or(Vec::new(), |plan| rules_of_plan(view, plan));
    let is_move = decision.question == Question::Move;
    rules.extend(match &decision.question {
        Question::FirstOrLast => Some(Rule::Initiative),
        Question::Move => Some(if controls.is_charging() { Rule::Charge } else { Rule::Movement }),
        Question::Fire { artillery: true, .. } => Some(Rule::CatapultScatter),
        Question::Fire { .. } => Some(Rule::MissileFire),
        question => Reaction::to(question).map(Reaction::rule),
    });
    let own = |test: fn(&Unit) -> bool| view.army(decision.side).any(test);
    let in_hand = plan.map(|plan| plan.unit).or(controls.selected).map(|unit| &view[unit]);
    let of_the_table = [
        (Rule::RateOfFire, is_move && in_hand.is_some_and(|unit| unit.troop().is_missile_troop())),
        (Rule::Melee, own(Unit::in_melee)),
        (Rule::PostMeleeMorale, own(Unit::in_melee)),
        (Rule::Rally, view.on_table().any(Unit::is_fleeing)),
        (Rule::Retreat, view.on_table().any(Unit::is_fleeing)),
        (Rule::Fatigue, is_move && own(Unit::is_tired)),
        (Rule::ExcessCasualties, is_move && own(|unit| unit.lost() > 0)),
        (Rule::Victory, is_move && !view.scenario.objectives.is_empty()),
    ];
    rules.extend(of_the_table.into_iter().filter_map(|(rule, applies)| applies.then_some(rule)));
    rules
}

fn is_tutorial(session: &Session, settings: &Settings) -> bool {
    settings.hints && session.shown().scenario.file.hints
}

impl Tips {
    /// The approximate height of a tip.
    pub const HEIGHT: f32 = 140.0;

    pub fn any(&self, settings: &Settings) -> bool {
        settings.hints && self.shown.is_some()
    }

    /// In a tutorial against the computer, gives advice for a new decision without being asked.
    pub fn advise(&mut self, session: &Session, controls: &mut Controls, settings: &Settings) {
        if is_tutorial(session, settings)
            && !session.is_hotseat()
            && let Some(advice) = self.guide.advise(&session.game)
        {
            controls.hint = Hint::given(session.shown(), Suggestion::of(session.shown(), advice));
        }
    }

    /// The tips that apply now and have not been given. There are none while the battle plays on.
    fn due(&mut self, session: &Session, controls: &Controls) -> Vec<usize> {
        // A tip counts as given once the player has made the decision, so that it needs no click.
        self.given
            .extend(self.shown.take().filter(|shown| shown.1 != session.decisions).map(|shown| shown.0));
        let (view, Some(decision)) = (session.shown(), session.decision()) else { return Vec::new() };
        let rules = rules_in_view(view, decision, controls).into_iter();
        let articles = rules.filter_map(|rule| reference::explaining(rule, &view.scenario));
        articles
            .filter(|article| ARTICLES[*article].hint.is_some() && !self.given.contains(article))
            .collect()
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        controls: &Controls,
        settings: &mut Settings,
    ) -> Option<Go> {
        if !is_tutorial(session, settings) {
            return None;
        }
        let due = self.due(session, controls);
        let shown = *due.first()?;
        self.shown = Some((shown, session.decisions));
        let (article, more, mut go) = (&ARTICLES[shown], due.iter().any(|&other| other != shown), None);
        let frame =
            Frame::new().fill(theme::CARD).stroke((1.0, theme::GOLD)).corner_radius(8).inner_margin(8);
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(theme::strong(format!("Tip: {}", article.title), 14.0).color(theme::GOLD));
            ui.label(RichText::new(article.hint.as_deref().unwrap_or_default()).size(13.5));
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 5.0;
                let button = |label, key| Button::new(label).key(key).height(24.0);
                if button(if more { "Next tip" } else { "Got it" }, Key::Tab).show(ui) {
                    self.given.push(shown);
                }
                go = button("Rule", Key::F5).show(ui).then_some(Go::Rules(Some(shown)));
                settings.hints &= !button("Off", Key::F4)
                    .tip("No more tips or advice. Settings turns them on again.")
                    .show(ui);
            });
        });
        go
    }
}
