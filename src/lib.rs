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
// Dead code is found by the desktop's build with `gui`, which allows none.
#![cfg_attr(
    any(not(feature = "gui"), target_family = "wasm"),
    allow(
        dead_code,
        unused_imports,
        reason = "some code serves only the window, and some only the command line"
    )
)]

mod ai;
mod analysis;
mod battle;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod calculator;
mod campaign;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(test)]
mod fuzz;
mod geometry;
mod hash;
mod joust;
mod lesson;
mod library;
mod muster;
mod picture;
mod record;
mod rules;
mod saved;
mod scenario;
mod scene;
mod setup;
mod sheets;
mod storage;
mod terminal;
#[cfg(feature = "gui")]
mod ui;

#[cfg(not(target_family = "wasm"))]
pub use cli::run;
pub use library::{Battle, Error, Player, Scenario, Side};
#[cfg(all(target_family = "wasm", feature = "gui"))]
pub use ui::platform::run;

/// The licenses of the fonts and crates in the program. `scripts/notices.py` writes them.
const NOTICES: &str = include_str!("../assets/notices.txt");
