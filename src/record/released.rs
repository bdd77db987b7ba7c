//! The saves in `tests/saves` stand for those that players already have. Never rewrite one.
//!
//! Those in `0.1.0` were written by that release. Beside each is a `.json` of what the release made of it: its
//! position, its options, its table as each turn began, and its log as `replay --json` gave it.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::tests::{give, reload, text, timeline_at};
use super::*;
use crate::ai::PlayerKind::Captain;
use crate::battle::{BattleEvent, Order, Question, View};
use crate::lesson::Part;
use crate::rules::{Rule, Rulebook};
use crate::scenario::Side;
use crate::scene::narration::narrate;
use crate::scene::working::{Line, list};

fn saves_in(folder: &str) -> Vec<PathBuf> {
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let mut saves: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    saves.retain(|path| path.extension().is_some_and(|extension| extension == "ron"));
    saves.sort();
    saves
}

fn load(path: &Path) -> Game {
    reload(&std::fs::read_to_string(path).unwrap()).unwrap_or_else(|why| panic!("{}: {why}", path.display()))
}

/// Each save of 0.1.0: its name, the battle, and what that release made of it.
fn released() -> impl Iterator<Item = (String, Game, Value)> {
    let saves = saves_in("tests/saves/0.1.0");
    assert_eq!(saves.len(), 14);
    saves.into_iter().map(|path| {
        let facts = serde_json::from_slice(&std::fs::read(path.with_extension("json")).unwrap()).unwrap();
        (path.file_stem().unwrap().display().to_string(), load(&path), facts)
    })
}

fn every_save() -> impl Iterator<Item = (String, Game)> {
    let saves = [saves_in("tests/saves"), saves_in("tests/saves/0.1.0")].concat();
    saves.into_iter().map(|path| (path.display().to_string(), load(&path)))
}

fn units(view: &View) -> Value {
    let alive = view.units.iter().filter(|unit| unit.is_alive()).map(|unit| {
        let at = unit.pose.at();
        let place = match unit.joined_to {
            Some(host) => format!("with {}", host.0),
            None => format!("at {:.3} {:.3} facing {:.3}", at.x, at.y, unit.pose.facing.degrees()),
        };
        let flags = [
            (unit.is_hidden(), " hidden"),
            (unit.presence.illusory, " illusory"),
            (unit.is_fleeing(), " fleeing"),
            (unit.is_tired(), " tired"),
            (unit.is_mounted(), " mounted"),
            (unit.allegiance.turned, " turned"),
        ];
        let flags: String = flags.iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
        let (id, name, files) = (unit.id.0, unit.name(), unit.ranks.files);
        format!("{id} {name}: {} in {files} files {place}{flags}", unit.strength())
    });
    alive.collect()
}

/// Captains give orders until `enough` says so, or the battle ends.
fn play_on(game: &mut Game, enough: impl Fn(&Game) -> bool) {
    let mut players = Side::BOTH.map(|side| Captain.computer(side, 1).unwrap());
    game.advance().unwrap();
    while let Some(side) =
        game.view().decision.as_ref().map(|decision| decision.side).filter(|_| !enough(game))
    {
        let order = players[side].decide(game.view(), &|| game.as_known()).unwrap();
        give(game, order);
    }
}

#[test]
fn each_has_the_position_and_the_options_that_it_had() {
    for (name, game, facts) in released() {
        let (view, progress) = (game.table(), &game.table().progress);
        let asking = view.decision.as_ref().map(|decision| {
            let question: String = format!("{:?}", decision.question)
                .chars()
                .take_while(|letter| letter.is_alphabetic())
                .collect();
            format!("{:?} {question}", decision.side)
        });
        let baggage = progress.modules.baggage.map(|baggage| {
            let ([from, to], looted) = (baggage?.ends.map(|end| end.vector().to_array()), baggage?.looted);
            Some(format!("{from:?} {to:?} {looted}"))
        });
        let spells =
            progress.modules.magic.running.iter().map(|running| format!("{:?}", running.casting.spell));
        let position = json!({
            "turn": view.turn(),
            "phase": format!("{:?}", progress.phase),
            "asking": asking,
            "winner": progress.outcome.map(|outcome| format!("{:?}", outcome.winner)),
            "dice": game.battle.dice_rolled(),
            "held": format!("{:?}", progress.held),
            "baggage": baggage,
            "spells": spells.collect::<Vec<_>>(),
            "pencilled": game.view().pencilled.len(),
            "units": units(view),
        });
        for (fact, value) in position.as_object().unwrap() {
            assert_eq!(*value, facts[fact], "{name}: {fact}");
        }
        let options = view.options().named();
        for (option, value) in facts["options"].as_object().unwrap() {
            assert_eq!(options[option], *value, "{name}: {option}");
        }
    }
}

/// The words of a log entry, less what a mended slip of grammar would change.
fn meaning(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| letter.is_whitespace() || ",.;:".contains(letter));
    let plain = |word: &str| match word {
        "is" | "are" => "be".to_owned(),
        "was" | "were" => "was".to_owned(),
        "has" | "have" => "have".to_owned(),
        "it" | "he" | "they" | "him" | "them" | "its" | "his" | "their" => "it".to_owned(),
        word => word.trim_end_matches('s').trim_end_matches(['e', 'i', 'y']).to_owned(),
    };
    words.filter(|word| !word.is_empty()).map(|word| plain(&word.to_lowercase())).collect()
}

/// An entry of the release's log, with the two faults in its wording that have been mended since.
fn mended(entry: &str) -> String {
    let entry = entry.replace("appear:s", "appears:");
    // A parried blow gave the roll that it would have needed with no parry.
    let number_after = |words: &str| {
        let rest = entry.split_once(words)?.1;
        rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse::<u32>().ok()
    };
    match number_after("parried for −").zip(number_after("needs ")) {
        Some((parry, needs)) => entry
            .replace(&format!("parried for −{parry}"), &format!("−{parry} for the parry"))
            .replace(&format!("needs {needs}"), &format!("needs {}", needs + parry)),
        None => entry,
    }
}

/// The release's shorthand in the working, which is now written out.
const SHORTHAND: &str = "v at per × + = needing shooting less lost it";

/// Whether a line of the release's log says the same as `now`. The dice must be the same. An outcome must have all its
/// words in the same order. Working must have all its numbers, names and other words, apart from `SHORTHAND`.
fn says_the_same(then: &str, now: &Line) -> bool {
    let (dice, then) = then.strip_prefix('[').and_then(|line| line.split_once("] ")).unwrap_or(("", then));
    let words =
        |text: &str| meaning(&text.replace(['(', ')'], " ").replace("+ ", " ").replace("no hits", "0 hits"));
    let (mut then, mut left) = (words(then), words(&now.text));
    if !now.is_outcome() {
        then.retain(|word| !meaning(SHORTHAND).contains(word));
    }
    let has_words = then.iter().all(|word| match left.iter().position(|other| other == word) {
        Some(at) => left.drain(if now.is_outcome() { 0 } else { at }..=at).count() > 0,
        None => false,
    });
    has_words && dice == list(&now.dice, " ")
}

#[test]
fn a_changed_die_number_or_result_is_not_taken_for_a_change_of_wording() {
    let now = Line::roll(&[4, 4], true, "The roll comes to 8, and needs 6 or more");
    assert!(says_the_same("[4 4] 8, needing 6", &now));
    assert!(!says_the_same("[5 3] 8, needing 6", &now) && !says_the_same("[4 4] 8, needing 7", &now));
    let now = Line::result("Red Foot lose 3 figures; Blue Foot lose 8 figures.");
    assert!(says_the_same("Red Foot lose 3; Blue Foot lose 8.", &now));
    assert!(!says_the_same("Red Foot lose 8; Blue Foot lose 3.", &now));
}

#[test]
fn each_has_the_log_that_it_had() {
    let mut changed = Vec::new();
    for (name, game, facts) in released() {
        let scenario = &game.table().scenario;
        let log = game.events().iter().filter_map(|event| Some((event.rule(), narrate(scenario, event)?)));
        let (log, was): (Vec<_>, _) = (log.collect(), facts["log"].as_array().unwrap());
        assert_eq!(log.len(), was.len(), "{name}");
        for ((rule, entry), was) in log.into_iter().zip(was) {
            // The release did not say why a volley killed fewer than it rolled.
            let now: Vec<_> =
                entry.lines.iter().filter(|line| line.text != "There are no more to kill.").collect();
            let then = mended(was["text"].as_str().unwrap());
            let (title, lines) = (then.lines().next().unwrap(), then.lines().skip(1).map(str::trim));
            let is_the_same = meaning(title) == meaning(&entry.title)
                && lines.clone().count() == now.len()
                && lines.zip(&now).all(|(then, now)| says_the_same(then, now));
            if rule.name() != was["rule"] || !is_the_same {
                changed.push(format!("{name}:\n{then}\nis now ({})\n{}", rule.name(), list(now, "\n")));
            }
        }
    }
    assert!(changed.is_empty(), "{}", changed.join("\n\n"));
}

#[test]
fn the_timeline_shows_each_turn_as_it_stood() {
    for (name, game, facts) in released() {
        let mut timeline = Timeline::of(&game).unwrap();
        assert_eq!(units(timeline.game().table()), facts["units"], "{name}");
        let turns = (1..).zip(game.events()).filter(|event| matches!(event.1, BattleEvent::TurnBegan(_)));
        let (turns, tables): (Vec<_>, _) = (turns.collect(), facts["units_by_turn"].as_array().unwrap());
        assert_eq!(turns.len(), tables.len());
        for (&(events, turn), table) in turns.iter().zip(tables).rev() {
            timeline.seek(events);
            assert_eq!(units(timeline.game().table()), *table, "{name}: {turn:?}");
        }
    }
}

#[test]
fn each_is_captioned_for_a_film_from_first_to_last() {
    for (name, game) in every_save() {
        let part = Part::narrated("", Recording::of_game(&game).unwrap());
        assert!(part.recording.frames.iter().map(|frame| &frame.event).eq(game.events()), "{name}");
        assert!(part.beats.iter().all(|beat| !beat.caption.is_empty()) && !part.beats.is_empty(), "{name}");
    }
}

#[test]
fn each_plays_on_and_is_saved_again_with_its_whole_past() {
    for (name, mut game) in every_save() {
        let (past, options) = (game.events().to_vec(), game.table().options().clone());
        assert!(game.is_all_earlier_play() && game.earlier_play().unwrap().edition == 1, "{name}");
        assert_eq!(game.verify(), Ok(()), "{name}");
        play_on(&mut game, |_| false);
        let mut game = reload(&text(&game)).unwrap();
        assert!(game.table().progress.outcome.is_some() && game.events().starts_with(&past), "{name}");
        assert_eq!((game.earlier_play().unwrap().events, game.table().options()), (past.len(), &options));
        assert_eq!(game.verify(), Ok(()), "{name}");
        assert_eq!(Timeline::of(&game).unwrap().game().battle.snapshot(), game.battle.snapshot(), "{name}");
        if game.events().len() > past.len() {
            game.events.push(BattleEvent::TurnBegan(99));
            assert_eq!(game.verify(), Err(Divergence::Event(game.events().len())), "{name}");
        }
    }
}

#[test]
fn what_is_played_since_can_be_branched_from() {
    for (name, mut game) in every_save().filter(|save| save.1.table().progress.outcome.is_none()) {
        let (saved, turn) = (game.events().len(), game.table().turn());
        play_on(&mut game, |game| game.table().turn() > turn);
        for at in [saved, saved.midpoint(game.events().len())] {
            let mut branch = reload(&text(&timeline_at(&game, at).branch(&game).unwrap())).unwrap();
            branch.replay(&game.orders).unwrap();
            branch.advance().unwrap();
            assert_eq!(branch.events(), game.events(), "{name}");
        }
    }
}

#[test]
fn the_earlier_past_is_branched_from_only_as_far_as_the_present_rules_give_it_too() {
    let mut game = load(&saves_in("tests/saves/0.1.0")[0]);
    // As if the rules had changed so that the first roll for initiative fell otherwise.
    let first = game.events.iter().position(|event| event.rule() == Rule::Initiative).unwrap();
    game.events[first] = BattleEvent::Initiative { rolls: vec![[1, 1], [2, 2], [3, 3], [6, 5]] };
    for at in [0, first + 1, game.events().len() - 1] {
        let timeline = timeline_at(&game, at);
        assert_eq!(timeline.bars_branching(at).is_some(), at > 0);
        let branch = timeline.branch(&game);
        assert_eq!(
            branch.map(|it| (it.earlier_play().is_some(), it.verify())),
            (at == 0).then_some((false, Ok(())))
        );
    }
}

#[test]
fn a_move_and_a_real_throw_made_since_are_undone_and_verified_after_saving() {
    let mut game = load(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/0.1.0/skirmish-simultaneous-mid-turn.ron"),
    );
    let turn = game.table().turn();
    game.use_real_dice(true);
    while game.table().turn() == turn
        || game.view().decision.as_ref().is_none_or(|it| it.question != Question::Move)
    {
        assert_eq!(game.table().progress.outcome, None);
        match game.view().decision.as_ref().map(|decision| decision.question.declined()) {
            Some(order) => game.order(order).unwrap(),
            None => game.throw(&[(game.script.len() % 6) as u8 + 1]),
        }
        game.advance().unwrap();
    }
    let (before, view) = (game.battle.snapshot(), game.view());
    let turns = view.units.iter().map(|unit| Order::Move {
        unit: unit.id,
        route: crate::battle::Route::facing(unit.pose.facing.turned(10.0)),
    });
    let order = turns.into_iter().find(|order| crate::battle::check(view, order).is_ok()).unwrap();
    game.order_undoably(order).unwrap();
    game.advance().unwrap();
    let mut game = reload(&text(&game)).unwrap();
    assert_eq!(game.verify(), Ok(()));
    game.undo();
    assert_eq!(game.battle.snapshot(), before);
}

#[test]
fn a_save_keeps_its_own_troop_values() {
    let march = |rules: &Rulebook| rules.troop("heavy-foot").unwrap().pace.march.get();
    assert_ne!(march(&Rulebook::stock()), 8.0);
    // These were played when Heavy Foot moved 8″.
    let saves = saves_in("tests/saves").into_iter().filter(|path| !path.ends_with("format-1.ron"));
    assert_eq!(saves.map(|path| march(&load(&path).table().scenario.rulebook)).collect::<Vec<_>>(), [8.0; 6]);
}

#[test]
fn a_save_opens_in_the_middle_of_a_charge_and_plays_on() {
    let mut game = reload(include_str!("../../tests/saves/format-1.ron")).unwrap();
    let Some(Question::PassThrough { shooters, .. }) =
        game.view().decision.clone().map(|decision| decision.question)
    else {
        panic!("it was saved at a charge's half-way point")
    };
    let saved = game.events().len();
    give(&mut game, Order::PassThrough(shooters));
    assert!(game.events()[saved..].iter().any(|event| event.rule() == Rule::ZoneOfControl));
}

#[test]
fn an_option_that_an_old_save_does_not_name_has_the_value_that_it_was_played_by() {
    // It is older than the options for skirmishes and fantasy.
    let options = reload(include_str!("../../tests/saves/format-1.ron")).unwrap().table().options().named();
    for (option, value) in [("refuse-distance", "1"), ("six-always-kills", "on"), ("peasants", "off")] {
        assert_eq!(options[option], value);
    }
}
