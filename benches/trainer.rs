//! Trains the marshal's network, and rewrites assets/networks.ron. docs/performance.md has the command.

fn main() -> anyhow::Result<()> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    sandtable::bench::trainer::run(&words)
}
