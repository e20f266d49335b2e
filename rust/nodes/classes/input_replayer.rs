pub mod alarm;
mod check;
mod run;
mod state;

use super::input_recording::InputRecording;
use crate::node::{Behavior, Property, act, node_class, setting};
use godot::prelude::*;
use state::State;

/// Plays an `InputRecording`, step for step the same at any frame rate and window size.
///
/// Put the game in the state in which the recording began, and then:
///
/// ```gdscript
/// $InputReplayer.play(InputRecording.load_json("res://bug.json"))
/// await $InputReplayer.finished
/// ```
///
/// Keys and pad buttons arrive as `InputEventAction`. While it is paused, the replay waits.
///
/// If the recording watches properties, `desynced` tells when the game goes another way. To check files
/// with no script, run `godot --headless -s addons/steady_input/replay.gd -- FILE_OR_FOLDER`.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct InputReplayer {
    /// If off, live events are kept from the scene during a replay. Polling `Input` still sees them.
    #[export]
    allow_live_input: Property<State, bool>,
}

#[godot_api(no_typed_signals)]
impl InputReplayer {
    /// The last step has been played, and all that was held has been released. `stop()` does not
    /// emit it.
    #[signal]
    fn finished();

    /// After `step`, which counts from 0, a watched property is not as it was recorded. `path` has the
    /// node and the property. It is emitted once in a replay, which goes on.
    #[signal]
    fn desynced(step: i32, path: NodePath, recorded: Variant, got: Variant);

    /// Plays `recording` from the next physics step on, in place of one that is playing. If the
    /// project cannot play it, this logs the cause and changes nothing.
    #[func]
    fn play(recording: Option<Gd<InputRecording>>) {
        let recording = recording.map(|resource| resource.bind().recording.clone());
        act(|state: &mut State| state.play(recording));
    }

    /// Ends the replay, and releases all that it held.
    #[func]
    fn stop() {
        act(State::stop);
    }

    /// Whether a replay is under way.
    #[func]
    fn is_playing() -> bool {
        act(|state: &mut State| state.player.is_some())
    }

    /// False from `desynced` until the next `play()`.
    #[func]
    fn is_in_sync() -> bool {
        act(|state: &mut State| state.is_in_sync)
    }
}

node_class! {
    InputReplayer, |handle| {
        allow_live_input: setting!(handle, allow_live_input),
    }
}
