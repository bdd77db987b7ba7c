//! The whole state of a battle as plain data, for undo, saves and search.

use crate::battle::core::agenda::Agenda;
use crate::battle::core::placing;
use crate::battle::core::prelude::*;
use crate::battle::core::referee::{Roster, Touched};
use crate::battle::modules::simultaneous::Written;

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub(in crate::battle) progress: Progress,
    pub(in crate::battle) decision: Option<Decision>,
    pub(in crate::battle) agenda: Vec<Step>,
    pub(in crate::battle) dice: Dice,
    pub units: Vec<UnitState>,
    pub(in crate::battle) written: Written,
}

impl Snapshot {
    pub fn opening(scenario: &Scenario, dice: Dice) -> Self {
        let (mut ids, scale) = ((0..).map(FigureId), Installed::scale(scenario.scale));
        let units = scenario.units.iter().map(|spec| {
            let mut state = UnitState::new(spec, ZoneOfControl(Inches::new(scale.facts().zone_of_control)));
            let person = |man| Person { man, loose_horse: None, horse_struck: false };
            state.person = spec.single.as_ref().map(|single| person(single.man.clone()));
            let figures = ids.by_ref().take(spec.figures as usize).map(|id| FigureState::new(id, spec.pose));
            // A reserve or a reinforcement has no figures, but uses up its ids.
            state.figures = figures.filter(|_| spec.reserve.is_none() && spec.arrives.is_none()).collect();
            state.allegiance.detached = spec.arrives.map_or(0, |_| spec.figures);
            state.presence.hidden = starts_hidden(scenario, spec);
            state
        });
        let first_steps = [Modules::opening(scenario), scale.opening()].concat();
        Self {
            progress: Progress { held: scenario.first_holders.clone(), ..Progress::default() },
            decision: None,
            agenda: first_steps.into_iter().chain([Step::BeginTurn(())]).rev().collect(),
            dice,
            units: units.collect(),
            written: Written::default(),
        }
    }

    pub fn belongs_to(&self, scenario: &Scenario) -> bool {
        self.units.len() == scenario.units.len() && self.progress.held.len() == scenario.objectives.len()
    }

    pub fn turn(&self) -> u32 {
        self.progress.turn
    }

    pub fn phase(&self) -> Phase {
        self.progress.phase
    }

    pub fn dice_rolled(&self) -> u64 {
        self.dice.rolled()
    }

    /// Replaces everything in `world` with this state.
    pub(in crate::battle) fn spawn(&self, world: &mut World) {
        // Bevy keeps a record of every removed component until this is called.
        world.clear_trackers();
        // Resources are entities too, so only our own are despawned.
        let mut ours = world.query_filtered::<Entity, Or<(With<Identity>, With<Figure>)>>();
        for entity in ours.iter(world).collect::<Vec<_>>() {
            world.despawn(entity);
        }
        let roster =
            (0..).map(UnitId).zip(&self.units).map(|(id, unit)| spawn_unit(world, id, unit)).collect();
        world.insert_resource(Roster(roster));
        world.resource_mut::<View>().units.clear();
        let touched = world.get_resource_or_init::<Touched>();
        (0..).take(self.units.len()).for_each(|id| touched.figures_of(UnitId(id)));
        world.insert_resource(self.progress.clone());
        world.insert_resource(self.written.clone());
        world.insert_resource(Roller(self.dice.clone()));
        world.insert_resource(Agenda {
            stack: self.agenda.clone(),
            decision: self.decision.clone(),
            ..Agenda::default()
        });
    }
}

pub(in crate::battle) fn spawn_unit(world: &mut World, id: UnitId, unit: &UnitState) -> Entity {
    let members = unit.figures.iter().map(|figure| {
        let mut entity = world.spawn((Figure { id: figure.id, unit: id }, Position(figure.pose)));
        if figure.struck {
            entity.insert(Struck);
        }
        if let Some(enemy) = figure.lapping {
            entity.insert(Lapping(enemy));
        }
        entity.id()
    });
    let members = Members(members.collect());
    let others = (Identity(id), Footprint::default(), unit.zone, JoinedUnit(unit.joined_to));
    world.spawn((others, members, placing::components(unit))).id()
}
