//! Drawing a castle in the editor: structures that snap together, and gear that takes its men along.

use super::handles::Draggable;
use crate::geometry::{Angle, Rect};
use crate::rules::Inches;
use crate::rules::siege::{PieceKind, SECTION, StructureKind};
use crate::scenario::SiegeFile;
use crate::scenario::siege::{GearFile, StructureFile};
use crate::setup::siege::add_crew;
use crate::ui::prelude::*;

/// The end of a structure snaps to the end of another that is within this many inches.
const SNAP: f64 = 1.5;
/// A drawn wall runs at a multiple of this many degrees.
const BEARINGS: f64 = 15.0;
/// A man within this many inches of a piece moves with it.
const CREW_RANGE: f64 = 0.1;

/// What a drag or a click on the table adds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CastleTool {
    Structure(StructureKind),
    Gear(PieceKind),
}

pub fn body(file: &ScenarioFile, thing: Draggable) -> Option<Rect> {
    match thing {
        Draggable::Structure(at) => file.siege.as_ref()?.castle.get(at)?.body().ok(),
        Draggable::Gear(at) => file.siege.as_ref()?.gear.get(at)?.body().ok(),
        _ => None,
    }
}

pub fn thing_at(file: &ScenarioFile, pointer: Vector) -> Option<Draggable> {
    let siege = file.siege.as_ref()?;
    let mut things =
        (0..siege.gear.len()).map(Draggable::Gear).chain((0..siege.castle.len()).map(Draggable::Structure));
    things.find(|&thing| body(file, thing).is_some_and(|body| body.distance_to(pointer) < 0.2))
}

fn rounded(at: Vector) -> (f64, f64) {
    ((at * 1000.0).round() / 1000.0).into()
}

/// The points at which another structure can join one, each with the way out from it. A tower has four.
fn joints(structure: &StructureFile) -> Vec<(Vector, Vector)> {
    let (Ok(kind), Ok(body)) = (structure.structure_kind(), structure.body()) else { return Vec::new() };
    // A wall runs a little way into a round tower, which it would otherwise meet at one point only.
    let reach = body.half.x - if body.round { 0.5 } else { 0.0 };
    let ways = [body.right(), -body.right(), body.forward, -body.forward];
    ways[..if kind.is_tower() { 4 } else { 2 }].iter().map(|&way| (body.center + way * reach, way)).collect()
}

/// Moves a structure, and turns it if need be, so that it joins the nearest of `others` that it nearly touches.
fn snap(structure: &mut StructureFile, others: &[StructureFile]) {
    let (own, theirs): (Vec<_>, Vec<_>) = (joints(structure), others.iter().flat_map(joints).collect());
    let pairs =
        own.iter().enumerate().flat_map(|(at, own)| theirs.iter().map(move |theirs| (at, *own, *theirs)));
    let facing =
        pairs.filter(|(_, own, theirs)| own.0.distance(theirs.0) <= SNAP && own.1.dot(theirs.1) < -0.9);
    let Some((at, own, theirs)) = facing.min_by_key(|(_, own, theirs)| Inches::new(own.0.distance(theirs.0)))
    else {
        return;
    };
    structure.facing =
        Angle::new(structure.facing).turned(Angle::of(own.1).turn_to(Angle::of(-theirs.1))).degrees();
    structure.at = rounded(Vector::from(structure.at) + theirs.0 - joints(structure)[at].0);
}

/// Moves or turns a structure or a piece.
pub fn put(file: &mut ScenarioFile, thing: Draggable, center: Vector, facing: f64) {
    let (Some(before), Some(siege)) = (body(file, thing), &mut file.siege) else { return };
    match thing {
        Draggable::Structure(at) => {
            let mut moved = StructureFile { at: rounded(center), facing, ..siege.castle.remove(at) };
            if center != before.center {
                snap(&mut moved, &siege.castle);
            }
            siege.castle.insert(at, moved);
        }
        Draggable::Gear(at) => {
            (siege.gear[at].at, siege.gear[at].facing) = (rounded(center), facing);
            let after = Rect { center, forward: Angle::new(facing).forward(), ..before };
            for man in file.red.figures.iter_mut().chain(&mut file.blue.figures) {
                if let Some(at) =
                    man.at.map(Vector::from).filter(|&at| before.distance_to(at) <= 0.5 + CREW_RANGE)
                {
                    (man.at, man.facing) = (Some(rounded(after.world(before.local(at)))), Some(facing));
                }
            }
        }
        _ => {}
    }
}

/// Makes a skirmish into a siege that has no castle yet.
pub fn begin(file: &mut ScenarioFile) {
    file.siege = Some(SiegeFile { attacker: Side::Red.name().to_owned(), ..SiegeFile::default() });
    (file.red.zone, file.blue.zone) = (None, None);
}

impl CastleTool {
    /// The structures that a drag from one point to another would add. A click adds one.
    pub fn structures(self, file: &ScenarioFile, [from, to]: [Vector; 2]) -> Vec<StructureFile> {
        let (Self::Structure(kind), Some(siege)) = (self, &file.siege) else { return Vec::new() };
        let inside =
            file.objectives.first().map_or(Vector::new(file.table.width / 2.0, 0.0), |flag| flag.at.into());
        let joint_near = |at: Vector| {
            let near = siege
                .castle
                .iter()
                .flat_map(joints)
                .map(|joint| joint.0)
                .filter(|joint| joint.distance(at) <= SNAP);
            near.min_by_key(|joint| Inches::new(joint.distance(at)))
        };
        let structure = |center: Vector, along: Vector, length: Option<f64>| {
            let outward = along.perp() * along.perp().dot(center - inside).signum();
            StructureFile {
                kind: kind.name().to_owned(),
                at: rounded(center),
                facing: Angle::of(outward).degrees(),
                length,
                ..Default::default()
            }
        };
        if !kind.is_section() || from.distance(to) < 2.0 {
            let nearest = siege
                .castle
                .iter()
                .filter_map(|it| it.body().ok())
                .min_by_key(|it| Inches::new(it.distance_to(to)));
            let mut one =
                structure((to * 2.0).round() / 2.0, nearest.map_or(Vector::X, |it| it.right()), None);
            snap(&mut one, &siege.castle);
            one.stair = kind.is_section();
            return vec![one];
        }
        let start = joint_near(from).unwrap_or((from * 2.0).round() / 2.0);
        let bearing = Angle::new((Angle::of(to - start).degrees() / BEARINGS).round() * BEARINGS);
        let end = joint_near(to)
            .filter(|&end| end != start)
            .unwrap_or(start + bearing.forward() * start.distance(to).round());
        let (way, length) = (end - start).normalize_and_length();
        let count = (length / SECTION - 0.001).ceil().max(1.0);
        let each = ((length / count).min(SECTION) * 1000.0).round() / 1000.0;
        let sections = (0..count as u32).map(|at| {
            (
                at,
                structure(
                    start + way * length / count * (f64::from(at) + 0.5),
                    way,
                    (each != SECTION).then_some(each),
                ),
            )
        });
        sections.map(|(at, section)| StructureFile { stair: at % 2 == 0, ..section }).collect()
    }

    /// Adds what a drag draws, and returns the last thing added.
    pub fn apply(self, file: &mut ScenarioFile, drag: [Vector; 2]) -> Option<Draggable> {
        let structures = self.structures(file, drag);
        let siege = file.siege.as_mut()?;
        let Self::Gear(kind) = self else {
            siege.castle.extend(structures);
            return siege.castle.len().checked_sub(1).map(Draggable::Structure);
        };
        let (at, attacker) = (
            (drag[1] * 2.0).round() / 2.0,
            Side::BOTH.into_iter().find(|side| side.name() == siege.attacker).unwrap_or_default(),
        );
        let wall = siege
            .castle
            .iter()
            .filter_map(|it| it.body().ok())
            .min_by_key(|it| Inches::new(it.distance_to(at)));
        // A piece that is put on the wall or behind it is the garrison's.
        let is_inside = !kind.is_for_assault() && wall.is_some_and(|wall| wall.local(at).y < wall.half.y);
        let facing = wall
            .map_or(0.0, |wall| Angle::of(if is_inside { wall.forward } else { -wall.forward }).degrees());
        let side = if is_inside { attacker.other() } else { attacker };
        let gear = GearFile {
            kind: kind.name().to_owned(),
            at: at.into(),
            facing,
            side: is_inside.then(|| side.name().to_owned()),
        };
        siege.gear.push(gear.clone());
        let added = Draggable::Gear(siege.gear.len() - 1);
        add_crew(file, &gear, side);
        Some(added)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawn_wall_is_cut_into_sections_that_face_away_from_the_keep_and_a_gate_snaps_to_its_end() {
        let mut file = ScenarioFile::blank("", Vector::new(40.0, 40.0), 12);
        begin(&mut file);
        CastleTool::Structure(StructureKind::Curtain)
            .apply(&mut file, [Vector::new(0.1, 13.4), Vector::new(12.2, 13.9)]);
        CastleTool::Structure(StructureKind::Gate).apply(&mut file, [Vector::new(14.2, 14.0); 2]);
        CastleTool::Structure(StructureKind::Curtain)
            .apply(&mut file, [Vector::new(15.6, 13.0), Vector::new(23.0, 13.4)]);
        let castle: Vec<_> =
            file.siege.unwrap().castle.iter().map(|it| (it.at, it.facing, it.length)).collect();
        let expected = [(3.0, None), (9.0, None), (13.5, None), (17.0, Some(4.0)), (21.0, Some(4.0))];
        assert_eq!(castle, expected.map(|(x, length)| ((x, 13.5), 180.0, length)));
    }
}
