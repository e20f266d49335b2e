use super::InputBuffer;
use crate::classes::buffered::{Buffered, BufferedMove, MoveSettings};
use crate::input::{Route, actions};
use crate::node::{Behavior, Host, Needs, Notice};
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::action::Devices;
use steady_core::moves::{Interest, Live};
use steady_core::timeline::{Lane, Outcome};
use steady_core::trigger::{Hold, Trigger};

/// By the value of each one's constant.
const TRIGGERS: [Trigger; 4] = [
    Trigger::Press,
    Trigger::Release,
    Trigger::Tap,
    Trigger::Hold,
];

impl InputBuffer {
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

#[godot_dyn]
impl Buffered for InputBuffer {
    fn common(&mut self) -> &mut BufferedMove {
        &mut self.common
    }

    fn tune(&mut self) {
        self.common.settings = MoveSettings {
            buffer_time: self.buffer_time,
            devices: Devices {
                device: self.device,
                with_keyboard: self.with_keyboard,
            },
            clock: self.clock,
            poll_input: self.poll_input,
            frozen: self.frozen,
            enabled: self.enabled,
        };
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
}

#[godot_dyn]
impl Behavior for InputBuffer {
    fn host(&mut self) -> &mut Host {
        &mut self.common.host
    }

    fn needs(&self) -> Needs {
        self.common.needs()
    }

    fn configure(&mut self) {
        self.tune();
        self.listen();
    }

    fn notice(&mut self, notice: Notice) {
        self.common.notice(notice);
    }

    fn hear_early(&mut self, event: &Gd<InputEvent>) {
        self.hear(event, Route::Input);
    }

    fn problems(&self) -> Vec<String> {
        self.action()
            .and_then(|action| actions::missing("action_name", action))
            .into_iter()
            .chain(self.common.polling_problem())
            .collect()
    }

    fn unused(&self) -> Vec<&'static str> {
        let has_no_hold = matches!(self.trigger(), Trigger::Press | Trigger::Release);
        self.common
            .unused()
            .chain(has_no_hold.then_some("hold_time"))
            .collect()
    }

    fn draw_lane(&mut self, lane: &mut Lane) -> bool {
        self.common.live.look(lane);
        if !self.poll_input && !self.common.host.is_paused() {
            lane.note_missed(self.common.live.missed_press(), Outcome::Swallowed);
        }
        true
    }
}
