//! What has happened: the news after a job, and the Chronicle tab.

use crate::campaign::{Band, Campaign, Chapter, Condition, Outcome, crowns};
use crate::ui::prelude::*;

const WIDTH: f32 = 820.0;

fn color(chapter: &Chapter) -> Color32 {
    if chapter.outcome == Outcome::Won { theme::GOLD } else { theme::WARNING }
}

/// How the campaign has ended for a band, if it has.
fn ending(campaign: &Campaign, side: Side) -> Option<String> {
    let (winner, place) = (campaign.winner?, &campaign.file.last_place);
    let verdict = if winner == side { "The campaign is won." } else { "The campaign is lost." };
    Some(format!("{verdict} {place} belongs to {}.", campaign.bands[winner].name_in_a_sentence()))
}

/// The dialog with a band's last chapter. Returns whether it has been read.
pub fn news(ui: &Ui, campaign: &Campaign, side: Side) -> bool {
    let (band, rival) = (&campaign.bands[side], &campaign.bands[side.other()]);
    let Some(chapter) = band.chapters.last() else { return true };
    let dialog = widgets::dialog(ui, "news", WIDTH, |ui| {
        ui.label(
            theme::heading(format!("{} at {}", chapter.outcome.title(), chapter.job.place), 28.0)
                .color(color(chapter)),
        );
        ui.add_space(6.0);
        ScrollArea::vertical()
            .max_height(420.0)
            .show(ui, |ui| chapter.lines.iter().for_each(|line| _ = ui.label(line)));
        if chapter.lines.iter().any(|line| line.contains("on the die")) {
            ui.small_note("A die is rolled for each man who fell or fled. Low is bad, and worse for the side that lost the field.");
        }
        ui.separator();
        match (ending(campaign, side), rival.chapters.last()) {
            (Some(ending), _) => ui.title(ending, 19.0),
            (None, Some(last)) => {
                let men = count(rival.men.len() as u32, "man", "men");
                ui.note(format!(
                    "{}, {men}. {}: {}.",
                    rival.name,
                    last.job.title(),
                    last.outcome.title().to_lowercase()
                ));
            }
            (None, None) => ui.note(""),
        }
        ui.add_space(6.0);
        Button::new("Go on").primary().width(180.0).show(ui)
    });
    dialog.inner || dialog.should_close()
}

/// Returns whether to export it.
pub fn chronicle(ui: &mut Ui, body: Rect, campaign: &Campaign, side: Side) -> bool {
    let (band, page) =
        (&campaign.bands[side], Rect::from_center_size(body.center(), vec2(WIDTH, body.height())));
    widgets::column(ui, "chronicle", page, |ui| {
        let row = ui.horizontal(|ui| {
            ui.title(&campaign.file.name, 22.0);
            let export =
                Button::new("Export the chronicle…").key(Key::F12).fill(campaign.winner.map(|_| theme::GOLD));
            ui.right_to_left(|ui| {
                let exports = export
                    .tip("A web page with the map, a picture of each battle, and every man's deeds")
                    .show(ui);
                if Button::new("Export the save…")
                    .command(Key::S)
                    .tip("To go on with it on another computer")
                    .show(ui)
                {
                    crate::ui::files::export(ui.ctx(), &band.name, "ron", campaign.text(None));
                }
                exports
            })
        });
        ui.label(&campaign.file.briefing);
        ending(campaign, side)
            .into_iter()
            .for_each(|ending| _ = ui.label(theme::heading(ending, 19.0).color(theme::GOLD)));
        for (at, chapter) in band.chapters.iter().enumerate().rev() {
            widgets::card(ui, color(chapter), |ui| {
                ui.title(
                    format!(
                        "{}. {}: {}",
                        at + 1,
                        chapter.job.title(),
                        chapter.outcome.title().to_lowercase()
                    ),
                    17.0,
                );
                ui.note(chapter.job.task());
                chapter.lines.iter().for_each(|line| _ = ui.label(line));
            });
        }
        row.inner
    })
}

/// What has been bought for a band, in a sentence.
pub fn purchases(before: &Band, after: &Band) -> String {
    let same_men = || before.men.iter().zip(&after.men);
    let ransomed =
        same_men().filter(|(was, now)| matches!(was.condition, Condition::Held(_)) && now.is_fit()).count();
    let bought = [
        (ransomed, "ransom", "ransoms"),
        (after.men.len() - before.men.len(), "recruit", "recruits"),
        (same_men().filter(|(was, now)| was.gear != now.gear).count(), "suit of armor", "suits of armor"),
    ];
    let bought =
        bought.into_iter().filter(|it| it.0 > 0).map(|(number, one, many)| count(number as u32, one, many));
    match list(bought, ", ") {
        none if none.is_empty() => "Nothing more can be bought without touching the next pay.".to_owned(),
        bought => format!("Bought {bought}, for {}.", crowns(before.purse.saturating_sub(after.purse))),
    }
}
