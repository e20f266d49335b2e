mod behavior;

use super::buffered::{BufferedMove, hear_unhandled};
use super::tick_input::TickInput;
use crate::input::Route;
use crate::node::warnings::DEVICE_HINT;
use crate::node::{Act, Behavior, clock};
use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use steady_core::action::Devices;
use steady_core::moves::MoveList;
use steady_core::trigger::ActionTrigger;

/// Remembers a press for a short time, so that a jump pressed just before landing still happens.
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
    /// The action to listen for. If it is empty, only `press()` puts a press into the buffer.
    #[export]
    #[var(set, hint = INPUT_NAME, hint_string = "loose_mode")]
    action_name: StringName,

    /// Whether the buffer reacts to a press, a release, a tap, a hold or a repeat: one of the `TRIGGER_`
    /// constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Press,Release,Tap,Hold,Repeat")]
    trigger: i32,

    /// A press that lasts this many seconds is a hold, and a shorter one is a tap. The time is rounded
    /// up to whole physics steps.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    hold_time: f64,

    /// With `TRIGGER_REPEAT`, the seconds between the repeats that follow the first. The time is rounded
    /// up to whole physics steps.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    repeat_time: f64,

    /// How many seconds a press waits to be consumed. A new press starts that time again. Even with 0,
    /// one physics step sees the press.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    buffer_time: f64,

    /// The name that its `InputQueue` gives for this move. If this is empty, that is the node's name.
    /// Several moves may have the same name.
    #[export]
    #[var(set)]
    move_name: StringName,

    /// Whose presses count: `DEVICE_ANY`, `DEVICE_KEYBOARD_MOUSE`, or a pad's number.
    #[export]
    #[var(set, hint = ENUM, hint_string = DEVICE_HINT)]
    device: i32,

    /// With a pad's number as `device`, lets the keyboard and mouse count too.
    #[export]
    #[var(set)]
    with_keyboard: bool,

    /// How the node's time passes: one of the `CLOCK_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = clock::HINT)]
    clock: i32,

    /// Also counts `Input.action_press()`, and presses that the UI has handled. Each press still counts
    /// once.
    #[export]
    #[var(set)]
    poll_input: bool,

    /// While this is on, a waiting press does not run out. The buffer still takes new presses, and
    /// still times a hold. Use it for a hit-stop of one character.
    #[export]
    #[var(set)]
    frozen: bool,

    /// Whether the buffer takes presses. Turning this off drops the waiting press.
    #[export]
    #[var(set)]
    enabled: bool,

    /// Seconds that the waiting press has left, or 0. With `TRIGGER_PRESS`, saving and restoring this
    /// is enough for rollback. Writing it emits no signal.
    #[var(get, set)]
    time_left: PhantomVar<f64>,

    /// Whether the action is down, for the remote inspector. Scripts call `is_held()`.
    #[var(get, no_set)]
    held: PhantomVar<bool>,

    #[var(get, set, rename = _buffer_timer, usage_flags = [INTERNAL])]
    buffer_timer: PhantomVar<f64>,

    /// All that the buffer remembers, as bytes. Save and restore it for rollback. Writing it emits no
    /// signal.
    /// In an `InputQueue` it is empty: use the queue's.
    #[var(get, set)]
    state: PhantomVar<PackedByteArray>,

    pub(super) common: BufferedMove,
    base: Base<Node>,
}

#[godot_api]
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
    /// A press starts to wait when the action goes down.
    #[constant]
    const TRIGGER_PRESS: i32 = 0;
    /// A press starts to wait when the action is let go. `get_held_time()` then tells how long it was
    /// held.
    #[constant]
    const TRIGGER_RELEASE: i32 = 1;
    /// A press starts to wait when the action is let go before `hold_time`.
    #[constant]
    const TRIGGER_TAP: i32 = 2;
    /// A press starts to wait when the action has been held for `hold_time`.
    #[constant]
    const TRIGGER_HOLD: i32 = 3;
    /// A press starts to wait when the action goes down, again after `hold_time`, and then every
    /// `repeat_time` while the action stays down.
    #[constant]
    const TRIGGER_REPEAT: i32 = 4;

    /// The trigger has happened, and the press now waits.
    #[signal]
    fn buffered();
    /// `consume()` has taken a press.
    #[signal]
    fn consumed();
    /// A press has run out of time.
    #[signal]
    fn expired();

    /// Returns whether a press is waiting, and leaves it there.
    #[func]
    fn is_buffered(&self) -> bool {
        self.common.is_buffered()
    }

    /// Takes the waiting press, and returns whether there was one.
    #[func(gd_self)]
    fn consume(this: Gd<Self>) -> bool {
        this.act(|buffer| buffer.common.consume())
    }

    /// Drops the waiting press without a signal, as for a respawn or a cutscene. If the action is being
    /// held, that hold no longer counts either.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        this.act(|buffer| buffer.common.change(MoveList::clear_move));
    }

    /// Returns whether the action is still down. Use it to cut a jump short when the player lets go.
    #[func]
    fn is_held(&self) -> bool {
        let Some(action) = self.action() else {
            return false;
        };
        self.common.ask_held(|list, id| list.is_held(id, &action))
    }

    /// Returns how many seconds the action has been held. After a release, it returns the length of
    /// that last hold.
    #[func]
    fn get_held_time(&self) -> f64 {
        self.common.ask(|list, id| {
            list.get(id)
                .recognizer()
                .map_or(0.0, ActionTrigger::held_time)
        })
    }

    /// Returns how many seconds the last press had waited when it was consumed or ran out.
    /// That is the player's time, so it includes a hit-stop.
    #[func]
    fn get_last_wait(&self) -> f64 {
        self.common.last_wait()
    }

    /// Buffers a press from code, whatever the trigger.
    #[func(gd_self)]
    fn press(this: Gd<Self>) {
        this.act(|buffer| buffer.common.change(MoveList::press));
    }

    /// Hands the buffer an event. If the buffer has also heard that event by itself, it counts once.
    #[func(gd_self)]
    fn feed(this: Gd<Self>, event: Option<Gd<InputEvent>>) {
        this.act(|buffer| buffer.common.feed(event));
    }

    /// Reads the current tick of `tick_input`. Call it once in each tick. After the first call, the
    /// buffer no longer listens for events.
    #[func(gd_self)]
    fn feed_tick(this: Gd<Self>, tick_input: Option<Gd<TickInput>>) {
        this.act(|buffer| buffer.common.feed_tick(tick_input));
    }

    /// Lets `delta` seconds pass. On `CLOCK_MANUAL`, call it at the end of each tick.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        this.act(|buffer| buffer.common.advance(delta));
    }

    #[func]
    fn set_action_name(&mut self, value: StringName) {
        self.change(|buffer| &mut buffer.action_name, value);
    }

    #[func]
    fn set_trigger(&mut self, value: i32) {
        if self
            .host()
            .warnings
            .is_choice("trigger", value, Self::TRIGGER_REPEAT)
        {
            self.change(|buffer| &mut buffer.trigger, value);
        }
    }

    #[func]
    fn set_hold_time(&mut self, value: f64) {
        if self.host().warnings.is_amount("hold_time", value) {
            self.change(|buffer| &mut buffer.hold_time, value);
        }
    }

    #[func]
    fn set_repeat_time(&mut self, value: f64) {
        if self.host().warnings.is_amount("repeat_time", value) {
            self.change(|buffer| &mut buffer.repeat_time, value);
        }
    }

    #[func]
    fn set_buffer_time(&mut self, value: f64) {
        if self.host().warnings.is_amount("buffer_time", value) {
            self.change(|buffer| &mut buffer.buffer_time, value);
        }
    }

    #[func]
    fn set_move_name(&mut self, value: StringName) {
        self.change(|buffer| &mut buffer.move_name, value);
    }

    #[func]
    fn set_device(&mut self, value: i32) {
        if self.host().warnings.is_device(value) {
            self.change(|buffer| &mut buffer.device, value);
        }
    }

    #[func]
    fn set_with_keyboard(&mut self, value: bool) {
        self.change(|buffer| &mut buffer.with_keyboard, value);
    }

    #[func]
    fn set_clock(&mut self, value: i32) {
        if self
            .host()
            .warnings
            .is_choice("clock", value, clock::MANUAL)
        {
            self.change(|buffer| &mut buffer.clock, value);
        }
    }

    #[func]
    fn set_poll_input(&mut self, value: bool) {
        self.change(|buffer| &mut buffer.poll_input, value);
    }

    #[func]
    fn set_frozen(&mut self, value: bool) {
        self.change(|buffer| &mut buffer.frozen, value);
    }

    #[func]
    fn set_enabled(&mut self, value: bool) {
        self.common.set_enabled(value);
        self.change(|buffer| &mut buffer.enabled, value);
    }

    #[func]
    fn get_time_left(&self) -> f64 {
        self.common.time_left()
    }

    #[func]
    fn set_time_left(&mut self, value: f64) {
        if self.host().warnings.is_amount("time_left", value) {
            self.common.change(|list, id| list.set_time_left(id, value));
            self.update_callbacks();
        }
    }

    #[func]
    fn get_held(&self) -> bool {
        self.is_held()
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
        let common = BufferedMove::new(&base, ActionTrigger::default(), Self::emit_report);
        let mut buffer = Self {
            action_name: "jump".into(),
            trigger: Self::TRIGGER_PRESS,
            hold_time: ActionTrigger::default().hold_time.seconds(),
            repeat_time: ActionTrigger::default().repeat_time.seconds(),
            held: PhantomVar::default(),
            buffer_time: BufferedMove::default_buffer_time(),
            move_name: StringName::default(),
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
        hear_unhandled(&this, &event, |buffer| {
            buffer.common.hear(&event, Route::UnhandledInput)
        });
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        this.act(|buffer| buffer.common.list.step(delta));
    }

    fn on_notification(&mut self, what: NodeNotification) {
        self.common.follow_parent(what);
        self.follow_tree(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.configuration_warnings()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.hide_if_unused(property);
    }
}
