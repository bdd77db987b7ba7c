use super::prelude::*;
use crate::lesson::{self, Lesson};
use crate::scenario::stock;

pub fn run() -> Result<Report> {
    let mut text = format!("{:<16}{:>8}{:>7}{:>10}  TITLE", "BATTLE", "FIGURES", "TURNS", "TABLE");
    let mut scenarios = Vec::new();
    for (name, source) in stock::all() {
        let scenario = Scenario::load(&source)?;
        let (file, figures) = (&scenario.file, scenario.figures());
        let table = format!("{}×{}″", file.table.width, file.table.depth);
        text += &format!("\n{name:<16}{figures:>8}{:>7}{table:>10}  {}", file.turns, file.name);
        scenarios.push(json!({ "name": name, "title": file.name, "figures": figures, "turns": file.turns }));
    }
    text += &format!("\n\n{:<33}TITLE", "LESSON");
    let mut lessons = Vec::new();
    for (name, source) in lesson::stock::all() {
        let lesson = Lesson::load(&source, &[])?;
        text += &format!("\n{name:<33}{}", lesson.name);
        lessons.push(json!({ "name": name, "title": lesson.name, "summary": lesson.summary }));
    }
    Ok(Report { text, json: json!({ "scenarios": scenarios, "lessons": lessons }) })
}
