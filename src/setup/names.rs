//! Names for single figures, and for the places that battles are called after.

use super::Goal;
use super::prelude::*;

pub(super) fn pool(name: &str) -> Vec<&'static str> {
    LISTS.names.get(name).map_or(Vec::new(), |pool| pool.split(' ').collect())
}

pub(super) fn of_a_battle(goal: Goal, seed: u64) -> String {
    let mut random = Random::new(seed, Purpose::Name);
    let [start, end, place] = [pool("place-starts"), pool("place-ends"), goal.name_endings().to_vec()]
        .map(|pool| pool[random.below(pool.len())]);
    format!("{start}{end} {place}")
}

/// Returns `name` if it is free, and otherwise adds the first number that makes it free.
pub fn unused(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
    let stem = numbered.map_or(name, |(stem, _)| stem);
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// Gives a man the first free name in the pool, or else such a name followed by his trade. A capitalized name, such
/// as a creature's, is kept, and numbered if it is taken.
pub fn give_name(mut man: FigureFile, pool: &[&str], armies: &[&ArmyFile]) -> FigureFile {
    let is_taken = |name: &str| armies.iter().flat_map(|army| &army.figures).any(|other| other.name == name);
    let pool = if man.name.starts_with(char::is_uppercase) { &[] } else { pool };
    let with_trade = pool.iter().map(|name| format!("{name} the {}", man.name));
    let mut names = pool.iter().map(|&name| name.to_owned()).chain(with_trade);
    man.name = names.find(|name| !is_taken(name)).unwrap_or_else(|| unused(&man.name, is_taken));
    man
}

/// Gives a single figure a name that nobody in these armies has.
pub fn named(recruit: Recruit, armies: &[&ArmyFile]) -> Recruit {
    match recruit {
        Recruit::Figure(man) => Recruit::Figure(give_name(man, &pool("english"), armies)),
        unit => unit,
    }
}

/// Prepares a copy of a recruit. A copy of a man gets a new name.
pub fn another(mut recruit: Recruit, armies: &[&ArmyFile]) -> Recruit {
    if let Recruit::Figure(man) = &mut recruit
        && man.troops.is_none()
    {
        man.name = "younger".to_owned();
    }
    named(recruit, armies)
}

/// Renames figures in `army` so that none shares a name with another in either army.
pub fn tell_apart(army: &mut ArmyFile, other: &ArmyFile) {
    for at in 0..army.figures.len() {
        let is_taken = |name: &str| {
            other.figures.iter().any(|man| man.name == name)
                || army.figures.iter().enumerate().any(|(place, man)| place != at && man.name == name)
        };
        army.figures[at].name = unused(&army.figures[at].name, is_taken);
    }
}
