//! What the benchmarks measure.

pub mod computer;
mod games;
mod habits;
pub mod prices;
mod quick;
pub mod scale;
pub mod trainer;
pub mod tuner;

use std::sync::Arc;

use crate::battle::odds::attack::AttackOdds;
use crate::battle::{Battle, Order, Plan, Question, check};
use crate::rules::Dice;
use crate::scenario::source::Source;
use crate::scenario::{Scenario, UnitId};
#[cfg(feature = "gui")]
pub use crate::ui::bench::frames;

/// A function that works out every outcome of a charge by 40 figures on 40, all in the front rank, morale included.
pub fn forty_against_forty(attackers: &str, defenders: &str) -> impl Fn() -> usize + use<> {
    let army = |troops, x, facing| {
        format!("(units: [(troops: \"{troops}\", figures: 40, files: 40, at: ({x}, 30), facing: {facing})])")
    };
    let text = format!(
        "Scenario(name: \"Odds\", turns: 1, red: {}, blue: {})",
        army(attackers, 40, 90),
        army(defenders, 48, 270)
    );
    let scenario = Scenario::load(&Source::new("odds", &text)).expect("the troops are stock");
    let mut battle = Battle::new(Arc::new(scenario), Dice::scripted(&[6, 1]));
    while battle.view().decision.as_ref().is_none_or(|decision| decision.question != Question::Move) {
        if battle.step().is_none() {
            battle.order(&Order::MoveFirst(true)).expect("Red has the initiative");
        }
    }
    let view = battle.view().clone();
    let Ok(Plan::Move(plan)) = check(&view, &Order::Charge { unit: UnitId(0), target: UnitId(1), aim: None })
    else {
        panic!("the charge is within reach")
    };
    move || AttackOdds::of_attack(&view, &plan).map_or(0, |outlook| outlook.ends.len())
}
