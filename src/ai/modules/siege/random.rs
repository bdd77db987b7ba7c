//! Random siege orders, to find bugs in the rules.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::prelude::*;
use crate::battle::Decision;

pub fn order(site: Site, decision: &Decision, dice: &mut Xoshiro256PlusPlus) -> Option<SiegeOrder> {
    let question = SiegeQuestion::asked(site.view);
    let chance = match question {
        Some(_) => 0.9,
        None if decision.question == Question::Move => 0.5,
        None => return None,
    };
    dice.random_bool(chance).then_some(())?;
    if question == Some(SiegeQuestion::Dropping) {
        return site.drops().into_iter().choose(dice);
    }
    let mut tries = (0..8).filter_map(|_| any_order(site, decision.side, dice));
    tries.find(|order| site.check(decision.side, question, order).is_ok())
}

fn any_order(site: Site, side: Side, dice: &mut Xoshiro256PlusPlus) -> Option<SiegeOrder> {
    let (man, structure) = (site.view.army(side).choose(dice)?, site.structures().choose(dice)?);
    let spread = if dice.random() { 1.0 } else { 20.0 };
    let at = Point::from(
        structure.body.center
            + Vector::new(dice.random_range(-spread..spread), dice.random_range(-spread..spread)),
    );
    let (unit, structure, target) = (man.id, structure.id, site.targets().choose(dice)?.0);
    let piece = site.pieces().filter(|piece| piece.side == side).choose(dice).map(|piece| piece.id);
    let floor = [Floor::Ground, Floor::Deck, Floor::Top].into_iter().choose(dice)?;
    let task = match dice.random_range(0..24) {
        0 => return Some(SiegeOrder::Send { piece: piece?, to: Some(at) }),
        1 => return Some(SiegeOrder::AimAt { piece: piece?, at: Some(at) }),
        2 => return Some(SiegeOrder::Batter { piece: piece?, structure }),
        3 => return Some(SiegeOrder::Shaft { section: structure, is_mine: Some(dice.random()) }),
        4 => return Some(SiegeOrder::Causeway(at)),
        5 => return Some(SiegeOrder::Cauldrons { structure, count: 1 }),
        6 => return Some(SiegeOrder::CounterMine(at)),
        7 => return Some(SiegeOrder::Deploy { unit, at }),
        8 => return Some(SiegeOrder::DeployPiece { piece: piece?, at }),
        9 | 10 => Task::GoTo(at),
        11 => Task::Board(piece?, floor),
        12 => Task::Leave,
        13 => Task::OpenGate(structure),
        14 => Task::ShutGate(structure),
        15 => Task::Batter(target),
        16 => Task::SetFire(target),
        17 => Task::Barricade(structure),
        _ => Task::Use(piece?),
    };
    Some(SiegeOrder::Assign { men: vec![unit], task: Some(task) })
}
