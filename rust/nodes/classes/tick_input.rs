mod authority;
mod netfox;
mod state;

use crate::input::decode::to_engine;
use crate::node::names::{self, AnyNames};
use crate::node::{Behavior, Owner, Property, act, amount, node_class, property, setting};
use godot::classes::InputEvent;
use godot::prelude::*;
pub use state::State;
use steady_core::action::Devices;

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

    /// What calls `tick()`: one of the `TICK_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Physics,Netfox,Manual")]
    tick_source: Property<State, i32>,

    /// Presses that have waited longer than this for a tick are dropped. 0 means never.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    buffer_time: Property<State, f64>,

    /// Whose input counts: `DEVICE_ANY`, `DEVICE_KEYBOARD_MOUSE`, or a pad's number.
    #[export]
    #[var(hint = ENUM, hint_string = property::DEVICE_HINT)]
    device: Property<State, i32>,

    /// While it is off, as when a chat box is open, ticks are neutral.
    #[export]
    enabled: Property<State, bool>,

    /// This tick's whole input: 8 bytes, and 3 for each action. Send it to other peers, and write it
    /// to replay a tick. Empty is neutral. Writing it does not disturb gathering.
    #[var]
    state: Property<State, PackedByteArray>,

    owner: Owner,
    base: Base<Node>,
}

#[godot_api]
impl TickInput {
    /// Tick at the start of each physics step, before any reader.
    #[constant]
    const TICK_PHYSICS: i32 = state::PHYSICS;
    /// Tick before each tick of netfox's `NetworkTime`.
    #[constant]
    const TICK_NETFOX: i32 = state::NETFOX;
    /// You call `tick()`.
    #[constant]
    const TICK_MANUAL: i32 = state::MANUAL;
    /// Listen to every device.
    #[constant]
    const DEVICE_ANY: i32 = Devices::ANY;
    /// Listen to the keyboard and mouse, and to no pad.
    #[constant]
    const DEVICE_KEYBOARD_MOUSE: i32 = Devices::KEYBOARD_MOUSE;

    /// `tick()` has made a new `state`.
    #[signal]
    fn ticked();

    /// Turns what was gathered into this tick's input. On a peer that is not the node's multiplayer
    /// authority it does nothing.
    #[func(gd_self)]
    fn tick(this: Gd<Self>) {
        act(this, |state: &mut State| state.tick(false));
    }

    /// The action's mean strength since the last tick, from 0 to 1.
    #[func(gd_self)]
    fn get_action_strength(this: Gd<Self>, action: StringName) -> f32 {
        act(this, |state: &mut State| {
            state.action(&action).level.strength
        })
    }

    /// Like `get_action_strength()`, without the deadzone.
    #[func(gd_self)]
    fn get_action_raw_strength(this: Gd<Self>, action: StringName) -> f32 {
        act(this, |state: &mut State| state.action(&action).level.raw)
    }

    /// The strength of `positive_action` less that of `negative_action`.
    #[func(gd_self)]
    fn get_axis(this: Gd<Self>, negative_action: StringName, positive_action: StringName) -> f32 {
        act(this, |state: &mut State| {
            state.action(&positive_action).level.strength
                - state.action(&negative_action).level.strength
        })
    }

    /// A direction, at most 1 long, with a round deadzone. A negative `deadzone` means the mean of
    /// the four actions' own.
    #[func(gd_self)]
    fn get_vector(
        this: Gd<Self>,
        negative_x: StringName,
        positive_x: StringName,
        negative_y: StringName,
        positive_y: StringName,
        #[opt(default = -1.0)] deadzone: f32,
    ) -> Vector2 {
        act(this, |state: &mut State| {
            to_engine(state.vector([negative_x, positive_x, negative_y, positive_y], deadzone))
        })
    }

    /// Whether the action is down in this tick. A tap between two ticks is down for one.
    #[func(gd_self)]
    fn is_action_pressed(this: Gd<Self>, action: StringName) -> bool {
        act(this, |state: &mut State| state.action(&action).is_pressed())
    }

    /// Whether this tick has a press. Two presses between ticks arrive on two ticks in a row.
    #[func(gd_self)]
    fn is_action_just_pressed(this: Gd<Self>, action: StringName) -> bool {
        act(this, |state: &mut State| state.action(&action).just_pressed)
    }

    /// Whether this tick has a release.
    #[func(gd_self)]
    fn is_action_just_released(this: Gd<Self>, action: StringName) -> bool {
        act(this, |state: &mut State| {
            state.action(&action).just_released
        })
    }

    /// How far the mouse moved, in screen pixels. Each pixel is delivered once.
    #[func(gd_self)]
    fn get_mouse_motion(this: Gd<Self>) -> Vector2 {
        act(this, |state: &mut State| to_engine(state.current.motion()))
    }

    /// Takes presses, releases and mouse motion out of `state`. Call it on a predicted tick, which
    /// repeats the last state, so that they do not happen twice.
    #[func(gd_self)]
    fn clear_edges(this: Gd<Self>) {
        act(this, |state: &mut State| state.current.clear_edges());
    }

    /// Hands it an event. One that it has also heard by itself counts once.
    #[func(gd_self)]
    fn feed(this: Gd<Self>, event: Option<Gd<InputEvent>>) {
        act(this, |state: &mut State| state.feed(event));
    }

    /// Does the work of a physics step: with `TICK_PHYSICS` that is `tick()`, and otherwise nothing.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        act(this, |state: &mut State| state.advance(delta, false));
    }
}

node_class! {
    TickInput, |handle| {
        actions: Property::new(&handle, |state| state.names.get(), State::set_actions),
        tick_source: setting!(handle, tick_source, property::choice::<{ state::MANUAL }>),
        buffer_time: amount!(handle, buffer_time),
        device: setting!(handle, devices.device, property::device),
        enabled: setting!(handle, enabled),
        state: Property::new(&handle, |state| state.current.bytes().into(), State::load),
    }
    hears input as Input;
    steps in physics_process;
}
