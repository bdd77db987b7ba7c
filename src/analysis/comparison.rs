//! One battle on the same seeds under each value of a rule option.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Fault, Match, Share};
use crate::ai::PlayerKind;
use crate::record::Game;
use crate::rules::Options;
use crate::rules::names::{self, UnknownName};
use crate::scenario::{Scenario, Side};

/// How one game ended.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ComparisonRow {
    pub seed: u64,
    pub winner: Option<Side>,
    pub turns: u32,
    /// The share of its points that each side lost.
    pub lost: [f64; 2],
}

/// The games under one value, or why the battle cannot be played under it.
#[derive(Clone, Debug)]
pub struct OptionRun {
    pub value: &'static str,
    pub contest: Result<Match, String>,
    pub games: Vec<ComparisonRow>,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub rule: &'static str,
    pub trials: Vec<OptionRun>,
}

/// An average, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Mean {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl ComparisonRow {
    fn of(game: &Game) -> Self {
        let view = game.table();
        let lost = Side::BOTH.map(|side| view.points_lost(side) / view.scenario.points(side));
        let winner = view.progress.outcome.and_then(|outcome| outcome.winner);
        Self { seed: game.seed(), winner, turns: view.turn(), lost }
    }
}

impl Comparison {
    /// Sets up a trial for each value of `rule`, with no games played yet.
    pub fn new(scenario: &Scenario, rule: &str, players: [PlayerKind; 2]) -> Result<Self, UnknownName> {
        let (rule, values) =
            names::find("rule option", rule, Options::all().into_iter().map(|option| (option.0, option)))?;
        let trial = |value| {
            let under = scenario.with_rules([(rule, value)]).map_err(|problem| problem.to_string());
            let contest = under.map(|scenario| Match { scenario: Arc::new(scenario), players });
            OptionRun { value, contest, games: Vec::new() }
        };
        Ok(Self { rule, trials: values.into_iter().map(trial).collect() })
    }

    pub fn playable(&self) -> u64 {
        self.trials.iter().filter(|trial| trial.contest.is_ok()).count() as u64
    }

    /// Plays each trial in turn.
    pub fn play(self, seed: u64, games: u64, go_on: impl Fn() -> bool + Sync) -> Result<Self, Fault> {
        let trials = self.trials.into_iter().map(|trial| trial.play(seed, games, &go_on));
        Ok(Self { trials: trials.collect::<Result<_, _>>()?, ..self })
    }
}

impl OptionRun {
    /// The number of games that `winner` won, or the draws for `None`.
    pub fn count(&self, winner: Option<Side>) -> usize {
        self.games.iter().filter(|game| game.winner == winner).count()
    }

    pub fn share(&self, winner: Option<Side>) -> Share {
        Share::of(self.count(winner) as f64, self.games.len() as u64)
    }

    /// Plays the games on the current thread pool. A game is skipped if `go_on` returns false before it.
    pub fn play(self, seed: u64, games: u64, go_on: impl Fn() -> bool + Sync) -> Result<Self, Fault> {
        let Ok(contest) = &self.contest else { return Ok(self) };
        let seeds = (0..games).into_par_iter().filter(|_| go_on());
        let rows =
            seeds.map(|game| contest.play(seed.wrapping_add(game)).map(|game| ComparisonRow::of(&game)));
        Ok(Self { games: rows.collect::<Result<_, _>>()?, ..self })
    }

    /// The mean of `of` over the games, with its interval clamped to between 0 and `most`.
    fn mean(&self, most: f64, of: impl Fn(&ComparisonRow) -> f64) -> Mean {
        let count = self.games.len() as f64;
        let mean = self.games.iter().map(&of).sum::<f64>() / count;
        let variance =
            self.games.iter().map(|game| (of(game) - mean).powi(2)).sum::<f64>() / (count - 1.0).max(1.0);
        let spread = 1.96 * (variance / count).sqrt();
        Mean { mean, low: (mean - spread).max(0.0), high: (mean + spread).min(most) }
    }

    pub fn turns(&self) -> Mean {
        self.mean(f64::INFINITY, |game| game.turns.into())
    }

    pub fn lost(&self, side: Side) -> Mean {
        self.mean(1.0, |game| game.lost[side])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::tests::stock;

    #[test]
    fn each_value_plays_the_same_seeds_and_any_game_can_be_played_again() {
        let comparison = Comparison::new(&stock("clearing"), "Sequence", [PlayerKind::Captain; 2]).unwrap();
        let played = comparison.play(7, 4, || true).unwrap();
        let seeds: Vec<Vec<_>> =
            played.trials.iter().map(|trial| trial.games.iter().map(|game| game.seed).collect()).collect();
        assert_eq!(seeds, [vec![7, 8, 9, 10], vec![7, 8, 9, 10], vec![7, 8, 9, 10], vec![]]);
        assert!(played.trials[3].contest.as_ref().is_err_and(|why| why.contains("only for mass battles")));
        let trial = &played.trials[2];
        assert_eq!(ComparisonRow::of(&trial.contest.as_ref().unwrap().play(9).unwrap()), trial.games[2]);
    }

    #[test]
    fn a_mean_has_the_usual_interval() {
        let games =
            [2, 4, 4, 6].map(|turns| ComparisonRow { seed: 0, winner: None, turns, lost: [0.0; 2] }).into();
        let turns = OptionRun { value: "", contest: Err(String::new()), games }.turns();
        // The variance of the sample is 8/3.
        assert!(turns.mean == 4.0 && (turns.high - 4.0 - 1.96 * (8.0_f64 / 3.0 / 4.0).sqrt()).abs() < 1e-12);
        let games =
            [0.0, 1.0].map(|lost| ComparisonRow { seed: 0, winner: None, turns: 1, lost: [lost; 2] }).into();
        let lost = OptionRun { value: "", contest: Err(String::new()), games }.lost(Side::Red);
        assert_eq!(lost, Mean { mean: 0.5, low: 0.0, high: 1.0 });
    }
}
