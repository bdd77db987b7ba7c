//! Nothing that a side is shown, or does, depends on where an unseen enemy is.

use super::*;
use crate::ai::PlayerKind;
use crate::scene::narration::narrate;

/// All that Red is shown and all that he orders in three turns, while Blue's elves creep about at `x`.
fn as_red_knows_it(x: f64, red: PlayerKind, sequence: &str) -> Vec<String> {
    let field = Field::new().red("heavy-foot", (12, 6), (45.0, 95.0), NORTH).red(
        "longbowmen",
        (8, 8),
        (55.0, 95.0),
        NORTH,
    );
    let field = field.red("wizard-fire", (1, 1), (50.0, 98.0), NORTH).blue(
        "heavy-foot",
        (20, 10),
        (50.0, 50.0),
        SOUTH,
    );
    let scenario =
        field.blue("elves", (8, 4), (x, 60.0), SOUTH).blue_reserve().rule("sequence", sequence).scenario();
    let (mut battle, mut known) = (Battle::new(scenario.clone(), Dice::seeded(3)), Vec::new());
    let (mut computer, mut witness) =
        (red.computer(Side::Red, 3).unwrap(), Witness::new(&scenario, Viewer::Side(Side::Red)));
    while battle.table().turn() <= 3 {
        if let Some(events) = battle.step() {
            let seen = events.iter().filter_map(|event| witness.sees(&scenario, event));
            known.extend(
                seen.map(|event| {
                    format!("{event:?} {:?}", narrate(&scenario, &event).map(|entry| entry.title))
                }),
            );
            continue;
        }
        let (view, elves) = (battle.view(), UnitId(4));
        let decision = view.decision.clone().unwrap();
        let order = match (decision.side, decision.question) {
            (Side::Red, question) => {
                let order = computer.decide(view, &|| battle.as_known()).unwrap();
                let states: Vec<_> = view.units.iter().map(|unit| &unit.state).collect();
                let refusal = check(view, &charge(0, 4)).err();
                known.push(format!("{question:?} {states:?} {:?} {refusal:?} {order:?}", view.progress));
                order
            }
            (_, Question::Move) if !view[elves].activity.marched => {
                Order::Move { unit: elves, route: Route::to(view[elves].body.center + Vector::Y * x / 30.0) }
            }
            (_, question) => question.declined(),
        };
        battle.order(&order).unwrap();
    }
    assert!(battle.table()[UnitId(4)].is_hidden(), "the elves were to stay out of the way");
    known
}

#[test]
fn moving_a_hidden_unit_changes_nothing_for_its_enemy() {
    for sequence in ["move-countermove", "simultaneous"] {
        for red in [PlayerKind::Recruit, PlayerKind::Captain, PlayerKind::General] {
            assert_eq!(
                as_red_knows_it(22.0, red, sequence),
                as_red_knows_it(80.0, red, sequence),
                "{red:?}, {sequence}"
            );
        }
    }
}

#[test]
fn a_march_that_blunders_into_the_unseen_starts_a_melee_in_which_they_are_safe() {
    let mut play = Field::facing(("heavy-foot", 12, 6), ("elves", 12, 6), 5.0).start();
    assert_eq!(play.plan(play.ahead(0, 9.0)).contact, None);
    assert_near(play.advance(0, 9.0).front(0), (50.0, 45.0));
    assert_eq!(play.end_turn().rounds()[0][0].1, 0);
}

#[test]
fn elves_are_shown_when_they_shoot_and_vanish_after_a_quiet_turn() {
    let mut play = Field::facing(("elves", 12, 6), ("armored-foot", 40, 10), 15.0).start();
    assert!(!play.await_fire().order(volleys(&[(0, 2)])).next_turn().truth(0).is_hidden());
    assert!(play.next_turn().truth(0).is_hidden());
}

#[test]
fn a_super_hero_finds_the_unseen_within_a_foot() {
    let hidden = |gap| Field::facing(("super-hero", 1, 1), ("elves", 6, 6), gap).start().truth(2).is_hidden();
    assert_eq!([hidden(12.0), hidden(12.5)], [false, true]);
}
