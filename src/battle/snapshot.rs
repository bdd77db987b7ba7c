//! The whole state of a battle as plain data, for undo, saves and search.

use crate::battle::Decision;
use crate::battle::agenda::Agenda;
use crate::battle::fantasy::invisibility;
use crate::battle::field::baggage;
use crate::battle::prelude::*;
use crate::battle::referee::Roster;
use crate::battle::settle::Touched;
use crate::battle::simultaneous::Written;
use crate::battle::skirmish::engagement::Locking;
use crate::battle::turn::Progress;
use crate::rules::{Dice, Fatigue};
use crate::scenario::{Layout, Scenario, UnitSpec};

/// Inches, for a unit and for a single figure.
const ZONE_OF_CONTROL: [f64; 2] = [1.0, 3.0];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub(super) progress: Progress,
    pub(super) decision: Option<Decision>,
    pub(super) agenda: Vec<Step>,
    pub(super) dice: Dice,
    pub(super) units: Vec<UnitState>,
    #[serde(default, skip_serializing_if = "Written::is_blank")]
    pub(super) written: Written,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnitState {
    pub pose: Pose,
    pub ranks: Ranks,
    pub zone: ZoneOfControl,
    pub activity: Activity,
    pub history: History,
    pub fatigue: Fatigue,
    pub nerve: MoraleState,
    pub engagement: Engagement,
    /// For a commander, the unit that he has joined.
    pub escort: Option<UnitId>,
    pub figures: Vec<FigureState>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub person: Option<Person>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub hurts: Injuries,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub presence: Presence,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub tempo: PaceEffects,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub service: Service,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub used_up: Spent,
}

pub(super) fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FigureState {
    pub id: FigureId,
    pub pose: Pose,
    pub struck: bool,
    pub lapping: Option<UnitId>,
}

impl UnitState {
    pub(super) fn layout(&self, spec: &UnitSpec) -> Layout {
        let mounted = self.person.as_ref().is_some_and(|person| person.man.mount.is_some());
        Layout::new(spec.troop_when(mounted), self.figures.len() as u32, self.ranks.files)
    }
}

impl Snapshot {
    pub(super) fn opening(scenario: &Scenario, dice: Dice) -> Self {
        let mut ids = (0..).map(FigureId);
        let units = scenario.units.iter().map(|spec| {
            let figure = |id| FigureState { id, pose: spec.pose, struck: false, lapping: None };
            UnitState {
                pose: spec.pose,
                ranks: Ranks { formation: spec.formation, files: spec.files, changing: None },
                zone: ZoneOfControl(Inches::new(ZONE_OF_CONTROL[usize::from(spec.single.is_some())])),
                activity: Activity::default(),
                history: History::default(),
                fatigue: Fatigue::default(),
                nerve: MoraleState::default(),
                engagement: Engagement::default(),
                escort: None,
                person: spec.single.as_ref().map(|single| Person {
                    man: single.man.clone(),
                    loose_horse: None,
                    horse_struck: false,
                }),
                figures: ids
                    .by_ref()
                    .take(spec.figures as usize)
                    .map(figure)
                    .filter(|_| spec.reserve.is_none())
                    .collect(),
                hurts: Injuries::default(),
                presence: Presence {
                    hidden: invisibility::starts_hidden(scenario, spec),
                    ..Presence::default()
                },
                tempo: PaceEffects::default(),
                service: Service::default(),
                used_up: Spent::default(),
            }
        });
        Self {
            progress: Progress { held: scenario.first_holders.clone(), ..Progress::default() },
            decision: None,
            // Men who are set down within reach of each other begin locked.
            agenda: [Step::BeginTurn(())]
                .into_iter()
                .chain(scenario.is_skirmish().then_some(Step::Lock(Locking::Any)))
                .chain(scenario.is_fantasy.then_some(Step::RankCasters(())))
                .chain(
                    [Side::Blue, Side::Red]
                        .into_iter()
                        .filter(|_| baggage::is_played(scenario))
                        .map(Step::AskForBaggage),
                )
                .collect(),
            dice,
            units: units.collect(),
            written: Written::default(),
        }
    }

    /// Adds any reserves that were not yet provided for when it was saved.
    pub fn make_up_reserves(&mut self, scenario: &Scenario) {
        let missing = scenario.units.get(self.units.len()..).unwrap_or_default();
        if !missing.is_empty() && missing.iter().all(|unit| unit.reserve.is_some()) {
            self.units.extend(Self::opening(scenario, Dice::seeded(0)).units.split_off(self.units.len()));
        }
    }

    pub fn belongs_to(&self, scenario: &Scenario) -> bool {
        self.units.len() == scenario.units.len() && self.progress.held.len() == scenario.objectives.len()
    }

    pub fn turn(&self) -> u32 {
        self.progress.turn
    }

    pub fn phase(&self) -> super::Phase {
        self.progress.phase
    }

    pub fn dice_rolled(&self) -> u64 {
        self.dice.rolled()
    }

    /// Replaces everything in `world` with this state.
    pub(super) fn spawn(&self, world: &mut World) {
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

pub(super) fn spawn_unit(world: &mut World, id: UnitId, unit: &UnitState) -> Entity {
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
    let place = (Position(unit.pose), Footprint::default(), unit.ranks, unit.zone, Escort(unit.escort));
    let condition = (unit.activity.clone(), unit.history, Stamina(unit.fatigue), unit.nerve);
    let fortune = (unit.hurts, unit.presence, unit.tempo, unit.service.clone(), unit.used_up);
    world
        .spawn((
            Identity(id),
            members,
            place,
            condition,
            fortune,
            unit.engagement.clone(),
            Kit(unit.person.clone()),
        ))
        .id()
}
