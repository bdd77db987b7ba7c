//! Climbing a ladder or a siege tower, the fight at a ladder's head, and toppling.

use super::prelude::*;

/// A man within this many inches of a ladder's foot may climb it, and one who gets over goes no further than this.
pub const CLIMBING_RANGE: f64 = 3.0;
/// The guard is within this many inches of a ladder's head.
pub const GUARD_RANGE: f64 = 1.0;

impl Piece<'_> {
    /// Where a man stands to guard a raised ladder.
    pub fn guards_place(&self) -> Vector {
        self.state.pose.at() + self.state.pose.facing.forward() * 0.6
    }

    /// The men who may climb it in a turn.
    pub fn climbers_a_turn(&self) -> u32 {
        if self.kind == PieceKind::Ladder { 3 } else { 5 }
    }
}

impl<'a> Site<'a> {
    pub fn is_at_head(&self, ladder: Piece, at: Vector) -> bool {
        ladder.place_at(at).is_some_and(|place| place.floor == Floor::Rung && place.offset.y > 0.5)
    }

    /// How far a base is from a ladder's head, if it is on the walkway and near enough to guard it.
    pub fn guarding_distance(&self, ladder: Piece, body: &Rect) -> Option<Inches> {
        let distance = body.distance_to(ladder.state.pose.at());
        (within(distance, GUARD_RANGE) && self.view.ground().height(body.center) == 1.0)
            .then(|| Inches::new(distance))
    }

    pub fn guard(&self, ladder: Piece) -> Option<&'a Unit> {
        let near = self.view.units_near(&Rect::disc(ladder.state.pose.at(), 0.0), GUARD_RANGE + TOLERANCE);
        let enemies = near.filter(|man| man.side() != ladder.side && !man.is_aloft());
        let guards = enemies.filter_map(|man| Some((self.guarding_distance(ladder, &man.body)?, man)));
        guards.min_by_key(|(distance, man)| (*distance, man.id)).map(|guard| guard.1)
    }

    /// The center of the man who would be the guard if an enemy also stood on `body`.
    pub fn guard_among(&self, ladder: Piece, body: &Rect) -> Option<Vector> {
        let distance = self.guarding_distance(ladder, body)?;
        let is_nearer =
            |guard: &&Unit| self.guarding_distance(ladder, &guard.body).is_some_and(|his| his <= distance);
        Some(self.guard(ladder).filter(is_nearer).map_or(body.center, |guard| guard.body.center))
    }

    /// The men on a raised ladder who are still alive, the highest first.
    pub fn climbers(&self, ladder: Piece<'a>) -> Vec<&'a Unit> {
        self.crew(ladder)
            .filter(|(place, man)| place.floor == Floor::Rung && !is_struck(man))
            .map(|it| it.1)
            .collect()
    }

    /// The nearest room on the walkway for a man who comes over the wall at `at`.
    pub fn room_on_walkway(&self, unit: &Unit, at: Vector) -> Option<Pose> {
        let is_joined = |body: &Rect| {
            self.is_level(body, 1.0)
                && crate::battle::scale::man_to_man::walls::between(self.view, at, body.center).is_none()
        };
        self.room_where(unit, at, CLIMBING_RANGE, is_joined)
    }

    /// Where a man on a raised ladder, or at its foot, climbs to in this turn.
    pub fn climb(&self, ladder: Piece<'a>, unit: &Unit) -> Option<(Pose, Going)> {
        let (body, head) = (ladder.body(), ladder.state.pose);
        let is_on_it = ladder.place_at(unit.body.center).is_some();
        let is_full = !is_on_it && ladder.state.climbed >= ladder.climbers_a_turn();
        if ladder.state.raised == Some(self.view.turn()) || is_full {
            return None;
        }
        let highest = *self.empty_places(ladder, Floor::Rung, unit).first()?;
        let is_unguarded = self.is_at_head(ladder, highest) && self.guard(ladder).is_none();
        match is_unguarded.then(|| self.room_on_walkway(unit, head.at())).flatten() {
            Some(room) => Some((room, Going::OverTheWall(ladder.id))),
            None if is_on_it && body.local(highest).y < body.local(unit.body.center).y + 0.5 => None,
            None => Some((standing_at(unit, highest, head.facing), Going::ToPlace(ladder.id, Floor::Rung))),
        }
    }

    /// The steps that follow when a man is killed in melee on `body`.
    pub(super) fn after_death(&self, dead: &Unit, body: &Rect) -> Option<SiegeStep> {
        self.pieces().filter(Piece::is_raised).find_map(|ladder| match dead.side() == ladder.side {
            true => self.is_at_head(ladder, body.center).then_some(SiegeStep::Topple(ladder.id)),
            false => self
                .guarding_distance(ladder, body)
                .map(|_| SiegeStep::TakePlace((ladder.id, body.center.into()))),
        })
    }
}

/// A guard who has killed the top climber tries to push the ladder over.
pub fn topple(In(id): In<PieceId>, view: Res<View>, mut figures: Units<SingleFigure>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    let ladder = site.piece(id);
    let Some(guard) = site.guard(ladder).filter(|_| ladder.is_raised()) else { return };
    let die = work.referee.dice.d6();
    let climbers = if die >= rules::TOPPLES { site.climbers(ladder) } else { Vec::new() };
    let killed = work.crush(climbers.first().copied()).pop();
    let stunned = climbers.get(1).map(|man| man.id);
    if let Some(person) = stunned.and_then(|man| figures.of(man).0.as_mut()) {
        // The count goes down at the end of this turn, so he loses the next.
        person.man.stunned = 2;
    }
    work.record(site, Event::ToppleTried { piece: id, unit: guard.id, die, killed, stunned });
    work.referee.then_all(killed.map(|_| Step::TakeLosses(())));
}

/// A top climber who has killed the guard takes his place.
pub fn take_place(In((id, at)): In<(PieceId, Point)>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    let ladder = site.piece(id);
    let top = site.climbers(ladder).into_iter().find(|man| site.is_at_head(ladder, man.body.center));
    let Some(climber) = top.filter(|man| man.activity.fought && !man.in_melee()) else { return };
    let pose = standing_at(climber, at.vector(), ladder.state.pose.facing);
    if Mover::of(&view, climber).room_for(&climber.layout.body(pose)).is_ok() {
        work.duties.of(climber.id).task = None;
        work.shift(site, climber, pose, Going::InPlaceOfGuard(id));
    }
}
