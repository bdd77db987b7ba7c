//! A campaign's story as one web page, with no script: its map, a picture of each battle, and the roll of its men.

use std::fmt::Write;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::map;
use super::prelude::*;
use crate::battle::{Battle, BattleEvent};
use crate::picture::text::escape;
use crate::picture::{PAGE_HEADING, Picture, PictureError};
use crate::record::{Steppable, Timeline};
use crate::rules::Dice;
use crate::scene::display::Viewport;
use crate::setup::scenario_of;

const STYLE: &str = include_str!("../../web/chronicle.css");
const PICTURE: Vector = Vector::new(880.0, 500.0);
/// The inches of table round the figures in a picture.
const MARGIN: f64 = 4.0;

/// The position just before the first blow of the turn that had the most or, with no blows, before the first death.
pub(super) fn height_of(game: &Game) -> Option<ScenarioFile> {
    let events: Vec<_> = game.events().iter().enumerate().collect();
    let turns = events.chunk_by(|_, next| !matches!(next.1, BattleEvent::TurnBegan(_)));
    let blows = |turn: &[(usize, &BattleEvent)]| -> Vec<_> {
        turn.iter()
            .filter(|it| matches!(it.1, BattleEvent::Blow { .. } | BattleEvent::Round { .. }))
            .map(|it| it.0)
            .collect()
    };
    let first_blow = turns.map(blows).max_by_key(Vec::len)?.first().copied();
    let first_death = || game.events().iter().position(|event| matches!(event, BattleEvent::Fell { .. }));
    let mut timeline = Timeline::of(game).ok()?;
    timeline.seek(first_blow.or_else(first_death).unwrap_or(0).saturating_sub(1));
    Some(ScenarioFile { briefing: String::new(), ..scenario_of(timeline.game().table()) })
}

fn picture(position: &ScenarioFile) -> Picture {
    let scenario = Validator::of(position.clone(), Rulebook::stock(), position.scale()).scenario;
    let battle = Battle::new(Arc::new(scenario), Dice::seeded(0));
    let (view, table) = (battle.table(), battle.table().ground().size);
    let (low, high) = view.on_table().fold((table, Vector::ZERO), |(low, high), unit| {
        (low.min(unit.body.center), high.max(unit.body.center))
    });
    Picture::of_area(
        view,
        &[],
        Viewport::fitting((low.min(high) - MARGIN, low.max(high) + MARGIN), table, PICTURE),
    )
}

fn image(picture: &Picture, description: &str) -> Result<String, PictureError> {
    let description = escape(description).replace('"', "&quot;");
    Ok(format!(
        "<img alt=\"{description}\" src=\"data:image/jpeg;base64,{}\">\n",
        STANDARD.encode(picture.jpeg()?)
    ))
}

fn bullets(lines: &[String]) -> String {
    format!("<ul>{}</ul>\n", list(lines.iter().map(|line| format!("<li>{}</li>", escape(line))), ""))
}

impl Man {
    /// Such as "Veteran, lame. 3 battles, 2 kills."
    pub fn summary(&self) -> String {
        let traits = self.traits.iter().map(|it| it.title().to_lowercase());
        let what = list([self.rank.title().to_owned()].into_iter().chain(traits), ", ");
        format!(
            "{what}. {}, {}.",
            count(self.battles, "battle", "battles"),
            count(self.kills, "kill", "kills")
        )
    }
}

/// The chronicle of one side's band.
pub fn page(campaign: &Campaign, side: Side) -> Result<String, PictureError> {
    let band = &campaign.bands[side];
    let title = escape(&format!("The chronicle of {}", band.name_in_a_sentence()));
    let mut page = format!(
        "{PAGE_HEADING}\n<html lang=\"en\"><meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n<h1>{title}</h1>\n<p>{}</p>\n<p><strong>{}.</strong></p>\n",
        escape(&campaign.file.briefing),
        escape(&campaign.standing()),
    );
    page += &image(&map::draw(campaign, None), "The roads that the two bands took")?;
    for (number, chapter) in (1..).zip(&band.chapters) {
        let (title, task) = (chapter.job.title(), escape(&chapter.job.task()));
        _ = writeln!(
            page,
            "<h2>{number}. {}</h2>\n<p>{task} <strong>{}.</strong></p>",
            escape(&title),
            chapter.outcome.title()
        );
        if let Some(position) = &chapter.position {
            page += &image(&picture(position), &title)?;
        }
        page += &bullets(&chapter.lines);
    }
    for (heading, men) in [("The band", &band.men), ("The dead and departed", &band.former)] {
        page.extend((!men.is_empty()).then(|| format!("<h2>{heading}</h2>\n")));
        for man in men {
            let about = format!("{} {}.", man.summary(), names::capital(&man.gear.in_words()));
            _ = write!(
                page,
                "<h3>{}</h3>\n<p>{}</p>\n{}",
                escape(&man.name),
                escape(&about),
                bullets(&man.deeds)
            );
        }
    }
    Ok(
        page + "<footer>Played in Sand Table. The campaign's rules are its own, and the battles are Chainmail's.</footer>\n</html>\n"
    )
}
