//! Moving: what it costs, what stops it, and how it ends in contact.

pub mod charge;
pub mod flying;
pub mod forced;
pub mod formation;
mod freedom;
pub mod march;
mod mover;
mod road;
mod route;
pub mod terrain_cost;

pub use freedom::{free_to_march, free_to_move, may_be_ordered, may_step_out};
pub use march::Travel;
pub use mover::{Mover, Stride};
pub use route::{plan_order, plan_route, route_to};
