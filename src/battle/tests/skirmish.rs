//! Single figures on the move: zones, locks, walls, doors, stairs and shots.

use super::*;
use crate::battle::core::fire::Shooting;
use crate::battle::core::movement;
use crate::rules::man_to_man::{FirstBlowReason, Role};

fn act(unit: u32, action: Action) -> Order {
    Order::Act { unit: UnitId(unit), action }
}

/// A swordsman at (10, 50) who faces east, with a move of 9" and a charge of 12".
fn swordsman() -> Field {
    Field::new().red_man("sword/chain", (10.0, 50.0), EAST)
}

impl Play {
    /// What one man needs to shoot another.
    fn needs(&self, unit: u32, target: u32) -> Result<i32, Refusal> {
        let aim =
            missile::aim_shot(self.view(), Shot::Volley { unit: UnitId(unit), target: UnitId(target) })?;
        let Shooting::Single(shot) = aim.roll else { unreachable!() };
        Ok(shot.check.natural())
    }
}

#[test]
fn a_mover_stops_three_inches_from_an_enemys_base_and_both_are_locked() {
    let mut play = swordsman().blue_man("sword/chain", (18.0, 52.0), WEST).start();
    play.order(go(0, (19.0, 50.0)));
    // Centers 4" apart, and 2" to one side.
    assert_near(play.center(0), (18.0 - 12_f64.sqrt(), 50.0));
    assert_eq!(play.unit(0).lock_with(UnitId(1)).unwrap().role, Role::Attacker);
    assert_eq!(play.refusal(go(0, (5.0, 50.0))), Some(Refusal::InMelee));
    play.dice(&[1; 40]).order(Order::EndMove);
    assert_ne!(play.question(), Question::Move, "the locked man has no move to make");
}

#[test]
fn exactly_three_inches_counts_and_any_more_does_not() {
    for (x, locked) in [(23.0, true), (23.02, false)] {
        let mut play = swordsman().blue_man("sword/chain", (x, 50.0), WEST).start();
        assert_eq!(play.order(go(0, (19.0, 50.0))).unit(0).in_melee(), locked, "{x}");
    }
}

#[test]
fn going_straight_on_to_touch_ignores_other_zones_until_he_stops() {
    let field =
        swordsman().blue_man("sword/chain", (18.0, 50.0), WEST).blue_man("spear/leather", (19.0, 52.5), WEST);
    let mut play = field.start();
    assert_eq!(play.refusal(charge(0, 2)), Some(Refusal::HeldByZone("sword/chain 1".to_owned())));
    play.order(go(0, (18.0, 50.0)));
    assert_near(play.center(0), (17.0, 50.0));
    assert_eq!(play.unit(0).foes().collect::<Vec<_>>(), [UnitId(1), UnitId(2)]);
}

#[test]
fn a_third_base_on_the_line_blocks_a_zone_until_he_falls() {
    let field =
        swordsman().blue_man("spear/none", (18.0, 50.0), WEST).blue_man("spear/none", (19.5, 50.0), WEST);
    let mut play =
        field.blue_man("spear/none", (90.0, 50.0), WEST).blue_man("spear/none", (90.0, 60.0), WEST).start();
    play.order(go(0, (18.0, 50.0)));
    assert_eq!(play.unit(0).foes().collect::<Vec<_>>(), [UnitId(1)]);
    play.dice(&[1, 1, 6, 6]).end_turn();
    assert_eq!(play.unit(0).foes().collect::<Vec<_>>(), [UnitId(2)]);
}

#[test]
fn the_side_attacked_goes_by_the_bearing_of_the_attackers_center() {
    use Aspect::*;
    // He comes from the west, so the defender's facing sets the bearing.
    for (facing, side) in [
        (270.0, Front),
        (315.0, Front),
        (316.0, Left),
        (45.0, Left),
        (46.0, Rear),
        (134.0, Rear),
        (135.0, Right),
        (225.0, Front),
    ] {
        let mut play = swordsman().blue_man("sword/chain", (18.0, 50.0), facing).start();
        assert_eq!(play.charge(0, 1).unit(1).edge_on(UnitId(0)), Some(side), "facing {facing}");
    }
}

#[test]
fn a_low_wall_costs_half_a_move_stops_a_charge_and_can_be_fought_across() {
    let walled = || swordsman().strip("low-wall", &[(13.0, 20.0), (13.0, 80.0)], 0.5);
    let play = walled().blue_man("sword/chain", (90.0, 50.0), WEST).start();
    // 2.25" to the wall, 4.5" to cross it, and 2.25" beyond where he lands.
    let plan = play.plan(go(0, (30.0, 50.0)));
    assert!(
        (play.unit(0).layout.body(plan.last()).center.x - 16.0).abs() < 0.06
            && plan.stop == Some(Stop::Spent),
        "{plan:?}"
    );

    let mut play = walled().blue_man("sword/chain", (15.0, 50.0), WEST).start();
    assert_eq!(play.refusal(charge(0, 1)), Some(Refusal::Stopped(Stop::NoCharge(TerrainKind::LowWall))));
    let mut far = Field::new().red_man("sword/chain", (7.0, 50.0), EAST);
    far = far.strip("low-wall", &[(13.0, 20.0), (13.0, 80.0)], 0.5);
    far = far.blue_man("sword/chain", (90.0, 50.0), WEST);
    assert_eq!(
        far.start().plan(go(0, (30.0, 50.0))).stop,
        Some(Stop::Closed(TerrainKind::LowWall)),
        "under half a move is left"
    );
    assert!(play.order(go(0, (12.0, 50.0))).unit(0).in_melee());
}

#[test]
fn a_shut_door_blocks_everything_and_opens_for_half_a_move() {
    let field = swordsman().strip("high-wall", &[(11.0, 20.0), (11.0, 48.5)], 0.6);
    let field = field.strip("door", &[(11.0, 48.5), (11.0, 51.5)], 0.6);
    let mut play = field
        .strip("high-wall", &[(11.0, 51.5), (11.0, 80.0)], 0.6)
        .blue_man("short-bow/leather", (18.0, 50.0), WEST)
        .start();
    assert_eq!(play.needs(1, 0), Err(Refusal::OutOfSight(TerrainKind::Door)));
    assert_eq!(play.plan(go(0, (13.0, 50.0))).stop, Some(Stop::Closed(TerrainKind::Door)));
    play.order(act(0, Action::OpenDoor));
    assert_eq!(play.needs(1, 0), Ok(9));
    assert_eq!(play.move_left(0), Inches::new(4.5));
    assert_eq!(play.plan(go(0, (13.0, 50.0))).stop, None);
    assert_eq!(play.refusal(act(0, Action::OpenDoor)), Some(Refusal::NoDoor));

    let mut play = swordsman()
        .strip("high-wall", &[(11.0, 20.0), (11.0, 80.0)], 0.6)
        .blue_man("sword/chain", (12.0, 50.0), WEST)
        .start();
    assert!(!play.end_turn().unit(0).in_melee(), "nobody fights through a high wall");
}

fn tower(field: Field) -> Field {
    field.terrain("platform", (16.0, 40.0), (30.0, 60.0)).strip("stair", &[(12.0, 50.0), (16.2, 50.0)], 2.0)
}

#[test]
fn a_platform_is_reached_only_by_its_stair_at_half_speed() {
    let play = tower(swordsman().red_man("sword/chain", (10.0, 44.0), EAST))
        .blue_man("sword/chain", (90.0, 50.0), WEST)
        .start();
    let climb = play.plan(go(0, (20.0, 50.0)));
    // His front goes 1.5" on the level, and then 3.75" for the other 7.5".
    assert_near(play.unit(0).layout.body(climb.last()).center, (15.25, 50.0));
    assert_eq!(play.plan(go(1, (18.0, 44.0))).stop, Some(Stop::Ledge(TerrainKind::Platform)));
    let (view, man, allowance) = (play.view(), play.unit(1), Inches::new(60.0));
    let way = movement::route_to(view, man, &Route::default(), Vector::new(18.0, 44.0), allowance);
    let plan = movement::plan_route(view, man, &way, Purpose::March, allowance).unwrap();
    assert_eq!(plan.stop, None, "a drag finds the stair");
    assert_near(play.unit(1).layout.body(plan.last()).center, (18.0, 44.0));
}

#[test]
fn the_man_above_strikes_first_and_a_hill_is_not_above() {
    let mut play = tower(swordsman()).blue_man("sword/chain", (17.0, 50.0), WEST).start();
    assert_eq!(play.refusal(charge(0, 1)), Some(Refusal::Stopped(Stop::NoCharge(TerrainKind::Stair))));
    assert_eq!(
        play.order(go(0, (17.0, 50.0))).duel(0, 1).first_blow(),
        (Role::Defender, FirstBlowReason::Above)
    );
    let mut play = swordsman()
        .terrain("hill", (14.0, 40.0), (30.0, 60.0))
        .blue_man("sword/chain", (17.0, 50.0), WEST)
        .start();
    assert_eq!(
        play.order(go(0, (17.0, 50.0))).duel(0, 1).first_blow(),
        (Role::Attacker, FirstBlowReason::Attacker)
    );
}

#[test]
fn cover_is_for_the_man_touching_the_wall_and_for_the_man_on_the_platform() {
    let needs = |kind, x| {
        let field = Field::new().red_man("longbow/leather", (10.0, 50.0), EAST);
        let field = field.strip(kind, &[(16.0, 20.0), (16.0, 80.0)], 0.5);
        field.blue_man("sword/chain", (x, 50.0), WEST).start().needs(0, 1)
    };
    assert_eq!(
        [needs("low-wall", 16.75), needs("hedge", 16.75), needs("low-wall", 18.0)],
        [Ok(8), Ok(7), Ok(6)]
    );

    let field =
        Field::new().red_man("longbow/chain", (10.0, 44.0), EAST).red_man("sword/chain", (12.0, 44.0), EAST);
    let play = tower(field).blue_man("longbow/chain", (17.0, 44.0), WEST).start();
    assert_eq!([play.needs(0, 2), play.needs(2, 0)], [Ok(8), Ok(6)], "and he sees over the man between");
}

#[test]
fn only_a_bow_shoots_over_a_man_and_only_one_over_three_inches_off() {
    let needs = |weapon: &str, x| {
        let field = Field::new().red_man(&format!("{weapon}/leather"), (10.0, 50.0), EAST);
        let field = field.red_man("sword/chain", (x, 50.0), EAST);
        field.blue_man("spear/leather-shield", (20.0, 50.0), WEST).start().needs(0, 2)
    };
    assert_eq!([needs("short-bow", 14.1), needs("short-bow", 14.0)], [Ok(10), Err(Refusal::MaskedNearby)]);
    assert_eq!(needs("light-crossbow", 14.1), Err(Refusal::Masked));
}

#[test]
fn a_man_in_melee_may_be_shot_until_it_has_had_a_round() {
    for (option, at_first) in [("before-first-round", Ok(6)), ("never", Err(Refusal::IntoMelee))] {
        let field = swordsman().red_man("longbow/leather", (18.0, 58.0), NORTH);
        let field = field.blue_man("sword/chain", (18.0, 50.0), WEST);
        let mut play = field.rule("fire-at-engaged", option).start();
        assert_eq!(play.charge(0, 2).needs(1, 2), at_first);
        assert_eq!(play.dice(&[1, 1, 1, 1, 6, 1]).end_turn().needs(1, 2), Err(Refusal::IntoMelee));
    }
}

#[test]
fn an_archer_who_would_be_engaged_before_half_way_shoots_just_before_he_is() {
    let mut play = swordsman().blue_man("short-bow/leather", (15.5, 50.0), WEST).start();
    play.charge(0, 1);
    assert_eq!(play.question(), Question::PassThrough { mover: UnitId(0), shooters: vec![UnitId(1)] });
    assert!((play.center(0).x - 11.5).abs() < 0.05);
    play.dice(&[4, 4]).order(Order::PassThrough(vec![UnitId(1)]));
    assert!(!play.unit(0).is_alive() && !play.unit(1).in_melee());
}

#[test]
fn a_short_charge_does_not_escape_the_archer_beside_its_target() {
    let field = swordsman().blue_man("spear/leather", (15.0, 50.0), WEST);
    let field = field.blue_man("short-bow/leather", (15.0, 51.5), WEST);
    assert_eq!(
        field.start().charge(0, 1).question(),
        Question::PassThrough { mover: UnitId(0), shooters: vec![UnitId(2)] }
    );
}

#[test]
fn a_man_is_not_caught_half_way_on_top_of_a_wall() {
    let field = swordsman().strip("low-wall", &[(11.5, 20.0), (11.5, 80.0)], 0.5);
    let field = field.blue_man("longbow/leather", (25.0, 50.0), WEST);
    let mut play = field.start();
    assert!(matches!(play.order(go(0, (13.0, 50.0))).question(), Question::PassThrough { .. }));
    assert!((play.center(0).x - 10.75).abs() < 0.06);
}

#[test]
fn shots_in_the_missile_phase_take_effect_together() {
    let mut play = Field::new()
        .red_man("longbow/leather", (10.0, 50.0), EAST)
        .blue_man("longbow/leather", (20.0, 50.0), WEST)
        .start();
    play.await_fire().order(volleys(&[(0, 1)])).dice(&[6, 6, 6, 6]).order(volleys(&[(1, 0)]));
    assert_eq!(play.view().progress.outcome.map(|outcome| outcome.ending), Some(Ending::BothBroken));
}

#[test]
fn a_horse_archer_splits_his_move_and_a_shot_horse_ends_its_riders() {
    let field = Field::new().red_man("horse-bow/plate-shield/horse", (10.0, 50.0), EAST);
    let mut play = field.blue_man("longbow/leather", (22.0, 50.0), WEST).start();
    let route = Route::to(Vector::new(15.0, 50.0));
    play.dice(&[1, 1, 3, 4, 1]).order(Order::SplitMove { unit: UnitId(0), route, target: UnitId(1) });
    assert_eq!((play.times(Rule::SplitMoveFire), play.unit(0).is_paused()), (1, true));
    // The man needs 11 and his horse 7, so the reply is at the horse.
    play.order(Order::PassThrough(vec![UnitId(1)]));
    assert!(!play.unit(0).is_mounted() && play.unit(0).is_alive());
    assert_eq!(play.refusal(go(0, (10.0, 50.0))), Some(Refusal::AlreadyMoved));
}

#[test]
fn refusing_takes_a_friend_at_hand_and_its_distance_and_second_shot_are_options() {
    let field = |friend: &str| {
        let field =
            swordsman().red_man("sword/chain", (19.0, 62.0), NORTH).blue_man(friend, (18.0, 50.0), WEST);
        field.blue_man("short-bow/leather", (19.0, 52.8), WEST)
    };
    let refused = |field: Field| {
        let mut play = field.start();
        play.dice(&[1; 20]).charge(0, 2).order(Order::PassThrough(vec![UnitId(3)])).await_offer();
        let offered = play.question() == Question::Offer(Offer::Refuse { unit: UnitId(3), other: UnitId(0) });
        offered.then(|| {
            let gone = play.order(Order::Answer(true)).center(3).distance(Vector::new(19.0, 52.8));
            (gone.round(), play.unit(3).in_melee(), missile::shots_left(play.view(), play.unit(3)).ok())
        })
    };
    assert_eq!(refused(field("spear/leather").rule("refuse-distance", "1")), Some((1.0, false, Some(1))));
    let by_the_book = field("spear/leather").rule("shoot-after-refusing", "off");
    assert_eq!(refused(by_the_book), Some((3.0, false, None)));
    assert_eq!(refused(field("sling/leather")), None);
}

#[test]
fn mounting_and_dismounting_take_half_a_move_at_either_pace() {
    let field = Field::new().red_man("lance/chain/horse", (10.0, 50.0), EAST);
    let mut play = field.blue_man("sword/chain", (90.0, 50.0), WEST).start();
    play.order(act(0, Action::Dismount));
    let (man, left) = (play.unit(0), play.move_left(0));
    assert_eq!(
        (man.body.width(), left, man.man().unwrap().weapon().name()),
        (1.0, Inches::new(4.5), "dagger")
    );
    play.next_turn().order(act(0, Action::Mount));
    assert_eq!((play.unit(0).body.width(), play.move_left(0)), (1.5, Inches::new(9.0)));
    play.next_turn().order(act(0, Action::Dismount)).order(go(0, (14.0, 50.0))).next_turn();
    assert_eq!(play.refusal(act(0, Action::Mount)), Some(Refusal::NoHorse));
}

#[test]
fn a_berserker_charges_the_nearest_enemy_on_sight() {
    let field = || {
        let field = Field::new().red_man("sword/leather-shield/berserker", (10.0, 50.0), WEST);
        field.blue_man("mace/chain", (10.0, 70.0), NORTH)
    };
    let play = field().blue_man("sword/chain", (20.0, 50.0), WEST).start();
    assert!(play.unit(0).body.touches(&play.unit(2).body) && play.times(Rule::Charge) == 1);
    assert_near(field().start().center(0), (10.0, 59.0));
    assert_near(
        field().strip("high-wall", &[(0.0, 60.0), (40.0, 60.0)], 1.0).start().center(0),
        (10.0, 50.0),
    );
}
