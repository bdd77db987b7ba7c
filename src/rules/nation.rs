//! National traits. The book has rules for these nations, but little of them is attested: most here are our own.

use super::prelude::*;

/// A row of `assets/rules/nations.ron`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nation {
    pub name: String,
    /// The nation's rule, as it is described to the player.
    pub rule: String,
    #[serde(default)]
    traits: Vec<(Who, Trait)>,
    /// The least and the most percent of the army's figures that each kind of troops may be.
    #[serde(default)]
    limits: Vec<(Who, u32, u32)>,
    /// Like `limits`, but as a percent of the second kind's figures.
    #[serde(default)]
    shares: Vec<(Who, Who, u32, u32)>,
    /// Those who may be given bows, and of what range.
    #[serde(default)]
    bows: Vec<(Who, Inches)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Who {
    All,
    Foot,
    Horse,
    Of(Class),
    Levies,
    /// Levies and peasants.
    Rabble,
    Pikes,
    MissileFoot,
    LightHorseArchers,
    JavelinHorse,
    /// Elite foot and Medium Horse.
    Samurai,
    /// Heavy Foot who are neither elite nor levies.
    Regulars,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Trait {
    Has(Ability),
    Checks { one_in: u32, needs: i32 },
}

impl Who {
    fn includes(self, troop: &Troop) -> bool {
        let heavy_foot = troop.class == Class::HeavyFoot;
        let is = match self {
            Self::All => true,
            Self::Foot => !troop.is_horse(),
            Self::Horse => troop.is_horse(),
            Self::Of(class) => troop.class == class,
            Self::Levies => troop.is_poorly_trained() && !troop.has(Ability::Peasant),
            Self::Rabble => troop.is_poorly_trained(),
            Self::Regulars => heavy_foot && !troop.is_poorly_trained() && !Self::Samurai.includes(troop),
            Self::Pikes => troop.pole_arm() == Some(PoleArm::Pike) && heavy_foot,
            Self::MissileFoot => troop.is_missile_troop() && !troop.is_horse(),
            Self::LightHorseArchers => {
                troop.class == Class::LightHorse && troop.has_missile(MissileKind::Bow)
            }
            Self::JavelinHorse => troop.class == Class::LightHorse && troop.has_missile(MissileKind::Thrown),
            Self::Samurai => troop.class == Class::MediumHorse || (heavy_foot && troop.morale.rating > 5),
        };
        is && troop.is_human() && !troop.is_commander() && troop.engine().is_none()
    }

    fn title(self) -> &'static str {
        match self {
            Self::All => "men",
            Self::Foot => "foot",
            Self::Horse => "horse",
            Self::Of(class) => class.title(),
            Self::Levies => "levies",
            Self::Rabble => "levies or peasants",
            Self::Pikes => "pikes",
            Self::MissileFoot => "missile foot",
            Self::LightHorseArchers => "Light Horse with bows",
            Self::JavelinHorse => "Light Horse with javelins",
            Self::Samurai => "samurai",
            Self::Regulars => "common Heavy Foot",
        }
    }
}

impl Nation {
    /// Whether this nation's traits apply. The `levies` option is enough for a nation whose traits are all for levies.
    pub fn counts_under(&self, options: &Options) -> bool {
        let of_levies = !self.traits.is_empty() && self.traits.iter().all(|given| given.0 == Who::Levies);
        options.nations.is_on() || (options.levies.is_on() && of_levies)
    }

    /// The range of the bow that these troops may be given.
    pub fn bow_for(&self, troop: &Troop) -> Option<Inches> {
        self.bows.iter().find(|bow| bow.0.includes(troop) && troop.missile().is_none()).map(|bow| bow.1)
    }

    pub fn raise(&self, troop: &mut Troop) {
        for &(who, given) in &self.traits {
            match given {
                _ if !who.includes(troop) => {}
                Trait::Has(ability) => troop.grant(ability),
                Trait::Checks { one_in, needs } => {
                    (troop.morale.one_in, troop.morale.needs) = (one_in, needs)
                }
            }
        }
    }

    /// A warning for each of this nation's limits that `army`, a list of troop types and figure counts, breaks.
    pub fn warnings(&self, army: &[(&Troop, u32)]) -> Vec<String> {
        let figures = |who: Who| {
            army.iter()
                .filter(|unit| who.includes(unit.0) && !unit.0.has(Ability::Wagon))
                .map(|unit| unit.1)
                .sum::<u32>()
        };
        let limits = self.limits.iter().map(|&(who, least, most)| (who, Who::All, least, most));
        let broken = limits.chain(self.shares.iter().copied()).filter_map(|(who, whole, least, most)| {
            let share = (100 * figures(who)).checked_div(figures(whole))?;
            // A share that rounds down to 0% still breaks a limit of none.
            let share = share.max(u32::from(figures(who) > 0));
            let of = if whole == Who::All { String::new() } else { format!(" of the {}", whole.title()) };
            let limit = match most {
                _ if share < least => format!("at least {least}%"),
                0 => "none".to_owned(),
                _ => format!("at most {most}%"),
            };
            let (who, nation) = (who.title(), capital(&self.name));
            let warning = format!("{share}%{of} are {who}, and the {nation} would have {limit}");
            (!(least..=most).contains(&share)).then_some(warning)
        });
        broken.collect()
    }
}
