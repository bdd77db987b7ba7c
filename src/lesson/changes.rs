//! Replays a part of a lesson after the viewer changes a die or a weapon.

use std::collections::BTreeMap;
use std::mem::discriminant;

use super::Part;
use super::prelude::*;
use crate::ai::PlayerKind;
use crate::battle::check;
use crate::rules::man_to_man::{MissileWeapon, Weapon};
use crate::scene::facts::winner;

/// Far more than a turn of any lesson takes.
const MOST_STEPS: usize = 200_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Arms {
    Weapon(Weapon),
    Missile(MissileWeapon),
    /// A unit of a mass battle becomes another troop type.
    Troops(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
    /// New faces, keyed by the die's index among all the dice of the part.
    pub dice: BTreeMap<usize, u8>,
    pub arms: Vec<(UnitId, Arms)>,
}

impl Changes {
    /// Hands the initiative to the other side in the turn that this many events of `part` reach, by swapping the
    /// two dice that decided it.
    pub fn swap_initiative(&mut self, part: &Part, played: usize) {
        let Some(end) = part.initiative_roll(played).map(|(frame, _)| frame.dice.end) else { return };
        if let Some(&[red, blue]) = part.recording.dice.get(end.saturating_sub(2)..end) {
            self.dice.extend([(end - 2, blue), (end - 1, red)]);
        }
    }

    fn rearm(&self, scenario: &Scenario) -> Result<Scenario, String> {
        let mut file = scenario.file.clone();
        for (unit, arms) in &self.arms {
            let side = scenario.unit(*unit).side;
            let at = unit.index() - if side == Side::Red { 0 } else { scenario.army(Side::Red).count() };
            let army = file.army_mut(side);
            match (arms, army.figures.get_mut(at), army.units.get_mut(at)) {
                (Arms::Weapon(weapon), Some(man), _) => man.weapon = Some(weapon.name().to_owned()),
                (Arms::Missile(weapon), Some(man), _) => man.missile = Some(weapon.name().to_owned()),
                (Arms::Troops(name), _, Some(unit)) => unit.troops.clone_from(name),
                _ => {}
            }
        }
        Scenario::new(file, scenario.rulebook.clone()).map_err(|problem| problem.to_string())
    }
}

/// Initiative, move and command questions come every turn. Others may appear or vanish after a change.
pub(super) fn is_every_turn(decision: &Decision) -> bool {
    matches!(decision.question, Question::FirstOrLast | Question::Move | Question::Command)
}

fn is_same_question(a: &Decision, b: &Decision) -> bool {
    let alike = match (&a.question, &b.question) {
        (Question::Offer(a), Question::Offer(b)) => a == b,
        (Question::Target { unit: a, .. }, Question::Target { unit: b, .. }) => a == b,
        (a, b) => discriminant(a) == discriminant(b),
    };
    alike && a.side == b.side
}

/// Whether two events differ in nothing that matters afterwards, as two misses do.
fn has_same_outcome(a: &Frame, b: &Frame) -> bool {
    let (one, other) = (&a.after, &b.after);
    let same_winner = match (&a.event, &b.event) {
        (BattleEvent::Initiative { rolls: a }, BattleEvent::Initiative { rolls: b }) => {
            winner(a) == winner(b)
        }
        (a, b) => a.rule() == b.rule(),
    };
    same_winner && one.units.iter().map(|unit| &unit.state).eq(other.units.iter().map(|unit| &unit.state))
}

/// Replays the script's orders for as long as they are legal, and lets the computer play from then on.
fn play_again(script: &Recording, mut recorder: Recorder, turns: u32) -> Recording {
    let mut computers = Side::BOTH.map(|side| PlayerKind::Captain.computer(side, 0));
    let (mut orders, mut derailed) = (&script.orders[..], false);
    for _ in 0..MOST_STEPS {
        if recorder.view().turn() > turns {
            break;
        } else if recorder.step() {
            continue;
        }
        let view = recorder.view();
        let Some(decision) = &view.decision else { break };
        let horizon =
            orders.iter().position(|(asked, _)| is_every_turn(asked)).map_or(orders.len(), |at| at + 1);
        let scripted =
            orders[..horizon].iter().position(|(asked, _)| !derailed && is_same_question(asked, decision));
        let legal = scripted.map(|at| orders[at].1.clone()).filter(|order| check(view, order).is_ok());
        orders = &orders[scripted.map_or(0, |at| at + 1)..];
        derailed |= legal.is_none() && is_every_turn(decision);
        let order = legal.or_else(|| match decision.question {
            // Whoever has been handed the initiative uses it, so that the change shows.
            Question::FirstOrLast => Some(Order::MoveFirst(true)),
            _ => computers[decision.side]
                .as_mut()
                .and_then(|computer| computer.decide(view, &|| recorder.as_known())),
        });
        if order.is_none_or(|order| recorder.order(order).is_err()) {
            break;
        }
    }
    recorder.recording.frames.retain(|frame| frame.after.turn() <= turns);
    recorder.recording
}

impl Part {
    /// This part replayed with `changes`, to the end of the turn in which it ended. The author's captions are kept
    /// while the battle takes the same course, except those about a changed die. Captions from the log replace the
    /// rest.
    pub fn changed(&self, changes: &Changes) -> Result<Self, String> {
        let scenario = Arc::new(changes.rearm(&self.recording.opening.scenario)?);
        let faces =
            self.recording.dice.iter().enumerate().map(|(at, face)| *changes.dice.get(&at).unwrap_or(face));
        let recorder = Recorder::new(scenario, Dice::scripted(&faces.collect::<Vec<_>>()));
        let turns = self.turn(self.beats.last().map_or(0, |beat| beat.frames.end));
        let recording = play_again(&self.recording, recorder, turns);
        let mut part = Self { title: self.title.clone(), recording, beats: Vec::new() };

        let (written, played) = (&self.recording.frames, &part.recording.frames);
        let course = written.iter().zip(played).take_while(|(a, b)| has_same_outcome(a, b)).count();
        let differs: Vec<_> = written.iter().zip(played).map(|(a, b)| a.event != b.event).collect();
        let (mut start, mut about, mut end) = (self.beats[0].frames.start.min(course), None, 0);
        let worth = |entry: &Entry| !entry.lines.is_empty() || entry.side.is_some();
        // After a change of arms any of the author's captions could be wrong, so none is kept.
        for beat in self.beats.iter().take_while(|beat| changes.arms.is_empty() && beat.frames.end <= course)
        {
            // The events of a dropped beat stay unseen.
            if std::mem::replace(&mut end, beat.frames.end) < beat.frames.start {
                start = beat.frames.start;
            }
            // A caption may give the numbers of the last event that the script waited for.
            about = beat.subject.filter(|_| beat.authored).or(about);
            if beat.frames.clone().chain(about).any(|at| differs[at]) {
                part.narrate(start, beat.frames.end, worth);
            } else {
                let kept = part.push(start, beat.frames.end, beat.subject, beat.show.clone());
                (kept.caption, kept.authored) = (beat.caption.clone(), beat.authored);
            }
        }
        if !changes.arms.is_empty() || self.beats.last().is_some_and(|last| last.frames.end > course) {
            part.narrate(start, part.recording.frames.len(), worth);
        }
        if part.beats.is_empty() { Err("nothing would happen".to_owned()) } else { Ok(part) }
    }

    /// Whether this part, a changed version of `written`, ends with a different last beat.
    pub fn leaves_script(&self, written: &Self) -> bool {
        let last = |part: &Self| part.beats.last().map(|beat| (beat.frames.end, beat.caption.clone()));
        last(self) != last(written)
    }

    /// How many opening events this part and `other` have in common.
    pub fn shared_with(&self, other: &Self) -> usize {
        let pairs = self.recording.frames.iter().zip(&other.recording.frames);
        pairs.take_while(|(a, b)| a.event == b.event).count()
    }

    /// The side that wins the initiative in the turn reached after `played` events.
    pub fn initiative(&self, played: usize) -> Option<Side> {
        self.initiative_roll(played).map(|(_, winner)| winner)
    }

    fn initiative_roll(&self, played: usize) -> Option<(&Frame, Side)> {
        let turn = self.turn(played);
        self.recording.frames.iter().find_map(|frame| match &frame.event {
            BattleEvent::Initiative { rolls } if frame.before.turn() == turn => Some((frame, winner(rolls))),
            _ => None,
        })
    }
}
