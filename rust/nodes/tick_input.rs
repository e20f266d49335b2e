mod authority;
mod gathering;
mod netfox;

use crate::support::editor::in_editor;
use crate::support::host::{Callbacks, EARLY, Host, Hosted, emit};
use crate::support::names::{self, AnyNames, Names};
use crate::support::pointer::to_engine;
use crate::support::route::{HeardOnce, Route};
use crate::support::{actions, axes, device, playback};
use authority::Authority;
use gathering::Gathering;
use godot::classes::notify::NodeNotification;
use godot::classes::{InputEvent, InputMap};
use godot::prelude::*;
use netfox::Netfox;
use steady_core::Vec2;
use steady_core::tick::{ActionState, TickState, round_deadzone};

/// Gathers input between the ticks of a fixed or network loop.
///
/// Such a loop runs no tick in some frames and several in others, so polling `Input` misses presses
/// and repeats them. Ask this node in its place, and each press is true for exactly one tick:
///
/// ```gdscript
/// velocity.x = $TickInput.get_axis(&"left", &"right") * SPEED
/// if $TickInput.is_action_just_pressed(&"jump"):
///     jump()
/// ```
///
/// It listens in `_input`, so like `Input` it also sees what the UI handles. A script that extends it
/// and defines `_input` or `_physics_process` calls `feed(event)` or `advance(delta)` in place of `super`.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct TickInput {
    /// The actions to gather, the same on every peer. Empty means the project's own, sorted by name.
    #[export]
    #[var(get, set, hint = TYPE_STRING, hint_string = names::HINT)]
    actions: PhantomVar<AnyNames>,

    /// What calls `tick()`: one of the `TICK_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Physics,Netfox,Manual")]
    tick_source: i32,

    /// Presses that have waited longer than this for a tick are dropped. 0 means never.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.5)]
    buffer_time: f64,

    /// Whose input counts: `DEVICE_ANY`, `DEVICE_KEYBOARD_MOUSE`, or a pad's number.
    #[export]
    #[var(set, hint = ENUM, hint_string = device::HINT)]
    #[init(val = device::ANY)]
    device: i32,

    /// While it is off, as when a chat box is open, ticks are neutral.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,

    /// This tick's whole input: 8 bytes, and 3 for each action. Send it to other peers, and write it
    /// to replay a tick. Empty is neutral. Writing it does not disturb gathering.
    #[var(get, set)]
    state: PhantomVar<PackedByteArray>,

    #[init(val = Names::new(&[]))]
    names: Names,
    lists_project: bool,
    #[init(val = TickState::new(&[""; 0]))]
    current: TickState,
    gathering: Gathering,
    heard: HeardOnce,
    authority: Authority,
    netfox: Netfox,
    #[init(val = Host::new(&base, EARLY).ending_frames())]
    host: Host,
    base: Base<Node>,
}

#[godot_api]
impl TickInput {
    /// Tick at the start of each physics step, before any reader.
    #[constant]
    const TICK_PHYSICS: i32 = 0;
    /// Tick before each tick of netfox's `NetworkTime`.
    #[constant]
    const TICK_NETFOX: i32 = 1;
    /// You call `tick()`.
    #[constant]
    const TICK_MANUAL: i32 = 2;
    /// Listen to every device.
    #[constant]
    const DEVICE_ANY: i32 = device::ANY;
    /// Listen to the keyboard and mouse, and to no pad.
    #[constant]
    const DEVICE_KEYBOARD_MOUSE: i32 = device::KEYBOARD_MOUSE;

    /// `tick()` has made a new `state`.
    #[signal]
    fn ticked();

    /// Turns what was gathered into this tick's input. On a peer that is not the node's multiplayer
    /// authority it does nothing.
    #[func]
    fn tick(&mut self) {
        if in_editor() || !self.authority.is_ours(&self.host.node) {
            return self.gathering.stop();
        }
        self.list_actions(false);
        if self.enabled {
            self.gathering
                .tick(&self.host, self.device, &mut self.current);
        } else {
            self.current.clear();
        }
        playback::pass_tick(self.host.node.instance_id(), &mut self.current);
        emit!(self, ticked);
    }

    /// The action's mean strength since the last tick, from 0 to 1.
    #[func]
    fn get_action_strength(&mut self, action: StringName) -> f32 {
        self.action(&action, true).level.strength
    }

    /// Like `get_action_strength()`, without the deadzone.
    #[func]
    fn get_action_raw_strength(&mut self, action: StringName) -> f32 {
        self.action(&action, true).level.raw
    }

    /// The strength of `positive_action` less that of `negative_action`.
    #[func]
    fn get_axis(&mut self, negative_action: StringName, positive_action: StringName) -> f32 {
        self.get_action_strength(positive_action) - self.get_action_strength(negative_action)
    }

    /// A direction, at most 1 long, with a round deadzone. A negative `deadzone` means the mean of
    /// the four actions' own.
    #[func]
    fn get_vector(
        &mut self,
        negative_x: StringName,
        positive_x: StringName,
        negative_y: StringName,
        positive_y: StringName,
        #[opt(default = -1.0)] deadzone: f32,
    ) -> Vector2 {
        let actions = [negative_x, positive_x, negative_y, positive_y];
        let [left, right, up, down] = actions
            .each_ref()
            .map(|action| self.action(action, true).level.raw);
        let deadzone = if deadzone >= 0.0 {
            deadzone
        } else {
            let known = actions.iter().filter(|action| actions::exists(action));
            known
                .map(|action| InputMap::singleton().action_get_deadzone(action))
                .sum::<f32>()
                / 4.0
        };
        to_engine(round_deadzone(Vec2::new(right - left, down - up), deadzone))
    }

    /// Whether the action is down in this tick. A tap between two ticks is down for one.
    #[func]
    fn is_action_pressed(&mut self, action: StringName) -> bool {
        self.action(&action, true).is_pressed()
    }

    /// Whether this tick has a press. Two presses between ticks arrive on two ticks in a row.
    #[func]
    fn is_action_just_pressed(&mut self, action: StringName) -> bool {
        self.action(&action, true).just_pressed
    }

    /// Whether this tick has a release.
    #[func]
    fn is_action_just_released(&mut self, action: StringName) -> bool {
        self.action(&action, true).just_released
    }

    /// How far the mouse moved, in screen pixels. Each pixel is delivered once.
    #[func]
    fn get_mouse_motion(&self) -> Vector2 {
        to_engine(self.current.motion())
    }

    /// Takes presses, releases and mouse motion out of `state`. Call it on a predicted tick, which
    /// repeats the last state, so that they do not happen twice.
    #[func]
    fn clear_edges(&mut self) {
        self.current.clear_edges();
    }

    /// Hands it an event. One that it has also heard by itself counts once.
    #[func]
    fn feed(&mut self, event: Option<Gd<InputEvent>>) {
        if let Some(event) = self.host.warnings.fed(event) {
            self.hear(event, Route::Feed);
        }
    }

    /// Does the work of a physics step: with `TICK_PHYSICS` that is `tick()`, and otherwise nothing.
    #[func]
    fn advance(&mut self, delta: f64) {
        if self.host.warnings.is_amount("advance()'s delta", delta)
            && self.tick_source == Self::TICK_PHYSICS
        {
            self.tick();
        }
    }

    #[func]
    fn get_actions(&self) -> AnyNames {
        self.names.get()
    }

    #[func]
    fn set_actions(&mut self, actions: AnyNames) {
        self.names.set(&mut self.host.warnings, "actions", actions);
        self.list_actions(false);
    }

    #[func]
    fn set_tick_source(&mut self, source: i32) {
        if self.host.warnings.is_choice(
            "tick_source",
            source,
            Self::TICK_PHYSICS..=Self::TICK_MANUAL,
        ) {
            self.tick_source = source;
            self.link_netfox();
            self.review();
        }
    }

    #[func]
    fn set_buffer_time(&mut self, seconds: f64) {
        if self.host.warnings.is_amount("buffer_time", seconds) {
            self.buffer_time = seconds;
        }
    }

    #[func]
    fn set_device(&mut self, device: i32) {
        if device != self.device && device::is_valid(&mut self.host.warnings, device) {
            self.device = device;
            self.gathering.stop();
            self.gathers();
        }
    }

    #[func]
    fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled;
        self.gathers();
        self.refresh();
    }

    #[func]
    fn get_state(&self) -> PackedByteArray {
        self.current.bytes().into()
    }

    #[func]
    fn set_state(&mut self, state: PackedByteArray) {
        if !state.is_empty() && self.current.check(state.as_slice()).is_err() {
            self.list_actions(true);
        }
        if let Err(error) = self.current.load(state.as_slice()) {
            self.host.warnings.once("state", || {
                format!(
                    "A state was refused, and its tick is neutral: {error}. \
                     Give every peer the same actions, in the same order."
                )
            });
        }
    }
}

impl TickInput {
    /// The action in this tick. One that is not gathered is at rest, with a warning if it is `needed`.
    pub fn action(&mut self, action: &StringName, needed: bool) -> ActionState {
        let mut index = self.gathering.index_of(action);
        if index.is_none() && needed {
            self.list_actions(true);
            index = self.gathering.index_of(action);
        }
        if index.is_none() && needed {
            let message = format!(
                "The action \"{action}\" is not gathered. Add it to the Input Map, and to actions unless that is empty."
            );
            self.host.warnings.once(&message, || message.clone());
        }
        index
            .map(|index| self.current.action(index))
            .unwrap_or_default()
    }

    /// Follows changes to `actions`. The project's are slow to list, so that takes a `suspicion`.
    fn list_actions(&mut self, suspicion: bool) {
        let has_changed = self.names.has_changed();
        if has_changed {
            self.review();
        }
        let is_unlisted = self.gathering.is_empty() && !self.lists_project;
        if in_editor() || !(has_changed || is_unlisted || (suspicion && self.lists_project)) {
            return;
        }
        let listed = self.names.to_vec();
        self.lists_project = listed.is_empty();
        let listed = if self.lists_project {
            actions::of_project()
        } else {
            listed
        };
        self.gathering
            .relist(listed, self.device, &mut self.current);
    }

    /// Whether input is gathered here now. Starts or stops the gathering to match.
    fn gathers(&mut self) -> bool {
        let gathers = self.enabled && !in_editor() && self.authority.is_ours(&self.host.node);
        match gathers {
            true => self.gathering.start(self.device),
            false => self.gathering.stop(),
        }
        gathers
    }

    fn hear(&mut self, event: Gd<InputEvent>, route: Route) {
        if !self.heard.is_new(&event, route) || !self.gathers() {
            return;
        }
        if !event.is_action_type() {
            return self.gathering.hear_motion(event, self.device);
        }
        let may_be_new_action = self.lists_project
            && event.is_pressed()
            && !event.is_echo()
            && !self.gathering.is_listed(&event);
        self.list_actions(may_be_new_action);
        if !self.gathering.hear(&event, self.device) {
            self.report();
        }
    }

    fn link_netfox(&mut self) {
        let wanted = self.tick_source == Self::TICK_NETFOX && self.host.is_running();
        self.netfox.link(&self.host.node, wanted);
    }
}

impl Hosted for TickInput {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn callbacks(&self) -> Callbacks {
        let ticks_itself = self.tick_source == Self::TICK_PHYSICS;
        Callbacks {
            input: self.enabled,
            unhandled_input: false,
            physics: ticks_itself,
            internal_physics: self.enabled && !ticks_itself,
            frame_end: self.enabled,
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
            .collect()
    }
}

#[godot_api]
impl INode for TickInput {
    fn input(&mut self, event: Gd<InputEvent>) {
        self.hear(event, Route::Input);
    }

    fn physics_process(&mut self, delta: f64) {
        self.advance(delta);
    }

    fn on_notification(&mut self, what: NodeNotification) {
        self.follow_tree(what);
        match what {
            NodeNotification::INTERNAL_PHYSICS_PROCESS if self.gathers() => {
                self.gathering.poll(self.device)
            }
            NodeNotification::INTERNAL_PROCESS => {
                self.link_netfox();
                if self.gathering.has_sampled_frame() || self.gathers() {
                    self.gathering
                        .end_frame(&self.host, self.device, self.buffer_time);
                }
            }
            NodeNotification::ENTER_TREE if self.host.is_running() => {
                axes::watch(&self.host.node);
                self.list_actions(true);
                self.gathers();
                self.gathering.catch_up(self.device);
                self.link_netfox();
            }
            NodeNotification::READY | NodeNotification::EXIT_TREE => self.link_netfox(),
            NodeNotification::UNPAUSED => self.gathering.catch_up(self.device),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.configuration_warnings()
    }
}
