//! A round of melee at 1:1: each man names his target, parries are declared, and the blows are put in order.

use super::duels::duel;
use super::{ManToManStep, creatures};
use crate::battle::core::melee::{self, fighters};
use crate::battle::core::movement::charge::left_to_run;
use crate::battle::core::prelude::*;
use crate::rules::fantasy::Way;
use crate::rules::man_to_man::Stance;

/// Starts the next unfought melee or, when none is left, continues the charge of a charger who has no foe.
pub fn next_fight(_: In<()>, view: Res<View>, mut referee: Referee) {
    if let Some(unit) = view.on_table().find(|unit| unit.in_melee() && !unit.activity.fought) {
        referee.then_all(round(&view, melee::linked(&view, [unit.id], |_, _| true)));
    } else if let Some(victor) = view.in_order().find(|unit| left_to_run(unit).is_some()) {
        referee.then(ManToManStep::RunOn(victor.id));
    } else {
        return;
    }
    referee.then(ManToManStep::NextFight(()));
}

pub fn round(view: &View, men: Vec<UnitId>) -> Vec<Step> {
    let sorted = view.sorted(&men);
    let in_order = || sorted.iter();
    let mut steps = vec![ManToManStep::SquareUp(men.clone()).into()];
    steps.extend(Modules::round_begins(view, &men));
    steps.extend(in_order().filter(|unit| unit.is_fleeing()).map(|unit| Step::RallyUnderAttack(unit.id)));
    steps.extend(in_order().map(|unit| ManToManStep::AskTarget((unit.id, men.clone())).into()));
    for role in [Role::Defender, Role::Attacker] {
        steps.extend(in_order().map(|unit| ManToManStep::OfferParry((unit.id, role)).into()));
    }
    let fantasy = view.scenario.is_fantasy;
    steps.extend(fantasy.then(|| ManToManStep::CreatureRound(men.clone()).into()));
    steps.extend([ManToManStep::OrderBlows(men.clone()).into(), ManToManStep::EndRound(men.clone()).into()]);
    steps.extend(fantasy.then_some(Step::UpdatePace(())));
    steps
}

pub fn square_up(In(men): In<Vec<UnitId>>, mut activities: Units<Activity>) {
    for id in men {
        let activity = activities.of(id);
        (activity.fought, activity.guard) = (true, Guard::default());
    }
}

pub fn ask_target(In((id, men)): In<(UnitId, Vec<UnitId>)>, view: Res<View>, mut referee: Referee) {
    let unit = &view[id];
    let Some(man) = unit.man().filter(|_| !unit.is_fleeing() && !unit.activity.healed) else { return };
    let mut choices = Vec::new();
    for foe in unit.foes().filter(|foe| men.contains(foe)) {
        if let Some((duel, role)) = duel(&view, unit, foe).filter(|(duel, role)| duel.can_strike(*role)) {
            choices.extend(duel.marks(role).iter().map(|&mark| (foe, mark)));
        }
    }
    let mut creatures = creatures::foes(&view, unit, &men);
    creatures.retain(|foe| {
        fighters::way(&view, unit, foe) != Way::Nothing && !unit.is_stunned() && !unit.is_helpless()
    });
    // A creature shares its blows among all the men whom it faces, so they are one choice.
    let mut seen_men = false;
    let is_shared =
        |foe: &Unit| unit.troop().fantastic().is_some() && fighters::way(&view, unit, foe) == Way::Dice;
    creatures.retain(|foe| !is_shared(foe) || !std::mem::replace(&mut seen_men, true));
    choices.extend(creatures.iter().map(|foe| (foe.id, Mark::Man)));
    if man.berserker {
        let gap = |choice: &(UnitId, Mark)| view[choice.0].gap_to(unit);
        choices = choices.into_iter().min_by_key(gap).into_iter().collect();
    }
    match choices[..] {
        [] => {
            let blind = !unit.troop().has(Ability::NightSight) && !unit.is_stunned() && !unit.is_helpless();
            if let Some(enemy) = unit.foes().find(|&foe| blind && Modules::is_unlit(&view, &view[foe].body)) {
                referee.report(BattleEvent::TooDark { unit: id, enemy });
            }
        }
        [(foe, mark)] => referee.then(ManToManStep::NameTarget((id, foe, mark))),
        [(foe, mark), ..] if unit.allegiance.impulse.is_some() => {
            referee.then(ManToManStep::NameTarget((id, foe, mark)))
        }
        _ => referee.ask(unit.side(), Question::Target { unit: id, choices }),
    }
}

pub fn name_target(In((id, foe, mark)): In<(UnitId, UnitId, Mark)>, mut activities: Units<Activity>) {
    activities.of(id).guard.target = Some((foe, mark));
}

/// The stances that `unit` and `foe` have declared toward each other, indexed by role. `role` is `unit`'s.
pub fn stances(view: &View, unit: &Unit, foe: UnitId, role: Role) -> [Stance; 2] {
    let toward = |man: &Unit, other: UnitId| match man.activity.guard.target {
        Some((target, mark)) if target == other => {
            Stance { mark, parries: man.activity.guard.parries, elsewhere: false }
        }
        _ => Stance { elsewhere: true, ..Stance::default() },
    };
    let mut stances = [toward(unit, foe), toward(&view[foe], unit.id)];
    stances.rotate_left(role as usize);
    stances
}

/// Offers a parry, if the two men have targeted each other and a blow is coming at this one.
pub fn offer_parry(In((id, turn)): In<(UnitId, Role)>, view: Res<View>, mut referee: Referee) {
    let unit = &view[id];
    let Some((foe, _)) = unit.activity.guard.target else { return };
    let Some((duel, role)) = duel(&view, unit, foe).filter(|(_, role)| *role == turn) else { return };
    let theirs = stances(&view, unit, foe, role)[role.other()];
    if duel.parry(role).is_some() && duel.blows(role.other(), theirs) > 0 && theirs.mark != Mark::Horse {
        referee.ask(unit.side(), Question::Offer(Offer::Parry { unit: id, other: foe }));
    }
}

pub fn parry(
    In((id, foe)): In<Pair>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    let Some((duel, role)) = duel(&view, &view[id], foe) else { return };
    let Some(parry) = duel.parry(role) else { return };
    activities.of(id).guard.parries = true;
    let blows = duel.blows(role, Stance { parries: true, ..Stance::default() });
    referee.report(BattleEvent::Parries { unit: id, enemy: foe, parry, blows });
}

/// Orders the blows: one-sided attacks that have the first blow, then mutual ones, then the other one-sided attacks.
pub fn order_blows(
    In(men): In<Vec<UnitId>>,
    view: Res<View>,
    mut engagements: Units<Engagement>,
    mut referee: Referee,
) {
    let mut exchanges = Vec::new();
    let mut units = view.sorted(&men);
    units.sort_by_key(|unit| unit.id);
    for unit in units {
        for lock in engagements.of(unit.id).locks.iter_mut().filter(|lock| men.contains(&lock.foe)) {
            lock.had_first =
                duel(&view, unit, lock.foe).map_or(lock.had_first, |(duel, _)| duel.first_blow().0);
        }
        let Some((foe, _)) = unit.activity.guard.target else { continue };
        let Some((duel, role)) = duel(&view, unit, foe) else { continue };
        let stances = stances(&view, unit, foe, role);
        let opening = Opening::of(&duel, stances);
        let stage = match (stances[role.other()].elsewhere, opening.first == role) {
            (true, true) => 0,
            (false, _) if foe < unit.id => continue,
            (false, _) => 1,
            (true, false) => 2,
        };
        let mut pair = [unit.id, foe];
        pair.rotate_left(role as usize);
        let strokes = duel.strokes(stances);
        exchanges.push((stage, Exchange { men: pair, round: duel.round, opening, strokes }));
    }
    exchanges.sort_by_key(|exchange| exchange.0);
    referee.then_all(exchanges.into_iter().map(|exchange| ManToManStep::Exchange(exchange.1)));
}

/// Ends a round: the disarmed surrender, the fleeing run on, and each other survivor turns to face his target.
pub fn end_round(
    In(men): In<Vec<UnitId>>,
    view: Res<View>,
    mut engagements: Units<Engagement>,
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    let bloodless = men.iter().all(|&id| view[id].is_alive());
    let yields = |unit: &Unit| unit.man().is_some_and(|man| !man.is_armed());
    for unit in view.sorted(&men) {
        for lock in engagements.of(unit.id).locks.iter_mut().filter(|lock| men.contains(&lock.foe)) {
            (lock.rounds, lock.quiet) = (lock.rounds + 1, if bloodless { lock.quiet + 1 } else { 0 });
        }
        let activity = activities.of(unit.id);
        let target = std::mem::take(&mut activity.guard).target.map(|target| target.0);
        let foes = || unit.foes().filter(|&foe| !yields(&view[foe]));
        let faced = foes().find(|&foe| Some(foe) == target).or_else(|| foes().next());
        if faced.is_some() {
            activity.end_charge();
        }
        if yields(unit) {
            referee.then(Step::Remove((unit.id, Fate::Disarmed)));
        } else if let Some(foe) = faced.filter(|_| !unit.is_stunned() && !unit.is_helpless()) {
            let turns = Travel::slide(unit, unit.facing(view[foe].body.center));
            referee.then(if unit.is_fleeing() { Step::FleeOn(unit.id) } else { turns });
        }
    }
}
