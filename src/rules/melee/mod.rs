//! The melee table, and the order in which modifiers apply to it.

mod fighter;

pub use fighter::{Fighter, Setting, SwissOrder};

use crate::rules::prelude::*;

named_enum! {
    /// The side of a unit that an enemy is on.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum Aspect: title {
        #[default]
        Front = "front",
        Left = "left flank",
        Right = "right flank",
        Rear = "rear",
    }
}

impl Aspect {
    /// The reason for the bonus to an attack on this side, if it earns one.
    pub fn bonus(self) -> Option<Reason> {
        match self {
            Self::Front => None,
            Self::Left | Self::Right => Some(Reason::Flank),
            Self::Rear => Some(Reason::Rear),
        }
    }
}

/// Why a pool has no dice at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Barred {
    PoleArmWall,
    StruckFromBehind,
    Dark,
    Unseen,
    Immune,
}

/// What each hit of a pool counts for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum HitValue {
    /// Hits between dwarves and huge creatures.
    Half = 1,
    #[default]
    Whole = 2,
    /// An elf's or a hero's hits on an ogre.
    Double = 4,
}

impl HitValue {
    pub fn of(by: &Troop, at: &Troop, options: &Options) -> Self {
        let dodges = |small: &Troop, big: &Troop| small.has(Ability::Nimble) && big.has(Ability::Huge);
        let heroic = options.ogre_bane == OgreBane::ElvesAndHeroes
            && matches!(by.column(), Some(fantasy::Kind::Hero | fantasy::Kind::SuperHero));
        if dodges(at, by) || (dodges(by, at) && options.dwarf_half_kills == DwarfHalfKills::Both) {
            Self::Half
        } else if at.has(Ability::ElfBane) && (by.kin() == Some(Kin::Elf) || heroic) {
            Self::Double
        } else {
            Self::Whole
        }
    }

    pub fn halves(self) -> u32 {
        self as u32
    }
}

/// The dice that some figures roll against one enemy unit, with the working.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
    /// Whether a nearby commander turns one die that is one short into a kill.
    pub commander_bonus: bool,
    pub barred: Option<Barred>,
    /// Dice added for real figures: so many in all, for each reason.
    pub added_dice: Vec<Modifier>,
    pub weight: HitValue,
    /// Whether a penalty can make even a 6 miss.
    pub sixes_can_fail: bool,
    /// Whether the dice are halved for facing Day of Battle's weapon of choice.
    pub halved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PoolRoll {
    pub pool: Pool,
    pub dice: Vec<u8>,
}

impl Pool {
    pub fn new(tables: &Tables, options: &Options, figures: u32, by: &Fighter, at: &Fighter) -> Self {
        let fantastic = by.troop.fantastic();
        let all_round = fantastic.is_some() || at.troop.fantastic().is_some();
        let (real, figures) = (figures, by.counted(figures, at.troop));
        let (mut attack, mut defense) = (by.troop.class, at.troop.defense(options));
        let (mut attack_steps, mut defense_steps, mut on_each_die) = (Vec::new(), Vec::new(), Vec::new());

        if by.swiss().is_some() {
            attack = Class::ArmoredFoot;
            attack_steps.push(Modifier(1, Reason::Swiss));
        } else if by.setting.in_water {
            attack = Class::HeavyHorse;
            attack_steps.push(Modifier(1, Reason::Element));
        }
        if at.swiss().is_some() {
            defense = Class::HeavyFoot;
            defense_steps.push(Modifier(1, Reason::Swiss));
        }
        let standing = by.standing && by.troop.is_horse() && options.standing_cavalry;
        for reason in by.handicaps(options).chain(standing.then_some(Reason::StandingHorse)) {
            attack = attack.lower_attack();
            attack_steps.push(Modifier(-1, reason));
        }
        for reason in at.handicaps(options) {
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
        if by.wall().is_some()
            && (by.swiss().is_some() || matches!(by.troop.class, Class::HeavyFoot | Class::ArmoredFoot))
        {
            extra_dice.push(Reason::PoleArm);
        }
        if by.charging && options.impetus && !by.setting.mud && by.troop.class != Class::LightFoot {
            match options.impetus_bonus {
                ImpetusBonus::ExtraDie => extra_dice.push(Reason::Impetus),
                ImpetusBonus::PlusOne => on_each_die.push(Modifier(1, Reason::Impetus)),
            }
        }
        let extra = extra_dice.len() as u32;
        let first_share = real * u32::from(by.setting.share.is_none_or(|(share, _)| share == 0));
        let own = by.own_dice(at.troop, options).map(|each| Modifier(each.0 * first_share as i32, each.1));
        let shock =
            (by.swiss() == Some(SwissOrder::Phalanx)).then_some(Modifier(real as i32 / 2, Reason::Shock));
        let added_dice: Vec<_> = own.chain(shock).filter(|added| added.0 > 0).collect();
        on_each_die.extend(fantasy::on_the_dice(by, at).chain(by.sword_bonus(options)));
        let count = match options.extra_die {
            // A fantastic figure gets each extra die once, not for each figure that he counts as.
            _ if fantastic.is_some() => figures * dice / per + extra * first_share,
            ExtraDie::Entry => figures * (dice + extra) / per,
            ExtraDie::Figure => figures * dice / per + figures * extra,
            ExtraDie::Unit => figures * dice / per + extra,
        };

        let every_die = by.command.on_every_die(options);
        on_each_die.extend(every_die.then_some(Modifier(1, Reason::Commander)));
        let walled = at.wall().is_some_and(|wall| match at.swiss() {
            Some(SwissOrder::Hedgehog) => by.troop.pole_arm().is_none(),
            _ => options.pole_arm_wall && !reaches(by.troop, wall),
        });
        let bars = [
            (at.troop.fantastic().is_some_and(|row| row.dies_to == DiesTo::Nothing), Barred::Immune),
            (by.engaged_on == Aspect::Rear && !all_round, Barred::StruckFromBehind),
            // Close-order pole arms hold off men and horses, but not giants or dragons.
            (walled && by.troop.fights_as_a_man(), Barred::PoleArmWall),
        ];
        let barred = bars.into_iter().find(|bar| bar.0).map(|bar| bar.1).or(by.cannot_find(at));
        Self {
            figures,
            attack,
            defense,
            attack_steps,
            defense_steps,
            entry: (dice, per),
            extra_dice,
            dice: if barred.is_some() { 0 } else { count + Modifier::total(&added_dice) as u32 },
            added_dice,
            weight: HitValue::of(by.troop, at.troop, options),
            sixes_can_fail: !options.six_always_kills.is_on(),
            halved: false,
            needs,
            on_each_die,
            commander_bonus: by.command == Command::Near && !every_die,
            barred,
        }
    }

    /// This pool with half its dice, rounded up, if `halved` for facing Day of Battle's weapon of choice.
    pub fn outmatched(self, halved: bool) -> Self {
        Self { dice: self.dice.div_ceil(1 + u32::from(halved)), halved, ..self }
    }

    /// The least face that kills.
    pub fn kills_on(&self) -> i32 {
        (self.needs - Modifier::total(&self.on_each_die)).clamp(1, if self.sixes_can_fail { 7 } else { 6 })
    }

    /// The chance of each number of kills, from none up.
    pub fn chances(&self) -> Vec<f64> {
        let kill = f64::from(7 - self.kills_on()) / 6.0;
        let near = if self.commander_bonus && self.kills_on() > 1 { 1.0 / 6.0 } else { 0.0 };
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
        let nudged = one_short.filter(|_| self.pool.commander_bonus);
        self.dice.iter().enumerate().map(move |(at, &die)| i32::from(die) >= kills_on || nudged == Some(at))
    }

    pub fn kills(&self) -> u32 {
        self.hits().filter(|&hit| hit).count() as u32
    }
}

/// The total hits of these rolls against one unit. Half hits are added up before rounding down.
pub fn hits<'a>(rolls: impl IntoIterator<Item = &'a PoolRoll>) -> u32 {
    rolls.into_iter().map(|roll| roll.kills() * roll.pool.weight.halves()).sum::<u32>() / 2
}

fn reaches(troop: &Troop, wall: PoleArm) -> bool {
    match wall {
        PoleArm::Pike => troop.pole_arm() == Some(PoleArm::Pike),
        PoleArm::Halberd => troop.pole_arm().is_some() || troop.class >= Class::MediumHorse,
    }
}
