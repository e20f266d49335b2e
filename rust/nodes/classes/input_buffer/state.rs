use crate::input::{Route, actions};
use crate::node::buffered::{Buffered, BufferedMove};
use crate::node::{Behavior, Callbacks, Host, Notice};
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::moves::{Interest, Live, Source};
use steady_core::timeline::{Lane, Outcome};
use steady_core::trigger::{Hold, Trigger};

/// By the value of each one's constant.
const TRIGGERS: [Trigger; 4] = [
    Trigger::Press,
    Trigger::Release,
    Trigger::Tap,
    Trigger::Hold,
];

pub struct State {
    pub action_name: StringName,
    pub trigger: i32,
    pub hold_time: f64,
    pub common: BufferedMove,
}

impl State {
    pub fn new(base: &Base<Node>) -> Self {
        let hold = Hold::default();
        let mut state = Self {
            action_name: "jump".into(),
            trigger: 0,
            hold_time: hold.hold_time,
            common: BufferedMove::new(base, Source::Action(hold), "buffered"),
        };
        state.configure();
        state
    }

    pub fn press(&mut self) {
        if self.common.enabled {
            self.common.run(Live::press);
        }
    }

    pub fn set_time_left(&mut self, seconds: f64) {
        if self.common.host.warnings.is_amount("time_left", seconds) && self.common.enabled {
            self.common.run(|live| live.set_time_left(seconds));
        }
    }

    pub fn held_time(&mut self) -> f64 {
        self.common.run(Live::poll);
        self.common
            .live
            .place
            .read(|one| one.hold().map_or(0.0, Hold::held_time))
    }

    fn action(&self) -> Option<&StringName> {
        Some(&self.action_name).filter(|action| !action.is_empty())
    }

    fn trigger(&self) -> Trigger {
        TRIGGERS[self.trigger as usize]
    }
}

impl Buffered for State {
    fn buffered(&mut self) -> &mut BufferedMove {
        &mut self.common
    }

    fn tune(&mut self) {
        let settings = (self.trigger(), self.hold_time);
        self.common.tune(|one| {
            if let Some(hold) = one.hold_mut() {
                (hold.trigger, hold.hold_time) = settings;
            }
        });
    }
}

impl Behavior for State {
    fn host(&mut self) -> &mut Host {
        &mut self.common.host
    }

    #[inline]
    fn callbacks(&self) -> Callbacks {
        self.common.callbacks()
    }

    fn configure(&mut self) {
        self.tune();
        self.common.live.step_texts = vec![self.action_name.to_string()];
        self.common.listen(Interest {
            actions: Vec::from_iter(self.action().cloned()),
            needed: 1,
            ..Interest::default()
        });
    }

    fn hear(&mut self, event: &Gd<InputEvent>, route: Route) {
        self.take_event(event, route);
    }

    fn physics_process(&mut self, delta: f64) {
        self.common.step(delta);
    }

    fn notice(&mut self, notice: Notice) {
        self.common.notice(notice);
    }

    fn problems(&self) -> Vec<String> {
        let missing = self
            .action()
            .and_then(|action| actions::missing("action_name", action));
        missing
            .into_iter()
            .chain(self.common.polling_problem())
            .collect()
    }

    fn unused(&self) -> Vec<&'static str> {
        let mut unused = self.common.unused();
        unused.extend(
            matches!(self.trigger(), Trigger::Press | Trigger::Release).then_some("hold_time"),
        );
        unused
    }

    fn look(&mut self, lane: &mut Lane) -> bool {
        self.common.live.look(lane);
        if !self.common.poll_input && !self.common.host.is_paused() {
            lane.note_missed(self.common.live.missed_press(), Outcome::Swallowed);
        }
        true
    }

    fn as_buffered(&mut self) -> Option<&mut dyn Buffered> {
        Some(self)
    }
}
