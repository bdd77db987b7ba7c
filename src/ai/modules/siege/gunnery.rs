//! Where the computer aims its engines.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::prelude::*;

/// An engine holds its fire if a shot would kill more of its own men than this, on average.
const MOST_FRIENDS: f64 = 0.25;

/// The structure that one of the attacker's engines should batter.
pub fn target<'a>(site: Site<'a>, engine: Piece<'a>, skill: Skill) -> Option<Structure<'a>> {
    let aimed_at =
        |id| site.pieces().filter(|it| it.state.aim.is_some_and(|aim| aim.structure == Some(id))).count();
    let faces_a_tower = |it: &Structure| {
        let mut towers = site.pieces().filter(|piece| piece.kind == PieceKind::SiegeTower);
        towers.any(|tower| it.body.local(tower.body().center).x.abs() < it.body.half.x)
    };
    // A gate is the shorter way in, and a section the wider. A ram is left its gate.
    let has_ram = site.pieces().any(|it| it.kind == PieceKind::Ram && !it.state.disabled);
    let spares_gates = has_ram || Xoshiro256PlusPlus::seed_from_u64(skill.seed).random_bool(0.5);
    let score = |it: &Structure| match skill.is_beginner {
        true => -it.body.distance_to(engine.body().center),
        false => {
            let needs =
                f64::from(it.state.soundness.defense) + 0.5 * it.body.center.distance(site.objective());
            20.0 * aimed_at(it.id) as f64
                - needs
                - if faces_a_tower(it) || (it.kind.is_gate() && spares_gates) { 15.0 } else { 0.0 }
        }
    };
    let mut structures: Vec<_> = site.standing().filter(|it| !it.kind.is_tower()).collect();
    structures.sort_by(|a, b| score(b).total_cmp(&score(a)));
    structures.into_iter().find(|&it| {
        site.best_aim(engine, it).is_ok_and(|(at, _)| skill.is_beginner || is_safe(site, engine, at.vector()))
    })
}

/// The enemies and the friends that a shot kills on average. Damage to a piece or a barricade counts as men.
fn expected(site: Site, engine: Piece, at: Vector) -> (f64, f64) {
    site.falls(engine, at).iter().fold((0.0, 0.0), |(gain, loss), fall| {
        let friends = fall.killed.iter().filter(|&&man| site.view[man].side() == engine.side).count() as f64;
        let owner = match fall.target {
            Some(Target::Piece(id)) => Some(site.piece(id).side),
            Some(Target::Barricade(_)) => Some(site.siege.garrison()),
            _ => None,
        };
        let [own, his] =
            [engine.side, engine.side.other()].map(|side| if owner == Some(side) { 2.0 } else { 0.0 });
        (
            gain + fall.chance * (fall.killed.len() as f64 - friends + his),
            loss + fall.chance * (friends + own),
        )
    })
}

fn is_safe(site: Site, engine: Piece, at: Vector) -> bool {
    expected(site, engine, at).1 <= MOST_FRIENDS
}

/// A new aim for an engine that is loaded, if its present aim is not the best.
pub fn order<'a>(site: Site<'a>, engine: Piece<'a>, skill: Skill) -> Option<(SiegeOrder, &'static str)> {
    site.ready_on(engine).filter(|&turn| turn <= site.view.turn())?;
    let piece = engine.id;
    let is_breached = site.structures().any(|it| it.state.fallen);
    if let Some(structure) =
        (engine.side == site.siege.attacker && !is_breached).then(|| target(site, engine, skill)).flatten()
    {
        return Some((
            SiegeOrder::Batter { piece, structure: structure.id },
            "batter the weakest place near the objective",
        ));
    }
    let from = engine.state.pose.at();
    let things = site.targets().filter(|it| !matches!(it.0, Target::Structure(_))).map(|it| it.1.center);
    let marks = things.chain(site.view.army(engine.side.other()).step_by(3).map(|man| man.body.center));
    // A stone more often falls 5″ or 6″ from its aim than on it.
    let aims = marks.flat_map(|at| [-5.5, 0.0, 5.5].map(|long| at + (at - from).normalize_or_zero() * long));
    let values = aims
        .filter(|&at| site.check_aim(engine, Point::from(at).vector()).is_ok())
        .map(|at| (at, expected(site, engine, at)));
    let worthwhile = values.filter(|(_, (gain, loss))| *loss <= MOST_FRIENDS && *gain > 2.0 * loss);
    Some(match best(worthwhile, |(_, (gain, loss))| gain - 2.0 * loss) {
        Some((at, _)) => {
            (SiegeOrder::AimAt { piece, at: Some(at.into()) }, "aim an engine where it will do most harm")
        }
        None => (SiegeOrder::AimAt { piece, at: None }, "hold an engine's fire, since it has no safe shot"),
    })
}
