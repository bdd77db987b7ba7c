//! The jobs that a band is offered.

use super::file::Terms;
use super::prelude::*;
use crate::rules::names::named_enum;
use crate::setup::{FAIR_PRICES, Goal};

named_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    pub enum JobKind: name {
        Hunt = "hunt", Hill = "hill", Crossing = "crossing", Raid = "raid", Ambush = "ambush", Escort = "escort",
        Rearguard = "rearguard", Siege = "siege", Tourney = "tourney", Battle = "battle", LastBattle = "last-battle"
    }
}

/// The share of a stage's strength and reward that a job on a side road has.
const SIDE_ROAD: (f64, f64) = (0.75, 1.0);
const SIDE_ROAD_JOBS: [JobKind; 3] = [JobKind::Hunt, JobKind::Ambush, JobKind::Raid];
/// The points of each army in a mass battle, for each offer. The band counts for less in a larger one.
const MASS_BATTLES: [f64; 3] = [90.0, 150.0, 200.0];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Job {
    pub kind: JobKind,
    pub place: String,
    pub enemy: String,
    /// The enemy's strength, at fair prices.
    pub points: f64,
    pub reward: u32,
    /// It gives the table and the enemy's men.
    pub seed: u64,
    pub stage: usize,
    /// Its place among the offers, from the safest.
    pub lane: usize,
    /// It lies on the side road that a defeat leads to, before its stage.
    pub is_a_detour: bool,
}

impl JobKind {
    pub(super) fn find(name: &str) -> Result<Self, String> {
        Ok(names::find("job", name, Self::NAMES.into_iter().filter(|named| named.1 != Self::LastBattle))?)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Hunt => "Hunt",
            Self::Hill => "Fight for the hill",
            Self::Crossing => "River crossing",
            Self::Raid => "Raid",
            Self::Ambush => "Ambush",
            Self::Escort => "Escort",
            Self::Rearguard => "Rearguard",
            Self::Siege => "Siege",
            Self::Tourney => "Tourney",
            Self::Battle => "Battle",
            Self::LastBattle => "Last battle",
        }
    }

    /// The quick battle that it is fought as, and whether the band is its attacker.
    pub(super) fn goal(self) -> (Goal, bool) {
        match self {
            Self::Hunt | Self::Siege | Self::Tourney | Self::Battle => (Goal::Pitched, true),
            Self::Hill | Self::LastBattle => (Goal::Hill, true),
            Self::Crossing => (Goal::Crossing, true),
            Self::Raid => (Goal::Raid, true),
            Self::Ambush => (Goal::Ambush, true),
            Self::Escort => (Goal::Escort, false),
            Self::Rearguard => (Goal::Rearguard, false),
        }
    }

    /// The enemy's points that make an even fight, as a share of the band's.
    fn even_share(self) -> f64 {
        match self.goal() {
            _ if self == Self::Siege => 0.5,
            (goal, true) => goal.defenders_share(Scale::Skirmish),
            (goal, false) => 1.0 / goal.defenders_share(Scale::Skirmish),
        }
    }
}

impl Job {
    pub fn title(&self) -> String {
        format!("{} at {}", self.kind.title(), self.place)
    }

    /// What is asked of the band, in a sentence.
    pub fn task(&self) -> String {
        let enemy = &self.enemy;
        match self.kind {
            JobKind::Hunt => format!("Run down {enemy}."),
            JobKind::Hill => format!("Take the hill, and keep {enemy} off it."),
            JobKind::Crossing => format!("Force the river against {enemy}."),
            JobKind::Raid => format!("Seize the baggage of {enemy}."),
            JobKind::Ambush => format!("Lie in wait for {enemy}."),
            JobKind::Escort => format!("Bring an envoy safely past {enemy}."),
            JobKind::Rearguard => format!("Hold the road against {enemy}, while others get away."),
            JobKind::Siege => format!("Storm the walls of {enemy}."),
            JobKind::Tourney => "Send your best man into the lists. Nobody is killed there.".to_owned(),
            JobKind::Battle => format!("Take your place in the line against {enemy}, in a mass battle."),
            JobKind::LastBattle => format!("Meet {enemy} on the hill. The winner takes all."),
        }
    }
}

impl Campaign {
    /// The strength of a band's fit men, at fair prices.
    pub fn strength(&self, side: Side) -> f64 {
        FAIR_PRICES.of_army(&self.file.validator(self.bands[side].army().troops.figures).scenario, Side::Red)
    }

    /// A name that no other offer has, as long as the campaign's file has enough.
    fn place(&self, side: Side, lane: usize) -> String {
        let (starts, ends) = &self.file.places;
        let all =
            starts.split_whitespace().flat_map(|start| ends.split_whitespace().map(move |end| (start, end)));
        let all = Random::new(self.seed, Purpose::Name).shuffled(all.collect());
        let (start, end) = all[(2 * (self.file.offers.len() * self.bands[side].chapters.len() + lane)
            + side as usize)
            % all.len()];
        format!("{start}{end}")
    }

    /// The jobs at a band's stage, or on the side road before it.
    pub(super) fn offers(&self, side: Side, is_a_detour: bool) -> Vec<Job> {
        let (band, mut dice) = (&self.bands[side], self.dice(side, "offers"));
        let road = &self.file.road;
        let Some(stage) = road.get(band.stage).or(road.last().filter(|_| is_a_detour)) else {
            return vec![Job {
                kind: JobKind::LastBattle,
                place: self.file.last_place.clone(),
                enemy: self.bands[side.other()].name_in_a_sentence(),
                points: 0.0,
                reward: 0,
                seed: self.seed,
                stage: band.stage,
                lane: 1,
                is_a_detour,
            }];
        };
        let mut kinds = dice.shuffled(match is_a_detour {
            true => SIDE_ROAD_JOBS.into(),
            false => stage.jobs.iter().filter_map(|name| JobKind::find(name).ok()).collect(),
        });
        kinds.truncate(if is_a_detour { 2 } else { self.file.offers.len() });
        // Patrons offer work that is halfway between what the stage expects and what the band can do. On a side
        // road they ask for the lesser.
        let expected = match band.is_being_raised() {
            true => stage.points,
            false if is_a_detour => stage.points.min(self.strength(side)),
            false => stage.points.midpoint(self.strength(side)),
        };
        let (weaker, poorer) = if is_a_detour { SIDE_ROAD } else { (1.0, 1.0) };
        let job = |(lane, kind): (usize, JobKind)| {
            // A tourney is as likely to be won wherever it stands among the offers.
            let Terms { enemy: danger, reward: pay } =
                self.file.offers[if kind == JobKind::Tourney { 1 } else { lane }];
            let written =
                self.file.enemy(&stage.enemies[dice.below(stage.enemies.len())]).map(|it| it.name.clone());
            let army = self.file.armies.as_ref().and_then(|armies| crate::setup::lists::list(&armies.1).ok());
            let (enemy, points) = match army.filter(|_| kind == JobKind::Battle) {
                Some(army) => (army.title.replacen("The ", "the ", 1), MASS_BATTLES[lane]),
                None => (written.unwrap_or_default(), expected * danger * weaker * kind.even_share()),
            };
            Job {
                kind,
                place: self.place(side, lane),
                enemy,
                points: (points * 10.0).round() / 10.0,
                reward: (f64::from(stage.reward) * pay * poorer / 5.0).round() as u32 * 5,
                seed: dice.bits(),
                stage: band.stage,
                lane,
                is_a_detour,
            }
        };
        kinds.into_iter().enumerate().map(job).collect()
    }
}
