//! The allowed ranges of the other rule systems' numbers, in a file or in the editor.

use std::ops::RangeInclusive;

use crate::rules::variants::basic_morale::{CRAVEN, FEARLESS};
use crate::rules::variants::war_round::QUALITIES;

pub const SCORE: RangeInclusive<u32> = CRAVEN..=FEARLESS;
pub const QUALITY: RangeInclusive<u32> = QUALITIES.0..=QUALITIES.1;
pub const INITIATIVE: RangeInclusive<i32> = -5..=5;
pub const LEADERS_SKILL: RangeInclusive<i32> = 0..=30;
pub const DEXTERITY: RangeInclusive<u32> = 3..=18;
pub const HIT_POINTS: RangeInclusive<u32> = 1..=200;
pub const LOYALTY: RangeInclusive<i32> = -2..=2;
pub const COMMANDERS_SKILL: RangeInclusive<i32> = 0..=100;
pub const CHARMS: RangeInclusive<i32> = 0..=20;
pub const DIFFICULTY: RangeInclusive<i32> = 1..=10;
pub const COMPLICATIONS: RangeInclusive<i32> = 0..=20;
