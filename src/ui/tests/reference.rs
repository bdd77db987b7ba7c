//! The rules, the keys and the hints.

use super::*;

#[test]
fn a_log_entry_leads_to_its_rule_with_our_rulings_marked() {
    let mut window = Window::on(horse_and_foot());
    window.press("Read the rule: Initiative");
    assert!(window.shows("Whoever rolls higher") && window.shows("Our ruling"));
    assert!(!window.key(Key::Escape).shows("Our ruling") && !window.shows("Back to the battle"));
}

#[test]
fn the_rules_are_searched_as_one_types_and_the_battle_does_not_hear_the_keys() {
    let mut window = Window::on(horse_and_foot());
    window.key(Key::F1).harness.event(Event::Text("morning star".to_owned()));
    window.settle();
    assert!(window.shows("two-handed sword") && !window.shows("Winning the battle"));
    assert!(window.key(Key::Enter).key(Key::Escape).shows("Now: Red moves"));
    assert!(window.key(Key::F3).shows("Leave a waypoint"));
}

#[test]
fn every_article_can_be_shown() {
    let mut window = Window::open();
    for (at, article) in crate::scene::reference::ARTICLES.iter().enumerate() {
        navigation::go(window.world(), Go::Rules(Some(at)));
        window.harness.step();
        assert!(window.harness.query_all_by_label(&article.title).count() >= 2, "{}", article.title);
    }
}

#[test]
fn the_first_battle_gives_each_hint_once() {
    let game = Game::with_dice(stock("first-battle"), vec![6, 1], 5);
    let mut window = Window::playing(game, [PlayerKind::Human, PlayerKind::Rush]);
    assert!(window.shows("Tip: Initiative"));
    let mut given = Vec::new();
    while !window.session().is_over() {
        let hint = window.harness.query_by_label_contains("Tip: ").and_then(|hint| hint.value());
        window.key(if hint.is_some() { Key::Tab } else { Key::Enter });
        given.extend(hint);
    }
    let count = given.len();
    given.sort();
    given.dedup();
    assert!(count == given.len() && count > 4, "{given:?}");
    assert!(!Window::on(horse_and_foot()).shows("Tip: "));
}
