//! A scenario's own victory conditions.

use super::*;
use crate::scenario::GoalFile;

/// Red has two equal units 8" from the north edge, and 6" from a flag. Blue's scouts are within their reach.
fn playing_for(goal: GoalFile) -> Field {
    let mut field = Field::new().turns(4).objective((20.0, 16.0));
    field.0.red.goals.push(goal);
    let field = field.red("light-horse", (6, 6), (20.0, 8.0), NORTH).named("Van");
    let field = field.red("light-horse", (6, 6), (50.0, 8.0), NORTH).named("Rear");
    let field = field.blue("commander", (1, 1), (50.0, 4.0), SOUTH).named("Baron");

    field.blue("religious-knights", (20, 10), (85.0, 90.0), SOUTH)
}

fn outcome(play: &Play) -> Option<(Option<Side>, Ending, u32)> {
    let ended = |event: &BattleEvent| {
        if let BattleEvent::Ended(it) = event { Some((it.winner, it.ending)) } else { None }
    };
    play.pick(ended).pop().map(|(winner, ending)| (winner, ending, play.view().turn()))
}

const RED: Option<Side> = Some(Side::Red);

#[test]
fn a_place_must_be_held_for_its_turns_running() {
    let mut play = playing_for(GoalFile::Hold { objective: "flag 0".to_owned(), turns: 2 }).start();
    play.order(go(0, (20.0, 14.0))).next_turn().order(go(0, (20.0, 4.0))).next_turn();
    assert_eq!(outcome(play.order(go(0, (20.0, 14.0))).next_turn()), None);
    assert_eq!(outcome(play.end_turn()), Some((RED, Ending::GoalMet, 4)));
}

#[test]
fn troops_who_leave_by_their_edge_count_toward_it_and_are_not_lost() {
    let left = |percent| {
        let mut play = playing_for(GoalFile::Leave { edge: "north".to_owned(), percent }).start();
        play.advance(0, 7.0).end_turn();
        assert_eq!((play.unit(0).morale.fate, play.view().points_lost(Side::Red)), (Some(Fate::Left), 0.0));
        outcome(&play)
    };
    assert_eq!([left(50), left(51)], [Some((RED, Ending::GoalMet, 1)), None]);
}

#[test]
fn only_the_escorted_leave_and_the_other_side_wins_by_lasting() {
    let escort = || {
        playing_for(GoalFile::Escort { units: vec!["Van".to_owned()], to: "north".to_owned(), count: None })
            .start()
    };
    assert_eq!(outcome(escort().advance(0, 7.0).end_turn()), Some((RED, Ending::GoalMet, 1)));
    let mut play = escort();
    play.order(go(1, (80.0, 8.0))).next_turn().order(go(1, (80.0, 1.5))).pass_until(|_| false);
    assert_eq!(
        (play.unit(1).morale.fate, outcome(&play)),
        (None, Some((Some(Side::Blue), Ending::HeldOut, 4)))
    );
}

#[test]
fn the_loss_of_a_named_figure_meets_a_kill_and_fails_a_protect() {
    let taken = |field: Field| outcome(field.start().dice(&[6; 8]).advance(1, 6.0).end_turn());
    assert_eq!(taken(playing_for(GoalFile::Kill("Baron".to_owned()))), Some((RED, Ending::GoalMet, 1)));
    let mut field = playing_for(GoalFile::Survive);
    field.0.blue.goals.push(GoalFile::Protect("Baron".to_owned()));
    assert_eq!(taken(field), Some((RED, Ending::GoalFailed, 1)));
}

#[test]
fn a_captain_meets_each_kind_of_goal_against_an_enemy_who_stands_still() {
    let goals = [
        GoalFile::Hold { objective: "flag 0".to_owned(), turns: 2 },
        GoalFile::Leave { edge: "west".to_owned(), percent: 100 },
        GoalFile::Escort { units: vec!["Rear".to_owned()], to: "flag 0".to_owned(), count: None },
        GoalFile::Kill("Baron".to_owned()),
    ];
    for goal in goals {
        let mut play = playing_for(goal.clone()).start();
        play.dice(&[6; 2]).played_by(PlayerKind::Captain, 4);
        assert!(matches!(outcome(&play), Some((RED, Ending::GoalMet, _))), "{goal:?}\n{}", play.whole_log());
    }
}

#[test]
fn troops_who_are_getting_away_rest_only_if_an_enemy_is_ahead() {
    // Heavy foot move 9", so the edge is six moves off. The fifth move would tire them.
    let with_the_enemy_at = |y| {
        let mut field = Field::new().turns(12).red("heavy-foot", (12, 6), (20.0, 52.0), NORTH);
        field.0.red.goals.push(GoalFile::Leave { edge: "north".to_owned(), percent: 100 });
        let mut play = field.blue("heavy-foot", (12, 6), (85.0, y), SOUTH).start();
        outcome(play.played_by(PlayerKind::Captain, 12))
    };
    assert_eq!([90.0, 5.0].map(with_the_enemy_at), [6, 7].map(|turn| Some((RED, Ending::GoalMet, turn))));
}

#[test]
fn the_stock_stories_keep_the_invariants_under_random_players() {
    for (name, seed) in [("village", 1), ("rearguard", 2), ("convoy", 3)] {
        for players in [[PlayerKind::Random, PlayerKind::Captain], [PlayerKind::Captain, PlayerKind::Random]]
        {
            invariants::play_out(stock(name), players, seed);
        }
    }
}
