//! The rules' tables and worked examples, and the strength of the solved strategy.

use std::collections::BTreeMap;

use super::choice::BadChoice;
use super::single::Refusal;
use super::*;
use crate::scenario::Side::{self, Blue, Red};

const CAPTAINS: [Level; 2] = [Level::Captain; 2];

fn ride(red: &str, blue: &str) -> Ride {
    Ride([red.parse().unwrap(), blue.parse().unwrap()])
}

fn joust(rides: &[(&str, &str)]) -> Joust {
    rides.iter().fold(Joust::default(), |joust, (red, blue)| joust.after(ride(red, blue)).unwrap())
}

fn scores(joust: &Joust) -> [i32; 2] {
    Side::BOTH.map(|side| joust.score(side))
}

fn held(joust: &Joust) -> [bool; 2] {
    Side::BOTH.map(|side| joust.is_held(side))
}

fn unhorsed(joust: &Joust) -> [bool; 2] {
    Side::BOTH.map(|side| joust.is_unhorsed(side))
}

fn letters(joust: &Joust) -> [&'static str; 2] {
    Side::BOTH.map(|side| joust.last_ride().unwrap().cell(side).letters())
}

#[test]
fn the_table_and_the_33_pairs_are_the_books() {
    let book = [
        ("M M M H U M", "456"),
        ("U B M B B M", "3456"),
        ("BUI U G B BU UI", "123456"),
        ("G M B G G U", "2456"),
        ("B BU M B M B", "456"),
        ("BU G B BU BUI B", "123456"),
        ("G M BU G G G", "456"),
        ("B G U B BUI B", "1456"),
    ];
    for (aim, (cells, allowed)) in Aim::ALL.into_iter().zip(book) {
        assert_eq!(Position::ALL.map(|position| Cell::at(aim, position).letters()).join(" "), cells);
        assert_eq!(
            aim.positions().map(|position| position.number().to_string()).collect::<String>(),
            allowed
        );
    }
    assert_eq!([false, true].map(|is_held| Choice::open_to(is_held).count()), [33, 8]);
}

#[test]
fn example_1_a_lost_helm_two_broken_lances_and_two_falls() {
    let rides = [("helm/6", "dc/4"), ("cp/3", "fp/4"), ("fp/4", "fp/4")];
    let [first, second, third] = [1, 2, 3].map(|ridden| joust(&rides[..ridden]));
    assert_eq!((letters(&first), scores(&first), held(&first)), (["H", "M"], [3, 0], [false, true]));
    assert_eq!((letters(&second), scores(&second), held(&second)), (["B", "B"], [2, -1], [true, true]));
    assert_eq!((second.is_over(), second.winner()), (false, None));
    assert_eq!((letters(&third), scores(&third), unhorsed(&third)), (["BU", "BU"], [21, 18], [true, true]));
    assert_eq!(third.winner(), Some(Red));
}

#[test]
fn example_2_an_injury_costs_ten() {
    let joust = joust(&[("cp/4", "fp/6")]);
    assert_eq!((letters(&joust), scores(&joust), unhorsed(&joust)), (["UI", "BU"], [20, 9], [true, true]));
    assert_eq!(joust.winner(), Some(Red));
}

#[test]
fn example_3_a_broken_lance_decides_two_falls() {
    let joust = joust(&[("fp/5", "helm/4")]);
    assert_eq!((letters(&joust), scores(&joust), joust.winner()), (["BU", "U"], [19, 20], Some(Blue)));
}

#[test]
fn example_4_a_pair_that_is_not_allowed_and_a_held_knight_who_moves_are_refused() {
    assert_eq!("helm/3".parse::<Choice>(), Err(BadChoice::NotAllowed(Aim::Helm, Position::LeanLeft)));
    assert_eq!(joust(&[("helm/6", "dc/4")]).after(ride("fp/6", "fp/6")), Err(Refusal::Held(Blue)));
}

#[test]
fn example_5_the_exact_chances_of_the_table() {
    let per_thousand = |chance: f64| (chance * 1000.0).round();
    let chances = |levels| odds::of_joust(&Joust::default(), levels);
    assert_eq!(chances([Level::Captain, Level::Recruit]).wins.map(per_thousand), [793.0, 170.0]);
    assert_eq!(chances([Level::Recruit, Level::Captain]).wins.map(per_thousand), [170.0, 793.0]);
    assert_eq!(per_thousand(chances(CAPTAINS).draw), 131.0);
}

#[test]
fn a_knight_is_held_for_one_ride_and_the_higher_score_wins_after_three() {
    let rides = [("df/4", "sf/4"), ("sf/4", "sf/4"), ("sf/5", "sf/6")];
    assert_eq!([1, 2].map(|ridden| held(&joust(&rides[..ridden]))), [[true, false], [false, false]]);
    let over = joust(&rides);
    assert_eq!((scores(&over), unhorsed(&over), over.winner()), ([-1, 0], [false, false], Some(Blue)));
    assert_eq!(over.after(ride("fp/4", "fp/4")), Err(Refusal::NoRidesLeft));
}

#[test]
fn a_fall_ends_the_joust_and_level_scores_draw() {
    let fall = joust(&[("helm/4", "sf/5")]);
    assert_eq!((unhorsed(&fall), fall.winner()), ([false, true], Some(Red)));
    assert_eq!(fall.after(ride("fp/4", "fp/4")), Err(Refusal::Unhorsed));
    for drawn in [joust(&[("fp/4", "fp/4")]), joust(&[("sf/4", "sf/4"); 3])] {
        assert_eq!((drawn.is_over(), drawn.winner()), (true, None));
    }
}

/// All that matters for the rest of a joust.
type State = (usize, [bool; 2], i32);

fn state(joust: &Joust) -> State {
    (joust.ridden(), held(joust), joust.lead(Red))
}

/// One unfinished joust for each state that any play can reach.
fn every_state() -> Vec<Joust> {
    let (mut found, mut waiting) = (BTreeMap::new(), vec![Joust::default()]);
    while let Some(joust) = waiting.pop() {
        if !joust.is_over() && found.insert(state(&joust), joust).is_none() {
            for red in Choice::open_to(joust.is_held(Red)) {
                let blues = Choice::open_to(joust.is_held(Blue));
                waiting.extend(blues.map(|blue| joust.after(Ride([red, blue])).unwrap()));
            }
        }
    }
    found.into_values().collect()
}

/// What the table is worth to `side` against the best response to it: 1 for a win, and -1 for a loss.
fn against_best_response(joust: &Joust, side: Side, known: &mut BTreeMap<State, f64>) -> f64 {
    if joust.is_over() {
        return joust.winner().map_or(0.0, |winner| if winner == side { 1.0 } else { -1.0 });
    }
    if let Some(&value) = known.get(&state(joust)) {
        return value;
    }
    let mix = Level::Captain.mix(joust, side);
    let values = Choice::open_to(joust.is_held(side.other())).map(|response| {
        let ends = mix.iter().map(|&(choice, chance)| {
            let ride = Ride(if side == Red { [choice, response] } else { [response, choice] });
            chance * against_best_response(&joust.after(ride).unwrap(), side, known)
        });
        ends.sum::<f64>()
    });
    let value = values.fold(f64::INFINITY, f64::min);
    known.insert(state(joust), value);
    value
}

#[test]
fn no_response_exploits_the_table_in_any_state_that_can_arise() {
    let states = every_state();
    assert!(states.contains(&Joust::default()) && states.iter().any(|joust| joust.lead(Red) == -4));
    for side in Side::BOTH {
        let mut known = BTreeMap::new();
        for joust in &states {
            let (lead, sign) = (joust.lead(side), f64::from(joust.lead(side).signum()));
            let value = match (joust.is_held(side), joust.is_held(side.other()), lead) {
                (false, false, 0) => 0.0,
                (false, false, -1 | 1) => sign * 7.0 / 19.0,
                (false, false, -4 | -3 | 3 | 4) => sign * 5.0 / 9.0,
                (false, false, _) => panic!("the rules give no play for a lead of {lead}"),
                (false, true, 1..) => 1.0,
                (false, true, 0) => 1.0 / 2.0,
                (false, true, _) => 1.0 / 3.0,
                (true, false, 1..) => -1.0 / 3.0,
                (true, false, 0) => -1.0 / 2.0,
                (true, false, _) => -1.0,
                (true, true, _) => sign,
            };
            let found = against_best_response(joust, side, &mut known);
            assert!(
                (found - value).abs() < 1e-9,
                "{side:?} gets {found}, not {value}, in {:?}",
                state(joust)
            );
        }
    }
}

#[test]
fn the_computer_picks_by_the_weights() {
    let one_ahead = joust(&[("sf/4", "df/4"), ("sf/4", "sf/4")]);
    let mut computer = Computer::seeded(1);
    let picks: Vec<_> = (0..19_000).map(|_| computer.choose(Level::Captain, &one_ahead, Red)).collect();
    for (pair, weight) in [("helm/6", 4), ("cp/3", 4), ("cp/4", 3), ("fp/3", 4), ("fp/4", 3), ("base/4", 1)] {
        let pair: Choice = pair.parse().unwrap();
        let times = picks.iter().filter(|&&pick| pick == pair).count();
        assert!(times.abs_diff(weight * 1000) < 200, "{pair}: {times}");
    }
}

#[test]
fn a_choices_chances_are_against_the_tables_reply() {
    // Blue is held and behind, so he picks evenly from CP4, FP4 and Base4. Only CP unhorses a shield held low.
    let ahead = joust(&[("helm/6", "dc/4")]);
    let wins = |pair: &str| odds::of_choice(&ahead, Red, pair.parse().unwrap(), CAPTAINS).wins[Red];
    assert!((wins("fp/4") - 1.0).abs() < 1e-9);
    assert!((wins("fp/6") - 2.0 / 3.0).abs() < 1e-9);
}

fn contest(format: Format, team_size: usize, jousts: &[(&str, &str)]) -> Contest {
    let mut contest = Contest::new(format, team_size);
    jousts.iter().for_each(|&pair| contest.record(joust(&[pair])));
    contest
}

const RED_20_TO_0: (&str, &str) = ("helm/4", "sf/5");
const BLUE_20_TO_0: (&str, &str) = ("sf/5", "helm/4");
const BLUE_20_TO_19: (&str, &str) = ("fp/5", "helm/4");
const DRAWN: (&str, &str) = ("fp/4", "fp/4");

#[test]
fn in_a_tourney_every_knight_meets_every_enemy_once() {
    let three = Contest::new(Format::Tourney, 3);
    let order: Vec<_> = (0..9).map(|joust| three.knights(joust)).collect();
    assert_eq!(order, [[0, 0], [1, 1], [2, 2], [0, 1], [1, 2], [2, 0], [0, 2], [1, 0], [2, 1]]);
    for size in 1..=6 {
        assert!(!contest(Format::Tourney, size, &vec![DRAWN; size * size - 1]).is_over());
        let whole = contest(Format::Tourney, size, &vec![DRAWN; size * size]);
        assert!(
            whole.is_over()
                && (0..size * size).all(|at| whole.joust_between([at / size, at % size]).is_some())
        );
    }
}

#[test]
fn a_tourney_goes_to_more_wins_and_then_to_more_points() {
    let result = |jousts: &[(&str, &str)]| {
        let tourney = contest(Format::Tourney, 2, jousts);
        (Side::BOTH.map(|side| (tourney.wins(side), tourney.points(side))), tourney.winner())
    };
    assert_eq!(result(&[RED_20_TO_0, BLUE_20_TO_19, BLUE_20_TO_19, DRAWN]), ([(1, 77), (2, 59)], Some(Blue)));
    assert_eq!(result(&[RED_20_TO_0, BLUE_20_TO_19, DRAWN, DRAWN]), ([(1, 77), (1, 58)], Some(Red)));
    assert_eq!(result(&[RED_20_TO_0, BLUE_20_TO_0, DRAWN, DRAWN]), ([(1, 58), (1, 58)], None));
    assert_eq!(result(&[RED_20_TO_0]).1, None);
}

#[test]
fn a_drawn_challenge_is_ridden_afresh_but_a_drawn_single_joust_is_not() {
    assert!(contest(Format::Single, 1, &[DRAWN]).is_over());
    assert!(!contest(Format::Challenge, 1, &[DRAWN, DRAWN]).is_over());
    assert_eq!(contest(Format::Challenge, 1, &[DRAWN, BLUE_20_TO_19]).winner(), Some(Blue));
}
