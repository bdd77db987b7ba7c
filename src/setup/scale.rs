//! How setting up differs between a mass battle and a skirmish.

use std::ops::RangeInclusive;

use crate::scenario::Scale;

/// Lengths are in inches.
pub struct ScaleSetup {
    pub title: &'static str,
    pub points_allowed: RangeInclusive<f64>,
    pub usual_points: f64,
    /// Our ruling: where one figure is one man, terrain and distances are this much smaller.
    pub shrink: f64,
    pub least_width: f64,
    pub least_zone_depth: f64,
    pub between_armies: f64,
    pub between_units: f64,
    /// An army has a nation and a commander, and its units grow by files.
    pub has_units: bool,
}

static MASS: ScaleSetup = ScaleSetup {
    title: "a mass battle",
    points_allowed: 50.0..=5000.0,
    usual_points: 300.0,
    shrink: 1.0,
    least_width: 72.0,
    least_zone_depth: 8.0,
    between_armies: 28.0,
    between_units: 1.5,
    has_units: true,
};

static SKIRMISH: ScaleSetup = ScaleSetup {
    title: "a skirmish",
    points_allowed: 12.0..=300.0,
    usual_points: 36.0,
    shrink: 0.65,
    least_width: 48.0,
    least_zone_depth: 4.0,
    between_armies: 24.0,
    between_units: 1.0,
    has_units: false,
};

impl Scale {
    pub fn setup(self) -> &'static ScaleSetup {
        match self {
            Self::Mass => &MASS,
            Self::Skirmish => &SKIRMISH,
        }
    }
}
