//! Fits the fair prices in assets/rules/prices.ron, or measures them. docs/performance.md has the commands.

fn main() -> anyhow::Result<()> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    sandtable::bench::prices::run(&words)
}
