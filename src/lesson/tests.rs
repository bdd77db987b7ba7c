//! The stock lessons, event by event, and what the viewer's changes do to them.

use super::prelude::*;
use super::*;
use crate::rules::man_to_man::Weapon;

pub fn lesson(name: &str) -> Lesson {
    Lesson::load(&stock::find(name).unwrap(), &[]).unwrap()
}

/// An event's numbers, if it has any that matter. A roll reads "who needs/rolls".
fn brief(event: &BattleEvent) -> Option<String> {
    use BattleEvent as E;
    let rule = event.rule().name();
    Some(match event {
        E::Initiative { rolls } => format!("initiative {:?}", rolls[0]),
        E::Charged { unit, distance, reach, .. } => format!("charge {} {distance}/{reach}", unit.0),
        E::Locked { unit, enemy, .. } => format!("lock {} {}", unit.0, enemy.0),
        E::Engaged { unit, enemy, aspect } => format!("contact {} {} {}", unit.0, enemy.0, aspect.title()),
        E::Shot { unit, roll, .. } => {
            format!("{rule} {} {}/{}", unit.0, roll.shot.check.natural(), roll.natural())
        }
        E::Volley { unit, struck, .. } => format!("{rule} {} kills {}", unit.0, struck.len()),
        E::Blast(blast) => format!("{rule} kills {}", blast.struck.len()),
        E::Blow { unit, roll, .. } => {
            format!("blow {} {}/{}", unit.0, roll.blow.check.natural(), roll.natural())
        }
        E::Round { blows, .. } => {
            let pools = blows.iter().map(|blow| format!("{}/{}", blow.roll.pool.dice, blow.roll.kills()));
            format!("round {}", list(pools, " "))
        }
        E::PostMelee { test, .. } => {
            format!("morale {:?} {}", test.totals, test.result.map_or("fights-on", |result| result.1.name()))
        }
        E::ChargeCheck { roll, .. } | E::BandCheck { roll, .. } => {
            format!("check {}/{}", roll.check.natural(), roll.dice[0] + roll.dice[1])
        }
        E::RanOn { left, .. } => format!("run on {left}"),
        E::Removed { unit, .. } => format!("gone {}", unit.0),
        E::Refused { .. } | E::Parries { .. } | E::WeaponBroke { .. } | E::MovedTogether { .. } => {
            rule.to_owned()
        }
        _ => return None,
    })
}

fn events(part: &Part) -> String {
    let shown = part.beats[0].frames.start..part.beats[part.beats.len() - 1].frames.end;
    list(part.recording.frames[shown].iter().filter_map(|frame| brief(&frame.event)), "; ")
}

/// `part` with the die at `index` showing `face`.
pub fn with_die(part: &Part, index: usize, face: u8) -> Part {
    part.changed(&Changes { dice: [(index, face)].into(), ..Changes::default() }).unwrap()
}

#[track_caller]
fn pinned(name: &str, parts: &[&str]) {
    assert_eq!(lesson(name).parts.iter().map(events).collect::<Vec<_>>(), parts);
}

#[test]
fn the_clearing_is_the_rules_example_6() {
    pinned(
        "clearing",
        &[
            "initiative [5, 2]; charge 0 9″/12″; pass-through-fire 3 10/7; lock 0 2; lock 0 3; refuse-melee; \
         missile-fire 1 10/9; missile-fire 1 8/6; missile-fire 3 8/7; blow 2 10/8; blow 0 9/5; blow 0 9/8; \
         initiative [3, 6]; missile-fire 3 8/5; missile-fire 3 8/7; missile-fire 1 8/4; missile-fire 1 8/6; \
         blow 0 9/9; gone 2; check 7/8",
            "blow 0 9/9; gone 2; run on 3″; lock 0 3; blow 0 8/8; gone 3",
        ],
    );
    let captions = list(lesson("clearing").parts[0].beats.iter().map(|beat| &beat.caption), "\n");
    for words in
        ["pass-through shot at 6.1″", "11.7″ away", "spear, class 8, is 2 or more above sword, class 4"]
    {
        assert!(captions.contains(words), "{words}");
    }
}

#[test]
fn sword_and_pike_is_example_1_and_then_a_broken_sword() {
    pinned(
        "sword-and-pike",
        &[
            "initiative [4, 1]; charge 0 8″/12″; lock 0 1; blow 1 8/7; blow 0 8/4; blow 0 8/6; blow 0 8/7; \
         initiative [2, 5]; blow 0 8/5; blow 0 8/7; blow 1 8/6; blow 0 8/8; gone 1",
            "parry; blow 1 8/8; broken-weapon",
        ],
    );
}

#[test]
fn high_ground_gives_the_same_dice_to_the_other_man() {
    pinned(
        "high-ground",
        &[
            "initiative [6, 3]; lock 0 1; blow 0 8/5; blow 1 8/6; initiative [2, 4]; blow 0 8/9; gone 1",
            "initiative [6, 3]; lock 0 1; blow 1 8/5; blow 0 8/6; initiative [2, 4]; blow 1 8/9; gone 0",
        ],
    );
}

#[test]
fn first_or_last_ends_three_ways_from_one_position() {
    // First: 4 horse as Heavy Horse with impetus, 4 dice each; 6 × 4 + 6 × 8 against 3 + 9 × 5, doubled.
    // At once: 5 pikes roll 2 dice for every 3 with their extra die; 2 × 4 + 11 + 15 × 5 against 4 × 8, doubled.
    pinned(
        "first-or-last",
        &[
            "initiative [5, 3]; charge 0 7.5″/24″; contact 0 1 left flank; check 9/9; round 16/6 1/0; morale [72, 48] back",
            "initiative [5, 3]",
            "initiative [5, 3]; charge 0 7.5″/24″; simultaneous-movement; simultaneous-movement; contact 0 1 front; \
         round 0/0 3/2; morale [32, 94] surrenders",
        ],
    );
    let parts = lesson("first-or-last").parts;
    let units = &parts[0].recording.opening.scenario.units;
    assert!(parts.iter().all(|part| part.recording.opening.scenario.units == *units));
}

#[test]
fn split_move_shoots_and_is_shot_at_in_its_pause() {
    pinned("split-move", &["initiative [4, 2]; split-move-fire 0 kills 4; pass-through-fire 2 kills 2"]);
}

#[test]
fn pass_through_fire_spends_two_shots_in_each_way_and_then_loses_them() {
    pinned(
        "pass-through-fire",
        &[
            "initiative [5, 1]; pass-through-fire 1 8/7; missile-fire 1 7/6",
            "missile-fire 1 7/7; missile-fire 1 7/6; gone 0",
            "charge 0 12″/12″; lock 0 1; blow 1 8/5; blow 0 8/9; gone 1",
        ],
    );
}

#[test]
fn charge_continuation_fights_twice_in_one_turn() {
    // 5 × 3 + 5 × 9 against 5 × 5, doubled to 70.
    pinned(
        "charge-continuation",
        &[
            "initiative [6, 2]; charge 0 7″/18″; contact 0 1 front; check 10/10; round 25/6 1/0; gone 1; run on 11″; \
         contact 0 2 front; check 9/9; round 20/5 1/0; morale [60, 25] retreats; run on 3″",
        ],
    );
}

#[test]
fn catapult_scatter_misses_what_it_is_aimed_at_and_hits_what_it_is_not() {
    pinned("catapult-scatter", &["initiative [4, 3]; catapult-scatter kills 0", "catapult-scatter kills 6"]);
}

#[test]
fn the_lightning_bolt_kills_a_file_from_the_front_and_two_ranks_from_the_flank() {
    pinned(
        "lightning-bolt",
        &["initiative [5, 2]; lightning-bolt kills 2", "initiative [5, 2]; lightning-bolt kills 14"],
    );
}

#[test]
fn post_melee_morale_is_the_rulebooks_sum() {
    pinned(
        "post-melee-morale",
        &["initiative [4, 2]; contact 0 1 front; round 30/8 2/2; morale [90, 64] back"],
    );
    let captions = list(lesson("post-melee-morale").parts[0].beats.iter().map(|beat| &beat.caption), "\n");
    for line in [
        "6 × 3 = 18",
        "they score 4",
        "8 × 9 = 72",
        "12 × 5 = 60",
        "90 against 64",
        "26 is doubled, to 52",
        "9″",
    ] {
        assert!(captions.contains(line), "{line}");
    }
}

#[test]
fn no_stock_caption_has_a_number_written_into_it() {
    for (name, source) in stock::all() {
        let file: file::LessonFile = source.parse().unwrap();
        for words in file.parts.iter().flat_map(|part| &part.steps).filter_map(|cue| cue.say.as_ref()) {
            assert!(!words.contains(|letter: char| letter.is_ascii_digit()), "{name}: {words}");
        }
    }
}

#[test]
fn the_order_of_action_gives_each_place_its_reason() {
    let part = &lesson("clearing").parts[0];
    let turns = part.order_of_action(&part.beats[3]);
    let who: Vec<_> = turns.iter().map(|(_, turn)| turn.who.as_str()).collect();
    assert_eq!(
        list(who, "; "),
        "Red moves; Swordsman: charge; Goblin Archer: shot; Blue moves; Goblin Archer: step back; \
        Archer: shot; Archer: shot; Goblin Archer: shot; Goblin Spearman: spear; Swordsman: sword; Swordsman: sword"
    );
    assert_eq!(turns[0].1.why, "won the initiative 5 to 2, and chose to move first");
    assert_eq!(turns[8].1.why, "spear, class 8, is 2 or more above sword, class 4");
}

#[test]
fn a_changed_die_keeps_the_captions_before_it_and_narrates_what_follows() {
    let part = &lesson("clearing").parts[0];
    // The pass-through shot's dice are the third and fourth.
    let changed = with_die(part, 2, 6);
    assert!(
        events(&changed).starts_with("initiative [5, 2]; charge 0 9″/12″; pass-through-fire 3 10/10; gone 0")
    );
    assert!(
        changed.beats[..3].iter().zip(&part.beats).all(|(kept, written)| kept.caption == written.caption)
    );
    assert!(changed.beats[3..].iter().all(|beat| !beat.authored));
    let caption = &changed.beats[3].caption;
    assert!(caption.contains("Needs 10, rolls 10. Swordsman is killed."), "{caption}");
}

#[test]
fn a_changed_weapon_changes_who_strikes_first() {
    let part = &lesson("sword-and-pike").parts[0];
    let arms = vec![(UnitId(1), Arms::Weapon(Weapon::Mace))];
    let changed = part.changed(&Changes { arms, ..Changes::default() }).unwrap();
    let events = events(&changed);
    assert!(events.contains("lock 0 1; blow 0 8/7; blow 1 8/4; initiative"), "{events}");
    assert!(changed.beats.iter().all(|beat| !beat.authored));
}

#[test]
fn the_side_that_is_handed_the_initiative_moves_first() {
    let part = &lesson("clearing").parts[0];
    let mut changes = Changes::default();
    changes.swap_initiative(part, part.beats[5].frames.end);
    let changed = part.changed(&changes).unwrap();
    let movers = changed.recording.frames.iter().filter_map(|frame| match frame.event {
        BattleEvent::PhaseBegan(Phase::Movement(side)) => Some(side),
        _ => None,
    });
    assert!(events(&changed).starts_with("initiative [2, 5]"));
    assert_eq!(movers.take(2).collect::<Vec<_>>(), [Side::Blue, Side::Red]);
}

#[test]
fn every_lesson_can_be_changed_and_taken_over_at_every_step() {
    for (name, _) in stock::all() {
        for part in &lesson(name).parts {
            let (written, replayed) = (events(part), events(&part.changed(&Changes::default()).unwrap()));
            assert_eq!(replayed.get(..written.len()), Some(written.as_str()));
            for beat in &part.beats {
                let mut game = part.recording.game(beat.frames.end, 7);
                let played = &part.recording.frames[..beat.frames.end];
                assert!(played.iter().zip(game.events()).all(|(frame, event)| frame.event == *event));
                assert!(game.events().len() >= beat.frames.end, "{name}");
                game.advance().unwrap();
                if let Some(decision) = game.view().decision.clone() {
                    game.order(decision.question.declined()).unwrap();
                }
                assert_eq!(game.verify(), Ok(()));

                let first_die = beat.subject.and_then(|at| part.recording.frames[at].dice.clone().next());
                let flipped =
                    first_die.map(|at| (at, 7 - crate::rules::Dice::face(part.recording.dice[at], 6)));
                let mut changes = Changes { dice: flipped.into_iter().collect(), arms: Vec::new() };
                changes.swap_initiative(part, beat.frames.end);
                assert!(part.changed(&changes).unwrap().beats.iter().all(|beat| !beat.caption.is_empty()));
            }
        }
    }
}

#[test]
fn taking_over_asks_the_player_what_the_script_would_have_answered() {
    let part = &lesson("clearing").parts[0];
    let mut game = part.recording.game(part.beats[2].frames.end, 1);
    game.advance().unwrap();
    assert!(matches!(game.view().decision.as_ref().unwrap().question, Question::PassThrough { .. }));
    assert_eq!(game.order(Order::PassThrough(Vec::new())), Ok(()));
}

#[test]
fn a_fault_in_a_lesson_is_named_with_its_line() {
    let fault = |steps: &str| {
        let text = format!(
            "Lesson(name: \"x\", stock: \"clearing\", parts: [(steps: [\n(dice: [5, 2], on: \"initiative\"),\n{steps}\n])])"
        );
        Lesson::load(&Source::new("mine.ron", &text), &[]).map(drop).unwrap_err().to_string()
    };
    for (steps, cause) in [
        (r#"(order: Charge("Swordman", "Goblin Spearman")),"#, "did you mean \"Swordsman\"?"),
        (r#"(order: Charge("Swordsman", "Archer")),"#, "this order is refused: That is not an enemy"),
        (r#"(order: Move("Archer", (900, 1))),"#, "(900, 1) is off the table"),
        (r#"(on: "pary"),"#, "did you mean \"parry\"?"),
        (r#"(on: "parry"),"#, "\"parry\" does not come up"),
        (r#"(dice: [7, 1], on: "initiative"),"#, "a die shows 1 to 6, not 7"),
        (r#"(dice: [1, 2, 3], on: "initiative"),"#, "1 of the dice given so far"),
        (r#"(say: "He needs {needs}"),"#, "{needs} is not known here; this step has {red} {blue} {winner}"),
        (r#"(say: "He needs {red"),"#, "has no } after it"),
        (r#"(sya: "Hello"),"#, "sya"),
    ] {
        let fault = fault(steps);
        assert!(fault.contains(cause) && fault.contains("mine.ron:3"), "{fault}");
    }
    let armed = stock::find("sword-and-pike").unwrap().text().replace("\"pike\"", "\"pyke\"");
    let fault = Lesson::load(&Source::new("mine.ron", &armed), &[]).map(drop).unwrap_err().to_string();
    assert!(fault.contains("no weapon called \"pyke\"") && fault.contains("mine.ron:14"), "{fault}");
}

#[test]
fn the_manuals_example_is_a_good_lesson() {
    let manual = include_str!("../../docs/lessons.md");
    let example = manual.split("```ron").nth(1).and_then(|rest| rest.split("```").next());
    let lesson = Lesson::load(&Source::new("lessons.md", example.unwrap()), &[]).unwrap();
    assert_eq!(
        lesson.parts.iter().map(events).collect::<Vec<_>>(),
        [
            "initiative [6, 2]; charge 0 7″/12″; lock 0 1; blow 1 10/7; blow 0 8/9; gone 1",
            "blow 1 10/11; gone 0",
        ]
    );
}
