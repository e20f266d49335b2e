mod state;

use super::tick_input::TickInput;
use crate::node::buffered::{self, Buffered, tuning};
use crate::node::names::{self, AnyNames};
use crate::node::{Behavior, Handle, Property, act, clock, node_class, property, setting};
use godot::classes::InputEvent;
use godot::prelude::*;
use state::State;
use steady_core::action::Devices;
use steady_core::moves::Live;

/// Buffers a sequence of presses: a dash, a chord, a quarter circle, a charge.
///
/// Set `steps`, such as `["2", "3", "6", "fire"]`, and ask for the move when you can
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
    /// The sequence, at most 32 steps. Each is an action (`fire`), a numpad direction for a character
    /// that faces right (`6`; `5` is neutral), a charge (`[4]`, `[fire]`) or a release (`]fire[`), or
    /// several of those joined by `+`.
    #[export]
    steps: Property<State, PackedStringArray>,

    /// The most seconds that may pass between two steps. They do not run while a charge is held, nor
    /// while a first step is held that the combo leaves for good or adds to.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    step_time: Property<State, f64>,

    /// Seconds for which a step such as `[4]` must be held.
    #[export(range = (0.0, 3.0, 0.001, or_greater, suffix = "s"))]
    charge_time: Property<State, f64>,

    /// The most seconds between the presses of one step's actions. 0 is any. It ignores digits, and
    /// actions held from the step before.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "s"))]
    chord_time: Property<State, f64>,

    /// Seconds that a performed combo stays valid.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    buffer_time: Property<State, f64>,

    /// Flips the digits and swaps the two `mirror_actions` in `steps`, for a character that faces the other way.
    #[export]
    mirrored: Property<State, bool>,

    /// The actions for left and right: those that digits stand for, and that `mirrored` swaps.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = names::HINT)]
    mirror_actions: Property<State, AnyNames>,

    /// The actions for up and down that digits stand for.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = names::HINT)]
    vertical_actions: Property<State, AnyNames>,

    /// What opposite directions that are held together mean to digits: one of the `SOCD_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Neutral,Last")]
    socd: Property<State, i32>,

    /// Whose presses count: `DEVICE_ANY`, `DEVICE_KEYBOARD_MOUSE`, or a pad's number.
    #[export]
    #[var(hint = ENUM, hint_string = property::DEVICE_HINT)]
    device: Property<State, i32>,

    /// With a pad's number as `device`, lets the keyboard and mouse count too.
    #[export]
    with_keyboard: Property<State, bool>,

    /// What counts the times down: one of the `CLOCK_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = clock::HINT)]
    clock: Property<State, i32>,

    /// Also counts `Input.action_press()` and presses that the UI handled, still once each.
    #[export]
    poll_input: Property<State, bool>,

    /// Makes the window stand still while the node goes on listening, for a hit-stop of one
    /// character. Step and charge times run on.
    #[export]
    frozen: Property<State, bool>,

    /// Whether it takes presses. Turning it off drops a waiting combo and one under way.
    #[export]
    enabled: Property<State, bool>,

    /// Seconds that the waiting combo has left, or 0.
    #[var(no_set)]
    time_left: Property<State, f64>,

    /// The whole state: save and restore it for rollback. Writing it emits no signal.
    #[var]
    state: Property<State, PackedByteArray>,
}

#[godot_api(no_typed_signals)]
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
    /// Left and right together, or up and down, are neither.
    #[constant]
    const SOCD_NEUTRAL: i32 = 0;
    /// Of two opposite directions, the later one counts.
    #[constant]
    const SOCD_LAST: i32 = state::SOCD_LAST;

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
    #[func]
    fn is_buffered() -> bool {
        buffered::is_buffered::<State>()
    }

    /// Takes the waiting combo, and says whether there was one.
    #[func]
    fn consume() -> bool {
        buffered::consume::<State>()
    }

    /// Drops a waiting combo and one under way, without a signal.
    #[func]
    fn clear() {
        act(|state: &mut State| state.common.run(Live::clear));
    }

    /// Seconds that the last consumed or expired combo had waited.
    #[func]
    fn get_last_wait() -> f64 {
        act(|state: &mut State| state.common.live.last_wait())
    }

    /// Hands it an event. One that it has also heard by itself counts once.
    #[func]
    fn feed(event: Option<Gd<InputEvent>>) {
        act(|state: &mut State| state.feed(event));
    }

    /// Hands it the tick that `tick_input` holds. Call it once in each tick. From the first call on,
    /// the combo no longer listens by itself.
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
    InputCombo, |handle| {
        steps: setting!(handle, steps),
        step_time: tuning!(handle, rules.step_time, property::is_amount),
        charge_time: tuning!(handle, rules.charge_time, property::is_amount),
        chord_time: tuning!(handle, rules.chord_time, property::is_amount),
        mirrored: setting!(handle, rules.mirrored),
        mirror_actions: Property::new(&handle, |state| state.lend(|state| &state.mirror), State::set_mirror_actions),
        vertical_actions: Property::new(&handle, |state| state.lend(|state| &state.vertical), State::set_vertical_actions),
        socd: setting!(handle, socd, property::choice::<{ state::SOCD_LAST }>),
        time_left: Property::read_only(&handle, |state| state.common.time_left()),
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
