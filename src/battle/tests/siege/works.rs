//! Mines, barricades, victory, and castles that cannot be played.

use super::*;
use crate::scenario::Place;

const SECOND: StructureId = StructureId(1);

/// A siege in which these troops mine the second section with a die of 4, and a counter-mine is dug so far from it.
fn mined(troops: &str, counter_mine: f64) -> Play {
    let field = (0..3).fold(castle("WWW"), |field, at| {
        field.single(Side::Red, troops, (5.0 + 2.0 * f64::from(at), 40.0), NORTH)
    });
    let mut play = field
        .blues(&[(3.0, 4.0)])
        .besieged(|siege| (siege.shafts, siege.mines, siege.counter_mines) = (1, 1, 1))
        .open(&[]);
    play.give(SiegeOrder::Shaft { section: SECOND, is_mine: Some(true) }).dice(&[4]).order(Order::Done);
    play.give(SiegeOrder::CounterMine(point(9.0, 13.5 - counter_mine)));
    play
}

#[test]
fn example_8_men_finish_a_mine_on_turn_10_orcs_on_7_and_dwarves_on_5() {
    assert_eq!(
        ["heavy-foot", "orcs", "dwarves"].map(|troops| mined(troops, 6.1).turn_of_the_fall()),
        [10, 7, 5].map(Some)
    );
}

#[test]
fn example_8_a_counter_mine_at_6_inches_kills_both_miners() {
    let mut play = mined("heavy-foot", 6.0);
    let dead = |play: &Play| man_to_man::morale::dead_and_total(play.battle.table(), Side::Red).0;
    assert_eq!((dead(&play), play.view().army(Side::Red).count()), (0, 1));
    assert_eq!((play.turn_of_the_fall(), dead(&play)), (None, 2));
}

#[test]
fn neither_side_sees_the_others_secrets() {
    let play = mined("heavy-foot", 6.0);
    let seen = |side| play.battle.table().seen_by(Viewer::Side(side)).progress.modules.siege;
    let [red, blue] = Side::BOTH.map(seen);
    assert_eq!((red.shafts[0].finished, red.counter_mines.len()), (Some(10), 0));
    assert_eq!((blue.shafts[0].finished, blue.shafts[0].is_mine, blue.counter_mines.len()), (None, false, 1));
    let mut filter = EventFilter::new(&play.view().scenario, Viewer::Side(Side::Blue));
    let told: Vec<_> =
        play.events.iter().filter_map(|event| filter.sees(&play.view().scenario, event)).collect();
    assert!(
        !told
            .iter()
            .any(|event| matches!(**event, BattleEvent::Module(ModuleEvent::Siege(Event::MineBegun { .. }))))
    );
}

/// The second section falls in turn 1. Two of Blue's men are in the breach by turn 3, and it is Blue's move in turn 4.
fn breach() -> Play {
    let field = castle("WWW")
        .reds(&[(9.0, 40.0)])
        .crewed("bombard", (30.0, 45.0), 4)
        .blues(&[(7.0, 8.0), (11.0, 8.0)]);
    let mut play = field.besieged(|siege| siege.castle[1].defense = Some(1)).besiege();
    play.give(SiegeOrder::Batter { piece: PIECE, structure: SECOND }).dice(&[4]).next_turn().blue_to_move();
    for (man, x) in [(0, 8.0), (1, 10.0)] {
        play.assign(&[play.blue(man)], Task::GoTo(point(x, 12.6)));
    }
    play.next_turn().next_turn().blue_to_move();
    play.assign(&[play.blue(0), play.blue(1)], Task::Barricade(SECOND));
    play
}

#[test]
fn example_10_a_barricade_begun_on_turn_4_stands_after_turn_6_or_8_if_interrupted() {
    let stands = |play: &mut Play| {
        play.pass_until(|_| false).turn_of(|event| matches!(event, Event::Barricaded { .. }))
    };
    assert_eq!(stands(&mut breach()), Some(6));
    let mut play = breach();
    let man = play.blue(0);
    play.next_turn().blue_to_move().give(SiegeOrder::Assign { men: vec![UnitId(man)], task: None });
    play.next_turn().blue_to_move().assign(&[man], Task::Barricade(SECOND));
    assert_eq!(stands(&mut play), Some(8));
}

#[test]
fn one_attacker_pulls_a_barricade_down_in_three_turns() {
    let mut play = breach();
    play.next_turn().next_turn().next_turn().blue_to_move();
    play.assign(&[play.blue(0), play.blue(1)], Task::GoTo(point(9.0, 5.0))).next_turn();
    // From turn 8 he has 26″ to go at 9″ a turn, so he touches it in turn 10.
    play.assign(&[0], Task::Barricade(SECOND)).pass_until(|_| false);
    assert_eq!(
        play.turn_of(|event| matches!(event, Event::Fell { target: Target::Barricade(_), .. })),
        Some(12)
    );
}

#[test]
fn the_attacker_wins_by_holding_the_objective_for_two_turns_and_the_garrison_by_lasting() {
    let end = |at| {
        let mut play = castle("WW").gear("ladder", (40.0, 40.0)).reds(&[at]).turns(5).besiege();
        let outcome = play.pass_until(|_| false).view().progress.outcome.unwrap();
        (outcome.winner, outcome.ending, play.view().turn())
    };
    assert_eq!(end((3.0, 5.0)), (Some(Side::Red), Ending::Seized, 2));
    assert_eq!(end((3.0, 30.0)), (Some(Side::Blue), Ending::HeldOut, 5));
}

#[test]
fn the_garrison_first_checks_its_morale_at_two_thirds_dead() {
    let play = castle("WW").gear("ladder", (40.0, 40.0)).reds(&[(3.0, 30.0)]).blues(&[(3.0, 4.0)]).besiege();
    assert_eq!(Side::BOTH.map(|side| man_to_man::morale::next_check(play.view(), side)), [Some(5), Some(10)]);
}

#[test]
fn the_attacker_deploys_no_nearer_than_12_inches_and_the_garrison_stays_inside() {
    let mut play =
        castle("WW").gear("ladder", (40.0, 40.0)).reds(&[(3.0, 30.0)]).blues(&[(3.0, 4.0)]).open(&[]);
    let allowed = |play: &Play, unit, y| {
        play.refusal(SiegeOrder::Deploy { unit: UnitId(unit), at: point(5.0, y) }.into()).is_none()
    };
    assert_eq!([14.0, 16.0].map(|y| allowed(&play, 1, y)), [true, false]);
    play.order(Order::Done);
    assert_eq!([27.6, 27.0].map(|y| allowed(&play, 0, y)), [true, false]);
}

#[test]
fn a_castle_that_cannot_be_played_is_refused_with_the_place_and_the_cause() {
    let field = || {
        let mut field = castle("WTGW").reds(&[(3.0, 30.0)]).blues(&[(3.0, 4.0)]).gear("ladder", (9.0, 30.0));
        field.0.table.width = 21.0;
        field
    };
    let moat = [(-5.0, 19.0), (30.0, 19.0)];
    let cases = [
        (field().besieged(|siege| siege.castle[3].stair = false), Place::Structure(3), "no stair"),
        (
            field().strip("moat", &[(-5.0, 17.0), (30.0, 17.0)], 3.0),
            Place::Structure(1),
            "stands in the moat",
        ),
        (field().strip("moat", &moat, 3.0), Place::Objective(0), "a bridge or a causeway"),
        (field().besieged(|siege| siege.gear.clear()), Place::Objective(0), "give him a ladder"),
        (field().besieged(|siege| siege.castle[1].at.0 = 4.0), Place::Structure(1), "overlaps wall 1"),
        (field().gear("ram", (3.0, 13.5)), Place::Gear(1), "one level"),
        (field().gear("ballista", (3.0, 40.0)), Place::Gear(1), "ballista"),
        (field().besieged(|siege| siege.mines = 1), Place::Siege, "needs a shaft"),
        (field().rule("sequence", "simultaneous"), Place::Rule("sequence".to_owned()), "default `sequence`"),
    ];
    assert!(Scenario::new(field().0, Rulebook::stock()).is_ok());
    for (field, place, cause) in cases {
        let problem = Scenario::new(field.0.clone(), Rulebook::stock()).unwrap_err();
        assert!(problem.place == place && problem.cause.contains(cause), "{problem:?}");
        let text = field.0.text().unwrap();
        let error = Scenario::load(&Source::new("siege.ron", &text)).unwrap_err().to_string();
        assert!(error.contains("line") || error.contains("siege.ron:"), "{error}");
    }
}
