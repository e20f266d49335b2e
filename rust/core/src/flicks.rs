//! Time as a whole number, so that a rollback state is small and the same on every peer.

use std::ops::{Add, AddAssign, Mul, Sub};

const PER_SECOND: f64 = 705_600_000.0;

/// Half a millisecond. The inspector shows whole milliseconds, so its 0.017 must be one step at 60 Hz.
const ROUNDING: u64 = 352_800;

/// A length of time in flicks, of which a second has 705,600,000. One step at any common tick rate is
/// a whole number of them. The arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Flicks(pub(crate) u64);

impl Flicks {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// Longer than any time limit.
    pub const FOREVER: Self = Self(u64::MAX);

    /// That many milliseconds.
    pub const fn from_millis(millis: u64) -> Self {
        Self(millis * (PER_SECOND as u64 / 1000))
    }

    /// The nearest number of flicks.
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * PER_SECOND).round() as u64)
    }

    /// The same time in seconds.
    pub fn seconds(self) -> f64 {
        self.0 as f64 / PER_SECOND
    }

    /// Whether a window of length `limit` is still open after this much time. Such a window lasts
    /// for `limit` rounded up to whole steps, but at least one, and never a step more for half a millisecond.
    pub fn is_within(self, limit: Self) -> bool {
        self == Self::ZERO || self + Self(ROUNDING) < limit
    }

    /// Whether this time has reached `limit`. Unlike a window, a limit of zero is reached at once.
    pub fn reaches(self, limit: Self) -> bool {
        self + Self(ROUNDING) >= limit
    }
}

impl Add for Flicks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Flicks {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Flicks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<usize> for Flicks {
    type Output = Self;

    fn mul(self, times: usize) -> Self {
        Self(self.0.saturating_mul(times as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_window_is_as_long_as_exact_arithmetic_says(millis in 0..3000_u32, rate in 1..=500_u32) {
            let limit = Flicks::from_seconds(f64::from(millis as f32 / 1000.0));
            let step = Flicks::from_seconds(1.0 / f64::from(rate));
            let steps = (0..).take_while(|count| (step * *count).is_within(limit)).count();
            // In units of 1 / (2000 * rate) seconds. Exactly half a millisecond may go either way.
            let length = (millis * 2).saturating_sub(1) * rate;
            prop_assume!(length % 2000 != 0);
            prop_assert_eq!(steps as u32, length.div_ceil(2000).max(1));
        }
    }
}
