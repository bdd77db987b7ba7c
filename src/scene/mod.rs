//! How a position and its events look and read.

#[cfg(feature = "gui")]
pub mod figures;
#[cfg(feature = "gui")]
pub mod ground;
pub mod narration;
pub mod reach;
pub mod working;
