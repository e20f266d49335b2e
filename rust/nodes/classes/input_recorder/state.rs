use crate::input::hooks::Observer;
use crate::input::{Delivery, Godot};
use crate::node::host::FIRST;
use crate::node::{Behavior, Callbacks, Host, Notice, clock};
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::recording::{Recording, Session};
use steady_core::tick::TickState;

pub struct State {
    pub keep_seconds: f64,
    pub session: Option<Session<Godot>>,
    host: Host,
}

impl State {
    pub fn new(base: &Base<Node>) -> Self {
        Self {
            keep_seconds: 0.0,
            session: None,
            host: Host::new(base, FIRST),
        }
    }

    pub fn start(&mut self) {
        if self.host.is_running_for("start()") {
            self.session = Some(Session::begin(clock::physics_rate()));
            if self.host.is_paused() {
                self.notice(Notice::Paused);
            }
        }
    }

    pub fn stop(&mut self) -> Option<Recording> {
        if self.session.is_none() {
            let message = "stop() has no recording to return. Call start() first.";
            self.host.warnings.once("stop", || message.to_owned());
        }
        self.session.take().map(Session::finish)
    }
}

impl Observer for State {
    fn begin_step(&mut self) {
        self.session
            .iter_mut()
            .for_each(|session| session.begin_step(self.keep_seconds));
    }

    fn see_event(&mut self, event: &Gd<InputEvent>, delivery: &Delivery) {
        self.session
            .iter_mut()
            .for_each(|session| session.see(event, delivery));
    }

    fn see_outcome(&mut self, swallowed: bool) {
        self.session
            .iter_mut()
            .for_each(|session| session.see_outcome(swallowed));
    }

    fn see_tick(&mut self, input: u64, state: &TickState) {
        if let Some(session) = self.session.as_mut().filter(|_| !self.host.is_paused()) {
            session.tape.push_tick(input, state.bytes());
        }
    }
}

impl Behavior for State {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn callbacks(&self) -> Callbacks {
        Callbacks {
            observes: self.session.is_some(),
            ..Callbacks::default()
        }
    }

    fn notice(&mut self, notice: Notice) {
        let Some(session) = &mut self.session else {
            return;
        };
        match notice {
            Notice::Entered | Notice::Paused if self.host.is_paused() => {
                session.pause(self.host.node.get_tree().is_paused())
            }
            Notice::Entered | Notice::Resumed => session.resume(),
            // What takes the focus inside a step does so in the replay too.
            Notice::FocusLost if !clock::now().in_step => session.lose_focus(),
            _ => {}
        }
    }

    fn as_observer(&mut self) -> Option<&mut dyn Observer> {
        Some(self)
    }
}
