//! Draws a single figure from layered sprites: base, horse, body, shield and weapon.

use super::figures::{Layers, SKIRMISH_ART, Sprite};
use super::prelude::*;
use crate::rules::man_to_man::{BodyArmor, Man, Mount, Weapon};
use crate::scenario::{Look, Single};

/// A rider is drawn a little small, to leave his horse in view.
const IN_THE_SADDLE: f64 = 0.85;

fn horse(mount: Mount) -> &'static str {
    if mount.barded {
        "horse-barded"
    } else {
        ["horse-light", "horse-medium", "horse-heavy"][mount.horse as usize]
    }
}

fn body(man: &Man, look: Look) -> &'static str {
    let weight = match man.body_armor {
        BodyArmor::None | BodyArmor::Shield => 0,
        BodyArmor::Leather | BodyArmor::LeatherShield => 1,
        BodyArmor::Chain | BodyArmor::ChainShield => 2,
        BodyArmor::Plate | BodyArmor::PlateShield => 3,
    };
    match look {
        Look::Goblin => ["body-goblin-none", "body-goblin-leather", "body-goblin-chain"][weight.min(2)],
        Look::Human | Look::Own if man.berserker => "body-berserker",
        Look::Human | Look::Own => ["body-none", "body-leather", "body-chain", "body-plate"][weight],
    }
}

fn weapon_art(name: &str) -> Option<&'static str> {
    SKIRMISH_ART.iter().map(|art| art.0).find(|art| art.strip_prefix("weapon-") == Some(name))
}

/// The art for his weapon, and whether it is two-handed. A missile weapon is shown unless he is in melee.
fn weapon(unit: &Unit, man: &Man, single: &Single) -> (Option<&'static str>, bool) {
    let bow = single.missile.filter(|_| !unit.in_melee()).and_then(|missile| weapon_art(missile.name()));
    let long = [Weapon::Flail, Weapon::PoleArm, Weapon::Halberd, Weapon::TwoHandedSword, Weapon::Pike];
    (bow.or_else(|| weapon_art(man.weapons.first()?.name())), bow.is_some() || long.contains(&man.weapon()))
}

fn add<'a>(layers: &mut Layers<'a>, unit: &'a Unit, pose: Pose, opacity: f32) {
    let (Some(man), Some(single), side) = (unit.man(), &unit.spec.single, unit.side()) else { return };
    let figure = unit.figures.first().map(|figure| figure.id);
    let part = |art| Sprite { opacity, figure, ..Sprite::on(art, Some(side), &unit.layout.body(pose)) };
    let bases =
        man.mount.map_or(["base-man-red", "base-man-blue"], |_| ["base-rider-red", "base-rider-blue"]);
    // The base art is sized for a man or a rider, so scale it for larger creatures.
    let scale = 2.0 * unit.body.half.x / man.mount.map_or(1.0, |_| 1.5);
    layers.bases.push(Sprite { scale, ..part(bases[side]) });
    if single.look != Look::Own && unit.is_stunned() {
        return layers.figures.extend(["fallen-foot", "stunned"].map(part));
    }
    layers.figures.extend(man.mount.map(|mount| part(horse(mount))));
    let scale = man.mount.map_or(1.0, |_| IN_THE_SADDLE);
    if single.look == Look::Own {
        let art = if man.mount.is_some() { unit.troop().art() } else { super::figures::art_of(unit) };
        return layers.figures.push(Sprite { scale, ..part(art) });
    }
    let (weapon, two_handed) = weapon(unit, man, single);
    let shield = (man.body_armor.has_shield() && !two_handed).then_some(match single.look {
        Look::Human | Look::Own => "shield",
        Look::Goblin => "shield-goblin",
    });
    let parts = [Some(body(man, single.look)), shield, weapon, man.leader.then_some("leader")];
    layers.figures.extend(parts.into_iter().flatten().map(|art| Sprite { scale, ..part(art) }));
}

pub fn loose_horse(unit: &Unit) -> Option<Sprite<'_>> {
    let (mount, pose) = unit.person.as_ref()?.loose_horse?;
    Some(Sprite::on(horse(mount), Some(unit.side()), &unit.spec.base(pose)))
}

/// Like `add`, but faded by `dying` if he has been struck.
pub fn add_dying<'a>(layers: &mut Layers<'a>, unit: &'a Unit, pose: Pose, opacity: f32, dying: f32) {
    let struck = unit.figures.iter().any(|figure| figure.struck);
    add(layers, unit, pose, if struck { opacity * (1.0 - dying) } else { opacity });
    if unit.is_helpless() {
        layers.figures.push(Sprite::on("paralyzed", Some(unit.side()), &unit.layout.body(pose)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rulebook;
    use crate::rules::man_to_man::MissileWeapon;

    #[test]
    fn every_weapon_that_is_not_thrown_has_its_own_art() {
        let thrown = |weapon| Rulebook::stock().man_to_man.kind(weapon) == crate::rules::MissileKind::Thrown;
        let missiles = MissileWeapon::all().filter(|&weapon| !thrown(weapon)).map(|weapon| weapon.name());
        for name in Weapon::all().map(Weapon::name).chain(missiles) {
            assert!(weapon_art(name).is_some(), "{name}");
        }
    }
}
