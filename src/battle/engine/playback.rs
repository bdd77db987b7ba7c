//! Applying stored events to the table.

use super::battle::Battle;
use super::snapshot::{Snapshot, spawn_unit};
use crate::battle::core::prelude::*;
use crate::battle::core::referee::{Roster, Touched};
use std::collections::BTreeMap;

impl Battle {
    /// Changes the table as `event` says. `later` are the events that followed it, and `end` is the position that
    /// they led to.
    pub fn play_back(&mut self, event: &BattleEvent, later: &[BattleEvent], end: &Snapshot) {
        let view = self.table();
        let (end, end_units) = (&end.progress, &end.units[..]);
        let (progress, changed) = (view.progress.clone(), BTreeMap::new());
        let mut table = Rebuild { view, later, end, end_units, progress, changed };
        table.apply(event);
        let Rebuild { progress, changed, .. } = table;
        self.world.insert_resource(progress);
        changed.iter().for_each(|(&id, state)| replace_unit(&mut self.world, id, state));
        self.settle();
        if matches!(event, BattleEvent::PhaseBegan(_) | BattleEvent::Module(_)) {
            // Haste, slowness and darkness effects are derived from the spells and the light.
            Step::UpdatePace(()).run(&mut self.world);
            self.settle();
        }
    }
}

fn replace_unit(world: &mut World, id: UnitId, state: &UnitState) {
    let old = world.resource::<Roster>().0[id.index()];
    let footprint = world.get::<Footprint>(old).copied().unwrap_or_default();
    let members = world.get::<Members>(old).map(|members| members.0.clone()).unwrap_or_default();
    members.into_iter().chain([old]).for_each(|entity| _ = world.despawn(entity));
    let new = spawn_unit(world, id, state);
    world.entity_mut(new).insert(footprint);
    world.resource_mut::<Roster>().0[id.index()] = new;
    world.resource::<Touched>().figures_of(id);
}
