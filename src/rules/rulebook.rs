use std::sync::{Arc, LazyLock};

use super::character::CharacterClass;
use super::fantasy::FantasyTables;
use super::man_to_man::ManTables;
use super::missile::MissileTable;
use super::morale::MoraleResult;
use super::nation::Nation;
use super::prelude::*;
use super::variants::VariantTables;

/// All the rule data that a battle is played with. A save keeps its own copy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rulebook {
    pub tables: Tables,
    pub troops: Vec<Arc<Troop>>,
    pub man_to_man: ManTables,
    pub fantasy: FantasyTables,
    pub nations: Vec<Nation>,
    pub variants: VariantTables,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub characters: Vec<CharacterClass>,
}

/// The tables of `assets/rules/tables.ron`, which says what each field holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub melee: [[(u32, u32, i32); 6]; 6],
    pub missiles: MissileTable,
    pub post_melee: Vec<(u32, MoraleResult)>,
    pub rally: Vec<u8>,
    pub stream: Inches,
}

/// Other names that the book gives the same figures.
const ALIASES: [(&str, &str); 11] = [
    ("hobbit", "halflings"),
    ("pixie", "sprites"),
    ("fairy", "elves"),
    ("troll", "ogres"),
    ("ent", "treant"),
    ("balrog", "fire-demon"),
    ("lycanthrope", "werewolf"),
    ("elemental", "earth-elemental"),
    ("red-dragon", "dragon"),
    ("swiss", "swiss-pikemen"),
    ("wolf", "giant-wolves"),
];

static STOCK: LazyLock<Arc<Rulebook>> = LazyLock::new(|| {
    fn parse<T: serde::de::DeserializeOwned>(text: &str) -> T {
        ron::from_str(text).expect("the stock rules parse")
    }
    let mut troops: Vec<Arc<Troop>> = parse(include_str!("../../assets/rules/troops.ron"));
    troops.append(&mut parse(include_str!("../../assets/rules/creatures.ron")));
    Arc::new(Rulebook {
        tables: parse(include_str!("../../assets/rules/tables.ron")),
        troops,
        man_to_man: parse(include_str!("../../assets/rules/man-to-man.ron")),
        fantasy: parse(include_str!("../../assets/rules/fantasy.ron")),
        variants: parse(include_str!("../../assets/rules/variants.ron")),
        nations: parse(include_str!("../../assets/rules/nations.ron")),
        characters: parse(include_str!("../../assets/rules/characters.ron")),
    })
});

impl Rulebook {
    pub fn stock() -> Arc<Self> {
        STOCK.clone()
    }

    pub fn nation(&self, name: &str) -> Result<&Nation, UnknownName> {
        names::find("nation", name, self.nations.iter().map(|nation| (nation.name.as_str(), nation)))
    }

    /// Finds a troop type, or else makes the one for a D&D character.
    pub fn troop_or_character(&self, name: &str) -> Result<Arc<Troop>, String> {
        match self.troop(name) {
            Ok(troop) => Ok(troop.clone()),
            Err(unknown) => Ok(Arc::new(self.character(name).ok_or(unknown)??.troop(self)?)),
        }
    }

    /// Finds a troop type by its name, its title or an alias.
    pub fn troop(&self, name: &str) -> Result<&Arc<Troop>, UnknownName> {
        let by = |key: fn(&Troop) -> &str| {
            names::find("troop type", name, self.troops.iter().map(|troop| (key(troop), troop)))
        };
        let alias = || {
            let name = names::find("", name, ALIASES).ok()?;
            self.troops.iter().find(|troop| troop.name == name)
        };
        by(|troop| &troop.name).or_else(|unknown| by(|troop| &troop.title).ok().or_else(alias).ok_or(unknown))
    }
}
