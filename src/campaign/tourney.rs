//! A tourney: the band's best man jousts until he wins or loses.

use super::prelude::*;
use crate::joust::{Choice, Computer, Contest, Format, Joust, Level, Ride};

/// The experience that a champion gains by winning.
const GLORY: u32 = 3;

impl Band {
    fn champion_at(&self) -> Option<usize> {
        (0..self.men.len())
            .rev()
            .filter(|&at| self.men[at].is_fit())
            .max_by_key(|&at| self.men[at].experience)
    }

    /// Its most experienced fit man.
    pub fn champion(&self) -> Option<&Man> {
        self.champion_at().map(|at| &self.men[at])
    }
}

impl Campaign {
    /// The tourney so far, in which the champion is Red, and its last joust.
    pub fn tourney(&self) -> (Contest, Joust) {
        let (mut contest, mut joust) = (Contest::new(Format::Challenge, 1), Joust::default());
        let rides = self.engagement.iter().flat_map(|engagement| &engagement.rides);
        for ride in rides.filter_map(|[own, other]| Some(Ride([own.parse().ok()?, other.parse().ok()?]))) {
            let before = if joust.is_over() { Joust::default() } else { joust };
            joust = before.after(ride).unwrap_or(before);
            if joust.is_over() {
                contest.record(joust);
            }
        }
        (contest, joust)
    }

    /// The seed of the computer's choices in the next ride.
    pub fn joust_seed(&self) -> u64 {
        self.engagement.as_ref().map_or(0, |it| self.dice(it.side, ("joust", it.rides.len())).bits())
    }

    pub fn note_ride(&mut self, ride: Ride) {
        self.engagement
            .iter_mut()
            .for_each(|it| it.rides.push(ride.0.map(|choice: Choice| choice.to_string())));
    }

    /// Has the computer ride the rest of the tourney for the champion.
    pub fn ride_tourney(&mut self, level: Level) {
        while let (contest, joust) = self.tourney()
            && self.engagement.is_some()
            && !contest.is_over()
        {
            let (joust, mut computer) =
                (if joust.is_over() { Joust::default() } else { joust }, Computer::seeded(self.joust_seed()));
            self.note_ride(Ride(
                Side::BOTH.map(|side| computer.choose([level, Level::Captain][side], &joust, side)),
            ));
        }
    }

    /// Applies the result of a finished tourney.
    pub fn settle_tourney(&mut self) -> Result<(), String> {
        let (contest, joust) = self.tourney();
        let has_won = contest.winner().ok_or("the tourney is not over")? == Side::Red;
        let super::Engagement { side, job, .. } = self.engagement.take().ok_or("no job has been taken")?;
        let mut dice = self.dice(side, "tourney");
        let band = &mut self.bands[side];
        let at = band.champion_at().ok_or("the band has no fit man")?;
        let mut lines: Vec<_> = band.men.iter_mut().filter_map(Man::wait).collect();
        let champion = &mut band.men[at];
        let mut deeds = vec![if has_won { "won the tourney" } else { "was beaten in the lists" }.to_owned()];
        if joust.is_unhorsed(Side::Red) {
            champion.condition = Condition::Hurt(1);
            deeds.push("was unhorsed, and out for 1 job".to_owned());
        }
        deeds.extend(champion.learn(if has_won { GLORY } else { 1 }, self.file.heroes, &mut dice));
        lines.splice(
            ..0,
            champion.record(&job.place, &deeds).map(|words| format!("{} {words}.", champion.name)),
        );
        band.strike_off(&mut lines);
        let outcome = if has_won { Outcome::Won } else { Outcome::Lost };
        self.close(side, Chapter { job, outcome, lines, position: None }, 0);
        Ok(())
    }
}
