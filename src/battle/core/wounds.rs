//! A hit-point skirmish: blows and shots take off hit points, and a figure dies at zero.

use super::prelude::*;
use crate::rules::ability::Alignment;
use crate::rules::variants::armor::{Attack, AttackRoll};

/// Rolls an attack and applies its damage. The caller must mark a killed figure as dead.
pub fn inflict(
    view: &View,
    (unit, enemy): (UnitId, UnitId),
    (attack, occasion): (Attack, Option<FireTiming>),
    dice: &mut Dice,
    figures: &mut Units<SingleFigure>,
) -> WoundEvent {
    let (mut roll, health) = (attack.roll(dice), view[enemy].man().map(|man| man.health).unwrap_or_default());
    let is_chaotic = view[enemy].troop().alignment() == Some(Alignment::Chaos);
    // A cleric uses his one smite only on a hit that would not kill without it.
    if let Some(Person { man, .. }) =
        figures.of(unit).0.as_mut().filter(|_| is_chaotic && roll.damage_taken().wound < health.left)
    {
        let smitten = AttackRoll { smite: man.gifts.smite, ..roll.clone() };
        if smitten.damage_taken().wound > roll.damage_taken().wound {
            (roll, man.gifts.smite) = (smitten, 0);
        }
    }
    figures.of(enemy).0.iter_mut().for_each(|person| person.man.health = health.after(roll.damage_taken()));
    WoundEvent::Attacked { unit, enemy, occasion, roll, health }
}
