//! The battles that the benchmarks play, and the loop that plays one.

use std::sync::Arc;

use anyhow::{Context, Error, Result};

use crate::ai::Computer;
use crate::battle::{Battle, BattleEvent, View};
use crate::geometry::Vector;
use crate::rules::{Dice, Rulebook};
use crate::scenario::{ObjectiveFile, Scale, Scenario, Side};
use crate::setup::{Choice, Goal, LISTS, Recipe};

/// A quick battle of the usual size or a little less. Every other pitched battle gets three objectives across the
/// middle of the table, since quick battles have no open objectives but a single hill.
pub fn generated(scale: Scale, seed: u64) -> Result<Arc<Scenario>> {
    from_recipe(Recipe::new(scale, seed))
}

/// The same, with both armies from one list, so that play decides more of the games than the armies do.
pub fn generated_from_one_list(scale: Scale, seed: u64) -> Result<Arc<Scenario>> {
    let lists: Vec<_> = LISTS.periods.iter().flat_map(|period| &period.lists).collect();
    let list = lists[(seed / 6) as usize % lists.len()];
    from_recipe(Recipe { armies: [Choice::List(list), Choice::List(list)], ..Recipe::new(scale, seed) })
}

fn from_recipe(recipe: Recipe) -> Result<Arc<Scenario>> {
    let seed = recipe.seed;
    let goal = [Goal::Pitched, Goal::Hill, Goal::Pitched, Goal::Crossing, Goal::Pitched, Goal::Raid]
        [seed as usize % 6];
    let points = (recipe.points * [0.7, 1.0, 0.85, 1.0, 0.7][seed as usize % 5]).round();
    let mut file = Recipe { points, goal: Some(goal), ..recipe }.generate().map_err(Error::msg)?;
    if goal == Goal::Pitched && !seed.is_multiple_of(6) {
        let objective = |share: f64| {
            let at = (file.size() * Vector::new(share, 0.5)).round();
            ObjectiveFile {
                name: format!("the cairn at {}", at.x),
                at: at.into(),
                ..ObjectiveFile::default()
            }
        };
        file.objectives = [0.25, 0.5, 0.75].map(objective).into();
    }
    Ok(Scenario::new(file, Rulebook::stock()).map_err(|problem| Error::msg(problem.to_string()))?.into())
}

/// How a battle ended for Red.
pub struct Ending {
    /// 1 for a win, and a half for a draw.
    pub score: f64,
    /// The share of its points that Blue lost, less the share that Red lost.
    pub margin: f64,
}

/// Plays one battle. `watch` sees each event, and the table just after it.
pub fn play(
    scenario: &Arc<Scenario>,
    mut players: [Computer; 2],
    seed: u64,
    mut watch: impl FnMut(&View, &BattleEvent),
) -> Result<Ending> {
    let mut battle = Battle::new(scenario.clone(), Dice::seeded(seed));
    loop {
        while let Some(events) = battle.step() {
            events.iter().for_each(|event| watch(battle.table(), event));
        }
        let Some(decision) = &battle.view().decision else { break };
        let order =
            players[decision.side].decide(battle.view(), &|| battle.as_known()).context("no order")?;
        battle.order(&order).with_context(|| format!("seed {seed}: {order:?}"))?;
    }
    let outcome = battle.table().progress.outcome.context("no outcome")?;
    let [red, blue] = Side::BOTH.map(|side| battle.table().points_lost(side) / scenario.points(side));
    Ok(Ending { score: outcome.score(Side::Red), margin: blue - red })
}
