//! The siege orders that are meant by a drag or a click.

use super::Tool;
use crate::battle::modules::siege::{Floor, Piece, SiegeOrder, SiegeQuestion, Site, Target, Task};
use crate::battle::{Plan, Stop, check};
use crate::geometry::Point;
use crate::rules::Inches;
use crate::rules::siege::PieceKind;
use crate::ui::prelude::*;

/// A point this many inches outside a piece still counts as on it.
const GRACE: f64 = 0.4;

pub fn piece_at<'a>(site: Site<'a>, at: Vector) -> Option<Piece<'a>> {
    let near = site.pieces().filter(|piece| piece.body().distance_to(at) <= GRACE);
    near.min_by_key(|piece| Inches::new(piece.body().distance_to(at)))
}

/// The raised ladder that a point is on, or at the head of.
pub fn ladder_at<'a>(site: Site<'a>, at: Vector) -> Option<Piece<'a>> {
    site.pieces().find(|piece| piece.is_raised() && piece.body().distance_to(at) <= 2.0 * GRACE)
}

/// The task for men who are dragged to a point. `None` if that is an ordinary move.
pub fn for_men(site: Site, men: &[UnitId], at: Vector) -> Option<SiegeOrder> {
    let men: Vec<_> = men
        .iter()
        .map(|&man| &site.view[man])
        .filter(|man| !man.is_aloft() || man.pace_effects.levitated)
        .collect();
    let (first, mut tasks) = (*men.first()?, Vec::new());
    if let Some(ladder) = ladder_at(site, at)
        .filter(|ladder| ladder.side != first.side() && !site.is_outside(first.body.center))
    {
        tasks.push(Task::GoTo(ladder.guards_place().into()));
    } else if let Some(piece) = piece_at(site, at) {
        let floor = if site.floor_height(at) == Some(2.0) { Floor::Top } else { Floor::Deck };
        let boards =
            site.floor_height(at).is_some() && (floor == Floor::Top || piece.state.against.is_none());
        match piece.side == first.side() {
            true => tasks.push(if boards { Task::Board(piece.id, floor) } else { Task::Use(piece.id) }),
            false => tasks.extend([Task::SetFire, Task::Batter].map(|task| task(Target::Piece(piece.id)))),
        }
    } else if let Some(structure) = site.structures().find(|it| it.contains(at) && !site.is_open(*it)) {
        let is_outside = site.is_outside(first.body.center);
        let target = if structure.state.fallen {
            Target::Barricade(structure.id)
        } else {
            Target::Structure(structure.id)
        };
        if is_outside {
            tasks.extend([Task::Batter(target), Task::SetFire(target)]);
            tasks.extend(structure.state.barricade.map(|_| Task::Barricade(structure.id)));
        } else if structure.kind.is_gate() {
            tasks.push(Task::OpenGate(structure.id));
        }
    }
    let able = |task| {
        men.iter().filter(|man| site.may_take(man, task).is_ok()).map(|man| man.id).collect::<Vec<_>>()
    };
    let is_own_piece = |task: &Task| matches!(task, Task::Use(_) | Task::Board(..));
    let task =
        tasks.into_iter().find(|task| is_own_piece(task) || !able(*task).is_empty()).or_else(|| {
            let needs_a_task = |man: &&Unit| {
                let (own, there) = (site.height(man.body.center), site.height(at));
                let is_far = man.body.center.distance(at) > man.move_left(site.view.options()).get() + 1.0;
                site.is_climbing(man)
                    || man.is_aloft()
                    || (own != there && (own.max(there) > 1.0 || men.len() > 1))
                    || (is_far && men.len() > 1)
            };
            men.iter().any(needs_a_task).then(|| Task::GoTo(at.into()))
        })?;
    let able = able(task);
    Some(SiegeOrder::Assign { men: if able.is_empty() { vec![first.id] } else { able }, task: Some(task) })
}

/// The order for a piece that is dragged so that the pointer is `at` and its center is at `center`.
pub fn for_piece(site: Site, piece: Piece, at: Vector, center: Vector) -> SiegeOrder {
    let question = SiegeQuestion::asked(site.view);
    let structure = site.standing().find(|structure| structure.contains(at));
    let is_aimed = piece.kind.is_engine() && (question.is_none() || question == Some(SiegeQuestion::Siting));
    match structure {
        Some(structure) if is_aimed => SiegeOrder::Batter { piece: piece.id, structure: structure.id },
        _ if question.is_some() => SiegeOrder::DeployPiece { piece: piece.id, at: center.into() },
        // A short drag moves an engine, and a long one aims it.
        _ if is_aimed
            && at.distance(piece.body().center)
                > site.pace(piece, &site.pushers(site.piece(piece.id))) + 1.0 =>
        {
            SiegeOrder::AimAt { piece: piece.id, at: Some(at.into()) }
        }
        Some(_) if piece.kind != PieceKind::Mantlet => {
            SiegeOrder::Send { piece: piece.id, to: Some(at.into()) }
        }
        _ => SiegeOrder::Send { piece: piece.id, to: Some(center.into()) },
    }
}

/// The orders that a click with a tool gives.
pub fn at_point(site: Site, tool: Tool, at: Vector) -> Vec<SiegeOrder> {
    let structure = site.standing().find(|structure| structure.contains(at));
    let nearest_drop = |is_oil: bool| {
        let drops = site.drops().into_iter().filter_map(|drop| match drop {
            SiegeOrder::DropRock { unit, piece } if !is_oil => {
                Some((site.piece(piece).body().distance_to(at), unit, drop))
            }
            SiegeOrder::Pour { unit, .. } if is_oil => {
                let (_, pool) = site.pool_for(&site.view[unit], at).ok()?;
                let body = pool.body();
                let drop = SiegeOrder::Pour { unit, at: pool.pose.at().into() };
                Some((body.distance_to(at) + 0.01 * body.center.distance(at), unit, drop))
            }
            _ => None,
        });
        // A man who has a shot to lose is the last to be chosen.
        let near = drops.filter(|drop| drop.0 < 1.5);
        near.min_by_key(|drop| (Inches::new(drop.0), site.view[drop.1].troop().is_missile_troop()))
            .map(|drop| drop.2)
    };
    let order = match tool {
        Tool::Aim => {
            let engines =
                site.pieces().filter(|piece| piece.side == site.siege.attacker && piece.kind.is_engine());
            return engines
                .filter_map(|engine| Some(SiegeOrder::Batter { piece: engine.id, structure: structure?.id }))
                .collect();
        }
        Tool::Causeway => Some(SiegeOrder::Causeway(causeway_near(site, at))),
        Tool::Mine | Tool::Decoy => structure.map(|section| {
            let is_mine = tool == Tool::Mine;
            let is_there =
                site.state.shafts.iter().any(|shaft| (shaft.section, shaft.is_mine) == (section.id, is_mine));
            SiegeOrder::Shaft { section: section.id, is_mine: (!is_there).then_some(is_mine) }
        }),
        Tool::Cauldron => structure.map(|it| {
            let count =
                if site.cauldrons_left() == 0 && it.state.cauldrons > 0 { 0 } else { it.state.cauldrons + 1 };
            SiegeOrder::Cauldrons { structure: it.id, count }
        }),
        Tool::CounterMine => Some(SiegeOrder::CounterMine(((at * 2.0).round() / 2.0).into())),
        Tool::Rock => nearest_drop(false),
        Tool::Oil => nearest_drop(true),
    };
    order.into_iter().collect()
}

/// A causeway is lined up with the middle of the nearest structure, since a siege tower has little room on it.
fn causeway_near(site: Site, at: Vector) -> Point {
    let lined_up = site.nearest_structure(at).map(|wall| wall.body.world(wall.body.local(at).with_x(0.0)));
    lined_up.filter(|&point| site.view.ground().at(point).eq(site.view.ground().at(at))).unwrap_or(at).into()
}

/// In a siege, a man who is sent further than he can go in one move keeps his destination.
pub fn rest_of_the_way(view: &View, order: &Order) -> Option<Order> {
    let (Order::Move { unit, route }, Some(_)) = (order, Site::of(view)) else { return None };
    let Ok(Plan::Move(plan)) = check(view, order) else { return None };
    let to = route.waypoints.last().filter(|_| plan.stop == Some(Stop::Spent))?.to;
    let is_far = view[*unit].layout.body(plan.end()).center.distance(to.vector()) > 1.0;
    let order = SiegeOrder::Assign { men: vec![*unit], task: Some(Task::GoTo(to)) }.into();
    (is_far && check(view, &order).is_ok()).then_some(order)
}
