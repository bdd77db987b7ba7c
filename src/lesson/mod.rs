//! Lessons: scripted orders, dice and captions over a real battle.

mod beats;
mod changes;
mod facts;
mod file;
mod highlights;
mod load;
mod script;
pub mod stock;

pub use beats::{Beat, Part};
pub use changes::{Arms, Changes};

#[derive(Clone, Debug)]
pub struct Lesson {
    pub name: String,
    pub summary: String,
    /// Whether the parts are shown together, to be compared.
    pub side_by_side: bool,
    /// Each is a battle of its own. There is at least one, with at least one beat.
    pub parts: Vec<Part>,
}

#[cfg(test)]
mod tests;

#[cfg(test)]
mod released;
