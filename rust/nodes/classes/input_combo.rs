mod behavior;

use super::buffered::{BufferedMove, hear_unhandled};
use super::tick_input::TickInput;
use crate::input::Route;
use crate::node::names::{self, AnyNames, Names};
use crate::node::warnings::DEVICE_HINT;
use crate::node::{Act, Behavior, clock};
use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use steady_core::action::Devices;
use steady_core::combo::{Combo, ComboTiming};
use steady_core::moves::MoveList;

/// Recognizes a sequence of directions and buttons, such as a fireball, a dash or a charged shot.
///
/// Set `steps`, such as `["236", "fire"]`, and ask for the move when you can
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
    /// The sequence, of at most 32 steps. A step is an action (`fire`), a numpad direction for a
    /// character that faces right (`2` is down, `6` is forward, `5` is neutral), a circle (`360`), a
    /// charge (`[4]`, `[fire]`) or a release (`]fire[`). Several directions in a row are those steps
    /// (`236`, `[4]6`). Join several with `+` to need all of them (`6+fire`), or with `|` to accept any
    /// of them (`light|heavy`).
    #[export]
    #[var(set)]
    steps: PackedStringArray,

    /// The most seconds between two steps. The player may hold a charge or the first direction for any
    /// time, except the first tap of a double tap.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    step_time: f64,

    /// Seconds for which a step such as `[4]` must be held.
    #[export(range = (0.0, 3.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    charge_time: f64,

    /// The most seconds between the buttons of a step such as `jump+fire`. With 0, two buttons that have
    /// moves of their own in the `InputQueue` must come within 0.05 s, and any other button may be held
    /// for any time. It does not apply to digits, or to a button that stays held from the step before.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    chord_time: f64,

    /// Seconds that the last button of a motion may come before its last direction. An `InputQueue`
    /// holds that press back for this long, but only if the rest of the motion has been entered.
    #[export(range = (0.0, 0.2, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    early_time: f64,

    /// A longer rest in neutral between two directions ends a motion. A `5` that is written in `steps`
    /// may last for `step_time`.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    neutral_time: f64,

    /// Whether its `InputQueue` holds the lower moves of this combo's presses back while it may still
    /// come. A single tap then waits to see whether it is half of a double tap.
    #[export]
    #[var(set)]
    exclusive: bool,

    /// How many seconds a performed combo waits to be consumed.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    buffer_time: f64,

    /// Swaps left and right in `steps`, for a character that faces left.
    #[export]
    #[var(set)]
    mirrored: bool,

    /// Your actions for left and right. The digits in `steps` use them, and `mirrored` swaps them.
    #[export]
    #[var(get, set, hint = TYPE_STRING, hint_string = names::HINT)]
    mirror_actions: PhantomVar<AnyNames>,

    /// Your actions for up and down. The digits in `steps` use them.
    #[export]
    #[var(get, set, hint = TYPE_STRING, hint_string = names::HINT)]
    vertical_actions: PhantomVar<AnyNames>,

    /// What the digits make of two opposite directions that are held together: one of the `SOCD_`
    /// constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Neutral,Last")]
    socd: i32,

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

    /// While this is on, a performed combo does not run out. `step_time` and `charge_time` still run.
    /// Use it for a hit-stop of one character.
    #[export]
    #[var(set)]
    frozen: bool,

    /// Whether the combo takes input. Turning this off drops a waiting combo and a half-entered one.
    #[export]
    #[var(set)]
    enabled: bool,

    /// Seconds that the waiting combo has left, or 0.
    #[var(get, no_set)]
    time_left: PhantomVar<f64>,

    /// All that the combo remembers, as bytes. Save and restore it for rollback. Writing it emits no
    /// signal.
    /// In an `InputQueue` it is empty: use the queue's.
    #[var(get, set)]
    state: PhantomVar<PackedByteArray>,

    mirror: Names,
    vertical: Names,
    pub(super) common: BufferedMove,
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
    /// Of two opposite directions that are held together, neither counts.
    #[constant]
    const SOCD_NEUTRAL: i32 = 0;
    /// Of two opposite directions, the later one counts.
    #[constant]
    const SOCD_LAST: i32 = 1;

    /// The last step has happened, and the combo now waits.
    #[signal]
    fn performed();
    /// `consume()` has taken the combo.
    #[signal]
    fn consumed();
    /// The waiting combo has run out of time.
    #[signal]
    fn expired();

    /// Returns whether a performed combo is waiting, and leaves it there.
    #[func]
    fn is_buffered(&self) -> bool {
        self.common.is_buffered()
    }

    /// Takes the waiting combo, and returns whether there was one.
    #[func(gd_self)]
    fn consume(this: Gd<Self>) -> bool {
        this.act(|combo| combo.common.consume())
    }

    /// Drops a waiting combo and a half-entered one, without a signal.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        this.act(|combo| combo.common.change(MoveList::clear_move));
    }

    /// Returns how many seconds the last combo had waited when it was consumed or ran out.
    /// That is the player's time, so it includes a hit-stop.
    #[func]
    fn get_last_wait(&self) -> f64 {
        self.common.last_wait()
    }

    /// The buttons that the player used for the last step of the latest performance. With a last step
    /// such as `"light|heavy"`, that tells the move's strength. Call it right after taking the move.
    #[func]
    fn get_last_actions(&self) -> Array<StringName> {
        let actions = self
            .common
            .ask(|list, id| list.get(id).recognizer().map(Combo::last_actions));
        let names = actions.iter().flatten();
        names.map(|name| StringName::from(&**name)).collect()
    }

    /// Hands the combo an event. If the combo has also heard that event by itself, it counts once.
    #[func(gd_self)]
    fn feed(this: Gd<Self>, event: Option<Gd<InputEvent>>) {
        names::follow_edits();
        this.act(|combo| combo.common.feed(event));
    }

    /// Reads the current tick of `tick_input`. Call it once in each tick. After the first call, the
    /// combo no longer listens for events.
    #[func(gd_self)]
    fn feed_tick(this: Gd<Self>, tick_input: Option<Gd<TickInput>>) {
        names::follow_edits();
        this.act(|combo| combo.common.feed_tick(tick_input));
    }

    /// Lets `delta` seconds pass. On `CLOCK_MANUAL`, call it at the end of each tick.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        this.act(|combo| combo.common.advance(delta));
    }

    #[func]
    fn set_steps(&mut self, value: PackedStringArray) {
        self.change(|combo| &mut combo.steps, value);
    }

    #[func]
    fn set_step_time(&mut self, value: f64) {
        if self.host().warnings.is_amount("step_time", value) {
            self.change(|combo| &mut combo.step_time, value);
        }
    }

    #[func]
    fn set_charge_time(&mut self, value: f64) {
        if self.host().warnings.is_amount("charge_time", value) {
            self.change(|combo| &mut combo.charge_time, value);
        }
    }

    #[func]
    fn set_chord_time(&mut self, value: f64) {
        if self.host().warnings.is_amount("chord_time", value) {
            self.change(|combo| &mut combo.chord_time, value);
        }
    }

    #[func]
    fn set_early_time(&mut self, value: f64) {
        if self.host().warnings.is_amount("early_time", value) {
            self.change(|combo| &mut combo.early_time, value);
        }
    }

    #[func]
    fn set_neutral_time(&mut self, value: f64) {
        if self.host().warnings.is_amount("neutral_time", value) {
            self.change(|combo| &mut combo.neutral_time, value);
        }
    }

    #[func]
    fn set_exclusive(&mut self, value: bool) {
        self.change(|combo| &mut combo.exclusive, value);
    }

    #[func]
    fn set_buffer_time(&mut self, value: f64) {
        if self.host().warnings.is_amount("buffer_time", value) {
            self.change(|combo| &mut combo.buffer_time, value);
        }
    }

    #[func]
    fn set_mirrored(&mut self, value: bool) {
        self.change(|combo| &mut combo.mirrored, value);
    }

    #[func]
    fn get_mirror_actions(&self) -> AnyNames {
        self.mirror.get(&self.common.list.host.node)
    }

    #[func]
    fn set_mirror_actions(&mut self, value: AnyNames) {
        self.mirror
            .set(&self.common.list.host.warnings, "mirror_actions", value);
        self.reconfigure();
    }

    #[func]
    fn get_vertical_actions(&self) -> AnyNames {
        self.vertical.get(&self.common.list.host.node)
    }

    #[func]
    fn set_vertical_actions(&mut self, value: AnyNames) {
        self.vertical
            .set(&self.common.list.host.warnings, "vertical_actions", value);
        self.reconfigure();
    }

    #[func]
    fn set_socd(&mut self, value: i32) {
        if self
            .host()
            .warnings
            .is_choice("socd", value, Self::SOCD_LAST)
        {
            self.change(|combo| &mut combo.socd, value);
        }
    }

    #[func]
    fn set_move_name(&mut self, value: StringName) {
        self.change(|combo| &mut combo.move_name, value);
    }

    #[func]
    fn set_device(&mut self, value: i32) {
        if self.host().warnings.is_device(value) {
            self.change(|combo| &mut combo.device, value);
        }
    }

    #[func]
    fn set_with_keyboard(&mut self, value: bool) {
        self.change(|combo| &mut combo.with_keyboard, value);
    }

    #[func]
    fn set_clock(&mut self, value: i32) {
        if self
            .host()
            .warnings
            .is_choice("clock", value, clock::MANUAL)
        {
            self.change(|combo| &mut combo.clock, value);
        }
    }

    #[func]
    fn set_poll_input(&mut self, value: bool) {
        self.change(|combo| &mut combo.poll_input, value);
    }

    #[func]
    fn set_frozen(&mut self, value: bool) {
        self.change(|combo| &mut combo.frozen, value);
    }

    #[func]
    fn set_enabled(&mut self, value: bool) {
        self.common.set_enabled(value);
        self.change(|combo| &mut combo.enabled, value);
    }

    #[func]
    fn get_time_left(&self) -> f64 {
        self.common.time_left()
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
impl INode for InputCombo {
    fn init(base: Base<Node>) -> Self {
        let timing = ComboTiming::default();
        let common = BufferedMove::new(&base, Combo::default(), Self::emit_report);
        let mut combo = Self {
            steps: PackedStringArray::new(),
            step_time: timing.step_time.seconds(),
            charge_time: timing.charge_time.seconds(),
            chord_time: timing.chord_time.seconds(),
            early_time: timing.early_time.seconds(),
            neutral_time: timing.neutral_time.seconds(),
            exclusive: false,
            mirrored: false,
            mirror_actions: PhantomVar::default(),
            vertical_actions: PhantomVar::default(),
            socd: Self::SOCD_NEUTRAL,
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
            mirror: Names::new(&["left", "right"]),
            vertical: Names::new(&["up", "down"]),
            common,
            base,
        };
        combo.configure();
        combo
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        hear_unhandled(&this, &event, |combo| {
            combo.common.hear(&event, Route::UnhandledInput)
        });
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        this.act(|combo| combo.common.list.step(delta));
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
