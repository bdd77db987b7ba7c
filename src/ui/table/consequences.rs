//! Previews of a move's side effects, other than melee and missile fire.

use super::prelude::*;
use crate::battle::MovePlan;
use crate::battle::modules::fantasy::{fear, paralysis};
use crate::battle::modules::{baggage, peasants, stakes};
use crate::geometry::Rect;
use crate::rules::melee::Aspect;

/// The enemy's table edge is highlighted for a move that ends within this many inches of it.
const NEAR_THE_EDGE: f64 = 12.0;

pub fn of(canvas: &mut Canvas, view: &View, plan: &MovePlan) {
    let unit = view[plan.unit].at(plan.end());
    rolls(canvas, view, &unit, plan);
    loot(canvas, view, &unit, plan);
    side_struck(canvas, view, &unit, plan);
    for (men, figures) in paralysis::predicted(view, plan) {
        let words = match view[men].troop().is_lone() {
            true => format!("Paralyzes {}", view[men].name()),
            false => format!("Paralyzes {figures} of the {}", view[men].name()),
        };
        canvas.label(Label::beside(view[men].body, words, theme::GOLD));
    }
}

/// Draws the line of the enemy's front, which decides the side struck, and warns of stakes on the way.
fn side_struck(canvas: &mut Canvas, view: &View, unit: &Unit, plan: &MovePlan) {
    let Some(contact) = plan.contact.filter(|_| unit.scale_facts().slides_into_contact) else { return };
    let horses = stakes::on_the_way(view, unit, plan);
    let words = format!("{horses} cross the stakes: each is impaled on 4 to 6");
    canvas.labels.extend((horses > 0).then(|| Label::beside(unit.body, words, theme::WARNING)));
    let (enemy, began) = (&view[contact.enemy], contact.began.vector());
    let from = enemy.body.local(began);
    if enemy.faces_all_ways() || (contact.edge == Aspect::Front && from.x.abs() < from.y) {
        return;
    }
    let end = from.x + 2.0 * from.x.signum();
    let line = [0.0, end].map(|across| enemy.body.world(Vector::new(across, enemy.body.half.y)));
    canvas.dashes(&line, (1.5, Color32::WHITE));
    let words = match contact.edge {
        Aspect::Front => "Begins ahead of this line: strikes the front".to_owned(),
        _ if contact.as_front && enemy.body.side_struck_from(began) == Aspect::Front => {
            "Corners touch: counts as the front".to_owned()
        }
        _ if contact.as_front => "No open flank: counts as the front".to_owned(),
        edge => format!("Begins behind this line: strikes the {}", edge.title()),
    };
    canvas.label(Label::at(line[1], words, Color32::WHITE));
}

/// Labels the rolls that a move requires. `unit` is at the move's end position.
fn rolls(canvas: &mut Canvas, view: &View, unit: &Unit, plan: &MovePlan) {
    if let Some(check) = peasants::check_to_move(view, plan) {
        let words = format!("Peasants go only on {}+ ({})", check.natural(), percent(check.chance()));
        canvas.label(Label::beside(unit.body, words, theme::WARNING));
    }
    for enemy in view.enemies_of(unit) {
        let Some((range, check)) = fear::range(view, enemy).zip(fear::check(view, unit, enemy)) else {
            continue;
        };
        canvas.dashed_loop(&reach::around(&enemy.body, range), (1.5, theme::WARNING));
        if enemy.body.is_within(&unit.body, range) {
            let words = format!("Fear of {}: {} to stay on the field", enemy.name(), percent(check.chance()));
            canvas.label(Label::beside(unit.body, words, theme::WARNING));
        }
    }
}

/// Marks where the enemy's baggage may be along his table edge, and the result of finding it.
fn loot(canvas: &mut Canvas, view: &View, unit: &Unit, plan: &MovePlan) {
    let enemy = unit.side().other();
    let stretches: Vec<_> = baggage::may_lie(view, enemy).iter().map(baggage::line).collect();
    let is_near = stretches.iter().any(|line| unit.body.is_within(line, NEAR_THE_EDGE));
    if !is_near || plan.contact.is_some() || !baggage::would_leave(view, unit) {
        return;
    }
    let mut guards = Vec::new();
    for line in &stretches {
        let is_searched = baggage::searches(view, unit, line);
        let mark = Rect { half: line.half.with_x(0.5), ..*line };
        canvas.patch(
            &mark.corners(),
            theme::GOLD.with_opacity(if is_searched { 0.6 } else { 0.12 }),
            (1.5, theme::GOLD),
        );
        if is_searched {
            guards.push(baggage::guards(view, enemy, *line).count() as u32);
        }
    }
    let Some((&least, &most)) = guards.iter().min().zip(guards.iter().max()) else { return };
    let drawn_off = match (least, most) {
        (_, 0) => "no enemy".to_owned(),
        _ if least == most => count(most, "enemy unit", "enemy units"),
        _ => format!("{least}–{most} enemy units"),
    };
    let words = format!(
        "Searches {} of the {} places for the baggage.\nIf it is here, they leave to loot, and draw off {drawn_off}",
        guards.len(),
        stretches.len()
    );
    canvas.label(Label::beside(unit.body, words, theme::WARNING));
}
