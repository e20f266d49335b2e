mod authority;
mod netfox;
mod state;
mod values;

use crate::input::decode::to_engine;
use crate::node::names::{self, AnyNames};
use crate::node::{Behavior, Property, act, amount, node_class, property, setting};
use godot::classes::InputEvent;
use godot::prelude::*;
pub use state::State;
use steady_core::action::Devices;
use steady_core::tick::{Sampling, TickState};
use values::{Declarations, Kind};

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
#[class(tool, base = Node)]
pub struct TickInput {
    /// The actions to gather, the same on every peer. Empty means the project's own, sorted by name.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = names::HINT)]
    actions: Property<State, AnyNames>,

    /// The game's own input, such as an aim point or a weapon slot, as name and default. A default is a
    /// `bool`, `int`, `float`, `Vector2` or `Vector3`, and fixes the type. See `set_value()`.
    #[export]
    values: Property<State, Declarations>,

    /// Like `values`, for amounts that add up and are delivered once, such as a look angle. Only the
    /// type of a default counts. See `add_delta()`.
    #[export]
    deltas: Property<State, Declarations>,

    /// What calls `tick()`: one of the `TICK_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Physics,Netfox,Manual")]
    tick_source: Property<State, i32>,

    /// What a tick's strengths are: one of the `SAMPLE_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Mean,Latest")]
    sampling: Property<State, i32>,

    /// Presses that have waited longer than this for a tick are dropped. 0 means never.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    buffer_time: Property<State, f64>,

    /// Whose input counts: `DEVICE_ANY`, `DEVICE_KEYBOARD_MOUSE`, or a pad's number.
    #[export]
    #[var(hint = ENUM, hint_string = property::DEVICE_HINT)]
    device: Property<State, i32>,

    /// With a pad's number as `device`, the keyboard and mouse count too.
    #[export]
    with_keyboard: Property<State, bool>,

    /// While it is off, as when a chat box is open, ticks are neutral.
    #[export]
    enabled: Property<State, bool>,

    /// This tick's whole input: 8 bytes, 3 for each action, and the values and deltas. Send it to other
    /// peers, and write it to replay a tick. Empty is neutral. Writing it does not disturb gathering.
    #[var]
    state: Property<State, PackedByteArray>,

    /// The same tick as `state` without its zeros, for the network. Nothing is rounded, and its length varies.
    #[var]
    compact_state: Property<State, PackedByteArray>,
}

#[godot_api(no_typed_signals)]
impl TickInput {
    /// Tick at the start of each physics step, before any reader.
    #[constant]
    const TICK_PHYSICS: i32 = state::PHYSICS;
    /// Tick before each tick of netfox's `NetworkTime`. The node also makes netfox simulate every tick of a
    /// frame, and clears the edges of a state that netfox repeats.
    #[constant]
    const TICK_NETFOX: i32 = state::NETFOX;
    /// You call `tick()`.
    #[constant]
    const TICK_MANUAL: i32 = state::MANUAL;
    /// A strength is the mean since the last tick.
    #[constant]
    const SAMPLE_MEAN: i32 = Sampling::Mean as i32;
    /// A strength is as it is at the tick, so a key is 0 or 1. A tap between ticks has that of its press.
    #[constant]
    const SAMPLE_LATEST: i32 = Sampling::Latest as i32;
    /// Listen to every device.
    #[constant]
    const DEVICE_ANY: i32 = Devices::ANY;
    /// Listen to the keyboard and mouse, and to no pad.
    #[constant]
    const DEVICE_KEYBOARD_MOUSE: i32 = Devices::KEYBOARD_MOUSE;

    /// A tick is about to be made on this peer: the moment for `set_value()`.
    #[signal]
    fn gathering();
    /// `tick()` has made a new `state`.
    #[signal]
    fn ticked();

    /// Turns what was gathered into this tick's input. On a peer that is not the node's multiplayer
    /// authority it does nothing.
    #[func]
    fn tick() {
        act(|state: &mut State| state.begin_tick(false));
    }

    /// The action's strength in this tick, from 0 to 1. See `sampling`.
    #[func]
    fn get_action_strength(action: StringName) -> f32 {
        act(|state: &mut State| state.action(&action).level.strength)
    }

    /// Like `get_action_strength()`, without the deadzone.
    #[func]
    fn get_action_raw_strength(action: StringName) -> f32 {
        act(|state: &mut State| state.action(&action).level.raw)
    }

    /// The strength of `positive_action` less that of `negative_action`.
    #[func]
    fn get_axis(negative_action: StringName, positive_action: StringName) -> f32 {
        act(|state: &mut State| {
            state.action(&positive_action).level.strength
                - state.action(&negative_action).level.strength
        })
    }

    /// A direction, at most 1 long, with a round deadzone. A negative `deadzone` means the mean of
    /// the four actions' own.
    #[func]
    fn get_vector(
        negative_x: StringName,
        positive_x: StringName,
        negative_y: StringName,
        positive_y: StringName,
        #[opt(default = -1.0)] deadzone: f32,
    ) -> Vector2 {
        act(|state: &mut State| {
            to_engine(state.vector([negative_x, positive_x, negative_y, positive_y], deadzone))
        })
    }

    /// Whether the action is down in this tick. A tap between two ticks is down for one.
    #[func]
    fn is_action_pressed(action: StringName) -> bool {
        act(|state: &mut State| state.action(&action).is_pressed())
    }

    /// Whether this tick has a press. Two presses between ticks arrive on two ticks in a row.
    #[func]
    fn is_action_just_pressed(action: StringName) -> bool {
        act(|state: &mut State| state.action(&action).just_pressed)
    }

    /// Whether this tick has a release.
    #[func]
    fn is_action_just_released(action: StringName) -> bool {
        act(|state: &mut State| state.action(&action).just_released)
    }

    /// How far the mouse moved, in screen pixels. Each pixel is delivered once.
    #[func]
    fn get_mouse_motion() -> Vector2 {
        act(|state: &mut State| to_engine(state.current.motion()))
    }

    /// Sets one of `values` for the next tick. It stays until it is set again.
    #[func]
    fn set_value(name: StringName, value: Variant) {
        act(|state: &mut State| state.give(Kind::Value, &name, &value));
    }

    /// Adds to one of `deltas` for the next tick. The amount is dropped unless this peer is the
    /// authority and the node is enabled and not paused.
    #[func]
    fn add_delta(name: StringName, amount: Variant) {
        act(|state: &mut State| state.give(Kind::Delta, &name, &amount));
    }

    /// This tick's value or delta, the same on every peer. NaN or infinity gives the default.
    #[func]
    fn get_value(name: StringName) -> Variant {
        act(|state: &mut State| state.value(&name))
    }

    /// Takes presses, releases, mouse motion and deltas out of `state`. Call it on a predicted tick, which
    /// repeats the last state, so that they do not happen twice.
    #[func]
    fn clear_edges() {
        act(|state: &mut State| state.current.clear_edges());
    }

    /// Hands it an event. One that it has also heard by itself counts once.
    #[func]
    fn feed(event: Option<Gd<InputEvent>>) {
        act(|state: &mut State| state.feed(event));
    }

    /// Does the work of a physics step: with `TICK_PHYSICS` that is `tick()`, and otherwise nothing.
    #[func]
    fn advance(delta: f64) {
        act(|state: &mut State| state.advance(delta, false));
    }
}

node_class! {
    TickInput, |handle| {
        actions: Property::new(&handle, |state| state.names.get(), State::set_actions),
        tick_source: setting!(handle, tick_source, property::choice::<{ state::MANUAL }>),
        values: Property::new(
            &handle,
            |state| state.values.lend(Kind::Value),
            |state, values| state.declare(Kind::Value, &values),
        ),
        deltas: Property::new(
            &handle,
            |state| state.values.lend(Kind::Delta),
            |state, deltas| state.declare(Kind::Delta, &deltas),
        ),
        sampling: setting!(handle, sampling, property::choice::<{ Self::SAMPLE_LATEST }>),
        with_keyboard: setting!(handle, devices.with_keyboard),
        buffer_time: amount!(handle, buffer_time),
        device: setting!(handle, devices.device, property::device),
        enabled: setting!(handle, enabled),
        state: Property::new(
            &handle,
            |state| state.declared_tick().bytes().into(),
            |state, bytes| state.load(bytes.as_slice(), TickState::load),
        ),
        compact_state: Property::new(
            &handle,
            |state| state.declared_tick().compact().into(),
            |state, bytes| state.load(bytes.as_slice(), TickState::load_compact),
        ),
    }
}
