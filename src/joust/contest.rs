//! A series of jousts: a single one, a tourney, or a castle's challenge.

use super::Joust;
use super::single::leader;
use crate::scenario::Side;

pub const LARGEST_TEAM: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Single,
    /// Every knight meets every enemy once.
    Tourney,
    /// Red visits Blue's castle. A drawn joust is ridden afresh.
    Challenge,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contest {
    format: Format,
    team_size: usize,
    /// The finished jousts, in order.
    jousts: Vec<Joust>,
}

impl Contest {
    /// Only a tourney uses `team_size`, which is kept between 1 and `LARGEST_TEAM`.
    pub fn new(format: Format, team_size: usize) -> Self {
        let team_size = if format == Format::Tourney { team_size.clamp(1, LARGEST_TEAM) } else { 1 };
        Self { format, team_size, jousts: Vec::new() }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn team_size(&self) -> usize {
        self.team_size
    }

    pub fn jousts(&self) -> &[Joust] {
        &self.jousts
    }

    /// Red's knight and Blue's in this joust. Jousts and knights are counted from 0.
    pub fn knights(&self, joust: usize) -> [usize; 2] {
        let (round, red) = (joust / self.team_size, joust % self.team_size);
        [red, (red + round) % self.team_size]
    }

    /// The last finished joust between these knights.
    pub fn joust_between(&self, knights: [usize; 2]) -> Option<&Joust> {
        (0..self.jousts.len()).rfind(|&at| self.knights(at) == knights).map(|at| &self.jousts[at])
    }

    /// Adds the next joust, which must be over.
    pub fn record(&mut self, joust: Joust) {
        debug_assert!(joust.is_over() && !self.is_over());
        self.jousts.push(joust);
    }

    pub fn wins(&self, side: Side) -> usize {
        self.jousts.iter().filter(|joust| joust.winner() == Some(side)).count()
    }

    pub fn points(&self, side: Side) -> i32 {
        self.jousts.iter().map(|joust| joust.score(side)).sum()
    }

    pub fn is_over(&self) -> bool {
        match self.format {
            Format::Single | Format::Tourney => self.jousts.len() == self.team_size.pow(2),
            Format::Challenge => self.jousts.last().is_some_and(|joust| joust.winner().is_some()),
        }
    }

    /// `None` for a draw, and until the contest is over.
    pub fn winner(&self) -> Option<Side> {
        leader(Side::BOTH.map(|side| (self.wins(side), self.points(side)))).filter(|_| self.is_over())
    }
}
