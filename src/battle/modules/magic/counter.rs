//! Counter-spells.

use super::{ActiveSpell, Event, Lapse, MagicStep, MagicUsed, casting, wards};
use crate::battle::core::prelude::*;
use crate::battle::core::secrets;
use crate::rules::fantasy;

/// What `unit` needs to counter a spell of `caster`'s, if he can try. A dead caster's spell is where he fell.
pub fn check(view: &View, unit: &Unit, caster: &Unit) -> Option<Check> {
    let (own, theirs) = (unit.troop().caster()?, caster.troop().caster()?);
    let in_range = own.spell_range.is_none_or(|range| unit.body.is_within(&caster.body, range.get()));
    let able = unit.is_on_table() && casting::ready(view, unit).is_ok() && unit.pace_effects.shape.is_none();
    (able && in_range && !wards::is_shell_between(view, unit.body.center, caster.body.center))
        .then_some(())?;
    let pair = [caster.id, unit.id].map(|id| view.scenario.original(id));
    Some(fantasy::counter(own.rank, theirs.rank, view.magic().roll_offs.contains(&pair.into())))
}

/// The spells that `unit` could try to dispel: the enemy's that he knows of, and elementals that are out of control.
pub fn open_to<'a>(view: &'a View, unit: &'a Unit) -> impl Iterator<Item = &'a ActiveSpell> {
    view.magic().running.iter().filter(move |running| {
        let (caster, spell) = (&view[running.caster], running.casting.spell);
        let loose = spell == fantasy::Spell::ConjureElemental && !running.held;
        let seen = !caster.is_hidden() && caster.presence.unknown.is_none();
        (loose || caster.side() != unit.side())
            && !spell.is_secret()
            && (seen || caster.id == unit.id)
            && check(view, unit, caster).is_some()
    })
}

/// Before play, rolls off between each pair of opposing casters of equal rank.
pub fn rank_casters(_: In<()>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    let rank = |unit: &Unit| unit.troop().caster().map(|caster| caster.rank);
    for red in view.army(Side::Red).filter(|unit| rank(unit).is_some()) {
        let has_spells = |blue: &Unit| red.troop().spells().chain(blue.troop().spells()).next().is_some();
        for blue in view.army(Side::Blue).filter(|blue| rank(blue) == rank(red) && has_spells(blue)) {
            let mut rolls = referee.dice.contest();
            let blue_wins = rolls.last().is_some_and(|[red, blue]| blue > red);
            let (unit, rival) = if blue_wins { (blue.id, red.id) } else { (red.id, blue.id) };
            rolls.iter_mut().for_each(|dice| dice.rotate_left(usize::from(blue_wins)));
            progress.modules.magic.roll_offs.push((unit, rival));
            referee.report(Event::RollOff { unit, rival, rolls });
        }
    }
}

/// Offers `unit` a counter-spell, unless one has been tried against this spell. A caster who is hidden or has a double
/// is always asked, or the enemy could tell when he was in range.
pub fn offer(In((unit, other)): In<Pair>, view: Res<View>, mut referee: Referee) {
    let untried = view.magic().casting.is_some_and(|(.., tried)| !tried);
    let secret = view[unit].is_secret() && !view[unit].presence.illusory;
    if untried && (secret || check(&view, &view[unit], &view[other]).is_some()) {
        referee.ask(view[unit].side(), Question::Offer(Offer::Counter { unit, other }));
    }
}

/// Rolls to counter the spell being cast, or the running spell `number`. This uses the caster's magic for the turn.
pub fn counter(
    In((id, caster, number)): In<(UnitId, UnitId, Option<u32>)>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    (mut used, mut presences): (Units<MagicUsed>, Units<Presence>),
    mut referee: Referee,
) {
    let Some(roll) = check(&view, &view[id], &view[caster]).map(|check| check.roll(&mut referee.dice)) else {
        return;
    };
    used.of(id).0 = true;
    secrets::show(&view, id, &mut presences, &mut referee);
    referee.then_all(view.magic().held_by(id).map(|held| MagicStep::EndSpell((held.number, Lapse::Dropped))));
    match number {
        Some(number) => {
            referee.then_all(roll.passed().then_some(MagicStep::EndSpell((number, Lapse::Dispelled))))
        }
        None => {
            let casting = progress.modules.magic.casting.filter(|_| !roll.passed());
            progress.modules.magic.casting = casting.map(|(caster, casting, _)| (caster, casting, true));
        }
    }
    referee.report(Event::Counter { unit: id, caster, roll });
}
