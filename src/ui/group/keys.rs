//! The groups that each side has stored under the keys 1 to 9.

use crate::ui::prelude::*;

#[derive(Clone, Default)]
pub struct GroupKeys([[Vec<UnitId>; 9]; 2]);

impl GroupKeys {
    /// `key` counts from 0.
    pub fn store(&mut self, side: Side, key: usize, units: Vec<UnitId>) {
        self.0[side][key] = units;
    }

    /// The stored units that are still on the table, and still this side's.
    pub fn recall(&self, view: &View, side: Side, key: usize) -> Vec<UnitId> {
        let stored = self.0[side][key].iter().copied();
        stored.filter(|&unit| view[unit].is_on_table() && view[unit].side() == side).collect()
    }
}
