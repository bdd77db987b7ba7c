//! Good files and orders, damaged at random. Each is refused with a message, or else can be played.
//! `SANDTABLE_SEEDS=100000` makes these a long run.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::ai::PlayerKind::{Captain, Random, Rush};
use crate::analysis::Match;
use crate::battle::tests::{each_seed, stock};
use crate::battle::{Order, check};
use crate::lesson::{self, Lesson};
use crate::record::{self, Contents, Game, Opened};
use crate::rules::{Options, Rulebook, TerrainKind};
use crate::scenario::source::{Source, dialect};
use crate::scenario::{self, Army, Scenario, Side, gear_names};
use crate::scene::narration::narrate;
use crate::setup::{Choice, Recipe};

#[rustfmt::skip]
const NUMBERS: [&str; 26] = [
    "0", "1", "2", "3", "4", "7", "12", "-1", "0.001", "0.1", "0.5", "-0.0", "30", "120", "360", "400", "999", "1000", "-1000",
    "65536", "4294967295", "1e9", "-1e300", "NaN", "inf", "255",
];

/// Numbers, words and strings, with whatever stands between them.
fn tokens(text: &str) -> Vec<String> {
    let (mut all, mut quoted) = (Vec::<String>::new(), false);
    let is_word = |letter: char| letter.is_alphanumeric() || "_.-".contains(letter);
    for letter in text.chars() {
        match all.last_mut().filter(|last| quoted || (is_word(letter) && last.chars().all(is_word))) {
            Some(last) => last.push(letter),
            None => all.push(letter.into()),
        }
        quoted ^= letter == '"';
    }
    all
}

fn damaged(text: &str, dice: &mut Xoshiro256PlusPlus) -> String {
    let (mut tokens, book) = (tokens(text), Rulebook::stock());
    let kinds: [Vec<&str>; 4] = [
        book.troops.iter().map(|troop| troop.name.as_str()).collect(),
        TerrainKind::NAMES.map(|named| named.0).into(),
        gear_names().collect(),
        Options::all().into_iter().flat_map(|option| option.1).collect(),
    ];
    let values: Vec<_> = (0..tokens.len())
        .filter(|&at| tokens[at].starts_with('"') || tokens[at].parse::<f64>().is_ok())
        .collect();
    for _ in 0..dice.random_range(1..=3) {
        let value = values.choose(dice).copied().filter(|_| dice.random_bool(0.9));
        let at = value.unwrap_or(dice.random_range(0..tokens.len()));
        let kind = kinds.iter().find(|kind| kind.contains(&tokens[at].trim_matches('"')));
        tokens[at] = match (tokens[at].parse::<f64>(), kind) {
            (Ok(number), _) if dice.random() => {
                (number * dice.random_range(0.0..2.0_f64)).round().to_string()
            }
            (Ok(_), _) => (*NUMBERS.choose(dice).unwrap()).to_owned(),
            (_, Some(kind)) => format!("\"{}\"", kind.choose(dice).unwrap()),
            _ => [String::new(), "\"\"".to_owned(), tokens.choose(dice).unwrap().clone()]
                .choose(dice)
                .unwrap()
                .clone(),
        };
    }
    let mut lines: Vec<_> = tokens.concat().lines().map(str::to_owned).collect();
    match (dice.random_range(0..10), dice.random_range(0..lines.len().max(1))) {
        _ if lines.is_empty() => {}
        (0, at) => _ = lines.remove(at),
        (1, at) => lines.insert(at, lines[at].clone()),
        _ => {}
    }
    lines.join("\n")
}

/// Asserts that a refusal names the file.
fn is_accepted<T>(loaded: Result<T, impl ToString>) -> bool {
    loaded.inspect_err(|error| assert!(error.to_string().contains("fuzz.ron:"))).is_ok()
}

fn play_a_little(mut scenario: Scenario, seed: u64) {
    scenario.file.turns = scenario.file.turns.min(3);
    let players = [[Random, Captain], [Captain, Rush], [Rush, Random]][seed as usize % 3];
    let game = Match { scenario: Arc::new(scenario), players }.play(seed).unwrap();
    game.events().iter().for_each(|event| _ = narrate(&game.table().scenario, event));
}

/// A scenario in which every stock troop type's abilities are written out, where they can be damaged.
fn with_its_own_troops(dice: &mut Xoshiro256PlusPlus) -> String {
    let book = Rulebook::stock();
    let [first, second] = [(); 2].map(|()| book.troops.choose(dice).unwrap());
    let mut abilities = first.abilities.clone();
    abilities.extend(second.abilities.choose(dice));
    let (abilities, morale) =
        (dialect().to_string(&abilities).unwrap(), dialect().to_string(&first.morale).unwrap());
    let (like, mine) = (&first.name, if first.has_ranks() { "figures: 6, " } else { "" });
    let sides = if dice.random() {
        format!(
            r#"red: (units: [(troops: "mine", {mine}at: (20, 12), facing: 180), (troops: "archers", figures: 6, at: (8, 8), facing: 180)]),
        blue: (units: [(troops: "heavy-foot", figures: 12, at: (20, 22), facing: 0), (troops: "hero", at: (28, 22), facing: 0)])"#
        )
    } else {
        r#"red: (figures: [(name: "A", troops: "mine", at: (20, 12), facing: 180)]),
        blue: (figures: [(name: "B", missile: "longbow", at: (20, 22), facing: 0), (name: "C", troops: "hero", at: (24, 22), facing: 0)])"#.to_owned()
    };
    format!(
        r#"(name: "", table: (width: 40, depth: 30), turns: 3, troops: [(name: "mine", like: "{like}", pace: (9, 12), morale: {morale}, abilities: {abilities})], {sides})"#
    )
}

#[test]
fn a_damaged_scenario_is_refused_or_plays() {
    let stock: Vec<_> =
        scenario::stock::all().filter(|(name, _)| !["horde", "ten-thousand"].contains(name)).collect();
    let played = each_seed(600, |seed| {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let good = if seed % 2 == 0 {
            with_its_own_troops(&mut dice)
        } else {
            stock.choose(&mut dice).unwrap().1.text().to_owned()
        };
        let loaded = Scenario::load(&Source::new("fuzz.ron", &damaged(&good, &mut dice)));
        is_accepted(loaded.map(|scenario| play_a_little(scenario, seed)))
    });
    assert!(played.iter().filter(|&&played| played).count() > played.len() / 10);
}

#[test]
fn a_damaged_army_is_refused_or_fights() {
    each_seed(60, |seed| {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let troops =
            stock(["five-hosts", "bandit-camp", "pike-and-shot"][seed as usize % 3]).file.red.clone();
        let text = damaged(&Army { budget: 60.0, troops, own_troops: Vec::new() }.text().unwrap(), &mut dice);
        let Ok(army) = Army::load(&Source::new("", &text)) else { return };
        let recipe = Recipe { points: 60.0, ..Recipe::new(army.scale(), seed) };
        let made = Recipe { armies: [Choice::Own(Box::new(army)), Choice::Any], ..recipe }.generate();
        made.into_iter()
            .flat_map(|file| Scenario::new(file, Rulebook::stock()))
            .for_each(|scenario| play_a_little(scenario, seed));
    });
}

#[test]
fn a_damaged_lesson_is_refused_or_plays() {
    let stock: Vec<_> = lesson::stock::all().collect();
    let played = each_seed(200, |seed| {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let text = damaged(stock[seed as usize % stock.len()].1.text(), &mut dice);
        is_accepted(Lesson::load(&Source::new("fuzz.ron", &text), &[]))
    });
    assert!(played.contains(&true) && played.contains(&false));
}

#[test]
fn a_damaged_or_cut_off_save_is_refused_or_is_the_same_battle() {
    let game = Match { scenario: stock("clearing"), players: [Captain; 2] }.play(1).unwrap();
    let good = Contents::of(&game, ["human"; 2]).text().unwrap();
    each_seed(80, |seed| {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let cut = if seed < 40 { 1 + 2 * seed as usize } else { dice.random_range(1..good.len() - 3) };
        let cut = good.floor_char_boundary(cut);
        let error = record::open(&Source::new("save.ron", &good[..cut])).err().unwrap().to_string();
        assert!(error.starts_with("this save has been cut short"), "{error}");
        if let Ok(Opened::Save(save)) = record::open(&Source::new("save.ron", &damaged(&good, &mut dice))) {
            assert_eq!(save.game.events(), game.events());
        }
    });
}

#[test]
fn a_damaged_order_is_refused_and_changes_nothing_or_is_obeyed() {
    let battles = [
        "the-ford",
        "five-hosts",
        "tower-stair",
        "dungeon-door",
        "road-ambush",
        "pike-and-shot",
        "night-raid",
        "first-battle",
    ];
    let rules = [
        ("sequence", "move-countermove"),
        ("sequence", "simultaneous"),
        ("morale", "day-of-battle-advanced"),
        ("sequence", "war-round"),
    ];
    each_seed(32, |seed| {
        let (mut dice, battle) =
            (Xoshiro256PlusPlus::seed_from_u64(seed), stock(battles[seed as usize % battles.len()]));
        let scenario =
            battle.with_rules([rules[seed as usize / battles.len() % rules.len()]]).map_or(battle, Arc::new);
        let (mut game, mut players) =
            (Game::new(scenario, seed), Side::BOTH.map(|side| Random.computer(side, seed).unwrap()));
        let mut earlier: Vec<String> = Vec::new();
        for _ in 0..300 {
            game.advance().unwrap();
            let Some(side) = game.view().decision.as_ref().map(|decision| decision.side) else { break };
            let good = players[side].decide(game.view(), &|| game.as_known()).unwrap();
            earlier.push(dialect().to_string(&good).unwrap());
            let tries = (0..8).filter_map(|at| {
                let text = if at < 6 { earlier.last() } else { earlier.choose(&mut dice) }?;
                dialect().from_str::<Order>(&damaged(text, &mut dice)).ok()
            });
            let (legal, refused): (Vec<_>, Vec<_>) =
                tries.partition(|order| check(game.view(), order).is_ok());
            let before = game.as_known();
            assert!(refused.into_iter().all(|order| game.order(order).is_err()) && game.as_known() == before);
            game.order(legal.into_iter().next().unwrap_or(good)).unwrap();
        }
    });
}
