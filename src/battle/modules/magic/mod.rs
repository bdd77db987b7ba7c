//! Casting, countering and maintaining spells, and the effect of each.
//!
//! Uses: `fantasy`, `individual_initiative`.

pub mod casting;
pub mod cloud;
pub mod counter;
pub mod effects;
pub mod ground;
pub mod illusion;
pub mod phantasm;
mod playback;
mod saved;
pub mod targets;
pub mod wards;

pub use casting::plan;

use crate::battle::core::prelude::*;
use crate::rules::fantasy::Complexity;

steps! {
    MagicStep:
    RankCasters(()) => counter::rank_casters; rolls(17, |_| 0),
    OfferMagic(UnitId) => casting::offer,
    Cast((UnitId, Casting)) => casting::begin,
    OfferCounter(Pair) => counter::offer,
    Counter((UnitId, UnitId, Option<u32>)) => counter::counter; rolls(18, |input| input.0.0),
    RollComplexity(()) => casting::roll_complexity; rolls(17, |_| 0),
    Work((UnitId, Casting)) => effects::work,
    Maintain((UnitId, Option<Point>)) => effects::maintain,
    EndSpell((u32, Lapse)) => effects::end,
    ExpireSpells(()) => effects::expire,
    RollCloud(u32) => cloud::roll; rolls(19, |_| 0),
    ShiftGround((u32, Point)) => ground::shift,
    Repel(UnitId) => wards::repel,
    UseMagic(UnitId) => casting::use_magic,
}

options! { "spell-complexity" spell_complexity: Extra }

/// A caster has used his one magic action of the turn.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct MagicUsed(pub bool);

pub struct Plugin;

impl Hooks for Plugin {
    fn clear_for_turn(modules: &mut ModuleComponents) {
        modules.magic = MagicUsed(false);
    }

    fn opening(scenario: &Scenario) -> Vec<Step> {
        to_steps(scenario.is_fantasy.then_some(MagicStep::RankCasters(())))
    }

    fn phase_begins(view: &View, phase: Phase) -> Vec<Step> {
        if phase != Phase::Missiles || !view.scenario.has_secrets {
            return Vec::new();
        }
        // Spells come first in the missile phase, the first mover's before the other's.
        let casters = view.ids(|unit| unit.troop().caster().is_some());
        casters.map(MagicStep::OfferMagic).map(Step::from).chain(drifting(view)).collect()
    }

    fn turn_ends(view: &View) -> Vec<Step> {
        to_steps(view.scenario.is_fantasy.then_some(MagicStep::ExpireSpells(())))
    }

    /// A fireball or a bolt is a caster's magic for the turn.
    fn after_events(view: &View, events: &[BattleEvent]) -> Vec<Step> {
        let throwers = events.iter().filter_map(|event| match event {
            BattleEvent::Blast(blast) if blast.kind != BlastKind::Cloud => Some(blast.unit),
            _ => None,
        });
        to_steps(throwers.filter(|&unit| view[unit].troop().caster().is_some()).map(MagicStep::UseMagic))
    }

    fn interruption(view: &View, pending: &[Step]) -> Option<Step> {
        (view.scenario.has_secrets && view.progress.outcome.is_none()).then_some(())?;
        // A move is planned with the spell in force, so a spell that it breaks lasts until the move ends.
        effects::end_first_broken(view)
            .filter(|_| !pending.iter().any(|step| matches!(step, Step::Travel(_))))
    }

    fn check(view: &View, decision: &Decision, order: &Order) -> Option<Legal<Vec<Step>>> {
        match (&decision.question, order) {
            (&Question::Magic { unit }, &Order::Magic(magic)) => Some(plan(view, &view[unit], magic)),
            (&Question::Offer(Offer::Counter { unit, other }), Order::Answer(true)) => {
                Some(Ok(vec![MagicStep::Counter((unit, other, None)).into()]))
            }
            _ => None,
        }
    }

    fn pace(view: &View, unit: &Unit, effects: &mut PaceEffects) {
        let under = |spell| view.magic().of(spell).find(|running| running.affects.contains(&unit.id));
        effects.shape = under(Spell::Polymorph).and_then(|running| {
            let Variety::Shape(at) = running.casting.variety else { return None };
            let like = view.scenario.rulebook.troops.get(at as usize)?;
            Some(Shape { pace: like.pace, wings: like.wings() })
        });
        effects.hasted = under(Spell::Haste).is_some();
        effects.slowed = under(Spell::Slowness).is_some();
        effects.confused = under(Spell::Confusion).is_some_and(|running| running.since < view.turn());
        effects.levitated = under(Spell::Levitate).is_some();
    }

    fn barriers(view: &View, unit: &Unit) -> Vec<Rect> {
        wards::against(view, unit).collect()
    }

    fn is_shielded(view: &View, from: Vector, to: Vector) -> bool {
        wards::is_shell_between(view, from, to)
    }

    fn is_occupied(unit: &Unit) -> bool {
        unit.has_used_magic()
    }

    fn hide_secrets(table: &View, viewer: Viewer, seen: &mut View) {
        // A double's use of magic would show that he is the real one.
        for unit in table.units.iter().filter(|unit| unit.has_used_magic()) {
            if !viewer.is_privy_to(unit.side()) && table.twin_in_sight(unit).is_some() {
                seen.units.change(unit.id, |unit| unit.state.modules.magic = MagicUsed(false));
            }
        }
        for side in Side::BOTH.into_iter().filter(|&side| !viewer.is_privy_to(side)) {
            illusion::apply_illusions(table, side, &mut seen.progress.terrain_changes);
            seen.progress.modules.magic.forget_secrets(|caster| table[caster].side() == side);
        }
        seen.progress.modules.magic.forget_targets(|unit| table.is_unseen(viewer, unit));
    }

    fn play_back(table: &mut Rebuild, event: &BattleEvent) {
        table.apply_to_spells(event);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// `casting` is `None` if the spell is secret from the viewer.
    Spell { unit: UnitId, casting: Option<Casting>, stage: Stage },
    /// `unit` tries to counter or dispel a spell of `caster`'s.
    Counter { unit: UnitId, caster: UnitId, roll: CheckRoll },
    /// A roll-off before play between two casters of equal rank. `unit` won, and his die is first.
    RollOff { unit: UnitId, rival: UnitId, rolls: Vec<[u8; 2]> },
}

impl Event {
    fn spell(unit: UnitId, casting: Casting, stage: Stage) -> Self {
        Self::Spell { unit, casting: Some(casting), stage }
    }
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        match self {
            Self::Spell { .. } => Rule::Spell,
            Self::Counter { .. } | Self::RollOff { .. } => Rule::CounterSpell,
        }
    }

    fn is_secret(&self, scenario: &Scenario, filter: &EventFilter) -> bool {
        matches!(*self, Self::Spell { unit, casting: Some(casting), .. } if casting.spell.is_secret() && !filter.is_privy(scenario, unit))
    }

    fn filter(&mut self, scenario: &Scenario, filter: &EventFilter) -> bool {
        let is_secret = self.is_secret(scenario, filter);
        let Self::Spell { casting, stage, .. } = self else { return true };
        casting.take_if(|_| is_secret);
        casting.iter_mut().for_each(|casting| casting.forget_target(|unit| filter.is_unseen(unit)));
        !is_secret || *stage == Stage::Begun
    }

    fn check_made(&self) -> Option<(UnitId, bool, f64)> {
        let Self::Counter { unit, ref roll, .. } = *self else { return None };
        Some((unit, roll.passed(), roll.check.chance()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Begun,
    Rolled(Complexity, [u8; 2]),
    Works,
    Maintained,
    Ended(Lapse),
}

/// Why a spell ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lapse {
    Dropped,
    Disturbed,
    Expired,
    Dispelled,
    /// Its target has gone, or has revealed it.
    Undone,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ActiveSpell {
    pub number: u32,
    pub caster: UnitId,
    pub casting: Casting,
    /// The turn in which it took effect.
    pub since: u32,
    pub affects: Vec<UnitId>,
    /// The position of a cloud's leading edge.
    pub cloud: Option<Pose>,
    /// Its caster is maintaining it. A cloud or an elemental remains after he stops.
    pub held: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spells {
    pub running: Vec<ActiveSpell>,
    /// How many spells have worked.
    count: u32,
    /// The spell that is being cast now, and whether anyone has tried to counter it.
    pub casting: Option<(UnitId, Casting, bool)>,
    pub delayed: Vec<(UnitId, Casting)>,
    /// The winner and the loser of each roll-off between equals.
    roll_offs: Vec<(UnitId, UnitId)>,
}

impl Spells {
    pub fn of(&self, spell: Spell) -> impl Iterator<Item = &ActiveSpell> {
        self.running.iter().filter(move |running| running.casting.spell == spell)
    }

    pub fn held_by(&self, caster: UnitId) -> Option<&ActiveSpell> {
        self.running.iter().find(|running| running.caster == caster && running.held)
    }

    pub fn numbered(&self, number: u32) -> Option<&ActiveSpell> {
        self.running.iter().find(|running| running.number == number)
    }

    pub fn forget_secrets(&mut self, is_theirs: impl Fn(UnitId) -> bool) {
        let is_known = |caster, casting: &Casting| !(casting.spell.is_secret() && is_theirs(caster));
        self.running.retain(|running| is_known(running.caster, &running.casting));
        self.delayed.retain(|(caster, casting)| is_known(*caster, casting));
        self.casting.take_if(|(caster, casting, _)| !is_known(*caster, casting));
    }

    pub fn forget_targets(&mut self, is_unseen: impl Fn(UnitId) -> bool) {
        for running in &mut self.running {
            running.affects.retain(|&unit| !is_unseen(unit));
            running.casting.forget_target(&is_unseen);
        }
        self.delayed.iter_mut().for_each(|delayed| delayed.1.forget_target(&is_unseen));
        self.casting.iter_mut().for_each(|casting| casting.1.forget_target(&is_unseen));
    }
}

impl View {
    pub fn magic(&self) -> &Spells {
        &self.progress.modules.magic
    }
}

impl Unit {
    pub fn has_used_magic(&self) -> bool {
        self.modules.magic.0
    }

    /// A caster's spells. In the enemy's view, only those that he has been seen to cast.
    pub fn spells(&self) -> impl Iterator<Item = Spell> {
        self.troop()
            .spells()
            .filter(|&spell| !self.presence.spells_unknown || self.used_up.spells.contains(spell))
    }
}

/// The steps that move the clouds that no caster controls.
pub fn drifting(view: &View) -> impl Iterator<Item = Step> {
    let clouds = view.magic().of(Spell::Cloudkill).filter(|cloud| !cloud.held);
    clouds.map(|cloud| MagicStep::RollCloud(cloud.number).into())
}
