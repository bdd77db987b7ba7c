//! The army lists in `assets/rules/armies.ron`, which says what each field holds.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::rules::names::{self, UnknownName};
use crate::scenario::{Recruit, Scale};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lists {
    pub periods: Vec<Period>,
    pub(super) neutrals: Vec<Recruit>,
    pub(super) names: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Period {
    pub name: String,
    pub title: String,
    #[serde(default)]
    pub(super) rules: BTreeMap<String, String>,
    pub lists: Vec<List>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct List {
    pub name: String,
    pub title: String,
    #[serde(default)]
    pub(super) nation: Option<String>,
    pub(super) names: String,
    units: Vec<(f64, Recruit)>,
    band: Vec<(f64, Recruit)>,
}

pub static LISTS: LazyLock<Lists> = LazyLock::new(|| {
    ron::from_str(include_str!("../../assets/rules/armies.ron")).expect("the stock army lists parse")
});

impl List {
    pub(super) fn entries(&self, scale: Scale) -> &[(f64, Recruit)] {
        if scale == Scale::Mass { &self.units } else { &self.band }
    }

    pub fn period(&self) -> &'static Period {
        let has_it = |period: &&Period| period.lists.iter().any(|list| list.name == self.name);
        LISTS.periods.iter().find(has_it).unwrap_or(&LISTS.periods[0])
    }
}

pub fn period(name: &str) -> Result<&'static Period, UnknownName> {
    names::find("period", name, LISTS.periods.iter().map(|period| (period.name.as_str(), period)))
}

pub fn list(name: &str) -> Result<&'static List, UnknownName> {
    let lists = LISTS.periods.iter().flat_map(|period| &period.lists);
    names::find("army list", name, lists.map(|list| (list.name.as_str(), list)))
}
