//! The "over" and "under" dice of catapults and fireballs.

/// Inches long (positive) or short: the higher die counts, and a tie is on target.
pub fn miss([over, under]: [u8; 2]) -> i32 {
    match over.cmp(&under) {
        std::cmp::Ordering::Greater => i32::from(over),
        std::cmp::Ordering::Less => -i32::from(under),
        std::cmp::Ordering::Equal => 0,
    }
}

/// Each possible miss with its chance, shortest first.
pub fn chances() -> Vec<(i32, f64)> {
    let throws = || (1..=6).flat_map(|over| (1..=6).map(move |under| miss([over, under])));
    (-6..=6)
        .map(|inches| (inches, throws().filter(|&thrown| thrown == inches).count() as f64 / 36.0))
        .filter(|&(_, chance)| chance > 0.0)
        .collect()
}
