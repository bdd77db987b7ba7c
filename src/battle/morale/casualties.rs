//! Taking losses, and the check for excess casualties.

use bevy::ecs::system::SystemParam;

use super::morale_check;
use crate::battle::agenda::Roster;
use crate::battle::prelude::*;
use crate::battle::settle::Touched;
use crate::rules::checks::{self, Losses};
use crate::rules::{Modifier, Reason};

/// Marks figures as killed. They stay until losses are taken.
#[derive(SystemParam)]
pub struct Reaper<'w, 's> {
    roster: Res<'w, Roster>,
    touched: Res<'w, Touched>,
    members: Query<'w, 's, &'static Members>,
    unhurt: Query<'w, 's, (Entity, &'static Figure), Without<Struck>>,
    commands: Commands<'w, 's>,
}

impl Reaper<'_, '_> {
    /// Losses come off the rearmost rank, never more than the unit has.
    pub fn strike_rearmost(&mut self, unit: UnitId, kills: u32) -> Vec<FigureId> {
        self.touched.figures_of(unit);
        let members = self.members.get(self.roster.0[unit.index()]).map_or(&[][..], |members| &members.0);
        let victims = self.unhurt.iter_many(members.iter().rev()).take(kills as usize);
        let strike = |(entity, figure): (Entity, &Figure)| {
            self.commands.entity(entity).insert(Struck);
            figure.id
        };
        victims.map(strike).collect()
    }
}

pub fn take_losses(
    _: In<()>,
    view: Res<View>,
    mut members: Units<Members>,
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
        gaps.extend(unit.foes().map(|foe| Step::CloseUp((foe, unit.id))));
    }
    referee.then_all(gaps);
    let unseated =
        view.in_order().filter(|unit| unit.person.as_ref().is_some_and(|person| person.horse_struck));
    referee.then_all(unseated.map(|unit| Step::Throw((unit.id, None, true))));
}

pub fn remove_unit(
    In((id, fate)): In<(UnitId, Fate)>,
    view: Res<View>,
    mut members: Units<Members>,
    mut nerves: Units<Nerve>,
    mut commands: Commands,
    mut referee: Referee,
) {
    let unit = &view[id];
    if unit.nerve.fate.is_some() {
        return;
    }
    *nerves.of(id) = Nerve { fate: Some(fate), ..Nerve::default() };
    for member in members.of(id).0.drain(..) {
        commands.entity(member).despawn();
    }
    referee.report(BattleEvent::Removed { unit: id, fate });
    if unit.troop().is_commander() {
        referee.then_all(view.army(unit.side()).map(|unit| Step::CheckWithoutCommander(unit.id)));
    } else if let Some(commander) =
        view.commander(unit.side()).filter(|commander| commander.escort == Some(id))
    {
        referee.then(Step::Remove((commander.id, Fate::LostWithUnit)));
    }
}

fn takes_checks(unit: &Unit) -> bool {
    unit.is_standing() && !unit.troop().is_lone()
}

fn roll(view: &View, unit: &Unit, commander_lost: bool, cup: &mut Cup, referee: &mut Referee) {
    let shaken = commander_lost.then_some(Modifier(-2, Reason::CommanderLost));
    let roll = morale_check(view, unit, unit.troop().morale.needs).with(shaken).roll(&mut cup.0);
    if !roll.passed() {
        referee.then(Step::Remove((unit.id, Fate::FailedCheck)));
    }
    referee.report(BattleEvent::CasualtyCheck { unit: unit.id, lost: unit.lost(), commander_lost, roll });
}

pub fn check_casualties(
    In(id): In<UnitId>,
    view: Res<View>,
    mut nerves: Units<Nerve>,
    mut cup: ResMut<Cup>,
    mut referee: Referee,
) {
    let unit = &view[id];
    match checks::weigh_losses(unit.troop(), unit.lost(), unit.muster.figures) {
        _ if !takes_checks(unit) => {}
        Losses::Ruinous => referee.then(Step::Remove((id, Fate::RuinousLosses))),
        Losses::Excess if !unit.nerve.checked => {
            nerves.of(id).checked = true;
            roll(&view, unit, false, &mut cup, &mut referee);
        }
        Losses::Excess | Losses::Bearable => {}
    }
}

pub fn check_without_commander(
    In(id): In<UnitId>,
    view: Res<View>,
    mut cup: ResMut<Cup>,
    mut referee: Referee,
) {
    if takes_checks(&view[id]) {
        roll(&view, &view[id], true, &mut cup, &mut referee);
    }
}

/// The chance that a unit is still on the table after its next check for casualties.
pub fn chance_to_stay(view: &View, unit: &Unit) -> f64 {
    match checks::weigh_losses(unit.troop(), unit.lost(), unit.muster.figures) {
        _ if !takes_checks(unit) => 1.0,
        Losses::Ruinous => 0.0,
        Losses::Excess if !unit.nerve.checked => morale_check(view, unit, unit.troop().morale.needs).chance(),
        Losses::Excess | Losses::Bearable => 1.0,
    }
}
