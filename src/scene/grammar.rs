//! Making a verb agree with a unit's name.

use crate::scenario::UnitSpec;

/// The verbs that begin a later clause of a phrase, as in "have rested, and are back in good order".
const LATER_VERBS: [&str; 8] = ["are", "have", "do", "fight", "go", "lose", "rout", "send"];

/// Troops in ranks are plural. An engine is plural only if its name is, such as "The Great Guns".
pub fn is_plural(unit: &UnitSpec) -> bool {
    let plural_name = unit.name.ends_with('s') && !unit.name.ends_with("ss");
    unit.troop.has_ranks() || (unit.troop.engine().is_some() && plural_name)
}

/// Makes `phrase`, which begins with a plural verb, agree with `unit`.
pub fn agree(unit: &UnitSpec, phrase: &str) -> String {
    if is_plural(unit) { phrase.to_owned() } else { singular(phrase) }
}

fn singular(phrase: &str) -> String {
    let clauses = phrase.split(", ").enumerate().map(|(at, clause)| {
        let (and, clause) = clause.split_at(if clause.starts_with("and ") { 4 } else { 0 });
        let (word, rest) = clause.split_at(clause.find([' ', '.', ':']).unwrap_or(clause.len()));
        if at == 0 || LATER_VERBS.contains(&word) {
            format!("{and}{}{rest}", third_person(word))
        } else {
            format!("{and}{clause}")
        }
    });
    clauses.collect::<Vec<_>>().join(", ")
}

fn third_person(verb: &str) -> String {
    match verb {
        "are" => "is".to_owned(),
        "have" => "has".to_owned(),
        "can" | "cannot" | "must" | "may" | "will" => verb.to_owned(),
        _ if ["s", "sh", "ch", "x", "z", "o"].iter().any(|end| verb.ends_with(end)) => format!("{verb}es"),
        _ => match verb.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
            Some(stem) => format!("{stem}ies"),
            None => format!("{verb}s"),
        },
    }
}

#[cfg(test)]
mod tests;
