//! A battle event by event, with the table before and after each, for a viewer to step through.

use std::ops::Range;
use std::sync::Arc;

use super::game::Divergence;
use super::{Game, Steppable, Timeline};
use crate::battle::{Battle, BattleEvent, Decision, Order, Refusal, Snapshot, View};
use crate::rules::Dice;
use crate::scenario::Scenario;

/// How many draws are recorded ahead of the next roll: more than any one step uses.
const DICE_LOOKAHEAD: usize = 10_000;

#[derive(Clone, Debug)]
pub struct Frame {
    pub event: BattleEvent,
    /// The table before the event, and after it.
    pub before: Arc<View>,
    pub after: Arc<View>,
    /// The dice of the event's step, as indices into [`Recording::dice`].
    pub dice: Range<usize>,
    /// The steps run and orders given up to here.
    ticks: usize,
}

#[derive(Clone, Debug)]
pub struct Recording {
    pub opening: Arc<View>,
    pub frames: Vec<Frame>,
    /// Every draw that has been made, and those that would have come next.
    pub dice: Vec<u8>,
    pub orders: Vec<(Decision, Order)>,
}

pub struct Recorder {
    battle: Battle,
    ticks: usize,
    pub recording: Recording,
}

impl Recorder {
    pub fn new(scenario: Arc<Scenario>, dice: Dice) -> Self {
        let draws = dice.clone().draws(DICE_LOOKAHEAD as u32);
        let battle = Battle::new(scenario, dice);
        Self { recording: Recording::new(battle.table(), draws), battle, ticks: 0 }
    }

    pub fn view(&self) -> &View {
        self.battle.view()
    }

    pub fn as_known(&self) -> Snapshot {
        self.battle.as_known()
    }

    pub fn dice_rolled(&self) -> usize {
        self.battle.dice_rolled() as usize
    }

    /// Makes `faces` the next dice to be rolled.
    pub fn load_dice(&mut self, faces: &[u8]) {
        let dice = Dice::seeded(self.battle.dice_rolled()).after(faces);
        self.recording.dice.truncate(self.dice_rolled());
        self.recording.dice.extend(dice.clone().draws(DICE_LOOKAHEAD as u32));
        self.battle.load_dice(dice);
    }

    /// Runs one step; false if a player must decide, or the battle is over.
    pub fn step(&mut self) -> bool {
        let (before, rolled) = (Arc::new(self.battle.table().clone()), self.dice_rolled());
        let Some(events) = self.battle.step() else { return false };
        self.ticks += 1;
        self.recording.push(before, events, self.battle.table(), rolled..self.dice_rolled(), self.ticks);
        true
    }

    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        let decision = self.view().decision.clone().ok_or(Refusal::NotNow)?;
        self.battle.order(&order)?;
        self.ticks += 1;
        self.recording.orders.push((decision, order));
        Ok(())
    }
}

impl Recording {
    fn new(opening: &View, dice: Vec<u8>) -> Self {
        Self { opening: Arc::new(opening.clone()), frames: Vec::new(), dice, orders: Vec::new() }
    }
    /// A recording of a saved battle, for watching only: it has no dice to change, and no orders to play on from.
    pub fn of_game(game: &Game) -> Result<Self, Divergence> {
        let mut timeline = Timeline::of(game)?;
        timeline.seek(0);
        let mut recording = Self::new(timeline.game().table(), Vec::new());
        loop {
            let before = Arc::new(timeline.game().table().clone());
            if !timeline.step() {
                return Ok(recording);
            }
            let events = timeline.game().events()[recording.frames.len()..].to_vec();
            recording.push(before, events, timeline.game().table(), 0..0, 0);
        }
    }

    /// Adds the events of one step. The table changes with the last of them.
    fn push(
        &mut self,
        before: Arc<View>,
        events: Vec<BattleEvent>,
        after: &View,
        dice: Range<usize>,
        ticks: usize,
    ) {
        let last = events.len();
        self.frames.extend((1..).zip(events).map(|(at, event)| {
            let after = if at == last { Arc::new(after.clone()) } else { before.clone() };
            Frame { event, before: before.clone(), after, dice: dice.clone(), ticks }
        }));
    }

    /// The table once this many frames have played.
    pub fn view(&self, played: usize) -> &Arc<View> {
        self.frames[..played].last().map_or(&self.opening, |frame| &frame.after)
    }

    /// The position after `played` frames, as a game that can be played on with fresh dice from `seed`.
    pub fn game(&self, played: usize, seed: u64) -> Game {
        let (ticks, rolled) =
            self.frames[..played].last().map_or((0, 0), |frame| (frame.ticks, frame.dice.end));
        let script = self.dice.iter().copied().take(rolled).collect();
        let mut game = Game::with_dice(self.opening.scenario.clone(), script, seed);
        let orders: Vec<_> = self.orders.iter().map(|(_, order)| order.clone()).collect();
        for _ in 0..ticks {
            if !game.step_or_order(&orders) {
                break;
            }
        }
        game
    }
}
