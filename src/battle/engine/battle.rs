use std::sync::Arc;

use super::settle::SettleSchedule;
use super::snapshot::Snapshot;
use crate::battle::core::agenda::Agenda;
use crate::battle::core::check::check;
use crate::battle::core::prelude::*;
use crate::battle::core::{commander, draft, secrets};
use crate::battle::modules::magic::MagicUsed;
use crate::battle::modules::simultaneous::{SimultaneousStep, Written};

/// The step limit per unit: far more than any battle needs between two decisions.
const STEP_LIMIT: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules went round in a loop, which is a fault in Sand Table")]
pub struct Stalled;

pub struct Battle {
    pub(in crate::battle) world: World,
    settle_schedule: SettleSchedule,
    /// The table as the deciding side sees it, if that differs from the true table.
    draft: Option<View>,
}

impl Battle {
    pub fn new(scenario: Arc<Scenario>, dice: Dice) -> Self {
        let opening = Snapshot::opening(&scenario, dice);
        Self::resume(scenario, &opening)
    }

    pub fn resume(scenario: Arc<Scenario>, snapshot: &Snapshot) -> Self {
        let mut world = World::new();
        world.insert_resource(View::empty(scenario));
        let mut battle = Self { world, settle_schedule: SettleSchedule::new(), draft: None };
        battle.restore(snapshot);
        battle
    }

    /// What the side that must decide now may see.
    pub fn view(&self) -> &View {
        self.draft.as_ref().unwrap_or(self.table())
    }

    /// The true table, including hidden figures but not written orders.
    pub fn table(&self) -> &View {
        self.world.resource()
    }

    /// Updates the derived state and the views. Returns whether any unit has changed.
    pub(in crate::battle) fn settle(&mut self) -> bool {
        let changed = self.settle_schedule.run(&mut self.world);
        let table = self.table();
        let decider =
            table.decision.as_ref().map(|decision| decision.side).filter(|_| table.scenario.has_secrets);
        let seen = decider.map(|side| table.seen_by(Viewer::Side(side)));
        let orders = &self.world.resource::<Written>().orders;
        self.draft = match table.writer() {
            Some(side) => Some(draft::of(seen.as_ref().unwrap_or(table), side, &orders[side]).0),
            None => seen,
        };
        changed
    }

    /// Runs one step and gives its events, or `None` if a player must decide or the battle is over.
    pub fn step(&mut self) -> Option<Vec<BattleEvent>> {
        let mut agenda = self.world.resource_mut::<Agenda>();
        if agenda.decision.is_some() {
            return None;
        }
        agenda.stack.pop()?.run(&mut self.world);
        let caught = self.settle().then(|| commander::caught(self.table())).flatten();
        let taken = caught.map(|commander| Step::Remove((commander, Fate::Taken)));

        let checks = Modules::after_events(self.table(), &self.world.resource::<Agenda>().events);
        let mut agenda = self.world.resource_mut::<Agenda>();
        agenda.queued.extend(checks);
        agenda.stack_queued();
        let interruption = Modules::interruption(self.table(), &self.world.resource::<Agenda>().stack);
        let mut agenda = self.world.resource_mut::<Agenda>();
        agenda.stack.extend(taken.into_iter().chain(interruption));
        Some(std::mem::take(&mut agenda.events))
    }

    /// More steps than this between two decisions means an infinite loop.
    pub fn step_limit(&self) -> usize {
        STEP_LIMIT * self.view().units.len()
    }

    /// Answers the present decision. Nothing happens on the table until the next step.
    pub fn order(&mut self, order: &Order) -> Legal<()> {
        let plan = check(self.view(), order)?;
        if let (Some(side), Some(draft), Some(_)) = (self.table().writer(), &mut self.draft, plan.unit()) {
            draft::apply_plan(draft, &plan);
            self.world.resource_mut::<Written>().orders[side].push(order.clone());
            return Ok(());
        }
        let steps = match self.draft.is_some() && order.unit().is_some() {
            true => secrets::replan_on_true_table(self.table(), order, plan),
            false => plan.into_steps(self.view()),
        };
        self.draft = None;
        let mut agenda = self.world.resource_mut::<Agenda>();
        agenda.decision = None;
        agenda.queued = steps;
        agenda.stack_queued();
        self.world.resource_mut::<View>().decision = None;
        Ok(())
    }

    pub fn snapshot(&self) -> Snapshot {
        let view = self.table();
        Snapshot {
            written: self.world.resource::<Written>().clone(),
            progress: view.progress.clone(),
            decision: view.decision.clone(),
            agenda: self.world.resource::<Agenda>().stack.clone(),
            dice: self.world.resource::<Roller>().0.clone(),
            units: view.units.iter().map(|unit| unit.state.clone()).collect(),
        }
    }

    /// A snapshot of what the deciding side knows: it has different future dice and none of the enemy's secrets.
    pub fn as_known(&self) -> Snapshot {
        let mut known = Snapshot { dice: Dice::seeded(0), ..self.snapshot() };
        if let Some(side) = self.table().writer().filter(|&side| Some(side) != known.progress.first_mover) {
            known.written.orders[side.other()].clear();
            known.agenda.push(SimultaneousStep::AskForOrdersAgain(side.other()).into());
        }
        if let Some(decision) = self.table().decision.as_ref().filter(|_| self.table().scenario.has_secrets) {
            let seen = self.table().seen_by(Viewer::Side(decision.side));
            known.units = seen.units.iter().map(|unit| unit.state.clone()).collect();
            known.progress = seen.progress;
        }
        known
    }

    /// A copy that asks a later question of this phase now, as if the `occupied` casters had used their magic.
    /// It is only for checking and previewing an answer.
    pub fn asking_ahead(&self, decision: Decision, occupied: &[UnitId]) -> Self {
        let mut snapshot = Snapshot { agenda: Vec::new(), ..self.snapshot() };
        // A caster who has used his magic and is still asked is finishing a secret spell.
        if let Some(Decision { question: Question::Magic { unit }, .. }) = snapshot.decision.replace(decision)
        {
            snapshot.units[unit.index()].modules.magic = MagicUsed(false);
        }
        occupied.iter().for_each(|caster| snapshot.units[caster.index()].modules.magic = MagicUsed(true));
        Self::resume(self.table().scenario.clone(), &snapshot)
    }

    /// A key that identifies the next step's roll, if it may roll.
    pub fn next_roll(&self) -> Option<u64> {
        let agenda = self.world.resource::<Agenda>();
        match agenda.stack.last().filter(|_| agenda.decision.is_none())? {
            Step::Module(step) => step.roll_key(),
            step => step.roll_key(),
        }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        snapshot.spawn(&mut self.world);
        self.settle();
    }

    #[cfg(test)]
    pub(in crate::battle) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Replaces the random generator, keeping the count of dice already rolled.
    pub fn load_dice(&mut self, dice: Dice) {
        self.world.resource_mut::<Roller>().refill(dice);
    }

    pub fn dice_rolled(&self) -> u64 {
        self.world.resource::<Roller>().rolled()
    }
}
