//! A lesson's orders in a siege.

use super::file::Command;
use super::prelude::*;
use super::script::{place, unit};
use crate::battle::modules::siege::{PieceId, SiegeOrder, SiegeQuestion, StructureId, Task};

/// Converts `command` to an order, or returns `None` if it does not answer `decision`.
pub fn order(view: &View, decision: &Decision, command: &Command) -> Result<Option<Order>, String> {
    let (scenario, question) = (&view.scenario, SiegeQuestion::asked(view));
    let siege = scenario.siege.as_ref().ok_or("this order is for a siege")?;
    let piece = |name| {
        names::find(
            "piece",
            name,
            siege.gear.iter().enumerate().map(|(at, it)| (it.name.as_str(), PieceId(at))),
        )
    };
    let structure = |name| {
        names::find(
            "structure",
            name,
            siege.castle.iter().enumerate().map(|(at, it)| (it.name.as_str(), StructureId(at))),
        )
    };
    let is_moving = |side: Side| decision.side == side && decision.question == Question::Move;
    let assign = |men: &[String], task| -> Result<_, String> {
        let men: Vec<_> = men.iter().map(|name| unit(scenario, name)).collect::<Result<_, _>>()?;
        let side = view[*men.first().ok_or("this order needs a man")?].side();
        Ok((is_moving(side), SiegeOrder::Assign { men, task: Some(task) }))
    };
    let (is_due, order) = match command {
        Command::Use(men, name) => assign(men, Task::Use(piece(name)?))?,
        Command::Barricade(men, name) => assign(men, Task::Barricade(structure(name)?))?,
        Command::Send(name, to) => {
            let (piece, to) = (piece(name)?, Some(place(scenario, *to)?.into()));
            (is_moving(siege.gear[piece.0].side), SiegeOrder::Send { piece, to })
        }
        Command::Batter(name, target) => {
            let (piece, structure) = (piece(name)?, structure(target)?);
            (
                is_moving(siege.gear[piece.0].side) || question == Some(SiegeQuestion::Siting),
                SiegeOrder::Batter { piece, structure },
            )
        }
        Command::DropRock(man, name) => (
            question == Some(SiegeQuestion::Dropping),
            SiegeOrder::DropRock { unit: unit(scenario, man)?, piece: piece(name)? },
        ),
        _ => return Ok(None),
    };
    Ok(is_due.then(|| order.into()))
}
