//! A battle being played in the window: its players, its pace and its saving.

use std::mem::{Discriminant, discriminant};
use std::path::PathBuf;

use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool};

use super::hotseat::{Hotseat, Pause};
use super::playback::Playback;
use super::saves::Folder;
use crate::ai::{Computer, PlayerKind, fencing};
use crate::battle::{Decision, Offer, Order, Question, View};
use crate::record::Game;
use crate::scenario::Side;
use crate::scenario::source::FileError;

pub const SPEEDS: [(&str, f32); 4] = [("½×", 0.5), ("1×", 1.0), ("2×", 2.0), ("4×", 4.0)];

/// A kind of question that a player can answer once for the whole battle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reaction {
    PassThrough,
    Offer(Discriminant<Offer>),
}

impl Reaction {
    pub fn to(question: &Question) -> Option<Self> {
        match question {
            Question::PassThrough { .. } => Some(Self::PassThrough),
            Question::Offer(offer) => Some(Self::Offer(discriminant(offer))),
            _ => None,
        }
    }
}

pub struct Session {
    pub game: Game,
    pub players: [PlayerKind; 2],
    pub playback: Playback,
    /// An index into `SPEEDS`.
    pub speed: usize,
    pub standing_answers: Vec<(Side, Reaction, bool)>,
    /// These sides' single figures choose their own targets and parries.
    pub left_to_the_men: [bool; 2],
    /// `None` unless two people are playing.
    hotseat: Option<Hotseat>,
    /// The first mover has asked for this turn's melees to be fought in order.
    pub melees_in_order: Option<u32>,
    /// A message for the player, and the seconds that it has left.
    pub notice: Option<(String, f32)>,
    /// Counts the decisions put to players, so that half-made choices do not outlive theirs.
    pub decisions: u64,
    computers: [Option<Computer>; 2],
    thinking: Option<Task<(Side, Computer, Order)>>,
    skipping: bool,
    unsaved: bool,
    folder: Folder,
}

impl Session {
    pub fn new(game: Game, players: [PlayerKind; 2], folder: Folder) -> Self {
        Self {
            playback: Playback::caught_up(&game),
            computers: Side::BOTH.map(|side| players[side].computer(side, game.seed())),
            game,
            players,
            speed: 1,
            standing_answers: Vec::new(),
            left_to_the_men: [false; 2],
            hotseat: (players == [PlayerKind::Human; 2]).then(Hotseat::default),
            melees_in_order: None,
            notice: None,
            decisions: 0,
            thinking: None,
            skipping: false,
            unsaved: false,
            folder,
        }
    }

    /// The table that everyone may see, or the draft of the person who is writing orders.
    pub fn shown(&self) -> &View {
        if self.writer().is_some() && self.pause().is_none() {
            self.game.view()
        } else {
            &self.playback.shown
        }
    }

    fn writer(&self) -> Option<Side> {
        self.playback.shown.writer().filter(|&side| {
            self.players[side] == PlayerKind::Human && self.game.table().writer() == Some(side)
        })
    }

    pub fn pause(&self) -> Option<Pause> {
        self.hotseat.as_ref()?.pause(&self.playback.shown, self.writer())
    }

    pub fn end_pause(&mut self) {
        if let (Some(pause), Some(hotseat)) = (self.pause(), &mut self.hotseat) {
            hotseat.end(pause, self.playback.shown.turn());
            (self.notice, self.skipping) = (None, false);
        }
    }

    /// What a person at this window must decide now.
    pub fn decision(&self) -> Option<&Decision> {
        let decision = self.shown().decision.as_ref().filter(|_| self.playback.is_settled());
        decision.filter(|decision| self.players[decision.side] == PlayerKind::Human && self.pause().is_none())
    }

    pub fn is_over(&self) -> bool {
        self.playback.is_settled() && self.shown().progress.outcome.is_some()
    }

    /// Runs the battle for one frame.
    pub fn tick(&mut self, seconds: f32) {
        self.notice =
            self.notice.take().map(|(text, left)| (text, left - seconds)).filter(|notice| notice.1 > 0.0);
        if self.decision().is_some() || self.is_over() || self.pause().is_some() {
            return;
        }
        self.playback
            .play(&mut self.game, if self.skipping { f32::MAX } else { seconds * SPEEDS[self.speed].1 });
        let Some(decision) = self.shown().decision.clone().filter(|_| self.playback.is_settled()) else {
            return;
        };
        if let Some(order) = self.standing_answer(&decision).or_else(|| self.think(&decision)) {
            self.obey(order, Game::order);
        } else if self.players[decision.side] == PlayerKind::Human {
            self.skipping = false;
        }
    }

    fn standing_answer(&self, decision: &Decision) -> Option<Order> {
        let reaction = Reaction::to(&decision.question);
        let standing = self
            .standing_answers
            .iter()
            .find(|answer| answer.0 == decision.side && Some(answer.1) == reaction);
        match (&decision.question, standing.map(|answer| answer.2)) {
            (Question::NextMelee { melees }, _) if self.melees_in_order == Some(self.shown().turn()) => {
                Some(Order::Pick(melees[0][0]))
            }
            (Question::PassThrough { shooters, .. }, Some(yes)) => {
                Some(Order::PassThrough(if yes { shooters.clone() } else { Vec::new() }))
            }
            (_, Some(yes)) => Some(Order::Answer(yes)),
            (question, None) => {
                self.left_to_the_men[decision.side].then(|| fencing::advice(self.shown(), question))?
            }
        }
    }

    /// The computer thinks off the frame thread; its order comes in some later frame.
    fn think(&mut self, decision: &Decision) -> Option<Order> {
        if let Some(mut computer) = self.computers[decision.side].take() {
            let (view, decision) = (self.game.view().clone(), decision.clone());
            self.thinking = Some(AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(async move {
                let order = computer.decide(&view, &decision);
                (decision.side, computer, order)
            }));
        }
        let (side, computer, order) = check_ready(self.thinking.as_mut()?)?;
        (self.computers[side], self.thinking) = (Some(computer), None);
        Some(order)
    }

    fn obey(&mut self, order: Order, give: fn(&mut Game, Order) -> Result<(), crate::battle::Refusal>) {
        match give(&mut self.game, order) {
            Ok(()) => {
                self.playback.unsettle();
                self.decisions += 1;
            }
            Err(refusal) => self.tell(refusal.words(self.shown().scenario.is_skirmish()) + "."),
        }
    }

    /// A person's order.
    pub fn order(&mut self, order: Order) {
        (self.unsaved, self.notice) = (true, None);
        let writes_last = self.writer().is_some_and(|side| self.shown().progress.first_mover != Some(side));
        self.hotseat.iter_mut().filter(|_| writes_last && order == Order::EndMove).for_each(Hotseat::seal);
        self.obey(order, Game::order_undoably);
    }

    pub fn undo(&mut self) {
        self.game.undo();
        self.playback = Playback::caught_up(&self.game);
        self.decisions += 1;
    }

    /// Hurries on to the next thing that a person must decide, or if there is no person past one event.
    pub fn skip(&mut self) {
        self.skipping = self.players.contains(&PlayerKind::Human);
        if !self.skipping {
            self.playback.play(&mut self.game, 2.0);
        }
    }

    pub fn tell(&mut self, notice: String) {
        self.notice = Some((notice, 5.0));
    }

    fn write(&mut self) -> Result<PathBuf, FileError> {
        self.folder.save(&self.game, self.players).inspect(|_| self.unsaved = false)
    }

    /// Tells the player how it went, and gives whether it worked.
    pub fn save(&mut self) -> bool {
        let saved = self.write();
        self.tell(match &saved {
            Ok(path) => format!("Saved as {}", path.display()),
            Err(error) => format!("The battle is not saved. {error}"),
        });
        saved.is_ok()
    }

    pub fn save_if_unsaved(&mut self) -> Option<Result<PathBuf, FileError>> {
        (self.unsaved && self.game.view().progress.outcome.is_none()).then(|| self.write())
    }
}
