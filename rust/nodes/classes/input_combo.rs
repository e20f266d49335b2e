mod behavior;

use super::buffered::{Buffered, BufferedMove};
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
use steady_core::combo::Settings;
use steady_core::moves::{Live, Source};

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
    #[var(set)]
    steps: PackedStringArray,

    /// The most seconds that may pass between two steps. They do not run while a charge is held, nor
    /// while a first step is held that the combo leaves for good or adds to.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    step_time: f64,

    /// Seconds for which a step such as `[4]` must be held.
    #[export(range = (0.0, 3.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    charge_time: f64,

    /// The most seconds between the presses of one step's actions. 0 is any. It ignores digits, and
    /// actions held from the step before.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    chord_time: f64,

    /// Seconds that a performed combo stays valid.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    buffer_time: f64,

    /// Flips the digits and swaps the two `mirror_actions` in `steps`, for a character that faces the other way.
    #[export]
    #[var(set)]
    mirrored: bool,

    /// The actions for left and right: those that digits stand for, and that `mirrored` swaps.
    #[export]
    #[var(get, set, hint = TYPE_STRING, hint_string = names::HINT)]
    mirror_actions: PhantomVar<AnyNames>,

    /// The actions for up and down that digits stand for.
    #[export]
    #[var(get, set, hint = TYPE_STRING, hint_string = names::HINT)]
    vertical_actions: PhantomVar<AnyNames>,

    /// What opposite directions that are held together mean to digits: one of the `SOCD_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Neutral,Last")]
    socd: i32,

    /// Whose presses count: `DEVICE_ANY`, `DEVICE_KEYBOARD_MOUSE`, or a pad's number.
    #[export]
    #[var(set, hint = ENUM, hint_string = DEVICE_HINT)]
    device: i32,

    /// With a pad's number as `device`, lets the keyboard and mouse count too.
    #[export]
    #[var(set)]
    with_keyboard: bool,

    /// What counts the times down: one of the `CLOCK_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = clock::HINT)]
    clock: i32,

    /// Also counts `Input.action_press()` and presses that the UI handled, still once each.
    #[export]
    #[var(set)]
    poll_input: bool,

    /// Makes the window stand still while the node goes on listening, for a hit-stop of one
    /// character. Step and charge times run on.
    #[export]
    #[var(set)]
    frozen: bool,

    /// Whether it takes presses. Turning it off drops a waiting combo and one under way.
    #[export]
    #[var(set)]
    enabled: bool,

    /// Seconds that the waiting combo has left, or 0.
    #[var(get, no_set)]
    time_left: PhantomVar<f64>,

    /// The whole state: save and restore it for rollback. Writing it emits no signal.
    #[var(get, set)]
    state: PhantomVar<PackedByteArray>,

    mirror: Names,
    vertical: Names,
    common: BufferedMove,
    base: Base<Node>,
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

    /// Whether a performed combo is waiting. It stays there.
    #[func(gd_self)]
    fn is_buffered(this: Gd<Self>) -> bool {
        this.act(|own| own.common.is_buffered())
    }

    /// Takes the waiting combo, and says whether there was one.
    #[func(gd_self)]
    fn consume(this: Gd<Self>) -> bool {
        this.act(|own| own.common.consume())
    }

    /// Drops a waiting combo and one under way, without a signal.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        this.act(|own| own.common.run(Live::clear));
    }

    /// Seconds that the last consumed or expired combo had waited.
    #[func(gd_self)]
    fn get_last_wait(this: Gd<Self>) -> f64 {
        this.act(|own| own.common.live.last_wait())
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
    /// the combo no longer listens by itself.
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
    fn set_steps(&mut self, value: PackedStringArray) {
        self.change(|own| &mut own.steps, value);
    }

    #[func]
    fn set_step_time(&mut self, value: f64) {
        if self.step_time != value && self.host().warnings.is_amount("step_time", value) {
            self.step_time = value;
            self.retune();
        }
    }

    #[func]
    fn set_charge_time(&mut self, value: f64) {
        if self.charge_time != value && self.host().warnings.is_amount("charge_time", value) {
            self.charge_time = value;
            self.retune();
        }
    }

    #[func]
    fn set_chord_time(&mut self, value: f64) {
        if self.chord_time != value && self.host().warnings.is_amount("chord_time", value) {
            self.chord_time = value;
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
    fn set_mirrored(&mut self, value: bool) {
        self.change(|own| &mut own.mirrored, value);
    }

    #[func]
    fn get_mirror_actions(&self) -> AnyNames {
        self.mirror.get()
    }

    #[func]
    fn set_mirror_actions(&mut self, value: AnyNames) {
        self.mirror
            .set(&mut self.common.host.warnings, "mirror_actions", value);
        self.reconfigure();
    }

    #[func]
    fn get_vertical_actions(&self) -> AnyNames {
        self.vertical.get()
    }

    #[func]
    fn set_vertical_actions(&mut self, value: AnyNames) {
        self.vertical
            .set(&mut self.common.host.warnings, "vertical_actions", value);
        self.reconfigure();
    }

    #[func]
    fn set_socd(&mut self, value: i32) {
        if self
            .host()
            .warnings
            .is_choice("socd", value, Self::SOCD_LAST)
        {
            self.change(|own| &mut own.socd, value);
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
        let rules = Settings::default();
        let common = BufferedMove::new(&base, Source::Combo(Box::default()), "performed");
        Self {
            steps: PackedStringArray::new(),
            step_time: rules.step_time,
            charge_time: rules.charge_time,
            chord_time: rules.chord_time,
            mirrored: false,
            mirror_actions: PhantomVar::default(),
            vertical_actions: PhantomVar::default(),
            socd: Self::SOCD_NEUTRAL,
            buffer_time: common.settings.buffer_time,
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
        }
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
