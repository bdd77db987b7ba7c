//! A group moves as one.

use super::*;
use crate::battle::tests::EAST;
use crate::geometry::Angle;
use crate::ui::group::End;

/// `units` of Heavy Foot, each 4″ wide, with `interval` inches between them. The left end of the front is (30, 70).
fn line(units: u32, interval: f64) -> Field {
    let place = |at: u32| ("heavy-foot", (8, 4), (32.0 + (4.0 + interval) * f64::from(at), 70.0));
    armies(&(0..units).map(place).collect::<Vec<_>>(), &[])
}

impl Window {
    fn box_all(&mut self) -> &mut Self {
        self.drag((20.0, 64.0), (95.0, 80.0))
    }

    /// Where a handle is, and where it would be after a wheel of `degrees` about the other end.
    fn handle_path(&self, end: End, degrees: f64) -> [(f64, f64); 2] {
        let front =
            self.battle().controls.group.front(self.session().shown()).expect("the group has handles");
        let (pivot, handle) = (front.end(end.other()), front.handle(end, self.battle().table.camera.scale()));
        [handle, pivot + Vector::from_angle(degrees.to_radians()).rotate(handle - pivot)].map(Into::into)
    }

    fn wheel(&mut self, end: End, degrees: f64) -> &mut Self {
        let [from, to] = self.handle_path(end, degrees);
        self.drag(from, to)
    }

    /// The first `units` face this way, have their fronts on one line, and stand in order at most `interval` apart.
    #[track_caller]
    fn assert_dressed(&self, units: u32, facing: f64, interval: f64) {
        let first = self.unit(0);
        for id in 0..units {
            assert_eq!(self.unit(id).pose.facing, Angle::new(facing), "unit {id}");
            let ahead = (self.unit(id).pose.at() - first.pose.at()).dot(first.body.forward);
            assert!(ahead.abs() < 0.02, "unit {id} is {ahead} out of line");
        }
        for id in 1..units {
            let [left, right] = [id - 1, id].map(|id| self.unit(id).body);
            let gap = left.local(right.center).x - left.half.x - right.half.x;
            assert!((-0.01..=interval + 0.01).contains(&gap), "unit {id} is {gap} from its neighbor");
        }
    }

    fn corner(&self, unit: u32, end: End) -> Vector {
        self.unit(unit).body.corners()[end as usize]
    }
}

#[test]
fn six_units_advance_and_wheel_in_three_drags_and_stay_dressed() {
    for interval in [0.0, 0.5] {
        let mut window = Window::on(line(6, interval));
        let actions: [fn(&mut Window) -> &mut Window; 3] =
            [Window::box_all, |it| it.drag((32.0, 71.0), (32.0, 68.0)), |it| it.wheel(End::Right, -10.0)];
        actions.into_iter().for_each(|action| _ = action(&mut window));
        assert_eq!(window.times(Rule::Movement), 6, "each unit has made one move");
        window.assert_dressed(6, -10.0, interval.max(0.4));
        assert_near(window.corner(0, End::Left), (30.0, 67.0));
        assert_eq!(window.session().game.verify(), Ok(()));

        window.press("Undo");
        assert_eq!(window.times(Rule::Movement), 0);
        window.assert_dressed(6, 0.0, interval);
    }
}

#[test]
fn a_line_wheels_forward_or_back_about_either_end() {
    for (handle, degrees) in [(End::Right, -15.0), (End::Left, 15.0), (End::Right, 8.0), (End::Left, -8.0)] {
        for interval in [0.0, 1.0] {
            let mut window = Window::on(line(4, interval));
            let pivot =
                |window: &Window| window.corner(if handle == End::Left { 3 } else { 0 }, handle.other());
            let before = pivot(&window);
            window.box_all().wheel(handle, degrees).assert_dressed(4, degrees, interval.max(0.5));
            assert_near(pivot(&window), before.into());
        }
    }
}

#[test]
fn a_wheel_stops_where_the_outer_unit_has_spent_its_move() {
    let mut window = Window::on(line(6, 0.5));
    window.box_all().wheel(End::Right, -60.0);
    // The outer unit's center is 24.5″ from the pivot, so its 9″ make an arc of 21°.
    let degrees = Angle::default().turn_to(window.unit(0).pose.facing);
    assert!((-21.5..=-19.0).contains(&degrees), "{degrees}");
    window.assert_dressed(6, degrees, 0.5);
}

#[test]
fn a_wheel_after_a_whole_move_holds_back_the_inner_end() {
    let mut window = Window::on(line(6, 0.5));
    window.box_all().drag((32.0, 71.0), (32.0, 50.0)).wheel(End::Right, -10.0).assert_dressed(6, -10.0, 0.5);
    // The outer unit's center, 24.5″ from the pivot, needs 4.3″ of its 9″ for the wheel.
    let advance = 70.0 - window.corner(0, End::Left).y;
    assert!((4.3..=4.8).contains(&advance), "{advance}");
}

#[test]
fn a_close_line_of_foot_and_horse_of_different_depths_wheels() {
    let red = [
        ("heavy-foot", (12, 4), (32.0, 70.0)),
        ("archers", (6, 6), (37.0, 70.0)),
        ("heavy-foot", (16, 4), (42.0, 70.0)),
        ("heavy-horse", (4, 4), (46.0, 70.0)),
    ];
    for (handle, degrees) in [(End::Right, -20.0), (End::Left, 20.0)] {
        Window::on(armies(&red, &[])).box_all().wheel(handle, degrees).assert_dressed(4, degrees, 1.3);
    }
}

#[test]
fn a_wheel_of_over_a_sixteenth_of_a_circle_pays_for_an_oblique() {
    let mut window = Window::on(line(2, 0.5));
    window.box_all().wheel(End::Right, -40.0).assert_dressed(2, -40.0, 0.9);
    let outer = window.unit(1);
    assert_eq!((outer.used(window.session().shown().options()) - outer.activity.spent).get(), 2.25);
}

#[test]
fn under_written_orders_the_line_ends_as_it_was_drawn() {
    for interval in [0.0, 0.5] {
        let game = game_after(line(6, interval).rule("sequence", "simultaneous"), &[6, 1], []);
        let mut window = Window::playing(game, PlayerKind::SOLO);
        window.box_all().drag((32.0, 71.0), (32.0, 68.0)).wheel(End::Right, -10.0);
        assert_eq!(window.session().shown().pencilled.len(), 6);
        window.key(Key::Enter);
        assert_eq!(window.session().shown().turn(), 2);
        window.assert_dressed(6, -10.0, interval.max(0.4));
        assert_near(window.corner(0, End::Left), (30.0, 67.0));
    }
}

#[test]
fn twelve_units_advance_in_two_actions_and_stay_selected() {
    let mut window = Window::on(line(12, 0.0));
    window.press("All").drag((32.0, 71.0), (32.5, 50.0)).assert_dressed(12, 0.0, 0.0);
    assert_near(window.unit(0).pose.at(), (32.0, 61.0));
    assert_eq!(window.battle().controls.group.units.len(), 12);
}

#[test]
fn a_slanting_drag_keeps_the_facing_and_the_dressing() {
    let mut window = Window::on(line(4, 0.0));
    window.box_all().drag((32.0, 71.0), (33.5, 66.0)).assert_dressed(4, 0.0, 0.0);
    assert!(window.unit(0).pose.at().distance(Vector::new(33.5, 65.0)) < 0.05);
}

#[test]
fn a_move_that_has_drawn_fire_cannot_be_amended() {
    let mut window = Window::on(line(2, 0.5).blue("archers", (8, 4), (34.0, 56.0), SOUTH));
    window.box_all().drag((32.0, 71.0), (32.0, 68.0)).press("Shoot");
    assert_eq!(window.battle().controls.group.units.len(), 2);
    assert_eq!(window.battle().controls.group.front(window.session().shown()), None);
    window.drag((32.0, 67.5), (32.0, 65.0));
    assert!(window.session().notice.as_ref().unwrap().0.contains("None of the group can move again"));
    assert_eq!((window.unit(0).pose.at().y, window.session().game.rewinds().len()), (67.0, 0));
}

#[test]
fn a_group_forms_on_a_drawn_front() {
    let places = [(32.0, 70.0), (38.0, 72.0), (43.0, 69.0)];
    let mut window = Window::on(armies(&places.map(|at| ("heavy-foot", (8, 4), at)), &[]));
    let right = Vector::new(30.0, 67.0) + Angle::new(EAST - 10.0).forward() * 14.0;
    window.box_all().press("Front").drag((30.0, 67.0), right.into());
    let facing = Angle::default().turn_to(window.unit(0).pose.facing);
    assert!((facing + 10.0).abs() < 0.01, "{facing}");
    window.assert_dressed(3, facing, 1.0);
    assert_near(window.corner(0, End::Left), (30.0, 67.0));
    assert_near(window.corner(2, End::Right), right.into());
}

#[test]
fn a_group_faces_about_or_changes_formation_as_one() {
    let mut window = Window::on(line(3, 0.0));
    window.box_all().press("Face about");
    assert!((0..3).all(|id| window.unit(id).pose.facing == Angle::new(SOUTH)));
    window.press("Undo").assert_dressed(3, 0.0, 0.0);
    window.press("Formation").press("Column").press("Change formation").assert_dressed(3, 0.0, 2.0);
    assert!((0..3).all(|id| window.unit(id).ranks.formation == Formation::Column));
    window.press("Undo");
    assert!((0..3).all(|id| window.unit(id).ranks.formation == Formation::Line));
}

#[test]
fn a_line_charges_the_line_ahead_of_it_or_does_not_move() {
    let facing_off = |y: f64| {
        let foes = |field: Field, x: f64| field.blue("heavy-foot", (8, 4), (x, y), SOUTH);
        let mut window = Window::on([32.0, 36.5, 41.0].into_iter().fold(line(3, 0.5), foes));
        window.settings().answers.insert(crate::ui::auto_answers::Reaction::CounterCharge, false);
        window.drag((20.0, 68.0), (60.0, 80.0)).drag((36.5, 71.0), (36.5, y - 1.0));
        window
    };
    let window = facing_off(60.0);
    assert_eq!(window.times(Rule::Charge), 3);
    assert!((0..3).all(|id| window.unit(id).foes().eq([UnitId(id + 3)])));
    window.assert_dressed(3, 0.0, 0.5);

    // Heavy Foot charge 12″.
    let window = facing_off(57.0);
    assert_eq!(window.times(Rule::Charge) + window.times(Rule::Movement), 0);
    assert!(window.session().notice.as_ref().unwrap().0.contains("Out of reach: 13″ away"));
}

#[test]
fn a_key_stores_a_group_and_recalls_it_for_its_own_side_in_a_later_turn() {
    let game = game_after(line(4, 0.5).rule("sequence", "simultaneous"), &[6, 1, 6, 1], []);
    let mut window = Window::playing(game, HOTSEAT);
    window.key(Key::Space).drag((20.0, 64.0), (37.0, 80.0));
    window.harness.key_press_modifiers(Modifiers::COMMAND, Key::Num2);
    let selected = |window: &Window| window.battle().controls.group.units.clone();
    assert!(selected(window.settle().key(Key::Escape)).is_empty());
    assert_eq!(selected(window.press("Group 2")), [UnitId(0), UnitId(1)]);
    let next_move = |window: &mut Window| {
        window.key(Key::Enter);
        while let Some(pause) = window.session().pause() {
            window.key(if pause == crate::ui::hotseat::Pause::Review { Key::Enter } else { Key::Space });
        }
    };
    next_move(&mut window);
    assert!(selected(window.key(Key::Num2)).is_empty(), "Blue has no such group");
    next_move(&mut window);
    assert_eq!(selected(window.key(Key::Num2)), [UnitId(0), UnitId(1)]);
}
