mod capture;
mod state;

use super::input_recording::InputRecording;
use crate::node::{Behavior, Owner, Property, act, amount, node_class};
use godot::prelude::*;
use state::State;

/// Records a play-through, to attach to a bug report or to turn into a test.
///
/// ```gdscript
/// $InputRecorder.start()
/// # Later:
/// $InputRecorder.stop().save_json("user://bug.json")
/// ```
///
/// It records actions, touches and the pointer by physics step, and never typed text. Steps in which
/// it is paused are left out.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct InputRecorder {
    /// Keeps only this many seconds before `stop()`, for "save the last half minute". 0 keeps all.
    #[export(range = (0.0, 300.0, 0.1, or_greater, suffix = "s"))]
    keep_seconds: Property<State, f64>,

    owner: Owner,
    base: Base<Node>,
}

#[godot_api]
impl InputRecorder {
    /// Starts a new recording with the next physics step, dropping one that is under way.
    #[func(gd_self)]
    fn start(this: Gd<Self>) {
        act(this, State::start);
    }

    /// Ends the recording and returns it. Without one, it warns and returns `null`.
    #[func(gd_self)]
    fn stop(this: Gd<Self>) -> Option<Gd<InputRecording>> {
        act(this, State::stop).map(InputRecording::holding)
    }

    /// Whether it has been started and not stopped.
    #[func(gd_self)]
    fn is_recording(this: Gd<Self>) -> bool {
        act(this, |state: &mut State| state.session.is_some())
    }
}

node_class! {
    InputRecorder, |handle| {
        keep_seconds: amount!(handle, keep_seconds),
    }
}
