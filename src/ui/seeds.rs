//! The seeds for whatever is begun in the window.

use std::cell::RefCell;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

thread_local! {
    /// Each test gets the same seeds in every run, so that a failure can be repeated.
    static SEEDS: RefCell<Xoshiro256PlusPlus> =
        RefCell::new(Xoshiro256PlusPlus::seed_from_u64(if cfg!(test) { 1 } else { rand::random() }));
}

pub fn new_seed() -> u64 {
    SEEDS.with_borrow_mut(RngExt::random)
}
