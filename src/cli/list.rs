use super::prelude::*;
use crate::lesson::{self, Lesson};
use crate::scenario::stock;

pub fn run() -> Result<Report> {
    let (mut battle_table, mut scenarios) = (Columns::new([Left, Right, Right, Right, Left]), Vec::new());
    battle_table.row(["BATTLE", "FIGURES", "TURNS", "TABLE", "TITLE"]);
    for (name, source) in stock::all() {
        let scenario = Scenario::load(&source)?;
        let (file, figures) = (&scenario.file, scenario.figures());
        let size = format!("{}×{}″", file.table.width, file.table.depth);
        battle_table.row([name, &figures.to_string(), &file.turns.to_string(), &size, &file.name]);
        scenarios.push(json!({ "name": name, "title": file.name, "figures": figures, "turns": file.turns }));
    }
    let (mut lesson_table, mut lessons) = (Columns::new([Left, Left]), Vec::new());
    lesson_table.row(["LESSON", "TITLE"]);
    for (name, source) in lesson::stock::all() {
        let lesson = Lesson::load(&source, &[])?;
        lesson_table.row([name, &lesson.name]);
        lessons.push(json!({ "name": name, "title": lesson.name, "summary": lesson.summary }));
    }
    let text = format!("{}\n\n{}", battle_table.text(), lesson_table.text());
    Ok(Report { text, json: json!({ "scenarios": scenarios, "lessons": lessons }) })
}
