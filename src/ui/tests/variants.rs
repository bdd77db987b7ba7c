//! The other rule systems and the rules lab, from the window.

use super::*;
use crate::battle::Directive;
use crate::battle::modules::day_of_battle::harassing;
use crate::battle::modules::war_round::{attack, command};
use crate::rules::options::MoraleSystem;
use crate::ui::screens::lab::Lab;

impl Window {
    /// Red against a computer that stands still, at Red's first decision.
    fn against_hold(field: Field, dice: &[u8]) -> Self {
        Self::playing(game_after(field, dice, []), [PlayerKind::Human, PlayerKind::Hold])
    }

    /// While the lab's games are played on other threads.
    fn wait_for_the_lab(&mut self) -> &mut Self {
        while self.get::<Lab>().is_busy() {
            self.harness.step();
        }
        self.harness.run_steps(2);
        self
    }
}

#[test]
fn in_the_war_round_a_click_on_an_enemy_orders_an_attack() {
    let field = Field::facing(("heavy-foot", 5, 5), ("heavy-foot", 5, 5), 40.0).rule("sequence", "war-round");
    let mut window = Window::against_hold(field, &[]);
    let [ours, theirs] = [0, 2].map(|id| window.unit(id).body.center);
    assert!(window.shows("opening orders"));
    window.click((ours.x, ours.y)).click((theirs.x, theirs.y));
    assert_eq!(command::latest(window.session().shown(), window.unit(0)), Directive::Attack(UnitId(2)));
    window.key(Key::Enter).key(Key::Enter);
    assert!(window.unit(0).body.center.y <= ours.y - 9.0);
}

#[test]
fn a_harassing_check_is_called_with_a_click_on_the_unit() {
    let mut field = Field::facing(("heavy-foot", 10, 10), ("heavy-foot", 10, 10), 8.0)
        .rule("morale", "day-of-battle-advanced");
    (field.0.red.units[0].grade, field.0.red.rank) = (Some(12), Some("knight".to_owned()));
    let mut window = Window::on(field);
    let ours = window.unit(0).body.center;
    window.key(Key::U);
    assert!(window.shows("Harassing checks"));
    window.click((ours.x, ours.y));
    let purse = harassing::calls_left(window.session().shown(), Side::Red);
    assert_eq!(purse.this_turn, 0);
}

#[test]
fn a_cleric_is_asked_whether_to_heal() {
    let field = Field::new().red_man("mace/chain", (50.0, 50.0), NORTH);
    let mut field = field.single(Side::Blue, "orcs", (50.0, 48.0), SOUTH);
    (field.0.red.figures[0].griffon, field.0.red.figures[0].hit_points) = (Some(1), Some(10));
    let field = field.rule("sequence", "individual").rule("armor", "armor-class").rule("light", "dusk");
    // Nobody is surprised; the orc is first, and does 5.
    let mut window = Window::against_hold(field, &[6, 1, 6, 6, 1, 6, 20, 5, 1, 6, 1]);
    assert!(window.shows("Heal?") && window.shows("5 of 10"));
    let cleric = window.unit(0).body.center;
    window.click((cleric.x, cleric.y));
    assert_eq!(window.unit(0).man().unwrap().health.left, 8);
}

#[test]
fn the_lab_compares_a_rule_and_opens_any_of_its_games() {
    let mut window = Window::at(Go::Lab);
    window.key(Key::Enter).wait_for_the_lab();
    assert!(window.shows("95% intervals") && window.shows("day of battle advanced"));
    window.harness.get_by_label_contains("Seed 2, denning").click();
    window.harness.run_steps(2);
    let game = &window.wait_for_the_lab().session().game;
    assert_eq!((game.seed(), game.view().options().morale), (2, MoraleSystem::Denning));
}

#[test]
fn a_check_can_be_called_while_naming_shots_and_the_shots_are_then_asked_for_again() {
    let field = Field::facing(("archers", 10, 10), ("heavy-foot", 10, 10), 12.0)
        .rule("morale", "day-of-battle-advanced");
    let mut window = Window::on(field);
    let theirs = window.unit(2).body.center;
    window.key(Key::Enter).key(Key::Enter);
    assert!(window.shows("Red's missiles"));
    window.key(Key::U).click((theirs.x, theirs.y));
    assert!(window.times(Rule::Harassing) > 0 && window.shows("Red's missiles"));
}

#[test]
fn nobody_is_asked_to_harass_when_every_unit_would_carry_on() {
    let asked = |grade| {
        let mut field = Field::facing(("heavy-foot", 10, 10), ("heavy-foot", 10, 10), 8.0)
            .rule("morale", "day-of-battle-advanced");
        field.0.blue.units[0].grade = Some(grade);
        let mut window = Window::on(field);
        window.key(Key::Enter).key(Key::Enter);
        window.shows("Harassing checks")
    };
    assert_eq!([10, 6].map(asked), [false, true]);
}

#[test]
fn in_the_war_round_targets_are_picked_on_the_units_card() {
    let field = armies(&[("heavy-foot", (10, 5), (50.0, 50.0))], &[("heavy-foot", (5, 5), (50.0, 50.0))]);
    let field = field.blue("levies", (5, 5), (50.0, 52.0), NORTH).rule("sequence", "war-round");
    let mut window = Window::against_hold(field, &[]);
    let targets = |window: &Window| {
        let targets = attack::targets(window.session().shown(), window.unit(0));
        targets.iter().map(|enemy| enemy.id.0).collect::<Vec<_>>()
    };
    assert_eq!(targets(window.click((50.0, 51.0))), [1, 2]);
    assert_eq!(targets(window.press("Levies: Secondary")), [1]);
    assert_eq!(targets(window.press("Levies: Primary")), [2]);
    assert_eq!(targets(window.press("Heavy Foot: Secondary")), [2, 1]);
    assert!(window.shows("will attack Blue Levies as primary target, and also Blue Heavy Foot"));
}
