mod authority;
mod behavior;
mod netfox;
mod online;
mod queries;
mod values;

use crate::input::decode::to_engine;
use crate::input::{Godot, Route};
use crate::node::names::{self, AnyNames, Names};
use crate::node::subscribers::Topic;
use crate::node::warnings::DEVICE_HINT;
use crate::node::{Act, Behavior, Host, priority};
use authority::Authority;
use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use netfox::Netfox;
use steady_core::action::Devices;
use steady_core::tick::{Backlog, Gathering, Sampling, TickState};
use values::{Declarations, DeclaredValues, Kind};

/// Gathers input between the ticks of a fixed or network loop.
///
/// A tick is one fixed step of a game's simulation. Some frames have no tick and others have several, so
/// asking `Input` in a tick misses presses and repeats them. Ask this node instead, and each press is true
/// for exactly one tick:
///
/// ```gdscript
/// velocity.x = $TickInput.get_axis(&"left", &"right") * SPEED
/// if $TickInput.is_action_just_pressed(&"jump"):
///     jump()
/// ```
///
/// Like `Input`, the node also sees presses that the UI handles, but no key that is typed into a text field.
///
/// In an online game, turn on `send_to_server`, and move the character once for each `pop_tick()`.
///
/// If your script extends this node and defines `_input`, call `feed(event)` there. If it defines
/// `_physics_process`, call `advance(delta)` there.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct TickInput {
    /// The actions to gather. Every peer needs the same list. An empty list means all of your project's own
    /// actions, sorted by name.
    #[export]
    #[var(get, set, hint = TYPE_STRING, hint_string = names::HINT)]
    actions: PhantomVar<AnyNames>,

    /// Input that is not an action, such as an aim point or a weapon slot. Each entry is a name and a default,
    /// whose type must be `bool`, `int`, `float`, `Vector2` or `Vector3`. See `set_value()`.
    #[export]
    #[var(get, set)]
    values: PhantomVar<Declarations>,

    /// Like `values`, but for amounts such as a look angle. A tick gets the sum of what was added since the last
    /// one, so the default only gives the type. See `add_delta()`.
    #[export]
    #[var(get, set)]
    deltas: PhantomVar<Declarations>,

    /// What calls `tick()`: one of the `TICK_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Physics,Netfox,Manual")]
    tick_source: i32,

    /// The node's multiplayer authority sends each tick to the server, reliably, through Godot's own multiplayer.
    /// The server plays them with `pop_tick()`. The host's player and a game with no peer work the same.
    #[export]
    send_to_server: bool,

    /// Whether an action's strength in a tick is its average or its latest: one of the `SAMPLE_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Mean,Latest")]
    sampling: i32,

    /// If no tick comes for this many seconds, the waiting presses are dropped. With 0 they wait for ever.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    buffer_time: f64,

    /// Whose input counts: `DEVICE_ANY`, `DEVICE_KEYBOARD_MOUSE`, or a pad's number.
    #[export]
    #[var(set, hint = ENUM, hint_string = DEVICE_HINT)]
    device: i32,

    /// With a pad's number as `device`, the keyboard and mouse count too.
    #[export]
    #[var(set)]
    with_keyboard: bool,

    /// While this is off, nothing is pressed in any tick.
    #[export]
    #[var(set)]
    enabled: bool,

    /// This tick's whole input, as bytes. Send it to other peers. Write it to load their tick, or an old one:
    /// the input that waits for the next tick is not touched. An empty array means that nothing is pressed.
    #[var(get, set)]
    state: PhantomVar<PackedByteArray>,

    /// The same tick as `state` without its zeros, for the network. Nothing is rounded, and its length varies.
    #[var(get, set)]
    compact_state: PhantomVar<PackedByteArray>,

    /// The array behind `actions`.
    names: Names,
    /// Whether that array is empty, so that the project's own actions are gathered.
    lists_project: bool,
    declared: DeclaredValues,
    gathering: Gathering<Godot>,
    /// The devices that `gathering` was last set up for.
    gathered_devices: Devices,
    /// This tick's input.
    current: TickState,
    /// Whether a script wrote `current`. It then stays when the node stops ticking.
    is_written_by_script: bool,
    /// On the server, the ticks that wait for `pop_tick()`.
    backlog: Backlog,
    /// The last physics step in which a peer sent a tick that did not fit.
    last_refusal_step: Option<u64>,
    is_emitting_gathering: bool,
    /// The names of the two signals, for asking in each tick whether they have handlers.
    gathering_signal: StringName,
    ticked_signal: StringName,
    is_in_root_viewport: bool,
    authority: Authority,
    netfox: Netfox,
    host: Host,
    base: Base<Node>,
}

#[godot_api]
impl TickInput {
    /// Tick at the start of each physics step, before your scripts run.
    #[constant]
    const TICK_PHYSICS: i32 = 0;
    /// Tick before each tick of netfox's `NetworkTime`. The node also makes netfox simulate every tick of a
    /// frame, and calls `clear_edges()` on a state that netfox repeats.
    #[constant]
    const TICK_NETFOX: i32 = 1;
    /// You call `tick()`.
    #[constant]
    const TICK_MANUAL: i32 = 2;
    /// A strength is the average since the last tick. A key that went down halfway gives 0.5.
    #[constant]
    const SAMPLE_MEAN: i32 = Sampling::Mean as i32;
    /// A strength is as it is at the tick, so a key is 0 or 1. A tap that is already over has the
    /// strength that it began with.
    #[constant]
    const SAMPLE_LATEST: i32 = Sampling::Latest as i32;
    /// Listen to every device.
    #[constant]
    const DEVICE_ANY: i32 = Devices::ANY;
    /// Listen to the keyboard and mouse, and to no pad.
    #[constant]
    const DEVICE_KEYBOARD_MOUSE: i32 = Devices::KEYBOARD_MOUSE;

    /// Emitted just before this peer makes a tick. Call `set_value()` here.
    #[signal]
    fn gathering();
    /// Emitted when `tick()` has made a new `state`.
    #[signal]
    fn ticked();

    /// Turns what was gathered into this tick's input. On a peer that is not the node's multiplayer
    /// authority it does nothing.
    #[func(gd_self)]
    fn tick(this: Gd<Self>) {
        this.act(Self::tick_for_script);
    }

    /// On the server, loads the oldest tick that has not been played, and returns `true`. It needs
    /// `send_to_server`. With no such tick, and on any other peer, it returns `false`:
    ///
    /// ```gdscript
    /// while $TickInput.pop_tick():
    ///     move(delta)
    /// ```
    ///
    /// A player gets no more ticks than the server has physics steps, and 5 % for a fast clock. The server
    /// makes up for at most 2 seconds, and drops older ticks. A pause drops those that arrive during it.
    #[func(gd_self)]
    fn pop_tick(this: Gd<Self>) -> bool {
        this.act(Self::load_waiting_tick)
    }

    /// The action's strength in this tick, from 0 to 1. See `sampling`.
    #[func]
    fn get_action_strength(&self, action: StringName) -> f32 {
        self.action(&action).level.strength
    }

    /// Like `get_action_strength()`, without the deadzone.
    #[func]
    fn get_action_raw_strength(&self, action: StringName) -> f32 {
        self.action(&action).level.raw
    }

    /// The strength of `positive_action` minus that of `negative_action`.
    #[func]
    fn get_axis(&self, negative_action: StringName, positive_action: StringName) -> f32 {
        self.action(&positive_action).level.strength - self.action(&negative_action).level.strength
    }

    /// A direction, at most 1 long, with a round deadzone. If `deadzone` is negative, the average of
    /// the four actions' deadzones is used.
    #[func]
    fn get_vector(
        &self,
        negative_x: StringName,
        positive_x: StringName,
        negative_y: StringName,
        positive_y: StringName,
        #[opt(default = -1.0)] deadzone: f32,
    ) -> Vector2 {
        to_engine(self.vector([negative_x, positive_x, negative_y, positive_y], deadzone))
    }

    /// Whether the action is down in this tick. A tap between two ticks is down for one tick.
    #[func]
    fn is_action_pressed(&self, action: StringName) -> bool {
        self.action(&action).is_pressed()
    }

    /// Whether this tick has a press. Two presses between ticks arrive on two ticks in a row.
    #[func]
    fn is_action_just_pressed(&self, action: StringName) -> bool {
        self.action(&action).just_pressed
    }

    /// Whether this tick has a release.
    #[func]
    fn is_action_just_released(&self, action: StringName) -> bool {
        self.action(&action).just_released
    }

    /// Whether this tick's release came without the player letting go: the window lost the focus, the game was
    /// paused, the system canceled a touch, or a pad was unplugged. `is_action_just_released()` is true then too.
    #[func]
    fn is_action_just_canceled(&self, action: StringName) -> bool {
        self.action(&action).just_canceled
    }

    /// How far the mouse moved, in screen pixels. Each pixel is delivered once.
    #[func]
    fn get_mouse_motion(&self) -> Vector2 {
        to_engine(self.current.motion())
    }

    /// Sets one of `values` for the next tick. It stays until it is set again.
    #[func(gd_self)]
    fn set_value(this: Gd<Self>, name: StringName, value: Variant) {
        this.act(|input| input.give(Kind::Value, &name, &value));
    }

    /// Adds to one of `deltas` for the next tick. The amount is dropped unless this peer is the
    /// authority and the node is enabled and not paused.
    #[func(gd_self)]
    fn add_delta(this: Gd<Self>, name: StringName, amount: Variant) {
        this.act(|input| input.give(Kind::Delta, &name, &amount));
    }

    /// This tick's value or delta, the same on every peer. NaN or infinity gives the default.
    #[func]
    fn get_value(&self, name: StringName) -> Variant {
        self.value(&name)
    }

    /// Takes presses, releases, mouse motion and deltas out of `state`. Call it on a predicted tick, which
    /// repeats the last state, so that they do not happen twice.
    #[func(gd_self)]
    fn clear_edges(this: Gd<Self>) {
        this.act(|input| input.current.clear_edges());
    }

    /// Hands the node an event. If the node also hears that event by itself, it counts once.
    #[func(gd_self)]
    fn feed(this: Gd<Self>, event: Option<Gd<InputEvent>>) {
        this.act(|input| {
            if let Some(event) = input.host().warnings.fed_event(event) {
                input.hear(&event, Route::Feed);
            }
        });
    }

    /// Call this from your own `_physics_process` if your script extends the node. With `TICK_PHYSICS` it calls
    /// `tick()`, and otherwise it does nothing.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        this.act(|input| {
            if input.host.warnings.is_amount("advance()'s delta", delta)
                && input.tick_source == Self::TICK_PHYSICS
            {
                input.tick_for_script();
            }
        });
    }

    // The RPC behind `send_to_server`. Its name is one that no script which extends the node has.
    #[func(gd_self)]
    fn _steady_input_receive_tick(this: Gd<Self>, message: Variant) {
        this.act(|input| input.receive_tick(&message));
    }

    #[func]
    fn get_actions(&self) -> AnyNames {
        self.names.get(&self.host.node)
    }

    #[func]
    fn set_actions(&mut self, value: AnyNames) {
        self.names.set(&self.host.warnings, "actions", value);
        self.follow_names();
    }

    #[func]
    fn get_values(&self) -> Declarations {
        self.declared.share(Kind::Value)
    }

    #[func]
    fn set_values(&mut self, value: Declarations) {
        self.declared.replace(Kind::Value, &value);
        self.redeclare();
    }

    #[func]
    fn get_deltas(&self) -> Declarations {
        self.declared.share(Kind::Delta)
    }

    #[func]
    fn set_deltas(&mut self, value: Declarations) {
        self.declared.replace(Kind::Delta, &value);
        self.redeclare();
    }

    #[func]
    fn set_tick_source(&mut self, value: i32) {
        if self
            .host
            .warnings
            .is_choice("tick_source", value, Self::TICK_MANUAL)
        {
            self.change(|input| &mut input.tick_source, value);
        }
    }

    #[func]
    fn set_sampling(&mut self, value: i32) {
        if self
            .host
            .warnings
            .is_choice("sampling", value, Self::SAMPLE_LATEST)
        {
            self.change(|input| &mut input.sampling, value);
        }
    }

    #[func]
    fn set_buffer_time(&mut self, value: f64) {
        if self.host.warnings.is_amount("buffer_time", value) {
            self.buffer_time = value;
        }
    }

    #[func]
    fn set_device(&mut self, value: i32) {
        if self.host.warnings.is_device(value) {
            self.change(|input| &mut input.device, value);
        }
    }

    #[func]
    fn set_with_keyboard(&mut self, value: bool) {
        self.change(|input| &mut input.with_keyboard, value);
    }

    #[func]
    fn set_enabled(&mut self, value: bool) {
        self.change(|input| &mut input.enabled, value);
    }

    #[func]
    fn get_state(&self) -> PackedByteArray {
        self.declared.laid_out(&self.current).bytes().into()
    }

    #[func]
    fn set_state(&mut self, value: PackedByteArray) {
        self.load(value.as_slice(), TickState::load);
    }

    #[func]
    fn get_compact_state(&self) -> PackedByteArray {
        self.declared.laid_out(&self.current).compact().into()
    }

    #[func]
    fn set_compact_state(&mut self, value: PackedByteArray) {
        self.load(value.as_slice(), TickState::load_compact);
    }
}

#[godot_api]
impl INode for TickInput {
    fn init(base: Base<Node>) -> Self {
        online::declare_rpc(&mut base.to_init_gd());
        Self {
            actions: PhantomVar::default(),
            values: PhantomVar::default(),
            deltas: PhantomVar::default(),
            tick_source: Self::TICK_PHYSICS,
            send_to_server: false,
            sampling: Self::SAMPLE_MEAN,
            buffer_time: 0.5,
            device: Devices::ANY,
            with_keyboard: false,
            enabled: true,
            state: PhantomVar::default(),
            compact_state: PhantomVar::default(),
            names: Names::new(&[]),
            lists_project: false,
            declared: DeclaredValues::default(),
            gathering: Gathering::default(),
            gathered_devices: Devices::default(),
            current: TickState::new(&[""; 0]),
            is_written_by_script: false,
            backlog: Backlog::default(),
            last_refusal_step: None,
            is_emitting_gathering: false,
            gathering_signal: "gathering".into(),
            ticked_signal: "ticked".into(),
            is_in_root_viewport: false,
            authority: Authority::default(),
            netfox: Netfox::default(),
            host: Host::new(&base, priority::EARLY),
            base,
        }
    }

    #[func(gd_self)]
    fn input(this: Gd<Self>, event: Gd<InputEvent>) {
        let is_for_callback = |topic| {
            let input = this.bind();
            input.needs_event(topic) && !input.hears_from_hub()
        };
        if Topic::of_event(&event).is_some_and(is_for_callback) {
            this.act(|input| input.hear(&event, Route::Input));
        }
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, _delta: f64) {
        this.act(|input| {
            if input.host.needs_step() {
                input.begin_tick();
            }
        });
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
