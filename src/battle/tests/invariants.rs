//! What must be true after every step of any battle.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::ai::PlayerKind;
use crate::battle::movement::Going;
use crate::battle::skirmish::{engagement, walls};
use crate::geometry::Rect;
use crate::rules::fantasy::Spell;
use crate::rules::man_to_man::{Harness, Weapon};
use crate::rules::{Ability, Options, TerrainKind, Troop};
use crate::scene::narration::narrate;

pub fn hold(view: &View, events: &[BattleEvent]) {
    let mut bases: Vec<(&Unit, Rect)> = Vec::new();
    for unit in view.standing() {
        let name = unit.name();
        assert!(unit.body.is_on(view.ground().size), "{name} is off the table");
        assert_eq!(Going::of(view, unit).closed_under(&unit.body), None, "{name}, after {:?}", events.last());
        for bout in &unit.engagement.bouts {
            let theirs = view[bout.foe].bout(unit.id).expect("a lock holds both men");
            assert_eq!((theirs.role, theirs.rounds), (bout.role.other(), bout.rounds));
        }
        let lappers = unit
            .figures
            .iter()
            .filter(|figure| figure.lapping.is_some())
            .map(|figure| unit.muster.base(figure.pose));
        for base in [unit.body].into_iter().chain(lappers) {
            assert!(base.is_on(view.ground().size), "{name} laps off the table");
            if let Some((other, _)) =
                bases.iter().find(|(other, its)| other.is_aloft() == unit.is_aloft() && its.overlaps(&base))
            {
                panic!("{name} overlaps {}, after {:?}", other.name(), events.last());
            }
            bases.push((unit, base));
        }
        for enemy in view.enemies_of(unit) {
            assert_eq!(
                unit.edge_on(enemy.id).is_some(),
                enemy.edge_on(unit.id).is_some(),
                "contact is one-sided"
            );
        }
    }
    let mut fell = vec![0; view.units.len()];
    for event in events {
        match event {
            BattleEvent::Fell { unit, figures } => fell[unit.index()] += figures.len() as u32,
            BattleEvent::Detached { unit, figures, .. } => fell[unit.index()] += figures,
            _ => {}
        }
    }
    for (unit, fell) in view.units.iter().zip(fell).filter(|(unit, _)| unit.muster.reserve.is_none()) {
        let reported = events
            .iter()
            .any(|event| matches!(event, BattleEvent::Removed { unit: gone, .. } if *gone == unit.id));
        assert!(
            if reported { !unit.is_alive() } else { unit.strength() + fell == unit.muster.figures },
            "{} is miscounted",
            unit.name()
        );
    }
}

/// No stretch of a move goes through another unit: not its footprint on a straight, nor its center in a slide.
fn passes_through_nothing(before: &View, event: &BattleEvent) {
    let BattleEvent::Moved { unit, path, gait, .. } = event else { return };
    let body = |pose| before[*unit].layout.body(pose);
    assert!(path[0].at().distance(before[*unit].pose.at()) < 0.01, "{event:?} starts from somewhere else");
    for pair in path.windows(2) {
        let (from, to) = (body(pair[0]), body(pair[1]));
        let straight = pair[0].facing == pair[1].facing && *gait != Gait::Slide;
        for part in (0..=40).map(|step| f64::from(step) / 40.0) {
            let half = if straight { from.half } else { Vector::ZERO };
            let on_the_way = Rect { center: from.center.lerp(to.center, part), half, ..from };
            let hit = before.standing().find(|other| {
                other.id != *unit
                    && other.is_aloft() == before[*unit].is_aloft()
                    && other.body.overlaps(&on_the_way)
            });
            let hit = hit.map(|other| (other.name(), other.body));
            assert!(
                hit.is_none(),
                "{} at {} is in {hit:?}: {event:?}",
                before[*unit].name(),
                on_the_way.center
            );
        }
    }
}

/// A single figure never climbs or drops except by a stair, nor goes through a high wall.
fn keeps_his_footing(before: &View, event: &BattleEvent) {
    let paths = match event {
        BattleEvent::Moved { unit, path, .. } => vec![(*unit, path)],
        BattleEvent::MovedTogether { tracks, .. } => {
            tracks.iter().map(|track| (track.unit, &track.path)).collect()
        }
        _ => Vec::new(),
    };
    for (unit, path) in
        paths.into_iter().filter(|(unit, _)| before.scenario.is_skirmish() && !before[*unit].is_aloft())
    {
        for pair in path.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|pose| before[unit].layout.body(pose).center);
            let mut high = before.features_along(from, to, 0.0).filter(|feature| feature.kind.is_high());
            assert!(high.all(|wall| wall.region.spans(from, to).is_empty()), "{event:?} goes through a wall");
            let has_stair = before.ground().of_kind(TerrainKind::Stair).next().is_some();
            let [left, reached] = [from, to].map(|at| walls::is_on_platform(before.ground(), at));
            assert!(has_stair || left == reached, "{event:?} needs a stair");
        }
    }
}

/// When a turn begins, every two enemies within reach of each other are locked.
fn all_in_reach_are_locked(view: &View) {
    for unit in view.standing().filter(|unit| unit.body.round) {
        for enemy in engagement::met_at(view, unit, &unit.body) {
            // A base that only just touches the line may be seen from one end and not the other.
            assert!(
                unit.bout(enemy.id).is_some() || !engagement::in_reach(view, enemy, &enemy.body, unit),
                "{} is free",
                unit.name()
            );
        }
    }
}

pub fn play_out(scenario: Arc<Scenario>, players: [PlayerKind; 2], seed: u64) -> Vec<BattleEvent> {
    let mut computers = Side::BOTH.map(|side| players[side].computer(side, seed).unwrap());
    let mut battle = Battle::new(scenario.clone(), Dice::seeded(seed));
    let mut afresh = Battle::new(scenario.clone(), Dice::seeded(seed));
    let mut events = Vec::new();
    for _ in 0..200_000 {
        let (before, rolled, may_roll) =
            (battle.view().clone(), battle.dice_rolled(), battle.next_roll().is_some());
        if let Some(new) = battle.step() {
            let called = new
                .iter()
                .flat_map(|event| crate::scene::calls::of_event(&scenario, event))
                .map(|call| call.dice as u64);
            assert_eq!(
                called.sum::<u64>(),
                battle.dice_rolled() - rolled,
                "every die can be asked for: {new:?}"
            );
            assert!(
                may_roll || battle.dice_rolled() == rolled,
                "the general knows every step that rolls: {new:?}"
            );
            for event in &new {
                passes_through_nothing(&before, event);
                keeps_his_footing(&before, event);
                if matches!(event, BattleEvent::TurnBegan(_)) {
                    all_in_reach_are_locked(&before);
                }
                assert!(narrate(&scenario, event).is_none_or(|entry| !entry.title.is_empty()));
            }
            events.extend(new);
            hold(battle.table(), &events);
            if events.len() % 4 == 0 {
                afresh.restore(&battle.snapshot());
                assert_eq!(afresh.snapshot(), battle.snapshot(), "settling every unit changes nothing more");
            }
        } else if let Some(decision) = &before.decision {
            let order = computers[decision.side].decide(&before, &|| battle.as_known()).unwrap();
            battle.order(&order).unwrap_or_else(|refusal| panic!("no legal order: {order:?}: {refusal}"));
        } else {
            assert!(
                matches!(events.last(), Some(BattleEvent::Ended(_))) && before.turn() <= scenario.file.turns
            );
            return events;
        }
    }
    panic!("the battle never ends");
}

fn any_man(dice: &mut Xoshiro256PlusPlus) -> FigureFile {
    let mut name = |names: Vec<&str>, chance| {
        dice.random_bool(chance).then(|| (*names.choose(dice).unwrap()).to_owned())
    };
    let berserker = name(vec![""], 0.08).is_some();
    FigureFile {
        weapon: name(Weapon::all().map(Weapon::name).collect(), 0.9),
        missile: name(MissileWeapon::all().map(MissileWeapon::name).collect(), 0.35),
        armor: name(Harness::NAMES.iter().map(|named| named.0).collect(), 1.0).filter(|_| !berserker),
        mount: name(vec!["horse", "heavy-horse"], 0.3),
        leader: name(vec![""], 0.1).is_some(),
        berserker,
        ..FigureFile::default()
    }
}

pub fn any_gear(dice: &mut Xoshiro256PlusPlus, troop: &Troop, skirmish: bool) -> (Vec<String>, Vec<String>) {
    let (magic, hero) = (troop.has(Ability::MayCarryMagic), troop.shoots_dragons().is_some());
    let gear: [(bool, &[&str]); 7] = [
        (magic, &["magic-sword"]),
        (magic, &["magic-armor"]),
        (hero, &["bow", "enchanted-arrow"]),
        (troop.rides().is_some() && !skirmish, &["mount"]),
        (troop.caster().is_some(), &["lightning"]),
        (troop.is_human(), &["torches"]),
        (troop.is_human(), &["mercenary"]),
    ];
    let with = gear
        .into_iter()
        .filter(|gear| gear.0 && dice.random_bool(0.4))
        .flat_map(|gear| gear.1)
        .map(|&name| name.to_owned())
        .collect();
    let spells = Spell::NAMES.sample(dice, troop.caster().map_or(0, |caster| caster.spells as usize));
    (with, spells.map(|spell| spell.0.to_owned()).collect())
}

/// A small, crowded table with any terrain, troops and options, where units get in each other's way. Only an
/// `exotic` one has gunpowder, creatures, spells and the optional rules of the field.
fn scrum(seed: u64, skirmish: bool, sequence: &str, exotic: bool) -> Arc<Scenario> {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut file =
        ScenarioFile { turns: 8, table: TableFile { width: 40.0, depth: 30.0 }, ..ScenarioFile::default() };
    let place = |dice: &mut Xoshiro256PlusPlus| (dice.random_range(1.0..39.0), dice.random_range(1.0..29.0));
    let kinds: Vec<_> = TerrainKind::NAMES
        .into_iter()
        .filter(|named| {
            (skirmish || !named.1.is_for_skirmishes()) && (exotic || named.1 != TerrainKind::Stakes)
        })
        .collect();
    for _ in 0..dice.random_range(0..if skirmish { 10 } else { 5 }) {
        let (kind, stair) =
            kinds.choose(&mut dice).map(|named| (named.0.to_owned(), named.1 == TerrainKind::Stair)).unwrap();
        let shape = match dice.random::<bool>() && !stair {
            true => ShapeFile::Oval {
                at: place(&mut dice),
                size: (dice.random_range(2.0..12.0), 5.0),
                angle: dice.random_range(0.0..180.0),
            },
            false => ShapeFile::Strip {
                through: vec![place(&mut dice), place(&mut dice), place(&mut dice)],
                width: if skirmish && dice.random() { 0.6 } else { 2.0 },
            },
        };
        file.terrain.push(FeatureFile { kind, shape });
    }
    for (name, values) in
        Options::all().into_iter().take_while(|option| option.0 != if exotic { "morale" } else { "hedgehog" })
    {
        // Chainmail's own two sequences; the others come with `other_systems`.
        let values = if name == "sequence" { &values[..2] } else { &values[..] };
        file.rules.insert(
            name.to_owned(),
            if dice.random_bool(if exotic { 0.3 } else { 0.8 }) {
                values[0]
            } else {
                values.choose(&mut dice).unwrap()
            }
            .to_owned(),
        );
    }
    file.rules.insert("sequence".to_owned(), sequence.to_owned());
    let rulebook = Rulebook::stock();
    let mut best = None;
    let plain = rulebook.troops.iter().take_while(|troop| troop.name != "arquebusiers");
    let wizards = rulebook.troops.iter().filter(|troop| troop.name.starts_with("wizard-"));
    let troops: Vec<_> =
        if exotic { rulebook.troops.iter().collect() } else { plain.chain(wizards).collect() };
    if exotic {
        [file.red.nation, file.blue.nation] = [(); 2].map(|()| {
            ["mongols", "scots", "japanese", "turks"].choose(&mut dice).map(|&name| name.to_owned())
        });
    }
    for attempt in 0.. {
        let troop = troops.choose(&mut dice).unwrap();
        let (with, spells) = if exotic { any_gear(&mut dice, troop, skirmish) } else { Default::default() };
        let figures = troop.has_ranks().then(|| dice.random_range(2..=20));
        let files = figures.map(|figures: u32| dice.random_range(figures.div_ceil(4)..=figures.min(10)));
        let facing = if dice.random() {
            dice.random_range(0.0..360.0)
        } else {
            90.0 * f64::from(dice.random_range(0..4))
        };
        let mut more = file.clone();
        let unit = UnitFile {
            troops: troop.name.clone(),
            figures,
            files,
            at: Some(place(&mut dice)),
            facing: Some(facing),
            with,
            spells,
            ..UnitFile::default()
        };
        match (&mut [&mut more.red, &mut more.blue][attempt % 2], skirmish) {
            (army, true) if !troop.is_mundane() && exotic => army.figures.push(FigureFile {
                name: attempt.to_string(),
                troops: Some(unit.troops),
                with: unit.with,
                spells: unit.spells,
                at: unit.at,
                facing: unit.facing,
                ..FigureFile::default()
            }),
            (army, true) => army.figures.push(FigureFile {
                name: attempt.to_string(),
                at: unit.at,
                facing: unit.facing,
                ..any_man(&mut dice)
            }),
            (army, false) => army.units.push(unit),
        }
        match Scenario::new(more.clone(), rulebook.clone()) {
            Ok(scenario) => (file, best) = (more, Some(scenario)),
            // The first unit is kept on trust, since one army alone is no scenario.
            Err(problem)
                if problem.to_string() == "Blue has no troops" && best.is_none() && attempt % 2 == 0 =>
            {
                file = more
            }
            Err(_) => {}
        }
        if attempt > if skirmish { 20 } else { 40 } && best.is_some() {
            break;
        }
    }
    Arc::new(best.unwrap())
}

/// `SANDTABLE_SEEDS=5000 cargo test invariants` makes these a soak test, and `7..8` runs one seed.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let given = std::env::var("SANDTABLE_SEEDS").unwrap_or(usual.to_string());
    let (first, end) = given.split_once("..").unwrap_or(("0", &given));
    first.parse().unwrap()..end.parse().unwrap()
}

/// On every core, and to the end, so that all the seeds that fail are named.
pub fn each_seed<T: Send>(usual: u64, test: impl Fn(u64) -> T + Sync) -> Vec<T> {
    use rayon::prelude::*;
    let all: Vec<_> = seeds(usual)
        .into_par_iter()
        .map(|seed| crate::record::guarded(|| test(seed)).map_err(|why| format!("seed {seed}: {why:.300}")))
        .collect();
    let failures: Vec<_> = all.iter().filter_map(|result| result.as_ref().err().cloned()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    all.into_iter().flatten().collect()
}

fn with_seed<T>(seed: u64, test: impl FnOnce() -> T) -> T {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(test))
        .unwrap_or_else(|_| panic!("with seed {seed}"))
}

const SEQUENCES: [&str; 2] = ["move-countermove", "simultaneous"];

#[test]
fn random_players_on_the_stock_battles_keep_the_invariants() {
    let battles: Vec<_> = crate::scenario::stock::all()
        .filter(|(name, _)| !["horde", "ten-thousand"].contains(name))
        .flat_map(|(name, _)| SEQUENCES.map(|sequence| (name, sequence)))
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
                .for_each(|unit| (unit.troops, unit.figures) = ("light-foot".to_owned(), Some(1)));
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
    let theirs = Rule::ALL.iter().skip_while(|&&rule| rule != Rule::Surprise);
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
fn the_horde_keeps_the_invariants_as_its_lines_meet() {
    let scenario = Field(ScenarioFile { turns: 7, ..stock("horde").file.clone() }).scenario();
    let game = crate::analysis::Match { scenario, players: [PlayerKind::Rush; 2] }.play(1).unwrap();
    hold(game.table(), game.events());
    assert!(game.events().iter().any(|event| event.rule() == Rule::Melee));
}
