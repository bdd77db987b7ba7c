//! Editing a lesson's beats and captions.

use super::*;

#[test]
fn any_edits_and_dice_leave_a_file_that_plays_and_has_every_caption() {
    each_seed(KINDS.len() as u64, |seed| {
        let (mut editing, mut dice) =
            (Editing::of(&some_battle(seed)), Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut written = Vec::new();
        for round in 0..9 {
            editing.change(|part, played| {
                let (beat, beats) = (dice.random_range(0..played.beats.len()), played.beats.len());
                match if round < 3 { 0 } else { dice.random_range(1..10) } {
                    0 if part.beat(beat).say.is_none() => {
                        part.beat(beat).say = Some(written.push_mut(format!("<{round}>")).clone())
                    }
                    1 => part.add_pause(beat).unwrap(),
                    2 => part.merge(played, beat),
                    3 => part.split(played, beat).unwrap(),
                    4 => part.drop_beats(beat..if round % 2 == 0 { beat + 1 } else { beats }),
                    5 => _ = part.start_at(beat / 3),
                    6 => {
                        let run = part.dropped_runs().choose(&mut dice).cloned();
                        run.into_iter().for_each(|run| _ = part.put_back(played, run).unwrap());
                    }
                    _ => {
                        let all = played.beats.iter().flat_map(|beat| played.rolls(beat)).flat_map(|it| it.1);
                        if let Some(&die) = all.collect::<Vec<_>>().choose(&mut dice) {
                            part.set_dice(played, &[(die, dice.random_range(1..=4))].into()).unwrap();
                        }
                    }
                }
            });
            let text = editing.0.text().unwrap();
            assert_eq!(written.iter().find(|caption| !text.contains(*caption)), None);
        }
    });
}

#[test]
fn new_orders_replace_the_rest_of_a_part_and_captions_stay_with_their_events() {
    let mut editing = Editing::of(&duel());
    editing.say("Red wins the initiative, 6 to 2", "Red wins.");
    editing.say("Needs 10, rolls 7", "Ned misses.");
    let spear = editing.beat("Ned misses.");
    editing.change(|part, played| part.drop_beats(spear + 1..played.beats.len()));
    // Hugh stands, and Ned walks away.
    let route = crate::battle::Route::to(Vector::new(19.0, 7.0));
    let game = played(two_men(), &[6, 2, 1, 5], &[Order::Move { unit: UnitId(1), route }], 2);
    editing.change(|part, played| part.use_play(played, &game, game.events().len()).unwrap());
    assert_eq!((editing.beat("Red wins."), editing.beat("Ned moves 3″")), (1, 2));
    assert_eq!(editing.events(), game.events());
    assert_eq!(editing.0.parts[0].spare[0].say, "Ned misses.");
    let other = played(stock("clearing"), &[], &[], 1);
    assert!(editing.change(|part, played| part.use_play(played, &other, other.events().len())).is_err());
}

#[test]
fn beats_are_merged_split_dropped_and_put_back() {
    let mut editing = Editing::of(&duel());
    let (whole, all) = (shown(&editing.1), editing.events());
    editing.say("Needs 10, rolls 7", "Ned rolls {roll}.");
    let spear = editing.beat("Ned rolls 7.");
    editing.change(|part, played| part.merge(played, spear));
    assert!(editing.captions()[spear].starts_with("Ned rolls 7. ") && editing.beat("rolls 3") == spear);
    assert_eq!((editing.events(), editing.captions().len()), (all.clone(), whole.len() - 1));
    editing.change(|part, played| part.split(played, spear).unwrap());
    assert_eq!((editing.events(), editing.captions().len()), (all.clone(), whole.len()));

    editing.change(|part, _| part.drop_beats(spear..spear + 1));
    assert_eq!(editing.events().len(), all.len() - whole[spear].1.len());
    assert_eq!(editing.0.parts[0].why_not_merge(spear - 1), Some("The next beat is dropped"));
    // A viewer's change does not show the dropped blow.
    let changed = editing.1.parts[0].changed(&Changes::default()).unwrap();
    assert_eq!(changed.beats[spear].frames, editing.1.parts[0].beats[spear].frames);
    editing.change(|part, played| part.put_back(played, part.dropped_runs()[0].clone()).unwrap());
    assert_eq!((editing.events(), editing.beat("Ned rolls 7.")), (all, spear));

    editing.change(|part, played| part.drop_beats(0..played.beats.len()));
    assert_eq!(editing.captions().len(), whole.len(), "one beat must be left");
    assert_eq!(editing.change(|part, _| part.start_at(spear)), 1);
    assert_eq!((editing.captions()[0], editing.beat("Ned rolls 7.")), ("Turn 1: Hugh against Ned.", 1));
}

#[test]
fn a_what_if_part_starts_at_its_beat_and_has_dice_of_its_own() {
    let mut editing = Editing::of(&duel());
    let (first, spear) = (shown(&editing.1), editing.beat("Needs 10, rolls 7"));
    editing.0.branch(0, spear);
    editing.1 = editing.0.play().unwrap().0;
    editing.set_dice(&[(2, 6)]);
    assert_eq!(editing.beat("Hugh is killed"), 0);
    assert_eq!(shown(&editing.1)[..first.len()], first);
}

#[test]
fn a_caption_is_any_text_and_its_values_have_british_spellings_too() {
    let mut editing = Editing::of(&duel());
    const TYPED: &str = "\"<b>\\ {nothing} {armour}, {Armor} { } r#\"\n戦い";
    editing.say("Needs 10, rolls 7", TYPED);
    let caption = editing.captions()[editing.beat("<b>")];
    assert_eq!(caption, "\"<b>\\ {nothing} chain, chain { } r#\"\n戦い");
    editing.change(|part, _| part.beat(0).show.push(Highlight::Zone("Ned".to_owned())));
}

#[test]
fn a_copy_of_each_stock_lesson_has_the_same_captions_and_events() {
    for (name, source) in crate::lesson::stock::all() {
        let lesson = Lesson::load(&source, &[]).unwrap();
        let text = Draft::of_lesson(&lesson).unwrap().text().unwrap();
        let copy = Lesson::load(&Source::new(name, &text), &[]).unwrap();
        assert_eq!(shown(&copy).len(), shown(&lesson).len(), "{name}");
        for ((caption, events), (written, scripted)) in shown(&copy).into_iter().zip(shown(&lesson)) {
            assert_eq!(caption, written, "{name}");
            // A scripted part may begin before the dead of the last blow are removed. Its copy begins after.
            let before = scripted.strip_suffix(&events[..]).unwrap_or_else(|| panic!("{name}: {caption}"));
            assert!(matches!(before, [] | [BattleEvent::Fell { .. }, ..]), "{name}: {caption}");
        }
        if ["clearing", "initiative-ties", "first-or-last"].contains(&name) {
            assert!(picture::page(&copy, Pace::Lesson) == picture::page(&lesson, Pace::Lesson), "{name}");
        }
    }
}
