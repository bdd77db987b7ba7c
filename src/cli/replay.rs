use super::prelude::*;
use crate::battle::{BattleEvent, Phase};
use crate::record::Explanation;
use crate::scene::narration::{self, narrate};

#[derive(Args)]
pub struct Replay {
    save: PathBuf,
    /// Play the orders again from the seed, and compare
    #[arg(long)]
    verify: bool,
    /// Print the computer's reasons too
    #[arg(long)]
    reasons: bool,
}

fn is_secret(events: &[BattleEvent], remark: &Explanation) -> bool {
    events
        .iter()
        .skip(remark.at)
        .all(|event| matches!(event, BattleEvent::PhaseBegan(Phase::Orders(_)) | BattleEvent::Berserk { .. }))
}

/// The message that `--verify` prints when it finds no mismatch.
fn verdict(game: &Game) -> String {
    let Some(earlier) = game.earlier_play() else {
        return "Verified: the orders give the same battle.".to_owned();
    };
    let (rules, turn) = (earlier.rules(), game.table().options().turn_title().to_lowercase());
    if game.is_all_earlier_play() {
        format!(
            "This save was played under {rules}, so its orders are not played again. The file is whole, and can \
             be opened and watched."
        )
    } else {
        format!(
            "This save was played under {rules} until {turn} {}, and that part is not played again. Verified \
             from there on: the orders give the same battle.",
            earlier.turn().max(1)
        )
    }
}

impl Replay {
    pub fn run(self) -> Result<Report> {
        let name = self.save.display();
        let Opened::Save(save) = super::open(&self.save)? else { bail!("{name} is a scenario, not a save") };
        if self.verify {
            save.game.verify().with_context(|| format!("{name} does not verify"))?;
        }
        let (mut lines, mut events) = (Vec::new(), Vec::new());
        // Reasons for secret orders are hidden until the orders are carried out.
        let shown = |remark: &&Explanation| self.reasons && !is_secret(save.game.events(), remark);
        let mut remarks = save.game.remarks().iter().filter(shown).peekable();
        let reasons: Vec<_> = remarks.clone().map(|remark| &remark.text).collect();
        let rewinds = |at: usize| {
            let here = save.game.rewinds().iter().filter(move |rewind| rewind.at == at);
            here.map(|rewind| narration::rewind(rewind).to_string())
        };
        for (at, event) in save.game.events().iter().enumerate() {
            lines.extend(rewinds(at));
            while let Some(remark) = remarks.next_if(|remark| remark.at <= at) {
                lines.push(format!("({})", remark.text));
            }
            let Some(entry) = narrate(&save.game.view().scenario, event) else { continue };
            let heading = matches!(event, BattleEvent::TurnBegan(_));
            lines.push(if heading { format!("\n== {entry} ==") } else { entry.to_string() });
            events.push(json!({ "rule": event.rule().name(), "text": entry.to_string() }));
        }
        lines.extend(rewinds(save.game.events().len()));
        let verdict = self.verify.then(|| verdict(&save.game));
        lines.extend(verdict.iter().map(|verdict| format!("\n{verdict}")));
        Ok(Report {
            text: lines.join("\n").trim().to_owned(),
            json: json!({
                "events": events,
                "rewinds": save.game.rewinds().len(),
                "reasons": reasons,
                "earlier_rules": save.game.earlier_play().is_some(),
                "verdict": verdict,
            }),
        })
    }
}
