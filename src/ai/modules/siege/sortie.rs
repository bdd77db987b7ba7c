//! When the garrison sallies out, and when it shuts the gate.

use super::garrison::intruders;
use super::prelude::*;

/// A sortie is made only if fewer enemies than this are free to meet it.
const SORTIE_ODDS: usize = 3;
/// An engine with no crew is wrecked by men who are within this many inches of it.
const AT_HAND: f64 = 6.0;

/// The men by the gate sally against a piece that few enemies guard, and otherwise keep the gate shut.
pub fn order_for(site: Site, unit: &Unit) -> Option<Choice> {
    let (at, enemy) = (unit.body.center, site.siege.attacker);
    let gates =
        site.structures().filter(|it| it.kind.is_gate() && !it.state.fallen && site.height(at) == 0.0);
    let gate = best(gates, |gate| -gate.body.distance_to(at))?;
    let can_meet = |man: &&Unit| {
        man.body.is_within(&gate.body, 24.0) && site.post_of(man).is_none_or(|it| !it.0.kind.is_engine())
    };
    let is_safe = site.view.army(enemy).filter(can_meet).nth(SORTIE_ODDS - 1).is_none()
        && intruders(site).next().is_none();
    // Men who have killed an engine's crew stay to wreck it.
    let is_at_hand = |piece: &Piece| {
        piece.kind.is_engine()
            && site
                .view
                .army(unit.side())
                .any(|man| site.is_outside(man.body.center) && man.body.is_within(&piece.body(), AT_HAND))
    };
    let is_prey = |piece: &Piece| {
        is_safe && piece.side == enemy && (site.ready_on(site.piece(piece.id)).is_some() || is_at_hand(piece))
    };
    let prey = best(site.pieces().filter(is_prey), |piece| -piece.body().distance_to(at));
    let inside = site.view.army(unit.side()).filter(|man| {
        is_free(man) && site.height(man.body.center) == 0.0 && !site.is_outside(man.body.center)
    });
    let porter = best(inside.filter(|_| prey.is_some() || site.is_open(gate)), |man| {
        -man.body.distance_to(gate.behind(0.5))
    });
    let is_porter = porter.is_some_and(|man| man.id == unit.id);
    let friends_are_out = || site.view.army(unit.side()).any(|man| site.is_outside(man.body.center));
    match (prey, site.is_open(gate)) {
        (Some(piece), true) if unit.is_mounted() || site.is_outside(at) => {
            Some(give(unit, Some(Task::Batter(Target::Piece(piece.id))), "sally out to wreck an engine"))
        }
        (Some(_), false) if site.view.army(unit.side()).any(Unit::is_mounted) && is_porter => {
            Some(give(unit, Some(Task::OpenGate(gate.id)), "open the gate for a sortie"))
        }
        (None, true) if is_porter && !(is_safe && friends_are_out()) => {
            Some(give(unit, Some(Task::ShutGate(gate.id)), "shut the gate"))
        }
        _ => None,
    }
}
