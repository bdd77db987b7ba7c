//! The lesson viewer.

use super::*;
use crate::lesson::{Lesson, stock};
use crate::ui::lesson::LessonScreen;
use crate::ui::lesson::viewer::Viewer;

pub fn lesson(name: &str) -> Go {
    Go::Lesson(Box::new(Lesson::load(&stock::find(name).unwrap(), &[]).unwrap()))
}

impl Window {
    fn watching(name: &str) -> Self {
        Self::at(lesson(name))
    }

    fn viewer(&mut self) -> &mut Viewer {
        let lesson = self.get_mut::<LessonScreen>();
        &mut lesson.viewer
    }

    fn step_to(&mut self, words: &str) -> &mut Self {
        while !self.viewer().beat().caption.contains(words) {
            assert!(self.viewer().next().is_some(), "no caption has {words:?}");
            self.press("Next");
        }
        self
    }
}

#[test]
fn a_lesson_opens_from_the_title_and_steps_forward_and_back() {
    let mut window = Window::open();
    window.press("Lessons").press("Watch The Clearing").press("Next");
    assert!(window.shows("The humans win, 5 to 2"));
    assert!(window.shows("9. Goblin Spearman: spear: spear, class 8, is 2 or more above sword, class 4"));
    assert!(window.press("Back").shows("come upon two goblins"));
    assert!(window.press("Had he killed at once").shows("Go back to the first round"));
    assert!(window.key(Key::Escape).shows("Watch High Ground"));
}

#[test]
fn every_lesson_plays_itself_to_the_end_and_pause_holds_it() {
    for (name, _) in stock::all() {
        let mut window = Window::watching(name);
        window.press("Play").press("Pause");
        let held = window.viewer().at;
        window.viewer().tick(100.0);
        assert_eq!(window.viewer().at, held);
        window.press("Play");
        while window.viewer().running {
            window.viewer().tick(2.0);
            window.harness.step();
        }
        assert_eq!(window.viewer().next(), None, "{name}");
    }
}

#[test]
fn a_die_is_changed_with_two_clicks_and_changed_back() {
    let mut window = Window::watching("clearing");
    window.step_to("pass-through shot").press("Die 1").press("Make it 6");
    assert!(window.shows("Needs 10, rolls 10. Swordsman is killed."));
    assert!(window.press("As written").shows("He needs 10, and rolls 7."));
}

#[test]
fn a_change_that_leaves_the_script_leads_back_to_the_lesson_where_it_was_left() {
    let mut window = Window::watching("clearing");
    let left = window.step_to("pass-through shot").viewer().at;
    window.press("Die 1").press("Make it 6");
    while window.viewer().next().is_some() {
        window.press("Next");
    }
    assert_eq!(window.viewer().at.0, 0, "it does not run on into the next part");
    assert_eq!(window.press("Back to the lesson").viewer().at, left);
    window.step_to("The Spearman dies");
}

#[test]
fn the_initiative_and_a_weapon_are_changed_from_the_panel() {
    let mut window = Window::watching("sword-and-pike");
    window.step_to("get past the point").press("…Blue had won the initiative?");
    assert!(window.shows("Red 1, Blue 4") && window.shows("1. Blue moves: won the initiative 4 to 1"));
    window.press("As written").step_to("get past the point");
    window.harness.get_by_value("pike, class 12").click();
    window.settle().press("mace, class 3");
    assert!(window.shows("Swordsman strikes first"));
}

#[test]
fn taking_over_plays_on_from_that_step() {
    let mut window = Window::watching("clearing");
    window.step_to("touches the Spearman").press("Blue");
    assert_eq!(window.session().players, [PlayerKind::Captain, PlayerKind::Human]);
    assert!(window.unit(0).body.touches(&window.unit(2).body) && window.times(Rule::PassThroughFire) == 1);
}

#[test]
fn a_die_changed_late_is_forgotten_when_something_earlier_is_changed() {
    let mut window = Window::watching("clearing");
    window.step_to("pass-through shot").press("Die 1").press("Make it 6");
    window.press("…Blue had won the initiative?");
    assert_eq!(window.viewer().changes().dice.into_keys().collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn the_working_of_a_sum_stays_in_view_while_the_captions_go_through_it() {
    let mut window = Window::watching("post-melee-morale");
    assert!(window.step_to("Both sides roll at once").shows("Die 32"));
    assert!(
        window
            .step_to("And the foot")
            .shows("scores 90: 18 for losing 6 fewer, times a roll of 3; 72 for 8 survivors")
    );
}
