//! When the garrison drops rocks and pours oil.

use super::garrison::intruders;
use super::prelude::*;

/// The best rock or oil to use now, if any is worth using.
pub fn order(site: Site, skill: Skill) -> Option<(SiegeOrder, &'static str)> {
    let is_late = skill.is_beginner
        || intruders(site).next().is_some()
        || site.view.turn() + 3 >= site.view.scenario.file.turns;
    let values = site.drops().into_iter().filter_map(|order| {
        let (value, why) = match order {
            SiegeOrder::DropRock { piece, .. } => {
                let piece = site.piece(piece);
                let climbers: f64 = dropping::rock_chances().iter().take(site.climbers(piece).len()).sum();
                let wrecks = piece.kind != PieceKind::Ladder && (skill.is_beginner || piece.state.soundness.defense <= rules::ROCK_DAMAGE);
                (climbers + f64::from(u8::from(wrecks)), "drop a rock")
            }
            SiegeOrder::Pour { unit, at } => {
                let (_, pool) = site.pool_for(&site.view[unit], at.vector()).ok()?;
                let men = site.scalded_by(&pool).into_iter().map(|man| if man.side() == site.siege.attacker { 1.0 } else { -2.0 });
                let is_a_tower = |target: &Target| matches!(*target, Target::Piece(id) if site.piece(id).kind == PieceKind::SiegeTower);
                let value = men.sum::<f64>() + 5.0 * site.lit_by(&pool).into_iter().filter(is_a_tower).count() as f64;
                (if value >= 2.0 || is_late { value } else { 0.0 }, "pour oil")
            }
            _ => return None,
        };
        (value > 0.0).then_some((value, (order, why)))
    });
    highest(values).map(|(_, order)| order)
}
