//! Fits the fair prices by self-play, and measures how even the army lists are under them.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Error, Result, bail};
use rayon::prelude::*;

use super::computer::FIRST_SEED;
use crate::ai::PlayerKind::Captain;
use crate::analysis::{Match, Share};
use crate::rules::{Rulebook, names};
use crate::scenario::{Scale, Scenario, Side};
use crate::setup::lists::List;
use crate::setup::prices::{self, Prices};
use crate::setup::{Choice, Goal, LISTS, Recipe};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/rules/prices.ron");
/// Roughly how much an army's score rises with the logarithm of its points.
const SLOPE: f64 = 1.3;
/// The ridge penalty for each game, which keeps a price near the book's where the games say little of it.
const RIDGE: f64 = 0.002;
const SWEEPS: usize = 200;

/// One battle between two lists of a period.
struct Trial {
    lists: [&'static List; 2],
    /// Red's.
    score: f64,
    /// For each entry of the price list, the share of Red's points that it applies to, less the share of Blue's.
    shares: BTreeMap<String, f64>,
}

fn play(scale: Scale, prices: &Arc<Prices>, seed: u64) -> Result<Trial> {
    let pairs = LISTS
        .periods
        .iter()
        .flat_map(|it| it.lists.iter().flat_map(|red| it.lists.iter().map(move |blue| [red, blue])));
    let pairs: Vec<_> = pairs.filter(|[red, blue]| red.name != blue.name).collect();
    let (lists, round) = (pairs[seed as usize % pairs.len()], seed as usize / pairs.len());
    let usual = Recipe::new(scale, seed);
    let recipe = Recipe {
        armies: lists.map(Choice::List),
        goal: Some([Goal::Pitched, Goal::Hill][round % 2]),
        points: (usual.points * [0.7, 1.0, 1.4][round % 3]).round(),
        prices: prices.clone(),
        ..usual
    };
    let scenario = Arc::new(Scenario::new(recipe.generate().map_err(Error::msg)?, Rulebook::stock())?);
    let mut shares = BTreeMap::new();
    for (side, sign) in Side::BOTH.into_iter().zip([1.0, -1.0]) {
        let all = prices.of_army(&scenario, side);
        for unit in scenario.army(side).filter(|unit| !unit.troop.is_commander()) {
            let share = sign * prices.of(&scenario, unit, unit.figures) / all;
            prices::entries(&scenario, unit)
                .into_iter()
                .for_each(|entry| *shares.entry(entry).or_default() += share);
        }
    }
    let outcome = Match { scenario, players: [Captain; 2] }.play(seed)?.table().progress.outcome;
    Ok(Trial { lists, score: outcome.context("no outcome")?.score(Side::Red), shares })
}

fn trials(scale: Scale, prices: &Arc<Prices>, first: u64, games: u64) -> Result<Vec<Trial>> {
    (first..first + games).into_par_iter().map(|seed| play(scale, prices, seed)).collect()
}

/// Each list's total score and number of games.
fn scores(trials: &[Trial]) -> BTreeMap<&'static str, (f64, u64)> {
    let mut scores: BTreeMap<_, (f64, u64)> = BTreeMap::new();
    for trial in trials {
        for (list, score) in trial.lists.into_iter().zip([trial.score, 1.0 - trial.score]) {
            let (sum, games) = scores.entry(list.name.as_str()).or_default();
            (*sum, *games) = (*sum + score, *games + 1);
        }
    }
    scores
}

/// Ridge regression of the score on the shares, by coordinate descent.
fn regress(trials: &[Trial]) -> BTreeMap<&str, f64> {
    let mut columns: BTreeMap<&str, Vec<(usize, f64)>> = BTreeMap::new();
    for (row, trial) in trials.iter().enumerate() {
        trial.shares.iter().for_each(|(entry, &share)| columns.entry(entry).or_default().push((row, share)));
    }
    let mut residuals: Vec<_> = trials.iter().map(|trial| trial.score - 0.5).collect();
    let mut weights = BTreeMap::new();
    for _ in 0..SWEEPS {
        for (&entry, column) in &columns {
            let weight: &mut f64 = weights.entry(entry).or_default();
            let penalty = RIDGE * trials.len() as f64;
            let slope =
                column.iter().map(|&(row, share)| share * residuals[row]).sum::<f64>() - penalty * *weight;
            let step = slope / (column.iter().map(|it| it.1 * it.1).sum::<f64>() + penalty);
            column.iter().for_each(|&(row, share)| residuals[row] -= step * share);
            *weight += step;
        }
    }
    weights
}

/// Each round plays `games` under the latest prices, and moves them by a share of the regression that falls in later rounds.
fn fit(scale: Scale, rounds: u64, games: u64) -> Result<()> {
    let text = std::fs::read_to_string(FILE)?;
    let mut prices: Prices = ron::from_str(&text)?;
    for round in 0..rounds {
        let trials = trials(scale, &Arc::new(prices.clone()), round * games, games)?;
        let shares: Vec<_> =
            scores(&trials).into_values().map(|(sum, games)| (100.0 * sum / games as f64) as u32).collect();
        println!("round {round}: {shares:?}");
        let factors = if scale == Scale::Mass { &mut prices.mass } else { &mut prices.skirmish };
        let rate = 1.0 / (1.0 + 2.0 * round as f64 / rounds as f64);
        for (entry, weight) in regress(&trials) {
            let factor = factors.entry(entry.to_owned()).or_insert(1.0);
            *factor = (*factor * libm::exp(rate * weight / SLOPE)).clamp(0.25, 4.0);
        }
    }
    let heading = text.split_once("\n(\n").context("the price list has no opening bracket")?.0;
    let block = |scale: Scale| {
        let lines: String = prices
            .at(scale)
            .iter()
            .map(|(entry, factor)| format!("        {entry:?}: {factor:.2},\n"))
            .collect();
        format!("    {}: {{\n{lines}    }},\n", scale.name())
    };
    Ok(std::fs::write(FILE, format!("{heading}\n(\n{})\n", Scale::ALL.map(block).concat()))?)
}

fn score(scale: Scale, prices: &Arc<Prices>, games: u64) -> Result<()> {
    let scores = scores(&trials(scale, prices, FIRST_SEED, games)?);
    scores
        .into_iter()
        .for_each(|(list, (sum, games))| println!("{list:<12}{} of {games}", Share::of(sum, games)));
    Ok(())
}

pub fn run(words: &[String]) -> Result<()> {
    let scale = |name| names::find("scale", name, Scale::NAMES);
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["fit", name, rounds, games] => fit(scale(name)?, rounds.parse()?, games.parse()?),
        ["fair", name, games] => {
            score(scale(name)?, &ron::from_str(&std::fs::read_to_string(FILE)?)?, games.parse()?)
        }
        ["book", name, games] => score(scale(name)?, &Arc::default(), games.parse()?),
        _ => bail!("give `fit SCALE ROUNDS GAMES`, `fair SCALE GAMES` or `book SCALE GAMES`"),
    }
}
