//! One man of a skirmish, from what is written about him.

use std::sync::Arc;

use super::file::FigureFile;
use super::validate::{angle, bounded, on_table, require};
use super::{Muster, Side};
use crate::geometry::{Pose, Vector};
use crate::rules::man_to_man::{Harness, Horse, Man, MissileWeapon, Mount, Weapon};
use crate::rules::{Formation, Inches, Missile, MissileKind, Rulebook, Troop, names};

const MOST_SPARES: usize = 6;
/// Points, as for the bows and crossbows of a mass battle.
const BOW: f64 = 3.0;
const CROSSBOW: f64 = 1.5;

/// What a figure is painted as. It changes no rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Human,
    Goblin,
}

/// A single figure as he takes the field.
#[derive(Clone, Debug, PartialEq)]
pub struct Single {
    pub man: Man,
    pub missile: Option<MissileWeapon>,
    pub look: Look,
    /// What he is once off his horse.
    pub on_foot: Arc<Troop>,
}

fn named<T: Copy>(what: &str, given: Option<&String>, known: &[(&str, T)]) -> Result<Option<T>, String> {
    let found = given.map(|given| names::find(what, given, known.iter().copied()));
    found.transpose().map_err(|unknown| unknown.to_string())
}

fn man(raw: &FigureFile) -> Result<Man, String> {
    bounded("the number of spare weapons", raw.spares.len(), 0..=MOST_SPARES)?;
    let weapons = raw.weapon.iter().chain(&raw.spares).map(|name| named("weapon", Some(name), Weapon::NAMES));
    let weapons: Vec<_> = weapons.filter_map(Result::transpose).collect::<Result<_, _>>()?;
    let worn = named("armor", raw.armor.as_ref(), Harness::NAMES)?;
    let fitting = worn.is_none_or(|worn| !raw.berserker || worn == Harness::LeatherShield);
    require(fitting, || "a berserker counts as leather and shield, so give him no other armor".to_owned())?;
    let harness = worn.unwrap_or(if raw.berserker { Harness::LeatherShield } else { Harness::None });
    let horses = [&[("horse", Horse::under(harness))], Horse::NAMES].concat();
    let mount = named("mount", raw.mount.as_ref(), &horses)?.map(|horse| Mount { horse, barded: raw.barded });
    require(mount.is_some() || !raw.barded, || "only a horse is barded: give him a `mount`".to_owned())?;
    require(mount.is_some() || !weapons.contains(&Weapon::Lance), || "a lance needs a `mount`".to_owned())?;
    Ok(Man { mount, leader: raw.leader, berserker: raw.berserker, ..Man::new(&weapons, harness) })
}

pub(super) fn muster(
    raw: &FigureFile,
    side: Side,
    rulebook: &Rulebook,
    table: Vector,
) -> Result<Muster, String> {
    require(!raw.name.trim().is_empty(), || "a figure needs a name".to_owned())?;
    let (man, tables) = (man(raw)?, &rulebook.man_to_man);
    let missile = named("missile weapon", raw.missile.as_ref(), MissileWeapon::NAMES)?;
    let shoots = missile.map(|weapon| Missile { kind: tables.kind(weapon), range: tables.range(weapon) });
    let of_class = |class| rulebook.troop_of(class).map_err(|unknown| unknown.to_string());
    let kind = match &raw.troops {
        Some(name) => rulebook.troop(name).map_err(|unknown| unknown.to_string())?,
        None => of_class(man.mount.map_or(man.harness.class(false), |mount| mount.horse.class()))?,
    };
    require(kind.has_ranks(), || format!("a {} cannot fight man to man", kind.title))?;
    require(kind.is_horse() == man.mount.is_some(), || {
        format!(
            "{} are {}",
            kind.title,
            if kind.is_horse() { "riders: give him a `mount`" } else { "not riders" }
        )
    })?;
    let mut troop = kind.single(shoots);
    troop.points = of_class(kind.class)?.points
        + shoots.map_or(0.0, |missile| match missile.kind {
            MissileKind::Bow => BOW,
            MissileKind::Crossbow | MissileKind::HeavyCrossbow => CROSSBOW,
            MissileKind::Thrown => 0.0,
        });
    if let Some((march, charge)) = raw.pace {
        troop.pace.march = Inches::new(bounded("his move", march, 1.0..=60.0)?);
        troop.pace.charge = Inches::new(bounded("his charge", charge, march..=60.0)?);
    }
    let troop = Arc::new(troop);
    let on_foot = match man.mount {
        Some(_) => Arc::new(of_class(man.harness.class(false))?.single(shoots)),
        None => troop.clone(),
    };
    let look = named("look", raw.look.as_ref(), &[("human", Look::Human), ("goblin", Look::Goblin)])?;
    Ok(Muster {
        side,
        name: raw.name.clone(),
        armor: troop.armor,
        figures: 1,
        files: 1,
        formation: Formation::Loose,
        pose: Pose::centered(on_table(raw.at, table)?, angle("facing", raw.facing)?, troop.base().1),
        single: Some(Single { man, missile, look: look.unwrap_or(Look::Human), on_foot }),
        troop,
    })
}
