//! Finds the best of several rollouts in few trials. Trials run in parallel, but each has a separate generator and they
//! are summed in order, so the answer does not depend on the number of threads.

use rayon::prelude::*;

use super::judge::Judge;
use super::rollout::{Rollout, TURNS};
use crate::ai::Hurry;
use crate::ai::prelude::*;
use crate::ai::scale::ScaleTactics;

/// How much searching a player does. The amount is fixed, so his orders are the same on any machine.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The budget for one side's move: turns simulated times units on the table.
    work: usize,
    /// The most trials that one rollout gets.
    most: usize,
    /// Trials are played in batches of so many, and a rollout can be dropped after each.
    batch: usize,
    judge: Judge,
}

impl Effort {
    pub const GENERAL: Self = Self { work: 18_000, most: 48, batch: 6, judge: Judge::Strength };
    pub const MARSHAL: Self = Self { work: 70_000, most: 108, batch: 18, judge: Judge::Position };

    pub(super) fn in_battle(self, view: &View) -> Self {
        Self { judge: self.judge.in_battle(view), ..self }
    }
}

/// The fewest trials in a batch: one for each face of a die, and for each kind of reply.
const BATCH: usize = 6;
/// The standard errors by which a rollout must trail the leader to be dropped, and lead the first to replace it. After
/// few trials it must lead by more.
const DROPPED: f64 = 1.0;
const PREFERRED: f64 = 0.4;
/// A gain in the chance of winning that is too small to override the captain's choice.
const SLIGHT: f64 = 0.004;

pub struct Trials {
    seed: u64,
    /// What one trial costs, times the decisions that share the budget.
    cost: usize,
    /// The multiplier on the effort at this scale.
    rate: usize,
    /// The gain in the chance of winning that a rollout needs, to replace the first.
    least_gain: f64,
    effort: Effort,
    hurry: Hurry,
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
        Self {
            seed: seed ^ u64::from(view.turn()),
            cost: TURNS as usize * units * decisions,
            rate: ScaleTactics::of(view.scenario.scale).search_rate,
            least_gain: SLIGHT,
            effort: Effort::GENERAL,
            hurry: Hurry::default(),
        }
    }

    pub(super) fn with(self, effort: Effort, hurry: Hurry) -> Self {
        Self { effort, hurry, ..self }
    }

    /// For rollouts of so many turns instead of `TURNS`.
    pub(super) fn for_turns(self, turns: u32) -> Self {
        Self { cost: self.cost * turns as usize / TURNS as usize, ..self }
    }

    pub(super) fn needing(self, least_gain: f64) -> Self {
        Self { least_gain, ..self }
    }

    pub(super) fn judge(&self) -> Judge {
        self.effort.judge
    }

    fn budget(&self) -> usize {
        if self.hurry.is_set() { 0 } else { self.rate * self.effort.work / self.cost }
    }

    /// The most rollouts that it can compare.
    pub(super) fn most_candidates(&self) -> usize {
        self.budget() / BATCH
    }

    pub fn for_one_unit(view: &View, seed: u64, side: Side) -> Self {
        Self::sharing(view, seed, 1 + view.army(side).count())
    }

    /// Whether it has trials enough to compare anything.
    pub fn can_be_run(&self) -> bool {
        self.budget() >= 2 * BATCH
    }

    /// The index of the best rollout. The first is the default, and wins unless another is clearly better.
    pub fn winner(&self, mut rollouts: Vec<Rollout>) -> usize {
        rollouts.truncate(self.most_candidates());
        if rollouts.len() < 2 {
            return 0;
        }
        rollouts.par_iter_mut().for_each(Rollout::run_to_the_dice);
        let mut running: Vec<_> = (0..rollouts.len())
            .filter(|&at| !rollouts[..at].iter().any(|rollout| rollout.is_same_as(&rollouts[at])))
            .collect();
        let (mut results, mut spent) = (vec![Vec::new(); rollouts.len()], 0);
        let mut leader = 0;
        // A small budget is spent in smaller batches.
        let size = (self.budget() / (BATCH * running.len()) * BATCH).min(self.rate * self.effort.batch);
        while running.len() > 1
            && spent + size * running.len() <= self.budget()
            && results[0].len() < self.rate * self.effort.most
        {
            let batch =
                running.iter().flat_map(|&at| (results[0].len()..).take(size).map(move |trial| (at, trial)));
            let batch: Vec<_> = batch.collect();
            let chances: Vec<_> = batch
                .par_iter()
                .map(|&(at, trial)| rollouts[at].trial(self.seed, trial as u64, self.effort.judge))
                .collect();
            batch.iter().zip(chances).for_each(|(&(at, _), chance)| results[at].push(chance));
            spent += batch.len();
            let merit = |&at: &usize| {
                let (gain, error) = lead(&results[at], &results[0]);
                let errors = PREFERRED + BATCH as f64 / results[0].len() as f64;
                if at == 0 { 0.0 } else { gain - errors * error - self.least_gain }
            };
            leader = best(running.iter().copied(), merit).unwrap_or(0);
            let hopeful = |at: usize| {
                let (gain, error) = lead(&results[at], &results[leader]);
                at == leader || gain + DROPPED * error > if leader == 0 { self.least_gain } else { SLIGHT }
            };
            if running.iter().all(|&at| at == leader || !hopeful(at)) {
                break;
            }
            running.retain(|&at| at == 0 || hopeful(at));
        }
        leader
    }

    /// How much likelier the first rollout is to win than the second, if the difference is over 1.5 standard errors.
    pub fn margin(&self, mut rollouts: [Rollout; 2]) -> Option<f64> {
        rollouts.par_iter_mut().for_each(Rollout::run_to_the_dice);
        let trials = 0..(self.budget() / 2).min(2 * self.effort.most) as u64;
        let [better, worse]: [Vec<_>; 2] = rollouts.map(|rollout| {
            trials
                .clone()
                .into_par_iter()
                .map(|trial| rollout.trial(self.seed, trial, self.effort.judge))
                .collect()
        });
        let (gain, error) = lead(&better, &worse);
        (gain > 1.5 * error).then_some(gain)
    }
}
