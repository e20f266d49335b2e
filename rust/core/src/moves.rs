//! A move: something that recognizes the player's input, and the buffer in which the move then waits.
//!
//! ```text
//! events, polls or ticks -> MoveDriver -> History -> each move's Recognizer -> Buffer -> Queue
//! ```
//!
//! A move outside any queue is a queue of one, so there is only this way.

mod driver;
mod interest;
mod report;

pub use driver::{CallbackNeeds, Caller, MoveDriver, Presence};
pub use interest::Interest;
pub use report::MoveReport;

use crate::action::{Devices, Edge};
use crate::buffer::Buffer;
use crate::bytes::BadState;
use crate::cause::{ActionName, Cause, MoveRequest};
use crate::flicks::Flicks;
use crate::history::{History, PressUse};
use crate::input::Mode;
use crate::queue::GroupId;
use crate::state_codec::{StateReader, StateWriter};
use std::any::Any;

/// The id of a move's node.
pub type MoveId = u64;

/// What a recognizer may look at.
#[derive(Clone, Copy)]
pub struct MoveContext<'a> {
    /// The recent input of all the moves that listen like this one.
    pub history: &'a History,
    /// Whether the move's queue mirrors all its combos.
    pub is_queue_mirrored: bool,
}

/// Why a recognizer is asked to look at the history.
#[derive(Clone, Copy, PartialEq)]
pub enum Prompt {
    /// A button has changed. The frame may bring more events.
    Button,
    /// The frame or the tick has no more input.
    FrameOver,
    /// This much time has passed. What it completes has this cause.
    Time(Flicks, Cause),
}

/// Decides when the player has asked for a move. Each kind of move node has its own.
pub trait Recognizer: Any + Send {
    /// The input that it needs, and for how long.
    fn interest(&self) -> Interest;

    /// Tells it from recognizers whose rollback state would mean something else.
    fn signature(&self, is_in_queue: bool) -> String;

    /// A copy of it.
    fn boxed(&self) -> Box<dyn Recognizer>;

    /// Takes in an edge of any action, at once.
    fn take_edge(&mut self, _: &ActionName, _: Edge, _: Cause) -> Option<MoveRequest> {
        None
    }

    /// Adds to `requests` what the player has asked for since the last call.
    fn recognize(&mut self, context: MoveContext, prompt: Prompt, requests: &mut Vec<MoveRequest>);

    /// Drops what is under way.
    fn clear(&mut self, history: &History);

    /// Whether time must go on passing for it, even without new input.
    fn is_timing(&self, history: &History) -> bool;

    /// The history has forgotten all but what is held, or has been replaced by another.
    fn follow_history(&mut self, _: &History, _is_replaced: bool) {}

    /// Presses that may yet become part of this move. Its queue holds the lower moves of those back.
    fn awaited_presses(&self, _: MoveContext) -> Vec<Cause> {
        Vec::new()
    }

    /// Whether the request goes on waiting although its time is over.
    fn keeps_waiting(&self, _: &MoveRequest, _: &History) -> bool {
        false
    }

    /// The buttons that can make its last step, for the side that the character faces.
    fn buttons(&self, _: MoveContext) -> Vec<ActionName> {
        Vec::new()
    }

    /// Whether it is a single press, as opposed to a sequence or a chord.
    fn is_plain(&self) -> bool {
        true
    }

    /// One of its own requests has been taken.
    fn take_request(&mut self, _: &MoveRequest) {}

    /// Another move has been taken with `press`.
    fn give_up_press(&mut self, _press: Cause, _: PressUse) {}

    /// Whether it remembers anything that must be in its queue's state, even if nothing waits.
    fn has_state(&self) -> bool;

    /// Writes all that it remembers.
    fn save(&self, history: &History, writer: &mut StateWriter);

    /// Reads what [`Self::save`] wrote. The history that goes with it has its indices as serials.
    fn load(&mut self, reader: &mut StateReader) -> Result<(), BadState>;
}

/// How a move gets its input and its time. The moves of a queue that agree in this share one history.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Listening {
    /// Whether it hears events, polls, or is only fed.
    pub mode: Mode,
    /// The devices whose presses count.
    pub devices: Devices,
    /// Moves with the same number have the same clock.
    pub clock: i32,
    /// Whether only a script lets its time pass.
    pub is_manual: bool,
}

/// An `InputBuffer`, an `InputCombo` or an `InputDirection`.
pub struct Move {
    /// Its name in a queue.
    pub name: String,
    /// What waits.
    pub buffer: Buffer,
    pub(crate) id: MoveId,
    pub(crate) recognizer: Box<dyn Recognizer>,
    /// That of its recognizer.
    pub(crate) interest: Interest,
    pub(crate) listening: Listening,
    pub(crate) group: GroupId,
    pub(crate) is_enabled: bool,
    /// Whether it has been fed a tick, and so no longer listens.
    pub(crate) is_fed_ticks: bool,
    /// Whether a timeline shows it.
    pub(crate) is_watched: bool,
}

impl Move {
    /// A move that is only fed, until its queue is told how it listens.
    pub fn new(id: MoveId, recognizer: impl Recognizer) -> Self {
        Self {
            name: String::new(),
            buffer: Buffer::default(),
            id,
            interest: recognizer.interest(),
            recognizer: Box::new(recognizer),
            listening: Listening::default(),
            group: GroupId::Own(id),
            is_enabled: true,
            is_fed_ticks: false,
            is_watched: false,
        }
    }

    /// The id of its node.
    pub fn id(&self) -> MoveId {
        self.id
    }

    /// How it listens.
    pub fn listening(&self) -> Listening {
        self.listening
    }

    /// Its recognizer, if that is an `R`.
    pub fn recognizer<R: Recognizer>(&self) -> Option<&R> {
        (&*self.recognizer as &dyn Any).downcast_ref()
    }

    /// Its recognizer, if that is an `R`, and its buffer.
    pub(crate) fn parts_mut<R: Recognizer>(&mut self) -> (Option<&mut R>, &mut Buffer) {
        let recognizer = &mut *self.recognizer as &mut dyn Any;
        (recognizer.downcast_mut(), &mut self.buffer)
    }
}
