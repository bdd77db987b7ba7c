//! Text for a Day of Battle morale check.

use super::prelude::*;
use crate::rules::variants::day_of_battle::{Reading, Test};

/// "grade 10, −2 losses, −5 outflanked: 3 in all".
pub fn sum(test: &Test) -> String {
    let factors =
        test.factors.iter().map(|&(factor, amount)| format!("{} {}", signed(amount), factor.title()));
    format!(
        "{}: {} in all",
        list([format!("grade {}", test.grade)].into_iter().chain(factors), ", "),
        total(test)
    )
}

/// The total, with a Unicode minus sign if negative.
pub fn total(test: &Test) -> String {
    test.total().to_string().replace('-', "−")
}

/// The check's result, or the chance of passing if it has a saving throw.
pub fn prospect(test: &Test) -> String {
    match test.has_saving_throw() {
        true => format!("saves {}", working::percent(test.chance(Reading::CarryOn))),
        false => test.reading(None).title().to_owned(),
    }
}
