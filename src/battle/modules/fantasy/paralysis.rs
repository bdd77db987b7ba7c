//! The wraith's touch and the wight's. A paralyzed figure does nothing, but can be killed, and is not a casualty.

use super::{Event, FantasyStep};
use crate::battle::core::prelude::*;
use crate::rules::ability::Touch;

/// The distance that counts as touching, in inches.
pub const TOUCH: f64 = 1.0;

/// How many more of each enemy unit a wraith on the ground paralyzes from these places.
fn touched(view: &View, wraith: &Unit, places: &[Rect], reach: impl Fn(&Unit) -> f64) -> Vec<(UnitId, u32)> {
    let men = view.enemies_of(wraith).filter(|enemy| {
        enemy.is_on_table() && !enemy.is_aloft() && enemy.troop().is_human() && !enemy.troop().is_commander()
    });
    let counts = men.map(|enemy| {
        let is_near = |base: Rect| places.iter().any(|place| base.is_within(place, reach(enemy)));
        let figures = enemy.figures.iter().filter(|figure| is_near(enemy.figure_base(figure.pose)));
        (enemy.id, (figures.count() as u32).saturating_sub(enemy.injuries.paralyzed))
    });
    counts.filter(|count| count.1 > 0).collect()
}

fn touched_along(view: &View, wraith: &Unit, path: &[Pose]) -> Vec<(UnitId, u32)> {
    let mut places: Vec<_> = path.iter().map(|&pose| wraith.layout.body(pose)).collect();
    let lanes = places.windows(2).map(|leg| Rect::along(leg[0].center, leg[1].center, leg[0].width()));
    places.extend(lanes.collect::<Vec<_>>());
    touched(view, wraith, &places, |_| TOUCH)
}

fn paralyzes(unit: &Unit) -> bool {
    unit.troop().touch() == Some(Touch::Paralyzes) && !unit.presence.illusory
}

fn is_on_the_ground(wraith: &Unit) -> bool {
    wraith.is_on_table() && !wraith.is_aloft()
}

fn apply(wraith: UnitId, touched: Vec<(UnitId, u32)>, mut injuries: Units<Injuries>, mut referee: Referee) {
    for (unit, figures) in touched {
        injuries.of(unit).paralyzed += figures;
        referee.report(Event::Paralyzed { unit, by: wraith, figures, until_freed: true });
    }
}

/// Before a round of melee, paralyzes all the men whom a wraith is touching.
pub fn paralyze(In(id): In<UnitId>, view: Res<View>, injuries: Units<Injuries>, referee: Referee) {
    let wraith = &view[id];
    // Two single figures who are locked are seldom base to base.
    let reach = |enemy: &Unit| if wraith.lock_with(enemy.id).is_some() { wraith.zone.0.get() } else { TOUCH };
    if is_on_the_ground(wraith) {
        apply(id, touched(&view, wraith, &[wraith.body], reach), injuries, referee);
    }
}

/// The step that paralyzes those whom `unit` touched while moving along `path`, if it is a wraith.
pub fn in_passing(unit: &Unit, path: &[Pose]) -> Option<Step> {
    paralyzes(unit).then(|| FantasyStep::ParalyzeInPassing((unit.id, path.to_vec())).into())
}

pub fn paralyze_in_passing(
    In((id, mut path)): In<(UnitId, Vec<Pose>)>,
    view: Res<View>,
    injuries: Units<Injuries>,
    referee: Referee,
) {
    let wraith = &view[id];
    path.push(wraith.pose);
    if is_on_the_ground(wraith) {
        apply(id, touched_along(&view, wraith, &path), injuries, referee);
    }
}

/// How many of each enemy unit a move would paralyze.
pub fn predicted(view: &View, plan: &MovePlan) -> Vec<(UnitId, u32)> {
    let (wraith, end) = (&view[plan.unit], [plan.end()]);
    let flies = wraith.is_aloft() || plan.takes_off;
    if !paralyzes(wraith) || (flies && !plan.lands) {
        return Vec::new();
    }
    touched_along(view, wraith, &[if flies { &[] } else { &plan.path[..] }, &end].concat())
}

/// After a round's blows, paralyzes one ordinary enemy figure for a turn for each surviving wight that fought.
pub fn numb(
    In(units): In<Vec<UnitId>>,
    view: Res<View>,
    mut injuries: Units<Injuries>,
    mut referee: Referee,
) {
    for wights in units.iter().map(|&id| &view[id]).filter(|unit| unit.troop().touch() == Some(Touch::Numbs))
    {
        let mut left = wights.strength();
        for enemy in view.foes_of(wights).filter(|foe| foe.troop().fantastic().is_none()) {
            let hurt = injuries.of(enemy.id);
            // Those who were numb already are touched again.
            let fresh = if hurt.numbed.1 > view.turn() { hurt.numbed.0 } else { 0 };
            let figures = left.min(enemy.strength().saturating_sub(hurt.paralyzed + fresh));
            if figures > 0 {
                (hurt.numbed, left) = ((fresh + figures, view.turn() + 1), left - figures);
                let (unit, by) = (enemy.id, wights.id);
                referee.report(Event::Paralyzed { unit, by, figures, until_freed: false });
            }
        }
    }
}

/// At the end of a turn, frees paralyzed figures whom a suitable friend touches, and ends wights' expired paralysis.
pub fn free(_: In<()>, view: Res<View>, mut injuries: Units<Injuries>, mut referee: Referee) {
    for unit in view.in_order().filter(|unit| unit.paralyzed() > 0) {
        let frees = |friend: &&Unit| {
            friend.troop().has(Ability::Frees)
                && !friend.is_hidden()
                && !friend.presence.illusory
                && friend.body.is_within(&unit.body, TOUCH)
        };
        let hurt = injuries.of(unit.id);
        if let Some(friend) = view.army(unit.side()).find(frees).filter(|_| hurt.paralyzed > 0) {
            hurt.paralyzed = 0;
            referee.report(Event::Freed { unit: unit.id, by: Some(friend.id) });
        }
        if hurt.numbed.0 > 0 && hurt.numbed.1 <= view.turn() {
            hurt.numbed = (0, 0);
            referee.report(Event::Freed { unit: unit.id, by: None });
        }
    }
}

/// The step that detaches `unit`'s paralyzed figures when the rest of it moves.
pub fn left_behind(unit: &Unit) -> Option<Step> {
    (unit.paralyzed() > 0 && !unit.is_helpless())
        .then(|| Step::Detach((unit.id, unit.paralyzed(), Detachment::Paralyzed)))
}
