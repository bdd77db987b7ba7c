//! How the battle stands: strength, firepower, and how far apart the armies are.

use crate::ai::captain::prelude::*;
use crate::battle::core::fire::{blast, missile};
use crate::rules::MissileKind;

/// Roughly how many figures a wizard's missile, a giant's rock or a dragon's breath kills.
pub const BLAST: f64 = 3.0;

pub fn turns_left(view: &View) -> f64 {
    f64::from(view.scenario.file.turns.saturating_sub(view.turn()))
}

/// The shots that it has in a turn, if it stands.
pub fn rate_of_fire(unit: &Unit) -> f64 {
    match unit.troop().missile().map(|missile| missile.kind) {
        Some(MissileKind::Bow) => 2.0,
        Some(MissileKind::HeavyCrossbow | MissileKind::Arquebus) => 0.5,
        Some(MissileKind::Crossbow | MissileKind::Thrown) => 1.0,
        None => 0.0,
    }
}

/// Whether `shooter` has `body` within range. Horse archers do not count, since they can follow a unit anywhere.
pub fn covers(view: &View, shooter: &Unit, body: &Rect) -> bool {
    let range = shooter.troop().engine().map_or(shooter.fire_range(), |_| engines::reach(view, shooter));
    range > 0.0 && !shooter.troop().is_horse() && shooter.body.is_within(body, range)
}

/// The value that a side's shooters would destroy in a turn, if nobody moved.
pub fn firepower(view: &View, side: Side) -> f64 {
    let shooters = view.army(side).filter(|unit| !unit.in_melee() && unit.is_shooter());
    let volleys = shooters.map(|unit| {
        let costs = missile::targets(view, unit).map(|(target, aim)| {
            UnitValue::of(target).cost(worth::hits_as_figures(target, aim.roll.mean_kills()))
        });
        rate_of_fire(unit) * costs.fold(0.0, f64::max)
    });
    let blasts = view.army(side).filter(|unit| blast::kind(unit).is_some() && !unit.in_melee()).map(|unit| {
        let marks = view
            .enemies_of(unit)
            .filter(|enemy| enemy.troop().has_ranks() && blast::might_reach(view, unit, enemy));
        let harms = marks.map(|enemy| match unit.troop().engine() {
            Some(engine) => engines::harm(view, unit, enemy, &enemy.body) / f64::from(engine.every),
            None => UnitValue::of(enemy).cost(BLAST.min(f64::from(enemy.strength()) / 4.0)),
        });
        harms.fold(0.0, f64::max)
    });
    volleys.chain(blasts).sum()
}

pub fn strength(view: &View, side: Side) -> f64 {
    view.army(side).filter(|unit| unit.is_steady()).map(worth::of).sum::<f64>().max(1.0)
        + worth::of_the_unseen(view, side)
}

/// Those who fight hand to hand.
pub fn fighters(view: &View, side: Side) -> impl Iterator<Item = &Unit> {
    view.army(side).filter(|unit| unit.is_steady() && unit.troop().fights() && !unit.is_shooter())
}

/// Whether any of a side's foot are in melee. A clash between the wings' horse does not count.
pub fn foot_are_fighting(view: &View, side: Side) -> bool {
    view.army(side).any(|unit| unit.in_melee() && !(unit.troop().is_horse() && unit.troop().has_ranks()))
}

/// Whether most melee troops have closed to just outside enemy missile range, and their mean moves to the enemy.
pub fn closing_progress(view: &View, side: Side) -> (bool, f64) {
    let bowshot =
        |unit: &Unit| (unit.fire_range() > 0.0).then(|| unit.fire_range() + unit.march().get() / 2.0);
    let reach =
        |unit: &Unit| bowshot(unit).or_else(|| unit.troop().engine().map(|_| engines::reach(view, unit)));
    let edge = view.army(side.other()).filter_map(reach).fold(15.0, f64::max) + 4.0;

    let (mut count, mut near, mut moves) = (0.0, 0.0, 0.0);
    for unit in fighters(view, side) {
        let gap = gap_to_nearest(view, side.other(), unit.body.center);
        (count, near, moves) = (count + 1.0, near + f64::from(gap < edge), moves + gap / unit.stride());
    }
    (near >= 0.6 * count, moves / f64::max(count, 1.0))
}

/// The mean position of these units, each counted by its `weight`.
pub fn center_of<'a>(units: impl Iterator<Item = &'a Unit>, weight: impl Fn(&Unit) -> f64) -> Option<Vector> {
    let (sum, total) = units.fold((Vector::ZERO, 0.0), |(sum, total), unit| {
        let weight = weight(unit);
        (sum + unit.body.center * weight, total + weight)
    });
    (total > 0.0).then(|| sum / total)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::tests::{Field, NORTH, SOUTH};

    #[test]
    fn troops_have_closed_when_they_are_at_the_edge_of_a_giants_range() {
        // A giant throws rocks 20", and may first move. A hero has no missile.
        let have_closed_on = |enemy| {
            let field = Field::new().red("heavy-foot", (12, 6), (50.0, 75.0), NORTH);
            closing_progress(field.blue(enemy, (1, 1), (50.0, 50.0), SOUTH).start().view(), Side::Red).0
        };
        assert_eq!(["giant", "hero"].map(have_closed_on), [true, false]);
    }
}
