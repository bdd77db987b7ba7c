//! The strip under the top bar that shows how each victory condition stands.

use crate::battle::modules::goals::{Verdict, statuses};
use crate::scene::modules::goals::{in_words, standing};
use crate::ui::prelude::*;

pub const HEIGHT: f32 = 28.0;

pub fn show(ui: &mut Ui, strip: Rect, view: &View) {
    widgets::horizontal(ui, "goals", strip.shrink2(vec2(18.0, 0.0)), |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        for side in Side::BOTH {
            ui.label(
                theme::strong(format!("{} must", side.title()), 13.5)
                    .color(theme::side(side).lerp_to_gamma(Color32::WHITE, 0.35)),
            );
            if view.scenario.goals[side].is_empty() {
                ui.label(RichText::new(format!("stop {}", side.other().title())).size(13.5));
            }
            for status in statuses(view, side) {
                let color = if status.verdict == Verdict::Failed { theme::WARNING } else { theme::GOLD };
                ui.truncated(RichText::new(format!("{}:", in_words(&view.scenario, status.goal))).size(13.5));
                ui.label(theme::strong(standing(view, status), 13.5).color(color));
                ui.add_space(6.0);
            }
            ui.add_space(14.0);
        }
    });
}
