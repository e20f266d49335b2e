pub mod alarm;
mod behavior;
mod check;
mod cursor;
mod describe;
mod paced_clock;
mod run;
mod waiting;

use super::input_recording::InputRecording;
use crate::exact::SeedHooks;
use crate::input::replayed::BindingCounts;
use crate::node::{Act, Behavior, Host, priority};
use check::ValueCheck;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use std::rc::Rc;
use steady_core::recording::Playback;

/// Plays an `InputRecording` in the running game. Each input arrives in the physics step in which it was
/// recorded, at any frame rate and window size.
///
/// First put the game into the state in which the recording began. Then:
///
/// ```gdscript
/// $InputReplayer.play(InputRecording.load_json("res://bug.json"))
/// await $InputReplayer.finished
/// ```
///
/// An exact recording sends keys and pad buttons as the events that they were, and repeats the global random
/// numbers. Any other recording sends them as `InputEventAction`. While this node is paused, the replay waits.
///
/// If the recording has watched values, `desynced` tells when the game goes another way. To check files
/// without a script, run `godot --headless -s addons/steady_input/replay.gd -- FILE_OR_FOLDER`.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct InputReplayer {
    /// If off, the player's own input does not reach the scene during a replay. Scripts that ask `Input`
    /// directly still see it.
    #[export]
    #[var(set)]
    allow_live_input: bool,

    player: Option<Playback>,
    binding_counts: BindingCounts,
    /// There while an exact recording plays.
    seed_hooks: Option<Rc<SeedHooks>>,
    is_in_sync: bool,
    /// The step of the latest `desynced`, and the index of its watched path.
    first_difference: Option<(i32, usize)>,
    /// There while a step may have something to compare or to collect.
    check: Option<ValueCheck>,
    /// Counts the calls of `play()`, to tell one replay from the next.
    plays: u64,
    /// Whether the tree has had a current scene in this frame.
    had_scene: bool,
    host: Host,
    base: Base<Node>,
}

#[godot_api]
impl InputReplayer {
    /// Emitted when the last step has been played, and everything that the replay held has been released.
    /// `stop()` does not emit it.
    #[signal]
    fn finished();

    /// Emitted for the first watched value that differs from the recording. `step` counts from 0, and `path`
    /// names the node and the property. The replay goes on, and does not emit this again.
    #[signal]
    fn desynced(step: i32, path: NodePath, recorded: Variant, got: Variant);

    /// Starts playing `recording` with the next physics step. A replay that is under way is stopped. If the
    /// project cannot play the recording, this logs the cause and changes nothing.
    #[func(gd_self)]
    fn play(this: Gd<Self>, recording: Option<Gd<InputRecording>>) {
        let recording = recording.map(|resource| resource.bind().recording.clone());
        this.act(|replayer| replayer.start_replay(recording, None));
    }

    /// Ends the replay, and releases every key, button and finger that it held.
    #[func(gd_self)]
    fn stop(this: Gd<Self>) {
        this.act(Self::stop_replay);
    }

    /// Returns whether a replay is under way.
    #[func]
    fn is_playing(&self) -> bool {
        !self.host.refuses_thread() && self.player.is_some()
    }

    /// Returns `false` once `desynced` has been emitted, until the next `play()`.
    #[func]
    fn is_in_sync(&self) -> bool {
        !self.host.refuses_thread() && self.is_in_sync
    }

    // For replay.gd. The class is hidden from F1, and so a script cannot name it. The underscore hides this too.
    #[func(rename = _new_run)]
    fn new_run() -> Gd<RefCounted> {
        run::SteadyInputRun::new_gd().upcast()
    }

    #[func]
    fn set_allow_live_input(&mut self, value: bool) {
        self.change(|replayer| &mut replayer.allow_live_input, value);
    }
}

#[godot_api]
impl INode for InputReplayer {
    fn init(base: Base<Node>) -> Self {
        Self {
            allow_live_input: false,
            player: None,
            binding_counts: BindingCounts::default(),
            seed_hooks: None,
            is_in_sync: true,
            first_difference: None,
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
