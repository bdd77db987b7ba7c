//! Building a barricade in a breach, and pulling it down.

use super::prelude::*;

impl Site<'_> {
    /// Whether this turn counts toward building a breach's barricade, or toward pulling down the one that stands.
    fn is_worked_on(&self, breach: Structure) -> bool {
        let is_working = |man: &&Unit| {
            man.modules.siege.task == Some(Task::Barricade(breach.id))
                && is_free(man)
                && !man.activity.fought
                && man.activity.shots == 0
        };
        if breach.state.barricade.is_some() {
            let barricade = barricade_in(&breach.body);
            return self
                .view
                .army(self.siege.attacker)
                .filter(is_working)
                .any(|man| self.touches(man, &barricade));
        }
        let (attackers, garrison): (Vec<_>, Vec<_>) =
            self.men_in(&breach.body).into_iter().partition(|man| man.side() == self.siege.attacker);
        let is_clear = attackers.is_empty()
            && self.pieces().all(|piece| !piece.body().overlaps(&barricade_in(&breach.body)));
        is_clear
            && garrison.into_iter().filter(is_working).filter(|man| !man.activity.marched).count()
                >= rules::BARRICADE_BUILDERS
    }
}

/// At the end of a turn, counts the work in each breach. A missed turn resets the count.
pub fn count_work(_: In<()>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    for breach in site.structures().filter(|breach| breach.state.fallen) {
        let (turns, building) = (
            if site.is_worked_on(breach) { breach.state.work + 1 } else { 0 },
            breach.state.barricade.is_none(),
        );
        if turns != breach.state.work {
            work.record(site, Event::Worked { breach: breach.id, turns, building });
        }
        if turns == rules::BARRICADE_TURNS {
            work.referee.then(if building {
                SiegeStep::Barricade(breach.id)
            } else {
                SiegeStep::Fall(Target::Barricade(breach.id))
            });
        }
    }
}

pub fn build(In(breach): In<StructureId>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    let gap = site.structure(breach).body;
    let barricade = barricade_in(&gap);

    let is_in_the_way = |man: &&Unit| {
        let is_before_it = man.side() != site.siege.attacker
            && gap.distance_to(man.body.center) == 0.0
            && gap.local(man.body.center).y > 0.0;
        !man.is_aloft() && (man.body.overlaps(&barricade) || is_before_it)
    };
    let men: Vec<_> = view.on_table().filter(is_in_the_way).collect();
    match site.make_room(&men, vec![barricade], |body| gap.local(body.center).y < 0.0) {
        Some(aside) => work.record(site, Event::Barricaded { breach, aside }),
        None => work.record(site, Event::Worked { breach, turns: 0, building: true }),
    }
}
