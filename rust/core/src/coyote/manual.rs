//! Contact that a script sets by hand.

use crate::bytes::BadState;
use crate::state_codec::{StateReader, StateWriter};

/// One repeat may be that of a respawn, in a script that otherwise tells only of changes.
const REPEATS_OF_A_HABIT: u8 = 2;

/// The value of `grounded`, and whether its owner sets it in every step or only when it changes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ManualContact {
    is_grounded: bool,
    /// Whether it has been set in this step, and whether that was to the value that it had.
    is_set: bool,
    is_repeated: bool,
    /// The steps that have repeated it, since the last step that did not set it at all.
    repeats: u8,
}

impl ManualContact {
    pub fn is_grounded(self) -> bool {
        self.is_grounded
    }

    /// If so, a step that does not set it means that the script is off, and the value is out of date.
    pub fn is_set_in_every_step(self) -> bool {
        self.repeats == REPEATS_OF_A_HABIT
    }

    pub fn set(&mut self, is_grounded: bool) {
        self.is_set = true;
        self.is_repeated = self.is_grounded == is_grounded;
        self.is_grounded = is_grounded;
    }

    pub fn end_step(&mut self) {
        self.repeats = if self.is_set {
            (self.repeats + u8::from(self.is_repeated)).min(REPEATS_OF_A_HABIT)
        } else {
            0
        };
        self.is_set = false;
        self.is_repeated = false;
    }

    pub fn save(self, writer: &mut StateWriter) {
        writer.flags([self.is_grounded, self.is_set, self.is_repeated]);
        writer.number(self.repeats.into());
    }

    pub fn load(reader: &mut StateReader) -> Result<Self, BadState> {
        let [is_grounded, is_set, is_repeated] = reader.flags()?;
        let repeats = reader.index(usize::from(REPEATS_OF_A_HABIT) + 1)? as u8;
        Ok(Self {
            is_grounded,
            is_set,
            is_repeated,
            repeats,
        })
    }
}
