//! Troops that arrive during the battle.

use super::prelude::*;
use crate::saved::is_default;

pub const MOST_REINFORCEMENTS: usize = 20;

/// A group arrives at the start of the first turn in which all of its conditions hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Reinforcement", deny_unknown_fields)]
pub struct ReinforcementFile {
    pub name: String,
    /// The first turn in which it may come.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Option<u32>,
    /// The least that a die must show.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub after: Option<TriggerFile>,
    /// It enters at this edge, and otherwise where each of its units is written.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edge: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Event")]
pub enum TriggerFile {
    FirstBlood,
    /// This percentage of the side's points is lost.
    Losses(u32),
    /// This unit, of either side, is lost.
    Fall(String),
    /// This objective changes hands.
    Taken(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    FirstBlood,
    Losses(u32),
    Fall(UnitId),
    Taken(usize),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reinforcement {
    pub name: String,
    pub turn: u32,
    pub roll: Option<u8>,
    pub after: Option<Trigger>,
    pub edge: Option<Edge>,
}

impl ReinforcementFile {
    pub(super) fn checked(&self, scenario: &Scenario) -> Result<Reinforcement, String> {
        plain_name(&self.name)?;
        require!(!self.name.trim().is_empty(), "reinforcements need a name");
        require!(scenario.file.siege.is_none(), "a siege has no reinforcements");
        let after = match &self.after {
            None => None,
            Some(TriggerFile::FirstBlood) => Some(Trigger::FirstBlood),
            Some(TriggerFile::Losses(percent)) => {
                Some(Trigger::Losses(bounded("the percentage lost", *percent, 1..=100)?))
            }
            Some(TriggerFile::Fall(name)) => Some(Trigger::Fall(scenario.unit_named(&Side::BOTH, name)?)),
            Some(TriggerFile::Taken(name)) => Some(Trigger::Taken(scenario.objective_named(name)?)),
        };
        Ok(Reinforcement {
            name: self.name.clone(),
            turn: bounded("the `turn` of arrival", self.turn.unwrap_or(1), 1..=scenario.file.turns.max(1))?,
            roll: self.roll.map(|roll| bounded("the `roll` to arrive", roll, 2..=6)).transpose()?,
            after,
            edge: self.edge.as_deref().map(Edge::find).transpose()?,
        })
    }
}

impl ArmyFile {
    /// The index of the reinforcements that an entry arrives with.
    pub fn reinforcement_of(&self, recruit: &Recruit) -> Result<Option<usize>, String> {
        let Some(name) = recruit.arrives() else { return Ok(None) };
        require!(
            !self.reinforcements.is_empty(),
            "it `arrives` with \"{name:.100}\", but its army has no `reinforcements`"
        );
        let groups = self.reinforcements.iter().map(|group| group.name.as_str()).zip(0..);
        Ok(Some(names::find("group of reinforcements", name, groups)?))
    }
}

/// Where a unit enters by an edge: against it and facing in, as near to `near` as it fits, or else at the middle.
pub(super) fn at_the_edge(edge: Edge, table: Vector, unit: &UnitSpec, near: Option<Vector>) -> Pose {
    let (line, layout) = (edge.line(table), unit.layout());
    let room = (line.half.y - layout.width() / 2.0).max(0.0);
    let along = near.map_or(0.0, |near| line.local(near).y.clamp(-room, room));
    Pose::new(line.world(Vector::Y * along) - edge.outward() * layout.depth(), Angle::of(-edge.outward()))
}
