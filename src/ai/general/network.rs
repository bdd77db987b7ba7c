//! A small neural network that gives the chance of winning from a position's features. The stock ones are in
//! `assets/networks.ron`, which the `trainer` benchmark rewrites.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::features::Features;

#[derive(Clone, Serialize, Deserialize)]
pub struct Neuron {
    pub bias: f64,
    /// For the features of the side whose chance is wanted, and for the enemy's.
    pub inputs: [Vec<f64>; 2],
    pub output: f64,
}

impl Neuron {
    /// Its value before the activation, which is `max(0)`.
    pub fn sum(&self, sides: [&Features; 2]) -> f64 {
        let dot = |side: usize| self.inputs[side].iter().zip(sides[side]).map(|(a, b)| a * b).sum::<f64>();
        self.bias + dot(0) + dot(1)
    }
}

/// One hidden layer. It is run for each side and the results are subtracted, so the two chances add up to 1.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Network(pub Vec<Neuron>);

impl Network {
    /// The chance that the first of these sides wins, counting a draw as half.
    pub fn chance(&self, [ours, theirs]: [&Features; 2]) -> f64 {
        let edge =
            |it: &Neuron| it.output * (it.sum([ours, theirs]).max(0.0) - it.sum([theirs, ours]).max(0.0));
        1.0 / (1.0 + libm::exp(-self.0.iter().map(edge).sum::<f64>()))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Networks {
    pub mass: Network,
    pub skirmish: Network,
}

pub static STOCK_NETWORKS: LazyLock<Networks> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../assets/networks.ron")).expect("the stock networks parse")
});
