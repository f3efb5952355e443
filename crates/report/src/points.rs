//! Points that add exactly.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{fmt, iter::Sum, ops};

/// Parts in a point.
const PARTS: f64 = 1e6;
/// Far above any course's total, and far below where sums of parts could overflow.
const MOST: f64 = 1e9;

/// A number of points, held as whole millionths so that ten tenths make one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(i64);

impl Points {
    /// No points.
    pub const ZERO: Self = Self(0);

    /// The nearest millionth, or `None` for NaN and absurd sizes.
    pub fn new(points: f64) -> Option<Self> {
        (points.abs() <= MOST).then(|| Self((points * PARTS).round() as i64))
    }

    /// These points times a weight or a late factor, to the nearest millionth.
    pub fn times(self, factor: f64) -> Self {
        Self((self.0 as f64 * factor).round() as i64)
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / PARTS
    }
}

impl ops::Add for Points {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl ops::Sub for Points {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, ops::Add::add)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_f64())
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(f64::deserialize(deserializer)?).ok_or_else(|| de::Error::custom("this is not a number of points"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_tenths_make_exactly_ten() {
        let total: Points = (0..100).map(|_| Points::new(0.1).unwrap()).sum();
        assert_eq!(total.to_string(), "10");
    }
}
