//! Jousts, solo and in hotseat, by the pointer and by the keys.

use egui_kittest::kittest::NodeT;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::scene::sounds::Sound;
use crate::ui::screens::joust::Jousts;

/// The keys of an aim and a position.
type Pair = [Key; 2];

const HELM_4: Pair = [Key::H, Key::Num4];
const HELM_6: Pair = [Key::H, Key::Num6];
const DC_4: Pair = [Key::Q, Key::Num4];
const CP_3: Pair = [Key::W, Key::Num3];
const FP_4: Pair = [Key::S, Key::Num4];
const FP_5: Pair = [Key::S, Key::Num5];
const SF_5: Pair = [Key::D, Key::Num5];

/// Two humans, after these keys have been pressed on the form.
fn hotseat(form: &[Key]) -> Window {
    let mut window = Window::at(Go::Jousts);
    window.keys(form).keys(&[Key::B, Key::Enter]);
    window
}

impl Window {
    fn seal_both(&mut self, red: Pair, blue: Pair) -> &mut Self {
        self.keys(&red).keys(&[Key::Enter, Key::Space]).keys(&blue).key(Key::Enter)
    }

    fn ride(&mut self, red: Pair, blue: Pair) -> &mut Self {
        self.seal_both(red, blue).press("Skip")
    }

    fn open_positions(&self) -> Vec<String> {
        let buttons =
            self.harness.query_all_by_label_contains("Position: ").map(|node| node.accesskit_node());
        let open = buttons.filter(|node| !node.is_disabled());
        open.map(|node| node.label().unwrap().replace("Position: ", "")).collect()
    }

    fn all_text(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        let mut text: Vec<_> =
            nodes.map(|node| format!("{:?}", (node.label(), node.value(), node.toggled()))).collect();
        text.sort();
        text
    }
}

#[test]
fn the_rules_first_example_is_ridden_in_hotseat_by_the_keys() {
    let mut window = Window::open();
    window.keys(&[Key::J, Key::B, Key::Enter]).ride(HELM_6, DC_4);
    for words in ["Helm against steady seat: H", "Dexter chief against shield low: M", "Red leads, 3 to 0."] {
        assert!(window.shows(words), "{words}");
    }
    assert!(window.shows("Blue must take the steady seat on the next ride."));
    assert!(window.key(Key::Enter).ride(CP_3, FP_4).shows("Red leads, 2 to −1."));
    assert!(window.key(Key::Enter).ride(FP_4, FP_4).shows("Both fall. Red wins, 21 to 18."));
    assert!(window.key(Key::Enter).shows("Red wins") && window.key(Key::N).shows("Ride 1 of 3"));
    assert_eq!(window.keys(&[Key::Escape, Key::Escape]).screen(), Screen::Title);
}

#[test]
fn only_legal_pairs_are_offered() {
    let mut window = hotseat(&[]);
    window.press("Position: Lean left").press("Aim: Helm");
    assert_eq!(window.open_positions(), ["Steady seat", "Shield high", "Shield low"]);
    assert!(
        window.keys(&[Key::Num3, Key::Enter]).shows("Red chooses"),
        "the helm does not allow leaning left"
    );
    window.ride(HELM_6, DC_4).key(Key::Enter).keys(&CP_3).keys(&[Key::Enter, Key::Space]);
    assert_eq!(window.press("Aim: Fess pale").open_positions(), ["Steady seat"]);
    assert!(window.keys(&[Key::Num6, Key::Enter]).press("Skip").shows("Chief pale against steady seat: B"));
}

#[test]
fn nothing_that_blue_sees_depends_on_reds_choice() {
    let [first, second] = [HELM_6, CP_3].map(|red| {
        let mut window = hotseat(&[]);
        let handover = window.keys(&red).key(Key::Enter).all_text();
        assert!(window.key(Key::Enter).shows("Hand the screen to Blue"));
        assert!(window.key(Key::Space).keys(&FP_4).shows("Blue chooses, while Red looks away."));
        (handover, window.all_text())
    });
    assert_eq!(first, second);
}

#[test]
fn the_hint_says_what_the_aim_and_the_position_risk() {
    let mut window = hotseat(&[]);
    window.keys(&HELM_4);
    for words in [
        "Unhorses him in shield high.",
        "Knocks off his helm in steady seat.",
        "Does nothing to lower helm, lean right, lean left or shield low.",
        "You fall if he aims at fess pale.",
        "You lose your helm if he aims at the helm.",
        "picks this pair 20% of the time",
    ] {
        assert!(window.shows(words), "{words}");
    }
    assert!(!window.key(Key::I).shows("You fall if"));
    // Ahead of a held knight, fess pale from the steady seat is worth a certain win.
    window.key(Key::I).ride(HELM_6, DC_4).keys(&[Key::Enter, Key::J]);
    assert!(window.shows("Win 100%, draw 0%, lose 0%") && window.shows("picks this pair 100% of the time"));
}

#[test]
fn a_ride_is_heard_and_its_result_waits_until_it_has_been_seen() {
    let mut window = hotseat(&[]);
    window.seal_both(HELM_4, SF_5);
    let mut heard = Vec::new();
    while window.get::<Jousts>().is_riding() {
        assert!(window.shows("Red: 0") && !window.shows("Red wins"));
        window.harness.step();
        heard.extend(window.get::<Jousts>().sounds.clone());
    }
    assert_eq!(heard, [Sound::Clash, Sound::Parry, Sound::Hit]);
    assert!(window.settle().shows("Red: 20") && window.shows("Red wins, 20 to 0."));
}

#[test]
fn a_human_jousts_the_computer_from_either_side_with_no_handover() {
    for (form, chooser) in [(&[][..], "Red chooses."), (&[Key::R, Key::B, Key::L], "Blue chooses.")] {
        let mut window = Window::at(Go::Jousts);
        window.keys(form).press("Begin");
        for _ in 0..3 {
            assert!(window.shows(chooser));
            if window.press("Suggest").press("Ride").press("Skip").shows("Play again") {
                break;
            }
            window.press("Next ride");
        }
        assert!(window.shows("Play again") && window.shows("The jousting table"));
    }
}

#[test]
fn a_tourney_fills_its_table_and_can_be_left_and_resumed() {
    let mut window = hotseat(&[Key::T, Key::Num2]);
    window.ride(HELM_4, SF_5).press("Next joust").ride(FP_5, HELM_4).press("Next joust");
    window.keys(&[Key::Escape, Key::Escape]).press("Jousts").press("Resume");
    window.ride(FP_4, FP_4).press("Next joust").ride(FP_4, FP_4);
    for words in [
        "Sir Aymer and Sir Giles: Sir Aymer wins, 20 to 0.",
        "Sir Baldwin and Sir Hugh: Both fall. Sir Hugh wins, 20 to 19.",
        "Sir Aymer and Sir Hugh: Both fall. The joust is drawn, 19 to 19.",
        "Red: 1 win, 77 points",
        "Red takes the tourney on points, 77 to 58.",
    ] {
        assert!(window.shows(words), "{words}");
    }
}

#[test]
fn the_captain_finishes_a_tourney_and_keeps_the_jousts_that_were_ridden() {
    let mut window = hotseat(&[Key::T, Key::Num6]);
    window.ride(HELM_4, SF_5).key(Key::Escape).press("Finish it");
    assert!(window.shows("Joust 36 of 36") && window.shows("Play again"));
    assert!(window.shows("Sir Aymer and Sir Giles: Sir Aymer wins, 20 to 0."));
}

#[test]
fn a_challenge_is_ridden_afresh_if_drawn_and_is_for_the_visitors_armor() {
    let mut window = hotseat(&[Key::C]);
    assert!(window.ride(FP_4, FP_4).shows("The challenge must be ridden afresh."));
    assert!(window.press("Ride afresh").ride(FP_5, HELM_4).shows("Lord Odo takes Sir Aymer's armor."));
    assert!(window.key(Key::N).ride(HELM_4, SF_5).shows("hosts Sir Aymer in his castle for a month"));
    assert!(window.key(Key::F1).shows("Dexter is its bearer's right"));
}

#[test]
fn a_joust_is_at_full_size_on_a_phone_held_either_way() {
    for size in [vec2(390.0, 760.0), vec2(760.0, 390.0)] {
        let mut window = Window::at(Go::Jousts);
        // The harness keeps a margin of 8 points.
        window.harness.set_size(size + vec2(16.0, 16.0));
        window.settle().press("Begin");
        assert_eq!(window.harness.ctx.zoom_factor(), 1.0);
        let screen = Rect::from_min_size(pos2(8.0, 8.0), size);
        let buttons = window.harness.get_by_label("Ride").rect();
        for label in ["Aim: Helm", "Aim: Base", "Position: Lower helm", "Position: Shield low"] {
            let rect = window.harness.get_by_label(label).rect();
            assert!(screen.contains_rect(rect) && rect.bottom() < buttons.top(), "{label}: {rect:?}");
        }
        assert!(
            screen.contains_rect(buttons)
                && screen.contains_rect(window.harness.get_by_label("Hide hint").rect())
        );
        assert!(
            window
                .press("Aim: Base")
                .press("Position: Shield low")
                .press("Ride")
                .press("Skip")
                .shows("Base against")
        );
    }
}

#[test]
fn no_click_or_key_makes_a_contest_fail() {
    for (seed, form) in
        [&[Key::T, Key::Num6][..], &[Key::C, Key::B], &[Key::T, Key::R]].into_iter().enumerate()
    {
        let (mut window, mut dice) = (Window::at(Go::Jousts), Xoshiro256PlusPlus::seed_from_u64(seed as u64));
        window.keys(form).key(Key::Enter);
        for _ in 0..80 {
            window.fidget(&mut dice);
            assert_ne!(window.screen(), Screen::Failed);
        }
    }
}
