use super::output::{Force, ensure_different_files};
use super::prelude::*;
use crate::lesson::Lesson;
use crate::muster::{self, Line};
use crate::scenario::Army;

#[derive(Args)]
pub struct Muster {
    /// A saved battle
    save: PathBuf,
    /// red or blue
    #[arg(long, value_parser = super::sheets::side)]
    side: Side,
    /// The army file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
}

fn in_json(line: &Line) -> serde_json::Value {
    let fates = &line.fates;
    json!({
        "name": line.name, "began": fates.began, "figures": line.mustered, "dead": fates.dead, "taken": fates.taken,
        "deserted": fates.deserted, "fled": fates.fled, "notes": line.notes,
    })
}

impl Muster {
    pub fn run(self) -> Result<Report> {
        ensure_different_files(&self.output, &self.save)?;
        self.force.allows(&self.output)?;
        let (source, name) = (super::source(&self.save)?, self.save.display());
        let not_a_save =
            || anyhow!("{name} is not a save: play a battle and save it, or use `simulate --save`");
        if Lesson::is_in(&source) || Army::is_in(&source) {
            return Err(not_a_save());
        }
        let Opened::Save(save) = record::open(&source)? else { return Err(not_a_save()) };
        let muster = muster::Muster::of(save.game.table(), save.game.events(), self.side)
            .map_err(|cause| anyhow!("{name}: {cause}"))?;
        ensure!(
            muster.figures() > 0,
            "{name}: {} has no army to muster. {}",
            self.side.title(),
            muster.summary()
        );
        record::overwrite_file(&self.output, muster.army.text()?.as_bytes())?;

        let mut table = Columns::new([Left, Right, Right, Left]);
        table.row(["NAME", "BEGAN", "NOW", "WHAT BECAME OF THEM"]);
        for line in &muster.lines {
            table.row([
                line.name.clone(),
                line.fates.began.to_string(),
                line.mustered.to_string(),
                line.story(),
            ]);
        }
        let unfinished =
            if muster.is_over { "" } else { "The battle is not over, so this is the army as it stands.\n" };
        let (file, army) = (self.output.display(), &muster.army.troops.name);
        let json = json!({
            "file": self.output.to_string_lossy(),
            "figures": muster.figures(),
            "points": muster.points,
            "over": muster.is_over,
            "units": muster.lines.iter().map(in_json).collect::<Vec<_>>(),
        });
        Ok(Report {
            text: format!("{unfinished}{}\n{file}: {army}. {}", table.text(), muster.summary()),
            json,
        })
    }
}
