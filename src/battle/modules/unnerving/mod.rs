//! Original D&D's morale check for hirelings after something unnerving. It is made at the next pause in the turn.
//!
//! Uses: `basic_morale`, `magic`.

mod saved;

use crate::battle::core::prelude::*;
use crate::battle::modules::basic_morale;
use crate::battle::modules::magic::{self, Stage};

steps! {
    UnnervingStep:
    Shock((Side, Shock)) => shock,
    Unnerve(()) => check; rolls(20, |_| 0),
}

/// Each side's pending reason to check.
pub type Shocks = [Option<Shock>; 2];

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct MetMonster(pub bool);

fn is_played(view: &View) -> bool {
    view.options().modules.unnerving.unnerving_checks.is_on()
}

options! { "unnerving-checks" unnerving_checks: Extra }

pub struct Plugin;

impl Hooks for Plugin {
    fn after_events(view: &View, events: &[BattleEvent]) -> Vec<Step> {
        if is_played(view) { after(view, events) } else { Vec::new() }
    }

    fn before_melee(view: &View) -> Vec<Step> {
        to_steps(is_played(view).then_some(UnnervingStep::Unnerve(())))
    }

    fn turn_ends(view: &View) -> Vec<Step> {
        Self::before_melee(view)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Unnerved { unit: UnitId, why: Shock, roll: CheckRoll },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        Rule::UnnervingCheck
    }

    fn acting_units(&self) -> [Option<UnitId>; 2] {
        let Self::Unnerved { unit, .. } = *self;
        [Some(unit), None]
    }

    fn check_that_illusions_skip(&self) -> Option<([UnitId; 2], bool)> {
        self.check_made().map(|(unit, passed, _)| ([unit; 2], passed))
    }

    fn check_made(&self) -> Option<(UnitId, bool, f64)> {
        let Self::Unnerved { unit, ref roll, .. } = *self;
        Some((unit, roll.passed(), roll.check.chance()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shock {
    Leader,
    Spell,
    Monster,
}

/// The steps for unnerving events. Losing the army commander is not one, since Chainmail has its own check for it.
pub fn after(view: &View, events: &[BattleEvent]) -> Vec<Step> {
    let struck = |caster: UnitId, victim: UnitId| {
        (view[caster].side() != view[victim].side()).then_some((victim, Shock::Spell))
    };
    let shocks = events.iter().filter_map(|event| match event {
        &BattleEvent::Removed { unit, fate: Fate::Destroyed } => {
            view[unit].man().filter(|man| man.leader).map(|_| (unit, Shock::Leader))
        }
        BattleEvent::Blast(blast)
            if matches!(blast.kind, BlastKind::Fireball | BlastKind::Lightning | BlastKind::Cloud) =>
        {
            blast.struck.iter().find_map(|victim| struck(blast.unit, victim.0))
        }
        &BattleEvent::Module(ModuleEvent::Magic(magic::Event::Spell {
            unit,
            casting,
            stage: Stage::Works,
        })) => {
            let SpellAim::Unit(victim) = casting.filter(|it| !it.spell.is_secret())?.aim else { return None };
            struck(unit, victim)
        }
        _ => None,
    });
    shocks.map(|(unit, shock)| UnnervingStep::Shock((view[unit].side(), shock)).into()).collect()
}

pub fn shock(In((side, shock)): In<(Side, Shock)>, mut progress: ResMut<Progress>) {
    progress.modules.unnerving[side] = Some(shock);
}

fn morale(view: &View, unit: &Unit) -> Check {
    let loyalty = Some(Modifier(view.scenario.army_ratings[unit.side()].loyalty, Reason::Loyalty))
        .filter(|it| it.0 != 0);
    morale_check(view, unit, unit.troop().morale.needs).with(loyalty)
}

/// What `unit` must roll on meeting `foe`, if he is its first monster.
pub fn on_meeting(view: &View, unit: &Unit, foe: &Unit) -> Option<Check> {
    let is_first =
        foe.troop().fantastic().is_some() && !unit.modules.unnerving.0 && !unit.troop().is_commander();
    let follows = || basic_morale::followers(view, unit.side()).any(|follower| follower.id == unit.id);
    (is_played(view) && is_first && follows()).then(|| morale(view, unit))
}

pub fn check(
    _: In<()>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut met: Units<MetMonster>,
    mut referee: Referee,
) {
    let shocks = std::mem::take(&mut progress.modules.unnerving);
    for unit in Side::BOTH.into_iter().flat_map(|side| basic_morale::followers(&view, side)) {
        let meets =
            !unit.modules.unnerving.0 && unit.foes().any(|foe| view[foe].troop().fantastic().is_some());
        let why =
            shocks[unit.side()].or(meets.then_some(Shock::Monster)).filter(|_| !unit.troop().is_commander());
        let Some(why) = why else { continue };
        met.of(unit.id).0 |= meets;
        let roll = morale(&view, unit).roll(&mut referee.dice);
        referee.then_all((!roll.passed()).then_some(Step::Remove((unit.id, Fate::FailedCheck))));
        referee.report(Event::Unnerved { unit: unit.id, why, roll });
    }
}
