//! Longbowmen's stakes, which no charge may cross.

use crate::battle::deed::Deed;
use crate::battle::fantasy::unseen::Exposure;
use crate::battle::prelude::*;
use crate::battle::turn::Progress;
use crate::rules::TerrainKind;
use crate::scenario::Patch;

const DEPTH: f64 = 0.5;

pub fn has_any(view: &View, unit: &Unit) -> bool {
    view.options().stakes.is_on()
        && unit.troop().has(Ability::Stakes)
        && !unit.used_up.stakes
        && !unit.presence.illusory
}

pub fn plan(view: &View, unit: &Unit) -> Result<Patch, Refusal> {
    let busy = unit.used(view.options()) > Inches::ZERO || unit.activity.marched || unit.activity.shots > 0;
    Refusal::first([(!has_any(view, unit), Refusal::NoStakes), (busy, Refusal::MustStand)])?;
    let pose = unit.pose.shifted(unit.body.forward * (DEPTH + 0.05));
    Ok(Patch { kind: TerrainKind::Stakes, pose, size: (Inches::new(unit.body.width()), Inches::new(DEPTH)) })
}

pub fn plant(
    In(id): In<UnitId>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    (mut spent, mut activities): (Units<Spent>, Units<Activity>),
    mut referee: Referee,
) {
    progress.landscape.added.extend(plan(&view, &view[id]));
    (spent.of(id).stakes, activities.of(id).idle) = (true, true);
    referee.report(BattleEvent::Did { unit: id, deed: Deed::PlantStakes });
    referee.then(Step::Reveal((id, Exposure::InTheOpen)));
}
