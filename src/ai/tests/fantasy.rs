//! The captain's ways with rocs, dragons, baggage and vanished enemies.

use super::*;
use crate::battle::tests::volleys;
use crate::battle::{Fate, Question};
use crate::rules::Rule;
use PlayerKind::Captain;

/// A hero and a roc at one end of the table, and an objective `far` from them.
fn eyrie(far: f64, skirmish: bool) -> Field {
    let field = Field::new().objective((50.0, 95.0 - far));
    match skirmish {
        true => field
            .single(Side::Red, "hero", (44.0, 95.0), NORTH)
            .single(Side::Red, "roc", (50.0, 95.0), NORTH)
            .blue_man("sword/chain", (95.0, 3.0), SOUTH),
        false => field
            .red("hero", (1, 1), (44.0, 95.0), NORTH)
            .red("roc", (1, 1), (50.0, 94.0), NORTH)
            .blue_reserve(),
    }
}

#[test]
fn a_roc_carries_a_hero_to_work_that_is_far_off_and_sets_him_down_there() {
    for skirmish in [false, true] {
        for sequence in ["move-countermove", "simultaneous"] {
            let mut play = eyrie(64.0, skirmish).rule("sequence", sequence).start();
            // On foot he would go 48" in that time.
            play.played_by(Captain, 4);
            let (hero, told) = (play.truth(0), play.times(Rule::Commander));
            assert_eq!((told, hero.joined_to), (2, None), "he gets on and off: {skirmish}, {sequence}");
            assert!(hero.body.center.y < 42.0, "{}", hero.body.center);
        }
    }
}

#[test]
fn a_hero_walks_to_work_that_is_near() {
    assert_eq!(eyrie(20.0, false).start().played_by(Captain, 2).times(Rule::Commander), 0);
}

#[test]
fn cheap_horse_go_for_the_baggage_when_it_would_draw_off_an_army_and_dear_ones_do_not() {
    let fate = |figures| {
        let field = Field::new().red("light-horse", (figures, 4), (6.0, 14.0), NORTH);
        let field = field.red("armored-foot", (100, 10), (50.0, 88.0), NORTH);
        let mut play = field.blue("pikemen", (40, 10), (26.0, 8.0), WEST).rule("baggage", "on").start();
        play.order(Order::Choose(0)).order(Order::Choose(0)).order(Order::MoveFirst(true));
        play.played_by(Captain, 4).truth(0).morale.fate == Some(Fate::Looting)
    };
    assert_eq!([fate(4), fate(24)], [true, false]);
}

#[test]
fn it_hides_its_baggage_in_more_than_one_place_and_seldom_behind_its_army() {
    let field = Field::new().red("armored-foot", (40, 10), (6.0, 92.0), NORTH);
    let play = field.blue("light-horse", (6, 3), (6.0, 8.0), SOUTH).rule("baggage", "on").start();
    let Question::Baggage { places } = play.view().decision.as_ref().unwrap().question.clone() else {
        panic!("Red hides its baggage first")
    };
    let mut chosen = vec![0; places.len()];
    for seed in 0..200 {
        let Order::Choose(place) = play.ask(&mut Captain.computer(Side::Red, seed).unwrap()) else {
            panic!()
        };
        chosen[place as usize] += 1;
    }
    // The first stretch is right behind the foot, and from the fourth on they are over 18″ off.
    assert!(chosen[3..].iter().all(|&times| times > 2 * chosen[0]), "{chosen:?}");
}

#[test]
fn it_looks_for_vanished_elves_where_it_last_saw_them() {
    let field = Field::new().red("armored-foot", (40, 10), (80.0, 60.0), NORTH);
    let field = field.blue("elves", (4, 4), (10.0, 58.0), EAST);
    let (mut play, mut computer) = (field.start(), Captain.computer(Side::Red, 1).unwrap());
    // Unseen, the elves go round to the south, and shoot once.
    for to in [(22.0, 62.0), (33.0, 66.0), (44.0, 70.0), (55.0, 74.0), (66.0, 74.0), (76.0, 76.0)] {
        play.blue_to_move()
            .order(Order::Move { unit: UnitId(1), route: crate::battle::Route::to(to.into()) })
            .next_turn();
    }
    let north = crate::battle::Route::facing(crate::geometry::Angle::new(20.0));
    play.blue_to_move()
        .order(Order::Move { unit: UnitId(1), route: north })
        .await_fire()
        .order(volleys(&[(1, 0)]))
        .next_turn();
    // The captain sees them, but his orders are not carried out until they have vanished again.
    play.ask(&mut computer);
    assert!(play.next_turn().truth(1).is_hidden());
    let Order::Move { route, .. } = play.ask(&mut computer) else { panic!("he stands") };
    let plan = play.plan(Order::Move { unit: UnitId(0), route });
    assert!(
        plan.end().facing.forward().y > 0.5 || plan.end().at().y > 60.0,
        "they began in the west: {:?}",
        plan.end()
    );
}

#[test]
fn a_hero_with_a_bow_shoots_at_a_flying_dragon_from_beyond_its_breath() {
    let field = Field::new().single(Side::Red, "hero", (50.0, 70.0), NORTH);
    let mut field = field.single(Side::Blue, "dragon", (50.0, 50.0), SOUTH);
    field.0.red.figures[0].missile = Some("longbow".to_owned());
    let mut play = field.open(&[1, 6]);
    play.order(crate::battle::tests::special_move(1, crate::battle::SpecialMove::TakeOff));
    play.moved_by(Captain);
    let (hero, dragon) = (play.unit(0), play.unit(1));
    // The breath is 9" long, and he shoots without a roll after half of his 12".
    assert!(hero.body.distance(&dragon.body) > 9.0 && hero.body.center.distance((50.0, 70.0).into()) <= 6.0);
    assert!(crate::battle::core::fire::missile::aim(play.view(), hero, dragon).is_ok());
}

#[test]
fn men_who_cannot_hurt_a_dragon_get_out_of_the_reach_of_its_breath() {
    let field = Field::new().red_man("sword/leather", (49.0, 59.0), NORTH);
    let field = field.red_man("sword/leather", (51.0, 59.0), NORTH);
    let field = field.single(Side::Blue, "dragon", (50.0, 50.0), SOUTH);
    let field = field.blue_man("sword/leather", (50.0, 20.0), SOUTH);
    let mut play = field.open(&[1, 6]);
    play.moved_by(Captain);
    assert!([0, 1].iter().all(|&man| play.unit(man).body.distance(&play.unit(2).body) > 9.0));
}

#[test]
fn a_hero_does_not_begin_a_fight_from_which_he_would_withdraw() {
    // On the Fantasy Combat Table a hero needs 11 against a giant, who needs 6 against him.
    let field = Field::new().single(Side::Red, "hero", (50.0, 60.0), NORTH);
    let mut play = field.single(Side::Blue, "giant", (50.0, 50.0), SOUTH).start();
    assert!(melee_choices::should_withdraw(play.view(), play.unit(0), play.unit(1)));
    assert!(!matches!(why(&play.moved_by(Captain), 0), Why::Attack { .. }));
}

#[test]
fn a_hero_does_not_attack_a_wraith_only_because_it_is_fighting_a_friend() {
    // A hero needs 11 against a wraith, which needs 8 against him, and would strike at him before any man.
    let field = Field::new().single(Side::Red, "hero", (50.0, 62.0), NORTH);
    let field = field.red_man("sword/plate", (50.0, 56.0), NORTH);
    let mut play = field.single(Side::Blue, "wraith", (50.0, 50.0), SOUTH).start();
    play.charge(1, 2);
    assert!(play.unit(2).in_melee());
    assert!(!matches!(why(&play.moved_by(Captain), 0), Why::Attack { .. }));
}

#[test]
fn a_dragon_stays_on_the_ground_while_a_hero_with_a_bow_is_anywhere_on_the_table() {
    let flies = |missile: Option<&str>| {
        let field = Field::new().single(Side::Red, "dragon", (50.0, 90.0), NORTH);
        let mut field = field.single(Side::Blue, "hero", (50.0, 40.0), SOUTH);
        field.0.blue.figures[0].missile = missile.map(str::to_owned);
        let mut play = field.start();
        play.moved_by(Captain);
        play.unit(0).is_aloft()
    };
    assert_eq!([None, Some("longbow")].map(flies), [true, false]);
}

#[test]
fn in_a_skirmish_a_seer_throws_a_fireball_at_a_knot_of_goblins_and_does_not_stand_making_light() {
    let mut field = Field::new().rule("light", "night").single(Side::Red, "seer", (50.0, 70.0), NORTH);
    field.0.red.figures[0].spells = vec!["wizard-light".to_owned()];
    for x in [48.8, 50.0, 51.2] {
        field =
            field.red_man("sword/chain", (x, 75.0), NORTH).single(Side::Blue, "goblins", (x, 52.0), SOUTH);
    }
    let mut play = field.start();
    play.await_magic();
    assert_eq!(spells::choose(play.view(), play.unit(0)).1, crate::battle::Magic::Rest);
}
