//! Text on the table.

use super::Color;
use crate::geometry::{Rect, Vector};
use crate::scene::working::Die;

const MOST_DICE: usize = 14;

/// In the order in which they are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LabelKind {
    /// One character in a disc, exactly on its place.
    Badge,
    /// A small number, on or very near its place. It is dropped if there is no room.
    Number,
    /// Words that are always shown.
    Note,
    /// A unit's name. It is shortened, and then dropped, if there is no room.
    Name,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// What the label belongs to, in inches.
    pub beside: Rect,
    pub kind: LabelKind,
    pub title: Option<String>,
    pub text: String,
    /// Texts to use if `text` does not fit, from the longest to the shortest.
    pub shorter: Vec<String>,
    pub dice: Vec<Die>,
    /// The color of its stripe, or of a badge's disc.
    pub color: Color,
}

impl Label {
    /// Text wraps at this many points.
    pub const WIDEST: f64 = 340.0;

    pub fn beside(beside: Rect, text: impl Into<String>, color: impl Into<Color>) -> Self {
        let (title, shorter, dice) = Default::default();
        Self { beside, kind: LabelKind::Note, title, text: text.into(), shorter, dice, color: color.into() }
    }

    pub fn at(place: Vector, text: impl Into<String>, color: impl Into<Color>) -> Self {
        Self::beside(Rect::upright(place, Vector::splat(0.45)), text, color)
    }

    /// Makes it give way to other labels, as a name does.
    pub fn minor(self) -> Self {
        Self { kind: LabelKind::Name, ..self }
    }

    /// Adds a title and dice. With more than `MOST_DICE`, the dice are shown only in the log.
    pub fn titled(self, title: &str, dice: Vec<Die>) -> Self {
        let dice = if dice.len() > MOST_DICE { Vec::new() } else { dice };
        Self { title: Some(title.to_owned()), dice, ..self }
    }

    pub fn font_size(&self) -> f32 {
        match self.kind {
            LabelKind::Badge => 10.5,
            LabelKind::Number => 11.5,
            LabelKind::Note => 13.5,
            LabelKind::Name => 12.0,
        }
    }

    /// The space on each side of the text, in points.
    pub fn padding(&self) -> Vector {
        match self.kind {
            LabelKind::Badge => Vector::ZERO,
            LabelKind::Number => Vector::splat(1.5),
            LabelKind::Note => Vector::new(9.0, 3.0),
            LabelKind::Name => Vector::new(6.0, 2.0),
        }
    }
}

/// A label and where it goes, in points from the top left of the viewport.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedLabel {
    pub label: Label,
    pub rect: Rect,
    /// A line from the label to what it belongs to.
    pub leader: Option<[Vector; 2]>,
}
