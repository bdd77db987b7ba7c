//! Whole sieges.

use super::*;
use crate::battle::tests::invariants::play_out;

const SIEGES: [&str; 3] = ["stockade", "bodenburg", "dwarf-wall"];

#[test]
fn sieges_keep_the_invariants_under_random_players() {
    for name in SIEGES {
        for players in [
            [PlayerKind::Random; 2],
            [PlayerKind::Captain, PlayerKind::Random],
            [PlayerKind::Random, PlayerKind::Captain],
        ] {
            seeds(1).for_each(|seed| _ = play_out(stock(name), players, seed));
        }
    }
}

#[test]
fn captains_use_every_piece_of_equipment() {
    let events: Vec<_> = SIEGES
        .iter()
        .flat_map(|name| (0..2).flat_map(|seed| play_out(stock(name), [PlayerKind::Captain; 2], seed)))
        .collect();
    for rule in [
        Rule::Battering,
        Rule::Escalade,
        Rule::DroppedRock,
        Rule::BoilingOil,
        Rule::Mine,
        Rule::Breach,
        Rule::SiegeTower,
    ] {
        assert!(
            events.iter().any(|event| matches!(event, BattleEvent::Module(event) if event.rule() == rule)),
            "{rule:?}"
        );
    }
}

#[test]
fn a_captain_sallies_out_to_wreck_an_engine_that_nobody_guards() {
    let field = castle("WGW").crewed("light-catapult", (7.5, 36.0), 4).blues(&[(7.5, 9.0)]);
    let field = field.blue_man("lance/plate/horse", (5.0, 6.0), SOUTH).blue_man(
        "lance/plate/horse",
        (10.0, 6.0),
        SOUTH,
    );
    let mut play = field.besiege();
    let mut captain = PlayerKind::Captain.computer(Side::Blue, 1).unwrap();
    while play.pass_until(|decision| decision.side == Side::Blue).view().decision.is_some() {
        let order = play.ask(&mut captain);
        play.order(order);
    }
    let opened = play.turn_of(|event| matches!(event, Event::Gate { open: true, .. }));
    let wrecked = play.turn_of(|event| matches!(event, Event::Fell { target: Target::Piece(PIECE), .. }));
    assert!(opened.is_some() && wrecked > opened, "{}", play.whole_log());
}
