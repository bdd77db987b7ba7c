//! How little a turn takes, and where the pointer lands.

use super::*;

#[test]
fn a_turn_with_a_charge_and_its_melee_takes_three_clicks_and_drags() {
    // Red wins the initiative, nobody fails a charge check, and the computer plays Blue.
    let game = Game::with_dice(horse_and_foot().scenario(), vec![6, 1, 6, 6, 6, 6], 1);
    let mut window = Window::playing(game, PlayerKind::SOLO);
    window.press("Move first").drag((50.0, 61.0), (50.0, 44.0)).press("End move");
    assert_eq!([Rule::Charge, Rule::Melee, Rule::PostMeleeMorale].map(|rule| window.times(rule)), [1; 3]);
    assert_eq!(window.session().shown().turn(), 2);
}

#[test]
fn a_click_on_a_panel_never_reaches_the_table() {
    let mut window = Window::on(horse_and_foot());
    window.click((50.0, 61.0));
    // Zoomed in, the table runs on under every panel. The next click on it would turn the unit.
    (0..6).for_each(|_| _ = window.key(Key::Plus));
    let before = window.unit(0).pose;
    window.press("Face");
    for pos in [pos2(1000.0, 8.0), pos2(1450.0, 420.0), pos2(1450.0, 800.0), pos2(1000.0, 895.0)] {
        window.button(pos, true);
        window.button(pos, false);
        window.settle();
        let selected = window.battle().controls.selected;
        assert_eq!((window.unit(0).pose, selected), (before, Some(UnitId(0))), "{pos}");
    }
    assert_eq!(window.press("Ruler").press("Ruler").unit(0).pose, before);
    assert_ne!(window.click((56.0, 58.0)).unit(0).pose, before);
}

#[test]
fn the_grabbed_point_stays_under_the_pointer_at_any_scaling_and_zoom() {
    for (system, setting, zooms) in
        [(1.0, 100, 0), (1.5, 100, 3), (2.0, 100, 5), (1.0, 150, 0), (1.0, 200, 5)]
    {
        let mut window =
            Window::on(Field::new().red("heavy-foot", (6, 6), (50.0, 52.0), NORTH).formation("loose"));
        window.harness.set_pixels_per_point(system).set_size(vec2(2560.0, 1440.0));
        window.settings().scale = setting;
        window.settle();
        (0..zooms).for_each(|_| _ = window.key(Key::Plus));
        window.drag((52.0, 52.75), (55.0, 48.75));
        assert_near(window.unit(0).body.center, (53.0, 48.5));
    }
}

#[test]
fn the_wheel_zooms_at_the_pointer() {
    let mut window = Window::on(horse_and_foot());
    (0..4).for_each(|_| _ = window.key(Key::Plus));
    let (pos, scale) = (window.pixel((44.0, 55.0)), window.battle().table.camera.scale());
    window.point_at(pos);
    window.harness.event(Event::Zoom(1.5));
    window.settle();
    assert!(window.battle().table.camera.scale() > 1.4 * scale);
    assert!(window.pixel((44.0, 55.0)).distance(pos) < 0.1);
}

fn line_of_battle() -> Field {
    let [front, rear] = [70.0, 73.0].map(|y| ("heavy-foot", (8, 4), (46.0, y)));
    armies(&[("heavy-horse", (4, 4), (40.0, 70.0)), front, rear, ("archers", (8, 4), (70.0, 70.0))], &[])
}

#[test]
fn a_box_picks_up_a_group_that_moves_at_its_slowest_pace_and_is_undone_as_one() {
    let mut window = Window::on(line_of_battle());
    window.drag((35.0, 66.0), (52.0, 78.0)).drag((40.0, 71.0), (40.3, 40.0));
    // Heavy Foot move 9", and those behind can go only once those in front have.
    for (unit, front) in (0..).zip([(40.0, 61.0), (46.0, 61.0), (46.0, 64.0), (70.0, 70.0)]) {
        assert_near(window.unit(unit).pose.at(), front);
    }
    window.press("Undo");
    assert_eq!(window.times(Rule::Movement), 0);
    window.press("All").drag((70.0, 71.0), (70.0, 66.0));
    assert_eq!(window.times(Rule::Movement), 4);
}

#[test]
fn the_ruler_measures_between_bases_and_moves_nothing() {
    let mut window = Window::on(horse_and_foot());
    window.press("Ruler").drag((50.0, 61.0), (51.0, 44.0));
    let length = |window: &Window| {
        let line = window.battle().table.ruler.line(window.session().shown());
        line.map(|[from, to]| from.distance(to).round())
    };
    assert_eq!((length(&window), window.times(Rule::Charge)), (Some(15.0), 0));
    assert_eq!(length(window.drag((20.0, 20.0), (26.0, 28.0))), Some(10.0));
    assert_eq!(length(window.key(Key::Escape)), None);
}

#[test]
fn real_dice_are_asked_for_and_used() {
    let mut window = Window::open();
    window.settings().real_dice = true;
    window.go(Go::battle(Game::new(horse_and_foot().scenario(), 1), HOTSEAT));
    assert!(window.shows("Red's die, then Blue's"));
    assert!(window.key(Key::Num3).press("A 3").key(Key::Enter).shows("A tie"));
    window.key(Key::Num1).press("Take one back").keys(&[Key::Num5, Key::Enter, Key::Num2, Key::Enter]);
    assert!(window.shows("Red wins the initiative, 5 to 2"));

    window
        .press("Move first")
        .drag((50.0, 61.0), (50.0, 44.0))
        .press("Stand")
        .key(Key::Enter)
        .key(Key::Enter);
    assert!(window.shows("Blue Heavy Foot: 9+ on 2d6"));
    assert!(window.key(Key::Num6).key(Key::Num3).key(Key::Enter).shows("Throw 24 dice"));
    assert!(window.press("Roll for me").shows("Blue Heavy Foot at Red Heavy Horse: a 6 kills"));
    window.settings().real_dice = false;
    window.settle();
    assert_eq!((window.times(Rule::Melee), window.session().game.verify()), (1, Ok(())));
}

#[test]
fn the_ruler_and_zoom_buttons_make_way_for_a_unit_in_their_corner() {
    let mut window = Window::on(Field::new().red("heavy-foot", (8, 8), (88.0, 97.0), NORTH).blue_reserve());
    window.drag((88.0, 97.5), (88.0, 92.5));
    assert_near(window.unit(0).pose.at(), (88.0, 92.0));
}
