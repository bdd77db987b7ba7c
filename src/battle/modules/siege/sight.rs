//! Who can see, shoot and fight whom across the levels of a castle, and what roofs and mantlets stop.

use super::prelude::*;
use crate::battle::scale::man_to_man::walls::{self, STEP};
use crate::geometry::Region;
use crate::rules::man_to_man::Cover;

/// The higher of two men sees the other only if his center is within this many inches of the edge.
pub const PARAPET: f64 = 1.0;
/// A man within this many inches behind a mantlet has soft cover.
const MANTLET_COVER: f64 = 3.0;
/// Two men on a stair can fight if their heights differ by no more than this.
const STAIR_REACH: f64 = 0.66;

impl Site<'_> {
    /// Refuses a line between two points on which neither can see the other.
    pub fn check_sight(&self, from: Vector, to: Vector) -> Legal<()> {
        let heights = [from, to].map(|at| self.height(at));
        let ((high, low), level) =
            (if heights[0] >= heights[1] { (from, to) } else { (to, from) }, heights[0].max(heights[1]));
        if let Some(kind) = walls::between(self.view, from, to) {
            return Err(Refusal::OutOfSight(kind));
        }
        let line = Rect::along(from, to, 0.0);
        let screens = |tower: Piece| {
            let body = tower.body();
            tower.kind == PieceKind::SiegeTower
                && body.overlaps(&line)
                && body.distance_to(from).min(body.distance_to(to)) > 0.0
        };
        forbid(self.pieces().any(screens), "A siege tower is in the way")?;
        if level < 1.0 || (heights[0] - heights[1]).abs() < STEP {
            return Ok(());
        }
        let as_high = self.view.features_along(high, low, 0.0).filter(|it| it.kind.top() >= level);
        let mut spans: Vec<_> = as_high
            .flat_map(|it| it.region.spans(high, low).into_iter().map(move |span| (span, it)))
            .collect();
        spans.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        let (mut leaves, mut top) = (0.0_f64, None);
        for ((start, end), feature) in spans {
            refuse_if(
                start > leaves + 0.02 || feature.kind == TerrainKind::Gate,
                Refusal::OutOfSight(feature.kind),
            )?;
            if end > leaves {
                (leaves, top) = (end, Some(&feature.region));
            }
        }
        let exit = high + (low - high).normalize_or_zero() * leaves;
        let from_edge = top.map_or(0.0, |top| distance_to_edge(top, exit, high));
        forbid(!within(from_edge, PARAPET), "The higher man is more than 1″ from the edge, and out of sight")
    }

    pub fn line_of_fire(&self, from: &Rect, to: &Rect) -> Legal<LineOfFire> {
        forbid(self.is_roofed(from.center), "Nobody shoots from under a roof")?;
        forbid(self.is_roofed(to.center), "He is under a roof")?;
        self.check_sight(from.center, to.center)?;
        let [own, his] = [from, to].map(|body| self.height(body.center));
        let mut cover = (his >= 1.0 && his > own + STEP).then_some(Cover::Soft);
        let line = Rect::along(from.center, to.center, 0.0);
        for screen in self.screens().filter(|screen| screen.overlaps(&line)) {
            let behind =
                |body: &Rect, inches| screen.local(body.center).y < 0.0 && screen.is_within(body, inches);
            let at_the_loophole = screen.local(from.center).x.abs() < 0.6;
            forbid(
                behind(from, 0.1) && !at_the_loophole,
                "Only the man in the middle shoots from a mantlet",
            )?;
            forbid(behind(to, 0.1), "He is safe behind a mantlet or a barricade")?;
            cover = cover.max(behind(to, MANTLET_COVER).then_some(Cover::Soft));
        }
        let is_level = (own - his).abs() < STEP || own.max(his) < 1.0;
        Ok(LineOfFire { blocked_at: is_level.then_some(own), may_loft: own < 1.0, cover })
    }

    /// The mantlets, and each half of each barricade.
    fn screens(&self) -> impl Iterator<Item = Rect> {
        let barricades = self.structures().filter(|breach| breach.state.barricade.is_some());
        let halves = barricades.map(|breach| barricade_in(&breach.body)).flat_map(|whole| {
            let half = Vector::new(whole.half.x / 2.0, whole.half.y);
            [-half.x, half.x].map(|aside| Rect::facing(whole.world(Vector::X * aside), whole.forward, half))
        });
        self.pieces().filter(|piece| piece.kind == PieceKind::Mantlet).map(|piece| piece.body()).chain(halves)
    }

    /// Whether two bases are on levels between which there is no melee.
    pub fn are_parted(&self, bases: [&Rect; 2]) -> bool {
        let heights = bases.map(|body| self.height(body.center));
        let ([low, high], [below, above]) = if heights[0] <= heights[1] {
            (bases, heights)
        } else {
            ([bases[1], bases[0]], [heights[1], heights[0]])
        };
        if above < 1.0 {
            return above - below > STAIR_REACH;
        }
        let is_unbroken = || {
            (1..8).all(|eighth| {
                self.height(low.center.lerp(high.center, f64::from(eighth) / 8.0)) >= below - STEP
            })
        };
        if above - below <= STAIR_REACH {
            // The gap between a siege tower's deck and the wall that it touches is no break.
            let docked = |body: &Rect| {
                self.pieces()
                    .any(|tower| tower.state.against.is_some() && tower.place_at(body.center).is_some())
            };
            return !(is_unbroken() || (above == 1.0 && bases.into_iter().any(docked)));
        }
        if below == 1.0 {
            let tower = self.top_at(high.center).filter(|_| self.floor_height(low.center).is_none());
            let meet = tower.is_some_and(|tower| tower.body.is_within(low, 1.0) && low.is_within(high, 2.0));
            return !(meet && is_unbroken());
        }
        let across = |ladder: Piece| {
            self.is_at_head(ladder, low.center)
                && self.guard_among(ladder, high).is_some_and(|at| at == high.center)
        };
        !self.pieces().filter(Piece::is_raised).any(across)
    }

    /// Whether a base is safe from a blast whose thrower and aim are the ends of `line`.
    pub fn is_sheltered(&self, kind: BlastKind, [from, aim]: [Vector; 2], base: &Rect) -> bool {
        match kind {
            BlastKind::Stone | BlastKind::Rock | BlastKind::Fireball => self.is_roofed(base.center),
            BlastKind::Ball | BlastKind::Cloud => self.height(base.center) >= 1.0,
            BlastKind::Lightning | BlastKind::Breath => {
                (self.height(aim) - self.height(base.center)).abs() > STEP
                    || walls::between(self.view, from, base.center).is_some()
                    || walls::between(self.view, aim, base.center).is_some()
            }
        }
    }
}

/// How far `at` is from the line of the edge of `top` that `exit` lies on.
fn distance_to_edge(top: &Region, exit: Vector, at: Vector) -> f64 {
    let outline = top.outline();
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let edge = edges.min_by_key(|&(&a, &b)| Inches::new(Rect::along(a, b, 0.0).distance_to(exit)));
    edge.map_or(0.0, |(&a, &b)| (b - a).normalize_or_zero().perp_dot(at - a).abs())
}
