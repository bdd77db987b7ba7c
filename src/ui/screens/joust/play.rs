//! A contest in progress: who is choosing, and which ride is being shown.

use super::stage;
use crate::joust::{Aim, Choice, Computer, Contest, Joust, Level, Position, Ride};
use crate::scenario::Side;
use crate::scene::joust as words;
use crate::scene::sounds::Sound;

/// A choice that is being made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Draft {
    pub aim: Option<Aim>,
    pub position: Option<Position>,
}

impl Draft {
    /// Drops a position that the new aim does not allow.
    pub fn aim_at(&mut self, aim: Aim) {
        *self = Self { aim: Some(aim), position: self.position.filter(|&position| aim.allows(position)) };
    }

    pub fn choice(self) -> Option<Choice> {
        Choice::new(self.aim?, self.position?).ok()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Choosing(Side),
    /// In hotseat, Red has chosen and Blue has yet to take the screen.
    Handover,
    /// `after` is the joust with this ride, which is kept back until the ride has been seen.
    Riding {
        after: Joust,
        seconds: f32,
    },
    Result,
}

pub struct Play {
    pub contest: Contest,
    /// `None` for a human.
    pub players: [Option<Level>; 2],
    pub joust: Joust,
    /// Which of the contest's jousts this is, from 0.
    pub number: usize,
    pub step: Step,
    pub draft: Draft,
    /// In a campaign, the name of Red's knight.
    pub champion: Option<String>,
    sealed: [Option<Choice>; 2],
    computer: Computer,
}

impl Play {
    pub fn new(contest: Contest, players: [Option<Level>; 2], seed: u64) -> Self {
        Self::resume(contest, Joust::default(), players, seed)
    }

    /// `joust` is the contest's last, finished or not.
    pub fn resume(contest: Contest, joust: Joust, players: [Option<Level>; 2], seed: u64) -> Self {
        let mut play = Self {
            number: contest.jousts().len() - usize::from(joust.is_over()),
            contest,
            players,
            joust,
            champion: None,
            step: Step::Result,
            draft: Draft::default(),
            sealed: [None; 2],
            computer: Computer::seeded(seed),
        };
        if !play.contest.is_over() {
            play.next_ride();
        }
        play
    }

    pub fn is_hotseat(&self) -> bool {
        self.players == [None; 2]
    }

    pub fn names(&self) -> [&str; 2] {
        let knights = self.contest.knights(self.number);
        let [red, blue] = Side::BOTH.map(|side| words::knight(self.contest.format(), side, knights[side]));
        [self.champion.as_deref().unwrap_or(red), blue]
    }

    /// The ride on the stage, and how many seconds of it have been shown.
    pub fn shown(&self) -> Option<(Ride, f32)> {
        match self.step {
            Step::Choosing(_) | Step::Handover => None,
            Step::Riding { after, seconds } => Some((after.last_ride()?, seconds)),
            Step::Result => Some((self.joust.last_ride()?, stage::DURATION)),
        }
    }

    /// Goes on to the next ride, which may be the first of the next joust.
    pub fn next_ride(&mut self) {
        if self.joust.is_over() {
            (self.joust, self.number) = (Joust::default(), self.contest.jousts().len());
        }
        match Side::BOTH.into_iter().find(|&side| self.players[side].is_none()) {
            Some(side) => self.ask(side),
            None => self.ride(),
        }
    }

    pub fn ask(&mut self, side: Side) {
        self.draft = Draft { aim: None, position: self.joust.is_held(side).then_some(Position::SteadySeat) };
        self.step = Step::Choosing(side);
    }

    /// Fills the draft with a pair that the captain might pick.
    pub fn suggest(&mut self, side: Side) {
        let choice = self.computer.choose(Level::Captain, &self.joust, side);
        self.draft = Draft { aim: Some(choice.aim()), position: Some(choice.position()) };
    }

    pub fn seal(&mut self, side: Side) {
        self.sealed[side] = std::mem::take(&mut self.draft).choice();
        if side == Side::Red && self.is_hotseat() { self.step = Step::Handover } else { self.ride() }
    }

    /// The captain stands in for a human.
    fn levels(&self) -> [Level; 2] {
        self.players.map(|player| player.unwrap_or(Level::Captain))
    }

    fn ride(&mut self) {
        let levels = self.levels();
        let choices = Side::BOTH.map(|side| {
            self.sealed[side].take().unwrap_or_else(|| self.computer.choose(levels[side], &self.joust, side))
        });
        let after = self.joust.after(Ride(choices)).expect("only legal pairs are offered");
        self.step = Step::Riding { after, seconds: 0.0 };
    }

    /// Shows `more` seconds of the ride. Returns the sounds that start in them.
    pub fn tick(&mut self, more: f32) -> Vec<Sound> {
        let (Step::Riding { after, seconds }, Some((ride, _))) = (self.step, self.shown()) else {
            return Vec::new();
        };
        self.step = Step::Riding { after, seconds: seconds + more };
        if seconds + more >= stage::DURATION {
            self.skip();
        }
        let cues = stage::sounds(ride).into_iter();
        cues.filter(|cue| (seconds..seconds + more).contains(&cue.1)).map(|cue| cue.0).collect()
    }

    /// Goes to the result of the ride that is being shown.
    pub fn skip(&mut self) {
        if let Step::Riding { after, .. } = self.step {
            self.show_result(after);
        }
    }

    fn show_result(&mut self, joust: Joust) {
        (self.joust, self.step) = (joust, Step::Result);
        if joust.is_over() {
            self.contest.record(joust);
        }
    }

    /// Has the computer ride the rest of the contest at once.
    pub fn finish(&mut self) {
        self.skip();
        while !self.contest.is_over() {
            let unfinished = if self.joust.is_over() { Joust::default() } else { self.joust };
            let levels = self.levels();
            let finished = self.computer.finish(unfinished, levels);
            self.number = self.contest.jousts().len();
            self.show_result(finished);
        }
    }
}
