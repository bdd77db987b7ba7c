//! Seeded battles under every rule system, which must keep the invariants and bring up every rule.

use super::invariants::{hold, play_out};
use super::scrum::scrum;
use super::seeding::with_seed;
use super::*;

const SEQUENCES: [&str; 2] = ["move-countermove", "simultaneous"];

#[test]
fn random_players_on_the_stock_battles_keep_the_invariants() {
    let battles: Vec<_> = crate::scenario::stock::all()
        .filter(|(name, _)| !["horde", "ten-thousand"].contains(name))
        .flat_map(|(name, _)| SEQUENCES.map(|sequence| (name, sequence)))
        // A siege has only the default sequence.
        .filter(|&(name, sequence)| sequence == SEQUENCES[0] || stock(name).siege.is_none())
        .collect();
    for seed in seeds(128) {
        let (name, sequence) = battles[seed as usize % battles.len()];
        let scenario = Field(stock(name).file.clone()).rule("sequence", sequence).scenario();
        with_seed(seed, || play_out(scenario, [PlayerKind::Random; 2], seed));
    }
}

/// Gives the rules that never came up, of the `exotic` ones or else of the others.
fn crowded_tables(skirmish: bool, sequence: &str, exotic: bool, usual: u64) -> Vec<&'static str> {
    use PlayerKind::*;
    let mut unseen: Vec<_> = Rule::ALL
        .iter()
        .copied()
        .take_while(|&rule| rule != Rule::Surprise)
        .filter(|&rule| (rule as u8 > Rule::Berserker as u8) == exotic)
        .collect();
    for seed in seeds(usual) {
        let players = [[Random, Random], [Random, Rush], [Captain, Random], [Rush, Captain], [Random, Hold]]
            [seed as usize % 5];
        let events = with_seed(seed, || play_out(scrum(seed, skirmish, sequence, exotic), players, seed));
        unseen.retain(|&rule| !events.iter().any(|event| event.rule() == rule));
    }
    unseen.into_iter().map(Rule::name).collect()
}

const ONLY_MAN_TO_MAN: [&str; 7] =
    ["first-blow", "parry", "broken-weapon", "unhorsing", "mounting", "door", "berserker"];
#[rustfmt::skip]
const ONLY_IN_MASS: [&str; 14] = [
    "formation", "fatigue", "catapult-fire", "catapult-scatter", "fireball", "lightning-bolt", "join-melee", "flank-attack",
    "lapping-round", "stalemate", "fantasy-combat", "post-melee-morale", "commander", "simultaneous-movement",
];

#[test]
fn every_player_in_a_crowded_battle_keeps_the_invariants_and_every_rule_comes_up() {
    assert_eq!(
        crowded_tables(false, SEQUENCES[0], false, 300),
        [&["simultaneous-movement"], &ONLY_MAN_TO_MAN[..]].concat()
    );
}

#[test]
fn so_does_every_player_in_a_crowded_skirmish() {
    assert_eq!(crowded_tables(true, SEQUENCES[0], false, 150), ONLY_IN_MASS);
}

#[test]
fn so_does_every_player_under_written_orders() {
    for skirmish in [false, true] {
        let unseen = crowded_tables(skirmish, SEQUENCES[1], false, 80);
        let wanted = [
            "simultaneous-movement",
            "charge",
            "pass-through-fire",
            "split-move-fire",
            "charge-continuation",
        ];
        assert!(wanted.iter().all(|rule| !unseen.contains(rule)), "{unseen:?}");
    }
}

#[test]
fn so_do_creatures_casters_and_guns_and_every_rule_of_theirs_comes_up() {
    assert_eq!(crowded_tables(false, SEQUENCES[0], true, 300), [""; 0]);
}

#[test]
fn so_do_creatures_and_casters_man_to_man() {
    let unseen = crowded_tables(true, SEQUENCES[0], true, 150);
    let wanted = [
        "hits",
        "fear",
        "invisibility",
        "flight",
        "dragon-breath",
        "giant-rock",
        "deadly-touch",
        "paralysis",
        "spell",
    ];
    assert!(wanted.iter().all(|rule| !unseen.contains(rule)), "{unseen:?}");
}

#[test]
fn so_do_creatures_and_casters_under_written_orders() {
    for skirmish in [false, true] {
        let unseen = crowded_tables(skirmish, SEQUENCES[1], true, 80);
        assert!(["invisibility", "flight", "spell"].iter().all(|rule| !unseen.contains(rule)), "{unseen:?}");
    }
}

/// Every sequence, morale and armor at one scale, and whether the rules allow them together.
fn combinations(skirmish: bool) -> Vec<([(&'static str, &'static str); 3], bool)> {
    let values =
        |name| Options::all().into_iter().filter(move |option| option.0 == name).flat_map(|option| option.1);
    let all = values("sequence").flat_map(|sequence| {
        values("morale").flat_map(move |morale| values("armor").map(move |armor| (sequence, morale, armor)))
    });
    let allowed = |(sequence, morale, armor): (&str, &str, &str)| match skirmish {
        true => sequence != "war-round" && !morale.starts_with("day-of-battle"),
        false => {
            sequence != "individual"
                && armor == "chainmail"
                && (sequence != "war-round" || morale == "chainmail")
        }
    };
    all.map(|it| ([("sequence", it.0), ("morale", it.1), ("armor", it.2)], allowed(it))).collect()
}

#[test]
fn a_combination_that_makes_no_sense_is_refused_with_the_reason() {
    for (skirmish, battle) in [(true, stock("clearing")), (false, stock("first-battle"))] {
        for (rules, allowed) in combinations(skirmish) {
            let refusal = battle.with_rules(rules).err().map(|problem| problem.to_string());
            assert_eq!(refusal.is_none(), allowed, "{rules:?}: {refusal:?}");
            assert!(refusal.is_none_or(|why| {
                rules.iter().any(|(name, value)| why.starts_with(&format!("{name}={value} ")))
            }));
        }
    }
    let why = stock("wizards-field").with_rules([("sequence", "war-round")]).unwrap_err().to_string();
    assert!(why.contains("only for ordinary troops"), "{why}");
}

/// Each allowed combination on `tables` crowded tables. Gives those of the other games' rules that came up.
fn other_systems(skirmish: bool, tables: u64) -> Vec<&'static str> {
    use PlayerKind::*;
    let mut seen = Vec::new();
    let allowed: Vec<_> = combinations(skirmish).into_iter().filter(|it| it.1).map(|it| it.0).collect();
    for seed in seeds(tables * allowed.len() as u64) {
        let (rules, table) = (allowed[seed as usize % allowed.len()], seed / allowed.len() as u64);
        let (war, mut dice) = (rules[0].1 == "war-round", Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut file = scrum(seed, skirmish, SEQUENCES[0], table % 3 == 2 && !war).file.clone();
        for army in [&mut file.red, &mut file.blue] {
            army.units
                .iter_mut()
                .filter(|unit| war && unit.figures.is_none() && unit.troops != "commander")
                // Loose, since a lone figure may have been standing in a wood.
                .for_each(|unit| {
                    (unit.troops, unit.figures, unit.formation) =
                        ("light-foot".to_owned(), Some(1), Some("loose".to_owned()))
                });
            army.figures.iter_mut().for_each(|man| {
                (man.dexterity, man.griffon) =
                    (Some(dice.random_range(3..=18)), dice.random_bool(0.2).then_some(3))
            });
            army.signals = dice.random();
        }
        let extras = [
            ("ties", "simultaneous"),
            ("no-rash-advance", "off"),
            ("friendly-fire", "on"),
            ("unnerving-checks", "on"),
        ];
        let extras = extras.into_iter().filter(|extra| {
            dice.random() && (extra.0 != "unnerving-checks" || (rules[1].1 == "chainmail" && !war))
        });
        file.rules
            .extend(rules.into_iter().chain(extras).map(|(name, value)| (name.to_owned(), value.to_owned())));
        let players =
            [[Random, Random], [Rush, Captain], [Random, Random], [Captain, Random]][table as usize % 4];
        let events = with_seed(seed, || play_out(Field(file).scenario(), players, seed));
        seen.extend(events.iter().map(BattleEvent::rule));
    }
    let theirs = Rule::ALL[Rule::Surprise as usize..=Rule::WarAttack as usize].iter();
    theirs.filter(|rule| seen.contains(rule)).map(|rule| rule.name()).collect()
}

#[test]
fn every_sequence_morale_and_armor_keeps_the_invariants_man_to_man() {
    assert_eq!(
        other_systems(true, 3),
        ["surprise", "individual-initiative", "hit-points", "griffon", "basic-morale", "unnerving-check"]
    );
}

#[test]
fn every_sequence_and_morale_keeps_the_invariants_in_a_mass_battle() {
    let wanted = [
        "basic-morale",
        "unnerving-check",
        "day-of-battle",
        "harassing",
        "war-round",
        "leadership",
        "couriers",
        "luck",
        "war-morale",
        "war-attack",
    ];
    assert_eq!(other_systems(false, 12), wanted);
}

#[test]
fn a_man_who_skirts_a_platform_is_not_rounded_onto_it() {
    play_out(scrum(1058, true, SEQUENCES[1], false), [PlayerKind::Rush, PlayerKind::Captain], 1058);
}

#[test]
fn a_man_who_is_set_down_on_a_platforms_very_edge_keeps_his_level_as_he_turns() {
    let field = Field::new().terrain("platform", (50.0, 40.0), (60.0, 60.0));
    let play =
        field.red_man("sword/chain", (50.0, 50.0), NORTH).blue_man("sword/chain", (5.0, 5.0), SOUTH).start();
    let mut man = play.unit(0).clone();
    let level = play.view().ground().height(man.body.center);
    for turn in 1..=50 {
        man = man.at(man.facing(man.body.center + Angle::new(37.3 * f64::from(turn)).forward()));
        assert_eq!(play.view().ground().height(man.body.center), level, "turn {turn}");
    }
    play_out(scrum(656, true, SEQUENCES[1], true), [PlayerKind::Random, PlayerKind::Rush], 656);
}

#[test]
fn the_horde_keeps_the_invariants_as_its_lines_meet() {
    let scenario = Field(ScenarioFile { turns: 7, ..stock("horde").file.clone() }).scenario();
    let game = crate::analysis::Match { scenario, players: [PlayerKind::Rush; 2] }.play(1).unwrap();
    hold(game.table(), game.events());
    assert!(game.events().iter().any(|event| event.rule() == Rule::Melee));
}
