//! Longbowmen's stakes: planting them, and what they do to charging horse.

mod saved;

use crate::battle::core::prelude::*;
use crate::rules::options::StakesEffect;
use crate::rules::sum_of;
use crate::scenario::Patch;

steps! {
    StakesStep:
    PlantStakes(UnitId) => plant,
    KeepPlanting(UnitId) => keep_planting,
    FinishStakes(UnitId) => finish,
    Impale(UnitId) => impale; rolls(30, |unit| unit.0),
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Stakes {
    pub planted: bool,
    /// The turn in which the unit began planting, while it is still planting.
    pub planting: Option<u32>,
}

options! { "stakes" played: Extra }

pub struct Plugin;

impl Hooks for Plugin {
    fn turn_begins(view: &View) -> Vec<Step> {
        let planting = view.on_table().filter(|unit| unit.modules.stakes.planting.is_some());
        to_steps(planting.map(|unit| StakesStep::KeepPlanting(unit.id)))
    }

    fn turn_ends(view: &View) -> Vec<Step> {
        let plants = |unit: &&Unit| unit.modules.stakes.planting.is_some() || has_any(view, unit);
        to_steps(view.on_table().filter(plants).map(|unit| StakesStep::FinishStakes(unit.id)))
    }

    fn special_moves(view: &View, unit: &Unit) -> Vec<SpecialMove> {
        has_any(view, unit).then_some(SpecialMove::PlantStakes).into_iter().collect()
    }

    fn plan_special_move(view: &View, unit: &Unit, kind: SpecialMove) -> Option<Legal<Plan>> {
        (kind == SpecialMove::PlantStakes).then(|| may_plant(view, unit).map(|()| Plan::Do(unit.id, kind)))
    }

    fn special_move(unit: UnitId, special_move: SpecialMove) -> Option<Step> {
        (special_move == SpecialMove::PlantStakes).then(|| StakesStep::PlantStakes(unit).into())
    }

    fn draft_special_move(state: &mut UnitState, special_move: SpecialMove) {
        if special_move == SpecialMove::PlantStakes {
            state.activity.set_idle();
        }
    }

    fn after_charge(unit: UnitId) -> Vec<Step> {
        to_steps([StakesStep::Impale(unit)])
    }

    fn play_back(table: &mut Rebuild, event: &BattleEvent) {
        let at_once = table.view.options().stakes_effect == StakesEffect::Bar;
        let unit = match *event {
            BattleEvent::Did { unit, special_move: SpecialMove::PlantStakes } if at_once => unit,
            BattleEvent::Module(ModuleEvent::Stakes(Event::Planted { unit, done: true })) => unit,
            _ => return,
        };
        // The event does not record where the stakes are, so find them in the final position.
        let (front, planted) = (table.view[unit].pose.at(), &mut table.progress.terrain_changes.added);
        let mut unplanted =
            table.end.terrain_changes.added.iter().copied().filter(|patch| !planted.contains(patch));
        let own = unplanted.find(|patch| patch.pose.at().distance(front) < 1.0);
        planted.extend(own);
        table.unit(unit).modules.stakes.planted = true;
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// Two turns of planting stakes are over, or the work has been broken off.
    Planted { unit: UnitId, done: bool },
    /// A die for each horse that has charged across stakes.
    Impaled { unit: UnitId, dice: Vec<u8> },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        Rule::Stakes
    }
}

const DEPTH: f64 = 0.5;
/// The lowest die roll that impales a horse.
pub const IMPALES: u8 = 4;

pub fn has_any(view: &View, unit: &Unit) -> bool {
    view.options().modules.stakes.played.is_on()
        && unit.troop().has(Ability::Stakes)
        && !unit.modules.stakes.planted
        && unit.modules.stakes.planting.is_none()
        && !unit.presence.illusory
}

pub fn may_plant(view: &View, unit: &Unit) -> Legal<()> {
    let busy = unit.used(view.options()) > Inches::ZERO || unit.activity.marched || unit.activity.shots > 0;
    Refusal::first([(!has_any(view, unit), Refusal::NoStakes), (busy, Refusal::MustStand)])
}

pub fn plant(
    In(id): In<UnitId>,
    view: Res<View>,
    (mut stakes, mut activities): (Units<Stakes>, Units<Activity>),
    mut referee: Referee,
) {
    stakes.of(id).planting = Some(view.turn());
    activities.of(id).set_idle();
    referee.report(BattleEvent::Did { unit: id, special_move: SpecialMove::PlantStakes });
    referee.then(Step::Reveal((id, Exposure::InTheOpen)));
    referee.then_all(
        (view.options().stakes_effect == StakesEffect::Bar).then_some(StakesStep::FinishStakes(id)),
    );
}

/// Keeps the unit idle for the second turn of planting.
pub fn keep_planting(In(id): In<UnitId>, mut activities: Units<Activity>) {
    activities.of(id).set_idle();
}

/// Runs at the end of each turn of planting. Melee or flight cancels the work, which may be begun again.
pub fn finish(
    In(id): In<UnitId>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut stakes: Units<Stakes>,
    mut referee: Referee,
) {
    let (unit, takes_two) = (&view[id], view.options().stakes_effect == StakesEffect::Impale);
    let Some(began) = unit.modules.stakes.planting.filter(|_| unit.is_on_table()) else { return };
    let done = !(unit.activity.fought || unit.is_fleeing() || unit.history.moved == Some(view.turn()));
    if done && takes_two && began == view.turn() {
        return;
    }
    let stakes = stakes.of(id);
    (stakes.planting, stakes.planted) = (None, done);
    if done {
        let pose = unit.pose.shifted(unit.body.forward * (DEPTH + 0.05));
        let size = (Inches::new(unit.body.width()), Inches::new(DEPTH));
        progress.terrain_changes.added.push(Patch { kind: TerrainKind::Stakes, pose, size });
    }
    if takes_two {
        referee.report(Event::Planted { unit: id, done });
    }
}

/// The front-rank horse that have crossed stakes, in a charge from `start` to where `unit` is.
pub fn crossing(view: &View, unit: &Unit, start: Pose) -> u32 {
    if !unit.troop().is_horse() || !unit.troop().has_ranks() || unit.is_aloft() {
        return 0;
    }
    let rank = unit.layout.body(Pose::new(start.at(), unit.pose.facing));
    let crosses = |&file: &u32| {
        let [from, to] = [&rank, &unit.body].map(|body| unit.layout.cell(body, (file, 0)).front());
        view.ground().of_kind(TerrainKind::Stakes).any(|stakes| !stakes.spans(from, to).is_empty())
    };
    (0..unit.layout.files).filter(crosses).count() as u32
}

/// Like `crossing`, for a planned move. `unit` is at the end of the move.
pub fn on_the_way(view: &View, unit: &Unit, plan: &MovePlan) -> u32 {
    let rides = matches!(plan.purpose, Purpose::Charge { .. }) && !plan.lands;
    if rides { crossing(view, unit, plan.path[0]) } else { 0 }
}

/// The chance of each number of the `crossing` horses being impaled, from none up.
pub fn chances(crossing: u32) -> Vec<f64> {
    let dies = f64::from(7 - IMPALES) / 6.0;
    (0..crossing).fold(vec![1.0], |sum, _| sum_of(&sum, &[1.0 - dies, dies]))
}

/// Before the charge checks, each front-rank horse that has crossed stakes rolls once.
pub fn impale(
    In(id): In<UnitId>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut casualties: Casualties,
    mut referee: Referee,
) {
    let Some(start) = activities.of(id).charge.as_mut().and_then(|charge| charge.start.take()) else {
        return;
    };
    let horses = if view[id].is_on_table() { crossing(&view, &view[id], start) } else { 0 };
    if horses > 0 {
        let dice = referee.dice.handful(horses);
        casualties.strike_rearmost(id, dice.iter().filter(|&&die| die >= IMPALES).count() as u32);
        referee.report(Event::Impaled { unit: id, dice });
        referee.then(Step::TakeLosses(()));
    }
}
