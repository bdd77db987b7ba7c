//! The exact odds of a charge by 40 figures on 40, as the window works them out.

fn main() {
    divan::main();
}

#[divan::bench(args = [("heavy-foot", "heavy-foot"), ("heavy-horse", "heavy-foot"), ("knights", "knights")])]
fn forty_against_forty(bencher: divan::Bencher, (attackers, defenders): (&str, &str)) {
    bencher.bench_local(sandtable::bench::forty_against_forty(attackers, defenders));
}
