//! The War Round's arithmetic: phases, morale, leadership, and the sharing out of average damage.

use crate::rules::prelude::*;

pub const D20: u8 = 20;
pub const D8: u8 = 8;
pub const QUALITIES: (u32, u32) = (1, 5);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub men_per_figure: u32,
    pub hit_points: u32,
    pub skill: i32,
    action_base: i32,
    morale: MoraleRow,
    pub leadership: LeadershipRow,
    pub space: Inches,
    pub luck: LuckRow,
    pub covers: [i32; 3],
    per_advantage: i32,
    most_advantages: i32,
    pub allocation: [(i32, u32); D8 as usize],
    friendly_fire: (u32, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct MoraleRow {
    per_quality: i32,
    base: i32,
    per_loss: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LeadershipRow {
    pub per_shaken: i32,
    pub most_fog: i32,
    pub winning: i32,
    pub clearly: f64,
    pub per_unit: i32,
    pub per_led_unit: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LuckRow {
    pub morale: i32,
    pub damage: i32,
    pace: Inches,
    most_pace: Inches,
    pub cover: i32,
}

impl LuckRow {
    /// The distance that one luck point adds to a friend's move or takes from an enemy's.
    pub fn pace(&self, options: &Options) -> Inches {
        match options.luck_move {
            LuckMove::FiveInches => self.pace,
            LuckMove::OneInch => Inches::new(1.0),
        }
    }

    /// Whether this many luck points may be spent on one friend's move.
    pub fn allows_speed(&self, points: u32) -> bool {
        self.pace.times(f64::from(points)) <= self.most_pace
    }
}

pub fn usual_quality(troop: &Troop, options: &Options) -> u32 {
    troop.rating(options).div_ceil(2).clamp(QUALITIES.0, QUALITIES.1)
}

/// A d20 roll plus `bonus`, which must reach `needs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    pub bonus: i32,
    pub needs: i32,
}

impl Test {
    pub fn margin(self, die: u8) -> i32 {
        i32::from(die) + self.bonus - self.needs
    }

    pub fn chance(self) -> f64 {
        (1..=D20).filter(|&die| self.margin(die) >= 0).count() as f64 / f64::from(D20)
    }
}

/// The terms of the damage against one target, in the order they are applied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sum {
    pub base: u32,
    /// The attacker's current and starting hit points.
    pub surviving: (u32, u32),
    /// This and the next three fields are percentage modifiers.
    pub own_luck: i32,
    pub enemy_luck: i32,
    pub advantage: i32,
    pub cover: i32,
    /// Damage is halved after moving, or in the initiative phase.
    pub halved: bool,
    /// Damage already dealt in the unit's initiative phase, which is subtracted.
    pub dealt: u32,
}

impl Sum {
    pub fn surviving_base(&self) -> f64 {
        f64::from(self.base) * f64::from(self.surviving.0) / f64::from(self.surviving.1)
    }

    pub fn total(&self) -> f64 {
        let changes = [self.own_luck, self.enemy_luck, self.advantage, self.cover];
        let whole = changes
            .into_iter()
            .fold(self.surviving_base(), |so_far, more| so_far * f64::from((100 + more).max(0)) / 100.0);
        (if self.halved { whole / 2.0 } else { whole } - f64::from(self.dealt)).max(0.0)
    }
}

/// Tolerance for floating-point error when rounding to whole numbers.
const EPSILON: f64 = 1e-9;

impl Tables {
    pub fn per_figure(&self) -> u32 {
        self.men_per_figure * self.hit_points
    }

    pub fn action_phase(&self, quality: u32, modifier: i32) -> i32 {
        self.action_base - quality as i32 + modifier
    }

    pub fn initiative_phase(&self, quality: u32, modifier: i32, die: u8) -> Option<i32> {
        Some(i32::from(die) + modifier + quality as i32)
            .filter(|&rolled| rolled > self.action_phase(quality, modifier))
    }

    pub fn morale(&self, quality: u32, percent_lost: u32, luck: u32) -> Test {
        let MoraleRow { per_quality, base, per_loss } = self.morale;
        let bonus = per_quality * quality as i32 + self.luck.morale * luck as i32;
        Test { bonus, needs: base + (percent_lost / per_loss) as i32 }
    }

    /// The number of rounds that an order takes to travel this distance.
    pub fn delay(&self, inches: f64) -> u32 {
        ((inches / self.space.get() - EPSILON).ceil() as u32).max(1)
    }

    /// The percentage bonus for `net` advantages.
    pub fn advantage(&self, net: i32) -> i32 {
        self.per_advantage * net.clamp(-self.most_advantages, self.most_advantages)
    }

    /// The natural cover adjusted by luck, and rounded back to a step in `covers`.
    pub fn cover(&self, natural: i32, luck: i32) -> i32 {
        let wanted = natural + self.luck.cover * luck;
        let mut steps = self.covers.into_iter();
        if luck >= 0 { steps.rfind(|&step| step <= wanted) } else { steps.find(|&step| step >= wanted) }
            .unwrap_or(natural)
    }

    /// What damage is divided by, in tenths: targets plus confusion. `dice` has a d8 for each target after the first.
    pub fn divisor(&self, dice: &[u8]) -> u32 {
        10 + dice.iter().map(|&die| 10 + self.allocation[usize::from(die - 1)].1).sum::<u32>()
    }

    /// The damage to each target, starting with the primary.
    pub fn allocate(&self, damage: f64, dice: &[u8]) -> Vec<u32> {
        let share = (damage * 10.0 / f64::from(self.divisor(dice)) - EPSILON).ceil().max(0.0) as i64;
        let changes = || dice.iter().map(|&die| self.allocation[usize::from(die - 1)].0);
        let all = [-changes().sum::<i32>()].into_iter().chain(changes());
        all.map(|change| (share * i64::from((100 + change).max(0)) / 100) as u32).collect()
    }

    pub fn friendly_fire(&self, damage: f64, dice: &[u8]) -> u32 {
        let lost = (damage as u32).saturating_sub(self.allocate(damage, dice).iter().sum());
        lost * (self.friendly_fire.0 + self.friendly_fire.1 * dice.len() as u32) / 100
    }
}
