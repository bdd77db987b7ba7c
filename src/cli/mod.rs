//! The command line: a file for each command.

mod check;
mod list;
mod play;
mod replay;
mod roll;
mod simulate;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Args, Parser, Subcommand};

use crate::ai::PlayerKind;
use crate::record::{self, Opened};
use crate::rules::Options;
use crate::scenario::source::Source;
use crate::scenario::{Scenario, stock};

/// A miniatures table for Chainmail. With no command, opens the title screen.
#[derive(Parser)]
#[command(name = "sandtable", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print one JSON value instead of a table
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Open a battle, or a save, in the window
    Play(play::Play),
    /// List the stock battles
    List,
    /// Validate scenarios and saves
    Check(check::Check),
    /// Play battles between computer players, with no window
    Simulate(simulate::Simulate),
    /// Print the log of a saved battle
    Replay(replay::Replay),
    /// Resolve one melee or volley and show the working, as a referee for a real table
    #[command(subcommand)]
    Roll(roll::Roll),
}

/// What a command has to say, for people and for scripts.
struct Report {
    text: String,
    json: serde_json::Value,
}

#[derive(Args)]
struct RuleArgs {
    /// Set a rule option, such as fatigue=off; may be repeated
    #[arg(long = "rule", value_name = "NAME=VALUE", value_parser = name_and_value)]
    rules: Vec<(String, String)>,
}

fn name_and_value(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as fatigue=off")?;
    Ok((name.to_owned(), value.to_owned()))
}

impl RuleArgs {
    fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        for (name, value) in &self.rules {
            options.set(name, value)?;
        }
        Ok(options)
    }

    fn apply(&self, scenario: &mut Scenario) -> Result<()> {
        Ok(self.rules.iter().try_for_each(|(name, value)| scenario.set_rule(name, value))?)
    }
}

fn two_players(text: &str) -> Result<[PlayerKind; 2]> {
    let Some((red, blue)) = text.split_once(',') else {
        bail!("name Red's player and Blue's, such as human,captain")
    };
    Ok([red.parse()?, blue.parse()?])
}

/// A file if there is one of that name, or else a stock battle.
fn open(name: &Path) -> Result<Opened> {
    let looks_like_path = name.extension().is_some() || name.components().count() > 1;
    let source = if looks_like_path || name.is_file() {
        Source::read(name)?
    } else {
        stock::find(&name.to_string_lossy())?
    };
    Ok(record::open(&source)?)
}

/// Runs the `sandtable` program on this process's arguments.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let report = match cli.command {
        None => play::title_screen().map(|()| None),
        Some(Command::Play(play)) => play.run().map(|()| None),
        Some(Command::List) => list::run().map(Some),
        Some(Command::Check(check)) => check.run().map(Some),
        Some(Command::Simulate(simulate)) => simulate.run().map(Some),
        Some(Command::Replay(replay)) => replay.run().map(Some),
        Some(Command::Roll(roll)) => roll.run().map(Some),
    };
    let printed = report.and_then(|report| {
        let Some(Report { text, json }) = report else { return Ok(()) };
        match writeln!(std::io::stdout(), "{}", if cli.json { format!("{json:#}") } else { text }) {
            // A reader such as `head` may leave early.
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    });
    match printed {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
