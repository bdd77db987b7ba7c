//! Engines, rams, creatures and fire against structures and pieces.

use super::*;

const SECOND: StructureId = StructureId(1);

#[test]
fn example_2_a_light_catapult_hits_a_wall_8_times_in_36_if_aimed_at_it_and_16_if_aimed_short() {
    let play = castle("WWW").crewed("light-catapult", (9.0, 36.05), 4).besiege();
    let (site, wall) = (play.site(), Target::Structure(SECOND));
    let hits = |range: f64| {
        (site.chance_to_hit(site.piece(PIECE), Vector::new(9.0, 35.0 - range), wall) * 36.0).round()
    };
    assert_eq!([hits(21.5), hits(19.0)], [8.0, 16.0]);
    assert!(site.best_aim(site.piece(PIECE), site.structure(SECOND)).unwrap().1 * 36.0 > 15.9);
}

#[test]
fn example_3_a_bombard_has_6_shots_in_a_bombardment_of_18() {
    let field = castle("WWW").crewed("bombard", (9.0, 45.0), 4).besieged(|siege| siege.bombardment = 18);
    let mut play = field.with_reserves().open(&[]);
    play.give(SiegeOrder::Batter { piece: PIECE, structure: SECOND })
        .dice(&[1, 2, 3, 4, 5, 6])
        .order(Order::Done);
    assert_eq!(play.site().structure(SECOND).state.soundness.defense, 2);
}

#[test]
fn what_falls_in_the_bombardment_begins_barricaded_and_kills_nobody() {
    let field = castle("WWW")
        .crewed("bombard", (9.0, 45.0), 4)
        .blues(&[(9.0, 13.5)])
        .besieged(|siege| siege.bombardment = 18);
    let mut play = field.with_reserves().open(&[]);
    play.give(SiegeOrder::Batter { piece: PIECE, structure: SECOND }).dice(&[6; 6]).order(Order::Done);
    assert_eq!(play.site().structure(SECOND).state.barricade.map(|it| it.defense), Some(3));
    assert!(play.unit(play.blue(0)).is_alive() && play.center(play.blue(0)).y < 13.0);
}

#[test]
fn an_engine_shoots_again_a_turn_later_for_each_crewman_that_it_lacks() {
    let shots = |crew| {
        let mut play = castle("WWW").crewed("light-catapult", (9.0, 36.0), crew).turns(7).besiege();
        play.give(SiegeOrder::AimAt { piece: PIECE, at: Some(point(20.0, 20.0)) }).pass_until(|_| false);
        play.events
            .iter()
            .filter(|event| matches!(event, BattleEvent::Module(ModuleEvent::Siege(Event::Shot { .. }))))
            .count()
    };
    assert_eq!([shots(4), shots(3), shots(0)], [4, 3, 0]);
}

#[test]
fn a_ball_stops_at_the_wall_and_those_on_a_top_that_falls_die() {
    let field =
        castle("WWW").crewed("heavy-gun", (9.0, 40.0), 4).blues(&[(10.0, 13.5), (9.0, 6.0), (13.0, 13.5)]);
    let mut play = field.besieged(|siege| siege.castle[1].defense = Some(4)).besiege();
    play.give(SiegeOrder::Batter { piece: PIECE, structure: SECOND }).dice(&[4]).end_turn();
    assert_eq!([0, 1, 2].map(|man| play.dead(play.blue(man))), [1, 0, 0]);
    assert_eq!(play.view().ground().height(Vector::new(9.0, 13.5)), 0.0);
}

fn ram(pushers: usize, dice: [u8; 2]) -> Option<usize> {
    let mut play = castle("PgP").crewed("ram", (7.5, 29.0), pushers).blues(&[(5.0, 14.4)]).besiege();
    play.give(SiegeOrder::Send { piece: PIECE, to: Some(point(7.5, 14.0)) });
    play.await_question(SiegeQuestion::Dropping).dice(&dice).turn_of_the_fall()
}

#[test]
fn example_4_a_ram_breaks_a_palisade_gate_on_turn_7_with_8_pushers_and_turn_10_with_5() {
    assert_eq!([ram(8, [4, 4]), ram(5, [4, 4])], [Some(7), Some(10)]);
}

#[test]
fn a_ram_is_disabled_on_9_and_needs_4_men() {
    assert_eq!([ram(8, [4, 5]), ram(3, [1, 1])], [None, None]);
}

#[test]
fn example_9_a_giant_and_two_ogres_bring_a_curtain_down_on_turn_7() {
    let field = castle("WWW").single(Side::Red, "giant", (9.0, 18.0), NORTH);
    let mut play = field
        .single(Side::Red, "ogres", (6.7, 18.0), NORTH)
        .single(Side::Red, "ogres", (11.3, 18.0), NORTH)
        .besiege();
    assert_eq!(play.assign(&[0, 1, 2], Task::Batter(Target::Structure(SECOND))).turn_of_the_fall(), Some(7));
}

#[test]
fn a_man_does_1_damage_a_turn_to_an_enemy_piece_and_none_to_a_wall() {
    let mut play = castle("WWW")
        .gear("light-catapult", (30.0, 30.0))
        .reds(&[(9.0, 16.0)])
        .blues(&[(30.0, 26.0)])
        .besiege();
    let at_the_wall =
        SiegeOrder::Assign { men: vec![UnitId(0)], task: Some(Task::Batter(Target::Structure(SECOND))) };
    assert!(play.refusal(at_the_wall.into()).is_some());
    let man = play.blue(0);
    assert_eq!(
        play.blue_to_move().assign(&[man], Task::Batter(Target::Piece(PIECE))).turn_of_the_fall(),
        Some(3)
    );
}

#[test]
fn a_torch_fires_a_palisade_on_5_and_it_falls_six_turns_later() {
    let mut field = castle("PPP").reds(&[(9.0, 15.6)]);
    field.0.red.figures[0].with = vec!["torches".to_owned()];
    let mut play = field.besiege();
    play.assign(&[0], Task::SetFire(Target::Structure(SECOND))).dice(&[4]).next_turn().dice(&[5]);
    assert_eq!(
        (play.turn_of_the_fall(), play.turn_of(|event| matches!(event, Event::Lit { .. }))),
        (Some(8), Some(2))
    );
}

#[test]
fn a_wizards_fireball_does_3_damage_and_fires_wood() {
    let mut play =
        castle("PPP").single(Side::Red, "wizard", (9.0, 30.0), NORTH).blues(&[(14.0, 14.4)]).besiege();
    play.await_fire().order(aimed(0, (9.0, 14.0))).end_turn();
    let soundness = play.site().structure(SECOND).state.soundness;
    assert_eq!((soundness.defense, soundness.lit), (7, Some(1)));
}

#[test]
fn a_bombard_lobs_over_a_wall_that_is_in_the_way_of_its_ball() {
    let field = castle("WWW").crewed("bombard", (9.0, 40.0), 4).blues(&[(9.0, 6.0)]);
    let mut play = field.besiege();
    play.give(SiegeOrder::AimAt { piece: PIECE, at: Some(point(9.0, 6.0)) }).dice(&[3, 3]).end_turn();
    assert_eq!(
        (play.dead(play.blue(0)), play.site().structure(StructureId(1)).state.soundness.defense),
        (1, 32)
    );
}
