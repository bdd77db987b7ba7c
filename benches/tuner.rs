//! Tunes the captain's weights, and rewrites assets/weights.ron. docs/performance.md has the command.

fn main() -> Result<(), String> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    sandtable::bench::tuner::run(&words)
}
