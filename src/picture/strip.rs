//! The order of action, as a strip under a picture's caption.

use super::svg::{self, Svg};
use super::text;
use crate::geometry::Vector;
use crate::lesson::{Beat, Part};
use crate::scene::signs::Ink;

pub const HEIGHT: f64 = 34.0;
const CARD: f64 = 24.0;
const GAP: f64 = 5.0;
const SIZE: f64 = 12.0;
const CARD_FILL: &str = "#3a352c";
const FAINT: &str = "#a59c88";

/// Draws as many places as fit in `width`, always with the one that `beat` has reached.
pub fn draw(svg: &mut Svg, corner: Vector, width: f64, part: &Part, beat: &Beat) {
    let turns = part.order_of_action(beat);
    let now = part.place_reached(beat, &turns);
    let words: Vec<_> = (1..).zip(&turns).map(|(place, turn)| format!("{place}. {}", turn.1.who)).collect();
    let widths: Vec<_> = words.iter().map(|words| text::width(words, SIZE) + 14.0 + GAP).collect();
    let last = now.map_or(0, |now| (now + 2).min(turns.len()));
    let fits = |&first: &usize| widths[first..last].iter().sum::<f64>() <= width;
    let first = (0..now.unwrap_or(0)).find(fits).or(now).unwrap_or(0);
    let mut left = 0.0;
    for (at, (event, turn)) in turns.iter().enumerate().skip(first) {
        if left + widths[at] - GAP > width {
            break;
        }
        let (corner, size) = (corner + Vector::X * left, Vector::new(widths[at] - GAP, CARD));
        if now.is_some_and(|now| turns[now].0 == *event) {
            svg.rect(corner - 2.0, size + 4.0, &svg::color(Ink::Gold), 6.0);
        }
        svg.rect(corner, size, CARD_FILL, 4.0);
        svg.rect(corner, Vector::new(4.0, CARD), &svg::color(turn.side.map_or(Ink::Gold, Ink::Of)), 2.0);
        let ink = if Some(at) > now { FAINT } else { svg::TEXT };
        svg.text(corner + Vector::new(9.0, CARD / 2.0 + SIZE * 0.36), &words[at], SIZE, ink, false);
        left += widths[at];
    }
}
