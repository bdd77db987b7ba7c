//! The sentences of the log and of the review.

use super::*;
use crate::ai::{PlayerKind, Reason, Why};
use crate::analysis::Match;
use crate::analysis::review::{Mistake, Play};
use crate::battle::tests::{Field, NORTH, SOUTH, stock};
use crate::battle::{Order, Route};
use crate::rules::melee::Aspect;

#[test]
fn every_entry_is_a_sentence_and_the_replay_prints_every_die() {
    for name in ["first-battle", "clearing", "road-ambush", "wizards-field"] {
        let scenario = stock(name);
        let game = Match { scenario: scenario.clone(), players: [PlayerKind::Rush; 2] }.play(1).unwrap();
        let entries = game.events().iter().filter_map(|event| narrate(&scenario, event));
        for entry in entries.filter(|entry| !entry.lines.is_empty()) {
            let (sentence, printed) = (&entry.sentence, entry.to_string());
            println!("{printed}");
            assert!(
                sentence.starts_with(|first: char| !first.is_lowercase()) && sentence.ends_with('.'),
                "{printed}"
            );
            assert!(!sentence.contains(['[', '×', '=']) && !printed.contains(" v "), "{printed}");
            let mut rolls = entry.lines.iter().filter(|line| !line.dice.is_empty());
            assert!(rolls.all(|line| printed.contains(&line.to_string())), "{printed}");
        }
    }
}

#[test]
fn a_duel_folds_to_who_fought_and_what_came_of_it() {
    let blow = |sentence: &str, part| Entry::new(None, sentence, &[UnitId(0), UnitId(1)], []).in_melee(part);
    let (opening, miss) = (blow("Ned fights Col.", MeleePart::Opening), blow("A miss.", MeleePart::Miss));
    let kill = blow("Col is killed.", MeleePart::Result);
    assert_eq!(folded(&[&opening, &miss, &miss]), "Ned fights Col. Nobody is hurt in 2 blows.");
    assert_eq!(folded(&[&opening, &miss, &kill]), "Ned fights Col. Col is killed.");
    assert_eq!(folded(&[&miss]), "A miss.");
    let elsewhere = Entry { units: vec![UnitId(2), UnitId(3)], ..miss.clone() };
    assert!(kill.continues(&opening) && !elsewhere.continues(&opening) && !opening.continues(&opening));
}

#[test]
fn the_review_says_how_the_better_move_differs() {
    let field = Field::new().red("knights", (6, 6), (50.0, 60.0), NORTH);
    let play = field.blue("heavy-foot", (12, 6), (50.0, 50.0), SOUTH).start();
    let (view, unit, enemy) = (play.view(), UnitId(0), UnitId(1));
    let ahead = |inches: f64| {
        Some(Order::Move { unit, route: Route::to(view[unit].body.center - Vector::Y * inches) })
    };
    let charge = Play::of(view, Some(Order::Charge { unit, target: enemy, aim: None }));
    let said = |made: &Play, better: Play, why| {
        let (reason, start) = (Reason { side: Side::Red, unit: Some(unit), why }, Some(view[unit].body));
        let mistake = Mistake { at: 0, turn: 1, made: made.clone(), better, reason, start, cost: 0.1 };
        mistakes::sentence(&view.scenario, &mistake)
    };
    let attack = Why::Attack { enemy, aspect: Aspect::Front, charge: false, wins: 0.5, helps: None };
    assert_eq!(
        said(&charge, Play::of(view, ahead(9.5)), attack),
        "Red Knights charged Blue Heavy Foot. It was better to make contact with an ordinary move, and not a charge."
    );
    assert_eq!(
        said(&charge, Play { met: Some((enemy, Aspect::Rear)), ..charge.clone() }, attack),
        "Red Knights charged the front of Blue Heavy Foot. It was better to charge the rear instead."
    );
    assert_eq!(
        said(&Play::of(view, ahead(6.0)), Play::of(view, ahead(2.0)), Why::Avoid(enemy)),
        "Red Knights moved 6″ forward. It was better to move 2″ forward, and guard against an attack by Blue Heavy Foot."
    );
}
