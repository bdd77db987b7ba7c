//! Killing figures, and taking them and their units off the table.

use super::prelude::*;
use super::referee::{Roster, Touched};
use crate::rules::fantasy::harm;
use bevy::ecs::system::SystemParam;

/// Marks figures as killed. They stay until losses are taken.
#[derive(SystemParam)]
pub struct Casualties<'w, 's> {
    roster: Res<'w, Roster>,
    touched: Res<'w, Touched>,
    members: Query<'w, 's, &'static Members>,
    unhurt: Query<'w, 's, (Entity, &'static Figure), Without<Struck>>,
    commands: Commands<'w, 's>,
    injuries: Units<'w, 's, Injuries>,
}

impl Casualties<'_, '_> {
    /// Losses come off the rearmost rank, never more than the unit has.
    pub fn strike_rearmost(&mut self, unit: UnitId, kills: u32) -> Vec<FigureId> {
        let members = self.members.get(self.roster.0[unit.index()]).map_or(&[][..], |members| &members.0);
        self.touched.figures_of(unit);
        let victims = self.unhurt.iter_many(members.iter().rev()).take(kills as usize);
        let strike = |(entity, figure): (Entity, &Figure)| {
            self.commands.entity(entity).insert(Struck);
            figure.id
        };
        victims.map(strike).collect()
    }

    pub fn strike(&mut self, unit: &Unit, figure: FigureId) {
        self.touched.figures_of(unit.id);
        let members = self.members.get(self.roster.0[unit.id.index()]).map_or(&[][..], |members| &members.0);
        if let Some((entity, _)) = self.unhurt.iter_many(members).find(|member| member.1.id == figure) {
            self.commands.entity(entity).insert(Struck);
        }
    }

    /// Kills the rearmost figures of one of a mixed unit's types.
    pub fn strike_of_type(&mut self, unit: &Unit, of_type: usize, kills: u32) -> Vec<FigureId> {
        let figures =
            unit.figures.iter().rev().filter(|figure| !figure.struck && unit.type_of(figure.id) == of_type);
        figures
            .take(kills as usize)
            .map(|figure| figure.id)
            .inspect(|&figure| self.strike(unit, figure))
            .collect()
    }

    /// Applies kills by ordinary troops, which are only hits on a fantastic figure, and `outright` more that always kill.
    /// Returns the dead and any event.
    pub fn wound(&mut self, unit: &Unit, hits: u32, outright: u32) -> (Vec<FigureId>, Option<BattleEvent>) {
        let (killed, wounds) = harm::of_hits(unit.troop(), unit.strength(), unit.injuries.wounds, hits);
        let report = (hits > 0 && unit.troop().fantastic().is_some()).then(|| {
            self.injuries.of(unit.id).wounds = wounds;
            BattleEvent::Hits { unit: unit.id, hits, wounds, killed }
        });
        (self.strike_rearmost(unit.id, killed + outright), report)
    }
}

pub fn take_losses(
    _: In<()>,
    view: Res<View>,
    mut members: Units<Members>,
    mut activities: Units<Activity>,
    struck: Query<(), With<Struck>>,
    mut commands: Commands,
    mut referee: Referee,
) {
    let mut gaps = Vec::new();
    for unit in view.in_order().filter(|unit| unit.figures.iter().any(|figure| figure.struck)) {
        let members = &mut members.of(unit.id).0;
        for dead in members.extract_if(.., |member| struck.contains(*member)) {
            commands.entity(dead).despawn();
        }
        let figures =
            unit.figures.iter().filter(|figure| figure.struck).map(|figure| (figure.id, figure.pose));
        referee.report(BattleEvent::Fell { unit: unit.id, figures: figures.collect() });
        if members.is_empty() {
            referee.then(Step::Remove((unit.id, Fate::Destroyed)));
        }
        gaps.extend(view.scale().close_gaps(unit));
    }
    referee.then_all(gaps);
    for unit in view.in_order() {
        let Some((heading, routed)) = unit.activity.blown else { continue };
        let activity = activities.of(unit.id);
        (activity.blown, activity.thrown) = (None, true);
        referee.then(match routed {
            true => {
                Break::step(unit.id, FleeingKind::Rout, heading, MoraleResult::Routs.moves(view.options()))
            }
            false => Step::FallBack((unit.id, heading, 1.0)),
        });
    }
    referee.then_all(view.scale().after_losses(&view));
}

pub fn remove_unit(
    In((id, fate)): In<(UnitId, Fate)>,
    view: Res<View>,
    mut members: Units<Members>,
    (mut morales, mut allegiances): (Units<MoraleState>, Units<Allegiance>),
    mut commands: Commands,
    mut referee: Referee,
) {
    let unit = &view[id];
    if unit.morale.fate.is_some() || unit.presence.unknown.is_some() {
        return;
    }
    if !fate.is_a_loss() {
        allegiances.of(id).detached += unit.strength();
    }
    *morales.of(id) = MoraleState { fate: Some(fate), ..MoraleState::default() };
    for member in members.of(id).0.drain(..) {
        commands.entity(member).despawn();
    }
    referee.report(BattleEvent::Removed { unit: id, fate });
    if unit.troop().is_commander() && !fate.has_got_away() {
        let his = view.army(unit.side()).filter(|it| unit.commands(it));
        referee.then_all(his.map(|it| Step::CheckWithoutCommander(it.id)));
    }
    // A roc's passenger dies with it only if it is killed in the air.
    let set_down = unit.troop().carries().is_some() && !unit.is_aloft() && !fate.has_got_away();
    for rider in view.units.iter().filter(|rider| rider.joined_to == Some(id) && rider.is_alive()) {
        let pose = Pose::centered(unit.body.center, unit.pose.facing, rider.layout.depth());
        referee.then(if set_down {
            Step::LeaveUnit((rider.id, pose))
        } else {
            Step::Remove((rider.id, if fate.has_got_away() { fate } else { Fate::LostWithUnit }))
        });
    }
}

pub fn detach(
    In((id, figures, why)): In<(UnitId, u32, Detachment)>,
    mut members: Units<Members>,
    (mut allegiances, mut injuries): (Units<Allegiance>, Units<Injuries>),
    mut commands: Commands,
    mut referee: Referee,
) {
    let members = &mut members.of(id).0;
    let figures = figures.min(members.len() as u32);
    if figures == 0 {
        return;
    }
    members.drain(members.len() - figures as usize..).for_each(|member| commands.entity(member).despawn());
    allegiances.of(id).detached += if why.is_a_loss() { 0 } else { figures };
    if why == Detachment::Paralyzed {
        (injuries.of(id).paralyzed, injuries.of(id).numbed) = Default::default();
    }
    referee.report(BattleEvent::Detached { unit: id, figures, why });
    let fate = if why == Detachment::Stragglers { Fate::FailedCheck } else { Fate::Surrendered };
    referee.then_all(members.is_empty().then_some(Step::Remove((id, fate))));
}
