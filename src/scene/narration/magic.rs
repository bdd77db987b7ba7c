//! Descriptions of spells.

use crate::battle::{Casting, SpellAim, Variety};
use crate::rules::fantasy::{Complexity, Spell, TargetKind};
use crate::scene::prelude::*;

/// What a spell does, in a line.
pub fn gist(spell: Spell) -> &'static str {
    match spell {
        Spell::Darkness => "The whole field is dusk next turn, and then night.",
        Spell::WizardLight => "Bright light for 24″ round the caster.",
        Spell::PhantasmalForces => {
            "A double of a friendly unit, for up to 4 turns. It moves, but vanishes if hit or met."
        }
        Spell::Detection => "Finds hidden enemies and illusions, but not a stronger caster's.",
        Spell::Levitate => "Lifts one figure out of reach of the ground, for up to 6 turns.",
        Spell::Concealment => "Hides one unit until it attacks.",
        Spell::ProtectionFromEvil => "No creature of Chaos can come within 6″ of the caster.",
        Spell::Slowness => "Up to 20 figures move at half rate for 2 turns.",
        Spell::Haste => "Up to 20 figures move half as far again for 3 turns.",
        Spell::Polymorph => {
            "The caster moves as another creature, and does no other magic until he drops it."
        }
        Spell::Confusion => {
            "Next turn up to 20 enemies move the opposite way to their orders, and cannot charge or shoot."
        }
        Spell::HallucinatoryTerrain => {
            "Shows the enemy false ground, or hides real terrain from him, until it is touched."
        }
        Spell::ConjureElemental => {
            "Calls an elemental within 6″. If the spell is not kept up, it turns on the caster."
        }
        Spell::Cloudkill => "A cloud rolls 6″ a turn, killing every ordinary figure that it crosses.",
        Spell::MovingTerrain => "Shifts a wood, a hill or the like 6″ a turn, with whoever is on it.",
        Spell::AntiMagicShell => "No magic passes in or out within 5″ of the caster, for up to 6 turns.",
    }
}

/// Describes the chosen variety of a spell. `None` if the spell has only one.
pub fn variety(scenario: &Scenario, spell: Spell, variety: Variety) -> Option<String> {
    Some(match variety {
        Variety::Plain => return (spell == Spell::HallucinatoryTerrain).then(|| "a false wood".to_owned()),
        Variety::Ground(TerrainKind::Rough) => "false rough ground".to_owned(),
        Variety::Ground(kind) => format!("a false {}", kind.name()),
        Variety::Copy(unit) => scenario.unit(unit).name.clone(),
        Variety::Exchange(unit) => format!("{}, changing places", scenario.unit(unit).name),
        Variety::Element(element) => ["air", "earth", "fire", "water"][element as usize].to_owned(),
        Variety::Shape(at) => scenario.rulebook.troops.get(at as usize)?.title.clone(),
        Variety::Feature(at) => {
            let (features, table) = (&scenario.file.terrain, scenario.ground.size);
            let place = scenario.ground.features.get(at as usize)?.region.middle() / table * 3.0;
            let [across, down] = place.to_array().map(|third| (third as usize).min(2));
            let quarter = [["north", "", "south"][down], ["west", "", "east"][across]].concat();
            let quarter = if quarter.is_empty() { "middle" } else { &quarter };
            format!("the {quarter} {}", features.get(at as usize)?.kind)
        }
    })
}

/// Such as "Haste on Red Knights", or "Conjure elemental (fire)".
pub fn casting(scenario: &Scenario, casting: Casting) -> String {
    let which = variety(scenario, casting.spell, casting.variety)
        .map_or(String::new(), |which| format!(" ({which})"));
    let on = match casting.aim {
        SpellAim::Unit(unit) => format!(" on {}", name(scenario, unit)),
        SpellAim::Nothing if casting.spell.takes() == TargetKind::Friend => " on someone unseen".to_owned(),
        SpellAim::Nothing | SpellAim::Place(_) => String::new(),
    };
    format!("{}{which}{on}", casting.spell.title())
}

pub fn complexity(Complexity { works, fails }: Complexity) -> String {
    let now = if works > 12 { "never works at once".to_owned() } else { format!("{works}+ works at once") };
    if fails < 2 { format!("{now}, and less next turn") } else { format!("{now}, {fails} or less fails") }
}
