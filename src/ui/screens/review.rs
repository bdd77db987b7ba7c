//! The result dialog's list of the costliest mistakes, each linked to the timeline.

use serde::{Deserialize, Serialize};

use super::battle::Choice;
use super::timeline::Comment;
use crate::analysis::review::{self, Mistake};
use crate::record::{Contents, Timeline};
use crate::scene::narration::mistakes;
use crate::ui::jobs::{Job, Progress, Running};
use crate::ui::prelude::*;

/// The height reserved while the review is computed, so that the dialog does not resize.
const HEIGHT: f32 = 112.0;

/// Its progress is in percent.
#[derive(Serialize, Deserialize)]
pub struct FindMistakes {
    pub battle: Contents,
    pub sides: Vec<Side>,
}

/// A mistake, as its card and the timeline show it.
#[derive(Serialize, Deserialize)]
pub struct Finding {
    side: Side,
    turn: u32,
    cost: f64,
    /// The number of events before the decision.
    at: usize,
    comment: Comment,
}

impl Job for FindMistakes {
    /// `None` for a battle that is too large.
    type Output = Option<Vec<Finding>>;

    fn run(self, progress: Progress) -> Result<Self::Output, String> {
        let game = self.battle.into_game()?;
        let timeline = Timeline::of(&game).map_err(|divergence| divergence.to_string())?;
        let finding = |mistake: Mistake| {
            let (words, signs) =
                (mistakes::sentence(&game.table().scenario, &mistake), mistakes::signs(&mistake));
            let Mistake { at, turn, cost, reason, .. } = mistake;
            Finding { side: reason.side, turn, cost, at, comment: Comment { words, signs } }
        };
        let found = review::costliest(timeline, &self.sides, |share| progress((share * 100.0) as u32));
        Ok(found.map(|found| found.into_iter().map(finding).collect()))
    }
}

pub enum Review {
    Running(Running<FindMistakes>),
    Done(Vec<Finding>),
    /// Why there is no review.
    Impossible(String),
}

impl Review {
    /// Starts reviewing the human players, or both sides if there are none.
    pub fn begin(session: &Session) -> Self {
        if session.game.is_all_earlier_play() {
            return Self::Impossible(
                "The general cannot go over a battle that was played under other rules.".to_owned(),
            );
        }
        let people = session.players.contains(&PlayerKind::Human);
        let is_reviewed = |&side: &Side| !people || session.players[side] == PlayerKind::Human;
        let sides = Side::BOTH.into_iter().filter(is_reviewed).collect();
        Self::Running(Running::start(FindMistakes { battle: session.contents(), sides }))
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Choice> {
        if let Self::Running(running) = self {
            ui.ctx().request_repaint_after(jobs::PROGRESS_INTERVAL);
            match running.poll() {
                Some(Ok(Some(found))) => *self = Self::Done(found),
                Some(Ok(None)) => {
                    *self = Self::Impossible(
                        "This battle has too many units for the general to go over.".to_owned(),
                    )
                }
                Some(Err(why)) => {
                    *self = Self::Impossible(format!("The general cannot go over this battle: {why}."))
                }
                None => {}
            }
        }
        ui.set_min_height(HEIGHT);
        ui.horizontal(|ui| {
            ui.title("The costliest decisions", 16.0);
            ui.note(match self {
                Self::Running(running) => {
                    format!("The general is going over the battle: {}%", running.progress())
                }
                Self::Done(found) if found.is_empty() => {
                    "The general has found none that was clearly wrong.".to_owned()
                }
                Self::Done(_) => {
                    "By the general's estimate, from what could be known at the time.".to_owned()
                }
                Self::Impossible(why) => why.clone(),
            });
        });
        let Self::Done(found) = self else { return None };
        ui.columns_const::<3, _>(|columns| {
            let cards = columns.iter_mut().zip(found).zip(widgets::DIGITS);
            cards.fold(None, |chosen, ((ui, finding), key)| card(ui, finding, key).or(chosen))
        })
    }
}

fn card(ui: &mut Ui, finding: &Finding, key: Key) -> Option<Choice> {
    let (words, mut chosen) = (&finding.comment.words, false);
    widgets::card(ui, theme::side(finding.side), |ui| {
        ui.vertical(|ui| {
            ui.horizontal(|ui| {
                let link = Button::new(format!("Turn {} ›", finding.turn)).about(words).key(key);
                chosen = link.tip("Show both moves on the table").height(22.0).show(ui);
                ui.colored_label(theme::GOLD, format!("cost {} of the chance to win", percent(finding.cost)));
            });
            ui.label(RichText::new(words).size(13.0));
        });
    });
    chosen.then(|| Choice::LookAt(finding.at, finding.comment.clone()))
}
