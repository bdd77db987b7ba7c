use assert_cmd::Command;
use serde_json::json;

use crate::{json, sandtable};

/// Checks for exit code 1 or 2, and gives the message.
#[track_caller]
pub fn failure(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)) && !message.contains("panicked"), "{message}");
    message
}

#[test]
fn list_names_the_stock_battles_and_lessons() {
    let list = json(&mut sandtable("list"));
    let names = |kind: &str| {
        list[kind]
            .as_array()
            .unwrap()
            .iter()
            .map(|each| each["name"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        names("scenarios"),
        "first-battle the-ford wizards-field even-field five-hosts pike-and-shot ten-thousand clearing \
         bandit-camp tower-stair road-ambush even-skirmish dragons-hoard night-raid dungeon-door horde \
         hastings liegnitz courtrai bannockburn agincourt elder-wood brought-to-bay stockade bodenburg dwarf-wall \
         village rearguard convoy"
    );
    assert!(
        (1..4).all(|battle| (140..=160).contains(&list["scenarios"][battle]["figures"].as_u64().unwrap()))
    );
    assert_eq!([7, 8, 15].map(|battle| &list["scenarios"][battle]["figures"]), [4, 24, 5000]);
    assert_eq!(
        names("lessons"),
        "clearing sword-and-pike high-ground first-or-last split-move pass-through-fire charge-continuation \
         catapult-scatter lightning-bolt post-melee-morale surprise initiative-ties \
         initiative-through-the-editions morale-through-the-ages armor-models war-round escalade breach"
    );
}

#[test]
fn the_computer_uses_the_skirmish_rules_and_beats_the_baselines() {
    for (battle, rules) in [
        ("road-ambush", &["unhorsing", "split-move-fire", "charge-continuation", "parry"][..]),
        // A captain seldom lets another reach his archers.
        ("bandit-camp --players rush,captain", &["refuse-melee"]),
        ("tower-stair", &["door", "berserker", "pass-through-fire", "first-blow", "excess-casualties"]),
    ] {
        let tally = json(&mut sandtable(&format!("simulate {battle} --games 12")));
        assert!(rules.iter().all(|rule| tally["rules_used"][rule].as_u64() > Some(0)), "{tally}");
    }
    for baseline in ["rush", "random"] {
        let wins = |players: String, side: usize| {
            json(&mut sandtable(&format!("simulate bandit-camp --games 8 --players {players}")))["wins"][side]
                .as_u64()
                .unwrap()
        };
        assert!(
            wins(format!("captain,{baseline}"), 0) + wins(format!("{baseline},captain"), 1) >= 12,
            "{baseline}"
        );
    }
}

#[test]
fn odds_duel_gives_the_rules_first_and_third_examples() {
    let duel =
        json(&mut sandtable("odds duel --attacker sword/chain-shield --defender Pike/Leather --charge"));
    assert_eq!(
        [
            &duel["attacker"]["needs"],
            &duel["attacker"]["blows"],
            &duel["defender"]["needs"],
            &duel["defender"]["blows"]
        ],
        [8, 3, 8, 1]
    );
    assert_eq!(duel["first_blow"], json!(["defender", "attacker"]));
    assert!(
        (duel["attacker"]["wins"].as_f64().unwrap() + duel["defender"]["wins"].as_f64().unwrap() - 1.0).abs()
            < 1e-9
    );
    let rider = json(&mut sandtable(
        "odds duel --attacker lance/plate-shield --defender sword/chain-shield --charge",
    ));
    assert_eq!(
        [&rider["attacker"]["needs"], &rider["defender"]["needs"], &rider["defender"]["blows"]],
        [5, 12, 2]
    );
    let rear = json(&mut sandtable(
        "odds duel --attacker sword/none --defender pike/leather --from rear --rule extra-blows=off",
    ));
    assert_eq!(
        [&rear["attacker"]["needs"], &rear["attacker"]["blows"], &rear["defender"]["blows"]],
        [7, 1, 0]
    );
}

#[test]
fn a_lesson_runs_with_no_window() {
    let lesson = json(sandtable("lesson clearing").env_remove("DISPLAY"));
    let rules: Vec<_> =
        lesson["events"].as_array().unwrap().iter().map(|event| event["rule"].as_str().unwrap()).collect();
    let mut later = rules.iter();
    let story = [
        "initiative",
        "charge",
        "pass-through-fire",
        "refuse-melee",
        "first-blow",
        "excess-casualties",
        "charge-continuation",
    ];
    assert!(story.iter().all(|rule| later.any(|later| later == rule)), "{rules:?}");
    assert_eq!(json(&mut sandtable("check lessons/high-ground.ron"))["files"][0]["kind"], "lesson");
}

#[test]
fn render_draws_stills_and_films_with_no_display() {
    let folder = tempfile::tempdir().unwrap();
    let render = |subject: &std::ffi::OsStr, name: &str| {
        let file = folder.path().join(name);
        sandtable("render --width 400")
            .arg(subject)
            .arg("-o")
            .arg(&file)
            .env_remove("DISPLAY")
            .assert()
            .success();
        std::fs::read(file).unwrap()
    };
    let png = render("tower-stair".as_ref(), "tower.png");
    assert_eq!((&png[1..4], &png[16..20]), (&b"PNG"[..], &400_u32.to_be_bytes()[..]));

    let (scenario, save) = (folder.path().join("odd.ron"), folder.path().join("save.ron"));
    std::fs::write(
        &scenario,
        include_str!("../../scenarios/clearing.ron").replace("\"Archer\"", "\"<b>&Co\""),
    )
    .unwrap();
    assert!(
        String::from_utf8(render(scenario.as_ref(), "odd.svg")).unwrap().contains(">&lt;b&gt;&amp;Co</text>")
    );
    sandtable("simulate").arg(&scenario).arg("--save").arg(&save).assert().success();
    assert_ne!(render(save.as_ref(), "end.png"), render(scenario.as_ref(), "start.png"));

    for (subject, fewest) in [("clearing".as_ref(), 27), (save.as_os_str(), 8)] {
        let gif = render(subject, "film.gif");
        let mut frames = gif::DecodeOptions::new().read_info(&gif[..]).unwrap();
        let mut held = 0;
        while let Some(frame) = frames.read_next_frame().unwrap() {
            held += usize::from(frame.delay > 50);
        }
        assert!(held >= fewest && gif.len() < 2_000_000, "{held} captions in {} bytes", gif.len());
    }
}

#[test]
fn the_computer_uses_all_five_mechanics_and_most_games_have_a_winner() {
    let shared = ["split-move-fire", "pass-through-fire", "charge-continuation", "catapult-scatter"];
    for (battle, own) in [("the-ford", &[][..]), ("wizards-field", &["lightning-bolt", "fireball"])] {
        let tally = json(&mut sandtable(&format!("simulate {battle} --games 20")));
        for rule in shared.iter().chain(own) {
            assert!(tally["rules_used"][rule].as_u64() > Some(0), "{rule} is never used in {battle}");
        }
        let [red, blue, draws] =
            [&tally["wins"][0], &tally["wins"][1], &tally["draws"]].map(|count| count.as_u64().unwrap());
        assert!(red + blue + draws == 20 && red + blue > 10, "{tally}");
    }
}

#[test]
fn a_simulation_is_the_same_on_any_number_of_threads_and_differs_by_seed_or_rule() {
    let digest = |more: &str| {
        json(&mut sandtable(&format!("simulate first-battle --games 6 {more}")))["digest"].clone()
    };
    assert_eq!(digest("--threads 1"), digest("--threads 3"));
    assert_ne!(digest(""), digest("--seed 2"));
    assert_ne!(digest(""), digest("--rule impetus=off"));
    assert_eq!(json(&mut sandtable("simulate the-ford --games 3 --turns 1 --players hold,rush"))["turns"], 3);
}

#[test]
fn a_simulated_battle_saves_checks_replays_and_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("battle.ron");
    sandtable("simulate wizards-field --rule rounds=repeat --save").arg(&save).assert().success();
    sandtable("check").arg(&save).assert().success();
    let replay = json(sandtable("replay --verify").arg(&save));
    let events = replay["events"].as_array().unwrap();
    assert_eq!([&events[1]["rule"], &events[events.len() - 1]["rule"]], ["initiative", "victory"]);
}

#[test]
fn a_save_under_any_rule_system_opens_as_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("battle.ron");
    for battle in [
        "first-battle --rule sequence=war-round",
        "first-battle --rule morale=day-of-battle-advanced",
        "dungeon-door",
        "five-hosts --rule sequence=simultaneous",
    ] {
        sandtable(&format!("simulate {battle} --turns 4 --force --save")).arg(&save).assert().success();
        sandtable("replay --verify").arg(&save).assert().success();
    }
    for kept in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves")).unwrap() {
        let kept = kept.unwrap().path();
        if kept.is_file() {
            sandtable("replay --verify").arg(kept).assert().success();
        }
    }
}

#[test]
fn roll_referees_the_books_melee() {
    // Thirty dice with eight kills, five with two, and a morale die of 3.
    let dice = ["5,".repeat(8), "1,".repeat(22), "6,6,1,1,1,3".to_owned()].concat();
    let round = json(&mut sandtable(&format!(
        "roll melee --attacker heavy-horse:10 --defender Heavy_Foot:20 --dice {dice}"
    )));
    assert_eq!(
        [
            &round["attacker"]["kills"],
            &round["attacker"]["morale"],
            &round["defender"]["kills"],
            &round["defender"]["morale"]
        ],
        [8, 90, 2, 64]
    );
    assert_eq!(round["outcome"], "defender-back");
    let rear = json(&mut sandtable(
        "roll melee --attacker heavy-foot:1 --defender heavy-foot:1 --from rear --charge --dice 1,5",
    ));
    assert_eq!(rear["outcome"], "defender-destroyed");
}

#[test]
fn roll_takes_ranks_and_the_light_as_a_battle_does() {
    // Five a side are in contact, with a die each that kills on 6. Then 2 fewer lost × 4, 7 more left and 20 × 5.
    let troops =
        "roll melee --attacker heavy-foot:20 --defender heavy-foot:15 --attacker-files 5 --defender-files 5";
    let round = json(&mut sandtable(&format!(
        "{troops} --rule morale-depth=whole-unit --dice 6,6,1,1,1,1,1,1,1,1,4"
    )));
    assert_eq!([&round["attacker"]["morale"], &round["defender"]["morale"]], [115, 65]);
    let dark = json(&mut sandtable(&format!("{troops} --rule light=night")));
    assert_eq!([&dark["attacker"]["dice"], &dark["defender"]["dice"]], [&json!([]); 2]);
    let host = json(&mut sandtable("roll melee --attacker heavy-foot:10000 --defender heavy-foot:3000"));
    assert_eq!(host["attacker"]["dice"].as_array().unwrap().len(), 10_000);
}

#[test]
fn check_warns_of_a_night_with_no_light_and_generate_gives_torches() {
    let warnings = &json(&mut sandtable("check tests/cases/night-no-fight.ron"))["files"][0]["warnings"];
    assert!(warnings[0].as_str().unwrap().contains("no light"), "{warnings}");
    let made = json(&mut sandtable("generate --seed 1 --period crusade --rule light=night"));
    assert!(made["scenario"].as_str().unwrap().contains("torches"));
}

#[test]
fn roll_referees_a_volley() {
    assert_eq!(
        json(&mut sandtable("roll missile --shooters archers:13 --target half --dice 4,1"))["kills"],
        5
    );
}

#[test]
fn bad_input_gets_a_message_that_names_the_cause() {
    for (words, cause) in [
        ("simulate the-fjord", "did you mean \"the-ford\""),
        ("simulate no/such.ron", "no/such.ron: cannot be read"),
        ("simulate the-ford --games 0", "--games"),
        ("simulate the-ford --seeds 9..3", "first seed comes after"),
        ("simulate the-ford --seeds 9", "FIRST..LAST"),
        ("simulate the-ford --players human,hold", "needs computer players"),
        ("simulate the-ford --players captain", "Red's player and Blue's"),
        ("simulate the-ford --rule fatigue=maybe", "the choices are on, off"),
        ("simulate the-ford --rule fatigue", "NAME=VALUE"),
        ("replay the-ford", "not a save"),
        ("generate --points 7", "for 50 to 5000 points a side, not 7"),
        ("generate --points NaN", "not NaN"),
        ("generate --period crusade --red mongls", "did you mean \"mongols\""),
        ("lesson clearin --json", "did you mean \"clearing\""),
        ("lesson clearing --json --rule parry=maybe", "the choices are on, off"),
        ("simulate lessons/clearing.ron", "is a lesson"),
        ("render the-ford -o table.bmp", "must end in .png, .svg or .gif"),
        ("render the-ford -o table.gif", "nothing has happened"),
        ("odds duel --attacker sword --defender pike/leather", "WEAPON/ARMOR"),
        ("odds duel --attacker sword/bronze --defender pike/leather", "no armor called \"bronze\""),
        ("check Cargo.toml", "Cargo.toml:1:"),
        ("roll missile --shooters knights:4 --target half", "Knights have no bows"),
        (
            "roll missile --shooters archers:13 --target half --dice 4",
            "--dice gives 1, but this takes 2 dice",
        ),
        ("roll missile --shooters archers:4 --target half --dice 7", "7 is not in 1..=6"),
        ("roll melee --attacker knights:0 --defender levies:4", "from 1 to"),
        ("roll melee --attacker knights:4 --defender pikemen:9 --charge", "cannot charge"),
        ("roll melee --attacker knights:4 --defender levies:9 --attacker-files 5", "from 1 to the 4 figures"),
        ("odds melee --attacker hero:1 --defender levies:9 --attacker-files 1", "for troops in ranks"),
        ("odds melee --attacker knights:4 --defender levies:9 --rule parry=off", "parry=off has no effect"),
        (
            "roll melee --attacker knights:4 --defender levies:9 --rule impetus=off",
            "impetus=off has no effect",
        ),
        ("roll melee --attacker knights:4 --defender levies:9 --charge --rule light=night", "in the dark"),
        ("roll missile --shooters archers:4 --target half --rule fatigue=off", "fatigue=off has no effect"),
        (
            "odds duel --attacker dagger/none --defender pike/none --rule extra-blows=off --rule preset=book",
            "put the preset first",
        ),
    ] {
        let message = failure(&mut sandtable(words));
        assert!(message.contains(cause), "{words}: {message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_game_says_so_and_offers_to_simulate() {
    for words in ["", "play the-ford"] {
        let message = failure(sandtable(words).env_remove("DISPLAY"));
        assert!(
            message.contains("sandtable simulate")
                && (message.contains("no display") || !cfg!(feature = "gui")),
            "{message}"
        );
    }
}

#[test]
fn odds_fantasy_reads_the_table_both_ways() {
    // A hero needs 9 against an ogre, which needs 8 against him. Equal drives back, and over kills.
    let odds = json(&mut sandtable("odds fantasy --attacker hero --defender ogres"));
    let ways = |who: &str, what: &str| (odds[who][what].as_f64().unwrap() * 36.0).round();
    assert_eq!(
        [
            ways("attacker", "kills"),
            ways("attacker", "drives_back"),
            ways("defender", "kills"),
            ways("defender", "drives_back")
        ],
        [6.0, 4.0, 10.0, 5.0]
    );
}

#[test]
fn odds_are_exact_for_a_melee_a_volley_and_scatter() {
    let near = |value: &serde_json::Value, wanted: f64| {
        assert!((value.as_f64().unwrap() - wanted).abs() < 1e-9, "{value}")
    };
    // One die each, killing on 6.
    let even = json(&mut sandtable("odds melee --attacker light-foot:1 --defender light-foot:1"));
    assert_eq!([&even["attacker"]["dice"], &even["defender"]["kills_on"]], [1, 6]);
    near(&even["attacker"]["mean_kills"], 1.0 / 6.0);
    for (outcome, throws) in
        [("fights-on", 25.0), ("attacker-destroyed", 5.0), ("both-destroyed", 1.0), ("defender-routs", 0.0)]
    {
        near(&even["outcomes"][outcome], throws / 36.0);
    }
    let harmless = json(&mut sandtable("odds melee --attacker medium-horse:1 --defender pikemen:1"));
    near(&harmless["outcomes"]["fights-on"], 1.0);

    // Seven kill 2 on 1 to 3, and 3 on 4 to 6.
    near(&json(&mut sandtable("odds missile --shooters archers:7 --target half"))["mean_kills"], 2.5);

    // The higher die is the miss, and a tie is on target.
    let scatter = json(&mut sandtable("odds scatter"));
    for (miss, throws) in [("-6", 5.0), ("-1", 0.0), ("0", 6.0), ("2", 1.0), ("6", 5.0)] {
        near(&scatter["miss"][miss], throws / 36.0);
    }
}

#[test]
fn runs_over_two_ranges_of_seeds_add_up_to_the_whole() {
    let [whole, first, second] = ["--seed 3 --games 8", "--seeds 3..5", "--seeds 6..10"]
        .map(|seeds| json(&mut sandtable(&format!("simulate first-battle {seeds}"))));
    for key in ["/games", "/wins/0", "/wins/1", "/draws", "/turns", "/units/0/lost", "/units/5/lost"] {
        let count = |run: &serde_json::Value| run.pointer(key).unwrap().as_u64().unwrap();
        assert_eq!(count(&whole), count(&first) + count(&second), "{key}");
    }
    let digest = |run: &serde_json::Value| u64::from_str_radix(run["digest"].as_str().unwrap(), 16).unwrap();
    assert_eq!(digest(&whole), digest(&first).wrapping_add(digest(&second)));
    let number = |key: &str| whole.pointer(key).unwrap().as_f64().unwrap();
    assert_eq!(
        [number("/win_rates/0/rate"), number("/units/1/mean_lost")],
        [number("/wins/0") / 8.0, number("/units/1/lost") / 8.0]
    );
    assert!(number("/win_rates/0/high") - number("/win_rates/0/low") > 0.3, "eight games prove little");
}

#[test]
fn a_replay_gives_the_computers_reasons_when_asked() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("battle.ron");
    sandtable("simulate first-battle --players recruit,captain --save").arg(&save).assert().success();
    assert_eq!(json(sandtable("replay").arg(&save))["reasons"], json!([]));
    let reasons = json(sandtable("replay --reasons").arg(&save))["reasons"].to_string();
    assert!(reasons.contains("Blue Archers: ") && reasons.contains("Red Heavy Horse: "), "{reasons}");
}

#[test]
fn the_odds_of_morale_and_armor_are_the_worked_examples() {
    let near = |value: &serde_json::Value, expected: f64| (value.as_f64().unwrap() - expected).abs() < 1e-9;
    let morale = json(&mut sandtable("odds morale --score 7 --grade 10 --lost 2 --with outflanked"));
    assert!(near(&morale["moldvay"]["holds"], 21.0 / 36.0) && near(&morale["denning"]["holds"], 22.0 / 36.0));
    assert!(morale["day-of-battle"]["total"] == 3 && near(&morale["day-of-battle"]["fails"], 1.0));
    assert!(near(&json(&mut sandtable("odds morale --score 7 --rule morale=denning"))["holds"], 22.0 / 36.0));
    let chosen = json(&mut sandtable("odds armor --weapon sword --armor chain --rule armor=penetration"));
    assert!(near(&chosen["mean_damage"], 1.0));
    let sword = &json(&mut sandtable("odds armor --weapon sword"))["armor"]["chain"];
    assert!(near(&sword["penetration"]["mean_damage"], 1.0), "{sword}");
}

#[test]
fn compare_plays_each_value_of_a_rule_or_says_why_not() {
    let compared = json(&mut sandtable("compare clearing --vary sequence --games 3 --seed 5"));
    let alone = json(&mut sandtable("simulate clearing --games 3 --seed 5 --rule sequence=individual"));
    let [.., individual, war_round] = &compared["results"].as_array().unwrap()[..] else {
        panic!("{compared}")
    };
    let reds = individual["winners"].as_array().unwrap().iter().filter(|winner| *winner == "red").count();
    assert_eq!(alone["wins"][0], reds);
    assert_eq!([&individual["wins"], &individual["draws"]], [&alone["wins"], &alone["draws"]]);
    assert!(war_round["refused"].as_str().unwrap().contains("only for mass battles"));
}

#[test]
fn generate_writes_the_same_good_scenario_for_a_seed_and_takes_an_army_file() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, army] = ["first.ron", "second.ron", "army.ron"].map(|name| folder.path().join(name));
    for file in [&first, &second] {
        sandtable("generate --points 120 --seed 9 -o").arg(file).assert().success();
    }
    assert_eq!(std::fs::read(&first).unwrap(), std::fs::read(&second).unwrap());
    assert_eq!(json(sandtable("simulate").arg(&first))["games"], 1);
    std::fs::write(&army, r#"Army(name: "Mine", budget: 60, units: [(troops: "pikemen", figures: 20)])"#)
        .unwrap();
    assert_eq!(json(sandtable("check").arg(&army))["files"][0]["kind"], "army");
    let made = json(sandtable("generate --seed 1 --objective hold-the-hill --blue french --red").arg(&army));
    assert_eq!(made["armies"][0], json!({ "name": "Mine", "points": 60.0 }));
    assert_eq!(made["armies"][1]["name"], "The French");
}

#[test]
fn the_licenses_go_with_the_program() {
    let notices = json(&mut sandtable("licenses"));
    assert!(
        ["Font: DejaVu", "Crate: bevy "].iter().all(|it| notices["notices"].as_str().unwrap().contains(it))
    );
}

#[test]
fn output_that_nobody_reads_is_not_a_panic() {
    for (words, code) in
        [("list", 0), ("simulate the-fjord", 1), ("check scenarios/clearing.ron no-such.ron", 1)]
    {
        let closed = std::io::pipe().unwrap().1;
        let mut command = std::process::Command::new(crate::PROGRAM);
        command.args(words.split(' ')).stdout(closed.try_clone().unwrap()).stderr(closed);
        assert_eq!(command.status().unwrap().code(), Some(code), "{words}");
    }
}
