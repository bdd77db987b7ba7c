//! Runs half of every move at once: units advance in small steps in turn, and both sides stop at first contact.

use super::march::{Leg, March};
use crate::battle::core::prelude::*;
use crate::battle::scale::man_to_man::charge;
use crate::battle::scale::mass::slide::{self, Approach};

/// The most inches that one unit moves before the others have their step.
const TICK: f64 = 0.2;

struct MovingUnit {
    march: March,
    /// The path so far, with a pose for each corner.
    path: Vec<Pose>,
    /// Where the front of the unit will be at the end of the leg that it is on.
    bound_for: Option<Vector>,
    length: f64,
    gone: f64,
    stop: Option<Stop>,
    until: f64,
    /// Whether this is a single figure moving on through his foe's zone to touch him.
    closing: bool,
}

pub struct SimultaneousMove {
    /// A copy of the table, with every unit at its current position.
    table: View,
    half: usize,
    runners: Vec<MovingUnit>,
    /// The share of the half that has passed.
    time: f64,
    /// Each attacker, and the contact that it made.
    pub meetings: Vec<(UnitId, Contact)>,
}

impl SimultaneousMove {
    /// Runs one half of `marches`, which are the first mover's and then the other side's, each in written order.
    pub fn run(view: &View, marches: Vec<March>, half: usize) -> Self {
        let runner = |mut march: March| {
            let unit = &view[march.unit];
            let held = unit.in_melee() && unit.engagement.locks.is_empty();
            march.halted |= !unit.is_on_table() || unit.is_fleeing() || unit.activity.thrown || held;
            let length = march.halves[half].iter().map(|leg| leg.length()).sum();
            let foe = march.against.map(|foe| &view[foe]).filter(|foe| foe.is_on_table());
            let closing = half > 0 && foe.is_some_and(|foe| view.scale().is_closing_on(unit, foe));
            let path = vec![unit.pose];
            MovingUnit { march, path, bound_for: None, length, gone: 0.0, stop: None, until: 1.0, closing }
        };
        let runners: Vec<_> = marches.into_iter().map(runner).collect();
        let ticks = (runners.iter().map(|runner| runner.length).fold(TICK, f64::max) / TICK).ceil() as u32;
        let mut together = Self { table: view.clone(), half, runners, time: 0.0, meetings: Vec::new() };
        for tick in 1..=ticks {
            together.time = f64::from(tick) / f64::from(ticks);
            together.tick();
        }
        // Those who had to wait for friends catch up.
        for _ in 0..together.runners.len() {
            if !together.tick() {
                break;
            }
        }
        together
    }

    /// Advances every unit to the current time, and returns whether any moved.
    fn tick(&mut self) -> bool {
        (0..self.runners.len()).fold(false, |moved, at| {
            let before = self.unit(at).pose;
            while self.advance(at) {}
            moved || self.unit(at).pose != before
        })
    }

    fn unit(&self, at: usize) -> &Unit {
        &self.table[self.runners[at].march.unit]
    }

    /// Moves a unit as far along its current leg as is due, and returns whether to go on to the next leg.
    fn advance(&mut self, at: usize) -> bool {
        let (runner, unit) = (&self.runners[at], self.unit(at));
        let Some(&leg) = runner.march.halves[self.half].first().filter(|_| !runner.march.halted) else {
            return false;
        };
        let due = runner.length * self.time - runner.gone + if self.time < 1.0 { 0.0 } else { TICK };
        let mover = Mover {
            through_zones: runner.closing,
            target: runner.march.against,
            ..Mover::of(&self.table, unit)
        };
        let (pose, stop, finished, bound_for) = match leg {
            Leg::Turn(facing) => match mover.pivot(unit.pose, facing) {
                Ok(pose) => {
                    let zone = mover.zone_entered(&unit.body, &unit.layout.body(pose));
                    (pose, zone.map(Stop::Zone), true, None)
                }
                Err(stop) => (unit.pose, Some(stop), false, None),
            },
            Leg::Vault(_) if due < leg.length() / 2.0 => return false,
            Leg::Vault(by) => {
                let (way, length) = by.vector().normalize_and_length();
                let stop = Mover { over_walls: true, ..mover }
                    .obstruction(&unit.body, way, length)
                    .map(|stop| stop.1);
                let pose = unit.pose.shifted(by.vector());
                let stop = stop.or(mover.room_for(&unit.layout.body(pose)).err());
                (if stop.is_some() { unit.pose } else { pose }, stop, stop.is_none(), None)
            }
            Leg::Go(by) => {
                let goal = runner.bound_for.unwrap_or(unit.pose.at() + by.vector());
                let (way, left) = (goal - unit.pose.at()).normalize_and_length();
                let wanted = left.min(due.max(0.0));
                let (clear, stop) = mover.clear_run(&unit.body, way, wanted);
                let finished = left - clear < TOLERANCE / 4.0;
                let stop = stop.filter(|stop| !finished || matches!(stop, Stop::Zone(_)));
                (unit.pose.shifted(way * clear), stop, finished, Some(goal))
            }
        };
        let body = unit.layout.body(pose);
        let wait = self.gives_way(at, &body).map(Stop::Friend);
        if let Some(stop) = wait.or_else(|| mover.room_for(&body).err().filter(|_| pose != unit.pose)) {
            self.runners[at].stop = Some(stop);
            return false;
        }
        let fresh_leg = runner.bound_for.is_none();
        self.shift(at, pose, fresh_leg);
        let runner = &mut self.runners[at];
        (runner.stop, runner.bound_for) = (stop, bound_for.filter(|_| !finished));
        if finished {
            runner.march.halves[self.half].remove(0);
        }
        match stop {
            Some(Stop::Zone(enemy)) => self.meet(at, enemy),
            Some(Stop::Enemy(_)) if runner.closing => (runner.march.halted, runner.stop) = (true, None),
            _ => return finished,
        }
        self.runners[at].closing && !self.runners[at].march.halted
    }

    fn shift(&mut self, at: usize, pose: Pose, corner: bool) {
        let runner = &mut self.runners[at];
        runner.gone += path_length(&[self.table[runner.march.unit].pose, pose]).get();
        self.table.units.change(runner.march.unit, |unit| unit.place(pose));
        if !corner {
            runner.path.pop();
        }
        runner.path.push(pose);
    }

    /// The friend that this unit must wait for. Where two friends' paths cross, the one ordered later waits.
    fn gives_way(&self, at: usize, next: &Rect) -> Option<UnitId> {
        let unit = self.unit(at);
        let mut earlier = self.runners[..at].iter().filter(|other| !other.march.halted);
        let blocked = earlier.find(|other| {
            let friend = &self.table[other.march.unit];
            friend.side() == unit.side()
                && friend.is_aloft() == unit.is_aloft()
                && other.would_meet(friend, next)
                && !other.would_meet(friend, &unit.body)
        });
        blocked.map(|other| other.march.unit)
    }

    fn is_moving(&self, unit: UnitId) -> Option<usize> {
        let mut runners = self.runners.iter();
        runners.position(|runner| {
            runner.march.unit == unit && !runner.march.halted && runner.march.goes_anywhere()
        })
    }

    fn halt(&mut self, at: usize, enemy: UnitId) {
        let runner = &mut self.runners[at];
        (runner.march.halted, runner.stop, runner.until) = (true, Some(Stop::Zone(enemy)), self.time);
    }

    /// Halts runner `at`, which has entered `enemy`'s zone, and makes the contact. If both are moving, the attacker is
    /// the one that is charging, or else the one that faces the other more squarely.
    fn meet(&mut self, at: usize, enemy: UnitId) {
        let (id, other) = (self.runners[at].march.unit, self.is_moving(enemy));
        let sent_at_him = other.is_none() && self.runners[at].march.against == Some(enemy);
        if sent_at_him && self.table.scale().is_closing_on(self.unit(at), &self.table[enemy]) {
            self.runners[at].closing = true;
            return;
        }
        let mut movers: Vec<_> = [(at, enemy)].into_iter().chain(other.map(|other| (other, id))).collect();
        movers.iter().for_each(|&(at, enemy)| self.halt(at, enemy));
        movers.sort_by_key(|&(at, enemy)| {
            let unit = self.unit(at);
            let off = unit.pose.facing.turn_to(Angle::of(unit.body.gap(&self.table[enemy].body))).abs();
            (unit.charging().is_none(), (off / 5.0).round() as u32, at)
        });
        if let Some((at, contact)) =
            movers.into_iter().find_map(|(at, enemy)| Some((at, self.close(at, enemy)?)))
        {
            if self.unit(at).scale_facts().turns_freely {
                self.shift(at, self.unit(at).facing(self.table[contact.enemy].body.center), true);
            }
            self.shift(at, contact.pose, true);
            self.meetings.push((self.runners[at].march.unit, contact));
        }
        // Closing to contact can bring the attacker against other moving units, which then halt.
        for at in 0..self.runners.len() {
            let (runner, unit) = (&self.runners[at], self.unit(at));
            let holds = |enemy: &&Unit| self.table.scale().holds(&self.table, unit, enemy);
            let free = !runner.march.halted && !runner.closing;
            let held_by = self.table.enemies_of(unit).filter(|_| free).find(holds).map(|enemy| enemy.id);
            if let Some(enemy) = held_by {
                self.halt(at, enemy);
            }
        }
    }

    fn close(&self, at: usize, enemy: UnitId) -> Option<Contact> {
        let (unit, enemy) = (self.unit(at), &self.table[enemy]);
        if unit.body.round {
            let left = unit.charging()?.left - Inches::new(self.runners[at].gone);
            return charge::plan(&self.table, unit, enemy, left).ok()?.contact;
        }
        let riding_to_shoot = unit.activity.split_move && self.half == 0;
        let fights = unit.troop().fights() && !riding_to_shoot;
        let runner = &self.runners[at];
        let (began, spare) = runner.march.start.unwrap_or((runner.path[0].front, Inches::ZERO));
        let to_go = runner.march.halves.iter().flatten().map(|leg| leg.length()).sum::<f64>();
        // The current leg is still listed at its full length, so subtract the part already covered.
        let done = match (runner.bound_for, runner.march.halves[self.half].first()) {
            (Some(goal), Some(leg)) => leg.length() - goal.distance(unit.pose.at()),
            _ => 0.0,
        };
        let left = spare.get() + to_go - done;
        let approach = Approach { began: began.vector(), left, squarely: unit.charging().is_some() };
        let slide = slide::plan(&Mover::of(&self.table, unit), unit.pose, enemy, approach).ok()?;
        fights.then_some(slide.contact)
    }

    /// The track of each unit that moved or was stopped, and the remainder of every march.
    pub fn finish(self) -> (Vec<Track>, Vec<March>) {
        let (mut tracks, mut marches) = (Vec::new(), Vec::new());
        for MovingUnit { mut march, mut path, bound_for, gone, stop, until, .. } in self.runners {
            let [first, second] = &mut march.halves;
            if let (Some(goal), Some(leg)) = (bound_for, first.first_mut()) {
                *leg = Leg::Go((goal - self.table[march.unit].pose.at()).into());
            }
            second.splice(..0, first.drain(..));
            path.dedup();
            // One that is only waiting at the half-way point has not been stopped yet.
            let stop = stop.filter(|_| march.halted || self.half > 0);
            if path.len() > 1 || stop.is_some() {
                let (distance, until) = (Inches::new(gone), (until * 100.0).ceil() as u8);
                tracks.push(Track { unit: march.unit, gait: march.gait, path, distance, stop, until });
            }
            marches.push(march);
        }
        (tracks, marches)
    }
}

impl MovingUnit {
    /// Whether the rest of this unit's march runs into `base`.
    fn would_meet(&self, unit: &Unit, base: &Rect) -> bool {
        let mut body = unit.body;
        let mut under_way = self.bound_for.map(|goal| goal - unit.pose.at());
        self.march.halves.iter().flatten().any(|&leg| match leg {
            Leg::Turn(facing) => {
                body.forward = facing.forward();
                body.overlaps(base)
            }
            Leg::Go(by) | Leg::Vault(by) => {
                let (by, from) = (under_way.take().unwrap_or(by.vector()), body);
                body = body.shifted(by);
                by.length() > TOLERANCE && from.sweep(by.normalize(), by.length() - TOLERANCE, base).is_some()
            }
        })
    }
}
