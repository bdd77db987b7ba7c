//! `sheets` and `muster`.

use std::process::Command;

use crate::{json, sandtable};

fn refusal(command: &mut assert_cmd::Command) -> String {
    String::from_utf8(command.assert().code(1).get_output().stderr.clone()).unwrap()
}

#[test]
fn sheets_replace_only_sheets_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| {
        let mut command = sandtable(words);
        command.current_dir(&folder);
        command
    };
    let first = json(&mut run("sheets clearing -o a.pdf"));
    assert_eq!(first["file"], "a.pdf");
    assert!(first["pages"].as_u64().unwrap() > 0);
    run("sheets first-battle -o a.pdf --paper a4 --rule fatigue=off").assert().success();
    std::fs::write(folder.path().join("b.pdf"), b"%PDF-1.7\n%\x80\x80\x80\x80\nA rulebook").unwrap();
    assert!(refusal(&mut run("sheets clearing -o b.pdf")).contains("--force"));
    run("sheets clearing -o b.pdf --force").assert().success();
    assert!(refusal(&mut run("sheets clearing -o a.png")).contains("must end in .pdf"));
}

#[test]
fn a_name_is_read_back_from_the_pdf_as_it_was_written() {
    let (folder, name) = (tempfile::tempdir().unwrap(), r") Tj \ <b>Ærø Дружина 武士");
    let army =
        format!(r#"Army(name: "A", budget: 50, units: [(troops: "archers", figures: 8, name: {name:?})])"#);
    std::fs::write(folder.path().join("army.ron"), army).unwrap();
    sandtable("sheets army.ron -o army.pdf").current_dir(&folder).assert().success();
    // Skipped if Poppler is not installed.
    let Ok(read) = Command::new("pdftotext").args(["army.pdf", "-"]).current_dir(&folder).output() else {
        return;
    };
    assert!(String::from_utf8(read.stdout).unwrap().contains(name) && read.stderr.is_empty());
}

#[test]
fn a_muster_is_an_army_that_check_accepts() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| {
        let mut command = sandtable(words);
        command.current_dir(&folder);
        command
    };
    run("simulate first-battle --players recruit,recruit --save save.ron").assert().success();
    let muster = json(&mut run("muster save.ron --side Blue -o army.ron"));
    let checked = run("check army.ron").assert().success().get_output().stdout.clone();
    assert!(String::from_utf8(checked).unwrap().contains(&format!(", {} figures", muster["figures"])));
    assert!(refusal(&mut run("muster save.ron --side red -o army.ron")).contains("--force"));
    assert!(refusal(&mut run("muster save.ron --side red -o save.ron --force")).contains("is being read"));
    assert!(refusal(&mut run("muster army.ron --side red -o other.ron")).contains("is not a save"));
    assert_eq!(json(&mut run("sheets save.ron -o save.pdf"))["file"], "save.pdf");
}
