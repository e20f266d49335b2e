mod hearing;

use crate::support::clock::{self, Opening};
use crate::support::editor::in_editor;
use crate::support::host::{Callbacks, Host, Hosted, LATE, emit};
use crate::support::names::{self, AnyNames, Names};
use crate::support::route::{HeardOnce, Route};
use crate::support::{actions, axes, device};
use crate::tick_input::TickInput;
use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use hearing::Hearing;
use steady_core::combo::{Matcher, Sequence, StepError};
use steady_core::window::Window;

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
#[class(init, tool, base = Node)]
pub struct InputCombo {
    /// The sequence, at most 32 steps. Each is one action, or several joined by `+`. A step happens
    /// when its actions become held together, or when a release uncovers them. A step that repeats
    /// the one before needs a fresh press.
    #[export]
    #[var(set)]
    steps: PackedStringArray,

    /// The most seconds that may pass between two steps.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.25)]
    step_time: f64,

    /// Seconds that a performed combo stays valid.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.15)]
    buffer_time: f64,

    /// Swaps the two `mirror_actions` in `steps`, for a character that faces the other way.
    #[export]
    #[var(set)]
    mirrored: bool,

    /// The two actions that `mirrored` swaps.
    #[export]
    #[var(get, set, hint = TYPE_STRING, hint_string = names::HINT)]
    mirror_actions: PhantomVar<AnyNames>,

    /// Whose presses count: `DEVICE_ANY`, `DEVICE_KEYBOARD_MOUSE`, or a pad's number.
    #[export]
    #[var(set, hint = ENUM, hint_string = device::HINT)]
    #[init(val = device::ANY)]
    device: i32,

    /// What counts the times down: one of the `CLOCK_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = clock::HINT)]
    clock: i32,

    /// Whether it takes presses. Turning it off drops a waiting combo and one under way.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,

    /// Seconds that the waiting combo has left, or 0.
    #[var(get, no_set)]
    time_left: PhantomVar<f64>,

    /// The whole state: save and restore it for rollback. Writing it emits no signal.
    #[var(get, set)]
    state: PhantomVar<PackedByteArray>,

    #[init(val = Names::new(&["left", "right"]))]
    mirror: Names,
    sequence: Sequence,
    matcher: Matcher,
    hearing: Hearing,
    heard: HeardOnce,
    is_fed_ticks: bool,
    window: Window,
    opening: Opening,
    last_wait: f64,
    #[init(val = Host::new(&base, LATE))]
    host: Host,
    base: Base<Node>,
}

#[godot_api]
impl InputCombo {
    /// Listen to every device.
    #[constant]
    const DEVICE_ANY: i32 = device::ANY;
    /// Listen to the keyboard and mouse, and to no pad.
    #[constant]
    const DEVICE_KEYBOARD_MOUSE: i32 = device::KEYBOARD_MOUSE;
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
    #[func]
    pub fn is_buffered(&self) -> bool {
        self.window.is_open()
    }

    /// Takes the waiting combo, and says whether there was one.
    #[func]
    pub fn consume(&mut self) -> bool {
        let waited = self.window.spent_of(self.buffer_time);
        let was_waiting = self.window.close();
        if was_waiting {
            self.last_wait = waited;
            self.refresh();
            emit!(self, consumed);
        }
        was_waiting
    }

    /// Drops a waiting combo and one under way, without a signal.
    #[func]
    fn clear(&mut self) {
        self.window.close();
        self.matcher.restart();
        self.refresh();
    }

    /// Seconds that the last consumed or expired combo had waited.
    #[func]
    fn get_last_wait(&self) -> f64 {
        self.last_wait
    }

    /// Hands it an event. One that it has also heard by itself counts once.
    #[func]
    fn feed(&mut self, event: Option<Gd<InputEvent>>) {
        if let Some(event) = self.host.warnings.fed(event) {
            self.hear(&event, Route::Feed);
        }
    }

    /// Hands it the tick that `tick_input` holds. Call it once in each tick. From the first call on,
    /// the combo no longer listens by itself.
    #[func]
    fn feed_tick(&mut self, tick_input: Option<Gd<TickInput>>) {
        self.host.warnings.require(
            tick_input.is_some(),
            "feed_tick()'s argument",
            "a TickInput",
        );
        let Some(mut tick_input) = tick_input.filter(|_| self.enabled) else {
            return;
        };
        if !std::mem::replace(&mut self.is_fed_ticks, true) && self.clock != clock::MANUAL {
            // It may have heard this tick's presses already.
            self.matcher.restart();
            self.refresh();
        }
        self.follow_mirror();
        let steps = self.sequence.steps(self.mirrored);
        let used = self.sequence.used(self.mirrored);
        let performed = {
            let mut input = tick_input.bind_mut();
            let states = self
                .hearing
                .actions()
                .enumerate()
                .map(|(index, action)| input.action(action, used >> index & 1 == 1));
            self.matcher.tick(steps, self.step_time, states)
        };
        self.settle(performed);
    }

    /// Lets `delta` seconds pass. On `CLOCK_MANUAL`, call it at the end of each tick.
    #[func]
    fn advance(&mut self, delta: f64) {
        if !self.host.warnings.is_amount("advance()'s delta", delta) {
            return;
        }
        let elapsed = self.opening.elapsed(&self.host.node, self.clock, delta);
        self.matcher.advance(elapsed);
        let ran_out = self.window.advance(elapsed);
        self.refresh();
        if ran_out {
            self.last_wait = self.buffer_time;
            emit!(self, expired);
        }
    }

    #[func]
    fn set_steps(&mut self, steps: PackedStringArray) {
        self.steps = steps;
        self.parse();
    }

    #[func]
    fn set_step_time(&mut self, seconds: f64) {
        if self.host.warnings.is_amount("step_time", seconds) {
            self.step_time = seconds;
        }
    }

    #[func]
    fn set_buffer_time(&mut self, seconds: f64) {
        if self.host.warnings.is_amount("buffer_time", seconds) {
            self.buffer_time = seconds;
        }
    }

    #[func]
    fn set_mirrored(&mut self, mirrored: bool) {
        if std::mem::replace(&mut self.mirrored, mirrored) != mirrored {
            self.review();
        }
    }

    #[func]
    fn get_mirror_actions(&self) -> AnyNames {
        self.mirror.get()
    }

    #[func]
    fn set_mirror_actions(&mut self, actions: AnyNames) {
        self.mirror
            .set(&mut self.host.warnings, "mirror_actions", actions);
        self.follow_mirror();
    }

    #[func]
    fn set_device(&mut self, device: i32) {
        if device != self.device && device::is_valid(&mut self.host.warnings, device) {
            self.device = device;
            self.listen_afresh();
        }
    }

    #[func]
    fn set_clock(&mut self, clock: i32) {
        if clock::is_valid(&mut self.host.warnings, clock) {
            self.clock = clock;
            self.catch_up();
            self.refresh();
        }
    }

    #[func]
    fn set_enabled(&mut self, enabled: bool) {
        if std::mem::replace(&mut self.enabled, enabled) != enabled {
            self.listen_afresh();
        }
    }

    #[func]
    fn get_time_left(&self) -> f64 {
        self.window.time_left()
    }

    #[func]
    fn get_state(&self) -> PackedByteArray {
        self.matcher.save(self.window).into()
    }

    #[func]
    fn set_state(&mut self, state: PackedByteArray) {
        let loaded = self.matcher.load(state.as_slice());
        let wanted = "one read from an InputCombo with the same steps";
        self.host.warnings.require(loaded.is_ok(), "state", wanted);
        self.window = loaded.unwrap_or(self.window);
        self.refresh();
    }
}

impl InputCombo {
    fn counts_down(&self) -> bool {
        self.enabled && self.clock != clock::MANUAL && self.host.is_running()
    }

    fn listens(&self) -> bool {
        self.counts_down() && !self.is_fed_ticks
    }

    fn parsed(&self) -> Result<Sequence, StepError> {
        let steps: Vec<_> = self
            .steps
            .as_slice()
            .iter()
            .map(GString::to_string)
            .collect();
        let mirror: Vec<_> = self
            .mirror
            .to_vec()
            .iter()
            .map(StringName::to_string)
            .collect();
        let pair = mirror
            .as_array()
            .map(|[one, other]| [one.as_str(), other.as_str()]);
        Sequence::parse(&steps, pair.filter(|pair| !pair.contains(&"")))
    }

    fn parse(&mut self) {
        let sequence = self.parsed().unwrap_or_default();
        if sequence != self.sequence {
            self.sequence = sequence;
            self.listen_afresh();
        }
        self.review();
    }

    fn follow_mirror(&mut self) {
        if self.mirror.has_changed() {
            self.parse();
        }
    }

    fn listen_afresh(&mut self) {
        self.hearing = Hearing::new(self.sequence.actions());
        self.matcher = Matcher::new(self.sequence.steps(false).len());
        self.catch_up();
        self.clear();
    }

    fn catch_up(&mut self) {
        if self.listens() {
            self.matcher.set_held(self.hearing.catch_up(self.device));
        }
    }

    fn hear(&mut self, event: &Gd<InputEvent>, route: Route) {
        if !event.is_action_type() || !self.enabled || !self.heard.is_new(event, route) {
            return;
        }
        self.follow_mirror();
        let change = self.hearing.hear(event, self.device, self.matcher.held());
        if change.missing & self.sequence.used(self.mirrored) != 0 {
            self.report();
        }
        self.matcher.set_held(change.held_before);
        if change.pressed | change.released != 0 {
            let steps = self.sequence.steps(self.mirrored);
            let performed =
                self.matcher
                    .change(steps, self.step_time, change.pressed, change.released);
            self.opening = Opening::by_event();
            self.settle(performed);
        }
    }

    fn settle(&mut self, performed: bool) {
        if performed {
            self.window.open(self.buffer_time);
        }
        self.refresh();
        if performed {
            emit!(self, performed);
        }
    }
}

impl Hosted for InputCombo {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn callbacks(&self) -> Callbacks {
        // Ticks are fed in the middle of a step, which is too late to wake up for it.
        let is_busy = self.is_fed_ticks || self.window.is_open() || self.matcher.is_under_way();
        Callbacks {
            unhandled_input: self.listens() && !self.sequence.actions().is_empty(),
            physics: self.counts_down() && is_busy,
            ..Callbacks::default()
        }
    }

    fn problems(&self) -> Vec<String> {
        let sequence = match self.parsed() {
            Ok(sequence) => sequence,
            Err(error) => return vec![error.to_string()],
        };
        let mut problems = Vec::new();
        if self.steps.is_empty() && in_editor() {
            problems.push(
                "steps is empty. Add some, such as \"right\" twice for a double tap.".to_owned(),
            );
        }
        if self.mirrored && self.mirror.to_vec().len() != 2 {
            problems.push(
                "mirror_actions must be the two actions to swap, such as left and right."
                    .to_owned(),
            );
        }
        let steps = sequence.steps(self.mirrored);
        for (bit, action) in sequence.actions().iter().enumerate() {
            let first_use = steps.iter().position(|step| step >> bit & 1 == 1);
            problems.extend(first_use.and_then(|index| {
                actions::missing(
                    &format!("steps[{index}] (\"{}\")", self.steps[index]),
                    &action.into(),
                )
            }));
        }
        problems
    }
}

#[godot_api]
impl INode for InputCombo {
    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if self.listens() {
            self.hear(&event, Route::UnhandledInput);
        }
    }

    fn physics_process(&mut self, delta: f64) {
        if self.counts_down() {
            self.advance(delta);
        }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        self.follow_tree(what);
        match what {
            NodeNotification::ENTER_TREE if self.host.is_running() => {
                axes::watch(&self.host.node);
                self.catch_up();
            }
            NodeNotification::UNPAUSED => self.catch_up(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.configuration_warnings()
    }
}
