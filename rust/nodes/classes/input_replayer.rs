pub mod alarm;
mod behavior;
mod check;
mod run;

use super::input_recording::InputRecording;
use crate::node::{Act, Behavior, Host, priority};
use check::Check;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use steady_core::recording::Player;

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
    #[var(set)]
    allow_live_input: bool,

    player: Option<Player>,
    is_in_sync: bool,
    /// There while a step may have something to compare or to collect.
    check: Option<Check>,
    /// Counts the calls of `play()`, to tell one replay from the next.
    plays: u64,
    /// Whether the tree has had a current scene in this frame.
    had_scene: bool,
    host: Host,
    base: Base<Node>,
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
    #[func(gd_self)]
    fn play(this: Gd<Self>, recording: Option<Gd<InputRecording>>) {
        let recording = recording.map(|resource| resource.bind().recording.clone());
        this.act(|own| own.start_replay(recording));
    }

    /// Ends the replay, and releases all that it held.
    #[func(gd_self)]
    fn stop(this: Gd<Self>) {
        this.act(Self::stop_replay);
    }

    /// Whether a replay is under way.
    #[func(gd_self)]
    fn is_playing(this: Gd<Self>) -> bool {
        this.act(|own| own.player.is_some())
    }

    /// False from `desynced` until the next `play()`.
    #[func(gd_self)]
    fn is_in_sync(this: Gd<Self>) -> bool {
        this.act(|own| own.is_in_sync)
    }

    #[func]
    fn set_allow_live_input(&mut self, value: bool) {
        self.change(|own| &mut own.allow_live_input, value);
    }
}

#[godot_api]
impl INode for InputReplayer {
    fn init(base: Base<Node>) -> Self {
        Self {
            allow_live_input: false,
            player: None,
            is_in_sync: true,
            check: None,
            plays: 0,
            had_scene: false,
            host: Host::new(&base, priority::FIRST),
            base,
        }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        self.follow_tree(what);
    }
}
