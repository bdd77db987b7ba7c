//! What a rule system is handed: the way to report and ask, the dice, and the units.

use super::agenda::{Agenda, Step};
use super::components::Identity;
use super::settle::Touched;
use super::{BattleEvent, Decision, Question};
use crate::rules::Dice;
use crate::scenario::{Side, UnitId};
use bevy::ecs::component::Mutable;
use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::{Deref, DerefMut};

/// How a system reports, asks, and says what comes next.
#[derive(SystemParam)]
pub struct Referee<'w> {
    agenda: ResMut<'w, Agenda>,
}

impl Referee<'_> {
    pub fn report(&mut self, event: BattleEvent) {
        self.agenda.events.push(event);
    }

    /// Runs `step` after this one and those it has already asked for, ahead of all else.
    pub fn then(&mut self, step: Step) {
        self.agenda.queued.push(step);
    }

    pub fn then_all(&mut self, steps: impl IntoIterator<Item = Step>) {
        self.agenda.queued.extend(steps);
    }

    /// Whether a question has been put by, to be asked again.
    pub fn is_interrupting(&self) -> bool {
        self.agenda.stack.iter().any(|step| matches!(step, Step::Resume(_)))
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
