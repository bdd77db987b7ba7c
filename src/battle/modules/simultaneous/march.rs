//! One unit's written moves, as legs to follow from wherever it really is.

use crate::battle::core::prelude::*;

/// Inches by which a move into contact goes past the edge of the enemy's zone, so that rounding cannot leave it short.
const CONTACT_OVERSHOOT: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leg {
    Turn(Angle),
    Go(Point),
    /// A move over a low wall, which cannot stop part-way.
    Vault(Point),
}

#[derive(Clone, Debug, PartialEq)]
pub struct March {
    pub unit: UnitId,
    pub gait: Gait,
    pub halves: [Vec<Leg>; 2],
    /// The enemy that the unit was ordered to contact.
    pub against: Option<UnitId>,
    /// The unit that a commander joins at the end.
    pub joins: Option<UnitId>,
    /// The steps to run once the unit has arrived.
    pub then: Vec<Step>,
    /// Whether the unit has been stopped for good, as by meeting the enemy.
    pub halted: bool,
    /// Where the unit's front center began, and the inches that it has spare for sliding into contact.
    pub start: Option<(Point, Inches)>,
}

impl Leg {
    pub fn length(self) -> f64 {
        match self {
            Self::Turn(_) => 0.0,
            Self::Go(by) | Self::Vault(by) => by.vector().length(),
        }
    }
}

fn legs(view: &View, unit: &Unit, plan: &MovePlan) -> Vec<Leg> {
    let center = |pose| unit.layout.body(pose).center;
    let leg = |pair: &[Pose]| {
        let by = Point::from(pair[1].at() - pair[0].at());
        let mut low = view.ground().features.iter().filter(|feature| feature.kind.is_low());
        if pair[0].facing != pair[1].facing {
            Leg::Turn(pair[1].facing)
        } else if unit.body.round
            && !unit.is_aloft()
            && !plan.takes_off
            && low.any(|wall| !wall.region.spans(center(pair[0]), center(pair[1])).is_empty())
        {
            Leg::Vault(by)
        } else {
            Leg::Go(by)
        }
    };
    let press = plan.contact.filter(|_| !matches!(plan.purpose, Purpose::Charge { .. })).map(|contact| {
        let gap = unit.layout.body(plan.last()).gap(&view[contact.enemy].body);
        Leg::Go((gap.normalize_or_zero() * CONTACT_OVERSHOOT).into())
    });
    plan.path.windows(2).map(leg).chain(press).collect()
}

impl March {
    pub fn new(unit: UnitId) -> Self {
        let (halves, then) = Default::default();
        Self { unit, gait: Gait::March, halves, against: None, joins: None, then, halted: false, start: None }
    }

    /// Adds the legs of `plan`. A split move's first half ends at its pause; other moves are halved by `divide`.
    pub fn extend(&mut self, view: &View, unit: &Unit, plan: &MovePlan) {
        self.halves[1].extend(legs(view, unit, plan));
        let began = self.start.map_or(plan.path[0].front, |start| start.0);
        let spare = match plan.purpose {
            Purpose::Charge { .. } => Inches::ZERO,
            _ => plan.allowance - plan.turn_cost - path_length(&plan.path),
        };
        self.start = Some((began, spare));
        (self.against, self.joins) = (plan.contact.map(|contact| contact.enemy), plan.joins);
        match plan.purpose {
            Purpose::March | Purpose::Feint => {}
            Purpose::Road => self.gait = Gait::Road,
            Purpose::Charge { .. } => {
                self.gait = Gait::Charge;
                self.divide();
                if plan.lands {
                    self.then.push(Step::Alight((unit.id, true)))
                } else {
                    self.overrun(view, unit, plan)
                }
            }
            Purpose::SplitMove { .. } => self.halves.swap(0, 1),
        }
    }

    pub fn divide(&mut self) {
        let [first, second] = &mut self.halves;
        let mut left = second.iter().map(|leg| leg.length()).sum::<f64>() / 2.0;
        while let Some(&leg) = second.first() {
            match leg {
                _ if leg.length() <= left => first.push(second.remove(0)),
                Leg::Go(by) => {
                    let part = by.vector().normalize() * left;
                    first.push(Leg::Go(part.into()));
                    second[0] = Leg::Go((by.vector() - part).into());
                    return;
                }
                _ => return,
            }
            left -= leg.length();
        }
    }

    /// Adds a last leg, so that a charge whose target has moved goes straight on for the rest of its distance.
    fn overrun(&mut self, view: &View, unit: &Unit, plan: &MovePlan) {
        let body = unit.layout.body(plan.last());
        let left = (plan.allowance - path_length(&plan.path)).get();
        let open = Mover::charging(view, unit).ground_ahead(&body, left);
        self.halves[1].push(Leg::Go((body.forward * open).into()));
    }

    pub fn goes_anywhere(&self) -> bool {
        self.halves.iter().flatten().any(|leg| leg.length() > 0.0)
    }
}
