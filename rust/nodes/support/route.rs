//! Hearing an event once, when both the engine and a script hand it over.

use godot::classes::{Engine, InputEvent};
use godot::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    Input,
    UnhandledInput,
    Feed,
}

#[derive(Default)]
pub struct HeardOnce {
    last: Option<(InstanceId, u64, Route)>,
}

impl HeardOnce {
    /// False if `event` has come by another route in this frame.
    pub fn is_new(&mut self, event: &Gd<InputEvent>, route: Route) -> bool {
        self.note(
            event.instance_id_unchecked(),
            Engine::singleton().get_process_frames(),
            route,
        )
    }

    /// The same, but quicker, for touches and the mouse. The engine delivers a copy of those, so a
    /// script cannot be using that object again in a later frame.
    pub fn is_new_pointer(&mut self, event: InstanceId, route: Route) -> bool {
        self.note(event, 0, route)
    }

    fn note(&mut self, event: InstanceId, frame: u64, route: Route) -> bool {
        let is_repeat = self
            .last
            .is_some_and(|last| (last.0, last.1) == (event, frame) && last.2 != route);
        if !is_repeat {
            self.last = Some((event, frame, route));
        }
        !is_repeat
    }
}
