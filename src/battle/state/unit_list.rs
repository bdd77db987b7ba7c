//! A table's units, with an index that finds those near a place without looking at the rest.

use std::ops::{Deref, RangeInclusive};

use super::prelude::*;
use crate::geometry::set_bits;

/// The table is cut into so many columns, and as many rows, each `STRIP` inches wide. That covers the largest table.
const STRIPS: usize = 64;
const STRIP: f64 = 6.25;
const BLOCK: usize = u64::BITS as usize;

/// Sets of up to 64 units, with one bit for each. They hold only units that are on the table.
#[derive(Clone, Debug)]
struct Block {
    columns: [u64; STRIPS],
    rows: [u64; STRIPS],
    armies: [u64; 2],
    /// One bit for each column that has any of these units in it, and for each such row.
    occupied: [u64; 2],
    /// The units with figures out of their ranks, which may be anywhere near.
    lapping: u64,
}

/// Indexed by id. It includes units that have left the table.
#[derive(Clone, Debug, Default)]
pub struct UnitList {
    units: Vec<Unit>,
    blocks: Vec<Block>,
    commanders: Vec<UnitId>,
}

impl Deref for UnitList {
    type Target = [Unit];
    fn deref(&self) -> &[Unit] {
        &self.units
    }
}

impl<'a> IntoIterator for &'a UnitList {
    type Item = &'a Unit;
    type IntoIter = std::slice::Iter<'a, Unit>;
    fn into_iter(self) -> Self::IntoIter {
        self.units.iter()
    }
}

/// The columns and the rows that hold everything within `reach` of `body`.
fn strips(body: &Rect, reach: f64) -> [RangeInclusive<usize>; 2] {
    let strip = |inches: f64| ((inches / STRIP) as usize).min(STRIPS - 1);
    let half = body.extents() + reach + TOLERANCE;
    [0, 1].map(|axis| strip(body.center[axis] - half[axis])..=strip(body.center[axis] + half[axis]))
}

impl Block {
    const EMPTY: Self =
        Self { columns: [0; STRIPS], rows: [0; STRIPS], armies: [0; 2], occupied: [0; 2], lapping: 0 };

    /// Adds the unit if it is absent, and removes it if it is present.
    fn toggle(&mut self, unit: &Unit) {
        if unit.is_on_table() {
            let (bit, strips) = (1 << (unit.id.index() % BLOCK), strips(&unit.body, 0.0));
            for ((sets, occupied), strips) in
                [&mut self.columns, &mut self.rows].into_iter().zip(&mut self.occupied).zip(strips)
            {
                for strip in strips {
                    sets[strip] ^= bit;
                    *occupied = *occupied & !(1 << strip) | u64::from(sets[strip] != 0) << strip;
                }
            }
            self.armies[unit.side()] ^= bit;
            self.lapping ^= if unit.engagement.laps { bit } else { 0 };
        }
    }

    fn of_side(&self, side: Option<Side>) -> u64 {
        side.map_or(self.armies[0] | self.armies[1], |side| self.armies[side])
    }
}

impl UnitList {
    /// The unit's id must be the next one.
    pub fn push(&mut self, unit: Unit) {
        self.blocks.resize(unit.id.index() / BLOCK + 1, Block::EMPTY);
        self.blocks[unit.id.index() / BLOCK].toggle(&unit);
        self.commanders.extend(unit.troop().is_commander().then_some(unit.id));
        self.units.push(unit);
    }

    pub fn clear(&mut self) {
        self.units.clear();
        self.blocks.clear();
        self.commanders.clear();
    }

    pub fn change<T>(&mut self, id: UnitId, change: impl FnOnce(&mut Unit) -> T) -> T {
        let (unit, block) = (&mut self.units[id.index()], &mut self.blocks[id.index() / BLOCK]);
        block.toggle(unit);
        let result = change(unit);
        block.toggle(unit);
        result
    }

    pub fn change_each(&mut self, mut change: impl FnMut(&mut Unit)) {
        (0..).take(self.len()).for_each(|id| self.change(UnitId(id), &mut change));
    }

    /// Replaces the unit that has the same id.
    pub fn set(&mut self, unit: Unit) {
        self.change(unit.id, |was| *was = unit);
    }

    /// The units in the set that `choose` takes from each block, by id.
    fn select(&self, choose: impl Fn(&Block) -> u64) -> impl Iterator<Item = &Unit> {
        set_bits(self.blocks.iter().map(choose)).map(|index| &self.units[index])
    }

    /// The units on the table, of one side or of both.
    pub fn on_table(&self, side: Option<Side>) -> impl Iterator<Item = &Unit> {
        self.select(move |block| block.of_side(side))
    }

    /// Of those, every one with a figure within `reach` of `body`, and perhaps others.
    pub fn near(&self, side: Option<Side>, body: &Rect, reach: f64) -> impl Iterator<Item = &Unit> + use<'_> {
        let [columns, rows] = strips(body, reach);
        let [across, down] = [&columns, &rows]
            .map(|strips| u64::MAX << strips.start() & u64::MAX >> (STRIPS - 1 - strips.end()));
        let union = |sets: &[u64]| sets.iter().fold(0, |all, set| all | set);
        self.select(move |block| match block.of_side(side) {
            0 => 0,
            army if block.occupied[0] & across == 0 || block.occupied[1] & down == 0 => army & block.lapping,
            army => {
                army & (block.lapping
                    | (union(&block.columns[columns.clone()]) & union(&block.rows[rows.clone()])))
            }
        })
    }

    /// The `count` units of `side` that pass `test` and are nearest to `at`, and perhaps others that pass it. They are
    /// the nearest whether their centers or their edges are measured.
    pub fn nearest<T: Fn(&Unit) -> bool>(
        &self,
        side: Side,
        at: Vector,
        count: usize,
        test: T,
    ) -> impl Iterator<Item = &Unit> + use<'_, T> {
        let (point, everything) = (Rect::disc(at, 0.0), STRIPS as f64 * STRIP);
        let has_enough = |reach: f64| {
            let is_within =
                |unit: &&Unit| unit.body.center.distance_squared(at) <= reach * reach && test(unit);
            self.near(Some(side), &point, reach).filter(is_within).take(count).count() == count
        };
        // One block is searched whole, which is quicker than searching it several times.
        let mut reach = if self.blocks.len() > 1 { STRIP } else { everything };
        while reach < everything && !has_enough(reach) {
            reach *= 1.4;
        }
        self.near(Some(side), &point, reach).filter(move |unit| test(unit))
    }

    /// Every army commander, living or not.
    pub fn commanders(&self) -> impl Iterator<Item = &Unit> {
        self.commanders.iter().map(|id| &self.units[id.index()])
    }
}
