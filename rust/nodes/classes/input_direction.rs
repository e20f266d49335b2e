mod behavior;

use super::buffered::{Allowed, BufferedMove, hear_unhandled};
use super::tick_input::TickInput;
use crate::input::Route;
use crate::node::warnings::DEVICE_HINT;
use crate::node::{Act, Behavior, clock};
use behavior::vector_of;
use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use steady_core::action::Devices;
use steady_core::flicks::Flicks;
use steady_core::moves::MoveList;
use steady_core::trigger::RepeatRate;
use steady_core::turns::TurnRecognizer;

/// Turns four actions into one direction, for grids, falling blocks and menus.
///
/// Each change to a new direction is a turn, which waits until your game takes it:
///
/// ```gdscript
/// var turn: Vector2i = $InputDirection.consume(legal_turns)
/// if turn:
///     heading = turn
/// ```
///
/// It works the same with keys, a d-pad and a stick. Turn on `repeat` to get more turns while a
/// direction stays held.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct InputDirection {
    /// The action for left. If it is empty, there is no such direction.
    #[export]
    #[var(set, hint = INPUT_NAME, hint_string = "loose_mode")]
    left_action: StringName,

    /// The action for right. If it is empty, there is no such direction.
    #[export]
    #[var(set, hint = INPUT_NAME, hint_string = "loose_mode")]
    right_action: StringName,

    /// The action for up. If it is empty, there is no such direction.
    #[export]
    #[var(set, hint = INPUT_NAME, hint_string = "loose_mode")]
    up_action: StringName,

    /// The action for down. If it is empty, there is no such direction.
    #[export]
    #[var(set, hint = INPUT_NAME, hint_string = "loose_mode")]
    down_action: StringName,

    /// Whether there are diagonals: one of the `WAYS_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Four,Eight")]
    ways: i32,

    /// With `WAYS_EIGHT`, two keys that go down, or up, within this many seconds are one change. A lone
    /// key gives its turn after this time, or as soon as it is let go. With 0, each key turns at once.
    #[export(range = (0.0, 0.2, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    chord_time: f64,

    /// How many seconds a turn waits to be consumed. A turn does not run out while its direction is
    /// still held. This is also how far `get_past_direction()` looks back.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    buffer_time: f64,

    /// How many turns may wait. Beyond that, the oldest is dropped.
    #[export(range = (1.0, 10.0, 1.0, or_greater))]
    #[var(set)]
    capacity: i32,

    /// Whether a direction that stays held gives more turns. Repeats do not pile up: each takes the
    /// place of the one before, and is dropped when its direction is let go.
    #[export]
    #[var(set)]
    repeat: bool,

    /// The seconds from a turn to its first repeat. The time is rounded up to whole physics steps.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    hold_time: f64,

    /// The seconds between the later repeats. The time is rounded up to whole physics steps.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    repeat_time: f64,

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

    /// While this is on, no waiting turn runs out. The node still takes new turns.
    #[export]
    #[var(set)]
    frozen: bool,

    /// Whether the node takes input. Turning this off drops the waiting turns.
    #[export]
    #[var(set)]
    enabled: bool,

    /// All that the node remembers, as bytes. Save and restore it for rollback. Writing it emits no
    /// signal.
    #[var(get, set)]
    state: PhantomVar<PackedByteArray>,

    common: BufferedMove,
    base: Base<Node>,
}

#[godot_api]
impl InputDirection {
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
    /// Left, right, up and down. Of two keys that are held together, the later one counts.
    #[constant]
    const WAYS_FOUR: i32 = 0;
    /// Those four and the diagonals.
    #[constant]
    const WAYS_EIGHT: i32 = 1;

    /// The player has turned to `direction`, or a held direction has repeated.
    #[signal]
    fn turned(direction: Vector2i);

    /// Returns the direction that is held now, such as `Vector2i.UP`, or `Vector2i.ZERO`.
    #[func]
    fn get_direction(&self) -> Vector2i {
        vector_of(self.common.ask_held(MoveList::direction))
    }

    /// Returns the direction that was held `seconds` ago, up to `buffer_time`.
    /// With a move's `get_last_wait()`, that is the direction in which the move was pressed.
    #[func]
    fn get_past_direction(&self, seconds: f64) -> Vector2i {
        let warnings = &self.common.list.host.warnings;
        if !warnings.is_amount("get_past_direction()'s seconds", seconds) {
            return Vector2i::ZERO;
        }
        let ago = Flicks::from_seconds(seconds);
        vector_of(self.ask_turns(|turns, now| turns.past_direction(ago, now)))
    }

    /// Returns how many seconds the present direction has been held, or 0 if none is. That is the
    /// player's time, whatever `Engine.time_scale` is.
    #[func]
    fn get_held_time(&self) -> f64 {
        self.ask_turns(TurnRecognizer::held_time).seconds()
    }

    /// Takes the oldest waiting turn that is among the `allowed` directions, and drops the turns before
    /// it. If there is none, it returns `Vector2i.ZERO` and changes nothing. Without an argument every
    /// direction is allowed.
    #[func(gd_self)]
    fn consume(
        this: Gd<Self>,
        #[opt(default = Allowed::All)] allowed: Allowed<Vector2i>,
    ) -> Vector2i {
        this.act(|direction| {
            direction.oldest_turn(&allowed, |list, id, is_allowed| {
                list.consume_move(id, is_allowed)
            })
        })
    }

    /// Returns the turn that `consume()` would return, and leaves it waiting.
    #[func]
    fn peek(&self, #[opt(default = Allowed::All)] allowed: Allowed<Vector2i>) -> Vector2i {
        self.oldest_turn(&allowed, |list, id, is_allowed| {
            list.peek_move(id, is_allowed).cloned()
        })
    }

    /// Drops the waiting turns. A direction that is being held stops repeating.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        this.act(|direction| direction.common.change(MoveList::clear_move));
    }

    /// Hands the node an event. If the node has also heard that event by itself, it counts once.
    #[func(gd_self)]
    fn feed(this: Gd<Self>, event: Option<Gd<InputEvent>>) {
        this.act(|direction| direction.common.feed(event));
    }

    /// Reads the current tick of `tick_input`. Call it once in each tick. After the first call, the
    /// node no longer listens for events.
    #[func(gd_self)]
    fn feed_tick(this: Gd<Self>, tick_input: Option<Gd<TickInput>>) {
        this.act(|direction| direction.common.feed_tick(tick_input));
    }

    /// Lets `delta` seconds pass. On `CLOCK_MANUAL`, call it at the end of each tick.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        this.act(|direction| direction.common.advance(delta));
    }

    #[func]
    fn set_left_action(&mut self, value: StringName) {
        self.change(|direction| &mut direction.left_action, value);
    }

    #[func]
    fn set_right_action(&mut self, value: StringName) {
        self.change(|direction| &mut direction.right_action, value);
    }

    #[func]
    fn set_up_action(&mut self, value: StringName) {
        self.change(|direction| &mut direction.up_action, value);
    }

    #[func]
    fn set_down_action(&mut self, value: StringName) {
        self.change(|direction| &mut direction.down_action, value);
    }

    #[func]
    fn set_ways(&mut self, value: i32) {
        if self
            .host()
            .warnings
            .is_choice("ways", value, Self::WAYS_EIGHT)
        {
            self.change(|direction| &mut direction.ways, value);
        }
    }

    #[func]
    fn set_chord_time(&mut self, value: f64) {
        if self.host().warnings.is_amount("chord_time", value) {
            self.change(|direction| &mut direction.chord_time, value);
        }
    }

    #[func]
    fn set_capacity(&mut self, value: i32) {
        if self
            .host()
            .warnings
            .require(value >= 1, "capacity", "1 or more")
        {
            self.change(|direction| &mut direction.capacity, value);
        }
    }

    #[func]
    fn set_repeat(&mut self, value: bool) {
        self.change(|direction| &mut direction.repeat, value);
    }

    #[func]
    fn set_hold_time(&mut self, value: f64) {
        if self.host().warnings.is_amount("hold_time", value) {
            self.change(|direction| &mut direction.hold_time, value);
        }
    }

    #[func]
    fn set_repeat_time(&mut self, value: f64) {
        if self.host().warnings.is_amount("repeat_time", value) {
            self.change(|direction| &mut direction.repeat_time, value);
        }
    }

    #[func]
    fn set_buffer_time(&mut self, value: f64) {
        if self.host().warnings.is_amount("buffer_time", value) {
            self.change(|direction| &mut direction.buffer_time, value);
        }
    }

    #[func]
    fn set_device(&mut self, value: i32) {
        if self.host().warnings.is_device(value) {
            self.change(|direction| &mut direction.device, value);
        }
    }

    #[func]
    fn set_with_keyboard(&mut self, value: bool) {
        self.change(|direction| &mut direction.with_keyboard, value);
    }

    #[func]
    fn set_clock(&mut self, value: i32) {
        if self
            .host()
            .warnings
            .is_choice("clock", value, clock::MANUAL)
        {
            self.change(|direction| &mut direction.clock, value);
        }
    }

    #[func]
    fn set_poll_input(&mut self, value: bool) {
        self.change(|direction| &mut direction.poll_input, value);
    }

    #[func]
    fn set_frozen(&mut self, value: bool) {
        self.change(|direction| &mut direction.frozen, value);
    }

    #[func]
    fn set_enabled(&mut self, value: bool) {
        self.common.set_enabled(value);
        self.change(|direction| &mut direction.enabled, value);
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
impl INode for InputDirection {
    fn init(base: Base<Node>) -> Self {
        let mut direction = Self {
            left_action: "left".into(),
            right_action: "right".into(),
            up_action: "up".into(),
            down_action: "down".into(),
            ways: Self::WAYS_FOUR,
            chord_time: 0.05,
            buffer_time: BufferedMove::default_buffer_time(),
            capacity: 3,
            repeat: false,
            hold_time: RepeatRate::default().hold_time.seconds(),
            repeat_time: RepeatRate::default().repeat_time.seconds(),
            device: Devices::ANY,
            with_keyboard: false,
            clock: clock::PHYSICS,
            poll_input: false,
            frozen: false,
            enabled: true,
            state: PhantomVar::default(),
            common: BufferedMove::new(&base, TurnRecognizer::default(), Self::emit_report),
            base,
        };
        direction.configure();
        direction
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        hear_unhandled(&this, &event, |direction| {
            direction.common.hear(&event, Route::UnhandledInput)
        });
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        this.act(|direction| direction.common.list.step(delta));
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
