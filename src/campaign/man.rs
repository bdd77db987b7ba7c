//! One man of a band: his experience, his traits, and the figure that he is on the table.

use super::prelude::*;
use crate::rules::man_to_man::BodyArmor;

/// The inches that a fleet man gains, and a lame one loses.
const PACE: f64 = 3.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Man {
    pub name: String,
    pub gear: Gear,
    pub experience: u32,
    pub rank: Rank,
    pub traits: Vec<Trait>,
    pub condition: Condition,
    /// He was not paid after the last job, and leaves if that happens again.
    pub is_unpaid: bool,
    pub battles: u32,
    pub kills: u32,
    pub deeds: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rank {
    Soldier,
    Veteran,
    Leader,
    /// This and the next are only for a campaign with `heroes`.
    Champion,
    Hero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trait {
    Fleet,
    Berserker,
    Lame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Condition {
    Fit,
    /// He misses this many jobs.
    Hurt(u32),
    /// He is lost unless he is ransomed before this many more jobs are over.
    Held(u32),
    Dead,
    Crippled,
    Gone,
}

impl Rank {
    const ALL: [Self; 5] = [Self::Soldier, Self::Veteran, Self::Leader, Self::Champion, Self::Hero];

    pub fn experience(self) -> u32 {
        [0, 4, 10, 16, 22][self as usize]
    }

    pub fn next(self, has_heroes: bool) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied().filter(|&next| has_heroes || next <= Self::Leader)
    }

    pub fn title(self) -> &'static str {
        ["Soldier", "Veteran", "Leader", "Champion", "Hero"][self as usize]
    }

    pub fn effect(self) -> &'static str {
        match self {
            Self::Soldier => "He fights as his arms and armor allow.",
            Self::Veteran => "He has the morale of elite foot or, on a horse and in plate, of a knight.",
            Self::Leader => "He adds 1 to his own dice, and to the band's morale.",
            Self::Champion => "He leads, and fights as two men.",
            Self::Hero => "He is a Hero of the Fantasy Supplement, and fights as four men.",
        }
    }
}

impl Trait {
    pub fn title(self) -> &'static str {
        ["Fleet", "Berserker", "Lame"][self as usize]
    }

    pub fn effect(self) -> &'static str {
        match self {
            Self::Fleet => "He moves 3″ further on foot.",
            Self::Berserker => {
                "On foot in leather and shield he adds 2 to his blows, never flees, and must charge."
            }
            Self::Lame => "He moves 3″ less on foot. Another such wound will end his service.",
        }
    }
}

impl Condition {
    /// `None` for a fit man.
    pub fn in_words(self) -> Option<String> {
        Some(match self {
            Self::Fit => return None,
            Self::Hurt(jobs) => format!("Wounded, and out for {}", count(jobs, "job", "jobs")),
            Self::Held(1) => "A prisoner: ransom him now, or lose him".to_owned(),
            Self::Held(jobs) => format!("A prisoner: ransom him within {jobs} jobs"),
            Self::Dead => "Dead".to_owned(),
            Self::Crippled => "Crippled".to_owned(),
            Self::Gone => "Gone".to_owned(),
        })
    }

    pub fn is_final(self) -> bool {
        matches!(self, Self::Dead | Self::Crippled | Self::Gone)
    }
}

impl Man {
    pub fn new(name: String, gear: Gear) -> Self {
        Self {
            name,
            gear,
            experience: 0,
            rank: Rank::Soldier,
            traits: Vec::new(),
            condition: Condition::Fit,
            is_unpaid: false,
            battles: 0,
            kills: 0,
            deeds: Vec::new(),
        }
    }

    pub fn is_fit(&self) -> bool {
        self.condition == Condition::Fit
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    /// His pay for each job.
    pub fn wage(&self) -> u32 {
        1 + self.rank as u32 + u32::from(self.gear.is_mounted)
    }

    pub fn is_dressed_as_a_berserker(&self) -> bool {
        self.gear.armor == BodyArmor::LeatherShield && !self.gear.is_mounted && self.gear.missile.is_none()
    }

    /// The troop type that his rank gives him, if it is not the one that his armor would.
    fn troops(&self) -> Option<&str> {
        let is_in_plate = self.gear.armor >= BodyArmor::Plate;
        match (self.rank, self.gear.is_mounted) {
            (Rank::Hero, _) => Some("fighter-4"),
            (Rank::Champion, _) => Some("fighter-2"),
            _ if self.gear.folk.is_some() => self.gear.folk.as_deref(),
            (Rank::Soldier, _) => None,
            (_, true) => is_in_plate.then_some("knights"),
            (_, false) => (!is_in_plate).then_some("elite-foot"),
        }
    }

    fn pace(&self) -> Option<(f64, f64)> {
        let change = PACE * (f64::from(self.has(Trait::Fleet)) - f64::from(self.has(Trait::Lame)));
        (change != 0.0 && !self.gear.is_mounted).then_some(())?;
        let troop = Rulebook::stock()
            .troop_or_character(self.troops().unwrap_or(self.gear.armor.class(false).title()))
            .ok()?;
        Some((troop.pace.march.get() + change, troop.pace.charge.get() + change))
    }

    /// The man who leads the band in a battle is a leader, whatever his rank.
    pub fn figure(&self, leads: bool) -> FigureFile {
        FigureFile {
            troops: self.troops().map(str::to_owned),
            leader: leads || self.rank >= Rank::Leader,
            berserker: self.has(Trait::Berserker) && self.is_dressed_as_a_berserker(),
            pace: self.pace(),
            look: (self.rank == Rank::Champion).then(|| "human".to_owned()),
            ..self.gear.figure(&self.name)
        }
    }
}
