//! Small tables with anything at all on them.

use super::*;
use crate::rules::man_to_man::{BodyArmor, Weapon};
use crate::rules::{Ability, Troop};

fn any_man(dice: &mut Xoshiro256PlusPlus) -> FigureFile {
    let mut name = |names: Vec<&str>, chance| {
        dice.random_bool(chance).then(|| (*names.choose(dice).unwrap()).to_owned())
    };
    let berserker = name(vec![""], 0.08).is_some();
    FigureFile {
        weapon: name(Weapon::all().map(Weapon::name).collect(), 0.9),
        missile: name(MissileWeapon::all().map(MissileWeapon::name).collect(), 0.35),
        armor: name(BodyArmor::NAMES.iter().map(|named| named.0).collect(), 1.0).filter(|_| !berserker),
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
    let carried = gear.into_iter().filter(|gear| gear.0 && dice.random_bool(0.4));
    let with = carried.flat_map(|gear| gear.1).map(|&name| name.to_owned()).collect();
    let spells = Spell::NAMES.sample(dice, troop.caster().map_or(0, |caster| caster.spells as usize));
    (with, spells.map(|spell| spell.0.to_owned()).collect())
}

/// A small, crowded table with any terrain, troops and options, where units get in each other's way. Only an
/// `exotic` one has gunpowder, creatures, spells and the optional rules of the field.
pub fn scrum(seed: u64, skirmish: bool, sequence: &str, exotic: bool) -> Arc<Scenario> {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut file =
        ScenarioFile { turns: 8, table: TableFile { width: 40.0, depth: 30.0 }, ..ScenarioFile::default() };
    let place = |dice: &mut Xoshiro256PlusPlus| (dice.random_range(1.0..39.0), dice.random_range(1.0..29.0));
    let kinds: Vec<_> = TerrainKind::NAMES
        .into_iter()
        .filter(|named| {
            !named.1.is_built()
                && named.1 != TerrainKind::Moat
                && (skirmish || !named.1.is_for_skirmishes())
                && (exotic || named.1 != TerrainKind::Stakes)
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
        file.terrain.push(FeatureFile { kind, shape, barred: None, defense: None });
    }
    let other_games = [
        "morale",
        "armor",
        "ties",
        "low-dexterity-penalty",
        "unnerving-checks",
        "no-rash-advance",
        "friendly-fire",
        "luck-move",
        "levies",
    ];
    let options = Options::all().into_iter().take_while(|option| exotic || option.0 != "hedgehog");
    for (name, values) in options.filter(|option| !other_games.contains(&option.0)) {
        // Chainmail's own two sequences; the others come with `other_systems`.
        let values = if name == "sequence" { &values[..2] } else { &values[..] };
        let is_usual = dice.random_bool(if exotic { 0.3 } else { 0.8 });
        let value = if is_usual { values[0] } else { values.choose(&mut dice).unwrap() };
        file.rules.insert(name.to_owned(), value.to_owned());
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
