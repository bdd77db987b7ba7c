use super::fantasy::{Kind, Spell};
use super::prelude::*;

/// A row of the troop table. Rules ask for its abilities, never for its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Troop {
    pub name: String,
    pub title: String,
    /// The class that it attacks as.
    pub class: Class,
    pub armor: Armor,
    pub points: f64,
    pub pace: Pace,
    pub morale: Morale,
    /// The name of its picture, if that differs from `name`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub art: Option<String>,
    #[serde(default)]
    pub abilities: Vec<Ability>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    pub march: Inches,
    /// Added to a move made wholly by road.
    #[serde(default)]
    pub road: Inches,
    /// Zero for troops that never charge.
    pub charge: Inches,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Morale {
    pub rating: u32,
    #[serde(default)]
    pub low_rating: Option<u32>,
    pub one_in: u32,
    pub needs: i32,
    pub against_horse: [i32; 3],
}

macro_rules! abilities {
    ($($accessor:ident: $ability:ident -> $kind:ty),+) => {$(
        pub fn $accessor(&self) -> Option<$kind> {
            self.abilities.iter().find_map(|ability| match ability {
                Ability::$ability(found) => Some(*found),
                _ => None,
            })
        }
    )+};
}

impl Troop {
    abilities!(
        pole_arm: PoleArm -> PoleArm, missile: Missile -> Missile, engine: Engine -> Engine, gun: Gun -> Gun,
        fantastic: Fantastic -> Fantastic, caster: Caster -> Caster, kin: Kin -> Kin, alignment: Serves -> Alignment,
        invisibility: Invisible -> Invisibility, inspires: Inspires -> Inspiration, fear: Fear -> Fear,
        detects: Detects -> Detection, wings: Flies -> Wings, daylight: ShunsDaylight -> Daylight,
        breath: Breathes -> Breath, rocks: HurlsRocks -> Rocks, touch: Touch -> Touch, gaze: Gaze -> Inches,
        venom: Venom -> i32,
        hit_points: HitPoints -> u32, element: Elemental -> Element, rides: MayRide -> Rider, magic_sword: MagicSword -> i32,
        arrows: EnchantedArrows -> u32, shoots_dragons: ShootsDragons -> i32, carries: Carries -> Inches,
        rouses: RousesTrees -> Rousing, doubled_near_woods: StrongNearWoods -> Inches
    );

    pub fn has_missile(&self, kind: MissileKind) -> bool {
        self.missile().is_some_and(|missile| missile.kind == kind)
    }

    /// Whether it has this kind of ability. Any values in `ability` are ignored.
    pub fn has(&self, ability: Ability) -> bool {
        self.abilities.iter().any(|own| std::mem::discriminant(own) == std::mem::discriminant(&ability))
    }

    /// Gives it an ability, in place of any that it has of the same sort.
    pub fn grant(&mut self, ability: Ability) {
        let replaced = |own: &Ability| match ability {
            Ability::Knows(_) | Ability::Bonus(..) => *own == ability,
            _ => std::mem::discriminant(own) == std::mem::discriminant(&ability),
        };
        self.abilities.retain(|own| !replaced(own));
        self.abilities.push(ability);
    }

    pub fn spells(&self) -> impl Iterator<Item = Spell> {
        self.abilities
            .iter()
            .filter_map(|ability| if let Ability::Knows(spell) = *ability { Some(spell) } else { None })
    }

    /// Its own weapon and armor at 1:1, if it has any.
    pub fn armed(&self) -> Option<(Weapon, BodyArmor)> {
        self.abilities.iter().find_map(|ability| match *ability {
            Ability::Armed(weapon, body_armor) => Some((weapon, body_armor)),
            _ => None,
        })
    }

    pub fn art(&self) -> &str {
        self.art.as_deref().unwrap_or(&self.name)
    }

    /// One man of this type, with its pace and morale but his own missile weapon.
    pub fn single(&self, missile: Option<Missile>) -> Self {
        let mut single = self.clone();
        single.abilities.retain(|ability| match ability {
            Ability::Missile(_) | Ability::PoleArm(_) | Ability::PoorlyTrained | Ability::Swiss => false,
            Ability::SplitMove => !self.is_horse() && missile.is_some(),
            _ => true,
        });
        let horse_archer = self.is_horse() && missile.is_some_and(|missile| missile.kind == MissileKind::Bow);
        single.abilities.push(Ability::Single);
        single.abilities.extend(missile.map(Ability::Missile));
        single.abilities.extend(horse_archer.then_some(Ability::SplitMove));
        single
    }

    pub fn is_single(&self) -> bool {
        self.has(Ability::Single)
    }

    pub fn is_poorly_trained(&self) -> bool {
        self.has(Ability::PoorlyTrained)
    }

    pub fn splits_move(&self) -> bool {
        self.has(Ability::SplitMove)
    }

    pub fn is_commander(&self) -> bool {
        self.has(Ability::Commander)
    }

    /// Whether this is an engine or a wagon, which have the same limits in terrain and on roads.
    pub fn is_on_wheels(&self) -> bool {
        self.abilities.iter().any(|ability| matches!(ability, Ability::Engine(_) | Ability::Wagon))
    }

    /// Whether this is cavalry. A dragon attacks as horse, but is not.
    pub fn is_horse(&self) -> bool {
        self.class.is_horse() && (self.fantastic().is_none() || self.has(Ability::Mounted))
    }

    /// Whether this is a lone figure, with no formation, fatigue or casualty checks of its own.
    pub fn is_lone(&self) -> bool {
        self.abilities.iter().any(|ability| match ability {
            Ability::Commander | Ability::Single | Ability::Wagon => true,
            Ability::Fantastic(row) => !row.in_units,
            _ => false,
        })
    }

    /// Whether this is a hero, a caster or a monster that is not part of a unit.
    pub fn is_lone_creature(&self) -> bool {
        self.is_lone() && self.fantastic().is_some()
    }

    /// Whether these troops stand in ranks and can change formation.
    pub fn has_ranks(&self) -> bool {
        !self.is_lone() && self.engine().is_none()
    }

    pub fn is_foot_in_ranks(&self) -> bool {
        self.has_ranks() && !self.is_horse()
    }

    /// Whether these are missile troops. Men with only a throwing weapon are not.
    pub fn is_missile_troop(&self) -> bool {
        self.missile().is_some_and(|missile| missile.kind != MissileKind::Thrown)
    }

    /// Whether it uses the man-to-man tables at 1:1, against others who do.
    pub fn fights_as_a_man(&self) -> bool {
        self.fantastic().map_or(!self.has(Ability::Beast), |row| row.man_to_man)
    }

    /// Its column on the Fantasy Combat Table.
    pub fn column(&self) -> Option<Kind> {
        self.fantastic().map_or(self.has(Ability::Beast).then_some(Kind::Wight), |row| row.column)
    }

    /// Whether these are ordinary men, whom a wraith's touch paralyzes.
    pub fn is_human(&self) -> bool {
        self.fantastic().is_none() && self.kin().is_none() && !self.has(Ability::Beast)
    }

    /// Whether it has no ability from the Fantasy Supplement.
    pub fn is_mundane(&self) -> bool {
        self.abilities.iter().all(Ability::is_mundane)
    }

    /// Whether it ever closes with the enemy by choice.
    pub fn fights(&self) -> bool {
        self.pace.charge > Inches::ZERO || self.wings().is_some()
    }

    pub fn defense(&self, options: &Options) -> Class {
        let lighter = options.small_folk_defense == SmallFolkDefense::Lighter;
        let defense = self.abilities.iter().find_map(|ability| match *ability {
            Ability::DefendsAs(class) => Some(class),
            Ability::SmallFolk(class) => lighter.then_some(class),
            _ => None,
        });
        defense.unwrap_or(self.class)
    }

    pub fn rating(&self, options: &Options) -> u32 {
        let low = self.morale.low_rating.filter(|_| options.horse_ratings == HorseRatings::Low);
        low.unwrap_or(self.morale.rating)
    }

    /// One figure's base, width by depth. Each of an engine's crew has a quarter of its base.
    pub fn base(&self) -> (f64, f64) {
        let own = self.abilities.iter().find_map(|ability| match *ability {
            Ability::Base(across) => Some((across.get(), across.get())),
            Ability::Engine(_) => Some((1.0, 1.5)),
            Ability::Wagon => Some((2.0, 3.0)),
            _ => None,
        });
        own.unwrap_or(match self.is_horse() {
            true if self.is_single() => (1.5, 1.5),
            true => (1.0, 2.0),
            false => (1.0, 1.0),
        })
    }

    /// The points of a unit of this many figures.
    pub fn cost(&self, figures: u32) -> f64 {
        if self.engine().is_some() { self.points } else { self.points * f64::from(figures) }
    }
}
