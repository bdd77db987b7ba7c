//! The missile casualty table.

use super::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MissileTable {
    unarmored: Column,
    half: Column,
    full: Column,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Column {
    high_from: i32,
    rows: Vec<(u32, u32, u32)>,
}

/// Figures that roll one die together, with their row of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    pub figures: u32,
    pub low: u32,
    pub high: u32,
}

/// One unit's shot at one target, ready to roll.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Volley {
    /// The column read, after any step up for indirect fire.
    pub armor: Armor,
    pub groups: Vec<Group>,
    pub high_from: i32,
    pub modifiers: Vec<Modifier>,
    pub indirect: bool,
    pub soft_cover: bool,
    /// The wall, hedge, rampart or building that gives the target its cover.
    pub behind: Option<TerrainKind>,
    /// Whether this is arquebus fire: each figure rolls his own die, and armor makes no difference.
    pub guns: bool,
    /// Whether hits count double, as elves' or a hero's arrows do on ogres.
    pub double: bool,
    /// How many figures of this kind shot at the target earlier, if this volley counts only what it adds to theirs.
    pub after: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct VolleyRoll {
    pub volley: Volley,
    pub dice: Vec<u8>,
}

impl Volley {
    /// A volley of direct fire at a target in the open.
    pub fn new(tables: &Tables, firing: u32, kind: MissileKind, armor: Armor) -> Self {
        let table = &tables.missiles;
        let column = [&table.unarmored, &table.half, &table.full][armor as usize];
        let count = firing.div_ceil(column.rows.last().map_or(1, |row| row.0));
        let groups = (0..count).filter_map(|group| {
            let figures = firing / count + u32::from(group < firing % count);
            let &(_, low, high) = column.rows.iter().find(|row| figures <= row.0)?;
            Some(Group { figures, low, high })
        });
        let heavy = (kind == MissileKind::HeavyCrossbow).then_some(Modifier(1, Reason::HeavyCrossbow));
        let modifiers = heavy.into_iter().collect();
        Self { armor, groups: groups.collect(), high_from: column.high_from, modifiers, ..Self::default() }
    }

    pub fn of_arquebuses(firing: u32, distance: Inches, range: Inches, modifiers: Vec<Modifier>) -> Self {
        let groups = vec![Group { figures: 1, low: 0, high: 1 }; firing as usize];
        let high_from = gunpowder::arquebus_needs(distance, range);
        Self { armor: Armor::Unarmored, groups, high_from, modifiers, guns: true, ..Self::default() }
    }

    /// The same volley, fired by `firing` figures.
    pub fn of_figures(&self, tables: &Tables, firing: u32) -> Self {
        Self { groups: Self::new(tables, firing, MissileKind::Bow, self.armor).groups, ..self.clone() }
    }

    /// This volley, fired after `earlier` figures of its kind have shot at the same target. It is too late to pool with
    /// theirs, so it kills no more than it would have added to them.
    pub fn after(self, tables: &Tables, earlier: u32) -> Self {
        let [(low, high), (all_low, all_high)] = [earlier, earlier + self.firing()].map(|firing| {
            let groups = self.of_figures(tables, firing).groups;
            groups.iter().fold((0, 0), |(low, high), group| (low + group.low, high + group.high))
        });
        let high = all_high.saturating_sub(high);
        let group = Group { figures: self.firing(), low: all_low.saturating_sub(low).min(high), high };
        let added = Self { groups: vec![group], after: Some(earlier), ..self.clone() };
        if !self.guns && added.mean_kills() < self.mean_kills() - 1e-9 { added } else { self }
    }

    pub fn led(mut self, command: Command, options: &Options) -> Self {
        // A commander who is only near adds to one roll, and not to every man's.
        self.modifiers
            .extend(command.bonus(1, options).filter(|_| !self.guns || command.on_every_die(options)));
        self
    }

    pub fn firing(&self) -> u32 {
        self.groups.iter().map(|group| group.figures).sum()
    }

    /// The least face that reads the better column.
    pub fn natural(&self) -> i32 {
        self.high_from - Modifier::total(&self.modifiers)
    }

    pub fn group_kills(&self, group: Group, die: u8) -> u32 {
        if i32::from(die) >= self.natural() { group.high } else { group.low }
    }

    fn after_cover(&self, kills: u32) -> u32 {
        (if self.soft_cover { kills / 2 } else { kills }) * if self.double { 2 } else { 1 }
    }

    /// The chance of each number of kills, from none up.
    pub fn chances(&self) -> Vec<f64> {
        let mut totals = vec![1.0];
        for &group in &self.groups {
            let mut next = vec![0.0; totals.len() + group.high as usize];
            for (kills, chance) in totals.iter().enumerate() {
                for die in 1..=6 {
                    next[kills + self.group_kills(group, die) as usize] += chance / 6.0;
                }
            }
            totals = next;
        }
        super::regrouped(&totals, |kills| self.after_cover(kills))
    }

    pub fn mean_kills(&self) -> f64 {
        if self.soft_cover || self.double {
            return super::mean(&self.chances());
        }
        let high = f64::from((7 - self.natural()).clamp(0, 6)) / 6.0;
        let mean = |group: &Group| high * f64::from(group.high) + (1.0 - high) * f64::from(group.low);
        self.groups.iter().map(mean).sum()
    }

    /// The fewest and the most that it can kill.
    pub fn spread(&self) -> (u32, u32) {
        let all = |die| self.after_cover(self.groups.iter().map(|&group| self.group_kills(group, die)).sum());
        (all(1), all(6))
    }

    pub fn roll(self, dice: &mut Dice) -> VolleyRoll {
        VolleyRoll { dice: dice.handful(self.groups.len() as u32), volley: self }
    }
}

impl VolleyRoll {
    pub fn kills(&self) -> u32 {
        let groups = self.volley.groups.iter().zip(&self.dice);
        self.volley.after_cover(groups.map(|(&group, &die)| self.volley.group_kills(group, die)).sum())
    }
}
