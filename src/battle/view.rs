//! The table as a player sees it: everything but the coming dice, the agenda and the enemy's written orders.

use std::ops::{Deref, Index};
use std::sync::Arc;

use super::movement::MovePlan;
use super::prelude::*;
use super::snapshot::UnitState;
use super::turn::Progress;
use super::{Decision, Phase};
use crate::rules::man_to_man::{Man, ManTables};
use crate::rules::{Command, Options, Tables, Troop, drill};
use crate::scenario::{Feature, Ground, Layout, Muster, Scenario};

const COMMAND_RANGE: f64 = 12.0;

/// Read by previews, by the computer, and by rule systems that need more than one unit's components.
#[derive(Resource, Clone, Debug)]
pub struct View {
    pub scenario: Arc<Scenario>,
    pub progress: Progress,
    pub decision: Option<Decision>,
    /// By id, with those that have left the table.
    pub units: Vec<Unit>,
    /// In the draft that a side sees while writing its orders, the moves written so far.
    pub pencilled: Vec<MovePlan>,
}

#[derive(Clone, Debug)]
pub struct Unit {
    pub id: UnitId,
    pub muster: Arc<Muster>,
    pub state: UnitState,
    pub layout: Layout,
    pub body: Rect,
}

impl Deref for Unit {
    type Target = UnitState;
    fn deref(&self) -> &UnitState {
        &self.state
    }
}

impl Index<UnitId> for View {
    type Output = Unit;
    fn index(&self, id: UnitId) -> &Unit {
        &self.units[id.index()]
    }
}

impl View {
    pub(super) fn empty(scenario: Arc<Scenario>) -> Self {
        Self {
            scenario,
            progress: Progress::default(),
            decision: None,
            units: Vec::new(),
            pencilled: Vec::new(),
        }
    }

    pub fn options(&self) -> &Options {
        &self.scenario.options
    }

    pub fn tables(&self) -> &Tables {
        self.scenario.tables()
    }

    pub fn ground(&self) -> &Ground {
        &self.scenario.ground
    }

    pub fn man_tables(&self) -> &ManTables {
        &self.scenario.rulebook.man_to_man
    }

    /// The terrain that could be within `margin` of a line, less the doors that stand open.
    pub fn features_along(&self, from: Vector, to: Vector, margin: f64) -> impl Iterator<Item = &Feature> {
        let near = self.ground().numbered_along(from, to, margin);
        near.filter(|(at, _)| !self.progress.open_doors.contains(at)).map(|(_, feature)| feature)
    }

    /// The side that is being asked for its secret orders.
    pub fn writer(&self) -> Option<Side> {
        let Phase::Orders(side) = self.progress.phase else { return None };
        self.decision.as_ref().map(|_| side)
    }

    pub fn turn(&self) -> u32 {
        self.progress.turn
    }

    /// Every unit with a base on the table.
    pub fn standing(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.is_standing())
    }

    pub fn army(&self, side: Side) -> impl Iterator<Item = &Unit> {
        self.standing().filter(move |unit| unit.side() == side)
    }

    pub fn enemies_of(&self, unit: &Unit) -> impl Iterator<Item = &Unit> + use<'_> {
        self.army(unit.side().other())
    }

    /// Every enemy within `reach` of `body`, and perhaps others.
    pub fn enemies_near(&self, unit: &Unit, body: Rect, reach: f64) -> impl Iterator<Item = &Unit> + use<'_> {
        let (side, near) =
            (unit.side(), move |other: &&Unit| !other.body.is_out_of_reach(&body, reach + TOLERANCE));
        self.units.iter().filter(near).filter(move |other| other.is_standing() && other.side() != side)
    }

    pub fn nearest_enemy(&self, unit: &Unit) -> Option<&Unit> {
        let distance = |enemy: &Unit| enemy.body.distance_to(unit.body.center);
        self.enemies_of(unit).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The first mover's units first, then by id.
    pub fn in_order(&self) -> impl Iterator<Item = &Unit> {
        let first = self.progress.first_mover.unwrap_or_default();
        self.army(first).chain(self.army(first.other()))
    }

    /// The army commander, while he lives.
    pub fn commander(&self, side: Side) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.side() == side && unit.troop().is_commander() && unit.is_alive())
    }

    pub fn command(&self, unit: &Unit) -> Command {
        match self.commander(unit.side()) {
            Some(commander) if commander.escort == Some(unit.id) => Command::Joined,
            Some(commander)
                if self[commander.escort.unwrap_or(commander.id)]
                    .body
                    .is_within(&unit.body, COMMAND_RANGE) =>
            {
                Command::Near
            }
            _ => Command::None,
        }
    }

    /// The points of a side's figures that have left the table.
    pub fn points_lost(&self, side: Side) -> f64 {
        self.units.iter().filter(|unit| unit.side() == side).map(|unit| unit.muster.worth(unit.lost())).sum()
    }

    /// The bases within `reach` of `body` that `mover` must keep out of, and perhaps others. Its own lappers, and those
    /// lapping it, rejoin their ranks as it moves.
    pub fn obstacles(&self, mover: UnitId, body: &Rect, reach: f64) -> impl Iterator<Item = (&Unit, Rect)> {
        let near =
            move |unit: &Unit| !unit.body.is_out_of_reach(body, reach + TOLERANCE) || unit.engagement.laps;
        self.units.iter().filter(move |unit| near(unit) && unit.id != mover && unit.is_standing()).flat_map(
            move |unit| {
                let out_of_ranks = if unit.engagement.laps { &unit.figures[..] } else { &[] };
                let lappers = out_of_ranks
                    .iter()
                    .filter(move |figure| figure.lapping.is_some_and(|enemy| enemy != mover));
                let bases =
                    [unit.body].into_iter().chain(lappers.map(|figure| unit.muster.base(figure.pose)));
                bases.map(move |base| (unit, base))
            },
        )
    }
}

impl Unit {
    pub(super) fn new(id: UnitId, muster: Arc<Muster>, state: UnitState) -> Self {
        let layout = state.layout(&muster);
        Self { id, muster, body: layout.body(state.pose), layout, state }
    }

    pub(super) fn change_to(&mut self, state: UnitState) {
        self.layout = state.layout(&self.muster);
        (self.body, self.state) = (self.layout.body(state.pose), state);
    }

    /// This unit as it would be at `pose`; its figures' own poses are not kept up.
    pub fn at(&self, pose: Pose) -> Self {
        let mut moved = self.clone();
        moved.place(pose);
        moved
    }

    /// This unit with its rearmost figures gone.
    pub(super) fn less(&self, lost: u32) -> Self {
        let mut state = self.state.clone();
        state.figures.truncate(self.strength().saturating_sub(lost) as usize);
        Self::new(self.id, self.muster.clone(), state)
    }

    pub(super) fn place(&mut self, pose: Pose) {
        (self.state.pose, self.body) = (pose, self.layout.body(pose));
    }

    /// Its pose if it turned on the spot toward `place`.
    pub fn facing(&self, place: Vector) -> Pose {
        let facing = Angle::of(place - self.body.center);
        let there = self.pose.facing.turn_to(facing).abs() < 0.01;
        if there { self.pose } else { Pose::centered(self.body.center, facing, self.layout.depth()) }
    }

    /// The base of one of its figures, as it is now.
    pub fn figure_base(&self, pose: Pose) -> Rect {
        if self.body.round {
            self.layout.body(pose)
        } else if pose.facing == self.pose.facing {
            // The same as below, without the trigonometry.
            let half = Vector::from(self.troop().base()) / 2.0;
            Rect::facing(pose.at() - self.body.forward * half.y, self.body.forward, half)
        } else {
            self.muster.base(pose)
        }
    }

    /// For a single figure.
    pub fn man(&self) -> Option<&Man> {
        self.person.as_ref().map(|person| &person.man)
    }

    pub fn is_mounted(&self) -> bool {
        self.man().is_some_and(|man| man.mount.is_some())
    }

    pub fn is_stunned(&self) -> bool {
        self.man().is_some_and(|man| man.stunned > 0)
    }

    pub fn bout(&self, foe: UnitId) -> Option<&Bout> {
        self.engagement.bouts.iter().find(|bout| bout.foe == foe)
    }

    pub fn side(&self) -> Side {
        self.muster.side
    }

    pub fn troop(&self) -> &Troop {
        self.muster.troop_when(self.is_mounted())
    }

    pub fn name(&self) -> &str {
        &self.muster.name
    }

    pub fn strength(&self) -> u32 {
        self.layout.figures
    }

    pub fn lost(&self) -> u32 {
        self.muster.figures.saturating_sub(self.strength())
    }

    pub fn is_alive(&self) -> bool {
        !self.figures.is_empty()
    }

    /// A commander who has joined a unit is alive, but has no base of his own.
    pub fn is_standing(&self) -> bool {
        self.is_alive() && self.escort.is_none()
    }

    pub fn is_fleeing(&self) -> bool {
        self.nerve.flight.is_some()
    }

    pub fn is_tired(&self) -> bool {
        self.fatigue.is_tired()
    }

    pub fn is_formed(&self) -> bool {
        self.ranks.formation != Formation::Loose
    }

    pub fn in_close_order(&self) -> bool {
        self.is_formed() && !self.is_fleeing() && self.ranks.changing.is_none()
    }

    pub fn in_melee(&self) -> bool {
        !self.engagement.contacts.is_empty()
    }

    pub fn foes(&self) -> impl Iterator<Item = UnitId> {
        self.engagement.contacts.iter().map(|contact| contact.0)
    }

    /// The edge of its rectangle that `enemy` touches.
    pub fn edge_on(&self, enemy: UnitId) -> Option<Aspect> {
        self.engagement.contacts.iter().find(|contact| contact.0 == enemy).map(|contact| contact.1)
    }

    /// What an attack on this edge counts as.
    pub fn aspect(&self, edge: Aspect) -> Aspect {
        if self.body.round {
            edge
        } else if self.troop().is_lone()
            || (self.ranks.formation == Formation::Square && self.in_close_order())
        {
            Aspect::Front
        } else if self.ranks.changing.is_some() && edge == Aspect::Front {
            Aspect::Left
        } else {
            edge
        }
    }

    /// "A move", with no road or charge bonus.
    pub fn march(&self) -> Inches {
        self.troop().pace.march
    }

    pub fn turn_cost(&self, degrees: f64, options: &Options) -> Inches {
        if self.is_formed() { drill::turn_cost(self.troop(), degrees, options) } else { Inches::ZERO }
    }

    /// How much of its move it has used this turn, turning included.
    pub fn used(&self, options: &Options) -> Inches {
        self.activity.spent + self.activity.drilled + self.turn_cost(self.activity.turned, options)
    }

    pub fn used_over_half(&self, options: &Options) -> bool {
        !within(self.used(options).get(), self.march().half().get())
    }

    pub fn move_left(&self, options: &Options) -> Inches {
        (self.activity.allowance.unwrap_or(self.march()) - self.used(options)).max(Inches::ZERO)
    }

    /// It has shot in a split move, and has the second half still to make.
    pub fn is_paused(&self) -> bool {
        self.activity.split_move && !self.activity.marched
    }

    /// Its charge, if the first round of it is still to come.
    pub fn charging(&self) -> Option<&Charge> {
        self.activity.charge.as_ref().filter(|charge| charge.fresh)
    }
}
