//! What the systems of a siege write to.

use bevy::ecs::system::SystemParam;

use super::prelude::*;

use crate::battle::scale::man_to_man::engagement::Locking;
use crate::battle::scale::man_to_man::{ManToManStep, walls};
use crate::rules::fantasy::harm::Harm;

#[derive(SystemParam)]
pub struct Work<'w, 's> {
    pub progress: ResMut<'w, Progress>,
    pub referee: Referee<'w>,
    pub duties: Units<'w, 's, Duty>,
    pub activities: Units<'w, 's, Activity>,
    pub casualties: Casualties<'w, 's>,
    positions: Units<'w, 's, Position>,
    presences: Units<'w, 's, Presence>,
    engagements: Units<'w, 's, Engagement>,
}

impl Work<'_, '_> {
    pub fn state(&mut self) -> &mut State {
        &mut self.progress.modules.siege
    }

    pub fn piece(&mut self, id: PieceId) -> &mut PieceState {
        &mut self.state().pieces[id.0]
    }

    /// Applies an event and reports it.
    pub fn record(&mut self, site: Site, event: Event) {
        event.apply(site, &mut self.progress);
        for shift in event.shifts() {
            self.positions.of(shift.unit).0 = shift.to;
            // Nobody is locked in melee until deployment is over.
            if site.view.turn() > 0 {
                self.referee.then(ManToManStep::Lock(Locking::Move(shift.unit)));
            }
        }
        self.referee.report(event);
    }

    /// Puts a man in another place. He leaves any melee, and is locked with any enemy in reach there.
    pub fn shift(&mut self, site: Site, unit: &Unit, to: Pose, how: Going) {
        for foe in unit.foes() {
            self.unlock(unit.id, foe);
        }
        self.presences.of(unit.id).aloft = false;
        self.record(site, Event::Stepped { shift: Shift { unit: unit.id, from: unit.pose, to }, how });
    }

    fn unlock(&mut self, a: UnitId, b: UnitId) {
        for (unit, foe) in [(a, b), (b, a)] {
            self.engagements.of(unit).locks.retain(|lock| lock.foe != foe);
        }
    }

    /// Kills those of `men` that a stone would kill, and returns them.
    pub fn crush<'a>(&mut self, men: impl IntoIterator<Item = &'a Unit>) -> Vec<UnitId> {
        let dying = men.into_iter().filter(|man| !is_struck(man) && Harm::of_stone(man.troop()).is_some());
        let killed: Vec<_> = dying.map(|man| man.id).collect();
        for &man in &killed {
            self.casualties.strike_rearmost(man, 1);
        }
        killed
    }
}

/// Whether a man has been killed by fire whose losses have not come off yet.
pub fn is_struck(unit: &Unit) -> bool {
    unit.figures.iter().all(|figure| figure.struck)
}

/// After the castle or a piece has changed, parts the men who can no longer fight, and locks those who now can.
pub fn relock(_: In<()>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    for unit in view.army(Side::Red) {
        for foe in view.foes_of(unit) {
            let is_walled = walls::between(&view, unit.body.center, foe.body.center).is_some();
            if !unit.is_aloft() && (is_walled || site.are_parted([&unit.body, &foe.body])) {
                work.unlock(unit.id, foe.id);
            }
        }
    }
    work.referee.then(ManToManStep::Lock(Locking::Any));
}
