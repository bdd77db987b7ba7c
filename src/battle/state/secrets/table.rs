//! Removes the other side's secrets from the table.

use crate::battle::state::prelude::*;

/// A hidden unit as the enemy knows it: only its losses and the spells seen. Its position is set far off the table.
fn unknown(unit: &Unit) -> Unit {
    let mut state = UnitState::new(&unit.spec, unit.zone);
    state.pose = Pose::new(Vector::splat(-1000.0), Angle::default());
    (state.presence.unknown, state.presence.spells_unknown) = (Some(unit.lost()), true);
    state.allegiance.turned = unit.allegiance.turned;
    state.used_up.spells = unit.used_up.spells.without_secrets();
    Unit::new(unit.id, unit.spec.clone(), state)
}

impl View {
    pub fn seen_by(&self, viewer: Viewer) -> Self {
        let mut seen = self.clone();
        if !self.scenario.has_secrets || viewer == Viewer::Referee {
            return seen;
        }
        let is_unseen = |id| self.is_unseen(viewer, id);
        seen.units.change_each(|unit| {
            if is_unseen(unit.id) {
                *unit = unknown(unit);
            } else if viewer.is_privy_to(unit.side()) {
                // Only the caster's side knows that a unit is confused.
                unit.state.pace_effects.confused = false;
            } else {
                unit.state.pace_effects.confused &= viewer != Viewer::Both;
                self.disguise(unit);
            }
            unit.state.allegiance.faced.retain(|&feared| !is_unseen(feared));
        });
        Installed::hide_secrets(self, viewer, &mut seen);
        seen.scenario = self.scenario.with_terrain_changes(&seen.progress.terrain_changes);
        seen
    }

    pub fn is_unseen(&self, viewer: Viewer, id: UnitId) -> bool {
        let unit = &self[id];
        !viewer.is_privy_to(unit.side()) && unit.is_hidden() && unit.is_alive() && !unit.in_melee()
    }

    /// Removes whatever the unit's enemy could not tell by looking at it.
    fn disguise(&self, unit: &mut Unit) {
        let twin = self.twin_in_sight(unit);
        let exchanged = twin.map(|twin| unit.spec.reserve.is_none() && twin.lost() > unit.lost());
        let caster = unit.troop().caster().is_some();
        let state = &mut unit.state;
        (state.presence.illusory, state.presence.feigned_harm) = (false, 0);
        state.presence.spells_unknown = caster;
        state.used_up.spells = state.used_up.spells.without_secrets();
        state.allegiance.company.take_if(|host| self[*host].is_hidden());
        if let Some(exchanged) = exchanged {
            // The one with more losses is counted as real. Fear checks would reveal the truth.
            state.presence.exchanged = exchanged;
            state.allegiance.faced.clear();
        }
    }

    /// A unit's phantasm, or a phantasm's original, if the enemy can see both.
    pub(in crate::battle) fn twin_in_sight(&self, unit: &Unit) -> Option<&Unit> {
        let in_sight = |unit: &Unit| unit.is_alive() && !unit.is_hidden();
        let twin = (unit.presence.doubled && in_sight(unit)).then(|| self.scenario.twin(unit.id))??;
        Some(&self[twin]).filter(|twin| in_sight(twin))
    }

    /// Whether a side may have hidden figures or secret spells, which it must see to give its orders. The answer
    /// depends only on what its enemy knows.
    pub fn has_secrets_of(&self, side: Side) -> bool {
        let is_secretive = |unit: &Unit| {
            let spells = unit.used_up.spells;
            (unit.is_alive() && (unit.is_hidden() || unit.knows_spells()))
                || spells != spells.without_secrets()
        };
        self.scenario.has_secrets && self.units.iter().any(|unit| unit.side() == side && is_secretive(unit))
    }
}
