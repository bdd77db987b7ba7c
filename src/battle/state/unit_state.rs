//! One unit as plain data: a copy of each of its components.

use super::prelude::*;
use crate::scenario::UnitSpec;

#[derive(Clone, Debug, PartialEq)]
pub struct UnitState {
    pub pose: Pose,
    pub ranks: Ranks,
    pub zone: ZoneOfControl,
    pub activity: Activity,
    pub history: History,
    pub fatigue: Fatigue,
    pub morale: MoraleState,
    pub engagement: Engagement,
    /// For a commander, the unit that he has joined.
    pub joined_to: Option<UnitId>,
    pub figures: Vec<FigureState>,
    pub person: Option<Person>,
    pub injuries: Injuries,
    pub presence: Presence,
    pub pace_effects: PaceEffects,
    pub allegiance: Allegiance,
    pub used_up: UsedUp,
    pub modules: ModuleComponents,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FigureState {
    pub id: FigureId,
    pub pose: Pose,
    pub struck: bool,
    pub lapping: Option<UnitId>,
}

impl FigureState {
    pub(in crate::battle) fn new(id: FigureId, pose: Pose) -> Self {
        Self { id, pose, struck: false, lapping: None }
    }
}

impl UnitState {
    /// The unit as its scenario sets it down, but with no figures.
    pub(in crate::battle) fn new(spec: &UnitSpec, zone: ZoneOfControl) -> Self {
        Self {
            pose: spec.pose,
            ranks: Ranks { formation: spec.formation, files: spec.files, changing: None },
            zone,
            activity: Activity::default(),
            history: History::default(),
            fatigue: Fatigue::default(),
            morale: MoraleState::default(),
            engagement: Engagement::default(),
            joined_to: None,
            figures: Vec::new(),
            person: None,
            injuries: Injuries::default(),
            presence: Presence::default(),
            pace_effects: PaceEffects::default(),
            allegiance: Allegiance::default(),
            used_up: UsedUp::default(),
            modules: Default::default(),
        }
    }

    pub(in crate::battle) fn layout(&self, spec: &UnitSpec) -> Layout {
        let mounted = self.person.as_ref().is_some_and(|person| person.man.mount.is_some());
        Layout::new(spec.troop_when(mounted), self.figures.len() as u32, self.ranks.files)
    }
}
