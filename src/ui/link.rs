//! The fragment of a link to the page, which names a lesson or a battle, or holds a scenario.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::prelude::*;
use crate::lesson::{self, Lesson};
use crate::rules::names;
use crate::scenario::source::{LARGEST, Source};
use crate::scenario::stock;

/// What errors call a scenario in a link.
const NAME: &str = "the link";
/// In bytes. The largest scenario is a third longer in base64, if it cannot be compressed at all.
const LONGEST: usize = (LARGEST as usize) << 21;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Lesson,
    Battle,
    Scenario,
    Seed,
    Players,
}

const FIELDS: [(&str, Field); 5] = [
    ("lesson", Field::Lesson),
    ("battle", Field::Battle),
    ("scenario", Field::Scenario),
    ("seed", Field::Seed),
    ("players", Field::Players),
];

/// The fragment that holds the scenario with this text.
pub fn holding(scenario: &str) -> String {
    format!("scenario={}", URL_SAFE_NO_PAD.encode(compress_to_vec(scenario.as_bytes(), 9)))
}

/// The screen that a fragment leads to.
pub fn open(fragment: &str) -> Result<Go, String> {
    read(fragment).map_err(|error| format!("This link cannot be opened: {error}"))
}

fn too_large() -> FileError {
    FileError::too_large(Path::new(NAME), LARGEST, "a scenario")
}

fn unpack(packed: &str) -> anyhow::Result<Source> {
    const DAMAGED: &str = "its scenario has been cut short or changed. Copy the whole link.";
    let bytes = URL_SAFE_NO_PAD.decode(packed.trim_end_matches('=')).map_err(|_| anyhow::anyhow!(DAMAGED))?;
    match decompress_to_vec_with_limit(&bytes, (LARGEST as usize) << 20) {
        Ok(bytes) => Ok(Source::decode(Path::new(NAME), &bytes)?),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(too_large().into()),
        Err(_) => anyhow::bail!(DAMAGED),
    }
}

fn read(fragment: &str) -> anyhow::Result<Go> {
    anyhow::ensure!(fragment.len() <= LONGEST, too_large());
    let mut values = [None; FIELDS.len()];
    for pair in fragment.split('&').filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        let field = names::find("part of a link", name, FIELDS)?;
        let is_first = values[field as usize].replace(value).is_none();
        anyhow::ensure!(is_first, "`{}` is given twice", FIELDS[field as usize].0);
    }
    let [lesson, battle, scenario, seed, players] = values;
    let source = match (lesson, battle, scenario) {
        (Some(name), None, None) => {
            anyhow::ensure!(seed.or(players).is_none(), "a lesson has its own dice and players");
            return Ok(Go::Lesson(Box::new(Lesson::load(&lesson::stock::find(name)?, &[])?)));
        }
        (None, Some(name), None) => names::find("stock battle", name, stock::all())?,
        (None, None, Some(packed)) => unpack(packed)?,
        _ => anyhow::bail!("it must have one of `lesson`, `battle` and `scenario`"),
    };
    let seed = seed.map_or_else(|| Ok(new_seed()), str::parse::<u64>);
    let seed = seed.map_err(|_| anyhow::anyhow!("`seed` must be a whole number from 0 to {}", u64::MAX))?;
    let players = players.map_or(Ok(PlayerKind::SOLO), PlayerKind::parse_pair)?;
    Ok(Go::battle(Game::new(Arc::new(Scenario::load(&source)?), seed), players))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn battle(fragment: &str) -> (String, u64, [PlayerKind; 2]) {
        let Ok(Go::Battle(game, players)) = open(fragment) else { panic!("{fragment} is a battle") };
        (game.table().scenario.file.name.clone(), game.seed(), players)
    }

    #[test]
    fn a_link_opens_a_lesson_a_stock_battle_or_the_scenario_that_it_holds() {
        assert!(matches!(open("lesson=clearing"), Ok(Go::Lesson(lesson)) if lesson.name == "The Clearing"));
        assert_eq!(battle("battle=the-ford&seed=7"), ("The Ford".to_owned(), 7, PlayerKind::SOLO));
        let own = stock::find("clearing").unwrap().text().replace("The Clearing", "Æthel's <Glade>");
        let link = holding(&own) + "&players=human,human&seed=1";
        assert_eq!(battle(&link), ("Æthel's <Glade>".to_owned(), 1, [PlayerKind::Human; 2]));
    }

    #[test]
    fn a_bad_link_is_refused_with_its_cause() {
        let clearing = stock::find("clearing").unwrap();
        let whole = holding(clearing.text());
        // A save may be larger than a scenario, but not in a link.
        let bomb = holding(&format!("save_format: 2,{}", " ".repeat(3 << 20)));
        for (fragment, cause) in [
            ("battle=the-frod", "the-ford"),
            ("leson=clearing", "lesson"),
            ("seed=7", "one of `lesson`, `battle` and `scenario`"),
            ("battle=clearing&lesson=clearing", "one of `lesson`, `battle` and `scenario`"),
            ("battle=clearing&seed=1&seed=2", "`seed` is given twice"),
            ("battle=clearing&seed=-1", "`seed` must be a whole number"),
            ("battle=clearing&players=human", "Red's player and Blue's"),
            (&whole[..whole.len() / 2], "cut short"),
            ("scenario=%%%", "cut short"),
            (&bomb, "over 2 MB"),
            (&"&".repeat(5 << 20), "over 2 MB"),
            (&holding(&clearing.text().replacen("turns", "truns", 1)), "the link:"),
        ] {
            let error = open(fragment).err().unwrap_or_default();
            assert!(error.contains(cause), "{fragment:.60}: {error}");
        }
    }
}
