//! Trains the marshal's network on generated battles between captains, by temporal differences: TD(λ).

use anyhow::{Context, Result};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::games::{generated, generated_from_one_list, play};
use crate::ai::PlayerKind::{self, Captain, Flanker, Grabber};
use crate::ai::Temperament;
use crate::ai::general::features::{self, COUNT, Features};
use crate::ai::general::judge;
use crate::ai::general::network::{Network, Neuron, STOCK_NETWORKS};
use crate::battle::BattleEvent;
use crate::rules::names;
use crate::scenario::{Scale, Side};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/networks.ron");
/// Games share a battle to reuse its cached odds.
const GAMES_A_BATTLE: u64 = 8;
/// One battle in so many is kept out of the training, to measure the result.
const HELD_OUT: usize = 10;
const NEURONS: usize = 16;
const EPOCHS: u32 = 12;
/// The learning rate in the first epoch. It falls toward zero.
const RATE: f64 = 0.003;
const WEIGHT_DECAY: f64 = 0.001;
/// A position's target is this share of the next turn's target, and the rest of the network's estimate for that turn.
const LAMBDA: f64 = 0.6;

/// The start of a turn.
struct Position {
    features: [Features; 2],
    /// Red's chance as the general estimates it.
    by_the_general: f64,
}

struct Game {
    positions: Vec<Position>,
    /// Red's.
    score: f64,
}

fn games(scale: Scale, seed: u64) -> Result<Vec<Game>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let scenario =
        if random.random() { generated(scale, seed) } else { generated_from_one_list(scale, seed) }?;
    let tempered = [Temperament::Cautious, Temperament::Rash, Temperament::Horseman]
        .map(|it| Captain.with_temperament(it));
    let players: Vec<PlayerKind> =
        [Captain, Captain, Captain, Flanker, Grabber].into_iter().chain(tempered).collect();
    let game = |_| {
        let (dice, mut positions) = (random.random(), Vec::new());
        let [red, blue] = Side::BOTH.map(|side| {
            players[random.random_range(0..players.len())].computer(side, dice).context("it is a computer")
        });
        let ending = play(&scenario, [red?, blue?], dice, |view, event| {
            if matches!(event, BattleEvent::TurnBegan(2..)) {
                let strengths = judge::strengths(view);
                let by_the_general = judge::by_strength(view, Side::Red, strengths);
                positions.push(Position { features: features::of(view, strengths), by_the_general });
            }
        })?;
        Ok(Game { positions, score: ending.score })
    };
    (0..GAMES_A_BATTLE).map(game).collect()
}

/// Each feature's mean and standard deviation. The network is trained on features with these removed.
struct Scaling([(f64, f64); COUNT]);

impl Scaling {
    fn of(games: &[Game]) -> Self {
        let rows = || games.iter().flat_map(|game| &game.positions).flat_map(|position| &position.features);
        let count = rows().count() as f64;
        Self(std::array::from_fn(|at| {
            let mean = rows().map(|row| row[at]).sum::<f64>() / count;
            let variance = rows().map(|row| (row[at] - mean).powi(2)).sum::<f64>() / count;
            (mean, variance.sqrt().max(0.03))
        }))
    }

    fn apply(&self, features: &mut Features) {
        features.iter_mut().zip(self.0).for_each(|(it, (mean, deviation))| *it = (*it - mean) / deviation);
    }

    /// Changes a neuron so that it takes features as they come, and rounds its weights.
    fn remove(&self, neuron: &mut Neuron) {
        let round = |weight: f64| (weight * 1000.0).round() / 1000.0;
        for (weight, (mean, deviation)) in neuron.inputs.iter_mut().flat_map(|it| it.iter_mut().zip(self.0)) {
            *weight = round(*weight / deviation);
            neuron.bias -= *weight * mean;
        }
        (neuron.bias, neuron.output) = (round(neuron.bias), round(neuron.output));
    }
}

/// One step of gradient descent on the cross-entropy.
fn learn(network: &mut Network, [red, blue]: &[Features; 2], target: f64, rate: f64) {
    let error = rate * (target - network.chance([red, blue]));
    for neuron in &mut network.0 {
        let (output, sums) = (neuron.output, [neuron.sum([red, blue]), neuron.sum([blue, red])]);
        neuron
            .inputs
            .iter_mut()
            .flatten()
            .chain([&mut neuron.output])
            .for_each(|it| *it *= 1.0 - rate * WEIGHT_DECAY);
        for ((sides, error), sum) in [([red, blue], error), ([blue, red], -error)].into_iter().zip(sums) {
            if sum > 0.0 {
                neuron.output += error * sum;
                neuron.bias += error * output;
                for (weights, features) in neuron.inputs.iter_mut().zip(sides) {
                    weights.iter_mut().zip(features).for_each(|(weight, it)| *weight += error * output * it);
                }
            }
        }
    }
}

fn train(games: &[Game]) -> Network {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut small = || random.random_range(-0.1..0.1);
    let neuron = |_| Neuron {
        bias: 0.0,
        inputs: [(); 2].map(|()| (0..COUNT).map(|_| small()).collect()),
        output: small(),
    };
    let mut network = Network((0..NEURONS).map(neuron).collect());
    for epoch in 0..EPOCHS {
        let mut examples = Vec::new();
        for game in games {
            let mut target = game.score;
            for Position { features, .. } in game.positions.iter().rev() {
                examples.push((features, target));
                target += if epoch == 0 { 0.0 } else { 1.0 - LAMBDA }
                    * (network.chance(features.each_ref()) - target);
            }
        }
        examples.shuffle(&mut random);
        let rate = RATE * (1.0 - f64::from(epoch) / f64::from(EPOCHS)).powi(2);
        examples.into_iter().for_each(|(features, target)| learn(&mut network, features, target, rate));
    }
    network
}

/// The mean squared error of these estimates of the games' results.
fn error(games: &[Game], chance: impl Fn(&Position) -> f64) -> f64 {
    let errors =
        games.iter().flat_map(|game| game.positions.iter().map(|it| (chance(it) - game.score).powi(2)));
    errors.sum::<f64>() / games.iter().map(|game| game.positions.len()).sum::<usize>() as f64
}

/// `mass` or `skirmish`, a number of battles, and the first battle's seed.
pub fn run(words: &[String]) -> Result<()> {
    let [scale_name, battles, first_seed] = words else {
        anyhow::bail!("give a scale, a number of battles and a first seed")
    };
    let (scale, first_seed) = (names::find("scale", scale_name, Scale::NAMES)?, first_seed.parse::<u64>()?);
    let seeds = (first_seed..first_seed + battles.parse::<u64>()?).into_par_iter();
    let battles = seeds.map(|seed| games(scale, seed)).collect::<Result<Vec<_>>>()?;
    let mut games: Vec<_> = battles.into_iter().flatten().collect();
    let held_out = games.split_off(games.len() - games.len() / HELD_OUT);
    let scaling = Scaling::of(&games);
    games
        .iter_mut()
        .flat_map(|game| &mut game.positions)
        .flat_map(|it| &mut it.features)
        .for_each(|it| scaling.apply(it));
    let mut network = train(&games);
    network.0.iter_mut().for_each(|neuron| scaling.remove(neuron));
    println!(
        "Trained on {} games. The mean squared error on {} others is {:.4} for the network, and {:.4} for the general.",
        games.len(),
        held_out.len(),
        error(&held_out, |it| network.chance(it.features.each_ref())),
        error(&held_out, |it| it.by_the_general),
    );
    let mut networks = STOCK_NETWORKS.clone();
    *[&mut networks.mass, &mut networks.skirmish][scale as usize] = network;
    let text = ron::ser::to_string_pretty(&networks, ron::ser::PrettyConfig::new().depth_limit(2))?;
    Ok(std::fs::write(FILE, format!("// Written by the `trainer` benchmark.\n{text}\n"))?)
}
