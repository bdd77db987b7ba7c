//! The marshal's judgment of a position, and the moves that he adds to the captain's.

use super::*;
use crate::ai::captain::Captain;
use crate::ai::general::features::COUNT;
use crate::ai::general::judge::{BadLuck, Judge};
use crate::ai::general::network::STOCK_NETWORKS;
use crate::battle::Battle;
use crate::rules::Dice;

/// Red's chance, as the general and the marshal estimate it.
fn chances(view: &View) -> [f64; 2] {
    [Judge::Strength, Judge::Position]
        .map(|judge| judge.in_battle(view).chance(view, Side::Red, &BadLuck::default()))
}

fn at_the_start(name: &str) -> [f64; 2] {
    let mut battle = Battle::new(stock(name), Dice::seeded(1));
    while battle.step().is_some() {}
    chances(battle.table())
}

#[test]
fn the_stock_networks_have_a_weight_for_every_feature() {
    for network in [&STOCK_NETWORKS.mass, &STOCK_NETWORKS.skirmish] {
        assert!(!network.0.is_empty());
        assert!(network.0.iter().flat_map(|neuron| &neuron.inputs).all(|weights| weights.len() == COUNT));
    }
}

#[test]
fn a_mirror_image_battle_is_even() {
    for name in ["even-field", "even-skirmish"] {
        assert!((at_the_start(name)[1] - 0.5).abs() < 0.01, "{name}: {:?}", at_the_start(name));
    }
}

#[test]
fn he_judges_as_the_general_does_where_victory_has_other_conditions() {
    for name in ["bodenburg", "convoy"] {
        let [general, marshal] = at_the_start(name);
        assert_eq!(general, marshal, "{name}");
    }
}

#[test]
fn he_sees_the_danger_of_an_enemy_behind_his_line() {
    let facing = |facing| {
        let pair = |field: Field, x| {
            field.red("heavy-foot", (12, 6), (x, 60.0), facing).blue("heavy-foot", (12, 6), (x, 52.0), SOUTH)
        };
        chances([44.0, 50.0, 56.0].into_iter().fold(Field::new().turns(8), pair).start().view())
    };
    let [toward, away] = [NORTH, SOUTH].map(facing);
    assert_eq!(toward[0], away[0]);
    assert!(away[1] < toward[1] - 0.03, "{toward:?} {away:?}");
}

#[test]
fn he_sees_who_alone_can_reach_the_objective_in_the_last_turn() {
    let with_the_objective_at = |y| {
        let field =
            Field::new().turns(1).objective((50.0, y)).red("heavy-foot", (12, 6), (50.0, 80.0), NORTH);
        chances(field.blue("heavy-foot", (12, 6), (50.0, 20.0), SOUTH).start().view())
    };
    let [reds, blues] = [74.0, 26.0].map(with_the_objective_at);
    assert_eq!(reds[0], blues[0]);
    assert!(reds[1] > 0.65 && blues[1] < 0.35, "{reds:?} {blues:?}");
}

#[test]
fn the_moves_that_he_adds_are_legal_and_end_in_different_places() {
    let play = general::close_quarters().start();
    let [usual, mut choices] = [0, 5].map(|more| Captain::default().choices(play.view(), play.unit(0), more));
    let choices = choices.split_off(usual.len());
    assert!((4..=5).contains(&choices.len()), "the best may be the captain's own: {choices:?}");
    let plans: Vec<_> = choices.into_iter().map(|choice| play.plan(choice.order.unwrap())).collect();
    for (at, plan) in plans.iter().enumerate() {
        assert!(plan.contact.is_none());
        let is_apart = |other: &MovePlan| other.end().at().distance(plan.end().at()) > 1.0;
        assert!(plans[..at].iter().all(is_apart));
    }
}

#[test]
fn he_makes_moves_that_the_general_never_tries() {
    let makes_one = |player| {
        let mut play = general::close_quarters().start();
        let mut reasons = play.moved_by(player);
        reasons.extend(play.next_turn().moved_by(player));
        reasons.iter().any(|reason| reason.why == Why::Simulated)
    };
    assert_eq!([PlayerKind::General, PlayerKind::Marshal].map(makes_one), [false, true]);
}
