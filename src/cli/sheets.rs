use super::output::{Force, ensure_different_files};
use super::prelude::*;
use crate::lesson::Lesson;
use crate::rules::names;
use crate::scenario::Army;
use crate::scene::working::count;
use crate::sheets::{self, Paper};

#[derive(Args)]
pub struct Sheets {
    /// A stock name or a file
    #[arg(value_name = "SCENARIO|SAVE|ARMY")]
    subject: PathBuf,
    /// The sheets, which end in .pdf
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Show only what red, or blue, knows [default: everything for a scenario, and what both know for a save]
    #[arg(long, value_parser = side)]
    side: Option<Side>,
    /// The size of the pages. Either prints whole on the other
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    paper: Paper,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn side(name: &str) -> Result<Side, String> {
    Ok(names::find("side", name, Side::NAMES)?)
}

impl Sheets {
    fn make(&self) -> Result<sheets::Sheets> {
        let (source, name) = (super::source(&self.subject)?, self.subject.display());
        ensure!(
            !Lesson::is_in(&source),
            "{name} is a lesson: sheets are made of a scenario, a save or an army"
        );
        if Army::is_in(&source) {
            ensure!(self.side.is_none(), "{name} is an army, so --side does not apply to it");
            let sheets = sheets::Sheets::of_army(&Army::load(&source)?, &self.rules.options()?);
            return sheets.map_err(|cause| anyhow!("{name}: {cause}"));
        }
        Ok(match record::open(&source)? {
            Opened::Scenario(scenario) => {
                sheets::Sheets::of_scenario(self.rules.apply(&scenario)?.into(), self.side)
            }
            Opened::Save(_) if !self.rules.rules.is_empty() => {
                bail!("a save keeps its own rules, so --rule does not apply to it")
            }
            Opened::Save(save) => sheets::Sheets::of_battle(save.game.table(), self.side),
        })
    }

    pub fn run(self) -> Result<Report> {
        ensure_different_files(&self.output, &self.subject)?;
        let file = self.output.display();
        let is_pdf = self.output.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("pdf"));
        ensure!(is_pdf, "{file}: the name must end in .pdf");
        self.force.allows_picture(&self.output, "pdf")?;
        let sheets = self.make()?;
        record::overwrite_file(
            &self.output,
            &sheets.pdf(self.paper).map_err(|cause| anyhow!("{file}: {cause}"))?,
        )?;
        let mut text = format!("{file}: {}", count(sheets.pages() as u32, "page", "pages"));
        if sheets.lacks_letters() {
            text += "\n  warning: some letters are not in the DejaVu fonts, and print as empty boxes";
        }
        Ok(Report { text, json: json!({ "file": self.output.to_string_lossy(), "pages": sheets.pages() }) })
    }
}
