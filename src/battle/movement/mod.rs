//! Moving: what it costs, what stops it, and how it ends in contact.

pub mod charge;
pub mod contact;
pub mod continuation;
pub mod formation;
mod freedom;
pub mod march;
mod mover;
mod plan;
mod road;
mod route;
pub mod slide;
mod terrain_cost;

pub use freedom::{free_to_march, free_to_move, may_be_ordered};
pub use march::Travel;
pub use mover::{Mover, Stop, Stride};
pub use plan::{MovePlan, Purpose, midpoint, path_length};
pub use route::{plan_order, plan_route, route_to};
