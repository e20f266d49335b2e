mod capture;
pub mod lasting;
mod saving;
mod state;
mod watching;

use super::input_recording::InputRecording;
use crate::node::names::AnyNames;
use crate::node::{Behavior, Handle, Property, act, amount, node_class, setting, this};
use godot::prelude::*;
use state::State;

/// Records a play-through, to attach to a bug report or to turn into a test.
///
/// With no script: turn `autostart` on, add the player to `watched`, and choose a `save_action`. Then
/// `godot --headless -s addons/steady_input/replay.gd -- FILE` replays a saved file and checks it.
///
/// ```gdscript
/// $InputRecorder.watch($Player, [&"position"])
/// $InputRecorder.start()
/// # Later:
/// $InputRecorder.stop().save_json("user://bug.json")
/// ```
///
/// It records actions, touches and the pointer by physics step, and never typed text. Without
/// `autostart`, steps in which it is paused are left out.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct InputRecorder {
    /// Starts as it enters the tree, and seeds the engine's random numbers. That recording goes on
    /// through pauses, reloads and scene changes, and every recorder with `autostart` shares it.
    #[export]
    autostart: Property<State, bool>,

    /// What is recorded after each step, for a replay to check: a node's `position`, or the property
    /// that the path names, as in `../Player:health`. It is read as the recorder enters the tree or starts.
    #[export]
    watched: Property<State, AnyNames<NodePath>>,

    /// A press of this action saves all that is recorded so far, and the recording goes on. A replayed
    /// press saves nothing.
    #[export]
    #[var(hint = INPUT_NAME, hint_string = "loose_mode")]
    save_action: Property<State, StringName>,

    /// Where `save_action` writes its files, which are named by the time. The folder is made if need be.
    #[export]
    save_folder: Property<State, GString>,

    /// Keeps only this many seconds before `stop()`, for "save the last half minute". 0 keeps all.
    #[export(range = (0.0, 300.0, 0.1, or_greater, suffix = "s"))]
    keep_seconds: Property<State, f64>,
}

#[godot_api(no_typed_signals)]
impl InputRecorder {
    /// `save_action` has written the file at `path`, which is its place on the disk.
    #[signal]
    fn saved(path: GString);

    /// Starts a new recording with the next physics step, dropping one that is under way.
    #[func]
    fn start() {
        act(State::start);
    }

    /// Ends the recording and returns it. Without one, it warns and returns `null`.
    #[func]
    fn stop() -> Option<Gd<InputRecording>> {
        Self::at_work()
            .act(State::stop)
            .map(InputRecording::holding)
    }

    /// Whether it has been started and not stopped.
    #[func]
    fn is_recording() -> bool {
        Self::at_work().act(|state: &mut State| state.session.is_some())
    }

    /// Records these properties of `node` after each step, in this recording and in later ones. If the
    /// node is freed, the next one at its path takes its place.
    #[func]
    fn watch(node: Option<Gd<Node>>, properties: AnyArray) {
        act(|state: &mut State| state.watch(node, &properties));
    }
}

impl InputRecorder {
    /// The recorder that does the work for this one.
    fn at_work() -> Handle {
        let own = this();
        own.act(|state: &mut State| state.lasting()).unwrap_or(own)
    }
}

node_class! {
    InputRecorder, |handle| {
        autostart: setting!(handle, autostart),
        watched: Property::new(&handle, |state: &mut State| state.watched.clone().into(), State::set_watched),
        save_action: setting!(handle, saving.action),
        save_folder: setting!(handle, saving.folder, saving::is_folder),
        keep_seconds: amount!(handle, keep_seconds),
    }
}
