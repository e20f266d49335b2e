//! When a replay's events are delivered.

use super::check::{Desync, ValueCheck};
use super::{InputReplayer, alarm, describe::pressed_control};
use crate::classes::input_recording::node_finder::NodeFinder;
use crate::classes::input_recording::{fits_project, values};
use crate::exact::{SeedHooks, launch};
use crate::game;
use crate::input::hub::{self, Replayer};
use crate::input::{Godot, replayed, send};
use crate::node::warnings::describe;
use crate::node::{Act, Behavior, Host, Needs, Notice, Observer, callback};
use godot::classes::InputEvent;
use godot::classes::TouchScreenButton;
use godot::classes::notify::{CanvasItemNotification, NodeNotification};
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use std::rc::Rc;
use std::sync::Arc;
use steady_core::input::Engine;
use steady_core::recording::{FocusChange, Playback, RandomTrack, RecordedEvent, Recording};
use steady_core::tick::TickState;
use steady_core::timeline::{Lane, Outcome};

impl InputReplayer {
    /// The runner brings `seed_hooks` that have followed the game from before its `_ready`.
    pub fn start_replay(
        &mut self,
        recording: Option<Arc<Recording>>,
        seed_hooks: Option<Rc<SeedHooks>>,
    ) {
        self.host.warnings.require(
            recording.is_some(),
            "play()'s recording",
            "an InputRecording, not null",
        );
        let Some(recording) = recording else {
            return;
        };
        if let Err(cause) = fits_project(&recording) {
            let node = describe(&self.host.node);
            return self
                .host
                .then(move || godot_error!("{node}: cannot play the recording: {cause}."));
        }
        self.stop_replay();
        if !self.host.is_running_for("play()") {
            return;
        }
        self.binding_counts = Default::default();
        self.seed_hooks = seed_hooks.or_else(|| seed_hooks_for(&recording));
        self.is_in_sync = true;
        self.check = ValueCheck::of(&recording);
        self.player = Some(Playback::new(recording, game::now().step));
        self.plays += 1;
        self.configure();
        hub::with(|hub| hub.input.held.forget_replays());
        if !self.allow_live_input {
            self.host.then(release_screen_buttons);
        }
        // Not at once, as the caller may be handling an event or still setting the scene up.
        match self.host.root() {
            // In the first frame, nothing deferred runs before the first step.
            Some(mut root) if !root.is_node_ready() => {
                root.connect_flags(
                    "ready",
                    &callback(self.to_gd(), deliver_early),
                    ConnectFlags::ONE_SHOT,
                );
            }
            _ => self.deliver_soon(),
        }
    }

    pub fn stop_replay(&mut self) {
        let releases = self
            .player
            .as_ref()
            .map(|player| player.holds.releasing(|_| true));
        for release in releases.unwrap_or_default() {
            if let Some(event) = self.engine_event(release) {
                send::soon(event);
            }
        }
        self.player = None;
        self.seed_hooks = None;
        self.configure();
    }

    /// Not from a replayed event's own handler, which could otherwise start the replay over for ever.
    fn deliver_soon(&self) {
        if self.player.is_some() && !hub::with(|hub| hub.is_replaying()) {
            callback(self.to_gd(), deliver_early).call_deferred(&[]);
        }
    }

    /// The event for `recorded`, which must be sent next.
    fn engine_event(&mut self, recorded: RecordedEvent) -> Option<Gd<InputEvent>> {
        let player = self.player.as_mut()?;
        let event = replayed::event(&recorded, &player.holds, &mut self.binding_counts)?;
        replayed::place(&event, &recorded, self.host.root()?.get_final_transform());
        player.holds.apply(&recorded);
        // For `--show`: a game may have no other node whose lane would show a press.
        if launch::is_under_runner()
            && self.host.has_lanes()
            && let Some(control) = pressed_control(&recorded)
        {
            self.host
                .mark(|lane| lane.note(Outcome::Ticked(control.clone())));
        }
        hub::with(|hub| hub.input.replayed.expect(Godot::id(&event), recorded));
        Some(event)
    }

    pub fn report(&mut self, desync: Desync) {
        let Desync { step, path, .. } = &desync;
        self.is_in_sync = false;
        self.first_difference = Some((*step, desync.index));
        if let Some(complaint) = &desync.complaint {
            self.host.warnings.say(complaint);
        }
        let words = format!(
            "desync: step {step}, {}",
            path.to_string().rsplit('/').next().unwrap_or_default()
        );
        self.host
            .mark(|lane| lane.note(Outcome::Fault(words.clone())));
        let [recorded, got] = [&desync.recorded, &desync.got].map(values::restore);
        let (step, path) = (*step, path.clone());
        self.emit(move |this| this.signals().desynced().emit(step, &path, &recorded, &got));
    }

    fn has_scene(&self) -> bool {
        self.host.node.get_tree().get_current_scene().is_some()
    }
}

/// What repeats the random numbers of an exact recording, from now on.
pub fn seed_hooks_for(recording: &Recording) -> Option<Rc<SeedHooks>> {
    RandomTrack::replaying(recording).map(|track| Rc::new(SeedHooks::new(track)))
}

/// Delivers the events that are due, frame by frame. The game's handlers may end the replay meanwhile.
pub fn deliver(this: &Gd<InputReplayer>) {
    let (play, mut tree) = (this.act(|replayer| replayer.plays), game::tree());
    let mut has_paused = false;
    while let Some(frame) = ask(this, play, |player, is_paused| player.next_frame(is_paused)) {
        send::replaying(frame, || {
            while let Some(recorded) = ask(this, play, |player, is_paused| {
                player.take(frame, is_paused)
            }) {
                match recorded {
                    // The nodes miss what they missed live.
                    RecordedEvent::Pause if !tree.is_paused() => {
                        has_paused = true;
                        tree.set_pause(true);
                    }
                    RecordedEvent::Resume if std::mem::take(&mut has_paused) => {
                        tree.set_pause(false)
                    }
                    // In a running game, the focus is the viewer's.
                    RecordedEvent::Focus(change) if launch::is_under_runner() => {
                        change_focus(change)
                    }
                    _ => send_event(this, recorded),
                }
            }
        });
    }
    if has_paused {
        tree.set_pause(false);
    }
    this.act(|replayer| replayer.configure());
}

/// Sends the engine's event for `recorded`. This runs the game's handlers.
pub fn send_event(this: &Gd<InputReplayer>, recorded: RecordedEvent) {
    let send = if recorded.is_lost_release() {
        send::unseen
    } else {
        send::now
    };
    if let Some(event) = this.act(|replayer| replayer.engine_event(recorded)) {
        send(&event);
    }
}

fn change_focus(change: FocusChange) {
    let (what, signal) = match change {
        FocusChange::WindowIn => (NodeNotification::WM_WINDOW_FOCUS_IN, Some("focus_entered")),
        FocusChange::WindowOut => (NodeNotification::WM_WINDOW_FOCUS_OUT, Some("focus_exited")),
        FocusChange::ApplicationIn => (NodeNotification::APPLICATION_FOCUS_IN, None),
        FocusChange::ApplicationOut => (NodeNotification::APPLICATION_FOCUS_OUT, None),
    };
    if let Some(mut root) = game::tree().get_root() {
        root.propagate_notification(what.into());
        if let Some(signal) = signal {
            root.emit_signal(signal, &[]);
        }
    }
}

/// A replay keeps the player's fingers from the scene, so a button under one would never see it lift.
fn release_screen_buttons() {
    let Some(root) = game::tree().get_root() else {
        return;
    };
    let nodes = root
        .find_children_ex("*")
        .type_("TouchScreenButton")
        .owned(false)
        .done();
    let ids: Vec<_> = nodes.iter_shared().map(|node| node.instance_id()).collect();
    let buttons = ids
        .into_iter()
        .filter_map(|id| Gd::<TouchScreenButton>::try_from_instance_id(id).ok());
    for mut button in buttons.filter(|button| button.is_pressed()) {
        // The button has no method for this, but it lets go when it is told of a pause.
        button.notify(CanvasItemNotification::PAUSED);
        button.notify(CanvasItemNotification::UNPAUSED);
    }
}

/// Asks the player of replay number `play`, if that is still under way, and tells it whether it is paused.
fn ask<R>(
    this: &Gd<InputReplayer>,
    play: u64,
    question: impl FnOnce(&mut Playback, bool) -> Option<R>,
) -> Option<R> {
    this.act(|replayer| {
        question(
            replayer
                .player
                .as_mut()
                .filter(|_| replayer.plays == play)?,
            replayer.host.is_paused(),
        )
    })
}

/// Delivers for the next step, unless that step's scene is not there to hear it yet.
fn deliver_early(this: &Gd<InputReplayer>) {
    let is_ready = this.act(|replayer| {
        let is_changing_scene =
            replayer.player.is_some() && replayer.had_scene && !replayer.has_scene();
        if is_changing_scene {
            let again = callback(this.clone(), deliver_early);
            replayer.host.node.get_tree().connect_flags(
                "scene_changed",
                &again,
                ConnectFlags::ONE_SHOT,
            );
        }
        replayer.player.is_some() && !is_changing_scene
    });
    if is_ready {
        deliver(this);
    }
}

/// Delivers what could not be delivered early, and counts the step.
fn begin_step(this: &Gd<InputReplayer>) {
    let play = this.act(|replayer| replayer.plays);
    deliver(this);
    this.act(|replayer| {
        let Some(player) = replayer.player.as_mut().filter(|_| replayer.plays == play) else {
            return;
        };
        if let Some(hooks) = &replayer.seed_hooks {
            hooks.begin_step(player.steps_begun());
        }
        let (has_work, tree) = (player.begin_step(), replayer.host.node.get_tree());
        if replayer.check.is_some() {
            alarm::at_end_of_step(tree.clone(), callback(this.clone(), check_step));
        }
        if has_work {
            // After every recorder and replayer has seen how the step ended.
            alarm::after_end_of_step(tree, callback(this.clone(), end_step));
            replayer.configure();
        }
    });
}

fn check_step(this: &Gd<InputReplayer>) {
    let due = this.act(|replayer| {
        let step = replayer.player.as_ref()?.steps_begun() - 1;
        Some((
            replayer.host.root()?,
            step,
            replayer.plays,
            replayer.check.take()?,
        ))
    });
    let Some((root, step, play, mut check)) = due else {
        return;
    };
    let mut finder = NodeFinder::new(root);
    check.read(&mut finder, step);
    let desync = (!check.is_deferred)
        .then(|| check.compare(&mut finder, step))
        .flatten();
    this.act(|replayer| {
        if replayer.plays == play {
            replayer.check = (desync.is_none() || check.collected.is_some()).then_some(check);
            if let Some(desync) = desync.filter(|_| replayer.is_in_sync) {
                replayer.report(desync);
            }
        }
    });
}

fn end_step(this: &Gd<InputReplayer>) {
    if !this.act(|replayer| replayer.player.as_ref().is_some_and(Playback::is_at_end)) {
        return deliver_early(this);
    }
    if launch::is_under_runner() {
        // The game quits next. Releases that it never got from the tester could only cause errors.
        this.act(|replayer| {
            if let Some(player) = &mut replayer.player {
                player.holds = Default::default();
            }
        });
    }
    send::replaying(u64::MAX, || this.act(InputReplayer::stop_replay));
    this.act(|replayer| replayer.emit(|this| this.signals().finished().emit()));
}

impl Observer for InputReplayer {
    fn begin_step(&mut self) {
        self.had_scene |= self.has_scene();
        let this = self.to_gd();
        self.host.then(move || begin_step(&this));
    }

    fn replace_tick(&mut self, input: u64, state: &mut TickState) {
        if let Some(player) = self.player.as_mut().filter(|_| !self.host.is_paused()) {
            player.replace_tick(input, state);
        }
    }
}

#[godot_dyn]
impl Behavior for InputReplayer {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn needs(&self) -> Needs {
        let is_playing = self.player.is_some();
        Needs {
            observes: is_playing,
            frame_ends: is_playing,
            ..Needs::default()
        }
    }

    fn configure(&mut self) {
        let (node, allows_live_input) = (&self.host.node, self.allow_live_input);
        let player = self.player.as_ref().filter(|_| self.host.is_running());
        hub::with(|hub| {
            hub.replayers
                .retain(|known| known.node.instance_id_unchecked() != node.instance_id_unchecked());
            hub.replayers.extend(player.map(|player| Replayer {
                node: node.clone(),
                allows_live_input,
                expects_pause: player.expects_pause(),
            }));
        });
    }

    fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::FrameEnd(..) => self.had_scene = self.has_scene(),
            Notice::Resumed => {
                // A pause lets the player's fingers through.
                if self.player.is_some()
                    && !self.allow_live_input
                    && hub::with(|hub| !hub.is_replaying())
                {
                    callback(self.to_gd(), |_| release_screen_buttons()).call_deferred(&[]);
                }
                self.deliver_soon();
            }
            Notice::Left => self.stop_replay(),
            _ => {}
        }
    }

    fn draw_lane(&mut self, _lane: &mut Lane) -> bool {
        true
    }

    fn as_observer(&mut self) -> Option<&mut dyn Observer> {
        Some(self)
    }
}
