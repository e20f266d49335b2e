//! Numbers that are always in range, so that no file can send the engine a wild one.

use serde::{Deserialize, Serialize};

/// Far beyond any screen, and small enough that sums and squares stay finite.
const LARGEST: f32 = 1e9;

/// A whole number from `MIN` to `MAX`. It reads `3.0` as 3, which is how Godot's JSON rewrites it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Whole<const MIN: i32, const MAX: i32>(i32);

/// A whole number that is not negative.
pub type Count = Whole<0, { i32::MAX }>;

impl<const MIN: i32, const MAX: i32> Whole<MIN, MAX> {
    /// `value`, if it is in range.
    pub fn new(value: i32) -> Option<Self> {
        (MIN..=MAX).contains(&value).then_some(Self(value))
    }

    /// The number in range that is nearest to `value`.
    pub fn nearest(value: i32) -> Self {
        Self(value.clamp(MIN, MAX))
    }

    /// The number.
    pub fn get(self) -> i32 {
        self.0
    }
}

impl<const MIN: i32, const MAX: i32> TryFrom<f64> for Whole<MIN, MAX> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let whole = Self::new(value as i32).filter(|whole| f64::from(whole.0) == value);
        whole.ok_or_else(|| format!("{value:?} is not a whole number from {MIN} to {MAX}"))
    }
}

/// A finite number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Real(f32);

impl Real {
    /// The number 1.
    pub const ONE: Self = Self(1.0);

    /// The number in range that is nearest to `value`. NaN gives 0.
    pub fn nearest(value: f32) -> Self {
        Self(if value.is_nan() {
            0.0
        } else {
            value.clamp(-LARGEST, LARGEST)
        })
    }

    /// The number.
    pub fn get(self) -> f32 {
        self.0
    }
}

impl TryFrom<f64> for Real {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let real = (value.abs() <= LARGEST.into()).then_some(Self(value as f32));
        real.ok_or_else(|| format!("{value:?} is not a number from -{LARGEST} to {LARGEST}"))
    }
}
