//! The search, and the hints and the review that use it.

use super::*;
use crate::ai::general::General;
use crate::analysis::review;
use crate::record::Timeline;

pub(super) fn close_quarters() -> Field {
    let red = Field::new().red("heavy-horse", (6, 6), (44.0, 64.0), NORTH);
    let red = red.red("heavy-foot", (12, 6), (54.0, 62.0), NORTH);
    red.blue("heavy-foot", (16, 8), (50.0, 50.0), SOUTH).blue("medium-horse", (6, 6), (38.0, 46.0), SOUTH)
}

#[test]
fn it_gives_the_same_orders_on_any_number_of_threads_and_whatever_dice_are_to_come() {
    for player in [PlayerKind::General, PlayerKind::Marshal] {
        let on = |threads, dice: &[u8]| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let mut play = close_quarters().start();
            play.dice(dice);
            pool.install(move || (play.moved_by(player), play.events))
        };
        let alone = on(1, &[1; 200]);
        assert!(alone.1.iter().any(|event| matches!(event, BattleEvent::Moved { .. })));
        assert_eq!(alone, on(3, &[6; 200]));
    }
}

#[test]
fn what_it_is_given_to_search_has_none_of_the_battles_dice() {
    let [a, b] = [1, 6].map(|face| close_quarters().start().dice(&[face; 9]).battle.as_known());
    assert_eq!(a, b);
}

#[test]
fn a_hint_is_for_the_unit_in_hand_or_else_the_next_to_move_and_can_be_followed() {
    let field =
        Field::new().red("knights", (8, 8), (50.0, 62.0), NORTH).red("levies", (8, 4), (20.0, 90.0), NORTH);
    let play = field.blue("peasants", (20, 10), (50.0, 50.0), SOUTH).start();
    let advise =
        |unit: Option<u32>| General::advise(play.view(), &play.battle.as_known(), unit.map(UnitId)).unwrap();
    assert!(matches!(advise(None).reason.why, Why::Attack { enemy: UnitId(2), .. }));
    assert_eq!(
        [None, Some(1), Some(2)].map(|unit| advise(unit).reason.unit),
        [0, 1, 0].map(|id| Some(UnitId(id)))
    );
    assert_eq!(play.refusal(advise(None).order.unwrap()), None);
}

#[test]
fn the_review_names_the_charge_that_threw_the_battle_away() {
    let game = thrown_away();
    let mistakes = review::costliest(Timeline::of(&game).unwrap(), &[Side::Red], |_| true).unwrap();
    assert_eq!((mistakes[0].turn, &mistakes[0].made.order), (1, &Some(charge(0, 1))));
    assert!(mistakes[0].cost > 0.1 && mistakes.len() <= 3, "{mistakes:?}");
    assert!(matches!(game.events()[mistakes[0].at], BattleEvent::Charged { .. }));
}

#[test]
fn far_from_the_enemy_it_keeps_its_line_and_its_plan() {
    for player in [PlayerKind::General, PlayerKind::Marshal] {
        let mut play = super::army::blue_line(super::army::line(Field::new(), 90.0)).start();
        assert_eq!(super::army::plan(&play.moved_by(player)), (Strategy::AdvanceInLine, Cause::Even));
        assert!([0, 2].iter().all(|&unit| (play.front(unit).y - play.front(1).y).abs() < 0.5));
    }
}
