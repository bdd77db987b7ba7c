//! Highlights in a lesson: those that its author asks for, and those that each event shows by default.

use super::file::Highlight;
use super::prelude::*;
use super::script::{place, unit};
use crate::scene::event_signs;
use crate::scene::reach;
use crate::scene::signs::{self, Ink, Sign};

/// A highlight whose names have been looked up.
pub type Highlighted = Highlight<UnitId, Vector>;

pub fn resolve(scenario: &Scenario, highlight: &Highlight) -> Result<Highlighted, String> {
    let id = |name: &str| unit(scenario, name);
    Ok(match highlight {
        Highlight::Ring(name) => Highlighted::Ring(id(name)?),
        Highlight::Zone(name) => Highlighted::Zone(id(name)?),
        Highlight::Range(name) => Highlighted::Range(id(name)?),
        Highlight::Reach(name) => Highlighted::Reach(id(name)?),
        Highlight::HalfMove(name) => Highlighted::HalfMove(id(name)?),
        Highlight::Distance(name, other) => Highlighted::Distance(id(name)?, id(other)?),
        Highlight::Landings(name, at) => Highlighted::Landings(id(name)?, place(scenario, *at)?),
    })
}

/// The middle of the unit's own move in this turn, whether or not it has been made yet.
fn half_way(recording: &Recording, view: &View, id: UnitId) -> Option<Vector> {
    let frames = recording.frames.iter().filter(|frame| frame.before.turn() == view.turn());
    let paths = frames.filter_map(|frame| match &frame.event {
        BattleEvent::Moved { unit, gait: Gait::March | Gait::Road | Gait::Charge, path, .. } => {
            (*unit == id).then_some(path)
        }
        BattleEvent::MovedTogether { tracks, .. } => {
            tracks.iter().find(|track| track.unit == id).map(|track| &track.path)
        }
        _ => None,
    });
    let path: Vec<_> = paths.flatten().copied().collect();
    let middle = crate::battle::midpoint(&path)?;
    Some((view[id].style().marked_point)(&view[id], middle))
}

/// A unit's name in a file. It has its side before it only if the name alone would not find it.
pub fn name_in_file(scenario: &Scenario, id: UnitId) -> String {
    let spec = scenario.unit(id);
    let is_enough = unit(scenario, &spec.name) == Ok(id);
    if is_enough { spec.name.clone() } else { format!("{} {}", spec.side.title(), spec.name) }
}

impl Highlighted {
    /// The highlight as a file writes it.
    pub fn written(self, scenario: &Scenario) -> Highlight {
        let [name, other] = self.units().map(|id| name_in_file(scenario, id));
        match self {
            Self::Ring(_) => Highlight::Ring(name),
            Self::Zone(_) => Highlight::Zone(name),
            Self::Range(_) => Highlight::Range(name),
            Self::Reach(_) => Highlight::Reach(name),
            Self::HalfMove(_) => Highlight::HalfMove(name),
            Self::Distance(..) => Highlight::Distance(name, other),
            Self::Landings(_, at) => Highlight::Landings(name, at.into()),
        }
    }

    pub fn units(self) -> [UnitId; 2] {
        match self {
            Self::Distance(unit, other) => [unit, other],
            Self::Ring(unit)
            | Self::Zone(unit)
            | Self::Range(unit)
            | Self::Reach(unit)
            | Self::HalfMove(unit)
            | Self::Landings(unit, _) => [unit; 2],
        }
    }

    pub fn signs(self, recording: &Recording, view: &View) -> Vec<Sign> {
        let [unit, other] = self.units().map(|id| &view[id]);
        match self {
            _ if !unit.is_on_table() || !other.is_on_table() => Vec::new(),
            Self::Ring(_) => vec![signs::ring(&unit.body, Ink::Gold)],
            Self::Zone(_) => vec![signs::zone(unit, 0.22)],
            Self::Range(_) => {
                signs::ranges(view, unit, view.nearest_enemy(unit).unwrap_or(unit).body.center, false)
            }
            Self::Reach(_) => {
                let outline = reach::of_charge(unit).outline();
                vec![Sign::Area { outline, ink: Ink::Of(unit.side()), fill: 0.14 }]
            }
            Self::HalfMove(id) => half_way(recording, view, id)
                .map_or(Vec::new(), |at| signs::half_move(at, unit.side().other()).into()),
            Self::Distance(..) => signs::ruler(unit, other).to_vec(),
            Self::Landings(_, aim) => signs::landings(view, unit, aim.into()),
        }
    }
}

/// The markers left on the table after an event has played. Ranges and zones are added only if `unasked`, which means
/// that the author gave no highlight of his own.
pub fn of_event(frame: &Frame, unasked: bool) -> Vec<Sign> {
    let (before, after) = (&*frame.before, &*frame.after);
    let context = match frame.event {
        // The charger has moved on by the time the caption is read.
        BattleEvent::RanOn { .. } => return Vec::new(),
        _ if !unasked => Vec::new(),
        BattleEvent::Shot { unit, target, ref roll, .. } => {
            signs::ranges(before, &before[unit], before[target].body.center, roll.shot.indirect)
        }
        BattleEvent::Volley { unit, target, .. } => {
            signs::ranges(before, &before[unit], before[target].body.center, false)
        }
        BattleEvent::Locked { enemy, .. } | BattleEvent::Engaged { enemy, .. } => {
            vec![signs::zone(&after[enemy], 0.18)]
        }
        _ => Vec::new(),
    };
    let mut signs = [context, event_signs::of_event(before, &frame.event, 1.0)].concat();
    signs.retain(|sign| !before.scenario.scale.style().ranks_close_up || !matches!(sign, Sign::Cross { .. }));
    signs
}
