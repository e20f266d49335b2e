//! A span of time that runs out.

/// What is left of a window of no length: enough to be seen by one step.
const SHORTEST: f64 = 1e-9;

/// A remainder below this share of a step is rounding error, even that of a 32-bit duration.
const ROUNDING: f64 = 1e-4;

/// Stays open for exactly `max(1, ceil(duration / step))` steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Window {
    left: f64,
}

impl Window {
    /// Opens it for `duration` seconds, whatever was left.
    pub fn open(&mut self, duration: f64) {
        self.left = duration.max(SHORTEST);
    }

    /// Lets `delta` seconds pass, and says whether it ran out just now.
    pub fn advance(&mut self, delta: f64) -> bool {
        if !self.is_open() {
            return false;
        }
        self.left -= delta;
        if self.left <= delta * ROUNDING {
            self.left = 0.0;
        }
        !self.is_open()
    }

    /// Whether any time is left.
    pub fn is_open(self) -> bool {
        self.left > 0.0
    }
}

/// Whether `seconds` is finite and not negative.
pub fn is_duration(seconds: f64) -> bool {
    seconds.is_finite() && seconds >= 0.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{STEP, seeded};
    use proptest::prelude::*;

    fn steps_open(duration: f64, step: f64) -> u32 {
        let mut window = Window::default();
        window.open(duration);
        (1..).find(|_| window.advance(step)).unwrap()
    }

    #[test]
    fn the_default_buffer_lasts_nine_steps() {
        assert_eq!(steps_open(0.15, STEP), 9);
        assert_eq!(steps_open(0.15_f32.into(), STEP), 9);
    }

    #[test]
    fn a_step_of_no_length_changes_nothing() {
        let mut window = Window::default();
        window.open(0.0);
        assert!(!window.advance(0.0));
        assert!(window.is_open());
    }

    #[test]
    fn it_ends_once() {
        let mut window = Window::default();
        window.open(0.1);
        assert_eq!([window.advance(1.0), window.advance(1.0)], [true, false]);
    }

    #[test]
    fn bad_times_are_refused() {
        for seconds in [f64::NAN, f64::INFINITY, -0.1] {
            assert!(!is_duration(seconds));
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn its_length_is_that_of_exact_arithmetic(millis in 0..3000_u32, rate in 1..=1000_u32) {
            let steps = steps_open(f64::from(millis) / 1000.0, 1.0 / f64::from(rate));
            prop_assert_eq!(steps, (millis * rate).div_ceil(1000).max(1));
        }
    }
}
