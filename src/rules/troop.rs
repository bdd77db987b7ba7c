use serde::{Deserialize, Serialize};

use super::options::{HorseRatings, Options};
use super::{Armor, Class, Inches};

/// A row of the troop table. Rules ask for its abilities, never for its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Troop {
    pub name: String,
    pub title: String,
    pub class: Class,
    pub armor: Armor,
    pub points: f64,
    pub pace: Pace,
    pub morale: Morale,
    #[serde(default)]
    abilities: Vec<Ability>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pace {
    pub march: Inches,
    /// Added to a move made wholly by road.
    pub road: Inches,
    /// Zero for troops that never charge.
    pub charge: Inches,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Morale {
    rating: u32,
    #[serde(default)]
    low_rating: Option<u32>,
    pub one_in: u32,
    pub needs: i32,
    pub against_horse: [i32; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Ability {
    PoorlyTrained,
    SplitMove,
    Commander,
    /// One man, on a round base.
    Single,
    PoleArm(PoleArm),
    Missile(Missile),
    Engine(Engine),
    Fantastic(Fantastic),
    Caster(Caster),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PoleArm {
    Pike,
    Halberd,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Missile {
    pub kind: MissileKind,
    pub range: Inches,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MissileKind {
    Bow,
    Crossbow,
    HeavyCrossbow,
    Thrown,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Engine {
    pub nearest: Inches,
    pub range: Inches,
    /// The diameter of the circle in which it kills.
    pub burst: Inches,
    /// It fires every so many turns, and must have stood as many first.
    pub every: u32,
    pub crew: u32,
}

impl Engine {
    pub fn turns_between_shots(&self, crew: u32) -> u32 {
        self.every + self.crew.saturating_sub(crew)
    }
}

/// A lone figure of the Fantasy Supplement, whom arrows and stones do not harm.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fantastic {
    /// He fights as this many figures of his class.
    pub counts_as: u32,
    /// He dies to this many hits in one round.
    pub hits: u32,
    /// What he needs on 2d6 to survive a fireball or a bolt.
    pub saves_on: i32,
    /// His number on the Fantasy Combat Table against his own kind.
    pub duel: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caster {
    pub range: Inches,
    pub missile: WizardMissile,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WizardMissile {
    Fireball { across: Inches },
    Lightning { width: Inches, length: Inches },
}

macro_rules! abilities {
    ($($accessor:ident: $ability:ident),+) => {$(
        pub fn $accessor(&self) -> Option<$ability> {
            self.abilities.iter().find_map(|ability| match ability {
                Ability::$ability(found) => Some(*found),
                _ => None,
            })
        }
    )+};
}

impl Troop {
    abilities!(pole_arm: PoleArm, missile: Missile, engine: Engine, fantastic: Fantastic, caster: Caster);

    /// One man of this type, with its pace and morale but his own missile weapon.
    pub fn single(&self, missile: Option<Missile>) -> Self {
        let horse_archer = self.is_horse() && missile.is_some_and(|missile| missile.kind == MissileKind::Bow);
        let abilities = [
            Some(Ability::Single),
            missile.map(Ability::Missile),
            horse_archer.then_some(Ability::SplitMove),
        ];
        Self { abilities: abilities.into_iter().flatten().collect(), ..self.clone() }
    }

    pub fn is_single(&self) -> bool {
        self.abilities.contains(&Ability::Single)
    }

    pub fn is_poorly_trained(&self) -> bool {
        self.abilities.contains(&Ability::PoorlyTrained)
    }

    pub fn splits_move(&self) -> bool {
        self.abilities.contains(&Ability::SplitMove)
    }

    pub fn is_commander(&self) -> bool {
        self.abilities.contains(&Ability::Commander)
    }

    pub fn is_horse(&self) -> bool {
        self.class.is_horse()
    }

    /// A single figure, with no formation, fatigue or casualty checks of its own.
    pub fn is_lone(&self) -> bool {
        self.is_commander() || self.fantastic().is_some() || self.is_single()
    }

    /// Troops that stand in ranks and can change them.
    pub fn has_ranks(&self) -> bool {
        !self.is_lone() && self.engine().is_none()
    }

    /// Bowmen and crossbowmen; men with a throwing weapon are still ordinary foot.
    pub fn is_missile_troop(&self) -> bool {
        self.missile().is_some_and(|missile| missile.kind != MissileKind::Thrown)
    }

    pub fn rating(&self, options: &Options) -> u32 {
        let low = self.morale.low_rating.filter(|_| options.horse_ratings == HorseRatings::Low);
        low.unwrap_or(self.morale.rating)
    }

    /// One figure's base, width by depth. Each of an engine's crew has a quarter of its base.
    pub fn base(&self) -> (f64, f64) {
        match (self.engine(), self.is_horse()) {
            (Some(_), _) => (1.0, 1.5),
            (None, true) if self.is_single() => (1.5, 1.5),
            (None, true) => (1.0, 2.0),
            (None, false) => (1.0, 1.0),
        }
    }

    /// The points of a unit of this many figures.
    pub fn cost(&self, figures: u32) -> f64 {
        if self.engine().is_some() { self.points } else { self.points * f64::from(figures) }
    }
}
