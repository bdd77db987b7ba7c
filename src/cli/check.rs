use super::prelude::*;
use crate::campaign::CampaignFile;
use crate::campaign::save::Save;
use crate::lesson::Lesson;
use crate::scenario::source::FileError;
use crate::scenario::{Army, points};
use crate::scene::working::{count, list};

#[derive(Args)]
pub struct Check {
    /// Scenarios, armies, lessons, campaigns or saves
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

/// What kind of file it is, a summary, and any warnings.
fn examine(path: &Path) -> Result<(&'static str, String, Vec<String>)> {
    let source = super::source(path).or_else(|fault| {
        super::lesson::source(path).or_else(|_| super::campaign::source(path)).map_err(|_| fault)
    })?;
    if Save::is_in(&source) {
        let campaign = Save::read(&source)?.campaign;
        return Ok((
            "campaign save",
            format!("\"{}\". {}", campaign.file.name, campaign.standing()),
            Vec::new(),
        ));
    }
    if CampaignFile::is_in(&source) {
        let file = CampaignFile::load(&source)?;
        return Ok((
            "campaign",
            format!("\"{}\", {}", file.name, count(file.road.len() as u32, "stage", "stages")),
            Vec::new(),
        ));
    }
    if Lesson::is_in(&source) {
        let lesson = Lesson::load(&source, &[])?;
        let steps = lesson.parts.iter().map(|part| part.beats.len() as u32).sum();
        let summary = format!("\"{}\", {}", lesson.name, count(steps, "caption", "captions"));
        return Ok(("lesson", summary, Vec::new()));
    }
    if Army::is_in(&source) {
        let army = Army::load(&source)?;
        let parade = army.validate_alone(army.scale());
        let (figures, cost) = (parade.scenario.figures(), points(parade.scenario.points(Side::Red)));
        let summary = format!("\"{}\", {figures} figures, {cost} points", army.troops.name);
        return Ok(("army", summary, army.warnings(&parade)));
    }
    Ok(match record::open(&source)? {
        Opened::Scenario(scenario) => {
            let points = list(Side::BOTH.map(|side| points(scenario.points(side))), " against ");
            let summary =
                format!("\"{}\", {} figures, {points} points", scenario.file.name, scenario.figures());
            ("scenario", summary, scenario.warnings())
        }
        Opened::Save(save) => {
            let view = save.game.table();
            let rules = save.game.earlier_play().map(|earlier| format!(", played under {}", earlier.rules()));
            let (name, rules) = (&view.scenario.file.name, rules.unwrap_or_default());
            ("save", format!("\"{name}\" in turn {}{rules}", view.turn()), Vec::new())
        }
    })
}

/// Files with faults. Under `--json` they are printed as JSON as well.
#[derive(Debug, thiserror::Error)]
#[error("{text}")]
pub struct Faults {
    text: String,
    pub json: serde_json::Value,
}

fn errors(fault: &anyhow::Error) -> Vec<serde_json::Value> {
    match fault.downcast_ref::<FileError>() {
        Some(error) => {
            error.faults().iter().map(|it| json!({ "line": it.line, "message": it.cause })).collect()
        }
        None => vec![json!({ "line": null, "message": format!("{fault:#}") })],
    }
}

impl Check {
    /// Checks every file, even after one fails.
    pub fn run(self) -> Result<Report> {
        let (mut lines, mut files, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        for path in &self.files {
            match examine(path) {
                Ok((kind, summary, warnings)) => {
                    lines.push(format!("{}: a good {kind}: {summary}", path.display()));
                    lines.extend(warnings.iter().map(|odd| format!("  warning: {odd}")));
                    files.push(json!({ "file": path.to_string_lossy(), "kind": kind, "warnings": warnings }));
                }
                Err(fault) => {
                    files.push(json!({ "file": path.to_string_lossy(), "errors": errors(&fault) }));
                    faults.push(fault);
                }
            }
        }
        if !faults.is_empty() {
            lines.iter().for_each(|line| print_error(line));
            return Err(Faults { text: list(faults, "\nerror: "), json: json!({ "files": files }) }.into());
        }
        Ok(Report { text: lines.join("\n"), json: json!({ "files": files }) })
    }
}
