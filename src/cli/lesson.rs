use super::prelude::*;
use crate::lesson::{self, stock};
use crate::scene::narration::narrate;

#[derive(Args)]
pub struct Lesson {
    /// A stock lesson's name, or a lesson file
    #[arg(value_name = "NAME")]
    lesson: PathBuf,
    /// Print the captions instead of opening the window
    #[arg(long)]
    text: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

/// A file if there is one of that name, or else a stock lesson.
pub fn source(name: &Path) -> Result<Source> {
    Ok(if super::is_file(name) { Source::read(name)? } else { stock::find(&name.to_string_lossy())? })
}

/// Loads the lesson. Also prints and returns a warning for each part that stops early.
pub fn open(source: &Source, rules: &RuleArgs) -> Result<(lesson::Lesson, Vec<String>)> {
    let (lesson, faults) = lesson::Lesson::open(source, &rules.rules)?;
    let warnings: Vec<_> = faults.iter().map(|fault| format!("the lesson stops early: {fault}")).collect();
    warnings.iter().for_each(|warning| print_error(&format!("warning: {warning}")));
    Ok((lesson, warnings))
}

impl Lesson {
    pub fn run(self, json: bool) -> Result<Option<Report>> {
        self.rules.options()?;
        let (lesson, warnings) = open(&source(&self.lesson)?, &self.rules)?;
        if !json && !self.text {
            return super::play::open_window(super::play::Opening::Lesson(Box::new(lesson))).map(|()| None);
        }
        let (mut lines, mut events, mut captions) = (vec![lesson.name.clone()], Vec::new(), Vec::new());
        for part in &lesson.parts {
            lines.push(if part.title.is_empty() { String::new() } else { format!("\n== {} ==", part.title) });
            for beat in &part.beats {
                for frame in &part.recording.frames[beat.frames.clone()] {
                    let Some(entry) = narrate(&frame.before.scenario, &frame.event) else { continue };
                    let rule = frame.event.rule().name();
                    events.push(json!({ "rule": rule, "text": entry.to_string(), "part": part.title }));
                }
                lines.push(beat.caption.clone());
                captions.push(json!({ "text": beat.caption, "part": part.title }));
            }
        }
        let json =
            json!({ "name": lesson.name, "events": events, "captions": captions, "warnings": warnings });
        Ok(Some(Report { text: lines.join("\n"), json }))
    }
}
