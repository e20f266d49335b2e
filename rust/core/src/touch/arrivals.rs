//! Finds out whether the UI takes a touch.
//!
//! A TouchFollow first gets an event in `_input`, before the UI does. If the same event then reaches
//! `_unhandled_input`, the UI let it pass. If anything else happens first, the UI took it.
//!
//! A cancel waits too, because a long press brings its finger back at once.

use super::pointers::MOST_FINGERS;
use super::{Finger, Phase, Pointer, Pointers};
use crate::action::EventStamp;
use crate::input::{Delivery, Engine, Lift, Route};

/// What an event means to a TouchFollow.
#[derive(Clone, Copy, Debug)]
pub enum Arrival {
    /// The event that was waiting has got past the UI.
    Passed(Pointer),
    /// An event that the node has not seen before.
    New(Pointer),
}

/// Lets each event through once, and keeps the one that waits for the UI.
#[derive(Debug, Default)]
pub struct Arrivals {
    waiting: Option<(u64, Pointer)>,
    /// The cancels whose fingers may yet be pressed again.
    cancels: Vec<Pointer>,
    /// The fingers that the node has seen down. To it, a repeat of any other finger is a new press.
    known: Vec<Finger>,
    last_event: Option<(u64, Route)>,
    /// `None` after an event that a script made and fed. The player's lifts then do not concern the node.
    last_delivery: Option<(u64, Route)>,
    fed: Pointers,
}

impl Arrivals {
    /// Takes in an event. One that `is_early` has yet to be seen by the UI.
    pub fn hear<E: Engine>(
        &mut self,
        event: &E::Event,
        route: Route,
        is_early: bool,
    ) -> Option<Arrival> {
        let id = E::id(event);
        if let Some((_, pointer)) = self
            .waiting
            .take_if(|(waiting, _)| !is_early && *waiting == id)
        {
            return Some(Arrival::Passed(pointer));
        }
        // The engine delivers a copy of a touch, so the same object by another route is the same event.
        if self
            .last_event
            .is_some_and(|last| last.0 == id && last.1 != route)
        {
            return None;
        }
        self.last_event = Some((id, route));
        let real = E::hub(|hub| {
            hub.delivery(event, route, &mut self.last_delivery)
                .map(Delivery::pointer)
        });
        let pointer = real.unwrap_or_else(|| {
            let (decoded, now) = (E::decode(event), E::now());
            let when = EventStamp {
                frame: now.frame,
                step: now.step,
                serial: 0,
            };
            let change = self.fed.read(decoded.report?, decoded.position, when);
            // A script that feeds a cancel expects the touch to end at once.
            self.fed.end_cancels();
            let pointer = change.pointer(decoded.position)?;
            self.last_delivery = None;
            Some(pointer)
        })?;
        let is_finger = matches!(pointer.finger, Finger::Index(_));
        let is_known = self.known.contains(&pointer.finger);
        if pointer.is_repeat && is_known {
            self.cancels
                .retain(|cancel| cancel.finger != pointer.finger);
            None
        } else if pointer.is_cancelled && is_finger && self.is_players_event() {
            self.cancels.push(pointer);
            None
        } else {
            if pointer.phase == Phase::Up {
                self.known.retain(|finger| *finger != pointer.finger);
            } else if !is_known && self.known.len() < MOST_FINGERS {
                self.known.push(pointer.finger);
            }
            Some(Arrival::New(pointer))
        }
    }

    /// Keeps the `pointer` of `event` until it is known whether the UI takes it.
    pub fn wait<E: Engine>(&mut self, event: &E::Event, pointer: Pointer) {
        let id = E::id(event);
        self.waiting = Some((id, pointer));
        E::hub(|hub| hub.await_ui(id));
    }

    /// Whether the last event came from the player, and so goes to the other nodes too.
    pub fn is_players_event(&self) -> bool {
        self.last_delivery.is_some()
    }

    /// Whether an event is waiting: for the UI, or for its finger to return.
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some() || !self.cancels.is_empty()
    }

    /// Takes the waiting event as one that the UI handled. Call it once that event can no longer arrive.
    pub fn take_swallowed(&mut self) -> Option<Pointer> {
        self.waiting.take().map(|(_, pointer)| pointer)
    }

    /// Takes the waiting cancels as final. Call it once their fingers can no longer return.
    pub fn take_cancels(&mut self) -> Vec<Pointer> {
        let cancels = std::mem::take(&mut self.cancels);
        self.known
            .retain(|finger| cancels.iter().all(|cancel| cancel.finger != *finger));
        cancels
    }

    /// Forgets the fingers, because events will be missed.
    pub fn interrupt(&mut self) {
        self.waiting = None;
        self.known.clear();
    }

    /// Whether the node must be told of `lift`, because it has not dealt with the release event itself.
    pub fn has_missed(&self, lift: Lift) -> bool {
        let is_unheard =
            |(serial, _)| serial != lift.serial || self.is_waiting() || lift.finger == Finger::All;
        self.last_delivery.is_some_and(is_unheard)
    }
}
