//! When a replay's events are delivered.

use super::alarm;
use super::check::{Check, Desync};
use crate::classes::input_recording::{fits_project, values};
use crate::input::hooks::Observer;
use crate::input::hub::{self, Replayer};
use crate::input::{Godot, replayed, send};
use crate::node::host::{Effect, FIRST};
use crate::node::warnings::describe;
use crate::node::{Behavior, Callbacks, Handle, Host, Notice, clock};
use godot::classes::InputEvent;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use std::sync::Arc;
use steady_core::input::Engine;
use steady_core::recording::{Event, Player, Recording};
use steady_core::tick::TickState;
use steady_core::timeline::{Lane, Outcome};

pub struct State {
    pub allow_live_input: bool,
    pub player: Option<Player>,
    pub is_in_sync: bool,
    /// There while a step may have something to compare or to collect.
    pub check: Option<Check>,
    /// Tells one replay from the next.
    plays: u64,
    /// Whether the tree has had a current scene in this frame.
    had_scene: bool,
    host: Host,
}

impl State {
    pub fn new(base: &Base<Node>) -> Self {
        Self {
            allow_live_input: false,
            player: None,
            is_in_sync: true,
            check: None,
            plays: 0,
            had_scene: false,
            host: Host::new(base, FIRST),
        }
    }

    pub fn play(&mut self, recording: Option<Arc<Recording>>) {
        self.host.warnings.require(
            recording.is_some(),
            "play()'s recording",
            "an InputRecording, not null",
        );
        let Some(recording) = recording else {
            return;
        };
        if let Err(cause) = fits_project(&recording) {
            return godot_error!(
                "{}: cannot play the recording: {cause}.",
                describe(&self.host.node)
            );
        }
        self.stop();
        if !self.host.is_running_for("play()") {
            return;
        }
        (self.is_in_sync, self.check) = (true, Check::of(&recording));
        (self.player, self.plays) = (
            Some(Player::new(recording, clock::now().step)),
            self.plays + 1,
        );
        self.configure();
        hub::with(|hub| hub.input.held.forget_turns());
        // Not at once, as the caller may be handling an event or still setting the scene up.
        match self.host.root() {
            // In the first frame, nothing deferred runs before the first step.
            Some(mut root) if !root.is_node_ready() => {
                root.connect_flags(
                    "ready",
                    &self.host.callable(deliver_early),
                    ConnectFlags::ONE_SHOT,
                );
            }
            _ => self.deliver_soon(),
        }
    }

    pub fn stop(&mut self) {
        let releases = self
            .player
            .as_ref()
            .map(|player| player.holds.releasing(|_| true));
        releases
            .into_iter()
            .flatten()
            .filter_map(|release| self.engine_event(release))
            .for_each(send::soon);
        self.player = None;
        self.configure();
    }

    /// Not from a replayed event's own handler, which could otherwise start the replay over for ever.
    fn deliver_soon(&self) {
        if self.player.is_some() && !hub::with(|hub| hub.is_replaying()) {
            self.host.defer(deliver_early);
        }
    }

    /// The event for `recorded`, which must be sent next.
    fn engine_event(&mut self, recorded: Event) -> Option<Gd<InputEvent>> {
        let player = self.player.as_mut()?;
        let event = replayed::event(&recorded, &player.holds)?;
        replayed::place(&event, &recorded, self.host.root()?.get_final_transform());
        player.holds.apply(&recorded);
        hub::with(|hub| hub.input.replayed.expect(Godot::id(&event), recorded));
        Some(event)
    }

    fn report(&mut self, desync: Desync) {
        let Desync { step, path, .. } = &desync;
        self.is_in_sync = false;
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
        self.host.emit_with("desynced", || {
            [step.to_variant(), path.to_variant(), recorded, got]
        });
    }

    fn has_scene(&self) -> bool {
        self.host.node.get_tree().get_current_scene().is_some()
    }
}

/// Delivers the events that are due, frame by frame. The game's handlers may end the replay meanwhile.
pub fn deliver(this: &Handle) {
    let (play, mut tree) = this.act(|state: &mut State| (state.plays, state.host.node.get_tree()));
    let mut has_paused = false;
    while let Some(frame) = ask(this, play, |player, is_paused| player.next_frame(is_paused)) {
        send::replaying(frame, || {
            while let Some(recorded) = ask(this, play, |player, is_paused| {
                player.take(frame, is_paused)
            }) {
                match recorded {
                    // The nodes miss what they missed live.
                    Event::Pause if !tree.is_paused() => {
                        has_paused = true;
                        tree.set_pause(true);
                    }
                    Event::Resume if std::mem::take(&mut has_paused) => tree.set_pause(false),
                    _ => this
                        .act(|state: &mut State| state.engine_event(recorded))
                        .iter()
                        .for_each(send::now),
                }
            }
        });
    }
    if has_paused {
        tree.set_pause(false);
    }
    this.act(|state: &mut State| state.configure());
}

/// Asks the player of replay number `play`, if that is still under way, and tells it whether it is paused.
fn ask<R>(
    this: &Handle,
    play: u64,
    question: impl FnOnce(&mut Player, bool) -> Option<R>,
) -> Option<R> {
    this.act(|state: &mut State| {
        question(
            state.player.as_mut().filter(|_| state.plays == play)?,
            state.host.is_paused(),
        )
    })
}

/// Delivers for the next step, unless that step's scene is not there to hear it yet.
fn deliver_early(this: &Handle) {
    let is_ready = this.act(|state: &mut State| {
        let is_changing_scene = state.player.is_some() && state.had_scene && !state.has_scene();
        if is_changing_scene {
            let again = state.host.callable(deliver_early);
            state.host.node.get_tree().connect_flags(
                "scene_changed",
                &again,
                ConnectFlags::ONE_SHOT,
            );
        }
        state.player.is_some() && !is_changing_scene
    });
    if is_ready {
        deliver(this);
    }
}

/// Delivers what could not be delivered early, and counts the step.
fn begin_step(this: &Handle) {
    let play = this.act(|state: &mut State| state.plays);
    deliver(this);
    this.act(|state: &mut State| {
        let Some(player) = state.player.as_mut().filter(|_| state.plays == play) else {
            return;
        };
        let (has_work, tree) = (player.begin_step(), state.host.node.get_tree());
        if state.check.is_some() {
            alarm::at_end_of_step(tree.clone(), state.host.callable(check_step));
        }
        if has_work {
            // After every recorder and replayer has seen how the step ended.
            alarm::after_end_of_step(tree, state.host.callable(end_step));
            state.configure();
        }
    });
}

fn check_step(this: &Handle) {
    let due = this.act(|state: &mut State| {
        let step = state.player.as_ref()?.steps_begun() - 1;
        Some((state.host.root()?, step, state.plays, state.check.take()?))
    });
    let Some((root, step, play, mut check)) = due else {
        return;
    };
    let desync = check.look(&root, step);
    this.act(|state: &mut State| {
        if state.plays == play {
            state.check = (desync.is_none() || check.collected.is_some()).then_some(check);
            if let Some(desync) = desync.filter(|_| state.is_in_sync) {
                state.report(desync);
            }
        }
    });
}

fn end_step(this: &Handle) {
    if !this.act(|state: &mut State| state.player.as_ref().is_some_and(Player::is_at_end)) {
        return deliver_early(this);
    }
    send::replaying(u64::MAX, || this.act(State::stop));
    this.act(|state: &mut State| state.host.emit("finished"));
}

impl Observer for State {
    fn begin_step(&mut self) {
        self.had_scene |= self.has_scene();
        self.host.then(Effect::Run(begin_step));
    }

    fn replace_tick(&mut self, input: u64, state: &mut TickState) {
        if let Some(player) = self.player.as_mut().filter(|_| !self.host.is_paused()) {
            player.replace_tick(input, state);
        }
    }
}

impl Behavior for State {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn callbacks(&self) -> Callbacks {
        let is_playing = self.player.is_some();
        Callbacks {
            observes: is_playing,
            hub: is_playing,
            ..Callbacks::default()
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
            Notice::Resumed => self.deliver_soon(),
            Notice::Left => self.stop(),
            _ => {}
        }
    }

    fn look(&mut self, _lane: &mut Lane) -> bool {
        true
    }

    fn as_observer(&mut self) -> Option<&mut dyn Observer> {
        Some(self)
    }
}
