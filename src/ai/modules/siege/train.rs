//! Where the computer sends its ladders, rams, siege towers and mantlets.

use super::gunnery;
use super::prelude::*;
use crate::battle::scale::man_to_man::morale;

/// The ladders go, ready or not, while this many turns remain. In trials a longer wait lost more sieges than it won.
const LAST_TURNS: u32 = 11;
/// The ladders wait no longer once one man in this many is dead.
const COSTLY_WAIT: u32 = 10;
/// Ladders are raised at least this many inches apart.
const LADDERS_APART: f64 = 4.5;
/// How far from the wall a mantlet is set, in inches.
const MANTLET_DISTANCE: f64 = 8.0;

/// The order for the next of a side's pieces that needs one in this turn.
pub fn order(site: Site, side: Side, skill: Skill) -> Option<(SiegeOrder, &'static str)> {
    let mut waiting = site
        .pieces()
        .filter(|it| it.side == side && it.state.ordered != Some(site.view.turn()) && !it.is_burning());
    waiting.find_map(|piece| {
        let (order, why) = if piece.kind.is_engine() {
            gunnery::order(site, piece, skill)
        } else {
            send(site, piece, skill)
        }?;
        site.check(side, None, &order).is_ok().then_some((order, why))
    })
}

fn send<'a>(site: Site<'a>, piece: Piece<'a>, skill: Skill) -> Option<(SiegeOrder, &'static str)> {
    let has_arrived = piece.is_raised() || (piece.state.against.is_some() && piece.kind != PieceKind::Ladder);
    if has_arrived || piece.side != site.siege.attacker || site.pushers(piece).is_empty() {
        return None;
    }
    let (from, going) = (
        piece.body().center,
        piece.state.destination.filter(|it| it.against.is_some()).map(|it| it.at.vector()),
    );
    let usual = || going.or_else(|| site.usual_destination(piece).map(|it| it.at.vector()));
    let (to, why) = match piece.kind {
        PieceKind::Ladder if skill.is_beginner => (usual(), "carry a ladder to the nearest section"),
        PieceKind::Ladder if ladders_wait(site) => {
            (None, "hold a ladder back until the other assaults are ready")
        }
        PieceKind::Ladder => {
            (place_for_ladder(site, piece), "carry a ladder to where the wall is least guarded")
        }
        PieceKind::Ram => (usual(), "push the ram to the gate"),
        PieceKind::SiegeTower => {
            match usual().and_then(|to| short_of_the_oil(site, piece, to)).filter(|_| !skill.is_beginner) {
                Some(to) => (Some(to), "halt the siege tower out of reach of oil, one push from the wall"),
                None => (usual(), "push the siege tower to the wall"),
            }
        }
        _ => {
            let face = site.nearest_structure(from)?.face_near(from, 0.0);
            let is_far = face.at().distance(from) > MANTLET_DISTANCE + 2.0;
            (
                Some(is_far.then(|| face.at() - face.facing.forward() * MANTLET_DISTANCE)?),
                "push a mantlet within easy shot of the wall",
            )
        }
    };
    Some((SiegeOrder::Send { piece: piece.id, to: to.map(Point::from) }, why))
}

/// Where a siege tower should stop, if this turn's push would leave it within a pool's depth of the wall but not at it.
fn short_of_the_oil<'a>(site: Site<'a>, tower: Piece<'a>, to: Vector) -> Option<Vector> {
    let destination = site.destination(tower, to).ok()?;
    let push = site.plan_push(tower, destination).ok().filter(|push| !push.arrives)?;
    let (berth, safe) = (site.berth(tower, destination), rules::POOL.1 + 0.1);
    let gap = |body: Rect| body.center.distance(berth.center);
    (gap(tower.body_at(*push.path.last()?)) < safe && gap(tower.body()) > safe + 0.5)
        .then(|| berth.center - berth.forward * safe)
}

/// Whether the ladders should wait for a ram, a siege tower or a mine.
pub fn ladders_wait(site: Site) -> bool {
    let turn = site.view.turn();
    let has_begun = site.structures().any(|it| it.state.fallen || site.is_open(it))
        || site.pieces().any(|it| it.kind == PieceKind::Ladder && it.state.moved.is_some());
    let turns_to_strike = |piece: Piece| {
        let walls = site.standing().filter(|it| it.kind.is_gate() == (piece.kind == PieceKind::Ram));
        let wall = best(walls, |wall| -wall.body.distance(&piece.body()))?;
        let blows = if piece.kind == PieceKind::Ram {
            wall.state.soundness.defense.div_ceil(piece.kind.damage())
        } else {
            0
        };
        Some((wall.body.distance(&piece.body()) / 4.0).ceil() as u32 + blows)
    };
    let pieces = site.pieces().filter(|it| {
        matches!(it.kind, PieceKind::Ram | PieceKind::SiegeTower) && !it.state.disabled && !it.is_burning()
    });
    let mines = site
        .state
        .shafts
        .iter()
        .filter(|shaft| !shaft.sprung)
        .filter_map(|shaft| shaft.finished?.checked_sub(turn));
    let soonest = pieces.filter_map(turns_to_strike).chain(mines).min();
    let (dead, all) = morale::dead_and_total(site.view, site.siege.attacker);
    let is_costly = dead * COSTLY_WAIT >= all
        || site.view.army(site.siege.garrison()).any(|man| man.troop().caster().is_some());
    !has_begun
        && !is_costly
        && site.view.scenario.file.turns.saturating_sub(turn) > LAST_TURNS
        && soonest.is_some_and(|turns| turns > 3)
}

/// The place on the wall that is near, unguarded, and clear of the other ladders and of the engines' fire.
fn place_for_ladder<'a>(site: Site<'a>, ladder: Piece<'a>) -> Option<Vector> {
    let from = ladder.state.pose.at();
    let others = site.pieces().filter(|it| it.id != ladder.id && it.kind.is_for_assault());
    let taken: Vec<_> = others.filter_map(|it| Some(site.berth(it, it.state.destination?).front())).collect();
    let guards: Vec<_> =
        site.view.army(ladder.side.other()).filter(|man| site.top_at(man.body.center).is_some()).collect();
    let is_doomed = |id| {
        site.pieces().any(|it| it.state.aim.is_some_and(|aim| aim.structure == Some(id)))
            || site.state.shafts.iter().any(|shaft| shaft.section == id && shaft.is_mine && !shaft.sprung)
    };
    let sections = site.standing().filter(|it| it.kind.is_section() && it.state.soundness.lit.is_none());
    let places = sections.flat_map(|section| {
        [-0.75, -0.25, 0.25, 0.75]
            .map(|share| (section, section.body.world(section.body.half * Vector::new(share, 0.9))))
    });
    let score = |&(section, at): &(Structure, Vector)| {
        let apart = taken.iter().map(|other| other.distance(at)).fold(LADDERS_APART, f64::min);
        let unguarded = guards.iter().map(|guard| guard.body.distance_to(at)).fold(4.0, f64::min);
        let in_oil = site.pools().any(|pool| pool.distance_to(at) < 1.0);
        let stays = ladder.state.destination.is_some_and(|it| it.at.vector().distance(at) < 0.1);
        2.0 * apart + 0.5 * unguarded - 0.5 * at.distance(from) - 0.1 * at.distance(site.objective())
            + f64::from(u8::from(stays))
            - 4.0 * f64::from(u8::from(is_doomed(section.id) || in_oil))
    };
    let mut places: Vec<_> = places.map(|place| (score(&place), place)).collect();
    places.sort_by(|a, b| b.0.total_cmp(&a.0));
    let can_reach = |&(section, at): &(Structure, Vector)| {
        site.route(ladder, &site.berth(ladder, Destination { at: at.into(), against: Some(section.id) }))
            .is_some()
    };
    places.into_iter().map(|place| place.1).find(can_reach).map(|place| place.1)
}
