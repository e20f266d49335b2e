//! Brings events, polls and frames to the core's `Gathering`, and makes the ticks.

use super::values::Kind;
use super::{TickInput, netfox};
use crate::game::in_editor;
use crate::input::{Mode, Route, actions, id_of};
use crate::node::subscribers::{Topic, observe};
use crate::node::{Act, Behavior, Host, Needs, Notice};
use godot::classes::{Engine, InputEvent, Script};
use godot::prelude::*;
use steady_core::action::{Devices, EngineTime};
use steady_core::tick::{Sampling, StateError, TickState};
use steady_core::timeline::Lane;

impl TickInput {
    /// For `tick()` and `advance()`. The script may have changed `actions` in place since the hub last looked.
    pub(super) fn tick_for_script(&mut self) {
        if !in_editor() {
            self.follow_names();
            self.begin_tick();
        }
    }

    /// Makes a tick, after the handlers of `gathering` if there are any.
    pub(super) fn begin_tick(&mut self) {
        if self.is_emitting_gathering || !self.check_authority() {
            return;
        }
        if !self.host.node.has_connections(&self.gathering_signal) {
            return self.make_tick();
        }
        self.is_emitting_gathering = true;
        let this = self.to_gd();
        // The tick is no effect of its own: a handler's first call into the node would run that.
        let emit_and_tick = move |emit: Box<dyn FnOnce()>| {
            emit();
            this.act(|input| {
                input.is_emitting_gathering = false;
                if input.check_authority() {
                    input.follow_names();
                    input.make_tick();
                }
            });
        };
        self.emit_inside(|this| this.signals().gathering().emit(), emit_and_tick);
    }

    fn make_tick(&mut self) {
        self.follow_declarations();
        if self.enabled && !self.host.is_paused() {
            self.gathering.listener.poll();
            self.gathering.listener.advance();
            // In a physics step the engine does not yet tell the frame's length, so that of the frame before stands in.
            let frame = Engine::singleton().get_process_frames();
            self.gathering
                .sample(frame, || self.host.node.get_process_delta_time());
            self.gathering.tick(&mut self.current);
        } else {
            self.gathering.restart();
            self.current.clear();
            self.declared.next.drop_deltas();
        }
        self.declared.next.tick(&mut self.current);
        self.is_written_by_script = false;
        let id = id_of(&self.host.node);
        observe(|observer| observer.replace_tick(id, &mut self.current));
        observe(|observer| observer.see_tick(id, &self.current));
        self.host
            .mark(|lane| self.gathering.mark_presses(&self.current, lane));
        if self.send_to_server {
            self.send_tick();
        }
        if self.host.node.has_connections(&self.ticked_signal) {
            self.emit(|this| this.signals().ticked().emit());
        }
    }

    /// Whether the hub hands it the events, so that it also gets those which another `_input` takes.
    /// The hub sees only the root viewport, and a script's own `_input` may leave events out on purpose.
    pub(super) fn hears_from_hub(&self) -> bool {
        self.device == Devices::ANY && self.is_in_root_viewport && !self.host.scripted().input
    }

    /// Whether an event of that topic can change the next tick.
    pub(super) fn needs_event(&self, topic: Topic) -> bool {
        self.enabled
            && match topic {
                Topic::MouseMotion => self.devices().has_keyboard(),
                Topic::OtherPresses => self.lists_project,
                _ => true,
            }
    }

    pub(super) fn hear(&mut self, event: &Gd<InputEvent>, route: Route) {
        if !self.enabled || !(self.authority.is_ours || self.check_authority()) {
            return;
        }
        if route == Route::Feed {
            self.follow_names();
        }
        let heard = self.gathering.listener.hear(event, route);
        if heard.lacks_action {
            self.host.review();
        }
        if self.devices().has_keyboard() {
            self.gathering.gatherer.move_mouse(heard.motion);
        }
        let is_unlisted = heard.is_stroke && !self.gathering.listener.has_edges();
        self.gathering.take_edges();
        if is_unlisted && self.lists_project && event.is_pressed() && !event.is_echo() {
            // The project may have gained an action, and this may be its first press.
            let former: Vec<_> = self.gathering.listener.names().cloned().collect();
            self.list_actions();
            self.gathering.press_new(&former, event);
        }
    }

    /// Lays the tick out anew if a script may have changed `values` or `deltas` in place.
    pub(super) fn follow_declarations(&mut self) {
        if self.declared.is_shared() {
            self.redeclare();
        }
    }

    pub(super) fn give(&mut self, kind: Kind, name: &StringName, given: &Variant) {
        let gathers = kind == Kind::Value
            || (self.check_authority() && self.enabled && !self.host.is_paused());
        if let Some(index) = self.slot_of(name) {
            self.declared.give(kind, index, given, &self.host.warnings);
        }
        if !gathers {
            self.declared.next.drop_deltas();
        }
    }

    pub fn load(
        &mut self,
        bytes: &[u8],
        read: fn(&mut TickState, &[u8]) -> Result<(), StateError>,
    ) {
        self.follow_declarations();
        self.is_written_by_script = true;
        let loaded = read(&mut self.current, bytes).or_else(|_| {
            self.lay_out_anew();
            read(&mut self.current, bytes)
        });
        if let Err(error) = loaded {
            self.host.warnings.once("state", || {
                format!(
                    "A state was refused, so nothing is pressed in this tick: {error}. Give every peer the \
                     same actions in the same order, and the same values and deltas."
                )
            });
        }
    }

    /// For a state that does not fit: the Input Map or the declarations may have changed since they were read.
    pub(super) fn lay_out_anew(&mut self) {
        self.list_actions();
        self.declared.declare(&mut self.current);
    }

    pub(super) fn redeclare(&mut self) {
        self.declared.declare(&mut self.current);
        self.host.review();
    }

    /// The index of a value or delta, or else a warning.
    fn slot_of(&mut self, name: &StringName) -> Option<usize> {
        self.follow_declarations();
        let index = self.declared.index_of(name).or_else(|| {
            self.declared.declare(&mut self.current);
            self.declared.index_of(name)
        });
        if index.is_none() {
            self.warn_of_undeclared(name);
        }
        index
    }

    /// Lists the actions anew if a script has changed `actions` in place.
    pub(super) fn follow_names(&mut self) {
        if self.names.has_changed()
            || (!self.lists_project && self.gathering.listener.names().len() == 0)
        {
            self.reconfigure();
        }
    }

    fn list_actions(&mut self) {
        let mut listed = self.names.to_vec();
        self.lists_project = listed.is_empty();
        if self.lists_project && !in_editor() {
            listed = actions::of_project();
        }
        let mode = if !self.enabled || !self.host.is_running() {
            Mode::Fed
        } else if self.device == Devices::ANY {
            Mode::PollingExceptTyping
        } else {
            Mode::BeforeUi
        };
        self.gathering
            .configure(&listed, self.devices(), mode, &mut self.current);
    }

    /// Whether this peer gathers. When the authority changes, gathering starts afresh.
    pub(super) fn check_authority(&mut self) -> bool {
        if self.authority.check(&self.host.node) {
            self.gathering.restart();
            self.stop_ticking();
        }
        self.authority.is_ours
    }

    fn devices(&self) -> Devices {
        Devices {
            device: self.device,
            with_keyboard: self.with_keyboard,
        }
    }

    /// The problem, if a script has replaced `_input` and has no `feed`. Only polling is left then, which
    /// looks as if it works. An export may have no source to look at, and then gets no warning.
    fn unfed_input_problem(&self) -> Option<String> {
        let script = self
            .host
            .node
            .get_script()
            .filter(|_| self.host.scripted().input);
        let scripts = std::iter::successors(script, |script: &Gd<Script>| script.get_base_script());
        let sources: String = scripts
            .map(|script| script.get_source_code().to_string())
            .collect();
        let problem = "Its script defines _input, which replaces the node's own, so mouse motion and \
            quick taps are lost. Call feed(event) in that _input.";
        (!sources.is_empty() && !sources.contains("feed")).then(|| problem.to_owned())
    }

    /// Makes the last tick neutral. Otherwise its presses would be read again in every later tick.
    fn stop_ticking(&mut self) {
        self.declared.next.drop_deltas();
        if !self.is_written_by_script {
            self.current.clear();
        }
    }

    fn end_frame(&mut self, now: EngineTime, length: f64) {
        self.netfox
            .link(&self.host.node, self.tick_source == Self::TICK_NETFOX);
        let has_ticked = self.gathering.has_sampled(now.frame);
        if has_ticked || self.check_authority() {
            if !has_ticked {
                self.gathering.listener.poll();
                self.gathering.sample(now.frame, || length);
            }
            self.gathering.gatherer.end_frame(length, self.buffer_time);
        }
    }
}

#[godot_dyn]
impl Behavior for TickInput {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn needs(&self) -> Needs {
        let needs_from_hub = |topic| self.hears_from_hub() && self.needs_event(topic);
        Needs {
            physics: self.tick_source == Self::TICK_PHYSICS,
            step_starts: self.enabled && self.tick_source != Self::TICK_PHYSICS,
            frame_ends: self.enabled,
            action_events: needs_from_hub(Topic::ActionEvents),
            mouse_motion: needs_from_hub(Topic::MouseMotion),
            other_presses: needs_from_hub(Topic::OtherPresses),
            ..Needs::default()
        }
    }

    fn hear_early(&mut self, event: &Gd<InputEvent>) {
        if self.host.node.is_processing_input() {
            self.hear(event, Route::Input);
        }
    }

    fn configure(&mut self) {
        self.gathering.sampling = [Sampling::Mean, Sampling::Latest][self.sampling as usize];
        self.list_actions();
        let root = self.host.root().map(Gd::upcast);
        self.is_in_root_viewport = self.host.node.get_viewport() == root;
        let devices = self.devices();
        if !self.enabled || std::mem::replace(&mut self.gathered_devices, devices) != devices {
            self.gathering.restart();
        }
        if !self.enabled {
            self.stop_ticking();
        }
        self.netfox.link(
            &self.host.node,
            self.tick_source == Self::TICK_NETFOX && self.host.is_running(),
        );
    }

    fn notice(&mut self, notice: Notice) {
        match notice {
            // A step is the only place where `Input` shows a press that is over again.
            Notice::Step if self.authority.is_ours => {
                self.gathering.listener.poll();
                self.gathering.take_edges();
            }
            Notice::FrameEnd(now, length) => self.end_frame(now, length),
            Notice::Paused | Notice::Left => self.stop_ticking(),
            Notice::Resumed => {
                self.gathering.listener.resume();
                self.gathering.take_edges();
            }
            _ => {}
        }
    }

    fn problems(&self) -> Vec<String> {
        let listed = self.names.to_vec();
        let missing = listed
            .iter()
            .filter_map(|action| actions::missing("actions", action));
        let needs_netfox = self.tick_source == Self::TICK_NETFOX;
        missing
            .chain(netfox::problem(&self.host.node).filter(|_| needs_netfox))
            .chain(self.declared.problems())
            .chain(self.unfed_input_problem())
            .collect()
    }

    fn unused(&self) -> Vec<&'static str> {
        if self.device < 0 {
            vec!["with_keyboard"]
        } else {
            Vec::new()
        }
    }

    fn draw_lane(&mut self, _lane: &mut Lane) -> bool {
        true
    }
}
