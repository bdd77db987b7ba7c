//! What the events of other games' systems do to the table.

use super::Effect;
use crate::battle::individual::{self, Place};
use crate::battle::morale::day_of_battle::{self, Checked};
use crate::battle::morale::system;
use crate::battle::prelude::*;
use crate::battle::war_round;

impl Effect<'_> {
    pub(super) fn of_variants(&mut self, event: &BattleEvent) {
        match event {
            BattleEvent::Individual(event) => self.of_individual_initiative(event),
            BattleEvent::Morale(event) => self.of_morale(event),
            BattleEvent::War(event) => self.of_war_round(event),
            _ => {}
        }
    }

    fn of_individual_initiative(&mut self, event: &individual::Event) {
        let (view, round) = (self.view, &mut self.progress.round);
        match event {
            &individual::Event::Surprise { free: Some(side), .. } => {
                round.order =
                    vec![Place { units: view.army(side).map(|unit| unit.id).collect(), score: None }];
            }
            individual::Event::Rolled { order, .. } => round.order.clone_from(order),
            individual::Event::Go { stage, units } => (round.stage, round.acting) = (*stage, units.clone()),
            individual::Event::Surprise { .. } | individual::Event::CastsInMelee(_) => {}
        }
        let first = round.order.first().and_then(|place| place.units.first());
        self.progress.first_mover = first.map(|&unit| view[unit].side());
    }

    fn of_morale(&mut self, event: &system::Event) {
        use day_of_battle::Effect::{FallsBack, Flees};
        use system::Event as E;
        let (unit, disordered, broken) = match *event {
            E::Graded(Checked { unit, effect: Flees, .. }) => (unit, true, true),
            E::Graded(Checked { unit, effect: FallsBack, .. }) | E::Disordered { unit, .. } => {
                (unit, true, self.view[unit].nerve.spirit.broken)
            }
            E::Steadied { unit } => (unit, false, false),
            E::BannerTaken { unit, .. } => return self.progress.banners_taken[self.view[unit].side()] = true,
            _ => return,
        };
        let spirit = &mut self.unit(unit).nerve.spirit;
        (spirit.disordered, spirit.broken) = (disordered, broken);
    }

    fn of_war_round(&mut self, event: &war_round::Event) {
        let (view, war) = (self.view, &mut self.progress.war);
        war.posts.resize(view.units.len(), Default::default());
        match event {
            war_round::Event::Rolled(slots) => {
                let numbers = slots.iter().flat_map(|slot| slot.initiative.into_iter().chain([slot.action]));
                war.numbers = numbers.collect();
                war.numbers.sort_by(|a, b| b.cmp(a));
                war.numbers.dedup();
                self.progress.first_mover = Some(Side::BOTH[view.turn() as usize % 2]);
            }
            war_round::Event::Morale { unit, die, test, .. } => {
                war.posts[unit.index()].failed = test.margin(*die) < 0;
            }
            war_round::Event::Attack(attack) => {
                let shares = attack.shares.iter().map(|share| (share.enemy, share.damage));
                for (unit, damage) in shares.chain([(attack.unit, attack.friendly_fire)]) {
                    war.posts[unit.index()].damage += damage.min(view.hit_points(&view[unit]).0);
                }
            }
            _ => {}
        }
    }
}
