use crate::support::clock::{self, Opening};
use crate::support::editor::hide_unused;
use crate::support::host::{Callbacks, Host, Hosted, LATE, emit};
use crate::support::listener::{Heard, Listener, Poll};
use crate::support::route::{HeardOnce, Route};
use crate::support::{actions, axes, device};
use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use steady_core::window::Window;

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
#[class(init, tool, base = Node)]
pub struct InputBuffer {
    /// The action to listen for. If it is empty, only `press()` arms the buffer.
    #[export]
    #[var(get, set, hint = INPUT_NAME, hint_string = "loose_mode")]
    action_name: PhantomVar<StringName>,

    /// Seconds that a press stays valid. A new press restarts the window. However short this is,
    /// one physics step sees the press.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.15)]
    buffer_time: f64,

    /// Whose presses count: `DEVICE_ANY`, `DEVICE_KEYBOARD_MOUSE`, or a pad's number.
    #[export]
    #[var(set, hint = ENUM, hint_string = device::HINT)]
    #[init(val = device::ANY)]
    device: i32,

    /// What counts the window down: one of the `CLOCK_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = clock::HINT)]
    clock: i32,

    /// Also counts `Input.action_press()` and presses that the UI handled, still once each.
    #[export]
    #[var(set)]
    poll_input: bool,

    /// Whether it takes presses. Turning it off drops the one that it holds.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,

    /// Seconds that the waiting press has left, or 0. This is the window's whole state: save and
    /// restore it for rollback. Writing it emits no signal.
    #[var(get, set)]
    time_left: PhantomVar<f64>,

    #[var(rename = _buffer_timer, get = get_time_left, set = set_time_left, usage_flags = [INTERNAL])]
    buffer_timer: PhantomVar<f64>,

    #[init(val = Listener::new("jump".into(), false))]
    listener: Listener,
    heard: HeardOnce,
    window: Window,
    opening: Opening,
    last_wait: f64,
    #[init(val = Host::new(&base, LATE).ending_frames())]
    host: Host,
    base: Base<Node>,
}

#[godot_api]
impl InputBuffer {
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
    /// For rollback: only `press()`, `feed()` and `advance()` move it.
    #[constant]
    const CLOCK_MANUAL: i32 = clock::MANUAL;

    /// A press has arrived.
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
    pub fn is_buffered(&mut self) -> bool {
        self.poll();
        self.window.is_open()
    }

    /// Takes the waiting press, and says whether there was one.
    #[func]
    pub fn consume(&mut self) -> bool {
        if !self.is_buffered() {
            return false;
        }
        self.last_wait = self.window.spent_of(self.buffer_time);
        self.clear();
        emit!(self, consumed);
        true
    }

    /// Drops the waiting press without a signal, as for a respawn or a cutscene.
    #[func]
    fn clear(&mut self) {
        if self.polls() {
            self.listener.poll(&Poll::now());
        }
        self.window.close();
        self.refresh();
    }

    /// Whether the action is still down. Use it to cut a buffered tap's jump short.
    #[func]
    fn is_held(&mut self) -> bool {
        self.listener.check();
        let polls_all = self.polls() && self.device == device::ANY;
        self.listener.is_held() || (polls_all && self.listener.is_pressed_in_input())
    }

    /// Seconds that the last consumed or expired press had waited.
    #[func]
    fn get_last_wait(&self) -> f64 {
        self.last_wait
    }

    /// Buffers a press from code.
    #[func]
    fn press(&mut self) {
        self.arm(Opening::by_call());
    }

    /// Hands it an event. One that it has also heard by itself counts once.
    #[func]
    fn feed(&mut self, event: Option<Gd<InputEvent>>) {
        if let Some(event) = self.host.warnings.fed(event) {
            self.hear(&event, Route::Feed);
        }
    }

    /// Lets `delta` seconds pass. On `CLOCK_MANUAL`, call it at the end of each tick.
    #[func]
    fn advance(&mut self, delta: f64) {
        if !self.host.warnings.is_amount("advance()'s delta", delta) || !self.window.is_open() {
            return;
        }
        if self
            .window
            .advance(self.opening.elapsed(&self.host.node, self.clock, delta))
        {
            self.last_wait = self.buffer_time;
            self.refresh();
            emit!(self, expired);
        }
    }

    #[func]
    fn get_action_name(&self) -> StringName {
        self.listener.action.clone()
    }

    #[func]
    fn set_action_name(&mut self, action: StringName) {
        if action != self.listener.action {
            self.listener.action = action;
            self.window.close();
            self.listen_afresh();
        }
    }

    #[func]
    fn set_buffer_time(&mut self, seconds: f64) {
        if self.host.warnings.is_amount("buffer_time", seconds) {
            self.buffer_time = seconds;
        }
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
        if clock != self.clock && clock::is_valid(&mut self.host.warnings, clock) {
            self.clock = clock;
            self.skip_unheard_press();
            self.review_mode();
        }
    }

    #[func]
    fn set_poll_input(&mut self, polls: bool) {
        if std::mem::replace(&mut self.poll_input, polls) != polls {
            self.listen_afresh();
        }
    }

    #[func]
    fn set_enabled(&mut self, enabled: bool) {
        if std::mem::replace(&mut self.enabled, enabled) != enabled {
            self.window.close();
            self.listen_afresh();
        }
    }

    #[func]
    fn get_time_left(&self) -> f64 {
        self.window.time_left()
    }

    #[func]
    fn set_time_left(&mut self, seconds: f64) {
        if self.host.warnings.is_amount("time_left", seconds) && self.enabled {
            self.window = Window::with_time_left(seconds).unwrap_or_default();
            self.opening = Opening::by_call();
            self.refresh();
        }
    }
}

impl InputBuffer {
    fn listens(&self) -> bool {
        self.enabled && self.clock != clock::MANUAL && self.host.is_running()
    }

    fn polls(&self) -> bool {
        self.poll_input && self.listens() && self.host.node.can_process()
    }

    fn hear(&mut self, event: &Gd<InputEvent>, route: Route) {
        if !event.is_action_type() || !self.enabled || !self.heard.is_new(event, route) {
            return;
        }
        match self.listener.hear(event, self.device) {
            Heard::Press => self.arm(Opening::by_event()),
            Heard::Missing => self.report(),
            Heard::Change | Heard::Unrelated => {}
        }
    }

    /// Runs before each answer too, so that a press shows no later than `Input` shows it.
    fn poll(&mut self) {
        if self.polls() && self.listener.poll(&Poll::now()) {
            self.arm(Opening::by_call());
        }
    }

    fn arm(&mut self, opening: Opening) {
        if self.enabled {
            self.window.open(self.buffer_time);
            self.opening = opening;
            self.refresh();
            emit!(self, buffered);
        }
    }

    fn listen_afresh(&mut self) {
        self.listener = Listener::new(self.listener.action.clone(), self.poll_input);
        self.skip_unheard_press();
        self.review();
    }

    fn skip_unheard_press(&mut self) {
        if self.poll_input && self.listens() {
            self.listener.catch_up(self.device);
        }
    }
}

impl Hosted for InputBuffer {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn callbacks(&self) -> Callbacks {
        let listens = self.listens() && !self.listener.action.is_empty();
        let polls = listens && self.poll_input;
        Callbacks {
            input: polls,
            unhandled_input: listens,
            physics: self.listens() && (polls || self.window.is_open()),
            internal_physics: polls,
            frame_end: polls,
        }
    }

    fn problems(&self) -> Vec<String> {
        let action = Some(&self.listener.action).filter(|action| !action.is_empty());
        let missing = action.and_then(|action| actions::missing("action_name", action));
        let polls_one_device =
            self.poll_input && self.device != device::ANY && self.clock != clock::MANUAL;
        let mixed = "poll_input cannot tell devices apart, so it may count another player's press. \
            Turn it off, or set device to Any.";
        missing
            .into_iter()
            .chain(polls_one_device.then(|| mixed.to_owned()))
            .collect()
    }
}

#[godot_api]
impl INode for InputBuffer {
    fn input(&mut self, event: Gd<InputEvent>) {
        if self.poll_input && self.listens() {
            self.hear(&event, Route::Input);
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if self.listens() {
            self.hear(&event, Route::UnhandledInput);
        }
    }

    fn physics_process(&mut self, delta: f64) {
        if self.listens() {
            self.advance(delta);
        }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        self.follow_tree(what);
        match what {
            NodeNotification::INTERNAL_PHYSICS_PROCESS | NodeNotification::INTERNAL_PROCESS => {
                self.poll()
            }
            NodeNotification::ENTER_TREE if self.host.is_running() => {
                axes::watch(&self.host.node);
                self.skip_unheard_press();
            }
            NodeNotification::UNPAUSED => self.skip_unheard_press(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.configuration_warnings()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_unused(property, &[("poll_input", self.clock != clock::MANUAL)]);
    }
}
