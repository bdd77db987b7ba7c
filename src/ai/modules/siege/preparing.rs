//! The choices before the first turn: engines, causeways, shafts, cauldrons and counter-mines.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::gunnery;
use super::prelude::*;
use crate::rules::TerrainKind;

type Reasoned = Option<(SiegeOrder, &'static str)>;

pub fn site_works(site: Site, skill: Skill) -> Reasoned {
    let side = site.siege.attacker;
    let unaimed = site.pieces().filter(|it| it.side == side && it.kind.is_engine() && it.state.aim.is_none());
    let aims = unaimed.filter_map(|engine| {
        Some(SiegeOrder::Batter { piece: engine.id, structure: gunnery::target(site, engine, skill)?.id })
    });
    let aims = aims.map(|order| (order, "aim every engine at one place near the objective"));
    let causeways =
        causeways(site).into_iter().map(|order| (order, "fill the ditch where a piece must cross it"));
    let shafts = shafts(site, skill)
        .into_iter()
        .map(|order| (order, "sink a shaft, and choose by lot whether it is a mine"));
    aims.chain(causeways)
        .chain(shafts)
        .find(|(order, _)| site.check(side, Some(SiegeQuestion::Siting), order).is_ok())
}

/// A causeway in front of the structure nearest to each piece that cannot reach the wall, ladders last.
fn causeways(site: Site) -> Vec<SiegeOrder> {
    let mut pieces: Vec<_> = site.pieces().filter(|piece| piece.kind.is_for_assault()).collect();
    pieces.sort_by_key(|piece| piece.kind == PieceKind::Ladder);
    let stuck = pieces.into_iter().filter(|&piece| {
        site.state.causeways.len() < site.siege.causeways && site.usual_destination(piece).is_none()
    });
    let crossings = stuck.filter_map(|piece| {
        let walls = site
            .standing()
            .filter(|it| if piece.kind == PieceKind::Ram { it.kind.is_gate() } else { it.kind.is_section() });
        let wall = best(walls, |wall| -wall.body.distance_to(piece.body().center))?;
        let mut outward =
            (1..60).map(|step| wall.body.front() + wall.body.forward * (f64::from(step) / 2.0 + 0.25));
        outward.find(|&at| {
            site.view.ground().has(at, |kind| matches!(kind, TerrainKind::Ditch | TerrainKind::Moat))
        })
    });
    let is_new =
        |at: &Vector| site.state.causeways.iter().all(|&pose| site.causeway(pose).distance_to(*at) > 0.0);
    crossings.filter(is_new).map(|at| SiegeOrder::Causeway(at.into())).collect()
}

/// Shafts as far from each other as they can be, so that one counter-mine cannot reach two.
fn shafts(site: Site, skill: Skill) -> Option<SiegeOrder> {
    let shafts = &site.state.shafts;
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(skill.seed);
    let mut lots: Vec<_> = (0..site.siege.shafts).map(|at| at < site.siege.mines).collect();
    lots.shuffle(&mut dice);
    let is_mine = *lots.get(shafts.len())?;
    let open = site.standing().filter(|it| {
        shafts.iter().all(|shaft| shaft.section != it.id) && site.check_shaft(it.id, Some(is_mine)).is_ok()
    });
    let apart = |section: &Structure| {
        let gaps = shafts
            .iter()
            .map(|shaft| site.structure(shaft.section).body.center.distance(section.body.center));
        let gap =
            if skill.is_beginner { 0.0 } else { gaps.fold(2.0 * rules::COUNTER_MINE_RANGE + 1.0, f64::min) };
        gap - 0.3 * section.body.center.distance(site.objective())
    };
    Some(SiegeOrder::Shaft { section: best(open, apart)?.id, is_mine: Some(is_mine) })
}

pub fn man_walls(site: Site, skill: Skill) -> Reasoned {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(skill.seed);
    if site.state.counter_mines.len() < site.siege.counter_mines {
        let mut sections: Vec<_> =
            site.state.shafts.iter().map(|shaft| site.structure(shaft.section).body.center).collect();
        sections.shuffle(&mut dice);
        let is_open = |at: &Vector| {
            site.state
                .counter_mines
                .iter()
                .all(|dug| dug.vector().distance(*at) > rules::COUNTER_MINE_RANGE + 0.1)
        };
        if let Some(&at) = sections.iter().find(|at| is_open(at)) {
            // One counter-mine reaches two sections whose centers are within twice its range.
            let other = sections
                .iter()
                .find(|&&it| it != at && is_open(&it) && it.distance(at) <= 2.0 * rules::COUNTER_MINE_RANGE);
            let at = other.filter(|_| !skill.is_beginner).map_or(at, |other| at.midpoint(*other));
            return Some((
                SiegeOrder::CounterMine(at.into()),
                "dig a counter-mine toward a shaft that is chosen by lot",
            ));
        }
    }
    let sections = site.standing().filter(|it| it.kind.is_section() && site.cauldrons_left() > 0);
    let scores: Vec<_> = sections.map(|it| (it, dice.random_range(0.0..2.0))).collect();
    let threat = |section: &Structure| {
        let ahead = Rect::along(
            section.body.center,
            section.body.center + section.body.forward * 40.0,
            section.body.width(),
        );
        let pieces = site
            .pieces()
            .filter(|piece| piece.kind.is_for_assault() && ahead.distance_to(piece.body().center) == 0.0);
        pieces.map(|piece| if piece.kind == PieceKind::SiegeTower { 3.0 } else { 1.0 }).sum::<f64>()
    };
    let score = |(section, lot): &(Structure, f64)| {
        lot + if skill.is_beginner { 0.0 } else { threat(section) } - 3.0 * f64::from(section.state.cauldrons)
    };
    let (section, _) = best(scores, score)?;
    Some((
        SiegeOrder::Cauldrons { structure: section.id, count: section.state.cauldrons + 1 },
        "set a cauldron where an assault is likely",
    ))
}
