//! A check of Day of Battle morale, in words.

use super::narration::variants::signed;
use super::working::{self, list};
use crate::rules::variants::day_of_battle::{Reading, Test};

/// "grade 10, −2 losses, −5 outflanked: 3".
pub fn sum(test: &Test) -> String {
    let factors =
        test.factors.iter().map(|&(factor, amount)| format!("{} {}", signed(amount), factor.title()));
    format!("{}: {}", list([format!("grade {}", test.grade)].into_iter().chain(factors), ", "), total(test))
}

/// With a true minus sign.
pub fn total(test: &Test) -> String {
    test.total().to_string().replace('-', "−")
}

/// What it reads, or the chance of its saving throw.
pub fn prospect(test: &Test) -> String {
    match test.has_saving_throw() {
        true => format!("saves {}", working::percent(test.chance(Reading::CarryOn))),
        false => test.reading(None).title().to_owned(),
    }
}
