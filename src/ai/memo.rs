//! A cache for expensive results. Each thread has a separate one, for one scenario at a time.

use std::cell::RefCell;
use std::hash::Hash;
use std::sync::{Arc, Weak};
use std::thread::LocalKey;

use rustc_hash::FxHashMap;

use crate::battle::View;
use crate::scenario::Scenario;

pub struct Memo<K, V> {
    most: usize,
    known: RefCell<(Weak<Scenario>, FxHashMap<K, V>)>,
}

impl<K, V> Memo<K, V> {
    /// The cache is cleared when it holds `most` entries.
    pub fn new(most: usize) -> Self {
        Self { most, known: RefCell::default() }
    }
}

/// `work` must depend only on the scenario and `key`, or a battle would depend on those played before it.
pub fn recall<K: Hash + Eq, V: Clone>(
    memo: &'static LocalKey<Memo<K, V>>,
    view: &View,
    key: K,
    work: impl FnOnce() -> V,
) -> V {
    memo.with(|memo| {
        let mut known = memo.known.borrow_mut();
        if known.0.as_ptr() != Arc::as_ptr(&view.scenario) || known.1.len() >= memo.most {
            *known = (Arc::downgrade(&view.scenario), FxHashMap::default());
        }
        known.1.entry(key).or_insert_with(work).clone()
    })
}
