//! The part of the table in which an army may be set up.

use super::prelude::*;

/// The least width and depth of a zone, in inches.
const SMALLEST: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    pub low: Vector,
    pub high: Vector,
}

impl Zone {
    pub fn between(a: Vector, b: Vector) -> Self {
        Self { low: a.min(b), high: a.max(b) }
    }

    pub(super) fn checked(raw: ZoneFile, table: Vector) -> Result<Self, String> {
        let corner = |at| on_table(at, table).map_err(|cause| format!("in its `zone`, {cause}"));
        let zone = Self::between(corner(raw.from)?, corner(raw.to)?);
        let shorter_side = (zone.high - zone.low).min_element();
        require!(shorter_side >= SMALLEST, "a `zone` is at least {SMALLEST}″ each way");
        Ok(zone)
    }

    /// Zones `depth` deep: Red's along the near edge of the table, and Blue's along the far one.
    pub fn along_the_edges(table: Vector, depth: f64) -> [Self; 2] {
        [
            Self::between(Vector::new(0.0, table.y - depth), table),
            Self::between(Vector::ZERO, Vector::new(table.x, depth)),
        ]
    }

    pub fn file(self) -> ZoneFile {
        ZoneFile { from: written(self.low), to: written(self.high) }
    }

    pub fn rect(self) -> Rect {
        Rect::upright(self.low.midpoint(self.high), (self.high - self.low) / 2.0)
    }

    /// This zone as a rectangle whose front faces `other`.
    pub fn facing(self, other: Self) -> Rect {
        let (own, theirs) = (self.rect(), other.rect());
        let apart = theirs.center - own.center;
        let gap = apart.abs() - own.half - theirs.half;
        if gap.x > gap.y {
            Rect::facing(own.center, Vector::X * apart.x.signum(), Vector::new(own.half.y, own.half.x))
        } else {
            Rect::facing(own.center, Vector::Y * apart.y.signum(), own.half)
        }
    }

    pub fn holds(self, body: &Rect) -> bool {
        body.shifted(-self.low).is_on(self.high - self.low)
    }

    /// The nearest center at which all of `body` is inside the zone, if it fits.
    pub fn keep_in(self, body: &Rect) -> Vector {
        body.center.max(self.low + body.extents()).min(self.high - body.extents())
    }
}

/// Converts a zone without validating it.
impl From<ZoneFile> for Zone {
    fn from(raw: ZoneFile) -> Self {
        Self::between(raw.from.into(), raw.to.into())
    }
}
