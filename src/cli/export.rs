use super::output::{Force, ensure_different_files, write};
use super::prelude::*;
use super::subject::{self, Subject};
use crate::campaign::chronicle;
use crate::campaign::save::Save;
use crate::lesson::Lesson;
use crate::picture::{self, Pace};

#[derive(Args)]
pub struct Export {
    /// A stock name or a file. Where a battle and a lesson share a name, it is the lesson
    #[arg(value_name = "SCENARIO|SAVE|LESSON")]
    subject: PathBuf,
    /// The page, which ends in .html
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Export {
    pub fn run(self) -> Result<Report> {
        ensure_different_files(&self.output, &self.subject)?;
        let kind = self.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        ensure!(matches!(&*kind, "html" | "htm"), "{}: the name must end in .html", self.output.display());
        self.force.allows_picture(&self.output, "html")?;
        let source = subject::find(&self.subject, true)?;
        if Save::is_in(&source) {
            ensure!(
                self.rules.rules.is_empty(),
                "a campaign keeps its own rules, so --rule does not apply to it"
            );
            return write(
                &self.output,
                chronicle::page(&Save::read(&source)?.campaign, Side::Red)?.as_bytes(),
            );
        }
        let page = match subject::open(&source, &self.rules)? {
            Subject::Lesson(lesson) => picture::page(&lesson, Pace::Lesson),
            Subject::Battle(game) => {
                let cause = || format!("{} does not verify, so cannot be exported", self.subject.display());
                picture::page(&Lesson::of_battle(&game).with_context(cause)?, Pace::Battle)
            }
        };
        write(&self.output, page.as_bytes())
    }
}
