//! The table as a player sees it: everything but the future dice, the agenda and the enemy's written orders.
//! `View::seen_by` removes the enemy's other secrets.

use std::ops::Index;
use std::sync::Arc;

use super::prelude::*;
use crate::rules::Tables;
use crate::rules::fantasy::FantasyTables;
use crate::rules::man_to_man::ManTables;
use crate::rules::variants::VariantTables;
use crate::scenario::{Feature, Ground};

pub const COMMAND_RANGE: f64 = 12.0;

/// Read by previews, by the computer, and by rule systems that need more than one unit's components.
#[derive(Resource, Clone, Debug)]
pub struct View {
    pub scenario: Arc<Scenario>,
    pub progress: Progress,
    pub decision: Option<Decision>,
    pub units: UnitList,
    /// In the draft that a side sees while writing its orders, the moves written so far.
    pub pencilled: Vec<MovePlan>,
    /// This view is such a draft, and at least one order has been written.
    pub is_written_on: bool,
}

impl Index<UnitId> for View {
    type Output = Unit;
    fn index(&self, id: UnitId) -> &Unit {
        &self.units[id.index()]
    }
}

impl View {
    pub(in crate::battle) fn empty(scenario: Arc<Scenario>) -> Self {
        let (progress, units, pencilled) = Default::default();
        Self { scenario, progress, decision: None, units, pencilled, is_written_on: false }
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

    pub fn fantasy_tables(&self) -> &FantasyTables {
        &self.scenario.rulebook.fantasy
    }

    pub fn variants(&self) -> &VariantTables {
        &self.scenario.rulebook.variants
    }

    /// The terrain that could be within `margin` of a line, except open doors.
    pub fn features_along(&self, from: Vector, to: Vector, margin: f64) -> impl Iterator<Item = &Feature> {
        let near = self.ground().numbered_along(from, to, margin);
        near.filter(|(at, _)| !self.progress.open_doors.contains(at)).map(|(_, feature)| feature)
    }

    /// The side that is being asked for its secret orders.
    pub fn writer(&self) -> Option<Side> {
        let Phase::Orders(side) = self.progress.phase else { return None };
        self.decision.as_ref().filter(|decision| decision.question == Question::Move).map(|_| side)
    }

    pub fn turn(&self) -> u32 {
        self.progress.turn
    }

    /// Whether `turn` is this turn or the previous one.
    pub fn is_this_or_last_turn(&self, turn: Option<u32>) -> bool {
        turn.is_some_and(|turn| turn + 1 >= self.turn())
    }

    /// The unit that `unit` has joined or is carried by, or else `unit` itself.
    pub fn bearer(&self, unit: &Unit) -> &Unit {
        &self[unit.joined_to.unwrap_or(unit.id)]
    }

    /// Whether the side had a commander and has lost him.
    pub fn is_leaderless(&self, side: Side) -> bool {
        self.starting_units(side).any(|unit| {
            unit.troop().is_commander() && !unit.spec.is_sub_commander && !unit.is_alive() && unit.lost() > 0
        })
    }

    /// The unit that an order names, if it is on the table.
    pub fn unit_on_table(&self, id: UnitId) -> Legal<&Unit> {
        self.units.get(id.index()).filter(|unit| unit.is_on_table()).ok_or(Refusal::NoSuchUnit)
    }

    /// The enemies that are in melee with `unit`.
    pub fn foes_of<'a>(&'a self, unit: &Unit) -> impl Iterator<Item = &'a Unit> {
        unit.foes().map(|foe| &self[foe])
    }

    /// Every unit with a base on the table.
    pub fn on_table(&self) -> impl Iterator<Item = &Unit> {
        self.units.on_table(None)
    }

    pub fn army(&self, side: Side) -> impl Iterator<Item = &Unit> {
        self.units.on_table(Some(side))
    }

    /// A wagon is nobody's enemy: it has no zone of control, and is neither fought nor shot at.
    pub fn enemies_of(&self, unit: &Unit) -> impl Iterator<Item = &Unit> + use<'_> {
        self.army(unit.side().other()).filter(|enemy| !enemy.spec.is_wagon)
    }

    /// Every unit on the table within `reach` of `body`, and perhaps others.
    pub fn units_near(&self, body: &Rect, reach: f64) -> impl Iterator<Item = &Unit> + use<'_> {
        self.units.near(None, body, reach)
    }

    /// The same, of `unit`'s side, without `unit`.
    pub fn friends_near(
        &self,
        unit: &Unit,
        body: &Rect,
        reach: f64,
    ) -> impl Iterator<Item = &Unit> + use<'_> {
        let id = unit.id;
        self.units.near(Some(unit.side()), body, reach).filter(move |friend| friend.id != id)
    }

    /// The same, of the other side.
    pub fn enemies_near(&self, unit: &Unit, body: Rect, reach: f64) -> impl Iterator<Item = &Unit> + use<'_> {
        let enemies = self.units.near(Some(unit.side().other()), &body, reach);
        enemies.filter(move |enemy| {
            !enemy.body.is_out_of_reach(&body, reach + TOLERANCE) && !enemy.spec.is_wagon
        })
    }

    /// Like `enemies_near`, but only those at the unit's level: in the air, or on the ground.
    pub fn opponents_near(
        &self,
        unit: &Unit,
        body: Rect,
        reach: f64,
    ) -> impl Iterator<Item = &Unit> + use<'_> {
        let aloft = unit.is_aloft();
        self.enemies_near(unit, body, reach).filter(move |enemy| enemy.is_aloft() == aloft)
    }

    /// The nearest enemy that is not hidden.
    pub fn nearest_enemy(&self, unit: &Unit) -> Option<&Unit> {
        let distance = |enemy: &Unit| enemy.body.distance_to(unit.body.center);
        self.units
            .nearest(unit.side().other(), unit.body.center, 1, |enemy| {
                !enemy.is_hidden() && !enemy.spec.is_wagon
            })
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The units on the table: the first mover's, then the other side's, each by id.
    pub fn in_order(&self) -> impl Iterator<Item = &Unit> {
        let [first, second] = self.sides_in_order();
        self.army(first).chain(self.army(second))
    }

    /// Those of `ids` that are on the table, ordered as by `in_order`.
    pub fn sorted(&self, ids: &[UnitId]) -> Vec<&Unit> {
        let mut units: Vec<_> = ids.iter().map(|&id| &self[id]).filter(|unit| unit.is_on_table()).collect();
        units.sort_by_key(|unit| (unit.side() != self.sides_in_order()[0], unit.id));
        units.dedup_by_key(|unit| unit.id);
        units
    }

    /// The ids of the units that pass `test`, ordered as by `in_order`.
    pub fn ids(&self, test: impl Fn(&Unit) -> bool) -> impl Iterator<Item = UnitId> {
        self.in_order().filter(move |unit| test(unit)).map(|unit| unit.id)
    }

    /// The first mover, and then the other side.
    pub fn sides_in_order(&self) -> [Side; 2] {
        let first = self.progress.first_mover.unwrap_or_default();
        [first, first.other()]
    }

    /// The army commander, while he lives.
    pub fn commander(&self, side: Side) -> Option<&Unit> {
        self.units
            .commanders()
            .find(|unit| unit.side() == side && unit.is_alive() && !unit.spec.is_sub_commander)
    }

    /// The living commanders of a unit: the army's, and its own sub-commander.
    pub fn commanders_of<'a>(&'a self, unit: &Unit) -> impl Iterator<Item = &'a Unit> {
        self.units.commanders().filter(|commander| commander.is_alive() && commander.commands(unit))
    }

    /// Whether the commander's bonus applies to the unit. Mercenaries ignore him, unless an option says otherwise.
    pub fn heeds_commander(&self, unit: &Unit) -> bool {
        !unit.troop().has(Ability::Mercenary) || self.options().mercenaries_heed_commander.is_on()
    }

    pub fn command(&self, unit: &Unit) -> Command {
        let mut command = Command::None;
        for commander in self.commanders_of(unit).filter(|_| self.heeds_commander(unit)) {
            if commander.joined_to == Some(unit.id) {
                return Command::Joined;
            } else if self.bearer(commander).body.is_within(&unit.body, COMMAND_RANGE) {
                command = Command::Near;
            }
        }
        command
    }

    /// The point value of a side's figures that have been lost or have changed sides.
    pub fn points_lost(&self, side: Side) -> f64 {
        let lost = |unit: &Unit| if unit.allegiance.turned { unit.spec.figures } else { unit.lost() };
        self.starting_units(side).map(|unit| unit.spec.worth(lost(unit))).sum()
    }

    /// The units that a side began with, wherever they are now.
    pub fn starting_units(&self, side: Side) -> impl Iterator<Item = &Unit> {
        let first =
            self.units.iter().filter(move |unit| unit.spec.side == side && unit.spec.reserve.is_none());
        first.map(|unit| self.real(unit))
    }

    /// The unit that began the battle with this id. Its id changes if it swaps places with a phantasm.
    pub fn real<'a>(&'a self, unit: &'a Unit) -> &'a Unit {
        let twin = unit.presence.exchanged.then(|| self.scenario.twin(unit.id)).flatten();
        twin.map_or(unit, |twin| &self[twin])
    }

    /// The bases within `reach` of `body` that block `mover`, and perhaps others. Its own lapping figures and those
    /// lapping it are left out, since they rejoin their ranks when it moves.
    pub fn obstacles(&self, mover: &Unit, body: &Rect, reach: f64) -> impl Iterator<Item = (&Unit, Rect)> {
        let (mover, aloft) = (mover.id, mover.is_aloft());
        let near =
            move |unit: &Unit| !unit.body.is_out_of_reach(body, reach + TOLERANCE) || unit.engagement.laps;
        let blocks = move |unit: &&Unit| near(unit) && unit.id != mover && unit.is_aloft() == aloft;
        self.units_near(body, reach).filter(blocks).flat_map(move |unit| {
            let out_of_ranks = if unit.engagement.laps { &unit.figures[..] } else { &[] };
            let lappers =
                out_of_ranks.iter().filter(move |figure| figure.lapping.is_some_and(|enemy| enemy != mover));
            let bases = [unit.body].into_iter().chain(lappers.map(|figure| unit.spec.base(figure.pose)));
            bases.map(move |base| (unit, base))
        })
    }

    /// The side that a unit counts on in a melee. A unit that is attacking a friend counts with the enemy.
    pub fn melee_side(&self, unit: &Unit) -> Side {
        let renegade = unit.allegiance.quarrel.is_some_and(|rival| unit.edge_on(rival).is_some());
        if renegade { unit.side().other() } else { unit.side() }
    }
}
