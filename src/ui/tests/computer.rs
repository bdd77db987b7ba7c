//! The computer's levels, hints, reasons and review.

use super::*;
use crate::ai::tests::thrown_away;

#[test]
fn the_picker_sets_the_computers_level() {
    let mut window = Window::open();
    window.press("New battle").press("Recruit").press("The Ford: Play");
    assert_eq!(window.session().players, [PlayerKind::Human, PlayerKind::Recruit]);
}

#[test]
fn the_picker_sets_its_temperament() {
    let mut window = Window::open();
    window.press("New battle").press("Captain").press("Steady").press("Cautious").press("The Ford: Play");
    assert_eq!(window.session().players[1].name(), "rash-captain");
}

#[test]
fn a_hint_says_why_shows_the_odds_and_is_followed_in_a_click() {
    let field = armies(&[("knights", (8, 8), (50.0, 60.0))], &[("peasants", (20, 10), (50.0, 45.0))]);
    let mut window = Window::on(field);
    window.press("Hint");
    window.until(|window| window.shows("Red Knights: charge Blue Peasants, with about a 95% chance"));
    assert!(window.times(Rule::Charge) == 0 && window.shows("Knights charge"));
    assert!(window.press("Do it").times(Rule::Charge) == 1 && !window.shows("Do it"));
}

#[test]
fn reasons_are_in_the_log_for_the_asking_and_in_the_save_but_secret_ones_wait() {
    for (sequence, keys) in [("move-countermove", 0), ("simultaneous", 1)] {
        let field = horse_and_foot().rule("sequence", sequence).rule("initiative", "winner-first");
        let mut window = Window::playing(game_after(field, &[1, 6], []), PlayerKind::SOLO);
        assert!(!window.shows("Blue Heavy Foot: "));
        window.settings().reasons = true;
        for _ in 0..keys {
            assert!(!window.key(Key::N).shows("Blue Heavy Foot: ") && !window.shows("Reasons"));
            window.key(Key::Enter);
        }
        let has_reasons = |window: &Window| {
            let mut log = window.session().playback.log.iter();
            log.any(|logged| logged.is_reason && logged.entry.title.starts_with("Blue Heavy Foot: "))
        };
        assert!(has_reasons(window.key(Key::N)), "{sequence}");
        assert!(!window.press("Reasons").settings().reasons && !window.shows("Blue Heavy Foot: "));
        assert!(has_reasons(window.press("Save").leave().press("Continue")));
    }
}

#[test]
fn the_result_names_the_costliest_decision_and_leads_to_it_in_the_timeline() {
    let game = thrown_away();
    let mut window = Window::playing(game, PlayerKind::SOLO);
    window.until(|window| window.shows("Red Archers charged Blue Halberdiers. It was better to "));
    window.harness.get_all_by_label_contains(": Turn 1 ›").next().unwrap().click();
    window.settle();
    let past = &window.battle().replay.as_ref().expect("the timeline is open").playback.shown;
    assert_near(past[UnitId(0)].pose.at(), (50.0, 60.0));
    let labels = |window: &Window| {
        let signs = window.battle().replay.as_ref().unwrap().table_scene().signs.iter();
        signs.filter(|sign| matches!(sign, crate::scene::signs::Sign::Label { .. })).count()
    };
    assert_eq!(labels(&window), 2, "the move made and the better one are both drawn");
    assert_eq!(labels(window.press("Step ›")), 0);
    window.press("‹ Step");
    assert!(window.shows("It was better to ") && window.press("Play on from here").shows("Now: Red moves"));
}
