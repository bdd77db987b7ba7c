//! What a drag says before it is released.

use super::*;
use crate::battle::tests::WEST;

impl Window {
    /// The label beside the ghost, during a drag that is then cancelled.
    fn notes(&mut self, from: (f64, f64), to: (f64, f64)) -> String {
        self.hold(from, to);
        let (controls, view) = (&self.battle().controls, self.session().shown());
        let text = match (&controls.intent, &controls.group.preview) {
            (Some(intent), _) => intent.outlook(view).unwrap().notes.text(),
            (None, preview) => preview.as_ref().unwrap().1.as_ref().unwrap().notes.text(),
        };
        self.key(Key::Escape).release(to);
        text
    }

    /// The label for dragging the first unit by this much.
    fn notes_by(&mut self, by: (f64, f64)) -> String {
        let from = self.unit(0).body.center;
        self.notes(from.into(), (from + Vector::from(by)).into())
    }

    fn drag_by(&mut self, by: (f64, f64)) -> &mut Self {
        let from = self.unit(0).body.center;
        self.drag(from.into(), (from + Vector::from(by)).into())
    }
}

fn alone(troops: &str) -> Field {
    armies(&[(troops, (8, 4), (50.0, 70.0))], &[])
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "{text:?} does not say {words:?}");
}

#[test]
fn a_plain_move_has_one_line() {
    assert_eq!(Window::on(alone("heavy-foot")).notes_by((0.0, -5.0)), "Move 5″ of 9″");
}

#[test]
fn the_fifth_move_running_tires_and_the_next_ends_the_rest() {
    let mut window = Window::rolling(alone("heavy-foot"), &[6, 1].repeat(6));
    for turn in 1..=6 {
        let text = window.notes_by((0.0, -5.0));
        assert_eq!(
            (text.contains("tires you"), text.contains("ends your rest")),
            (turn == 5, turn == 6),
            "{turn}"
        );
        window.drag_by((0.0, -5.0)).keys(&[Key::Enter; 3]);
    }
}

#[test]
fn archers_are_warned_beyond_half_a_move_and_snap_to_it_on_any_ground() {
    let mut window = Window::on(alone("archers"));
    // One die beats another in 15 throws of 36.
    assert_says(
        &window.notes_by((0.0, -6.0)),
        "Over half a move: you shoot only if you beat the enemy's die, a 42% chance",
    );
    assert_eq!(window.notes_by((0.0, -4.9)), "Move 4.5″ of 9″");

    let mut window = Window::on(alone("archers").terrain("marsh", (30.0, 50.0), (70.0, 80.0)));
    assert_near(window.drag_by((0.0, -2.6)).unit(0).pose.at(), (50.0, 67.75));
}

#[test]
fn a_move_into_charge_reach_names_the_enemy_and_the_side_that_he_strikes() {
    // Knights charge 18″.
    let mut window = Window::on(alone("heavy-foot").blue("knights", (4, 4), (50.0, 47.0), SOUTH));
    assert!(!window.notes_by((0.0, -4.5)).contains("Knights"));
    assert_says(&window.notes_by((0.0, -5.5)), "Knights can charge you here");

    let mut window = Window::on(alone("heavy-foot").blue("knights", (4, 4), (64.0, 66.0), WEST));
    assert_says(&window.notes_by((0.0, -5.0)), "Knights can take your flank here");
}

#[test]
fn a_move_in_front_of_missile_troops_masks_them() {
    for (troops, words) in
        [("crossbowmen", "Crossbowmen: no shot"), ("archers", "Archers, who must shoot overhead")]
    {
        let red = [("heavy-foot", (8, 4), (46.0, 64.0)), (troops, (8, 4), (50.0, 70.0))];
        let mut window = Window::on(armies(&red, &[("light-foot", (8, 4), (50.0, 60.5))]));
        assert_says(&window.notes_by((3.0, 0.0)), &format!("Masks your {words}"));
        assert!(!window.notes_by((-3.0, 0.0)).contains("Masks"));
    }
}

#[test]
fn leaving_an_objective_and_joining_a_unit_are_announced() {
    let mut window = Window::on(alone("heavy-foot").objective((50.0, 71.0)));
    assert!(!window.notes_by((0.0, -2.0)).contains("objective"));
    assert_says(&window.notes_by((0.0, -8.0)), "Leaves the objective, flag 0, before it is yours");

    let red = [("commander", (1, 1), (50.0, 78.0)), ("heavy-foot", (8, 4), (50.0, 70.0))];
    assert_says(&Window::on(armies(&red, &[])).notes_by((0.0, -8.0)), "Commander will join Heavy Foot");
}

#[test]
fn a_group_has_each_warning_once() {
    let red = [46.0, 50.0, 54.0].map(|x| ("archers", (8, 4), (x, 70.0)));
    let mut window = Window::on(armies(&red, &[]));
    let text = window.press("All").notes_by((0.0, -7.0));
    assert_eq!(text.lines().count(), 2, "{text}");
    assert_says(&text, "beat the enemy's die, a 42% chance (3 of them)");
    assert_eq!(window.notes_by((0.0, -4.9)), "Move 4.5″ together");
}

#[test]
fn a_move_that_costs_more_than_its_length_says_why() {
    let over = |kind: &str| {
        Window::on(alone("heavy-foot").terrain(kind, (30.0, 40.0), (70.0, 69.0))).notes_by((0.0, -3.0))
    };
    assert_eq!(over("marsh"), "Move 3″, costing 5″ of 9″\nIn the marsh: half speed");
    assert_eq!(over("hill"), "Move 3″, costing 5″ of 9″\nUphill: half speed");
    let mut window = Window::on(alone("heavy-foot"));
    assert_eq!(window.notes_by((2.0, 0.0)), "Move 2″, costing 4″ of 9″\nSideways: half speed");
    assert_eq!(window.notes_by((0.0, 2.0)), "Move 2″, costing 4″ of 9″\nBackward: half speed");
    assert_says(&window.notes_by((3.0, -4.0)), "Turning 37° (oblique): 2.3″");
}

#[test]
fn a_charge_dropped_out_of_reach_is_cancelled_with_the_reason() {
    let mut window = Window::on(armies(&[("heavy-horse", (6, 6), (50.0, 70.0))], &[FOOT]));
    assert_near(window.drag((50.0, 71.0), (50.0, 44.0)).unit(0).pose.at(), (50.0, 70.0));
    assert_says(&window.session().notice.as_ref().unwrap().0, "Out of reach: 25″ away, and they charge 18″");
    assert_near(window.drag_by((0.0, -5.0)).unit(0).pose.at(), (50.0, 65.0));
}
