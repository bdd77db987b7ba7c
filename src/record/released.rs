//! The saves in `tests/saves` stand for those that players already have. Never rewrite one.

use std::path::PathBuf;
use std::sync::Arc;

use super::tests::reload;
use super::*;
use crate::ai::PlayerKind::{self, Captain};
use crate::battle::tests::stock;
use crate::battle::{Order, Question};
use crate::rules::{Inches, Rule, Rulebook};
use crate::scenario::{Scenario, Side};
use crate::scene::narration::narrate;

/// A scale, a sequence, and the battle that it was.
const KEPT: [(&str, &str, &str); 6] = [
    ("mass", "move-countermove", "five-hosts"),
    ("mass", "simultaneous", "the-ford"),
    ("mass", "war-round", "first-battle"),
    ("skirmish", "move-countermove", "bandit-camp"),
    ("skirmish", "simultaneous", "road-ambush"),
    ("skirmish", "individual", "dungeon-door"),
];
/// Each was played when Heavy Foot moved this far, which the stock rules no longer say.
const OLD_MARCH: f64 = 8.0;

fn path(scale: &str, sequence: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "saves", &format!("format-1-{scale}-{sequence}.ron")]
        .iter()
        .collect()
}

/// Captains give orders until `enough` says so, or the battle ends.
fn play_on(game: &mut Game, enough: impl Fn(&Game) -> bool) {
    let mut players = Side::BOTH.map(|side| Captain.computer(side, 1).unwrap());
    game.advance().unwrap();
    while let Some(side) =
        game.view().decision.as_ref().map(|decision| decision.side).filter(|_| !enough(game))
    {
        let order = players[side].decide(game.view(), &|| game.as_known()).unwrap();
        game.order(order).unwrap();
        game.advance().unwrap();
    }
}

#[test]
fn a_save_of_each_scale_and_sequence_opens_replays_and_plays_on_under_its_own_troop_values() {
    let march = |rules: &Rulebook| rules.troop("heavy-foot").unwrap().pace.march.get();
    assert_ne!(march(&Rulebook::stock()), OLD_MARCH);
    for (scale, sequence, _) in KEPT {
        let mut game = reload(&std::fs::read_to_string(path(scale, sequence)).unwrap()).unwrap();
        let scenario = game.table().scenario.clone();
        assert_eq!((march(&scenario.rulebook), scenario.is_skirmish()), (OLD_MARCH, scale == "skirmish"));
        assert_eq!((scenario.options.named()["sequence"].as_str(), game.table().turn()), (sequence, 2));
        assert!(game.events().iter().filter_map(|event| narrate(&scenario, event)).count() > 5);
        assert_eq!(game.verify(), Ok(()), "{scale}, {sequence}");
        play_on(&mut game, |_| false);
        assert!(game.table().progress.outcome.is_some());
    }
}

#[test]
fn a_save_opens_in_the_middle_of_a_charge_and_plays_on() {
    let mut game = reload(include_str!("../../tests/saves/format-1.ron")).unwrap();
    let Some(Question::PassThrough { shooters, .. }) =
        game.view().decision.clone().map(|decision| decision.question)
    else {
        panic!("it was saved at a charge's half-way point")
    };
    let saved = game.events().len();
    game.order(Order::PassThrough(shooters)).unwrap();
    game.advance().unwrap();
    assert!(game.events()[saved..].iter().any(|event| event.rule() == Rule::ZoneOfControl));
}

#[test]
#[ignore = "it writes any of the saves that is missing, for a new format or sequence"]
fn write_the_missing_saves() {
    let mut rules = (*Rulebook::stock()).clone();
    rules
        .troops
        .iter_mut()
        .filter(|troop| troop.name == "heavy-foot")
        .for_each(|troop| Arc::make_mut(troop).pace.march = Inches::new(OLD_MARCH));
    for (scale, sequence, battle) in KEPT.into_iter().filter(|kept| !path(kept.0, kept.1).exists()) {
        let mut file = stock(battle).file.clone();
        file.set_rule("sequence", sequence);
        let mut game = Game::new(Arc::new(Scenario::new(file, Arc::new(rules.clone())).unwrap()), 1);
        let mid_phase = |game: &Game| match game.view().decision.as_ref().map(|decision| &decision.question) {
            Some(Question::Move) if sequence != "individual" => {
                game.orders.last().is_some_and(|order| order.unit().is_some())
            }
            question => matches!(question, Some(Question::Move | Question::Command)),
        };
        play_on(&mut game, |game| game.table().turn() == 2 && mid_phase(game));
        Save::write(&game, PlayerKind::SOLO.map(PlayerKind::name), &path(scale, sequence)).unwrap();
    }
}
