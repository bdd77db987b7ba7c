//! A nearby enemy, with estimates of the harm that he and the appraised unit could do each other.

use std::cell::{Cell, OnceCell};

use crate::ai::captain::Weights;
use crate::ai::captain::plan::{BLAST, rate_of_fire};
use crate::ai::captain::prelude::*;
use crate::battle::core::fire::missile::{self, HASTY_SHOT};
use crate::battle::core::movement::{Mover, charge};
use crate::battle::odds::estimate;
use crate::battle::scale::mass::contact;
use crate::battle::scale::mass::join::NEARBY;
use crate::rules::Formation;

/// The cosines of the widest angle from straight ahead at which a unit can charge, and at which it can shoot.
const CHARGE_ARC: f64 = 0.62;
const FIRE_ARC: f64 = 0.708;

/// How one unit could attack another in a single move.
#[derive(Clone, Copy)]
pub struct Approach {
    pub edge: Aspect,
    pub charging: bool,
    /// The attacker's base, turned toward the target.
    body: Rect,
    gap: f64,
}

pub fn may_charge(unit: &Unit, turn: u32) -> bool {
    unit.ranks.formation != Formation::Square && unit.history.charged.is_none_or(|last| last + 1 < turn)
}

/// The inches of move that `unit` pays to turn through the angle with this cosine.
pub fn turn_price(view: &View, unit: &Unit, cosine: f64) -> f64 {
    let degrees = match cosine {
        0.998.. => return 0.0,
        0.9.. => 22.0,
        0.66.. => 45.0,
        -0.1.. => 90.0,
        _ => 180.0,
    };
    unit.turn_cost(degrees, view.options()).get()
}

/// The gain and the approach of an attack by `unit` on `enemy` in `turn`, from where they now stand.
pub fn attack_in(view: &View, unit: &Unit, enemy: &Unit, turn: u32) -> Option<(f64, Approach)> {
    let approach = approach(view, (unit, &unit.body), (&enemy.body, enemy), may_charge(unit, turn))?;
    let backing = [f64::from(enemy.in_melee()), 0.0];
    Some((matchup::supposing(view, [unit, enemy], approach.edge, approach.charging, backing).gain, approach))
}

/// How `unit` on the base `from` could attack `enemy` on the base `to`, ignoring anything between them.
pub fn approach(
    view: &View,
    (unit, from): (&Unit, &Rect),
    (to, enemy): (&Rect, &Unit),
    may_charge: bool,
) -> Option<Approach> {
    let pace = unit.pace();
    let zone = enemy.zone.0.get();
    let reach = unit.charge_reach().max(pace.march.get()) + zone;
    if !unit.troop().fights() || !unit.can_get_at(enemy) || from.is_out_of_reach(to, reach) {
        return None;
    }
    let mark = to.nearest(from.center);
    let gap = from.distance_to(mark).min(to.distance_to(from.nearest(to.center)));
    let toward = (mark.midpoint(to.center) - from.center).normalize_or(from.forward);
    let (cosine, edge) = (toward.dot(from.forward), to.side_struck_from(from.front()));
    let edge = if to == &enemy.body && contact::is_guarded(view, enemy, edge) { Aspect::Front } else { edge };
    let charging = may_charge
        && (cosine >= CHARGE_ARC || unit.troop().is_lone())
        && gap <= unit.charge_reach() + 0.2
        && !charge::is_barred_by_pikes(view, unit, enemy, edge);
    let marches = || gap + turn_price(view, unit, cosine) <= pace.march.get() + zone + 0.2;
    let body = Rect { forward: toward, ..*from };
    (charging || marches()).then_some(Approach { edge, charging, body, gap })
}

impl Approach {
    /// How much of the attack the terrain allows: 1 for all, 0.5 if a charge must be a march, 0 if it cannot arrive.
    pub fn passable(&self, view: &View, unit: &Unit) -> f64 {
        let gets_there = |charging, budget: Inches| {
            let as_mover = Mover { charging, ..Mover::of(view, unit) };
            as_mover.ground_ahead(&self.body, budget.get().min(2.0 * self.gap + 6.0)) >= self.gap - 1.0
        };
        match self.charging {
            _ if unit.wings().is_some() => 1.0,
            true if gets_there(true, unit.pace().charge) => 1.0,
            _ if !gets_there(false, unit.march()) => 0.0,
            true => 0.5,
            false => 1.0,
        }
    }

    /// The strip of ground that must be clear for the attack.
    pub fn lane(&self) -> Rect {
        let center = self.body.front() + self.body.forward * self.gap / 2.0;
        Rect::facing(center, self.body.forward, Vector::new(self.body.half.x / 2.0, self.gap / 2.0))
    }
}

/// Whether a unit would join a melee beside it, and count in its morale.
pub fn would_join(unit: &Unit) -> bool {
    unit.troop().has_ranks() && unit.is_unengaged() && !unit.is_shooter()
}

/// A cache of the gain of one unit's attack on another, by the edge struck, whether it charges, and who has help.
pub struct Gains {
    known: [Cell<Option<f64>>; 32],
    /// How many units like itself the attacker's help is worth, and the defender's.
    backing: [f64; 2],
}

impl Gains {
    fn new(backing: [f64; 2]) -> Self {
        Self { known: Default::default(), backing }
    }

    pub fn of(&self, view: &View, unit: &Unit, enemy: &Unit, edge: Aspect, charging: bool) -> f64 {
        self.with_help(view, [unit, enemy], edge, charging, [false; 2])
    }

    pub fn with_help(
        &self,
        view: &View,
        units: [&Unit; 2],
        edge: Aspect,
        charging: bool,
        helped: [bool; 2],
    ) -> f64 {
        let flags = [charging, helped[0], helped[1]];
        let known = &self.known[flags.into_iter().fold(edge as usize, |at, flag| 2 * at + usize::from(flag))];
        let backing = [0, 1].map(|side| {
            if helped[side] && units[side].troop().has_ranks() { self.backing[side] } else { 0.0 }
        });
        let gain =
            known.get().unwrap_or_else(|| matchup::supposing(view, units, edge, charging, backing).gain);
        known.set(Some(gain));
        gain
    }
}

/// A cache of the mean kills of one unit's volley at another: by direct fire, and by indirect fire.
#[derive(Default)]
pub struct Kills(OnceCell<[f64; 2]>);

impl Kills {
    /// The mean kills of a volley along `line`, ignoring range. `others` may be in the way.
    pub fn along<'a>(
        &self,
        view: &View,
        [unit, target]: [&Unit; 2],
        line: (Vector, Vector),
        others: impl Iterator<Item = &'a Unit>,
    ) -> f64 {
        let Some(missile) = unit.troop().missile() else {
            return self.0.get_or_init(|| [blast_kills(view, unit, target); 2])[0];
        };
        let kills = self.0.get_or_init(|| {
            estimate::volley_hits(view, unit, target, missile.kind)
                .map(|hits| worth::hits_as_figures(target, hits))
        });
        if kills[0] == 0.0 || unit.is_aloft() || target.is_aloft() {
            return kills[0];
        }
        missile::needs_indirect_fire(view, missile, line, others)
            .map_or(0.0, |indirect| kills[usize::from(indirect)])
    }
}

/// A rough estimate of the figures of `target` that `unit`'s template kills.
fn blast_kills(view: &View, unit: &Unit, target: &Unit) -> f64 {
    let breadth = if unit.troop().breath().is_some() { 2.0 } else { 1.0 };
    worth::of_a_blast_at(view, unit, target) * if target.troop().is_lone() { 1.0 } else { BLAST * breadth }
}

/// Whether the direction `way` is in the arc of fire of `unit`, standing on `body`.
pub fn in_arc(unit: &Unit, body: &Rect, way: Vector) -> bool {
    let to_the_left = unit.troop().is_horse() && way.dot(body.right()) <= 0.0;
    way.dot(body.forward) >= FIRE_ARC
        || to_the_left
        || unit.troop().is_lone()
        || unit.ranks.formation == Formation::Square
}

pub struct Foe<'a> {
    pub unit: &'a Unit,
    pub unit_value: UnitValue<'a>,
    /// Whether the enemy is neither in melee nor fleeing.
    pub free: bool,
    /// The enemy's missile range, or zero if he does not shoot.
    pub range: f64,
    pub his_gains: Gains,
    pub our_gains: Gains,
    pub his_kills: Kills,
    pub our_kills: Kills,
    /// The enemy's best melee attack, and best shot, against any other of our units. Cached.
    pub best_attack: OnceCell<Option<(f64, &'a Unit, Approach)>>,
    pub best_shot: OnceCell<f64>,
    has_neighbor: OnceCell<bool>,
}

impl<'a> Foe<'a> {
    pub fn new(unit: &'a Unit, weights: &Weights) -> Self {
        Self {
            unit,
            unit_value: UnitValue::of(unit),
            free: unit.is_unengaged(),
            range: unit.fire_range(),
            his_gains: Gains::new([weights.enemy_followers, weights.joiners]),
            our_gains: Gains::new([weights.followers, weights.joiners]),
            has_neighbor: OnceCell::new(),
            his_kills: Kills::default(),
            our_kills: Kills::default(),
            best_attack: OnceCell::new(),
            best_shot: OnceCell::new(),
        }
    }

    /// Whether a friend of his stands near enough to join his melee.
    pub fn has_neighbor(&self, view: &View) -> bool {
        let body = &self.unit.body;
        let is_neighbor = |friend: &Unit| would_join(friend) && friend.body.is_within(body, NEARBY);
        *self.has_neighbor.get_or_init(|| view.friends_near(self.unit, body, NEARBY).any(is_neighbor))
    }

    /// The shots that he could take in his own turn at a target `distance` along `way`, moving first if he must.
    pub fn possible_shots(&self, view: &View, way: Vector, distance: f64) -> f64 {
        let Self { unit, range, .. } = *self;
        let (short, facing) = ((distance - range).max(0.0), in_arc(unit, &unit.body, way));
        let (rate, march) = (rate_of_fire(unit), unit.march().get());
        let cosine = way.dot(unit.body.forward) + 0.2;
        let turn = if facing && short == 0.0 { 0.0 } else { turn_price(view, unit, cosine) };
        match short + turn {
            0.0 if facing => rate.max(1.0),
            _ if unit.troop().rocks().is_some() => 0.0,
            needed if needed <= march / 2.0 => 1.0,
            needed if needed <= unit.stride() && unit.troop().breath().is_some() => 1.0,
            needed if needed <= march && rate > 0.0 => HASTY_SHOT,
            _ => 0.0,
        }
    }
}
