//! The odds of a shot, before it is made.

use crate::battle::core::fire::blast::{self, Call};
use crate::battle::core::fire::pooling::{self, Pooled};
use crate::battle::core::fire::{self, Aim, Shooting, missile, pass_through};
use crate::battle::{BlastKind, MovePlan, Phase, Shot};
use crate::rules::mean;
use crate::scene::grammar;
use crate::scene::working::{self, average};
use crate::ui::prelude::*;

pub fn of_phase(ui: &mut Ui, view: &View, controls: &Controls) {
    let figure = view.scenario.scale.window().fire_note;
    ui.note(format!("{figure}. All fire takes effect together."));
    if let Some(Ok(trial)) = controls.trial_shot
        && !controls.shots.contains(&trial)
    {
        widgets::card(ui, theme::TEXT, |ui| {
            ui.label(theme::strong("If you click here", 13.0));
            of_shot(ui, view, trial, 1);
        });
    }
    let (mut alone, pools) = (controls.shots.clone(), pooling::named(view, &controls.shots));
    let pools: Vec<_> = pools.into_iter().filter(|pool| pool.units.len() > 1).collect();
    let pooled = pools
        .iter()
        .flat_map(|pool| pool.units.iter().map(|&unit| Shot::Volley { unit, target: pool.target }));
    for shot in pooled {
        alone.iter().position(|&other| other == shot).into_iter().for_each(|at| _ = alone.remove(at));
    }
    for same in pools.chunk_by(|a, b| (&a.units, a.target) == (&b.units, b.target)) {
        of_pool(ui, view, &same[0], same.len() as u32);
    }
    for same in alone.chunk_by(|a, b| a == b) {
        of_shot(ui, view, same[0], same.len() as u32);
    }
    if controls.shots.is_empty() {
        let can = view.decision.as_ref().is_some_and(|it| {
            fire::shooters(view, it.side, view.progress.phase == Phase::Artillery).next().is_some()
        });
        ui.label(if can {
            "No shot is planned."
        } else {
            "Nobody has a shot. You are asked only so that the enemy cannot tell."
        });
    }
}

pub fn of_shot(ui: &mut Ui, view: &View, shot: Shot, times: u32) {
    match shot {
        Shot::Volley { unit, target } | Shot::AtHorse { unit, target } | Shot::Enchanted { unit, target } => {
            let units = [&view[unit], &view[target]];
            missile::aim_shot(view, shot).iter().for_each(|aim| explain(ui, view, units, aim, times));
        }
        Shot::Aimed { unit, at, color } => of_aim(ui, view, &view[unit], Call { at: at.vector(), color }),
    }
}

/// Shows the odds for several units that share one roll.
fn of_pool(ui: &mut Ui, view: &View, pool: &Pooled, times: u32) {
    let (names, target) =
        (working::list(pool.units.iter().map(|&unit| view[unit].name()), " and "), &view[pool.target]);
    let words = format!("{names} together at {}{}", target.name(), if times > 1 { ", twice" } else { "" });
    widgets::row(ui, words, expected_kills(&pool.aim.roll, times, 1.0, target));
    let hasty = pool.units.iter().any(|&unit| missile::must_roll_to_shoot(view, &view[unit]));
    let proviso = if hasty { "; if those who moved over half beat the enemy's die" } else { "" };
    ui.small_note(working::shooting(&pool.aim.roll) + proviso);
}

/// The pass-through fire that these units would make together.
pub fn of_pass_through(ui: &mut Ui, view: &View, shooters: &[UnitId], mover: UnitId) {
    for pool in pooling::at(view, shooters, mover) {
        match pool.units[..] {
            [unit] => explain(ui, view, [&view[unit], &view[mover]], &pool.aim, 1),
            _ => of_pool(ui, view, &pool, 1),
        }
    }
}

pub fn of_volley(ui: &mut Ui, view: &View, unit: &Unit, target: &Unit, times: u32) {
    missile::aim(view, unit, target).iter().for_each(|aim| explain(ui, view, [unit, target], aim, times));
}

/// The chance of a kill on a single figure (or of a hit, if he needs more hits than that), or mean kills on a unit. `made` is the chance that the shot is taken.
fn expected_kills(shooting: &Shooting, times: u32, made: f64, target: &Unit) -> String {
    let kills = made * mean(&fire::losses(target, std::iter::repeat_n(shooting, times as usize)));
    let hits = made * (1.0 - (1.0 - shooting.mean_kills().min(1.0)).powi(times as i32));
    match target.troop().is_lone() {
        true if kills == 0.0 && hits > 0.0 && matches!(shooting, Shooting::Single(_)) => {
            format!("{} to hit", percent(hits))
        }
        true => percent(kills),
        false => average(kills),
    }
}

fn explain(ui: &mut Ui, view: &View, [unit, target]: [&Unit; 2], aim: &Aim, times: u32) {
    let must_win = missile::must_roll_to_shoot(view, unit);
    let horse = if aim.roll.is_at_horse() { "'s horse" } else { "" };
    let words =
        format!("{} at {}{horse}{}", unit.name(), target.name(), if times > 1 { ", twice" } else { "" });
    let made = if must_win { missile::HASTY_SHOT } else { 1.0 };
    widgets::row(ui, words, expected_kills(&aim.roll, times, made, target));
    let proviso = if must_win { "; must first beat the enemy's die" } else { "" };
    ui.small_note(working::shooting(&aim.roll) + proviso);
}

fn of_aim(ui: &mut Ui, view: &View, unit: &Unit, call: Call) {
    let landings = blast::landings(view, unit, call);
    let expected_kills = |friends| blast::expected_kills(view, unit, &landings, friends);
    let ((hits, kills), (strays, own_kills)) = (expected_kills(false), expected_kills(true));
    widgets::row(ui, format!("{}: {} to hit", unit.name(), percent(hits)), average(kills));
    if strays > 0.0 {
        let words = format!("{} to hit friends, killing {} on average", percent(strays), average(own_kills));
        ui.label(RichText::new(words).size(13.0).color(theme::WARNING));
    }
    if landings.len() > 1 && blast::kind_toward(view, unit, call.at) != Some(BlastKind::Ball) {
        ui.small_note("Long misses are the likeliest, so the best aim is often off the target.");
    }
}

/// The pass-through fire that a move would draw.
pub fn on_the_way(ui: &mut Ui, view: &View, plan: &MovePlan) {
    for (shooter, aim) in pass_through::against(view, plan) {
        let shooter = &view[shooter];
        let verb = grammar::agree(&shooter.spec, if shooter.window().one_figure { "hit" } else { "kill" });
        let kills = expected_kills(&aim.roll, 1, 1.0, &view[plan.unit]);
        widgets::row(ui, format!("On the way, {} {verb}", shooter.name()), kills);
    }
}

/// Whether the selected unit could shoot the enemy under the pointer if neither moved, or why not.
pub fn from_here(ui: &mut Ui, view: &View, unit: &Unit, enemy: &Unit) {
    if unit.side() == enemy.side() || !enemy.is_on_table() || !unit.troop().is_missile_troop() {
        return;
    }
    ui.separator();
    match missile::shots_left(view, unit).and_then(|shots| missile::aim(view, unit, enemy).map(|_| shots)) {
        Ok(shots) => of_volley(ui, view, unit, enemy, shots),
        Err(why) => drop(ui.label(format!("No shot for {}. {}.", unit.name(), why.words(unit.spec.scale())))),
    }
}
