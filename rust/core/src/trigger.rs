//! Telling a press, a release, a tap and a hold apart.

use crate::bytes::{BadState, take, take_window};
use crate::cause::{Cause, Origin};
use crate::window::{Window, is_duration};

/// What arms a buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trigger {
    /// The action going down.
    #[default]
    Press,
    /// The action going up.
    Release,
    /// A release before the hold time.
    Tap,
    /// The hold reaching the hold time.
    Hold,
}

/// Follows one action from its press to its release. Each method gives what arms the buffer, if anything.
#[derive(Clone, Debug, PartialEq)]
pub struct Hold {
    /// It may change at any time.
    pub trigger: Trigger,
    /// Seconds that make the next press a hold.
    pub hold_time: f64,
    /// Whether the last tick had the action down, pressed or not.
    pub is_held_in_tick: bool,
    /// Whether a press was heard and has not ended.
    is_down: bool,
    /// That press, while it may still arm.
    press: Option<Cause>,
    /// Open while a release would be a tap.
    short: Window,
    held_time: f64,
}

impl Default for Hold {
    fn default() -> Self {
        Self {
            trigger: Trigger::Press,
            hold_time: 0.25,
            is_held_in_tick: false,
            is_down: false,
            press: None,
            short: Window::default(),
            held_time: 0.0,
        }
    }
}

impl Hold {
    /// The action was pressed. A second key continues the hold, so that it spoils no charge.
    pub fn press(&mut self, cause: Cause) -> Option<Origin> {
        let begins = self.press.is_none();
        if begins {
            (self.is_down, self.press, self.held_time) = (true, Some(cause), 0.0);
            self.short = Window::with_time_left(self.hold_time).unwrap_or_default();
        }
        let arms = match self.trigger {
            Trigger::Press => true,
            Trigger::Hold => begins && !self.short.is_open(),
            Trigger::Release | Trigger::Tap => false,
        };
        arms.then(|| Origin::new(cause, cause))
    }

    /// The player let go.
    pub fn release(&mut self, cause: Cause) -> Option<Origin> {
        let (press, is_tap) = (self.press, self.short.is_open());
        self.lose();
        let arms = self.trigger == Trigger::Release || (self.trigger == Trigger::Tap && is_tap);
        Some(Origin::new(press.filter(|_| arms)?, cause))
    }

    /// The hold ended without a release that counts.
    pub fn lose(&mut self) {
        self.is_down = false;
        self.cancel();
    }

    /// The hold goes on, and arms nothing.
    pub fn cancel(&mut self) {
        (self.press, self.short) = (None, Window::default());
    }

    /// Cancels the hold if it began with `press`.
    pub fn spend(&mut self, press: Cause) {
        if self.press == Some(press) {
            self.cancel();
        }
    }

    /// Lets `delta` seconds pass. A hold that is long enough by it is so at the `moment`.
    pub fn advance(&mut self, delta: f64, moment: u64) -> Option<Origin> {
        if self.is_down {
            self.held_time = (self.held_time + delta).min(f64::MAX);
        }
        let arms = self.short.advance(delta) && self.trigger == Trigger::Hold;
        Some(Origin::new(self.press.filter(|_| arms)?, Cause::at(moment)))
    }

    /// Whether a hold is being timed.
    pub fn is_down(&self) -> bool {
        self.is_down
    }

    /// Seconds of the current hold or, after it, of the last one.
    pub fn held_time(&self) -> f64 {
        self.held_time
    }

    pub(crate) fn save(&self, bytes: &mut Vec<u8>) {
        bytes.extend([self.is_held_in_tick, self.is_down, self.press.is_some()].map(u8::from));
        self.press.unwrap_or_default().save(bytes);
        bytes.extend(self.short.time_left().to_le_bytes());
        bytes.extend(self.held_time.to_le_bytes());
    }

    pub(crate) fn load(&mut self, bytes: &mut &[u8]) -> Result<(), BadState> {
        let [is_held_in_tick, is_down, may_arm] = take(bytes)?.map(|byte| byte != 0);
        (self.is_held_in_tick, self.is_down) = (is_held_in_tick, is_down);
        self.press = Some(Cause::load(bytes)?).filter(|_| may_arm && is_down);
        self.short = take_window(bytes)?;
        self.held_time = f64::from_le_bytes(take(bytes)?);
        is_duration(self.held_time).then_some(()).ok_or(BadState)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{STEP, seeded};
    use proptest::prelude::*;

    const CAUSE: Cause = Cause { moment: 1, edge: 0 };

    fn hold(trigger: Trigger, hold_time: f64) -> Hold {
        Hold {
            trigger,
            hold_time,
            ..Hold::default()
        }
    }

    /// How often one press of `steps` arms it.
    fn arms(hold: &mut Hold, steps: u32, step: f64) -> usize {
        let mut count = hold.press(CAUSE).iter().count();
        count += (0..steps).filter_map(|_| hold.advance(step, 2)).count();
        count + hold.release(CAUSE).iter().count()
    }

    #[test]
    fn a_hold_that_is_cancelled_lost_or_never_pressed_arms_nothing() {
        for trigger in [Trigger::Release, Trigger::Tap, Trigger::Hold] {
            for end in [Hold::cancel, Hold::lose, |hold: &mut Hold| {
                hold.spend(CAUSE)
            }] {
                let mut hold = hold(trigger, 0.25);
                assert_eq!(hold.release(CAUSE), None);
                hold.press(CAUSE);
                end(&mut hold);
                assert_eq!((hold.advance(1.0, 2), hold.release(CAUSE)), (None, None));
            }
        }
    }

    #[test]
    fn a_second_key_continues_the_hold() {
        let mut hold = hold(Trigger::Hold, 0.25);
        hold.press(CAUSE);
        hold.advance(0.125, 2);
        hold.press(Cause::at(3));
        assert_eq!(hold.advance(0.125, 4).unwrap().press, CAUSE);
        assert_eq!(hold.held_time(), 0.25);
    }

    #[test]
    fn the_held_time_outlasts_the_hold() {
        let mut hold = hold(Trigger::Release, 0.25);
        assert_eq!(arms(&mut hold, 60, STEP), 1);
        hold.advance(1.0, 3);
        assert!((hold.held_time() - 1.0).abs() < 1e-9);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn each_press_is_exactly_one_of_tap_and_hold(
            millis in 0..600_u32,
            rate in 10..=240_u32,
            presses in prop::collection::vec(0..80_u32, 1..20),
        ) {
            let triggers = [Trigger::Press, Trigger::Release, Trigger::Tap, Trigger::Hold];
            let mut holds = triggers.map(|trigger| hold(trigger, f64::from(millis) / 1000.0));
            for steps in presses {
                let is_long = steps >= (millis * rate).div_ceil(1000);
                let counts = holds.each_mut().map(|hold| arms(hold, steps, 1.0 / f64::from(rate)));
                prop_assert_eq!(counts, [1, 1, usize::from(!is_long), usize::from(is_long)]);
            }
        }
    }
}
