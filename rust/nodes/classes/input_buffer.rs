mod state;

use super::tick_input::TickInput;
use crate::node::buffered::{self, Buffered, tuning};
use crate::node::{Behavior, Handle, Property, act, clock, node_class, property, setting};
use godot::classes::InputEvent;
use godot::prelude::*;
use state::State;
use steady_core::action::Devices;
use steady_core::moves::Live;

/// Holds a press for a short time, so that a jump pressed just before landing still happens.
///
/// Add it to your character, choose an action, and ask for the press when you can use it:
///
/// ```gdscript
/// if is_on_floor() and $InputBuffer.consume():
///     velocity.y = JUMP_VELOCITY
/// ```
///
/// It listens in `_unhandled_input` and counts down in `_physics_process`. A script that extends it
/// and defines one of those calls `feed(event)` or `advance(delta)` in place of `super`.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct InputBuffer {
    /// The action to listen for. If it is empty, only `press()` arms the buffer.
    #[export]
    #[var(hint = INPUT_NAME, hint_string = "loose_mode")]
    action_name: Property<State, StringName>,

    /// What arms the buffer: one of the `TRIGGER_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Press,Release,Tap,Hold")]
    trigger: Property<State, i32>,

    /// Seconds that make a press a hold and no tap, rounded up to whole steps. Of a tap and a hold
    /// buffer with the same time, exactly one is armed by each press.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    hold_time: Property<State, f64>,

    /// Seconds that a press stays valid. A new press restarts the window. However short this is,
    /// one physics step sees the press.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    buffer_time: Property<State, f64>,

    /// Whose presses count: `DEVICE_ANY`, `DEVICE_KEYBOARD_MOUSE`, or a pad's number.
    #[export]
    #[var(hint = ENUM, hint_string = property::DEVICE_HINT)]
    device: Property<State, i32>,

    /// With a pad's number as `device`, lets the keyboard and mouse count too.
    #[export]
    with_keyboard: Property<State, bool>,

    /// What counts the window down: one of the `CLOCK_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = clock::HINT)]
    clock: Property<State, i32>,

    /// Also counts `Input.action_press()` and presses that the UI handled, still once each.
    #[export]
    poll_input: Property<State, bool>,

    /// Makes the window stand still while the node goes on listening, for a hit-stop of one
    /// character. A hold runs on.
    #[export]
    frozen: Property<State, bool>,

    /// Whether it takes presses. Turning it off drops the one that it holds.
    #[export]
    enabled: Property<State, bool>,

    /// Seconds that the waiting press has left, or 0. With `TRIGGER_PRESS`, saving and restoring this
    /// is enough for rollback. Writing it emits no signal.
    #[var]
    time_left: Property<State, f64>,

    #[var(rename = _buffer_timer, usage_flags = [INTERNAL])]
    buffer_timer: Property<State, f64>,

    /// The whole state, with a hold that is under way: save and restore it for rollback. Writing it
    /// emits no signal.
    #[var]
    state: Property<State, PackedByteArray>,
}

#[godot_api(no_typed_signals)]
impl InputBuffer {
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
    /// For rollback: only `press()`, `feed()`, `feed_tick()` and `advance()` move it.
    #[constant]
    const CLOCK_MANUAL: i32 = clock::MANUAL;
    /// The action going down arms it.
    #[constant]
    const TRIGGER_PRESS: i32 = 0;
    /// Letting go arms it. `get_held_time()` then tells a charge's power.
    #[constant]
    const TRIGGER_RELEASE: i32 = 1;
    /// Letting go before `hold_time` arms it.
    #[constant]
    const TRIGGER_TAP: i32 = 2;
    /// A hold arms it once, on reaching `hold_time`.
    #[constant]
    const TRIGGER_HOLD: i32 = 3;

    /// The trigger has happened, and the press now waits.
    #[signal]
    fn buffered();
    /// `consume()` has taken a press.
    #[signal]
    fn consumed();
    /// A press has run out of time.
    #[signal]
    fn expired();

    /// Whether a press is waiting. It stays there.
    #[func]
    fn is_buffered() -> bool {
        buffered::is_buffered::<State>()
    }

    /// Takes the waiting press, and says whether there was one.
    #[func]
    fn consume() -> bool {
        buffered::consume::<State>()
    }

    /// Drops the waiting press without a signal, as for a respawn or a cutscene. A hold that is
    /// under way then arms nothing.
    #[func]
    fn clear() {
        act(|state: &mut State| state.common.run(Live::clear));
    }

    /// Whether the action is still down. Use it to cut a buffered tap's jump short.
    #[func]
    fn is_held() -> bool {
        act(|state: &mut State| state.common.run(Live::is_held))
    }

    /// Seconds of the current hold or, after it, of the last one: a charge's power.
    #[func]
    fn get_held_time() -> f64 {
        act(State::held_time)
    }

    /// Seconds that the last consumed or expired press had waited.
    #[func]
    fn get_last_wait() -> f64 {
        act(|state: &mut State| state.common.live.last_wait())
    }

    /// Buffers a press from code, whatever the trigger.
    #[func]
    fn press() {
        act(State::press);
    }

    /// Hands it an event. One that it has also heard by itself counts once.
    #[func]
    fn feed(event: Option<Gd<InputEvent>>) {
        act(|state: &mut State| state.feed(event));
    }

    /// Hands it the tick that `tick_input` holds. Call it once in each tick. From the first call on,
    /// the buffer no longer listens by itself.
    #[func]
    fn feed_tick(tick_input: Option<Gd<TickInput>>) {
        let tick_input = tick_input.and_then(Handle::of);
        act(|state: &mut State| state.feed_tick(tick_input));
    }

    /// Lets `delta` seconds pass. On `CLOCK_MANUAL`, call it at the end of each tick.
    #[func]
    fn advance(delta: f64) {
        act(|state: &mut State| state.common.advance(delta));
    }
}

node_class! {
    InputBuffer, |handle| {
        action_name: setting!(handle, action_name),
        trigger: setting!(handle, trigger, property::choice::<{ Self::TRIGGER_HOLD }>),
        hold_time: tuning!(handle, hold_time, property::is_amount),
        time_left: Property::new(&handle, |state| state.common.time_left(), State::set_time_left),
        buffer_timer: Property::new(&handle, |state| state.common.time_left(), State::set_time_left),
        buffer_time: tuning!(handle, common.buffer_time, property::is_amount),
        device: setting!(handle, common.devices.device, property::device),
        with_keyboard: setting!(handle, common.devices.with_keyboard),
        clock: setting!(handle, common.clock, property::choice::<{ clock::MANUAL }>),
        poll_input: setting!(handle, common.poll_input),
        frozen: tuning!(handle, common.frozen),
        enabled: setting!(handle, common.enabled),
        state: Property::new(&handle, |state| state.common.save(), |state, bytes| state.common.load(&bytes)),
    }
}
