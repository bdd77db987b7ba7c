//! The tables for single figures: blows and shots, or armor and damage.

use super::{Present, has};
use crate::rules::man_to_man::{BodyArmor, Man, Weapon};
use crate::rules::options::ArmorModel;
use crate::scene::reference::Table;
use crate::sheets::grid::RuleTable;
use crate::sheets::prelude::*;

impl Present<'_> {
    /// The columns of the man-to-man tables that these figures, and their horses, are struck on.
    fn marks<'m>(&self, men: impl Iterator<Item = &'m Man>) -> impl Fn(&str) -> bool {
        let horse =
            |man: &Man| man.mount.map(|it| if it.barded { "barded horse" } else { "horse" }.to_owned());
        let marks: Vec<_> = men.flat_map(|it| [Some(it.body_armor.title()), horse(it)]).flatten().collect();
        let (is_alone, marks) = (self.is_alone, has(marks));
        move |label| is_alone || marks(label)
    }

    pub(super) fn man_to_man(&self) -> Vec<RuleTable> {
        let hooves = self.men().filter_map(|man| man.mount).map(|mount| mount.horse.blows().0);
        let weapons = has(self.men().flat_map(|man| man.weapons.clone()).chain(hooves).map(Weapon::title));
        let missiles: Vec<_> =
            self.entries.iter().filter_map(|it| it.unit.spec.single.as_ref()?.missile).collect();
        if self.options.has_hit_points() {
            let worn: Vec<_> = if self.is_alone {
                BodyArmor::ALL.to_vec()
            } else {
                self.men().map(|man| man.body_armor).collect()
            };
            let (read, how): (&[_], _) = match self.options.armor {
                ArmorModel::DamageReduction => {
                    (&["Reduction"], "A d20 hits on 11. Take the reduction off the damage.")
                }
                ArmorModel::Penetration => (
                    &["Value"],
                    "A d20 hits on 11. The penetration die must then beat the value, to do the fixed damage.",
                ),
                ArmorModel::Ablative => (
                    &["Class", "Ablative points"],
                    "A d20 hits on 19 less the class. Armor loses the damage of a blow that only it stopped.",
                ),
                ArmorModel::DeflectAndReduce => (
                    &["Class", "Reduction"],
                    "A d20 hits on 19 less the class, with the armor's protection halved. Take the reduction off the damage.",
                ),
                ArmorModel::ArmorClass | ArmorModel::Chainmail => {
                    (&["Class"], "A d20 hits on 19 less the class.")
                }
            };
            let armor = RuleTable { note: how.to_owned(), ..self.table("Armor", Table::Armors) };
            let damage = RuleTable { note: String::new(), ..self.table("Damage", Table::Damage) };
            let penetrates = self.options.armor == ArmorModel::Penetration;
            return vec![
                armor.rows_where(has(worn.into_iter().map(BodyArmor::title))).columns_where(1, has(read)),
                damage
                    .rows_where(|label| weapons(label) || (label == "any missile" && !missiles.is_empty()))
                    .columns_where(1, |head| (head != "Damage") == penetrates),
            ];
        }
        let blows = (self.table("Blows", Table::Weapons).rows_where(weapons).columns_where(2, self.marks(self.men())))
            .noting("+1 from the rear.")
            .noting_if(self.men().any(|man| man.leader), "A leader adds 1.")
            .noting_if(self.men().any(|man| man.berserker), "A berserker adds 2.")
            .noting_if(
                self.is_alone || self.men().any(|man| man.mount.is_some()),
                "A rider adds 1 against a man on foot, or 2 in the first round, and that man takes 1 off.",
            )
            .noting("In the first round the attacker strikes first, unless the defender stands above him, or has a weapon 2 or more classes higher or 4 or more lower.")
            .noting_if(self.options.extra_blows, "A weapon 4 classes lower strikes twice, and 8 lower three times.")
            .noting_if(self.options.parry, "A parry costs a blow, and takes 2 off the foe's roll.");
        let targets = self.targets(|troop| troop.missile().is_some()).filter_map(Entry::man);
        let shots = (self.table("Shots", Table::Shots))
            .rows_where(has(missiles.iter().map(|weapon| weapon.title())))
            .columns_where(2, self.marks(targets));
        vec![blows, shots]
    }
}
