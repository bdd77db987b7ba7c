//! The repeating patterns that tell kinds of terrain apart without color.

use pdf_writer::types::{PaintType, TilingType};
use pdf_writer::{Content, Name, Rect, Ref};

use super::{Writer, trace};
use crate::geometry::Vector;
use crate::sheets::drawing::{Pattern, circle, point};

const ALL: [(Pattern, &[u8]); 7] = [
    (Pattern::Trees, b"Trees"),
    (Pattern::Bushes, b"Bushes"),
    (Pattern::Reeds, b"Reeds"),
    (Pattern::Dots, b"Dots"),
    (Pattern::Waves, b"Waves"),
    (Pattern::Hatching, b"Hatching"),
    (Pattern::Crosses, b"Crosses"),
];

pub fn name(pattern: Pattern) -> Name<'static> {
    Name(ALL[pattern as usize].1)
}

/// The side of the pattern's square, and the lines of the symbol that is drawn twice in it. Here `y` runs up.
fn symbol(pattern: Pattern) -> (f64, Vec<Vec<Vector>>) {
    let lines = |lines: &[&[(f64, f64)]]| {
        lines.iter().map(|line| line.iter().map(|&(x, y)| point(x, y)).collect()).collect()
    };
    match pattern {
        Pattern::Trees => (13.0, vec![circle(Vector::ZERO, 2.5)]),
        Pattern::Bushes => (11.0, lines(&[&[(-1.5, 1.3), (0.0, -1.3), (1.5, 1.3)]])),
        Pattern::Reeds => (
            14.0,
            lines(&[
                &[(-3.0, -1.0), (3.0, -1.0)],
                &[(0.0, -1.0), (0.0, 2.2)],
                &[(-1.8, 1.4), (0.0, -1.0), (1.8, 1.4)],
            ]),
        ),
        Pattern::Dots => (6.0, vec![circle(Vector::ZERO, 0.3)]),
        Pattern::Waves => (10.0, lines(&[&[(-2.2, -0.4), (-0.8, 0.4), (0.8, -0.4), (2.2, 0.4)]])),
        Pattern::Hatching => (4.0, lines(&[&[(-1.5, -1.5), (1.5, 1.5)]])),
        Pattern::Crosses => (7.0, lines(&[&[(-1.2, -1.2), (1.2, 1.2)], &[(-1.2, 1.2), (1.2, -1.2)]])),
    }
}

/// Returns the name and the id of each pattern.
pub(super) fn embed(writer: &mut Writer) -> [(Name<'static>, Ref); ALL.len()] {
    ALL.map(|(pattern, _)| {
        let ((side, lines), mut content, id) = (symbol(pattern), Content::new(), writer.id());
        content.set_line_width(0.45).set_stroke_gray(0.3);
        for center in [side * 0.25, side * 0.75] {
            for line in &lines {
                let points: Vec<_> = line.iter().map(|&at| at + center).collect();
                trace(&mut content, &points, matches!(pattern, Pattern::Trees | Pattern::Dots));
            }
        }
        content.stroke();
        let (content, side) = (content.finish(), side as f32);
        let mut tile = writer.pdf.tiling_pattern(id, &content);
        tile.paint_type(PaintType::Colored).tiling_type(TilingType::ConstantSpacing);
        tile.bbox(Rect::new(0.0, 0.0, side, side)).x_step(side).y_step(side).resources();
        (name(pattern), id)
    })
}
