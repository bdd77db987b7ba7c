//! Checks the calculator's answers against real battles with the same troops and options.

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::{Odds, melee};
use crate::battle::modules::{fantasy, peasants, unnerving};
use crate::battle::tests::{Field, NORTH, SOUTH, charge, each_seed, volleys};
use crate::battle::{BattleEvent, Fate, ModuleEvent};
use crate::geometry::{Angle, Pose, Vector};
use crate::rules::melee::Aspect;
use crate::rules::round_odds::RoundEnd;
use crate::rules::{Formation, MissileKind, Options, Rulebook, Troop};
use crate::scenario::Layout;

const TRIALS: u64 = 200;
/// Options that affect the turn sequence or what happens before contact, rather than a single attack.
const NOT_OF_ONE_ATTACK: [&str; 7] =
    ["sequence", "morale", "armor", "baggage", "knights", "weather", "standing-cavalry"];

type Rules = BTreeMap<&'static str, &'static str>;

fn odds(question: &str) -> Result<Value, String> {
    let words: Vec<_> = question.split_whitespace().map(str::to_owned).collect();
    Odds::from_words(&words).and_then(Odds::run).map(|answer| answer.json).map_err(|why| why.to_string())
}

/// The attacker's dice and the defender's.
fn dice(question: &str) -> [Value; 2] {
    let odds = odds(question).unwrap();
    melee::ROLES.map(|side| odds[side]["dice"].clone())
}

/// Drops each rule that is refused for having no effect. The battle keeps them all, so it tests those refusals too.
fn odds_under(question: &str, rules: &Rules) -> Result<Value, String> {
    let flags: String = rules.iter().map(|(name, value)| format!(" --rule {name}={value}")).collect();
    odds(&format!("{question}{flags}")).or_else(|why| {
        let mut fewer = rules.clone();
        fewer.retain(|name, value| !why.starts_with(&format!("--rule {name}={value} has no effect")));
        if fewer == *rules { Err(why) } else { odds_under(question, &fewer) }
    })
}

fn any_rules(random: &mut Xoshiro256PlusPlus) -> Rules {
    let all = Options::all().into_iter().filter(|option| !NOT_OF_ONE_ATTACK.contains(&option.0));
    all.filter_map(|(name, values)| random.random_bool(0.3).then(|| (name, *values.choose(random).unwrap())))
        .collect()
}

fn any_troop(random: &mut Xoshiro256PlusPlus, fits: impl Fn(&Troop) -> bool) -> Troop {
    let book = Rulebook::stock();
    let troops: Vec<_> = book.troops.iter().filter(|troop| troop.has_ranks() && fits(troop)).collect();
    Troop::clone(troops.choose(random).unwrap())
}

/// Asserts that the frequency is within five standard errors of `chance`, and is zero if `chance` is zero.
#[track_caller]
fn assert_share(what: &str, chance: f64, times: usize, of: usize) {
    let slack =
        5.0 * (chance * (1.0 - chance).abs() * of as f64).sqrt() + if chance > 0.0 { 2.0 } else { 0.0 };
    assert!((times as f64 - chance * of as f64).abs() <= slack, "{chance} but {times} of {of}: {what}");
}

fn fails_a_check(event: &BattleEvent) -> bool {
    match event {
        BattleEvent::ChargeCheck { roll, .. }
        | BattleEvent::Module(ModuleEvent::Fantasy(fantasy::Event::Fear { roll, .. }))
        | BattleEvent::Module(ModuleEvent::Peasants(peasants::Event::Peasants { roll, .. }))
        | BattleEvent::Module(ModuleEvent::Unnerving(unnerving::Event::Unnerved { roll, .. })) => {
            !roll.passed()
        }
        _ => false,
    }
}

fn outcome(events: &[BattleEvent], troops: &[Troop; 2]) -> String {
    let destroyed = [0, 1].map(|id| {
        events.iter().any(
            |event| matches!(event, BattleEvent::Removed { unit, fate: Fate::Destroyed } if unit.0 == id),
        )
    });
    let result = events.iter().find_map(|event| match event {
        BattleEvent::PostMelee { test, .. } => test.result,
        _ => None,
    });
    let result = result.map(|(side, verdict)| {
        let never_surrenders = troops[side].has(crate::rules::Ability::NeverSurrenders);
        (
            side,
            if never_surrenders { verdict.min(crate::rules::morale::MoraleResult::Routs) } else { verdict },
        )
    });
    melee::outcome(RoundEnd::by_losses(destroyed).unwrap_or(RoundEnd::by_morale(result, [false; 2]))).0
}

/// Returns whether a round was fought.
fn melee_agrees(seed: u64) -> bool {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    // Excludes invisible troops, who cannot be charged, and thrown weapons, which cause losses before the round.
    let is_plain = |troop: &Troop| {
        troop.invisibility().is_none() && troop.missile().is_none_or(|it| it.kind != MissileKind::Thrown)
    };
    let troops = [any_troop(random, |_| true), any_troop(random, is_plain)];
    let figures = [(); 2].map(|()| random.random_range(1..=24_u32));
    let files = figures.map(|figures| random.random_bool(0.5).then(|| random.random_range(1..=figures)));
    let sides: Vec<_> = ["front", "left", "right", "rear"].into_iter().zip(Aspect::ALL).collect();
    let (side, from) = *sides.choose(random).unwrap();
    let (charging, rules) = (random.random_bool(0.5), any_rules(random));
    let mut question = format!("melee --from {side}{}", if charging { " --charge" } else { "" });
    for (at, role) in melee::ROLES.into_iter().enumerate() {
        question += &format!(" --{role} {}:{}", troops[at].name, figures[at]);
        question.extend(files[at].map(|files| format!(" --{role}-files {files}")));
    }
    let what = format!("{question} {rules:?}");

    let ranks = [0, 1].map(|at| (figures[at], files[at].unwrap_or(Formation::Line.usual_files(figures[at]))));
    let middle = Vector::splat(100.0);
    let target = Layout::new(&troops[1], ranks[1].0, ranks[1].1).body(Pose::new(middle, Angle::new(NORTH)));
    let (front, facing) =
        (target.middle_of(from) + target.normal(from) * 2.0, Angle::of(-target.normal(from)));
    let mut field = Field::new()
        .red(&troops[0].name, ranks[0], front.into(), facing.degrees())
        .blue(&troops[1].name, ranks[1], middle.into(), NORTH)
        .rule("standing-cavalry", "off");
    (field.0.table.width, field.0.table.depth) = (220.0, 220.0);
    let implied = (files == [None; 2]).then_some(("ranks", "whole-unit"));
    let field =
        implied.into_iter().chain(rules.clone()).fold(field, |field, (name, value)| field.rule(name, value));
    let mut play = field.start();
    let order = if charging { charge(0, 1) } else { play.ahead(0, 2.0) };

    let shown = match odds_under(&question, &rules) {
        Ok(shown) => shown,
        Err(why) if why.contains("Fantasy Combat Table") => return false,
        Err(why) => {
            let refusal = play.refusal(order).unwrap_or_else(|| panic!("{why}: {what}"));
            assert!(why.ends_with(&refusal.to_string()), "{why}, but {refusal}: {what}");
            return false;
        }
    };
    let enough = |event: &BattleEvent| matches!(event, BattleEvent::PostMelee { .. }) || fails_a_check(event);
    // The odds are of the round alone, so archers hold their fire.
    let mut fought = play.trials(TRIALS, &order, true, enough);
    fought.retain(|events| !events.iter().any(fails_a_check));
    let passes = shown["checks"].as_array().unwrap().iter().map(|check| check["passes"].as_f64().unwrap());
    assert_share(&what, passes.product(), fought.len(), TRIALS as usize);
    play.events = fought.first().cloned().unwrap_or_default();
    for (unit, dice, kills_on) in play.rounds().into_iter().take(1).flatten() {
        let side = &shown[melee::ROLES[unit as usize]];
        assert!(
            side["dice"] == dice && side["kills_on"] == kills_on,
            "{side}, but {dice} on {kills_on}: {what}"
        );
    }
    for (name, chance) in shown["outcomes"].as_object().unwrap() {
        let such: Vec<_> = fought.iter().filter(|events| outcome(events, &troops) == *name).collect();
        play.events = such.first().copied().cloned().unwrap_or_default();
        assert_share(
            &format!("{name}: {what}\n{}", play.whole_log()),
            chance.as_f64().unwrap(),
            such.len(),
            fought.len(),
        );
    }
    !fought.is_empty()
}

#[test]
fn the_odds_of_a_melee_are_what_a_battle_gives_for_any_troops_ranks_and_options() {
    let fought = each_seed(80, melee_agrees);
    assert!(2 * fought.iter().filter(|&&fought| fought).count() > fought.len());
}

#[test]
fn the_odds_of_a_volley_are_what_a_battle_gives_for_any_troops_and_options() {
    each_seed(40, |seed| {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let troop =
            any_troop(random, |troop| troop.missile().is_some_and(|it| it.kind != MissileKind::Arquebus));
        let (figures, rules) = (random.random_range(1..=30_u32), any_rules(random));
        let armor = *["unarmored", "half", "full"].choose(random).unwrap();
        let question = format!("missile --shooters {}:{figures} --target {armor}", troop.name);
        let what = format!("{question} {rules:?}");
        let mut field = Field::new()
            .red(&troop.name, (figures, figures.div_ceil(2)), (50.0, 52.5), NORTH)
            .blue("heavy-foot", (60, 10), (50.0, 50.0), SOUTH);
        field.0.blue.units[0].armor = Some(armor.to_owned());
        let mut play = rules.iter().fold(field, |field, (name, value)| field.rule(name, value)).start();
        let view = play.battle.table();
        let aim = crate::battle::core::fire::missile::aim(view, &view.units[0], &view.units[1]);
        let shown = match odds_under(&question, &rules) {
            Ok(shown) => shown,
            Err(why) => return assert!(why.ends_with(&aim.unwrap_err().to_string()), "{why}: {what}"),
        };
        if play.await_fire().refusal(volleys(&[(0, 1)])).is_some() {
            return assert_eq!(shown["mean_kills"], 0.0, "{what}");
        }
        let kills = |events: &Vec<BattleEvent>| {
            events.iter().find_map(|event| {
                if let BattleEvent::Volley { roll, .. } = event { Some(roll.kills()) } else { None }
            })
        };
        let seen = play
            .trials(TRIALS, &volleys(&[(0, 1)]), false, |event| matches!(event, BattleEvent::Volley { .. }));
        for number in 0..=60 {
            let times = seen.iter().filter(|events| kills(events) == Some(number)).count();
            let chance = shown["kills"][number.to_string()].as_f64().unwrap_or(0.0);
            assert_share(&what, chance, times, seen.len());
        }
    });
}

#[test]
fn every_value_of_every_option_changes_each_answer_or_is_refused() {
    for question in [
        "melee --attacker heavy-horse:4 --defender goblins:12 --defender-files 3 --charge",
        "missile --shooters goblin-archers:7 --target half",
        "scatter",
        "duel --attacker dagger/none --defender pike/leather",
        "fantasy --attacker hero --defender wights",
        "morale --troops orcs",
        "armor --weapon sword --armor chain",
    ] {
        let usual = odds(question).unwrap();
        for (name, values) in Options::all() {
            let under = |value| odds(&format!("{question} --rule {name}={value}"));
            assert_eq!(under(values[0]).as_ref(), Ok(&usual), "{name}");
            for value in &values[1..] {
                assert_ne!(under(value).as_ref(), Ok(&usual), "{question}: {name}={value}");
            }
        }
        assert!(odds(&format!("{question} --rule preset=book")).is_ok(), "{question}");
    }
}

#[test]
fn unlit_men_have_no_dice_at_night_and_those_who_see_in_the_dark_have_none_fewer() {
    assert_eq!(dice("melee --attacker heavy-foot:20 --defender heavy-foot:20"), [20, 20]);
    assert_eq!(dice("melee --attacker heavy-foot:20 --defender heavy-foot:20 --rule light=night"), [0, 0]);
    assert_eq!(dice("melee --attacker orcs:20 --defender heavy-foot:20 --rule light=night"), [20, 0]);
    let duel = odds("duel --attacker sword/none --defender sword/none --rule light=night").unwrap();
    assert_eq!([&duel["attacker"]["blows"], &duel["defender"]["blows"]], [0, 0]);
    let refusal = odds("missile --shooters archers:7 --target half --rule light=night").unwrap_err();
    assert!(refusal.contains("too dark"));
}

#[test]
fn with_files_only_the_front_rank_fights() {
    // Heavy Foot have a die each against Heavy Foot.
    let question =
        "melee --attacker heavy-foot:20 --defender heavy-foot:15 --attacker-files 5 --defender-files 5";
    assert_eq!(dice(question), [5, 5]);
    assert_eq!(dice(&format!("{question} --rule ranks=whole-unit")), [20, 15]);
}
