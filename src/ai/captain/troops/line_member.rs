//! What one unit of a line would gain or lose by the line's advance.

use super::appraisal::Appraisal;
use super::places::Place;
use crate::ai::captain::Weights;
use crate::ai::captain::plan::Plan;
use crate::ai::captain::prelude::*;
use crate::ai::captain::scores::Criterion;

pub struct LineMember<'a> {
    appraisal: Appraisal<'a>,
    /// Its expected loss to missiles and engines where it stands.
    fire: f64,
    /// Whether it is under the fire of foot or an engine. Horse archers would only follow it.
    pub can_get_out_of_range: bool,
}

impl<'a> LineMember<'a> {
    pub fn new(view: &'a View, unit: &'a Unit, plan: &'a Plan, weights: &Weights) -> Self {
        let appraisal = Appraisal::in_a_line(Briefing {
            view,
            unit,
            plan,
            weights: plan.weights_of(view, unit, weights),
        });
        let harms = [appraisal.arrows(&unit.body), appraisal.bombardment(&unit.body)].into_iter().flatten();
        let can_get_out_of_range = harms.clone().any(|(_, enemy)| !view[enemy].troop().is_horse());
        Self { fire: harms.map(|harm| harm.0).sum(), can_get_out_of_range, appraisal }
    }

    /// What standing at `center` is worth, if its neighbors advance beside it.
    pub fn worth_at(&self, center: Vector, facing: Angle) -> f64 {
        let Briefing { view, unit, weights, plan } = self.appraisal.briefing;
        let (body, gone) =
            (Rect { center, forward: facing.forward(), ..unit.body }, center - unit.body.center);
        let scores = self.appraisal.scores(&Place::reached(view, unit, body, Inches::new(gone.length())));
        let per_inch = weights.haste
            * weights.line_haste
            * self.appraisal.goal.urgency
            * self.appraisal.unit_value.whole;
        // Each inch shortens the time that it spends under fire.
        let is_crossing = plan.stance == Stance::Advance && plan.is_outshot();
        let saved = if is_crossing { weights.crossing_fire * weights.arrows * self.fire } else { 0.0 };
        let per_inch = per_inch + saved / unit.march().get();
        let alone =
            [Criterion::Progress, Criterion::Line, Criterion::Support].map(|criterion| scores.of(criterion));
        scores.total() - alone.iter().sum::<f64>() + per_inch * gone.dot(body.forward)
    }
}
