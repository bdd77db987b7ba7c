//! The editor's Test tab: who plays the play-test, and computer games to see whether the battle is fair.

use super::Editor;
use crate::ai::PlayerKind::{Captain, Human};
use crate::analysis::comparison::OptionRun;
use crate::analysis::{Match, Share};
use crate::ui::jobs::games::Batch;
use crate::ui::panels::chart;
use crate::ui::prelude::*;
use crate::ui::{link, platform};

#[derive(Default)]
pub struct Balance {
    thorough: bool,
    playing: Option<Batch>,
    found: Option<Result<OptionRun, String>>,
    /// Whether the scenario has changed since the games were played.
    stale: bool,
}

impl Balance {
    pub fn is_busy(&self) -> bool {
        self.playing.is_some()
    }

    pub(super) fn outdate(&mut self) {
        (self.playing, self.stale) = (None, true);
    }

    /// Collects finished results. Call once per frame, whichever tab is open.
    pub(super) fn collect(&mut self) {
        if let Some(played) = self.playing.as_mut().and_then(Batch::finished) {
            (self.playing, self.stale) = (None, false);
            self.found = Some(played.map(|mut trials| trials.remove(0)));
        }
    }
}

/// Describes how balanced the results are. A draw counts as half a win.
fn verdict(trial: &OptionRun) -> String {
    let games = trial.games.len() as u64;
    let red = Share::of(trial.count(Some(Side::Red)) as f64 + trial.count(None) as f64 / 2.0, games);
    let ahead = if red.rate > 0.5 { Side::Red } else { Side::Blue };
    match (red.rate - 0.5).abs() {
        ..0.1 => "An even battle.".to_owned(),
        lead if lead < 0.2 || (red.low..red.high).contains(&0.5) => {
            format!("{} may have the edge, but it is a game for both.", ahead.title())
        }
        _ => format!(
            "{} is much the stronger. Give {} more troops, better ground or an objective.",
            ahead.title(),
            ahead.other().title()
        ),
    }
}

fn results(ui: &mut Ui, trial: &OptionRun) {
    ui.colored_label(theme::GOLD, verdict(trial));
    for winner in [Some(Side::Red), Some(Side::Blue), None] {
        let words = winner.map_or("Drawn".to_owned(), |side| format!("{} wins", side.title()));
        chart::share(ui, &words, trial.share(winner), winner.map_or(theme::NEUTRAL, theme::side));
    }
    let [red, blue] = Side::BOTH.map(|side| percent(trial.lost(side).mean));
    ui.note(format!(
        "Of {} games, with 95% intervals. On average Red loses {red} of its points and Blue {blue}, in {:.1} turns.",
        trial.games.len(), trial.turns().mean
    ));
}

impl Editor {
    pub(super) fn test_tab(&mut self, ui: &mut Ui) {
        forms::section(ui, "In a play-test, you take");
        let parts: [(&str, [PlayerKind; 2]); 4] = [
            ("Red", [Human, Captain]),
            ("Blue", [Captain, Human]),
            ("Both", [Human; 2]),
            ("Neither", [Captain; 2]),
        ];
        forms::segments(ui, "You take", &mut self.players, &parts);
        if platform::IS_BROWSER {
            let share = Button::new("Make a link to this battle").tip("The whole battle travels in the link");
            if share.disabled(self.unplayable()).width(ui.available_width()).show(ui)
                && let Ok(text) = self.file.value.text()
            {
                platform::share_link(&link::holding(&text));
            }
        }
        forms::section(ui, "Balance check");
        ui.note("The computer's captain plays both sides, many times over.");
        let (unplayable, balance) = (self.unplayable(), &mut self.balance);
        forms::segments(ui, "Games", &mut balance.thorough, &[("40 games", false), ("200 games", true)]);
        let label = if balance.is_busy() { "Stop" } else { "Check the balance" };
        let button = Button::new(label).selected(!balance.is_busy()).disabled(unplayable);
        if button.width(ui.available_width()).show(ui) && balance.playing.take().is_none() {
            let contest =
                Ok(Match { scenario: Arc::new(self.validator.scenario.clone()), players: [Captain; 2] });
            let games = if balance.thorough { 200 } else { 40 };
            balance.playing =
                Some(Batch::begin(vec![OptionRun { value: "", contest, games: Vec::new() }], games));
        }
        match (&balance.playing, &balance.found) {
            (Some(batch), _) => batch.show(ui),
            (None, Some(Ok(trial))) => {
                if balance.stale {
                    forms::warning(ui, "This is from before your last change");
                }
                results(ui, trial);
            }
            (None, Some(Err(why))) => forms::warning(ui, why),
            (None, None) => {}
        }
    }
}
