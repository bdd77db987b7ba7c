//! A battle's orders and rolls, each with when it was made, so that it can be used again after the battle changes.

use crate::battle::modules::individual_initiative::Stage;
use crate::battle::{Battle, Stalled};
use crate::lesson::file::Play;
use crate::lesson::prelude::*;
use crate::scene::calls;

/// The turn, and the kind of step with the unit that rolls. See `Battle::next_roll`.
pub type RollKey = (u32, Option<u64>);

pub struct Roll {
    pub key: RollKey,
    pub faces: Vec<u8>,
}

/// A decision, and when it was asked.
#[derive(Clone, PartialEq)]
pub struct Occasion {
    pub turn: u32,
    /// Under individual initiative, the figures whose go it is.
    pub acting: (Stage, Vec<UnitId>),
    pub decision: Decision,
}

#[derive(Default)]
pub struct Transcript {
    /// Only steps that rolled a die are listed.
    pub rolls: Vec<Roll>,
    pub orders: Vec<(Occasion, Order)>,
    pub events: Vec<BattleEvent>,
    /// The decision at which it ends, if it ends at one.
    pub unanswered: Option<Occasion>,
}

pub struct Transcriber {
    pub battle: Battle,
    /// A copy of the battle's dice, from which the faces of each step are read.
    dice: Dice,
    /// The steps run since the last order.
    unasked: usize,
    pub transcript: Transcript,
}

impl Transcriber {
    pub fn new(scenario: Arc<Scenario>, draws: &[u8]) -> Self {
        let dice = Dice::scripted(draws);
        let battle = Battle::new(scenario, dice.clone());
        let mut new = Self { battle, dice, unasked: 0, transcript: Transcript::default() };
        new.note_roll((0, None), 0, &[]);
        new
    }

    pub fn next_roll(&self) -> RollKey {
        (self.battle.table().turn(), self.battle.next_roll())
    }

    pub fn occasion(&self) -> Option<Occasion> {
        let table = self.battle.table();
        let round = &table.progress.modules.individual_initiative;
        let mut acting = round.acting.clone();
        acting.sort();
        Some(Occasion {
            turn: table.turn(),
            acting: (round.stage, acting),
            decision: table.decision.clone()?,
        })
    }

    /// Makes `faces` the next dice. Any after them come from a generator.
    pub fn load_dice(&mut self, faces: &[u8]) {
        self.dice = Dice::seeded(self.battle.dice_rolled()).after(faces);
        self.battle.load_dice(self.dice.clone());
    }

    /// Notes the dice rolled since there were `before`. Each is written as its face, if `events` say what kind it is.
    fn note_roll(&mut self, key: RollKey, before: u64, events: &[BattleEvent]) {
        let mut faces = self.dice.draws((self.battle.dice_rolled() - before) as u32);
        if faces.is_empty() {
            return;
        }
        let calls = events.iter().flat_map(|event| calls::of_event(&self.battle.table().scenario, event));
        let sides: Vec<_> = calls.flat_map(|call| std::iter::repeat_n(call.sides, call.dice)).collect();
        if sides.len() == faces.len() {
            faces.iter_mut().zip(sides).for_each(|(draw, sides)| *draw = Dice::face(*draw, sides));
        }
        self.transcript.rolls.push(Roll { key, faces });
    }

    /// Runs one step; false if a player must decide, or the battle is over.
    pub fn step(&mut self) -> Result<bool, String> {
        let (key, before) = (self.next_roll(), self.battle.dice_rolled());
        let Some(events) = self.battle.step() else { return Ok(false) };
        self.note_roll(key, before, &events);
        self.transcript.events.extend(events);
        self.unasked += 1;
        if self.unasked > self.battle.step_limit() { Err(Stalled.to_string()) } else { Ok(true) }
    }

    pub fn order(&mut self, occasion: Occasion, order: Order) -> Result<(), String> {
        self.battle.order(&order).map_err(|refusal| format!("an order is refused: {refusal}"))?;
        self.transcript.orders.push((occasion, order));
        self.unasked = 0;
        Ok(())
    }
}

impl Transcript {
    /// Replays a battle until it has had `events` events, or the orders run out, or one is refused.
    pub fn of(
        scenario: Arc<Scenario>,
        draws: &[u8],
        orders: &[Order],
        events: usize,
    ) -> Result<Self, String> {
        let (mut battle, mut orders) = (Transcriber::new(scenario, draws), orders.iter());
        while battle.transcript.events.len() < events {
            if battle.step()? {
                continue;
            }
            let Some(occasion) = battle.occasion() else { break };
            if orders.next().is_none_or(|order| battle.order(occasion.clone(), order.clone()).is_err()) {
                battle.transcript.unanswered = Some(occasion);
                break;
            }
        }
        Ok(battle.transcript)
    }

    pub fn play(&self) -> Play {
        let dice = self.rolls.iter().map(|roll| roll.faces.clone()).collect();
        Play { dice, orders: self.orders.iter().map(|(_, order)| order.clone()).collect() }
    }

    /// The last turn in which an order is given, or one of the first `draws` dice is rolled.
    pub fn last_turn(&self, draws: usize) -> u32 {
        let mut rolled = 0;
        let rolls = self.rolls.iter().take_while(|roll| {
            rolled += roll.faces.len();
            rolled <= draws
        });
        rolls.map(|roll| roll.key.0).chain(self.orders.iter().map(|order| order.0.turn)).max().unwrap_or(0)
    }
}
