//! The places at a piece. A man who stands at one pushes it, serves it, climbs it or shelters behind it.

use super::prelude::*;

/// A man whose center is this near a place is at it.
const AT: f64 = 0.06;

#[derive(Clone, Copy)]
pub struct Place {
    pub floor: Floor,
    /// From the piece's center: to the right, and forward.
    pub offset: Vector,
}

const fn places<const N: usize>(floor: Floor, offsets: [(f64, f64); N]) -> [Place; N] {
    let (mut all, mut at) = ([Place { floor, offset: Vector::ZERO }; N], 0);
    while at < N {
        all[at].offset = Vector::new(offsets[at].0, offsets[at].1);
        at += 1;
    }
    all
}

const BEARERS: [Place; 2] = places(Floor::Ground, [(0.0, 1.0), (0.0, -1.0)]);
/// The highest first.
const RUNGS: [Place; 3] = places(Floor::Rung, [(0.0, 1.0), (0.0, 0.0), (0.0, -1.0)]);
/// The man in the middle has the loophole.
const MANTLET: [Place; 3] = places(Floor::Ground, [(0.0, -0.67), (-1.0, -0.67), (1.0, -0.67)]);
const ENGINE: [Place; 4] = places(Floor::Ground, [(-1.22, 0.5), (1.22, 0.5), (-1.22, -0.5), (1.22, -0.5)]);
const RAM: [Place; 8] = places(
    Floor::Ground,
    [(-0.5, 1.5), (0.5, 1.5), (-0.5, 0.5), (0.5, 0.5), (-0.5, -0.5), (0.5, -0.5), (-0.5, -1.5), (0.5, -1.5)],
);
const PUSHERS: [Place; 8] = places(
    Floor::Ground,
    [
        (-0.5, -0.5),
        (0.5, -0.5),
        (-1.5, -0.5),
        (1.5, -0.5),
        (-0.5, -1.5),
        (0.5, -1.5),
        (-1.5, -1.5),
        (1.5, -1.5),
    ],
);
const DECK: [Place; 5] = places(Floor::Deck, [(0.0, 1.5), (-1.0, 1.5), (1.0, 1.5), (-2.0, 1.5), (2.0, 1.5)]);
const TOP: [Place; 3] = places(Floor::Top, [(0.0, 0.5), (-1.5, 0.5), (1.5, 0.5)]);

/// The places of a piece that is not a raised ladder, floor by floor.
pub fn floors(kind: PieceKind) -> &'static [&'static [Place]] {
    match kind {
        PieceKind::Ladder => &[&BEARERS],
        PieceKind::Mantlet => &[&MANTLET],
        PieceKind::Ram => &[&RAM],
        PieceKind::SiegeTower => &[&PUSHERS, &DECK, &TOP],
        _ => &[&ENGINE],
    }
}

/// The part of a piece on `body` that a man on foot cannot walk through.
pub fn solid_part(kind: PieceKind, body: &Rect, raised: bool) -> Option<Rect> {
    match kind {
        PieceKind::Ladder => raised.then_some(*body),
        PieceKind::Ram => None,
        PieceKind::SiegeTower => {
            Some(Rect::facing(body.world(Vector::Y * 1.01), body.forward, Vector::new(body.half.x, 0.99)))
        }
        _ => Some(*body),
    }
}

impl Piece<'_> {
    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let floors: &[&[Place]] = if self.is_raised() { &[&RUNGS] } else { floors(self.kind) };
        floors.iter().flat_map(|floor| floor.iter().copied())
    }

    /// The place that a man centered on this point is at.
    pub fn place_at(&self, at: Vector) -> Option<Place> {
        let local = (at.distance_squared(self.state.pose.at()) < 25.0).then(|| self.body().local(at))?;
        self.places().find(|place| place.offset.distance(local) < AT)
    }

    /// Where those who climb it start from.
    pub fn foot(&self) -> Vector {
        let body = self.body();
        body.world(Vector::NEG_Y * body.half.y)
    }
}

impl<'a> Site<'a> {
    pub fn man_at(&self, at: Vector) -> Option<&'a Unit> {
        let mut near = self.view.units_near(&Rect::disc(at, AT), 0.0);
        near.find(|man| man.body.center.distance(at) < AT && can_use_gear(man))
    }

    /// The men of its side who are at a piece's places, in the order of the places.
    pub fn crew(&self, piece: Piece<'a>) -> impl Iterator<Item = (Place, &'a Unit)> + use<'a> {
        let (site, body) = (*self, piece.body());
        let men =
            piece.places().filter_map(move |place| Some((place, site.man_at(body.world(place.offset))?)));
        men.filter(move |(_, man)| man.side() == piece.side)
    }

    /// The piece at which a man has a place, and that place.
    pub fn post_of(&self, unit: &Unit) -> Option<(Piece<'a>, Place)> {
        let mut own = self.pieces().filter(|piece| piece.side == unit.side());
        own.find_map(|piece| Some((piece, piece.place_at(unit.body.center)?))).filter(|_| can_use_gear(unit))
    }

    /// Whether a man is on a ladder, or on the deck or the top of a siege tower.
    pub fn is_climbing(&self, unit: &Unit) -> bool {
        self.post_of(unit).is_some_and(|(_, place)| place.floor != Floor::Ground)
    }

    /// The centers of the places on one floor that have room for `unit`, in their order.
    pub fn empty_places(&self, piece: Piece, floor: Floor, unit: &Unit) -> Vec<Vector> {
        let (body, ground) = (piece.body(), self.view.ground());
        let has_room = |&at: &Vector| {
            let base = Rect { center: at, ..unit.body };
            self.view.obstacles(unit, &base, 0.0).all(|(_, other)| base.is_clear_of(&other))
                && base.is_on(ground.size)
                && self.pools().all(|pool| !pool.overlaps(&base) || pool.overlaps(&unit.body))
                && self.is_level(&Rect { half: base.half * 0.9, ..base }, ground.height(body.center))
                && Mover::of(self.view, unit).closed_under(&base).is_none()
        };
        let places = piece.places().filter(|place| place.floor == floor);
        places.map(|place| body.world(place.offset)).filter(has_room).collect()
    }

    /// The siege tower over a point, and how far the point is from its front.
    fn tower_at(&self, at: Vector) -> Option<f64> {
        let towers =
            self.pieces().filter(|piece| piece.kind == PieceKind::SiegeTower).map(|tower| tower.body());
        towers.filter(|body| body.distance_to(at) == 0.0).map(|body| body.half.y - body.local(at).y).next()
    }

    /// The height of a siege tower's deck or top, if the point is on one.
    pub fn floor_height(&self, at: Vector) -> Option<f64> {
        self.tower_at(at).filter(|&back| back < 2.0).map(|back| if back < 1.0 { 1.0 } else { 2.0 })
    }

    /// Whether a point is beneath a ram, or on any floor of a siege tower but its top.
    pub fn is_roofed(&self, at: Vector) -> bool {
        let under_a_ram = |piece: Piece| piece.kind == PieceKind::Ram && piece.body().distance_to(at) == 0.0;
        self.tower_at(at).is_some_and(|back| !(1.0..2.0).contains(&back)) || self.pieces().any(under_a_ram)
    }

    /// The pieces and the pools near `body` that `unit` cannot walk through.
    pub fn obstacles(&self, unit: &Unit, body: &Rect, reach: f64) -> Vec<Rect> {
        if unit.is_aloft() {
            return Vec::new();
        }
        let near = self
            .pieces()
            .filter(|piece| piece.state.pose.at().distance(body.center) < reach + body.half.x + 6.0);
        let solid = near.filter_map(|piece| {
            match (can_use_gear(unit) && !piece.is_burning()) || piece.kind == PieceKind::Ladder {
                true => solid_part(piece.kind, &piece.body(), piece.is_raised()),
                false => Some(piece.body()),
            }
        });
        // One who is in a thing already, such as a man on a ladder, is not kept out of it.
        solid.chain(self.pools()).filter(|solid| solid.distance_to(unit.body.center) > 0.0).collect()
    }
}
