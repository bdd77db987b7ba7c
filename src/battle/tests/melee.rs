use super::*;

/// Front to front, and already touching.
fn locked(red: &str, red_ranks: (u32, u32), blue: &str, blue_ranks: (u32, u32)) -> Field {
    Field::facing((red, red_ranks.0, red_ranks.1), (blue, blue_ranks.0, blue_ranks.1), 0.0)
}

#[test]
fn example_1_in_a_real_battle() {
    let field = Field::new().red("heavy-horse", (10, 10), (50.0, 55.0), NORTH);
    let field = field.blue("heavy-foot", (20, 10), (50.0, 50.0), SOUTH);
    let mut play = field.start();
    play.advance(0, 5.0).dice(&[throw(30, 8), throw(2, 2), vec![3, 6, 6]].concat()).end_turn();
    assert_eq!(play.morale_totals(), [[90, 64]]);
    assert_near(play.front(1), (50.0, 41.0));
    assert_eq!((play.unit(1).pose.facing, play.unit(1).is_fleeing()), (Angle::new(SOUTH), false));
}

#[test]
fn example_2_armored_foot_win_the_dice_and_lose_the_round() {
    let mut play = locked("armored-foot", (8, 8), "heavy-foot", (16, 8)).start();
    play.dice(&[1, 2, 3, 4, 5, 5, 6, 6, 6, 2, 3, 5, 2]).end_turn();
    assert_eq!((play.unit(0).lost(), play.unit(2).lost(), play.morale_totals()), (1, 4, vec![[55, 65]]));
    assert_near(play.front(0), (50.0, 53.0));
}

#[test]
fn example_3_light_foot_retreat_a_move() {
    let mut play = locked("heavy-foot", (30, 10), "light-foot", (30, 10)).start();
    play.dice(&[throw(10, 6), throw(5, 2), vec![5]].concat()).end_turn();
    assert_eq!(play.morale_totals(), [[164, 96]]);
    assert_near(play.unit(2).body.center, (50.0, 48.5 - 9.0));
    assert_eq!((play.unit(2).pose.facing, play.unit(2).is_fleeing()), (Angle::new(NORTH), true));
}

#[test]
fn the_figures_that_touch_fight_corners_included() {
    let field = locked("heavy-foot", (20, 10), "heavy-foot", (8, 4));
    assert_eq!(field.clone().start().end_turn().rounds()[0], [(0, 6, 6), (2, 4, 6)]);
    assert_eq!(field.rule("ranks", "whole-unit").start().end_turn().rounds()[0], [(0, 20, 6), (2, 8, 6)]);
}

fn struck_facing(facing: f64, front: (f64, f64)) -> Field {
    Field::new().red("heavy-foot", (16, 4), (50.0, 56.0), NORTH).blue("heavy-foot", (16, 4), front, facing)
}

#[test]
fn flank_and_rear_attacks_gain_a_class_and_the_target_may_then_turn_to_face() {
    for (facing, front, aspect, reply) in
        [(EAST, (52.0, 48.0), Aspect::Right, 4), (NORTH, (50.0, 46.0), Aspect::Rear, 0)]
    {
        let mut play = struck_facing(facing, front).rule("turn-to-face", "on").start();
        assert_eq!(play.advance(0, 9.0).unit(1).edge_on(UnitId(0)), Some(aspect));
        assert_eq!(play.dice(&[1; 8]).end_turn().rounds(), [[(0, 4, 5), (1, reply, 6)]]);
        assert_eq!(
            (play.unit(1).edge_on(UnitId(0)), play.times(Rule::FlankAttack)),
            (Some(Aspect::Front), 1)
        );
    }
}

#[test]
fn a_square_has_only_fronts_and_a_unit_changing_formation_only_flanks() {
    let mut play = struck_facing(NORTH, (50.0, 46.0)).formation("square").start();
    assert_eq!(play.advance(0, 9.0).end_turn().rounds()[0], [(0, 4, 6), (1, 4, 6)]);
    let mut play = struck_facing(SOUTH, (50.0, 50.0)).start();
    play.order(Order::Reform { unit: UnitId(0), formation: Formation::Square, files: 4 })
        .order(Order::EndMove);
    assert_eq!(play.advance(1, 9.0).end_turn().rounds()[0], [(0, 4, 6), (1, 4, 5)]);
}

#[test]
fn standing_horse_strike_a_class_lower_in_the_first_round_only() {
    let mut play = locked("heavy-horse", (6, 6), "heavy-foot", (10, 6)).start();
    play.dice(&[1; 13]).next_turn().dice(&[1; 19]).end_turn();
    assert_eq!(play.rounds(), [[(0, 12, 5), (2, 1, 6)], [(0, 18, 5), (2, 1, 6)]]);
}

#[test]
fn losses_at_the_rear_do_not_part_the_attacker_from_his_enemy() {
    let field = Field::new().red("heavy-foot", (12, 4), (50.0, 56.0), NORTH);
    let field = field.blue("heavy-foot", (24, 4), (50.0, 44.0), NORTH);
    let mut play = field.rule("morale-depth", "three-ranks").start();
    play.advance(0, 9.0).dice(&[6, 1, 1, 1, 1]).end_turn();
    assert!(play.unit(0).in_melee());
    let field = Field::new().red("light-foot", (12, 4), (50.0, 56.0), NORTH);
    let field = field.blue("armored-foot", (13, 4), (50.0, 46.0), NORTH);
    let mut play = field.start();
    play.advance(0, 9.0).dice(&[6, 1, 6]).end_turn();
    assert_eq!(play.unit(1).layout.ranks, 3);
    assert!(play.events.iter().any(
        |event| matches!(event, BattleEvent::Moved { gait: Gait::Slide, path, .. } if path[1].at().y == 49.0)
    ));
}

#[test]
fn unopposed_figures_lap_round_after_the_first_round_and_rejoin_when_it_ends() {
    let mut play = locked("heavy-foot", (10, 10), "pikemen", (10, 4)).start();
    play.dice(&[1; 8]).next_turn().await_offer();
    assert_eq!(play.question(), Question::Offer(Offer::LapRound { unit: UnitId(0), other: UnitId(2) }));
    play.dice(&[1; 20]).order(Order::Answer(true)).end_turn();
    // Six face the pikes and cannot hurt them; the other four strike as Armored Foot.
    assert_eq!(play.rounds()[1], [(0, 0, 6), (0, 4, 5), (2, 8, 6)]);
    let lapping = |play: &Play| play.unit(0).figures.iter().filter(|figure| figure.lapping.is_some()).count();
    assert_eq!(lapping(&play), 4);
    play.next_turn().dice(&[1; 20]).end_turn();
    assert_eq!((play.times(Rule::Stalemate), lapping(&play)), (1, 0));
    assert_near(play.front(0), (50.0, 54.5));
    assert_near(play.front(2), (50.0, 45.5));
}

#[test]
fn a_unit_within_three_inches_may_join_unless_it_has_moved_over_half() {
    let beside = |x, y| {
        let field = Field::new().red("heavy-foot", (8, 4), (50.0, 50.0), NORTH);
        let field = field.red("heavy-foot", (4, 4), (x, y), NORTH);
        field.red_reserve().blue("heavy-foot", (20, 10), (53.0, 50.0), SOUTH).start()
    };
    let offered = |play: &mut Play| {
        play.await_offer().question() == Question::Offer(Offer::Join { unit: UnitId(1), other: UnitId(3) })
    };
    assert!(!offered(&mut beside(58.0, 53.1)));
    assert!(!offered(beside(58.0, 57.6).advance(1, 4.6)));
    let mut play = beside(58.0, 53.0);
    assert!(offered(&mut play));
    play.dice(&[1; 20]).order(Order::Answer(true)).end_turn();
    assert_eq!(play.morale_totals(), [[60, 8 + 100]], "both units count, in one melee");
    assert_eq!(play.times(Rule::Charge), 0);
}

#[test]
fn the_owner_assigns_figures_that_touch_two_enemies() {
    let field = Field::new().red("heavy-foot", (12, 4), (50.0, 50.0), NORTH);
    let field = field.blue("heavy-foot", (6, 2), (49.0, 50.0), SOUTH);
    let mut play = field.blue("heavy-foot", (6, 2), (51.0, 50.0), SOUTH).start();
    assert_eq!(play.question(), Question::Assign { unit: UnitId(0), enemies: vec![UnitId(1), UnitId(2)] });
    assert_eq!(play.order(Order::Pick(UnitId(2))).rounds()[0], [(0, 1, 6), (0, 3, 6), (1, 4, 6)]);
}

#[test]
fn the_first_mover_picks_the_order_of_melees() {
    let field = Field::new().red("heavy-foot", (4, 4), (30.0, 50.0), NORTH);
    let field = field.red("heavy-foot", (4, 4), (70.0, 50.0), NORTH);
    let mut play = field
        .blue("heavy-foot", (4, 4), (30.0, 50.0), SOUTH)
        .blue("heavy-foot", (4, 4), (70.0, 50.0), SOUTH)
        .start();
    play.dice(&[1; 16]).order(Order::Pick(UnitId(3)));
    assert_eq!(play.rounds().iter().map(|pools| pools[0].0).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn with_rounds_repeat_a_melee_is_fought_out_at_once() {
    let mut play = locked("heavy-foot", (4, 4), "heavy-foot", (4, 4)).rule("rounds", "repeat").start();
    play.dice(&[1; 24]).end_turn();
    assert_eq!((play.rounds().len(), play.times(Rule::Stalemate)), (3, 1));
}

#[test]
fn a_wizard_fights_as_two_armored_foot_and_dies_to_two_hits_at_once() {
    for (hits, alive) in [(1, true), (2, false)] {
        let mut play = locked("wizard-fire", (1, 1), "light-foot", (12, 6)).start();
        // They master their fear first.
        play.dice(&[vec![6, 6, 4, 3], throw(4, hits), vec![1]].concat()).end_turn();
        assert_eq!(play.rounds(), [[(0, 2, 4), (2, 4, 6)]], "all twelve are within 3\" of him");
        assert_eq!((play.unit(0).is_alive(), play.unit(2).lost()), (alive, 1));
        assert_eq!(play.morale_totals(), if alive { vec![[1 + 50, 10 + 44]] } else { vec![] });
    }
}

#[test]
fn a_wizard_never_gives_way_to_morale() {
    let mut play = locked("wizard-fire", (1, 1), "heavy-foot", (30, 10)).start();
    assert_near(play.dice(&[vec![6, 6], vec![1; 20]].concat()).end_turn().front(0), (50.0, 50.0));
    assert_eq!(play.morale_totals(), [[50, 29 + 150]]);
}

#[test]
fn wizard_meets_wizard_on_the_fantasy_combat_table() {
    let duel = |dice: [u8; 4]| {
        let mut play = locked("wizard-fire", (1, 1), "wizard-lightning", (1, 1)).start();
        play.dice(&dice).await_offer();
        play
    };
    assert!(!duel([6, 5, 1, 1]).unit(2).is_alive());
    assert_near(duel([5, 5, 1, 1]).front(2), (50.0, 38.0));
    assert_near(duel([4, 5, 1, 1]).order(Order::Answer(true)).front(0), (50.0, 62.0));
}

#[test]
fn every_rank_fights_on_either_flank_however_short_the_last_one_is() {
    // Four files of 1" bases, so 9 to 12 figures stand three deep, and their flanks are at x = 48 and 52.
    for (figures, (x, facing)) in
        (9..=12).flat_map(|figures| [(48.0, EAST), (52.0, WEST)].map(|at| (figures, at)))
    {
        let field = Field::new().red("heavy-foot", (figures, 4), (50.0, 50.0), NORTH);
        let field = field.blue("heavy-foot", (9, 3), (x, 51.5), facing);
        let mut play = field.start();
        play.dice(&[1; 12]).end_turn();
        let (unit, dice, _) = play.rounds()[0][0];
        assert_eq!((unit, dice), (0, 3), "{figures} figures, struck at {x}");
    }
}

#[test]
fn figures_that_have_lapped_round_get_no_flank_bonus_against_the_fleeing() {
    let play = locked("heavy-foot", (10, 10), "heavy-foot", (10, 4)).start();
    let mut fleeing = play.unit(2).clone();
    fleeing.state.morale.fleeing =
        Some(Fleeing::new(FleeingKind::Retreat, Angle::default(), Inches::ZERO, 1));
    let needs = |enemy| {
        crate::battle::core::melee::fighters::pool(play.view(), play.unit(0), enemy, 4, true).kills_on()
    };
    // Heavy Foot kill Heavy Foot on a 6. On a flank they strike as Armored Foot, on a 5.
    assert_eq!([needs(play.unit(2)), needs(&fleeing)], [5, 6]);
}
