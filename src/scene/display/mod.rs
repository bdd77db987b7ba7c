//! The display list: the sprites, shapes and labels that make up a table. The window and `render` both draw it.

pub mod atmosphere;
pub mod blocks;
mod canvas;
mod castle;
mod color;
mod darkness;
mod label;
mod pieces;
mod placement;
mod siege_effects;
pub mod tags;
mod terrain;
#[cfg(test)]
mod tests;
pub mod troops;
mod viewport;

use super::figures::{Fallen, Sprite};
use super::prelude::*;
pub use canvas::Canvas;
pub use color::{Color, Palette, Stroke};
pub use label::{Label, LabelKind, PlacedLabel};
pub use viewport::Viewport;

/// The event that is being animated, and its progress from 0 to 1.
pub type Animation<'a> = Option<(&'a BattleEvent, f64)>;

#[derive(Clone, Debug, PartialEq)]
pub struct DisplayList {
    pub viewport: Viewport,
    pub palette: Palette,
    /// From the bottom to the top.
    pub items: Vec<Item>,
    pub labels: Vec<PlacedLabel>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Sprite(Sprite<'static>),
    Shape(Shape),
}

/// Paths in inches that share a fill and a stroke. A closed path that runs the other way makes a hole.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub paths: Vec<Vec<Vector>>,
    pub closed: bool,
    pub fill: Color,
    pub stroke: Stroke,
}

/// Draws a position with `signs` on it. It has no name tags.
pub fn position(canvas: &mut Canvas, view: &View, fallen: &[Fallen], animation: Animation, signs: &[Sign]) {
    troops::under(canvas, view, fallen);
    signs.iter().filter(|sign| sign.is_low()).for_each(|sign| canvas.sign(sign));
    troops::units(canvas, view, animation);
    signs.iter().filter(|sign| !sign.is_low()).for_each(|sign| canvas.sign(sign));
}

/// From -1 to 1, and the same each time for the same `seed`.
pub fn noise(seed: u32) -> f64 {
    f64::from((seed.wrapping_mul(0x9e37_79b9) >> 8).wrapping_mul(0x85eb_ca6b) >> 24) / 127.5 - 1.0
}
