//! The computer's tournament, the balance of the stock battles, and how long the general takes over a move.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::ai::PlayerKind::{self, Captain, General, Hold, Random, Recruit, Rush};
use crate::analysis::{Fault, Match, Share, Tally};
use crate::battle::Question;
use crate::scenario::{Scenario, Side, stock};

/// Well clear of any that a test or the tuning has used.
pub(super) const FIRST_SEED: u64 = 1_000_001;

const LADDER: [([PlayerKind; 2], f64); 5] = [
    ([Captain, Random], 0.95),
    ([Captain, Rush], 0.75),
    ([Captain, Hold], 0.7),
    ([Captain, Recruit], 0.75),
    ([General, Captain], 0.65),
];

/// `speed`; `quick`, perhaps with a number of games; or any of: a number of games, stock battles, players
/// to leave out as `-general`, and `RULE=VALUE`.
pub fn run(words: &[String]) -> Result<(), String> {
    measure(words).map_err(|error| error.to_string())
}

fn measure(words: &[String]) -> Result<()> {
    if words.iter().any(|word| word == "speed") {
        return speed(load("even-field", &[])?);
    }
    if words.iter().any(|word| word == "quick") {
        return super::quick::run(words.iter().find_map(|word| word.parse().ok()).unwrap_or(200));
    }
    let (mut games, mut battles, mut rules, mut left_out) = (200, Vec::new(), Vec::new(), Vec::new());
    for word in words {
        match (word.parse(), word.split_once('='), word.strip_prefix('-')) {
            (Ok(number), ..) => games = number,
            (_, Some(rule), _) => rules.push(rule),
            (.., Some(player)) => left_out.push(player),
            _ => battles.push(word.as_str()),
        }
    }
    for name in if battles.is_empty() { vec!["even-field", "even-skirmish"] } else { battles } {
        println!("{name}, {games} games a pairing");
        ladder(&load(name, &rules)?, games, &left_out)?;
    }
    Ok(())
}

fn load(name: &str, rules: &[(&str, &str)]) -> Result<Arc<Scenario>> {
    Ok(Scenario::load(&stock::find(name)?)?.with_rules(rules.iter().copied())?.into())
}

fn play(scenario: &Arc<Scenario>, players: [PlayerKind; 2], games: u64) -> Result<Tally, Fault> {
    Match { scenario: scenario.clone(), players }.play_many(FIRST_SEED, games, || {})
}

fn ladder(scenario: &Arc<Scenario>, games: u64, left_out: &[&str]) -> Result<(), Fault> {
    for ([first, second], target) in LADDER {
        if [first, second].iter().all(|player| !left_out.contains(&player.name())) {
            let score = play(scenario, [first, second], games / 2)?.score(Side::Red)
                + play(scenario, [second, first], games / 2)?.score(Side::Blue);
            let share = Share::of(score, games / 2 * 2);
            let miss =
                if share.rate < target { format!(", under {:.0}%", 100.0 * target) } else { String::new() };
            println!("  {:<20}{share}{miss}", format!("{} v {}", first.name(), second.name()));
        }
    }
    let mirror = play(scenario, [Captain; 2], games)?;
    let ([red, blue], score) = (mirror.wins, Share::of(mirror.score(Side::Red), games));
    println!("  {:<20}{score} for Red: {red} won, {blue} lost, {} drawn", "captain v captain", mirror.draws);
    Ok(())
}

fn speed(scenario: Arc<Scenario>) -> Result<()> {
    let (contest, mut moves) = (Match { scenario, players: [General, Captain] }, Vec::new());
    for seed in (FIRST_SEED..).take(10) {
        let (mut last, mut turn) = (Instant::now(), 0);
        contest.play_with_reasons(seed, |game, _| {
            let decision = game.view().decision.as_ref();
            let is_his = decision.is_some_and(|it| {
                it.side == Side::Red && matches!(it.question, Question::Move | Question::FirstOrLast)
            });
            if is_his && std::mem::replace(&mut turn, game.view().turn()) != turn {
                moves.push(Duration::ZERO);
            }
            moves.last_mut().filter(|_| is_his).into_iter().for_each(|so_far| *so_far += last.elapsed());
            last = Instant::now();
        })?;
    }
    moves.sort();
    let (count, median, longest) = (moves.len(), moves[moves.len() / 2], moves[moves.len() - 1]);
    println!("general, over {count} moves: median {median:.2?}, longest {longest:.2?}");
    Ok(())
}
