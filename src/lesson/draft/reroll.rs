//! Plays a recorded part again with some of its dice changed.
//!
//! Every other roll keeps its dice, wherever it now comes in its turn. Every order is given again if it is still legal
//! in its turn. Nobody moves without one, and the computer answers any other question that is new.

use std::collections::{BTreeMap, HashMap};
use std::mem::discriminant;

use super::DraftPart;
use super::realign::{self, Realigned};
use super::transcript::{Occasion, RollKey, Transcriber, Transcript};
use crate::ai::PlayerKind;
use crate::battle::check;
use crate::lesson::Part;
use crate::lesson::changes::is_every_turn;
use crate::lesson::file::Play;
use crate::lesson::prelude::*;
use crate::lesson::recorded;
use crate::scene::working::count;

/// What changing a die has done to the rest of a part.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rerolled {
    /// The orders that were given before the change, and now cannot be.
    pub left_out: usize,
    /// The orders that the computer has given, apart from those that do nothing.
    pub by_computer: usize,
    pub beats: Realigned,
}

impl Rerolled {
    /// A sentence for each thing that has changed.
    pub fn sentences(&self) -> Vec<String> {
        let Realigned { added, removed, set_aside, returned, to_check } = self.beats;
        let all = [
            (
                self.left_out,
                "order no longer fits, and is left out",
                "orders no longer fit, and are left out",
            ),
            (self.by_computer, "new choice is made by the computer", "new choices are made by the computer"),
            (removed, "beat no longer happens", "beats no longer happen"),
            (added, "beat is new", "beats are new"),
            (set_aside, "caption is kept as a spare", "captions are kept as spares"),
            (returned, "spare caption is back in its place", "spare captions are back in their places"),
            (to_check, "caption needs checking, and is marked", "captions need checking, and are marked"),
        ];
        let told =
            all.into_iter().filter(|it| it.0 > 0).map(|(n, one, many)| count(n as u32, one, many) + ".");
        let told: Vec<_> = told.collect();
        if told.is_empty() { vec!["Every order and beat still fits.".to_owned()] } else { told }
    }
}

/// Whether an order given on one occasion may serve on the other.
fn is_alike(a: &Occasion, b: &Occasion) -> bool {
    let is_same_kind = match (&a.decision.question, &b.decision.question) {
        // Whoever now wins the initiative makes the choice that its winner made.
        (Question::FirstOrLast, Question::FirstOrLast) => return a.turn == b.turn,
        (Question::Fire { artillery: a, .. }, Question::Fire { artillery: b, .. }) => a == b,
        (Question::PassThrough { mover: a, .. }, Question::PassThrough { mover: b, .. }) => a == b,
        (a @ (Question::Offer(_) | Question::Module(_)), b) => a == b,
        (a, b) => discriminant(a) == discriminant(b) && a.unit() == b.unit(),
    };
    is_same_kind && (a.turn, a.decision.side, &a.acting) == (b.turn, b.decision.side, &b.acting)
}

/// The orders of an earlier playing that have not been given again, or found to be illegal.
struct Unused(Vec<(Occasion, Order)>);

impl Unused {
    /// The first order for such an occasion that is legal now. It and those before it are used up.
    fn take(&mut self, view: &View, now: &Occasion) -> Option<Order> {
        loop {
            let position = |fits: &dyn Fn(&Occasion) -> bool| self.0.iter().position(|(then, _)| fits(then));
            let at = position(&|then| then == now).or_else(|| position(&|then| is_alike(then, now)))?;
            let (_, order) = self.0.remove(at);
            if check(view, &order).is_ok() {
                return Some(order);
            }
        }
    }

    fn strike_off(&mut self, now: &Occasion, order: &Order) {
        let at = self.0.iter().position(|(then, given)| given == order && is_alike(then, now));
        at.into_iter().for_each(|at| _ = self.0.remove(at));
    }

    fn has_moves_in(&self, turn: u32) -> bool {
        self.0.iter().any(|(then, _)| then.turn == turn && is_every_turn(&then.decision))
    }
}

/// The faces of each kind of roll, in the order that they were rolled. Those of `first` fill in for any that `latest`
/// did not reach.
fn faces_by_roll(latest: &Transcript, first: &Transcript) -> HashMap<RollKey, Vec<Vec<u8>>> {
    let mut all: HashMap<RollKey, Vec<Vec<u8>>> = HashMap::new();
    for transcript in [latest, first] {
        let mut seen: HashMap<RollKey, usize> = HashMap::new();
        for roll in &transcript.rolls {
            let (nth, known) = (seen.entry(roll.key).or_default(), all.entry(roll.key).or_default());
            if known.len() == *nth {
                known.push(roll.faces.clone());
            }
            *nth += 1;
        }
    }
    all
}

/// Whether the two make the same rolls to the end of `last_turn`, whatever the dice show.
fn is_same_course(a: &Transcript, b: &Transcript, last_turn: u32) -> bool {
    let rolls = |transcript: &Transcript| {
        let rolls = transcript.rolls.iter().filter(|roll| roll.key.0 <= last_turn);
        rolls.map(|roll| (roll.key, roll.faces.len())).collect::<Vec<_>>()
    };
    rolls(a) == rolls(b)
}

fn does_something((occasion, order): &(Occasion, Order)) -> bool {
    *order != occasion.decision.question.declined() && occasion.decision.question != Question::FirstOrLast
}

/// Plays to the end of `last_turn`. `latest` is followed exactly until its roll `changed` has been made. Also returns
/// how many orders the computer gave.
fn play_again(
    scenario: Arc<Scenario>,
    [latest, first]: [&Transcript; 2],
    changed: usize,
    last_turn: u32,
) -> Result<(Transcript, usize), String> {
    let most = recorded::most_events(&scenario);
    let mut battle = Transcriber::new(scenario, &latest.play().dice.concat());
    let (mut faces, mut by_computer) = (faces_by_roll(latest, first), 0);
    let mut use_up = |key: RollKey, is_used: bool| {
        let rolls = faces.get_mut(&key).filter(|rolls| !rolls.is_empty())?;
        Some(if is_used { rolls.remove(0) } else { rolls[0].clone() })
    };
    battle.transcript.rolls.iter().for_each(|roll| _ = use_up(roll.key, true));
    let mut unused = [first, latest].map(|transcript| Unused(transcript.orders.clone()));
    let mut computers = Side::BOTH.map(|side| PlayerKind::Captain.computer(side, 0));
    while battle.battle.table().turn() <= last_turn && battle.transcript.events.len() <= most {
        let (key, rolls) = (battle.next_roll(), battle.transcript.rolls.len());
        battle.load_dice(&use_up(key, false).unwrap_or_default());
        if battle.step()? {
            use_up(key, battle.transcript.rolls.len() > rolls);
            continue;
        }
        let (Some(now), view) = (battle.occasion(), battle.battle.view()) else { break };
        let given = latest.orders.get(battle.transcript.orders.len()).filter(|_| rolls <= changed);
        let recorded = match given {
            Some((_, order)) => Some((None, order.clone())),
            None => unused
                .iter_mut()
                .enumerate()
                .find_map(|(at, orders)| Some((Some(at), orders.take(view, &now)?))),
        };
        let has_moves = unused.iter().any(|orders| orders.has_moves_in(now.turn));
        let is_where_it_ended = [latest, first].iter().any(|it| it.unanswered.as_ref() == Some(&now));
        let (from, order) = match recorded {
            Some(recorded) => recorded,
            None if now.turn == last_turn
                && !has_moves
                && (is_where_it_ended || is_every_turn(&now.decision)) =>
            {
                break;
            }
            None if is_every_turn(&now.decision) => (None, now.decision.question.declined()),
            None => {
                let computer = computers[now.decision.side].as_mut();
                let order = computer.and_then(|it| it.decide(view, &|| battle.battle.as_known()));
                let order = order.unwrap_or_else(|| now.decision.question.declined());
                by_computer += usize::from(does_something(&(now.clone(), order.clone())));
                (None, order)
            }
        };
        let others = unused.iter_mut().enumerate().filter(|(at, _)| Some(*at) != from);
        others.for_each(|(_, orders)| orders.strike_off(&now, &order));
        battle.order(now, order)?;
    }
    Ok((battle.transcript, by_computer))
}

impl DraftPart {
    /// Changes dice, each given by its index among all those of `played`, and fits the rest of the part to them. On
    /// failure nothing has changed.
    pub fn set_dice(&mut self, played: &Part, faces: &BTreeMap<usize, u8>) -> Result<Rerolled, String> {
        let scenario = &played.recording.opening.scenario;
        let transcribe = |dice: &[Vec<u8>], orders: &[Order]| {
            let draws = dice.concat();
            let transcript =
                Transcript::of(scenario.clone(), &draws, orders, recorded::most_events(scenario))?;
            Ok::<_, String>((transcript.last_turn(draws.len()), transcript))
        };
        let (latest_turn, mut latest) = transcribe(&self.dice, &self.orders)?;
        let before = Play { dice: self.dice.clone(), orders: self.orders.clone() };
        let as_played = self.as_played.clone().unwrap_or(before);
        let (first_turn, first) = transcribe(&as_played.dice, &as_played.orders)?;
        let rolls = latest.rolls.iter_mut().enumerate();
        let dice = rolls.flat_map(|(roll, it)| it.faces.iter_mut().map(move |face| (roll, face)));
        let mut changed = None;
        for (at, (roll, face)) in dice.enumerate() {
            if let Some(&new) = faces.get(&at) {
                (*face, changed) = (new, changed.or(Some(roll)));
            }
        }
        let changed = changed.ok_or("that die is not rolled")?;
        let beat_turns = self.beats.iter().filter_map(|beat| Some(beat.on.as_ref()?.turn));
        let last_turn = beat_turns.chain([latest_turn, first_turn]).max().unwrap_or(0);
        let (again, by_computer) = play_again(scenario.clone(), [&latest, &first], changed, last_turn)?;

        let Play { dice, orders } = again.play();
        let (recording, fault) = recorded::replay(scenario.clone(), &dice, &orders);
        fault.map_or(Ok(()), |(_, cause)| Err(cause))?;
        let end = recording.frames.partition_point(|frame| frame.before.turn() <= last_turn);
        let old = (&played.recording, played.recording.frames.len());
        let beats = realign::refit(self, old, (&recording, end))?;
        let mut left_out = Unused(latest.orders);
        again.orders.iter().for_each(|(occasion, order)| left_out.strike_off(occasion, order));
        let left_out = left_out.0.iter().filter(|given| does_something(given)).count();
        let is_restored = as_played.orders == orders && is_same_course(&first, &again, last_turn);
        self.as_played = (!is_restored).then_some(as_played);
        (self.dice, self.orders) = (dice, orders);
        Ok(Rerolled { left_out, by_computer, beats })
    }
}
