//! Everything that can be added to an army, sorted into groups.

use std::sync::Arc;

use super::prelude::*;
use crate::rules::Troop;
use crate::rules::character::Character;

/// The level at which a D&D character is first offered.
const USUAL_LEVEL: u32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Group {
    #[default]
    Foot,
    Missile,
    Horse,
    Engines,
    FantasyRaces,
    Leaders,
    Characters,
    Monsters,
}

impl Group {
    pub const TITLES: [(&str, Self); 8] = [
        ("Foot", Self::Foot),
        ("Shot", Self::Missile),
        ("Horse", Self::Horse),
        ("Engines", Self::Engines),
        ("Folk", Self::FantasyRaces),
        ("Leaders", Self::Leaders),
        ("D&D", Self::Characters),
        ("Monsters", Self::Monsters),
    ];

    pub fn of(troop: &Troop) -> Self {
        match troop {
            _ if Rulebook::stock().character(&troop.name).is_some() => Self::Characters,
            _ if troop.is_commander() || troop.caster().is_some() || troop.shoots_dragons().is_some() => {
                Self::Leaders
            }
            _ if troop.fantastic().is_some() || troop.has(Ability::Beast) => Self::Monsters,
            _ if troop.kin().is_some() => Self::FantasyRaces,
            _ if troop.is_on_wheels() => Self::Engines,
            _ if troop.is_horse() => Self::Horse,
            _ if troop.is_missile_troop() => Self::Missile,
            _ => Self::Foot,
        }
    }
}

/// Templates for single figures, which a player can then re-equip: trade, weapon, missile weapon, armor and mount.
#[rustfmt::skip]
const MEN: [[&str; 5]; 21] = [
    ["peasant",         "flail",            "",               "none",           ""],
    ["spearman",        "spear",            "",               "leather-shield", ""],
    ["swordsman",       "sword",            "",               "chain-shield",   ""],
    ["axeman",          "battle-axe",       "",               "chain",          ""],
    ["mace bearer",     "mace",             "",               "chain-shield",   ""],
    ["halberdier",      "halberd",          "",               "chain",          ""],
    ["pikeman",         "pike",             "",               "leather",        ""],
    ["man-at-arms",     "two-handed-sword", "",               "plate",          ""],
    ["foot knight",     "sword",            "",               "plate-shield",   ""],
    ["javelin man",     "hand-axe",         "javelin",        "shield",         ""],
    ["slinger",         "dagger",           "sling",          "none",           ""],
    ["archer",          "hand-axe",         "short-bow",      "leather",        ""],
    ["longbowman",      "hand-axe",         "longbow",        "leather",        ""],
    ["crossbowman",     "sword",            "light-crossbow", "leather",        ""],
    ["arbalester",      "sword",            "heavy-crossbow", "chain",          ""],
    ["arquebusier",     "sword",            "arquebus",       "leather",        ""],
    ["scout",           "spear",            "",               "leather",        "horse"],
    ["horse archer",    "sword",            "horse-bow",      "leather",        "horse"],
    ["sergeant",        "lance",            "",               "chain-shield",   "horse"],
    ["squire",          "sword",            "",               "chain",          "horse"],
    ["knight",          "lance",            "",               "plate-shield",   "horse"],
];

fn man([trade, weapon, missile, armor, mount]: [&str; 5]) -> FigureFile {
    let given = |name: &str| (!name.is_empty()).then(|| name.to_owned());
    let spares = (weapon == "lance").then(|| "sword".to_owned()).into_iter().collect();
    let [weapon, missile, armor, mount] = [weapon, missile, armor, mount].map(given);
    FigureFile { name: trade.to_owned(), weapon, spares, missile, armor, mount, ..FigureFile::default() }
}

/// A unit of this troop type, at its default size.
pub fn unit_of(troop: &Troop) -> UnitFile {
    let figures = match troop {
        _ if troop.fantastic().is_some() => 4,
        _ if troop.is_horse() => 6,
        _ if troop.is_missile_troop() => 10,
        _ => 16,
    };
    let figures = troop.has_ranks().then_some(figures);
    UnitFile { troops: troop.name.clone(), figures, ..UnitFile::default() }
}

/// Everything that can be recruited at this scale from the battle's rulebook. A man is named after his trade until he
/// is renamed.
pub fn of(scale: Scale, book: &Rulebook) -> Vec<Recruit> {
    let characters =
        book.characters.iter().filter_map(|class| Character { class, level: USUAL_LEVEL }.troop(book).ok());
    let troops: Vec<_> = book.troops.iter().cloned().chain(characters.map(Arc::new)).collect();
    let creatures = troops.iter().filter(|troop| !troop.is_mundane()).map(|troop| figure_of(troop));
    match scale {
        Scale::Mass => troops.iter().map(|troop| Recruit::Unit(unit_of(troop))).collect(),
        Scale::Skirmish => men().into_iter().chain(creatures).map(Recruit::Figure).collect(),
    }
}

pub fn men() -> Vec<FigureFile> {
    MEN.map(man).into()
}

/// One figure of a troop type.
pub fn figure_of(troop: &Troop) -> FigureFile {
    let mount = (troop.is_horse() && troop.is_mundane()).then(|| "horse".to_owned());
    FigureFile {
        name: crate::scenario::title_of_one(troop),
        troops: Some(troop.name.clone()),
        mount,
        ..FigureFile::default()
    }
}
