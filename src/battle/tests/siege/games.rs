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
