//! `odds fantasy`: one roll each, on the Fantasy Combat Table or a list that replaces it.

use super::prelude::*;
use crate::battle::Unit;
use crate::battle::core::melee::fighters;
use crate::rules::fantasy::{Stroke, Way};

#[derive(Args)]
pub struct Fantasy {
    /// Such as hero, or with his gear hero/magic-sword/magic-armor
    #[arg(long, value_name = "FIGURE")]
    attacker: String,
    /// Such as ogre
    #[arg(long, value_name = "FIGURE")]
    defender: String,
    #[command(flatten)]
    pub rules: RuleArgs,
}

fn figure(text: &str) -> UnitFile {
    let mut words = text.split('/').map(str::to_owned);
    UnitFile { troops: words.next().unwrap_or_default(), with: words.collect(), ..UnitFile::default() }
}

impl Fantasy {
    pub fn odds(&self, options: &Options) -> Result<Answer> {
        let trial =
            table::of_units(options, [figure(&self.attacker), figure(&self.defender)], Aspect::Front)?;
        let (units, pair) = (trial.units(), trial.units().map(Unit::troop));
        let ways = [0, 1].map(|side| fighters::way(trial.view(), units[side], units[1 - side]));
        ensure!(
            ways != [Way::Dice, Way::Dice],
            "{} and {} fight on the melee table, since one is ordinary: try `odds melee`",
            pair[0].title,
            pair[1].title
        );
        let (mut lines, mut chances) = (Vec::new(), Vec::new());
        let [attacker, defender] = [0, 1].map(|side| {
            let who = format!("{} at {}", pair[side].title, pair[1 - side].title);
            let Way::Strike(strike) = &ways[side] else {
                let how = if ways[side] == Way::Dice { "on the melee table" } else { "can do no harm" };
                lines.push(format!("{who}: {how}"));
                return json!({ "needs": null, "kills": 0.0, "drives_back": 0.0 });
            };
            let [kills, drives_back] =
                [Stroke::Kills, Stroke::DrivesBack].map(|stroke| strike.chance(stroke));
            chances.extend([(format!("{who}: kills"), kills), (format!("{who}: drives back"), drives_back)]);
            let needs = working::strike(strike.line, &strike.check);
            lines.push(format!("{who}\n  {needs}{}{}", row("kills", kills), row("drives back", drives_back)));
            json!({ "needs": strike.check.natural(), "kills": kills, "drives_back": drives_back })
        });
        let json = json!({ "attacker": attacker, "defender": defender });
        Ok(Answer { text: lines.join("\n"), json, chart: Chart::Chances(chances) })
    }
}
