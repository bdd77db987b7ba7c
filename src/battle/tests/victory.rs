use super::*;

fn outcome(play: &Play) -> Option<(Option<Side>, Ending)> {
    play.view().progress.outcome.map(|outcome| (outcome.winner, outcome.ending))
}

/// Red's crossbows kill all five of one unit; Blue has `others` more, out of range.
fn shoot_five(turns: u32, others: u32) -> Play {
    let field = Field::new().red("crossbowmen", (10, 5), (50.0, 50.0), NORTH);
    let field = field.blue("light-foot", (5, 5), (50.0, 40.0), SOUTH);
    let mut play = field.blue("light-foot", (others, others), (20.0, 10.0), SOUTH).turns(turns).start();
    play.await_fire().dice(&[6]).order(volleys(&[(0, 1)]));
    play
}

#[test]
fn an_army_is_broken_by_losing_over_half_its_points() {
    assert_eq!(outcome(&shoot_five(9, 5)), None);
    assert_eq!(outcome(&shoot_five(9, 4)), Some((Some(Side::Red), Ending::HalfLost)));
}

#[test]
fn an_army_with_no_steady_unit_is_broken() {
    let field = Field::new().red("heavy-horse", (2, 2), (50.0, 58.0), NORTH);
    let field = field.blue("heavy-foot", (4, 4), (50.0, 40.0), SOUTH);
    assert_eq!(
        outcome(field.start().charge(0, 1).dice(&[1, 1]).end_turn()),
        Some((Some(Side::Red), Ending::AllFleeing))
    );
}

#[test]
fn both_broken_at_once_is_a_draw() {
    let field = Field::new().red("light-foot", (1, 1), (50.0, 52.0), NORTH);
    let field = field.blue("light-foot", (1, 1), (50.0, 50.0), SOUTH);
    assert_eq!(
        outcome(field.start().advance(0, 2.0).dice(&[6, 6]).end_turn()),
        Some((None, Ending::BothBroken))
    );
}

#[test]
fn an_objective_stays_with_the_last_side_to_be_alone_near_it() {
    let field = Field::new().red("heavy-foot", (4, 4), (50.0, 53.0), NORTH);
    let field = field.blue("heavy-foot", (4, 4), (50.0, 44.0), SOUTH);
    let mut play = field.objective((50.0, 50.0)).turns(3).start();
    assert_eq!(play.next_turn().view().progress.held, [Some(Side::Red)]);
    assert_eq!(
        play.order(Order::EndMove).advance(1, 3.0).next_turn().view().progress.held,
        [Some(Side::Red)]
    );
    play.order(Order::Move { unit: UnitId(0), route: Route::default().then(Vector::new(50.0, 55.0), true) });
    assert_eq!(outcome(play.end_turn()), Some((Some(Side::Blue), Ending::Objectives)));
}

#[test]
fn with_objectives_level_the_smaller_share_of_losses_wins() {
    assert_eq!(outcome(&shoot_five(1, 9)), Some((Some(Side::Red), Ending::Losses)));
    let untouched = Field::new().red("heavy-foot", (4, 4), (50.0, 50.0), NORTH);
    assert_eq!(outcome(untouched.turns(1).start().end_turn()), Some((None, Ending::Losses)));
}
