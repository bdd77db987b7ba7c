use super::cards::{CELLS, CardLayout, DECK};
use super::lists::{self, LISTS};
use super::*;
use crate::ai::PlayerKind::Captain;
use crate::analysis::Match;
use crate::battle::core::movement::charge;
use crate::battle::tests::{each_seed, seeds, stock};
use crate::battle::{Battle, Phase, Viewer};
use crate::geometry::Vector;
use crate::record::Timeline;
use crate::rules::{Ability, Dice, Rulebook, TerrainKind};
use crate::scenario::army::UNIT_SIZES;
use crate::scenario::source::Source;
use crate::scenario::{
    Army, ArmyFile, Scale, Scenario, ScenarioFile, ShapeFile, Side, UnitFile, UnitSpec, Validator,
};

fn playable(file: ScenarioFile) -> Scenario {
    let text = file.text().unwrap();
    Scenario::load(&Source::new("made.ron", &text)).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn generated(recipe: Recipe) -> Scenario {
    playable(recipe.generate().unwrap())
}

/// A recipe whose scale and points vary with the seed.
fn recipe(seed: u64) -> Recipe {
    let sizes = [
        (Scale::Mass, 50.0),
        (Scale::Skirmish, 12.0),
        (Scale::Mass, 150.0),
        (Scale::Skirmish, 24.0),
        (Scale::Mass, 300.0),
        (Scale::Skirmish, 50.0),
        (Scale::Mass, 500.0),
    ];
    let (scale, points) = sizes[seed as usize % sizes.len()];
    Recipe { points, ..Recipe::new(scale, seed) }
}

#[test]
fn generated_battles_are_sound_and_play_to_an_end() {
    each_seed(56, |seed| {
        let scenario = generated(recipe(seed));
        assert_eq!(scenario.warnings(), [""; 0], "seed {seed}");
        let game = Match { scenario: scenario.into(), players: [Captain; 2] }.play(seed).unwrap();
        assert!(game.table().progress.outcome.is_some());
    });
}

#[test]
fn every_list_spends_its_points_on_units_of_a_lawful_size_and_fits_its_zone() {
    for (seed, list) in (1..).zip(LISTS.periods.iter().flat_map(|period| &period.lists)) {
        for (scale, points) in [
            (Scale::Mass, 50.0),
            (Scale::Mass, 300.0),
            (Scale::Mass, 2000.0),
            (Scale::Skirmish, 12.0),
            (Scale::Skirmish, 120.0),
        ] {
            let recipe = Recipe {
                points,
                armies: [Choice::List(list), Choice::Any],
                goal: Some(Goal::Pitched),
                ..Recipe::new(scale, seed)
            };
            let scenario = generated(recipe);
            let (spent, zone) = (
                super::prices::FAIR_PRICES.of_army(&scenario, Side::Red),
                scenario.zones.unwrap()[Side::Red],
            );
            // The unspent points are fewer than a file of pikes costs.
            assert!(spent <= points && spent > points - 9.0, "{} spent {spent} of {points}", list.name);
            for unit in scenario.army(Side::Red) {
                assert!(zone.holds(&unit.body()), "{}", unit.name);
                assert!(!unit.troop.has_ranks() || UNIT_SIZES.contains(&unit.figures), "{}", unit.name);
            }
            let validator = Validator::off_the_table(scenario.file, Rulebook::stock(), scale);
            list.entries(scale)
                .iter()
                .for_each(|entry| _ = validator.build_unit(Side::Red, &entry.1).unwrap());
        }
    }
}

#[test]
fn the_same_seed_gives_the_same_battle_and_another_gives_another() {
    let [first, again, other] = [5, 5, 6].map(|seed| Recipe::new(Scale::Mass, seed).generate().unwrap());
    assert!(first == again && first.terrain != other.terrain);
}

#[test]
fn the_deck_is_the_books_and_each_side_draws_four_in_turn() {
    assert_eq!(DECK.iter().map(|card| card.1).sum::<usize>(), 20);
    for seed in seeds(40) {
        let mut draw = Recipe::new(Scale::Mass, seed).prepare().unwrap().draw;
        while draw.lay(draw.advice()) {}
        let (first, drawn): (_, Vec<_>) = (draw.first(), draw.drawn().collect());
        assert!(drawn.iter().map(|card| card.0).eq([first, first.other()].repeat(4)));
        assert!(
            DECK.iter().all(|&(card, copies)| drawn.iter().filter(|drawn| drawn.1 == card).count() <= copies)
        );
        let laid = drawn.iter().filter(|card| card.1.is_some()).count();
        assert_eq!((0..CELLS).filter(|&cell| !draw.is_free(cell)).count(), laid);
    }
}

#[test]
fn a_card_lays_the_books_feature_in_the_middle_of_a_cell_that_nobody_has_used() {
    let first_card = |kind| {
        let mut quicks =
            (1..).map(|seed| Recipe { points: 100.0, ..Recipe::new(Scale::Mass, seed) }.prepare().unwrap());
        quicks.find(|quick| quick.draw.in_hand().unwrap().1 == Some(kind)).unwrap()
    };
    let corner = CardLayout { cell: 0, turned: false };
    for (kind, wanted) in [(TerrainKind::Woods, (12.0, 8.0)), (TerrainKind::Ditch, (12.0, 2.0))] {
        let mut quick = first_card(kind);
        let ShapeFile::Oval { at, size, .. } = quick.draw.preview(corner)[0].shape else {
            panic!("it is an oval")
        };
        assert_eq!((Vector::from(at), size), (quick.file.size() / Vector::new(8.0, 4.0), wanted));
        assert!(quick.draw.lay(corner));
        while quick.draw.in_hand().is_some_and(|hand| hand.1.is_none()) {
            quick.draw.lay(corner);
        }
        assert!(!quick.draw.lay(corner));
    }
    let quick = first_card(TerrainKind::River);
    let [river, ford] = [0, 1].map(|at| quick.draw.preview(corner)[at].region().unwrap());
    assert_eq!((river.breadth(), ford.breadth()), (3.0, 4.0));
    assert!(river.bounds().0.y < 0.0 && river.bounds().1.y > quick.file.table.depth);
    assert!(river.contains(ford.middle()));
}

#[test]
fn the_computer_shares_the_hills_between_the_two_halves() {
    for seed in seeds(40) {
        let file =
            Recipe { goal: Some(Goal::Pitched), ..Recipe::new(Scale::Mass, seed) }.prepare().unwrap().dealt();
        let hills = file.terrain.iter().filter(|feature| feature.kind == "hill");
        let lead: f64 =
            hills.map(|hill| (hill.region().unwrap().middle().y - file.table.depth / 2.0).signum()).sum();
        assert!(lead.abs() <= 1.0, "seed {seed}");
    }
}

#[test]
fn a_defender_begins_with_the_objectives_on_his_own_side() {
    for (goal, attacker) in [(Goal::Crossing, Side::Red), (Goal::Raid, Side::Blue)] {
        let scenario =
            generated(Recipe { goal: Some(goal), attacker: Some(attacker), ..Recipe::new(Scale::Mass, 3) });
        let game = crate::record::Game::new(scenario.clone().into(), 1);
        assert_eq!(game.table().progress.held, [Some(attacker.other()); 3]);
        let is_near = |at: Vector| at.y > scenario.ground.size.y / 2.0;
        assert!(scenario.objectives.iter().all(|objective| is_near(objective.1) == (attacker == Side::Blue)));
    }
}

fn deployed(terrain: &str, blue: &str) -> Scenario {
    let text = format!(
        r#"(name: "", table: (width: 80, depth: 44), turns: 5, terrain: [{terrain}],
        red: (zone: (from: (0, 36), to: (80, 44)), units: [
            (troops: "knights", figures: 6), (troops: "archers", figures: 10), (troops: "commander"),
            (troops: "heavy-foot", figures: 20), (troops: "pikemen", figures: 12), (troops: "light-horse", figures: 6),
        ]),
        blue: (zone: (from: (0, 0), to: (80, 8)), units: [{blue}]))"#
    );
    let mut file = ScenarioFile::read(&Source::new("test", &text)).unwrap();
    deploy(&mut file, Side::Red).unwrap();
    playable(file)
}

const FOOT: &str = r#"(troops: "heavy-foot", figures: 20, at: (40, 4), facing: 180)"#;

fn red(scenario: &Scenario) -> Vec<Vector> {
    scenario.army(Side::Red).map(|unit| unit.body().center).collect()
}

#[test]
fn the_computer_puts_foot_in_the_center_horse_on_the_wings_and_the_commander_behind() {
    let scenario = deployed("", FOOT);
    let [knights, archers, commander, foot, pikes, horse] = red(&scenario)[..] else { panic!() };
    let (left, right) = (knights.x.min(horse.x), knights.x.max(horse.x));
    assert!([archers, commander, foot, pikes].iter().all(|at| (left..right).contains(&at.x)));
    assert!(commander.y > foot.y + 2.0 && (foot.x - 40.0).abs() < 10.0);
    assert!(scenario.army(Side::Red).all(|unit| unit.pose.facing.degrees() == 0.0));
}

#[test]
fn the_computer_keeps_clear_of_woods_and_keeps_its_army_on_one_bank() {
    let woods = deployed(r#"(kind: "woods", shape: Oval(at: (40, 31), size: (10, 8)))"#, FOOT);
    let mut in_ranks = woods.army(Side::Red).filter(|unit| unit.troop.has_ranks());
    assert!(in_ranks.all(|unit| (unit.body().center.x - 40.0).abs() > 5.0));
    let river = deployed(r#"(kind: "river", shape: Strip(through: [(28, -2), (28, 46)], width: 3))"#, FOOT);
    assert!(red(&river).iter().all(|at| at.x > 29.5));
}

#[test]
fn the_computer_puts_its_pikes_opposite_horse_that_it_can_see_and_ignores_what_it_cannot() {
    let [west, east] = [15, 65].map(|x| {
        red(&deployed("", &format!(r#"{FOOT}, (troops: "knights", figures: 6, at: ({x}, 4), facing: 180)"#)))
    });
    assert!(west[4].x < west[3].x && east[4].x > east[3].x);
    let [west, east] = [15, 65]
        .map(|x| red(&deployed("", &format!(r#"{FOOT}, (troops: "wizard", at: ({x}, 4), facing: 180)"#))));
    assert_eq!(west, east);
}

#[test]
fn any_position_of_a_battle_makes_a_scenario_with_the_same_figures_in_the_same_places() {
    for name in ["the-ford", "five-hosts", "road-ambush", "tower-stair", "dragons-hoard", "pike-and-shot"] {
        let game = Match { scenario: stock(name), players: [Captain; 2] }.play(2).unwrap();
        let mut timeline = Timeline::of(&game).unwrap();
        for events in (0..game.events().len() * 2 / 3).step_by(game.events().len() / 9) {
            timeline.seek(events);
            let view = crate::record::Steppable::game(&timeline).table();
            let real = || view.units.iter().filter(|unit| unit.is_alive() && !unit.presence.illusory);
            let scenario = playable(scenario_of(view));
            let figures: u32 = real().map(|unit| unit.strength()).sum();
            assert_eq!(scenario.figures(), figures, "{name} at {events}");
            assert_eq!(scenario.first_holders, view.progress.held);
            for unit in real().filter(|unit| unit.is_on_table() && view.progress.phase != Phase::HalfMove) {
                let is_it = |made: &UnitSpec| {
                    made.figures == unit.strength()
                        && made.body().center.distance(unit.body.center) < 6.0
                        && made.pose.facing == unit.pose.facing
                };
                assert!(scenario.army(unit.side()).any(is_it), "{} in {name} at {events}", unit.name());
            }
        }
    }
}

#[test]
fn a_position_gives_away_no_hidden_figure() {
    let game = crate::record::Game::new(stock("five-hosts"), 1);
    let file = scenario_of(&game.table().seen_by(Viewer::Side(Side::Blue)));
    assert!(file.red.units.iter().all(|unit| unit.troops != "wizard"));
    assert!(file.blue.units.iter().any(|unit| unit.troops == "sorcerer"));
}

#[test]
fn the_catalog_has_every_troop_type_and_all_of_it_can_be_mustered() {
    for scale in [Scale::Mass, Scale::Skirmish] {
        let file = ScenarioFile::blank("", Vector::splat(50.0), 1);
        let validator = Validator::off_the_table(file, Rulebook::stock(), scale);
        let all: Vec<_> = catalog::of(scale, &validator.scenario.rulebook)
            .iter()
            .map(|entry| validator.build_unit(Side::Red, entry).unwrap())
            .collect();
        let wanted =
            validator.troop_types().iter().filter(|troop| scale == Scale::Mass || !troop.is_mundane());
        wanted.for_each(|troop| {
            assert!(all.iter().any(|unit| unit.troop.name == troop.name), "{}", troop.name)
        });
    }
    assert!(lists::list("englsh").unwrap_err().to_string().contains("did you mean \"english\""));
}

#[test]
fn a_small_army_does_without_troops_whose_least_unit_would_break_its_nations_limit() {
    for points in 50..=110 {
        let request = buy_army::ArmyRequest {
            list: lists::list("poles").unwrap(),
            scale: Scale::Mass,
            points: points.into(),
            raiding: true,
            prices: &Default::default(),
            enemy: &Default::default(),
        };
        let army = request.buy(&mut random::Random::new(1, random::Purpose::RedArmy));
        assert_eq!(army.warnings(&army.validate_alone(Scale::Mass)), [""; 0], "{points} points");
    }
}

#[test]
fn the_side_with_fewer_points_draws_first_and_dice_settle_a_tie() {
    let army = |figures| {
        let unit = UnitFile { troops: "knights".to_owned(), figures: Some(figures), ..Default::default() };
        let troops = ArmyFile { units: vec![unit], ..Default::default() };
        Choice::Own(Box::new(Army { budget: 300.0, troops, own_troops: Vec::new() }))
    };
    // Knights are 5 points each.
    let draw = |figures: [u32; 2], seed| {
        Recipe { armies: figures.map(army), ..Recipe::new(Scale::Mass, seed) }.prepare().unwrap().draw
    };
    for seed in 0..20 {
        assert_eq!([[50, 60], [60, 50]].map(|figures| draw(figures, seed).first()), Side::BOTH);
    }
    assert_eq!(
        draw([60, 50], 1).why_first(),
        "Blue is the weaker, with 250 points to Red's 300, and draws first."
    );
    for side in Side::BOTH {
        let tie =
            (0..20).map(|seed| draw([60, 60], seed)).find(|draw| draw.first() == side).unwrap().why_first();
        let numbers: Vec<u32> = tie.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
        assert!(
            tie.contains(&format!("{} rolled", side.title())) && numbers[0] == 300 && numbers[1] > numbers[2],
            "{tie}"
        );
    }
}

#[test]
fn no_enemy_can_reach_a_generated_commander_in_his_first_move() {
    let fantasy = LISTS.periods.iter().find(|period| period.name == "fantasy");
    let fliers = each_seed(120, |seed| {
        let (period, points) =
            (fantasy.filter(|_| seed % 3 != 1), [300.0, 120.0, 700.0, 300.0][seed as usize % 4]);
        let recipe = Recipe { period, points, neutrals: seed % 2 == 0, ..Recipe::new(Scale::Mass, seed) };
        let battle = Battle::new(generated(recipe).into(), Dice::seeded(seed));
        let view = battle.table();
        for side in Side::BOTH {
            let commander = view.commander(side).unwrap();
            for enemy in view.army(side.other()) {
                let reach =
                    enemy.wings().map_or(enemy.pace().charge, |wings| wings.pace.max(enemy.pace().charge));
                let gap = enemy.body.distance(&commander.body);
                assert!(gap > reach.get() + enemy.zone.0.get(), "{}", enemy.name());
                assert!(charge::plan(view, enemy, commander, None).is_err(), "{}", enemy.name());
            }
        }
        view.on_table().any(|unit| unit.wings().is_some_and(|wings| wings.pace.get() > 30.0))
    });
    assert!(fliers.contains(&true));
}

#[test]
fn a_commander_within_a_fliers_first_move_is_warned_of() {
    let source = Source::new("case", include_str!("../../tests/cases/wraith-takes-commander.ron"));
    let warnings = Scenario::load(&source).unwrap().warnings();
    assert_eq!(
        warnings,
        ["Blue's commander is within the first flight of Red's Wraith, and can be taken before he moves"]
    );
}

#[test]
fn a_generated_night_battle_has_torches_for_all_who_need_them() {
    for seed in seeds(14) {
        let by_day = recipe(seed).generate().unwrap();
        let mut file = by_day.clone();
        give_torches(&mut file);
        assert!(file == by_day);
        file.set_rule("light", "night");
        give_torches(&mut file);
        let scenario = playable(file);
        assert_eq!(scenario.warnings(), [""; 0], "seed {seed}");
        assert!(scenario.units.iter().all(|unit| unit.reserve.is_some()
            || unit.troop.has(Ability::NightSight) != unit.troop.has(Ability::Torches)));
    }
}

#[test]
fn mongols_with_heavy_horse_are_warned_of_however_few() {
    let warnings = |troops: &str| {
        let text = format!(
            r#"(name: "Mohi", turns: 5, rules: {{"nations": "on"}}, blue: (units: [{FOOT}]),
                red: (nation: "mongols", units: [
                (troops: "light-horse", figures: 150, files: 50, at: (40, 40), facing: 0),
                (troops: "{troops}", figures: 1, at: (80, 40), facing: 0)]))"#
        );
        Scenario::load(&Source::new("test", &text)).unwrap().warnings()
    };
    assert_eq!(warnings("medium-horse"), [""; 0]);
    assert_eq!(warnings("heavy-horse"), ["Red's army: 1% are Heavy Horse, and the Mongols would have none"]);
}

#[test]
fn typed_troops_are_counted_in_men_at_the_scenarios_scale() {
    let typed = |line, men, scale| {
        let file = ScenarioFile { scale: men, ..ScenarioFile::blank("", Vector::splat(50.0), 1) };
        let validator = Validator::off_the_table(file, Rulebook::stock(), scale);
        let unit = |recruit| {
            validator.build_unit(Side::Red, &recruit).map(|it| (it.troop.name.clone(), it.figures)).unwrap()
        };
        super::typed::recruits(line, &validator).map(|all| all.into_iter().map(unit).collect::<Vec<_>>())
    };
    let one = |name: &str, figures| Ok(vec![(name.to_owned(), figures)]);
    assert_eq!(typed("100 orcs", Some(5), Scale::Mass), one("orcs", 20));
    assert_eq!(typed("30 villagers", Some(10), Scale::Mass), one("peasants", 3));
    assert_eq!(typed("Aldric, 4th level fighter", None, Scale::Mass), one("fighter-4", 1));
    assert_eq!(typed("100 orcs", None, Scale::Skirmish).unwrap().len(), 100);
    assert!(typed("4000000000 orcs", None, Scale::Mass).unwrap_err().contains("up to 200"));
    assert!(typed("10 gobblins", None, Scale::Mass).unwrap_err().contains("\"goblins\""));
}
