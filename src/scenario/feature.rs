//! Validates and builds one piece of terrain from its entry in the file.

use super::prelude::*;

const TERRAIN_REACH: RangeInclusive<f64> = -1000.0..=1000.0;
const TERRAIN_SIZE: RangeInclusive<f64> = 0.1..=1000.0;
const MOST_POINTS: usize = 500;

/// What holds a door shut against those on one side of it.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Bar {
    /// The middle of the door.
    pub at: Vector,
    /// The direction perpendicular to the door, toward the side that the bar is on.
    pub inward: Vector,
    /// The hits that break the door.
    pub defense: u32,
}

impl Bar {
    /// The book's figure for a barricade.
    pub const USUAL_DEFENSE: u32 = 3;
    pub const DEFENSE: RangeInclusive<u32> = 1..=60;
    const SIDES: [(&str, Vector); 4] =
        [("north", Vector::NEG_Y), ("east", Vector::X), ("south", Vector::Y), ("west", Vector::NEG_X)];
    /// A compass point must be at least 30 degrees off the line of a door to be one side of it.
    const LEAST_SINE: f64 = 0.5;
}

impl FeatureFile {
    /// The middle of a door that is a strip, and the direction perpendicular to it.
    fn doorway(&self) -> Option<(Vector, Vector)> {
        let ShapeFile::Strip { through, .. } = &self.shape else { return None };
        let [first, last] = [through.first()?, through.last()?].map(|&end| Vector::from(end));
        Some((first.midpoint(last), (last - first).try_normalize()?.perp()))
    }

    /// The compass sides that this door could be barred from.
    pub fn sides(&self) -> Vec<&'static str> {
        let is_a_side =
            |way: Vector| self.doorway().is_some_and(|door| door.1.dot(way).abs() >= Bar::LEAST_SINE);
        Bar::SIDES.into_iter().filter(|side| is_a_side(side.1)).map(|side| side.0).collect()
    }

    fn bar(&self, kind: TerrainKind) -> Result<Option<Bar>, String> {
        let Some(way) = named("side of a door", self.barred.as_ref(), &Bar::SIDES)? else {
            require!(self.defense.is_none(), "only a `barred` door has a `defense`");
            return Ok(None);
        };
        require!(kind == TerrainKind::Door, "only a door is `barred`, not a {}", kind.name());
        let (at, square) = self.doorway().ok_or("a barred door is a Strip, from one post to the other")?;
        let (is_a_side, sides) = (square.dot(way).abs() >= Bar::LEAST_SINE, self.sides().join(" and "));
        require!(is_a_side, "the sides of this door are {sides}: it is `barred` from one of those");
        let defense =
            bounded("a door's `defense`", self.defense.unwrap_or(Bar::USUAL_DEFENSE), Bar::DEFENSE)?;
        Ok(Some(Bar { at, inward: square * square.dot(way).signum(), defense }))
    }

    pub fn terrain(&self) -> Result<TerrainKind, String> {
        Ok(names::find("terrain", &self.kind, TerrainKind::NAMES.into_iter().filter(|it| !it.1.is_built()))?)
    }

    pub fn region(&self) -> Result<Region, String> {
        self.shape.region(self.terrain().is_ok_and(TerrainKind::has_corners))
    }

    pub(super) fn checked(&self, scale: Scale) -> Result<Feature, String> {
        let kind = self.terrain()?;
        let (name, is_a_strip) = (kind.name(), matches!(self.shape, ShapeFile::Strip { .. }));
        require!(
            scale.allows(kind),
            "a {name} is for man-to-man skirmishes, which have `figures` and no `units`"
        );
        require!(kind != TerrainKind::Stair || is_a_strip, "a stair is a Strip, from its foot to its head");
        let region = self.region()?;
        let line = match self.shape {
            ShapeFile::Oval { .. } => Vec::new(),
            ShapeFile::Strip { .. } => region.spine().map_or(Vec::new(), |spine| spine.0.to_vec()),
            ShapeFile::Polygon(_) => [region.outline(), &region.outline()[..1]].concat(),
        };
        if let Some(at) = crossing(&line) {
            return Err(format!("this {name} crosses itself at ({:.1}, {:.1})", at.x, at.y));
        }
        Ok(Feature { kind, region, bar: self.bar(kind)? })
    }
}

impl ShapeFile {
    fn region(&self, has_corners: bool) -> Result<Region, String> {
        let point = |&(x, y): &(f64, f64)| -> Result<Vector, String> {
            Ok(Vector::new(bounded("x", x, TERRAIN_REACH)?, bounded("y", y, TERRAIN_REACH)?))
        };
        let points = |raw: &[(f64, f64)], fewest: usize| {
            let mut points = raw.iter().map(point).collect::<Result<Vec<_>, _>>()?;
            points.dedup();
            bounded("the number of different points", points.len(), fewest..=MOST_POINTS).map(|_| points)
        };
        Ok(match self {
            Self::Oval { at, size, angle: degrees } => {
                let size = (bounded("size", size.0, TERRAIN_SIZE)?, bounded("size", size.1, TERRAIN_SIZE)?);
                Region::oval(point(at)?, size.into(), angle("angle", *degrees)?)
            }
            Self::Strip { through, width } => {
                let strip = if has_corners { Region::wall } else { Region::strip };
                strip(&points(through, 2)?, bounded("width", *width, TERRAIN_SIZE)?)
            }
            Self::Polygon(corners) => Region::polygon(points(corners, 3)?),
        })
    }
}

/// The first point where `line` crosses itself. An area that it enclosed twice would count as outside the shape.
fn crossing(line: &[Vector]) -> Option<Vector> {
    let beside = |edge: &[Vector], other: &[Vector]| {
        [0, 1].map(|end| (edge[1] - edge[0]).perp_dot(other[end] - edge[0]))
    };
    line.windows(2).enumerate().find_map(|(at, edge)| {
        line.windows(2).skip(at + 2).find_map(|other| {
            let ([a, b], [c, d]) = (beside(edge, other), beside(other, edge));
            (a * b < -1e-9 && c * d < -1e-9).then(|| other[0].lerp(other[1], a / (a - b)))
        })
    })
}

impl Scale {
    pub fn allows(self, kind: TerrainKind) -> bool {
        !kind.is_built() && (self == Self::Skirmish || !kind.is_for_skirmishes())
    }
}
