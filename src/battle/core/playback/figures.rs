//! What the events of a skirmish do to single figures.

use crate::battle::core::prelude::*;
use crate::rules::man_to_man::Man;

impl Rebuild<'_> {
    pub(super) fn act(&mut self, id: UnitId, action: Action) {
        match action {
            Action::Mount => self.change_seat(id, |person| {
                person.man.mount = person.loose_horse.take().map(|horse| horse.0);
            }),
            Action::Dismount => self.dismount(id, true),
            Action::OpenDoor => self.open_door(id),
            Action::BatterDoor => {}
        }
    }

    pub(super) fn throw(&mut self, id: UnitId, horse_lives: bool, turns: u32) {
        self.dismount(id, horse_lives);
        self.change_man(id, |man| man.stunned = turns);
        if let Some(pose) = self.next_known_pose(id) {
            self.unit(id).pose = pose;
        }
    }

    pub(super) fn change_man(&mut self, id: UnitId, change: impl Fn(&mut Man)) {
        self.unit(id).person.iter_mut().for_each(|person| change(&mut person.man));
    }

    pub(super) fn lock(&mut self, id: UnitId, foe: UnitId, role: Role, from: Aspect) {
        let locks = &mut self.unit(id).engagement.locks;
        locks.retain(|lock| lock.foe != foe);
        locks.push(Lock { foe, role, from, charged: false, rounds: 0, quiet: 0, had_first: Role::Attacker });
        locks.sort_by_key(|lock| lock.foe);
    }

    /// Removes a man's locks with each foe for whom `left` is true.
    pub fn unlock(&mut self, id: UnitId, left: impl Fn(&Unit) -> bool) {
        let view = self.view;
        for foe in view[id].engagement.locks.iter().map(|lock| lock.foe).filter(|&foe| left(&view[foe])) {
            self.unit(id).engagement.locks.retain(|lock| lock.foe != foe);
            self.unit(foe).engagement.locks.retain(|lock| lock.foe != id);
        }
    }

    /// He mounts or dismounts, and his base changes size about its center.
    fn change_seat(&mut self, id: UnitId, change: impl Fn(&mut Person)) {
        let unit = &self.view[id];
        let state = self.unit(id);
        state.person.iter_mut().for_each(change);
        state.pose = Pose::centered(unit.body.center, unit.pose.facing, state.layout(&unit.spec).depth());
    }

    fn dismount(&mut self, id: UnitId, horse_lives: bool) {
        let beside = horse_beside(&self.view[id]);
        self.change_seat(id, |person| {
            person.loose_horse = person.man.mount.filter(|_| horse_lives).map(|mount| (mount, beside));
            person.man.dismount();
        });
    }

    /// The event does not name the door, so this opens the nearest one that is shut now and open at the end.
    fn open_door(&mut self, id: UnitId) {
        let (view, open) = (self.view, &mut self.progress.open_doors);
        let distance = |&door: &u32| {
            Inches::new(view.ground().features[door as usize].region.distance_to(view[id].body.center))
        };
        let shut = self.end.open_doors.iter().copied().filter(|door| !open.contains(door));
        let door = shut.min_by_key(distance);
        open.extend(door);
    }
}
