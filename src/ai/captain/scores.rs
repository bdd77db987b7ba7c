//! Scores a position by separate criteria, so that the largest can be given as the reason for a move.

use super::prelude::*;

#[derive(Clone, Copy)]
pub enum Criterion {
    Progress,
    Fire,
    Safety,
    Shelter,
    Engines,
    Peril,
    Threat,
    Objective,
    Screen,
    Lane,
    Room,
    Line,
    Support,
    Rest,
    Cover,
    Command,
}

#[derive(Clone, Copy)]
pub struct Scores([(f64, Why); Criterion::Command as usize + 1]);

impl Scores {
    pub fn new() -> Self {
        Self([(0.0, Why::Wait); _])
    }

    /// `why` is the reason to give if this criterion decides the choice.
    pub fn set(&mut self, criterion: Criterion, points: f64, why: Why) {
        self.0[criterion as usize] = (points, why);
    }

    pub fn of(&self, criterion: Criterion) -> f64 {
        self.0[criterion as usize].0
    }

    pub fn total(&self) -> f64 {
        self.0.iter().map(|score| score.0).sum()
    }

    /// The reason for the greatest harm that `other` suffers and this position does not.
    pub fn harm_avoided(&self, other: &Self) -> Option<Why> {
        let harms = [Criterion::Safety, Criterion::Shelter, Criterion::Engines, Criterion::Rest];
        let harms = harms.map(|it| (self.of(it) - other.of(it), other.0[it as usize].1));
        highest(harms).filter(|harm| harm.0 > 0.0).map(|harm| harm.1)
    }

    /// The main reason to prefer this position to staying put, or to the furthest advance.
    pub fn why(&self, staying: &Self, boldest: &Self) -> Why {
        let gone = |scores: &Self| scores.of(Criterion::Progress) - staying.of(Criterion::Progress);
        let other = if gone(self) < 0.7 * gone(boldest) { boldest } else { staying };
        let gains = self.0.iter().zip(&other.0).map(|(here, there)| {
            // Use this position's reason for a gain, and the other position's for a harm avoided.
            (here.0 - there.0, if here.0.abs() >= there.0.abs() { here.1 } else { there.1 })
        });
        let is_gain = |&(points, _): &(f64, Why)| points > 1e-6;
        let chief = highest(gains.filter(is_gain)).or_else(|| highest(self.0.into_iter().filter(is_gain)));
        chief.map_or(Why::Wait, |(_, why)| why)
    }
}

/// The least that a move must gain, as a share of the unit's worth. It deters tiny moves.
pub fn least_gain(plan: &MovePlan) -> f64 {
    let short = (2.0 - plan.distance.get()).max(0.0) * if plan.turned > 0.0 { 0.0 } else { 0.01 };
    0.003 + short
}

/// A choice, and what it is worth.
pub type Scored = (f64, Choice);

/// Evaluates ideas from the highest estimate down, until no remaining estimate beats the best result so far.
pub fn pick<I>(
    mut ideas: Vec<(f64, I)>,
    mut best: Scored,
    mut work: impl FnMut(I) -> Option<Scored>,
) -> Scored {
    ideas.retain(|idea| idea.0 > best.0);
    ideas.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (promise, idea) in ideas {
        if promise <= best.0 + 0.01 {
            break;
        }
        best = work(idea).filter(|found| found.0 > best.0).unwrap_or(best);
    }
    best
}
