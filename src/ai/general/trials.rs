//! Finds the best of several rollouts in few trials. Trials run in parallel, but each has a separate generator and they
//! are summed in order, so the answer does not depend on the number of threads.

use rayon::prelude::*;

use super::rollout::{Rollout, TURNS};
use crate::battle::View;
use crate::scenario::Side;

/// The search budget for one side's move: turns simulated times units on the table.
const WORK: usize = 24_000;

/// Trials are played in batches of `HEAT`, and no rollout gets more than `MOST`.
const HEAT: usize = 6;
const MOST: usize = 48;
/// The standard errors by which a rollout must trail the leader to be dropped, and lead the first to replace it. After
/// few trials it must lead by more.
const DROPPED: f64 = 1.0;
const PREFERRED: f64 = 0.4;
/// A gain in the chance of winning that is too small to override the captain's choice.
const SLIGHT: f64 = 0.004;

pub struct Trials {
    seed: u64,
    trials: usize,
}

/// How much better the first did than the second in the same trials, and the standard error of that.
fn lead(first: &[f64], second: &[f64]) -> (f64, f64) {
    let gains = || first.iter().zip(second).map(|(first, second)| first - second);
    let count = gains().count().max(2) as f64;
    let mean = gains().sum::<f64>() / count;
    (mean, (gains().map(|gain| (gain - mean) * (gain - mean)).sum::<f64>() / (count - 1.0) / count).sqrt())
}

impl Trials {
    /// The trials for one of `decisions` decisions that share a move's budget.
    pub fn sharing(view: &View, seed: u64, decisions: usize) -> Self {
        let units = view.on_table().count().max(4);
        Self { seed: seed ^ u64::from(view.turn()), trials: WORK / (TURNS as usize * units * decisions) }
    }

    pub fn for_one_unit(view: &View, seed: u64, side: Side) -> Self {
        Self::sharing(view, seed, 1 + view.army(side).count())
    }

    /// Whether it has trials enough to compare anything.
    pub fn can_be_run(&self) -> bool {
        self.trials >= 2 * HEAT
    }

    /// The index of the best rollout. The first is the default, and wins unless another is clearly better.
    pub fn winner(&self, mut lines: Vec<Rollout>) -> usize {
        lines.truncate(self.trials / HEAT);
        if lines.len() < 2 {
            return 0;
        }
        lines.par_iter_mut().for_each(Rollout::run_to_the_dice);
        let mut running: Vec<_> = (0..lines.len())
            .filter(|&at| !lines[..at].iter().any(|line| line.is_same_as(&lines[at])))
            .collect();
        let (mut results, mut spent) = (vec![Vec::new(); lines.len()], 0);
        let mut leader = 0;
        while running.len() > 1 && spent + HEAT * running.len() <= self.trials && results[0].len() < MOST {
            let heat =
                running.iter().flat_map(|&at| (results[0].len()..).take(HEAT).map(move |trial| (at, trial)));
            let heat: Vec<_> = heat.collect();
            let chances: Vec<_> =
                heat.par_iter().map(|&(at, trial)| lines[at].trial(self.seed, trial as u64)).collect();
            heat.iter().zip(chances).for_each(|(&(at, _), chance)| results[at].push(chance));
            spent += heat.len();
            let merit = |&at: &usize| {
                let (gain, error) = lead(&results[at], &results[0]);
                if at == 0 {
                    0.0
                } else {
                    gain - (PREFERRED + HEAT as f64 / results[0].len() as f64) * error - SLIGHT
                }
            };
            leader = crate::ai::best(running.iter().copied(), merit).map_or(0, |(at, _)| at);
            let hopeful = |at: usize| {
                let (gain, error) = lead(&results[at], &results[leader]);
                at == leader || gain + DROPPED * error > SLIGHT
            };
            if running.iter().all(|&at| at == leader || !hopeful(at)) {
                break;
            }
            running.retain(|&at| at == 0 || hopeful(at));
        }
        leader
    }

    /// How much likelier the first rollout is to win than the second, if the difference is over 1.5 standard errors.
    pub fn margin(&self, mut lines: [Rollout; 2]) -> Option<f64> {
        lines.par_iter_mut().for_each(Rollout::run_to_the_dice);
        let [better, worse] = lines.map(|line| {
            (0..(self.trials / 2).min(2 * MOST) as u64)
                .into_par_iter()
                .map(|trial| line.trial(self.seed, trial))
                .collect::<Vec<_>>()
        });
        let (gain, error) = lead(&better, &worse);
        (gain > 1.5 * error).then_some(gain)
    }
}
