//! Moving a piece with the men at its places, and raising a ladder.

use super::places::{Place, floors, solid_part};
use super::prelude::*;
use super::routes::STRIDE;
use crate::battle::core::fire::pass_through;

use crate::battle::scale::man_to_man::engagement;

/// One turn's movement of a piece.
#[derive(Clone, Debug)]
pub struct Push {
    /// Its poses, from where it stands to where it stops.
    pub path: Vec<Pose>,
    pub men: Vec<Shift>,
    pub pushers: Vec<UnitId>,
    /// The friends who must make room for it.
    pub aside: Vec<Shift>,
    pub against: Option<StructureId>,
    pub arrives: bool,
}

impl<'a> Site<'a> {
    /// The men at a piece's ground places who still have their whole move.
    pub fn pushers(&self, piece: Piece<'a>) -> Vec<&'a Unit> {
        let is_fresh = |man: &Unit| {
            movement::free_to_march(self.view, man).is_ok()
                && !man.in_melee()
                && man.used(self.view.options()) == Inches::ZERO
        };
        let crew = self.crew(piece).filter(|(place, man)| place.floor == Floor::Ground && is_fresh(man));
        crew.map(|(_, man)| man).collect()
    }

    /// The inches that these men move a piece in a turn.
    pub fn pace(&self, piece: Piece, pushers: &[&Unit]) -> f64 {
        let march =
            pushers.iter().map(|man| man.march()).chain(piece.engine.as_ref().map(|it| it.pace.march)).min();
        piece.kind.pace(pushers.len(), march.map_or(0.0, Inches::get))
    }

    /// The men who move with a piece, and the places that they will have.
    fn riders(&self, piece: Piece<'a>, pushers: &[&'a Unit]) -> Vec<(Place, &'a Unit)> {
        let pushing = floors(piece.kind)[0].iter().copied().zip(pushers.iter().copied());
        pushing.chain(self.crew(piece).filter(|(place, _)| place.floor != Floor::Ground)).collect()
    }

    /// This turn's movement of a piece toward its destination.
    pub fn plan_push(&self, piece: Piece<'a>, destination: Destination) -> Legal<Push> {
        forbid(piece.is_burning(), "It is on fire")?;
        forbid(piece.is_raised(), "The ladder is raised")?;
        forbid(piece.state.moved == Some(self.view.turn()), "It has moved this turn")?;
        self.plan_share(piece, destination, &self.pushers(piece), 1.0)
    }

    /// The movement of a piece for this share of its pushers' turn.
    fn plan_share(
        &self,
        piece: Piece<'a>,
        destination: Destination,
        pushers: &[&'a Unit],
        share: f64,
    ) -> Legal<Push> {
        let (pace, riders) = (self.pace(piece, pushers) * share, self.riders(piece, pushers));
        forbid(pace == 0.0, "It needs more men who are at their places and have not moved")?;
        forbid(riders.iter().any(|(_, man)| man.in_melee()), "The men aboard are in melee")?;
        let berth = self.berth(piece, destination);
        let corners = self.route(piece, &berth).unwrap_or_else(|| vec![berth.center]);
        let stops = self.stops(piece, Rect { center: piece.body().center, ..berth }, &corners, pace, &riders);
        let mut fitting = (0..stops.len())
            .rev()
            .filter_map(|at| Some((at, self.displaced_by(piece, &stops[at].0, &riders)?)));
        let (last, aside) = fitting.next().ok_or(Refusal::Module("There is no room for it"))?;
        let end = stops[last].0;
        let arrives = end.center.distance(berth.center) < TOLERANCE;
        let end = if arrives { berth } else { end };
        let stays = end.center.distance(piece.body().center) < 0.01;
        forbid(stays && !(arrives && destination.against.is_some()), "It can go no further")?;
        let turns = stops[..last].iter().filter(|stop| stop.1).map(|stop| pose_of(&stop.0));
        Ok(Push {
            path: [piece.state.pose].into_iter().chain(turns).chain([pose_of(&end)]).collect(),
            men: shifts(&riders, &piece.body_at(pose_of(&end))),
            pushers: pushers.iter().map(|man| man.id).collect(),
            aside,
            against: destination.against.filter(|_| arrives),
            arrives,
        })
    }

    /// The first half of this turn's movement, if the pushers would take pass-through fire at its end.
    fn half_under_fire(&self, piece: Piece<'a>, destination: Destination) -> Option<Push> {
        // Whoever pushes a mantlet, a ram or a siege tower is sheltered by it.
        let is_open = piece.kind == PieceKind::Ladder || piece.kind.is_engine();
        let half = is_open.then(|| self.plan_share(piece, destination, &self.pushers(piece), 0.5))?.ok()?;
        let is_exposed = |shift: &Shift| {
            let mut man = self.view[shift.unit].at(shift.to);
            man.state.activity.marched = true;
            !pass_through::shots_at(self.view, &man).is_empty()
        };
        (!half.arrives && half.men.iter().any(is_exposed)).then_some(half)
    }

    /// Each place along a route at which the piece could stop in this turn, and whether the route turns there.
    fn stops(
        &self,
        piece: Piece<'a>,
        mut body: Rect,
        corners: &[Vector],
        mut left: f64,
        riders: &[(Place, &Unit)],
    ) -> Vec<(Rect, bool)> {
        let (mut stops, enemy) = (vec![(body, false)], riders[0].1);
        for &corner in corners {
            let (start, (way, length)) = (body, (corner - body.center).normalize_and_length());
            let (open, mut gone) = (self.clear_distance(piece, &start, corner), 0.0);
            while gone < open - 1e-9 {
                let is_slow = self.view.ground().has(body.center, TerrainKind::halves_speed)
                    && !self.view.ground().has(body.center, TerrainKind::is_crossing);
                let rate = if is_slow { 2.0 } else { 1.0 };
                // The last sliver of a route is free, so that a piece that is 12″ from a wall gets there in 12″.
                let step = if open - gone < STRIDE / 4.0 {
                    open - gone
                } else {
                    STRIDE.min(open - gone).min(left / rate)
                };
                let next = start.shifted(way * (gone + step));
                let near: Vec<_> = self.view.opponents_near(enemy, next, enemy.zone.0.get() + 1.5).collect();
                let bases = || {
                    riders
                        .iter()
                        .map(|(place, man)| (*man, Rect { center: next.world(place.offset), ..man.body }))
                };
                let collides =
                    |foe: &&Unit| foe.body.overlaps(&next) || bases().any(|base| foe.body.overlaps(&base.1));
                if step < 1e-6 || near.iter().any(collides) {
                    return stops;
                }
                (body, gone, left) = (next, gone + step, (left - step * rate).max(0.0));
                stops.push((body, within(length, gone)));
                if bases().any(|(man, base)| {
                    near.iter().any(|foe| engagement::in_reach(self.view, man, &base, foe))
                }) {
                    return stops;
                }
            }
            if !within(length, open) {
                break;
            }
        }
        stops
    }

    /// The friends who would have to make room for a piece and its men on `body`. `None` if it cannot stop there.
    fn displaced_by(&self, piece: Piece, body: &Rect, riders: &[(Place, &Unit)]) -> Option<Vec<Shift>> {
        let height = self.view.ground().height(body.center);
        let bases: Vec<_> =
            riders.iter().map(|(place, man)| Rect { center: body.world(place.offset), ..man.body }).collect();
        let stands = |(base, (_, man)): (&Rect, &(Place, &Unit))| {
            base.is_on(self.view.ground().size)
                && self.is_level(&Rect { half: base.half * 0.9, ..*base }, height)
                && Mover::of(self.view, man).closed_under(base).is_none()
        };
        let covers = |other: &Rect| other.overlaps(body) || bases.iter().any(|base| base.overlaps(other));
        let mut others = self.pieces().filter(|other| other.id != piece.id);
        if !bases.iter().zip(riders).all(stands) || others.any(|other| covers(&other.body())) {
            return None;
        }
        let solid = solid_part(piece.kind, body, false);
        let is_in_the_way = |man: &&Unit| {
            let covered =
                if can_use_gear(man) || piece.kind == PieceKind::Ladder { solid } else { Some(*body) };
            !man.is_aloft()
                && riders.iter().all(|rider| rider.1.id != man.id)
                && bases.iter().chain(&covered).any(|base| !man.body.is_clear_of(base))
        };
        let gives_way = |man: &Unit| {
            man.side() == piece.side
                && !man.in_melee()
                && self.post_of(man).is_none_or(|post| post.0.id == piece.id)
        };
        let mut men: Vec<_> = self.view.units_near(body, 2.0).filter(is_in_the_way).collect();
        men.sort_by_key(|man| man.id);
        men.iter()
            .all(|man| gives_way(man))
            .then(|| self.make_room(&men, [&bases[..], &[*body]].concat(), |_| true))?
    }

    /// Puts a piece and all the men at its places on `body`, as when it is deployed.
    pub fn plan_carrying(&self, piece: Piece<'a>, body: &Rect) -> Legal<Push> {
        let riders: Vec<_> = self.crew(piece).collect();
        let aside =
            self.displaced_by(piece, body, &riders).ok_or(Refusal::Module("There is no room for it"))?;
        let (path, men) =
            (vec![piece.state.pose, pose_of(body)], shifts(&riders, &piece.body_at(pose_of(body))));
        Ok(Push { path, men, pushers: Vec::new(), aside, against: None, arrives: true })
    }
}

fn shifts(riders: &[(Place, &Unit)], body: &Rect) -> Vec<Shift> {
    let shift = |&(place, man): &(Place, &Unit)| Shift {
        unit: man.id,
        from: man.pose,
        to: standing_at(man, body.world(place.offset), Angle::of(body.forward)),
    };
    riders.iter().map(shift).collect()
}

pub fn make(site: Site, piece: PieceId, push: Push, work: &mut Work) {
    let Push { path, men, pushers, aside, against, .. } = push;
    for &man in &pushers {
        let activity = work.activities.of(man);
        (activity.marched, activity.spent) = (true, site.view[man].march());
        activity.set_idle();
    }
    work.record(site, Event::Pushed { piece, path, men, aside, pushers: pushers.len() as u32, against });
}

/// Moves a piece toward its destination, if it has one and has the men.
pub fn push(In(id): In<PieceId>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    let piece = site.piece(id);
    let Some(destination) = piece.state.destination else { return };
    let is_there = piece.state.against.is_some() && piece.state.against == destination.against;
    let Ok(push) = site.plan_push(piece, destination) else { return };
    if is_there && piece.kind != PieceKind::Ladder {
        return;
    }
    let Some(half) = site.half_under_fire(piece, destination) else {
        return finish(site, piece, push, &mut work);
    };
    let pushers = half.pushers.clone();
    make(site, id, half, &mut work);
    work.referee
        .then_all(pushers.iter().flat_map(|&man| [Step::OfferPassThrough(man), Step::TakeLosses(())]));
    work.referee.then(SiegeStep::PushOn((id, pushers)));
}

/// After pass-through fire, the pushers who are left make the second half of the move.
pub fn push_on(In((id, pushers)): In<(PieceId, Vec<UnitId>)>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    let piece = site.piece(id);
    let pushers: Vec<_> = site
        .crew(piece)
        .map(|(_, man)| man)
        .filter(|man| pushers.contains(&man.id) && is_free(man))
        .collect();
    if let Some(Ok(push)) = piece.state.destination.map(|to| site.plan_share(piece, to, &pushers, 0.5)) {
        finish(site, piece, push, &mut work);
    }
}

/// Makes a piece's last movement of the turn. A ladder that comes to a section is raised.
fn finish(site: Site, piece: Piece, push: Push, work: &mut Work) {
    let id = piece.id;
    if push.arrives && push.against.is_none() {
        work.piece(id).destination = None;
    }
    let raises = piece.kind == PieceKind::Ladder && push.against.is_some();
    make(site, id, push, work);
    work.referee.then_all(raises.then_some(SiegeStep::Raise(id)));
}

/// Raises a ladder that its bearers have brought to a section, if the ground under it is clear.
pub fn raise(In(id): In<PieceId>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    let (ladder, body) = (site.piece(id), site.piece(id).body());
    let mut under: Vec<_> =
        view.units_near(&body, 0.0).filter(|man| !man.is_aloft() && man.body.overlaps(&body)).collect();
    under.sort_by_key(|man| man.id);
    let is_clear = under.iter().all(|man| man.side() == ladder.side && !man.in_melee())
        && site.pools().all(|pool| !pool.overlaps(&body));
    let aside = is_clear.then(|| site.make_room(&under, Vec::new(), |_| true)).flatten();
    if let Some((section, aside)) = ladder.state.against.zip(aside) {
        work.record(site, Event::Raised { piece: id, section, aside });
    }
}
