//! The castle and the pieces as they now stand, and the questions about position that every siege rule asks.

use std::ops::Deref;

use super::prelude::*;
use crate::battle::core::placing;
use crate::battle::scale::man_to_man::walls;
use crate::scenario::siege::{self as scenario, Gear};

/// A base within this many inches of something is touching it.
pub const TOUCHING: f64 = 0.3;
const BARRICADE_DEPTH: f64 = 0.4;
/// The furthest that a man steps to make room, in inches.
const ROOM_RANGE: f64 = 10.0;

/// A view of a siege.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub view: &'a View,
    pub siege: &'a Siege,
    pub state: &'a State,
}

#[derive(Clone, Copy)]
pub struct Structure<'a> {
    pub id: StructureId,
    built: &'a scenario::Structure,
    pub state: &'a StructureState,
}

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub id: PieceId,
    gear: &'a Gear,
    pub state: &'a PieceState,
}

impl Deref for Structure<'_> {
    type Target = scenario::Structure;

    fn deref(&self) -> &Self::Target {
        self.built
    }
}

impl Deref for Piece<'_> {
    type Target = Gear;

    fn deref(&self) -> &Gear {
        self.gear
    }
}

impl Structure<'_> {
    /// The point of its outer face that is nearest to `at` and at least `margin` from either end, facing inward.
    pub fn face_near(&self, at: Vector, margin: f64) -> Pose {
        let body = self.body;
        if body.round {
            let out = (at - body.center).normalize_or(body.forward);
            return Pose::new(body.center + out * body.half.x, Angle::of(-out));
        }
        let reach = (body.half.x - margin).max(0.0);
        let along = body.local(at).x.clamp(-reach, reach);
        Pose::new(body.world(Vector::new(along, body.half.y)), Angle::of(-body.forward))
    }

    /// The point this many inches behind the middle of its inner face.
    pub fn behind(&self, inches: f64) -> Vector {
        self.body.world(Vector::NEG_Y * (self.body.half.y + inches))
    }

    pub fn contains(&self, at: Vector) -> bool {
        self.body.distance_to(at) == 0.0
    }
}

/// Where a barricade stands in the breach of a structure that covered `gap`.
pub fn barricade_in(gap: &Rect) -> Rect {
    Rect::facing(gap.center, gap.forward, Vector::new(gap.half.x, BARRICADE_DEPTH / 2.0))
}

impl Piece<'_> {
    pub fn body(&self) -> Rect {
        self.body_at(self.state.pose)
    }

    pub fn is_burning(&self) -> bool {
        self.state.soundness.lit.is_some()
    }

    pub fn is_raised(&self) -> bool {
        self.state.raised.is_some()
    }
}

/// Whether a man is neither engaged, stunned nor fleeing.
pub fn is_free(unit: &Unit) -> bool {
    unit.is_on_table() && !(unit.in_melee() || unit.is_stunned() || unit.is_fleeing() || unit.is_helpless())
}

/// Whether a figure is on foot, and small enough for ladders and the other pieces.
pub fn can_use_gear(unit: &Unit) -> bool {
    !unit.is_mounted() && !unit.is_aloft() && !unit.presence.illusory && within(unit.body.width(), 1.0)
}

pub fn forbid(condition: bool, reason: &'static str) -> Legal<()> {
    refuse_if(condition, Refusal::Module(reason))
}

/// The pose of a piece or a patch that covers `body`.
pub fn pose_of(body: &Rect) -> Pose {
    Pose::new(body.front(), Angle::of(body.forward))
}

/// `unit`'s pose when he is centered on `at`.
pub fn standing_at(unit: &Unit, at: Vector, facing: Angle) -> Pose {
    Pose::centered(at, facing, unit.layout.depth())
}

impl<'a> Site<'a> {
    /// `None` unless the battle is a siege, and has begun.
    #[inline]
    pub fn of(view: &'a View) -> Option<Self> {
        let state = &view.progress.modules.siege;
        let siege = view.scenario.siege.as_ref().filter(|_| !state.structures.is_empty())?;
        Some(Self { view, siege, state })
    }

    pub fn structure(&self, id: StructureId) -> Structure<'a> {
        Structure { id, built: &self.siege.castle[id.0], state: &self.state.structures[id.0] }
    }

    pub fn piece(&self, id: PieceId) -> Piece<'a> {
        Piece { id, gear: &self.siege.gear[id.0], state: &self.state.pieces[id.0] }
    }

    /// Every structure, standing or fallen.
    pub fn structures(&self) -> impl Iterator<Item = Structure<'a>> + Clone + use<'a> {
        let site = *self;
        (0..self.state.structures.len()).map(move |at| site.structure(StructureId(at)))
    }

    /// The structures that are in the way: those that have not fallen, except open gates.
    pub fn standing(&self) -> impl Iterator<Item = Structure<'a>> + Clone + use<'a> {
        let site = *self;
        self.structures().filter(move |structure| !structure.state.fallen && !site.is_open(*structure))
    }

    pub fn is_open(&self, gate: Structure) -> bool {
        self.view.progress.open_doors.contains(&gate.feature)
    }

    /// The pieces that have not been destroyed.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<'a>> + Clone + use<'a> {
        let site = *self;
        (0..self.state.pieces.len())
            .map(move |at| site.piece(PieceId(at)))
            .filter(|piece| !piece.state.destroyed)
    }

    /// The piece that an order names.
    pub fn own_piece(&self, side: Side, id: PieceId) -> Legal<Piece<'a>> {
        let piece =
            self.pieces().find(|piece| piece.id == id).ok_or(Refusal::Module("There is no such piece"))?;
        forbid(piece.side != side, "That piece is the other side's").map(|()| piece)
    }

    /// The structure that an order names.
    pub fn any_structure(&self, id: StructureId) -> Legal<Structure<'a>> {
        self.structures().nth(id.0).ok_or(Refusal::Module("There is no such structure"))
    }

    pub fn standing_structure(&self, id: StructureId) -> Legal<Structure<'a>> {
        let structure = self.any_structure(id)?;
        forbid(structure.state.fallen, "That has fallen already")?;
        forbid(self.is_open(structure), "The gate is open").map(|()| structure)
    }

    /// The standing section or tower that a point is on. A tower counts before a wall that runs into it.
    pub fn top_at(&self, at: Vector) -> Option<Structure<'a>> {
        let tops = self.standing().filter(|structure| !structure.kind.is_gate() && structure.contains(at));
        tops.min_by_key(|structure| !structure.kind.is_tower())
    }

    /// The structure nearest to a point, standing or fallen.
    pub fn nearest_structure(&self, at: Vector) -> Option<Structure<'a>> {
        self.structures().min_by_key(|structure| Inches::new(structure.body.distance_to(at)))
    }

    /// Whether a point is on the ground beyond the middle of the nearest wall or gate.
    pub fn is_outside(&self, at: Vector) -> bool {
        let walls = self.structures().filter(|structure| !structure.kind.is_tower());
        let nearest = walls.min_by_key(|wall| Inches::new(wall.body.distance_to(at)));
        self.top_at(at).is_none() && nearest.is_none_or(|wall| wall.body.local(at).y > 0.0)
    }

    pub fn height(&self, at: Vector) -> f64 {
        self.floor_height(at).unwrap_or_else(|| self.view.ground().height(at))
    }

    /// The pools of oil that are still closed.
    pub fn pools(&self) -> impl Iterator<Item = Rect> + use<'a> {
        self.state.pools.iter().map(Pool::body)
    }

    /// Everything that can be battered, with the ground that it covers.
    pub fn targets(&self) -> impl Iterator<Item = (Target, Rect)> + use<'a> {
        let structures = self.standing().map(|structure| (Target::Structure(structure.id), structure.body));
        let barricaded = self.structures().filter(|breach| breach.state.barricade.is_some());
        let barricades = barricaded.map(|breach| (Target::Barricade(breach.id), barricade_in(&breach.body)));
        let pieces = self.pieces().filter(|piece| piece.kind != PieceKind::Ladder);
        structures.chain(barricades).chain(pieces.map(|piece| (Target::Piece(piece.id), piece.body())))
    }

    /// The ground that a target covers, if it is still there.
    pub fn body_of(&self, target: Target) -> Option<Rect> {
        self.targets().find(|found| found.0 == target).map(|found| found.1)
    }

    pub fn soundness(&self, target: Target) -> Soundness {
        match target {
            Target::Structure(id) => self.structure(id).state.soundness,
            Target::Barricade(id) => self.structure(id).state.barricade.unwrap_or_default(),
            Target::Piece(id) => self.piece(id).state.soundness,
        }
    }

    /// The defense that a target has when it is undamaged.
    pub fn full_defense(&self, target: Target) -> u32 {
        match target {
            Target::Structure(id) => self.structure(id).defense,
            Target::Barricade(_) => rules::BARRICADE_DEFENSE,
            Target::Piece(id) => self.piece(id).kind.defense().unwrap_or(1),
        }
    }

    pub fn is_wood(&self, target: Target) -> bool {
        match target {
            Target::Structure(id) => self.structure(id).kind.is_wood(),
            Target::Barricade(_) => true,
            Target::Piece(id) => self.piece(id).kind.is_wood(),
        }
    }

    /// The figures on the ground or a top whose centers are in `area`, by id.
    pub fn men_in(&self, area: &Rect) -> Vec<&'a Unit> {
        let near = self.view.units_near(area, 0.0);
        let mut men: Vec<_> =
            near.filter(|man| !man.is_aloft() && area.distance_to(man.body.center) == 0.0).collect();
        men.sort_by_key(|man| man.id);
        men
    }

    /// Whether a base stands at this height, clear of any wall or drop.
    pub fn is_level(&self, body: &Rect, height: f64) -> bool {
        let margin = if height == 0.0 { body.half.x } else { 0.8 * body.half.x };
        let around = (0..8).map(|way| body.center + Angle::new(45.0 * f64::from(way)).forward() * margin);
        around.chain([body.center]).all(|at| self.view.ground().height(at) == height)
    }

    /// The nearest room for `unit` at this height within `reach` of a point, clear of the places at any piece.
    pub fn room_near(&self, unit: &Unit, at: Vector, height: f64, reach: f64) -> Option<Pose> {
        self.room_where(unit, at, reach, |body| self.is_level(body, height))
    }

    /// Moves each of `men` to the nearest room on his level and his side of any wall that is clear of `taken`, and that
    /// `suits` accepts. `None` if one has no such room.
    pub fn make_room(
        &self,
        men: &[&Unit],
        mut taken: Vec<Rect>,
        suits: impl Fn(&Rect) -> bool,
    ) -> Option<Vec<Shift>> {
        let step_aside = |man: &&Unit| {
            let (at, height) = (man.body.center, self.view.ground().height(man.body.center).floor());
            let is_room = |body: &Rect| {
                taken.iter().all(|other| body.is_clear_of(other))
                    && suits(body)
                    && self.is_level(body, height)
                    && walls::between(self.view, at, body.center).is_none()
            };
            let to = self.room_where(man, at, ROOM_RANGE, is_room)?;
            taken.push(man.layout.body(to));
            Some(Shift { unit: man.id, from: man.pose, to })
        };
        men.iter().map(step_aside).collect()
    }

    /// The nearest room for `unit` within `reach` of a point that `suits` accepts, clear of the places at any piece.
    pub fn room_where(
        &self,
        unit: &Unit,
        at: Vector,
        reach: f64,
        suits: impl Fn(&Rect) -> bool,
    ) -> Option<Pose> {
        placing::room_within(self.view, unit, at, reach, |body| {
            suits(body) && self.pieces().all(|piece| !piece.body().overlaps(body))
        })
    }
}

impl Target {
    pub fn name(self, siege: &Siege) -> String {
        match self {
            Self::Structure(id) => siege.castle[id.0].name.clone(),
            Self::Barricade(id) => format!("the barricade at {}", siege.castle[id.0].name),
            Self::Piece(id) => siege.gear[id.0].name.clone(),
        }
    }
}
