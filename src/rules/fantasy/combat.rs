//! Which system one figure attacks another by, and the rolls of 2d6 that replace the melee table.

use super::FantasyTables;
use crate::rules::prelude::*;

named_enum! {
    /// A row or a column of the Fantasy Combat Table, in its order.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    pub enum Kind: title {
        Demon = "Fire demon",
        Dragon = "Dragon",
        Elemental = "Elemental",
        Treant = "Treant",
        Giant = "Giant",
        Hero = "Hero",
        Lycanthrope = "Lycanthrope",
        Roc = "Roc",
        SuperHero = "Super hero",
        Ogre = "Ogre",
        Wight = "Wight",
        Wizard = "Wizard",
        Wraith = "Wraith",
    }
}

/// The table or special rule that gives a strike's target number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Line {
    #[default]
    Table,
    ElfSword,
    TrollSlaying,
    Torch,
    /// The victim rolls to save against venom.
    Venom,
    EnchantedArrow,
    DragonShot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Nothing,
    DrivesBack,
    Kills,
}

impl Line {
    pub fn stroke(self, roll: &CheckRoll) -> Stroke {
        self.by_margin(roll.total() - roll.check.needs)
    }

    fn by_margin(self, over: i32) -> Stroke {
        match (self, over) {
            (Self::Venom, ..0) => Stroke::Kills,
            (Self::Venom, _) | (_, ..0) => Stroke::Nothing,
            (Self::Table | Self::EnchantedArrow, 0) => Stroke::DrivesBack,
            _ => Stroke::Kills,
        }
    }
}

/// One roll of 2d6 at one figure.
#[derive(Clone, Debug, PartialEq)]
pub struct Strike {
    pub line: Line,
    pub check: Check,
}

impl Strike {
    pub fn chance(&self, stroke: Stroke) -> f64 {
        let sums = (2..=12).filter(|sum| self.line.by_margin(sum - self.check.natural()) == stroke);
        f64::from(sums.map(checks::ways).sum::<i32>()) / 36.0
    }

    /// An enchanted arrow's strike; an elf uses the hero's row. `None` if `at` has no column and is no true troll.
    pub fn of_enchanted_arrow(tables: &FantasyTables, by: &Troop, at: &Troop) -> Option<Self> {
        if at.has(Ability::Regenerates) {
            return Some(Self { line: Line::TrollSlaying, check: Check::plain(tables.magic_against_trolls) });
        }
        let row = by.fantastic().and_then(|own| own.row).unwrap_or(Kind::Hero);
        let check = on_the_table(tables, row, at.fantastic()?.column?, [by, at]);
        let bonus = Modifier(1, Reason::EnchantedArrow);
        Some(Self { line: Line::EnchantedArrow, check: check.with(Some(bonus)) })
    }
}

fn on_the_table(tables: &FantasyTables, row: Kind, column: Kind, [by, at]: [&Troop; 2]) -> Check {
    let rank = |troop: &Troop| troop.caster().map(|caster| i32::from(caster.rank)).filter(|&rank| rank > 0);
    Check::plain(tables.combat[&row][column as usize])
        .with(rank(by).map(|rank| Modifier(-rank, Reason::Rank)))
        .with(rank(at).map(|rank| Modifier(rank, Reason::HisRank)))
        .with(at.has(Ability::MagicArmor).then_some(Modifier(-1, Reason::MagicArmor)))
}

/// How one figure attacks another in melee.
#[derive(Clone, Debug, PartialEq)]
pub enum Way {
    /// On the melee table, or man to man.
    Dice,
    Strike(Strike),
    Nothing,
}

impl Way {
    pub fn of(tables: &FantasyTables, by: &Fighter, at: &Fighter) -> Self {
        let (own, foe) = (by.troop, at.troop);
        if own.fantastic().is_none() && foe.fantastic().is_none() {
            return Self::Dice;
        }
        let row = own.fantastic().and_then(|own| own.row);
        let listed = |line, needs: Option<&i32>| Some((line, Check::plain(*needs?)));
        let strike = if foe.has(Ability::Burns) && own.has(Ability::Torches) {
            listed(Line::Torch, row.and_then(|row| tables.torches.1.get(&row)).or(Some(&tables.torches.0)))
        } else if foe.has(Ability::Regenerates) {
            let magic = own.magic_sword().map(|_| &tables.magic_against_trolls);
            let by_row = row.and_then(|row| tables.troll_slaying.get(&row));
            listed(Line::TrollSlaying, by_row.into_iter().chain(magic).min())
        } else if own.kin() == Some(Kin::Elf) && own.magic_sword().is_some() {
            listed(Line::ElfSword, foe.column().and_then(|column| tables.elf_sword.get(&column)))
        } else if let (Some(row), Some(column)) = (row, foe.column()) {
            let sword = own.magic_sword().map(|plus| Modifier(plus, Reason::MagicSword));
            Some((Line::Table, on_the_table(tables, row, column, [own, foe]).with(sword)))
        } else {
            listed(Line::Venom, own.venom().as_ref()).filter(|_| foe.fantastic().is_none())
        };
        match (strike, own.fantastic()) {
            (Some(_), _) if by.cannot_find(at).is_some() => Self::Nothing,
            (Some((line, mut check)), _) => {
                check.modifiers.extend(on_the_dice(by, at).filter(|_| line != Line::Venom));
                Self::Strike(Strike { line, check })
            }
            (None, Some(own)) if own.counts_as == 0 || foe.has(Ability::Regenerates) => Self::Nothing,
            (None, _) => Self::Dice,
        }
    }
}

fn uses_fire(troop: &Troop) -> bool {
    troop.breath().is_some_and(|breath| breath.of == BreathKind::Fire)
        || troop.touch() == Some(Touch::Immolates)
        || troop.caster().is_some_and(|caster| matches!(caster.missile, WizardMissile::Fireball { .. }))
}

/// The modifiers to `by`'s attack on `at`: added to each die on the melee table, or once to a roll of 2d6.
pub fn on_the_dice<'a>(by: &'a Fighter, at: &'a Fighter) -> impl Iterator<Item = Modifier> + 'a {
    let bonuses = by.troop.abilities.iter().filter_map(|ability| {
        let Ability::Bonus(amount, against) = *ability else { return None };
        let (applies, reason) = match against {
            Against::Anyone => (true, Reason::Ranger),
            Against::Fliers => (at.troop.wings().is_some(), Reason::Element),
            Against::TheGrounded => (!at.setting.aloft, Reason::Element),
            Against::UsersOfFire => (uses_fire(at.troop), Reason::Element),
            Against::NearWater(_) => (by.setting.near_water, Reason::Element),
        };
        applies.then_some(Modifier(amount, reason))
    });
    by.setting.on_its_dice().chain(bonuses)
}

/// Whether the two troop types hate each other. Hatred is always mutual.
pub fn hates(troop: &Troop, other: &Troop, options: &Options) -> bool {
    use Kin::{Dwarf, Gnome, Goblin, Hobgoblin, Kobold};
    let Some((own, theirs)) = troop.kin().zip(other.kin()) else { return false };
    [(own, theirs), (theirs, own)].into_iter().any(|pair| match pair {
        (Dwarf, Goblin | Hobgoblin) | (Gnome, Kobold) => true,
        (Dwarf, Kobold) | (Gnome, Goblin | Hobgoblin) => options.hatred == Hatred::Any,
        _ => false,
    })
}
