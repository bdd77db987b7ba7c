//! The program as it is installed, and what it does to files when things go wrong.

use sandtable::{Player, Scenario, Side};

use crate::{json, sandtable};

#[test]
fn it_has_a_version_completions_and_examples_that_run_from_any_folder() {
    let folder = tempfile::tempdir().unwrap();
    let output = |words: &str| {
        String::from_utf8(
            sandtable(words).current_dir(&folder).assert().success().get_output().stdout.clone(),
        )
        .unwrap()
    };
    assert_eq!(output("--version").trim(), concat!("sandtable ", env!("CARGO_PKG_VERSION")));
    assert!(
        ["bash", "zsh", "fish"]
            .iter()
            .all(|shell| output(&format!("completions {shell}")).contains("simulate"))
    );
    let help = output("--help");
    let examples: Vec<_> = help
        .lines()
        .filter_map(|line| line.strip_prefix("  sandtable "))
        .filter(|words| !words.starts_with("play"))
        .collect();
    assert!(examples.len() > 5);
    examples.into_iter().for_each(|words| {
        _ = output(
            &words
                .replace("--games 200", "--games 2")
                .replace("--games 20", "--games 1")
                .replace("-o agincourt", "--width 200 -o a"),
        )
    });
}

#[test]
fn the_library_plays_the_battle_that_simulate_does() {
    let folder = tempfile::tempdir().unwrap();
    let scenario =
        Scenario::open("scenarios/first-battle.ron").unwrap().with_rules(&[("fatigue", "off")]).unwrap();
    let battle = scenario.play(Player::Captain, Player::Recruit, 4).unwrap();
    let tally =
        json(&mut sandtable("simulate first-battle --seed 4 --players captain,recruit --rule fatigue=off"));
    assert_eq!(
        tally["wins"],
        serde_json::json!([Side::Red, Side::Blue].map(|side| u8::from(battle.winner() == Some(side))))
    );
    assert_eq!(tally["turns"], battle.turns());
    battle.save(folder.path().join("save.ron")).unwrap();
    assert_eq!(
        json(sandtable("replay --verify").arg(folder.path().join("save.ron")))["events"]
            .as_array()
            .unwrap()
            .len(),
        battle.log().len()
    );
    assert!(Scenario::stock("hasting's").unwrap_err().to_string().contains("did you mean \"hastings\""));
}

#[test]
fn a_vast_file_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(3 << 20).unwrap();
    let output = sandtable("check").arg(file.path()).assert().code(1).get_output().stderr.clone();
    assert!(String::from_utf8_lossy(&output).contains("is over 2 MB"));
}

#[test]
fn a_files_words_cannot_give_orders_to_the_terminal() {
    let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
    std::fs::write(
        &file,
        include_str!("../../lessons/split-move.ron").replacen("say: \"", "say: \"\\u{1b}[2J", 1),
    )
    .unwrap();
    let output = sandtable("lesson --text").arg(file.path()).assert().success().get_output().stdout.clone();
    assert!(!output.contains(&0x1b) && String::from_utf8_lossy(&output).contains("[2J"));
}

/// A limit on the size of files kills the program part-way through a save, or if that signal is ignored acts as a full disk.
#[cfg(unix)]
#[test]
fn a_save_that_is_killed_or_runs_out_of_room_leaves_the_last_one_whole() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("save.ron");
    sandtable("simulate clearing --save").arg(&save).assert().success();
    let whole = std::fs::read(&save).unwrap();
    for (trap, is_told) in [("", false), ("trap '' XFSZ;", true)] {
        let script = format!(
            "{trap} ulimit -c 0; ulimit -f 8; exec \"$0\" simulate clearing --seed 2 --force --save \"$1\""
        );
        let output = std::process::Command::new("sh")
            .args(["-c", &script, crate::PROGRAM])
            .arg(&save)
            .output()
            .unwrap();
        assert!(!output.status.success() && std::fs::read(&save).unwrap() == whole);
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("save.ron: cannot be written"), is_told);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1, "no temporary file is left");
    }
}

#[test]
fn no_command_writes_over_the_file_that_it_reads() {
    let folder = tempfile::tempdir().unwrap();
    let army = r#"Army(name: "Mine", budget: 100, units: [(troops: "heavy-foot", figures: 20)])"#;
    let battle = include_str!("../../scenarios/clearing.ron");
    for (text, command) in [
        (battle, "simulate mine.ron --force --save ./mine.ron"),
        (army, "generate --blue mine.ron -o mine.ron"),
    ] {
        let path = folder.path().join("mine.ron");
        std::fs::write(&path, text).unwrap();
        let refused = sandtable(command).current_dir(folder.path()).assert().failure();
        assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("would be lost"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn no_command_writes_over_a_file_unless_forced() {
    for (command, name, begins) in [
        ("generate --seed 1 -o", "mine.ron", "Scenario("),
        ("simulate clearing --save", "mine.ron", "// A Sand Table save."),
        ("render clearing --width 200 -o", "mine.svg", "<svg"),
    ] {
        for read_only in [false, true] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join(name);
            std::fs::write(&path, "by hand").unwrap();
            let mut permissions = path.metadata().unwrap().permissions();
            if read_only {
                permissions.set_readonly(true);
                std::fs::set_permissions(&path, permissions.clone()).unwrap();
            }
            let said = sandtable(command).arg(&path).assert().code(1).get_output().stderr.clone();
            let said = String::from_utf8_lossy(&said);
            assert!(said.contains(&format!("{name} already exists")) && said.contains("--force"), "{said}");
            assert_eq!(std::fs::read_to_string(&path).unwrap(), "by hand");
            sandtable(command).arg(&path).arg("--force").assert().success();
            assert!(std::fs::read_to_string(&path).unwrap().starts_with(begins), "{command}");
            assert_eq!(path.metadata().unwrap().permissions(), permissions);
        }
    }
}

#[test]
fn a_picture_replaces_only_a_picture_of_its_own_kind() {
    let folder = tempfile::tempdir().unwrap();
    let render =
        |name: &str| sandtable("render split-move --width 200 -o").arg(name).current_dir(&folder).assert();
    for name in ["a.png", "a.svg", "a.gif"].repeat(2) {
        render(name).success();
    }
    std::fs::rename(folder.path().join("a.gif"), folder.path().join("b.png")).unwrap();
    render("b.png").code(1);
    let mut permissions = folder.path().join("a.png").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path().join("a.png"), permissions).unwrap();
    render("a.png").code(1);
}

#[test]
fn export_writes_a_page_of_a_lesson_a_save_or_a_scenario_and_replaces_only_its_own_pages() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| sandtable(words).current_dir(&folder).assert();
    run("simulate clearing --games 1 --save played.ron").success();
    for subject in ["split-move", "played.ron", "the-ford"] {
        let said = json(sandtable("export -o page.html").arg(subject).current_dir(&folder));
        assert_eq!(said["file"], "page.html");
        assert_eq!(said["bytes"], folder.path().join("page.html").metadata().unwrap().len());
    }
    std::fs::write(folder.path().join("blog.html"), "<!doctype html><p>My blog").unwrap();
    run("export split-move -o blog.html").code(1);
    run("export split-move -o blog.html --force").success();
    run("export split-move -o page.png").code(1);
}

#[test]
fn a_save_of_the_first_release_is_said_to_be_of_earlier_rules_and_is_filmed() {
    let save = "tests/saves/0.1.0/skirmish-individual-mid-turn.ron";
    let replay = json(sandtable("replay --verify").arg(save));
    assert_eq!(replay["earlier_rules"], true);
    let said = sandtable("replay --verify").arg(save).assert().success().get_output().stdout.clone();
    let said = String::from_utf8_lossy(&said);
    assert!(said.contains("was played under earlier rules") && !said.contains("damaged"));
    let folder = tempfile::tempdir().unwrap();
    sandtable("render --width 200 -o").arg(folder.path().join("old.gif")).arg(save).assert().success();
}

#[test]
fn a_lesson_that_no_longer_fits_plays_with_a_warning_and_fails_its_check() {
    let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
    let text = r#"Lesson(name: "x", stock: "clearing", parts: [(steps: [(say: "Hello"), (on: "parry")])])"#;
    std::fs::write(&file, text).unwrap();
    let lesson = json(sandtable("lesson").arg(file.path()));
    assert_eq!(lesson["captions"][0]["text"], "Hello");
    assert!(lesson["warnings"][0].as_str().unwrap().contains("does not come up"));
    sandtable("check").arg(file.path()).assert().code(1);
}

#[test]
fn a_slip_in_a_file_is_told_in_plain_words() {
    let (folder, battle) = (tempfile::tempdir().unwrap(), include_str!("../../scenarios/first-battle.ron"));
    let far_wood = r#"terrain: [(kind: "woods", shape: Oval(at: (290, 400), size: (6, 4))),"#;
    let slips = [
        (battle.replace("turns: 8", "turns: 8.0"), "whole number"),
        (battle.replace("turns: 8", "turns: -8"), "below 0"),
        (battle.replace("terrain: [", far_wood), "wholly off the table"),
        (battle.chars().flat_map(|letter| [letter, '\0']).collect(), "UTF-16"),
        (r#"(name: "Mine", budgt: 100, units: [])"#.to_owned(), "budget"),
    ];
    for (text, words) in slips {
        std::fs::write(folder.path().join("mine.ron"), text).unwrap();
        let output = sandtable("check mine.ron").current_dir(folder.path()).output().unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(said.contains(words), "{said}");
    }
}
