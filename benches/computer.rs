//! The computer's tournament, and the general's speed. docs/performance.md has the commands.

fn main() -> Result<(), String> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    sandtable::bench::computer::run(&words)
}
