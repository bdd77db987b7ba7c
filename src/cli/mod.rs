//! The command line: a file for each command.

mod campaign;
mod check;
mod compare;
mod export;
mod generate;
mod joust;
mod lesson;
mod licenses;
mod list;
mod muster;
mod output;
mod play;
mod render;
mod replay;
mod roll;
mod roll_joust;
mod sheets;
mod simulate;
mod subject;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::calculator::Odds;
use crate::lesson::Lesson;
use crate::scenario::{Army, stock};
use crate::terminal::strip_control_chars;
use prelude::*;

/// Imports shared by the files of this folder.
mod prelude {
    pub(super) use std::path::{Path, PathBuf};

    pub(super) use anyhow::{Context, Result, anyhow, bail, ensure};
    pub(super) use clap::{Args, value_parser};
    pub(super) use serde_json::json;

    pub(super) use super::Report;
    pub(super) use crate::ai::PlayerKind;
    pub(super) use crate::calculator::RuleArgs;
    pub(super) use crate::record::{self, Game, Opened};
    pub(super) use crate::scenario::source::Source;
    pub(super) use crate::scenario::{Scenario, Side};
    pub(super) use crate::terminal::Align::{Left, Right};
    pub(super) use crate::terminal::{Columns, print_error};
}

const EXAMPLES: &str = "Examples:
  sandtable play hastings --players human,general
  sandtable simulate the-ford --games 200 --rule sequence=simultaneous
  sandtable generate --points 300 --seed 7 -o mine.ron
  sandtable campaign free-company --games 20
  sandtable check mine.ron
  sandtable compare even-field --vary morale --games 20
  sandtable odds melee --attacker heavy-horse:10 --defender heavy-foot:20 --charge
  sandtable roll missile --shooters archers:13 --target half --dice 4,1
  sandtable roll joust --red chief-pale/steady-seat --blue fess-pale/shield-low
  sandtable render agincourt -o agincourt.png
  sandtable export clearing -o clearing.html
  sandtable sheets the-ford -o the-ford.pdf";

/// A miniatures table for Chainmail. With no command, opens the title screen.
#[derive(Parser)]
#[command(name = "sandtable", version, after_help = EXAMPLES)]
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
    /// Open a lesson in the window, or with --json or --text run it with no window
    Lesson(lesson::Lesson),
    /// Open a campaign in the window, or with --games or --json have computers play it
    Campaign(campaign::Campaign),
    /// List the stock battles, lessons and campaigns
    List,
    /// Validate scenarios, armies, lessons, campaigns and saves
    Check(check::Check),
    /// Play battles between computer players, with no window
    Simulate(simulate::Simulate),
    /// Ride jousts between computer players, with no window
    Joust(joust::Joust),
    /// Print the log of a saved battle
    Replay(replay::Replay),
    /// Draw a table as PNG or SVG, or a lesson or a saved battle as a captioned GIF
    Render(render::Render),
    /// Write a lesson or a saved battle as one small web page that steps through it, or a campaign's chronicle
    Export(export::Export),
    /// Write a PDF for a real table: rosters, a gridded map, and the rule tables that this battle needs
    Sheets(sheets::Sheets),
    /// Write one side's survivors of a saved battle as an army, and say who died, fled or was taken
    Muster(muster::Muster),
    /// Resolve one melee, volley or joust and show the working, as a referee for a real table
    #[command(subcommand)]
    Roll(roll::Roll),
    /// Work out exact chances
    #[command(subcommand)]
    Odds(Odds),
    /// Play one battle on the same seeds under each value of a rule option
    Compare(compare::Compare),
    /// Make a fair battle: two armies from the lists, on terrain from the cards
    Generate(generate::Generate),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the licenses of the fonts and libraries in this program
    Licenses,
}

/// A command's output, as text and as JSON.
struct Report {
    text: String,
    json: serde_json::Value,
}

/// Whether `name` refers to a file rather than a stock battle or lesson.
fn is_file(name: &Path) -> bool {
    name.extension().is_some() || name.components().count() > 1 || name.is_file()
}

/// A file if there is one of that name, or else a stock battle.
fn source(name: &Path) -> Result<Source> {
    Ok(if is_file(name) { Source::read(name)? } else { stock::find(&name.to_string_lossy())? })
}

fn is_a_campaign(source: &Source) -> bool {
    crate::campaign::save::Save::is_in(source) || crate::campaign::CampaignFile::is_in(source)
}

fn open(name: &Path) -> Result<Opened> {
    let source = source(name)?;
    ensure!(!Lesson::is_in(&source), "{0} is a lesson: open it with `sandtable lesson {0}`", name.display());
    ensure!(
        !Army::is_in(&source),
        "{0} is an army: make a battle for it with `sandtable generate --red {0}`",
        name.display()
    );
    ensure!(
        !is_a_campaign(&source),
        "{0} is a campaign: open it with `sandtable campaign {0}`",
        name.display()
    );
    Ok(record::open(&source)?)
}

/// Opens a scenario, but not a save, and applies `--rule` to it.
fn open_scenario(name: &Path, rules: &RuleArgs) -> Result<Scenario> {
    let Opened::Scenario(scenario) = open(name)? else {
        bail!("{} is a save, not a scenario", name.display())
    };
    rules.apply(&scenario)
}

fn completions(shell: clap_complete::Shell) -> Report {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sandtable", &mut script);
    let text = String::from_utf8_lossy(&script).trim_end().to_owned();
    Report { json: serde_json::json!({ "script": text }), text }
}

impl Cli {
    /// Runs the command. Returns `None` for commands that open the window.
    fn report(self) -> Result<Option<Report>> {
        let Some(command) = self.command else {
            return play::open_window(play::Opening::Title).map(|()| None);
        };
        let report = match command {
            Command::Play(play) => return play.run().map(|()| None),
            Command::Lesson(lesson) => return lesson.run(self.json),
            Command::Campaign(campaign) => return campaign.run(self.json),
            Command::Render(render) => render.run(),
            Command::Export(export) => export.run(),
            Command::Sheets(sheets) => sheets.run(),
            Command::Muster(muster) => muster.run(),
            Command::List => list::run(),
            Command::Check(check) => check.run(),
            Command::Simulate(simulate) => simulate.run(),
            Command::Joust(joust) => joust.run(),
            Command::Replay(replay) => replay.run(),
            Command::Odds(odds) => odds.run().map(|answer| Report { text: answer.text, json: answer.json }),
            Command::Compare(compare) => compare.run(),
            Command::Generate(generate) => generate.run(),
            Command::Roll(roll) => roll.run(),
            Command::Completions { shell } => Ok(completions(shell)),
            Command::Licenses => Ok(licenses::run()),
        };
        report.map(Some)
    }

    fn run(self) -> Result<()> {
        let as_json = self.json;
        let report = record::catch_panic(|| self.report())
            .map_err(|why| anyhow!("Sand Table has failed, which is a fault in it: {why}"))?;
        if let Some(faults) =
            report.as_ref().err().and_then(|it| it.downcast_ref::<check::Faults>()).filter(|_| as_json)
        {
            _ = writeln!(std::io::stdout(), "{:#}", faults.json);
        }
        let Some(Report { text, json }) = report? else { return Ok(()) };
        let output = if as_json { format!("{json:#}") } else { strip_control_chars(&text) };
        match writeln!(std::io::stdout(), "{output}") {
            // A reader such as `head` may close the pipe early.
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }
}

/// Runs the `sandtable` program on this process's arguments.
pub fn run() -> ExitCode {
    let Err(error) = Cli::parse().run() else { return ExitCode::SUCCESS };
    print_error(&format!("error: {error:#}"));
    ExitCode::FAILURE
}
