//! Moving terrain, which carries the figures that are on it.

use crate::battle::core::prelude::*;

/// The offset by which a feature can move toward a place this turn without crushing anyone, and the units on it.
pub fn plan(view: &View, feature: u32, toward: Vector) -> Legal<(Vector, Vec<UnitId>)> {
    let region = &view.ground().features.get(feature as usize).ok_or(Refusal::NotOffered)?.region;
    let (way, far) = (toward - region.middle()).normalize_and_length();
    let on_it = view.on_table().filter(|unit| !unit.is_aloft() && region.contains(unit.body.center));
    let carried: Vec<_> = on_it.map(|unit| unit.id).collect();
    Refusal::first([
        (far < 0.5, Refusal::GoesNowhere),
        (carried.iter().any(|&unit| view[unit].in_melee()), Refusal::InMelee),
    ])?;
    let most = far.min(view.fantasy_tables().spells[&Spell::MovingTerrain].inches.get());
    let fits = |&by: &Vector| {
        let (mut after, mut terrain_changes) = (view.clone(), view.progress.terrain_changes.clone());
        terrain_changes.moved.push((feature, by.into()));
        after.scenario = view.scenario.with_terrain_changes(&terrain_changes);
        carried.iter().for_each(|&unit| after.units.change(unit, |unit| unit.place(unit.pose.shifted(by))));
        after.on_table().all(|unit| {
            let mover = Mover::of(&after, unit);
            if carried.contains(&unit.id) {
                mover.room_for(&unit.body).is_ok()
            } else {
                mover.closed_under(&unit.body).is_none()
            }
        })
    };
    let mut tries = [1.0, 0.66, 0.33].into_iter().map(|part| Point::from(way * most * part).vector());
    let by = tries.find(fits).ok_or(Refusal::NoRoomThere)?;
    Ok((by, carried))
}

pub fn shift(
    In((feature, toward)): In<(u32, Point)>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut positions: Units<Position>,
) {
    let Ok((by, carried)) = plan(&view, feature, toward.vector()) else { return };
    progress.terrain_changes.moved.push((feature, by.into()));
    carried.into_iter().for_each(|unit| positions.of(unit).0 = view[unit].pose.shifted(by));
}
