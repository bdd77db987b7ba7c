//! The games and the editor that the tests of drafts share.

mod beats;
mod dice;
mod files;
mod recording;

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
