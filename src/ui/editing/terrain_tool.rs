//! Drawing a piece of terrain with the pointer.

use super::snap;
use crate::geometry::Rect;
use crate::rules::TerrainKind;
use crate::scenario::{FeatureFile, ShapeFile, written};
use crate::ui::prelude::*;

/// The tolerance for simplifying a drawn line, in inches.
const LINE_TOLERANCE: f64 = 0.6;
/// A strip that ends within this many inches of an edge is extended off the table.
const NEAR_THE_EDGE: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeKind {
    Oval,
    Box,
    Strip,
    Polygon,
}

pub struct TerrainTool {
    pub kind: TerrainKind,
    pub shape: ShapeKind,
    /// Where the pointer has been in this drag.
    pub points: Vec<Vector>,
}

/// The default width of terrain that is drawn as a strip. `None` for other kinds.
fn usual_width(kind: TerrainKind) -> Option<f64> {
    use TerrainKind::*;
    match kind {
        River | Moat => Some(3.0),
        Ford | Bridge => Some(4.0),
        Road | Stair => Some(2.0),
        Ditch | Rampart => Some(1.5),
        Stream => Some(1.0),
        Hedge | HighWall => Some(0.8),
        Stakes | LowWall | Door | Window => Some(0.5),
        Hill | Woods | Brush | Marsh | Rough | Pond | Platform | Tent | Campfire => None,
        Wall | Palisade | Tower | Gate | Rubble | Barricade | Building | Floor => None,
    }
}

/// Simplifies a line with the Douglas-Peucker algorithm. The last point is omitted.
fn straightened(line: &[Vector]) -> Vec<Vector> {
    let [first, between @ .., last] = line else { return Vec::new() };
    let strayed = between.iter().map(|&at| Rect::along(*first, *last, 0.0).distance_to(at)).zip(1..);
    match strayed.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|furthest| furthest.0 > LINE_TOLERANCE) {
        Some((_, bend)) => [straightened(&line[..=bend]), straightened(&line[bend..])].concat(),
        None => vec![*first],
    }
}

impl TerrainTool {
    pub fn new(kind: TerrainKind) -> Self {
        let shape = match usual_width(kind) {
            Some(_) => ShapeKind::Strip,
            None if kind == TerrainKind::Building => ShapeKind::Box,
            None => ShapeKind::Oval,
        };
        Self { kind, shape, points: Vec::new() }
    }

    pub fn how(&self) -> &'static str {
        match self.shape {
            ShapeKind::Oval | ShapeKind::Box => {
                "Drag across the table to draw it, or click for one of the usual size."
            }
            ShapeKind::Strip if self.kind.is_crossing() => "Drag across the water, from bank to bank.",
            ShapeKind::Strip if matches!(self.kind, TerrainKind::Door | TerrainKind::Window) => {
                "Click a building's wall. Or drag along any other wall, or across a gap in one."
            }
            ShapeKind::Strip => "Drag along the line that it follows.",
            ShapeKind::Polygon => "Drag round its edge.",
        }
    }

    /// The terrain drawn so far. A click without a drag gives a piece of the default size.
    pub fn feature(&self, table: Vector, scale: Scale) -> Option<FeatureFile> {
        let (&first, &last) = self.points.first().zip(self.points.last())?;
        let mut line: Vec<_> =
            straightened(&self.points).into_iter().chain([last]).map(|at| snap(at, scale)).collect();
        line.dedup();
        let usual = match self.kind {
            TerrainKind::Campfire => Vector::splat(1.2),
            TerrainKind::Tent | TerrainKind::Door | TerrainKind::Stair => Vector::splat(3.5),
            TerrainKind::Window => Vector::splat(1.2),
            TerrainKind::Building if scale == Scale::Mass => Vector::new(5.0, 3.0),
            TerrainKind::Building => Vector::new(7.0, 5.0),
            kind if kind.is_crossing() => Vector::new(6.0, 4.0),
            _ => scale.window().terrain_size,
        };
        let box_round = |at: Vector| Rect::upright(snap(at, scale), usual / 2.0);
        let shape = match self.shape {
            ShapeKind::Oval if first.distance(last) < 1.0 => {
                ShapeFile::Oval { at: written(snap(first, scale)), size: usual.into(), angle: 0.0 }
            }
            ShapeKind::Oval => ShapeFile::Oval {
                at: written(snap(first.midpoint(last), scale)),
                size: snap((last - first).abs(), scale).max(Vector::ONE).into(),
                angle: 0.0,
            },
            ShapeKind::Box => {
                let [first, last] = [first, last].map(|at| snap(at, scale));
                let half = (last - first).abs() / 2.0;
                let body = if half.min_element() < 0.5 {
                    box_round(first)
                } else {
                    Rect::upright(first.midpoint(last), half)
                };
                let corners = body.corners().map(written);
                match usual_width(self.kind) {
                    Some(width) => {
                        ShapeFile::Strip { through: [&corners[..], &corners[..1]].concat(), width }
                    }
                    None => ShapeFile::Polygon(corners.into()),
                }
            }
            ShapeKind::Strip => {
                if line.len() < 2 {
                    line = [-0.5, 0.5].map(|end| snap(first, scale) + Vector::X * usual.x * end).into();
                }
                let runs_off = self.kind.is_water() || self.kind == TerrainKind::Road;
                for end in [0, line.len() - 1].into_iter().filter(|_| runs_off) {
                    let (at, off) = (line[end], Vector::splat(NEAR_THE_EDGE));
                    let extended = Vector::select(at.cmpgt(table - off), table + 2.0, at);
                    line[end] = Vector::select(at.cmplt(off), Vector::splat(-2.0), extended);
                }
                let width = usual_width(self.kind).unwrap_or(4.0);
                ShapeFile::Strip { through: line.into_iter().map(written).collect(), width }
            }
            ShapeKind::Polygon => {
                // Drop the last point if the outline ends near its start.
                line.pop_if(|_| first.distance(last) < 2.5);
                let corners = if line.len() < 3 { box_round(first).corners().to_vec() } else { line };
                ShapeFile::Polygon(corners.into_iter().map(written).collect())
            }
        };
        Some(FeatureFile::new(self.kind, shape))
    }
}

/// A door or a window drawn along a wall replaces that section of the wall.
pub fn insert_door_in_wall(door: &mut FeatureFile, terrain: &mut Vec<FeatureFile>) {
    let (Ok(TerrainKind::Door | TerrainKind::Window), ShapeFile::Strip { through: jambs, .. }) =
        (door.terrain(), &mut door.shape)
    else {
        return;
    };
    let Some((&first, &last)) = jambs.first().zip(jambs.last()) else { return };
    let cut = terrain.iter().enumerate().find_map(|(at, wall)| {
        let ShapeFile::Strip { through, width } = &wall.shape else { return None };
        wall.terrain().ok().filter(|&kind| {
            matches!(kind, TerrainKind::LowWall | TerrainKind::Hedge | TerrainKind::HighWall)
        })?;
        through.windows(2).enumerate().find_map(|(stretch, ends)| {
            let (start, line) = (Vector::from(ends[0]), Rect::along(ends[0].into(), ends[1].into(), 0.0));
            let mut gap = [first, last].map(|jamb| line.nearest(jamb.into()));
            gap.sort_by(|a, b| a.distance(start).total_cmp(&b.distance(start)));
            let fits = [first, last].iter().all(|&jamb| line.distance_to(jamb.into()) < 1.0)
                && gap[0].distance(gap[1]) > 0.5;
            let gap = gap.map(written);
            let halves =
                [[&through[..=stretch], &gap[..1]].concat(), [&gap[1..], &through[stretch + 1..]].concat()];
            let piece =
                |through| FeatureFile { shape: ShapeFile::Strip { through, width: *width }, ..wall.clone() };
            fits.then(|| (at, gap, halves.map(piece)))
        })
    });
    if let Some((at, gap, halves)) = cut {
        *jambs = gap.into();
        terrain.splice(at..=at, halves.into_iter().filter(|half| half.region().is_ok()));
    }
}
