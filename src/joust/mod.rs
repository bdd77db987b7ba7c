//! Jousts: the rules, the computer's play and the exact odds. They use no dice and no battle.

mod choice;
mod computer;
mod contest;
pub mod odds;
mod single;
mod strategy;
mod table;

pub use choice::{Aim, Choice, Position};
pub use computer::{Computer, Level};
pub use contest::{Contest, Format, LARGEST_TEAM};
pub use single::{Joust, RIDES, Ride};
pub use table::Cell;

#[cfg(test)]
mod tests;
