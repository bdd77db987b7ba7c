use assert_cmd::Command;
use serde_json::json;

use crate::{json, sandtable};

/// Checks for exit code 1 or 2, and gives the message.
#[track_caller]
fn failure(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)) && !message.contains("panicked"), "{message}");
    message
}

#[test]
fn list_names_the_stock_battles() {
    let list = json(&mut sandtable("list"));
    let scenarios = list["scenarios"].as_array().unwrap();
    assert!(scenarios.iter().map(|battle| &battle["name"]).eq([
        "first-battle",
        "the-ford",
        "wizards-field",
        "even-field"
    ]));
    assert!(scenarios[1..].iter().all(|battle| (140..=160).contains(&battle["figures"].as_u64().unwrap())));
    assert_eq!(list["lessons"], json!([]));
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
        ("simulate the-ford --players human,hold", "needs computer players"),
        ("simulate the-ford --players captain", "Red's player and Blue's"),
        ("simulate the-ford --rule fatigue=maybe", "the choices are on, off"),
        ("simulate the-ford --rule fatigue", "NAME=VALUE"),
        ("replay the-ford", "not a save"),
        ("check Cargo.toml", "Cargo.toml:1:"),
        ("roll missile --shooters knights:4 --target half", "Knights have no bows"),
        (
            "roll missile --shooters archers:13 --target half --dice 4",
            "--dice gives 1, but this takes 2 dice",
        ),
        ("roll missile --shooters archers:4 --target half --dice 7", "7 is not in 1..=6"),
        ("roll melee --attacker knights:0 --defender levies:4", "from 1 to"),
        ("roll melee --attacker knights:4 --defender pikemen:9 --charge", "cannot charge"),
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
