//! The layout of these types in a save.

use super::advance::Restraint;
use super::banner::Capture;
use super::harassing::{Calls, Ground};
use super::triggers::Trigger;
use super::{Armies, Cause, Checked, Condition, DayOfBattleStep, Effect, Event};
use crate::battle::core::prelude::*;
use crate::rules::variants::day_of_battle::Test;
use crate::saved::saved;

saved! {
    enum Restraint { Rough, OwnChoice, Rash, Busy, Blocked }
    struct Capture { unit: UnitId, by: UnitId, near: Vec<UnitId> }
    enum Ground { Charged, Charging, Beaten, ShotAt, Alarmed, Threatened, Alone }
    struct Calls { in_all: u32, lately: (u32, u32), free: Option<(u32, Phase)> }
    struct Armies { calls: [Calls; 2], banners_taken: [bool; 2] }
    struct Condition {
        disordered: bool, broken: bool, lost_before: u32, has_charged: bool, retired: Option<u32>,
        alarmed: Option<u32>, shot_at: Option<u32>, beaten: Option<u32>,
    }
    enum Event {
        Graded(Checked), Harassed { side: Side, unit: UnitId, ground: Ground },
        Called { side: Side, spent: bool }, Disordered { unit: UnitId, by: UnitId },
        Steadied { unit: UnitId }, BannerTaken { unit: UnitId, by: UnitId },
    }
    enum Cause {
        Fire, Melee, LeaderLost, DisorderedAgain, Harassed(Side), HarassedMidway(Side), BannerTaken,
    }
    enum Effect { Flees, FallsBack, Halts, CarriesOn, Advances, Restrained(Restraint) }
    struct Checked { unit: UnitId, cause: Cause, test: Test, die: Option<u8>, effect: Effect }
    enum Trigger { Retired, Alarmed, ShotAt, Beaten }
    enum DayOfBattleStep {
        Notice(Vec<(UnitId, Trigger)>), Grade((UnitId, Cause)), Disorder(Pair), Steady(()),
        FightAtOnce(UnitId), OfferHarassing(Side), Harass((Side, UnitId, Ground)),
        SettleCall((Side, bool)), Resume(Decision), TakeBanner(Capture),
    }
}
