use super::output::{Force, ensure_different_files, write};
use super::prelude::*;
use super::subject::{self, Subject};
use crate::lesson::Lesson;
use crate::picture::{self, Pace, Picture};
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

impl Render {
    fn film(&self) -> Result<Vec<u8>> {
        let width = self.width.unwrap_or(800);
        let game = match subject::open(&subject::find(&self.subject, true)?, &self.rules)? {
            Subject::Lesson(lesson) => return Ok(picture::film(&lesson, width, Pace::Lesson)?),
            Subject::Battle(game) => game,
        };
        let name = self.subject.display();
        ensure!(
            !game.events().is_empty(),
            "nothing has happened in {name} to make a GIF of: draw it as .png or .svg, or save a battle with `simulate --save`"
        );
        let replay = Lesson::of_battle(&game)
            .with_context(|| format!("{name} does not verify, so cannot be filmed"))?;
        Ok(picture::film(&replay, width, Pace::Battle)?)
    }

    fn still(&self, png: bool) -> Result<Vec<u8>> {
        let width = self.width.unwrap_or(1600);
        let still = match subject::open(&subject::find(&self.subject, false)?, &self.rules)? {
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
        write(&self.output, &bytes)
    }
}
