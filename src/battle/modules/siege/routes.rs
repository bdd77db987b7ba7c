//! The way that a piece takes to its destination: over a bridge, round other pieces, and square up to a wall.

use pathfinding::prelude::astar;

use super::prelude::*;
use crate::rules::Walker;

/// The gap left between a piece and the structure that it touches, in inches.
const DOCKED: f64 = 0.02;
/// A route is tested at points this many inches apart.
pub const STRIDE: f64 = 0.25;
/// A piece's outline is tested for ditches at points no further apart than this.
const WHEELS: f64 = 1.0;

impl<'a> Site<'a> {
    /// The destination that is meant by sending a piece to `at`.
    pub fn destination(&self, piece: Piece, at: Vector) -> Legal<Destination> {
        forbid(piece.is_burning(), "It is on fire")?;
        forbid(piece.is_raised(), "The ladder is raised")?;
        forbid(self.view.ground().height(piece.body().center) > 0.0, "A catapult on a top cannot move")?;
        refuse_if(!Rect::disc(at, 0.0).is_on(self.view.ground().size), Refusal::Stopped(Stop::Edge))?;
        let near =
            self.standing().filter(|it| piece.kind.is_for_assault() && it.body.distance_to(at) <= TOUCHING);
        let against = near.min_by_key(|structure| Inches::new(structure.body.distance_to(at)));
        let needs_a_walkway = piece.kind != PieceKind::Ram && against.is_some_and(|it| !it.kind.is_section());
        forbid(needs_a_walkway, "Ladders and siege towers reach only a section of wall")?;
        Ok(Destination { at: at.into(), against: against.map(|structure| structure.id) })
    }

    /// The nearest structure at which a ladder, a ram or a siege tower is of use, and which it can reach.
    pub fn usual_destination(&self, piece: Piece) -> Option<Destination> {
        let from = piece.body().center;
        let suits = |it: &Structure| {
            piece.kind.is_for_assault() && (it.kind.is_section() || piece.kind == PieceKind::Ram)
        };
        let mut structures: Vec<_> = self.standing().filter(suits).collect();
        let is_second_best = |it: &Structure| piece.kind == PieceKind::Ram && !it.kind.is_gate();
        structures.sort_by_key(|it| (is_second_best(it), Inches::new(it.body.distance_to(from))));
        let mut destinations = structures
            .into_iter()
            .map(|it| Destination { at: it.body.nearest(from).into(), against: Some(it.id) });
        destinations.find(|&destination| self.route(piece, &self.berth(piece, destination)).is_some())
    }

    /// Where a piece will stand at its destination. At a structure, that is the nearest place that is not taken.
    pub fn berth(&self, piece: Piece, destination: Destination) -> Rect {
        let (at, body) = (destination.at.vector(), piece.body());
        let Some(structure) = destination.against.map(|id| self.structure(id)) else {
            return Rect { center: at, forward: self.facing_at(piece, at).forward(), ..body };
        };
        let berth = |aside: f64| {
            let face = structure.face_near(at + structure.body.right() * aside, body.half.x + DOCKED);
            piece.body_at(face.shifted(face.facing.forward() * -DOCKED))
        };
        let is_free = |berth: &Rect| {
            self.pieces().all(|other| other.id == piece.id || !other.body().overlaps(berth))
                && self.pools().all(|pool| !pool.overlaps(berth))
                && self.is_passable(piece, berth)
        };
        let mut berths = [0.0, -1.1, 1.1, -2.2, 2.2, -3.3, 3.3].into_iter().map(berth);
        berths.find(is_free).unwrap_or_else(|| berth(0.0))
    }

    /// The attacker's pieces face the nearest wall, and the garrison's keep their facing.
    pub fn facing_at(&self, piece: Piece, at: Vector) -> Angle {
        let wall =
            self.nearest_structure(at).filter(|_| piece.side == self.siege.attacker && self.is_outside(at));
        wall.map_or(piece.state.pose.facing, |wall| wall.face_near(at, 0.0).facing)
    }

    /// Whether the terrain lets a piece stand on `body`. A ladder can be carried through a ditch.
    pub fn is_passable(&self, piece: Piece, body: &Rect) -> bool {
        let (ground, is_carried) = (self.view.ground(), piece.kind == PieceKind::Ladder);
        let is_a_gap = |kind: TerrainKind| {
            kind == TerrainKind::Moat || kind.is_water() || (kind == TerrainKind::Ditch && !is_carried)
        };
        let is_bridged = || {
            let [across, deep] = (body.half * 2.0 / WHEELS).ceil().to_array().map(|count| count as i32);
            let points = (0..=across).flat_map(|x| {
                (0..=deep).map(move |y| {
                    Vector::new(f64::from(x) / f64::from(across), f64::from(y) / f64::from(deep))
                })
            });
            let mut points = points.map(|share| body.world((share * 2.0 - 1.0) * (body.half - 0.05)));
            points.all(|at| !ground.has(at, is_a_gap) || ground.has(at, TerrainKind::is_crossing))
        };
        let mut near = self.view.features_along(body.center, body.center, body.half.length());
        body.is_on(ground.size)
            && near.all(|feature| {
                let kind = feature.kind;
                let is_closed = kind.is_closed(if is_carried { Walker::Single } else { Walker::Engine })
                    || kind.is_raised()
                    || kind == TerrainKind::Stair;
                !((is_closed || is_a_gap(kind)) && feature.region.overlaps(body))
                    || (!is_closed && is_bridged())
            })
    }

    /// The pieces and pools that a piece cannot pass through. Ladders pass, and are passed, unless they are raised.
    fn in_the_way(&self, piece: Piece<'a>) -> Vec<Rect> {
        let blocks = |other: &Piece| {
            other.id != piece.id
                && piece.kind != PieceKind::Ladder
                && (other.kind != PieceKind::Ladder || other.is_raised())
        };
        let things = self.pieces().filter(blocks).map(|other| other.body()).chain(self.pools());
        things.filter(|thing| !thing.overlaps(&piece.body())).collect()
    }

    /// How far a piece that faces as `body` does can go from its center straight toward `to`.
    pub fn clear_distance(&self, piece: Piece<'a>, body: &Rect, to: Vector) -> f64 {
        let (way, length) = (to - body.center).normalize_and_length();
        let things = self.in_the_way(piece).into_iter();
        let open = things.filter_map(|thing| body.sweep(way, length, &thing)).fold(length, f64::min);
        let steps = (1..=(open / STRIDE).ceil() as u32).map(|step| (f64::from(step) * STRIDE).min(open));
        steps.take_while(|&gone| self.is_passable(piece, &body.shifted(way * gone))).last().unwrap_or(0.0)
    }

    /// The points through which a piece's center goes to `berth`, or `None` if it cannot get there.
    pub fn route(&self, piece: Piece<'a>, berth: &Rect) -> Option<Vec<Vector>> {
        let (start, half) = (piece.body().center, berth.half);
        let is_clear = |from: Vector, to: Vector| {
            within(from.distance(to), self.clear_distance(piece, &Rect { center: from, ..*berth }, to))
        };
        if !self.is_passable(piece, berth) {
            return None;
        } else if is_clear(start, berth.center) {
            return Some(vec![berth.center]);
        }
        let crossings = self.view.ground().features.iter().filter(|feature| feature.kind.is_crossing());
        let ends = crossings.flat_map(|crossing| {
            let middle = crossing.region.middle();
            let reach = crossing
                .region
                .outline()
                .iter()
                .map(|&at| (at - middle).dot(berth.forward))
                .fold(0.0, f64::max);
            [-1.0, 1.0].map(|end| middle + berth.forward * end * (reach + half.y))
        });
        let corners = self.in_the_way(piece).into_iter().flat_map(|thing| {
            let clear = Vector::new(thing.extent(berth.right()), thing.extent(berth.forward)) + half + 0.1;
            Rect::facing(thing.center, berth.forward, clear).corners()
        });
        let lined_up = [1.0, 3.0].map(|back| berth.center - berth.forward * back);
        let on_crossings = self
            .view
            .ground()
            .features
            .iter()
            .filter(|it| it.kind.is_crossing())
            .map(|it| it.region.middle());
        let turns = ends
            .chain(on_crossings)
            .chain(corners)
            .chain(lined_up)
            .filter(|&at| self.is_passable(piece, &Rect { center: at, ..*berth }));
        let points: Vec<_> = [start, berth.center].into_iter().chain(turns).collect();
        let cost = |from: usize, to: usize| (points[from].distance(points[to]) * 100.0) as u32;
        let onward = |&from: &usize| {
            let clear = (1..points.len()).filter(|&to| to != from && is_clear(points[from], points[to]));
            clear.map(|to| (to, cost(from, to))).collect::<Vec<_>>()
        };
        let (path, _) = astar(&0, onward, |&from| cost(from, 1), |&at| at == 1)?;
        Some(path[1..].iter().map(|&at| points[at]).collect())
    }
}
