//! One unit, as a `View` holds it.

use std::ops::Deref;
use std::sync::Arc;

use super::prelude::*;
use crate::rules::ability::Wings;
use crate::rules::man_to_man::Man;
use crate::rules::options::TurnCost;
use crate::rules::{Pace, Troop, drill};
use crate::scenario::UnitSpec;

#[derive(Clone, Debug)]
pub struct Unit {
    pub id: UnitId,
    pub spec: Arc<UnitSpec>,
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

impl Unit {
    pub(in crate::battle) fn new(id: UnitId, spec: Arc<UnitSpec>, state: UnitState) -> Self {
        let layout = state.layout(&spec);
        Self { id, spec, body: layout.body(state.pose), layout, state }
    }

    pub(in crate::battle) fn change_to(&mut self, state: UnitState) {
        self.layout = state.layout(&self.spec);
        (self.body, self.state) = (self.layout.body(state.pose), state);
    }

    /// A copy of this unit at `pose`. Its figures' own poses are not updated.
    pub fn at(&self, pose: Pose) -> Self {
        let mut moved = self.clone();
        moved.place(pose);
        moved
    }

    /// A copy of this unit without its `lost` rearmost figures.
    pub(in crate::battle) fn less(&self, lost: u32) -> Self {
        let mut state = self.state.clone();
        state.figures.truncate(self.strength().saturating_sub(lost) as usize);
        Self::new(self.id, self.spec.clone(), state)
    }

    pub(in crate::battle) fn place(&mut self, pose: Pose) {
        (self.state.pose, self.body) = (pose, self.layout.body(pose));
    }

    /// Its pose if it turned on the spot toward `place`.
    pub fn facing(&self, place: Vector) -> Pose {
        let facing = Angle::of(place - self.body.center);
        let there = self.pose.facing.turn_to(facing).abs() < 0.01;
        if there { self.pose } else { Pose::centered(self.body.center, facing, self.layout.depth()) }
    }

    /// The base of one of its figures that stands at `pose`.
    pub fn figure_base(&self, pose: Pose) -> Rect {
        if self.body.round {
            self.layout.body(pose)
        } else if pose.facing == self.pose.facing {
            // The same as below, without the trigonometry.
            let half = Vector::from(self.troop().base()) / 2.0;
            Rect::facing(pose.at() - self.body.forward * half.y, self.body.forward, half)
        } else {
            self.spec.base(pose)
        }
    }

    /// The distance between the two units' bases.
    pub fn gap_to(&self, other: &Self) -> Inches {
        Inches::new(self.body.distance(&other.body))
    }

    /// `Some` only for a single figure.
    pub fn man(&self) -> Option<&Man> {
        self.person.as_ref().map(|person| &person.man)
    }

    pub fn is_mounted(&self) -> bool {
        self.man().is_some_and(|man| man.mount.is_some())
    }

    pub fn is_berserk(&self) -> bool {
        self.man().is_some_and(|man| man.berserker)
    }

    pub fn is_stunned(&self) -> bool {
        self.man().is_some_and(|man| man.stunned > 0)
    }

    pub fn lock_with(&self, foe: UnitId) -> Option<&Lock> {
        self.engagement.locks.iter().find(|lock| lock.foe == foe)
    }

    pub fn side(&self) -> Side {
        if self.allegiance.turned { self.spec.side.other() } else { self.spec.side }
    }

    pub fn troop(&self) -> &Troop {
        self.spec.troop_when(self.is_mounted())
    }

    pub fn name(&self) -> &str {
        &self.spec.name
    }

    pub fn strength(&self) -> u32 {
        self.layout.figures
    }

    pub fn lost(&self) -> u32 {
        self.presence
            .unknown
            .unwrap_or(self.spec.figures.saturating_sub(self.strength() + self.allegiance.detached))
    }

    pub fn is_alive(&self) -> bool {
        !self.figures.is_empty()
    }

    /// Whether this commander's bonus, rally and loss apply to `unit`.
    pub fn commands(&self, unit: &Self) -> bool {
        self.side() == unit.side() && (!self.spec.is_sub_commander || unit.spec.under == Some(self.id))
    }

    /// Whether it is a reinforcement that has not arrived.
    pub fn is_to_come(&self) -> bool {
        self.spec.arrives.is_some()
            && !self.is_alive()
            && self.morale.fate.is_none()
            && self.presence.unknown.is_none()
    }

    /// Which of a mixed unit's types a figure is. It is 0 in any other unit.
    pub fn type_of(&self, figure: FigureId) -> usize {
        let mut place = figure.0.saturating_sub(self.spec.first_figure);
        let is_his = |&(_, figures): &(Arc<Troop>, u32)| {
            place.checked_sub(figures).map(|later| place = later).is_none()
        };
        self.spec.types.iter().position(is_his).unwrap_or(0)
    }

    /// One of a mixed unit's types, or any other unit's own.
    pub fn troop_of_type(&self, at: usize) -> &Troop {
        self.spec.types.get(at).map_or_else(|| self.troop(), |it| &it.0)
    }

    pub fn troop_of(&self, figure: FigureId) -> &Troop {
        self.troop_of_type(self.type_of(figure))
    }

    /// A commander who has joined a unit is alive, but has no base of his own.
    pub fn is_on_table(&self) -> bool {
        self.is_alive() && self.joined_to.is_none()
    }

    pub fn is_fleeing(&self) -> bool {
        self.morale.fleeing.is_some()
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

    /// The side that `enemy` counts as attacking, if he touches it.
    pub fn side_on(&self, enemy: UnitId) -> Option<Aspect> {
        self.edge_on(enemy)
            .map(|edge| if self.engagement.as_front.contains(&enemy) { Aspect::Front } else { edge })
    }

    /// The aspect (front, flank or rear) that an attack by `enemy`, who is in contact, counts as.
    pub fn aspect_to(&self, enemy: UnitId) -> Aspect {
        self.aspect(self.side_on(enemy).unwrap_or_default())
    }

    pub fn faces_all_ways(&self) -> bool {
        self.troop().is_lone() || (self.ranks.formation == Formation::Square && self.in_close_order())
    }

    /// The aspect that an attack on this edge counts as, given the unit's formation.
    pub fn aspect(&self, edge: Aspect) -> Aspect {
        if self.body.round {
            edge
        } else if self.faces_all_ways() {
            Aspect::Front
        } else if self.ranks.changing.is_some() && edge == Aspect::Front {
            Aspect::Left
        } else {
            edge
        }
    }

    /// Its current movement rates, allowing for flight, spells and mud.
    pub fn pace(&self) -> Pace {
        let own = self.troop().pace;
        if self.pace_effects == PaceEffects::default() && !self.is_aloft() {
            own
        } else {
            self.pace_effects.pace(own, self.wings().filter(|_| self.is_aloft()))
        }
    }

    /// Its normal move, with no road or charge bonus.
    pub fn march(&self) -> Inches {
        self.pace().march
    }

    /// Scales a cost that is a fraction of its normal move to the same fraction of its current move.
    pub fn at_its_pace(&self, price: Inches, options: &Options) -> Inches {
        let (now, usual) = (self.march(), self.troop().pace.march);
        let scales = now != usual && usual > Inches::ZERO && options.turn_cost == TurnCost::Fractions;
        if scales { price.times(now.get() / usual.get()) } else { price }
    }

    pub fn turn_cost(&self, degrees: f64, options: &Options) -> Inches {
        if !self.is_formed() || degrees == 0.0 {
            return Inches::ZERO;
        }
        self.at_its_pace(drill::turn_cost(self.troop(), degrees, options), options)
    }

    /// The added cost of turning `degrees` more. Turning is priced on the total for the move.
    pub fn further_turn_cost(&self, degrees: f64, options: &Options) -> Inches {
        self.turn_cost(self.activity.turned + degrees, options)
            - self.turn_cost(self.activity.turned, options)
    }

    pub fn is_aloft(&self) -> bool {
        self.presence.aloft
    }

    /// Whether it is hidden from the enemy.
    pub fn is_hidden(&self) -> bool {
        self.presence.hidden
    }

    /// The figures that can neither move, shoot nor strike.
    pub fn paralyzed(&self) -> u32 {
        (self.injuries.paralyzed + self.injuries.numbed.0).min(self.strength())
    }

    /// All of its figures are paralyzed.
    pub fn is_helpless(&self) -> bool {
        self.paralyzed() > 0 && self.paralyzed() == self.strength()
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

    /// It has shot in a split move, and has not yet made the second half.
    pub fn is_paused(&self) -> bool {
        self.activity.split_move && !self.activity.marched
    }

    /// Its charge, if the first round of it is still to come.
    pub fn charging(&self) -> Option<&Charge> {
        self.activity.charge.as_ref().filter(|charge| charge.fresh)
    }

    pub fn wings(&self) -> Option<Wings> {
        let own = self.pace_effects.shape.map_or(self.troop().wings(), |shape| shape.wings)?;
        let laden = self.troop().carries().filter(|_| self.presence.laden);
        Some(Wings { pace: laden.unwrap_or(own.pace), ..own })
    }

    /// This unit as it would be in the air, or on the ground.
    pub fn aloft(&self, aloft: bool) -> Self {
        let mut unit = self.clone();
        unit.state.presence.aloft = aloft;
        unit
    }

    /// Whether its troop type has spells. This is public knowledge.
    pub fn knows_spells(&self) -> bool {
        self.troop().spells().next().is_some()
    }

    /// Whether it is hidden or has a double. Its owner is then always asked, so that a question reveals nothing.
    pub fn is_secret(&self) -> bool {
        self.is_hidden() || self.presence.doubled
    }
}

/// A water elemental's move in water.
const SWIMMING: f64 = 18.0;
impl PaceEffects {
    /// Applies these effects to the `own` movement rates. `wings` is `Some` if the unit is flying.
    pub fn pace(&self, own: Pace, wings: Option<Wings>) -> Pace {
        let all = |inches: Inches| Pace { march: inches, road: Inches::ZERO, charge: inches };
        let pace = match wings {
            _ if self.levitated => all(Inches::ZERO),
            Some(wings) => all(wings.pace),
            None if self.swimming => all(Inches::new(SWIMMING)),
            None => self.shape.map_or(own, |shape| shape.pace),
        };
        let by_spell = match (self.hasted, self.slowed) {
            (true, false) => 1.5,
            (false, true) => 0.5,
            _ => 1.0,
        };
        let mired = self.mired && wings.is_none();
        let rate = by_spell * if mired { 0.5 } else { 1.0 } * if self.benighted { 0.5 } else { 1.0 };
        let road = if mired { Inches::ZERO } else { pace.road.times(rate) };
        Pace { march: pace.march.times(rate), road, charge: pace.charge.times(rate) }
    }
}
