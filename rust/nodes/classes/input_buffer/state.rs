use crate::input::Mode;
use crate::input::Route;
use crate::input::actions;
use crate::node::buffered::{Buffered, BufferedMove};
use crate::node::{Behavior, Callbacks, Host, Notice, clock};
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::action::{Devices, Edge};
use steady_core::buffer::Opening;
use steady_core::timeline::{Lane, Outcome};
use steady_core::window::Window;

pub struct State {
    pub action_name: StringName,
    pub poll_input: bool,
    pub common: BufferedMove,
}

impl State {
    pub fn new(base: &Base<Node>) -> Self {
        let mut state = Self {
            action_name: "jump".into(),
            poll_input: false,
            common: BufferedMove::new(base),
        };
        state.configure();
        state
    }

    pub fn press(&mut self) {
        self.common.arm(by_call(), "buffered");
    }

    pub fn clear(&mut self) {
        if self.polls() {
            self.common.listener.resume();
            self.common.listener.drop_edges();
        }
        self.common.buffer.clear();
    }

    pub fn is_held(&mut self) -> bool {
        if self.common.host.is_paused() {
            self.common.listener.resume();
        } else {
            self.common.listener.poll();
        }
        self.take_edges(by_call);
        self.common.listener.is_held(0)
    }

    pub fn advance(&mut self, delta: f64) {
        if let Some(lapse) = self.common.lapse(delta) {
            self.common.advance(lapse);
        }
    }

    pub fn set_time_left(&mut self, seconds: f64) {
        if self.common.host.warnings.is_amount("time_left", seconds) && self.common.enabled {
            self.common.buffer.restore(
                Window::with_time_left(seconds).unwrap_or_default(),
                by_call(),
            );
        }
    }

    fn polls(&self) -> bool {
        self.poll_input && self.common.callbacks().unhandled_input
    }

    fn take_edges(&mut self, opening: impl Fn() -> Opening) {
        while let Some((_, edge)) = self.common.listener.next_edge() {
            if let Edge::Press(_) = edge {
                self.common.arm(opening(), "buffered");
            }
        }
    }
}

fn by_call() -> Opening {
    Opening::Call(clock::now().running_step())
}

impl Buffered for State {
    fn buffered(&mut self) -> &mut BufferedMove {
        &mut self.common
    }

    fn poll(&mut self) {
        if self.polls() && !self.common.host.is_paused() {
            self.common.listener.poll();
            self.take_edges(by_call);
        }
    }
}

impl Behavior for State {
    fn host(&mut self) -> &mut Host {
        &mut self.common.host
    }

    fn hear(&mut self, event: &Gd<InputEvent>, route: Route) {
        if self.common.enabled {
            let heard = self.common.listener.hear(event, route);
            if heard.lacks_action {
                self.common.host.review();
            }
            self.take_edges(|| Opening::Event(heard.now.running_step()));
        }
    }

    fn physics_process(&mut self, delta: f64) {
        self.advance(delta);
    }

    fn callbacks(&self) -> Callbacks {
        let polls = self.polls();
        Callbacks {
            input: polls,
            hub: polls,
            ..self.common.callbacks()
        }
    }

    fn configure(&mut self) {
        let action = Some(self.action_name.clone()).filter(|action| !action.is_empty());
        let mode = if self.poll_input {
            Mode::Polling
        } else {
            Mode::Events
        };
        self.common.listen(action.as_slice(), mode);
    }

    fn notice(&mut self, notice: Notice) {
        let now = match notice {
            Notice::Step(step) => step.now,
            Notice::FrameEnd(now, _) => now,
            Notice::Resumed => return self.common.listener.resume(),
            _ => return,
        };
        self.common.listener.poll_once(now);
        self.take_edges(|| Opening::Call(now.running_step()));
    }

    fn problems(&self) -> Vec<String> {
        let missing = self
            .common
            .listener
            .names()
            .filter_map(|action| actions::missing("action_name", action));
        let polls_one_device = self.poll_input
            && self.common.devices.device != Devices::ANY
            && self.common.clock != clock::MANUAL;
        let mixed = "poll_input cannot tell devices apart, so it may count another player's press. \
            Turn it off, or set device to Any.";
        missing
            .chain(polls_one_device.then(|| mixed.to_owned()))
            .collect()
    }

    fn unused(&self) -> Vec<&'static str> {
        Vec::from_iter((self.common.clock == clock::MANUAL).then_some("poll_input"))
    }

    fn look(&mut self, lane: &mut Lane) -> bool {
        self.common.look(lane);
        if !self.poll_input && !self.common.host.is_paused() {
            lane.note_missed(self.common.listener.missed_press(0), Outcome::Swallowed);
        }
        true
    }

    fn as_buffered(&mut self) -> Option<&mut dyn Buffered> {
        Some(self)
    }
}
