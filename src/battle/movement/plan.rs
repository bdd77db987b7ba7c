use super::Stop;
use super::contact::Contact;
use crate::battle::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    March,
    Road,
    Charge { target: UnitId },
    SplitMove { target: UnitId },
}

/// A move worked out to its end, before anyone shoots at it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MovePlan {
    pub unit: UnitId,
    pub purpose: Purpose,
    /// From where it stands to where it stops, short of any slide. Poses in a row differ by a pivot, or by
    /// a straight line.
    pub path: Vec<Pose>,
    /// The ground covered, with the gap that a slide into contact closes.
    pub distance: Inches,
    /// What that ground costs.
    pub spent: Inches,
    /// The degrees to pay for, and what they add to the move's cost.
    pub turned: f64,
    pub turn_cost: Inches,
    /// What it had to spend.
    pub allowance: Inches,
    pub uphill: bool,
    /// Why it ends short of where it was sent.
    pub stop: Option<Stop>,
    pub contact: Option<Contact>,
    /// The unit that a commander joins.
    pub joins: Option<UnitId>,
}

impl MovePlan {
    pub(super) fn standing(unit: UnitId, purpose: Purpose, pose: Pose, allowance: Inches) -> Self {
        Self {
            unit,
            purpose,
            path: vec![pose],
            distance: Inches::ZERO,
            spent: Inches::ZERO,
            turned: 0.0,
            turn_cost: Inches::ZERO,
            allowance,
            uphill: false,
            stop: None,
            contact: None,
            joins: None,
        }
    }

    pub(super) fn go(&mut self, pose: Pose) {
        if pose != self.last() {
            self.path.push(pose);
        }
    }

    pub fn last(&self) -> Pose {
        self.path[self.path.len() - 1]
    }

    /// Where it finishes, after any slide.
    pub fn end(&self) -> Pose {
        self.contact.map_or(self.last(), |contact| contact.pose)
    }

    pub fn cost(&self) -> Inches {
        self.spent + self.turn_cost
    }

    pub fn unspent(&self) -> Inches {
        (self.allowance - self.cost()).max(Inches::ZERO)
    }

    /// Where pass-through fire catches it: the midpoint of its path, or a split move's pause. A turn on
    /// the spot has none.
    pub fn half_way(&self) -> Option<Pose> {
        match self.purpose {
            Purpose::SplitMove { .. } => Some(self.last()),
            _ if self.distance == Inches::ZERO => None,
            _ => self.halves().0.last().copied(),
        }
    }

    /// The path up to its midpoint, and on from there.
    pub(super) fn halves(&self) -> (Vec<Pose>, Vec<Pose>) {
        let mut left = self.distance.get() / 2.0;
        for (at, pair) in self.path.windows(2).enumerate() {
            let length = leg_length(pair);
            if length > left {
                let middle = [Pose::new(pair[0].at().lerp(pair[1].at(), left / length), pair[0].facing)];
                return ([&self.path[..=at], &middle].concat(), [&middle, &self.path[at + 1..]].concat());
            }
            left -= length;
        }
        (self.path.clone(), vec![self.last()])
    }
}

/// A pivot covers no ground.
fn leg_length(pair: &[Pose]) -> f64 {
    if pair[0].facing == pair[1].facing { pair[0].at().distance(pair[1].at()) } else { 0.0 }
}

pub fn path_length(path: &[Pose]) -> Inches {
    Inches::new(path.windows(2).map(leg_length).sum())
}
