//! Which presses came close enough together to be a chord.

use super::step::{ActionSet, members};
use crate::bytes::{BadState, take, take_window};
use crate::cause::Cause;
use crate::window::Window;

/// An action's latest press.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Press {
    cause: Cause,
    /// Open while another press may still join it.
    joinable: Window,
    /// The presses that it joined, and itself.
    joined: ActionSet,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Presses {
    latest: Vec<Press>,
    /// Those whose window is open.
    joinable: ActionSet,
}

impl Presses {
    pub fn new(action_count: usize) -> Self {
        Self {
            latest: vec![Press::default(); action_count],
            joinable: 0,
        }
    }

    pub fn cause(&self, action: usize) -> Cause {
        self.latest[action].cause
    }

    /// The presses that another may still join.
    pub fn joinable(&self) -> ActionSet {
        self.joinable
    }

    /// Notes presses, of which those `in_chords` may be joined for `chord_time`.
    pub fn press(
        &mut self,
        pressed: ActionSet,
        cause: Cause,
        in_chords: ActionSet,
        chord_time: f64,
    ) {
        if pressed & in_chords != 0 {
            self.forget(pressed);
        }
        if chord_time > 0.0 {
            self.joinable |= pressed & in_chords;
        }
        for action in members(pressed) {
            let press = &mut self.latest[action];
            press.cause = cause;
            if self.joinable >> action & 1 == 1 {
                press.joinable.open(chord_time);
                press.joined = self.joinable;
            }
        }
    }

    /// Keeps the latest presses of `actions` out of every chord.
    pub fn forget(&mut self, actions: ActionSet) {
        self.joinable &= !actions;
        for (action, press) in self.latest.iter_mut().enumerate() {
            press.joined &= !actions;
            if actions >> action & 1 == 1 {
                (press.joinable, press.joined) = Default::default();
            }
        }
    }

    /// Whether all of `chord` was pressed together.
    pub fn are_together(&self, chord: ActionSet) -> bool {
        chord.count_ones() < 2 || members(chord).any(|last| chord & !self.latest[last].joined == 0)
    }

    pub fn advance(&mut self, delta: f64) {
        for action in members(self.joinable) {
            if self.latest[action].joinable.advance(delta) {
                self.joinable &= !(1 << action);
            }
        }
    }

    pub fn save(&self, bytes: &mut Vec<u8>) {
        for press in &self.latest {
            press.cause.save(bytes);
            bytes.extend(press.joinable.time_left().to_le_bytes());
            bytes.extend(press.joined.to_le_bytes());
        }
    }

    /// Reads the presses of as many actions as these have.
    pub fn load(&self, bytes: &mut &[u8]) -> Result<Self, BadState> {
        let mut loaded = Self::new(self.latest.len());
        for (action, press) in loaded.latest.iter_mut().enumerate() {
            press.cause = Cause::load(bytes)?;
            press.joinable = take_window(bytes)?;
            press.joined = ActionSet::from_le_bytes(take(bytes)?);
            loaded.joinable |= ActionSet::from(press.joinable.is_open()) << action;
        }
        Ok(loaded)
    }
}
