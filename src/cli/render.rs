use super::output::{Force, ensure_different_files};
use super::prelude::*;
use crate::lesson::{Lesson, Part};
use crate::picture::{self, Picture};
use crate::record::Recording;
use crate::scene::figures::Fallen;

#[derive(Args)]
pub struct Render {
    /// A stock name or a file. Where a battle and a lesson share a name, a GIF is of the lesson
    #[arg(value_name = "SCENARIO|SAVE|LESSON")]
    subject: PathBuf,
    /// A .png or .svg of the table, or a .gif of a lesson or a saved battle
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    /// In pixels [default: 1600, or 800 for a GIF]
    #[arg(long, value_parser = value_parser!(u32).range(200..=4000))]
    width: Option<u32>,
    #[command(flatten)]
    rules: RuleArgs,
}

enum Subject {
    Lesson(Box<Lesson>),
    Battle(Box<Game>),
}

impl Render {
    fn subject(&self, film: bool) -> Result<Subject> {
        self.rules.options()?;
        let (battle, lesson) = (super::source(&self.subject), super::lesson::source(&self.subject));
        let [first, second] = if film { [lesson, battle] } else { [battle, lesson] };
        let source = first.or_else(|unknown| second.map_err(|_| unknown))?;
        if Lesson::is_in(&source) {
            return Ok(Subject::Lesson(Box::new(super::lesson::open(&source, &self.rules)?.0)));
        }
        Ok(Subject::Battle(Box::new(match record::open(&source)? {
            Opened::Scenario(scenario) => Game::new(self.rules.apply(&scenario)?.into(), 0),
            Opened::Save(_) if !self.rules.rules.is_empty() => {
                bail!("a save keeps its own rules, so --rule does not apply to it")
            }
            Opened::Save(save) => save.game,
        })))
    }

    fn film(&self) -> Result<Vec<u8>> {
        let width = self.width.unwrap_or(800);
        let game = match self.subject(true)? {
            Subject::Lesson(lesson) => return Ok(picture::film(&lesson, width, false)?),
            Subject::Battle(game) => game,
        };
        let name = self.subject.display();
        ensure!(
            !game.events().is_empty(),
            "nothing has happened in {name} to make a GIF of: draw it as .png or .svg, or save a battle with `simulate --save`"
        );
        let recording = Recording::of_game(&game)
            .with_context(|| format!("{name} does not verify, so cannot be filmed"))?;
        let name = game.table().scenario.file.name.clone();
        let parts = vec![Part::narrated("", recording)];
        let replay = Lesson { name, summary: String::new(), side_by_side: false, parts };
        Ok(picture::film(&replay, width, true)?)
    }

    fn still(&self, png: bool) -> Result<Vec<u8>> {
        let width = self.width.unwrap_or(1600);
        let still = match self.subject(false)? {
            Subject::Lesson(lesson) => Picture::of_table(&lesson.parts[0].recording.opening, &[], width),
            Subject::Battle(game) => {
                let fallen =
                    game.events().iter().flat_map(|event| Fallen::in_event(&game.table().scenario, event));
                Picture::of_table(game.table(), &fallen.collect::<Vec<_>>(), width)
            }
        };
        Ok(if png { still.png()? } else { still.svg.into_bytes() })
    }

    pub fn run(self) -> Result<Report> {
        ensure_different_files(&self.output, &self.subject)?;
        let file = self.output.display();
        let kind = self.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        ensure!(matches!(&*kind, "png" | "svg" | "gif"), "{file}: the name must end in .png, .svg or .gif");
        self.force.allows_picture(&self.output, &kind)?;
        let bytes = if kind == "gif" { self.film() } else { self.still(kind == "png") }?;
        record::overwrite_file(&self.output, &bytes)?;
        let text = format!("{file}: {} KB", bytes.len().div_ceil(1000));
        Ok(Report { text, json: json!({ "file": self.output.to_string_lossy(), "bytes": bytes.len() }) })
    }
}
