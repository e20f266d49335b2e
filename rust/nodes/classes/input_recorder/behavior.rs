use super::exact_extras::ExactExtras;
use super::watching::{self, WatchList};
use super::{InputRecorder, hidden_recorder, save_folder};
use crate::classes::input_recording::files;
use crate::classes::input_recording::node_finder::NodeFinder;
use crate::classes::input_recording::probe::WatchedProperty;
use crate::classes::input_replayer::alarm;
use crate::exact::launch;
use crate::game::{self, in_editor};
use crate::input::{Godot, actions, hub};
use crate::node::{Act, Behavior, Host, Needs, Notice, Observer, callback};
use godot::classes::notify::NodeNotification;
use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, InputEvent, Os, Window};
use godot::prelude::*;
use steady_core::input::Delivery;
use steady_core::recording::{EngineClock, Recording, RecordingSession, Seed, Tape, TapeChange};
use steady_core::tick::TickState;

impl InputRecorder {
    pub fn start_recording(&mut self) {
        if !self.host.is_running_for("start()") {
            return;
        }
        if self.autostarts() {
            if let Some(mut former) = self.hidden_recorder() {
                former.bind_mut().stop_recording();
            }
            self.join_hidden();
            return self.host.then(hidden_recorder::add_to_tree);
        }
        self.read_watched();
        if let Some(root) = self.host.root() {
            self.begin(
                &root,
                self.exact.then(hidden_recorder::start_seed).flatten(),
            );
        }
    }

    pub fn watch_properties(&mut self, node: Option<Gd<Node>>, properties: &AnyArray) {
        let is_unnamed =
            |node: &Gd<Node>| node.is_inside_tree() && node.get_path().to_string().contains('@');
        if node.as_ref().is_some_and(is_unnamed) {
            // An unnamed node's path needs a pass over all its siblings. Wait for the end of the frame, so
            // that one pass serves all the nodes that are watched in it.
            self.watching.watch(&self.host.warnings, node, properties);
            return callback(self.to_gd(), |this| this.act(Self::name_waiting_nodes))
                .call_deferred(&[]);
        }
        let mut added = WatchList::default();
        added.watch(&self.host.warnings, node, properties);
        added.name_nodes(&self.host.warnings);
        self.watching.join(&added);
        if let Some(mut hidden) = self.hidden_recorder().filter(|_| self.host.is_running()) {
            hidden.bind_mut().watching.join(&added);
        }
    }

    fn name_waiting_nodes(&mut self) {
        let before = self.watching.waiting_count();
        self.watching.name_nodes(&self.host.warnings);
        if self.watching.waiting_count() < before {
            self.share_settings();
        }
    }

    pub fn begin_hidden(&mut self, root: &Gd<Window>, exact: bool) {
        self.shown_as = Some(Vec::new());
        self.exact = exact;
        self.begin(root, hidden_recorder::start_seed());
    }

    pub fn stop_recording(&mut self) -> Option<Recording> {
        if self.session.is_none() {
            let advice = if self.autostart && !self.autostarts() {
                "In a release export, autostart needs record_in_release."
            } else {
                "Call start() first."
            };
            let message = format!("stop() has no recording to return. {advice}");
            self.host.warnings.say(&message);
        }
        self.warn_of_absent();
        self.with_extras(ExactExtras::catch_up);
        self.discard_exact_extras();
        if self.shown_as.is_some() {
            self.host.node.queue_free();
        }
        let recording = self.session.take().map(|session| session.tape.recording());
        self.configure();
        self.update_callbacks();
        recording
    }

    /// The hidden recorder that this one stands for.
    pub fn hidden_recorder(&self) -> Option<Gd<Self>> {
        (self.autostarts() && self.session.is_none()).then(hidden_recorder::find)?
    }

    /// Whether `autostart` is on, and has an effect in this build.
    fn autostarts(&self) -> bool {
        self.autostart && (self.record_in_release || Os::singleton().is_debug_build())
    }

    fn begin(&mut self, root: &Gd<Window>, seed: Option<Seed>) {
        self.discard_exact_extras();
        let mut tape = Tape::new(game::physics_rate());
        // Under the runner, the replay has the frame rate and the random numbers to itself.
        if self.exact && !launch::is_under_runner() {
            let rate = game::physics_rate();
            // At another frame rate, a frame's number of steps depends on the frames before it.
            let fixed_fps = launch::fixed_fps().filter(|fps| *fps == rate || !root.is_node_ready());
            tape = Tape::exact(rate, fixed_fps);
            let this = self.to_gd();
            let end_frame =
                move || this.act(|recorder| recorder.with_extras(ExactExtras::end_frame));
            self.exact_extras = Some(ExactExtras::new(end_frame));
        }
        let mut session = RecordingSession::begin(tape);
        let scene = root
            .get_tree()
            .get_current_scene()
            .map(|scene| scene.get_scene_file_path());
        session.tape.note(TapeChange::Start(
            scene.unwrap_or_default().to_string(),
            seed,
        ));
        self.session = Some(session);
        if self.host.is_paused() {
            self.notice(Notice::Paused);
        }
        self.configure();
    }

    fn read_watched(&mut self) {
        let Some(mut finder) = self.host.root().map(NodeFinder::new) else {
            return;
        };
        self.watching.renew(&mut finder);
        self.watching.name_nodes(&self.host.warnings);
        for path in self
            .watched_paths
            .iter_shared()
            .filter(|path| !path.is_empty())
        {
            self.watching.add(&WatchedProperty::beside(
                &mut finder,
                &self.host.node,
                &path,
            ));
        }
    }

    fn join_hidden(&mut self) {
        if let (None, Some(root)) = (self.hidden_recorder(), self.host.root()) {
            hidden_recorder::start(&root, self.exact);
        }
        if self.exact
            && self
                .hidden_recorder()
                .is_some_and(|hidden| !hidden.bind().exact)
        {
            self.host.warnings.say(
                "exact has no effect here, because an earlier recorder has started the recording without it. \
                 Turn exact on in the first recorder.",
            );
        }
        self.read_watched();
        self.share_settings();
    }

    pub fn share_settings(&mut self) {
        if let Some(mut hidden) = self.hidden_recorder().filter(|_| self.host.is_running()) {
            let hidden = &mut *hidden.bind_mut();
            hidden.watching.join(&self.watching);
            hidden.keep_seconds = self.keep_seconds;
            if !self.saving.action.is_empty() {
                hidden.saving = self.saving.clone();
            } else if self.exact && hidden.saving.action.is_empty() {
                hidden.saving.folder = self.saving.folder.clone();
            }
            let shown_as = hidden.shown_as.get_or_insert_default();
            let this_id = self.host.node.instance_id();
            shown_as.retain(|id| id.lookup_validity() && *id != this_id);
            shown_as.push(this_id);
        }
    }

    /// Passes a change of focus on to an exact recording.
    pub fn note_focus(&mut self, what: NodeNotification) {
        if self.exact_extras.is_some()
            && !game::now().in_step
            && !hub::with(|hub| hub.is_blocking())
        {
            self.with_extras(|extras, _, tape| extras.note_focus(tape, what));
        }
    }

    fn discard_exact_extras(&mut self) {
        if let Some(extras) = self.exact_extras.take() {
            extras.discard();
        }
    }

    fn with_extras(&mut self, work: impl FnOnce(&mut ExactExtras, &mut Host, &mut Tape)) {
        if let (Some(extras), Some(session)) = (&mut self.exact_extras, &mut self.session) {
            work(extras, &mut self.host, &mut session.tape);
        }
    }

    fn warn_of_absent(&mut self) {
        let finder = self.host.root().map(NodeFinder::new);
        self.watching.warn_of_absent(&self.host.warnings, finder);
    }

    /// The step's nodes have run, and its timers have yet to.
    fn see_time_scale(&mut self) {
        if self.before_timers.is_none_or(|(_, is_changed)| !is_changed) {
            self.before_timers = Some((Engine::singleton().get_time_scale(), false));
        }
    }

    /// The frame's steps are over, and its `_process` is still to come.
    fn end_frame(&mut self) {
        let Some(session) = &mut self.session else {
            return;
        };
        let now = || Engine::singleton().get_time_scale();
        session.end_frame(
            self.before_timers
                .take()
                .map_or_else(now, |(scale, _)| scale),
        );
        if self.save_trigger.take(&self.saving) {
            self.save();
        }
    }

    fn save(&mut self) {
        self.with_extras(ExactExtras::catch_up);
        let Some(recording) = self
            .session
            .as_ref()
            .map(|session| session.tape.recording())
        else {
            return;
        };
        let folder = files::on_disk(&self.saving.folder);
        self.warn_of_absent();
        let mut recorders = self.shown_as.clone().unwrap_or_default();
        recorders.push(self.host.node.instance_id());
        self.host.then(move || {
            let Some(path) =
                save_folder::save(&folder, &save_folder::time_stamp(), ".json", &recording)
            else {
                return;
            };
            let path = GString::from(&*path.to_string_lossy());
            for id in recorders {
                if let Ok(recorder) = Gd::<Self>::try_from_instance_id(id) {
                    let path = path.clone();
                    recorder.act(|recorder| {
                        recorder.emit(move |this| this.signals().saved().emit(&path))
                    });
                }
            }
        });
    }
}

/// Reads the watched properties outside the recorder's borrow, as their getters may be scripts.
fn end_step(this: &Gd<InputRecorder>) {
    let due = this.act(|recorder| {
        recorder.watching.name_nodes(&recorder.host.warnings);
        Some((
            recorder.hook.as_ref()?.0.clone(),
            recorder.exact,
            std::mem::take(&mut recorder.watching),
        ))
    });
    let Some((root, is_exact, mut watching)) = due else {
        return;
    };
    let values = watching.read(&mut NodeFinder::new(root), is_exact);
    this.act(|recorder| {
        if let Some(session) = recorder
            .session
            .as_mut()
            .filter(|_| recorder.host.is_running())
        {
            for (probe, (value, complaint)) in watching.probes().iter().zip(values) {
                session.tape.push_value(&probe.path, value);
                if let Some(text) = complaint {
                    recorder.host.warnings.say(&text);
                }
            }
        }
        let added_by_getters = std::mem::replace(&mut recorder.watching, watching);
        recorder.watching.join(&added_by_getters);
    });
}

impl Observer for InputRecorder {
    fn begin_step(&mut self) {
        let (Some(session), Some((root, _))) = (&mut self.session, &self.hook) else {
            return;
        };
        let (rate, scale) = (game::physics_rate(), Engine::singleton().get_time_scale());
        let clock = EngineClock { rate, scale }.as_read(root.get_physics_process_delta_time());
        session.tape.note(TapeChange::Clock(
            root.get_size().to_array(),
            clock.rate,
            clock.scale,
        ));
        session.begin_step(self.keep_seconds);
        let (host, tape) = (&mut self.host, &mut session.tape);
        if let Some(extras) = &mut self.exact_extras {
            if tape.steps_begun() == 1 {
                extras.begin(host, tape, files::on_disk(&self.saving.folder));
            }
            extras.begin_step(host, tape);
        }
        if tape.is_full() {
            host.warnings.say("The recording has ended, because a file holds at most 1 GiB. It can still be saved.");
        } else if tape.is_nearly_full() {
            host.warnings.say(
                "The recording is nearing 1 GiB, the most that a file can hold, and will end there. Start the \
                 game anew soon, or watch fewer values.",
            );
        }
        if let Some((before, is_changed)) = &mut self.before_timers {
            *is_changed |= *before != scale;
        }
        // Even in a step, a timer that ignores the time scale counts the frame's length.
        if scale != 1.0 {
            callback(self.to_gd(), |this| this.act(Self::see_time_scale)).call_deferred(&[]);
        } else {
            self.before_timers.take_if(|(_, is_changed)| !*is_changed);
        }
        if !self.watching.is_empty() {
            alarm::at_end_of_step(root.get_tree(), callback(self.to_gd(), end_step));
        }
    }

    fn see_event(&mut self, event: &Gd<InputEvent>, delivery: &Delivery<Godot>) {
        let is_replayed = hub::with(|hub| hub.is_replaying());
        self.save_trigger
            .see_event(&self.saving, event, is_replayed);
        if let Some(session) = &mut self.session {
            session.see(event, delivery);
        }
        self.with_extras(ExactExtras::write_journal);
    }

    fn see_outcome(&mut self, swallowed: bool) {
        self.save_trigger.see_outcome(swallowed);
        if let Some(session) = &mut self.session {
            session.see_outcome(swallowed);
        }
    }

    fn see_tick(&mut self, input: u64, state: &TickState) {
        if let Some(session) = self.session.as_mut().filter(|_| !self.host.is_paused()) {
            session.tape.push_tick(input, state.bytes());
        }
    }
}

#[godot_dyn]
impl Behavior for InputRecorder {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn needs(&self) -> Needs {
        Needs {
            observes: self.session.is_some(),
            ..Needs::default()
        }
    }

    fn configure(&mut self) {
        let may_record = !self.autostart || self.autostarts();
        if self.exact && self.host.is_running() && may_record {
            // Through this guard a window message can notify the node.
            let _guard = self.base_mut();
            launch::restart_with_fixed_fps();
        }
        if self.host.is_running() && self.session.is_some() {
            if let (None, Some(root)) = (&self.hook, self.host.root()) {
                let callable = callback(self.to_gd(), |this| this.act(Self::end_frame));
                root.get_tree().connect("process_frame", &callable);
                self.hook = Some((root, callable));
            }
        } else if let Some((root, callable)) = self.hook.take() {
            root.get_tree().disconnect("process_frame", &callable);
        }
        self.share_settings();
    }

    fn problems(&self) -> Vec<String> {
        let action = Some(&self.saving.action)
            .filter(|action| !action.is_empty() && self.shown_as.is_none());
        let missing = action.and_then(|action| actions::missing("save_action", action));
        let mut problems: Vec<_> = missing.into_iter().collect();
        if in_editor() {
            problems.extend(
                self.watched_paths
                    .iter_shared()
                    .filter_map(|path| watching::problem(&self.host.node, &path)),
            );
        }
        problems
    }

    fn unused(&self) -> Vec<&'static str> {
        let saves_nothing = self.saving.action.is_empty() && !self.exact;
        let unused = [
            saves_nothing.then_some("save_folder"),
            (!self.autostart).then_some("record_in_release"),
        ];
        unused.into_iter().flatten().collect()
    }

    fn notice(&mut self, notice: Notice) {
        if matches!(notice, Notice::Entered) && self.autostarts() && self.session.is_none() {
            self.join_hidden();
            // The signal comes right after this notification, when the node is no longer borrowed.
            let add = callback(self.to_gd(), |_| hidden_recorder::add_to_tree());
            self.host
                .node
                .connect_flags("tree_entered", &add, ConnectFlags::ONE_SHOT);
        }
        let Some(session) = &mut self.session else {
            return;
        };
        match notice {
            Notice::Entered | Notice::Paused if self.host.is_paused() => {
                session.pause(self.host.node.get_tree().is_paused())
            }
            Notice::Entered | Notice::Resumed => session.resume(),
            // What takes the focus inside a step does so in the replay too.
            Notice::FocusLost if !game::now().in_step => session.lose_focus(),
            _ => {}
        }
    }

    fn as_observer(&mut self) -> Option<&mut dyn Observer> {
        Some(self)
    }
}
