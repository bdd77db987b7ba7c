//! How far a unit can go in a straight line, and what stops it.

use super::terrain_cost;
use crate::battle::core::prelude::*;
use crate::battle::core::scale::Straight;
use crate::rules::Walker;
use crate::scenario::Feature;

/// One straight stretch of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stride {
    pub distance: f64,
    pub cost: f64,
    pub uphill: bool,
    pub stop: Option<Stop>,
}

/// A moving unit, and the settings for its move.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub view: &'a View,
    pub unit: &'a Unit,
    pub formed: bool,
    /// What an inch of open ground costs.
    pub rate: f64,
    pub charging: bool,
    /// It has a whole move to spend on crossing a river or a stream.
    pub whole_move: bool,
    /// If it meets several enemies at the same moment, this one takes priority.
    pub target: Option<UnitId>,
    /// A single figure ignores zones of control, to move into contact with his foe.
    pub through_zones: bool,
    /// A single figure is climbing a low wall.
    pub over_walls: bool,
}

impl<'a> Mover<'a> {
    pub fn of(view: &'a View, unit: &'a Unit) -> Self {
        let rate = if unit.ranks.formation == Formation::Square { 2.0 } else { 1.0 };
        Self {
            view,
            unit,
            formed: unit.is_formed(),
            rate,
            charging: false,
            whole_move: false,
            target: None,
            through_zones: false,
            over_walls: false,
        }
    }

    pub fn charging(view: &'a View, unit: &'a Unit) -> Self {
        Self { charging: true, ..Self::of(view, unit) }
    }

    /// Whether the unit could stand on `body`.
    pub fn room_for(&self, body: &Rect) -> Result<(), Stop> {
        if !body.is_on(self.view.ground().size) {
            return Err(Stop::Edge);
        }
        if let Some((other, _)) =
            self.view.obstacles(self.unit, body, 0.0).find(|(_, base)| !body.is_clear_of(base))
        {
            return Err(self.stop_at(other));
        }
        if Modules::obstacles(self.view, self.unit, body, 0.0).iter().any(|obstacle| obstacle.overlaps(body))
        {
            return Err(Stop::Obstacle);
        }
        let in_a_moat = || !self.unit.is_aloft() && self.view.ground().height(body.center) < 0.0;
        let closed = self.closed_under(body).or_else(|| in_a_moat().then_some(TerrainKind::Moat));
        closed.map_or(Ok(()), |kind| Err(Stop::Closed(kind)))
    }

    fn stop_at(&self, other: &Unit) -> Stop {
        if other.side() == self.unit.side() { Stop::Friend(other.id) } else { Stop::Enemy(other.id) }
    }

    /// Pivots about the center. It may pass through friends while turning, but nothing else, and must end clear.
    pub fn pivot(&self, pose: Pose, facing: Angle) -> Result<Pose, Stop> {
        if facing == pose.facing {
            return Ok(pose);
        }
        let layout = self.unit.layout;
        let before = layout.body(pose);
        let turned = Pose::centered(before.center, facing, layout.depth());
        if self.unit.scale_facts().turns_freely {
            return Ok(turned);
        }
        // Men face about where they stand, so a turn of over 90° sweeps only its difference from 180°.
        let turn = pose.facing.turn_to(facing);
        let swept = if turn.abs() > 90.0 { turn - 180.0 * turn.signum() } else { turn };
        let steps = (swept.abs() / 10.0).ceil() as u32;

        let has_obstacles = || {
            self.view.opponents_near(self.unit, before, 0.0).next().is_some()
                || self.closed(&before, Vector::ZERO).next().is_some()
        };
        let is_blocked = steps > 1
            && has_obstacles()
            && (1..steps).any(|step| {
                let forward = pose.facing.turned(swept * f64::from(step) / f64::from(steps)).forward();
                let body = Rect { forward, ..before };
                self.view.opponents_near(self.unit, body, 0.0).any(|enemy| enemy.body.overlaps(&body))
                    || self.closed_under(&body).is_some()
            });
        let after = layout.body(turned);
        if is_blocked || self.room_for(&after).is_err() {
            return Err(Stop::NoRoomToTurn);
        }
        self.water_skipped(&before, &after).map_or(Ok(turned), |kind| Err(Stop::Bank(kind)))
    }

    pub fn closed_under(&self, body: &Rect) -> Option<TerrainKind> {
        self.closed(body, Vector::ZERO)
            .find(|feature| feature.region.overlaps(body))
            .map(|feature| feature.kind)
    }

    /// The impassable terrain that `body` might meet at any facing while it moves along `by`.
    fn closed(&self, body: &Rect, by: Vector) -> impl Iterator<Item = &Feature> {
        let near = self.view.features_along(body.center, body.center + by, body.half.element_sum());
        near.filter(|feature| {
            !self.unit.is_aloft()
                && feature.kind.is_closed(Walker::of(self.unit.troop(), self.formed))
                && !(self.over_walls && feature.kind.is_low())
        })
    }

    /// Water that the unit's front would cross without paying, if it turned or reformed from `before` to `after`.
    pub fn water_skipped(&self, before: &Rect, after: &Rect) -> Option<TerrainKind> {
        let ground = self.view.ground();
        let is_skipped = |feature: &&Feature| {
            let spans = |to| feature.region.spans(before.center, to);
            let way = (after.front() - before.center).normalize_or_zero();
            let unbridged = |(start, end): (f64, f64)| {
                !ground.at(before.center + way * start.midpoint(end)).any(TerrainKind::is_crossing)
            };
            !self.unit.is_aloft()
                && feature.kind.is_water()
                && !feature.region.contains(after.front())
                && spans(after.front()).into_iter().any(unbridged)
                && spans(before.front()).is_empty()
        };
        ground.along(before.center, after.front(), 0.0).find(is_skipped).map(|feature| feature.kind)
    }

    /// An enemy whose zone of control the unit would move deeper into, by changing from `before` to `after`.
    pub fn zone_entered(&self, before: &Rect, after: &Rect) -> Option<UnitId> {
        let presses = |enemy: &&Unit| {
            enemy.body.is_within(after, enemy.zone.0.get())
                && enemy.body.distance(after) < enemy.body.distance(before) - TOLERANCE
        };
        self.view
            .opponents_near(self.unit, *after, self.unit.zone.0.get())
            .find(presses)
            .map(|enemy| enemy.id)
    }

    /// The first base, closed ground or table edge that `body` would run into.
    pub fn obstruction(&self, body: &Rect, direction: Vector, length: f64) -> Option<(f64, Stop)> {
        let ground = self.view.ground();
        let bases = self
            .view
            .obstacles(self.unit, body, length)
            .filter_map(|(other, base)| Some((body.sweep(direction, length, &base)?, self.stop_at(other))));
        let closed = self.closed(body, direction * length).filter_map(|feature| {
            Some((feature.region.sweep(body, direction, length)?, Stop::Closed(feature.kind)))
        });
        let edge = body.room_on(ground.size, direction, length).map(|room| (room, Stop::Edge));
        let wards = Modules::barriers(self.view, self.unit)
            .into_iter()
            .filter_map(|ward| Some((body.sweep(direction, length, &ward)?, Stop::Warded)));
        let obstacles = Modules::obstacles(self.view, self.unit, body, length)
            .into_iter()
            .filter_map(|obstacle| Some((body.sweep(direction, length, &obstacle)?, Stop::Obstacle)))
            .chain(Modules::cannot_walk(self.view, self.unit).then_some((0.0, Stop::Obstacle)));
        let ledge = self.view.scale().ledge(self, body, direction, length);
        bases
            .chain(closed)
            .chain(edge)
            .chain(ledge)
            .chain(wards)
            .chain(obstacles)
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// How much of `length` is clear of bases, impassable terrain and zones of control. The zones of enemies that the
    /// unit is leaving are ignored.
    pub fn clear_run(&self, body: &Rect, direction: Vector, length: f64) -> (f64, Option<Stop>) {
        let solid = self.obstruction(body, direction, length);
        let open = solid.map_or(length, |solid| solid.0);
        let holds = |enemy: &&Unit| !self.through_zones && self.unit.edge_on(enemy.id).is_none();
        let near = self.view.opponents_near(self.unit, *body, length + self.unit.zone.0.get());
        let zones = near.filter(holds).filter_map(|enemy| {
            let distance =
                self.view.scale().zone_ahead(self, body, Straight { direction, length, open }, enemy);
            Some((distance?, Stop::Zone(enemy.id)))
        });
        let rank = |&(distance, stop): &(f64, Stop)| match stop {
            Stop::Zone(enemy) if Some(enemy) == self.target => distance - 2.0 * TOLERANCE,
            Stop::Zone(_) => distance - TOLERANCE / 4.0,
            _ => distance,
        };
        let first = zones.chain(solid).min_by(|a, b| rank(a).total_cmp(&rank(b)));
        (first.map_or(length, |first| first.0).min(open), first.map(|first| first.1))
    }

    /// How much of `length` straight ahead the terrain allows, ignoring other units.
    pub fn ground_ahead(&self, body: &Rect, length: f64) -> f64 {
        terrain_cost::pay(self, body, body.forward, length, length).distance
    }

    /// Goes up to `length` along `direction`, paying no more than `budget`.
    pub fn stride(&self, body: &Rect, direction: Vector, length: f64, budget: f64) -> Stride {
        let (clear, stop) = self.clear_run(body, direction, length);
        let stride = terrain_cost::pay(self, body, direction, clear, budget);
        Stride { stop: stride.stop.or(stop), ..stride }
    }
}
