//! A press that waits until it is used or runs out.

use crate::window::Window;

/// Time that passes for a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lapse {
    /// How much, on the node's clock.
    pub seconds: f64,
    /// The engine's physics step that it stands for, unless a script made it up.
    pub step: Option<u64>,
}

/// How a window was opened, with the physics step that was running. That gives it the same length
/// whether or not its node was awake: one that wakes during a step is first called in the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// Like `Input`, the window starts with the next step.
    Event(Option<u64>),
    /// The running step counts, but is paid for in the next, so that no reader misses the press.
    Call(Option<u64>),
}

/// Holds one press.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Buffer {
    window: Window,
    opening: Option<Opening>,
    last_wait: f64,
}

impl Buffer {
    /// Holds a press for `duration` seconds, in place of an earlier one.
    pub fn arm(&mut self, duration: f64, opening: Opening) {
        self.window.open(duration);
        self.opening = Some(opening);
    }

    /// Whether a press is waiting.
    pub fn is_armed(&self) -> bool {
        self.window.is_open()
    }

    /// Takes the press that was armed for `duration`, and says whether there was one.
    pub fn consume(&mut self, duration: f64) -> bool {
        if self.is_armed() {
            self.last_wait = self.window.spent_of(duration);
        }
        self.window.close()
    }

    /// Drops the press.
    pub fn clear(&mut self) {
        self.window.close();
    }

    /// Lets time pass, and says whether the press that was armed for `duration` ran out just now.
    pub fn advance(&mut self, duration: f64, lapse: Lapse) -> bool {
        let steps = match (self.opening, lapse.step) {
            (_, None) => 1.0,
            (Some(Opening::Event(step) | Opening::Call(step)), now) if step == now => 0.0,
            _ => match self.opening.take() {
                Some(Opening::Call(Some(_))) => 2.0,
                _ => 1.0,
            },
        };
        let ran_out = self.window.advance(lapse.seconds * steps);
        if ran_out {
            self.last_wait = duration;
        }
        ran_out
    }

    /// Seconds that the last consumed or expired press had waited.
    pub fn last_wait(&self) -> f64 {
        self.last_wait
    }

    /// All that a rollback must save.
    pub fn window(&self) -> Window {
        self.window
    }

    /// Puts a saved window back.
    pub fn restore(&mut self, window: Window, opening: Opening) {
        (self.window, self.opening) = (window, Some(opening));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::STEP;

    /// The step at whose end a press of 0.15 s runs out, if its node is called from step `first` on.
    fn last_step(opening: Opening, first: u64) -> u64 {
        let mut buffer = Buffer::default();
        buffer.arm(0.15, opening);
        let lapse = |step| Lapse {
            seconds: STEP,
            step: Some(step),
        };
        (first..)
            .find(|step| buffer.advance(0.15, lapse(*step)))
            .unwrap()
    }

    #[test]
    fn a_window_is_as_long_whether_or_not_its_node_was_awake() {
        for first in [10, 11] {
            assert_eq!(last_step(Opening::Event(Some(10)), first), 19);
            assert_eq!(last_step(Opening::Call(Some(10)), first), 18);
        }
        assert_eq!(last_step(Opening::Event(None), 11), 19);
        assert_eq!(last_step(Opening::Call(None), 11), 19);
    }

    #[test]
    fn the_last_wait_is_that_of_the_press_that_ended() {
        let mut buffer = Buffer::default();
        let lapse = |seconds| Lapse {
            seconds,
            step: None,
        };
        buffer.arm(0.5, Opening::Call(Some(3)));
        buffer.advance(0.5, lapse(0.125));
        assert_eq!([buffer.consume(0.5), buffer.consume(0.5)], [true, false]);
        assert_eq!(buffer.last_wait(), 0.125);
        buffer.arm(0.5, Opening::Event(None));
        assert!(buffer.advance(0.5, lapse(1.0)));
        assert_eq!(buffer.last_wait(), 0.5);
    }
}
