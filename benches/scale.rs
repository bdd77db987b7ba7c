//! A turn of a battle, and of one ten times its size.

use sandtable::bench::scale::Field;

#[global_allocator]
static ALLOCATOR: divan::AllocProfiler = divan::AllocProfiler::system();

/// A mass battle's size is in copies of Even Field, and a skirmish's in men a side.
const SIZES: [(&str, u32); 4] = [("mass", 1), ("mass", 10), ("skirmish", 100), ("skirmish", 1000)];

fn main() {
    divan::main();
}

fn field((scale, size): (&str, u32)) -> Field {
    if scale == "mass" { Field::mass("captain", size) } else { Field::skirmish("captain", size) }
}

/// For time: the second turn, when the armies first meet.
#[divan::bench(args = SIZES, sample_count = 20, sample_size = 1)]
fn second_turn(bencher: divan::Bencher, size: (&str, u32)) {
    let mut field = field(size);
    bencher.with_inputs(|| field.battle().after_a_turn()).bench_local_values(|battle| battle.after_a_turn());
}

/// The first five turns of Bodenburg, which has 76 men, and of an open skirmish of 80.
#[divan::bench(args = ["bodenburg", "open"], sample_count = 10, sample_size = 1)]
fn five_turns(bencher: divan::Bencher, name: &str) {
    let mut field = if name == "open" { Field::skirmish("captain", 40) } else { Field::siege("captain") };
    bencher.bench_local(|| (0..5).fold(field.battle(), |battle, _| battle.after_a_turn()));
}

/// For memory: all that a battle holds by then.
#[divan::bench(args = SIZES, sample_count = 5, sample_size = 1)]
fn from_the_opening(bencher: divan::Bencher, size: (&str, u32)) {
    let mut field = field(size);
    bencher.bench_local(|| field.battle().after_a_turn().after_a_turn());
}
