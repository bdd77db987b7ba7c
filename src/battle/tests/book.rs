//! Where the default is the book's reading, and the option that gives the other.

use super::fantasy_examples::fight;
use super::*;
use crate::rules::Command;
use crate::rules::gunpowder::Color;
use crate::rules::options::{BOOK, OURS};

fn touching(red: (&str, u32, u32), blue: (&str, u32, u32)) -> Field {
    Field::facing(red, blue, 0.0)
}

#[test]
fn the_default_differs_from_the_book_only_in_the_three_kinds_of_exception() {
    let mut book = Options::default();
    book.set("preset", "book").unwrap();
    let changed: Vec<_> = book.changes().into_keys().collect();
    let exceptions = [
        "fire-at-engaged",
        "fireball-scatter",
        "free-turn",
        "impetus",
        "scatter",
        "shoot-after-refusing",
        "stalemate",
    ];
    assert_eq!(changed, exceptions);
    assert!(OURS.iter().all(|ours| !BOOK.contains(ours) && Options::default().set(ours.0, ours.1).is_ok()));
}

#[test]
fn post_melee_morale_counts_everyone_so_ten_heavy_foot_surrender_to_forty_peasants() {
    let field = touching(("peasants", 40, 5), ("heavy-foot", 10, 5));
    let stand = [vec![6, 6], vec![1; 7]].concat();
    for field in [field.clone(), field.clone().rule("preset", "book")] {
        let mut play = field.start();
        assert_eq!(play.dice(&stand).end_turn().morale_totals(), [[150, 50]]);
        assert_eq!(play.unit(2).morale.fate, Some(Fate::Surrendered));
    }
    assert_eq!(
        field.rule("morale-depth", "three-ranks").start().dice(&stand).end_turn().morale_totals(),
        [[50, 50]]
    );
}

#[test]
fn any_move_counts_toward_fatigue_and_only_standing_still_is_rest() {
    let mut play = Field::new().red("heavy-foot", (8, 4), (50.0, 90.0), NORTH).start();
    let tired: Vec<_> = (0..6).map(|_| play.advance(0, 4.0).next_turn().unit(0).is_tired()).collect();
    assert_eq!(tired, [false, false, false, false, true, true]);
    assert!(!play.next_turn().unit(0).is_tired());
}

#[test]
fn loose_troops_fight_as_well_as_any_unless_the_house_rule_is_on() {
    let field = Field::new().red("heavy-foot", (6, 6), (50.0, 50.0), NORTH).formation("loose");
    let field = field.blue("heavy-foot", (6, 6), (50.0, 50.0), SOUTH);
    assert_eq!(field.clone().start().end_turn().rounds()[0], [(0, 6, 6), (1, 6, 6)]);
    assert_eq!(field.rule("loose-penalty", "on").start().end_turn().rounds()[0], [(0, 3, 6), (1, 6, 5)]);
}

#[test]
fn with_no_free_turn_twenty_degrees_is_an_oblique() {
    let left = |free| {
        let mut play =
            Field::new().red("heavy-foot", (8, 4), (50.0, 50.0), NORTH).rule("free-turn", free).start();
        play.order(Order::Move { unit: UnitId(0), route: Route::facing(Angle::new(20.0)) });
        play.move_left(0).get()
    };
    assert_eq!([left("on"), left("off")], [9.0, 6.75]);
}

#[test]
fn with_no_stalemate_equal_units_fight_a_fourth_round() {
    let rounds = |stalemate| {
        let mut play =
            touching(("heavy-foot", 4, 4), ("heavy-foot", 4, 4)).rule("stalemate", stalemate).start();
        (0..3).for_each(|_| _ = play.dice(&[1; 8]).next_turn());
        play.dice(&[1; 8]).end_turn().rounds().len()
    };
    assert_eq!([rounds("on"), rounds("off")], [3, 4]);
}

#[test]
fn a_unit_struck_in_flank_keeps_its_facing() {
    let second_round = |turns| {
        let field = Field::new().red("heavy-foot", (16, 4), (50.0, 56.0), NORTH).rule("turn-to-face", turns);
        let mut play = field.blue("heavy-foot", (16, 4), (52.0, 48.0), EAST).start();
        play.advance(0, 9.0).dice(&[1; 8]).next_turn().dice(&[1; 8]).end_turn().rounds()[1][0]
    };
    assert_eq!([second_round("off"), second_round("on")], [(0, 4, 5), (0, 4, 6)]);
}

#[test]
fn a_commander_who_rallies_a_unit_on_turn_2_cannot_leave_before_turn_5() {
    for (stays, refusals) in
        [("on", [Some(Refusal::MustStay(5)), Some(Refusal::MustStay(5)), None]), ("off", [None, None, None])]
    {
        let field = Field::new().red("heavy-foot", (8, 4), (50.0, 50.0), NORTH);
        let field = field.red("commander", (1, 1), (50.0, 78.0), NORTH);
        let field = field
            .red_reserve()
            .blue("heavy-horse", (4, 4), (50.0, 32.0), SOUTH)
            .rule("commander-stays", stays);
        let mut play = field.start();
        play.blue_to_move().charge(3, 0).dice(&[1, 1]).next_turn();
        assert!(play.unit(0).is_fleeing() && !play.advance(1, 18.0).unit(0).is_fleeing());
        let leave = go(1, (50.0, 80.0));
        assert_eq!([3, 4, 5].map(|_| play.next_turn().refusal(leave.clone())), refusals);
    }
}

fn mercenaries() -> Field {
    let field = Field::new().red("heavy-foot", (12, 6), (50.0, 50.0), NORTH).with(&["mercenary"], &[]);
    field.red("commander", (1, 1), (50.0, 56.0), NORTH).red_reserve().rule("mercenaries", "on")
}

#[test]
fn mercenaries_ignore_the_commander() {
    for (heed, command, rolls) in [("off", Command::None, 2), ("on", Command::Joined, 1)] {
        let mut play = mercenaries().rule("mercenaries-heed-commander", heed).open(&[3, 6, 1]);
        assert_eq!(play.advance(1, 9.0).unit(1).joined_to, Some(UnitId(0)));
        play.dice(&[3, 6, 1]).next_turn();
        assert_eq!((play.view().command(play.unit(0)), play.times(Rule::Mercenaries)), (command, rolls));
    }
}

#[test]
fn the_mercenaries_second_die_brings_trouble_on_1_to_3() {
    let after = |second: u8| {
        let play = mercenaries().open(&[6, second, 6, 1]);
        (play.unit(0).allegiance.impulse, play.unit(0).side())
    };
    use crate::battle::Impulse::{Desert, Unpaid};
    let trouble =
        [(Some(Unpaid(3)), Side::Red), (Some(Desert), Side::Red), (None, Side::Blue), (None, Side::Red)];
    assert_eq!([1, 2, 3, 5].map(after), trouble);
    let mut play = mercenaries().open(&[6, 5, 6, 1]);
    assert_eq!([2, 3, 4].map(|_| play.dice(&[3, 6, 1]).next_turn().times(Rule::Mercenaries)), [1, 1, 2]);
}

#[test]
fn stakes_take_two_turns_and_impale_charging_horse_on_4_to_6() {
    let mut play =
        Field::facing(("longbowmen", 12, 12), ("knights", 6, 6), 16.0).rule("stakes", "on").start();
    let stakes = |play: &Play| play.view().ground().of_kind(TerrainKind::Stakes).count();
    assert_eq!(stakes(play.order(special_move(0, SpecialMove::PlantStakes)).next_turn()), 0);
    assert_eq!(play.refusal(play.ahead(0, 1.0)), Some(Refusal::Idle));
    assert_eq!(stakes(play.next_turn()), 1);
    play.blue_to_move()
        .charge(2, 0)
        .dice(&[vec![1, 2, 3, 4, 5, 6], vec![6, 6], vec![1; 20]].concat())
        .end_turn();
    // The three survivors fight, with five dice each.
    assert_eq!((play.dead(2), play.rounds()[0][1]), (3, (2, 15, 5)));
}

#[test]
fn stakes_do_nothing_to_foot_and_a_melee_breaks_off_the_planting() {
    let field = Field::facing(("longbowmen", 12, 12), ("heavy-foot", 12, 6), 8.0).rule("stakes", "on");
    let mut play = field.clone().start();
    play.order(special_move(0, SpecialMove::PlantStakes)).next_turn().next_turn();
    play.blue_to_move().charge(2, 0).dice(&[1; 20]).end_turn();
    assert_eq!((play.dead(2), play.rounds().len()), (0, 1));
    let mut play = field.start();
    play.order(special_move(0, SpecialMove::PlantStakes));
    play.blue_to_move().charge(2, 0).dice(&[1; 20]).next_turn().next_turn();
    assert_eq!(play.view().ground().of_kind(TerrainKind::Stakes).count(), 0);
}

#[test]
fn goblins_by_day_kill_no_heavy_foot_on_sixes() {
    let field = Field::facing(("goblins", 3, 3), ("heavy-foot", 3, 3), 2.0);
    assert_eq!(fight(field.clone(), &[6, 6, 6, 1, 1, 1]).dead(2), 0);
    assert_eq!(fight(field.rule("six-always-kills", "on"), &[6, 6, 6, 1, 1, 1]).dead(2), 3);
}

#[test]
fn twelve_heavy_foot_check_at_five_losses_and_not_at_four() {
    let checks = |lost: usize, when: &str| {
        let mut play =
            touching(("heavy-foot", 12, 6), ("heavy-foot", 12, 6)).rule("casualty-check", when).start();
        play.dice(&[throw(6, lost), throw(6, 0), vec![1, 6, 6]].concat())
            .end_turn()
            .times(Rule::ExcessCasualties)
    };
    assert_eq!([checks(4, "exceeding"), checks(5, "exceeding"), checks(4, "reaching")], [0, 1, 1]);
}

#[test]
fn the_gunner_calls_the_color_whatever_his_aim() {
    for (color, dead) in [(Color::White, [1, 0, 0]), (Color::Black, [0, 1, 1])] {
        let field = Field::new().red("heavy-gun", (4, 2), (50.0, 80.0), NORTH).red_reserve();
        // Single figures centered 26.4″, 28″ and 32″ from the muzzle.
        let field = [26.4, 28.0, 32.0]
            .into_iter()
            .fold(field, |field, far| field.blue("light-foot", (1, 1), (50.0, 80.5 - far), SOUTH));
        let mut play = field.blue_reserve().start();
        let shot = Shot::Aimed { unit: UnitId(0), at: Vector::new(50.0, 52.0).into(), color: Some(color) };
        play.await_fire().dice(&[4]).order(Order::Fire(vec![shot]));
        assert_eq!([2, 3, 4].map(|unit| play.dead(unit)), dead, "{color:?}");
    }
}

#[test]
fn three_of_a_heros_arrows_kill_an_ogre() {
    let volleys_to_kill = |bane| {
        let mut play = Field::facing(("hero", 1, 1), ("ogres", 1, 1), 10.0)
            .first_with(&["bow"], &[])
            .rule("ogre-bane", bane)
            .start();
        // Four archers kill one at half armor, on a high die.
        (1..=6)
            .find(|_| !play.await_fire().dice(&[6]).order(volleys(&[(0, 2)])).next_turn().unit(2).is_alive())
    };
    assert_eq!([volleys_to_kill("elves-and-heroes"), volleys_to_kill("elves")], [Some(3), Some(6)]);
}

#[test]
fn a_hedgehog_is_not_drawn_into_a_melee() {
    let offered = |joins| {
        let field = Field::new().red("heavy-foot", (8, 4), (50.0, 50.0), NORTH);
        let field = field.red("swiss-pikemen", (16, 4), (58.0, 52.0), NORTH);
        let field = field
            .formation("square")
            .blue("heavy-foot", (20, 12), (54.0, 50.0), SOUTH)
            .rule("hedgehog-joins", joins);
        matches!(field.start().await_offer().question(), Question::Offer(Offer::Join { .. }))
    };
    assert_eq!([offered("off"), offered("on")], [false, true]);
}

#[test]
fn italians_are_armored_foot_and_janissaries_are_rated_7() {
    for troops in ["condottieri", "italian-levies"] {
        assert_eq!(
            touching((troops, 6, 6), ("heavy-foot", 6, 6)).start().end_turn().rounds()[0][0],
            (0, 6, 5)
        );
    }
    let mut play = touching(("janissaries", 10, 5), ("elite-foot", 10, 5)).start();
    assert_eq!(play.dice(&[1; 10]).end_turn().morale_totals(), [[70, 60]]);
}
