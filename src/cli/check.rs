use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use super::Report;
use crate::record::Opened;
use crate::scenario::Side;
use crate::scene::working::list;

#[derive(Args)]
pub struct Check {
    /// Scenarios or saves
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Check {
    /// Every file is looked at, however many are wrong.
    pub fn run(self) -> Result<Report> {
        let (mut lines, mut files, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        for path in &self.files {
            let (kind, summary) = match super::open(path) {
                Ok(Opened::Scenario(scenario)) => {
                    let points = list(Side::BOTH.map(|side| scenario.points(side)), " against ");
                    (
                        "scenario",
                        format!(
                            "\"{}\", {} figures, {points} points",
                            scenario.file.name,
                            scenario.figures()
                        ),
                    )
                }
                Ok(Opened::Save(save)) => {
                    let view = save.game.view();
                    ("save", format!("\"{}\" in turn {}", view.scenario.file.name, view.turn()))
                }
                Err(fault) => {
                    faults.push(fault);
                    continue;
                }
            };
            lines.push(format!("{}: a good {kind}: {summary}", path.display()));
            files.push(json!({ "file": path.to_string_lossy(), "kind": kind }));
        }
        if !faults.is_empty() {
            lines.iter().for_each(|line| eprintln!("{line}"));
            bail!(list(faults, "\nerror: "));
        }
        Ok(Report { text: lines.join("\n"), json: json!({ "files": files }) })
    }
}
