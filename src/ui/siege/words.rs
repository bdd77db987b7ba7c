//! What a siege order would do, and its odds, in words.

use crate::battle::modules::siege::tasks::Deed;
use crate::battle::modules::siege::{
    Floor, Going, Piece, SiegeOrder, Site, Target, Task, dropping, preparation,
};
use crate::battle::scale::man_to_man::duels;
use crate::geometry::{Rect, within};
use crate::rules::man_to_man::{Duel, Role};
use crate::rules::names::capital;
use crate::rules::siege::{self as rules, PieceKind};
use crate::rules::{chance_of_at_least, sum_of};
use crate::scene::modules::siege::task_words;
use crate::ui::prelude::*;

/// `orders` are legal, and are all of one kind.
pub fn of(site: Site, orders: &[SiegeOrder]) -> String {
    let name = |id| site.structure(id).name.clone();
    let Some(order) = orders.first() else { return String::new() };
    match *order {
        SiegeOrder::Assign { ref men, task: Some(task) } => assign(site, men, task),
        SiegeOrder::Assign { task: None, .. }
        | SiegeOrder::Send { to: None, .. }
        | SiegeOrder::AimAt { at: None, .. } => "Stop.".to_owned(),
        SiegeOrder::Send { piece, to: Some(to) } => send(site, site.piece(piece), to.vector()),
        SiegeOrder::Batter { structure, .. } if site.view.turn() == 0 => {
            bombardment(site, orders, Target::Structure(structure))
        }
        SiegeOrder::Batter { piece, structure } => {
            let (engine, wall) = (site.piece(piece), site.structure(structure));
            let Ok((at, chance)) = site.best_aim(engine, wall) else { return String::new() };
            let (damage, left) = (engine.kind.damage(), wall.state.soundness.defense);
            format!(
                "Batter {}: {} to hit, for {damage} of its {left}. {}",
                wall.name,
                percent(chance),
                shot(site, engine, at.vector())
            )
        }
        SiegeOrder::AimAt { piece, at: Some(at) } => shot(site, site.piece(piece), at.vector()),
        SiegeOrder::DropRock { unit, piece } => {
            let (man, piece) = (site.view[unit].name(), site.piece(piece));
            let chances = dropping::rock_chances().into_iter().zip(site.climbers(piece));
            let strikes: Vec<_> =
                chances.map(|(chance, climber)| format!("{} {}", climber.name(), percent(chance))).collect();
            match piece.kind {
                PieceKind::Ladder => format!("{man} drops a rock. It strikes: {}.", strikes.join(", ")),
                _ => format!(
                    "{man} drops a rock on {}, for 1 of its {}.",
                    piece.name, piece.state.soundness.defense
                ),
            }
        }
        SiegeOrder::Pour { unit, at } => {
            let Ok((_, pool)) = site.pool_for(&site.view[unit], at.vector()) else { return String::new() };
            let (enemies, friends): (Vec<&Unit>, Vec<_>) =
                site.scalded_by(&pool).into_iter().partition(|man| man.side() == site.siege.attacker);
            let friends =
                if friends.is_empty() { String::new() } else { format!(" and {} of yours", friends.len()) };
            let lit: String = site
                .lit_by(&pool)
                .iter()
                .map(|it| format!(" It sets fire to {}.", it.name(site.siege)))
                .collect();
            let monsters: String = enemies
                .iter()
                .filter(|it| it.troop().fantastic().is_some())
                .map(|it| {
                    let dies = dropping::harm_of_oil(it).map_or(0.0, |harm| harm.chance_of_death());
                    format!(" It kills {}: {}.", it.name(), percent(dies))
                })
                .collect();
            format!(
                "{} pours oil on {} of the enemy{friends}.{monsters}{lit}",
                site.view[unit].name(),
                enemies.len()
            )
        }
        SiegeOrder::Shaft { section, is_mine: Some(true) } => {
            format!("Mine {}. Two men dig through 7 to 12 of work.", name(section))
        }
        SiegeOrder::Shaft { section, is_mine: Some(false) } => {
            format!("Sink a decoy toward {}. It takes two men.", name(section))
        }
        SiegeOrder::Shaft { .. } => "Take this shaft away.".to_owned(),
        SiegeOrder::Causeway(at) => {
            match site.causeways_after(at.vector()).is_ok_and(|all| all.len() > site.state.causeways.len()) {
                true => "Lay a causeway here.".to_owned(),
                false => "Take this causeway away.".to_owned(),
            }
        }
        SiegeOrder::Cauldrons { structure, count: 0 } => format!("Take the oil from {}.", name(structure)),
        SiegeOrder::Cauldrons { structure, .. } => format!("Set a cauldron on {}.", name(structure)),
        SiegeOrder::CounterMine(at)
            if site.counter_mines_after(at).is_ok_and(|all| all.len() < site.state.counter_mines.len()) =>
        {
            "Take this counter-mine away.".to_owned()
        }
        SiegeOrder::CounterMine(at) => {
            let is_reached = |section| {
                within(site.structure(section).body.center.distance(at.vector()), rules::COUNTER_MINE_RANGE)
            };
            let reached = site.state.shafts.iter().filter(|shaft| is_reached(shaft.section)).count();
            format!("Dig here: it reaches {reached} of the {} shafts.", site.state.shafts.len())
        }
        SiegeOrder::Deploy { .. } | SiegeOrder::DeployPiece { .. } => "Deploy here.".to_owned(),
    }
}

fn assign(site: Site, men: &[UnitId], task: Task) -> String {
    let first = &site.view[men[0]];
    let who = if men.len() == 1 { first.name().to_owned() } else { format!("{} men", men.len()) };
    if let Task::GoTo(at) = task
        && let Some(ladder) =
            super::proposal::ladder_at(site, at.vector()).filter(|ladder| ladder.side != first.side())
    {
        return format!(
            "{who} will go to guard {}. Its guard strikes first at the top climber.",
            ladder.name
        );
    }
    let note = match (task, site.next_deed(first, task)) {
        (Task::Use(id), _)
            if let Some(guard) = site.guard(site.piece(id)).filter(|_| site.piece(id).is_raised()) =>
        {
            let chance = climbers_chance(site.view, first, guard)
                .map_or(String::new(), |chance| format!(": {} to beat him", percent(chance)));
            format!(" {} guards it{chance}.", guard.name())
        }
        (_, Deed::Step(_, Going::OverTheWall(_), _)) => " Nobody guards it.".to_owned(),
        (Task::Batter(target), _) => {
            let damage: u32 = men.iter().filter_map(|&man| site.damage_by(&site.view[man], target)).sum();
            format!(" {damage} a turn, of its {}.", site.soundness(target).defense)
        }
        (Task::SetFire(_), _) if !rules::fires_wood(first.troop()) => {
            format!(" {} a turn for each.", percent(chance_of_at_least(rules::TORCH_FIRES)))
        }
        (Task::Barricade(_), _) => " It takes 3 unbroken turns.".to_owned(),
        (Task::OpenGate(_) | Task::ShutGate(_), _) => " It takes half a move.".to_owned(),
        _ => String::new(),
    };
    format!("{who} will {}.{note}", task_words(site.siege, first.side(), task))
}

/// The chance that a man at a ladder's head kills the guard, who is above him.
pub fn climbers_chance(view: &View, climber: &Unit, guard: &Unit) -> Option<f64> {
    let duel = duels::between(view, [climber, guard])?;
    let duel = Duel { above: Some(Role::Defender), ..duel };
    Some(duel.chances(Default::default())[Role::Attacker])
}

pub fn is_in_oil(site: Site, body: &Rect) -> bool {
    site.pools().any(|pool| pool.overlaps(body))
}

fn send<'a>(site: Site<'a>, piece: Piece<'a>, to: Vector) -> String {
    let Ok(destination) = site.destination(piece, to) else { return String::new() };
    let berth = site.berth(piece, destination);
    let goal =
        destination.against.map_or("there".to_owned(), |wall| format!("to {}", site.structure(wall).name));
    let Some(corners) = site.route(piece, &berth) else {
        return format!(
            "{} cannot get {goal}{}, and would go as far as it can.",
            capital(&piece.name),
            if is_in_oil(site, &berth) { " until the oil cools" } else { "" }
        );
    };
    let points: Vec<_> = [piece.body().center].into_iter().chain(corners).collect();
    let inches: f64 = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    let crew: Vec<_> = site.crew(piece).filter(|it| it.0.floor == Floor::Ground).map(|it| it.1).collect();
    let pace = match site.pace(piece, &crew) {
        0.0 => "It needs more men: drag some to it.".to_owned(),
        pace => format!("{inches:.1}″, at {pace}″ a turn."),
    };
    let risk = match piece.kind {
        PieceKind::Ram if destination.against.is_some() && !piece.state.tried => {
            " A defender above it has one try to disable it: 28%."
        }
        _ => "",
    };
    format!("Send {} {goal}. {pace}{risk}", piece.name)
}

fn shot<'a>(site: Site<'a>, engine: Piece<'a>, at: Vector) -> String {
    let falls = site.falls(engine, at);
    let chance = |side: Side| {
        let hits = falls.iter().filter(|fall| fall.killed.iter().any(|&man| site.view[man].side() == side));
        hits.fold(0.0, |sum, fall| sum + fall.chance)
    };
    let pieces =
        falls.iter().filter(|fall| matches!(fall.target, Some(Target::Piece(_) | Target::Barricade(_))));
    let pieces = pieces.fold(0.0, |sum, fall| sum + fall.chance);
    let pieces = if pieces > 0.0 {
        format!(" {} to hit a piece or a barricade.", percent(pieces))
    } else {
        String::new()
    };
    format!(
        "{} to strike enemies, and {} friends.{pieces}",
        percent(chance(engine.side.other())),
        percent(chance(engine.side))
    )
}

/// The chance that these engines, and any others that are aimed at the target, bring it down before the first turn.
fn bombardment(site: Site, orders: &[SiegeOrder], target: Target) -> String {
    let is_aimed = |engine: &Piece| {
        orders.iter().any(|order| matches!(*order, SiegeOrder::Batter { piece, .. } if piece == engine.id))
            || engine.state.aim.and_then(|aim| aim.structure).map(Target::Structure) == Some(target)
    };
    let (mut damage, mut shots) = (vec![1.0], 0);
    for engine in site.pieces().filter(is_aimed) {
        let (hit, mut shot) = (
            chance_of_at_least(engine.kind.bombardment_needs()),
            vec![0.0; engine.kind.damage() as usize + 1],
        );
        (shot[0], shot[engine.kind.damage() as usize]) = (1.0 - hit, hit);
        for _ in 0..preparation::bombardment_shots(site.siege, engine) {
            (damage, shots) = (sum_of(&damage, &shot), shots + 1);
        }
    }
    let defense = site.soundness(target).defense;
    let falls = damage.iter().skip(defense as usize).fold(0.0, |sum, chance| sum + chance);
    format!(
        "Bombard {} (defense {defense}) with {shots} shots: {} that it falls before turn 1.",
        target.name(site.siege),
        percent(falls)
    )
}
