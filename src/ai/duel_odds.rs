//! Cached odds for duels, since the same pairs of men recur.

use super::memo::{Memo, recall};
use super::prelude::*;
use crate::rules::Modifier;
use crate::rules::man_to_man::{BodyArmor, Duel, Man, Mount, Prowess, Role, Stance};
use crate::rules::variants::armor::Health;

/// The chance that each man wins in the coming round, and in the end.
#[derive(Clone, Copy, Default)]
pub struct Chances {
    pub now: [f64; 2],
    pub in_the_end: [f64; 2],
    /// The fraction of his foe that each destroys in the coming round. It equals `now` unless hit points are used.
    pub harm: [f64; 2],
}

type ManKey =
    (u128, BodyArmor, Option<Mount>, bool, bool, u32, (Prowess, i32, bool), (Health, i32, Option<bool>));
type Key = ([ManKey; 2], u32, Aspect, bool, Option<Role>, Role, [bool; 2], [Stance; 2]);

thread_local! {
    static DUELS: Memo<Key, Chances> = Memo::new(100_000);
}

pub fn chances(view: &View, duel: &Duel, stances: [Stance; 2]) -> Chances {
    let Duel { tables: _, options: _, ref men, round, from, charged, above, had_first, kicks } = *duel;
    let work = || {
        let now = duel.round_chances(stances);
        let harm = if view.options().has_hit_points() { duel.round_harm(stances) } else { now };
        Chances { now, in_the_end: duel.chances(stances), harm }
    };
    let [Some(a), Some(b)] = Role::BOTH.map(|role| {
        let Man {
            ref weapons,
            body_armor,
            mount,
            leader,
            berserker,
            stunned,
            prowess,
            health,
            gifts: _,
            initiative,
            place,
            ref modifiers,
            barred,
        } = men[role];
        let digits =
            weapons.iter().try_fold(1_u128, |digits, &weapon| Some(digits.checked_mul(16)? + weapon as u128));
        let ahead = place.zip(men[role.other()].place).map(|(his, other)| his < other);
        Some((
            digits?,
            body_armor,
            mount,
            leader,
            berserker,
            stunned,
            (prowess, Modifier::total(modifiers), barred),
            (health, initiative, ahead),
        ))
    }) else {
        return work();
    };
    recall(&DUELS, view, ([a, b], round, from, charged, above, had_first, kicks, stances), work)
}
