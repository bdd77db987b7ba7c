//! `odds morale`: the chance that one unit passes a check, under each system.

use clap::value_parser;

use super::prelude::*;
use crate::rules::variants::basic_morale::Test;
use crate::rules::variants::day_of_battle::{Factor, Reading, Training};
use crate::scenario::Ratings;
use crate::scene::grade_working as words;

#[derive(Args)]
pub struct Morale {
    /// Such as heavy-foot
    #[arg(long, value_name = "TROOPS", default_value = "heavy-foot")]
    troops: String,
    /// Their Basic D&D score, from 2 to 12 [default: the troop type's]
    #[arg(long, value_parser = value_parser!(u32).range(2..=12))]
    score: Option<u32>,
    /// Their Day of Battle grade, from 5 to 20 [default: the troop type's]
    #[arg(long, value_parser = value_parser!(u32).range(5..=20))]
    grade: Option<u32>,
    /// For Day of Battle: the figures lost this turn
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u32).range(0..=1000))]
    lost: u32,
    /// For Day of Battle: modifiers, such as supported,outflanked
    #[arg(long, value_name = "MODIFIERS", value_delimiter = ',', value_parser = factor)]
    with: Vec<Factor>,
    /// For the advanced game: untrained, individual or trained
    #[arg(long, default_value = "untrained", value_parser = |name: &str| names::find("training", name, Training::NAMES))]
    training: Training,
    #[command(flatten)]
    pub rules: RuleArgs,
}

fn factor(text: &str) -> Result<Factor> {
    Ok(names::find("modifier", text, Factor::NAMES.into_iter().filter(|named| named.1 != Factor::Losses))?)
}

impl Morale {
    pub fn odds(&self, options: &Options) -> Result<Answer> {
        let rulebook = Rulebook::stock();
        let (troop, tables) = (rulebook.troop(&self.troops)?, &rulebook.variants.day_of_battle);
        ensure!(!troop.is_lone(), "a {} makes no morale checks", troop.title);
        let (troops, score, grade) = (troop.name.clone(), self.score, self.grade);
        let unit = UnitFile { troops, score, grade, ..UnitFile::default() };
        let trial = table::of_units(options, [unit.clone(), unit], Aspect::Front)?;
        let (check, Ratings { score, grade, .. }) = (trial.casualty_check(), trial.units()[0].spec.ratings);
        let [moldvay, denning] = [false, true].map(|denning| Test { score, denning });
        let times =
            |factor| if factor == Factor::Losses { self.lost } else { self.with.contains(&factor).into() };
        let factors = Factor::NAMES.map(|(_, factor)| (factor, times(factor)));
        let [basic, advanced] =
            [false, true].map(|advanced| tables.test(grade, self.training, advanced).with(tables, factors));
        let prospect = format!("{}, {}", words::sum(&basic), words::prospect(&basic));
        let systems = [
            ("chainmail", check.chance(), format!("{}, for excess casualties", working::needs(&check))),
            ("moldvay", moldvay.chance(), format!("{score} or less on 2d6")),
            ("denning", denning.chance(), "the same, but a 12 passes and makes fanatics".to_owned()),
            ("day-of-battle", 1.0 - basic.chance_to_give_way(), prospect),
            ("day-of-battle-advanced", 1.0 - advanced.chance_to_give_way(), words::prospect(&advanced)),
        ];
        let rows = systems.iter().map(|(name, chance, how)| row(&format!("{name}: {how}"), *chance));
        let graded = [&basic, &advanced].map(|test| {
            let [breaks, fails, carries_on, advances] = [Reading::Break, Reading::Fail, Reading::CarryOn, Reading::Advance].map(|it| test.chance(it));
            json!({ "grade": grade, "total": test.total(), "holds": carries_on + advances, "fails": fails, "breaks": breaks, "advances": advances })
        });
        // Under `none`, a unit always holds.
        let chosen = options.named().remove("morale").unwrap_or_default();
        let holds = systems.iter().find(|system| system.0 == chosen).map_or(1.0, |system| system.1);
        let json = json!({
            "morale": chosen,
            "holds": holds,
            "chainmail": { "needs": check.natural(), "holds": systems[0].1 },
            "moldvay": { "score": score, "holds": moldvay.chance() },
            "denning": { "score": score, "holds": denning.chance(), "fanatic": denning.chance_of_fanatics() },
            "day-of-battle": graded[0],
            "day-of-battle-advanced": graded[1],
        });
        let text =
            rows.fold(format!("The chance that {} pass one check", troop.title), |text, row| text + &row);
        let chart = Chart::Chances(systems.map(|(name, chance, _)| (name.to_owned(), chance)).into());
        Ok(Answer { text, json, chart })
    }
}
