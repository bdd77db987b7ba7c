//! The two scales. Each implements the core's `Scale` trait.

pub mod man_to_man;
pub mod mass;
