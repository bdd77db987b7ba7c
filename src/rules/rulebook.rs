use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::fantasy::FantasyTables;
use super::man_to_man::ManTables;
use super::missile::MissileTable;
use super::morale::MoraleResult;
use super::names::{self, UnknownName};
use super::nation::Nation;
use super::variants::VariantTables;
use super::{Class, Inches, Troop};

/// All the rule data that a battle is played with. A save keeps its own copy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rulebook {
    pub tables: Tables,
    pub troops: Vec<Arc<Troop>>,
    pub man_to_man: ManTables,
    pub fantasy: FantasyTables,
    pub nations: Vec<Nation>,
    pub variants: VariantTables,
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
    Arc::new(Rulebook {
        tables: ron::from_str(include_str!("../../assets/rules/tables.ron")).expect("the stock tables parse"),
        troops: [
            include_str!("../../assets/rules/troops.ron"),
            include_str!("../../assets/rules/creatures.ron"),
        ]
        .into_iter()
        .flat_map(|rows| ron::from_str::<Vec<_>>(rows).expect("the stock troops parse"))
        .collect(),
        man_to_man: ManTables::default(),
        fantasy: FantasyTables::default(),
        variants: VariantTables::default(),
        nations: ron::from_str(include_str!("../../assets/rules/nations.ron"))
            .expect("the stock nations parse"),
    })
});

impl Rulebook {
    pub fn stock() -> Arc<Self> {
        STOCK.clone()
    }

    /// The plain troop type of a class, which has the class's own name.
    pub fn troop_of(&self, class: Class) -> Result<&Arc<Troop>, UnknownName> {
        self.troop(class.title())
    }

    pub fn nation(&self, name: &str) -> Result<&Nation, UnknownName> {
        names::find("nation", name, self.nations.iter().map(|nation| (nation.name.as_str(), nation)))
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
