//! How fair the quick battles are: each is generated, read back from its text, and played once between captains.

use std::collections::BTreeMap;

use anyhow::{Context, Error, Result, bail};
use rayon::prelude::*;

use super::computer::FIRST_SEED;
use crate::ai::PlayerKind::Captain;
use crate::analysis::{Match, Share};
use crate::scenario::source::Source;
use crate::scenario::{Scale, Scenario, Side};
use crate::setup::{Goal, Recipe};

const SIZES: [(Scale, f64); 7] = [
    (Scale::Mass, 100.0),
    (Scale::Skirmish, 20.0),
    (Scale::Mass, 300.0),
    (Scale::Skirmish, 36.0),
    (Scale::Mass, 500.0),
    (Scale::Skirmish, 80.0),
    (Scale::Mass, 1000.0),
];

/// Each row that the game counts toward, and what it scores there.
fn play(game: u64) -> Result<Vec<(String, f64)>> {
    let (seed, (scale, points)) = (FIRST_SEED + game, SIZES[game as usize % SIZES.len()]);
    let (name, goal) = Goal::NAMES[game as usize % Goal::NAMES.len()];
    let attacker = Side::BOTH[game as usize / Goal::NAMES.len() % 2];
    let recipe = Recipe { points, goal: Some(goal), attacker: Some(attacker), ..Recipe::new(scale, seed) };
    let text = recipe.generate().map_err(Error::msg)?.text()?;
    let scenario = Scenario::load(&Source::new("generated", &text))?;
    if let Some(odd) = scenario.warnings().first() {
        bail!("seed {seed}: {odd}");
    }
    let contest = Match { scenario: scenario.into(), players: [Captain; 2] };
    let outcome = contest.play(seed)?.table().progress.outcome.context("no outcome")?;
    let scale = Scale::NAMES[scale as usize].0;
    let results = [("Red wins", Some(Side::Red)), ("Blue wins", Some(Side::Blue)), ("Drawn", None)];
    let results = results.map(|(row, result)| (format!("all: {row}"), f64::from(result == outcome.winner)));
    let attack =
        goal.has_an_attacker().then(|| (format!("attacker, {scale}: {name}"), outcome.score(attacker)));

    Ok(results.into_iter().chain(attack).collect())
}

pub fn run(games: u64) -> Result<()> {
    let mut rows: BTreeMap<String, (f64, u64)> = BTreeMap::new();
    let played = (0..games).into_par_iter().map(play).collect::<Result<Vec<_>>>()?;
    for (row, score) in played.into_iter().flatten() {
        let (sum, count) = rows.entry(row).or_default();
        (*sum, *count) = (*sum + score, *count + 1);
    }
    rows.iter().for_each(|(row, &(sum, count))| println!("{row:<44}{} of {count}", Share::of(sum, count)));
    Ok(())
}
