//! Placing a unit without moving it along a path: a hero beside his men, a landing flier, or a summoned unit.

use super::agenda::Agenda;
use super::prelude::*;
use super::referee::{Roster, Touched};
use crate::rules::ability::DiesTo;

/// The furthest that room is sought, in inches.
const FURTHEST_ROOM: f64 = 39.5;

/// The free position nearest to `center` that `suits` accepts.
pub fn room_near(view: &View, unit: &Unit, center: Vector, suits: impl Fn(&Rect) -> bool) -> Option<Pose> {
    room_within(view, unit, center, FURTHEST_ROOM, suits)
}

/// Like `room_near`, but no further than `reach` from `center`.
pub fn room_within(
    view: &View,
    unit: &Unit,
    center: Vector,
    reach: f64,
    suits: impl Fn(&Rect) -> bool,
) -> Option<Pose> {
    let mover = Mover::of(view, unit);
    let mut places = (0..=(2.0 * reach) as i32).flat_map(|ring| {
        let count = (6 * ring).clamp(1, 48);
        (0..count).map(move |step| {
            Angle::new(360.0 * f64::from(step) / f64::from(count)).forward() * f64::from(ring) / 2.0
        })
    });
    places.find_map(|by| {
        let pose = Pose::centered(center + by, unit.pose.facing, unit.layout.depth());
        let body = unit.layout.body(pose);
        (suits(&body) && mover.room_for(&body).is_ok()).then_some(pose)
    })
}

pub fn place(
    In((id, pose, why)): In<(UnitId, Pose, Placing)>,
    view: Res<View>,
    (mut positions, mut presences): (Units<Position>, Units<Presence>),
    (mut activities, mut engagements): (Units<Activity>, Units<Engagement>),
    mut referee: Referee,
) {
    let unit = view[id].aloft(view[id].is_aloft() && why != Placing::Landing).at(pose);
    if !unit.is_on_table() || Mover::of(&view, &unit).room_for(&unit.body).is_err() {
        return;
    }
    (positions.of(id).0, presences.of(id).aloft) = (pose, unit.is_aloft());
    for foe in view[id].foes() {
        engagements.of(foe).locks.retain(|lock| lock.foe != id);
    }
    (engagements.of(id).locks, engagements.of(id).contacts) = Default::default();
    let activity = activities.of(id);
    activity.marched = true;
    if matches!(why, Placing::Company(_)) {
        activity.spent += Inches::new(unit.body.center.distance(view[id].body.center));
    }
    referee.report(BattleEvent::Placed { unit: id, pose, why });
    referee.then_all(view.scale().meet(&view, &unit).filter(|_| why != Placing::Repelled));
}

#[derive(Clone, Debug, PartialEq)]
pub struct Summons {
    pub unit: UnitId,
    pub by: UnitId,
    pub pose: Pose,
    /// The unit that it is an illusion of.
    pub copy: Option<UnitId>,
    /// The copied unit moves to `pose`, and the illusion takes its old position.
    pub exchanged: bool,
}

/// A reserve as it would be once on the table.
pub fn summoned(view: &View, summons: &Summons) -> Unit {
    let reserve = &view[summons.unit];
    let (mut state, figures) = match summons.copy.map(|original| &view[original]) {
        Some(original) => (copy_of(original, summons.exchanged), original.strength()),
        None => {
            let mut state = reserve.state.clone();
            (state.allegiance, state.presence, state.morale, state.injuries) = Default::default();
            (state.ranks.changing, state.fatigue, state.engagement, state.modules) = Default::default();
            (state, reserve.spec.figures)
        }
    };
    let figure = |id| FigureState::new(id, summons.pose);
    state.figures = (reserve.spec.first_figure..).map(FigureId).take(figures as usize).map(figure).collect();
    state.pose = summons.pose;
    Unit::new(reserve.id, reserve.spec.clone(), state)
}

/// A unit's components, but for its figures and those that a summoning leaves as they are.
pub fn components(unit: &UnitState) -> impl Bundle + use<> {
    let place = (Position(unit.pose), unit.ranks, unit.engagement.clone(), unit.presence, unit.pace_effects);
    let condition = (Stamina(unit.fatigue), unit.morale, unit.injuries, SingleFigure(unit.person.clone()));
    let record = (unit.activity.clone(), unit.history, unit.used_up, unit.allegiance.clone());
    (place, condition, record, unit.modules.clone())
}

fn entity(world: &World, id: UnitId) -> Entity {
    world.resource::<Touched>().figures_of(id);
    world.resource::<Roster>().0[id.index()]
}

/// Puts a unit that has no figures on the table, as `unit` shows it.
pub fn set_down(world: &mut World, unit: &Unit) {
    let figures =
        unit.figures.iter().map(|figure| (Figure { id: figure.id, unit: unit.id }, Position(figure.pose)));
    let members = Members(world.spawn_batch(figures).collect());
    world.entity_mut(entity(world, unit.id)).insert((members, components(unit)));
}

pub fn summon(In(summons): In<Summons>, world: &mut World) {
    let (view, Summons { by, pose, copy, exchanged, .. }) = (world.resource::<View>(), summons.clone());
    let unit = summoned(view, &summons);
    let original = copy.filter(|&it| !view[it].is_hidden());
    let copied = copy.map(|it| (it, original_after(&view[it], exchanged)));
    set_down(world, &unit);
    if let Some((id, presence)) = copied {
        world.entity_mut(entity(world, id)).insert(presence);
    }
    let event =
        BattleEvent::Summoned { unit: unit.id, by, pose, illusory: copy.is_some(), original, exchanged };
    world.resource_mut::<Agenda>().events.push(event);
}

/// The hits that a unit has taken plus the hit points that it has lost, not counting dead figures.
pub fn harm(state: &UnitState) -> u32 {
    let health = state.person.as_ref().map(|person| person.man.health);
    state.injuries.wounds + health.map_or(0, |health| health.most.saturating_sub(health.left))
}

/// A double copies the original's losses, wounds, fatigue and other visible state, but is not in melee or fleeing.
pub fn copy_of(original: &Unit, exchanged: bool) -> UnitState {
    let mut state = original.state.clone();
    let lasting = original.troop().fantastic().is_some_and(|row| matches!(row.dies_to, DiesTo::InAll(_)));
    state.injuries =
        Injuries { wounds: if lasting { state.injuries.wounds } else { 0 }, ..Injuries::default() };
    (state.engagement, state.joined_to, state.morale.fleeing) = Default::default();
    (state.activity.disturbed, state.activity.blown) = (false, None);
    state.activity.end_charge();
    let Allegiance { detached, faced, .. } = state.allegiance;
    state.allegiance = Allegiance { detached, faced, ..Allegiance::default() };
    state.presence = Presence {
        illusory: !exchanged,
        feigned_harm: if exchanged { 0 } else { harm(&state) },
        doubled: !original.is_hidden(),
        hidden: false,
        aloft: false,
        laden: false,
        ambush: false,
        exchanged: original.spec.reserve.is_some() && !exchanged,
        ..state.presence
    };
    state
}

/// The original unit's `Presence` once its double has been made.
pub fn original_after(original: &Unit, exchanged: bool) -> Presence {
    Presence {
        illusory: exchanged,
        feigned_harm: if exchanged { harm(original) } else { 0 },
        doubled: !original.is_hidden(),
        exchanged: original.spec.reserve.is_none() && exchanged,
        ..original.presence
    }
}
