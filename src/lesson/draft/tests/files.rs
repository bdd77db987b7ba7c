//! Writing a recorded lesson, and reading it back.

use super::*;

#[test]
fn the_file_tells_nothing_of_the_dice_to_come_or_of_written_orders() {
    let written = Arc::new(two_men().with_rules([("sequence", "simultaneous")]).unwrap());
    // The two battles differ only in the seed, and in where Red, who writes first, has sent Hugh.
    let texts = [(1, 3.0), (2, 11.0)].map(|(seed, y)| {
        let mut game = Game::with_dice(written.clone(), vec![6, 2], seed);
        game.advance().unwrap();
        while game.table().writer().is_none() {
            game.order(game.view().decision.as_ref().unwrap().question.declined()).unwrap();
            game.advance().unwrap();
        }
        let route = crate::battle::Route::to(Vector::new(8.0, y));
        for order in [Order::Move { unit: UnitId(0), route }, Order::EndMove] {
            game.order(order).unwrap();
            game.advance().unwrap();
        }
        assert_eq!(game.table().writer(), Some(Side::Blue));
        Draft::record(&game, Stretch::Before(game.events().len()), false).unwrap().text().unwrap()
    });
    assert_eq!(texts[0], texts[1]);
}

#[test]
fn a_file_that_would_be_too_large_to_open_is_not_written() {
    let mut draft = Editing::of(&duel()).0;
    draft.summary = "x".repeat(2 << 20);
    assert!(draft.text().is_err_and(|error| error.to_string().contains("up to 2 MB")));
}

#[test]
fn a_fault_in_a_recorded_part_is_named_with_its_line_and_the_editor_keeps_the_captions() {
    let mut editing = Editing::of(&duel());
    editing.say("Needs 8, rolls 3", "Hugh replies.");
    let good = editing.0.text().unwrap();
    for (old, new, cause) in [
        ("target: 1", "target: 0", "this order is refused: That is not an enemy"),
        ("target: 1", "target: 99", "this order is refused"),
        ("[3, 4]", "[3, 0]", "no die shows 0"),
        ("rule: \"first-blow\"", "rule: \"first-blwo\"", "did you mean \"first-blow\"?"),
        ("rule: \"first-blow\"", "rule: \"parry\"", "turn 1 has no \"parry\" event"),
        ("rule: \"first-blow\"", "rule: \"first-blow\", nth: 2", "numbered 1 to 1, and not 2"),
        ("rule: \"first-blow\"", "rule: \"initiative\"", "does not come after"),
        ("rule: \"first-blow\")", "rule: \"first-blow\"), show: [Ring(\"Hug\")]", "did you mean \"Hugh\"?"),
    ] {
        let line = good[..good.find(old).unwrap_or_else(|| panic!("{old} is not in {good}"))].lines().count();
        let source = Source::new("mine.ron", &good.replacen(old, new, 1));
        let fault = Lesson::load(&source, &[]).map(drop).unwrap_err().to_string();
        assert!(fault.contains(cause) && fault.contains(&format!("mine.ron:{line}:")), "{fault}");
        let lesson = Lesson::open(&source, &[]).unwrap().0;
        assert!(lesson.parts[0].beats.last().unwrap().caption.starts_with("The lesson stops here"));

        let mut draft = Draft::read(&source).unwrap();
        assert!(draft.play().unwrap().1.is_some_and(|why| why.contains(cause)));
        let mended = draft.text().unwrap();
        assert!(mended.contains("Hugh replies.") && Lesson::load(&Source::new("", &mended), &[]).is_ok());
    }
    let both = Source::new("mine.ron", &good.replacen("beats:", "steps: [(say: \"x\")], beats:", 1));
    assert!(Lesson::load(&both, &[]).is_err_and(|fault| fault.to_string().contains("either `steps`")));
}

#[test]
fn a_recorded_lesson_with_any_number_changed_is_refused_or_plays() {
    const NUMBERS: [&str; 7] = ["0", "1", "7", "121", "4294967295", "-1", "2000000"];
    let texts = [1, 7, 10].map(|kind| Editing::of(&some_battle(kind)).0.text().unwrap());
    each_seed(24, |seed| {
        let (text, mut dice) = (&texts[seed as usize % 3], Xoshiro256PlusPlus::seed_from_u64(seed));
        let digits: Vec<_> =
            text[..text.find("scenario:").unwrap()].match_indices(char::is_numeric).collect();
        let (at, _) = *digits.choose(&mut dice).unwrap();
        let source =
            Source::new("", &[&text[..at], NUMBERS.choose(&mut dice).unwrap(), &text[at + 1..]].concat());
        let opened = Lesson::open(&source, &[]).is_ok();
        assert_eq!(Draft::read(&source).is_ok_and(|mut draft| draft.play().is_ok()), opened);
    });
}

#[test]
fn the_manuals_recorded_lesson_plays() {
    let example = include_str!("../../../../docs/lessons.md")
        .split("```ron")
        .nth(2)
        .and_then(|it| it.split("```").next());
    let text = example.unwrap().replace("scenario_file: \"two-men.ron\"", &format!("scenario: {TWO_MEN}"));
    let lesson = Lesson::load(&Source::new("lessons.md", &text), &[]).unwrap();
    assert_eq!(lesson.parts[0].beats.last().unwrap().caption, "He needs 10, and rolls 7.");
}

#[test]
fn a_scenario_file_is_found_from_the_lessons_folder_and_errors_name_the_file_at_fault() {
    let folder = tempfile::tempdir().unwrap();
    let [lesson, table] = ["lessons/mine.ron", "tables/two-men.ron"].map(|name| folder.path().join(name));
    let load = |fields: &str, scenario: &str| {
        let text = format!("Lesson(name: \"x\",\n{fields},\nparts: [(steps: [(say: \"{{Hugh.charge}}\")])])");
        crate::storage::write(&lesson, text.as_bytes()).unwrap();
        crate::storage::write(&table, scenario.as_bytes()).unwrap();
        Lesson::load(&Source::read(&lesson).unwrap(), &[]).map_err(|error| error.to_string())
    };
    let named = "scenario_file: \"../tables/two-men.ron\"";
    assert_eq!(load(named, TWO_MEN).unwrap().parts[0].beats[0].caption, "12″");
    for (fields, scenario, cause, place) in [
        (named, &*TWO_MEN.replace("spear", "speer"), "no weapon called \"speer\"", "two-men.ron:3"),
        (named, "Scenario(nmae: 1)", "nmae", "two-men.ron:1"),
        ("scenario_file: \"two-men.ron\"", TWO_MEN, "two-men.ron: cannot be read", "mine.ron:2"),
        ("scenario_file: \"clearing\"", TWO_MEN, "ends in .ron", "mine.ron:2"),
        ("scenario_file: \"mine.ron\"", TWO_MEN, "`Scenario` is wanted", "mine.ron:1"),
        (&format!("stock: \"clearing\", {named}"), TWO_MEN, "give only one of", "mine.ron:2"),
    ] {
        let fault = load(fields, scenario).map(drop).unwrap_err();
        assert!(fault.contains(cause) && fault.contains(place), "{fault}");
    }
}
