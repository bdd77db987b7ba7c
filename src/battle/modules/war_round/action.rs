//! A unit's phases in the War Round: its morale check, and carrying out its standing order.

use super::{Event, WarRoundStep, attack, luck};
use crate::battle::core::morale::line_of_retreat;
use crate::battle::core::movement::forced::march_on;
use crate::battle::core::prelude::*;
use crate::battle::scale::mass::MassStep;
use crate::rules::variants::war_round::{D20, Test};

/// A move that gets a unit less than this many inches nearer its goal is not made.
const WORTH_MOVING: f64 = 0.4;

/// The morale check that `unit` must make in its next action phase, if any.
pub fn morale(view: &View, unit: &Unit) -> Option<Test> {
    let (state, most) = (view.orders_of(unit), view.hit_points(unit).1);
    (unit.is_on_table() && (state.failed || state.damage > state.checked)).then_some(())?;
    let (percent_lost, courage) = (100 * state.damage / most, state.luck_spent.of(Boon::Courage));
    Some(view.war_tables().morale(unit.spec.ratings.quality, percent_lost, courage))
}

fn fall_back(view: &View, unit: &Unit, share: f64) -> Step {
    let moves = share * luck::march(view, unit).get() / unit.march().get();
    Step::FallBack((unit.id, line_of_retreat(view, unit), moves))
}

pub fn check_morale(
    In(id): In<UnitId>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut referee: Referee,
) {
    let Some(test) = morale(&view, &view[id]) else { return };
    let (state, die) = (&mut progress.modules.war_round.unit_orders[id.index()], referee.dice.die(D20));
    let rallies = state.failed && test.margin(die) >= 0;
    (state.checked, state.failed) = (state.damage, test.margin(die) < 0);
    state.rallied = rallies.then_some(view.turn()).or(state.rallied);
    state.luck_spent.use_up(Boon::Courage);
    referee.report(Event::Morale { unit: id, die, test, rallies });
    referee.then_all(state.failed.then(|| fall_back(&view, &view[id], 1.0)));
}

/// The point that `directive` sends `unit` to. If the enemy to attack is gone, it is the nearest enemy.
pub fn goal(view: &View, unit: &Unit, directive: Directive) -> Option<Vector> {
    match directive {
        Directive::Hold | Directive::FallBack => None,
        Directive::MoveTo(place) => Some(place.vector()),
        Directive::Attack(enemy) if view[enemy].is_on_table() => Some(view[enemy].body.center),
        Directive::Attack(_) => view.nearest_enemy(unit).map(|enemy| enemy.body.center),
    }
}

fn march(view: &View, unit: &Unit, place: Vector, allowance: Inches) -> Vec<Step> {
    let mut mover = unit.clone();
    mover.state.activity = Activity { allowance: Some(allowance), ..Activity::default() };
    let (here, gap) = (unit.body.center, |from: Vector| from.distance(place));
    // A unit facing away from its goal may need a whole phase to turn, so turning counts as progress.
    let turn = |pose: Pose| pose.facing.turn_to(Angle::of(place - here)).abs();
    let gains = |end: Pose| {
        gap(here) - gap(unit.layout.body(end).center) > WORTH_MOVING || turn(unit.pose) - turn(end) > 45.0
    };
    let plan = (gap(here) > WORTH_MOVING).then(|| march_on(view, &mover, place)).flatten();
    let Some(plan) = plan.filter(|plan| plan.contact.is_some() || gains(plan.end())) else {
        return Vec::new();
    };
    let engage = plan.contact.map(|contact| MassStep::Close((unit.id, contact)).into());
    [Travel::step(unit.id, Gait::March, plan.path, plan.stop)].into_iter().chain(engage).collect()
}

/// Carries out a unit's order. In the action phase it moves and makes a single attack, or stands and makes a full one.
/// In the initiative phase it makes half a move, or else a single attack.
pub fn obey(In((id, is_action)): In<(UnitId, bool)>, view: Res<View>, mut referee: Referee) {
    let (unit, state) = (&view[id], view.orders_of(&view[id]));
    let share = if is_action { 1.0 } else { 0.5 };
    if !unit.is_on_table() || state.failed {
        return;
    } else if state.directive == Directive::FallBack {
        return referee.then(fall_back(&view, unit, share));
    }
    let stands = unit.in_melee()
        || (matches!(state.directive, Directive::Attack(_)) && !attack::targets(&view, unit).is_empty());
    let goal = goal(&view, unit, state.directive).filter(|_| !stands);
    let moves =
        goal.map_or(Vec::new(), |place| march(&view, unit, place, luck::march(&view, unit).times(share)));
    let effort = match (is_action, moves.is_empty()) {
        (true, true) => Some(attack::AttackKind::Full),
        (true, false) => Some(attack::AttackKind::AfterMoving),
        (false, stood) => stood.then_some(attack::AttackKind::Initiative),
    };
    referee.then_all(moves);
    referee.then_all(effort.map(|effort| WarRoundStep::WarAttack((id, effort))));
    referee.then_all((is_action && unit.in_melee()).then_some(Step::FaceAttacker(id)));
}
