//! What a player would want to know before giving a move. Each test is the rule's own, on a copy of the table.

use crate::battle::core::draft::apply_plan;
use crate::battle::core::fatigue::Effort;
use crate::battle::core::fire::{self, Shooting, blast, missile, pass_through};
use crate::battle::core::movement::charge;
use crate::battle::modules::magic::casting;
use crate::battle::{Activity, MovePlan, Phase, Plan, Purpose};
use crate::geometry::Rect;
use crate::rules::Inches;
use crate::rules::melee::Aspect;
use crate::scene::grammar;
use crate::ui::prelude::*;

/// Only this many of the enemies in charge range of a unit are tried, the nearest first.
const MOST_CHARGERS: usize = 4;

/// A unit that is being ordered, before and after its order.
struct Ordered<'a> {
    before: &'a Unit,
    after: &'a Unit,
    /// `None` for a change of formation.
    plan: Option<&'a MovePlan>,
}

/// Gives one kind of warning, if it applies to this unit.
type Test<'a> = &'a dyn Fn(&Ordered) -> Option<String>;

/// The warnings about these orders, the gravest first, each with the unit that it concerns.
pub fn of(view: &View, plans: &[&Plan]) -> Vec<(UnitId, String)> {
    let mut table = view.clone();
    for plan in plans {
        apply_plan(&mut table, plan);
        if let Plan::Move(plan) = plan
            && (plan.distance > Inches::ZERO || view[plan.unit].troop().engine().is_some())
        {
            table.units.change(plan.unit, |unit| unit.state.history.moved = Some(view.turn()));
        }
    }
    let ordered = plans.iter().filter_map(|plan| {
        let (unit, plan) = (plan.unit()?, if let Plan::Move(plan) = plan { Some(plan) } else { None });
        Some(Ordered { before: &view[unit], after: &table[unit], plan })
    });
    let ordered: Vec<_> = ordered.collect();
    let Some(side) = ordered.first().map(|unit| unit.before.side()) else { return Vec::new() };
    let enemys_move = at_enemys_move(&table, side);
    let tests: [Test; 7] = [
        &|unit| joining(view, unit),
        &|unit| charged(&enemys_move, unit),
        &|unit| objective(view, &table, unit),
        &|unit| masking(view, &table, unit),
        &|unit| shooting(view, &table, unit),
        &|unit| magic(view, &table, unit),
        &|unit| fatigue(view, unit),
    ];
    let found = tests
        .iter()
        .flat_map(|test| ordered.iter().filter_map(move |unit| Some((unit.before.id, test(unit)?))));
    found.collect()
}

/// Like `of`, with the contacts and the pass-through fire, which the table shows only for a single unit.
pub fn of_group(view: &View, plans: &[&Plan]) -> Vec<(UnitId, String)> {
    let moves =
        || plans.iter().filter_map(|plan| if let Plan::Move(plan) = plan { Some(plan) } else { None });
    let marches = moves().filter(|plan| !matches!(plan.purpose, Purpose::Charge { .. }));
    let contacts = marches.filter_map(|plan| {
        Some((plan.unit, format!("Attacks {} without charging", view[plan.contact?.enemy].name())))
    });
    let shot_at = moves().filter(|plan| !pass_through::each_against(view, plan).is_empty());
    contacts
        .chain(shot_at.map(|plan| (plan.unit, "Draws pass-through fire".to_owned())))
        .chain(of(view, plans))
        .collect()
}

fn joining(view: &View, unit: &Ordered) -> Option<String> {
    Some(format!("{} will join {}", unit.before.name(), view[unit.plan?.joins?].name()))
}

/// The table as it would be when the enemy of `side` next moves, if nothing else changed.
fn at_enemys_move(table: &View, side: Side) -> View {
    let mut table = table.clone();
    let has_moved = table.progress.phase == Phase::Movement(side) && table.progress.first_mover != Some(side);
    table.progress.turn += u32::from(has_moved);
    table.units.change_each(|unit| {
        if unit.side() != side {
            unit.state.modules.individual_initiative.0 = false;
            if has_moved {
                unit.state.activity = Activity::default();
            }
        }
    });
    table
}

fn charged(table: &View, unit: &Ordered) -> Option<String> {
    let target = Some(&table[unit.after.id]).filter(|target| target.is_on_table() && !target.is_hidden())?;
    // The enemies that the group has just met are not marked as in melee on this table.
    let is_met = |enemy: &Unit| table.army(target.side()).any(|friend| friend.edge_on(enemy.id).is_some());
    let in_range = |enemy: &&Unit| {
        let reach = enemy.wings().map_or(Inches::ZERO, |wings| wings.pace).max(enemy.pace().charge);
        enemy.body.is_within(&target.body, reach.get())
            && charge::may_charge(table, enemy).is_ok()
            && !is_met(enemy)
    };
    let mut enemies: Vec<_> = table.enemies_of(target).filter(in_range).collect();
    enemies.sort_by_cached_key(|enemy| enemy.gap_to(target));
    let charges = enemies.into_iter().take(MOST_CHARGERS).filter_map(|enemy| {
        let contact = charge::plan(table, enemy, target, None).ok()?.contact?;
        Some((enemy, target.aspect(contact.side())))
    });
    // A unit that attacks has its front taken already.
    let charges: Vec<_> = charges.filter(|charge| charge.1 != Aspect::Front || !target.in_melee()).collect();
    let &(enemy, aspect) = charges
        .iter()
        .min_by_key(|charge| (charge.1 == Aspect::Front, charge.0.troop().is_missile_troop()))?;
    Some(match aspect {
        Aspect::Front if charges.len() > 1 => format!("{} and others can charge you here", enemy.name()),
        Aspect::Front => format!("{} can charge you here", enemy.name()),
        Aspect::Rear => format!("{} can charge your rear here", enemy.name()),
        Aspect::Left | Aspect::Right => format!("{} can take your flank here", enemy.name()),
    })
}

fn objective(view: &View, table: &View, unit: &Ordered) -> Option<String> {
    let side = unit.before.side();
    let mut objectives = view.scenario.objectives.iter().zip(&view.progress.held);
    let ((name, _), holder) = objectives
        .find(|((_, at), _)| unit.before.holds(*at) && !table.army(side).any(|friend| friend.holds(*at)))?;
    let when = if *holder == Some(side) { "unguarded" } else { "before it is yours" };
    Some(format!("Leaves the objective, {name}, {when}"))
}

fn masking(view: &View, table: &View, unit: &Ordered) -> Option<String> {
    let is_indirect = |roll: &Shooting| matches!(roll, Shooting::Volley(volley) if volley.indirect);
    let near = table.army(unit.after.side()).filter(|friend| {
        let in_range = friend
            .troop()
            .missile()
            .is_some_and(|it| friend.body.is_within(&unit.after.body, it.range.get()));
        in_range && friend.id != unit.after.id && missile::shots_left(table, friend).is_ok()
    });
    let mut masked = near.flat_map(|shooter| {
        missile::targets(view, shooter).filter_map(move |(target, aim)| {
            let was_clear = !Rect::along(aim.from, aim.to, 0.0).overlaps(&unit.before.body);
            (was_clear && Rect::along(aim.from, aim.to, 0.0).overlaps(&unit.after.body)).then_some(())?;
            let (name, at) = (shooter.name(), target.name());
            match missile::aim(table, shooter, &table[target.id]) {
                Err(_) => Some(format!("Masks your {name}: no shot at {at}")),
                Ok(now) => (is_indirect(&now.roll) && !is_indirect(&aim.roll))
                    .then(|| format!("Masks your {name}, who must shoot overhead at {at}")),
            }
        })
    });
    masked.next()
}

fn shooting(view: &View, table: &View, unit: &Ordered) -> Option<String> {
    let Ordered { before, after, .. } = *unit;
    if after.in_melee() {
        return None;
    } else if blast::kind(before).is_some() {
        let artillery = before.troop().engine().is_some();
        let why = fire::shots_left(view, before, artillery)
            .ok()
            .and(fire::shots_left(table, after, artillery).err())?;
        return Some(format!("No shot this turn. {}", why.words(view.scenario.scale)));
    }
    if !missile::must_roll_to_shoot(table, after) || missile::must_roll_to_shoot(view, before) {
        None
    } else if before.history.unloaded {
        Some("Over half a move: you cannot reload this turn".to_owned())
    } else {
        let chance = percent(missile::HASTY_SHOT);
        let words =
            format!("Over half a move: you shoot only if you beat the enemy's die, a {chance} chance");
        missile::shots_left(table, after).is_ok().then_some(words)
    }
}

fn magic(view: &View, table: &View, unit: &Ordered) -> Option<String> {
    let Ordered { before, after, .. } = *unit;
    let loses = before.knows_spells()
        && casting::ready(view, before).is_ok()
        && casting::ready(table, after).is_err();
    loses.then(|| {
        format!("{} {} no spell in a turn of moving", before.name(), grammar::agree(&before.spec, "cast"))
    })
}

fn fatigue(view: &View, unit: &Ordered) -> Option<String> {
    let plan = unit.plan.filter(|plan| plan.distance > Inches::ZERO)?;
    let effort = match plan.purpose {
        Purpose::Charge { .. } => Effort::Charge,
        _ => Effort::Move { uphill: plan.uphill },
    };
    let mut arrived = unit.before.clone();
    arrived.state.fatigue = effort.applied(view, unit.before);
    let words = if unit.before.is_tired() {
        (!unit.before.activity.exerted).then_some("This ends your rest: you stay tired")
    } else if arrived.is_tired() {
        Some("This tires you: you fight one class lower")
    } else {
        let tires = plan.contact.is_some() && Effort::Round.applied(view, &arrived).is_tired();
        tires.then_some("You will be tired after the first round")
    };
    words.map(str::to_owned)
}
