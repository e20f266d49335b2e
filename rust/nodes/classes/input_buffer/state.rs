use crate::input::actions;
use crate::node::Behavior;
use crate::node::buffered::{Buffered, BufferedMove};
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
    fn common(&self) -> &BufferedMove {
        &self.common
    }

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

    fn listen(&mut self) {
        self.common.live.step_texts = vec![self.action_name.to_string()];
        self.common.listen(Interest {
            actions: Vec::from_iter(self.action().cloned()),
            needed: 1,
            ..Interest::default()
        });
    }

    fn own_problems(&self) -> Vec<String> {
        Vec::from_iter(
            self.action()
                .and_then(|action| actions::missing("action_name", action)),
        )
    }

    fn own_unused(&self) -> Option<&'static str> {
        matches!(self.trigger(), Trigger::Press | Trigger::Release).then_some("hold_time")
    }

    fn own_look(&mut self, lane: &mut Lane) {
        if !self.common.poll_input && !self.common.host.is_paused() {
            lane.note_missed(self.common.live.missed_press(), Outcome::Swallowed);
        }
    }
}
