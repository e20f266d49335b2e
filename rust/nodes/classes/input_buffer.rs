mod behavior;

use super::buffered::{Buffered, BufferedMove};
use super::tick_input::TickInput;
use crate::input::Route;
use crate::node::warnings::DEVICE_HINT;
use crate::node::{Act, Behavior, clock};
use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use steady_core::action::Devices;
use steady_core::moves::{Live, Source};
use steady_core::trigger::Hold;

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
    #[var(set, hint = INPUT_NAME, hint_string = "loose_mode")]
    action_name: StringName,

    /// What arms the buffer: one of the `TRIGGER_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Press,Release,Tap,Hold")]
    trigger: i32,

    /// Seconds that make a press a hold and no tap, rounded up to whole steps. Of a tap and a hold
    /// buffer with the same time, exactly one is armed by each press.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    hold_time: f64,

    /// Seconds that a press stays valid. A new press restarts the window. However short this is,
    /// one physics step sees the press.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    buffer_time: f64,

    /// Whose presses count: `DEVICE_ANY`, `DEVICE_KEYBOARD_MOUSE`, or a pad's number.
    #[export]
    #[var(set, hint = ENUM, hint_string = DEVICE_HINT)]
    device: i32,

    /// With a pad's number as `device`, lets the keyboard and mouse count too.
    #[export]
    #[var(set)]
    with_keyboard: bool,

    /// What counts the window down: one of the `CLOCK_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = clock::HINT)]
    clock: i32,

    /// Also counts `Input.action_press()` and presses that the UI handled, still once each.
    #[export]
    #[var(set)]
    poll_input: bool,

    /// Makes the window stand still while the node goes on listening, for a hit-stop of one
    /// character. A hold runs on.
    #[export]
    #[var(set)]
    frozen: bool,

    /// Whether it takes presses. Turning it off drops the one that it holds.
    #[export]
    #[var(set)]
    enabled: bool,

    /// Seconds that the waiting press has left, or 0. With `TRIGGER_PRESS`, saving and restoring this
    /// is enough for rollback. Writing it emits no signal.
    #[var(get, set)]
    time_left: PhantomVar<f64>,

    #[var(get, set, rename = _buffer_timer, usage_flags = [INTERNAL])]
    buffer_timer: PhantomVar<f64>,

    /// The whole state, with a hold that is under way: save and restore it for rollback. Writing it
    /// emits no signal.
    #[var(get, set)]
    state: PhantomVar<PackedByteArray>,

    common: BufferedMove,
    base: Base<Node>,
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
    #[func(gd_self)]
    fn is_buffered(this: Gd<Self>) -> bool {
        this.act(|own| own.common.is_buffered())
    }

    /// Takes the waiting press, and says whether there was one.
    #[func(gd_self)]
    fn consume(this: Gd<Self>) -> bool {
        this.act(|own| own.common.consume())
    }

    /// Drops the waiting press without a signal, as for a respawn or a cutscene. A hold that is
    /// under way then arms nothing.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        this.act(|own| own.common.run(Live::clear));
    }

    /// Whether the action is still down. Use it to cut a buffered tap's jump short.
    #[func(gd_self)]
    fn is_held(this: Gd<Self>) -> bool {
        this.act(|own| own.common.run(Live::is_held))
    }

    /// Seconds of the current hold or, after it, of the last one: a charge's power.
    #[func(gd_self)]
    fn get_held_time(this: Gd<Self>) -> f64 {
        this.act(Self::held_time)
    }

    /// Seconds that the last consumed or expired press had waited.
    #[func(gd_self)]
    fn get_last_wait(this: Gd<Self>) -> f64 {
        this.act(|own| own.common.live.last_wait())
    }

    /// Buffers a press from code, whatever the trigger.
    #[func(gd_self)]
    fn press(this: Gd<Self>) {
        this.act(|own| {
            if own.enabled {
                own.common.run(Live::press);
            }
        });
    }

    /// Hands it an event. One that it has also heard by itself counts once.
    #[func(gd_self)]
    fn feed(this: Gd<Self>, event: Option<Gd<InputEvent>>) {
        this.act(|own| {
            if let Some(event) = own.host().warnings.fed_event(event) {
                own.hear(&event, Route::Feed);
            }
        });
    }

    /// Hands it the tick that `tick_input` holds. Call it once in each tick. From the first call on,
    /// the buffer no longer listens by itself.
    #[func(gd_self)]
    fn feed_tick(this: Gd<Self>, tick_input: Option<Gd<TickInput>>) {
        this.act(|own| own.take_tick(tick_input));
    }

    /// Lets `delta` seconds pass. On `CLOCK_MANUAL`, call it at the end of each tick.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        this.act(|own| own.common.advance(delta));
    }

    #[func]
    fn set_action_name(&mut self, value: StringName) {
        self.change(|own| &mut own.action_name, value);
    }

    #[func]
    fn set_trigger(&mut self, value: i32) {
        if self
            .host()
            .warnings
            .is_choice("trigger", value, Self::TRIGGER_HOLD)
        {
            self.change(|own| &mut own.trigger, value);
        }
    }

    #[func]
    fn set_hold_time(&mut self, value: f64) {
        if self.hold_time != value && self.host().warnings.is_amount("hold_time", value) {
            self.hold_time = value;
            self.retune();
        }
    }

    #[func]
    fn set_buffer_time(&mut self, value: f64) {
        if self.buffer_time != value && self.host().warnings.is_amount("buffer_time", value) {
            self.buffer_time = value;
            self.retune();
        }
    }

    #[func]
    fn set_device(&mut self, value: i32) {
        if self.host().warnings.is_device(value) {
            self.change(|own| &mut own.device, value);
        }
    }

    #[func]
    fn set_with_keyboard(&mut self, value: bool) {
        self.change(|own| &mut own.with_keyboard, value);
    }

    #[func]
    fn set_clock(&mut self, value: i32) {
        if self
            .host()
            .warnings
            .is_choice("clock", value, clock::MANUAL)
        {
            self.change(|own| &mut own.clock, value);
        }
    }

    #[func]
    fn set_poll_input(&mut self, value: bool) {
        self.change(|own| &mut own.poll_input, value);
    }

    #[func]
    fn set_frozen(&mut self, value: bool) {
        if self.frozen != value {
            self.frozen = value;
            self.retune();
        }
    }

    #[func]
    fn set_enabled(&mut self, value: bool) {
        self.change(|own| &mut own.enabled, value);
    }

    #[func]
    fn get_time_left(&self) -> f64 {
        self.common.time_left()
    }

    #[func]
    fn set_time_left(&mut self, value: f64) {
        if self.host().warnings.is_amount("time_left", value) && self.enabled {
            self.common.run(|live| live.set_time_left(value));
            self.update_callbacks();
        }
    }

    #[func]
    fn get__buffer_timer(&self) -> f64 {
        self.get_time_left()
    }

    #[func]
    fn set__buffer_timer(&mut self, value: f64) {
        self.set_time_left(value);
    }

    #[func]
    fn get_state(&self) -> PackedByteArray {
        self.common.save()
    }

    #[func]
    fn set_state(&mut self, value: PackedByteArray) {
        self.common.load(&value);
        self.update_callbacks();
    }
}

#[godot_api]
impl INode for InputBuffer {
    fn init(base: Base<Node>) -> Self {
        let hold = Hold::default();
        let hold_time = hold.hold_time;
        let common = BufferedMove::new(&base, Source::Action(hold), "buffered");
        let mut buffer = Self {
            action_name: "jump".into(),
            trigger: Self::TRIGGER_PRESS,
            hold_time,
            buffer_time: common.settings.buffer_time,
            device: Devices::ANY,
            with_keyboard: false,
            clock: clock::PHYSICS,
            poll_input: false,
            frozen: false,
            enabled: true,
            time_left: PhantomVar::default(),
            state: PhantomVar::default(),
            buffer_timer: PhantomVar::default(),
            common,
            base,
        };
        buffer.configure();
        buffer
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        this.act(|own| own.hear(&event, Route::UnhandledInput));
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        this.act(|own| own.common.step(delta));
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
