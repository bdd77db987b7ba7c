//! Play, pause, step and speed.

use super::viewer::Viewer;
use crate::ui::prelude::*;
use crate::ui::settings::SPEEDS;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    let (previous, next) = (viewer.previous(), viewer.next());
    let is_on_a_phone = widgets::is_on_a_phone(ui);
    let width = if is_on_a_phone { ui.available_width() / 4.0 - 4.0 } else { 110.0 };
    let back = Button::new("Back").key(Key::ArrowLeft).size(width, 36.0);
    let back = back.disabled_if(previous.is_none(), "This is the beginning").show(ui);
    if let Some(previous) = previous.filter(|_| back) {
        viewer.running = false;
        viewer.jump_to(previous);
    }
    let label = match (viewer.running, next) {
        (true, _) => "Pause",
        (false, Some(_)) => "Play",
        (false, None) if viewer.is_at_end_of_change() => "Back to the lesson",
        (false, None) => "Play again",
    };
    if Button::new(label).key(Key::Space).fill(theme::GOLD).size(2.0 * width, 36.0).show(ui) {
        if !viewer.running && viewer.is_at_end_of_change() {
            return viewer.restore();
        }
        viewer.running ^= true;
        if viewer.running && !viewer.is_animating() {
            viewer.go_to(next.unwrap_or((0, 0)));
        }
    }
    let end =
        if viewer.is_at_end_of_change() { "This is as far as your change goes" } else { "This is the end" };
    let step = Button::new("Next").key(Key::ArrowRight).size(width, 36.0);
    if let (true, Some(next)) = (step.disabled_if(next.is_none(), end).show(ui), next) {
        viewer.running = false;
        viewer.go_to(next);
    }
    if is_on_a_phone {
        return;
    }
    ui.right_to_left(|ui| {
        if Button::new(format!("Speed {}", SPEEDS[viewer.speed].0)).key(Key::V).size(124.0, 36.0).show(ui) {
            viewer.speed = (viewer.speed + 1) % SPEEDS.len();
        }
        steps(ui, viewer);
    });
}

/// The progress bar: a notch for each beat, with a gap between parts. Click or drag to jump to a beat.
fn steps(ui: &mut Ui, viewer: &mut Viewer) {
    let places = viewer.places();
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 30.0), Sense::CLICK | Sense::DRAG);
    widgets::describe(&response, WidgetType::Slider, "The whole lesson");
    let rect = rect.shrink2(vec2(14.0, 10.0));
    let width = rect.width() / places.len() as f32;
    for (at, &place) in places.iter().enumerate() {
        let gap = if place.1 == 0 && at > 0 { 10.0_f32 } else { 2.0 }.min(width / 2.0);
        let (left, right) = (rect.left() + at as f32 * width + gap, rect.left() + (at + 1) as f32 * width);
        let notch = Rect::from_x_y_ranges(left..=right, rect.y_range());
        let color = match place.cmp(&viewer.at) {
            std::cmp::Ordering::Less => theme::NEUTRAL,
            std::cmp::Ordering::Equal => theme::GOLD,
            std::cmp::Ordering::Greater => theme::BUTTON,
        };
        ui.painter().rect_filled(notch, 3.0, color);
    }
    let pointer = response.interact_pointer_pos();
    let pointed = pointer.and_then(|pointer| places.get(((pointer.x - rect.left()) / width) as usize));
    if let Some(&place) = pointed.filter(|&&place| place != viewer.at) {
        viewer.running = false;
        viewer.jump_to(place);
    }
}
