//! What a move would bring about, apart from any fight or shot.

use super::canvas::Canvas;
use super::labels::Label;
use crate::battle::fantasy::{fear, paralysis};
use crate::battle::field::{baggage, peasants};
use crate::battle::movement::MovePlan;
use crate::battle::{Unit, View};
use crate::geometry::Rect;
use crate::scene::reach;
use crate::scene::working::{count, percent};
use crate::ui::theme::{self, Veil};

/// The enemy's edge is marked out for a move that ends within this many inches of it.
const NEAR_THE_EDGE: f64 = 12.0;

pub fn of(canvas: &mut Canvas, view: &View, plan: &MovePlan) {
    let unit = view[plan.unit].at(plan.end());
    rolls(canvas, view, &unit, plan);
    loot(canvas, view, &unit, plan);
    for (men, figures) in paralysis::foreseen(view, plan) {
        let words = match view[men].troop().is_lone() || view[men].body.round {
            true => format!("Paralyzes {}", view[men].name()),
            false => format!("Paralyzes {figures} of the {}", view[men].name()),
        };
        canvas.label(Label::beside(view[men].body, words, theme::GOLD));
    }
}

/// The rolls that a move calls for. `unit` is where it ends.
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

/// The stretches of the enemy's edge where his baggage may lie, and what would come of finding it.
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
            theme::GOLD.veil(if is_searched { 0.6 } else { 0.12 }),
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
