//! Running a test over many seeds, and saying which of them failed.

/// `SANDTABLE_SEEDS=5000 cargo test crowded` makes a soak test, and `7..8` runs one seed.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let given = std::env::var("SANDTABLE_SEEDS").unwrap_or(usual.to_string());
    let (first, end) = given.split_once("..").unwrap_or(("0", &given));
    first.parse().unwrap()..end.parse().unwrap()
}

/// On every core, and to the end, so that all the seeds that fail are named.
pub fn each_seed<T: Send>(usual: u64, test: impl Fn(u64) -> T + Sync) -> Vec<T> {
    use rayon::prelude::*;
    let all: Vec<_> = seeds(usual)
        .into_par_iter()
        .map(|seed| {
            crate::record::catch_panic(|| test(seed)).map_err(|why| format!("seed {seed}: {why:.300}"))
        })
        .collect();
    let failures: Vec<_> = all.iter().filter_map(|result| result.as_ref().err().cloned()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    all.into_iter().flatten().collect()
}

pub fn with_seed<T>(seed: u64, test: impl FnOnce() -> T) -> T {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(test))
        .unwrap_or_else(|_| panic!("with seed {seed}"))
}
