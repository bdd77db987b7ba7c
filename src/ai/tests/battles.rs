//! Whole battles. The tournament proper is a benchmark; these are quick guards against a great fall.

use super::*;
use crate::analysis::Match;
use crate::battle::ModuleEvent;
use crate::battle::modules::baggage;
use crate::battle::tests::seeds;
use crate::rules::Rule;
use PlayerKind::*;

fn contests() -> impl Iterator<Item = &'static str> {
    crate::scenario::stock::all().map(|(name, _)| name).filter(|&name| name != "horde")
}

fn battle(name: &str, players: [PlayerKind; 2], seed: u64) -> Game {
    Match { scenario: stock(name), players }.play(seed).unwrap()
}

fn in_sequence(name: &str, sequence: &str) -> std::sync::Arc<crate::scenario::Scenario> {
    Field(stock(name).file.clone()).rule("sequence", sequence).scenario()
}

#[test]
fn the_captain_beats_each_lesser_player_on_the_mirror_fields() {
    for (name, other) in ["even-field", "even-skirmish"]
        .into_iter()
        .flat_map(|name| [Random, Rush, Hold, Recruit].map(|other| (name, other)))
    {
        let score = |players, side| {
            Match { scenario: stock(name), players }.play_many(1, 10, || {}).unwrap().score(side)
        };
        let score = score([Captain, other], Side::Red) + score([other, Captain], Side::Blue);
        assert!(score >= 14.0, "{score} of 20 against {other:?} on {name}");
    }
}

/// `SANDTABLE_SEEDS=1000` makes it a soak test.
#[test]
fn no_level_stalls_or_gives_an_illegal_order_in_any_stock_battle() {
    // A siege has only the default sequence.
    let second = |name| if stock(name).siege.is_some() { "move-countermove" } else { "simultaneous" };
    let battles: Vec<_> = contests()
        .flat_map(|name| ["move-countermove", second(name)].map(|it| in_sequence(name, it)))
        .collect();
    let pairings =
        [[Captain, Recruit], [Recruit, Captain], [Captain, Captain], [Random, Captain], [Recruit, Rush]];
    for seed in seeds(battles.len() as u64) {
        let (scenario, players) =
            (battles[seed as usize % battles.len()].clone(), pairings[seed as usize % pairings.len()]);
        let game = Match { scenario, players }.play(seed).unwrap();
        assert!(game.table().progress.outcome.is_some());
    }
}

#[test]
fn captains_bring_up_every_fantasy_and_field_rule_in_the_stock_battles() {
    let battles = [
        "five-hosts",
        "elder-wood",
        "dragons-hoard",
        "pike-and-shot",
        "brought-to-bay",
        "liegnitz",
        "night-raid",
    ]
    .map(stock);
    let rules = Rule::ALL.iter().skip_while(|&&rule| rule != Rule::Arquebus);
    let mut unseen: Vec<_> = rules.take_while(|&&rule| rule != Rule::Surprise).collect();
    for (seed, scenario) in (1..=40).flat_map(|seed| battles.clone().map(|scenario| (seed, scenario))) {
        let game = Match { scenario, players: [Captain; 2] }.play(seed).unwrap();
        unseen.retain(|&&rule| game.events().iter().all(|event| event.rule() != rule));
        if unseen.is_empty() {
            return;
        }
    }
    panic!("{unseen:?} never came up");
}

#[test]
fn in_the_stock_battles_a_roc_bears_its_hero_and_light_horse_loot_the_baggage() {
    let games = |name| (1..=10).map(move |seed| battle(name, [Captain; 2], seed));
    assert!(games("elder-wood").any(|game| {
        let is_roc = |unit: UnitId| game.table()[unit].troop().carries().is_some();
        game.events()
            .iter()
            .any(|event| matches!(*event, BattleEvent::CommanderLeft { unit, .. } if is_roc(unit)))
    }));
    assert!(games("brought-to-bay").any(|game| {
        game.events()
            .iter()
            .any(|event| matches!(event, BattleEvent::Module(ModuleEvent::Baggage(baggage::Event::Looted { defenders, .. })) if !defenders.is_empty()))
    }));
}

#[test]
fn the_general_plays_a_whole_battle_under_each_sequence() {
    for sequence in ["move-countermove", "simultaneous"] {
        let game =
            Match { scenario: in_sequence("clearing", sequence), players: [General; 2] }.play(1).unwrap();
        assert_eq!(game.verify(), Ok(()));
    }
}

#[test]
fn an_army_that_never_moves_is_engaged_or_loses_the_objectives() {
    let battles: Vec<_> = contests().flat_map(|name| Side::BOTH.map(|side| (name, side))).collect();
    for (seed, (name, side)) in seeds(battles.len() as u64).zip(battles.into_iter().cycle()) {
        let players = Side::BOTH.map(|of| if of == side { Captain } else { Hold });
        let game = battle(name, players, seed);
        let (table, winner) = (game.table(), game.table().progress.outcome.unwrap().winner);
        let held = |side| table.progress.held.iter().filter(|&&held| held == Some(side)).count();
        let fought = game.events().iter().any(|event| event.rule() == Rule::Melee)
            || table.points_lost(side.other()) > 0.0;
        // Two men can be shot down on their way in, however boldly they go.
        let shot_down = winner == Some(side.other())
            && table.army(side).next().is_none()
            && game.events().iter().any(|event| event.rule() == Rule::PassThroughFire);
        assert!(
            fought || shot_down || (held(side) > held(side.other()) && winner == Some(side)),
            "{name}, {side:?}, seed {seed}"
        );
    }
}

#[test]
fn a_battle_does_not_depend_on_those_that_the_thread_played_before() {
    for name in ["the-ford", "tower-stair"] {
        let contest = Match { scenario: stock(name), players: [Captain; 2] };
        let events = |seed| contest.play(seed).unwrap().events().to_vec();
        let first = events(1);
        assert!(first != events(2) && first == events(1), "{name}");
    }
}
