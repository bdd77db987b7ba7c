//! The computer's tournament, the balance of the stock battles, and how long the general takes over a move.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::games::{generated, play};
use super::habits::Habits;
use crate::ai::PlayerKind::{self, Captain, Flanker, General, Grabber, Hold, Marshal, Random, Recruit, Rush};
use crate::analysis::{Match, Share};
use crate::battle::Question;
use crate::scenario::{Scale, Scenario, Side, stock};

/// Well clear of any that a test or the tuner uses.
pub(super) const FIRST_SEED: u64 = 1_000_001;

const LADDER: [[PlayerKind; 2]; 7] = [
    [Captain, Random],
    [Captain, Rush],
    [Captain, Hold],
    [Captain, Recruit],
    [Captain, Flanker],
    [Captain, Grabber],
    [Captain, Captain],
];

/// `speed`; `quick`, perhaps with a number of games; or any of: a number of games, battles, pairings such as
/// `general,captain`, and `RULE=VALUE`. A battle is a stock one, `generated-mass` or `generated-skirmish`.
pub fn run(words: &[String]) -> Result<(), String> {
    measure(words).map_err(|error| format!("{error:#}"))
}

fn measure(words: &[String]) -> Result<()> {
    if words.iter().any(|word| word == "speed") {
        return [(General, 6), (Marshal, 2)].into_iter().try_for_each(|(player, games)| speed(player, games));
    }
    if words.iter().any(|word| word == "quick") {
        return super::quick::run(words.iter().find_map(|word| word.parse().ok()).unwrap_or(200));
    }
    let (mut games, mut battles, mut rules, mut pairings) = (200, Vec::new(), Vec::new(), Vec::new());
    for word in words {
        match (word.parse(), word.split_once('='), word.split_once(',')) {
            (Ok(number), ..) => games = number,
            (_, Some(rule), _) => rules.push(rule),
            (.., Some((first, second))) => pairings.push([first.parse()?, second.parse()?]),
            _ => battles.push(word.as_str()),
        }
    }
    for name in if battles.is_empty() { vec!["even-field", "even-skirmish"] } else { battles } {
        println!("{name}, {games} games a pairing");
        let scenarios = load(name, &rules, games / 2)?;
        for &players in if pairings.is_empty() { &LADDER[..] } else { &pairings } {
            pairing(&scenarios, players)?;
        }
    }
    Ok(())
}

/// A scenario for each of `count` seeds.
fn load(name: &str, rules: &[(&str, &str)], count: u64) -> Result<Vec<Arc<Scenario>>> {
    let with_rules = |scenario: &Scenario| Ok(Arc::new(scenario.with_rules(rules.iter().copied())?));
    match Scale::NAMES.iter().find(|scale| name.strip_prefix("generated-") == Some(scale.0)) {
        Some(&(_, scale)) => (0..count)
            .into_par_iter()
            .map(|game| with_rules(&*generated(scale, FIRST_SEED + game)?))
            .collect(),
        None => Ok(vec![with_rules(&Scenario::load(&stock::find(name)?)?)?; count as usize]),
    }
}

/// Plays each scenario twice, with the sides swapped. Between equal players it gives Red's score, and their habits.
fn pairing(scenarios: &[Arc<Scenario>], [first, second]: [PlayerKind; 2]) -> Result<()> {
    let (games, began) = (2 * scenarios.len() as u64, Instant::now());
    let game = |game: u64| -> Result<(f64, Habits)> {
        let is_swapped = game % 2 == 1 && first != second;
        let (seed, mut habits) = (FIRST_SEED + game, Habits::default());
        let players = if is_swapped { [second, first] } else { [first, second] };
        let [red, blue] =
            Side::BOTH.map(|side| players[side].computer(side, seed).context("a human cannot be measured"));
        let score =
            play(&scenarios[game as usize / 2], [red?, blue?], seed, |view, event| habits.note(view, event))?
                .score;
        Ok((if is_swapped { 1.0 - score } else { score }, habits))
    };
    let (score, habits) = (0..games)
        .into_par_iter()
        .map(game)
        .try_reduce(Default::default, |a, b| Ok((a.0 + b.0, a.1.plus(b.1))))?;
    let (title, rate) =
        (format!("{} v {}", first.name(), second.name()), games as f64 / began.elapsed().as_secs_f64());
    println!("  {title:<22}{}, {rate:.1} games a second", Share::of(score, games));
    let measures = [
        ("moves that bump a friend", habits.bumps),
        ("foot with a guarded flank at the battle's first contact", habits.guarded_at_first),
        ("foot with a guarded flank at their own first contact", habits.guarded_at_own),
    ];
    for (title, [count, all]) in measures.into_iter().filter(|measure| first == second && measure.1[1] > 0) {
        println!("    {title}: {:.1}% of {all}", 100.0 * count as f64 / all as f64);
    }
    Ok(())
}

fn speed(player: PlayerKind, games: usize) -> Result<()> {
    let scenario = load("even-field", &[], 1)?.remove(0);
    let (contest, mut moves) = (Match { scenario, players: [player, Captain] }, Vec::new());
    for seed in (FIRST_SEED..).take(games) {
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
    println!("{}, over {count} moves: median {median:.2?}, longest {longest:.2?}", player.name());
    Ok(())
}
