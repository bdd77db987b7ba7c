//! The campaigns that ship with the game.

use super::prelude::*;
use crate::rules::names::UnknownName;

const CAMPAIGNS: [(&str, &str); 2] = [
    ("free-company", include_str!("../../campaigns/free-company.ron")),
    ("borderland", include_str!("../../campaigns/borderland.ron")),
];

pub fn all() -> impl Iterator<Item = (&'static str, Source)> {
    CAMPAIGNS.into_iter().map(|(name, text)| (name, Source::new(name, text)))
}

pub fn find(name: &str) -> Result<Source, UnknownName> {
    names::find("file or stock campaign", name, all())
}
