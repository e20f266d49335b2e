mod behavior;
mod capture;
mod exact_extras;
pub mod hidden_recorder;
pub mod journal_file;
pub mod save_folder;
mod saving;
mod watching;

use super::input_recording::InputRecording;
use crate::game::checked;
use crate::input::Godot;
use crate::node::names::AnyNames;
use crate::node::{Act, Behavior, Host, priority};
use exact_extras::ExactExtras;
use godot::classes::Window;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use saving::{SaveSettings, SaveTrigger};
use steady_core::recording::RecordingSession;
use watching::WatchList;

/// Records a play-through, to attach to a bug report or to turn into a test.
///
/// It needs no script. Add it to the main scene, turn on `autostart` and `exact`, add the player to `watched`,
/// and choose a `save_action`. A tester presses that action to save a file. This command replays the file, and
/// checks that the game does the same again: `godot --headless -s addons/steady_input/replay.gd -- FILE`
///
/// A script can also start and stop it:
///
/// ```gdscript
/// $InputRecorder.watch($Player, [&"position"])
/// $InputRecorder.start()
/// # Later:
/// $InputRecorder.stop().save_json("user://bug.json")
/// ```
///
/// With `exact` on, a recording holds every key, and so the text that the player types. With it off, keys are
/// kept only as the actions that they are bound to, and typed text is never kept.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct InputRecorder {
    /// If on, the recording starts when this node enters the tree. It goes on through pauses, reloads and scene
    /// changes, and all recorders with `autostart` share it. In a release export this does nothing, unless
    /// `record_in_release` is on.
    #[export]
    #[var(set)]
    autostart: bool,

    /// Lets `autostart` work in a release export too, as in a build for testers. Leave it off in the game that
    /// you ship: with `exact`, every key that a player types is written to their disk.
    #[export]
    #[var(set)]
    record_in_release: bool,

    /// Makes an ordinary game replay exactly. Set it before the recording starts.
    ///
    /// The game restarts once as it launches, and then runs one physics step in each frame, with a constant
    /// `_process` delta. On a slow machine it plays in slow motion. The global random numbers stay as they
    /// are, and repeat in a replay. The recording is saved in `save_folder` when the game quits, or at the
    /// next start after a crash.
    ///
    /// Keys are recorded as keys, so the file holds the text that the player types. It never holds what was
    /// typed into a `LineEdit` whose `secret` is on.
    #[export]
    #[var(set)]
    exact: bool,

    /// The values that are recorded after each physics step, for a replay to check. A path to a node stands for
    /// its `position`. A path may also name a property, as in `../Player:health`. The list is read when the
    /// recorder enters the tree or starts.
    #[export]
    #[var(get, set)]
    watched: PhantomVar<AnyNames<NodePath>>,

    /// Pressing this action saves everything recorded so far to a new file, and the recording goes on. Nothing
    /// is saved if a replay presses it, or if a text field takes the key.
    #[export]
    #[var(get, set, hint = INPUT_NAME, hint_string = "loose_mode")]
    save_action: PhantomVar<StringName>,

    /// The folder for the files of `save_action` and `exact`. Each file is named by the date and time. The
    /// folder is created if it is missing.
    #[export]
    #[var(get, set)]
    save_folder: PhantomVar<GString>,

    /// If above 0, only the last this many seconds are kept, as for "save the last half minute". The
    /// command-line runner cannot play a recording that has lost its start.
    #[export(range = (0.0, 300.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    keep_seconds: f64,

    watched_paths: Array<NodePath>,
    saving: SaveSettings,
    save_trigger: SaveTrigger,
    session: Option<RecordingSession<Godot>>,
    exact_extras: Option<ExactExtras>,
    watching: WatchList,
    /// If this is the [`hidden_recorder`]: the recorders that stand for it.
    shown_as: Option<Vec<InstanceId>>,
    /// While it records in the tree: the root, and the callable that `process_frame` is connected to.
    hook: Option<(Gd<Window>, Callable)>,
    /// The time scale before the timers of the frame's steps changed it, and whether they have.
    before_timers: Option<(f64, bool)>,
    host: Host,
    base: Base<Node>,
}

#[godot_api]
impl InputRecorder {
    /// Emitted when `save_action` has written a file. `path` is the file's place on the disk.
    #[signal]
    fn saved(path: GString);

    /// Starts a new recording with the next physics step. A recording that is under way is dropped.
    #[func(gd_self)]
    fn start(this: Gd<Self>) {
        this.act(Self::start_recording);
    }

    /// Ends the recording and returns it. If none is under way, this warns and returns `null`.
    #[func(gd_self)]
    fn stop(this: Gd<Self>) -> Option<Gd<InputRecording>> {
        hidden_recorder::or_itself(this)
            .act(Self::stop_recording)
            .map(InputRecording::holding)
    }

    /// Returns whether a recording is under way.
    #[func]
    fn is_recording(&self) -> bool {
        !self.host.refuses_thread() && (self.session.is_some() || self.hidden_recorder().is_some())
    }

    /// Records these properties of `node` after each physics step, in this recording and in later ones. If the
    /// node is freed, the next node that has its path is watched instead.
    #[func(gd_self)]
    fn watch(this: Gd<Self>, node: Option<Gd<Node>>, properties: AnyArray) {
        this.act(|recorder| recorder.watch_properties(checked(node), &properties));
    }

    #[func]
    fn set_autostart(&mut self, value: bool) {
        self.change(|recorder| &mut recorder.autostart, value);
    }

    #[func]
    fn set_record_in_release(&mut self, value: bool) {
        self.change(|recorder| &mut recorder.record_in_release, value);
    }

    #[func]
    fn set_exact(&mut self, value: bool) {
        self.change(|recorder| &mut recorder.exact, value);
    }

    #[func]
    fn get_watched(&self) -> AnyNames<NodePath> {
        self.watched_paths.clone().into()
    }

    #[func]
    fn set_watched(&mut self, value: AnyNames<NodePath>) {
        let paths: Option<Array<_>> = value
            .0
            .iter_shared()
            .map(|path| path.try_to_relaxed().ok())
            .collect();
        if let Some(paths) = self
            .host
            .warnings
            .given(paths, "watched", "an array of NodePaths")
        {
            self.watched_paths = paths;
        }
        self.host.review();
    }

    #[func]
    fn get_save_action(&self) -> StringName {
        self.saving.action.clone()
    }

    #[func]
    fn set_save_action(&mut self, value: StringName) {
        self.change(|recorder| &mut recorder.saving.action, value);
    }

    #[func]
    fn get_save_folder(&self) -> GString {
        self.saving.folder.clone()
    }

    #[func]
    fn set_save_folder(&mut self, value: GString) {
        let wanted = "a folder, such as user://recordings";
        if self
            .host
            .warnings
            .require(!value.is_empty(), "save_folder", wanted)
        {
            self.change(|recorder| &mut recorder.saving.folder, value);
        }
    }

    #[func]
    fn set_keep_seconds(&mut self, value: f64) {
        if self.host.warnings.is_amount("keep_seconds", value) {
            self.keep_seconds = value;
        }
    }
}

#[godot_api]
impl INode for InputRecorder {
    fn init(base: Base<Node>) -> Self {
        Self {
            autostart: false,
            record_in_release: false,
            exact: false,
            watched: PhantomVar::default(),
            save_action: PhantomVar::default(),
            save_folder: PhantomVar::default(),
            keep_seconds: 0.0,
            watched_paths: Array::new(),
            saving: SaveSettings::default(),
            save_trigger: SaveTrigger::default(),
            exact_extras: None,
            session: None,
            watching: WatchList::default(),
            shown_as: None,
            hook: None,
            before_timers: None,
            host: Host::new(&base, priority::FIRST),
            base,
        }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        self.follow_tree(what);
        self.note_focus(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.configuration_warnings()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.hide_if_unused(property);
    }
}

/// An exact recording that nobody has stopped is saved as its recorder goes, which is when the game quits.
impl Drop for InputRecorder {
    fn drop(&mut self) {
        if let (Some(extras), Some(session)) = (self.exact_extras.take(), self.session.take()) {
            extras.finish(session.tape);
        }
    }
}
