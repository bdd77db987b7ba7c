//! Selecting several units and moving them together.

mod front;
mod keys;
mod maneuver;
mod planner;
mod routes;

use super::controls::is_unmoved;
use super::prelude::*;
use crate::geometry::Rect;
use crate::rules::Formation;
pub use front::{End, Front};
pub use keys::GroupKeys;
pub use maneuver::Maneuver;
pub use planner::GroupPlan;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum GroupTool {
    #[default]
    Move,
    Charge,
    Wheel,
    DrawFront,
    /// `None` until a formation is chosen.
    Formation(Option<Formation>),
}

/// What a drag has hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Units,
    Handle(End),
    /// One end of a front that is being drawn.
    NewFront,
}

/// The group's latest move. A unit has one move a turn, so a second drag undoes this one and gives a longer one.
#[derive(Clone)]
struct LastMove {
    before: Arc<View>,
    /// `Session::decisions` once the move is made, if nobody is asked anything on the way.
    decisions: u64,
    dice_seen: u64,
}

#[derive(Default)]
pub struct Group {
    pub units: Vec<UnitId>,
    pub tool: GroupTool,
    /// The corners of the selection box being dragged.
    pub boxing: Option<[Vector; 2]>,
    /// The drag in progress, and where it began.
    pub held: Option<(Grip, Vector)>,
    /// The maneuver being previewed, with its orders or the reason that it has none.
    pub preview: Option<(Maneuver, Result<GroupPlan, String>)>,
    last_move: Option<LastMove>,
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

    /// The same selection for the next decision, less the units that have left the table.
    pub fn kept(&self, view: &View) -> Self {
        let units = self.units.iter().copied().filter(|&unit| view[unit].is_on_table());
        Self { last_move: self.last_move.clone(), ..Self::holding(units.collect()) }
    }

    pub fn toggle(&mut self, unit: UnitId) {
        self.last_move = None;
        if self.units.extract_if(.., |member| *member == unit).count() == 0 {
            self.units.push(unit);
        }
    }

    pub fn choose_tool(&mut self, tool: GroupTool) {
        (self.tool, self.held, self.preview) = (tool, None, None);
    }

    /// Whether a drag or a tool is in use.
    pub fn is_busy(&self) -> bool {
        self.held.is_some() || self.tool != GroupTool::Move
    }

    /// Whether another drag would change the move just made.
    pub fn can_amend(&self) -> bool {
        self.last_move.is_some()
    }

    /// Makes the last move final if a die has been rolled, or anything else decided, since it was given.
    pub fn review_last_move(&mut self, session: &Session) {
        let now = (session.decisions, session.game.dice_seen());
        self.last_move.take_if(|last| (last.decisions, last.dice_seen) != now || !session.game.can_undo());
    }

    /// The table from which the group's move is planned.
    pub fn start<'a>(&'a self, view: &'a View) -> &'a View {
        self.last_move.as_ref().map_or(view, |last| &last.before)
    }

    /// The members that a drag would move, where they stand now.
    pub fn movers<'a>(&self, view: &'a View) -> Vec<&'a Unit> {
        let start = self.start(view);
        self.units.iter().filter(|&&unit| is_unmoved(start, &start[unit])).map(|&unit| &view[unit]).collect()
    }

    /// `None` if no member can move.
    pub fn front(&self, view: &View) -> Option<Front> {
        Front::of(&self.movers(view))
    }

    /// Previews `maneuver`. It is planned only if it could end differently from the one being previewed.
    pub fn aim(&mut self, view: &View, maneuver: Option<Maneuver>) {
        let Some(maneuver) = maneuver else { return self.preview = None };
        let is_known = self.preview.as_ref().is_some_and(|(asked, plan)| {
            let limit = plan.as_ref().ok().and_then(|plan| plan.limit);
            maneuver.is_same_as(*asked, plan.as_ref().is_ok_and(GroupPlan::is_a_charge))
                || limit.is_some_and(|limit| maneuver.goes_beyond(limit))
        });
        if !is_known {
            self.preview = Some((maneuver, planner::plan(self, view, maneuver)));
        }
    }

    /// Gives the previewed orders, which are undone as one, or tells the player why there are none.
    pub fn give(&mut self, session: &mut Session) {
        let preview = self.preview.take();
        self.choose_tool(GroupTool::Move);
        let (maneuver, plan) = match preview {
            Some((maneuver, Ok(plan))) => (maneuver, plan),
            Some((_, Err(why))) => return session.tell(why + "."),
            None => return,
        };
        if self.last_move.take().is_some() && maneuver.is_a_march() {
            session.undo();
        }
        self.last_move = (maneuver.is_a_march() && !plan.is_a_charge()).then(|| LastMove {
            before: Arc::new(session.shown().clone()),
            decisions: session.decisions + plan.orders.len() as u64,
            dice_seen: session.game.dice_seen(),
        });
        session.order_group(plan.orders.into_iter().map(|(order, _)| order));
    }
}
