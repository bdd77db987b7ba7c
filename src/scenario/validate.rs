//! The small checks that every part of a scenario is put through.

use std::ops::RangeInclusive;

use super::Side;
use crate::geometry::{Angle, Vector};
use crate::rules::ability::Kin;
use crate::rules::names;
use crate::rules::nation::Nation;
use crate::rules::{Options, Rulebook, Troop};

const LONGEST_NAME: usize = 100;

pub(super) fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause()) }
}

pub(super) fn bounded<T: PartialOrd + std::fmt::Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, String> {
    let outside = || format!("{what} must be from {} to {}, not {value}", range.start(), range.end());
    require(range.contains(&value), outside).map(|()| value)
}

pub(super) fn on_table((x, y): (f64, f64), size: Vector) -> Result<Vector, String> {
    Ok(Vector::new(
        bounded("x on this table", x, 0.0..=size.x)?,
        bounded("y on this table", y, 0.0..=size.y)?,
    ))
}

pub(super) fn angle(what: &str, degrees: f64) -> Result<Angle, String> {
    bounded(what, degrees, -360.0..=360.0).map(Angle::new)
}

/// What building any unit of one army needs to know.
#[derive(Clone, Copy)]
pub(super) struct ArmyContext<'a> {
    pub side: Side,
    pub rulebook: &'a Rulebook,
    pub options: &'a Options,
    pub nation: Option<&'a Nation>,
}

pub(super) fn tribe(troop: &Troop, tribe: Option<&String>) -> Result<Option<String>, String> {
    require(tribe.is_none() || troop.kin() == Some(Kin::Orc), || "only orcs have a `tribe`".to_owned())?;
    Ok(tribe.cloned())
}

/// Checks that a name is short and has no control characters, which would break its line or control a terminal.
pub(super) fn plain_name(name: &str) -> Result<(), String> {
    bounded("the number of letters in a name", name.chars().count(), 0..=LONGEST_NAME)?;
    plain_text(name, &[])
}

pub(super) fn plain_text(text: &str, allowed: &[char]) -> Result<(), String> {
    let odd = text.chars().find(|letter| letter.is_control() && !allowed.contains(letter));
    odd.map_or(Ok(()), |odd| Err(format!("this has the control character {} in it", odd.escape_debug())))
}

pub(super) fn named<T: Copy>(
    what: &str,
    given: Option<&String>,
    known: &[(&str, T)],
) -> Result<Option<T>, String> {
    let found = given.map(|given| names::find(what, given, known.iter().copied()));
    found.transpose().map_err(|unknown| unknown.to_string())
}
