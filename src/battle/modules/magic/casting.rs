//! A caster's turn: choosing his magic, and the roll for a spell's complexity.

use super::{Event, Lapse, MagicStep, MagicUsed, Stage, counter, targets};
use crate::battle::core::prelude::*;
use crate::battle::core::secrets;
use crate::battle::modules::individual_initiative;
use crate::rules::fantasy::{CastResult, Complexity};

/// Whether moving or being attacked stops `unit` from casting. Under individual initiative, only moving does.
pub fn is_disturbed(view: &View, unit: &Unit) -> bool {
    let moved = unit.activity.spent > Inches::ZERO || unit.joined_to.is_some();
    let attacked = unit.in_melee() || unit.activity.fought || unit.activity.disturbed;
    moved || !unit.is_alive() || (attacked && !view.options().is_individual())
}

/// Checks that `unit` may cast, maintain or counter a spell.
pub fn ready(view: &View, unit: &Unit) -> Legal<()> {
    let disturbed = if view.options().is_individual() { Refusal::CasterMoved } else { Refusal::Disturbed };
    Refusal::first([
        (unit.presence.illusory, Refusal::Illusory),
        (unit.has_used_magic(), Refusal::MagicSpent),
        (unit.is_stunned(), Refusal::Stunned),
        (unit.is_fleeing(), Refusal::Fleeing),
        (unit.activity.idle, Refusal::Idle),
        (is_disturbed(view, unit), disturbed),
    ])
}

/// Checks that `unit` may maintain his spell. Polymorph can be maintained whatever else he does.
pub fn may_maintain(view: &View, unit: &Unit) -> Legal<()> {
    let held = view.magic().held_by(unit.id).ok_or(Refusal::NothingToMaintain)?;
    if held.casting.spell == Spell::Polymorph { Ok(()) } else { ready(view, unit) }
}

/// Whether the caster has any choice other than resting.
pub fn has_a_choice(view: &View, unit: &Unit) -> bool {
    let knows = unit.spells().next().is_some() || counter::open_to(view, unit).next().is_some();
    (knows && ready(view, unit).is_ok()) || may_maintain(view, unit).is_ok()
}

pub fn plan(view: &View, unit: &Unit, magic: Magic) -> Legal<Vec<Step>> {
    let held = view.magic().held_by(unit.id);
    let lapse = if is_disturbed(view, unit) { Lapse::Disturbed } else { Lapse::Dropped };
    let dropped = held.map(|held| MagicStep::EndSpell((held.number, lapse)).into());
    let step = match magic {
        Magic::Rest => None,
        Magic::Maintain(toward) => {
            return may_maintain(view, unit).map(|()| vec![MagicStep::Maintain((unit.id, toward)).into()]);
        }
        Magic::Cast(casting) => {
            ready(view, unit)?;
            refuse_if(unit.spells().all(|known| known != casting.spell), Refusal::UnknownSpell)?;
            targets::affected(view, unit, casting)?;
            Some(MagicStep::Cast((unit.id, casting)).into())
        }
        Magic::Dispel(number) => {
            ready(view, unit)?;
            let running = counter::open_to(view, unit)
                .find(|running| running.number == number)
                .ok_or(Refusal::NotOffered)?;
            Some(MagicStep::Counter((unit.id, running.caster, Some(number))).into())
        }
    };
    Ok(dropped.into_iter().chain(step).collect())
}

pub fn offer(
    In(id): In<UnitId>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut used: Units<MagicUsed>,
    mut referee: Referee,
) {
    let unit = &view[id];
    if let Some((_, casting)) =
        progress.modules.magic.delayed.extract_if(.., |delayed| delayed.0 == id).next()
    {
        if ready(&view, unit).is_ok() {
            used.of(id).0 = true;
            // He is asked as on any other turn: the enemy could otherwise tell that a secret spell was delayed.
            if casting.spell.is_secret() {
                referee.ask(unit.side(), Question::Magic { unit: id });
            }
            return referee.then(MagicStep::Work((id, casting)));
        }
        referee.report(Event::spell(id, casting, Stage::Ended(Lapse::Disturbed)));
    }
    // One who is hidden, or has a double, is always asked: the enemy could otherwise tell whether he had moved.
    if unit.is_on_table()
        && (has_a_choice(&view, unit) || (unit.is_secret() && !unit.presence.illusory && unit.knows_spells()))
    {
        referee.ask(unit.side(), Question::Magic { unit: id });
    } else {
        referee.then_all(plan(&view, unit, Magic::Rest).into_iter().flatten());
    }
}

pub fn begin(
    In((id, casting)): In<(UnitId, Casting)>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    (mut used, mut presences): (Units<MagicUsed>, Units<Presence>),
    mut used_up: Units<UsedUp>,
    mut referee: Referee,
) {
    secrets::show(&view, id, &mut presences, &mut referee);
    used_up.of(id).spells = view[id].used_up.spells.with(casting.spell);
    if view[id].in_melee() {
        referee.report(individual_initiative::Event::CastsInMelee(id));
    }
    (used.of(id).0, progress.modules.magic.casting) = (true, Some((id, casting, false)));
    referee.report(Event::spell(id, casting, Stage::Begun));
    let rivals = view.enemies_of(&view[id]).filter(|enemy| enemy.troop().caster().is_some());
    referee.then_all(rivals.map(|rival| MagicStep::OfferCounter((rival.id, id))));
    referee.then(MagicStep::RollComplexity(()));
}

pub fn use_magic(In(id): In<UnitId>, mut used: Units<MagicUsed>) {
    used.of(id).0 = true;
}

/// The complexity roll that `unit` needs for `spell`, or `None` if spells always work.
pub fn complexity(view: &View, unit: &Unit, spell: Spell) -> Option<Complexity> {
    let caster = unit.troop().caster().filter(|_| view.options().modules.magic.spell_complexity.is_on())?;
    Some(Complexity::of(view.fantasy_tables(), spell, caster.rank))
}

pub fn roll_complexity(_: In<()>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    let Some((id, casting, _)) = progress.modules.magic.casting.take() else { return };
    let works = complexity(&view, &view[id], casting.spell).map_or(CastResult::Now, |complexity| {
        let dice = referee.dice.pair();
        referee.report(Event::spell(id, casting, Stage::Rolled(complexity, dice)));
        complexity.result(dice)
    });
    match works {
        CastResult::Now => referee.then(MagicStep::Work((id, casting))),
        CastResult::NextTurn => progress.modules.magic.delayed.push((id, casting)),
        CastResult::Never => {}
    }
}
