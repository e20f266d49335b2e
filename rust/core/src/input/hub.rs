//! The one place that every event passes.

use super::delivery::Deliveries;
use super::{Delivery, Engine, Hands, Origin, Replayed, Route};
use crate::recording::Event;

/// The latest event that came through the window.
struct Passing {
    serial: u64,
    recorded: Option<Event>,
    has_reached_scene: bool,
    /// Whether it has got past every `_input`, and not as far as `_unhandled_input`.
    is_in_ui: bool,
    /// Whether it has got that far.
    is_past_ui: bool,
}

/// Decodes each event once, and keeps what it meant for the nodes that it reaches.
#[derive(Default)]
pub struct Hub<E: Engine> {
    /// What is down.
    pub hands: Hands<E>,
    /// What a replay has sent.
    pub replayed: Replayed,
    deliveries: Deliveries<E>,
    passing: Option<Passing>,
}

impl<E: Engine> Hub<E> {
    /// Takes in an event that has reached the window.
    pub fn arrive(&mut self, event: &E::Event) -> &Delivery<E> {
        let delivery = self.deliveries.add(Delivery::new(event, E::decode(event)));
        delivery.is_watched = true;
        let recorded = self.replayed.recognize(delivery, self.hands.is_blocked());
        self.hands.hear(event, delivery);
        self.passing = Some(Passing {
            serial: delivery.when.serial,
            recorded,
            has_reached_scene: false,
            is_in_ui: false,
            is_past_ui: false,
        });
        delivery
    }

    /// `event` is about to reach the scene's `_input`. With a position it is a copy, which `place` moves
    /// to where it was recorded: the way to the window's pixels and back has rounded that.
    pub fn enter_scene(&mut self, event: &E::Event, place: impl FnOnce(&Event)) -> Origin {
        let original = self.find_passing().map(|index| self.deliveries.get(index));
        if let (Some(passing), Some(original)) = (&mut self.passing, original)
            && !std::mem::replace(&mut passing.has_reached_scene, true)
        {
            if original.event == E::id(event) {
                return original.origin;
            }
            if let Some(recorded) = &passing.recorded {
                place(recorded);
            }
        }
        self.add(event, true).origin
    }

    /// `event` has got past every `_input`.
    pub fn enter_ui(&mut self, event: &E::Event) {
        if let Some(passing) = self.as_passing(event) {
            passing.is_in_ui = true;
        }
    }

    /// `event` is about to reach `_unhandled_input`. If it is the window's latest, this says whether it
    /// was swallowed before that when it was recorded.
    pub fn leave_ui(&mut self, event: &E::Event) -> Option<bool> {
        let passing = self.as_passing(event)?;
        let was_swallowed =
            matches!(&passing.recorded, Some(Event::Action(action)) if action.swallowed);
        passing.is_in_ui &= was_swallowed;
        passing.is_past_ui = !was_swallowed;
        Some(was_swallowed)
    }

    /// The window's latest event has gone as far as it will. False if that was said before.
    pub fn settle(&mut self) -> bool {
        let passing = self.passing.take();
        if let Some(Passing {
            serial,
            is_in_ui: true,
            ..
        }) = passing
        {
            self.hands.each(|channel| channel.leave_to_ui(serial));
        }
        passing.is_some()
    }

    /// Forgets this frame's events.
    pub fn end_frame(&mut self) {
        self.deliveries.clear();
        self.hands.end_frame();
        self.replayed.end_frame();
    }

    /// Whether [`Self::settle`] may yet find that the UI took the window's latest event.
    pub(super) fn may_leave_to_ui(&self) -> bool {
        (self.passing.as_ref()).is_some_and(|passing| passing.is_in_ui || !passing.is_past_ui)
    }

    /// The delivery in which a node gets `event`, unless a script made that up and fed it. `last` is the
    /// serial and route of the node's last.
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
        let original = self.find_passing().filter(|index| {
            let original = self.deliveries.get(*index);
            original.event != id && original.decoded.is_like(&decoded)
        });
        if let Some(original) = original {
            return self.deliveries.add_copy(original, id, decoded);
        }
        let delivery = self.deliveries.add(Delivery::new(event, decoded));
        delivery.is_watched = is_watched;
        self.replayed.adopt(delivery);
        self.hands.hear(event, delivery);
        delivery
    }

    fn as_passing(&mut self, event: &E::Event) -> Option<&mut Passing> {
        let delivery = self.deliveries.get(
            self.deliveries
                .find(|delivery| delivery.event == E::id(event))?,
        );
        self.passing
            .as_mut()
            .filter(|passing| passing.serial == delivery.when.serial)
    }

    fn find_passing(&self) -> Option<usize> {
        let serial = self.passing.as_ref()?.serial;
        self.deliveries
            .find(|delivery| delivery.when.serial == serial)
    }
}
