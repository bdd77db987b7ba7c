//! One piece of terrain, from what is written about it.

use std::ops::RangeInclusive;

use super::file::{FeatureFile, ShapeFile};
use super::validate::{angle, bounded, require};
use super::{Feature, Scale};
use crate::geometry::{Region, Vector};
use crate::rules::{TerrainKind, names};

const TERRAIN_REACH: RangeInclusive<f64> = -1000.0..=1000.0;
const TERRAIN_SIZE: RangeInclusive<f64> = 0.1..=1000.0;
const MOST_POINTS: usize = 500;

impl FeatureFile {
    pub fn terrain(&self) -> Result<TerrainKind, String> {
        names::find("terrain", &self.kind, TerrainKind::NAMES).map_err(|unknown| unknown.to_string())
    }

    pub(super) fn checked(&self, scale: Scale) -> Result<Feature, String> {
        let kind = self.terrain()?;
        require(scale == Scale::Skirmish || !kind.is_for_skirmishes(), || {
            format!("a {} is for man-to-man skirmishes, which have `figures` and no `units`", kind.name())
        })?;
        require(kind != TerrainKind::Stair || matches!(self.shape, ShapeFile::Strip { .. }), || {
            "a stair is a Strip, from its foot to its head".to_owned()
        })?;
        let region = self.shape.region()?;
        let line = match self.shape {
            ShapeFile::Oval { .. } => Vec::new(),
            ShapeFile::Strip { .. } => region.spine().map_or(Vec::new(), |spine| spine.0.to_vec()),
            ShapeFile::Polygon(_) => [region.outline(), &region.outline()[..1]].concat(),
        };
        if let Some(at) = crossing(&line) {
            return Err(format!("this {} crosses itself at ({:.1}, {:.1})", kind.name(), at.x, at.y));
        }
        Ok(Feature { kind, region })
    }
}

impl ShapeFile {
    pub fn region(&self) -> Result<Region, String> {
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
                Region::strip(&points(through, 2)?, bounded("width", *width, TERRAIN_SIZE)?)
            }
            Self::Polygon(corners) => Region::polygon(points(corners, 3)?),
        })
    }
}

/// Where a line first passes right through itself. What it enclosed twice would count as outside it.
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
