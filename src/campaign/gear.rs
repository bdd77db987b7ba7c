//! What one man carries, wears and rides, and what it costs.

use super::prelude::*;
use crate::rules::Troop;
use crate::rules::man_to_man::{BodyArmor, MissileWeapon, Weapon};

/// The entries of a price list that are not weapons, armor or troop types.
pub const MAN: &str = "man";
pub const HORSE: &str = "horse";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gear {
    pub weapon: Weapon,
    pub missile: Option<MissileWeapon>,
    pub armor: BodyArmor,
    pub is_mounted: bool,
    /// His troop type, if he is not a man: "dwarves", say.
    pub folk: Option<String>,
}

impl Gear {
    pub fn of(figure: &FigureFile) -> Result<Self, String> {
        let weapon = figure.weapon.as_deref().unwrap_or(Weapon::Dagger.name());
        let missile =
            figure.missile.as_deref().map(|name| names::find("missile weapon", name, MissileWeapon::NAMES));
        let armor = figure.armor.as_deref().unwrap_or(BodyArmor::None.name());
        let folk =
            figure.troops.as_deref().map(|name| Rulebook::stock().troop(name).map(|it| it.name.clone()));
        let gear = Self {
            weapon: names::find("weapon", weapon, Weapon::NAMES)?,
            missile: missile.transpose()?,
            armor: names::find("armor", armor, BodyArmor::NAMES)?,
            is_mounted: figure.mount.is_some(),
            folk: folk.transpose()?,
        };
        gear.why_unfit().map_or(Ok(gear), |cause| Err(cause.to_owned()))
    }

    pub fn figure(&self, name: &str) -> FigureFile {
        let spare = (self.weapon == Weapon::Lance).then(|| Weapon::Sword.name().to_owned());
        FigureFile {
            name: name.to_owned(),
            weapon: Some(self.weapon.name().to_owned()),
            spares: spare.into_iter().collect(),
            missile: self.missile.map(|it| it.name().to_owned()),
            armor: Some(self.armor.name().to_owned()),
            mount: self.is_mounted.then(|| HORSE.to_owned()),
            troops: self.folk.clone(),
            ..FigureFile::default()
        }
    }

    /// Why one man cannot have all of this together, if he cannot.
    pub fn why_unfit(&self) -> Option<&'static str> {
        let is_long =
            matches!(self.weapon, Weapon::PoleArm | Weapon::Halberd | Weapon::TwoHandedSword | Weapon::Pike);
        let is_thrown =
            matches!(self.missile, None | Some(MissileWeapon::Javelin | MissileWeapon::ThrowingAxe));
        let is_for_foot = matches!(self.missile, Some(MissileWeapon::Longbow | MissileWeapon::HeavyCrossbow));
        match self.is_mounted {
            _ if self.armor.has_shield() && is_long => {
                Some("that weapon needs both hands, so he cannot have a shield")
            }
            _ if self.armor.has_shield() && !is_thrown => {
                Some("a bow needs both hands, so he cannot have a shield")
            }
            true if is_long || is_for_foot => Some("that weapon cannot be used on a horse"),
            true if self.folk.is_some() => Some("only men ride"),
            false if self.weapon == Weapon::Lance => Some("a lance needs a horse"),
            _ => None,
        }
    }

    /// The names by which its pieces are priced. A dagger and a lack of armor cost nothing.
    fn pieces(&self) -> impl Iterator<Item = &str> {
        let weapon = (self.weapon != Weapon::Dagger).then(|| self.weapon.name());
        let armor = (self.armor != BodyArmor::None).then(|| self.armor.name());
        [weapon, self.missile.map(|it| it.name()), armor, self.is_mounted.then_some(HORSE)]
            .into_iter()
            .flatten()
    }

    pub fn in_words(&self) -> String {
        let pieces = [
            Some(self.weapon.title()),
            self.missile.map(MissileWeapon::title),
            Some(self.armor.title()),
            self.is_mounted.then(|| HORSE.to_owned()),
        ];
        let pieces = list(pieces.into_iter().flatten(), ", ");
        self.troop().map_or(pieces.clone(), |troop| {
            format!("{}: {pieces}", crate::scenario::title_of_one(&troop).to_lowercase())
        })
    }

    /// His troop type, if he is not a man.
    pub fn troop(&self) -> Option<Troop> {
        Some(Troop::clone(Rulebook::stock().troop(self.folk.as_ref()?).ok()?))
    }

    /// Some folk have bows of their own.
    pub fn shoots(&self) -> bool {
        self.missile.is_some() || self.troop().is_some_and(|troop| troop.missile().is_some())
    }
}

impl CampaignFile {
    fn price(&self, name: &str) -> Result<u32, String> {
        let found = self.prices.iter().find(|(known, _)| names::same(known, name));
        found.map(|(_, &price)| price).ok_or_else(|| format!("\"{name}\" is not in this campaign's `prices`"))
    }

    /// What it costs to hire a man with this gear.
    pub fn price_of(&self, gear: &Gear) -> Result<u32, String> {
        gear.pieces().chain([gear.folk.as_deref().unwrap_or(MAN)]).map(|name| self.price(name)).sum()
    }

    /// What it costs to change a man's gear. His old pieces fetch half their price, so it may be less than nothing.
    pub fn price_of_change(&self, old: &Gear, new: &Gear) -> Result<i32, String> {
        let only_in = |gear: &Gear, other: &Gear| -> Result<u32, String> {
            gear.pieces()
                .filter(|&piece| other.pieces().all(|it| it != piece))
                .map(|piece| self.price(piece))
                .sum()
        };
        Ok(only_in(new, old)? as i32 - only_in(old, new)? as i32 / 2)
    }

    /// The gear of the first trade of this name.
    pub fn trade(&self, name: &str) -> Result<Gear, String> {
        Gear::of(names::find("trade", name, self.trades.iter().map(|trade| (trade.name.as_str(), trade)))?)
    }
}

/// Whether a price list may have an entry of this name.
pub fn check_priced(name: &str) -> Result<(), String> {
    let book = Rulebook::stock();
    let known = [MAN, HORSE]
        .into_iter()
        .chain(Weapon::ALL.map(Weapon::name))
        .chain(MissileWeapon::ALL.map(MissileWeapon::name))
        .chain(BodyArmor::ALL.map(BodyArmor::name))
        .chain(book.troops.iter().filter(|troop| !troop.is_mundane()).map(|troop| troop.name.as_str()));
    let found = names::find("thing to price", name, known.map(|it| (it, it)))?;
    if names::same(found, name) { Ok(()) } else { Err(format!("write \"{name}\" as \"{found}\"")) }
}
