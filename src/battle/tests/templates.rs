use super::*;
use crate::battle::core::fire::{blast, catapult};
use crate::geometry::Template;

/// The caster's center is at (20, 50), which the rulebook's examples call (0, 0).
fn caster(kind: &str, figures: &[(f64, f64)]) -> Play {
    let field = Field::new().red(kind, (1, 1), (20.5, 50.0), EAST).red_reserve();
    let field = figures
        .iter()
        .fold(field, |field, (x, y)| field.blue("armored-foot", (1, 1), (20.5 + x, 50.0 + y), EAST));
    let mut play = field.blue_reserve().start();
    play.await_fire();
    play
}

fn last_blast(play: &Play) -> &Blast {
    play.pick(|event| if let BattleEvent::Blast(blast) = event { Some(blast) } else { None }).pop().unwrap()
}

fn burst(play: &Play) -> Vector {
    let Template::Circle { center, .. } = last_blast(play).template else { panic!("not a circle") };
    center.vector()
}

#[test]
fn fantasy_example_4_a_fireball_goes_long_or_short_by_the_higher_die() {
    for (dice, x) in [([3, 3], 20.0), ([5, 2], 25.0), ([1, 4], 16.0)] {
        assert_near(
            burst(caster("wizard-fire", &[(20.0, 9.0)]).dice(&dice).order(aimed(0, (40.0, 50.0)))),
            (20.0 + x, 50.0),
        );
    }
    for (beyond, alive) in [(2.2, false), (2.3, true)] {
        let mut play = caster("wizard-fire", &[(20.0 + beyond, 0.0)]);
        assert_eq!(play.dice(&[3, 3]).order(aimed(0, (40.0, 50.0))).unit(2).is_alive(), alive);
    }
}

#[test]
fn fantasy_example_5_lightning_runs_six_inches_back_from_the_called_point() {
    for (figure, alive) in
        [((15.0, 0.8), false), ((18.4, 0.0), false), ((15.0, 0.9), true), ((11.4, 0.0), true)]
    {
        let mut play = caster("wizard-lightning", &[figure]);
        assert_eq!(play.order(aimed(0, (38.0, 50.0))).unit(2).is_alive(), alive, "{figure:?}");
        assert_eq!(last_blast(&play).scatter, None);
    }
}

#[test]
fn a_short_bolt_spares_its_caster_but_a_short_fireball_does_not() {
    let mut play = caster("wizard-lightning", &[(3.0, 0.0)]);
    play.order(aimed(0, (24.0, 50.0)));
    assert!(play.unit(0).is_alive() && !play.unit(2).is_alive() && last_blast(&play).saves.is_empty());
    for (save, alive) in [([3, 4], true), ([3, 3], false)] {
        let mut play = caster("wizard-fire", &[(10.0, 0.0)]);
        play.dice(&[[1, 6], save].concat()).order(aimed(0, (24.0, 50.0)));
        assert_near(burst(&play), (20.0, 50.0));
        assert_eq!(play.unit(0).is_alive(), alive);
    }
}

#[test]
fn a_wizard_throws_only_after_half_a_move_or_less() {
    let field = Field::new().red("wizard-fire", (1, 1), (50.0, 50.0), NORTH);
    let field = field.blue("heavy-foot", (8, 4), (50.0, 30.0), SOUTH);
    assert!(matches!(field.clone().start().advance(0, 6.0).await_fire().question(), Question::Fire { .. }));
    assert_eq!(field.start().advance(0, 6.1).await_fire().question(), Question::FirstOrLast);
}

#[test]
fn a_bolt_kills_friends_on_its_line_and_the_ranks_close_up() {
    let field = Field::new().red("wizard-lightning", (1, 1), (20.5, 50.0), EAST);
    let field = field.red("heavy-foot", (30, 10), (30.0, 50.0), NORTH);
    let mut play = field.blue("heavy-foot", (4, 4), (40.0, 45.0), SOUTH).start();
    // Along the front rank from x = 27 to 33: six bases, and one touched at each end.
    play.await_fire().order(aimed(0, (33.0, 50.0)));
    assert_eq!((play.unit(1).strength(), play.unit(1).body.width()), (22, 10.0));
}

fn battery(engine: &str, crew: u32, target: f64) -> Field {
    let field = Field::new().red(engine, (crew, 2), (50.0, 80.0), NORTH);
    field.blue("armored-foot", (200, 20), (50.0, 80.0 - target), SOUTH)
}

#[test]
fn example_8_a_catapults_stone_falls_short_and_a_half_crew_is_slow() {
    let mut play = battery("heavy-catapult", 2, 28.0).start();
    play.await_fire().dice(&[2, 5]).order(aimed(0, (50.0, 50.0)));
    assert_near(burst(&play), (50.0, 55.0));
    assert_eq!(play.times(Rule::CatapultScatter), 1);
    assert_eq!(catapult::ready_on(play.unit(0)), 1 + 5);
}

#[test]
fn every_figure_that_a_stone_touches_dies() {
    // A 2" circle on the corner of four bases, also touching the eight beside them.
    let mut play = battery("light-catapult", 4, 20.0).rule("scatter", "off").start();
    assert_eq!(play.await_fire().order(aimed(0, (50.0, 55.0))).unit(1).lost(), 12);
    assert_eq!((last_blast(&play).scatter, catapult::ready_on(play.unit(0))), (None, 3));
    let mut in_woods = battery("light-catapult", 4, 20.0)
        .formation("loose")
        .terrain("woods", (30.0, 40.0), (70.0, 62.0))
        .start();
    assert_eq!(in_woods.await_fire().dice(&[1, 1]).order(aimed(0, (50.0, 55.0))).unit(1).lost(), 0);
}

#[test]
fn a_catapult_keeps_to_its_ranges_and_arc_and_must_stand_before_it_shoots() {
    let mut play = battery("light-catapult", 4, 20.0).start();
    play.await_fire();
    assert_eq!(play.refusal(aimed(0, (50.0, 65.1))), Some(Refusal::TooClose(Inches::new(15.0))));
    assert_eq!(play.refusal(aimed(0, (70.0, 65.0))), Some(Refusal::OutOfArc));
    play.next_turn().order(Order::Move { unit: UnitId(0), route: Route::facing(Angle::new(5.0)) });
    assert_eq!(catapult::ready(play.view(), play.unit(0)), Err(Refusal::NotReady(5)));
}

#[test]
fn artillery_may_not_aim_at_a_melee_or_single_out_a_commander() {
    let field = Field::new().red("light-catapult", (4, 2), (50.0, 80.0), NORTH);
    let field = field.red("heavy-foot", (4, 4), (40.0, 60.0), NORTH);
    let field =
        field.blue("heavy-foot", (4, 4), (40.0, 60.0), SOUTH).blue("commander", (1, 1), (60.0, 60.0), SOUTH);
    let mut play = field.start();
    play.await_fire();
    assert_eq!(play.refusal(aimed(0, (40.0, 59.0))), Some(Refusal::IntoMelee));
    assert_eq!(play.refusal(aimed(0, (60.0, 59.0))), Some(Refusal::LoneCommander));
    assert_eq!(play.refusal(aimed(0, (58.0, 63.2))), Some(Refusal::LoneCommander));
}

#[test]
fn the_landing_spots_shown_are_where_the_dice_put_the_stone() {
    for dice in (1..=6).flat_map(|over| (1..=6).map(move |under| [over, under])) {
        let mut play = battery("light-catapult", 4, 20.0).start();
        play.await_fire();
        let landings = blast::landings(play.view(), play.unit(0), Vector::new(53.0, 58.0));
        play.dice(&dice).order(aimed(0, (53.0, 58.0)));
        let shown = landings.iter().find(|landing| landing.template == last_blast(&play).template).unwrap();
        assert_eq!(shown.victims.len() as u32, play.unit(1).lost());
    }
}

#[test]
fn the_order_in_which_shots_are_named_does_not_change_the_kills() {
    let shots = [
        Shot::Volley { unit: UnitId(0), target: UnitId(2) },
        Shot::Aimed { unit: UnitId(1), at: Vector::new(53.0, 37.0).into(), color: None },
    ];
    for shots in [[shots[0], shots[1]], [shots[1], shots[0]]] {
        let field = Field::new().red("crossbowmen", (6, 6), (50.0, 50.0), NORTH);
        let field = field.red("wizard-lightning", (1, 1), (40.5, 37.0), EAST);
        let mut play = field.blue("heavy-foot", (24, 6), (50.0, 40.5), SOUTH).start();
        // The bolt takes the whole rear rank, and six crossbows kill two on any roll.
        assert_eq!(
            play.await_fire().dice(&[6, 6, 6]).order(Order::Fire(shots.to_vec())).unit(2).lost(),
            6 + 2
        );
    }
}
