//! Pointer input in a siege: dragging pieces, dragging men to their tasks, and the tools of its questions.

use super::Gesture;
use crate::battle::modules::siege::{SiegeOrder, SiegeQuestion, Site};
use crate::ui::controls::{DEAD_ZONE, Tool, unit_at};
use crate::ui::group::{Grip, GroupTool};
use crate::ui::prelude::*;
use crate::ui::siege::{self, Held, Trial};

/// The orders to give, or why there are none. `None` if the gesture is not the siege's.
pub fn handle(
    view: &View,
    side: Side,
    gesture: &Gesture,
    controls: &mut Controls,
) -> Option<Result<Vec<Order>, String>> {
    let (site, question) = (Site::of(view)?, SiegeQuestion::asked(view));
    let is_idle = !controls.is_aiming() && !controls.group.is_busy();
    if let Some(pressed) = gesture.began.filter(|_| is_idle && question != Some(SiegeQuestion::Dropping)) {
        controls.siege.held = picked_up(site, side, pressed, gesture.grace, controls);
        if let Some(Held::Piece(piece, _)) = controls.siege.held {
            controls.select(view, None);
            controls.siege.piece = Some(piece);
        }
    }
    if gesture.clicked && is_idle {
        controls.siege.piece = gesture
            .at
            .filter(|_| controls.hovered.is_none())
            .and_then(|at| siege::piece_at(site, at))
            .map(|piece| piece.id);
    }
    let orders = gesture.at.map_or(Vec::new(), |at| proposed(site, side, at, controls));
    controls.siege.try_out(site, side, orders);
    let is_taken = controls.siege.held.is_some() || controls.siege.trial.is_some() || question.is_some();
    if controls.siege.trial.is_some() {
        (controls.intent, controls.group.preview) = (None, None);
    }
    // A question's tool is used with a click, and anything else with a drag.
    let ends_a_drag = gesture.released && (controls.siege.held.is_some() || question.is_none());
    let uses_a_tool = gesture.clicked && question.is_some();
    if !is_taken {
        return None;
    } else if !ends_a_drag && !uses_a_tool {
        return Some(Ok(Vec::new()));
    }
    (controls.siege.held, controls.grab, controls.group.held) = (None, None, None);
    let (legal, refusal) =
        Trial::sifted(site, side, &controls.siege.trial.take().map_or(Vec::new(), |trial| trial.orders));
    Some(refusal.filter(|_| legal.is_empty()).map_or(Ok(legal.into_iter().map(Order::from).collect()), Err))
}

/// A drag that begins on a piece, or on a man who is at it and is not selected, takes the piece. Once a piece is at
/// the wall, a drag on a man takes the man.
fn picked_up(site: Site, side: Side, pressed: Vector, grace: f64, controls: &Controls) -> Option<Held> {
    let piece = match unit_at(site.view, pressed, grace) {
        Some(man) if man.side() != side => return None,
        Some(man) => {
            let is_chosen = controls.selected == Some(man.id) || controls.group.units.contains(&man.id);
            match site.post_of(man).filter(|(piece, _)| piece.state.against.is_none() && !is_chosen) {
                Some((piece, _)) => piece,
                None => return SiegeQuestion::asked(site.view).map(|_| Held::Man(man.id)),
            }
        }
        None => siege::piece_at(site, pressed).filter(|piece| piece.side == side && !piece.is_raised())?,
    };
    Some(Held::Piece(piece.id, piece.body().center - pressed))
}

fn proposed(site: Site, side: Side, at: Vector, controls: &Controls) -> Vec<SiegeOrder> {
    // Rounding keeps the preview from being worked out again for every pixel.
    let at = (at * 10.0).round() / 10.0;
    let men = match (controls.group.held, controls.selected) {
        (Some((Grip::Units, _)), _) if controls.group.tool == GroupTool::Move => controls.group.units.clone(),
        (_, Some(man))
            if controls.grab.is_some()
                && controls.tool == Tool::Move
                && controls.waypoints.waypoints.is_empty() =>
        {
            vec![man]
        }
        _ => Vec::new(),
    };
    // Enemies crowd round a ladder's head, but a man who is dragged there is meant to guard it.
    let is_at_a_ladder = siege::ladder_at(site, at).is_some_and(|ladder| ladder.side != side);
    let is_an_attack = !is_at_a_ladder && controls.hovered.is_some_and(|unit| site.view[unit].side() != side);
    let has_left_home =
        men.first().is_some_and(|&man| site.view[man].body.center.distance(at) > DEAD_ZONE + 0.5);
    let order = match (controls.siege.held, controls.siege.tool) {
        (Some(Held::Piece(id, offset)), _) => Some(siege::for_piece(site, site.piece(id), at, at + offset)),
        (Some(Held::Man(unit)), _) => Some(SiegeOrder::Deploy { unit, at: at.into() }),
        (None, Some(tool))
            if controls.hovered.is_none_or(|unit| site.view[unit].side() != side)
                || site.top_at(at).is_some() =>
        {
            return siege::at_point(site, tool, at);
        }
        _ => (has_left_home && !is_an_attack).then(|| siege::for_men(site, &men, at)).flatten(),
    };
    order.into_iter().collect()
}
