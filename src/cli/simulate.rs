use indicatif::{ProgressBar, ProgressStyle};

use super::output::{Force, ensure_different_files};
use super::prelude::*;
use crate::analysis::{Match, Share, Tally};
use crate::record::Save;
use crate::scene::narration::reasons;

const MOST_GAMES: u64 = 100_000_000;

#[derive(Args)]
pub struct Simulate {
    /// A stock battle's name, or a scenario file
    scenario: PathBuf,
    /// How many battles to play
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
    /// The first battle's seed; each later one counts up from it
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play these seeds, such as 1001..2000, in place of --seed and --games. The counts of several runs add up
    #[arg(long, value_name = "FIRST..LAST", value_parser = seed_range, conflicts_with_all = ["seed", "games"])]
    seeds: Option<(u64, u64)>,
    /// Red's player and Blue's: recruit, captain, general, marshal, random, rush, hold, flanker or grabber
    #[arg(long, value_name = "A,B", default_value = "captain,captain", value_parser = PlayerKind::parse_pair)]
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
    force: Force,
    #[command(flatten)]
    rules: RuleArgs,
}

/// Parses `FIRST..LAST` into the first seed and the number of seeds.
fn seed_range(text: &str) -> Result<(u64, u64)> {
    let seed = |text: &str| text.parse::<u64>().ok();
    let ends = text.split_once("..").and_then(|(first, last)| seed(first).zip(seed(last)));
    let (first, last) = ends.context("write it as FIRST..LAST, such as 1..1000")?;
    ensure!(first <= last, "the first seed comes after the last");
    ensure!(last - first < MOST_GAMES, "that is over {MOST_GAMES} battles");
    Ok((first, last - first + 1))
}

pub(super) fn progress_style(what: &str) -> Result<ProgressStyle> {
    Ok(ProgressStyle::with_template(&format!("{{bar:40}} {{pos}} of {{len}} {what}, {{eta}} left"))?)
}

/// The bar is drawn only on a terminal.
pub(super) fn progress_bar(games: u64) -> Result<ProgressBar> {
    let bar = ProgressBar::new(games).with_style(progress_style("battles")?);
    bar.tick();
    Ok(bar)
}

impl Simulate {
    pub fn run(self) -> Result<Report> {
        if let Some(save) = &self.save {
            ensure_different_files(save, &self.scenario).and(self.force.allows(save))?;
        }
        let mut scenario = super::open_scenario(&self.scenario, &self.rules)?;
        scenario.file.turns = scenario.file.turns.min(self.turns.unwrap_or(u32::MAX));
        let contest = Match { scenario: scenario.into(), players: self.players };
        let (seed, games) = self.seeds.unwrap_or((self.seed, self.games));
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build()?;
        if let Some(path) = &self.save {
            let game = pool.install(|| contest.play_with_reasons(seed, reasons::record))?;
            Save::write(&game, self.players.map(PlayerKind::name), path)?;
        }
        let bar = progress_bar(games)?;
        let tally = pool.install(|| contest.play_many(seed, games, || bar.inc(1)));
        bar.finish_and_clear();
        Ok(report(&contest, seed, &tally?))
    }
}

fn report(contest: &Match, seed: u64, tally: &Tally) -> Report {
    let (digest, last_seed) = (format!("{:016x}", tally.digest), seed.wrapping_add(tally.games - 1));
    let share = |number: u64| Share::of(number as f64, tally.games);
    let mut totals = Columns::new([Left, Right, Left]);
    totals.row(["Battles", &tally.games.to_string(), " SHARE (95% INTERVAL)"]);
    let wins = Side::BOTH
        .map(|side| (format!("{} ({}) wins", side.title(), contest.players[side].name()), tally.wins[side]));
    for (label, number) in wins.into_iter().chain([("Draws".to_owned(), tally.draws)]) {
        totals.row([label, number.to_string(), share(number).to_string()]);
    }
    totals.row(["Turns played", &tally.turns.to_string()]);
    totals.row(["Digest", &digest]);

    let units = contest.scenario.units.iter().zip(&tally.lost);
    let units = units.map(|(unit, &lost)| (unit, lost, lost as f64 / tally.games as f64));
    let mut details = Columns::new([Left, Right, Right]);
    details.row(["UNIT", "FIGURES", "MEAN LOST"]);
    for (unit, _, mean) in units.clone() {
        details.row([
            format!("{} {}", unit.side.title(), unit.name),
            unit.figures.to_string(),
            format!("{mean:.2}"),
        ]);
    }
    let melees = &tally.melees;
    for (title, counts) in [
        ("CONTACTS", &melees.contacts),
        ("MELEE RESULTS", &melees.melee_results),
        ("FIRST ROUNDS", &melees.fighting),
        ("RULE", &tally.rules_used),
    ] {
        details.blank_line();
        details.row([title, "TIMES"]);
        counts.iter().for_each(|(name, times)| details.row([name.to_string(), times.to_string()]));
    }
    let heading = format!("{}, seeds {seed} to {last_seed}", contest.scenario.file.name);
    let text = format!("{heading}\n{}\n\n{}", totals.text(), details.text());

    let units = units.map(|(unit, lost, mean)| {
        let side = unit.side.title().to_lowercase();
        json!({ "side": side, "name": unit.name, "figures": unit.figures, "lost": lost, "mean_lost": mean })
    });
    let json = json!({
        "games": tally.games,
        "seeds": [seed, last_seed],
        "wins": tally.wins,
        "win_rates": tally.wins.map(share),
        "draws": tally.draws,
        "turns": tally.turns,
        "digest": digest,
        "units": units.collect::<Vec<_>>(),
        "rules_used": tally.rules_used,
        "contacts": melees.contacts,
        "melee_results": melees.melee_results,
        "fighting": melees.fighting,
    });
    Report { text, json }
}
