use super::*;
use crate::rules::Armor;
use crate::rules::missile::Volley;

/// Red's ten shooters face north, at Blue's light foot this far away.
fn range(troops: &str, inches: f64) -> Field {
    let field = Field::new().red(troops, (10, 5), (50.0, 50.0), NORTH);
    field.blue("light-foot", (60, 10), (50.0, 50.0 - inches), SOUTH)
}

fn aim(field: Field, target: u32) -> Result<Volley, Refusal> {
    let play = field.start();
    missile::aim(play.view(), play.unit(0), play.unit(target)).map(|aim| match aim.roll {
        crate::battle::core::fire::Shooting::Volley(volley) => volley,
        _ => unreachable!(),
    })
}

#[test]
fn standing_bows_shoot_twice_and_crossbows_once() {
    let mut play = range("archers", 12.0).start();
    assert_eq!(play.await_fire().refusal(volleys(&[(0, 1); 3])), Some(Refusal::NoShotLeft));
    assert_eq!(play.dice(&[2, 3]).order(volleys(&[(0, 1); 2])).unit(1).lost(), 4 + 5);
    assert_eq!(
        range("crossbowmen", 12.0).start().await_fire().refusal(volleys(&[(0, 1); 2])),
        Some(Refusal::NoShotLeft)
    );
}

#[test]
fn after_half_a_move_one_shot_and_after_more_only_on_beating_the_enemys_die() {
    let mut play = range("archers", 15.0).start();
    assert_eq!(play.advance(0, 4.5).await_fire().refusal(volleys(&[(0, 1); 2])), Some(Refusal::NoShotLeft));
    assert_eq!(play.dice(&[1]).order(volleys(&[(0, 1)])).unit(1).lost(), 4);
    for (dice, lost) in [([4, 3, 1], 4), ([3, 3, 1], 0)] {
        let mut play = range("archers", 15.0).start();
        assert_eq!(
            play.advance(0, 4.6).await_fire().dice(&dice).order(volleys(&[(0, 1)])).unit(1).lost(),
            lost
        );
    }
}

#[test]
fn heavy_crossbows_shoot_every_other_turn_and_cannot_reload_on_the_march() {
    let mut play = range("heavy-crossbowmen", 20.0).start();
    play.await_fire().order(volleys(&[(0, 1)])).next_turn();
    assert_eq!(missile::shots_left(play.view(), play.unit(0)), Err(Refusal::Unloaded));
    play.advance(0, 5.0).next_turn();
    assert_eq!(missile::shots_left(play.view(), play.unit(0)), Err(Refusal::Unloaded));
    play.next_turn();
    assert_eq!(missile::shots_left(play.view(), play.unit(0)), Ok(1));
}

#[test]
fn all_fire_takes_effect_together() {
    let field = Field::new().red("crossbowmen", (10, 5), (50.0, 50.0), NORTH);
    let field = field.blue("crossbowmen", (5, 5), (50.0, 40.0), SOUTH);
    let mut play = field.start();
    play.await_fire().dice(&[6, 6, 6, 6]).order(volleys(&[(0, 1)])).order(volleys(&[(1, 0)]));
    assert_eq!((play.unit(0).lost(), play.unit(1).lost()), (3, 5));
}

#[test]
fn two_ranks_shoot_or_all_from_a_hill() {
    let deep = Field::new().red("archers", (15, 5), (50.0, 50.0), NORTH);
    let deep = deep.blue("light-foot", (4, 4), (50.0, 40.0), SOUTH);
    assert_eq!(aim(deep.clone(), 1).unwrap().firing(), 10);
    assert_eq!(aim(deep.terrain("hill", (40.0, 45.0), (60.0, 60.0)), 1).unwrap().firing(), 15);
}

#[test]
fn horse_shoot_all_round_to_the_left_and_a_square_to_any_side() {
    let at = |troops, x, y| {
        let field = Field::new().red(troops, (4, 4), (50.0, 50.0), NORTH);
        aim(field.blue("light-foot", (1, 1), (x, y), SOUTH), 1).err()
    };
    assert_eq!(
        [at("horse-archers", 42.0, 58.0), at("horse-archers", 58.0, 50.0), at("archers", 42.0, 50.0)],
        [None, Some(Refusal::OutOfArc), Some(Refusal::OutOfArc)]
    );
    let square = Field::new().red("archers", (16, 4), (50.0, 50.0), NORTH).formation("square");
    assert_eq!(aim(square.blue("light-foot", (4, 4), (50.0, 62.0), NORTH), 1).unwrap().firing(), 8);
}

#[test]
fn hills_and_woods_block_sight_beyond_an_inch() {
    let past = |kind, top, bottom| {
        aim(range("archers", 10.0).formation("loose").terrain(kind, (30.0, top), (70.0, bottom)), 1)
    };
    assert_eq!(past("hill", 44.0, 46.0), Err(Refusal::OutOfSight(TerrainKind::Hill)));
    assert_eq!(past("woods", 44.0, 44.5), Err(Refusal::OutOfSight(TerrainKind::Woods)));
    assert_eq!(past("woods", 20.0, 41.1), Err(Refusal::OutOfSight(TerrainKind::Woods)));
    assert!(past("woods", 20.0, 41.0).unwrap().soft_cover);
    assert!(past("hill", 20.0, 46.0).is_ok());
}

#[test]
fn a_unit_is_covered_if_half_its_figures_are() {
    let covered = |bottom| {
        aim(range("archers", 10.0).terrain("brush", (30.0, 20.0), (70.0, bottom)), 1).unwrap().soft_cover
    };
    assert_eq!([covered(37.0), covered(36.0)], [true, false]);
}

fn over_friends(troops: &str, friends: f64, target: &str, inches: f64) -> Field {
    let screen = Field::new().red(troops, (10, 5), (50.0, 50.0), NORTH);
    let screen = screen.red("heavy-foot", (4, 4), (50.0, 49.0 - friends), NORTH);
    screen.blue(target, (20, 10), (50.0, 50.0 - inches), SOUTH)
}

#[test]
fn example_6_longbows_shoot_over_troops_at_two_thirds_range() {
    let mut play = over_friends("longbowmen", 4.0, "light-foot", 14.0).start();
    assert_eq!(play.await_fire().dice(&[2]).order(volleys(&[(0, 2)])).unit(2).lost(), 3);
    let too_far = Refusal::OutOfIndirectRange { distance: Inches::new(15.0), range: Inches::new(14.0) };
    assert_eq!(aim(over_friends("longbowmen", 4.0, "light-foot", 15.0), 2), Err(too_far));
}

#[test]
fn indirect_fire_has_its_limits() {
    assert_eq!(aim(over_friends("crossbowmen", 4.0, "light-foot", 9.0), 2), Err(Refusal::Masked));
    assert_eq!(aim(over_friends("archers", 3.0, "light-foot", 9.0), 2), Err(Refusal::MaskedNearby));
    assert_eq!(aim(over_friends("archers", 4.0, "armored-foot", 9.0), 2), Err(Refusal::ImmuneToIndirect));
    let in_brush =
        aim(over_friends("archers", 4.0, "heavy-foot", 9.0).terrain("brush", (30.0, 30.0), (70.0, 41.0)), 2)
            .unwrap();
    assert_eq!((in_brush.armor, in_brush.soft_cover), (Armor::Full, false));
    let in_woods = over_friends("archers", 4.0, "light-foot", 9.0).formation("loose");
    let in_woods = in_woods.terrain("woods", (30.0, 30.0), (70.0, 41.0));
    assert_eq!(aim(in_woods, 2), Err(Refusal::OverheadCover));
}

#[test]
fn nobody_shoots_into_a_melee_or_at_a_wizard_or_a_lone_commander() {
    assert_eq!(aim(over_friends("archers", 4.0, "light-foot", 5.0), 2), Err(Refusal::IntoMelee));
    let at = |troops| {
        let field = Field::new().red("archers", (4, 4), (50.0, 50.0), NORTH);
        aim(field.blue(troops, (1, 1), (50.0, 40.0), SOUTH).blue_reserve(), 1)
    };
    assert_eq!([at("wizard-fire"), at("commander")], [Err(Refusal::Immune), Err(Refusal::LoneCommander)]);
}

fn riding_at_archers() -> Field {
    Field::new()
        .red("medium-horse", (8, 8), (50.0, 60.0), NORTH)
        .blue("archers", (10, 5), (50.0, 40.0), SOUTH)
        .blue_reserve()
}

#[test]
fn pass_through_fire_comes_at_the_half_way_point_and_kills_at_once() {
    let mut play = riding_at_archers().start();
    play.charge(0, 1);
    assert_eq!(play.question(), Question::PassThrough { mover: UnitId(0), shooters: vec![UnitId(1)] });
    assert_near(play.front(0), (50.0, 50.0));
    play.dice(&[1]).order(Order::PassThrough(vec![UnitId(1)]));
    assert_eq!((play.unit(0).strength(), play.times(Rule::PassThroughFire)), (5, 1));
    assert_near(play.front(0), (50.0, 40.0));
}

#[test]
fn a_pass_through_shot_is_one_of_the_turns_shots_and_forfeits_the_move() {
    let mut play = riding_at_archers().start();
    play.advance(0, 12.0).order(Order::PassThrough(vec![UnitId(1)])).order(Order::EndMove);
    assert_eq!(play.refusal(play.ahead(1, 1.0)), Some(Refusal::HeldForPassThrough));
    play.await_fire();
    assert_eq!(
        (play.refusal(volleys(&[(1, 0)])), play.refusal(volleys(&[(1, 0); 2]))),
        (None, Some(Refusal::NoShotLeft))
    );
}

#[test]
fn there_is_no_pass_through_fire_out_of_range_or_after_moving() {
    assert_eq!(riding_at_archers().start().advance(0, 9.9).question(), Question::Move);
    let mut play = range("archers", 10.0).start();
    assert_eq!(play.advance(0, 0.5).order(Order::EndMove).advance(1, 4.0).question(), Question::Move);
}

fn split_move(play: &Play, inches: f64, target: u32) -> Order {
    let route = Route::to(play.center(0) - Vector::Y * inches);
    Order::SplitMove { unit: UnitId(0), route, target: UnitId(target) }
}

#[test]
fn horse_archers_ride_in_shoot_turn_free_and_ride_away() {
    let mut play = range("horse-archers", 30.0).start();
    let order = split_move(&play, 20.0, 1);
    play.dice(&[3]).order(order);
    assert_near(play.front(0), (50.0, 38.0));
    assert_eq!((play.unit(1).lost(), play.times(Rule::SplitMoveFire)), (5, 1));
    let pause = play.unit(0).body.center;
    play.advance(0, -30.0);
    assert_near(play.unit(0).body.center, (50.0, pause.y + 12.0));
    assert_eq!(missile::shots_left(play.view(), play.unit(0)), Err(Refusal::NoShotLeft));
}

#[test]
fn the_reply_at_a_split_moves_pause_is_simultaneous() {
    let field = Field::new().red("horse-archers", (10, 5), (50.0, 60.0), NORTH);
    let field = field.blue("archers", (5, 5), (50.0, 36.0), SOUTH);
    let mut play = field.blue_reserve().start();
    let order = split_move(&play, 12.0, 1);
    play.dice(&[6, 6]).order(order).order(Order::PassThrough(vec![UnitId(1)]));
    assert_eq!((play.unit(0).lost(), play.unit(1).strength()), (2, 0));
    assert_eq!(
        range("archers", 10.0).start().refusal(split_move(&play, 1.0, 1)),
        Some(Refusal::CannotSplitMove)
    );
}

#[test]
fn thrown_weapons_meet_a_frontal_charge_and_kill_at_once() {
    let charged = |facing, front| {
        let mut play = Field::new()
            .red("light-foot", (12, 6), (50.0, 50.0), NORTH)
            .blue("axe-throwers", (8, 4), (50.0, front), facing)
            .start();
        play.dice(&[3]).charge(0, 1).unit(0).lost()
    };
    assert_eq!([charged(SOUTH, 40.0), charged(NORTH, 38.0)], [4, 0]);
}

#[test]
fn a_hills_crest_hides_those_low_on_its_far_slope() {
    let on_hill =
        |top, bottom| aim(range("archers", 14.0).terrain("hill", (30.0, top), (70.0, bottom)), 1).err();
    assert_eq!(
        [on_hill(40.5, 50.5), on_hill(43.0, 53.0)],
        [Some(Refusal::OutOfSight(TerrainKind::Hill)), None]
    );
    assert!(
        aim(range("archers", 14.0).terrain("hill", (49.0, 40.5), (70.0, 50.5)), 1).is_ok(),
        "along its side"
    );
}
