//! Which of many things that never move could be near a place, without looking at the rest.

use super::Vector;

/// Inches across a band of the table.
const BAND: f64 = 2.0;

/// For each band along one axis, a bit for each of 64 things: those that begin by its end, and that end after its start.
type Bands = Vec<(u64, u64)>;

#[derive(Clone, Debug, PartialEq)]
pub struct Sieve(Vec<[Bands; 2]>);

impl Sieve {
    /// `bounds` are the things' lowest and highest corners. Whatever is off the table counts as at its edge.
    pub fn new(table: Vector, bounds: &[(Vector, Vector)]) -> Self {
        let bands = |things: &[(Vector, Vector)], axis: usize| {
            let last = (table[axis] / BAND) as usize;
            let bits = |test: &dyn Fn(usize, usize) -> bool| {
                let passes =
                    things.iter().map(|(low, high)| test(band(low[axis], last), band(high[axis], last)));
                passes.rev().fold(0, |bits, passes| bits << 1 | u64::from(passes))
            };
            (0..=last).map(|at| (bits(&|low, _| low <= at), bits(&|_, high| high >= at))).collect()
        };
        Self(bounds.chunks(64).map(|things| [0, 1].map(|axis| bands(things, axis))).collect())
    }

    /// In order, the places of all that meet this box and of some that do not.
    pub fn near(&self, low: Vector, high: Vector) -> impl Iterator<Item = usize> {
        let (mut chunk, mut bits) = (0, 0_u64);
        std::iter::from_fn(move || {
            while bits == 0 {
                let along = |bands: &Bands, low, high| {
                    bands[band(high, bands.len() - 1)].0 & bands[band(low, bands.len() - 1)].1
                };
                let [across, down] = self.0.get(chunk)?;
                (chunk, bits) = (chunk + 1, along(across, low.x, high.x) & along(down, low.y, high.y));
            }
            let first = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some((chunk - 1) * 64 + first)
        })
    }
}

fn band(at: f64, last: usize) -> usize {
    ((at / BAND) as usize).min(last)
}

#[test]
fn it_misses_nothing_that_meets_the_box() {
    use rand::{RngExt, SeedableRng};
    let mut dice = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut any_box = || {
        let low = Vector::new(dice.random_range(-20.0..110.0), dice.random_range(-20.0..70.0));
        (low, low + Vector::new(dice.random_range(0.0..15.0), dice.random_range(0.0..15.0)))
    };
    let things: Vec<_> = (0..150).map(|_| any_box()).collect();
    let sieve = Sieve::new(Vector::new(100.0, 60.0), &things);
    for (low, high) in (0..300).map(|_| any_box()) {
        let meets = |&at: &usize| things[at].0.cmple(high).all() && things[at].1.cmpge(low).all();
        assert!(
            sieve.near(low, high).filter(meets).eq((0..150).filter(meets))
                && sieve.near(low, high).count() < 50
        );
    }
}
