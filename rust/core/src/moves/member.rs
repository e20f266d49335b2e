//! One move of a list.

use crate::action::Devices;
use crate::buffer::{Buffer, WaitingMove};
use crate::history::{History, Interest};
use crate::input::next_serial;
use crate::recognizer::Recognizer;
use std::any::Any;

/// The id of a move's node.
pub type MoveId = u64;

/// How a move asks to get its input and its time.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Listening {
    /// The devices whose presses count.
    pub devices: Devices,
    /// Whether `Input` is polled too.
    pub polls: bool,
    /// Whether only a script brings input and time.
    pub is_manual: bool,
}

/// An `InputBuffer`, an `InputCombo` or an `InputDirection`.
pub struct Move {
    /// Its name in a queue.
    pub name: String,
    /// The presses that wait.
    pub buffer: Buffer,
    /// Whether a timeline shows it.
    pub is_watched: bool,
    pub(super) id: MoveId,
    pub(super) recognizer: Box<dyn Recognizer>,
    /// The input that its recognizer needs.
    pub(super) interest: Interest,
    pub(super) listening: Listening,
    pub(super) is_enabled: bool,
    /// Whether it was enabled when its state was made. That differs only just after a rollback.
    pub(super) was_enabled: bool,
    /// No event with a lower serial counts for it.
    pub(super) cleared_at: u64,
}

impl Move {
    /// A move that has the default settings.
    pub fn new(id: MoveId, recognizer: impl Recognizer) -> Self {
        Self {
            name: String::new(),
            buffer: Buffer::default(),
            is_watched: false,
            id,
            interest: recognizer.interest(),
            recognizer: Box::new(recognizer),
            listening: Listening::default(),
            is_enabled: true,
            was_enabled: true,
            cleared_at: 0,
        }
    }

    /// The id of its node.
    pub fn id(&self) -> MoveId {
        self.id
    }

    /// The presses that it offers. A state may have put some into a move that is disabled.
    pub(super) fn offered(&self) -> &[WaitingMove] {
        if self.is_enabled {
            &self.buffer.waiting
        } else {
            &[]
        }
    }

    /// Drops what waits and what is under way, with the event that may be on its way to the list.
    pub(super) fn clear(&mut self, history: &History) {
        self.buffer.waiting.clear();
        self.recognizer.clear(history);
        self.cleared_at = next_serial();
    }

    /// Its recognizer, if that is an `R`.
    pub fn recognizer<R: Recognizer>(&self) -> Option<&R> {
        (&*self.recognizer as &dyn Any).downcast_ref()
    }

    pub(super) fn recognizer_mut<R: Recognizer>(&mut self) -> Option<&mut R> {
        (&mut *self.recognizer as &mut dyn Any).downcast_mut()
    }
}
