//! The tables for bodies of troops: melee, turning and fatigue.

use std::collections::BTreeSet;

use super::{Present, has};
use crate::rules::options::{Sequence, TurnCost};
use crate::rules::{Class, drill};
use crate::scene::reference::Table;
use crate::sheets::grid::RuleTable;
use crate::sheets::prelude::*;

impl Present<'_> {
    /// It has the classes that are present, and those that fatigue, standing still or a flank can turn them into.
    pub(super) fn melee(&self) -> Option<RuleTable> {
        let options = self.options;
        let fighters = || self.troops().filter(|troop| !troop.is_commander());
        let is_needed = !self.view.scenario.is_skirmish() || self.any(|troop| !troop.fights_as_a_man());
        let (mut attacks, mut defenses) = (BTreeSet::new(), BTreeSet::new());
        for troop in fighters() {
            let swiss = troop.has(Ability::Swiss).then_some(Class::ArmoredFoot);
            let handicaps = [options.fatigue, options.loose_penalty.is_on()].map(|on| on && !troop.is_lone());
            let handicaps = handicaps.into_iter().filter(|&on| on).count();
            let stands = usize::from(options.standing_cavalry && troop.is_horse());
            let lowered = |class, lower: fn(Class) -> Class, times: usize| {
                std::iter::successors(Some(class), move |&class| Some(lower(class))).take(times + 1)
            };
            let own = [troop.class].into_iter().chain(swiss);
            let own = own.flat_map(|class| lowered(class, Class::lower_attack, handicaps + stands));
            attacks.extend(own.flat_map(|class| [Some(class), class.higher()]).flatten());
            let own = [troop.defense(options)].into_iter().chain(swiss);
            defenses.extend(own.flat_map(|class| lowered(class, Class::lower_defense, handicaps)));
        }
        if self.is_alone {
            (attacks, defenses) = (Class::ALL.into(), Class::ALL.into());
        }
        let table = (self.table("Melee", Table::Melee))
            .rows_where(has(attacks.into_iter().map(Class::title)))
            .columns_where(1, has(defenses.into_iter().map(Class::title)))
            .noting("On a flank or the rear, attack one class higher, or add 1 to each die if there is none.")
            .noting("An attack on the rear draws no blows back.")
            .noting_if(
                options.standing_cavalry && fighters().any(Troop::is_horse),
                "Horse who are met standing strike one class lower in the first round.",
            );
        is_needed.then_some(table)
    }

    pub(super) fn drill(&self) -> Vec<RuleTable> {
        let rows = [22.5, 45.0, 90.0, 180.0].map(|degrees: f64| {
            let moves = drill::turn(degrees, self.options).map_or(0.0, |turn| turn.1);
            vec![
                format!("Up to {degrees}°"),
                if moves == 0.0 { "free".to_owned() } else { moves.to_string() },
            ]
        });
        let unit = if self.options.turn_cost == TurnCost::Inches { "Inches" } else { "Moves" };
        let turning = RuleTable::new("Turning", &["In one move", unit], rows)
            .noting_if(self.any(|troop| troop.is_horse() && troop.has_ranks()), "Horse pay half.")
            .noting_if(self.any(|troop| troop.has(Ability::Swiss)), "Swiss and Landsknechte pay half.")
            .noting("Loose troops turn free.");
        let ways = [
            "5 moves",
            "2 moves, a charge and a round of melee",
            "1 move, a charge and 2 rounds",
            "3 rounds",
        ];
        let fatigue = RuleTable::new("Fatigue", &["A unit tires after"], ways.map(|way| vec![way.to_owned()])).noting(
            "A move uphill counts as two. Tired troops attack and defend one class lower, and take 1 off their Rating and \
             their morale rolls. A turn without moving or melee restores them.",
        );
        let is_chainmails = self.options.sequence != Sequence::WarRound && self.any(Troop::has_ranks);
        [(is_chainmails, turning), (is_chainmails && self.options.fatigue, fatigue)]
            .into_iter()
            .filter_map(|(is_needed, table)| is_needed.then_some(table))
            .collect()
    }
}
