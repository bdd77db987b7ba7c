//! `odds armor`: one weapon's exact mean damage against each armor, under each model.

use anyhow::Result;
use clap::Args;
use serde_json::{Map, Value, json};

use super::{Answer, Chart, RuleArgs};
use crate::rules::man_to_man::{BodyArmor, MissileWeapon, Weapon};
use crate::rules::options::ArmorModel;
use crate::rules::variants::armor::{Arm, Attack};
use crate::rules::{Options, Rulebook, names};
use crate::scene::narration::variants::wounds;
use crate::scene::working::percent;

#[derive(Args)]
pub struct Armor {
    /// A hand weapon or a missile weapon, such as sword
    #[arg(long, value_name = "WEAPON", value_parser = arm)]
    weapon: Arm,
    /// Show the working against this armor alone, such as chain
    #[arg(long, value_name = "ARMOR", value_parser = body_armor)]
    armor: Option<BodyArmor>,
    #[command(flatten)]
    rules: RuleArgs,
}

fn arm(text: &str) -> Result<Arm> {
    let missiles = MissileWeapon::NAMES.iter().map(|&(name, weapon)| (name, Arm::Missile(weapon)));
    Ok(names::find(
        "weapon",
        text,
        Weapon::NAMES.iter().map(|&(name, weapon)| (name, Arm::Melee(weapon))).chain(missiles),
    )?)
}

fn body_armor(text: &str) -> Result<BodyArmor> {
    Ok(names::find("armor", text, BodyArmor::NAMES.iter().copied())?)
}

fn working(model: &str, attack: &Attack) -> String {
    let (mean, shorthand) = (attack.mean_damage(), attack.shorthand());
    let differs = (mean - shorthand).abs() > 1e-9;
    let warning =
        if differs { format!(" (the common shorthand gives {shorthand:.2})") } else { String::new() };
    format!(
        "{model}\n  {}\n  hits {}, and averages {mean:.2}{warning}",
        wounds::attack(attack),
        percent(attack.chance_to_hit())
    )
}

impl Armor {
    pub(super) fn run(self) -> Result<Answer> {
        Ok(self.rules.answer(&[], |options| self.odds(options))?.1)
    }

    fn odds(&self, options: &Options) -> Result<Answer> {
        let chosen = options.armor;
        let tables = &Rulebook::stock().man_to_man.armor;
        let mut armors = BodyArmor::NAMES.to_vec();
        armors.sort_by_key(|armor| -tables.armors[&armor.1].class);
        let attacks = |body_armor| {
            ArmorModel::all().iter().filter_map(move |&(name, model)| {
                Some((name, tables.attack(model, self.weapon, (body_armor, 0))?))
            })
        };
        let mut lines = vec![format!("The mean damage of one attack with a {}", self.weapon.title())];
        if let Some(body_armor) = self.armor {
            lines.extend(attacks(body_armor).map(|(model, attack)| working(model, &attack)));
        } else {
            lines
                .push(attacks(BodyArmor::None).fold(format!("{:<16}", "ARMOR"), |head, (model, _)| {
                    head + "  " + &model.to_uppercase()
                }));
            let cell = |row: String, (model, attack): (&str, Attack)| {
                format!("{row}  {:1$.2}", attack.mean_damage(), model.len())
            };
            lines.extend(
                armors
                    .iter()
                    .map(|&(name, body_armor)| attacks(body_armor).fold(format!("{name:<16}"), cell)),
            );
            lines.push("Ablative armor is whole here; once it is worn away, read the first row.".to_owned());
        }
        let of_model = |(model, attack): (&str, Attack)| {
            let dents = attack.mean(|loss| loss.dent);
            let facts = json!({ "needs": attack.natural(), "hits": attack.chance_to_hit(), "mean_damage": attack.mean_damage(), "mean_armor_damage": dents });
            (model.to_owned(), facts)
        };
        let asked = armors.iter().filter(|armor| self.armor.is_none_or(|only| only == armor.1));
        let json: Map<_, _> = asked
            .map(|&(name, body_armor)| {
                (name.to_owned(), Value::Object(attacks(body_armor).map(of_model).collect()))
            })
            .collect();
        let means = |model| {
            armors
                .iter()
                .filter_map(|armor| tables.attack(model, self.weapon, (armor.1, 0)))
                .map(|it| it.mean_damage())
                .collect()
        };
        let lines_of = ArmorModel::all().iter().map(|&(name, model)| (name, means(model))).collect();
        let chart =
            Chart::Lines { along: armors.iter().map(|armor| armor.1.title()).collect(), lines: lines_of };
        let one = self.armor.and_then(|body_armor| tables.attack(chosen, self.weapon, (body_armor, 0)));
        Ok(Answer {
            text: lines.join("\n"),
            json: json!({ "mean_damage": one.map(|attack| attack.mean_damage()), "armor": json }),
            chart,
        })
    }
}
