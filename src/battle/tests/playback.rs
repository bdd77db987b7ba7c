//! The table that the events give, against the engine's own.

use super::*;
use crate::ai::PlayerKind::{Captain, Random};
use crate::scenario::Scale;
use crate::setup::Recipe;

/// All that is drawn of a unit, or counted against its side.
fn look(view: &View, unit: &Unit) -> String {
    let standing = unit.is_on_table().then(|| {
        let figures: Vec<_> = unit.figures.iter().map(|figure| figure.id.0).collect();
        let man = unit.person.as_ref().map(|it| (&it.man.weapons, it.man.health, it.loose_horse.is_some()));
        let flags = [unit.is_aloft(), unit.is_tired(), unit.is_mounted(), unit.is_stunned(), unit.in_melee()];
        let morale = (unit.morale.fleeing.map(|flight| flight.kind), unit.modules.day_of_battle.disordered);
        let injuries = (unit.paralyzed(), view.orders_of(unit).damage);
        (unit.pose, unit.ranks.formation, unit.ranks.files, flags, morale, injuries, man, figures)
    });
    let present =
        unit.is_alive().then(|| (unit.side(), unit.joined_to, unit.is_hidden(), unit.presence.illusory));
    format!("{}: lost {}, {:?}, {present:?}, {standing:?}", unit.name(), unit.lost(), unit.morale.fate)
}

fn looks(view: &View) -> Vec<String> {
    let progress = &view.progress;
    let spells: Vec<_> =
        progress.modules.magic.running.iter().map(|it| (it.caster, it.casting.spell, it.held)).collect();
    let ground = (&progress.held, &progress.open_doors, &progress.terrain_changes, progress.modules.baggage);
    let weather = progress.modules.weather.map(|weather| (weather.sky, weather.mud));
    let whole = format!("{:?}", (progress.turn, progress.phase, progress.outcome, ground, weather, spells));
    view.units.iter().map(|unit| look(view, unit)).chain([whole]).collect()
}

/// Plays a whole battle, and compares as each turn begins and at the end.
fn compare(scenario: Arc<Scenario>, players: [PlayerKind; 2], seed: u64) {
    let mut computers = Side::BOTH.map(|side| players[side].computer(side, seed).unwrap());
    let mut battle = Battle::new(scenario.clone(), Dice::seeded(seed));
    let (mut events, mut tables) = (Vec::new(), Vec::new());
    loop {
        if let Some(new) = battle.step() {
            events.extend(new);
            if tables.last().is_none_or(|&(_, turn, _)| turn != battle.table().turn()) && !events.is_empty() {
                tables.push((events.len(), battle.table().turn(), looks(battle.table())));
            }
        } else if let Some(side) = battle.view().decision.as_ref().map(|decision| decision.side) {
            let order = computers[side].decide(battle.view(), &|| battle.as_known()).unwrap();
            battle.order(&order).unwrap();
        } else {
            break;
        }
    }
    assert!(matches!(events.last(), Some(BattleEvent::Ended(_))));
    tables.push((events.len(), battle.table().turn(), looks(battle.table())));

    let (end, mut shown, mut played) = (battle.snapshot(), Battle::new(scenario.clone(), Dice::seeded(0)), 0);
    for (until, turn, table) in tables.into_iter().filter(|table| table.1 > 0) {
        (played..until).for_each(|at| shown.play_back(&events[at], &events[at + 1..], &end));
        played = until;
        for (shown, real) in looks(shown.table()).iter().zip(&table) {
            assert_eq!(shown, real, "{}, turn {turn}", scenario.file.name);
        }
    }
    assert_eq!(shown.dice_rolled(), 0);
}

#[test]
fn the_events_of_each_stock_battle_give_its_table() {
    let battles: Vec<_> = crate::scenario::stock::all().map(|(name, _)| stock(name)).collect();
    let battles: Vec<_> = battles.into_iter().filter(|battle| battle.figures() < 1000).collect();
    each_seed(battles.len() as u64, |seed| {
        compare(battles[seed as usize % battles.len()].clone(), [Captain, Random], seed);
    });
}

#[test]
fn the_events_of_generated_battles_under_any_options_give_their_tables() {
    each_seed(60, |seed| {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (scale, points) = [(Scale::Mass, 150.0), (Scale::Skirmish, 24.0)][seed as usize % 2];
        let file = Recipe { points, ..Recipe::new(scale, seed) }.generate().unwrap();
        let scenario = under_random_options(file, 0.8, &mut dice);
        let players = [Captain, *[Captain, Random].choose(&mut dice).unwrap()];
        compare(scenario, players, seed);
    });
}

#[test]
fn the_events_of_spells_give_the_table() {
    let spells = [
        ["moving-terrain", "cloudkill", "levitate", "concealment", "haste", "polymorph"],
        [
            "conjure-elemental",
            "phantasmal-forces",
            "hallucinatory-terrain",
            "slowness",
            "confusion",
            "darkness",
        ],
    ];
    each_seed(24, |seed| {
        let field = Field::new()
            .terrain("hill", (35.0, 44.0), (45.0, 60.0))
            .red("wizard", (1, 1), (30.0, 50.0), EAST)
            .with(&[], &[spells[0][seed as usize % 6]])
            .red("heavy-foot", (8, 4), (40.0, 52.0), EAST)
            .red("hero", (1, 1), (30.0, 56.0), EAST)
            .blue("wizard", (1, 1), (75.0, 50.0), WEST)
            .with(&[], &[spells[1][seed as usize % 6]])
            .blue("heavy-foot", (8, 4), (70.0, 58.0), WEST);
        compare(field.turns(8).scenario(), [Random; 2], seed);
    });
}
