//! Lapping round: after the first round, unopposed figures go round the enemy's flanks and rear.

use super::MassStep;
use crate::battle::core::melee::fighters;
use crate::battle::core::prelude::*;
use crate::battle::core::referee::Touched;

/// A figure, by its index in the unit, and where it goes to fight which enemy.
pub type Lap = (usize, Pose, UnitId);

pub fn plan(view: &View, unit: &Unit) -> Vec<Lap> {
    if !unit.troop().has_ranks() || unit.is_fleeing() || unit.paralyzed() > 0 || unit.is_aloft() {
        return Vec::new();
    }
    let enemies: Vec<_> = view.foes_of(unit).collect();
    let opponents = fighters::opponents(view, unit, &enemies);
    let place = |figure: usize| unit.layout.cell(&unit.body, unit.layout.place(figure as u32)).center;
    let mut unopposed: Vec<_> =
        (0..unit.figures.len()).filter(|&figure| opponents[figure].is_empty()).collect();
    let mover = Mover::of(view, unit);
    let mut laps: Vec<Lap> = Vec::new();
    for enemy in enemies.iter().filter(|enemy| !enemy.troop().is_lone()) {
        let mut spots: Vec<_> = free_edges(enemy).collect();
        spots.sort_by(|a, b| unit.body.distance_to(a.at()).total_cmp(&unit.body.distance_to(b.at())));
        for spot in spots {
            let base = unit.spec.base(spot);
            let walk = |at: &usize| place(unopposed[*at]).distance(base.center);
            let nearest = (0..unopposed.len()).min_by(|a, b| walk(a).total_cmp(&walk(b)));
            let Some(nearest) = nearest.filter(|at| within(walk(at), unit.march().half().get())) else {
                continue;
            };
            let mut own = laps.iter().map(|lap| unit.spec.base(lap.1)).chain([unit.body]);
            let taken = own.any(|other| !base.is_clear_of(&other));
            // `room_for` ignores enemy figures that are lapping this unit, so check them here.
            let lapped = view
                .obstacles(enemy, &base, 0.0)
                .any(|(other, theirs)| other.id != unit.id && !base.is_clear_of(&theirs))
                || enemy.figures.iter().any(|figure| !base.is_clear_of(&enemy.spec.base(figure.pose)));
            if !taken && !lapped && mover.room_for(&base).is_ok() {
                laps.push((unopposed.remove(nearest), spot, enemy.id));
            }
        }
    }
    laps
}

/// A place for one base at each inch of the enemy's flanks and rear, facing him.
fn free_edges(enemy: &Unit) -> impl Iterator<Item = Pose> {
    [Aspect::Left, Aspect::Right, Aspect::Rear].into_iter().flat_map(|edge| {
        let out = enemy.body.normal(edge);
        let (middle, half) = (enemy.body.middle_of(edge), enemy.body.extent(out.perp()));
        let inches = (2.0 * half).round() as u32;
        (0..inches)
            .map(move |inch| Pose::new(middle + out.perp() * (f64::from(inch) + 0.5 - half), Angle::of(-out)))
    })
}

/// Once its owner has said yes, a unit keeps lapping until the melee ends.
pub fn offer_lap(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let unit = &view[id];
    if unit.engagement.laps {
        referee.then(MassStep::LapRound(id));
    } else if let Some(&(.., other)) = plan(&view, unit).first() {
        referee.ask(unit.side(), Question::Offer(Offer::LapRound { unit: id, other }));
    }
}

pub fn lap_round(
    In(id): In<UnitId>,
    view: Res<View>,
    mut engagements: Units<Engagement>,
    (mut members, touched): (Units<Members>, Res<Touched>),
    mut commands: Commands,
    mut referee: Referee,
) {
    let unit = &view[id];
    let laps = plan(&view, unit);
    engagements.of(id).laps = true;
    touched.figures_of(id);
    let members = &members.of(id).0;
    for &member in members {
        commands.entity(member).remove::<Lapping>();
    }
    for &(figure, pose, enemy) in &laps {
        commands.entity(members[figure]).insert((Position(pose), Lapping(enemy)));
    }
    if laps.iter().any(|&(figure, pose, _)| unit.figures[figure].pose != pose) {
        let figures = laps.iter().map(|&(figure, pose, _)| (unit.figures[figure].id, pose)).collect();
        referee.report(BattleEvent::Lapped { unit: id, figures });
    }
}
