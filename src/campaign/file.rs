//! A campaign as a referee writes it, and its validation.

use std::collections::BTreeMap;

use ron::value::RawValue;

use super::band::{FEWEST_MEN, MOST_MEN};
use super::gear::check_priced;
use super::prelude::*;
use crate::rules::Options;
use crate::saved::is_default;
use crate::scenario::source::{Partial, dialect, span_in};
use crate::scenario::{bounded, plain_name, plain_text};
use crate::setup::lists;

const FORMAT: u32 = 1;
const MOST_CROWNS: u32 = 100_000;
const MOST_STAGES: usize = 12;
/// The most trades, enemies, kinds of figure in an enemy, and names in a list.
const MOST_ENTRIES: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Campaign", deny_unknown_fields)]
pub struct CampaignFile {
    #[serde(default = "first_format")]
    pub format: u32,
    pub name: String,
    #[serde(default)]
    pub briefing: String,
    #[serde(default, deserialize_with = "crate::scenario::source::each_once")]
    pub rules: BTreeMap<String, String>,
    /// Whether a man can rise to Champion and Hero.
    #[serde(default)]
    pub heroes: bool,
    pub purse: u32,
    pub prices: BTreeMap<String, u32>,
    /// The men who can be hired. The first is what a volunteer is.
    pub trades: Vec<FigureFile>,
    pub band: BandFile,
    pub rival: BandFile,
    pub enemies: Vec<EnemyFile>,
    /// The army lists of a mass battle: the one that a band joins, and its enemy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub armies: Option<(String, String)>,
    /// The first parts of places' names, and their last parts.
    pub places: (String, String),
    pub last_place: String,
    /// The terms of a stage's two or three offers, from the safest.
    pub offers: Vec<Terms>,
    pub road: Vec<StageFile>,
}

fn first_format() -> u32 {
    1
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Band", deny_unknown_fields)]
pub struct BandFile {
    pub name: String,
    pub captain: FigureFile,
    /// How many of each trade it usually begins with.
    pub men: Vec<(u32, String)>,
    pub names: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Enemy", deny_unknown_fields)]
pub struct EnemyFile {
    pub name: String,
    pub names: String,
    /// Each kind of figure, and how common it is. The first leads.
    pub figures: Vec<(u32, FigureFile)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    /// The enemy's strength, as a share of what is expected of the band.
    pub enemy: f64,
    /// A share of the stage's reward.
    pub reward: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Stage", deny_unknown_fields)]
pub struct StageFile {
    /// The strength of band that is expected here, at fair prices.
    pub points: f64,
    pub reward: u32,
    pub jobs: Vec<String>,
    pub enemies: Vec<String>,
}

/// The file's fields as slices of its text, for locating errors.
#[derive(Default, Deserialize)]
#[serde(default, rename = "Campaign", bound(deserialize = "'de: 'a"))]
struct Slices<'a> {
    format: Option<&'a RawValue>,
    name: Option<&'a RawValue>,
    briefing: Option<&'a RawValue>,
    rules: BTreeMap<String, &'a RawValue>,
    purse: Option<&'a RawValue>,
    prices: BTreeMap<String, &'a RawValue>,
    trades: Vec<&'a RawValue>,
    band: Option<&'a RawValue>,
    rival: Option<&'a RawValue>,
    enemies: Vec<&'a RawValue>,
    armies: Option<&'a RawValue>,
    places: Option<&'a RawValue>,
    last_place: Option<&'a RawValue>,
    offers: Option<&'a RawValue>,
    road: Vec<&'a RawValue>,
}

fn check_title(name: &str) -> Result<(), String> {
    plain_name(name).and(if name.trim().is_empty() {
        Err("a name must not be empty".to_owned())
    } else {
        Ok(())
    })
}

/// A list of names, with spaces between them.
fn check_names(text: &str) -> Result<(), String> {
    bounded("the number of names", text.split_whitespace().count(), 1..=MOST_ENTRIES)?;
    text.split_whitespace().try_for_each(|name| {
        bounded("the number of letters in a name", name.chars().count(), 1..=30).and(plain_name(name))
    })
}

impl CampaignFile {
    pub fn is_in(source: &Source) -> bool {
        source.is_a("Campaign", &["road", "rival", "trades"])
    }

    pub fn band(&self, side: Side) -> &BandFile {
        [&self.band, &self.rival][side]
    }

    pub(super) fn usual_men(&self, side: Side) -> Result<Vec<Gear>, String> {
        let written = &self.band(side).men;
        let all: u64 = written.iter().map(|entry| u64::from(entry.0)).sum();
        bounded("the number of men, with the captain,", all + 1, FEWEST_MEN as u64..=MOST_MEN as u64)?;
        let each = written.iter().map(|(number, trade)| Ok(vec![self.trade(trade)?; *number as usize]));
        Ok(each.collect::<Result<Vec<_>, String>>()?.concat())
    }

    pub(super) fn enemy(&self, name: &str) -> Result<&EnemyFile, String> {
        Ok(names::find("enemy", name, self.enemies.iter().map(|enemy| (enemy.name.as_str(), enemy)))?)
    }

    /// A validator for single figures under this campaign's rules.
    pub(super) fn validator(&self, figures: Vec<FigureFile>) -> Validator {
        let mut file = ScenarioFile::blank("", Vector::splat(96.0), 1);
        (file.rules, file.red.figures) = (self.rules.clone(), figures);
        Validator::off_the_table(file, Rulebook::stock(), Scale::Skirmish)
    }

    /// Reads a campaign, or names every fault in it.
    pub fn load(source: &Source) -> Result<Self, FileError> {
        let format = dialect().from_str::<Slices>(source.text()).ok().and_then(|slices| slices.format);
        if let Some(number) =
            format.and_then(|it| it.into_rust::<u32>().ok()).filter(|&number| number > FORMAT)
        {
            let cause = format!("this is campaign format {number}; this Sand Table reads up to {FORMAT}");
            return Err(source.error_at(format, &cause));
        }
        let Partial { value: file, mut faults, text, has_gaps } = source.parse_past_faults::<Self>()?;
        // Whatever names an entry that was left out would be blamed wrongly.
        if !has_gaps {
            file.check(&dialect().from_str(&text).unwrap_or_default(), &mut |place, result| {
                let span = place.map_or(0..0, |value| span_in(&text, value));
                faults.extend(result.err().map(|cause| source.error(span, &cause)));
            });
        }
        FileError::of_all(faults).map_or(Ok(file), Err)
    }

    fn check<'a>(&self, at: &Slices<'a>, note: &mut dyn FnMut(Option<&'a RawValue>, Result<(), String>)) {
        let lengths = [
            (&at.trades, "the number of trades", self.trades.len(), MOST_ENTRIES),
            (&at.enemies, "the number of enemies", self.enemies.len(), MOST_ENTRIES),
            (&at.road, "the number of stages", self.road.len(), MOST_STAGES),
        ];
        for (entries, what, length, most) in lengths {
            if let Err(cause) = bounded(what, length, 1..=most) {
                return note(entries.last().copied(), Err(cause));
            }
        }
        note(at.name, check_title(&self.name));
        note(at.last_place, check_title(&self.last_place));
        let letters =
            bounded("the number of letters in the briefing", self.briefing.chars().count(), 0..=5000);
        note(at.briefing, letters.and(plain_text(&self.briefing, &['\n', '\t'])));
        note(at.purse, bounded("the purse", self.purse, 0..=MOST_CROWNS).map(drop));
        note(at.places, check_names(&self.places.0).and(check_names(&self.places.1)));
        note(at.offers, bounded("the number of offers", self.offers.len(), 2..=3).map(drop));
        for share in self.offers.iter().flat_map(|terms| [terms.enemy, terms.reward]).take(6) {
            note(at.offers, bounded("an offer's share", share, 0.1..=5.0).map(drop));
        }
        for (name, value) in &self.rules {
            note(at.rules.get(name).copied(), check_rule(name, value));
        }
        let mut are_priced = true;
        for (name, &price) in &self.prices {
            let result = check_priced(name).and(bounded("a price", price, 0..=MOST_CROWNS).map(drop));
            are_priced &= result.is_ok();
            note(at.prices.get(name).copied(), result);
        }
        let validator = self.validator(Vec::new());
        for (index, trade) in self.trades.iter().enumerate().filter(|_| are_priced) {
            note(at.trades.get(index).copied(), self.check_man(trade, &validator));
        }
        for (side, place) in Side::BOTH.into_iter().zip([at.band, at.rival]).filter(|_| are_priced) {
            note(place, self.check_band(side, &validator));
        }
        for (index, enemy) in self.enemies.iter().enumerate() {
            note(at.enemies.get(index).copied(), enemy.check(&validator));
        }
        for name in self.armies.iter().flat_map(|armies| [&armies.0, &armies.1]) {
            note(at.armies, lists::list(name).map(drop).map_err(String::from));
        }
        for (index, stage) in self.road.iter().enumerate() {
            note(at.road.get(index).copied(), self.check_stage(stage));
        }
    }

    fn check_man(&self, figure: &FigureFile, validator: &Validator) -> Result<(), String> {
        check_title(&figure.name)?;
        let gear = Gear::of(figure)?;
        let FigureFile { name, weapon, missile, armor, mount, troops, .. } = figure.clone();
        if *figure != (FigureFile { name, weapon, missile, armor, mount, troops, ..FigureFile::default() }) {
            return Err(
                "a man of a band has only a `name`, `weapon`, `missile`, `armor`, `mount` and `troops`"
                    .to_owned(),
            );
        }
        self.price_of(&gear)?;
        let unit = validator.build_unit(Side::Red, &Recruit::Figure(gear.figure(&figure.name)))?;
        match unit.troop.fantastic() {
            Some(_) => {
                Err(format!("a band cannot hire {}, who fight on the Fantasy Combat Table", unit.troop.title))
            }
            None => Ok(()),
        }
    }

    fn check_band(&self, side: Side, validator: &Validator) -> Result<(), String> {
        let band = self.band(side);
        check_title(&band.name).and(check_names(&band.names))?;
        self.check_man(&band.captain, validator).map_err(|cause| format!("its captain: {cause}"))?;
        let price = self.usual_men(side)?.iter().map(|gear| self.price_of(gear)).sum::<Result<u32, _>>()?;
        if price > self.purse {
            Err(format!("its men cost {price}, and the purse has {}", self.purse))
        } else {
            Ok(())
        }
    }

    fn check_stage(&self, stage: &StageFile) -> Result<(), String> {
        bounded("a stage's points", stage.points, 8.0..=200.0)?;
        bounded("a reward", stage.reward, 0..=MOST_CROWNS)?;
        bounded("the number of a stage's jobs", stage.jobs.len(), 2..=MOST_ENTRIES)?;
        bounded("the number of a stage's enemies", stage.enemies.len(), 1..=MOST_ENTRIES)?;
        for name in &stage.jobs {
            if JobKind::find(name)? == JobKind::Battle && self.armies.is_none() {
                return Err("a \"battle\" needs the campaign's `armies`".to_owned());
            }
        }
        stage.enemies.iter().try_for_each(|name| self.enemy(name).map(drop))
    }
}

/// Sieges and withdrawals need the usual sequence and armor.
fn check_rule(name: &str, value: &str) -> Result<(), String> {
    let mut options = Options::default();
    options.set(name, value).map_err(|cause| cause.to_string())?;
    match options.changes().keys().find(|name| ["sequence", "armor"].contains(&name.as_str())) {
        Some(name) => Err(format!("a campaign is played under the default `{name}`")),
        None => Ok(()),
    }
}

impl EnemyFile {
    fn check(&self, validator: &Validator) -> Result<(), String> {
        check_title(&self.name).and(check_names(&self.names))?;
        bounded("the number of kinds of figure", self.figures.len(), 1..=MOST_ENTRIES)?;
        self.figures.iter().try_for_each(|(share, figure)| {
            let is_placed = figure.hidden || figure.arrives.is_some() || figure.at.is_some();
            let unit = validator.build_unit(Side::Red, &Recruit::Figure(figure.clone()));
            let result =
                match is_placed {
                    true => Err("he is set up afresh for each battle, so has no `at`, `hidden` or `arrives`"
                        .to_owned()),
                    false => bounded("his share", *share, 1..=100)
                        .and(check_title(&figure.name))
                        .and(unit.map(drop)),
                };
            result.map_err(|cause| format!("{:.40}: {cause}", figure.name.escape_debug().to_string()))
        })
    }
}
