//! Phantasmal forces: a double of a friendly unit, which may change places with it in secret.
//!
//! An id stays with a position. When the two change places, the real unit takes the id reserved for its double, and the
//! phantasm takes the real unit's. So nothing that the enemy is shown, nor the order of anything, depends on which is
//! real.

use super::Spells;
use crate::battle::core::placing::{self, Summons};
use crate::battle::core::prelude::*;

/// The most inches between a unit and a phantasm that changes places with it.
pub const BESIDE: f64 = 3.0;

/// Whether the enemy will see `original` when `caster` has made its double. Casting shows the caster himself.
fn is_in_sight(caster: &Unit, original: &Unit) -> bool {
    !original.is_hidden() || original.id == caster.id
}

/// A `Copy` for each unit that `caster` could copy, then an `Exchange` for each that could also change places.
pub fn varieties(view: &View, caster: &Unit) -> Vec<Variety> {
    let originals = || {
        let friends = view.units.iter().filter(|unit| unit.spec.side == caster.side());
        friends.filter(|unit| {
            unit.is_alive() && !unit.presence.illusory && view.scenario.twin(unit.id).is_some()
        })
    };
    let free = originals().filter(|unit| is_free(view, caster, unit));
    let copies = originals().map(|unit| Variety::Copy(unit.id));
    copies.chain(free.map(|unit| Variety::Exchange(unit.id))).collect()
}

/// Whether `unit` can change places with its double: nothing holds it in place, or distinguishes it from a copy.
pub fn is_free(view: &View, caster: &Unit, unit: &Unit) -> bool {
    let spells = &view.magic();
    let host = |other: &Unit| other.joined_to.or(other.allegiance.company).filter(|_| other.is_alive());
    let in_company = host(unit).is_some() || view.units.iter().any(|other| host(other) == Some(unit.id));
    let casting = spells.held_by(unit.id).is_some() || spells.delayed.iter().any(|it| it.0 == unit.id);
    let shot_at = unit.activity.disturbed || unit.figures.iter().any(|figure| figure.struck);
    is_in_sight(caster, unit)
        && !(unit.in_melee() || unit.is_fleeing() || unit.is_aloft() || unit.allegiance.turned)
        && !(in_company || shot_at || (casting && unit.id != caster.id))
        && unit.paralyzed() == 0
        && unit.allegiance.impulse.is_none()
}

/// The pose of a double at `at`, facing as its original does. `None` unless the original is visible and beside it.
pub fn pose_beside(caster: &Unit, original: &Unit, at: Vector) -> Option<Pose> {
    let pose = Pose::centered(at, original.pose.facing, original.layout.depth());
    (is_in_sight(caster, original) && original.layout.body(pose).is_within(&original.body, BESIDE))
        .then_some(pose)
}

/// Checks that `original` can change places with its double: it is near, faces the same way and has a clear path.
pub fn check_exchange(view: &View, original: &Unit, there: &Unit) -> Legal<()> {
    let (way, far) = (there.body.center - original.body.center).normalize_and_length();
    let mover = Mover::of(view, original);
    let is_open = || within(far, mover.clear_run(&original.body, way, far).0);
    let beside = there.pose.facing == original.pose.facing && there.body.is_within(&original.body, BESIDE);
    refuse_if(!beside || !is_open(), Refusal::CannotChangePlaces)
}

/// Whether a phantasm has been hit, which dispels it.
pub fn is_hit(unit: &Unit) -> bool {
    placing::harm(unit) > unit.presence.feigned_harm
        || unit.activity.disturbed
        || unit.figures.iter().any(|figure| figure.struck)
}

impl Spells {
    /// Gives a new double its original's Haste, Slowness and Confusion. If the two changed places, also swaps the ids
    /// in the last running spell, which is the one that made the double.
    pub fn double(&mut self, &Summons { unit, copy, exchanged, .. }: &Summons) {
        let Some(original) = copy else { return };
        for running in &mut self.running {
            if matches!(running.casting.spell, Spell::Haste | Spell::Slowness | Spell::Confusion) {
                running.affects.retain(|&other| other != unit);
                let shared = running.affects.contains(&original);
                running.affects.extend(shared.then_some(unit));
            }
        }
        if let Some(spell) = self.running.last_mut().filter(|_| exchanged) {
            spell.affects = vec![original];
            if spell.caster == original {
                spell.caster = unit;
            }
        }
    }
}
