//! A turn of Even Field, and of ten of them side by side on one table.

use sandtable::bench::scale::Field;

#[global_allocator]
static ALLOCATOR: divan::AllocProfiler = divan::AllocProfiler::system();

const FIELDS: [(&str, u32); 4] = [("random", 1), ("random", 10), ("captain", 1), ("captain", 10)];

fn main() {
    divan::main();
}

/// For time: the second turn, when the armies first meet.
#[divan::bench(args = FIELDS, sample_count = 60, sample_size = 1)]
fn second_turn(bencher: divan::Bencher, (players, times): (&str, u32)) {
    let mut field = Field::new(players, times);
    bencher.with_inputs(|| field.battle().after_a_turn()).bench_local_values(|battle| battle.after_a_turn());
}

/// For memory: all that a battle holds by then.
#[divan::bench(args = FIELDS, sample_count = 10, sample_size = 1)]
fn from_the_opening(bencher: divan::Bencher, (players, times): (&str, u32)) {
    let mut field = Field::new(players, times);
    bencher.bench_local(|| field.battle().after_a_turn().after_a_turn());
}
