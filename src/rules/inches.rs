use std::fmt;
use std::ops::{Add, AddAssign, Sub};

use super::prelude::*;

/// A distance, held in whole thousandths of an inch so that it is the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Inches(i32);

impl Inches {
    pub const ZERO: Self = Self(0);

    pub fn new(inches: f64) -> Self {
        Self((inches * 1000.0).round() as i32)
    }

    pub fn get(self) -> f64 {
        f64::from(self.0) / 1000.0
    }

    pub fn times(self, factor: f64) -> Self {
        Self::new(self.get() * factor)
    }

    /// Formats this distance with enough decimal places not to read as `limit` when it is over it.
    pub fn beside(self, limit: Self) -> String {
        let is_over = self.0 > limit.0 + 4;
        let places =
            (1..3).find(|&places| !is_over || format!("{self:.places$}") != format!("{limit:.places$}"));
        format!("{self:.*}", places.unwrap_or(3))
    }

    pub fn half(self) -> Self {
        self.times(0.5)
    }
}

impl From<f64> for Inches {
    fn from(inches: f64) -> Self {
        Self::new(inches)
    }
}

impl From<Inches> for f64 {
    fn from(inches: Inches) -> Self {
        inches.get()
    }
}

impl Add for Inches {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Inches {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Inches {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// Shows a tenth of an inch, or the precision asked for, with no trailing zeros.
impl fmt::Display for Inches {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let scale = 10_f64.powi(f.precision().unwrap_or(1) as i32);
        write!(f, "{}″", (self.get() * scale).round() / scale + 0.0)
    }
}
