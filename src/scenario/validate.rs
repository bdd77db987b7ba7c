//! The small checks that every part of a scenario is put through.

use std::fmt::Display;

use super::prelude::*;
use crate::rules::ability::Kin;

const LONGEST_NAME: usize = 100;

/// Unless `holds`, returns from the function with the formatted text as its error.
macro_rules! require {
    ($holds:expr, $($cause:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($cause)+));
        }
    };
}
pub(super) use require;

pub fn bounded<T: PartialOrd + Display>(what: &str, value: T, range: RangeInclusive<T>) -> Result<T, String> {
    require!(range.contains(&value), "{what} must be from {} to {}, not {value}", range.start(), range.end());
    Ok(value)
}

pub fn on_table((x, y): (f64, f64), size: Vector) -> Result<Vector, String> {
    let x = bounded("x on this table", x, 0.0..=size.x)?;
    Ok(Vector::new(x, bounded("y on this table", y, 0.0..=size.y)?))
}

pub fn angle(what: &str, degrees: f64) -> Result<Angle, String> {
    bounded(what, degrees, -360.0..=360.0).map(Angle::new)
}

/// What building any unit of one army needs to know.
#[derive(Clone, Copy)]
pub struct ArmyContext<'a> {
    pub side: Side,
    pub rulebook: &'a Rulebook,
    pub options: &'a Options,
    pub nation: Option<&'a Nation>,
}

pub fn tribe(troop: &Troop, tribe: Option<&String>) -> Result<Option<String>, String> {
    require!(tribe.is_none() || troop.kin() == Some(Kin::Orc), "only orcs have a `tribe`");
    Ok(tribe.cloned())
}

/// Checks that a name is short and has no control characters, which would break its line or control a terminal.
pub fn plain_name(name: &str) -> Result<(), String> {
    bounded("the number of letters in a name", name.chars().count(), 0..=LONGEST_NAME)?;
    plain_text(name, &[])
}

pub fn plain_text(text: &str, allowed: &[char]) -> Result<(), String> {
    let odd = text.chars().find(|letter| letter.is_control() && !allowed.contains(letter));
    odd.map_or(Ok(()), |odd| Err(format!("this has the control character {} in it", odd.escape_debug())))
}

pub fn named<T: Copy>(what: &str, given: Option<&String>, known: &[(&str, T)]) -> Result<Option<T>, String> {
    Ok(given.map(|given| names::find(what, given, known.iter().copied())).transpose()?)
}
