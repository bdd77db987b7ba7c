//! Dicing for the creatures who serve neither Law nor Chaos.

use super::prelude::*;

/// A neutral that costs more than this share of an army is left out, because one throw would decide the battle.
const MAX_COST_SHARE: f64 = 0.2;

/// The side with the higher die gets the neutral. On a tie, neither does.
fn winner([red, blue]: [usize; 2]) -> Option<Side> {
    (red != blue).then_some(if red > blue { Side::Red } else { Side::Blue })
}

/// Adds each neutral to the army that wins it, and returns a sentence that reports the rolls.
pub fn dice_for(file: &mut ScenarioFile, scale: Scale, points: f64, seed: u64) -> String {
    let validator = Validator::off_the_table(file.clone(), Rulebook::stock(), scale);
    let mut random = Random::new(seed, Purpose::Neutrals);
    let mut throws = Vec::new();
    for recruit in LISTS.neutrals.iter().filter(|recruit| recruit.scale() == scale) {
        let Ok(unit) = validator.build_unit(Side::Red, recruit) else { continue };
        if unit.worth(unit.figures) > MAX_COST_SHARE * points
            || validator.units().any(|(_, other)| other.name == unit.name)
        {
            continue;
        }
        let dice = [(); 2].map(|()| 1 + random.below(6));
        winner(dice).into_iter().for_each(|side| file.army_mut(side).push(recruit.clone()));
        let fate = winner(dice).map_or("neither", Side::title);
        throws.push(format!("{} to {fate} ({} v {})", unit.name, dice[0], dice[1]));
    }
    match throws.is_empty() {
        true => "The armies are too small to draw any neutrals.".to_owned(),
        false => format!("The neutrals were diced for, Red's die first: {}.", throws.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Scenario;
    use crate::setup::Recipe;

    #[test]
    fn the_higher_die_takes_a_neutral_and_on_a_tie_it_stays_out() {
        assert_eq!([[5, 2], [1, 2], [4, 4]].map(winner), [Some(Side::Red), Some(Side::Blue), None]);
    }

    #[test]
    fn each_neutral_is_on_the_table_for_the_side_that_the_briefing_names() {
        let mut fates = std::collections::BTreeSet::new();
        for (scale, name) in [(Scale::Mass, "Hill Giant"), (Scale::Skirmish, "Elf of the Wood")] {
            for seed in 0..12 {
                let file = Recipe { neutrals: true, ..Recipe::new(scale, seed) }.generate().unwrap();
                let scenario = Scenario::new(file, Rulebook::stock()).unwrap();
                let side = scenario.units.iter().find(|unit| unit.name == name).map(|unit| unit.side);
                let told = format!("{name} to {} (", side.map_or("neither", Side::title));
                assert!(scenario.file.briefing.contains(&told), "{}", scenario.file.briefing);
                fates.insert(side);
            }
        }
        assert_eq!(fates.len(), 3);
    }
}
