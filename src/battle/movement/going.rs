//! How far a unit can go in a straight line, and what stops it.

use std::fmt;

use super::terrain_cost;
use crate::battle::prelude::*;
use crate::rules::TerrainKind;
use crate::scenario::Feature;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stop {
    Spent,
    Friend(UnitId),
    /// It has come into this enemy's zone of control.
    Zone(UnitId),
    /// It has run into the bases of an enemy whose zone does not hold it.
    Enemy(UnitId),
    Closed(TerrainKind),
    NoCharge(TerrainKind),
    Bank(TerrainKind),
    Edge,
    NoRoomToTurn,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Spent => write!(f, "No more of the move is left"),
            Self::Friend(_) => write!(f, "Friends are in the way"),
            Self::Zone(_) | Self::Enemy(_) => write!(f, "An enemy is in the way"),
            Self::Closed(TerrainKind::Woods) => write!(f, "Woods are closed to formed troops and engines"),
            Self::Closed(kind) => write!(f, "They cannot enter the {}", kind.name()),
            Self::NoCharge(TerrainKind::Hill) => write!(f, "No charging uphill"),
            Self::NoCharge(kind) => write!(f, "No charging across the {}", kind.name()),
            Self::Bank(TerrainKind::River) => write!(f, "A river takes a whole move, from bank to bank"),
            Self::Bank(kind) => write!(f, "Too little of the move is left to pass the {}", kind.name()),
            Self::Edge => write!(f, "The table ends there"),
            Self::NoRoomToTurn => write!(f, "There is no room to turn"),
        }
    }
}

/// One straight stretch of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stride {
    pub distance: f64,
    pub cost: f64,
    pub uphill: bool,
    pub stop: Option<Stop>,
}

/// A unit on the move, and the manner of it.
#[derive(Clone, Copy)]
pub struct Going<'a> {
    pub view: &'a View,
    pub unit: &'a Unit,
    pub formed: bool,
    /// What an inch of open ground costs.
    pub rate: f64,
    pub charging: bool,
    /// It has a whole move to give to a river or a stream.
    pub whole_move: bool,
    /// Of enemies met at the same moment, this one counts.
    pub target: Option<UnitId>,
}

impl<'a> Going<'a> {
    pub fn of(view: &'a View, unit: &'a Unit) -> Self {
        let rate = if unit.ranks.formation == Formation::Square { 2.0 } else { 1.0 };
        Self { view, unit, formed: unit.is_formed(), rate, charging: false, whole_move: false, target: None }
    }

    fn is_engine(&self) -> bool {
        self.unit.troop().engine().is_some()
    }

    /// Whether the unit could stand on `body`.
    pub fn room_for(&self, body: &Rect) -> Result<(), Stop> {
        if !body.is_on(self.view.ground().size) {
            return Err(Stop::Edge);
        }
        if let Some((other, _)) = self.view.obstacles(self.unit.id).find(|(_, base)| !body.is_clear_of(base))
        {
            return Err(self.bump(other));
        }
        self.closed_under(body).map_or(Ok(()), |kind| Err(Stop::Closed(kind)))
    }

    fn bump(&self, other: &Unit) -> Stop {
        if other.side() == self.unit.side() { Stop::Friend(other.id) } else { Stop::Enemy(other.id) }
    }

    /// Pivots about the center. It may brush friends on the way, but nothing else, and must end clear.
    pub fn pivot(&self, pose: Pose, facing: Angle) -> Result<Pose, Stop> {
        if facing == pose.facing {
            return Ok(pose);
        }
        let layout = self.unit.layout;
        let before = layout.body(pose);
        let turned = Pose::centered(before.center, facing, layout.depth());
        // Men face about where they stand, so only what is over or under a half turn sweeps any ground.
        let turn = pose.facing.turn_to(facing);
        let swept = if turn.abs() > 90.0 { turn - 180.0 * turn.signum() } else { turn };
        let steps = (swept.abs() / 10.0).ceil() as u32;
        let snags = (1..steps).any(|step| {
            let forward = pose.facing.turned(swept * f64::from(step) / f64::from(steps)).forward();
            let body = Rect { forward, ..before };
            self.view.enemies_of(self.unit).any(|enemy| enemy.body.overlaps(&body))
                || self.closed_under(&body).is_some()
        });
        let after = layout.body(turned);
        if snags || self.room_for(&after).is_err() {
            return Err(Stop::NoRoomToTurn);
        }
        self.water_leapt(&before, &after).map_or(Ok(turned), |kind| Err(Stop::Bank(kind)))
    }

    pub fn closed_under(&self, body: &Rect) -> Option<TerrainKind> {
        self.view.ground().closed_under(body, self.formed, self.is_engine())
    }

    /// Water that a change from `before` to `after` would swing the unit's front right over, without paying.
    pub fn water_leapt(&self, before: &Rect, after: &Rect) -> Option<TerrainKind> {
        let ground = self.view.ground();
        let leapt = |feature: &&Feature| {
            let spans = |to| feature.region.spans(before.center, to);
            let way = (after.front() - before.center).normalize_or_zero();
            let unbridged = |(start, end): (f64, f64)| {
                !ground.at(before.center + way * start.midpoint(end)).any(TerrainKind::is_crossing)
            };
            feature.kind.is_water()
                && !feature.region.contains(after.front())
                && spans(after.front()).into_iter().any(unbridged)
                && spans(before.front()).is_empty()
        };
        ground.features.iter().find(leapt).map(|feature| feature.kind)
    }

    /// An enemy whose zone of control a change from `before` to `after` presses into.
    pub fn zone_entered(&self, before: &Rect, after: &Rect) -> Option<UnitId> {
        let presses = |enemy: &&Unit| {
            enemy.body.is_within(after, enemy.zone.0.get())
                && enemy.body.distance(after) < enemy.body.distance(before) - TOLERANCE
        };
        self.view.enemies_of(self.unit).find(presses).map(|enemy| enemy.id)
    }

    /// The first base, closed ground or table edge that `body` would run into.
    pub fn obstruction(&self, body: &Rect, direction: Vector, length: f64) -> Option<(f64, Stop)> {
        let ground = self.view.ground();
        let bases = self
            .view
            .obstacles(self.unit.id)
            .filter_map(|(other, base)| Some((body.sweep(direction, length, &base)?, self.bump(other))));
        let closed = ground.closed(self.formed, self.is_engine()).filter_map(|feature| {
            Some((feature.region.sweep(body, direction, length)?, Stop::Closed(feature.kind)))
        });
        let edge = body.room_on(ground.size, direction, length).map(|room| (room, Stop::Edge));
        bases.chain(closed).chain(edge).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Goes up to `length` along `direction`, paying no more than `budget`. The zones of enemies that the
    /// unit is leaving do not hold it.
    pub fn stride(&self, body: &Rect, direction: Vector, length: f64, budget: f64) -> Stride {
        let zones = self.view.enemies_of(self.unit).filter(|enemy| self.unit.edge_on(enemy.id).is_none());
        let zones = zones.filter_map(|enemy| {
            let distance = body.sweep_to_within(direction, length, &enemy.body, enemy.zone.0.get())?;
            Some((distance, Stop::Zone(enemy.id)))
        });
        let rank = |&(distance, stop): &(f64, Stop)| match stop {
            Stop::Zone(enemy) if Some(enemy) == self.target => distance - 2.0 * TOLERANCE,
            Stop::Zone(_) => distance - TOLERANCE / 4.0,
            _ => distance,
        };
        let solid = self.obstruction(body, direction, length);
        let first = zones.chain(solid).min_by(|a, b| rank(a).total_cmp(&rank(b)));
        let clear = first.map_or(length, |first| first.0).min(solid.map_or(length, |solid| solid.0));
        let stride = terrain_cost::pay(self, body, direction, clear, budget);
        Stride { stop: stride.stop.or(first.map(|first| first.1)), ..stride }
    }
}
