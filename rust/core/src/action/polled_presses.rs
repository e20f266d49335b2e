//! Counts a polled press once.
//!
//! The engine shows one press three ways: as an event, as "just pressed" for the rest of the frame,
//! and as "just pressed" in the next physics step, which may be some frames later.

/// When something happens, by the engine's counters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EngineTime {
    /// The frame.
    pub frame: u64,
    /// The physics step that is running, or else the last one.
    pub step: u64,
    /// Whether that step is running.
    pub in_step: bool,
}

impl EngineTime {
    /// The physics step that is running.
    pub fn running_step(self) -> Option<u64> {
        self.in_step.then_some(self.step)
    }
}

/// Remembers the last press of one action, so that polling does not count it again.
#[derive(Clone, Copy, Debug, Default)]
pub struct PolledPresses {
    /// The frame and the step in which the engine shows it.
    shown: Option<(u64, u64)>,
    was_pressed: bool,
}

impl PolledPresses {
    /// Notes an event that leaves the action pressed.
    pub fn event(&mut self, now: EngineTime) {
        self.shown = Some((now.frame, now.step + 1));
        self.was_pressed = true;
    }

    /// Notes what the engine says of the action. True if that is a press not yet counted.
    pub fn poll(&mut self, now: EngineTime, just_pressed: bool, pressed: bool) -> bool {
        // A press late in the last frame is no longer "just pressed", and its step may be far off.
        let went_down = !std::mem::replace(&mut self.was_pressed, pressed) && pressed;
        let is_known = self.shown.is_some_and(|(frame, step)| {
            if now.in_step {
                step >= now.step
            } else {
                frame == now.frame
            }
        });
        let is_news = (just_pressed || went_down) && !is_known;
        if is_news {
            let is_shown_now = now.in_step && just_pressed;
            self.shown = Some((now.frame, now.step + u64::from(!is_shown_now)));
        }
        is_news
    }

    /// Whether the action was pressed at the last poll or event.
    pub fn was_pressed(&self) -> bool {
        self.was_pressed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;

    #[derive(Clone, Copy, Debug, PartialEq)]
    enum Press {
        None,
        Event,
        FromScript,
    }

    #[test]
    fn a_press_after_the_last_poll_of_a_frame_counts_once_in_the_next() {
        let mut polled_presses = PolledPresses::default();
        let moment = |frame, step, in_step| EngineTime {
            frame,
            step,
            in_step,
        };
        assert!(!polled_presses.poll(moment(0, 0, false), false, false));
        assert!(polled_presses.poll(moment(1, 0, false), false, true));
        assert!(!polled_presses.poll(moment(2, 1, true), true, true));
        assert!(!polled_presses.poll(moment(2, 1, false), false, true));
    }

    proptest! {
        #![proptest_config(seeded())]

        /// Plays frames as the engine does: input, any number of steps, then the rest of the frame.
        #[test]
        fn each_press_counts_once_in_its_frame(frames in prop::collection::vec(
            (prop::sample::select(&[Press::None, Press::Event, Press::FromScript][..]), 0..4_u64),
            1..60,
        )) {
            let mut polled_presses = PolledPresses::default();
            let (mut step, mut shown_in_step) = (0, 0);
            for (frame, (press, steps)) in (0..).zip(frames) {
                let moment = |step, in_step| EngineTime { frame, step, in_step };
                let mut counted = 0;
                if press == Press::Event {
                    shown_in_step = step + 1;
                    polled_presses.event(moment(step, false));
                    counted += 1;
                }
                for _ in 0..steps {
                    step += 1;
                    if step == shown_in_step {
                        counted += u32::from(polled_presses.poll(moment(step, true), true, true));
                    }
                }
                if press == Press::FromScript {
                    shown_in_step = step + 1;
                }
                if press != Press::None {
                    counted += u32::from(polled_presses.poll(moment(step, false), true, true));
                }
                prop_assert_eq!(counted, u32::from(press != Press::None), "frame {}", frame);
            }
        }
    }
}
