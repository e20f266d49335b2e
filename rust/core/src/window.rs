//! A span of time that runs out.

use crate::flicks::Flicks;

/// Stays open for its duration rounded up to whole steps, and for at least one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Window {
    /// `None` while it is closed.
    left: Option<Flicks>,
}

impl Window {
    /// Opens it for `duration` seconds, whatever was left.
    pub fn open(&mut self, duration: f64) {
        self.left = Some(Flicks::from_seconds(duration));
    }

    /// Lets `delta` seconds pass.
    pub fn advance(&mut self, delta: f64) {
        let elapsed = Flicks::from_seconds(delta);
        let left = self.left.filter(|left| elapsed.is_within(*left));
        self.left = left.map(|left| left - elapsed);
    }

    /// Whether any time is left.
    pub fn is_open(self) -> bool {
        self.left.is_some()
    }
}

/// Whether `seconds` is finite and not negative.
pub fn is_duration(seconds: f64) -> bool {
    seconds.is_finite() && seconds >= 0.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::STEP;

    #[test]
    fn it_lasts_whole_steps() {
        for (duration, steps) in [(0.0, 1), (0.017, 1), (0.018, 2), (0.15_f32.into(), 9)] {
            let mut window = Window::default();
            window.open(duration);
            for _ in 0..steps {
                assert!(window.is_open());
                window.advance(STEP);
            }
            assert!(!window.is_open());
        }
    }

    #[test]
    fn a_step_of_no_length_changes_nothing() {
        let mut window = Window::default();
        window.open(0.0);
        window.advance(0.0);
        assert!(window.is_open());
    }

    #[test]
    fn bad_times_are_refused() {
        for seconds in [f64::NAN, f64::INFINITY, -0.1] {
            assert!(!is_duration(seconds));
        }
    }
}
