//! `roll joust` and `joust`.

use serde_json::{Value, json};

use crate::command_line::failure;
use crate::{json, sandtable};

fn roll(red: &str, blue: &str) -> Value {
    json(&mut sandtable(&format!("roll joust --red {red} --blue {blue}")))
}

fn both(result: &Value, key: &str) -> Value {
    json!([result["red"][key], result["blue"][key]])
}

#[test]
fn roll_joust_gives_the_rules_first_three_examples() {
    let first = roll(
        "helm/shield-low,chief-pale/lean-left,fess-pale/steady-seat",
        "dexter-chief/steady-seat,fess-pale/steady-seat,fess-pale/steady-seat",
    );
    assert_eq!(both(&first, "results"), json!([["H", "B", "BU"], ["M", "B", "BU"]]));
    for (result, scores, winner) in [
        (first, [21, 18], "red"),
        (roll("chief-pale/steady-seat", "fess-pale/shield-low"), [20, 9], "red"),
        (roll("FP/5", "Helm/4"), [19, 20], "blue"),
    ] {
        assert_eq!((both(&result, "score"), both(&result, "unhorsed")), (json!(scores), json!([true, true])));
        assert_eq!(result["winner"], winner);
    }
}

#[test]
fn roll_joust_has_no_winner_in_a_draw_or_before_the_end_and_says_who_is_held() {
    let (drawn, begun) = (roll("fp/4", "fp/4"), roll("helm/6", "dc/4"));
    assert_eq!(json!([drawn["winner"], drawn["over"]]), json!([null, true]));
    assert_eq!(
        json!([begun["winner"], begun["over"], both(&begun, "held")]),
        json!([null, false, [false, true]])
    );
    let text = sandtable("roll joust --red helm/6 --blue dc/4").output().unwrap().stdout;
    let text = String::from_utf8(text).unwrap();
    for words in ["Helm against steady seat: H", "Red leads, 3 to 0", "Blue must take the steady seat"] {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_bad_joust_is_refused_with_the_cause_and_the_place() {
    for (words, expected) in [
        (
            "roll joust --red helm/lean-left --blue fp/4",
            "--red, ride 1: aiming at the helm does not allow lean-left",
        ),
        ("roll joust --red helm/6,fp/4 --blue dc/4,fp/6", "ride 2: Blue broke his lance or lost his helm"),
        (
            "roll joust --red fp/4 --blue fess-pail/4",
            "--blue, ride 1: there is no aim called \"fess-pail\"; did you",
        ),
        ("roll joust --red fp/7 --blue fp/4", "--red, ride 1: there is no position called \"7\""),
        ("roll joust --red sf/4, --blue sf/4,sf/4", "--red, ride 2: write it as AIM/POSITION"),
        ("roll joust --red sf/4,sf/4 --blue sf/4", "--red gives 2 rides and --blue gives 1"),
        ("roll joust --red fp/4,fp/4 --blue fp/4,fp/4", "ride 2: the joust is over"),
        (
            "roll joust --red sf/4,sf/4,sf/4,sf/4 --blue sf/4,sf/4,sf/4,sf/4",
            "ride 4: a joust has only 3 rides",
        ),
        ("roll joust --red fp/4", "--blue"),
        ("joust --players human,captain", "a human jousts in the window"),
        ("joust --players captain,rush", "rush does not joust"),
        ("joust --players captain", "such as captain,recruit"),
        ("joust --games 0", "--games"),
    ] {
        let message = failure(&mut sandtable(words));
        assert!(message.contains(expected), "{words}: {message}");
    }
}

#[test]
fn joust_plays_each_level_as_the_rules_fifth_example_says() {
    for (players, expected) in [
        ("captain,recruit", [0.793, 0.170, 0.037]),
        ("random,general", [0.170, 0.793, 0.037]),
        ("marshal,captain", [0.4345, 0.4345, 0.131]),
    ] {
        let tally = json(&mut sandtable(&format!("joust --games 20000 --players {players}")));
        let counts =
            [&tally["wins"][0], &tally["wins"][1], &tally["draws"]].map(|count| count.as_f64().unwrap());
        assert_eq!((&tally["games"], counts.iter().sum()), (&json!(20000), 20000.0));
        let is_near = |(count, share): (f64, f64)| (count / 20000.0 - share).abs() < 0.015;
        assert!(counts.into_iter().zip(expected).all(is_near), "{players}: {tally}");
    }
}

#[test]
fn joust_counts_its_seeds_up_so_that_runs_add_together() {
    let wins = |words| json(&mut sandtable(&format!("joust {words}")))["wins"][0].as_u64().unwrap();
    assert_eq!(wins("--seed 0 --games 500"), wins("--seed 0 --games 200") + wins("--seed 200 --games 300"));
    assert_eq!(json(&mut sandtable("joust --seed 18446744073709551615 --games 2"))["seeds"][1], 0);
}
