use super::*;
use crate::battle::core::movement::route_to;

const UNIT: UnitId = UnitId(0);

fn lone(troops: &str) -> Field {
    Field::new().red(troops, (4, 4), (50.0, 50.0), NORTH)
}

fn face(degrees: f64) -> Order {
    Order::Move { unit: UNIT, route: Route::facing(Angle::new(degrees)) }
}

fn reform(formation: Formation, files: u32) -> Order {
    Order::Reform { unit: UNIT, formation, files }
}

/// How far north it gets in one move.
fn gets(field: Field) -> f64 {
    let mut play = field.start();
    let before = play.front(0).y;
    ((before - play.advance(0, 40.0).front(0).y) * 100.0).round() / 100.0
}

#[test]
fn the_initiative_winner_chooses_and_ties_are_rerolled() {
    let mut battle = Battle::new(lone("heavy-foot").scenario(), Dice::scripted(&[3, 3, 2, 5]));
    let events: Vec<_> = std::iter::from_fn(|| battle.step()).flatten().collect();
    assert_eq!(events[1], BattleEvent::Initiative { rolls: vec![[3, 3], [2, 5]] });
    assert_eq!(battle.view().decision, Some(Decision { side: Side::Blue, question: Question::FirstOrLast }));
    let mut play = Play { battle, events };
    play.order(Order::MoveFirst(false)).end_turn();
    let phases =
        play.pick(|event| if let BattleEvent::PhaseBegan(phase) = *event { Some(phase) } else { None });
    let [red, blue] = Side::BOTH.map(Phase::Movement);
    assert_eq!(phases, [red, blue, Phase::Artillery, Phase::Missiles, Phase::Melee]);
}

#[test]
fn with_winner_first_nobody_is_asked() {
    let play = lone("heavy-foot").rule("initiative", "winner-first").until_first_decision(&[2, 5]);
    assert_eq!(play.view().decision, Some(Decision { side: Side::Blue, question: Question::Move }));
}

#[test]
fn a_move_stops_at_the_troops_allowance_and_is_made_once() {
    assert_eq!(
        ["armored-foot", "heavy-foot", "longbowmen", "medium-horse"].map(|troops| gets(lone(troops))),
        [6.0, 9.0, 12.0, 18.0]
    );
    let mut play = lone("heavy-foot").start();
    play.advance(0, 2.0);
    assert_eq!(play.refusal(play.ahead(0, 2.0)), Some(Refusal::AlreadyMoved));
    assert_eq!(play.refusal(play.ahead(1, 2.0)), Some(Refusal::NotYours));
}

#[test]
fn example_12_distance_left_after_turning() {
    let left = |field: Field, degrees| {
        let mut play = field.start();
        play.order(face(degrees));
        play.move_left(0).get()
    };
    assert_eq!(left(lone("heavy-foot"), EAST), 4.5);
    assert_eq!(left(lone("medium-horse"), SOUTH), 9.0);
    assert_eq!(left(lone("levies"), EAST), 0.0);
    assert_eq!(
        [22.5, 23.0, 45.0, 46.0].map(|degrees| left(lone("heavy-foot"), degrees)),
        [9.0, 6.75, 6.75, 4.5]
    );
    assert_eq!(left(lone("heavy-foot").rule("turn-cost", "inches"), EAST), 8.5);
    assert_eq!(left(lone("heavy-foot").formation("loose"), SOUTH), 9.0);
}

#[test]
fn turning_is_charged_on_the_total_angle() {
    let mut play = lone("heavy-foot").start();
    play.order(face(20.0)).order(face(0.0));
    assert_eq!(play.move_left(0), Inches::new(6.75));
}

#[test]
fn sideways_and_back_are_at_half_speed() {
    let mut play = lone("heavy-foot").start();
    play.order(Order::Move { unit: UNIT, route: Route::default().then(Vector::new(80.0, 50.5), true) });
    assert_near(play.front(0), (54.5, 50.0));
}

#[test]
fn unpaid_cost_carries_over_and_the_change_happens_when_it_is_paid() {
    let mut play = Field::new().red("heavy-foot", (16, 8), (50.0, 50.0), NORTH).start();
    play.order(reform(Formation::Square, 4));
    assert_eq!(play.unit(0).ranks.formation, Formation::Line);
    play.next_turn();
    assert_eq!((play.unit(0).ranks.formation, play.unit(0).body.width()), (Formation::Square, 4.0));
    assert_eq!(play.refusal(play.ahead(0, 1.0)), Some(Refusal::Stopped(Stop::Spent)));
    assert_near(play.next_turn().advance(0, 20.0).front(0), (50.0, 45.5));

    let mut play = lone("levies").start();
    assert_eq!(play.order(face(SOUTH)).unit(0).pose.facing, Angle::new(NORTH));
    assert_eq!(play.next_turn().unit(0).pose.facing, Angle::new(SOUTH));
}

#[test]
fn horse_change_formation_for_half_and_never_form_square() {
    let mut play = lone("medium-horse").start();
    assert_eq!(play.refusal(reform(Formation::Square, 2)), Some(Refusal::OnlyFootFormSquare));
    assert_eq!(play.refusal(reform(Formation::Column, 2)), Some(Refusal::WrongFrontage));
    assert_near(play.order(reform(Formation::Column, 1)).advance(0, 30.0).front(0), (50.0, 41.0));
}

#[test]
fn each_terrain_has_its_price() {
    let across = |kind| gets(lone("heavy-foot").terrain(kind, (0.0, 20.0), (100.0, 47.0)));
    assert_eq!(["rough", "brush", "marsh", "ditch", "rampart"].map(across), [9.0, 9.0, 6.0, 6.0, 6.0]);
    assert_eq!(["woods", "pond", "river"].map(across), [3.0; 3]);
    assert_eq!(gets(lone("heavy-foot").formation("loose").terrain("woods", (0.0, 20.0), (100.0, 47.0))), 6.0);
    let engine = Field::new().red("light-catapult", (4, 2), (50.0, 50.0), NORTH);
    assert_eq!(gets(engine.terrain("marsh", (0.0, 20.0), (100.0, 47.0))), 3.0);
}

#[test]
fn closed_ground_stops_a_corner_as_well_as_the_center() {
    assert_eq!(gets(lone("heavy-foot").terrain("woods", (51.9, 20.0), (60.0, 47.0))), 3.0);
    assert_eq!(gets(lone("heavy-foot").terrain("woods", (52.0, 20.0), (60.0, 47.0))), 9.0);
}

#[test]
fn a_hill_is_slow_only_on_the_way_up() {
    // 2" up to the crest costs 4", and the rest is at full speed.
    assert_eq!(gets(lone("heavy-foot").terrain("hill", (40.0, 45.0), (60.0, 49.0))), 7.0);
    assert_eq!(gets(lone("heavy-foot").terrain("hill", (40.0, 30.0), (60.0, 80.0))), 9.0);
}

#[test]
fn a_stream_costs_six_inches_but_can_always_be_crossed_from_its_bank() {
    let stream = |troops, near| lone(troops).terrain("stream", (0.0, near - 1.0), (100.0, near));
    assert_eq!(gets(stream("heavy-foot", 48.0)), 4.0);
    assert_eq!(gets(stream("heavy-foot", 46.0)), 4.0);
    assert_eq!(gets(stream("armored-foot", 49.5)), 1.5);
}

#[test]
fn a_river_is_a_halt_on_each_bank_and_a_move_between() {
    let mut play = lone("light-horse").terrain("river", (0.0, 42.0), (100.0, 45.0)).start();
    assert_eq!(play.plan(play.ahead(0, 30.0)).stop, Some(Stop::Bank(TerrainKind::River)));
    assert_near(play.advance(0, 30.0).front(0), (50.0, 45.0));
    assert_near(play.next_turn().advance(0, 30.0).front(0), (50.0, 42.0));
    assert_near(play.next_turn().advance(0, 30.0).front(0), (50.0, 18.0));
}

#[test]
fn a_crossing_is_open_ground_but_a_wider_unit_files_over_at_half_speed() {
    let over = |kind, width| {
        let river = lone("heavy-foot").terrain("river", (0.0, 45.0), (100.0, 48.0));
        gets(river.strip(kind, &[(50.0, 48.0), (50.0, 45.0)], width))
    };
    assert_eq!([over("ford", 4.0), over("bridge", 4.0), over("bridge", 3.0)], [9.0, 9.0, 6.0]);
}

#[test]
fn the_road_bonus_needs_a_column_and_the_whole_move_on_the_road() {
    let road = |files, end| {
        let field = Field::new().red("heavy-horse", (4, files), (50.0, 50.0), NORTH);
        gets(field.strip("road", &[(50.0, 70.0), (50.0, end)], 2.0))
    };
    assert_eq!([road(1, 0.0), road(4, 0.0), road(1, 45.0)], [15.0, 12.0, 12.0]);
}

#[test]
fn a_column_follows_a_bend_in_the_road_free() {
    let bend = [(50.0, 60.0), (50.0, 48.0), (90.0, 48.0)];
    let play =
        Field::new().red("medium-horse", (2, 1), (50.0, 54.0), NORTH).strip("road", &bend, 2.0).start();
    let route =
        route_to(play.view(), play.unit(0), &Route::default(), Vector::new(68.0, 48.0), Inches::new(18.0));
    let plan = play.plan(Order::Move { unit: UNIT, route });
    assert_eq!(
        (plan.purpose, plan.turn_cost, plan.allowance, plan.stop),
        (Purpose::Road, Inches::ZERO, Inches::new(24.0), None)
    );
}

#[test]
fn friends_and_the_tables_edge_stop_a_move() {
    assert_eq!(gets(lone("heavy-foot").red("light-foot", (4, 4), (52.0, 45.0), NORTH)), 4.0);
    assert_eq!(gets(Field::new().red("heavy-foot", (4, 4), (50.0, 3.0), NORTH)), 3.0);
}

#[test]
fn a_unit_within_an_inch_of_an_enemy_is_slid_into_contact() {
    let passing = |gap: f64| {
        let mut play = lone("heavy-foot").blue("heavy-foot", (4, 4), (54.0 + gap, 45.0), SOUTH).start();
        play.advance(0, 9.0);
        play
    };
    assert!(!passing(1.1).unit(0).in_melee());
    let play = passing(0.5);
    assert_eq!(play.unit(1).edge_on(UNIT), Some(Aspect::Front));
    assert_eq!(play.unit(0).pose.facing, Angle::new(NORTH));
    assert_eq!(play.refusal(play.ahead(0, -3.0)), Some(Refusal::InMelee));
}

#[test]
fn a_blocked_slide_closes_until_a_corner_touches() {
    // A pond on each side leaves no room to come square.
    let field = Field::new().red("heavy-foot", (4, 4), (50.0, 50.0), NORTH);
    let field = field.blue("heavy-foot", (2, 2), (50.0, 44.0), 200.0);
    let mut play =
        field.terrain("pond", (40.0, 30.0), (48.0, 60.0)).terrain("pond", (52.0, 30.0), (60.0, 60.0)).start();
    play.advance(0, 9.0);
    assert!(play.unit(0).in_melee());
    assert_eq!(play.unit(0).pose.facing, Angle::new(NORTH));
}

#[test]
fn five_moves_tire_a_unit_and_a_turn_without_one_rests_it() {
    for (fatigue, tires) in [("on", true), ("off", false)] {
        let mut play = lone("armored-foot").rule("fatigue", fatigue).start();
        for _ in 0..4 {
            assert!(!play.advance(0, 3.1).next_turn().unit(0).is_tired());
        }
        assert_eq!(play.advance(0, 3.1).next_turn().unit(0).is_tired(), tires);
        assert!(!play.next_turn().unit(0).is_tired());
    }
}

#[test]
fn a_road_gives_no_free_facing() {
    let field = Field::new().red("light-horse", (2, 1), (50.0, 50.0), NORTH);
    let field = field.strip("road", &[(50.0, 70.0), (50.0, 0.0)], 2.0);
    let mut play = field.start();
    let order = |y| Order::Move {
        unit: UNIT,
        route: Route { face: Some(Angle::new(EAST)), ..Route::to(Vector::new(50.0, y)) },
    };
    assert_eq!(play.plan(order(42.0)).turn_cost, Inches::new(6.0));
    assert_eq!(play.plan(play.ahead(0, -5.0)).turn_cost, Inches::new(12.0));
    play.order(order(52.0));
    assert_eq!(play.move_left(0), Inches::new(18.0));
}

#[test]
fn a_pivot_sweeps_through_neither_enemies_nor_closed_ground_and_leaps_no_river() {
    let line = || Field::new().red("heavy-foot", (20, 20), (50.0, 50.0), NORTH);
    for field in [
        line().blue("light-foot", (1, 1), (55.0, 45.0), SOUTH),
        line().terrain("pond", (54.0, 44.0), (56.0, 46.0)),
    ] {
        let play = field.start();
        assert_eq!(play.refusal(face(WEST)), Some(Refusal::Stopped(Stop::NoRoomToTurn)));
        assert_eq!([play.refusal(face(EAST)), play.refusal(face(SOUTH))], [None, None]);
    }
    let column = Field::new().red("light-horse", (10, 2), (50.0, 50.0), NORTH);
    let column = column.terrain("river", (51.0, 0.0), (54.0, 100.0));
    assert_eq!(column.start().refusal(face(EAST)), Some(Refusal::Stopped(Stop::Bank(TerrainKind::River))));
}

#[test]
fn going_loose_is_no_short_cut_out_of_a_square_or_into_a_charge() {
    let mut play = Field::new().red("heavy-foot", (16, 4), (50.0, 50.0), NORTH).formation("square").start();
    play.order(reform(Formation::Loose, 4));
    assert_eq!(play.move_left(0), Inches::ZERO);
    let mut play = lone("heavy-foot").blue("light-foot", (4, 4), (50.0, 42.0), SOUTH).start();
    assert_eq!(
        play.order(face(20.0)).order(reform(Formation::Loose, 4)).refusal(charge(0, 1)),
        Some(Refusal::ChargeAfterMoving)
    );
}
