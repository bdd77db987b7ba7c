//! The parameters that rule systems use: events and questions, the dice, and the units.

use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::ecs::component::Mutable;
use bevy::ecs::system::SystemParam;
use bevy::prelude::{Deref, DerefMut};

use super::agenda::Agenda;
use super::prelude::*;

/// Lets a system roll dice, report events, ask a player a question, and queue steps.
#[derive(SystemParam)]
pub struct Referee<'w> {
    pub dice: ResMut<'w, Roller>,
    agenda: ResMut<'w, Agenda>,
}

impl Referee<'_> {
    pub fn report(&mut self, event: impl Into<BattleEvent>) {
        self.agenda.events.push(event.into());
    }

    pub fn report_all(&mut self, events: impl IntoIterator<Item = BattleEvent>) {
        self.agenda.events.extend(events);
    }

    /// Queues `step` to run after the steps that this one has already queued, and before all other pending steps.
    pub fn then(&mut self, step: impl Into<Step>) {
        self.agenda.queued.push(step.into());
    }

    pub fn then_all(&mut self, steps: impl IntoIterator<Item: Into<Step>>) {
        self.agenda.queued.extend(steps.into_iter().map(Into::into));
    }

    /// The steps still on the agenda.
    pub fn pending(&self) -> &[Step] {
        &self.agenda.stack
    }

    pub fn ask(&mut self, side: Side, question: Question) {
        self.agenda.decision = Some(Decision { side, question });
    }
}

/// The battle's dice.
#[derive(Resource, Deref, DerefMut)]
pub struct Roller(pub Dice);

/// Each unit's entity, by id. A unit keeps it after leaving the table.
#[derive(Resource, Default)]
pub struct Roster(pub Vec<Entity>);

/// Write access to one component of any unit.
#[derive(SystemParam)]
pub struct Units<'w, 's, C: Component<Mutability = Mutable>> {
    roster: Res<'w, Roster>,
    touched: Res<'w, Touched>,
    query: Query<'w, 's, &'static mut C, With<Identity>>,
}

impl<C: Component<Mutability = Mutable>> Units<'_, '_, C> {
    pub fn of(&mut self, unit: UnitId) -> &mut C {
        self.touched.unit(unit);
        self.query.get_mut(self.roster.0[unit.index()]).expect("units have every unit component").into_inner()
    }
}

/// The units that the running step has written to. It is empty between steps, so is no part of a snapshot.
#[derive(Resource, Default)]
pub struct Touched(Mutex<Marks>);

#[derive(Default)]
pub struct Marks {
    pub units: Vec<UnitId>,
    /// The units in `units` whose figures may have moved or been killed.
    pub figures: Vec<UnitId>,
}

pub fn insert_sorted(units: &mut Vec<UnitId>, unit: UnitId) {
    if let Err(at) = units.binary_search(&unit) {
        units.insert(at, unit);
    }
}

impl Marks {
    pub fn with_figures(&mut self, unit: UnitId) {
        insert_sorted(&mut self.units, unit);
        insert_sorted(&mut self.figures, unit);
    }
}

impl Touched {
    /// A mutex is needed because several parameters of one system mark units, and only one could borrow mutably.
    fn lock(&self) -> MutexGuard<'_, Marks> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn marks(&mut self) -> &mut Marks {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn unit(&self, unit: UnitId) {
        insert_sorted(&mut self.lock().units, unit);
    }

    pub fn figures_of(&self, unit: UnitId) {
        self.lock().with_figures(unit);
    }
}
