//! The one place that every event passes.

use super::delivery::Deliveries;
use super::{Delivery, Engine, EventOrigin, HeldInputs, Replayed, Route};
use crate::action::EngineTime;
use crate::recording::RecordedEvent;

/// The window's latest event, while it travels through the scene.
struct EventInFlight {
    serial: u64,
    recorded: Option<RecordedEvent>,
    has_reached_scene: bool,
    /// Whether the event has passed every `_input`, but has not reached `_unhandled_input`.
    is_in_ui: bool,
    /// Whether the event has reached `_unhandled_input`.
    is_past_ui: bool,
}

/// Decodes each event once, and keeps what it meant for the nodes that it reaches.
#[derive(Default)]
pub struct Hub<E: Engine> {
    /// The actions, fingers and modifier keys that are down.
    pub held: HeldInputs<E>,
    /// The events that a replay has sent, and that have not arrived yet.
    pub replayed: Replayed,
    deliveries: Deliveries<E>,
    in_flight: Option<EventInFlight>,
}

impl<E: Engine> Hub<E> {
    /// Takes in an event that reached the window at the time `arrived`, in this frame.
    pub fn arrive(&mut self, event: &E::Event, arrived: EngineTime) -> &Delivery<E> {
        let delivery = Delivery::at(event, E::decode(event), arrived);
        let delivery = self.deliveries.add(delivery);
        delivery.is_watched = true;
        let recorded = self.replayed.recognize(delivery, self.held.is_blocked());
        self.held.hear(event, delivery);
        self.in_flight = Some(EventInFlight {
            serial: delivery.when.serial,
            recorded,
            has_reached_scene: false,
            is_in_ui: false,
            is_past_ui: false,
        });
        delivery
    }

    /// `event` is about to reach the scene's `_input`. A replayed event that has a position has been
    /// rounded on its way to the window's pixels and back, so `place` is called to restore that position.
    pub fn enter_scene(
        &mut self,
        event: &E::Event,
        place: impl FnOnce(&RecordedEvent),
    ) -> EventOrigin {
        let original = self
            .find_in_flight()
            .map(|index| self.deliveries.get(index));
        if let (Some(in_flight), Some(original)) = (&mut self.in_flight, original)
            && !std::mem::replace(&mut in_flight.has_reached_scene, true)
        {
            if original.event == E::id(event) {
                return original.origin;
            }
            if let Some(recorded) = &in_flight.recorded {
                place(recorded);
            }
        }
        self.add(event, true).origin
    }

    /// `event` has got past every `_input`.
    pub fn enter_ui(&mut self, event: &E::Event) {
        if let Some(in_flight) = self.as_in_flight(event) {
            in_flight.is_in_ui = true;
        }
    }

    /// `event` is about to reach `_unhandled_input`. For the window's latest event, this returns
    /// whether it is the replay of an event that the UI handled.
    pub fn leave_ui(&mut self, event: &E::Event) -> Option<bool> {
        let in_flight = self.as_in_flight(event)?;
        let was_swallowed =
            matches!(&in_flight.recorded, Some(RecordedEvent::Action(action)) if action.swallowed);
        in_flight.is_in_ui &= was_swallowed;
        in_flight.is_past_ui = !was_swallowed;
        Some(was_swallowed)
    }

    /// Whether `event` has passed the hub in this frame as a motion of the real mouse.
    pub fn is_mouse_motion(&self, event: &E::Event) -> bool {
        let id = E::id(event);
        let index = self.deliveries.find(|delivery| delivery.event == id);
        index.is_some_and(|index| self.deliveries.get(index).meaning.is_motion)
    }

    /// Whether `event` is the window's latest, and has left every action that a node listens for as it
    /// was. That is not so while such an action is missing from the Input Map, which needs a warning.
    pub fn changes_no_action(&self, event: &E::Event) -> bool {
        self.latest_delivery(event)
            .is_some_and(|delivery| delivery.edges.is_empty() && delivery.missing.is_empty())
    }

    /// False if `event` is the window's latest, and has left each action of that node's listener as it was.
    pub fn concerns(&self, event: &E::Event, node: u64) -> bool {
        self.latest_delivery(event).is_none_or(|delivery| {
            let changed = delivery.edges.iter().map(|(address, _)| address);
            let mut channels = changed.chain(&delivery.missing);
            channels.any(|address| self.held.has_listener(*address, node))
        })
    }

    /// False if `event` has passed the hub, and says nothing of a finger or the left button.
    pub fn may_be_pointer(&mut self, event: &E::Event) -> bool {
        let delivery = self.deliveries.of_event(E::id(event));
        delivery.is_none_or(|delivery| delivery.meaning.finger.is_some())
    }

    /// Notes that a node waits to see if the event with this id gets past the UI.
    pub(crate) fn await_ui(&mut self, id: u64) {
        if let Some(delivery) = self.deliveries.of_event(id) {
            delivery.is_awaited = true;
        }
    }

    /// False if `event` has passed the hub, and no node waits for it to get past the UI.
    pub fn may_be_awaited(&mut self, event: &E::Event) -> bool {
        let delivery = self.deliveries.of_event(E::id(event));
        delivery.is_none_or(|delivery| delivery.is_awaited)
    }

    /// Notes that the window's latest event has finished travelling. Returns false if none was under way.
    pub fn settle(&mut self) -> bool {
        let in_flight = self.in_flight.take();
        if let Some(EventInFlight {
            serial,
            is_in_ui: true,
            ..
        }) = in_flight
        {
            self.held.each(|channel| channel.leave_to_ui(serial));
        }
        in_flight.is_some()
    }

    /// Forgets this frame's events.
    pub fn end_frame(&mut self) {
        self.deliveries.clear();
        self.held.end_frame();
        self.replayed.end_frame();
    }

    /// Whether [`Self::settle`] may yet find that the UI took the window's latest event.
    pub(super) fn may_leave_to_ui(&self) -> bool {
        self.in_flight
            .as_ref()
            .is_some_and(|in_flight| in_flight.is_in_ui || !in_flight.is_past_ui)
    }

    /// Finds the delivery of an `event` that has reached a node. There is none for an event that a script
    /// made and passed to `feed()`. `last` is the serial and route of the node's previous delivery.
    pub(crate) fn delivery(
        &mut self,
        event: &E::Event,
        route: Route,
        last: &mut Option<(u64, Route)>,
    ) -> Option<&Delivery<E>> {
        let known = self
            .deliveries
            .find(|delivery| delivery.event == E::id(event))
            .filter(|index| {
                let known = self.deliveries.get(*index);
                let is_unchanged = || known.decoded.is_like(&E::decode(event));
                match route {
                    Route::Feed => is_unchanged(),
                    _ => {
                        *last != Some((known.when.serial, route))
                            && (known.is_watched || is_unchanged())
                    }
                }
            });
        let delivery = match known {
            Some(index) => self.deliveries.get(index),
            None if route == Route::Feed => return None,
            None => self.add(event, false),
        };
        *last = Some((delivery.when.serial, route));
        Some(delivery)
    }

    /// Takes in an event that did not come from the window, or is a viewport's copy of one that did.
    fn add(&mut self, event: &E::Event, is_watched: bool) -> &Delivery<E> {
        let (decoded, id) = (E::decode(event), E::id(event));
        let original = self.find_in_flight().filter(|index| {
            let original = self.deliveries.get(*index);
            original.event != id && original.decoded.is_like(&decoded)
        });
        if let Some(original) = original {
            return self.deliveries.add_copy(original, id, decoded);
        }
        let delivery = self.deliveries.add(Delivery::new(event, decoded));
        delivery.is_watched = is_watched;
        self.replayed.adopt(delivery);
        self.held.hear(event, delivery);
        delivery
    }

    fn as_in_flight(&mut self, event: &E::Event) -> Option<&mut EventInFlight> {
        let delivery = self.deliveries.get(
            self.deliveries
                .find(|delivery| delivery.event == E::id(event))?,
        );
        self.in_flight
            .as_mut()
            .filter(|in_flight| in_flight.serial == delivery.when.serial)
    }

    /// The delivery of `event`, if that is the window's latest or a viewport's copy of it.
    fn latest_delivery(&self, event: &E::Event) -> Option<&Delivery<E>> {
        let serial = self.in_flight.as_ref()?.serial;
        let index = self
            .deliveries
            .find(|delivery| delivery.event == E::id(event))?;
        Some(self.deliveries.get(index)).filter(|delivery| delivery.when.serial == serial)
    }

    fn find_in_flight(&self) -> Option<usize> {
        let serial = self.in_flight.as_ref()?.serial;
        self.deliveries
            .find(|delivery| delivery.when.serial == serial)
    }
}
