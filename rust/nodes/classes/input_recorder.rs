mod behavior;
mod capture;
pub mod lasting;
mod saving;
mod watching;

use super::input_recording::InputRecording;
use crate::game::checked;
use crate::input::Godot;
use crate::node::names::AnyNames;
use crate::node::{Act, Behavior, Host, priority};
use godot::classes::Window;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use saving::Saving;
use steady_core::recording::Session;
use watching::Watching;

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
    #[var(set)]
    autostart: bool,

    /// What is recorded after each step, for a replay to check: a node's `position`, or the property
    /// that the path names, as in `../Player:health`. It is read as the recorder enters the tree or starts.
    #[export]
    #[var(get, set)]
    watched: PhantomVar<AnyNames<NodePath>>,

    /// A press of this action saves all that is recorded so far, and the recording goes on. A replayed
    /// press saves nothing.
    #[export]
    #[var(get, set, hint = INPUT_NAME, hint_string = "loose_mode")]
    save_action: PhantomVar<StringName>,

    /// Where `save_action` writes its files, which are named by the time. The folder is made if need be.
    #[export]
    #[var(get, set)]
    save_folder: PhantomVar<GString>,

    /// Keeps only this many seconds before `stop()`, for "save the last half minute". 0 keeps all.
    #[export(range = (0.0, 300.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    keep_seconds: f64,

    watched_paths: Array<NodePath>,
    saving: Saving,
    session: Option<Session<Godot>>,
    watching: Watching,
    /// For the hidden recorder of [`lasting`]: the recorders that stand for it.
    shown_as: Option<Vec<InstanceId>>,
    /// While it records in the tree: the root, and the callable that `process_frame` is connected to.
    hook: Option<(Gd<Window>, Callable)>,
    has_seen_replay: bool,
    /// The time scale before the timers of the frame's steps changed it, and whether they have.
    before_timers: Option<(f64, bool)>,
    host: Host,
    base: Base<Node>,
}

#[godot_api(no_typed_signals)]
impl InputRecorder {
    /// `save_action` has written the file at `path`, which is its place on the disk.
    #[signal]
    fn saved(path: GString);

    /// Starts a new recording with the next physics step, dropping one that is under way.
    #[func(gd_self)]
    fn start(this: Gd<Self>) {
        this.act(Self::start_recording);
    }

    /// Ends the recording and returns it. Without one, it warns and returns `null`.
    #[func(gd_self)]
    fn stop(this: Gd<Self>) -> Option<Gd<InputRecording>> {
        lasting::or_own(this)
            .act(Self::stop_recording)
            .map(InputRecording::holding)
    }

    /// Whether it has been started and not stopped.
    #[func(gd_self)]
    fn is_recording(this: Gd<Self>) -> bool {
        lasting::or_own(this).act(|own| own.session.is_some())
    }

    /// Records these properties of `node` after each step, in this recording and in later ones. If the
    /// node is freed, the next one at its path takes its place.
    #[func(gd_self)]
    fn watch(this: Gd<Self>, node: Option<Gd<Node>>, properties: AnyArray) {
        this.act(|own| {
            own.watching
                .watch(&mut own.host.warnings, checked(node), &properties);
            own.share_settings();
        });
    }

    #[func]
    fn set_autostart(&mut self, value: bool) {
        self.change(|own| &mut own.autostart, value);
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
        self.change(|own| &mut own.saving.action, value);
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
            self.change(|own| &mut own.saving.folder, value);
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
            watched: PhantomVar::default(),
            save_action: PhantomVar::default(),
            save_folder: PhantomVar::default(),
            keep_seconds: 0.0,
            watched_paths: Array::new(),
            saving: Saving::default(),
            session: None,
            watching: Watching::default(),
            shown_as: None,
            hook: None,
            has_seen_replay: false,
            before_timers: None,
            host: Host::new(&base, priority::FIRST),
            base,
        }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        self.follow_tree(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.configuration_warnings()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.hide_if_unused(property);
    }
}
