//! The melee table, and the order in which modifiers apply to it.

use serde::{Deserialize, Serialize};

use super::options::{ExtraDie, ImpetusBonus};
use super::{Class, Command, Dice, Modifier, Options, PoleArm, Reason, Tables, Troop};

/// The side of a unit that an enemy is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Aspect {
    #[default]
    Front,
    Left,
    Right,
    Rear,
}

impl Aspect {
    pub const ALL: [Self; 4] = [Self::Front, Self::Left, Self::Right, Self::Rear];

    pub fn title(self) -> &'static str {
        ["front", "left flank", "right flank", "rear"][self as usize]
    }

    /// What an attack from here is called, if it earns a bonus.
    pub fn bonus(self) -> Option<Reason> {
        match self {
            Self::Front => None,
            Self::Left | Self::Right => Some(Reason::Flank),
            Self::Rear => Some(Reason::Rear),
        }
    }
}

/// One unit as it stands toward one enemy.
#[derive(Clone, Copy, Debug)]
pub struct Fighter<'a> {
    pub troop: &'a Troop,
    /// Where the enemy is.
    pub engaged_on: Aspect,
    pub close_order: bool,
    pub loose: bool,
    pub tired: bool,
    /// Horse in their first round that have not moved this turn or last.
    pub standing: bool,
    /// In the first round of a charge.
    pub charging: bool,
    pub command: Command,
}

impl<'a> Fighter<'a> {
    /// Fresh, formed and facing the enemy.
    pub fn fresh(troop: &'a Troop) -> Self {
        Self {
            troop,
            engaged_on: Aspect::Front,
            close_order: true,
            loose: false,
            tired: false,
            standing: false,
            charging: false,
            command: Command::None,
        }
    }

    /// The pole arm that it presents to this enemy.
    fn wall(&self) -> Option<PoleArm> {
        self.troop.pole_arm().filter(|_| self.close_order && self.engaged_on == Aspect::Front)
    }

    /// Horse cannot charge the front of close-order pikes.
    pub fn bars_charge_by(&self, charger: &Troop, options: &Options) -> bool {
        options.pole_arm_wall && charger.is_horse() && self.wall() == Some(PoleArm::Pike)
    }

    fn handicaps(&self) -> impl Iterator<Item = Reason> {
        [self.tired.then_some(Reason::Tired), self.loose.then_some(Reason::Loose)].into_iter().flatten()
    }
}

/// Why a pool has no dice at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Barred {
    PoleArmWall,
    StruckFromBehind,
}

/// The dice that some figures roll against one enemy unit, with the working.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pool {
    pub figures: u32,
    pub attack: Class,
    pub defense: Class,
    /// Steps up or down that gave `attack` and `defense`.
    pub attack_steps: Vec<Modifier>,
    pub defense_steps: Vec<Modifier>,
    /// The table's entry: so many dice for so many figures.
    pub entry: (u32, u32),
    pub extra_dice: Vec<Reason>,
    pub dice: u32,
    pub needs: i32,
    pub on_each_die: Vec<Modifier>,
    /// A commander nearby turns one die that is one short into a kill.
    pub nudge: bool,
    pub barred: Option<Barred>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PoolRoll {
    pub pool: Pool,
    pub dice: Vec<u8>,
}

impl Pool {
    pub fn new(tables: &Tables, options: &Options, figures: u32, by: &Fighter, at: &Fighter) -> Self {
        let fantastic = by.troop.fantastic();
        let all_round = fantastic.is_some() || at.troop.fantastic().is_some();
        let figures = figures * fantastic.map_or(1, |row| row.counts_as);
        let (mut attack, mut defense) = (by.troop.class, at.troop.class);
        let (mut attack_steps, mut defense_steps, mut on_each_die) = (Vec::new(), Vec::new(), Vec::new());

        let standing = by.standing && by.troop.is_horse() && options.standing_cavalry;
        for reason in by.handicaps().chain(standing.then_some(Reason::StandingHorse)) {
            attack = attack.lower_attack();
            attack_steps.push(Modifier(-1, reason));
        }
        for reason in at.handicaps() {
            defense = defense.lower_defense();
            defense_steps.push(Modifier(-1, reason));
        }
        if let Some(reason) = at.engaged_on.bonus().filter(|_| !all_round && by.engaged_on == Aspect::Front) {
            match attack.higher() {
                Some(higher) => {
                    attack = higher;
                    attack_steps.push(Modifier(1, reason));
                }
                None => on_each_die.push(Modifier(1, reason)),
            }
        }

        let (dice, per, needs) = tables.melee[attack as usize][defense as usize];
        let mut extra_dice = Vec::new();
        if by.wall().is_some() && matches!(by.troop.class, Class::HeavyFoot | Class::ArmoredFoot) {
            extra_dice.push(Reason::PoleArm);
        }
        if by.charging && options.impetus && by.troop.class != Class::LightFoot {
            match options.impetus_bonus {
                ImpetusBonus::ExtraDie => extra_dice.push(Reason::Impetus),
                ImpetusBonus::PlusOne => on_each_die.push(Modifier(1, Reason::Impetus)),
            }
        }
        let extra = extra_dice.len() as u32;
        let count = match options.extra_die {
            // His extra die is for the one real figure, not for each that he counts as.
            _ if fantastic.is_some() => figures * dice / per + extra,
            ExtraDie::Entry => figures * (dice + extra) / per,
            ExtraDie::Figure => figures * dice / per + figures * extra,
            ExtraDie::Unit => figures * dice / per + extra,
        };

        let every_die = by.command.on_every_die(options);
        on_each_die.extend(every_die.then_some(Modifier(1, Reason::Commander)));
        let barred = if by.engaged_on == Aspect::Rear && !all_round {
            Some(Barred::StruckFromBehind)
        } else {
            let walled = options.pole_arm_wall && at.wall().is_some_and(|wall| !reaches(by.troop, wall));
            walled.then_some(Barred::PoleArmWall)
        };
        Self {
            figures,
            attack,
            defense,
            attack_steps,
            defense_steps,
            entry: (dice, per),
            extra_dice,
            dice: if barred.is_some() { 0 } else { count },
            needs,
            on_each_die,
            nudge: by.command == Command::Near && !every_die,
            barred,
        }
    }

    /// The least face that kills.
    pub fn kills_on(&self) -> i32 {
        (self.needs - Modifier::total(&self.on_each_die)).max(1)
    }

    /// The chance of each number of kills, from none up.
    pub fn chances(&self) -> Vec<f64> {
        let kill = f64::from(7 - self.kills_on()) / 6.0;
        let near = if self.nudge && self.kills_on() > 1 { 1.0 / 6.0 } else { 0.0 };
        // For each count of kills: the chance with the nudge unused, and with it used.
        let mut states = vec![[0.0; 2]; self.dice as usize + 1];
        states[0][0] = 1.0;
        for thrown in 1..=self.dice as usize {
            for kills in (0..=thrown).rev() {
                let [unused, used] = states[kills];
                let [fewer_unused, fewer_used] = kills.checked_sub(1).map_or([0.0; 2], |fewer| states[fewer]);
                states[kills] = [
                    unused * (1.0 - kill - near) + fewer_unused * kill,
                    used * (1.0 - kill) + fewer_used * kill + fewer_unused * near,
                ];
            }
        }
        states.iter().map(|[unused, used]| unused + used).collect()
    }

    pub fn mean_kills(&self) -> f64 {
        super::mean(&self.chances())
    }

    pub fn roll(self, dice: &mut Dice) -> PoolRoll {
        PoolRoll { dice: dice.handful(self.dice), pool: self }
    }
}

impl PoolRoll {
    /// Whether each die kills.
    pub fn hits(&self) -> impl Iterator<Item = bool> {
        let kills_on = self.pool.kills_on();
        let one_short = self.dice.iter().position(|&die| i32::from(die) + 1 == kills_on);
        let nudged = one_short.filter(|_| self.pool.nudge);
        self.dice.iter().enumerate().map(move |(at, &die)| i32::from(die) >= kills_on || nudged == Some(at))
    }

    pub fn kills(&self) -> u32 {
        self.hits().filter(|&hit| hit).count() as u32
    }
}

/// The figures that `hits` in one round kill, of a unit that has `figures`.
pub fn losses(troop: &Troop, figures: u32, hits: u32) -> u32 {
    (hits / troop.fantastic().map_or(1, |row| row.hits)).min(figures)
}

fn reaches(troop: &Troop, wall: PoleArm) -> bool {
    match wall {
        PoleArm::Pike => troop.pole_arm() == Some(PoleArm::Pike),
        PoleArm::Halberd => troop.pole_arm().is_some() || troop.class >= Class::MediumHorse,
    }
}
