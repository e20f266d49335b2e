//! Two fingers never land or lift at quite the same time. So a change of one key waits for a second.
//!
//! | Within the chord time, the player | The turns |
//! |---|---|
//! | Presses Up, then Right | The diagonal, at once |
//! | Presses Up, and lets go | Up, at once |
//! | Lets go of Up, then of Right | None |
//! | Adds Right to a held Up, then lets go of Up | Right |
//! | Presses Left, then Right | Left at once, and Right in its own time |

use super::Change;
use crate::bytes::BadState;
use crate::direction::{Compass, Digit};
use crate::flicks::Flicks;
use crate::state_codec::{StateReader, StateWriter};

/// One more than the highest set of sides, which has a bit for each of the four.
const SIDE_SETS: usize = 1 << 4;

/// The change that may yet become part of a larger one.
#[derive(Clone, Debug, Default)]
pub(super) struct Chord {
    waiting: Option<Change>,
    /// The sides whose presses made it. It has none if it came of letting a key go.
    pressed: u8,
    waited: Flicks,
    /// The sides that are down, but lose to their opposite. Going back to one of those is no press.
    overridden: u8,
}

impl Chord {
    /// Takes in a change from the direction `before`, which is `None` if it can be no turn. Returns the
    /// waiting change if that came of a press which has now ended.
    pub fn follow(&mut self, before: Digit, change: Option<Change>) -> Option<Change> {
        let sides = change.map_or(0, |change| change.digit.side_bits());
        let pressed = sides & !before.side_bits() & !self.overridden;
        if change.is_none() {
            self.overridden = 0;
        }
        let earlier = std::mem::replace(&mut self.waiting, change);
        if self.pressed & sides != 0 {
            self.pressed |= pressed;
            return None;
        }
        self.waited = Flicks::ZERO;
        let was_press = std::mem::replace(&mut self.pressed, pressed) != 0;
        earlier.filter(|_| was_press)
    }

    /// Call it after each frame's changes.
    pub fn note_overridden_keys(&mut self, compass: &Compass) {
        self.overridden = compass.down_bits() & !compass.digit().side_bits();
    }

    /// Whether the second key has come.
    pub fn is_complete(&self) -> bool {
        self.pressed.count_ones() > 1
    }

    /// Ends the wait.
    pub fn take(&mut self) -> Option<Change> {
        self.pressed = 0;
        self.waited = Flicks::ZERO;
        self.waiting.take()
    }

    pub fn advance(&mut self, elapsed: Flicks) {
        if self.waiting.is_some() {
            self.waited += elapsed;
        }
    }

    /// Whether a change has waited for `chord_time`. A second key in the input of this step is still in time.
    pub fn has_waited(&self, chord_time: Flicks) -> bool {
        self.waiting.is_some() && !self.waited.is_within(chord_time)
    }

    pub fn save(&self, writer: &mut StateWriter) {
        writer.number(self.overridden.into());
        Change::save(self.waiting, writer);
        if self.waiting.is_some() {
            writer.number(self.pressed.into());
            writer.time(self.waited);
        }
    }

    pub fn load(reader: &mut StateReader) -> Result<Self, BadState> {
        let mut chord = Self {
            overridden: reader.index(SIDE_SETS)? as u8,
            waiting: Change::load(reader)?,
            ..Self::default()
        };
        if chord.waiting.is_some() {
            chord.pressed = reader.index(SIDE_SETS)? as u8;
            chord.waited = reader.time()?;
        }
        Ok(chord)
    }
}
