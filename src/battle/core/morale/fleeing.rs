//! Retreat and rout.

use crate::battle::core::fire::pass_through;
use crate::battle::core::movement::Stride;
use crate::battle::core::prelude::*;
use crate::rules::options::RoutContact;

#[derive(Clone, Debug, PartialEq)]
pub struct Break {
    pub unit: UnitId,
    pub kind: FleeingKind,
    pub heading: Angle,
    /// `None` for friends that a retreating unit has only thrown into disorder.
    pub moves: Option<f64>,
    /// The fleeing friends behind it, the nearest last.
    pub caught_by: Vec<UnitId>,
}

impl Break {
    pub fn step(unit: UnitId, kind: FleeingKind, heading: Angle, moves: f64) -> Step {
        Step::Break(Self { unit, kind, heading, moves: Some(moves), caught_by: Vec::new() })
    }
}

/// A flight move, or what is left of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Flee {
    pub unit: UnitId,
    pub distance: Inches,
    /// Friends that this rout has already carried along. It now stops when it meets them.
    pub swept: Vec<UnitId>,
}

pub fn break_unit(
    In(Break { unit: id, kind, heading, moves, caught_by }): In<Break>,
    view: Res<View>,
    mut morales: Units<MoraleState>,
    mut ranks: Units<Ranks>,
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    let unit = &view[id];
    // Another loser's rout may already have carried this unit away.
    let routed = unit.morale.fleeing.is_some_and(|it| it.kind == FleeingKind::Rout && it.turn == view.turn());
    if !unit.is_on_table() || (routed && caught_by.is_empty()) {
        return;
    }
    if unit.troop().engine().is_some() && moves.is_some() {
        return referee.then(Step::Remove((id, Fate::Abandoned)));
    }
    if unit.is_helpless() {
        return referee.then(Step::Remove((id, Fate::Surrendered)));
    }
    let distance = unit.march().times(moves.unwrap_or(1.0));
    let count = unit.morale.fleeing.map_or(1, |fleeing| fleeing.count);
    morales.of(id).fleeing = Some(Fleeing { count, ..Fleeing::new(kind, heading, distance, view.turn()) });
    ranks.of(id).changing = None;
    activities.of(id).end_charge();
    referee.report(BattleEvent::Broke { unit: id, kind, caught_by: caught_by.last().copied() });
    referee.then_all(moves.map(|_| Step::Flee(Flee { unit: id, distance, swept: caught_by })));
    after_fleeing(&view, unit, &mut referee);
}

/// Each further flight move repeats the first, and makes rallying harder.
pub fn flee_on(In(id): In<UnitId>, view: Res<View>, mut morales: Units<MoraleState>, mut referee: Referee) {
    let Some(fleeing) = &mut morales.of(id).fleeing else { return };
    if view[id].troop().engine().is_some() {
        return referee.then(Step::Remove((id, Fate::Abandoned)));
    }
    (fleeing.count, fleeing.turn, fleeing.rallying) = (fleeing.count + 1, view.turn(), false);
    referee.then(Step::Flee(Flee { unit: id, distance: fleeing.distance, swept: Vec::new() }));
    after_fleeing(&view, &view[id], &mut referee);
}

fn after_fleeing(view: &View, unit: &Unit, referee: &mut Referee) {
    if view.command(unit) == Command::Joined && Modules::instead_of_rally(view, unit).is_none() {
        referee.then(Step::Rally((unit.id, true)));
    }
}

/// Where a flight move starts, and how far it gets.
fn flight_move(view: &View, unit: &Unit, heading: Angle, distance: Inches) -> (Pose, Stride) {
    let direction = heading.forward();
    let mover =
        Mover { rate: 1.0, formed: false, whole_move: distance >= unit.march(), ..Mover::of(view, unit) };
    // It turns about where its rear rank stood. If there is no room to turn, it keeps its facing.
    let back = unit.body.center - direction * unit.body.extent(direction);
    let turned = Pose::new(back + direction * unit.layout.depth(), heading);
    let can_turn = unit.pose.facing != heading && mover.room_for(&unit.layout.body(turned)).is_ok();
    let start = if can_turn { turned } else { unit.pose };
    (start, mover.stride(&unit.layout.body(start), direction, distance.get(), distance.get()))
}

/// Whether a fleeing unit must surrender when `stop` halts it.
fn cuts_off(view: &View, unit: &Unit, stop: Stop) -> bool {
    let blocked = match stop {
        Stop::Zone(enemy) | Stop::Enemy(enemy) => {
            !view[enemy].troop().is_commander() && !view[enemy].presence.illusory
        }
        Stop::Closed(kind) => !kind.is_low(),
        stop => matches!(stop, Stop::Ledge(_)),
    };
    blocked && !unit.troop().is_lone_creature() && !unit.troop().has(Ability::NeverSurrenders)
}

/// Whether a unit would have to surrender if it fled `moves` moves along `heading`.
pub fn would_be_cut_off(view: &View, unit: &Unit, heading: Angle, moves: f64) -> bool {
    flight_move(view, unit, heading, unit.march().times(moves))
        .1
        .stop
        .is_some_and(|stop| cuts_off(view, unit, stop))
}

pub fn flee(
    In(Flee { unit: id, distance, mut swept }): In<Flee>,
    view: Res<View>,
    mut ranks: Units<Ranks>,
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    let unit = &view[id];
    let Some(Fleeing { kind, heading, .. }) = unit.morale.fleeing else { return };
    let (direction, (start, stride)) = (heading.forward(), flight_move(&view, unit, heading, distance));
    let end = start.shifted(direction * stride.distance);
    if unit.is_formed() && Mover::of(&view, unit).closed_under(&unit.layout.body(end)).is_some() {
        let (formation, files) = (Formation::Loose, unit.ranks.files);
        ranks.of(id).formation = formation;
        referee.report(BattleEvent::Reformed { unit: id, formation, files, pose: unit.pose });
    }
    activities.of(id).spent = unit.march();
    let travel = |path, stop| Travel::step(id, Gait::Flight(kind), path, stop);
    let half_way = start.shifted(direction * stride.distance / 2.0);
    let in_own_move = view.progress.phase == Phase::Movement(unit.side()) && half_way != start;
    if in_own_move && !pass_through::shots_at(&view, &unit.at(half_way)).is_empty() {
        referee.then_all([travel(vec![unit.pose, start, half_way], None), Step::OfferPassThrough(id)]);
        referee.then_all([Step::TakeLosses(()), travel(vec![half_way, end], stride.stop)]);
    } else {
        referee.then(travel(vec![unit.pose, start, end], stride.stop));
    }

    match stride.stop {
        Some(Stop::Edge) => referee.then(Step::Remove((id, Fate::FledTable))),
        Some(stop) if cuts_off(&view, unit, stop) => referee.then(Step::Remove((id, Fate::CutOff))),
        Some(Stop::Friend(friend))
            if !view[friend].troop().is_lone()
                && !view[friend].presence.illusory
                && !swept.contains(&friend) =>
        {
            let spreads = kind == FleeingKind::Rout && view.options().rout_contact == RoutContact::Spreads;
            if let Some(step) = Modules::flees_into(&view, (id, friend)) {
                referee.then(step);
            } else if spreads {
                let caught_by = [&swept[..], &[id]].concat();
                let moves = Some(MoraleResult::Routs.moves(view.options()));
                referee.then(Step::Break(Break { unit: friend, kind, heading, moves, caught_by }));
                swept.push(friend);
                let distance = distance - Inches::new(stride.cost);
                referee.then(Step::Flee(Flee { unit: id, distance, swept }));
            } else if view[friend].is_formed() && !view[friend].is_fleeing() {
                let (kind, caught_by) = (FleeingKind::Retreat, vec![id]);
                referee.then(Step::Break(Break { unit: friend, kind, heading, moves: None, caught_by }));
            }
        }
        _ => {}
    }
    referee.then_all(view.scale().after_forced_move(id));
    referee.then(Step::Exert((id, Effort::Move { uphill: stride.uphill })));
}
