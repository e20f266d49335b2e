//! A press that waits until it is used or runs out.

use crate::bytes::{BadState, take, take_window};
use crate::cause::Origin;
use crate::window::Window;

/// Time that passes for a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lapse {
    /// How much, on the node's clock.
    pub seconds: f64,
    /// The engine's physics step that it stands for, unless a script made it up.
    pub step: Option<u64>,
}

impl Lapse {
    /// False for the engine's step that has passed `last`, which it then becomes.
    #[inline]
    pub(crate) fn is_new_after(self, last: &mut Option<u64>) -> bool {
        self.step.is_none() || std::mem::replace(last, self.step) != self.step
    }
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

/// One press or combo that waits.
#[derive(Clone, Debug, PartialEq)]
pub struct Waiting {
    /// What it was made of.
    pub origin: Origin,
    window: Window,
    opening: Option<Opening>,
    /// Whether its window sits out the next lapse.
    is_held_back: bool,
}

impl Waiting {
    /// Says whether it ran out.
    fn advance(&mut self, lapse: Lapse) -> bool {
        if std::mem::take(&mut self.is_held_back) {
            self.opening = None;
            return false;
        }
        let steps = match (self.opening, lapse.step) {
            (_, None) => 1.0,
            (Some(Opening::Event(step) | Opening::Call(step)), now) if step == now => 0.0,
            _ => match self.opening.take() {
                Some(Opening::Call(Some(_))) => 2.0,
                _ => 1.0,
            },
        };
        self.window.advance(lapse.seconds * steps)
    }
}

/// Holds one press, or in a queue that keeps repeats, several.
#[derive(Clone, Debug, PartialEq)]
pub struct Buffer {
    /// Seconds that the next press waits.
    pub duration: f64,
    /// Whether a press waits behind an earlier one, and not in its place.
    pub(crate) keeps_repeats: bool,
    /// Oldest first.
    waiting: Vec<Waiting>,
    last_wait: f64,
}

impl Default for Buffer {
    fn default() -> Self {
        Self {
            duration: 0.15,
            keeps_repeats: false,
            waiting: Vec::new(),
            last_wait: 0.0,
        }
    }
}

impl Buffer {
    /// Holds a press.
    pub fn arm(&mut self, origin: Origin, opening: Opening) {
        if !self.keeps_repeats {
            self.waiting.clear();
        }
        let mut window = Window::default();
        window.open(self.duration);
        self.waiting.push(Waiting {
            origin,
            window,
            opening: Some(opening),
            is_held_back: false,
        });
    }

    /// Whether a press is waiting.
    pub fn is_armed(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// The presses, oldest first.
    pub fn waiting(&self) -> &[Waiting] {
        &self.waiting
    }

    /// Takes the press at `place`.
    pub fn consume(&mut self, place: usize) -> Option<Origin> {
        self.last_wait = self.waiting.get(place)?.window.spent_of(self.duration);
        Some(self.waiting.remove(place).origin)
    }

    /// Drops the presses that are `unwanted`, and counts them.
    pub fn drop_each(&mut self, mut unwanted: impl FnMut(&Origin) -> bool) -> usize {
        let count = self.waiting.len();
        self.waiting.retain(|waiting| !unwanted(&waiting.origin));
        count - self.waiting.len()
    }

    /// Drops the newest press.
    pub fn drop_newest(&mut self) {
        self.waiting.pop();
    }

    /// Lets the chosen presses sit out the next lapse.
    pub fn hold_back(&mut self, mut is_chosen: impl FnMut(&Origin) -> bool) {
        for waiting in &mut self.waiting {
            waiting.is_held_back |= is_chosen(&waiting.origin);
        }
    }

    /// Lets time pass, and counts the presses that ran out.
    pub fn advance(&mut self, lapse: Lapse) -> usize {
        let count = self.waiting.len();
        self.waiting.retain_mut(|waiting| !waiting.advance(lapse));
        if self.waiting.len() < count {
            self.last_wait = self.duration;
        }
        count - self.waiting.len()
    }

    /// Seconds that the last consumed or expired press had waited.
    pub fn last_wait(&self) -> f64 {
        self.last_wait
    }

    /// Seconds that the newest press has left, or 0.
    pub fn time_left(&self) -> f64 {
        let newest = self.waiting.last();
        newest.map_or(0.0, |newest| newest.window.time_left())
    }

    /// Puts a saved window back, as that of the only press. If none waits, it gets the `origin`.
    pub fn restore(&mut self, window: Window, origin: Origin, opening: Opening) {
        let origin = self.waiting.pop().map_or(origin, |newest| newest.origin);
        self.waiting.clear();
        self.waiting.extend(window.is_open().then_some(Waiting {
            origin,
            window,
            opening: Some(opening),
            is_held_back: false,
        }));
    }

    pub(crate) fn save(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.last_wait.to_le_bytes());
        bytes.extend((self.waiting.len() as u32).to_le_bytes());
        for waiting in &self.waiting {
            waiting.origin.save(bytes);
            bytes.extend(waiting.window.time_left().to_le_bytes());
            bytes.push(waiting.is_held_back.into());
        }
    }

    pub(crate) fn load(&mut self, bytes: &mut &[u8]) -> Result<(), BadState> {
        self.last_wait = take_window(bytes)?.time_left();
        self.waiting.clear();
        for _ in 0..u32::from_le_bytes(take(bytes)?) {
            self.waiting.push(Waiting {
                origin: Origin::load(bytes)?,
                window: Some(take_window(bytes)?)
                    .filter(|window| window.is_open())
                    .ok_or(BadState)?,
                opening: None,
                is_held_back: take(bytes)? != [0],
            });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::STEP;

    /// The step at whose end a press of 0.15 s runs out, if its node is called from step `first` on.
    fn last_step(opening: Opening, first: u64) -> u64 {
        let mut buffer = Buffer::default();
        buffer.arm(Origin::default(), opening);
        let lapse = |step| Lapse {
            seconds: STEP,
            step: Some(step),
        };
        (first..)
            .find(|step| buffer.advance(lapse(*step)) == 1)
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
        let mut buffer = Buffer {
            duration: 0.5,
            ..Buffer::default()
        };
        let lapse = |seconds| Lapse {
            seconds,
            step: None,
        };
        buffer.arm(Origin::default(), Opening::Call(Some(3)));
        buffer.advance(lapse(0.125));
        assert!(buffer.consume(0).is_some() && buffer.consume(0).is_none());
        assert_eq!(buffer.last_wait(), 0.125);
        buffer.arm(Origin::default(), Opening::Event(None));
        assert_eq!(buffer.advance(lapse(1.0)), 1);
        assert_eq!(buffer.last_wait(), 0.5);
    }
}
