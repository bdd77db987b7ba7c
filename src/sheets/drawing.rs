//! A page, or a part of one, as a list of marks. Distances are points from its top left corner.

use super::font::Style;
use crate::geometry::{Angle, Vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Trees,
    Bushes,
    Reeds,
    Dots,
    Waves,
    Hatching,
    Crosses,
}

/// How a path is painted. Grays run from 0 for black to 1 for white.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ink {
    pub fill: Option<f32>,
    /// Painted over the fill.
    pub pattern: Option<Pattern>,
    /// The line's width and its gray.
    pub line: Option<(f32, f32)>,
    pub dashed: bool,
}

impl Ink {
    pub const fn fill(gray: f32) -> Self {
        Self { fill: Some(gray), pattern: None, line: None, dashed: false }
    }

    pub const fn line(width: f32, gray: f32) -> Self {
        Self { fill: None, pattern: None, line: Some((width, gray)), dashed: false }
    }

    pub const fn filled(self, gray: f32) -> Self {
        Self { fill: Some(gray), ..self }
    }

    pub const fn with(self, pattern: Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    pub const fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Path {
        points: Vec<Vector>,
        closed: bool,
        ink: Ink,
    },
    /// `at` is the left end of the baseline.
    Text {
        at: Vector,
        text: String,
        style: Style,
    },
    /// The scenario's own picture of its ground.
    Picture {
        corner: Vector,
        size: Vector,
    },
    /// Marks that are measured from `corner`, and cut off at `size` if there is one.
    Group {
        corner: Vector,
        size: Option<Vector>,
        marks: Vec<Mark>,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub marks: Vec<Mark>,
    /// The room that it takes on a page.
    pub height: f64,
}

pub fn point(x: f64, y: f64) -> Vector {
    Vector::new(x, y)
}

pub fn circle(center: Vector, radius: f64) -> Vec<Vector> {
    (0..36).map(|step| center + Angle::new(f64::from(step) * 10.0).forward() * radius).collect()
}

impl Drawing {
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Vector>, ink: Ink) {
        self.marks.push(Mark::Path { points: points.into_iter().collect(), closed: true, ink });
    }

    pub fn line(&mut self, from: Vector, to: Vector, ink: Ink) {
        self.marks.push(Mark::Path { points: vec![from, to], closed: false, ink });
    }

    pub fn rect(&mut self, corner: Vector, size: Vector, ink: Ink) {
        self.polygon([corner, corner + size.with_y(0.0), corner + size, corner + size.with_x(0.0)], ink);
    }

    /// A line across it, from the left edge.
    pub fn rule(&mut self, y: f64, width: f64, ink: Ink) {
        self.line(point(0.0, y), point(width, y), ink);
    }

    /// One line of text, whose top left is at `corner`.
    pub fn text(&mut self, corner: Vector, text: &str, style: Style) {
        let at = corner + Vector::Y * style.size;
        self.marks.push(Mark::Text { at, text: text.replace(char::is_control, " "), style });
    }

    pub fn centered(&mut self, center: Vector, text: &str, style: Style) {
        self.text(center - point(style.width(text) / 2.0, style.size * 0.64), text, style);
    }

    /// Wrapped text. Returns where it ends, down the page.
    pub fn paragraph(&mut self, corner: Vector, width: f64, text: &str, style: Style) -> f64 {
        style.wrap(text, width).iter().fold(corner.y, |y, line| {
            self.text(corner.with_y(y), line, style);
            y + style.line_height()
        })
    }

    /// Like `paragraph`, with each line centered.
    pub fn centered_paragraph(&mut self, corner: Vector, width: f64, text: &str, style: Style) -> f64 {
        style.wrap(text, width).iter().fold(corner.y, |y, line| {
            self.text(point(corner.x + (width - style.width(line)) / 2.0, y), line, style);
            y + style.line_height()
        })
    }

    pub fn add(&mut self, corner: Vector, other: Self) {
        self.height = self.height.max(corner.y + other.height);
        self.marks.push(Mark::Group { corner, size: None, marks: other.marks });
    }

    /// Adds `other` under what is there.
    pub fn stack(&mut self, other: Self) {
        self.add(point(0.0, self.height), other);
    }

    /// Adds wrapped text under what is there, and then a gap.
    pub fn stack_text(&mut self, width: f64, text: &str, style: Style, gap: f64) {
        self.height = self.paragraph(point(0.0, self.height), width, text, style) + gap;
    }

    /// Every mark that is not a group, with the corner that it is measured from.
    pub fn each_mark(&self) -> Vec<(Vector, &Mark)> {
        fn within(origin: Vector, marks: &[Mark]) -> Vec<(Vector, &Mark)> {
            let unpack = |mark| match mark {
                &Mark::Group { corner, ref marks, .. } => within(origin + corner, marks),
                _ => vec![(origin, mark)],
            };
            marks.iter().flat_map(unpack).collect()
        }
        within(Vector::ZERO, &self.marks)
    }
}
