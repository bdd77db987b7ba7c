//! What follows from every step: footprints, contacts, each figure's place, and the view of it all.

use bevy::ecs::query::QueryData;
use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor};

use super::agenda::{Agenda, Roster};
use super::prelude::*;
use super::snapshot::{FigureState, UnitState};
use super::turn::Progress;
use crate::rules::man_to_man::Role;
use crate::scenario::Layout;

pub fn schedule() -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..Default::default()
    });
    schedule.add_systems((measure_units, note_contacts, recall_lappers, dress_ranks, survey).chain());
    schedule
}

/// What says where a unit stands, and how it is drawn up.
type Drawn = (&'static Identity, &'static Position, &'static Members, &'static Ranks, &'static Kit);

fn layout(view: &View, unit: &Identity, members: &Members, ranks: &Ranks, kit: &Kit) -> Layout {
    let mounted = kit.0.as_ref().is_some_and(|person| person.man.mount.is_some());
    Layout::new(view.scenario.unit(unit.0).troop_when(mounted), members.0.len() as u32, ranks.files)
}

fn measure_units(view: Res<View>, mut units: Query<(Drawn, &Escort, &mut Footprint)>) {
    for ((unit, position, members, ranks, kit), escort, mut footprint) in &mut units {
        let on_table = !members.0.is_empty() && escort.0.is_none();
        footprint.0 = on_table.then(|| layout(&view, unit, members, ranks, kit).body(position.0));
    }
}

/// Enemies that touch are in contact. An edge already on record stands, since an attack's sector decides it.
/// Single figures are in contact with those whom they are locked with.
fn note_contacts(
    view: Res<View>,
    roster: Res<Roster>,
    footprints: Query<(&Identity, &Footprint)>,
    mut engagements: Query<(&Identity, &Footprint, &mut Engagement)>,
) {
    let standing =
        footprints.iter_many(&roster.0).filter_map(|(unit, footprint)| Some((unit.0, footprint.0?)));
    let standing: Vec<_> = standing.map(|(id, body)| (id, view.scenario.unit(id).side, body)).collect();
    for (unit, footprint, mut engagement) in &mut engagements {
        if view.scenario.is_skirmish() {
            engagement
                .bouts
                .retain(|bout| footprint.0.is_some() && standing.iter().any(|other| other.0 == bout.foe));
            let side_struck = |bout: &Bout| {
                if bout.role == Role::Defender && bout.rounds == 0 { bout.from } else { Aspect::Front }
            };
            engagement.contacts = engagement.bouts.iter().map(|bout| (bout.foe, side_struck(bout))).collect();
            continue;
        }
        let side = view.scenario.unit(unit.0).side;
        let touched = standing.iter().filter(|other| other.1 != side).filter_map(|&(enemy, _, theirs)| {
            let body = footprint.0.filter(|body| body.touches(&theirs))?;
            let recorded = engagement.contacts.iter().find(|contact| contact.0 == enemy);
            Some(recorded.copied().unwrap_or_else(|| (enemy, body.edge_toward(&theirs))))
        });
        let contacts: Vec<_> = touched.collect();
        if contacts != engagement.contacts {
            engagement.contacts = contacts;
            engagement.prefers = None;
        }
    }
}

/// Figures that have lapped round rejoin the ranks once they, or their unit, no longer touch that enemy.
fn recall_lappers(
    mut commands: Commands,
    view: Res<View>,
    roster: Res<Roster>,
    lappers: Query<(Entity, &Figure, &Position, &Lapping)>,
    units: Query<(&Footprint, &Engagement)>,
) {
    for (entity, figure, position, lapping) in &lappers {
        let Ok([(own, engagement), (enemy, _)]) =
            units.get_many([figure.unit, lapping.0].map(|id| roster.0[id.index()]))
        else {
            continue;
        };
        let base = view.scenario.unit(figure.unit).base(position.0);
        let holds = engagement.contacts.iter().any(|contact| contact.0 == lapping.0)
            && enemy.0.is_some_and(|enemy| enemy.touches(&base) && !enemy.overlaps(&base))
            && own.0.is_some_and(|own| !own.overlaps(&base));
        if !holds {
            commands.entity(entity).remove::<Lapping>();
        }
    }
}

fn dress_ranks(
    view: Res<View>,
    units: Query<(Drawn, &Footprint), Without<Figure>>,
    mut figures: Query<&mut Position, (With<Figure>, Without<Lapping>)>,
) {
    for ((unit, position, members, ranks, kit), footprint) in &units {
        let Some(body) = footprint.0 else { continue };
        let layout = layout(&view, unit, members, ranks, kit);
        for (index, &member) in (0..).zip(&members.0) {
            if let Ok(mut figure) = figures.get_mut(member) {
                figure.0 = Pose::new(layout.cell(&body, layout.place(index)).front(), position.0.facing);
            }
        }
    }
}

#[derive(QueryData)]
struct Surveyed {
    id: &'static Identity,
    position: &'static Position,
    members: &'static Members,
    ranks: &'static Ranks,
    zone: &'static ZoneOfControl,
    activity: &'static Activity,
    history: &'static History,
    stamina: &'static Stamina,
    nerve: &'static Nerve,
    engagement: &'static Engagement,
    escort: &'static Escort,
    kit: &'static Kit,
}

fn survey(
    mut view: ResMut<View>,
    (roster, progress, agenda): (Res<Roster>, Res<Progress>, Res<Agenda>),
    units: Query<Surveyed>,
    figures: Query<(&Figure, &Position, Has<Struck>, Option<&Lapping>)>,
) {
    let surveyed = units.iter_many(&roster.0).map(|unit| {
        let figures = figures.iter_many(&unit.members.0).map(|(figure, position, struck, lapping)| {
            FigureState { id: figure.id, pose: position.0, struck, lapping: lapping.map(|lapping| lapping.0) }
        });
        let state = UnitState {
            pose: unit.position.0,
            ranks: *unit.ranks,
            zone: *unit.zone,
            activity: unit.activity.clone(),
            history: *unit.history,
            fatigue: unit.stamina.0,
            nerve: *unit.nerve,
            engagement: unit.engagement.clone(),
            escort: unit.escort.0,
            person: unit.kit.0.clone(),
            figures: figures.collect(),
        };
        Unit::new(unit.id.0, view.scenario.units[unit.id.0.index()].clone(), state)
    });
    view.units = surveyed.collect();
    view.progress.clone_from(&progress);
    view.decision.clone_from(&agenda.decision);
}
