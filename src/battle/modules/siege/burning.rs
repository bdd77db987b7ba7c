//! Wood that is on fire, and pools of oil that cool.

use super::prelude::*;

impl Site<'_> {
    /// The burning palisade, ram or siege tower that a man is on or in.
    pub fn fire_under(&self, unit: &Unit) -> Option<Target> {
        let holds = |&(target, body): &(Target, Rect)| {
            self.soundness(target).lit.is_some() && body.distance_to(unit.body.center) == 0.0
        };
        self.targets().find(holds).map(|target| target.0).filter(|_| !unit.is_aloft())
    }
}

/// When both sides have moved, a man who is still on or in something that burns gets off it, even if he is engaged.
pub fn escape(In(id): In<UnitId>, view: Res<View>, mut work: Work) {
    let (Some(site), unit) = (Site::of(&view), &view[id]) else { return };
    if let Some(pose) = site.way_off(unit).filter(|_| !unit.is_stunned() && !unit.is_helpless()) {
        work.activities.of(id).marched = true;
        work.shift(site, unit, pose, Going::Off);
    }
}

pub fn light(In(target): In<Target>, view: Res<View>, mut work: Work) {
    let catches = |site: &Site| {
        site.body_of(target).is_some() && site.is_wood(target) && site.soundness(target).lit.is_none()
    };
    if let Some(site) = Site::of(&view).filter(catches) {
        work.record(site, Event::Lit { target });
    }
}

pub fn torch(In((unit, target)): In<(UnitId, Target)>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view).filter(|site| site.soundness(target).lit.is_none()) else { return };
    let die = work.referee.dice.d6();
    work.record(site, Event::TorchTried { unit, target, die });
    work.referee.then_all((die >= rules::TORCH_FIRES).then_some(SiegeStep::Light(target)));
}

/// At the end of a turn, fire kills those who have not left it, burned wood falls, and old pools open.
pub fn burn(_: In<()>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    for pool in site.state.pools.iter().filter(|pool| view.turn() + 1 >= pool.poured + rules::POOL_TURNS) {
        work.record(site, Event::Cooled { pose: pool.pose });
    }
    for (target, body) in site.targets() {
        let Some(lit) = site.soundness(target).lit.filter(|&lit| lit < view.turn()) else { continue };
        let killed = work.crush(site.men_in(&body));
        if !killed.is_empty() {
            work.record(site, Event::Burned { target, killed });
        }
        work.referee.then_all((view.turn() >= lit + rules::BURNING_TURNS).then_some(SiegeStep::Fall(target)));
    }
    work.referee.then(Step::TakeLosses(()));
}
