//! A cancelled touch ends only once it is clear that its finger has gone.
//!
//! For a long press, Android cancels a resting finger and presses it again at once. So a cancel is pending
//! until another touch event, the next physics step or the end of the frame, whichever comes first.

use super::{AUTO_FIRE, Delivery, Engine, Lift};
use crate::action::Reading;
use crate::touch::{Finger, PointerChange};

/// How the stroke of an on-screen control relates to the touch that holds that control.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum TouchRole {
    /// It is an ordinary stroke.
    #[default]
    None,
    /// It lets go because of a pending cancel.
    Cancels,
    /// It presses again because a finger that is down was sent again.
    Repeats,
}

/// The pending cancels, and the frames by which an on-screen button's events are matched with its touch.
#[derive(Default)]
pub struct Cancels {
    /// The frame of the last cancel, until the player lifts a finger.
    cancel_frame: Option<u64>,
    /// The frame in which a finger was last sent again.
    repeat_frame: Option<u64>,
    /// What the nodes are told if the fingers do not return.
    lifts: Vec<Lift>,
    is_pending: bool,
}

impl Cancels {
    /// Takes in what a touch event of `frame` means.
    pub fn hear(&mut self, change: PointerChange, frame: u64) {
        if change.is_repeat {
            self.repeat_frame = Some(frame);
        }
        if change.is_cancelled || change.lifted.is_some() {
            self.cancel_frame = change.is_cancelled.then_some(frame);
        }
        self.is_pending |= change.is_cancelled;
    }

    /// Keeps `lift` until [`Self::end`].
    pub fn postpone(&mut self, lift: Lift) {
        self.lifts.push(lift);
    }

    /// Drops the postponed lift of a finger that has had a newer event.
    pub fn forget(&mut self, finger: Finger) {
        self.lifts.retain(|lift| lift.finger != finger);
    }

    /// Says in `delivery` how its stroke relates to a touch. An on-screen button does not name its finger,
    /// so an action that is sent in the frame of a cancel or a repeat is taken to be that finger's.
    pub fn mark<E: Engine>(&mut self, delivery: &mut Delivery<E>) {
        let Some(stroke) = &mut delivery.stroke else {
            return;
        };
        let frame = Some(delivery.when.frame);
        let is_sent = stroke.source.is_sent() && delivery.decoded.device > AUTO_FIRE;
        let is_emulated = delivery.decoded.is_emulated;
        if stroke.reading == Reading::Up {
            stroke.is_correction |= delivery.meaning.is_cancelled;
            if (is_sent && self.cancel_frame == frame) || (is_emulated && stroke.is_correction) {
                stroke.is_correction = true;
                delivery.touch_role = TouchRole::Cancels;
                self.is_pending = true;
            }
        } else if (is_sent && self.repeat_frame == frame) || delivery.meaning.is_repeat {
            delivery.touch_role = TouchRole::Repeats;
        }
    }

    /// Ends the pending cancels, and returns their lifts. `None` if there were none.
    pub fn end(&mut self) -> Option<Vec<Lift>> {
        std::mem::take(&mut self.is_pending).then(|| std::mem::take(&mut self.lifts))
    }
}
