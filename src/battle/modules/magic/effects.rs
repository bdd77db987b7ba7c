//! Starting and ending spells. Most of a running spell's effect is read from `Spells` by the rule that it changes.

use super::casting::is_disturbed;
use super::{ActiveSpell, Event, Lapse, MagicStep, MagicUsed, Stage, cloud, illusion, phantasm, targets};
use crate::battle::core::prelude::*;
use crate::battle::modules::fantasy::invisibility;

pub fn work(
    In((id, casting)): In<(UnitId, Casting)>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut presences: Units<Presence>,
    mut referee: Referee,
) {
    let caster = &view[id];
    // A delayed spell's target may be gone, and any spell may be blocked by something hidden.
    let Ok(affects) = targets::affected(&view, caster, casting) else {
        return referee.report(Event::spell(id, casting, Stage::Ended(Lapse::Undone)));
    };
    referee.report(Event::spell(id, casting, Stage::Works));
    let (spells, row) = (&mut progress.modules.magic, view.fantasy_tables().spells[&casting.spell]);
    spells.count += 1;
    let (number, since, held) = (spells.count, view.turn(), row.maintained);
    let mut running = ActiveSpell { number, caster: id, casting, since, affects, cloud: None, held };
    let summons = targets::summons(&view, caster, casting);
    match (casting.spell, casting.variety, casting.aim) {
        (Spell::Levitate, _, SpellAim::Unit(unit)) => presences.of(unit).aloft = true,
        (Spell::Concealment, _, SpellAim::Unit(unit)) => {
            presences.of(unit).hidden = true;
            referee.report(BattleEvent::Vanished { unit });
        }
        (Spell::ProtectionFromEvil | Spell::AntiMagicShell, ..) => referee.then(MagicStep::Repel(id)),
        (Spell::Cloudkill, _, SpellAim::Place(toward)) => {
            running.cloud = Some(cloud::before(caster, toward.vector()));
            referee.then(MagicStep::RollCloud(running.number));
        }
        (Spell::MovingTerrain, Variety::Feature(feature), SpellAim::Place(toward)) => {
            referee.then(MagicStep::ShiftGround((feature, toward)))
        }
        _ => referee.then_all(summons.clone().map(Step::Summon)),
    }
    spells.running.push(running);
    summons.iter().for_each(|summons| spells.double(summons));
    referee.then(Step::UpdatePace(()));
}

pub fn maintain(
    In((id, toward)): In<(UnitId, Option<Point>)>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut used: Units<MagicUsed>,
    mut referee: Referee,
) {
    let mut running = progress.modules.magic.running.iter_mut();
    let Some(held) = running.find(|running| running.caster == id && running.held) else { return };
    used.of(id).0 = true;
    referee.report(Event::spell(id, held.casting, Stage::Maintained));
    match (&mut held.cloud, held.casting) {
        (Some(pose), _) => {
            *pose = toward.map_or(*pose, |toward| cloud::steered(&view[id], *pose, toward.vector()));
            referee.then(MagicStep::RollCloud(held.number));
        }
        (None, Casting { variety: Variety::Feature(feature), aim: SpellAim::Place(goal), .. }) => {
            held.casting.aim = SpellAim::Place(toward.unwrap_or(goal));
            referee.then(MagicStep::ShiftGround((feature, toward.unwrap_or(goal))));
        }
        _ => {}
    }
}

pub fn end(
    In((number, why)): In<(u32, Lapse)>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    (mut allegiances, mut engagements): (Units<Allegiance>, Units<Engagement>),
    mut presences: Units<Presence>,
    mut referee: Referee,
) {
    let Some(running) = view.magic().numbered(number) else { return };
    let (spell, affected) = (running.casting.spell, running.affects.first().map(|&unit| &view[unit]));
    referee.report(Event::spell(running.caster, running.casting, Stage::Ended(why)));
    let let_go = matches!(why, Lapse::Dropped | Lapse::Disturbed)
        && matches!(spell, Spell::Cloudkill | Spell::ConjureElemental);
    progress.modules.magic.running.retain_mut(|other| {
        other.held &= other.number != number;
        other.number != number || let_go
    });
    referee.then(Step::UpdatePace(()));
    if let Some(double) = affected.filter(|_| spell == Spell::PhantasmalForces) {
        for unit in view.scenario.twin(double.id).into_iter().chain([double.id]) {
            presences.of(unit).doubled = false;
        }
    }
    match (spell, affected.filter(|unit| unit.is_alive())) {
        (Spell::ConjureElemental, Some(unit)) if let_go => {
            let allegiance = allegiances.of(unit.id);
            (allegiance.turned, allegiance.impulse) = (true, Some(Impulse::Avenge(running.caster)));
            // At 1:1, unlock the elemental from those it was fighting, who are now on its side.
            *engagements.of(unit.id) = Engagement::default();
            unit.foes().for_each(|foe| engagements.of(foe).locks.retain(|lock| lock.foe != unit.id));
        }
        // The cloud was held when the phase began, so no drift is queued for it. Move it now.
        (Spell::Cloudkill, _) if why == Lapse::Dropped => referee.then(MagicStep::RollCloud(number)),
        (Spell::ConjureElemental | Spell::PhantasmalForces, Some(unit)) => {
            referee.then(Step::Remove((unit.id, Fate::Dismissed)))
        }
        (Spell::Levitate | Spell::Polymorph, Some(unit)) if unit.troop().wings().is_none() => {
            referee.then(Step::ComeDown(unit.id))
        }
        (Spell::Concealment, Some(unit)) if unit.troop().invisibility().is_none() => {
            referee.then(Step::Reveal((unit.id, Exposure::InTheOpen)))
        }
        _ => {}
    }
}

/// At the end of a turn, ends the spells whose time is up, and cancels disturbed casters' delayed spells.
pub fn expire(_: In<()>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    for running in &view.magic().running {
        let turns = view.fantasy_tables().spells[&running.casting.spell].turns;
        if turns > 0 && view.turn() >= running.since + turns {
            referee.then(MagicStep::EndSpell((running.number, Lapse::Expired)));
        }
    }
    for (unit, casting) in
        progress.modules.magic.delayed.extract_if(.., |delayed| is_disturbed(&view, &view[delayed.0]))
    {
        referee.report(Event::spell(unit, casting, Stage::Ended(Lapse::Disturbed)));
    }
}

fn lapse(view: &View, running: &ActiveSpell) -> Option<Lapse> {
    let (caster, spell) = (&view[running.caster], running.casting.spell);
    let affected = running.affects.first().map(|&unit| &view[unit]);
    let is_exposed = |body: &Rect| {
        let rank = caster.troop().caster().map(|own| own.rank);
        view.army(caster.spec.side.other())
            .any(|seer| invisibility::is_detected_by_spell(view, seer, body, rank))
    };
    let undone = match (spell, affected) {
        (Spell::PhantasmalForces, Some(unit)) if unit.is_alive() => {
            // The unit is not marked illusory until the step after the spell works.
            unit.presence.illusory && (phantasm::is_hit(unit) || unit.in_melee() || is_exposed(&unit.body))
        }
        (Spell::ConjureElemental | Spell::PhantasmalForces, Some(unit)) => {
            unit.morale.fate.is_some() && running.since < view.turn()
        }
        (Spell::Concealment, Some(unit)) => !unit.is_hidden() && unit.presence.unknown.is_none(),
        (Spell::Levitate, Some(unit)) => !unit.is_on_table() || !unit.is_aloft(),
        (Spell::HallucinatoryTerrain, _) => {
            illusion::illusory_region(view, running.casting).is_some_and(|region| {
                illusion::is_touched(view, &region) || is_exposed(&Rect::disc(region.middle(), 0.0))
            })
        }
        _ => false,
    };
    let broken = if spell == Spell::Polymorph { !caster.is_alive() } else { is_disturbed(view, caster) };
    // A caster who is changing places with his double has yet to appear under his new id.
    let arriving = matches!(running.casting.variety, Variety::Exchange(_))
        && affected.is_some_and(|unit| !unit.presence.doubled && unit.is_alive());
    let disturbed = running.held && broken && !arriving && caster.presence.unknown.is_none();
    undone.then_some(Lapse::Undone).or(disturbed.then_some(Lapse::Disturbed))
}

/// The step that ends the first running spell that can no longer continue, if there is one.
pub fn end_first_broken(view: &View) -> Option<Step> {
    let mut spells = view.magic().running.iter();
    spells.find_map(|running| Some(MagicStep::EndSpell((running.number, lapse(view, running)?)).into()))
}
