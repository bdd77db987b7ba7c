//! A band, and what its purse can buy.

use super::man::Rank;
use super::prelude::*;
use crate::scenario::{Army, bounded, plain_name};
use crate::setup::names::unused;

/// The men that a band needs for its first job, and the most that it may have.
pub const FEWEST_MEN: usize = 8;
pub const MOST_MEN: usize = 20;
/// Volunteers bring a band up to this many fit men after each job, and it may not march with fewer.
pub const FEWEST_FIT: usize = 6;
const LONGEST_NAME: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub side: Side,
    pub name: String,
    pub purse: u32,
    /// The first is the captain, who takes no pay.
    pub men: Vec<Man>,
    /// Those who have died or left.
    pub former: Vec<Man>,
    /// Its place on the campaign's road.
    pub stage: usize,
    pub offers: Vec<Job>,
    pub chapters: Vec<Chapter>,
    /// Its player has not yet read the last chapter.
    pub has_news: bool,
    /// It is waiting for the other band at the last battle.
    pub is_ready: bool,
}

fn checked_name(name: &str) -> Result<String, String> {
    let name = name.trim();
    bounded("the number of letters in a name", name.chars().count(), 1..=LONGEST_NAME)?;
    plain_name(name).map(|()| name.to_owned())
}

impl Band {
    pub(super) fn new(file: &CampaignFile, side: Side) -> Self {
        let written = file.band(side);
        let captain = Gear::of(&written.captain).map(|gear| Man {
            rank: Rank::Leader,
            experience: Rank::Leader.experience(),
            ..Man::new(written.captain.name.clone(), gear)
        });
        Self {
            side,
            name: written.name.clone(),
            purse: file.purse,
            men: captain.into_iter().collect(),
            former: Vec::new(),
            stage: 0,
            offers: Vec::new(),
            chapters: Vec::new(),
            has_news: false,
            is_ready: false,
        }
    }

    pub fn name_in_a_sentence(&self) -> String {
        self.name.strip_prefix("The ").map_or(self.name.clone(), |rest| format!("the {rest}"))
    }

    pub fn fit(&self) -> impl Iterator<Item = &Man> {
        self.men.iter().filter(|man| man.is_fit())
    }

    /// Its fit men. The first of them leads.
    pub fn army(&self) -> Army {
        let figures = self.fit().enumerate().map(|(at, man)| man.figure(at == 0)).collect();
        let troops = ArmyFile { name: self.name.clone(), figures, ..ArmyFile::default() };
        Army { budget: 1.0, troops, own_troops: Vec::new() }
    }

    /// The pay that is due after the next job. The captain and prisoners get none.
    pub fn wages(&self) -> u32 {
        self.men
            .iter()
            .skip(1)
            .filter(|man| !matches!(man.condition, Condition::Held(_)))
            .map(Man::wage)
            .sum()
    }

    pub fn defeats(&self) -> u32 {
        self.chapters.iter().filter(|chapter| chapter.is_a_defeat()).count() as u32
    }

    /// Before the first job, whatever was bought can be given back for its whole price.
    pub fn is_being_raised(&self) -> bool {
        self.chapters.is_empty()
    }

    pub fn why_not_march(&self) -> Option<String> {
        let fewest = if self.is_being_raised() { FEWEST_MEN } else { FEWEST_FIT };
        (self.fit().count() < fewest)
            .then(|| format!("the band needs {fewest} fit men, and has {}", self.fit().count()))
    }

    fn pay(&mut self, price: i32) -> Result<(), String> {
        let left = self.purse.checked_add_signed(-price);
        self.purse = left.ok_or_else(|| format!("it costs {price}, and the purse has {}", self.purse))?;
        Ok(())
    }

    fn has_had(&self, name: &str) -> bool {
        self.men.iter().chain(&self.former).any(|man| man.name == name)
    }

    /// Adds a man under a name that the band has not had.
    pub(super) fn enroll(&mut self, file: &CampaignFile, gear: Gear, seed: u64) {
        let pool = Random::new(seed, Purpose::Name)
            .shuffled(file.band(self.side).names.split_whitespace().collect());
        let name = match pool.iter().find(|name| !self.has_had(name)) {
            Some(&name) => name.to_owned(),
            None => unused(pool[self.former.len() % pool.len()], |name| self.has_had(name)),
        };
        self.men.push(Man::new(name, gear));
    }

    /// The price of a recruit, or why he cannot be had.
    pub fn price_to_hire(&self, file: &CampaignFile, gear: &Gear) -> Result<u32, String> {
        let price = file.price_of(gear)?;
        match self.men.len() {
            MOST_MEN.. => Err(format!("a band has at most {MOST_MEN} men")),
            _ if price > self.purse => Err(format!("he costs {price}, and the purse has {}", self.purse)),
            _ => Ok(price),
        }
    }

    /// The price of changing a man's gear, or why he cannot have the new.
    pub fn price_to_equip(&self, file: &CampaignFile, at: usize, gear: &Gear) -> Result<i32, String> {
        let man = &self.men[at];
        let why_not =
            gear.why_unfit().or(matches!(man.condition, Condition::Held(_)).then_some("he is a prisoner"));
        why_not.map_or(Ok(()), Err)?;
        match self.is_being_raised() && at > 0 {
            true => Ok(file.price_of(gear)? as i32 - file.price_of(&man.gear)? as i32),
            false => file.price_of_change(&man.gear, gear),
        }
    }

    /// A prisoner's ransom: half of what he would cost to hire, and more for his rank.
    pub fn ransom_of(&self, file: &CampaignFile, at: usize) -> Option<u32> {
        let man = self.men.get(at).filter(|man| matches!(man.condition, Condition::Held(_)))?;
        Some(file.price_of(&man.gear).ok()? / 2 + 5 * man.rank as u32)
    }

    pub fn set_name(&mut self, name: &str) -> Result<(), String> {
        checked_name(name).map(|name| self.name = name)
    }

    pub fn rename(&mut self, at: usize, name: &str) -> Result<(), String> {
        let name = checked_name(name)?;
        if self.men[at].name != name && self.has_had(&name) {
            return Err(format!("the band has had a {name} already"));
        }
        self.men[at].name = name;
        Ok(())
    }

    pub fn why_not_dismiss(&self, at: usize) -> Option<&'static str> {
        let is_needed = !self.is_being_raised() && self.men[at].is_fit() && self.fit().count() <= FEWEST_FIT;
        (at == 0)
            .then_some("he is the captain")
            .or(is_needed.then_some("the band has too few fit men without him"))
    }
}

impl Campaign {
    pub fn hire(&mut self, side: Side, gear: Gear) -> Result<(), String> {
        let band = &mut self.bands[side];
        band.pay(band.price_to_hire(&self.file, &gear)? as i32)?;
        band.enroll(&self.file, gear, self.seed);
        Ok(())
    }

    pub fn equip(&mut self, side: Side, at: usize, gear: Gear) -> Result<(), String> {
        let band = &mut self.bands[side];
        band.pay(band.price_to_equip(&self.file, at, &gear)?)?;
        band.men[at].gear = gear;
        Ok(())
    }

    pub fn ransom(&mut self, side: Side, at: usize) -> Result<(), String> {
        let band = &mut self.bands[side];
        let price = band.ransom_of(&self.file, at).ok_or("he is not a prisoner")?;
        band.pay(price as i32)?;
        band.men[at].condition = Condition::Fit;
        band.men[at].deeds.push(format!("Ransomed for {}.", crowns(price)));
        Ok(())
    }

    pub fn dismiss(&mut self, side: Side, at: usize) -> Result<(), String> {
        let band = &mut self.bands[side];
        band.why_not_dismiss(at).map_or(Ok(()), Err)?;
        let mut man = band.men.remove(at);
        if band.is_being_raised() {
            band.purse += self.file.price_of(&man.gear)?;
        } else {
            man.deeds.push("Dismissed.".to_owned());
            band.former.push(Man { condition: Condition::Gone, ..man });
        }
        Ok(())
    }

    /// Replaces a band that is being raised with its captain and these men. Nothing changes if they cannot be had.
    fn raise(&mut self, side: Side, men: Vec<(Option<String>, Gear)>) -> Result<(), String> {
        let mut raised = self.clone();
        let band = &mut raised.bands[side];
        if !band.is_being_raised() {
            return Err("the band has already marched".to_owned());
        }
        let mut fresh = Band::new(&self.file, side);
        fresh.men[0].name.clone_from(&band.men[0].name);
        (band.men, band.purse) = (fresh.men, fresh.purse);
        let price = men.iter().map(|man| self.file.price_of(&man.1)).sum::<Result<u32, _>>()?;
        band.clone().pay(price as i32)?;
        for (name, gear) in men {
            raised.hire(side, gear)?;
            let band = &mut raised.bands[side];
            let at = band.men.len() - 1;
            // A name that is refused leaves him the one that he was given.
            name.into_iter().for_each(|name| _ = band.rename(at, &name));
        }
        *self = raised;
        Ok(())
    }

    /// Raises the band that the campaign's file suggests.
    pub fn raise_usual_band(&mut self, side: Side) -> Result<(), String> {
        let men = self.file.usual_men(side)?.into_iter().map(|gear| (None, gear)).collect();
        self.raise(side, men)
    }

    /// Raises the single figures of an army from the builder, at this campaign's prices.
    pub fn raise_army(&mut self, side: Side, army: &Army) -> Result<(), String> {
        let man = |figure: &FigureFile| {
            let gear = Gear::of(figure).and_then(|gear| self.file.price_of(&gear).map(|_| gear));
            gear.map(|gear| (Some(figure.name.clone()), gear))
                .map_err(|cause| format!("{}: {cause}", figure.name))
        };
        let men = army.troops.figures.iter().map(man).collect::<Result<_, _>>()?;
        self.raise(side, men)
    }
}
