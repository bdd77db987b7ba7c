//! A side's victory conditions.

use super::prelude::*;
use crate::saved::is_default;

pub const MOST_GOALS: usize = 4;
const MOST_ESCORTED: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Goal", deny_unknown_fields)]
pub enum GoalFile {
    Hold {
        objective: String,
        turns: u32,
    },
    /// `percent` is of the army's points.
    Leave {
        edge: String,
        percent: u32,
    },
    /// `to` is an objective or an edge. All of `units` must get there, unless `count` says how many.
    Escort {
        units: Vec<String>,
        to: String,
        #[serde(default, skip_serializing_if = "is_default")]
        count: Option<u32>,
    },
    Kill(String),
    Protect(String),
    Survive,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    Hold { objective: usize, turns: u32 },
    Leave { edge: Edge, percent: u32 },
    Escort { units: Vec<UnitId>, to: Destination, count: u32 },
    Kill(UnitId),
    Protect(UnitId),
    Survive,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    Edge(Edge),
    Objective(usize),
}

impl Goal {
    /// The units that it names.
    pub fn units(&self) -> &[UnitId] {
        match self {
            Self::Escort { units, .. } => units,
            Self::Kill(unit) | Self::Protect(unit) => std::slice::from_ref(unit),
            Self::Hold { .. } | Self::Leave { .. } | Self::Survive => &[],
        }
    }

    /// Whether it is met by lasting until the turn limit.
    pub fn is_to_last(&self) -> bool {
        matches!(self, Self::Protect(_) | Self::Survive)
    }
}

impl GoalFile {
    pub(super) fn checked(&self, scenario: &Scenario, side: Side) -> Result<Goal, String> {
        require!(scenario.file.siege.is_none(), "a siege has its own victory conditions");
        Ok(match self {
            Self::Hold { objective, turns } => Goal::Hold {
                objective: scenario.objective_named(objective)?,
                turns: bounded("the `turns` to hold it for", *turns, 1..=scenario.file.turns.max(1))?,
            },
            Self::Leave { edge, percent } => {
                Goal::Leave { edge: Edge::find(edge)?, percent: bounded("`percent`", *percent, 1..=100)? }
            }
            Self::Escort { units, to, count } => {
                bounded("the number of `units` to escort", units.len(), 1..=MOST_ESCORTED)?;
                let mut units: Vec<_> =
                    units.iter().map(|name| scenario.unit_named(&[side], name)).collect::<Result<_, _>>()?;
                units.sort();
                units.dedup();
                let all = units.len() as u32;
                let objectives = (0..)
                    .zip(&scenario.objectives)
                    .map(|(at, it)| (it.0.as_str(), Destination::Objective(at)));
                let edges = Edge::NAMES.map(|(name, edge)| (name, Destination::Edge(edge)));
                let to = names::find("objective or edge", to, objectives.chain(edges))?;
                Goal::Escort { units, to, count: bounded("`count`", count.unwrap_or(all), 1..=all)? }
            }
            Self::Kill(name) => Goal::Kill(scenario.unit_named(&[side.other()], name)?),
            Self::Protect(name) => Goal::Protect(scenario.unit_named(&[side], name)?),
            Self::Survive => Goal::Survive,
        })
    }
}

impl Scenario {
    pub(super) fn objective_named(&self, name: &str) -> Result<usize, String> {
        require!(
            !self.objectives.is_empty(),
            "there are no `objectives`, so there is none called \"{name:.100}\""
        );
        Ok(names::find("objective", name, self.objectives.iter().map(|it| it.0.as_str()).zip(0..))?)
    }

    /// The unit of one of these sides that has this name. An exact match comes before any other spelling.
    pub(super) fn unit_named(&self, sides: &[Side], name: &str) -> Result<UnitId, String> {
        let units = (0..)
            .map(UnitId)
            .zip(&self.units)
            .filter(|(_, unit)| sides.contains(&unit.side) && unit.reserve.is_none());
        let named = units.map(|(id, unit)| (unit.name.as_str(), id));
        let exact: Vec<_> = named.clone().filter(|it| it.0 == name).collect();
        let what = if let [side] = sides { format!("unit of {}'s", side.title()) } else { "unit".to_owned() };
        match exact[..] {
            [] => Ok(names::find(&what, name, named)?),
            [(_, id)] => Ok(id),
            _ => Err(format!("both armies have a unit called \"{name}\"; give one of them another name")),
        }
    }
}
