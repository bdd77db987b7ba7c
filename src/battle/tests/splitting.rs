//! Dividing the same figures into more units gains nothing, and neither does massing them in a mob.

use super::*;
use crate::ai::PlayerKind::Captain;
use crate::analysis::Match;

fn wins(text: &str, games: u64) -> [u64; 2] {
    let scenario = Arc::new(Scenario::load(&Source::new("case.ron", text)).unwrap());
    Match { scenario, players: [Captain; 2] }.play_many(1, games, || {}).unwrap().wins
}

/// Six units of one figure, side by side about (50, 50).
fn six(troops: &str) -> Field {
    (0..6).fold(Field::new(), |field, file| field.red(troops, (1, 1), (47.5 + f64::from(file), 50.0), NORTH))
}

fn volleys_rolled(play: &Play) -> Vec<(u32, u32)> {
    play.pick(|event| match event {
        BattleEvent::Volley { roll, .. } => Some((roll.volley.firing(), roll.kills())),
        _ => None,
    })
}

#[test]
fn six_lose_to_twelve_however_they_are_divided() {
    let case = include_str!("../../../tests/cases/one-figure-archers.ron");
    for troops in ["longbowmen", "heavy-foot"] {
        let [red, blue] = wins(&case.replace("longbowmen", troops), 40);
        assert!(blue > 2 * red, "{troops}: {red} to {blue}");
    }
}

#[test]
fn units_of_one_kind_that_shoot_at_one_target_are_one_group() {
    let mut play = six("archers").blue("light-foot", (20, 10), (50.0, 40.0), SOUTH).start();
    let twice: Vec<_> = (0..12).map(|shot| (shot / 2, 6)).collect();
    play.await_fire().dice(&[1, 3]).order(volleys(&twice));
    assert_eq!(volleys_rolled(&play), [(6, 2), (6, 3)]);
}

#[test]
fn pass_through_fire_is_pooled_and_foreseen_so() {
    let mut play = six("archers").blue("light-foot", (20, 10), (50.0, 38.0), SOUTH).start();
    play.blue_to_move();
    let plan = play.plan(play.ahead(6, 4.0));
    let shots = crate::battle::core::fire::pass_through::against(play.view(), &plan);
    let predicted: Vec<_> = shots.iter().map(|shot| shot.1.roll.spread()).collect();
    play.advance(6, 4.0).dice(&[6]).order(Order::PassThrough((0..6).map(UnitId).collect()));
    assert_eq!((predicted, volleys_rolled(&play)), (vec![(2, 3)], vec![(6, 3)]));
}

#[test]
fn split_moves_at_one_target_kill_no_more_than_one_unit_would() {
    let mut play = six("horse-archers").blue("light-foot", (20, 10), (50.0, 40.0), SOUTH).start();
    play.dice(&[6; 6]);
    for unit in 0..6 {
        let route = Route::to(play.center(unit) + Vector::NEG_Y);
        play.order(Order::SplitMove { unit: UnitId(unit), route, target: UnitId(6) });
    }
    assert_eq!(play.dead(6), 3);
}

#[test]
fn kills_left_over_fall_on_other_small_units_of_the_kind() {
    let mut play = six("light-foot").blue("archers", (10, 5), (50.0, 40.0), SOUTH).start();
    play.await_fire().dice(&[1]).order(volleys(&[(6, 2)]));
    assert_eq!((0..6).map(|unit| play.dead(unit)).sum::<usize>(), 4);
}

#[test]
fn those_who_fight_one_enemy_roll_as_one_unit_and_are_rolled_at_as_one() {
    // Heavy foot have a die for every two against armored foot.
    let mut play = six("heavy-foot")
        .blue("armored-foot", (6, 6), (50.0, 50.0), SOUTH)
        .open(&[vec![6, 1], vec![1; 20]].concat());
    play.end_turn();
    assert_eq!((play.rounds()[0][0], play.morale_totals()), ((0, 3, 6), vec![[30, 42]]));

    let mut play = six("armored-foot").blue("heavy-foot", (6, 6), (50.0, 50.0), SOUTH).start();
    let theirs: u32 = play.end_turn().rounds()[0].iter().filter(|pool| pool.0 == 6).map(|pool| pool.1).sum();
    assert_eq!(theirs, 3);
}

#[test]
fn a_mob_does_not_sweep_its_own_cost_in_armored_foot() {
    let [red, _] = wins(include_str!("../../../tests/cases/peasant-wide.ron"), 40);
    assert!(red <= 30, "the peasants win {red} of 40");
}

#[test]
fn orcs_with_no_tribes_named_never_fight_each_other() {
    let scenario =
        Scenario::load(&Source::new("orcs.ron", include_str!("../../../tests/cases/orcs.ron"))).unwrap();
    let tally = Match { scenario: Arc::new(scenario), players: [Captain; 2] }.play_many(1, 5, || {}).unwrap();
    assert_eq!(tally.rules_used.get("tribal-quarrel"), None);
    assert!(tally.rules_used["melee"] > 0);
}

#[test]
fn a_volley_that_could_kill_more_than_there_are_says_so() {
    let says_so = |figures| {
        let mut play = six("archers").blue("light-foot", (figures, 2), (50.0, 40.0), SOUTH).start();
        // Six archers kill three on a 6.
        play.await_fire().dice(&[6]).order(volleys(&(0..6).map(|unit| (unit, 6)).collect::<Vec<_>>()));
        play.entries().flat_map(|entry| entry.lines).any(|line| line.text == "There are no more to kill.")
    };
    assert_eq!([2, 3].map(says_so), [true, false]);
}
