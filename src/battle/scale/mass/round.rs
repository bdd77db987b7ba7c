//! A round of melee.

use super::MassStep;
use crate::battle::core::melee::{self, clash, fighters};
use crate::battle::core::movement::charge::left_to_run;
use crate::battle::core::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub units: Vec<UnitId>,
    /// Rounds already fought in a row this turn, under `rounds=repeat`.
    pub repeats: u32,
}

impl Round {
    pub fn first(units: Vec<UnitId>) -> Self {
        Self { units, repeats: 0 }
    }

    /// `unit`, the enemies it touches, and whoever is linked to them and has not fought this turn.
    pub fn around(view: &View, unit: &Unit) -> Self {
        let follows = |id, foe| id == unit.id || !view[id].activity.fought || !view[foe].activity.fought;
        let units = melee::linked(view, [unit.id], follows);
        Self::first(view.sorted(&units).iter().map(|unit| unit.id).collect())
    }

    fn enemies<'a>(&self, view: &'a View, unit: &Unit) -> Vec<&'a Unit> {
        unit.foes().filter(|foe| self.units.contains(foe)).map(|foe| &view[foe]).collect()
    }

    /// The units that still have an enemy in this melee.
    fn fighting<'a>(&self, view: &'a View) -> Vec<&'a Unit> {
        self.units.iter().map(|&id| &view[id]).filter(|unit| !self.enemies(view, unit).is_empty()).collect()
    }
}

/// A round's results, measured before its losses are removed.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub repeats: u32,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub unit: UnitId,
    pub enemies: Vec<UnitId>,
    /// The figures that count for morale.
    pub counted: u32,
    pub lost: u32,
    pub away: Angle,
    /// It was fleeing, and failed to rally against the attack.
    pub helpless: bool,
    /// The Fantasy Combat Table drove it back.
    pub driven_back: bool,
    /// It has turned on a friend, so is counted against its own side.
    pub renegade: bool,
}

pub fn next_melee(_: In<()>, view: Res<View>, mut referee: Referee) {
    // A charger whose enemy has fled or been carried off in a rout wins without fighting a round.
    let unopposed = |unit: &&Unit| unit.charging().is_some() && left_to_run(unit).is_some();
    if let Some(victor) = view.in_order().find(unopposed) {
        return referee.then_all([MassStep::OfferRunOn(victor.id), MassStep::NextMelee(())]);
    }
    let mut melees: Vec<Vec<UnitId>> = Vec::new();
    for unit in view.in_order().filter(|unit| unit.in_melee() && !unit.activity.fought) {
        if !melees.iter().any(|units| units.contains(&unit.id)) {
            melees.push(Round::around(&view, unit).units);
        }
    }
    match &melees[..] {
        [] => return,
        [only] => referee.then(MassStep::BeginRound(Round::first(only.clone()))),
        _ => referee.ask(view.progress.first_mover.unwrap_or_default(), Question::NextMelee { melees }),
    }
    referee.then(MassStep::NextMelee(()));
}

pub fn begin_round(
    In(round): In<Round>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    for &unit in &round.units {
        activities.of(unit).fought = true;
    }
    let those = |test: fn(&Unit) -> bool| {
        round.fighting(&view).into_iter().filter(move |unit| test(unit)).map(|unit| unit.id)
    };
    referee.then_all(Modules::round_begins(&view, &those(|_| true).collect::<Vec<_>>()));
    referee.then_all(those(Unit::is_fleeing).map(Step::RallyUnderAttack));
    referee.then_all(those(|unit| unit.engagement.rounds > 0).map(MassStep::OfferLap));
    referee.then_all(those(|unit| unit.engagement.contacts.len() > 1).map(MassStep::OfferAssignment));
    referee.then(MassStep::Fight(round));
}

/// Asks which enemy the figures that touch two will fight. Asked again only when the unit's contacts change.
pub fn offer_assignment(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let enemies = fighters::contested(&view, &view[id]);
    if enemies.len() > 1 && view[id].engagement.prefers.is_none() {
        referee.ask(view[id].side(), Question::Assign { unit: id, enemies });
    }
}

pub fn assign(In((unit, enemy)): In<Pair>, mut engagements: Units<Engagement>) {
    engagements.of(unit).prefers = Some(enemy);
}

/// Both sides roll before any losses come off.
pub fn fight(In(round): In<Round>, view: Res<View>, mut casualties: Casualties, mut referee: Referee) {
    let units = round.fighting(&view);
    let attacks = units.iter().flat_map(|unit| fighters::attacks(&view, unit, &round.enemies(&view, unit)));
    let attacks = fighters::pooled(&view, attacks);
    let unit_losses = clash::roll(&view, &units, &attacks, &mut casualties, &mut referee);
    let parts = units.iter().zip(unit_losses).map(|(unit, loss)| Part {
        unit: unit.id,
        enemies: round.enemies(&view, unit).iter().map(|enemy| enemy.id).collect(),
        counted: fighters::morale_figures(&view, unit),
        lost: loss.lost,
        away: loss
            .driven_back
            .map_or_else(|| fighters::line_of_retreat(&view, unit), |by| melee::away_from(&view, unit, by)),
        helpless: unit.is_fleeing(),
        driven_back: loss.driven_back.is_some(),
        renegade: view.melee_side(unit) != unit.side(),
    });
    let report = Report { repeats: round.repeats, parts: parts.collect() };
    referee.then(Step::TakeLosses(()));
    referee.then(Step::UpdatePace(()));
    referee.then_all(Modules::after_blows(&view, &round.units));
    referee.then_all([MassStep::PostMelee(report.clone()), MassStep::AfterRound(report)]);
}
