//! `campaign`, and campaigns in `list`, `check` and `export`.

use crate::{json, sandtable};

#[test]
fn computers_play_a_campaign_whose_save_is_checked_and_exported() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| {
        let mut command = sandtable(words);
        command.current_dir(&folder);
        command
    };
    let played = json(&mut run("campaign free-company --seed 3 --save a.ron"));
    assert_eq!(played["games"], 1);
    assert_eq!(played["wins"][0].as_u64().unwrap() + played["wins"][1].as_u64().unwrap(), 1);
    assert!((5..=12).contains(&played["battles"].as_u64().unwrap()));
    assert_eq!(json(&mut run("campaign free-company --games 1 --seed 3")), played);
    run("campaign free-company --games 1 --save a.ron").assert().code(1);
    assert_eq!(json(&mut run("check a.ron borderland"))["files"][1]["kind"], "campaign");
    assert!(json(&mut run("export a.ron -o a.html"))["bytes"].as_u64().unwrap() > 100_000);
}

#[test]
fn campaigns_are_listed_and_are_not_taken_for_battles() {
    let listed = json(&mut sandtable("list"));
    assert_eq!([0, 1].map(|at| &listed["campaigns"][at]["name"]), ["free-company", "borderland"]);
    for (words, cause) in [
        ("simulate campaigns/borderland.ron", "is a campaign"),
        ("campaign scenarios/clearing.ron --games 1", "is not a campaign"),
        ("campaign borderland --games 1 --players human,captain", "needs computer players"),
        ("campaign borderlnd --games 1", "borderland"),
    ] {
        let error = sandtable(words).assert().code(1).get_output().stderr.clone();
        assert!(String::from_utf8(error).unwrap().contains(cause), "{words}");
    }
}
