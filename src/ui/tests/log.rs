//! The log: sentences that open to their working.

use super::*;

#[test]
fn a_melee_is_one_line_that_opens_to_its_dice() {
    // Six a side, with a die each that kills on 6. Red kills two and loses none, and then rolls 3 for morale.
    let dice = [&[6, 1, 6, 6][..], &[1; 10], &[3]].concat();
    let foot = |y| ("heavy-foot", (12, 6), (50.0, y));
    let mut window = Window::rolling(armies(&[foot(50.0)], &[foot(45.0)]).blue_reserve(), &dice);
    window.drag((50.0, 50.3), (50.0, 45.9));
    while window.times(Rule::PostMeleeMorale) == 0 {
        window.key(Key::Enter);
    }
    // Red has 2 × 3, 2 more left and 12 × 5. Blue has 10 × 5.
    let line =
        "Red Heavy Foot fight Blue Heavy Foot, killing 2 and losing nobody. Morale favors Red, 68 to 50.";
    assert!(window.shows(line) && !window.shows("Post-melee morale") && !window.shows("a 6 kills, so"));
    window.key(Key::F9);
    assert!(window.shows("Red scores 68: 6 for losing 2 fewer, times a roll of 3"));
    assert!(window.shows("On each die a 6 kills, so they score no hits"));
    assert!(!window.key(Key::F9).shows("Red scores 68"));
}

#[test]
fn a_click_shows_an_entrys_working_and_another_hides_it() {
    let mut window = Window::rolling(horse_and_foot(), &[5, 2]);
    assert!(window.shows("Red wins the initiative, 5 to 2.") && !window.shows("Red 5, Blue 2"));
    assert!(window.press("Show the working: Initiative").shows("Red 5, Blue 2"));
    assert!(!window.press("Hide the working: Initiative").shows("Red 5, Blue 2"));
}
