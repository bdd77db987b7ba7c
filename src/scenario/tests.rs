use super::source::Source;
use super::*;
use crate::rules::Rulebook;

const GOOD: &str = r#"(
    name: "Test",
    table: (width: 40, depth: 30),
    turns: 6,
    rules: {"fatigue": "off"},
    terrain: [
        (kind: "woods", shape: Oval(at: (30, 15), size: (8, 8))),
    ],
    objectives: [(name: "the well", at: (20, 15))],
    red: (units: [
        (troops: "heavy-foot", figures: 12, at: (10, 25), facing: 0),
        (troops: "heavy-foot", figures: 8, at: (20, 25), facing: 0),
    ]),
    blue: (units: [
        (troops: "light-horse", figures: 4, at: (10, 5), facing: 180),
    ]),
)"#;

/// The shape of the woods in `GOOD`.
const WOODS: &str = "Oval(at: (30, 15), size: (8, 8))";

fn load(text: &str) -> Result<Scenario, String> {
    Scenario::load(&Source::new("test.ron", text)).map_err(|error| error.to_string())
}

/// Each fault is some text of `good`, what replaces it, and the line and the cause that must then be reported.
#[track_caller]
fn assert_faults(good: &str, faults: &[(&str, &str, usize, &str)]) {
    for (right, wrong, line, cause) in faults {
        let error = load(&good.replacen(right, wrong, 1)).unwrap_err();
        let is_named = error.contains(&format!("test.ron:{line}:")) && error.contains(cause);
        assert!(is_named, "{wrong} gave:\n{error}");
    }
}

#[test]
fn each_fault_is_named_with_its_file_and_line() {
    let faults = [
        ("turns: 6", "turns: 0", 4, "turns must be from 1"),
        ("turns: 6", "turns: six", 4, "Expected integer"),
        ("turns: 6", "format: 2, weather: 1, turns: 6", 4, "scenario format 2"),
        ("width: 40", "width: NaN", 3, "width must be from 12 to 400, not NaN"),
        ("\"off\"", "\"of\"", 5, "did you mean \"off\""),
        ("fatigue", "fatige", 5, "did you mean \"fatigue\""),
        ("woods", "wods", 7, "did you mean \"woods\""),
        ("size: (8, 8)", "size: (8, inf)", 7, "size must be"),
        (WOODS, "Strip(through: [(1, 1), (1, 1)], width: 2)", 7, "different points"),
        ("(20, 15)", "(20, 150)", 9, "y on this table"),
        ("(20, 15)", "(20, 15), held: \"green\"", 9, "the choices are red, blue"),
        ("(20, 15))", "(20, 15)), (name: \"the well\", at: (5, 5))", 9, "two objectives are called"),
        ("\"Test\"", "\"Te\\u{1b}[2Jst\"", 2, "control character"),
        ("\"off\"", "\"off\", \"Fatigue\": \"on\"", 5, "is given twice"),
        (WOODS, "Polygon([(26, 11), (34, 19), (34, 11), (26, 19)])", 7, "crosses itself at (30.0, 15.0)"),
        (", at: (10, 25)", "", 11, "say where it stands"),
        ("red: (", "red: (zone: (from: (0, 20), to: (40, 30)), ", 14, "so Blue needs one too"),
        ("red: (", "red: (zone: (from: (0, 20), to: (41, 30)), ", 10, "in its `zone`, x on this table"),
        ("figures: 12", "figurs: 12", 11, "called \"figurs\"; did you mean \"figures\""),
        ("Oval", "Ovale", 7, "did you mean \"Oval\""),
        ("\"off\"", "\"off\", \"fatigue\": \"on\"", 5, "\"fatigue\" is given twice"),
        ("figures: 12", "figures: 0", 11, "figures must be from 1"),
        ("figures: 12,", "", 11, "how many `figures`"),
        ("figures: 12", "figures: 12, files: 2, formation: \"line\"", 11, "2 wide are not a line"),
        ("(10, 25)", "(1, 25)", 11, "off the table"),
        ("(20, 25)", "(14, 25)", 12, "\"2nd Heavy Foot\" overlaps Red's \"1st Heavy Foot\""),
        ("(20, 25)", "(30, 15)", 12, "cannot stand in the woods"),
        ("light-horse", "light-hoarse", 15, "did you mean \"light-horse\""),
        ("figures: 4", "figures: 4, formation: \"square\"", 15, "only foot form square"),
        ("\"light-horse\", figures: 4", "\"commander\"", 14, "Blue has no troops"),
    ];
    assert_faults(GOOD, &faults);
}

#[test]
fn each_fault_in_a_skirmish_is_named_with_its_line() {
    let good = r#"(name: "Test", table: (width: 40, depth: 30), turns: 6,
        terrain: [(kind: "stair", shape: Strip(through: [(20, 2), (20, 8)], width: 2))],
        red: (figures: [(name: "Hugh", weapon: "sword", armor: "chain", at: (10, 25), facing: 0)]),
        blue: (figures: [(name: "Ned", missile: "longbow", at: (10, 5), facing: 180)]),
    )"#;
    let faults = [
        ("\"sword\"", "\"sord\"", 3, "did you mean \"sword\""),
        ("\"sword\"", "\"lance\"", 3, "a lance needs a `mount`"),
        ("\"chain\"", "\"chain\", berserker: true", 3, "counts as leather and shield"),
        ("\"chain\"", "\"chain\", barded: true", 3, "only a horse is barded"),
        ("\"chain\"", "\"chain\", troops: \"knights\"", 3, "give him a `mount`"),
        ("\"chain\"", "\"chain\", troops: \"commander\"", 3, "cannot fight man to man"),
        ("\"chain\"", "\"chain\", pace: (9, NaN)", 3, "his charge must be from 9 to 60"),
        ("\"Ned\"", "\"Hugh\"", 4, "two figures are called \"Hugh\""),
        ("(10, 5)", "(10.5, 25)", 4, "overlaps"),
        (
            "blue: (",
            "blue: (units: [(troops: \"levies\", figures: 4, at: (30, 9), facing: 0)], ",
            4,
            "not both",
        ),
        (
            "Strip(through: [(20, 2), (20, 8)], width: 2)",
            "Oval(at: (20, 5), size: (2, 6))",
            2,
            "a stair is a Strip",
        ),
    ];
    assert!(load(good).unwrap().is_skirmish());
    assert_faults(good, &faults);
    assert!(load(&GOOD.replace("woods", "campfire")).unwrap_err().contains("for man-to-man skirmishes"));
}

#[test]
fn a_file_cut_off_anywhere_is_an_error() {
    let accented = GOOD.replace("Test", "Crécy 戦い");
    assert!(accented.char_indices().all(|(at, _)| load(&accented[..at]).is_err()));
}

#[test]
fn files_as_editors_save_them_read_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let utf16 = format!("\u{feff}{GOOD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        format!("\u{feff}{}", GOOD.replace('\n', "\r\n")).into_bytes(),
        GOOD.replace('\n', "\r").into_bytes(),
        GOOD.replace(' ', "\u{a0}").into_bytes(),
        utf16,
        GOOD.replace("    ", "\t").replace("turns: 6,", "/* short */ turns: 6, // enough").into_bytes(),
        GOOD.replace("(10, 25)", "(10.0, 25.0,)").into_bytes(),
    ] {
        let path = folder.path().join("saved.ron");
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(Scenario::load(&Source::read(&path).unwrap()).ok(), load(GOOD).ok());
    }
}

#[test]
fn a_later_option_replaces_the_files_own_however_it_is_spelt() {
    let mut scenario = load(&GOOD.replace("fatigue", "FATIGUE")).unwrap();
    scenario = scenario.with_rules([("Fatigue", "on")]).unwrap();
    assert!(Scenario::new(scenario.file, scenario.rulebook).unwrap().options.fatigue);
}

#[test]
fn every_stock_battle_has_a_briefing_and_something_to_fight_for() {
    for (name, source) in stock::all() {
        let scenario = Scenario::load(&source).unwrap_or_else(|error| panic!("{error}"));
        let has_an_aim =
            !scenario.objectives.is_empty() || scenario.goals.iter().any(|goals| !goals.is_empty());
        assert!(!scenario.file.briefing.is_empty() && has_an_aim, "{name}");
    }
}

#[test]
fn the_even_field_is_the_same_from_either_side() {
    let scenario = Scenario::load(&stock::find("even-field").unwrap()).unwrap();
    let (ground, size) = (&scenario.ground, scenario.ground.size);
    for (red, blue) in scenario.army(Side::Red).zip(scenario.army(Side::Blue)) {
        assert_eq!((&red.troop, red.figures, red.files), (&blue.troop, blue.figures, blue.files));
        assert_eq!((size - red.pose.at(), red.pose.facing.turned(180.0)), (blue.pose.at(), blue.pose.facing));
    }
    for at in (0..66).flat_map(|x| {
        (0..41).map(move |y| crate::geometry::Vector::new(f64::from(x) + 0.37, f64::from(y) + 0.41))
    }) {
        assert!(ground.at(at).eq(ground.at(size - at)), "the ground differs at {at}");
    }
}

#[test]
fn the_manuals_examples_are_good_scenarios() {
    let examples = include_str!("../../docs/scenarios.md")
        .split("```ron")
        .skip(1)
        .filter_map(|rest| rest.split("```").next());
    assert_eq!(
        examples.map(|example| load(example).map(|scenario| scenario.units.len())).collect::<Vec<_>>(),
        [Ok(4), Ok(3)]
    );
}

#[test]
fn the_manuals_creature_is_mustered_with_its_own_abilities() {
    let example =
        include_str!("../../docs/creatures.md").split("```").nth(1).unwrap().trim_start_matches("ron");
    let scenario = load(example).unwrap();
    let own = &scenario.file.troops[0];
    let starting_units = scenario.units.iter().find(|unit| unit.troop.name == own.name).unwrap();
    assert!(own.abilities.iter().all(|ability| starting_units.troop.abilities.contains(ability)));
}

#[test]
fn a_survey_has_every_fault_and_whatever_can_still_be_shown() {
    let text =
        GOOD.replace("woods", "wods").replace("(20, 25)", "(14, 25)").replace("light-horse", "light-hoarse");
    let file = ScenarioFile::read(&Source::new("test", &text)).unwrap();
    let validator = Validator::of(file, Rulebook::stock(), Scale::Mass);
    let places: Vec<_> = validator.problems.iter().map(|problem| problem.place.clone()).collect();
    assert_eq!(places, [Place::Terrain(0), Place::Unit(Side::Red, 1), Place::Unit(Side::Blue, 0)]);
    assert_eq!(validator.scenario.figures(), 20);
}

#[test]
fn what_is_written_reads_as_a_person_would_have_written_it() {
    let file =
        ScenarioFile { briefing: "Red's \"1.0, (x)\"\\\n戦い".to_owned(), ..load(GOOD).unwrap().file };
    let text = file.text().unwrap();
    assert_eq!(ScenarioFile::read(&Source::new("test", &text)), Ok(file));
    let lines = [
        r#"    briefing: "Red's \"1.0, (x)\"\\\n戦い","#,
        r#"    rules: {"fatigue": "off"},"#,
        r#"        (kind: "woods", shape: Oval(at: (30, 15), size: (8, 8))),"#,
        r#"            (troops: "heavy-foot", figures: 12, at: (10, 25), facing: 0),"#,
    ];
    assert!(lines.iter().all(|wanted| text.lines().any(|line| line == *wanted)), "{text}");
}

fn army(fields: &str) -> Result<Army, String> {
    Army::load(&Source::new("army.ron", &format!("Army(\nname: \"Test\",\nbudget: 100,\n{fields})")))
        .map_err(|error| error.to_string())
}

#[test]
fn an_army_costs_what_the_book_says_and_is_warned_of_its_limits() {
    let units = r#"units: [(troops: "longbowmen", figures: 10), (troops: "swiss-pikemen", figures: 12), (troops: "crossbowmen", figures: 10, with: ["mercenary"])]"#;
    let plain = army(units).unwrap();
    assert_eq!(plain.validate_alone(Scale::Mass).scenario.points(Side::Red), 50.0 + 36.0 + 12.5);
    assert!(plain.warnings(&plain.validate_alone(Scale::Mass)).is_empty());
    assert_eq!(Army::load(&Source::new("", &plain.text().unwrap())), Ok(plain));
    let odd = army(r#"nation: "mongols", units: [(troops: "heavy-foot", figures: 31), (troops: "hero"), (troops: "anti-hero")]"#).unwrap();
    let warnings = odd.warnings(&odd.validate_alone(Scale::Mass)).join("\n");
    for words in ["over its budget by 2", "mixes Law (Hero) and Chaos", "100% are foot", "Heavy Foot has 31"]
    {
        assert!(warnings.contains(words), "{warnings}");
    }
    assert!(
        army("units: [\n(troops: \"archer\", figures: 4),\n(troops: \"nights\")]")
            .is_err_and(|error| error.contains("army.ron:6:") && error.contains("knights"))
    );
    assert!(army("format: 2, morale: 1").is_err_and(|error| error.contains("army format 2")));
}

#[test]
fn a_single_figure_costs_what_his_class_and_weapons_would_in_a_mass_battle() {
    let men = [
        (r#"weapon: "sword", armor: "chain""#, 2.0),
        (r#"weapon: "pike", armor: "chain""#, 2.0 + 1.0),
        (r#"missile: "longbow", armor: "leather""#, 1.0 + 4.0),
        (r#"missile: "light-crossbow", armor: "plate""#, 2.5 + 1.5),
        (r#"weapon: "lance", armor: "plate", mount: "horse""#, 5.0),
    ];
    for (arms, points) in men {
        let band = army(&format!("figures: [(name: \"Hugh\", {arms})]")).unwrap();
        assert_eq!(band.validate_alone(Scale::Skirmish).scenario.points(Side::Red), points, "{arms}");
    }
}

#[test]
fn troop_names_in_any_case_or_spelling_give_the_same_armies() {
    let units = |text: &str| load(text).unwrap().units;
    assert_eq!(
        units(&GOOD.replace("heavy-foot", "ARMOURED_FOOT").replace("light-horse", "Light Horses")),
        units(&GOOD.replace("heavy-foot", "armored-foot"))
    );
}

#[test]
fn each_limit_is_named_when_it_is_passed() {
    let many = |line: &str, times: usize| line.repeat(times);
    let added = |list: &str, line, times| GOOD.replace(list, &format!("{list}{}", many(line, times)));
    let hill = r#"(kind: "hill", shape: Oval(at: (1, 1), size: (1, 1))),"#;
    let faults = [
        (added("terrain: [", hill, 500), "up to 500 pieces of terrain"),
        (GOOD.replace(WOODS, &format!("Polygon([{}])", many("(1, 2), (3, 4),", 251))), "from 3 to 500"),
        (added("red: (units: [", r#"(troops: "hero", at: (1, 1), facing: 0),"#, 1000), "from 0 to 1000"),
        (GOOD.replace("name: \"Test\"", &format!("name: \"{}\"", many("x", 101))), "from 0 to 100"),
        (GOOD.replace("turns: 6", "turns: 1001"), "from 1 to 1000"),
    ];
    for (text, limit) in faults {
        assert!(load(&text).is_err_and(|error| error.contains(limit) && error.len() < 1000), "{limit}");
    }
    let nested = Army::load(&Source::new("deep.ron", &format!("Army(units: {})", many("[", 100_000))));
    assert!(nested.is_err_and(|error| error.to_string().contains("nested up to 64 deep")));
}

#[test]
fn twenty_thousand_figures_are_well_within_the_limit() {
    let unit = |x, y| format!(r#"(troops: "levies", figures: 1000, files: 35, at: ({x}, {y}), facing: 0),"#);
    let army = |y: u32| (0..10).map(|at| unit(20 + 40 * at, y)).collect::<String>();
    let text = format!(
        r#"(name: "", table: (width: 400, depth: 400), turns: 1, red: (units: [{}]), blue: (units: [{}]))"#,
        army(50),
        army(300)
    );
    assert_eq!(load(&text).unwrap().figures(), 20_000);
}

#[test]
fn a_troop_type_that_the_rules_cannot_play_is_refused() {
    let faults = [
        ("light-catapult", "HurlsRocks((range: 10, burst: 2))", "only one of Engine"),
        (
            "hero",
            "Fantastic((counts_as: 12, dies_to: AtOnce(12), man_to_man: true))",
            "counts_as must be from 0 to 8",
        ),
        ("giant", "Fantastic((counts_as: 1, dies_to: Nothing, blasted: SavesOn(-9)))", "from 1 to 13"),
        (
            "hero",
            "MayRide((class: LightHorse, pace: (march: 12, road: 9999999, charge: 12)))",
            "its road bonus",
        ),
        ("heavy-foot", "Armed(Lance, Plate)", "only a creature is Armed"),
    ];
    for (like, ability, cause) in faults {
        let own = format!(r#"turns: 6, troops: [(name: "mine", like: "{like}", abilities: [{ability}])],"#);
        assert!(
            load(&GOOD.replace("turns: 6,", &own)).is_err_and(|error| error.contains(cause)),
            "{ability}"
        );
    }
}

#[test]
fn slips_that_do_no_harm_are_warned_of_and_the_battle_loads() {
    let warnings = |text: &str| load(text).unwrap().warnings();
    assert_eq!(warnings(GOOD), [""; 0]);
    assert_eq!(warnings(&GOOD.replace("\"Test\"", "\" \"")), ["The battle has no name"]);
    assert_eq!(
        warnings(&GOOD.replace("turns: 6", "format: 0, turns: 6")),
        ["There is no format 0, so this is read as format 1"]
    );
    assert_eq!(
        warnings(&GOOD.replace("(units:", "(name: \"Guelphs\", units:")),
        ["Both armies are called Guelphs"]
    );
}

fn faults(text: &str) -> Vec<(usize, String)> {
    let error = Scenario::load(&Source::new("test.ron", text)).unwrap_err();
    error.faults().iter().map(|fault| (fault.line.unwrap(), fault.cause.clone())).collect()
}

#[track_caller]
fn assert_all_named(text: &str, expected: &[(usize, &str)]) {
    let found = faults(text);
    let is_named =
        |(line, words): &(usize, &str)| found.iter().any(|it| it.0 == *line && it.1.contains(words));
    assert!(found.len() == expected.len() && expected.iter().all(is_named), "{found:#?}");
}

#[test]
fn one_run_names_every_fault_and_takes_everyday_words() {
    let slips = include_str!("../../tests/cases/three-slips.ron");
    assert_all_named(slips, &[(4, "overlaps"), (5, "did you mean \"heavy-foot\""), (5, "on this table")]);
    let text = GOOD
        .replace("figures: 12", "figurs: 12")
        .replace("woods", "wods")
        .replace("figures: 4", "figures: 4\"");
    assert_all_named(&text, &[(7, "\"woods\""), (11, "\"figures\""), (15, "inch mark")]);
    let cavalry = load(include_str!("../../tests/cases/heavy-cavalry.ron")).unwrap();
    assert_eq!(cavalry.units[0].troop.name, "heavy-horse");
    assert_all_named(&GOOD.replace("light-horse", "cavalry"), &[(15, "medium-horse")]);
}

#[test]
fn a_misplaced_quote_is_named_at_its_own_line() {
    assert_all_named(include_str!("../../tests/cases/curly-quotes.ron"), &[(2, "curly quotes")]);
    assert_all_named(include_str!("../../tests/cases/inch-mark.ron"), &[(2, "inch mark")]);
    assert_all_named(&GOOD.replace("\"Test\"", "\"Test"), &[(2, "no closing quote")]);
    assert_all_named(&GOOD.replace("\"the well\"", "\"the well"), &[(9, "no closing quote")]);
    assert_all_named(&GOOD.replace("\"Test\"", "\"A 6\" wall\""), &[(2, "inch mark")]);
    assert_eq!(load(&GOOD.replace("Test", "Odo’s “last” stand")).unwrap().file.name, "Odo’s “last” stand");
}

#[test]
fn a_field_may_have_its_british_spelling() {
    let with =
        |field: &str| load(&GOOD.replace("figures: 8", &format!("figures: 8, {field}: \"full\""))).unwrap();
    assert!(with("armour") == with("armor"));
}

#[test]
fn a_wall_keeps_its_corners() {
    let yard = load(include_str!("../../tests/cases/square-wall.ron")).unwrap();
    let is_wall = |at: (f64, f64)| yard.ground.features[0].region.distance_to(at.into()) == 0.0;
    assert_eq!([(18.0, 6.0), (18.0, 18.0), (6.0, 18.0), (16.5, 7.5)].map(is_wall), [true, true, true, false]);
}

#[test]
fn men_become_figures_at_the_scale() {
    let figures = |scale| {
        load(&GOOD.replace("turns: 6", &format!("turns: 6, scale: {scale}")).replace("figures: 8", "men: 40"))
    };
    assert_eq!([5, 10, 20].map(|scale| figures(scale).unwrap().units[1].figures), [8, 4, 2]);
    assert!(figures(7).unwrap_err().contains("5, 10"));
}

#[test]
fn a_fault_in_a_story_is_named_with_its_line() {
    let faults = [
        (
            "red: (",
            "red: (goals: [Hold(objective: \"the wel\", turns: 2)], ",
            10,
            "did you mean \"the well\"",
        ),
        ("red: (", "red: (goals: [Hold(objective: \"the well\", turns: 7)], ", 10, "from 1 to 6"),
        ("red: (", "red: (goals: [Kill(\"Odo\")], ", 10, "unit of Blue's"),
        ("red: (", "red: (goals: [Leave(edge: \"up\", percent: 50)], ", 10, "north"),
        ("red: (", "red: (reinforcements: [(name: \"help\")], ", 10, "nobody `arrives` with \"help\""),
        ("figures: 8", "figures: 8, arrives: \"help\"", 12, "no `reinforcements`"),
        ("figures: 8", "figures: 8, hidden: true", 12, "woods or brush"),
        ("figures: 8", "figures: 8, under: \"1st Heavy Foot\"", 12, "is not a commander"),
        ("figures: 8", "figures: 8, including: [(troops: \"knights\", figures: 2)]", 12, "bases differ"),
    ];
    assert_faults(GOOD, &faults);
}
