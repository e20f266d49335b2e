mod state;

use super::tick_input::TickInput;
use crate::node::buffered::Buffered;
use crate::node::names::{self, AnyNames};
use crate::node::{
    Behavior, Handle, Owner, Property, act, amount, clock, node_class, property, setting,
};
use godot::classes::InputEvent;
use godot::prelude::*;
use state::State;
use steady_core::action::Devices;

/// Buffers a sequence of presses: a double-tap dash, a chord, a quarter circle.
///
/// Set `steps`, such as `["down", "down+right", "right+fire"]`, and ask for the move when you can
/// use it:
///
/// ```gdscript
/// if $Fireball.consume():
///     throw_fireball()
/// ```
///
/// It listens in `_unhandled_input` and counts down in `_physics_process`. A script that extends it
/// and defines one of those calls `feed(event)` or `advance(delta)` in place of `super`.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct InputCombo {
    /// The sequence, at most 32 steps. Each is one action, or several joined by `+`. A step happens
    /// when its actions become held together, or when a release uncovers them. A step that repeats
    /// the one before needs a fresh press.
    #[export]
    steps: Property<State, PackedStringArray>,

    /// The most seconds that may pass between two steps.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    step_time: Property<State, f64>,

    /// Seconds that a performed combo stays valid.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    buffer_time: Property<State, f64>,

    /// Swaps the two `mirror_actions` in `steps`, for a character that faces the other way.
    #[export]
    mirrored: Property<State, bool>,

    /// The two actions that `mirrored` swaps.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = names::HINT)]
    mirror_actions: Property<State, AnyNames>,

    /// Whose presses count: `DEVICE_ANY`, `DEVICE_KEYBOARD_MOUSE`, or a pad's number.
    #[export]
    #[var(hint = ENUM, hint_string = property::DEVICE_HINT)]
    device: Property<State, i32>,

    /// What counts the times down: one of the `CLOCK_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = clock::HINT)]
    clock: Property<State, i32>,

    /// Whether it takes presses. Turning it off drops a waiting combo and one under way.
    #[export]
    enabled: Property<State, bool>,

    /// Seconds that the waiting combo has left, or 0.
    #[var(no_set)]
    time_left: Property<State, f64>,

    /// The whole state: save and restore it for rollback. Writing it emits no signal.
    #[var]
    state: Property<State, PackedByteArray>,

    owner: Owner,
    base: Base<Node>,
}

#[godot_api]
impl InputCombo {
    /// Listen to every device.
    #[constant]
    const DEVICE_ANY: i32 = Devices::ANY;
    /// Listen to the keyboard and mouse, and to no pad.
    #[constant]
    const DEVICE_KEYBOARD_MOUSE: i32 = Devices::KEYBOARD_MOUSE;
    /// Count down in physics steps, following `Engine.time_scale`.
    #[constant]
    const CLOCK_PHYSICS: i32 = clock::PHYSICS;
    /// Count down in physics steps, whatever the time scale.
    #[constant]
    const CLOCK_UNSCALED: i32 = clock::UNSCALED;
    /// For rollback: only `feed()`, `feed_tick()` and `advance()` move it.
    #[constant]
    const CLOCK_MANUAL: i32 = clock::MANUAL;

    /// The last step has happened, and the combo now waits.
    #[signal]
    fn performed();
    /// `consume()` has taken the combo.
    #[signal]
    fn consumed();
    /// The waiting combo has run out of time.
    #[signal]
    fn expired();

    /// Whether a performed combo is waiting. It stays there.
    #[func(gd_self)]
    fn is_buffered(this: Gd<Self>) -> bool {
        act(this, State::is_buffered)
    }

    /// Takes the waiting combo, and says whether there was one.
    #[func(gd_self)]
    fn consume(this: Gd<Self>) -> bool {
        act(this, State::consume)
    }

    /// Drops a waiting combo and one under way, without a signal.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        act(this, State::clear);
    }

    /// Seconds that the last consumed or expired combo had waited.
    #[func(gd_self)]
    fn get_last_wait(this: Gd<Self>) -> f64 {
        act(this, |state: &mut State| state.common.buffer.last_wait())
    }

    /// Hands it an event. One that it has also heard by itself counts once.
    #[func(gd_self)]
    fn feed(this: Gd<Self>, event: Option<Gd<InputEvent>>) {
        act(this, |state: &mut State| state.feed(event));
    }

    /// Hands it the tick that `tick_input` holds. Call it once in each tick. From the first call on,
    /// the combo no longer listens by itself.
    #[func(gd_self)]
    fn feed_tick(this: Gd<Self>, tick_input: Option<Gd<TickInput>>) {
        act(this, |state: &mut State| {
            state.feed_tick(tick_input.and_then(Handle::of))
        });
    }

    /// Lets `delta` seconds pass. On `CLOCK_MANUAL`, call it at the end of each tick.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        act(this, |state: &mut State| state.advance(delta));
    }
}

node_class! {
    InputCombo, |handle| {
        steps: setting!(handle, steps),
        step_time: amount!(handle, step_time),
        mirrored: setting!(handle, mirrored),
        mirror_actions: Property::new(&handle, |state| state.mirror.get(), State::set_mirror_actions),
        buffer_time: amount!(handle, common.buffer_time),
        device: setting!(handle, common.devices.device, property::device),
        clock: setting!(handle, common.clock, property::choice::<{ clock::MANUAL }>),
        enabled: setting!(handle, common.enabled),
        time_left: Property::read_only(&handle, |state| state.common.time_left()),
        state: Property::new(&handle, State::save, State::load),
    }
    hears unhandled_input as UnhandledInput;
    steps in physics_process;
}
