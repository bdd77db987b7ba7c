//! Whole games between computer players, for the rules lab and the editor's balance check.

use std::sync::atomic::{AtomicU32, Ordering};

use serde::{Deserialize, Serialize};

use super::{Job, Progress, Running, SentScenario};
use crate::analysis::Match;
use crate::analysis::comparison::{ComparisonRow, OptionRun};
use crate::record::Contents;
use crate::scene::narration::reasons;
use crate::ui::prelude::*;

const FIRST_SEED: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct SentMatch(SentScenario, [String; 2]);

impl SentMatch {
    pub fn of(contest: &Match) -> Self {
        Self(SentScenario(contest.scenario.clone()), contest.players.map(|player| player.name().to_owned()))
    }

    fn into_match(self) -> Match {
        Match { scenario: self.0.0, players: PlayerKind::pair(&self.1) }
    }
}

/// Plays each match on the same seeds. Its progress is the number of games begun.
#[derive(Serialize, Deserialize)]
pub struct PlayMatches {
    pub matches: Vec<SentMatch>,
    pub games: u64,
}

impl Job for PlayMatches {
    type Output = Vec<Vec<ComparisonRow>>;
    const BLOCKS: bool = true;

    fn run(self, progress: Progress) -> Result<Self::Output, String> {
        let begun = AtomicU32::new(0);
        let go_on = || progress(begun.fetch_add(1, Ordering::Relaxed) + 1);
        let play = |sent: SentMatch| {
            let run = OptionRun { value: "", contest: Ok(sent.into_match()), games: Vec::new() };
            run.play(FIRST_SEED, self.games, go_on).map(|run| run.games).map_err(|fault| fault.to_string())
        };
        self.matches.into_iter().map(play).collect()
    }
}

/// Plays one game, with the computer's reasons, to be watched.
#[derive(Serialize, Deserialize)]
pub struct PlayOne {
    pub contest: SentMatch,
    pub seed: u64,
}

impl Job for PlayOne {
    type Output = Contents;

    fn run(self, _: Progress) -> Result<Contents, String> {
        let contest = self.contest.into_match();
        let game =
            contest.play_with_reasons(self.seed, reasons::record).map_err(|fault| fault.to_string())?;
        Ok(Contents::of(&game, contest.players.map(PlayerKind::name)))
    }
}

/// Computer games, with a progress bar. Dropping it cancels the remaining games.
pub struct Batch {
    running: Running<PlayMatches>,
    trials: Vec<OptionRun>,
    games: u64,
}

impl Batch {
    /// Plays this many games of each trial that can be played.
    pub fn begin(trials: Vec<OptionRun>, games: u64) -> Self {
        let matches: Vec<_> = trials.iter().flat_map(|trial| &trial.contest).map(SentMatch::of).collect();
        Self {
            games: games * matches.len() as u64,
            running: Running::start(PlayMatches { matches, games }),
            trials,
        }
    }

    /// Returns the trials once, when their games have finished.
    pub fn finished(&mut self) -> Option<Result<Vec<OptionRun>, String>> {
        Some(self.running.poll()?.map(|rows| {
            let played = self.trials.iter_mut().filter(|trial| trial.contest.is_ok());
            played.zip(rows).for_each(|(trial, rows)| trial.games = rows);
            std::mem::take(&mut self.trials)
        }))
    }

    pub fn show(&self, ui: &mut Ui) {
        let begun = self.running.progress();
        ui.label(format!("Playing game {begun} of {}", self.games));
        let (track, _) = ui.allocate_row(22.0);
        let share = begun as f32 / self.games as f32;
        widgets::paint_bar(ui.painter(), track, 5.0, share, [theme::CARD, theme::GOLD]);
    }
}
