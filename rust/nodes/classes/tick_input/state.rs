use super::authority::Authority;
use super::netfox::{self, Netfox};
use super::values::{self, Declarations, Kind, Values};
use crate::input::{Godot, Mode, Route, actions, hooks, hub, id_of};
use crate::node::editor::in_editor;
use crate::node::host::{EARLY, Effect};
use crate::node::names::{AnyNames, Names};
use crate::node::{Behavior, Callbacks, Host, Notice, clock};
use godot::classes::{InputEvent, InputMap};
use godot::prelude::*;
use steady_core::Vec2;
use steady_core::action::{Devices, Moment};
use steady_core::tick::{ActionState, Gathering, Sampling, StateError, TickState, round_deadzone};
use steady_core::timeline::Lane;

pub const PHYSICS: i32 = 0;
pub const NETFOX: i32 = 1;
pub const MANUAL: i32 = 2;

pub struct State {
    pub names: Names,
    pub values: Values,
    pub tick_source: i32,
    pub sampling: i32,
    pub buffer_time: f64,
    pub devices: Devices,
    pub enabled: bool,
    pub current: TickState,
    /// Whether `current` is this node's own tick, and not one that was written.
    is_own_tick: bool,
    /// Whether this peer was the authority when that was last asked.
    is_ours: bool,
    gathered_devices: Devices,
    lists_project: bool,
    gathering: Gathering<Godot>,
    authority: Authority,
    pub netfox: Netfox,
    gathering_signal: StringName,
    /// Whether that signal is being emitted.
    is_asking: bool,
    host: Host,
}

impl State {
    pub fn new(base: &Base<Node>) -> Self {
        Self {
            names: Names::new(&[]),
            values: Values::default(),
            tick_source: PHYSICS,
            sampling: Sampling::Mean as i32,
            buffer_time: 0.5,
            devices: Devices::default(),
            enabled: true,
            current: TickState::new(&[""; 0]),
            is_own_tick: false,
            is_ours: true,
            gathered_devices: Devices::default(),
            lists_project: false,
            gathering: Gathering::default(),
            authority: Authority::default(),
            netfox: Netfox::default(),
            gathering_signal: "gathering".into(),
            is_asking: false,
            host: Host::new(base, EARLY),
        }
    }

    /// `is_step_start` says that the engine has just begun a step, so that no script has touched `Input`.
    pub fn advance(&mut self, delta: f64, is_step_start: bool) {
        if self.host.warnings.is_amount("advance()'s delta", delta) && self.tick_source == PHYSICS {
            self.begin_tick(is_step_start);
        }
    }

    /// Makes a tick, after the handlers of `gathering` if there are any.
    pub fn begin_tick(&mut self, is_step_start: bool) {
        if (!self.host.is_running() && in_editor())
            || self.is_asking
            || !self.check_authority(is_step_start)
        {
            return;
        }
        if !self.host.node.has_connections(&self.gathering_signal) {
            return self.tick(is_step_start);
        }
        self.is_asking = true;
        // One effect, as a handler's first call into the node would run a second.
        self.host.then(Effect::Run(|this| {
            this.act(|state: &mut Self| state.host.emit("gathering"));
            this.act(|state: &mut Self| {
                state.is_asking = false;
                if state.host.is_alive() && state.check_authority(false) {
                    state.tick(false);
                }
            });
        }));
    }

    fn tick(&mut self, is_step_start: bool) {
        self.declared_tick();
        self.follow_names();
        if self.enabled && !self.host.is_paused() {
            let start = hub::with(|hub| hub.step).filter(|_| is_step_start);
            let now = start.unwrap_or_else(clock::now);
            match start {
                Some(_) => self.gathering.listener.poll_once(now),
                None => self.gathering.listener.poll(),
            }
            self.gathering.listener.advance();
            // In a physics step the engine does not yet tell the frame's length, so that of the frame before stands in.
            self.gathering
                .sample(now.frame, || self.host.node.get_process_delta_time());
            self.gathering.tick(&mut self.current);
        } else {
            self.gathering.restart();
            self.current.clear();
            self.values.next.drop_deltas();
        }
        self.values.next.tick(&mut self.current);
        self.is_own_tick = true;
        let id = id_of(&self.host.node);
        hooks::observe(|observer| observer.replace_tick(id, &mut self.current));
        hooks::observe(|observer| observer.see_tick(id, &self.current));
        self.host
            .mark(|lane| self.gathering.mark_presses(&self.current, lane));
        self.host.emit("ticked");
    }

    /// The action in this tick, if it is gathered.
    pub fn listed_action(&self, action: &StringName) -> Option<ActionState> {
        Some(
            self.current
                .action(self.gathering.listener.index_of(action)?),
        )
    }

    /// The action in this tick. One that is not gathered is at rest, with a warning.
    pub fn action(&mut self, action: &StringName) -> ActionState {
        if let Some(state) = self.listed_action(action) {
            return state;
        }
        self.follow_names();
        if self.lists_project && actions::exists(action) && !actions::is_built_in(action) {
            self.configure();
        }
        self.listed_action(action).unwrap_or_else(|| {
            self.host.warnings.once(&format!("action {action}"), || {
                format!("The action \"{action}\" is not gathered. Add it to the Input Map, and to actions unless that is empty.")
            });
            ActionState::default()
        })
    }

    pub fn vector(&mut self, actions: [StringName; 4], deadzone: f32) -> Vec2 {
        let [left, right, up, down] = actions
            .each_ref()
            .map(|action| self.action(action).level.raw);
        let deadzone = if deadzone >= 0.0 {
            deadzone
        } else {
            let known = actions.iter().filter(|action| actions::exists(action));
            known
                .map(|action| InputMap::singleton().action_get_deadzone(action))
                .sum::<f32>()
                / 4.0
        };
        round_deadzone(Vec2::new(right - left, down - up), deadzone)
    }

    pub fn set_actions(&mut self, actions: AnyNames) {
        self.names.set(&mut self.host.warnings, "actions", actions);
        self.follow_names();
    }

    pub fn declare(&mut self, kind: Kind, declarations: &Declarations) {
        self.values.replace(kind, declarations);
        self.redeclare();
    }

    /// The tick, laid out for declarations that a script may just have changed in place.
    pub fn declared_tick(&mut self) -> &TickState {
        if self.values.is_lent() {
            self.redeclare();
        }
        &self.current
    }

    pub fn give(&mut self, kind: Kind, name: &StringName, given: &Variant) {
        let gathers = kind == Kind::Value
            || (self.check_authority(false) && self.enabled && !self.host.is_paused());
        if let Some(index) = self.slot_of(name) {
            self.values
                .give(kind, index, given, &mut self.host.warnings);
        }
        if !gathers {
            self.values.next.drop_deltas();
        }
    }

    pub fn value(&mut self, name: &StringName) -> Variant {
        let value = self.slot_of(name).map(|index| self.current.value(index));
        value.map(values::to_variant).unwrap_or_default()
    }

    pub fn load(
        &mut self,
        bytes: &[u8],
        read: fn(&mut TickState, &[u8]) -> Result<(), StateError>,
    ) {
        self.declared_tick();
        self.is_own_tick = false;
        let loaded = read(&mut self.current, bytes).or_else(|_| {
            // This peer's own lists may have changed unseen.
            self.list_actions();
            self.values.declare(&mut self.current);
            read(&mut self.current, bytes)
        });
        if let Err(error) = loaded {
            self.host.warnings.once("state", || {
                format!(
                    "A state was refused, and its tick is neutral: {error}. Give every peer the \
                     same actions in the same order, and the same values and deltas."
                )
            });
        }
    }

    fn redeclare(&mut self) {
        self.values.declare(&mut self.current);
        self.host.review();
    }

    /// The index of a value or delta, or else a warning.
    fn slot_of(&mut self, name: &StringName) -> Option<usize> {
        self.declared_tick();
        let index = self.values.index_of(name).or_else(|| {
            self.values.declare(&mut self.current);
            self.values.index_of(name)
        });
        if index.is_none() {
            self.host.warnings.once(&format!("value {name}"), || {
                format!("\"{name}\" is not declared. Add it to values or deltas, with a default.")
            });
        }
        index
    }

    /// Scripts share the array, and may change it in place.
    fn follow_names(&mut self) {
        if self.names.has_changed()
            || (!self.lists_project && self.gathering.listener.names().len() == 0)
        {
            <dyn Behavior>::reconfigure(self);
        }
    }

    fn list_actions(&mut self) {
        let mut listed = self.names.to_vec();
        self.lists_project = listed.is_empty();
        if self.lists_project && !in_editor() {
            listed = actions::of_project();
        }
        let mode = match self.enabled && self.host.is_running() {
            true if self.devices.device == Devices::ANY => Mode::Polling,
            true => Mode::BeforeUi,
            false => Mode::Fed,
        };
        self.gathering
            .configure(&listed, self.devices, mode, &mut self.current);
    }

    /// Only the authority gathers, and it starts afresh.
    fn check_authority(&mut self, is_step_start: bool) -> bool {
        // The engine answers only the main thread.
        if !hub::with(|hub| hub.hooks.is_installed()) {
            return self.is_ours;
        }
        let is_ours = self.authority.is_ours(&self.host.node, is_step_start);
        if std::mem::replace(&mut self.is_ours, is_ours) != is_ours {
            self.gathering.restart();
            self.stop_ticking();
        }
        is_ours
    }

    /// Otherwise its last tick, presses and all, would stand for every later one.
    fn stop_ticking(&mut self) {
        self.values.next.drop_deltas();
        if self.is_own_tick {
            self.current.clear();
        }
    }

    fn end_frame(&mut self, now: Moment, length: f64) {
        self.netfox.link(&self.host, self.tick_source == NETFOX);
        let has_ticked = self.gathering.has_sampled(now.frame);
        if has_ticked || self.check_authority(false) {
            self.follow_names();
            if !has_ticked {
                self.gathering.listener.poll_once(now);
                self.gathering.sample(now.frame, || length);
            }
            self.gathering.gatherer.end_frame(length, self.buffer_time);
        }
    }
}

impl Behavior for State {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn hear(&mut self, event: &Gd<InputEvent>, route: Route) {
        if !self.enabled || !(self.is_ours || self.check_authority(false)) {
            return;
        }
        if route == Route::Feed {
            self.follow_names();
        }
        let heard = self.gathering.listener.hear(event, route);
        if heard.lacks_action {
            self.host.review();
        }
        if self.devices.has_keyboard() {
            self.gathering.gatherer.move_mouse(heard.motion);
        }
        let is_unlisted = heard.is_stroke && !self.gathering.listener.has_edges();
        self.gathering.take_edges();
        if is_unlisted && self.lists_project && event.is_pressed() && !event.is_echo() {
            // The project may have gained an action, and this may be its first press.
            let former = Vec::from_iter(self.gathering.listener.names().cloned());
            self.list_actions();
            self.gathering.press_new(&former, event);
        }
    }

    fn physics_process(&mut self, delta: f64) {
        self.advance(delta, true);
    }

    fn callbacks(&self) -> Callbacks {
        Callbacks {
            input: self.enabled,
            polls: self.devices.device == Devices::ANY,
            physics: self.tick_source == PHYSICS,
            hub: self.enabled,
            ..Callbacks::default()
        }
    }

    fn configure(&mut self) {
        self.gathering.sampling = [Sampling::Mean, Sampling::Latest][self.sampling as usize];
        self.list_actions();
        if !self.enabled
            || std::mem::replace(&mut self.gathered_devices, self.devices) != self.devices
        {
            self.gathering.restart();
        }
        if !self.enabled {
            self.stop_ticking();
        }
        self.netfox.link(
            &self.host,
            self.tick_source == NETFOX && self.host.is_running(),
        );
    }

    fn notice(&mut self, notice: Notice) {
        match notice {
            // A step is the only place where `Input` shows a press that is over again.
            Notice::Step(step) if self.tick_source != PHYSICS && self.is_ours => {
                self.gathering.listener.poll_once(step.now);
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
        let needs_netfox = self.tick_source == NETFOX;
        missing
            .chain(netfox::problem(&self.host.node).filter(|_| needs_netfox))
            .chain(self.values.problems())
            .collect()
    }

    fn unused(&self) -> Vec<&'static str> {
        Vec::from_iter((self.devices.device < 0).then_some("with_keyboard"))
    }

    fn look(&mut self, _lane: &mut Lane) -> bool {
        true
    }
}
