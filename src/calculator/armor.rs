//! `odds armor`: one weapon's exact mean damage against each armor, under each model.

use super::prelude::*;
use crate::rules::man_to_man::{BodyArmor, MissileWeapon, Weapon};
use crate::rules::options::ArmorModel;
use crate::rules::variants::armor::{Arm, Attack};
use crate::scene::narration::variants::wounds;
use crate::terminal::{Align, Columns};

#[derive(Args)]
pub struct Armor {
    /// A hand weapon or a missile weapon, such as sword
    #[arg(long, value_name = "WEAPON", value_parser = arm)]
    weapon: Arm,
    /// Show the working against this armor alone, such as chain
    #[arg(long, value_name = "ARMOR", value_parser = |name: &str| names::find("armor", name, BodyArmor::NAMES.iter().copied()))]
    armor: Option<BodyArmor>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

fn arm(text: &str) -> Result<Arm> {
    let missiles = MissileWeapon::NAMES.iter().map(|&(name, weapon)| (name, Arm::Missile(weapon)));
    let hand = Weapon::NAMES.iter().map(|&(name, weapon)| (name, Arm::Melee(weapon)));
    Ok(names::find("weapon", text, hand.chain(missiles))?)
}

fn working(model: &str, attack: &Attack) -> String {
    let (mean, shorthand) = (attack.mean_damage(), attack.shorthand());
    let differs = (mean - shorthand).abs() > 1e-9;
    let warning =
        if differs { format!(" (the common shorthand gives {shorthand:.2})") } else { String::new() };
    let (needs, hits) = (wounds::attack(attack), percent(attack.chance_to_hit()));
    format!("{model}\n  {needs}\n  hits {hits}, and averages {mean:.2}{warning}")
}

impl Armor {
    pub fn odds(&self, options: &Options) -> Result<Answer> {
        let tables = &Rulebook::stock().man_to_man.armor;
        let mut armors = BodyArmor::NAMES.to_vec();
        armors.sort_by_key(|armor| -tables.armors[&armor.1].class);
        let attack = |model, armor| tables.attack(model, self.weapon, (armor, 0));
        let attacks = |armor| {
            ArmorModel::all().iter().filter_map(move |&(name, model)| Some((name, attack(model, armor)?)))
        };
        let mut lines = vec![format!("The mean damage of one attack with a {}", self.weapon.title())];
        if let Some(body_armor) = self.armor {
            lines.extend(attacks(body_armor).map(|(model, attack)| working(model, &attack)));
        } else {
            let heads: Vec<_> = attacks(BodyArmor::None).map(|(model, _)| model.to_uppercase()).collect();
            let mut table = Columns::new([vec![Align::Left], vec![Align::Right; heads.len()]].concat());
            table.row(["ARMOR".to_owned()].into_iter().chain(heads));
            for &(name, armor) in &armors {
                let means = attacks(armor).map(|(_, attack)| format!("{:.2}", attack.mean_damage()));
                table.row([name.to_owned()].into_iter().chain(means));
            }
            lines.push(table.text());
            lines.push("Ablative armor is whole here; once it is worn away, read the first row.".to_owned());
        }
        let of_model = |(model, attack): (&str, Attack)| {
            let dents = attack.mean(|loss| loss.dent);
            let facts = json!({ "needs": attack.natural(), "hits": attack.chance_to_hit(), "mean_damage": attack.mean_damage(), "mean_armor_damage": dents });
            (model.to_owned(), facts)
        };
        let asked = armors.iter().filter(|armor| self.armor.is_none_or(|only| only == armor.1));
        let by_armor: Map<_, _> = asked
            .map(|&(name, armor)| (name.to_owned(), Value::Object(attacks(armor).map(of_model).collect())))
            .collect();
        let mean = |model, armor| attack(model, armor).map(|attack| attack.mean_damage());
        let means = |model| armors.iter().filter_map(|armor| mean(model, armor.1)).collect();
        let chart = Chart::Lines {
            along: armors.iter().map(|armor| armor.1.title()).collect(),
            lines: ArmorModel::all().iter().map(|&(name, model)| (name, means(model))).collect(),
        };
        let chosen = self.armor.and_then(|armor| mean(options.armor, armor));
        Ok(Answer {
            text: lines.join("\n"),
            json: json!({ "mean_damage": chosen, "armor": by_armor }),
            chart,
        })
    }
}
