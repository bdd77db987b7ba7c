//! A skirmish's buildings in the editor: their doors and windows.

use crate::geometry::Rect;
use crate::rules::TerrainKind;
use crate::scenario::building::WALL_WIDTH;
use crate::scenario::{FeatureFile, ShapeFile, written};
use crate::ui::prelude::*;

const DOOR_WIDTH: f64 = 1.6;
const WINDOW_WIDTH: f64 = 1.2;
/// A door or a window that is drawn this near a building's wall is put in it.
const SNAP: f64 = 1.0;

fn sides(building: &FeatureFile) -> Vec<Rect> {
    let outline = building.region().map_or(Vec::new(), |region| region.outline().to_vec());
    outline
        .iter()
        .zip(outline.iter().cycle().skip(1))
        .map(|(&from, &to)| Rect::along(from, to, 0.0))
        .collect()
}

/// A door or a window in `side`, as near to `at` as it fits.
fn opening(kind: TerrainKind, side: &Rect, at: Vector) -> Option<FeatureFile> {
    let half = if kind == TerrainKind::Door { DOOR_WIDTH } else { WINDOW_WIDTH } / 2.0;
    let room = Some(side.half.y - half - WALL_WIDTH).filter(|&room| room >= 0.0)?;
    let along = side.local(at).y.clamp(-room, room);
    let through = [along - half, along + half].map(|end| written(side.world(Vector::Y * end))).into();
    Some(FeatureFile::new(kind, ShapeFile::Strip { through, width: WALL_WIDTH }))
}

/// For a new building, a door on the side nearest to `toward`, and a window in each of three others.
pub fn first_openings(building: &FeatureFile, toward: Vector) -> Vec<FeatureFile> {
    let mut sides =
        if building.terrain() == Ok(TerrainKind::Building) { sides(building) } else { Vec::new() };
    sides.sort_by(|a, b| a.center.distance(toward).total_cmp(&b.center.distance(toward)));
    let kinds = [TerrainKind::Door, TerrainKind::Window, TerrainKind::Window, TerrainKind::Window];
    kinds.into_iter().zip(&sides).filter_map(|(kind, side)| opening(kind, side, side.center)).collect()
}

/// The door or the window that is meant by one drawn on a building's wall.
pub fn in_a_wall(drawn: &FeatureFile, terrain: &[FeatureFile]) -> Option<FeatureFile> {
    let kind = drawn.terrain().ok().filter(|kind| matches!(kind, TerrainKind::Door | TerrainKind::Window))?;
    let at = drawn.region().ok()?.middle();
    let walls = terrain.iter().filter(|it| it.terrain() == Ok(TerrainKind::Building)).flat_map(sides);
    let side = walls
        .filter(|side| side.distance_to(at) <= SNAP)
        .min_by(|a, b| a.distance_to(at).total_cmp(&b.distance_to(at)))?;
    opening(kind, &side, at)
}

/// The index of a piece of terrain, and then those of the doors, windows and inner walls that belong to it.
pub fn with_its_parts(terrain: &[FeatureFile], at: usize) -> Vec<usize> {
    let floor = terrain[at].region().ok().filter(|_| terrain[at].terrain() == Ok(TerrainKind::Building));
    let is_part = |other: &usize| {
        let is_built_in = matches!(
            terrain[*other].terrain(),
            Ok(TerrainKind::Door | TerrainKind::Window | TerrainKind::HighWall)
        );
        let is_inside = |floor: &crate::geometry::Region| {
            terrain[*other].region().is_ok_and(|part| {
                part.outline().iter().all(|&corner| floor.distance_to(corner) <= WALL_WIDTH)
            })
        };
        is_built_in && floor.as_ref().is_some_and(is_inside)
    };
    [at].into_iter().chain((0..terrain.len()).filter(is_part)).collect()
}
