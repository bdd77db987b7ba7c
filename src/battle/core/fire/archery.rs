//! Resolving an aimed shot, and reloading.

use bevy::ecs::system::SystemParam;

use super::missile::{aim, aim_shot, must_win_roll};
use super::pooling;
use crate::battle::core::prelude::*;
use crate::battle::core::{fire, wounds};
use crate::rules::fantasy::{Strike, Stroke};

/// More shots than any unit has in a turn.
const ALL_SHOTS: u32 = 100;

/// The system parameters for shooting a volley in any phase.
#[derive(SystemParam)]
pub struct Archery<'w, 's> {
    pub view: Res<'w, View>,
    pub activities: Units<'w, 's, Activity>,
    pub referee: Referee<'w>,
    histories: Units<'w, 's, History>,
    single_figures: Units<'w, 's, SingleFigure>,
    used_up: Units<'w, 's, UsedUp>,
    casualties: Casualties<'w, 's>,
}

impl Archery<'_, '_> {
    pub fn shoot(&mut self, (unit, target): Pair, occasion: FireTiming) {
        if let Ok(aim) = aim(&self.view, &self.view[unit], &self.view[target]) {
            self.fire((unit, target), occasion, aim.roll);
        }
    }

    pub fn shoot_as_named(&mut self, shot: Shot, occasion: FireTiming) {
        if let (Ok(aim), Some(target)) = (aim_shot(&self.view, shot), shot.target()) {
            self.fire((shot.unit(), target), occasion, aim.roll);
        }
    }

    /// Records that a unit has shot. Returns false if it is confused, and so does not shoot.
    fn spend_shot(&mut self, (unit, target): Pair, shooting: &Shooting) -> bool {
        if self.view[unit].pace_effects.confused {
            self.referee.then(Step::Confuse(unit));
            return false;
        }
        self.activities.of(unit).shots += if shooting.takes_the_turn() { ALL_SHOTS } else { 1 };
        self.used_up.of(unit).arrows += u32::from(shooting.is_enchanted());
        let history = self.histories.of(unit);
        (history.fired, history.target) = (Some(self.view.turn()), Some(target));
        history.unloaded =
            self.view[unit].troop().missile().is_some_and(|missile| missile.kind.takes_a_turn_to_load());
        true
    }

    pub fn fire(&mut self, (unit, target): Pair, occasion: FireTiming, shooting: Shooting) {
        if self.spend_shot((unit, target), &shooting) {
            self.roll(&[unit], target, occasion, shooting);
        }
    }

    /// Rolls the shot of one unit, or of several pooled units.
    fn roll(&mut self, units: &[UnitId], target: UnitId, occasion: FireTiming, shooting: Shooting) {
        let unit = units[0];
        match shooting {
            Shooting::Volley(volley) => {
                let roll = volley.roll(&mut self.referee.dice);
                let (struck, hits) = self.casualties.wound(&self.view[target], roll.kills(), 0);
                let (mut left, mut beyond) = (roll.kills().saturating_sub(struck.len() as u32), Vec::new());
                let pair = [&self.view[unit], &self.view[target]];
                let others = (left > 0).then(|| pooling::next_targets(&self.view, pair, &roll.volley));
                for other in others.into_iter().flatten() {
                    let lost = self.casualties.strike_rearmost(other, left).len() as u32;
                    beyond.extend((lost > 0).then_some((other, lost)));
                    left -= lost;
                }
                let with = units[1..].to_vec();
                let event = BattleEvent::Volley { unit, target, occasion, roll, struck, with, beyond };
                self.referee.report_all([event].into_iter().chain(hits));
            }
            Shooting::Fantasy { strike: Strike { line, check }, .. } => {
                let (roll, activity) = (check.roll(&mut self.referee.dice), self.activities.of(target));
                activity.disturbed = true;
                match line.stroke(&roll) {
                    Stroke::Nothing => {}
                    Stroke::Kills => drop(self.casualties.strike_rearmost(target, 1)),
                    Stroke::DrivesBack => {
                        let away = Angle::of(self.view[target].body.center - self.view[unit].body.center);
                        activity.blown = Some((away, false));
                    }
                }
                self.referee.report(BattleEvent::Duel { unit, enemy: target, roll, line });
            }
            Shooting::Unerring => {
                let figures = self.casualties.strike_rearmost(target, 1).into_iter();
                let (struck, saves) = (figures.map(|figure| (target, figure)).collect(), Vec::new());
                self.referee.report(BattleEvent::Bane { unit, bane: DeathCause::Arrow, struck, saves });
            }
            Shooting::Wounding(attack, _) => {
                let (dice, men) = (&mut self.referee.dice, &mut self.single_figures);
                let event = wounds::inflict(&self.view, (unit, target), (attack, Some(occasion)), dice, men);
                self.casualties.strike_rearmost(target, event.kills().into());
                self.referee.report(BattleEvent::Wounds(event));
            }
            Shooting::Single(shot) => {
                let roll = shot.roll(&mut self.referee.dice);
                let mut hits = None;
                let double = fire::counts_double(&self.view, &self.view[unit], &self.view[target]);
                let kills = u32::from(roll.kills()) * if double { 2 } else { 1 };
                match self.single_figures.of(target).0.as_mut().filter(|_| roll.shot.is_at_horse()) {
                    Some(rider) => rider.horse_struck |= roll.kills(),
                    None => hits = self.casualties.wound(&self.view[target], kills, 0).1,
                }
                self.referee.report(BattleEvent::Shot { unit, target, occasion, roll });
                self.referee.report_all(hits);
            }
        }
    }

    /// After more than half a move, a unit must beat the enemy's die to shoot in the missile phase.
    fn is_in_time(&mut self, unit: UnitId) -> bool {
        if !must_win_roll(&self.view, &self.view[unit]) {
            return true;
        }
        let dice = self.referee.dice.pair();
        self.referee.report(BattleEvent::OpposedRoll { unit, dice });
        dice[0] > dice[1]
    }

    fn shoot_in_phase(&mut self, shot: Shot) {
        if self.is_in_time(shot.unit()) {
            self.shoot_as_named(shot, FireTiming::MissilePhase);
        }
    }
}

/// A shot from each of these units at one target, pooled, in the missile phase or as pass-through fire.
pub fn volley(In((units, target, occasion)): In<(Vec<UnitId>, UnitId, FireTiming)>, mut archery: Archery) {
    let (mut shots, mut splitting) = (Vec::new(), Vec::new());
    for unit in units {
        if occasion == FireTiming::PassThrough {
            // Under written orders, split-move fire happens together with pass-through fire.
            let activity = archery.activities.of(unit);
            activity.pass_through = !activity.split_move;
            splitting.extend(activity.split_move.then_some(unit));
        } else if !archery.is_in_time(unit) {
            continue;
        }
        let view = &archery.view;
        let aim = match view.progress.phase {
            Phase::Missiles | Phase::HalfMove => aim_shot(view, Shot::Volley { unit, target }),
            _ => aim(view, &view[unit], &view[target]),
        };
        let made = aim.ok().filter(|aim| archery.spend_shot((unit, target), &aim.roll));
        shots.extend(made.map(|aim| (unit, target, aim)));
    }
    for pool in pooling::pool(&archery.view, shots) {
        let occasion = if splitting.contains(&pool.units[0]) { FireTiming::SplitMove } else { occasion };
        archery.roll(&pool.units, target, occasion, pool.aim.roll);
    }
}

pub fn missile_fire(In((unit, target)): In<Pair>, mut archery: Archery) {
    archery.shoot_in_phase(Shot::Volley { unit, target });
}

pub fn shoot_horse(In((unit, target)): In<Pair>, mut archery: Archery) {
    archery.shoot_in_phase(Shot::AtHorse { unit, target });
}

pub fn shoot_enchanted(In((unit, target)): In<Pair>, mut archery: Archery) {
    archery.shoot_in_phase(Shot::Enchanted { unit, target });
}

/// Heavy crossbows and arquebuses reload in a turn with no shot, no melee and no more than half a move.
pub fn reload(_: In<()>, view: Res<View>, mut histories: Units<History>) {
    for unit in view.on_table().filter(|unit| unit.history.unloaded) {
        let busy = unit.activity.shots > 0 || unit.activity.fought || unit.used_over_half(view.options());
        histories.of(unit.id).unloaded = busy;
    }
}
