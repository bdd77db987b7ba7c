//! The result dialog's list of the costliest mistakes, each linked to the timeline.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use super::battle::Choice;
use super::timeline::Comment;
use crate::analysis::review::{self, Mistake};
use crate::record::Timeline;
use crate::scene::narration::mistakes;
use crate::ui::prelude::*;

/// The height reserved while the review is computed, so that the dialog does not resize.
const HEIGHT: f32 = 112.0;

pub enum Review {
    /// The running task and its percent complete. Dropping the counter cancels the task.
    Running(Task<Option<Vec<Mistake>>>, Arc<AtomicU32>),
    Done(Vec<Mistake>),
    TooLarge,
    /// The whole battle was played under older rules, so it cannot be reviewed.
    OtherRules,
}

impl Review {
    /// Starts reviewing the human players, or both sides if there are none. `None` if the battle cannot be replayed.
    pub fn begin(session: &Session) -> Option<Self> {
        if session.game.is_all_earlier_play() {
            return Some(Self::OtherRules);
        }
        let people = session.players.contains(&PlayerKind::Human);
        let is_reviewed = |&side: &Side| !people || session.players[side] == PlayerKind::Human;
        let sides: Vec<_> = Side::BOTH.into_iter().filter(is_reviewed).collect();
        let (timeline, done) = (Timeline::of(&session.game).ok()?, Arc::new(AtomicU32::new(0)));
        let reader = Arc::downgrade(&done);
        let going_on = move |share: f64| {
            reader.upgrade().map(|done| done.store((share * 100.0) as u32, Ordering::Relaxed)).is_some()
        };
        let task = background::spawn(async move { review::costliest(timeline, &sides, going_on) });
        Some(Self::Running(task, done))
    }

    pub fn show(&mut self, ui: &mut Ui, scenario: &Scenario) -> Option<Choice> {
        if let Self::Running(task, _) = self {
            ui.ctx().request_repaint_after(Duration::from_millis(400));
            check_ready(task)
                .into_iter()
                .for_each(|mistakes| *self = mistakes.map_or(Self::TooLarge, Self::Done));
        }
        ui.set_min_height(HEIGHT);
        ui.horizontal(|ui| {
            ui.title("The costliest decisions", 16.0);
            ui.note(match self {
                Self::Running(_, done) => {
                    format!("The general is going over the battle: {}%", done.load(Ordering::Relaxed))
                }
                Self::Done(mistakes) if mistakes.is_empty() => {
                    "The general has found none that was clearly wrong.".to_owned()
                }
                Self::TooLarge => "This battle has too many units for the general to go over.".to_owned(),
                Self::OtherRules => {
                    "The general cannot go over a battle that was played under other rules.".to_owned()
                }
                Self::Done(_) => {
                    "By the general's estimate, from what could be known at the time.".to_owned()
                }
            });
        });
        let Self::Done(mistakes) = self else { return None };
        ui.columns_const::<3, _>(|columns| {
            let cards = columns.iter_mut().zip(mistakes).zip(widgets::DIGITS);
            cards.fold(None, |chosen, ((ui, mistake), key)| card(ui, scenario, mistake, key).or(chosen))
        })
    }
}

fn card(ui: &mut Ui, scenario: &Scenario, mistake: &Mistake, key: Key) -> Option<Choice> {
    let (words, mut chosen) = (mistakes::sentence(scenario, mistake), false);
    widgets::card(ui, theme::side(mistake.reason.side), |ui| {
        ui.vertical(|ui| {
            ui.horizontal(|ui| {
                let link = Button::new(format!("Turn {} ›", mistake.turn)).about(&words).key(key);
                chosen = link.tip("Show both moves on the table").height(22.0).show(ui);
                ui.colored_label(theme::GOLD, format!("cost {} of the chance to win", percent(mistake.cost)));
            });
            ui.label(RichText::new(&words).size(13.0));
        });
    });
    chosen.then(|| Choice::LookAt(mistake.at, Comment { words, signs: mistakes::signs(mistake) }))
}
