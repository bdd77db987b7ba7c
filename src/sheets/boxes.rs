//! Boxes to tick, for losses, hits and turns.

use super::drawing::{Drawing, Ink, point};
use super::font::{Face, Style};
use crate::geometry::Vector;

const SIDE: f64 = 8.6;
const GROUP: u32 = 5;
const GROUP_WIDTH: f64 = SIDE * GROUP as f64 + 3.5;
const LINE: f64 = SIDE + 2.6;
/// The most figures that a unit has. Nothing else has more boxes.
const MOST: u32 = 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Boxes {
    /// What they count, if not figures.
    pub label: &'static str,
    pub count: u32,
    pub ticked: u32,
    /// The loss that brings a morale check, and the loss that removes the unit.
    pub limits: Option<[u32; 2]>,
}

fn tick(drawing: &mut Drawing, corner: Vector, side: f64) {
    let ink = Ink::line(0.9, 0.0);
    drawing.line(corner + 1.0, corner + side - 1.0, ink);
    drawing.line(corner + point(1.0, side - 1.0), corner + point(side - 1.0, 1.0), ink);
}

impl Boxes {
    pub fn new(label: &'static str, count: u32, ticked: u32) -> Self {
        Self { label, count, ticked, limits: None }
    }

    /// In groups of five, on as many lines as it takes.
    pub fn draw(&self, width: f64) -> Drawing {
        let (mut drawing, count) = (Drawing::default(), self.count.min(MOST));
        let indent = if self.label.is_empty() { 0.0 } else { Style::NOTE.width(self.label) + 4.0 };
        if !self.label.is_empty() {
            drawing.text(point(0.0, -0.5), self.label, Style::NOTE);
        }
        let across = (((width - indent + 3.5) / GROUP_WIDTH) as u32).max(1) * GROUP;
        let corner = |at: u32| {
            let x = f64::from(at % across / GROUP) * GROUP_WIDTH + f64::from(at % GROUP) * SIDE;
            point(indent + x, f64::from(at / across) * LINE)
        };
        let [check, removal] = self.limits.unwrap_or_default();
        for at in 0..count {
            let fill = if at + 1 == removal { 0.7 } else { 1.0 };
            drawing.rect(corner(at), Vector::splat(SIDE), Ink::line(0.5, 0.0).filled(fill));
        }
        if (1..removal).contains(&check) && check <= count {
            drawing.rect(corner(check - 1) + 0.5, Vector::splat(SIDE - 1.0), Ink::line(1.5, 0.0));
        }
        (0..self.ticked.min(count)).for_each(|at| tick(&mut drawing, corner(at), SIDE));
        drawing.height = f64::from(count.div_ceil(across)) * LINE;
        drawing
    }
}

/// A numbered box for each turn, with the first `played` ticked. A long battle gets the line of them that it is in.
pub fn turns(label: &str, turns: u32, played: u32, width: f64) -> Drawing {
    const SIDE: f64 = 14.0;
    let (mut drawing, indent) = (Drawing::default(), Style::HEAD.width(label) + 6.0);
    drawing.text(point(0.0, 2.2), label, Style::HEAD);
    let across = (((width - indent) / SIDE) as u32).max(1);
    let first = played.min(turns.saturating_sub(1)) / across * across;
    for at in first..turns.min(first + across) {
        let corner = point(indent + f64::from(at - first) * SIDE, 0.0);
        drawing.rect(corner, Vector::splat(SIDE), Ink::line(0.5, 0.0));
        let style = Style { gray: 0.3, ..Style::new(Face::Regular, 6.5) };
        drawing.centered(corner + SIDE / 2.0, &(at + 1).to_string(), style);
        if at < played {
            tick(&mut drawing, corner, SIDE);
        }
    }
    Drawing { height: SIDE, ..drawing }
}
