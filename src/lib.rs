//! Sand Table: a miniatures table for Chainmail, the 1971 medieval and fantasy wargame.
//!
//! The library's whole public surface is [`run`], which is the `sandtable` program. Scripts use its
//! command line.

#![cfg_attr(
    not(feature = "gui"),
    allow(dead_code, unused_imports, reason = "previews serve only the window")
)]

mod ai;
mod analysis;
mod battle;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod calculator;
mod cli;
mod geometry;
mod lesson;
mod picture;
mod record;
mod rules;
mod scenario;
mod scene;
mod setup;
#[cfg(feature = "gui")]
mod ui;

pub use cli::run;
