//! Going back: to look, to watch, and to play on.

use super::*;

impl Window {
    /// Where the horse are, in the past that is on show.
    fn then(&self) -> Vector {
        self.battle().replay.as_ref().expect("the timeline is open").playback.shown[UnitId(0)].pose.at()
    }

    /// The horse have ridden 5" in turn 1, and 3" in turn 2.
    fn in_turn_2() -> Self {
        let mut window = Self::rolling(horse_and_foot(), &[6, 1, 6, 1]);
        window.drag((50.0, 61.0), (50.0, 56.0)).key(Key::Enter).key(Key::Enter);
        window.press("Move first").drag((50.0, 56.0), (50.0, 53.0));
        window
    }
}

#[test]
fn the_past_is_stepped_through_scrubbed_and_watched_while_the_present_waits() {
    let mut window = Window::in_turn_2();
    assert_near(window.press("Timeline").then(), (50.0, 52.0));
    assert_near(window.press("‹ Step").then(), (50.0, 55.0));
    assert_near(window.press("« Turn").press("« Turn").then(), (50.0, 60.0));
    assert!(window.shows("Turn 1 of") && !window.shows("move 5″"));
    let track = window.harness.get_by_label("The whole battle").rect();
    window.button(track.lerp_inside(vec2(0.6, 0.5)), true);
    window.button(track.lerp_inside(vec2(0.6, 0.5)), false);
    assert_near(window.then(), (50.0, 55.0));
    window.press("Watch").until(|window| !window.battle().is_busy());
    assert_near(window.then(), (50.0, 52.0));
    window.press("Back to the present");
    assert!(window.session().game.rewinds().is_empty() && window.session().game.can_undo());
}

#[test]
fn playing_on_from_the_past_saves_what_is_left_marks_the_log_and_rerolls_nothing() {
    let mut window = Window::in_turn_2();
    window.press("Timeline").press("« Turn").press("« Turn").press("Play on from here");
    assert!(
        window.shows("From turn 2, past 4 dice already seen")
            && window.shows("Red wins the initiative, 6 to 1")
    );
    assert_near(window.press("Move first").drag((50.0, 61.0), (50.0, 59.0)).unit(0).pose.at(), (50.0, 58.0));
    assert!(window.folder().saves().join("battle-turn-2.ron").exists());
    assert_eq!(window.session().game.verify(), Ok(()));
}

#[test]
fn the_incoming_player_is_offered_a_recap_that_ends_by_itself() {
    let mut window = Window::on(horse_and_foot());
    assert!(!window.shows("Recap"));
    window.drag((50.0, 61.0), (50.0, 56.0)).key(Key::Enter);
    window.harness.get_by_label("Recap Red's move").click();
    window.harness.step();
    assert_near(window.then(), (50.0, 60.0));
    assert!(window.until(|window| window.battle().replay.is_none()).shows("Now: Blue moves"));
}

#[test]
fn a_save_is_watched_from_its_first_move() {
    let mut window = Window::in_turn_2();
    window.leave().press("Load a battle").until(|window| window.shows("Watch"));
    window.harness.get_by_label("Watch").click();
    window.harness.step();
    assert_near(window.then(), (50.0, 60.0));
    assert_near(window.until(|window| !window.battle().is_busy()).then(), (50.0, 52.0));
}

#[test]
fn every_save_of_the_first_release_is_watched_from_first_to_last() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves/0.1.0")).unwrap();
    for path in files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "ron") {
        let Ok(Go::Saved { save, path, .. }) = crate::ui::saves::load(&path) else { panic!("it is a save") };
        let (events, mut window) = (save.game.events().len(), Window::open());
        window.settings().speed = 40.0;
        navigation::go(window.world(), Go::Saved { save, path, watch: true });
        window.until(|window| {
            window.has_not_failed();
            !window.battle().replay.as_ref().unwrap().running
        });
        assert_eq!(window.battle().replay.as_ref().unwrap().playback.position(), events);
    }
}

#[test]
fn the_result_of_a_battle_under_earlier_rules_says_why_it_has_no_review() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves/0.1.0/mass-move-countermove-finished.ron");
    let window = Window::at(crate::ui::saves::load(path.as_ref()).unwrap());
    assert!(window.shows("Strength by turn") && window.shows("played under other rules"));
}
