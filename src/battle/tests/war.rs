//! The War Round, in real battles.

use super::*;
use crate::battle::modules::war_round::attack::{self, Advantage, Attack};
use crate::battle::modules::war_round::{self, command, luck};

/// Heavy Foot have quality 3, so act on 8, and have an initiative phase on a 6 or more.
fn foot(field: Field, side: Side, front: (f64, f64), facing: f64) -> Field {
    let add = if side == Side::Red { Field::red } else { Field::blue };
    add(field, "heavy-foot", (5, 5), front, facing)
}

fn two(gap: f64) -> Field {
    foot(foot(Field::new(), Side::Red, (50.0, 50.0), NORTH), Side::Blue, (50.0, 50.0 - gap), SOUTH)
}

/// After the opening orders, at the first leadership check.
fn begin(field: Field, orders: &[(u32, Directive)], dice: &[u8]) -> Play {
    let mut play = field.rule("sequence", "war-round").open(dice);
    if !orders.is_empty() {
        play.order(tell(orders));
    }
    play.order(Order::Done).order(Order::Done);
    play
}

fn tell(orders: &[(u32, Directive)]) -> Order {
    Order::Dispatch(orders.iter().map(|&(unit, directive)| (UnitId(unit), directive)).collect())
}

fn attacks(play: &Play) -> Vec<&Attack> {
    play.pick(|event| match event {
        BattleEvent::Module(ModuleEvent::WarRound(war_round::Event::Attack(attack))) => Some(attack),
        _ => None,
    })
}

fn damage(play: &Play) -> Vec<(u32, u32)> {
    attacks(play).into_iter().map(|attack| (attack.unit.0, attack.shares[0].damage)).collect()
}

#[test]
fn a_unit_has_half_a_move_on_its_initiative_and_a_whole_one_in_its_action_phase() {
    let gone = |die| {
        let mut play = begin(two(40.0), &[(0, Directive::Attack(UnitId(1)))], &[die, 1, 1, 1, 1, 1]);
        50.0 - play.order(Order::Done).front(0).y
    };
    assert_eq!([5, 6].map(gone), [9.0, 13.5]);
}

#[test]
fn damage_is_the_average_scaled_by_survivors_and_less_what_was_done_on_the_initiative() {
    // Five dice that kill on 6 average 5/6 of a figure of 80 points, which is 67.
    let mut play = begin(two(0.0), &[], &[6, 1, 1, 1, 1, 1, 20]);
    play.order(Order::Done).order(Order::Done);
    // Blue has then 333 of 400 left.
    assert_eq!(damage(&play)[..3], [(0, 34), (0, 33), (1, 56)]);
}

#[test]
fn luck_and_higher_ground_change_an_attack_and_luck_cannot_be_overspent() {
    let field = two(0.0).terrain("hill", (40.0, 50.0), (60.0, 60.0));
    let mut play = begin(field, &[], &[2, 1, 1, 2, 1, 1, 20]);
    assert_eq!(play.refusal(Order::Luck(vec![(UnitId(0), Boon::Might); 3])), Some(Refusal::TooLittleLuck(1)));
    play.order(Order::Luck(vec![(UnitId(0), Boon::Might); 2])).order(Order::Done);
    // 67 x 1.2 x 1.05.
    assert_eq!(
        (damage(&play), &attacks(&play)[0].shares[0].edges[..]),
        (vec![(0, 85)], &[Advantage::HigherGround][..])
    );
}

#[test]
fn a_unit_that_fails_its_morale_falls_back_and_does_not_attack_until_it_passes() {
    let field =
        foot(Field::new().red("heavy-horse", (5, 5), (50.0, 50.0), NORTH), Side::Blue, (50.0, 50.0), SOUTH);
    // The horse do half of 400 on their initiative, so the foot need 15 with their +6.
    let mut play = begin(field, &[], &[20, 1, 1, 1, 8]);
    play.order(Order::Done);
    assert_eq!(
        (damage(&play), play.unit(1).strength(), play.view().orders_of(play.unit(1)).failed),
        (vec![(0, 200)], 3, true)
    );
    assert_near(play.front(1), (50.0, 41.0));
    play.dice(&[1, 1, 1, 1, 9, 1, 1]).order(Order::Done).order(Order::Done);
    assert_eq!(play.view().orders_of(play.unit(1)).rallied, Some(2));
}

#[test]
fn an_attack_is_spread_over_all_who_touch_it_and_friendly_fire_falls_on_the_attacker() {
    let field = foot(two(0.0), Side::Blue, (50.0, 51.0), NORTH).rule("friendly-fire", "on");
    let mut play = begin(field, &[], &[2, 1, 1, 1, 1, 1]);
    let attack = attacks(play.order(Order::Done))[0].clone();
    // Flanked, 67 is 63.65. A 1 makes the divisor 3.3, so the share is 20; and 30% of the 23 that are lost is 6.
    assert_eq!(
        (attack.shares.iter().map(|share| share.damage).collect::<Vec<_>>(), attack.friendly_fire),
        (vec![22, 18], 6)
    );
}

#[test]
fn the_advantage_of_a_flank_goes_to_the_friends_of_the_unit_that_is_on_it() {
    let play = begin(foot(two(0.0), Side::Blue, (50.0, 51.0), NORTH), &[], &[2, 1, 1, 1, 1, 1]);
    let edges =
        |id| attack::sum(play.view(), play.unit(id), play.unit(0), (attack::AttackKind::Full, false)).1;
    assert_eq!([1, 2].map(|id| edges(id).contains(&Advantage::Flank)), [true, false]);
}

/// Red's commander, and four units 7", 17", 27" and 37" from him.
fn strung_out() -> Field {
    let field = Field::new().red("commander", (1, 1), (10.0, 80.0), NORTH);
    let field =
        [19.5, 29.5, 39.5, 49.5].into_iter().fold(field, |field, x| foot(field, Side::Red, (x, 80.0), NORTH));
    (0..4).fold(field, |field, at| foot(field, Side::Blue, (20.0 + 10.0 * f64::from(at), 10.0), SOUTH))
}

fn at_reds_command(field: Field, leadership: u8) -> Play {
    let mut play = begin(field, &[], &[&[1, 2, 2, 2, 2, 1, 1, 1, 1][..], &[leadership, 5]].concat());
    play.pass_until(|decision| decision.side == Side::Red);
    play
}

#[test]
fn leadership_reaches_the_nearest_units_at_three_each_or_one_for_those_with_able_leaders() {
    let in_reach = |field, die| {
        let play = at_reds_command(field, die);
        (1..=4).filter(|&id| command::may_order(play.view(), play.unit(id))).collect::<Vec<_>>()
    };
    // A skill of 10, against 1 for the terrain and 1 for the fog.
    assert_eq!(in_reach(strung_out(), 1), [1, 2, 3]);
    let mut led = strung_out();
    led.0.red.units[1].skill = Some(5);
    assert_eq!(in_reach(led, 2), [1, 2, 3, 4]);
    let mut unskilled = strung_out();
    unskilled.0.red.skill = Some(0);
    assert_eq!(in_reach(unskilled, 1), [0; 0]);
}

#[test]
fn with_fast_signals_any_units_may_be_chosen() {
    let mut field = strung_out();
    field.0.red.signals = true;
    let mut play = at_reds_command(field, 1);
    play.order(tell(&[(4, Directive::FallBack), (3, Directive::FallBack), (2, Directive::FallBack)]));
    assert_eq!(play.refusal(tell(&[(1, Directive::FallBack)])), Some(Refusal::BeyondCommand));
}

#[test]
fn an_order_takes_a_round_for_each_twelve_inches_and_luck_takes_one_off() {
    let mut play = at_reds_command(strung_out(), 20);
    play.order(tell(&[1, 2, 3].map(|unit| (unit, Directive::FallBack))))
        .order(Order::Luck(vec![(UnitId(3), Boon::Haste)]));
    assert_eq!(play.refusal(Order::Luck(vec![(UnitId(1), Boon::Haste)])), Some(Refusal::NothingToBuy));
    let told = [2, 3].map(|round| {
        while play.view().turn() < round {
            play.order(Order::Done);
        }
        [1, 2, 3].map(|id| play.view().orders_of(play.unit(id)).directive == Directive::FallBack)
    });
    assert_eq!(told, [[true, false, false], [true, true, true]]);
}

#[test]
fn ten_thousand_is_a_hundred_units_of_a_hundred_men_and_a_staff_beats_one_who_gives_no_orders() {
    use crate::ai::PlayerKind::{Captain, Hold};
    let scenario = stock("ten-thousand");
    assert_eq!(scenario.units.iter().filter(|unit| unit.figures == 5).count(), 100);
    let game = crate::analysis::Match { scenario, players: [Captain, Hold] }.play(1).unwrap();
    invariants::hold(game.table(), game.events());
    assert_eq!(game.table().progress.outcome.unwrap().winner, Some(Side::Red));
}

/// Red's foot, with Blue's units 1, 2 and 3 on their front, rear and flank, at Red's first leadership check.
fn beset() -> Play {
    let field =
        foot(two(0.0), Side::Blue, (50.0, 51.0), NORTH).blue("heavy-foot", (1, 1), (52.5, 50.5), WEST);
    let mut play = begin(field, &[], &[2, 1, 1, 1, 1, 1]);
    assert_eq!(play.unit(0).foes().count(), 3);
    play.dice(&[6]);
    play
}

fn pick(enemies: &[u32]) -> Order {
    Order::Targets(UnitId(0), enemies.iter().copied().map(UnitId).collect())
}

#[test]
fn a_unit_that_touches_three_enemies_strikes_the_two_that_are_picked_and_rolls_one_d8() {
    let mut play = beset();
    let attack = attacks(play.order(pick(&[2, 1])).order(Order::Done))[0].clone();
    // Flanked, 67 is 63.65. A 6 makes the divisor 2.7, and changes neither share.
    let shares: Vec<_> = attack.shares.iter().map(|share| (share.enemy.0, share.damage)).collect();
    assert_eq!((shares, attack.dice), (vec![(2, 24), (1, 24)], vec![6]));
}

#[test]
fn targets_are_picked_only_from_those_who_touch_the_unit() {
    let play = beset();
    for enemies in [&[][..], &[0], &[1, 1], &[1, 99]] {
        assert_eq!(play.refusal(pick(enemies)), Some(Refusal::NotAdjacent), "{enemies:?}");
    }
    assert_eq!(play.refusal(Order::Targets(UnitId(1), vec![UnitId(0)])), Some(Refusal::NotYours));
}

#[test]
fn the_staff_does_not_spread_an_attack_that_one_enemy_can_take_whole() {
    let mut play = beset();
    let advice = |play: &Play| Some(crate::ai::war_round::advice(play.view(), Side::Red));
    while let Some(order) = advice(&play).filter(|order| *order != Order::Done) {
        play.order(order);
    }
    assert_eq!(attack::targets(play.view(), play.unit(0)).len(), 1);
}

/// Red's foot are marching on a distant enemy, and Red has 20 points of luck.
fn lucky(luck_move: &str) -> Play {
    begin(two(45.0).rule("luck-move", luck_move), &[(0, Directive::Attack(UnitId(1)))], &[2, 1, 1, 20, 1, 1])
}

#[test]
fn with_two_points_of_luck_heavy_foot_move_19_inches_or_11_at_an_inch_a_point() {
    let gone = |luck_move| {
        let mut play = lucky(luck_move);
        50.0 - play.order(Order::Luck(vec![(UnitId(0), Boon::Speed); 2])).order(Order::Done).front(0).y
    };
    assert_eq!(["five-inches", "one-inch"].map(gone), [19.0, 11.0]);
}

#[test]
fn luck_adds_up_to_30_inches_or_6_and_takes_off_no_more_than_half_a_move() {
    for (luck_move, most, slowing) in [("five-inches", 39.0, 1), ("one-inch", 15.0, 5)] {
        let mut play = lucky(luck_move);
        for (unit, boon, points, march) in [(0, Boon::Speed, 6, most), (1, Boon::Sloth, slowing, 4.5)] {
            play.order(Order::Luck(vec![(UnitId(unit), boon); points]));
            assert_eq!(luck::march(play.view(), play.unit(unit)).get(), march);
            assert_eq!(play.refusal(Order::Luck(vec![(UnitId(unit), boon)])), Some(Refusal::NothingToBuy));
        }
    }
}

#[test]
fn a_war_round_save_of_the_first_release_still_buys_an_inch_a_point() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves/format-1-mass-war-round.ron");
    let source = crate::scenario::source::Source::read(std::path::Path::new(path)).unwrap();
    let Ok(crate::record::Opened::Save(save)) = crate::record::open(&source) else { panic!("it is a save") };
    let words = crate::scene::modules::war_round::boon(&save.game.table().scenario, Boon::Speed);
    assert_eq!(words, "+1″ move");
}
