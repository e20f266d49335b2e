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
        let (id, frame) = (
            event.instance_id(),
            Engine::singleton().get_process_frames(),
        );
        let is_repeat =
            matches!(self.last, Some(last) if (last.0, last.1) == (id, frame) && last.2 != route);
        if !is_repeat {
            self.last = Some((id, frame, route));
        }
        !is_repeat
    }
}
