//! What each kind of move must be able to do: say when the player has asked for it.

use crate::action::Edge;
use crate::bytes::BadState;
use crate::cause::{ActionName, Cause, MoveRequest};
use crate::flicks::Flicks;
use crate::history::{History, Interest, PressUse};
use crate::state_codec::{StateReader, StateWriter};
use std::any::Any;

/// What a recognizer may look at.
#[derive(Clone, Copy)]
pub struct MoveContext<'a> {
    /// The recent input of all the moves of its list.
    pub history: &'a History,
    /// Whether the move's queue mirrors all its combos.
    pub is_queue_mirrored: bool,
}

/// Decides when the player has asked for a move. Each kind of move node has its own.
///
/// The three `after_` methods add to `requests` what the player has asked for since the last of them.
pub trait Recognizer: Any + Send {
    /// The input that it needs, and for how long.
    fn interest(&self) -> Interest;

    /// Tells it from recognizers whose rollback state would mean something else.
    fn signature(&self) -> String;

    /// A copy of it.
    fn boxed(&self) -> Box<dyn Recognizer>;

    /// Takes in an edge of any action, at once.
    fn take_edge(&mut self, _: &ActionName, _: Edge, _: Cause) -> Option<MoveRequest> {
        None
    }

    /// A button has changed. The frame may bring more events.
    fn after_button(&mut self, _: MoveContext, _requests: &mut Vec<MoveRequest>) {}

    /// The frame or the tick has no more input.
    fn after_frame(&mut self, _: MoveContext, _requests: &mut Vec<MoveRequest>) {}

    /// Time has passed. What that completes has this `cause`.
    fn after_time(
        &mut self,
        context: MoveContext,
        elapsed: Flicks,
        cause: Cause,
        requests: &mut Vec<MoveRequest>,
    );

    /// Time has passed on its buffer's clock, which unlike the player's may be scaled or frozen.
    fn follow_buffer_clock(&mut self, _elapsed: Flicks) {}

    /// Whether it needs [`Self::after_frame`] before the next step, even if no input comes.
    fn is_due(&self) -> bool {
        false
    }

    /// Drops what is under way.
    fn clear(&mut self, history: &History);

    /// Whether time must go on passing for it, even without new input.
    fn is_timing(&self, history: &History) -> bool;

    /// The history has forgotten all but what is held.
    fn come_to_rest(&mut self, _: &History) {}

    /// Another history has taken the place of the one that it knew.
    fn follow_new_history(&mut self, history: &History);

    /// Presses that may yet become part of this move. Its queue holds the lower moves of those back.
    /// `makes_move` says whether a press of an action would now begin any move of the queue.
    fn awaited_presses(
        &self,
        _: MoveContext,
        _makes_move: &dyn Fn(&ActionName) -> bool,
    ) -> Vec<Cause> {
        Vec::new()
    }

    /// Whether a press of that action alone would now begin this move.
    fn is_made_by(&self, _: MoveContext, _: &ActionName) -> bool {
        false
    }

    /// Whether the player still holds what made the request, so that it does not run out.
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
