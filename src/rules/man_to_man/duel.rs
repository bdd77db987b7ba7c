//! A round between two men: extra blows, parries, and the order of the blows.

use std::ops::{Index, IndexMut};

use super::blow::Parry;
use super::{Blow, FirstBlowReason, ManTables, Mark, Prowess};
use crate::rules::prelude::*;
use crate::rules::variants::armor::{Arm, Attack};

named_enum! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum Role: name {
        #[default]
        Attacker = "attacker",
        Defender = "defender",
    }
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

impl<T> Index<Role> for [T; 2] {
    type Output = T;
    fn index(&self, role: Role) -> &T {
        &self[role as usize]
    }
}

impl<T> IndexMut<Role> for [T; 2] {
    fn index_mut(&mut self, role: Role) -> &mut T {
        &mut self[role as usize]
    }
}

/// What a man declares before the dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stance {
    pub mark: Mark,
    pub parries: bool,
    /// He has named someone else, or is fleeing: he neither strikes nor parries here.
    pub elsewhere: bool,
}

/// Why a blow comes where it does in the round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    First(FirstBlowReason),
    Reply,
    /// An extra blow, because his weapon is 4 or more classes lighter.
    Extra,
    /// His foe holds the first blow, but is not striking at him.
    Unanswered,
    Horse,
    /// One of a hero's many, or a magic sword's.
    Heroic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stroke {
    pub by: Role,
    pub place: Place,
    pub parried: bool,
}

/// Two men, and how they met.
#[derive(Clone, Debug)]
pub struct Duel<'a> {
    pub tables: &'a ManTables,
    pub options: &'a Options,
    pub men: [Man; 2],
    /// The round about to be fought, from 1.
    pub round: u32,
    /// The side of the defender that was attacked.
    pub from: Aspect,
    pub charged: bool,
    pub above: Option<Role>,
    pub had_first: Role,
    /// For each man, whether his horse has some other foe on foot to strike.
    pub kicks: [bool; 2],
}

impl<'a> Duel<'a> {
    /// A duel before its first round, face to face on level ground.
    pub fn new(tables: &'a ManTables, options: &'a Options, men: [Man; 2]) -> Self {
        Self {
            tables,
            options,
            men,
            round: 1,
            from: Aspect::Front,
            charged: false,
            above: None,
            had_first: Role::Attacker,
            kicks: [false; 2],
        }
    }

    /// The foe's weapon class minus that of the man in `role`: positive when his own weapon is the lighter.
    pub fn gap(&self, role: Role) -> i32 {
        self.tables.class(self.men[role.other()].weapon()) - self.tables.class(self.men[role].weapon())
    }

    pub fn can_strike(&self, role: Role) -> bool {
        let man = &self.men[role];
        man.stunned == 0 && !man.barred && man.is_armed() && !self.is_taken_from_behind(role)
    }

    /// What a parry by this man would do, if he may make one.
    pub fn parry(&self, role: Role) -> Option<Parry> {
        let gap = self.gap(role);
        let allowed = self.options.parry && !self.is_by_attrition() && !self.men[role].berserker;
        (allowed && gap >= -1 && self.can_strike(role))
            .then_some(Parry { takes_off: if gap >= 8 { 1 } else { 2 }, can_break: gap >= 4 })
    }

    pub fn blows(&self, role: Role, stance: Stance) -> u32 {
        let blows = match self.gap(role) {
            8.. => 3,
            4..=7 => 2,
            _ => 1,
        };
        let most = if self.options.extra_blows && !self.options.is_individual() { 3 } else { 1 };
        if stance.elsewhere || !self.can_strike(role) {
            0
        } else {
            let Prowess { blows: heroic, extra_blows, .. } = self.men[role].prowess;
            let parry = u32::from(stance.parries);
            heroic.map_or((blows - parry).min(most), |blows| blows.saturating_sub(parry)) + extra_blows
        }
    }

    /// Who has the first blow once parries are declared.
    pub fn opener(&self, stances: [Stance; 2]) -> (Role, FirstBlowReason) {
        match self.first_blow() {
            (first, _) if self.men[first].stunned > 0 => (first.other(), FirstBlowReason::FoeHelpless),
            (first, _) if stances[first].parries && self.gap(first) < 8 => {
                (first.other(), FirstBlowReason::FoeParries)
            }
            by_the_table => by_the_table,
        }
    }

    /// The round's blows in order, should nobody fall.
    pub fn strokes(&self, stances: [Stance; 2]) -> Vec<Stroke> {
        let (first, why) = self.opener(stances);
        let (second, blows) = (first.other(), Role::BOTH.map(|role| self.blows(role, stances[role])));
        let twice = self.gap(first) >= 8 && !stances[first].parries && blows[first] > 1;
        let mut strokes = Vec::new();
        let mut struck = [0, 0];
        let turns =
            [first].into_iter().chain(twice.then_some(first)).chain([second, first, second, first, second]);
        for (at, by) in turns.enumerate() {
            let opening = at == 0 || at == 1 + usize::from(twice);
            if struck[by] < blows[by] {
                let place = match (opening, by == first) {
                    (false, _) => Place::Extra,
                    (true, true) => Place::First(why),
                    (true, false) if stances[first].elsewhere => Place::Unanswered,
                    (true, false) => Place::Reply,
                };
                let parried = opening && stances[by.other()].parries && stances[by].mark != Mark::Horse;
                strokes.push(Stroke { by, place, parried });
                struck[by] += 1;
                let prowess = self.men[by].prowess;
                let more = if prowess.blows.is_some() { blows[by] } else { prowess.extra_blows };
                for _ in 0..more.min(blows[by] - struck[by]) * u32::from(opening) {
                    strokes.push(Stroke { by, place: Place::Heroic, parried: false });
                    struck[by] += 1;
                }
            }
            let kicks = self.kicks[by] || (self.round > 1 && self.men[by.other()].mount.is_none());
            let may_kick = opening && !stances[by].elsewhere && !self.options.is_individual();
            if let Some(mount) = self.men[by].mount.filter(|_| may_kick && kicks) {
                let kick = Stroke { by, place: Place::Horse, parried: false };
                strokes.extend((0..mount.horse.blows().1).map(|_| kick));
            }
        }
        strokes
    }

    /// The blow for `stroke` as things stand. `None` for a horse that is gone, or cannot strike this foe.
    pub fn blow(&self, stroke: Stroke, mark: Mark) -> Option<Blow> {
        let (striker, target) = (&self.men[stroke.by], &self.men[stroke.by.other()]);
        if stroke.place == Place::Horse {
            let mount = striker.mount.filter(|_| target.mount.is_none() && self.round > 1)?;
            return Some(Blow::plain(self.tables, mount.horse.blows().0, target, Mark::Man));
        }
        let parry = self.parry(stroke.by.other()).filter(|_| stroke.parried);
        Some(Blow { parry, ..self.plain_blow(stroke.by, mark) })
    }

    /// `blow` as a hit-point attack with the same modifiers, against armor with `dents` dents.
    pub fn wounding(&self, by: Role, blow: &Blow, dents: u32) -> Option<Attack> {
        let target = (self.men[by.other()].body_armor, dents);
        let attack = self.tables.armor.attack(self.options.armor, Arm::Melee(blow.weapon), target)?;
        Some(attack.with(blow.check.modifiers.iter().copied()))
    }

    /// What a man may aim at. Only Chainmail's own duel has the unhorsing of a rider.
    pub fn marks(&self, by: Role) -> &'static [Mark] {
        if self.is_by_attrition() {
            &[Mark::Man]
        } else {
            Mark::open_to(&self.men[by], &self.men[by.other()])
        }
    }

    /// A man's first blow of this round, unparried.
    pub fn plain_blow(&self, by: Role, mark: Mark) -> Blow {
        let rear = by == Role::Attacker && self.from == Aspect::Rear;
        Blow::new(self.tables, &self.men[by], &self.men[by.other()], mark, self.round, rear)
    }

    /// This duel as it will be in the next round, if both men live.
    pub fn next_round(&self) -> Self {
        let men = self.men.clone().map(|man| Man { place: None, ..man });
        Self { round: self.round + 1, had_first: self.first_blow().0, men, ..*self }
    }
}
