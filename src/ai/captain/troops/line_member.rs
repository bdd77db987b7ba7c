//! What one unit of a line would gain or lose by the line's advance.

use super::appraisal::Appraisal;
use super::places::Place;
use crate::ai::captain::Weights;
use crate::ai::captain::plan::Plan;
use crate::ai::captain::prelude::*;
use crate::ai::captain::scores::Criterion;

pub struct LineMember<'a>(Appraisal<'a>);

impl<'a> LineMember<'a> {
    pub fn new(view: &'a View, unit: &'a Unit, plan: &'a Plan, weights: &Weights) -> Self {
        Self(Appraisal::in_a_line(Briefing {
            view,
            unit,
            plan,
            weights: plan.weights_of(view, unit, weights),
        }))
    }

    pub fn is_under_fire(&self) -> bool {
        let body = &self.0.briefing.unit.body;
        self.0.arrows(body).or_else(|| self.0.bombardment(body)).is_some()
    }

    /// What standing at `center` is worth, if its neighbors advance beside it.
    pub fn worth_at(&self, center: Vector, facing: Angle) -> f64 {
        let Briefing { view, unit, weights, .. } = self.0.briefing;
        let (body, gone) =
            (Rect { center, forward: facing.forward(), ..unit.body }, center - unit.body.center);
        let scores = self.0.scores(&Place::reached(view, unit, body, Inches::new(gone.length())));
        let per_inch = weights.haste * weights.line_haste * self.0.goal.urgency * self.0.unit_value.whole;
        let alone =
            [Criterion::Progress, Criterion::Line, Criterion::Support].map(|criterion| scores.of(criterion));
        scores.total() - alone.iter().sum::<f64>() + per_inch * gone.dot(body.forward)
    }
}
