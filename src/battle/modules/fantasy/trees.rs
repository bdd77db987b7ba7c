//! The trees that a treant makes walk and fight.

use super::TreesRoused;
use crate::battle::core::placing::{self, Summons};
use crate::battle::core::prelude::*;
use crate::scenario::Reserve;

/// Plans the rousing of a tree: which one, and where it appears in a wood within the treant's reach.
pub fn plan(view: &View, treant: &Unit) -> Legal<Summons> {
    let reach =
        treant.troop().rouses().filter(|_| !treant.presence.illusory).ok_or(Refusal::NoTrees)?.within.get();
    let mut asleep = view.units.iter().filter(|tree| {
        tree.spec.reserve == Some(Reserve::Tree(view.scenario.original(treant.id))) && !tree.is_alive()
    });
    // A felled tree is not replaced in the same turn. Trees roused in written orders are not alive yet, so skip them.
    let TreesRoused(roused) = treant.modules.fantasy;
    let written = if view.writer().is_some() { roused } else { 0 };
    let tree = asleep.nth(written as usize).filter(|_| roused < 2).ok_or(Refusal::NoTrees)?;
    let near = |wood: &&crate::geometry::Region| {
        within(wood.distance_to(treant.body.center) - treant.body.half.x, reach)
    };
    view.ground().of_kind(TerrainKind::Woods).find(near).ok_or(Refusal::NoTrees)?;
    let mut summons =
        Summons { unit: tree.id, by: treant.id, pose: treant.pose, copy: None, exchanged: false };
    let suits = |body: &Rect| {
        body.is_within(&treant.body, reach)
            && view.ground().of_kind(TerrainKind::Woods).any(|wood| wood.overlaps(body))
    };
    summons.pose = placing::room_near(view, &placing::summoned(view, &summons), treant.body.center, suits)
        .ok_or(Refusal::NoTrees)?;
    Ok(summons)
}

pub fn rouse(In(id): In<UnitId>, view: Res<View>, mut roused: Units<TreesRoused>, mut referee: Referee) {
    if let Ok(summons) = plan(&view, &view[id]) {
        roused.of(id).0 += 1;
        referee.report(BattleEvent::Did { unit: id, special_move: SpecialMove::RouseTree });
        referee.then(Step::Summon(summons));
    }
}

/// Whether a tree on this base would be too far from its master.
pub fn strays(view: &View, tree: &Unit, body: &Rect) -> bool {
    let Some(Reserve::Tree(master)) = tree.spec.reserve else { return false };
    let master = view.real(&view[master]);
    let reach = master.troop().rouses().map_or(0.0, |rousing| rousing.within.get());
    !master.is_on_table() || !master.body.is_within(body, reach)
}

/// At the end of a turn, removes each tree whose treant is gone or too far away.
pub fn root(_: In<()>, view: Res<View>, mut referee: Referee) {
    let strays = view.in_order().filter(|tree| strays(&view, tree, &tree.body));
    referee.then_all(strays.map(|tree| Step::Remove((tree.id, Fate::Dismissed))));
}
