//! Spells, fliers, hidden figures and house rules, from the window.

use super::*;
use crate::battle::modules::fantasy::FearRule;
use crate::battle::{SpellAim, Viewer};
use crate::rules::fantasy::Spell;
use crate::rules::options::Light;
use crate::ui::playback::Playback;

impl Window {
    /// Against a computer that stands still, at Red's move.
    fn solo(field: Field) -> Self {
        let game = game_after(field, &[6, 1], [Order::MoveFirst(true)]);
        Self::playing(game, [PlayerKind::Human, PlayerKind::Hold])
    }

    fn log(&self) -> String {
        self.session().playback.log.iter().map(|logged| logged.entry.title.as_str()).collect()
    }
}

#[test]
fn a_spell_is_chosen_with_its_odds_and_cast_with_a_click() {
    let field = Field::facing(("wizard", 1, 1), ("heavy-foot", 12, 6), 40.0)
        .first_with(&[], &["darkness", "slowness"]);
    let mut window = Window::solo(field.clone().rule("spell-complexity", "on"));
    // Complexity 3 needs a wizard's 6.
    window.key(Key::Enter).press("Slowness · 72%");
    assert!(window.shows("Up to 20 figures move at half rate"));
    let mut window = Window::solo(field);
    window.key(Key::Enter).key(Key::Num2).click((50.0, 9.0));
    assert!(window.unit(2).pace_effects.slowed);
}

#[test]
fn a_dragon_takes_off_from_the_bar() {
    let mut window = Window::solo(Field::facing(("dragon", 1, 1), ("heavy-foot", 12, 6), 40.0));
    window.click((50.0, 51.5));
    assert!(window.shows("3 breaths left"));
    window.press("Take off").drag((50.0, 51.5), (50.0, 29.5));
    assert!(window.unit(0).is_aloft() && window.unit(0).body.center.y < 31.0);
}

#[test]
fn the_computers_elves_are_neither_on_the_table_nor_in_the_timeline() {
    let mut window = Window::solo(Field::facing(("heavy-foot", 12, 6), ("elves", 12, 6), 40.0));
    window.key(Key::Enter);
    assert!(!window.unit(2).is_on_table() && !window.log().contains("Elves"));
    window.key(Key::F2);
    assert!(!window.battle().replay.as_ref().unwrap().playback.shown[UnitId(2)].is_on_table());
}

#[test]
fn in_hotseat_hidden_elves_are_moved_behind_a_handover_and_leave_no_trace() {
    let mut window = Window::on(Field::facing(("elves", 12, 6), ("heavy-foot", 12, 6), 40.0));
    assert!(window.shows("For Red's eyes only") && !window.unit(0).is_on_table());
    window.key(Key::Space).drag((50.0, 51.0), (50.0, 45.0));
    assert!(window.unit(0).is_on_table() && window.log().contains("Elves"));
    window.key(Key::Enter);
    assert_eq!(window.session().playback.viewer(), Viewer::Both);
    assert!(!window.unit(0).is_on_table() && !window.log().contains("Elves") && window.shows("End move"));
}

#[test]
fn house_rules_go_into_the_battle_and_a_players_own_are_remembered() {
    let mut window = Window::at(Go::Picker);
    window.key(Key::H).press("Preset: Book").press("Turn sequence: simultaneous");
    window.press("Keep these as my own");
    window.press("Preset: Default").press("Preset: My own").key(Key::Escape);
    let mut window = window.reopened();
    window.press("New battle").press("The Five Hosts: Play");
    let options = window.session().shown().options();
    assert_eq!(
        (options.modules.fantasy.fear, options.light, options.named()["sequence"].as_str()),
        (FearRule::InReach, Light::Dusk, "simultaneous")
    );
}

#[test]
fn a_unit_changes_places_with_its_double_and_the_enemy_is_shown_neither_that_nor_the_casters_spells() {
    let field =
        armies(&[("wizard", (1, 1), (30.0, 80.0))], &[]).with(&[], &["phantasmal-forces", "cloudkill"]);
    let field = field.red("heavy-foot", (12, 6), (50.0, 80.0), NORTH);
    let field = field.blue("heavy-foot", (12, 6), (50.0, 20.0), SOUTH);
    let mut window = Window::on(field.rule("spell-complexity", "off"));
    window.key(Key::Space).key(Key::Enter).key(Key::Enter).key(Key::Space);
    window.key(Key::Num1).press("Heavy Foot").press("Change places in secret").click((58.0, 81.0));
    assert!(window.session().game.table()[UnitId(1)].presence.illusory);
    while window.session().decision().is_none_or(|it| it.side == Side::Red || it.question != Question::Move) {
        window.key(if window.session().pause().is_some() { Key::Space } else { Key::Enter });
    }
    for (at, words) in [
        ((50.0, 81.0), "Seen in two places"),
        ((58.0, 81.0), "Seen in two places"),
        ((30.0, 80.5), "His spells are secret"),
    ] {
        window.point_at(window.pixel(at));
        window.harness.step();
        assert!(
            window.shows(words) && !window.shows("Cloudkill") && !window.shows("change places"),
            "{words}"
        );
    }
}

#[test]
fn real_dice_for_the_computers_secret_spell_are_asked_for_without_its_complexity() {
    let field = Field::facing(("wizard", 1, 1), ("heavy-foot", 12, 6), 40.0).first_with(&[], &["confusion"]);
    let confusion = crate::battle::tests::cast(Spell::Confusion, SpellAim::Unit(UnitId(2)));
    let orders = [Order::MoveFirst(true), Order::EndMove, Order::EndMove, confusion];
    let mut game = game_after(field.rule("spell-complexity", "on"), &[6, 1], orders);
    game.use_real_dice(true);
    game.advance().unwrap();
    let roll = game.wants_dice().unwrap();
    let title = |side| Playback::caught_up(&game, Viewer::Side(side)).call(roll).unwrap().title;
    assert_eq!(Side::BOTH.map(title), ["Spell complexity", "A secret roll"]);
}
