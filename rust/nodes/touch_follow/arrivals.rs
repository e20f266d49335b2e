//! Learning whether the UI took an event: it did if the event reached `_input` and nothing later.

use crate::support::route::Route;
use crate::support::tap::SteadyInputTap;
use godot::prelude::*;
use std::cell::Cell;
use std::rc::Rc;
use steady_core::touch::Pointer;

#[derive(Default)]
pub struct Arrivals {
    waiting: Option<(InstanceId, Pointer)>,
    /// The event that is in `_input` now, if a tap watches.
    early: Option<Rc<Cell<Option<InstanceId>>>>,
}

impl Arrivals {
    /// A script that replaces `_input` hands events over before the UI has seen them, and
    /// `feed()` can only know that from a tap. Gives the tap the first time.
    pub fn make_tap(&mut self) -> Option<Gd<SteadyInputTap>> {
        self.early.is_none().then(|| {
            let early = self.early.insert(Rc::default()).clone();
            SteadyInputTap::create(move |event, route| {
                early.set((route == Route::Input).then(|| event.instance_id()));
            })
        })
    }

    /// The route that a fed event stands for.
    pub fn route_of_fed(&self, event: InstanceId) -> Route {
        match self.early.as_ref().and_then(|early| early.take()) {
            Some(early) if early == event => Route::Input,
            _ => Route::Feed,
        }
    }

    pub fn wait(&mut self, event: InstanceId, pointer: Pointer) {
        self.waiting = Some((event, pointer));
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// The waiting pointer, if `event` is its event.
    pub fn take_passed(&mut self, event: InstanceId) -> Option<Pointer> {
        self.waiting
            .take_if(|(waiting, _)| *waiting == event)
            .map(|(_, pointer)| pointer)
    }

    /// The waiting pointer, once its event can no longer arrive.
    pub fn take_swallowed(&mut self) -> Option<Pointer> {
        self.waiting.take().map(|(_, pointer)| pointer)
    }
}
