//! The tables for missiles and artillery.

use std::collections::BTreeSet;

use super::{Present, has};
use crate::rules::{Armor, MissileKind, gunpowder};
use crate::scene::reference::Table;
use crate::scene::working::on_die;
use crate::sheets::grid::RuleTable;
use crate::sheets::prelude::*;

impl Present<'_> {
    pub(super) fn missiles(&self) -> Option<RuleTable> {
        let shoots = |troop: &Troop| troop.missile().is_some_and(|it| it.kind != MissileKind::Arquebus);
        let shooters = |side| {
            let own = self.entries.iter().filter(|it| it.unit.spec.side == side && shoots(it.unit.troop()));
            // Two marksmen shoot as three, and a hero as all the men that he counts as.
            let each = |troop: &Troop| {
                troop.fantastic().map_or(1, |row| row.counts_as)
                    * (2 + u32::from(troop.has(Ability::Marksmen)))
            };
            own.map(|entry| entry.unit.spec.figures * each(entry.unit.troop())).sum::<u32>().div_ceil(2)
        };
        let most = Side::BOTH.map(shooters).into_iter().max().unwrap_or(0);
        let lofts = self.any(|troop| troop.has_missile(MissileKind::Bow));
        let worn = self.targets(shoots).map(|entry| entry.unit.spec.armor);
        let armors = worn.flat_map(|armor| [Some(armor), armor.step_up().filter(|_| lofts)]).flatten();
        let armors: Vec<_> = if self.is_alone { Armor::ALL.to_vec() } else { armors.collect() };
        let mut table = (self.table("Missile fire", Table::Missiles))
            .rows_where(has(1..=most.min(100)))
            .columns_where(1, has(armors.into_iter().map(Armor::title)))
            .noting("Two ranks shoot, and a larger body splits into equal groups.")
            .noting_if(
                lofts,
                "Fire over other troops has two thirds of the range, and meets the next better armor.",
            );
        table.rows.retain(|row| row[1..].iter().any(|cell| cell.starts_with(char::is_numeric)));
        let joined = |same: &[Vec<String>]| match same {
            [first, .., last] => [&[format!("{}–{}", first[0], last[0])], &first[1..]].concat(),
            _ => same.concat(),
        };
        table.rows = table.rows.chunk_by(|a, b| a[1..] == b[1..]).map(joined).collect();
        (most > 0).then_some(table)
    }

    pub(super) fn arquebus(&self) -> RuleTable {
        let guns = self.troops().filter_map(Troop::missile).filter(|it| it.kind == MissileKind::Arquebus);
        let rows = guns.map(|gun| gun.range).collect::<BTreeSet<_>>().into_iter().flat_map(|range| {
            [1.0, 2.0, 3.0].map(|thirds| {
                let distance = range.times(thirds / 3.0);
                vec![distance.to_string(), on_die(gunpowder::arquebus_needs(distance, range))]
            })
        });
        RuleTable::new("Arquebus fire", &["Within", "Kills on"], rows)
            .noting("One die for each figure, whatever the armor. Hard cover takes off 1 or 2.")
    }

    pub(super) fn artillery(&self) -> Vec<RuleTable> {
        let lobs =
            |troop: &Troop| troop.engine().is_some_and(|it| it.burst.get() > 0.0) || troop.rocks().is_some();
        let scatters = (self.options.scatter && self.any(lobs))
            || (self.options.fireball_scatter && self.any(|troop| troop.caster().is_some()));
        let scatter = RuleTable::new(
            "Scatter",
            &["Two dice, over and under", "It falls"],
            [
                ["They match", "where it was aimed"],
                ["Over is higher", "that many inches long"],
                ["Under is higher", "that many inches short"],
            ]
            .map(|row| row.map(str::to_owned).to_vec()),
        );
        let catapults =
            self.table("Catapults", Table::Engines).noting("Every figure that the burst touches dies.");
        let guns = self.table("Guns", Table::Guns).noting(
            "Call a color, and roll a die for the rod's far end: 1 or 2 swings it 3″ or 1½″ left, and 5 or 6 swings it \
             1½″ or 3″ right. Every figure under that color dies.",
        );
        [catapults, guns].into_iter().chain(scatters.then_some(scatter)).collect()
    }
}
