//! Validates and builds one figure of a skirmish from its entry in the file.

use super::prelude::*;
use crate::rules::ability::DiesTo;
use crate::rules::man_to_man::{BodyArmor, Horse, Man, MissileWeapon, Mount, Prowess, Weapon};
use crate::rules::variants::armor::{ClericPowers, Health};
use crate::rules::{Missile, MissileKind};

const MOST_SPARES: usize = 6;

/// What a figure is painted as. It changes no rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Human,
    Goblin,
    /// The picture of its troop type.
    Own,
}

/// A single figure as he is at the start of the battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Single {
    pub man: Man,
    pub missile: Option<MissileWeapon>,
    pub look: Look,
    /// His troop type when dismounted.
    pub on_foot: Arc<Troop>,
}

fn man(raw: &FigureFile) -> Result<Man, String> {
    bounded("the number of spare weapons", raw.spares.len(), 0..=MOST_SPARES)?;
    let weapons =
        raw.weapon.iter().chain(&raw.spares).map(|name| named("weapon", Some(name), &Weapon::NAMES));
    let weapons: Vec<_> = weapons.filter_map(Result::transpose).collect::<Result<_, _>>()?;
    let worn = named("armor", raw.armor.as_ref(), &BodyArmor::NAMES)?;
    let fitting = worn.is_none_or(|worn| !raw.berserker || worn == BodyArmor::LeatherShield);
    require!(fitting, "a berserker counts as leather and shield, so give him no other armor");
    let body_armor = worn.unwrap_or(if raw.berserker { BodyArmor::LeatherShield } else { BodyArmor::None });
    let horses = [&[("horse", Horse::under(body_armor))][..], &Horse::NAMES].concat();
    let mount = named("mount", raw.mount.as_ref(), &horses)?.map(|horse| Mount { horse, barded: raw.barded });
    require!(mount.is_some() || !raw.barded, "only a horse is barded: give him a `mount`");
    require!(mount.is_some() || !weapons.contains(&Weapon::Lance), "a lance needs a `mount`");
    Ok(Man { mount, leader: raw.leader, berserker: raw.berserker, ..Man::new(&weapons, body_armor) })
}

/// The default arms of `troop`: its `Armed` ability, or else a sword and armor to match the class it defends as.
fn armed_as(troop: &Troop, options: &Options) -> Man {
    let body_armor =
        [BodyArmor::Leather, BodyArmor::Chain, BodyArmor::Plate][troop.defense(options).armor() as usize];
    let (weapon, body_armor) = troop.armed().unwrap_or((Weapon::Sword, body_armor));
    Man::new(&[weapon], body_armor)
}

/// The default `Single` for a summoned creature, which has no entry in the file.
pub(super) fn plain(troop: &Arc<Troop>, rulebook: &Rulebook) -> Single {
    let man = Man { health: usual_health(troop, rulebook), ..armed_as(troop, &Options::default()) };
    Single { man, missile: None, look: Look::Own, on_foot: troop.clone() }
}

fn usual_health(troop: &Troop, rulebook: &Rulebook) -> Health {
    let men = troop.fantastic().map_or(1, |row| row.counts_as.max(1));
    Health::whole(troop.hit_points().unwrap_or(men * rulebook.man_to_man.armor.hit_points))
}

/// Sets the values that other rule systems use: hit points, initiative bonus, and a Griffon cleric's gifts.
fn set_variant_stats(
    man: &mut Man,
    raw: &FigureFile,
    troop: &Troop,
    &ArmyContext { rulebook, options, .. }: &ArmyContext,
) -> Result<(), String> {
    let points =
        raw.hit_points.map(|points| bounded("`hit_points`", points, ranges::HIT_POINTS)).transpose()?;
    man.health = points.map_or(usual_health(troop, rulebook), Health::whole);
    let dexterity =
        raw.dexterity.map(|score| bounded("`dexterity`", score, ranges::DEXTERITY)).transpose()?;
    man.initiative = rulebook.variants.initiative.bonus(dexterity, options);
    let Some(level) = raw.griffon else { return Ok(()) };
    let order = rulebook.man_to_man.armor.griffon;
    bounded("a `griffon` cleric's level", level, 1..=order.smite_level)?;
    let has_sword = man.weapons.iter().any(|weapon| matches!(weapon, Weapon::Sword | Weapon::TwoHandedSword));
    let least = order.sword_level;
    require!(
        !has_sword || level >= least,
        "a cleric of the Griffon may carry a sword only from level {least}"
    );
    let smite = if level >= order.smite_level { order.smite } else { 0 };
    man.gifts = ClericPowers { healing: order.healing, smite };
    Ok(())
}

fn prowess(troop: &Troop) -> Prowess {
    let heroic = troop.fantastic().filter(|row| row.man_to_man);
    Prowess {
        blows: heroic.map(|row| row.counts_as),
        extra_blows: u32::from(troop.magic_sword().is_some() && heroic.is_some()),
        hits_survived: heroic.map_or(0, |row| match row.dies_to {
            DiesTo::AtOnce(hits) | DiesTo::InAll(hits) => hits - 1,
            DiesTo::Nothing => u32::MAX,
        }),
        magic_armor: troop.has(Ability::MagicArmor),
    }
}

/// Our ruling: a man costs what his class does in a mass battle, and his weapons what they would add to it.
fn missile_points(weapon: MissileWeapon) -> f64 {
    use MissileWeapon::*;
    match weapon {
        Longbow | CompositeBow => 4.0,
        ShortBow | HorseBow => 3.0,
        LightCrossbow | HeavyCrossbow | Arquebus | Sling => 1.5,
        Javelin | ThrowingAxe => 0.0,
    }
}

fn hand_points(man: &Man) -> f64 {
    let is_pole_arm = |weapon: &Weapon| matches!(weapon, Weapon::Pike | Weapon::Halberd | Weapon::PoleArm);
    if man.weapons.iter().any(is_pole_arm) { 1.0 } else { 0.0 }
}

/// The bow that comes nearest to a troop type's own.
fn usual_bow(troop: &Troop) -> Option<MissileWeapon> {
    let range = troop.missile().filter(|missile| missile.kind == MissileKind::Bow)?.range.get();
    Some(match range {
        ..16.0 => MissileWeapon::ShortBow,
        ..19.0 => MissileWeapon::HorseBow,
        _ => MissileWeapon::Longbow,
    })
}

pub(super) fn spec(raw: &FigureFile, context: &ArmyContext) -> Result<UnitSpec, String> {
    let &ArmyContext { side, rulebook, options, nation } = context;
    require!(!raw.name.trim().is_empty(), "a figure needs a name");
    let (mut man, tables) = (man(raw)?, &rulebook.man_to_man);
    // The plain troop type of a class has the class's own name.
    let of_class = |class: Class| rulebook.troop(class.title());
    let mut kind = match &raw.troops {
        Some(name) => Troop::clone(&*rulebook.troop_or_character(name)?),
        None => Troop::clone(of_class(
            man.mount.map_or(man.body_armor.class(false), |mount| mount.horse.class()),
        )?),
    };
    require!(!kind.is_on_wheels() && !kind.is_commander(), "a {} cannot fight man to man", kind.title);
    let mut missile = named("missile weapon", raw.missile.as_ref(), &MissileWeapon::NAMES)?;
    let shoots = |weapon| Missile { kind: tables.kind(weapon), range: tables.range(weapon) };
    let weapon_points = missile.map_or(0.0, missile_points);
    let mundane = kind.is_mundane();
    if mundane {
        kind.points = of_class(kind.class)?.points + weapon_points + hand_points(&man);
    } else {
        let usual = armed_as(&kind, options);
        man.body_armor = if raw.armor.is_some() || raw.berserker { man.body_armor } else { usual.body_armor };
        man.weapons = if raw.weapon.is_some() { man.weapons } else { usual.weapons };
        kind.points += if kind.missile().is_none() { weapon_points } else { 0.0 };
    }
    missile.into_iter().for_each(|weapon| kind.grant(Ability::Missile(shoots(weapon))));
    nation.into_iter().for_each(|nation| nation.raise(&mut kind));
    gear::outfit(&mut kind, (&raw.with, &raw.spells), 1, &ArmyContext { nation: None, ..*context })?;
    let with_mount = kind.has(Ability::Mounted);
    require!(!with_mount, "a single figure has a `mount`, such as \"horse\", and is not `with` one");
    missile = missile.or(usual_bow(&kind).filter(|_| !mundane));
    man.prowess = prowess(&kind);
    set_variant_stats(&mut man, raw, &kind, context)?;
    if kind.shoots_dragons().is_some() {
        (kind.class, kind.armor) = (man.body_armor.class(false), man.body_armor.class(false).armor());
    }
    let shoots = missile.map(shoots);
    let dismounted =
        if kind.rides().is_some() { &kind } else { of_class(man.body_armor.class(false))? }.single(shoots);
    if let Some(mount) = man.mount.filter(|_| kind.rides().is_some()) {
        gear::mount(&mut kind)?;
        kind.class = if kind.shoots_dragons().is_some() { mount.horse.class() } else { kind.class };
    }
    let are_riders = kind.is_horse() && !kind.has(Ability::Beast);
    require!(!are_riders || man.mount.is_some(), "{} are riders: give him a `mount`", kind.title);
    require!(are_riders || man.mount.is_none(), "{} are not riders", kind.title);
    let mut troop = kind.single(shoots);
    if let Some((march, charge)) = raw.pace {
        troop.pace.march = Inches::new(bounded("his move", march, 1.0..=60.0)?);
        troop.pace.charge = Inches::new(bounded("his charge", charge, march..=60.0)?);
    }
    let troop = Arc::new(troop);
    let on_foot = if man.mount.is_some() { Arc::new(dismounted) } else { troop.clone() };
    let look = named("look", raw.look.as_ref(), &[("human", Look::Human), ("goblin", Look::Goblin)])?;
    let look = look.unwrap_or(if mundane { Look::Human } else { Look::Own });
    Ok(UnitSpec {
        name: raw.name.clone(),
        single: Some(Single { man, missile, look, on_foot }),
        in_ambush: raw.hidden,
        tribe: tribe(&troop, raw.tribe.as_ref())?,
        ratings: Ratings::of_figure(raw, &troop, context)?,
        ..UnitSpec::new(side, troop)
    })
}
