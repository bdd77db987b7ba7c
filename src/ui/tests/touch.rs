//! Fingers, and the layout for a phone.

use bevy_egui::egui::{TouchDeviceId, TouchId, TouchPhase};

use super::*;
use crate::lesson::{self, Lesson};
use crate::ui::lesson::LessonScreen;

impl Window {
    fn touch(&mut self, finger: u64, phase: TouchPhase, pos: Pos2) -> &mut Self {
        self.harness.event(Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(finger),
            phase,
            pos,
            force: None,
        });
        self.harness.step();
        self
    }

    /// Puts a finger down for this many frames, of a tenth of a second each.
    fn touch_for(&mut self, frames: usize, at: Pos2) -> &mut Self {
        self.touch(0, TouchPhase::Start, at).harness.run_steps(frames);
        self.touch(0, TouchPhase::End, at).settle()
    }

    fn middle_of(&self, label: &str) -> Pos2 {
        self.harness.get_by_label(label).rect().center()
    }
}

#[test]
fn a_finger_drags_a_unit_and_a_touch_that_the_system_cancels_gives_no_order() {
    for (ending, front) in [(TouchPhase::End, 55.0), (TouchPhase::Cancel, 60.0)] {
        let mut window = Window::on(horse_and_foot());
        let [from, to] = [(50.0, 61.0), (50.0, 56.0)].map(|at| window.pixel(at));
        window.touch(0, TouchPhase::Start, from).touch(0, TouchPhase::Move, to).touch(0, ending, to).settle();
        assert_near(window.unit(0).pose.at(), (50.0, front));
    }
}

#[test]
fn a_second_finger_during_a_drag_leaves_a_waypoint() {
    let mut window = Window::on(horse_and_foot());
    let [from, by, to] = [(50.0, 61.0), (50.0, 58.0), (50.0, 55.0)].map(|at| window.pixel(at));
    let aside = from + vec2(120.0, 0.0);
    window.touch(0, TouchPhase::Start, from).touch(0, TouchPhase::Move, by).touch(
        1,
        TouchPhase::Start,
        aside,
    );
    window.touch(0, TouchPhase::End, by).touch(1, TouchPhase::End, aside).settle();
    assert_eq!(window.battle().controls.waypoints.waypoints.len(), 1);
    assert_near(window.unit(0).pose.at(), (50.0, 60.0));
    assert!(window.touch_for(1, to).unit(0).pose.at().y < 56.0);
}

#[test]
fn a_tap_presses_a_button_and_a_long_press_only_shows_its_tip() {
    let mut window = Window::open();
    let button = window.middle_of("First Battle");
    assert!(window.touch_for(10, button).shows("A short battle with advice"));
    assert_eq!(window.screen(), Screen::Title);
    assert_eq!(window.touch_for(1, button).screen(), Screen::Battle);
}

#[test]
fn a_pinch_that_begins_on_a_unit_zooms_and_moves_nothing_and_a_tap_with_two_fingers_cancels() {
    let mut window = Window::on(horse_and_foot());
    let (unit, scale) = (window.pixel((50.0, 61.0)), window.battle().table.camera.scale());
    let beside = unit + vec2(60.0, 0.0);
    assert!(window.touch_for(1, unit).battle().controls.selected.is_some());
    window.touch(0, TouchPhase::Start, unit).touch(1, TouchPhase::Start, beside);
    window.touch(0, TouchPhase::End, unit).touch(1, TouchPhase::End, beside).settle();
    assert_eq!(window.battle().controls.selected, None);

    window.touch(0, TouchPhase::Start, unit).touch(1, TouchPhase::Start, beside).harness.step();
    let apart = unit - vec2(60.0, 0.0);
    window
        .touch(0, TouchPhase::Move, apart)
        .touch(0, TouchPhase::End, apart)
        .touch(1, TouchPhase::End, beside)
        .settle();
    assert!((window.battle().table.camera.scale() / scale - 2.0).abs() < 0.01);
    assert_near(window.unit(0).pose.at(), (50.0, 60.0));
}

#[test]
fn a_lesson_is_at_full_size_on_a_phone_held_either_way() {
    for size in [vec2(390.0, 760.0), vec2(760.0, 390.0)] {
        let clearing = Lesson::load(&lesson::stock::find("clearing").unwrap(), &[]).unwrap();
        let mut window = Window::at(Go::Lesson(Box::new(clearing)));
        // The harness keeps a margin of 8 points.
        window.harness.set_size(size + vec2(16.0, 16.0));
        window.settle();
        assert_eq!(window.harness.ctx.zoom_factor(), 1.0);
        let next = window.harness.get_by_label("Next").rect();
        assert!(Rect::from_min_size(Pos2::ZERO, size).contains_rect(next), "{next:?}");
        assert_eq!(window.touch_for(1, next.center()).get::<LessonScreen>().viewer.at, (0, 1));
    }
}
