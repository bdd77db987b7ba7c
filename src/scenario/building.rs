//! A building in a skirmish: a floor under a roof, inside high walls that have a gap at each door and window.

use super::prelude::*;

pub const WALL_WIDTH: f64 = 0.5;
/// A door or a window whose ends are both this near a wall is in that wall.
const IN_THE_WALL: f64 = 0.5;

/// Makes each building a floor, and adds its walls after the terrain that is written.
pub fn raise_walls(features: &mut Vec<Feature>) {
    let openings: Vec<_> = features.iter().filter_map(opening).collect();
    let mut walls = Vec::new();
    for building in features.iter_mut().filter(|feature| feature.kind == TerrainKind::Building) {
        building.kind = TerrainKind::Floor;
        let wall = |line: Vec<Vector>| Feature {
            kind: TerrainKind::HighWall,
            region: Region::wall(&line, WALL_WIDTH),
            bar: None,
        };
        walls.extend(between_openings(building.region.outline(), &openings).into_iter().map(wall));
    }
    features.append(&mut walls);
}

/// The two ends of a door or a window.
fn opening(feature: &Feature) -> Option<[Vector; 2]> {
    let (line, _) =
        feature.region.spine().filter(|_| matches!(feature.kind, TerrainKind::Door | TerrainKind::Window))?;
    Some([*line.first()?, *line.last()?])
}

/// Whether a floor has a door in its walls.
pub fn has_a_door(ground: &Ground, floor: &Region) -> bool {
    ground.of_kind(TerrainKind::Door).any(|door| floor.distance_to(door.middle()) <= IN_THE_WALL)
}

/// The stretches of an outline that are left when the openings are cut from it.
fn between_openings(outline: &[Vector], openings: &[[Vector; 2]]) -> Vec<Vec<Vector>> {
    let (mut stretches, mut stretch) = (Vec::new(), vec![outline[0]]);
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let side = Rect::along(from, to, 0.0);
        let inside =
            openings.iter().filter(|ends| ends.iter().all(|&end| side.distance_to(end) <= IN_THE_WALL));
        let mut gaps: Vec<_> = inside.map(|ends| ends.map(|end| side.nearest(end).distance(from))).collect();
        gaps.iter_mut().for_each(|gap| gap.sort_by(f64::total_cmp));
        gaps.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let mut reached = 0.0_f64;
        for [start, end] in gaps {
            stretch.push(from.move_towards(to, start.max(reached)));
            reached = reached.max(end);
            stretches.push(std::mem::replace(&mut stretch, vec![from.move_towards(to, reached)]));
        }
        stretch.push(to);
    }
    // The last stretch goes on round the first corner.
    match stretches.first_mut() {
        Some(first) => _ = first.splice(..0, stretch),
        None => stretches.push(stretch),
    }
    stretches.iter_mut().for_each(|line| line.dedup_by(|next, last| next.distance(*last) < 0.01));
    stretches.retain(|line| line.len() > 1);
    stretches
}
