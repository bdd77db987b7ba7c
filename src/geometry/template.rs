use super::{Angle, Point, Rect, Region, Vector, within};
use crate::rules::Inches;

/// The area that a stone, a ball, a fireball, a bolt or a breath strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Template {
    Circle {
        center: Point,
        across: Inches,
    },
    Strip {
        from: Point,
        to: Point,
        width: Inches,
    },
    /// A cannon's shot. It strikes only the `sections` of the line from `from` to `to`, and the ball stops at `to`.
    Rod {
        from: Point,
        to: Point,
        width: Inches,
        sections: [(Inches, Inches); 3],
    },
    Cone {
        from: Point,
        to: Point,
        widths: (Inches, Inches),
    },
}

impl Template {
    /// Whether the template covers or touches any part of `base`.
    pub fn touches(&self, base: &Rect) -> bool {
        match *self {
            Self::Circle { center, across } => within(base.distance_to(center.vector()), across.get() / 2.0),
            Self::Strip { .. } | Self::Rod { .. } => self.strips().any(|strip| strip.touches(base)),
            Self::Cone { from, to, widths } => {
                let grown = Rect { half: base.half + 2.0 * super::TOLERANCE, ..*base };
                Rect::along(from.vector(), to.vector(), widths.1.get()).touches(base)
                    && self.outlines().into_iter().any(|cone| Region::polygon(cone).overlaps(&grown))
            }
        }
    }

    fn strips(&self) -> impl Iterator<Item = Rect> {
        let span = |(start, end): (Inches, Inches)| (start < end).then(|| (start.get(), end.get()));
        let (from, to, width, sections) = match *self {
            Self::Strip { from, to, width } => (from, to, width, [Some((0.0, f64::MAX)), None, None]),
            Self::Rod { from, to, width, sections } => (from, to, width, sections.map(span)),
            Self::Circle { .. } | Self::Cone { .. } => Default::default(),
        };
        let (from, (way, length)) = (from.vector(), (to.vector() - from.vector()).normalize_and_length());
        let reached = sections.into_iter().flatten().filter(move |section| section.0 <= length);
        reached.map(move |(start, end)| {
            Rect::along(from + way * start, from + way * end.min(length), width.get())
        })
    }

    /// The outline of each convex part of the template.
    pub fn outlines(&self) -> Vec<Vec<Vector>> {
        match *self {
            Self::Circle { center, across } => {
                let rim =
                    |step| center.vector() + Angle::new(f64::from(step) * 6.0).forward() * across.get() / 2.0;
                vec![(0..60).map(rim).collect()]
            }
            Self::Strip { .. } | Self::Rod { .. } => {
                self.strips().map(|strip| strip.corners().to_vec()).collect()
            }
            Self::Cone { from, to, widths: (mouth, end) } => {
                let (from, to) = (from.vector(), to.vector());
                let [near, far] =
                    [mouth, end].map(|width| (to - from).normalize_or_zero().perp() * width.get() / 2.0);
                vec![vec![to - far, to + far, from + near, from - near]]
            }
        }
    }
}
