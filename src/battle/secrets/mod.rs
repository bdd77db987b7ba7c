//! What each side may know. The table, the events and the result of an order all pass through here on their way to
//! a player, and every word that he is shown is made from what comes out.

mod filter;
mod table;

pub use filter::EventFilter;

use super::check::check_move;
use super::magic::illusion;
use super::prelude::*;
use super::{Order, Plan, Route};

/// Who is looking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Viewer {
    #[default]
    Referee,
    Side(Side),
    /// Both players at once, who see only what both may.
    Both,
}

impl Viewer {
    pub fn is_privy_to(self, side: Side) -> bool {
        self == Self::Referee || self == Self::Side(side)
    }
}

/// The steps for an order that was given in ignorance. `hoped` is what it came to on the table as its owner sees it.
pub(super) fn as_it_turns_out(table: &View, order: &Order, hoped: Plan) -> Vec<Step> {
    let Some(unit) = hoped.unit().map(|unit| &table[unit]) else { return Vec::new() };
    let attempt = |order: &Order| check_move(table, unit.side(), order).ok();
    let end = if let Plan::Move(plan) = &hoped { Some(unit.layout.body(plan.end()).center) } else { None };
    let plan = match illusion::confounded(table, order) {
        Some(opposite) => attempt(&opposite),
        // A charge that meets something unseen goes as far as that.
        None => attempt(order).or_else(|| attempt(&Order::Move { unit: unit.id, route: Route::to(end?) })),
    };
    let confused = (unit.tempo.confused && end.is_some()).then_some(Step::Baffle(unit.id));
    let steps = plan
        .map_or(vec![Step::Stumble(unit.id), Step::AskForMoves(unit.side())], |plan| plan.into_steps(table));
    confused.into_iter().chain(steps).collect()
}
