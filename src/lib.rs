//! Sand Table: a miniatures table for Chainmail, the 1971 medieval and fantasy wargame.
//!
//! A [`Scenario`] is played by two computer [`Player`]s, with no window, into a [`Battle`]. [`run`] is the whole
//! `sandtable` program. For the library alone, turn off the default feature, `gui`.
//!
//! ```no_run
#![doc = include_str!("../examples/battle.rs")]
//! ```

#![warn(missing_docs)]
// `eprintln!` panics if stderr is closed: use `terminal::print_error`.
#![warn(clippy::print_stderr)]
// Dead code is found by the build with `gui`, which allows none.
#![cfg_attr(
    not(feature = "gui"),
    allow(
        dead_code,
        unused_imports,
        reason = "the previews, the editor and the review serve only the window"
    )
)]

mod ai;
mod analysis;
mod battle;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod calculator;
mod cli;
#[cfg(test)]
mod fuzz;
mod geometry;
mod lesson;
mod library;
mod picture;
mod record;
mod rules;
mod saved;
mod scenario;
mod scene;
mod setup;
mod terminal;
#[cfg(feature = "gui")]
mod ui;

pub use cli::run;
pub use library::{Battle, Error, Player, Scenario, Side};
