//! Tunes the captain's weights by self-play on generated battles, by simultaneous perturbation (SPSA). Each trial moves
//! every weight up or down at random, compares that captain with the opposite one, and steps toward the better. Half
//! of the trials play the two against each other, and the rest play each against the same flanker, grabber or recruit.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::games::{generated_from_one_list, play};
use crate::ai::PlayerKind::{self, Flanker, Grabber, Recruit};
use crate::ai::{Computer, STOCK_WEIGHTS, Weights, WeightsByScale};
use crate::rules::names;
use crate::scenario::{Scale, Side};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/weights.ron");
/// These are set by hand. Self-play would lower them, because hanging back wins games and makes dull ones.
const FIXED: [&str; 15] = [
    "haste",
    "monsters_haste",
    "crossing_fire",
    "making_way",
    "covering_range",
    "line_haste",
    "guard_haste",
    "storm_haste",
    "storm_rest",
    "storm_hopeless",
    "storm_arrows",
    "station",
    "support",
    "screen",
    "patience",
];
/// A trial multiplies or divides each weight by e to this power.
const PERTURBATION: f64 = 0.4;
/// How far the logarithm of each weight moves for each game won.
const STEP: f64 = 0.004;
/// Each trial also moves a weight back toward its first value, by this times `STEP`. One that makes no difference would
/// otherwise drift.
const RETURN: f64 = 0.02;
/// A round plays `TRIALS` trials on each of `BATTLES` battles. Trials share a battle to reuse its cached odds.
const BATTLES: u64 = 8;
const TRIALS: usize = 8;

type Named = BTreeMap<String, f64>;

/// `mass` or `skirmish`, a number of games, and the first battle's seed.
pub fn run(words: &[String]) -> Result<(), String> {
    tune(words).map_err(|error| format!("{error:#}"))
}

fn weights_of(named: &Named) -> Result<Arc<WeightsByScale>> {
    let weights: Weights = serde_json::from_value(serde_json::to_value(named)?)?;
    Ok(Arc::new(WeightsByScale { mass: weights, skirmish: weights }))
}

fn moved(named: &Named, logarithms: &[f64], times: f64) -> Named {
    named
        .iter()
        .zip(logarithms)
        .map(|((name, value), by)| (name.clone(), value * libm::exp(times * by)))
        .collect()
}

/// For each weight, the games won by raising it, less those won by lowering it.
fn trials(scale: Scale, named: &Named, seed: u64) -> Result<Vec<f64>> {
    let (scenario, mut random) =
        (generated_from_one_list(scale, seed)?, Xoshiro256PlusPlus::seed_from_u64(seed));
    let mut votes = vec![0.0; named.len()];
    for trial in 0..TRIALS {
        let sign = |name: &String| {
            if FIXED.contains(&name.as_str()) { 0.0 } else { [-1.0, 1.0][random.random_range(0..2)] }
        };
        let signs: Vec<f64> = named.keys().map(sign).collect();
        let [up, down] = [PERTURBATION, -PERTURBATION].map(|times| weights_of(&moved(named, &signs, times)));
        let (up, down, dice) = (up?, down?, random.random());
        // The margin says more than the result alone, and so needs fewer games.
        let red_score = |players| play(&scenario, players, dice, |_, _| {}).map(|it| it.score + it.margin);
        let captain = |weights: &Arc<WeightsByScale>| Computer::with_weights(weights.clone(), dice);
        let other = |kind: PlayerKind| kind.computer(Side::Red, dice).context("it is a computer");
        let lead = match trial {
            0 => red_score([captain(&up), other(Grabber)?])? - red_score([captain(&down), other(Grabber)?])?,
            1 => red_score([other(Grabber)?, captain(&down)])? - red_score([other(Grabber)?, captain(&up)])?,
            2 => red_score([other(Flanker)?, captain(&down)])? - red_score([other(Flanker)?, captain(&up)])?,
            3 => red_score([captain(&up), other(Recruit)?])? - red_score([captain(&down), other(Recruit)?])?,
            _ => red_score([captain(&up), captain(&down)])? - red_score([captain(&down), captain(&up)])?,
        };
        votes.iter_mut().zip(signs).for_each(|(vote, sign)| *vote += lead * sign);
    }
    Ok(votes)
}

fn tune(words: &[String]) -> Result<()> {
    let [scale_name, games, first_seed] = words else {
        anyhow::bail!("give a scale, a number of games and a first seed")
    };
    let first_seed: u64 = first_seed.parse()?;
    let scale = names::find("scale", scale_name, Scale::NAMES)?;
    let rounds = games.parse::<u64>()?.div_ceil(2 * BATTLES * TRIALS as u64).max(1);
    let start = [STOCK_WEIGHTS.captain.mass, STOCK_WEIGHTS.captain.skirmish][scale as usize];
    let mut named: Named = serde_json::from_value(serde_json::to_value(start)?)?;
    named.retain(|_, value| *value > 0.0);
    // The result is the mean of the logarithms over the second half of the rounds.
    let (mut logarithms, mut sums) = (vec![0.0; named.len()], vec![0.0; named.len()]);
    for round in 0..rounds {
        let (seeds, present) =
            ((round * BATTLES..(round + 1) * BATTLES).into_par_iter(), moved(&named, &logarithms, 1.0));
        for votes in
            seeds.map(|seed| trials(scale, &present, first_seed + seed)).collect::<Result<Vec<_>>>()?
        {
            for (logarithm, vote) in logarithms.iter_mut().zip(votes) {
                *logarithm += STEP * (vote - RETURN * TRIALS as f64 * *logarithm);
            }
        }
        if round >= rounds / 2 {
            sums.iter_mut().zip(&logarithms).for_each(|(sum, logarithm)| *sum += logarithm);
        }
    }
    write(Scale::NAMES[scale as usize].0, &moved(&named, &sums, 1.0 / rounds.div_ceil(2) as f64))
}

/// Replaces the captain's weights for one scale, which are the first block of that name in the file.
fn write(scale: &str, named: &Named) -> Result<()> {
    let (text, heading) = (std::fs::read_to_string(FILE)?, format!("{scale}: (\n"));
    let (before, rest) = text.split_once(&heading).context("the file has no weights for this scale")?;
    let (_, after) = rest.split_once("        ),").context("the weights are not closed")?;
    let lines: String =
        named.iter().map(|(name, value)| format!("            {name}: {value:.4},\n")).collect();
    print!("{lines}");
    Ok(std::fs::write(FILE, format!("{before}{heading}{lines}        ),{after}"))?)
}
