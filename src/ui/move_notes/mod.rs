//! The words beside a planned move: how far it goes, why it costs more than that, and what it risks.

mod cost;
mod warnings;

use super::prelude::*;
use crate::battle::Plan;

/// More warnings than this are only counted.
const MOST_WARNINGS: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub heading: String,
    /// Why the move costs more than its length.
    pub costs: Vec<String>,
    /// The gravest comes first.
    pub warnings: Vec<String>,
}

impl Notes {
    pub fn of_unit(view: &View, plan: &Plan) -> Self {
        let warnings = warnings::of(view, &[plan]).into_iter().map(|(_, words)| words);
        Self {
            heading: cost::heading(view, plan),
            costs: cost::reasons(view, plan),
            warnings: warnings.collect(),
        }
    }

    /// `left` are the units that cannot do their part, each with the reason.
    pub fn of_group(view: &View, heading: String, plans: &[&Plan], left: Vec<(UnitId, String)>) -> Self {
        // The unit with the least move to spare explains the group's pace.
        let tightest = plans.iter().min_by_key(|plan| match plan {
            Plan::Move(plan) => Some(plan.unspent()),
            _ => None,
        });
        let costs = tightest.and_then(|plan| {
            let (unit, reasons) = (&view[plan.unit()?], cost::reasons(view, plan));
            let price = format!("{}: {}", unit.name(), cost::heading(view, plan));
            (!reasons.is_empty() || matches!(plan, Plan::Change(_))).then(|| [vec![price], reasons].concat())
        });
        let mut shared: Vec<(String, Vec<UnitId>)> = Vec::new();
        for (unit, words) in left.into_iter().chain(warnings::of_group(view, plans)) {
            match shared.iter_mut().find(|warning| warning.0 == words) {
                Some(warning) => warning.1.push(unit),
                None => shared.push((words, vec![unit])),
            }
        }
        let warnings = shared.into_iter().map(|(words, units)| match units[..] {
            [unit] => format!("{words} ({})", view[unit].name()),
            _ => format!("{words} ({} of them)", units.len()),
        });
        Self { heading, costs: costs.unwrap_or_default(), warnings: warnings.collect() }
    }

    /// All of it, as one label.
    pub fn text(&self) -> String {
        let mut lines = vec![self.heading.clone()];
        lines.extend((!self.costs.is_empty()).then(|| self.costs.join(" · ")));
        lines.extend(self.warnings.iter().take(MOST_WARNINGS).map(|warning| format!("! {warning}")));
        let more = self.warnings.len().saturating_sub(MOST_WARNINGS) as u32;
        lines.extend((more > 0).then(|| format!("and {}", count(more, "more warning", "more warnings"))));
        lines.join("\n")
    }

    pub fn color(&self) -> Color32 {
        if self.warnings.is_empty() { theme::GOLD } else { theme::WARNING }
    }
}
