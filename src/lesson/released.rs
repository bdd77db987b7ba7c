//! The lessons in `tests/lessons` stand for those that players wrote for Sand Table 0.1.0. Never rewrite one.

use std::path::Path;

use super::tests::{lesson, with_die};
use super::{Changes, Lesson};
use crate::scenario::source::Source;

#[test]
fn a_lesson_of_the_first_release_opens_and_plays_to_its_end_or_says_where_it_stops() {
    let kept = [
        ("clearing", 2),
        ("post-melee-morale", 1),
        ("charge-continuation", 1),
        ("morale-through-the-ages", 6),
    ];
    for (name, parts) in kept {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/lessons/format-1-{name}.ron"));
        let source = Source::read(&path).unwrap();
        let (lesson, faults) = Lesson::open(&source, &[]).unwrap();
        assert_eq!(lesson.parts.len(), parts, "{name}");
        let ends = lesson.parts.iter().map(|part| &part.beats.last().unwrap().caption);
        let stopped = ends.filter(|end| end.starts_with("The lesson stops here"));
        assert_eq!(stopped.count(), faults.len(), "{name}");
        assert!(lesson.parts[0].beats.len() > 1, "{name}");
        assert_eq!(Lesson::load(&source, &[]).err(), faults.into_iter().next());
    }
}

#[test]
fn a_script_that_does_not_fit_plays_as_far_as_it_can_and_then_says_why_it_stops() {
    for (step, cause) in [
        (
            r#"(order: Charge("Swordsman", "Archer"), say: "Never"),"#,
            "this order is refused: That is not an enemy.",
        ),
        (r#"(on: "parry", say: "Never"),"#, "\"parry\" does not come up"),
        (r#"(say: "Never {needs}"),"#, "{needs} is not known here"),
    ] {
        let text = format!(
            "Lesson(name: \"x\", stock: \"clearing\", parts: [(steps: [\n\
             (dice: [5, 2], on: \"initiative\", say: \"{{red}} to {{blue}}\"),\n{step}\n(mark: \"late\", say: \"Nor this\")]),\n\
             (from: \"late\", steps: [(say: \"Nor this\")]),\n(steps: [(say: \"Another part\")])])"
        );
        let (lesson, faults) = Lesson::open(&Source::new("mine.ron", &text), &[]).unwrap();
        let captions =
            |part: usize| lesson.parts[part].beats.iter().map(|beat| &*beat.caption).collect::<Vec<_>>();
        let ["5 to 2", note] = captions(0)[..] else { panic!("{:?}", captions(0)) };
        assert!(note.contains("on line 3") && note.contains(cause), "{note}");
        assert!(faults[0].to_string().contains("mine.ron:3"));
        assert_eq!(captions(2), ["Another part"]);
        // It can still be changed, and taken over.
        assert!(lesson.parts[0].changed(&Changes { dice: [(0, 1)].into(), ..Changes::default() }).is_ok());
        assert_eq!(lesson.parts[0].recording.game(lesson.parts[0].beats[1].frames.end, 1).verify(), Ok(()));
    }
}

#[test]
fn a_changed_die_that_changes_nothing_else_keeps_the_rest_of_the_lesson() {
    let written = &lesson("clearing").parts[0];
    // The pass-through shot needs 10, and its second die is a 4. Its first is at index 2.
    let missed = with_die(written, 2, 1);
    let pairs = missed.beats.iter().zip(&written.beats);
    let differing: Vec<_> =
        pairs.filter(|(a, b)| a.caption != b.caption).map(|pair| &pair.0.caption).collect();
    assert!(matches!(differing[..], [caption] if caption.contains("Needs 10, rolls 5")), "{differing:?}");
    assert!(missed.beats.len() == written.beats.len() && !missed.leaves_script(written));
    assert!(with_die(written, 2, 6).leaves_script(written));
}
