//! Simultaneous movement: secret written orders, half moves, fire, and the rest of the move.

pub mod draft;
pub mod halves;
mod march;
mod together;

use super::Order;
use super::prelude::*;

/// What no `View` holds, but for the writer's own draft.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Written {
    /// Red's and Blue's, in the order written.
    pub orders: [Vec<Order>; 2],
    /// The moves that are under way.
    marches: Vec<march::March>,
}

impl Written {
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }
}
