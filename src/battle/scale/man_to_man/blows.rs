//! Rolls the blows of a man-to-man melee one at a time, since a man who is killed strikes no more.

use super::ManToManStep;
use super::duels::duel;
use crate::battle::core::prelude::*;
use crate::battle::core::wounds;
use crate::rules::man_to_man::{Effect, Place, Stroke};

#[derive(Clone, Debug, PartialEq)]
pub struct Strike {
    pub unit: UnitId,
    pub enemy: UnitId,
    pub stroke: Stroke,
    pub opening: Opening,
}

pub fn exchange(In(exchange): In<Exchange>, view: Res<View>, mut referee: Referee) {
    if exchange.men.iter().all(|&id| view[id].is_alive()) {
        let Exchange { men, opening, .. } = exchange;
        let strike = |&stroke: &Stroke| {
            let (unit, enemy) = (men[stroke.by], men[stroke.by.other()]);
            ManToManStep::Strike(Strike { unit, enemy, stroke, opening })
        };
        referee.then_all(exchange.strokes.iter().map(strike));
        referee.report(BattleEvent::FirstBlow(exchange));
    }
}

pub fn strike(
    In(Strike { unit, enemy, stroke, opening }): In<Strike>,
    view: Res<View>,
    (mut casualties, mut single_figures): (Casualties, Units<SingleFigure>),
    mut referee: Referee,
) {
    let (striker, guard) = (&view[unit], view[unit].activity.guard);
    // A horse strikes its rider's foe if it can, and otherwise any man on foot. A hero's blows go on to the next man.
    let others = striker.foes().filter(|_| matches!(stroke.place, Place::Horse | Place::Heroic));
    let blow = [enemy].into_iter().chain(others).find_map(|enemy| {
        let (duel, by) = duel(&view, striker, enemy).filter(|(duel, by)| !duel.men[*by].barred)?;
        let blow = duel.blow(Stroke { by, ..stroke }, guard.target.map_or(Mark::Man, |target| target.1))?;
        let has_fallen = view[enemy].figures.iter().all(|figure| figure.struck);
        (!has_fallen).then(|| (enemy, duel.wounding(by, &blow, duel.men[by.other()].health.dents), blow))
    });
    let Some((enemy, wounding, blow)) = blow.filter(|_| !guard.spent || stroke.place == Place::Horse) else {
        return;
    };
    let falls = (!Modules::losses_wait(&view)).then_some(Step::TakeLosses(()));
    if let Some(attack) = wounding {
        let event =
            wounds::inflict(&view, (unit, enemy), (attack, None), &mut referee.dice, &mut single_figures);
        casualties.strike_rearmost(enemy, event.kills().into());
        referee.then_all(falls);
        return referee.report(BattleEvent::Wounds(event));
    }
    let (roll, mut hits) = (blow.roll(&mut referee.dice), None);
    match roll.effect() {
        Effect::Misses | Effect::Parried => {}
        Effect::BreaksWeapon => referee.then(ManToManStep::BreakWeapon(enemy)),
        Effect::Kills => {
            hits = casualties.wound(&view[enemy], 1, 0).1;
            referee.then_all(falls);
        }
        effect => referee.then(ManToManStep::Throw((enemy, Some(unit), effect == Effect::KillsHorse))),
    }
    referee.report(BattleEvent::Blow { unit, enemy, stroke, opening, roll });
    referee.report_all(hits);
}

pub fn break_weapon(
    In(id): In<UnitId>,
    mut single_figures: Units<SingleFigure>,
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    let Some(Person { man, .. }) = &mut single_figures.of(id).0 else { return };
    let weapon = man.weapon();
    man.break_weapon();
    activities.of(id).guard.spent = true;
    referee.report(BattleEvent::WeaponBroke { unit: id, weapon, draws: man.weapons.first().copied() });
}

/// Unhorses a rider. He lands within his horse's base, toward whoever brought him down.
pub fn throw(
    In((id, by, horse_killed)): In<(UnitId, Option<UnitId>, bool)>,
    view: Res<View>,
    (mut single_figures, mut activities): (Units<SingleFigure>, Units<Activity>),
    mut positions: Units<Position>,
    mut referee: Referee,
) {
    let unit = &view[id];
    let Some(person) = single_figures.of(id).0.as_mut().filter(|_| unit.is_alive()) else { return };
    let Some(mount) = person.man.mount else { return };
    let die = referee.dice.d6();
    let turns = view.man_tables().stun(die);
    person.man.throw(turns);
    (person.horse_struck, person.loose_horse) = (false, (!horse_killed).then(|| (mount, horse_beside(unit))));
    let depth = unit.spec.troop_when(false).base().1;
    let toward = by.map_or(Vector::ZERO, |by| (view[by].body.center - unit.body.center).normalize_or_zero());
    let center = unit.body.center + toward * (unit.body.half.x - depth / 2.0 - TOLERANCE / 2.0);
    let level = view.ground().height(center) == view.ground().height(unit.body.center);
    positions.of(id).0 =
        Pose::centered(if level { center } else { unit.body.center }, unit.pose.facing, depth);
    let activity = activities.of(id);
    activity.end_charge();
    (activity.thrown, activity.marched, activity.guard.spent) = (true, true, true);
    let dead_horse = horse_killed.then(|| horse_beside(unit));
    referee.report(BattleEvent::Thrown { unit: id, dead_horse, die, turns });
}

/// At the end of a turn, counts down each stunned man's turns.
pub fn recover(_: In<()>, view: Res<View>, mut single_figures: Units<SingleFigure>, mut referee: Referee) {
    for unit in view.in_order().filter(|unit| unit.is_stunned()) {
        let Some(Person { man, .. }) = &mut single_figures.of(unit.id).0 else { continue };
        man.stunned -= 1;
        if man.stunned == 0 {
            referee.report(BattleEvent::Recovered { unit: unit.id });
        }
    }
}
