//! The two scales. Each implements the core's `ScaleRules` trait.

pub mod man_to_man;
pub mod mass;
