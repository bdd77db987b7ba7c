//! The move preview: the unit's range, its end position and distance, and the enemy's possible reactions.

mod group;

use super::consequences;
use super::prelude::*;
use crate::battle::core::fire::{Shooting, missile, pass_through};
use crate::battle::core::movement::formation::ChangePlan;
use crate::battle::core::movement::{Mover, charge};
use crate::battle::scale::mass::slide;
use crate::battle::{Change, MovePlan, Opening, Order, Plan, Purpose, Refusal, Stop};
use crate::geometry::{Pose, Rect};
use crate::rules::Inches;
use crate::rules::man_to_man::{Duel, Mark, Role, Stance};
use crate::scene::display::blocks;
use crate::scene::figures::{Layers, commander_seat};
use crate::scene::{blow_working, signs};
use crate::ui::controls::{Controls, Intent, Outlook, Tool, is_unmoved};
use crate::ui::panels::duel_odds;

/// What a shot may do, in a few words.
pub fn prospect(shooting: &Shooting) -> String {
    match shooting {
        Shooting::Volley(volley) => format!("kills {}", spread(volley.spread())),
        Shooting::Single(shot) => {
            let horse = if shot.is_at_horse() { " at the horse" } else { "" };
            format!("{}{horse} ({})", blow_working::needs(shot.check.natural()), percent(shot.check.chance()))
        }
        Shooting::Fantasy { .. } => format!("{} to kill", percent(shooting.mean_kills())),
        Shooting::Wounding(attack, _) => format!(
            "needs {} ({}), {:.1} damage on average",
            attack.natural(),
            percent(attack.chance_to_hit()),
            attack.mean_damage()
        ),
        Shooting::Unerring => "kills 1, with an enchanted arrow".to_owned(),
    }
}

/// "2", or "1–3".
fn spread((least, most): (u32, u32)) -> String {
    if least == most { most.to_string() } else { format!("{least}–{most}") }
}

/// While orders are being written, draws each ordered unit's real position and its planned path.
pub fn pencilled(canvas: &mut Canvas, draft: &View, table: &View) {
    for plan in &draft.pencilled {
        let unit = &table[plan.unit];
        if unit.is_on_table() && plan.path[0] == unit.pose {
            let mut layers = Layers::default();
            layers.add(unit, unit.pose, 0.3, 0.0);
            canvas.layers(layers);
        }
        let color = if matches!(plan.purpose, Purpose::Charge { .. }) { theme::GOLD } else { Color32::WHITE };
        let way: Vec<_> = plan
            .path
            .iter()
            .chain([&plan.end()])
            .map(|&pose| draft[plan.unit].layout.body(pose).center)
            .collect();
        canvas.dashes(&way, (2.5, color));
    }
}

/// Drawn on the ground, under the figures.
pub fn under(canvas: &mut Canvas, view: &View, controls: &Controls) {
    let plan = controls.intent.as_ref().and_then(Intent::move_plan);
    // Hovering over a unit shows its missile and charge ranges.
    let watched = controls
        .hovered
        .map(|unit| &view[unit])
        .filter(|unit| Some(unit.id) != controls.selected && unit.is_on_table());
    if let Some(unit) =
        watched.filter(|unit| controls.intent.is_none() && !unit.in_melee() && !unit.is_fleeing())
    {
        reach::of_fire(unit).iter().for_each(|band| canvas.band(band, theme::side(unit.side()), 0.13));
        if unit.pace().charge > Inches::ZERO
            && (unit.troop().has_ranks() || unit.window().one_figure)
            && !unit.troop().is_missile_troop()
        {
            canvas.band(&reach::of_charge(unit), theme::side(unit.side()), 0.13);
        }
    }
    if let Some(unit) = watched.filter(|unit| unit.window().outlines_zones && controls.intent.is_none()) {
        canvas.sign(&signs::zone(unit, 0.2));
    }
    let (Some(unit), Some(reach)) = (controls.selected.map(|unit| &view[unit]), &controls.reach) else {
        return;
    };
    let charging = plan.is_some_and(|plan| matches!(plan.purpose, Purpose::Charge { .. }));
    if !charging {
        canvas.bands(&reach.bands, Color32::WHITE, 0.08);
    }
    if controls.tool == Tool::Charge && charge::may_charge(view, unit).is_ok() {
        canvas.band(&reach::of_charge(unit), theme::GOLD, 0.14);
    }
    if !unit.in_melee() && plan.is_none_or(|plan| plan.contact.is_none()) {
        let shooter = unit.at(plan.map_or(unit.pose, MovePlan::last));
        reach::of_fire(&shooter).iter().for_each(|band| canvas.band(band, theme::side(unit.side()), 0.07));
    }
    // For a single figure, show every zone of control in reach. For a unit, show those near its destination.
    let (end, near) = match plan {
        _ if unit.window().outlines_zones && !reach.bands.is_empty() => {
            (unit.body, unit.pace().charge.get() + unit.zone.0.get())
        }
        Some(plan) => (unit.layout.body(plan.end()), 8.0),
        None => return,
    };
    let near: Vec<_> = view.enemies_of(unit).filter(|enemy| enemy.body.is_within(&end, near)).collect();
    let met =
        |enemy: &&&Unit| plan.and_then(|plan| plan.contact).is_some_and(|contact| contact.enemy == enemy.id);
    let shaded = near
        .iter()
        .filter(|enemy| met(enemy) || !unit.window().outlines_zones)
        .map(|enemy| signs::zone(enemy, 0.22));
    let frontier = if unit.window().outlines_zones { signs::frontier(&near) } else { Vec::new() };
    shaded.chain(frontier).for_each(|sign| canvas.sign(&sign));
    let Some(plan) = plan else { return };
    let outlook = controls.intent.as_ref().and_then(|intent| intent.outlook(view));
    for &(shooter, _) in outlook.iter().flat_map(|it| &it.shooters).filter(|_| !unit.window().ranges_to_enemy)
    {
        reach::of_fire(&view[shooter])
            .iter()
            .for_each(|band| canvas.band(band, theme::side(unit.side().other()), 0.15));
    }
    let color = if charging { theme::GOLD } else { Color32::WHITE };
    for pair in plan.path.windows(2).filter(|pair| pair[0].facing == pair[1].facing) {
        let (from, to) = (unit.layout.body(pair[0]), unit.layout.body(pair[1]));
        let width = 2.0 * from.extent((to.center - from.center).normalize_or_zero().perp());
        canvas.patch(
            &Rect::along(from.center, to.center, width).corners(),
            color.with_opacity(if charging { 0.24 } else { 0.09 }),
            (1.2, color.with_opacity(0.8)),
        );
    }
}

fn hinted(canvas: &mut Canvas, view: &View, unit: &Unit, intent: Option<&Intent>) {
    canvas.ring(&view.bearer(unit).body, theme::GOLD);
    if let Some((intent, plan)) = intent.zip(intent.and_then(Intent::move_plan)) {
        let way: Vec<_> =
            plan.path.iter().chain([&plan.end()]).map(|&pose| unit.layout.body(pose).center).collect();
        canvas.dashes(&way, (2.5, theme::GOLD));
        intent.outlook(view).into_iter().for_each(|outlook| planned_move(canvas, view, unit, plan, outlook));
        split_shot(canvas, view, unit, plan, intent);
    }
}

/// Drawn over the figures.
pub fn over(canvas: &mut Canvas, view: &View, controls: &Controls) {
    group::show(canvas, view, &controls.group, canvas.pointer);
    // Under individual initiative, only these may move now.
    for unit in view
        .progress
        .modules
        .individual_initiative
        .acting
        .iter()
        .map(|&unit| &view[unit])
        .filter(|unit| is_unmoved(view, unit))
    {
        canvas.ring(&unit.body, Color32::WHITE);
    }
    if let Some(unit) = controls.hint.unit().map(|unit| &view[unit]).filter(|_| controls.intent.is_none()) {
        hinted(canvas, view, unit, controls.hint.intent());
    }
    let Some(unit) = controls.selected.map(|unit| &view[unit]) else { return };
    match unit.joined_to {
        Some(host) => canvas.circle(
            commander_seat(&view[host].body).center,
            0.9,
            Color32::TRANSPARENT,
            (2.5, Color32::WHITE),
        ),
        None => canvas.ring(&unit.body, theme::GOLD),
    }
    for &enemy in
        controls.reach.iter().flat_map(|reach| &reach.chargeable).filter(|_| controls.intent.is_none())
    {
        canvas.dashed_loop(&reach::around(&view[enemy].body, 0.3), (2.5, theme::GOLD));
    }
    let Some(intent) = &controls.intent else { return };
    let pointer = canvas.pointer.unwrap_or(unit.body.center);
    let held_by = intent.move_plan().and_then(|plan| plan.contact).map(|contact| &view[contact.enemy]);
    let pointed = controls.hovered.filter(|&other| view[other].side() != unit.side());
    if let Some(holder) = held_by
        .filter(|holder| pointed.is_some_and(|pointed| pointed != holder.id) && intent.no_charge.is_some())
    {
        canvas.label(Label::at(pointer, format!("Stopped on the way by {}", holder.name()), theme::WARNING));
    } else if let Some(why) = &intent.no_charge {
        canvas.label(Label::at(
            pointer,
            format!("Not a charge. {}", why.words(unit.spec.scale())),
            theme::WARNING,
        ));
    }
    if let Err(refusal) = &intent.plan {
        let lead = if controls.is_charging() { "No charge. " } else { "" };
        canvas.label(Label::at(pointer, lead.to_owned() + &refusal.words(unit.spec.scale()), theme::WARNING));
    }
    let (Ok(plan), Some(outlook)) = (&intent.plan, intent.outlook(view)) else { return };
    match plan {
        Plan::Move(plan) => {
            planned_move(canvas, view, unit, plan, outlook);
            split_shot(canvas, view, unit, plan, intent);
            let excuse = plan.stop.filter(|stop| {
                let is_said = intent.no_charge == Some(Refusal::Stopped(*stop));
                !matches!(stop, Stop::Spent) && !is_said && plan.contact.is_none() && plan.joins.is_none()
            });
            let words = |stop| match stop {
                Stop::Zone(enemy) if unit.scale_facts().slides_into_contact => {
                    slide::after(&Mover::of(view, unit), plan, enemy)
                        .err()
                        .map(|why| why.words(view.scenario.scale))
                }
                stop => Some(stop.to_string()),
            };
            canvas
                .labels
                .extend(excuse.and_then(words).map(|words| Label::at(pointer, words, theme::WARNING)));
        }
        Plan::Change(plan) => {
            let body = ghost_of_change(canvas, unit, plan);
            canvas.label(Label::beside(body, outlook.notes.text(), outlook.notes.color()));
        }
        Plan::RallyFacing(_, facing) => {
            let body = ghost(canvas, unit, Pose::centered(unit.body.center, *facing, unit.layout.depth()));
            canvas.label(Label::beside(body, "Face this way on rallying", theme::GOLD));
        }
        Plan::Act(_) | Plan::Do(..) | Plan::FleeOn(_) | Plan::Answer(_) => {}
    }
}

pub fn ghost(canvas: &mut Canvas, unit: &Unit, pose: Pose) -> Rect {
    let (mut layers, body) = (Layers::default(), unit.layout.body(pose));
    let as_block = blocks::is_far(canvas) && unit.style().has_blocks;
    if !as_block {
        layers.add(unit, pose, 0.8, 0.0);
    }
    canvas.layers(layers);
    canvas.patch(
        &reach::around(&body, 0.0),
        theme::side(unit.side()).with_opacity(if as_block { 0.45 } else { 0.0 }),
        (1.2, Color32::WHITE),
    );
    canvas.occupied.push(body);
    body
}

fn ghost_of_change(canvas: &mut Canvas, unit: &Unit, plan: &ChangePlan) -> Rect {
    let mut changed = Unit { layout: plan.layout, ..unit.clone() };
    if let Change::Formation { formation, .. } = plan.change {
        changed.state.ranks.formation = formation;
    }
    ghost(canvas, &changed, plan.pose)
}

fn planned_move(canvas: &mut Canvas, view: &View, unit: &Unit, plan: &MovePlan, outlook: &Outlook) {
    let end = ghost(canvas, unit, plan.end());
    canvas.label(Label::beside(end, outlook.notes.text(), outlook.notes.color()));
    plan.joins.into_iter().for_each(|host| canvas.ring(&view[host].body, theme::GOLD));
    consequences::of(canvas, view, plan);
    crate::scene::modules::unit_signs(view, &unit.at(plan.end())).for_each(|sign| canvas.sign(&sign));
    if let Some((duel, men)) = duel_odds::predicted(view, plan) {
        first_blow(canvas, &duel, &men);
    }

    let shots = &outlook.volleys;
    if let Some(half_way) = pass_through::caught_at(view, plan).filter(|_| !shots.is_empty()) {
        let half_way = (unit.style().marked_point)(unit, half_way);
        let enemy = theme::side(unit.side().other());
        outlook.shooters.iter().for_each(|(_, aim)| canvas.dots(aim.from, half_way, Color32::WHITE));
        canvas.spot(half_way, enemy);
        canvas.occupied.push(Rect { center: half_way, half: Vector::splat(0.4), ..end });
        let (least, most) = shots
            .iter()
            .map(|(_, aim)| aim.roll.spread())
            .fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        let lost = match unit.window().one_figure {
            true => {
                percent(1.0 - shots.iter().map(|(_, aim)| 1.0 - aim.roll.mean_kills()).product::<f64>())
                    + " to be hit"
            }
            false => spread((least.min(unit.strength()), most.min(unit.strength()))) + " lost",
        };
        let when =
            if matches!(plan.purpose, Purpose::SplitMove { .. }) { "At the pause" } else { "Half move" };
        canvas.label(Label::at(half_way, format!("{when}: pass-through fire, {lost}"), enemy));
    }
    if let Some(run) = outlook.run_on.as_ref().filter(|_| plan.unspent().get() >= 0.05) {
        let tip = end.front() + end.forward * run.distance.get();
        let words = match run.stop {
            Some(Stop::Zone(enemy)) => format!("Runs on into {} after a win", view[enemy].name()),
            Some(stop) if run.distance.get() < 0.1 => format!("No run-on. {stop}"),
            _ => format!("Runs on {} after a win", run.distance),
        };
        canvas.arrow(end.front(), tip, (2.5, theme::GOLD));
        canvas.label(Label::at(tip, words, theme::GOLD));
    }
}

/// Who will strike first, why, and what each needs.
fn first_blow(canvas: &mut Canvas, duel: &Duel, men: &[Unit; 2]) {
    let opening = Opening::of(duel, [Stance::default(); 2]);
    let needs = [opening.first, opening.first.other()].into_iter().filter(|&role| duel.can_strike(role));
    let needs =
        needs.map(|role| format!("{} {}", men[role].name(), blow_working::terms(duel, role, Mark::Man).1));
    let (first, why) = blow_working::who_is_first(duel, opening, men.each_ref().map(Unit::name));
    let text = format!("{why}\n{}", list(needs, " · "));
    let label = Label::beside(men[Role::Defender].body, text, theme::side(men[opening.first].side()));
    canvas.label(label.titled(&first, Vec::new()));
}

fn split_shot(canvas: &mut Canvas, view: &View, unit: &Unit, plan: &MovePlan, intent: &Intent) {
    if !matches!(plan.purpose, Purpose::SplitMove { .. }) {
        return;
    }
    for (target, aim) in missile::targets(view, &unit.at(plan.last())) {
        canvas.ring(&target.body, theme::GOLD);
        if matches!(intent.order, Some(Order::SplitMove { target: chosen, .. }) if chosen == target.id) {
            canvas.arrow(aim.from, aim.to, (2.5, theme::GOLD));
            canvas.label(Label::beside(
                target.body,
                format!("The shot {}", prospect(&aim.roll)),
                theme::GOLD,
            ));
        }
    }
}
