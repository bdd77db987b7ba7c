//! One unit's situation in melee against one enemy.

use super::Barred;
use crate::rules::prelude::*;

#[derive(Clone, Copy, Debug)]
pub struct Fighter<'a> {
    pub troop: &'a Troop,
    /// The side of this unit that the enemy is on.
    pub engaged_on: Aspect,
    pub close_order: bool,
    pub loose: bool,
    pub tired: bool,
    /// Horse in their first round that have not moved this turn or last.
    pub standing: bool,
    /// In the first round of a charge.
    pub charging: bool,
    pub command: Command,
    pub setting: Setting,
}

/// The conditions and formation that modify a unit's melee dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Setting {
    /// The reason for the unit's +1, if a hero or a caster is with it.
    pub inspired: Option<Reason>,
    /// It is in a light that it shuns.
    pub dazzled: bool,
    /// It is night, and no light falls on it.
    pub unlit: bool,
    /// It was invisible when this melee began, and this is the first round.
    pub unseen: bool,
    pub aloft: bool,
    pub near_woods: bool,
    pub near_water: bool,
    pub in_water: bool,
    pub mud: bool,
    pub swiss: Option<SwissOrder>,
    /// A creature shares its figures among several enemies: which share this is, and of how many.
    pub share: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SwissOrder {
    /// At least 5 wide and 2 deep.
    Phalanx,
    Hedgehog,
}

impl Setting {
    pub fn on_its_dice(self) -> impl Iterator<Item = Modifier> {
        [self.inspired.map(|why| Modifier(1, why)), self.dazzled.then_some(Modifier(-1, Reason::Daylight))]
            .into_iter()
            .flatten()
    }
}

impl<'a> Fighter<'a> {
    /// A fighter that is not tired, is in close order and faces the enemy.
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
            setting: Setting::default(),
        }
    }

    /// The pole arm that it presents to this enemy.
    pub(super) fn wall(&self) -> Option<PoleArm> {
        self.troop.pole_arm().filter(|_| self.close_order && self.engaged_on == Aspect::Front)
    }

    /// Whether `charger` is horse facing the front of these close-order pikes, and so cannot charge them.
    pub fn bars_charge_by(&self, charger: &Troop, options: &Options) -> bool {
        options.pole_arm_wall && charger.is_horse() && self.wall() == Some(PoleArm::Pike)
    }

    /// The Swiss or Landsknecht formation that this unit presents to this enemy, if any.
    pub(super) fn swiss(&self) -> Option<SwissOrder> {
        self.setting.swiss.filter(|_| self.wall().is_some())
    }

    /// Why this fighter cannot see `foe` to strike him, if it cannot.
    pub fn cannot_find(&self, foe: &Self) -> Option<Barred> {
        let blind = foe.setting.unlit && !self.troop.has(Ability::NightSight);
        foe.setting.unseen.then_some(Barred::Unseen).or(blind.then_some(Barred::Dark))
    }

    /// How many figures of its class `figures` of this unit count as against `foe`.
    pub(super) fn counted(&self, figures: u32, foe: &Troop) -> u32 {
        let each = match self.troop.fantastic() {
            Some(row) => row.counts_as * (1 + u32::from(self.setting.near_woods)),
            None => 1 + u32::from(self.troop.has(Ability::Beast) && foe.fantastic().is_some()),
        };
        let (share, of) = self.setting.share.unwrap_or((0, 1));
        figures * each / of + u32::from(share < figures * each % of)
    }

    /// The dice that each real figure adds, whatever it counts as.
    pub fn own_dice(&self, foe: &Troop, options: &Options) -> impl Iterator<Item = Modifier> {
        let sword = self.troop.magic_sword().map(|_| match (self.troop.kin(), foe.kin()) {
            (Some(Kin::Elf), Some(Kin::Goblin | Kin::Kobold | Kin::Hobgoblin)) => 3,
            (Some(Kin::Elf), Some(Kin::Orc)) => 2,
            (Some(Kin::Elf), _) => i32::from(options.elf_magic_bonus == ElfMagicBonus::ExtraDie),
            _ => 1,
        });
        let giant = self.troop.has(Ability::ExtraDie).then_some(Modifier(1, Reason::Giant));
        sword.filter(|&dice| dice > 0).map(|dice| Modifier(dice, Reason::MagicSword)).into_iter().chain(giant)
    }

    /// The +1 on each die for an elf's magic sword, if the options give one.
    pub fn sword_bonus(&self, options: &Options) -> Option<Modifier> {
        let elven = self.troop.magic_sword().is_some() && self.troop.kin() == Some(Kin::Elf);
        (elven && options.elf_magic_bonus == ElfMagicBonus::PlusOne)
            .then_some(Modifier(1, Reason::MagicSword))
    }

    pub(super) fn handicaps(&self, options: &Options) -> impl Iterator<Item = Reason> {
        let loose = self.loose && options.loose_penalty.is_on();
        [self.tired.then_some(Reason::Tired), loose.then_some(Reason::Loose)].into_iter().flatten()
    }
}
