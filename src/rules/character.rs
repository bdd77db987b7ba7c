//! D&D characters, by class and level. `assets/rules/characters.ron` has the mapping, which is ours.

use std::ops::RangeInclusive;

use super::ability::{DiesTo, Fantastic};
use super::prelude::*;

pub const LEVELS: RangeInclusive<u32> = 1..=36;
/// A roll that two dice cannot make.
const NEVER: i32 = 13;
const ORDINALS: [&str; 12] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth",
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CharacterClass {
    pub names: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub from: u32,
    pub like: String,
    #[serde(default)]
    pub men: Option<u32>,
    #[serde(default = "is_heroic")]
    pub heroic: bool,
}

fn is_heroic() -> bool {
    true
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character<'a> {
    pub class: &'a CharacterClass,
    pub level: u32,
}

impl Rulebook {
    /// Reads a name such as "fighter-4", "level 4 fighter" or "fourth-level fighter". `None` if it names no class.
    pub fn character(&self, name: &str) -> Option<Result<Character<'_>, String>> {
        let (lower, mut level, mut rest) = (name.to_lowercase(), None, Vec::new());
        for word in lower.split([' ', '_', '-']).filter(|word| !["", "level", "lvl"].contains(word)) {
            let ordinal = ORDINALS.iter().position(|&it| it == word).map(|at| at as u32 + 1);
            match word
                .trim_end_matches(char::is_alphabetic)
                .parse()
                .ok()
                .or(ordinal)
                .filter(|_| level.is_none())
            {
                Some(number) => level = Some(number),
                None => rest.push(word),
            }
        }
        let class = self
            .characters
            .iter()
            .find(|class| class.names.iter().any(|it| names::same(it, &rest.join("-"))))?;
        let (own, least, most) = (&class.names[0], LEVELS.start(), LEVELS.end());
        let level = level.filter(|level| LEVELS.contains(level));
        let cause = || format!("a {own} needs a level from {least} to {most}, such as \"{own}-4\"");
        Some(level.map(|level| Character { class, level }).ok_or_else(cause))
    }
}

impl Character<'_> {
    pub fn name(self) -> String {
        format!("{}-{}", self.class.names[0], self.level)
    }

    pub fn troop(self, rulebook: &Rulebook) -> Result<Troop, String> {
        let row =
            self.class.rows.iter().rfind(|row| row.from <= self.level).ok_or("that level has no row")?;
        let like = rulebook.troop(&row.like)?;
        let title = format!("Level {} {}", self.level, names::capital(&self.class.names[0]));
        let mut troop =
            Troop { name: self.name(), title, art: Some(like.art().to_owned()), ..Troop::clone(like) };
        let Some((men, usual)) = row.men.zip(like.fantastic()) else { return Ok(troop) };
        troop.points *= f64::from(men) / f64::from(usual.counts_as);
        let own = Fantastic { counts_as: men, dies_to: DiesTo::AtOnce(men), ..usual };
        troop.grant(Ability::Fantastic(if row.heroic { own } else { Fantastic { row: None, ..own } }));
        if !row.heroic {
            troop.abilities.retain(|ability| !matches!(ability, Ability::Inspires(_) | Ability::Frees));
            // The ability also marks those whose class follows their armor.
            troop.grant(Ability::ShootsDragons(NEVER));
        }
        Ok(troop)
    }
}
