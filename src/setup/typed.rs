//! Troops as a referee types them: "100 orcs", "30 villagers" or "Aldric, fighter 4".

use super::catalog;
use super::prelude::*;
use crate::rules::names;
use crate::scenario::army::UNIT_SIZES;

/// The most units or single figures that one line adds.
const MOST: u32 = 200;

/// The recruits for one line of text. A number counts men, or else lone figures, engines and wagons.
pub fn recruits(line: &str, validator: &Validator) -> Result<Vec<Recruit>, String> {
    let (name, what) =
        line.split_once(',').map_or((None, line.trim()), |(name, what)| (Some(name.trim()), what.trim()));
    let numbered =
        what.split_once(' ').and_then(|(number, rest)| Some((number.parse::<u32>().ok()?, rest.trim())));
    let (number, kind) = numbered
        .filter(|(_, rest)| !rest.to_lowercase().starts_with("level") || rest.contains(char::is_numeric))
        .unzip();
    let (book, kind, scenario) = (validator.rulebook(), kind.unwrap_or(what), &validator.scenario);
    if number == Some(0) || kind.is_empty() {
        return Err("type how many and what they are, such as \"100 orcs\"".to_owned());
    }
    let kind =
        ["a ", "an ", "A ", "An "].iter().find_map(|article| kind.strip_prefix(article)).unwrap_or(kind);
    if book.troop_or_character(kind).is_err()
        && book.character(&format!("{kind} 1")).is_some_and(|it| it.is_ok())
    {
        return Err(format!("give a level too, such as \"Mira, {kind} 3\""));
    }
    let men = catalog::men();
    let trade = names::find("", kind, men.iter().map(|man| (man.name.as_str(), man)))
        .ok()
        .filter(|_| scenario.is_skirmish());
    let sizes = |count: u32| {
        (count <= MOST)
            .then_some(count as usize)
            .ok_or(format!("one line adds up to {MOST} units or figures"))
    };
    let mut all = match (trade, scenario.scale) {
        (Some(man), _) => vec![Recruit::Figure(man.clone()); sizes(number.unwrap_or(1))?],
        (None, Scale::Skirmish) => vec![
            Recruit::Figure(catalog::figure_of(&*book.troop_or_character(kind)?));
            sizes(number.unwrap_or(1))?
        ],
        (None, Scale::Mass) => {
            let troop = book.troop_or_character(kind)?;
            let unit = catalog::unit_of(&troop);
            match number
                .filter(|_| troop.has_ranks())
                .map(|men| figures_for(men, scenario.file.men_to_a_figure()))
            {
                None => vec![Recruit::Unit(unit); sizes(number.unwrap_or(1))?],
                Some(figures) => {
                    let units = sizes(figures.div_ceil(*UNIT_SIZES.end()))? as u32;
                    let share = |at| Some(figures / units + u32::from(at < figures % units));
                    (0..units)
                        .map(|at| Recruit::Unit(UnitFile { figures: share(at), ..unit.clone() }))
                        .collect()
                }
            }
        }
    };
    if let Some(name) = name.filter(|name| !name.is_empty()).map(names::capital) {
        all.iter_mut().for_each(|recruit| match recruit {
            Recruit::Unit(unit) => unit.name = Some(name.clone()),
            Recruit::Figure(man) => man.name.clone_from(&name),
        });
    }
    validator.build_unit(Side::Red, &all[0]).map(|_| all)
}
