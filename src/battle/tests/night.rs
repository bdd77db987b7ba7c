//! Whoever cannot fight for the dark is told so.

use super::*;

fn unlit() -> Field {
    let text = include_str!("../../../tests/cases/night-no-fight.ron");
    Field(ScenarioFile::read(&Source::new("night", text)).unwrap())
}

fn log(field: Field) -> String {
    field.start().end_turn().entries().map(|entry| format!("{entry}\n")).collect()
}

#[test]
fn the_warnings_and_the_log_say_that_unlit_men_cannot_strike() {
    let warnings = unlit().scenario().warnings().join("\n");
    assert!(warnings.contains("there is no light, so nobody can strike or shoot"), "{warnings}");
    let log = log(unlit());
    for words in
        ["only at an enemy who is lit", "Guy cannot strike Ned: it is too dark", "Ned cannot strike Guy"]
    {
        assert!(log.contains(words), "{log}");
    }
}

#[test]
fn with_a_torch_or_by_day_they_fight_and_there_is_no_warning() {
    for field in [unlit().with(&["torches"], &[]), unlit().rule("light", "day")] {
        assert_eq!(field.clone().scenario().warnings(), [""; 0]);
        let log = log(field);
        assert!(log.contains("strikes first") && !log.contains("too dark"), "{log}");
    }
}
