use super::prelude::*;
use crate::campaign::{self, CampaignFile};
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
    let (mut campaign_table, mut campaigns) = (Columns::new([Left, Left]), Vec::new());
    campaign_table.row(["CAMPAIGN", "TITLE"]);
    for (name, source) in campaign::stock::all() {
        let file = CampaignFile::load(&source)?;
        campaign_table.row([name, &file.name]);
        campaigns.push(json!({ "name": name, "title": file.name }));
    }
    let text = [battle_table.text(), lesson_table.text(), campaign_table.text()].join("\n\n");
    Ok(Report { text, json: json!({ "scenarios": scenarios, "lessons": lessons, "campaigns": campaigns }) })
}
