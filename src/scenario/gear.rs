//! What a scenario gives one unit over and above its troop type: a mount, magic arms, spells.

use super::prelude::*;
use crate::rules::ability::Kin;
use crate::rules::fantasy::Spell;
use crate::rules::{Missile, MissileKind, WizardMissile};

/// Points for each figure.
const MAGIC: f64 = 10.0;
const BOW: f64 = 3.0;
const LONGBOW: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
enum Gear {
    Mount,
    Bow,
    Sword(i32),
    Armor,
    Arrow,
    Lightning,
    Torches,
    Rest,
    Knight,
    Mercenary,
}

const NAMES: [(&str, Gear); 12] = [
    ("mount", Gear::Mount),
    ("bow", Gear::Bow),
    ("magic-sword", Gear::Sword(1)),
    ("magic-sword+2", Gear::Sword(2)),
    ("magic-sword+3", Gear::Sword(3)),
    ("magic-armor", Gear::Armor),
    ("enchanted-arrow", Gear::Arrow),
    ("lightning", Gear::Lightning),
    ("torches", Gear::Torches),
    ("rest", Gear::Rest),
    ("knight", Gear::Knight),
    ("mercenary", Gear::Mercenary),
];

pub fn gear_names() -> impl Iterator<Item = &'static str> {
    NAMES.into_iter().map(|named| named.0)
}

pub(super) fn mount(troop: &mut Troop) -> Result<(), String> {
    let rider = troop.rides().ok_or(format!("{} cannot be given a mount", troop.title))?;
    (troop.class, troop.pace) = (rider.class, rider.pace);
    troop.grant(Ability::Mounted);
    Ok(())
}

fn give(troop: &mut Troop, gear: Gear, figures: u32, army: &ArmyContext) -> Result<(), String> {
    let title = troop.title.clone();
    let bow = |range| Ability::Missile(Missile { kind: MissileKind::Bow, range });
    let (ability, points) = match gear {
        Gear::Mount => return mount(troop),
        Gear::Sword(_) | Gear::Armor | Gear::Arrow if !troop.has(Ability::MayCarryMagic) => {
            return Err(format!("only elves, heroes and casters carry magic arms, not {title}"));
        }
        Gear::Bow if let Some(range) = army.nation.and_then(|nation| nation.bow_for(troop)) => {
            if troop.is_horse() {
                troop.grant(Ability::SplitMove);
            }
            (bow(range), if range.get() > 18.0 { LONGBOW } else { BOW })
        }
        Gear::Bow => {
            let range = match (troop.shoots_dragons(), troop.kin()) {
                (Some(_), _) if troop.fear().is_some() => 21.0,
                (Some(_), _) => 18.0,
                (None, Some(Kin::Goblin | Kin::Kobold | Kin::Hobgoblin | Kin::Orc)) => 15.0,
                _ => {
                    return Err(format!(
                        "only heroes, goblins, orcs and some nations' troops are given a bow; choose a troop type that has one, not {title}"
                    ));
                }
            };
            (bow(Inches::new(range)), BOW)
        }
        Gear::Sword(plus) => (Ability::MagicSword(plus), MAGIC * f64::from(plus)),
        Gear::Armor => (Ability::MagicArmor, MAGIC),
        Gear::Arrow => {
            (Ability::EnchantedArrows(troop.arrows().unwrap_or(0) + 1), MAGIC / f64::from(figures))
        }
        Gear::Lightning => {
            let mut caster = troop.caster().ok_or(format!("only a caster throws lightning, not {title}"))?;
            caster.missile = WizardMissile::Lightning { width: Inches::new(0.75), length: Inches::new(6.0) };
            troop.art = troop.art.take().map(|art| art.replace("wizard-fire", "wizard-lightning"));
            (Ability::Caster(caster), 0.0)
        }
        Gear::Torches => (Ability::Torches, 0.0),
        Gear::Rest if troop.has_missile(MissileKind::Arquebus) => (Ability::Rest, 0.0),
        Gear::Rest => return Err(format!("only arquebusiers have a rest, not {title}")),
        Gear::Knight if troop.is_horse() => (Ability::Knight, 0.0),
        Gear::Knight => return Err(format!("only horse are knights, not {title}")),
        Gear::Mercenary if troop.has(Ability::Swiss) || !army.options.mercenaries.is_on() => return Ok(()),
        Gear::Mercenary => (Ability::Mercenary, -troop.points / 2.0),
    };
    troop.grant(ability);
    troop.points += points;
    Ok(())
}

/// Gives `troop` the gear in `with`, and its `spells`. The army's nation is used only to give a unit bows.
pub(super) fn outfit(
    troop: &mut Troop,
    (with, spells): (&[String], &[String]),
    figures: u32,
    army: &ArmyContext,
) -> Result<(), String> {
    let mut gear = with.iter().map(|name| names::find("gear", name, NAMES)).collect::<Result<Vec<_>, _>>()?;
    for (at, piece) in gear.iter().enumerate() {
        require!(*piece == Gear::Arrow || !gear[..at].contains(piece), "\"{}\" is given twice", with[at]);
    }
    // Apply `Mercenary` last, since it halves the cost of everything else.
    gear.sort_by_key(|&piece| piece == Gear::Mercenary);
    gear.into_iter().try_for_each(|piece| give(troop, piece, figures, army))?;
    let has_bow = troop.has_missile(MissileKind::Bow);
    require!(has_bow || troop.arrows().is_none(), "an enchanted arrow needs a bow");
    for name in spells {
        let spell = names::find("spell", name, Spell::NAMES)?;
        let caster = troop.caster().ok_or(format!("only a caster knows spells, not {}", troop.title))?;
        let what = format!("the number of spells that a {} knows", troop.title);
        bounded(&what, spells.len(), 0..=caster.spells as usize)?;
        require!(spell != Spell::MovingTerrain || caster.rank == 0, "only a full wizard moves terrain");
        troop.grant(Ability::Knows(spell));
    }
    Ok(())
}
