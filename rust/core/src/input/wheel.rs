//! How many presses a turn of the mouse wheel is.
//!
//! A wheel's event has a `factor`. On Windows and X11 that is 1 for a notch, and a smooth wheel sends
//! a notch in several parts. Elsewhere it is a distance: one notch is about 3.6 in Chrome, and 0.3 or
//! less on macOS.

use super::Engine;
use crate::action::{Control, Reading, SERIALS_PER_EVENT, Stroke};

/// A wheel that has been still for this many seconds begins a new notch.
const PAUSE: f64 = 0.08;

/// Ten tenths of a notch do not add up to exactly one.
const ROUNDING: f32 = 1e-3;

/// How the system reports a wheel, and how fast time passes.
#[derive(Clone, Copy, Debug)]
pub struct WheelRules {
    /// Whether a factor of 1 is one notch. If not, an event is at most one press.
    pub is_factor_in_notches: bool,
    /// The physics rate, by which a pause is measured.
    pub steps_per_second: f64,
}

#[derive(Clone, Copy, Debug)]
struct Turning {
    direction: Control,
    /// The factors so far, less the presses that they gave.
    uncounted: f32,
    /// The physics step of the latest event.
    step: u64,
}

/// The state of each direction of the wheel.
#[derive(Clone, Debug, Default)]
pub struct Wheel(Vec<Turning>);

impl Wheel {
    /// If `stroke` is a live turn of the wheel, replaces its factor by its presses.
    pub fn count<E: Engine>(&mut self, stroke: &mut Stroke, step: u64) {
        if let Reading::Turn(factor) = &mut stroke.reading {
            *factor = self
                .presses(stroke.source.control, *factor, step, E::wheel_rules())
                .into();
        }
    }

    /// The same for a replayed turn, which counts as it did on the system that recorded it.
    pub fn count_replayed(&mut self, stroke: &mut Stroke, recorded: Option<u8>) {
        if let Reading::Turn(factor) = &mut stroke.reading {
            let presses =
                recorded.unwrap_or_else(|| self.whole_notches(stroke.source.control, *factor));
            *factor = presses.into();
        }
    }

    /// The presses of an event in physics step `step`. A notch is a press as soon as it begins.
    fn presses(&mut self, direction: Control, factor: f32, step: u64, rules: WheelRules) -> u8 {
        let turning = self.turning(direction);
        let pause_steps = (PAUSE * rules.steps_per_second).max(2.0);
        let has_paused =
            std::mem::replace(&mut turning.step, step).abs_diff(step) as f64 >= pause_steps;
        let (before, least) = if has_paused {
            (0.0, 1.0)
        } else {
            (turning.uncounted, 0.0)
        };
        let most = if rules.is_factor_in_notches {
            SERIALS_PER_EVENT as f32
        } else {
            1.0
        };
        let sum = before + notches(factor).min(most);
        let presses = (sum - ROUNDING).ceil().clamp(least, most);
        turning.uncounted = sum - presses;
        presses as u8
    }

    /// The presses of a recorded event that does not state them: one for each notch that it completes.
    /// Recordings of earlier versions depend on this rule.
    fn whole_notches(&mut self, direction: Control, factor: f32) -> u8 {
        let turning = self.turning(direction);
        let sum = (turning.uncounted + notches(factor)).min(SERIALS_PER_EVENT as f32);
        let whole = (sum + ROUNDING).floor();
        turning.uncounted = (sum - whole).max(0.0);
        whole as u8
    }

    fn turning(&mut self, direction: Control) -> &mut Turning {
        let known = self.0.iter().position(|known| known.direction == direction);
        let index = known.unwrap_or_else(|| {
            self.0.push(Turning {
                direction,
                uncounted: 0.0,
                step: u64::MAX,
            });
            self.0.len() - 1
        });
        &mut self.0[index]
    }
}

/// A system that does not measure the turn reports a factor of 0.
fn notches(factor: f32) -> f32 {
    if factor > 0.0 { factor } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;

    const DOWN: Control = Control::MouseButton(5);

    fn presses(is_factor_in_notches: bool, steps_apart: u64, factors: &[f32]) -> Vec<u8> {
        let rules = WheelRules {
            is_factor_in_notches,
            steps_per_second: 60.0,
        };
        let mut wheel = Wheel::default();
        let turn = |(i, factor): (u64, &f32)| wheel.presses(DOWN, *factor, i * steps_apart, rules);
        (0..).zip(factors).map(turn).collect()
    }

    #[test]
    fn a_notch_in_parts_is_pressed_by_its_first_part() {
        assert_eq!(presses(true, 1, &[0.25; 8]), [1, 0, 0, 0, 1, 0, 0, 0]);
        assert_eq!(presses(true, 0, &[0.1; 11])[9..], [0, 1]);
    }

    #[test]
    fn the_first_event_after_a_pause_is_a_press() {
        assert_eq!(presses(false, 5, &[0.3, 0.3, 1e-6]), [1, 1, 1]);
        assert_eq!(presses(false, 4, &[0.3, 0.3, 1e-6]), [1, 0, 0]);
    }

    #[test]
    fn a_large_factor_is_several_presses_only_where_it_counts_notches() {
        let factors = [3.0, 0.0, f32::NAN, f32::INFINITY];
        assert_eq!(presses(true, 1, &factors), [3, 1, 1, 64]);
        assert_eq!(presses(false, 1, &factors), [1; 4]);
        assert_eq!(presses(false, 1, &[3.6, 0.5, 0.5]), [1, 1, 0]);
    }

    #[test]
    fn an_older_recording_counts_whole_notches() {
        let mut wheel = Wheel::default();
        let counts = [0.75, 0.75, 0.0, 3.6].map(|factor| wheel.whole_notches(DOWN, factor));
        assert_eq!(counts, [0, 1, 1, 4]);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_spin_is_one_press_for_each_notch_that_it_begins(
            eighths in prop::collection::vec(1..30_u8, 1..50),
        ) {
            let factors: Vec<_> = eighths.iter().map(|count| f32::from(*count) / 8.0).collect();
            let total: f32 = presses(true, 1, &factors).into_iter().map(f32::from).sum();
            prop_assert_eq!(total, factors.iter().sum::<f32>().ceil());
            prop_assert!(presses(false, 1, &factors).iter().all(|count| *count <= 1));
        }
    }
}
