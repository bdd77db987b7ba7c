//! The advice of a guided battle: at each decision, the order that the captain would give.

use super::controls::is_unmoved;
use super::prelude::*;
use crate::ai::general::Advice;
use crate::ai::{Computer, Reason, Why};

#[derive(Default)]
pub struct Guide {
    captain: Option<Computer>,
    /// The order last advised, and how many orders had been given before it.
    advised: Option<(usize, Order)>,
}

impl Guide {
    /// Call it once for each of the player's decisions.
    pub fn advise(&mut self, game: &Game) -> Option<Advice> {
        let view = game.view();
        let decision = view.decision.as_ref()?;
        let side = decision.side;
        // The captain takes his orders to have been given, so he starts again if the player did something else.
        let was_followed =
            self.advised.take().is_some_and(|(at, order)| game.orders().get(at) == Some(&order));
        if !was_followed {
            self.captain = PlayerKind::Captain.computer(side, 0);
        }
        let captain = self.captain.as_mut()?;
        // A unit that the player has moved in his own way is left where he put it.
        let is_open =
            |order: &Order| was_followed || order.unit().is_none_or(|unit| is_unmoved(view, &view[unit]));
        let order = std::iter::from_fn(|| captain.decide(view, &|| game.as_known())).find(is_open)?;
        let unit = order.unit().or(decision.question.unit());
        let is_for_the_order = |reason: &&Reason| reason.unit == unit && order != Order::EndMove;
        let reason = captain.reasons().iter().rfind(is_for_the_order).copied();
        self.advised = Some((game.orders().len(), order.clone()));
        Some(Advice { order: Some(order), reason: reason.unwrap_or(Reason { side, unit, why: Why::Done }) })
    }
}
