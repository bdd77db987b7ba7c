use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use serde_json::json;

use super::{Report, RuleArgs};
use crate::ai::PlayerKind;
use crate::analysis::Match;
use crate::record::{Opened, Save};
use crate::scenario::Side;

#[derive(Args)]
pub struct Simulate {
    /// A stock battle's name, or a scenario file
    scenario: PathBuf,
    /// How many battles to play
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u64).range(1..=100_000_000))]
    games: u64,
    /// The first battle's seed; each later one counts up from it
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Red's player and Blue's: captain, random, rush or hold
    #[arg(long, value_name = "A,B", default_value = "captain,captain", value_parser = super::two_players)]
    players: [PlayerKind; 2],
    /// Threads to play on [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=512))]
    threads: Option<u16>,
    /// Judge each battle after this many turns at most
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    turns: Option<u32>,
    /// Save the first battle here
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Simulate {
    pub fn run(self) -> Result<Report> {
        let Opened::Scenario(mut scenario) = super::open(&self.scenario)? else {
            bail!("{} is a save, not a scenario", self.scenario.display())
        };
        self.rules.apply(&mut scenario)?;
        scenario.file.turns = scenario.file.turns.min(self.turns.unwrap_or(u32::MAX));
        let contest = Match { scenario: Arc::from(scenario), players: self.players };
        if let Some(path) = &self.save {
            Save::write(&contest.play(self.seed)?, self.players.map(PlayerKind::name), path)?;
        }
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build()?;
        let tally = pool.install(|| contest.play_many(self.seed, self.games))?;

        let digest = format!("{:016x}", tally.digest);
        let row = |label: &str, number: u64| format!("{label:<24}{number:>8}");
        let share = |label: String, number| {
            format!("{}{:>6.0}%", row(&label, number), 100.0 * number as f64 / tally.games as f64)
        };
        let mut lines = vec![contest.scenario.file.name.clone(), row("Battles", tally.games)];
        lines.extend(Side::BOTH.map(|side| {
            share(format!("{} ({}) wins", side.title(), self.players[side].name()), tally.wins[side])
        }));
        lines.extend([
            share("Draws".to_owned(), tally.draws),
            row("Turns played", tally.turns),
            format!("Digest          {digest}"),
        ]);
        lines.push(format!("\n{:<24}{:>8}", "RULE", "TIMES"));
        lines.extend(tally.rules_used.iter().map(|(rule, &times)| row(rule, times)));
        let json = json!({
            "games": tally.games,
            "wins": tally.wins,
            "draws": tally.draws,
            "turns": tally.turns,
            "digest": digest,
            "rules_used": tally.rules_used,
        });
        Ok(Report { text: lines.join("\n"), json })
    }
}
