//! Updates derived state after every step: footprints, contacts, figure positions and the view. Only the units that the
//! step changed are updated, so a step costs no more in a large battle than in a small one.

use bevy::ecs::query::QueryData;
use bevy::ecs::schedule::{
    IntoScheduleConfigs, LogLevel, Schedule, ScheduleBuildSettings, SingleThreadedExecutor,
};

use super::modules::ComponentsQuery;
use crate::battle::core::agenda::Agenda;
use crate::battle::core::prelude::*;
use crate::battle::core::referee::{Marks, Roster, Touched, insert_sorted};

pub struct SettleSchedule(Schedule);

impl SettleSchedule {
    pub fn new() -> Self {
        let mut schedule = Schedule::default();
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..Default::default()
        });
        schedule
            .add_systems((measure_units, note_contacts, recall_lappers, dress_ranks, update_view).chain());
        Self(schedule)
    }

    /// Returns whether the step changed any unit.
    pub fn run(&mut self, world: &mut World) -> bool {
        let touched = !world.resource_mut::<Touched>().marks().units.is_empty();
        if touched {
            self.0.run(world);
        }
        let (progress, view) = (world.resource::<Progress>(), world.resource::<View>());
        let progress = (*progress != view.progress).then(|| progress.clone());
        let decision = world.resource::<Agenda>().decision.clone();
        if progress.is_some() || decision != view.decision {
            let view = world.resource_mut::<View>().into_inner();
            view.decision = decision;
            progress.into_iter().for_each(|progress| view.progress = progress);
            if !view.scenario.has_terrain_changes(&view.progress.terrain_changes) {
                view.scenario = view.scenario.with_terrain_changes(&view.progress.terrain_changes);
            }
        }
        touched
    }
}

/// The components that give a unit's position and formation.
#[derive(QueryData)]
struct LayoutQuery {
    id: &'static Identity,
    position: &'static Position,
    members: &'static Members,
    ranks: &'static Ranks,
    single_figure: &'static SingleFigure,
}

impl LayoutQueryItem<'_, '_> {
    fn layout(&self, view: &View) -> Layout {
        let mounted = self.single_figure.0.as_ref().is_some_and(|person| person.man.mount.is_some());
        let troop = view.scenario.unit(self.id.0).troop_when(mounted);
        Layout::new(troop, self.members.0.len() as u32, self.ranks.files)
    }
}

fn measure_units(
    (view, roster): (Res<View>, Res<Roster>),
    mut touched: ResMut<Touched>,
    mut units: Query<(LayoutQuery, &JoinedUnit, &Presence, &Allegiance, &mut Footprint)>,
) {
    let Marks { units: touched, figures } = touched.marks();
    for &id in touched.iter() {
        let entity = roster.0[id.index()];
        let Ok((unit, joined_to, presence, allegiance, mut footprint)) = units.get_mut(entity) else {
            continue;
        };
        let now = (unit.position.0, unit.layout(&view), joined_to.0);
        if view.units.get(id.index()).is_none_or(|was| {
            (was.pose, was.layout, was.joined_to) != now
                || was.presence.aloft != presence.aloft
                || was.allegiance != *allegiance
        }) {
            footprint.0 = (!unit.members.0.is_empty() && joined_to.0.is_none()).then(|| now.1.body(now.0));
            insert_sorted(figures, id);
        }
    }
}

type ContactQuery = (&'static Identity, &'static Footprint, &'static Presence, &'static Allegiance);

/// Updates contacts between enemies that touch. An edge already recorded is kept, since the direction of the attack
/// decided it. A single figure's contacts are his locks.
fn note_contacts(
    (view, roster): (Res<View>, Res<Roster>),
    mut touched: ResMut<Touched>,
    footprints: Query<ContactQuery>,
    mut engagements: Query<&mut Engagement>,
) {
    let marks = touched.marks();
    let body = |id: UnitId| footprints.get(roster.0[id.index()]).ok().and_then(|unit| unit.1.0);
    let mut renew = |id: UnitId, disturbed: bool, others: &mut Vec<UnitId>| {
        let Ok(mut engagement) = engagements.get_mut(roster.0[id.index()]) else { return };
        let before = view.units.get(id.index()).map(|unit| &unit.engagement);
        if !disturbed && before == Some(&engagement) {
            return;
        }
        if view.scenario.is_skirmish() {
            engagement.locks.retain(|lock| body(id).and(body(lock.foe)).is_some());
            engagement.contacts = engagement.locks.iter().map(|lock| (lock.foe, side_struck(lock))).collect();
        } else {
            let contacts = body(id).map_or(Vec::new(), |own| {
                touching(&view, &footprints, (roster.0[id.index()], own), &engagement)
            });
            engagement.as_front.retain(|enemy| contacts.iter().any(|contact| contact.0 == *enemy));
            if contacts != engagement.contacts {
                (engagement.contacts, engagement.prefers) = (contacts, None);
            }
        }
        others.extend(before.into_iter().chain([&*engagement]).flat_map(|it| &it.contacts).map(|foe| foe.0));
    };
    let mut foes = Vec::new();
    marks.units.iter().for_each(|id| renew(*id, marks.figures.contains(id), &mut foes));
    for foe in foes {
        renew(foe, true, &mut Vec::new());
        insert_sorted(&mut marks.units, foe);
    }
}

fn side_struck(lock: &Lock) -> Aspect {
    if lock.role == Role::Defender && lock.rounds == 0 { lock.from } else { Aspect::Front }
}

fn touching(
    view: &View,
    footprints: &Query<ContactQuery>,
    (entity, body): (Entity, Rect),
    recorded: &Engagement,
) -> Vec<(UnitId, Aspect)> {
    let Ok((&Identity(id), _, own_place, own)) = footprints.get(entity) else { return Vec::new() };
    let touched = footprints.iter().filter_map(|(&Identity(other), footprint, place, allegiance)| {
        let is_enemy = || {
            let [ours, theirs] = [id, other].map(|id| view.scenario.unit(id));
            let (opposed, fight) = (theirs.side != ours.side, !ours.is_wagon && !theirs.is_wagon);
            let quarrel = own.quarrel == Some(other) || allegiance.quarrel == Some(id);
            (opposed == (own.turned == allegiance.turned) || quarrel)
                && own_place.aloft == place.aloft
                && fight
        };
        let theirs = footprint.0.filter(|theirs| other != id && body.touches(theirs) && is_enemy())?;
        let recorded = recorded.contacts.iter().find(|contact| contact.0 == other);
        Some(recorded.copied().unwrap_or_else(|| (other, body.edge_toward(&theirs))))
    });
    let mut contacts: Vec<_> = touched.collect();
    contacts.sort_by_key(|contact| contact.0);
    contacts
}

/// Figures that have lapped round rejoin the ranks once they, or their unit, no longer touch that enemy.
fn recall_lappers(
    mut commands: Commands,
    (view, roster): (Res<View>, Res<Roster>),
    mut touched: ResMut<Touched>,
    lappers: Query<(Entity, &Figure, &Position, &Lapping)>,
    units: Query<(&Footprint, &Engagement)>,
) {
    let marks = touched.marks();
    for (entity, figure, position, lapping) in &lappers {
        let pair = [figure.unit, lapping.0];
        if pair.iter().all(|id| marks.units.binary_search(id).is_err()) {
            continue;
        }
        let Ok([(own, engagement), (enemy, _)]) = units.get_many(pair.map(|id| roster.0[id.index()])) else {
            continue;
        };
        let base = view.scenario.unit(figure.unit).base(position.0);
        let holds = engagement.contacts.iter().any(|contact| contact.0 == lapping.0)
            && enemy.0.is_some_and(|enemy| enemy.touches(&base) && !enemy.overlaps(&base))
            && own.0.is_some_and(|own| !own.overlaps(&base));
        if !holds {
            commands.entity(entity).remove::<Lapping>();
            marks.with_figures(figure.unit);
        }
    }
}

fn dress_ranks(
    (view, roster): (Res<View>, Res<Roster>),
    mut touched: ResMut<Touched>,
    units: Query<(LayoutQuery, &Footprint), Without<Figure>>,
    mut figures: Query<&mut Position, (With<Figure>, Without<Lapping>)>,
) {
    let disturbed = touched.marks().figures.iter().map(|id| roster.0[id.index()]);
    for (unit, footprint) in units.iter_many(disturbed) {
        let Some(body) = footprint.0 else { continue };
        let (layout, facing) = (unit.layout(&view), unit.position.0.facing);
        for (index, &member) in (0..).zip(&unit.members.0) {
            if let Ok(mut figure) = figures.get_mut(member) {
                figure.0 = Pose::new(layout.cell(&body, layout.place(index)).front(), facing);
            }
        }
    }
}

#[derive(QueryData)]
struct UnitQuery {
    id: &'static Identity,
    position: &'static Position,
    members: &'static Members,
    ranks: &'static Ranks,
    zone: &'static ZoneOfControl,
    activity: &'static Activity,
    history: &'static History,
    stamina: &'static Stamina,
    morale: &'static MoraleState,
    engagement: &'static Engagement,
    joined_to: &'static JoinedUnit,
    single_figure: &'static SingleFigure,
    injuries: &'static Injuries,
    presence: &'static Presence,
    pace_effects: &'static PaceEffects,
    allegiance: &'static Allegiance,
    used_up: &'static UsedUp,
    modules: ComponentsQuery,
}

fn update_view(
    view: ResMut<View>,
    roster: Res<Roster>,
    mut touched: ResMut<Touched>,
    units: Query<UnitQuery>,
    figures: Query<(&Figure, &Position, Has<Struck>, Option<&Lapping>)>,
) {
    let (view, marks) = (view.into_inner(), touched.marks());
    for unit in units.iter_many(marks.units.drain(..).map(|id| roster.0[id.index()])) {
        let id = unit.id.0;
        let disturbed = marks.figures.binary_search(&id).is_ok();
        let is_new = id.index() == view.units.len();
        let take = |was: &mut Unit| std::mem::take(&mut was.state.figures);
        let mut kept = if is_new { Vec::new() } else { view.units.change(id, take) };
        if disturbed {
            kept.clear();
            kept.extend(figures.iter_many(&unit.members.0).map(|(figure, position, struck, lapping)| {
                FigureState { id: figure.id, pose: position.0, struck, lapping: lapping.map(|at| at.0) }
            }));
        }
        let state = UnitState {
            pose: unit.position.0,
            ranks: *unit.ranks,
            zone: *unit.zone,
            activity: unit.activity.clone(),
            history: *unit.history,
            fatigue: unit.stamina.0,
            morale: *unit.morale,
            engagement: unit.engagement.clone(),
            joined_to: unit.joined_to.0,
            person: unit.single_figure.0.clone(),
            figures: kept,
            injuries: *unit.injuries,
            presence: *unit.presence,
            pace_effects: *unit.pace_effects,
            allegiance: unit.allegiance.clone(),
            used_up: *unit.used_up,
            modules: unit.modules.into(),
        };
        if is_new {
            view.units.push(Unit::new(id, view.scenario.units[id.index()].clone(), state));
        } else {
            view.units.change(id, |was| if disturbed { was.change_to(state) } else { was.state = state });
        }
    }
    marks.figures.clear();
}
