use super::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    March,
    Road,
    Charge {
        target: UnitId,
    },
    SplitMove {
        target: UnitId,
    },
    /// A feigned flight.
    Feint,
}

/// A move planned to its end, ignoring any fire on the way.
#[derive(Clone, Debug, PartialEq)]
pub struct MovePlan {
    pub unit: UnitId,
    pub purpose: Purpose,
    /// From its start to where it stops, before any slide into contact. Consecutive poses differ by a pivot or by a
    /// straight move.
    pub path: Vec<Pose>,
    /// The distance covered, including the gap closed by a slide into contact.
    pub distance: Inches,
    /// The movement cost of that distance.
    pub spent: Inches,
    /// The degrees to pay for, and what they add to the move's cost.
    pub turned: f64,
    pub turn_cost: Inches,
    /// The movement that was available.
    pub allowance: Inches,
    pub uphill: bool,
    /// Why it ends short of where it was sent.
    pub stop: Option<Stop>,
    pub contact: Option<Contact>,
    /// The unit that a commander or a hero joins.
    pub joins: Option<UnitId>,
    /// A flier's charge takes off first, and lands on a target that is on the ground.
    pub takes_off: bool,
    pub lands: bool,
}

impl MovePlan {
    pub fn stationary(unit: UnitId, purpose: Purpose, pose: Pose, allowance: Inches) -> Self {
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
            takes_off: false,
            lands: false,
        }
    }

    pub(in crate::battle) fn go(&mut self, pose: Pose) {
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

    /// The charge distance left after contact. It is zero for a charge that ends in a landing.
    pub fn run_on(&self) -> Inches {
        if self.lands { Inches::ZERO } else { self.unspent() }
    }

    pub fn charges(&self, target: UnitId) -> bool {
        self.purpose == Purpose::Charge { target }
    }

    pub fn pose_after(&self, inches: f64) -> Pose {
        cut(&self.path, inches).1[0]
    }
}

impl Activity {
    pub(in crate::battle) fn pay_for(&mut self, plan: &MovePlan) {
        self.spent += plan.spent;
        self.turned += plan.turned;
        self.marched |= plan.distance > Inches::ZERO || plan.joins.is_some();
        self.attacked |= plan.contact.is_some();
        match plan.purpose {
            Purpose::March | Purpose::SplitMove { .. } | Purpose::Feint => {}
            Purpose::Road => self.allowance = Some(plan.allowance),
            Purpose::Charge { target } => {
                let start = (!plan.lands).then_some(plan.path[0]);
                self.charge = Some(Charge { start, ..Charge::new(target, plan.run_on()) });
            }
        }
    }

    /// Starts a written move that has been paid for. Its contact and its charge distance are left to `follow`.
    pub(in crate::battle) fn set_out(&mut self, plan: &MovePlan) {
        self.attacked = false;
        if let Some(charge) = &mut self.charge {
            charge.left = if plan.lands { Inches::ZERO } else { plan.allowance };
        }
    }

    /// Counts part of a written move against its charge, whose target becomes any enemy that stops it.
    pub(in crate::battle) fn follow(&mut self, track: &Track) {
        let Some(charge) = &mut self.charge else { return };
        charge.left = (charge.left - track.distance).max(Inches::ZERO);
        if let Some(Stop::Zone(enemy)) = track.stop {
            charge.target = enemy;
        }
    }

    /// Records the pause in a split move, and gives `unit` another half move.
    pub(in crate::battle) fn pause(&mut self, unit: &Unit, options: &Options) {
        let used = self.spent + self.drilled + unit.turn_cost(self.turned, options);
        (self.split_move, self.marched, self.allowance) = (true, false, Some(used + unit.march().half()));
    }

    /// Fixes the cost of the turns made so far, so that going into loose order, where turns are free, refunds nothing.
    pub(in crate::battle) fn settle_turns(&mut self, unit: &Unit, options: &Options) {
        self.drilled += unit.turn_cost(self.turned, options);
        if self.drilled > Inches::ZERO {
            self.turned = 0.0;
        }
    }
}

/// Splits a path in two at `inches` along it.
pub fn cut(path: &[Pose], inches: f64) -> (Vec<Pose>, Vec<Pose>) {
    let mut left = inches;
    for (at, pair) in path.windows(2).enumerate() {
        let length = leg_length(pair);
        if length > left {
            let middle = [Pose::new(pair[0].at().lerp(pair[1].at(), left / length), pair[0].facing)];
            return ([&path[..=at], &middle].concat(), [&middle, &path[at + 1..]].concat());
        }
        left -= length;
    }
    (path.to_vec(), path[path.len() - 1..].to_vec())
}

/// A pivot covers no ground.
fn leg_length(pair: &[Pose]) -> f64 {
    if pair[0].facing == pair[1].facing { pair[0].at().distance(pair[1].at()) } else { 0.0 }
}

pub fn path_length(path: &[Pose]) -> Inches {
    Inches::new(path.windows(2).map(leg_length).sum())
}

/// `None` for a path that covers no ground.
pub fn midpoint(path: &[Pose]) -> Option<Pose> {
    let length = path_length(path);
    (length > Inches::ZERO).then(|| cut(path, length.get() / 2.0).1[0])
}
