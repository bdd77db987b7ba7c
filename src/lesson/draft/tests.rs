//! Recording play, editing its beats, and setting its dice.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::ai::PlayerKind;
use crate::battle::tests::{each_seed, stock};
use crate::lesson::{Changes, Highlight};
use crate::picture::{self, Pace};
use crate::record::Game;

const TWO_MEN: &str = r#"Scenario(name: "Two Men", table: (width: 24, depth: 14), turns: 10,
    red: (figures: [(name: "Hugh", weapon: "sword", armor: "chain", at: (8, 7), facing: 90)]),
    blue: (figures: [(name: "Ned", weapon: "spear", armor: "leather", at: (16, 7), facing: 270)]))"#;
const CHARGE: Order = Order::Charge { unit: UnitId(0), target: UnitId(1), aim: None };

/// Gives these orders whenever one is legal, and declines everything else, until the initiative of turn `until`.
fn played(scenario: Arc<Scenario>, dice: &[u8], orders: &[Order], until: u32) -> Game {
    let (mut game, mut orders) = (Game::with_dice(scenario, dice.to_vec(), 9), orders.iter().peekable());
    loop {
        game.advance().unwrap();
        let Some(decision) = game.view().decision.clone().filter(|_| game.view().turn() < until) else {
            return game;
        };
        if orders.next_if(|&order| game.order(order.clone()).is_ok()).is_none() {
            game.order(decision.question.declined()).unwrap();
        }
    }
}

fn two_men() -> Arc<Scenario> {
    Arc::new(Scenario::load(&Source::new("two-men", TWO_MEN)).unwrap())
}

/// Hugh wins the initiative 6 to 2, and charges. The spear strikes first: it needs 10 against chain, and rolls 7. The
/// sword is four classes lighter, so has two blows: they need 8 against leather, and roll 3 and 4. Ned wins the next
/// initiative 5 to 1.
pub fn duel() -> Game {
    played(two_men(), &[6, 2, 3, 4, 1, 2, 2, 2, 1, 5], &[CHARGE], 2)
}

/// A draft, and the lesson that it plays as.
struct Editing(Draft, Lesson);

impl Editing {
    fn of(game: &Game) -> Self {
        Self::between(game, 0..game.events().len())
    }

    fn between(game: &Game, events: std::ops::Range<usize>) -> Self {
        let mut draft = Draft::record(game, Stretch::Between(events), true).unwrap();
        let (lesson, cut) = draft.play().unwrap();
        assert_eq!(cut, None);
        Self(draft, lesson)
    }

    /// Changes the last part, and checks that the editor then shows what the file holds.
    fn change<T>(&mut self, change: impl FnOnce(&mut DraftPart, &Part) -> T) -> T {
        let before = self.0.clone();
        let result = change(self.0.parts.last_mut().unwrap(), self.1.parts.last().unwrap());
        assert_eq!(self.0.update(&before, &mut self.1), Ok(None));
        let source = Source::new("mine.ron", &self.0.text().unwrap());
        assert_eq!(shown(&Lesson::load(&source, &[]).unwrap()), shown(&self.1));
        assert_eq!(Draft::read(&source).unwrap(), self.0);
        result
    }

    fn captions(&self) -> Vec<&str> {
        self.1.parts.last().unwrap().beats.iter().map(|beat| &*beat.caption).collect()
    }

    #[track_caller]
    fn beat(&self, words: &str) -> usize {
        let found = self.captions().iter().position(|caption| caption.contains(words));
        found.unwrap_or_else(|| panic!("{words:?} is not in {:#?}", self.captions()))
    }

    fn say(&mut self, about: &str, words: &str) {
        let beat = self.beat(about);
        self.change(|part, _| part.beat(beat).say = Some(words.to_owned()));
    }

    fn set_dice(&mut self, faces: &[(usize, u8)]) -> reroll::Rerolled {
        self.change(|part, played| part.set_dice(played, &faces.iter().copied().collect()).unwrap())
    }

    fn events(&self) -> Vec<BattleEvent> {
        shown(&self.1).into_iter().flat_map(|beat| beat.1).collect()
    }
}

/// The caption and the events of each beat.
fn shown(lesson: &Lesson) -> Vec<(String, Vec<BattleEvent>)> {
    let beats = lesson.parts.iter().flat_map(|part| part.beats.iter().map(move |beat| (part, beat)));
    let events = |frames: &[Frame]| frames.iter().map(|frame| frame.event.clone()).collect();
    beats
        .map(|(part, beat)| (beat.caption.clone(), events(&part.recording.frames[beat.frames.clone()])))
        .collect()
}

const KINDS: [(&str, &[(&str, &str)]); 12] = [
    ("first-battle", &[]),
    ("clearing", &[]),
    ("stockade", &[]),
    ("wizards-field", &[]),
    ("dungeon-door", &[]),
    ("night-raid", &[]),
    ("pike-and-shot", &[("weather", "on"), ("prisoners", "on"), ("baggage", "on")]),
    ("first-battle", &[("sequence", "simultaneous")]),
    ("first-battle", &[("sequence", "war-round")]),
    ("first-battle", &[("morale", "day-of-battle")]),
    ("clearing", &[("sequence", "individual"), ("armor", "armor-class")]),
    ("clearing", &[("sequence", "simultaneous")]),
];

/// The first turns of a battle of one of the `KINDS`, between a captain and a player who gives any legal order.
fn some_battle(seed: u64) -> Game {
    let (name, rules) = KINDS[seed as usize % KINDS.len()];
    let mut game = Game::new(Arc::new(stock(name).with_rules(rules.iter().copied()).unwrap()), seed);
    let kinds = PlayerKind::parse_pair(["captain,random", "random,captain"][seed as usize / 3 % 2]).unwrap();
    let mut players = Side::BOTH.map(|side| kinds[side].computer(side, seed).unwrap());
    loop {
        game.advance().unwrap();
        let side = game
            .view()
            .decision
            .as_ref()
            .filter(|_| game.view().turn() <= 2 + seed as u32 % 2)
            .map(|it| it.side);
        let Some(order) = side.and_then(|side| players[side].decide(game.view(), &|| game.as_known())) else {
            return game;
        };
        game.order(order).unwrap();
    }
}

#[test]
fn a_stretch_of_any_kind_of_battle_is_saved_as_a_file_that_replays_the_same_events() {
    each_seed(KINDS.len() as u64, |seed| {
        let (game, mut dice) = (some_battle(seed), Xoshiro256PlusPlus::seed_from_u64(seed));
        let all = game.events().len();
        let (start, end) = (dice.random_range(0..all / 3), dice.random_range(2 * all / 3..=all));
        let text = Draft::record(&game, Stretch::Between(start..end), true).unwrap().text().unwrap();
        let lesson = Lesson::load(&Source::new("mine.ron", &text), &[]).unwrap();
        let part = &lesson.parts[0];
        let (first, last) = (part.beats[0].frames.start, part.beats.last().unwrap().frames.end);
        let events: Vec<_> = shown(&lesson).into_iter().flat_map(|beat| beat.1).collect();
        assert_eq!(events, game.events()[first..last]);
        // Every entry of the log in the stretch is shown, with a caption.
        let is_news = |at: &usize| crate::lesson::log_captions::news(&part.recording.frames[*at]).is_some();
        let news: Vec<_> = (start..end).filter(is_news).collect();
        assert!(first <= news[1] && news[news.len() - 1] < last, "{first}..{last} of {start}..{end}");
        assert!(part.beats.iter().all(|beat| !beat.caption.is_empty()));
    });
}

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
fn a_die_that_is_set_to_the_face_that_it_has_changes_nothing() {
    each_seed(KINDS.len() as u64, |seed| {
        let mut editing = Editing::of(&some_battle(seed));
        let (before, face) = (shown(&editing.1), editing.1.parts[0].recording.dice[0]);
        assert_eq!(editing.set_dice(&[(0, face)]), reroll::Rerolled::default());
        assert_eq!(shown(&editing.1), before);
    });
}

#[test]
fn the_first_captions_come_from_the_log() {
    let editing = Editing::of(&duel());
    assert_eq!(editing.captions()[0], "Turn 1: Hugh against Ned.");
    let order = [
        "Red wins the initiative, 6 to 2",
        "charges",
        "Ned strikes first",
        "Needs 10, rolls 7",
        "Needs 8, rolls 3",
        "Blue wins the initiative",
    ];
    assert!(order.map(|words| editing.beat(words)).is_sorted(), "{:#?}", editing.captions());
    assert!(editing.captions()[1].contains("move first"), "{:#?}", editing.captions());
}

#[test]
fn a_stretch_that_begins_in_a_later_turn_opens_on_that_turn() {
    let game = duel();
    let second = game.events().iter().position(|event| *event == BattleEvent::TurnBegan(2)).unwrap();
    let mut editing = Editing::between(&game, second..game.events().len());
    assert_eq!(editing.captions()[0], "Turn 2: Hugh against Ned.");
    assert_eq!(editing.captions().len(), 2);
    editing.change(|part, played| part.put_back(played, part.dropped_runs()[0].clone()).unwrap());
    assert_eq!(shown(&editing.1), shown(&Editing::of(&game).1));
}

#[test]
fn a_miss_that_becomes_another_miss_keeps_everything_and_marks_its_caption() {
    let mut editing = Editing::of(&duel());
    editing.say("Needs 10, rolls 7", "He rolls {roll}, and misses.");
    editing.say("Needs 8, rolls 3", "Hugh replies.");
    let beats = editing.captions().len();
    assert_eq!(editing.set_dice(&[(2, 1)]).sentences(), ["1 caption needs checking, and is marked."]);
    assert_eq!(
        (editing.beat("Hugh replies.") - editing.beat("He rolls 5"), editing.captions().len()),
        (1, beats)
    );
    editing.set_dice(&[(2, 3)]);
    assert!(editing.0.parts[0].beats.iter().all(|beat| beat.written_for.is_none()));
}

#[test]
fn a_kill_sets_later_captions_aside_and_the_old_die_brings_them_back() {
    let mut editing = Editing::of(&duel());
    editing.say("Needs 8, rolls 3", "Hugh replies.");
    editing.say("Blue wins the initiative", "A new turn.");
    let before = shown(&editing.1);
    // The spear's 3 becomes a 6, which makes the 10 that it needs.
    assert_eq!(editing.set_dice(&[(2, 6)]).beats.set_aside, 2);
    assert!(editing.captions()[editing.beat("Needs 10, rolls 10")].contains("Hugh is killed"));
    let spares: Vec<_> = editing.0.parts[0].spare.iter().map(|spare| &*spare.say).collect();
    assert_eq!(spares, ["Hugh replies.", "A new turn."]);
    assert_eq!(editing.set_dice(&[(2, 3)]).beats.returned, 2);
    assert_eq!(shown(&editing.1), before);
    assert_eq!((editing.0.parts[0].spare.len(), &editing.0.parts[0].as_played), (0, &None));
}

#[test]
fn later_rolls_keep_their_dice_when_an_earlier_roll_takes_more() {
    let mut editing = Editing::of(&duel());
    // A tie is rolled again, with two more dice.
    editing.set_dice(&[(0, 2)]);
    let is_tie =
        |event: &BattleEvent| matches!(event, BattleEvent::Initiative { rolls } if rolls[0] == [2, 2]);
    assert!(editing.events().iter().any(is_tie));
    assert!(editing.beat("Needs 10, rolls 7") < editing.beat("Blue wins the initiative, 5 to 1"));
}

#[test]
fn when_the_initiative_changes_hands_each_side_keeps_the_orders_that_still_fit() {
    let walk =
        |unit, x| Order::Move { unit: UnitId(unit), route: crate::battle::Route::to(Vector::new(x, 7.0)) };
    let mut editing = Editing::of(&played(two_men(), &[6, 2, 1, 5], &[walk(0, 10.0), walk(1, 19.0)], 2));
    editing.say("Hugh moves", "Hugh steps up.");
    assert!(editing.beat("Hugh steps up.") < editing.beat("Ned moves"));
    let rerolled = editing.set_dice(&[(0, 2), (1, 6)]);
    assert_eq!(rerolled, reroll::Rerolled::default());
    assert!(editing.beat("Hugh steps up.") > editing.beat("Ned moves"));
}

#[test]
fn an_order_that_no_longer_fits_is_counted_and_returns_with_the_old_die() {
    let walk = Order::Move { unit: UnitId(1), route: crate::battle::Route::to(Vector::new(13.0, 7.0)) };
    let mut editing = Editing::of(&played(two_men(), &[2, 6, 3, 4, 1, 2, 2, 2, 1, 5], &[walk, CHARGE], 2));
    editing.say("charges", "Hugh charges in.");
    let before = shown(&editing.1);
    // Moving first, Hugh charges into melee, so Ned cannot walk.
    let rerolled = editing.set_dice(&[(0, 6), (1, 2)]);
    assert_eq!(rerolled.sentences()[0], "1 order no longer fits, and is left out.");
    assert_eq!(editing.beat("Hugh charges in."), 2);
    assert!(editing.captions().iter().all(|caption| !caption.contains("Ned moves")));
    editing.set_dice(&[(0, 2), (1, 6)]);
    assert_eq!(shown(&editing.1), before);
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

#[test]
fn a_battle_with_hidden_figures_is_not_recorded_while_it_goes_on() {
    let game = played(stock("night-raid"), &[], &[], 2);
    let all = Stretch::Before(game.events().len());
    assert!(Draft::record(&game, all.clone(), false).is_err_and(|why| why.contains("hidden figures")));
    assert!(Draft::record(&game, all, true).is_ok());
    let over = played(stock("night-raid"), &[], &[], u32::MAX);
    assert!(Draft::record(&over, Stretch::Before(over.events().len()), false).is_ok());
}

#[test]
fn a_war_round_is_not_recorded_while_its_orders_are_secret() {
    let scenario = Arc::new(stock("first-battle").with_rules([("sequence", "war-round")]).unwrap());
    let game = played(scenario, &[], &[], 2);
    assert!(Draft::why_not(&game, false).is_some_and(|why| why.contains("secret orders")));
    assert_eq!(Draft::why_not(&game, true), None);
}

#[test]
fn an_unmarked_stretch_is_the_latest_turns_without_the_initiative_at_which_play_stopped() {
    let captions = |game: &Game| {
        let mut draft = Draft::record(game, Stretch::Before(game.events().len()), false).unwrap();
        Vec::from_iter(shown(&draft.play().unwrap().0).into_iter().map(|beat| beat.0))
    };
    assert!(captions(&duel()).last().unwrap().contains("Needs 8, rolls 4"));
    // In each of 69 turns the only beat is the initiative.
    let long = Scenario::load(&Source::new("", &TWO_MEN.replace("turns: 10", "turns: 80"))).unwrap();
    let captions = captions(&played(Arc::new(long), &[], &[], 70));
    assert_eq!((&*captions[0], captions.len()), ("Turn 11: Hugh against Ned.", 60));
}

#[test]
fn real_dice_are_recorded_as_they_were_thrown() {
    let mut game = Game::new(two_men(), 1);
    game.use_real_dice(true);
    game.advance().unwrap();
    game.throw(&[2, 5]);
    game.advance().unwrap();
    assert_eq!(Editing::of(&game).captions()[1], "Blue wins the initiative, 5 to 2.");
}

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
fn a_table_that_is_too_large_or_a_stretch_with_nothing_in_it_is_refused() {
    let refusal = |game: &Game| Draft::record(game, Stretch::Between(0..0), true).unwrap_err();
    assert_eq!(refusal(&Game::new(stock("horde"), 1)), "a lesson may have up to 1000 figures, not 5000");
    assert_eq!(refusal(&duel()), "nothing happens in this stretch");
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
    let example =
        include_str!("../../../docs/lessons.md").split("```ron").nth(2).and_then(|it| it.split("```").next());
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
