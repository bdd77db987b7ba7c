//! Selecting several units and moving them together.

use super::controls::is_unmoved;
use super::prelude::*;
use crate::battle::core::movement;
use crate::battle::{MovePlan, Plan, Route, Stop, check};
use crate::geometry::Rect;

/// Drags shorter than this many inches are ignored.
const DEAD_ZONE: f64 = 0.4;
/// A drag within this many degrees of straight ahead snaps to straight ahead.
const STRAIGHT: f64 = 4.0;

#[derive(Default)]
pub struct Group {
    pub units: Vec<UnitId>,
    /// The corners of the selection box being dragged.
    pub boxing: Option<[Vector; 2]>,
    /// Where the drag that is moving them began.
    pub held_at: Option<Vector>,
    /// The orders that releasing the drag now would give.
    pub moves: Vec<(Order, MovePlan)>,
    /// The unit that limits how far the group can move.
    pub slowest: Option<UnitId>,
    drag: Vector,
}

pub fn boxed([from, to]: [Vector; 2]) -> Rect {
    Rect::upright(from.midpoint(to), (to - from).abs() / 2.0)
}

impl Group {
    /// The units of `side` that can still move, limited to `area` if given.
    pub fn of(view: &View, side: Side, area: Option<Rect>) -> Self {
        let inside = |body: &Rect| area.is_none_or(|area| area.touches(body));
        let units = view.army(side).filter(|unit| is_unmoved(view, unit) && inside(&unit.body));
        Self::holding(units.map(|unit| unit.id).collect())
    }

    pub fn holding(units: Vec<UnitId>) -> Self {
        Self { units, ..Self::default() }
    }

    pub fn toggle(&mut self, unit: UnitId) {
        if self.units.extract_if(.., |member| *member == unit).count() == 0 {
            self.units.push(unit);
        }
    }

    /// Plans the moves. The group keeps formation, so the slowest unit sets the distance. A blocked unit stops alone.
    pub fn aim(&mut self, view: &View, drag: Vector) {
        if std::mem::replace(&mut self.drag, drag) == drag && !self.moves.is_empty() {
            return;
        }
        let units = self.units.iter().map(|&unit| &view[unit]);
        let mut facings = units.filter(|unit| !unit.scale_facts().turns_freely).map(|unit| unit.body.forward);
        let ahead = facings.find(|forward| forward.angle_to(drag).to_degrees().abs() < STRAIGHT);
        let drag = ahead.map_or(drag, |forward| forward * drag.length());
        self.moves = if drag.length() > DEAD_ZONE { self.plan(view, drag) } else { Vec::new() };
        let spent = self.moves.iter().map(|(_, plan)| plan).filter(|plan| plan.stop == Some(Stop::Spent));
        let gone = spent.map(|plan| {
            (plan.unit, view[plan.unit].layout.body(plan.last()).center.distance(view[plan.unit].body.center))
        });
        let slowest = gone.filter(|gone| gone.1 > DEAD_ZONE).min_by(|a, b| a.1.total_cmp(&b.1));
        self.slowest = slowest.map(|slowest| slowest.0);
        if let Some((_, inches)) = slowest {
            self.moves = self.plan(view, drag.clamp_length_max(inches));
        }
    }

    /// Plans the front units first, so that they make room for the rest.
    fn plan(&self, view: &View, drag: Vector) -> Vec<(Order, MovePlan)> {
        let (mut table, mut units) = (view.clone(), self.units.clone());
        units.sort_by(|&a, &b| view[b].body.center.dot(drag).total_cmp(&view[a].body.center.dot(drag)));
        let plan = |id: UnitId| {
            let unit = &view[id];
            let (to, allowance) = (unit.body.center + drag, unit.move_left(view.options()));
            let route = movement::route_to(&table, unit, &Route::default(), to, allowance);
            let order = Order::Move { unit: id, route };
            let Ok(Plan::Move(plan)) = check(&table, &order) else { return None };
            table.units[id.index()] = unit.at(plan.end());
            Some((order, plan))
        };
        units.into_iter().filter_map(plan).collect()
    }
}
