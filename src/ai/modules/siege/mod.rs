//! The computer in a siege. It moves the pieces and gives men their tasks, and leaves open fighting to the captain.

mod assault;
mod drops;
mod garrison;
mod gunnery;
mod preparing;
mod random;
mod sortie;
mod train;

use prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Errand, ModuleTactics};
use crate::ai::captain::Aggression;
use crate::battle::Decision;
use crate::battle::modules::withdrawal::edge_sought;

/// Imports shared by the files of this folder.
mod prelude {
    pub(super) use super::{give, ways_in};
    pub use crate::ai::modules::Skill;
    pub(super) use crate::ai::prelude::*;
    pub use crate::battle::modules::siege::*;
    pub use crate::geometry::Point;
    pub use crate::rules::siege::{self as rules, PieceKind};
}

pub struct Tactics;

/// The choice that gives a man a task, or leaves him to the one that he has.
fn give(unit: &Unit, task: Option<Task>, why: &'static str) -> Choice {
    let order =
        (unit.modules.siege.task != task).then(|| SiegeOrder::Assign { men: vec![unit.id], task }.into());
    Choice { order, why: Some(Why::Module(why)) }
}

/// The open gates, and the breaches that have no barricade.
fn ways_in(site: Site) -> impl Iterator<Item = Structure> {
    site.structures().filter(move |&it| site.is_open(it) || (it.state.fallen && it.state.barricade.is_none()))
}

impl ModuleTactics for Tactics {
    fn plan(view: &View, side: Side) -> Option<Why> {
        let site = Site::of(view)?;
        Some(Why::Module(match side == site.siege.attacker {
            true if ways_in(site).next().is_some() => {
                "storm the way in that is open, and make for the objective"
            }
            true if train::ladders_wait(site) => {
                "hold the ladders back, so that every assault strikes together"
            }
            true => "assault the walls at several places, since the garrison cannot be strong at them all",
            false if garrison::falls_back(site) => "fall back on the objective, since the walls are lost",
            false => "guard each ladder and breach, and keep a reserve by the objective",
        }))
    }

    fn own_order(view: &View, decision: &Decision, skill: Skill) -> Option<(Order, Why)> {
        let site = Site::of(view)?;
        let (order, why) = match SiegeQuestion::asked(view) {
            Some(SiegeQuestion::Siting) => preparing::site_works(site, skill),
            Some(SiegeQuestion::Manning) => preparing::man_walls(site, skill),
            Some(SiegeQuestion::Dropping) => drops::order(site, skill),
            None if decision.question == Question::Move && edge_sought(view, decision.side).is_none() => {
                train::order(site, decision.side, skill)
            }
            _ => None,
        }?;
        Some((order.into(), Why::Module(why)))
    }

    fn order_for(view: &View, unit: &Unit, skill: Skill) -> Option<Choice> {
        let site = Site::of(view).filter(|_| !unit.is_aloft())?;
        if edge_sought(view, unit.side()).is_some() {
            let task = site.post_of(unit).map(|_| Task::Leave);
            return (unit.modules.siege.task != task).then(|| give(unit, task, "leave the siege works"));
        } else if site.fire_under(unit).is_some() {
            return Some(give(unit, Some(Task::Leave), "get out of the fire"));
        } else if site.post_of(unit).is_some_and(|(piece, _)| piece.kind.is_engine() && !piece.is_burning()) {
            return Some(Choice::default());
        }
        let choice = match unit.side() == site.siege.attacker {
            _ if unit.in_melee() => return Some(Choice::default()),
            true => assault::order_for(site, unit, skill),
            false => garrison::order_for(site, unit, skill),
        };
        // A man who is left to the captain must not go back to an old task at the end of the move.
        choice.or_else(|| unit.modules.siege.task.map(|_| Choice { why: None, ..give(unit, None, "") }))
    }

    fn errand(view: &View, unit: &Unit) -> Option<Errand> {
        let site = Site::of(view)?;
        let objective =
            Errand { at: site.objective(), radius: 1.5, why: Why::Objective { objective: 0, there: false } };
        let is_shut_out =
            site.is_outside(unit.body.center) && ways_in(site).next().is_none() && unit.wings().is_none();
        if unit.side() == site.siege.attacker && (is_shut_out || assault::keeps_shooting(site, unit)) {
            let (at, why) = (assault::shooting_place(site, unit), Why::Module("get within shot of the wall"));
            return Some(Errand { at, radius: 2.0, why });
        }
        Some(objective)
    }

    /// The attacker is short of time, and the garrison is not.
    fn aggression(view: &View, unit: &Unit, skill: Skill) -> Option<Aggression> {
        (Site::of(view)?.siege.attacker == unit.side() && !skill.is_beginner).then_some(Aggression::Hasty)
    }

    fn random_order(view: &View, decision: &Decision, dice: &mut Xoshiro256PlusPlus) -> Option<Order> {
        random::order(Site::of(view)?, decision, dice).map(Order::from)
    }
}
