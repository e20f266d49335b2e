use super::InputBuffer;
use crate::classes::buffered::{Buffered, BufferedMove, MoveSettings};
use crate::input::{Route, actions};
use crate::node::{Behavior, Host, Needs, Notice};
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::action::Devices;
use steady_core::cause::ActionName;
use steady_core::flicks::Flicks;
use steady_core::timeline::{Lane, Outcome};
use steady_core::trigger::{ActionTrigger, Trigger};

/// By the value of each one's constant.
const TRIGGERS: [Trigger; 5] = [
    Trigger::Press,
    Trigger::Release,
    Trigger::Tap,
    Trigger::Hold,
    Trigger::Repeat,
];

impl InputBuffer {
    pub(super) fn action(&self) -> Option<ActionName> {
        (!self.action_name.is_empty()).then(|| self.action_name.to_string().into())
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

    fn emit_consumed(&mut self) {
        self.emit(|this| this.signals().consumed().emit());
    }

    fn emit_expired(&mut self) {
        self.emit(|this| this.signals().expired().emit());
    }

    fn emit_armed(&mut self, _detail: u32) {
        self.emit(|this| this.signals().buffered().emit());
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
        let settings = MoveSettings {
            move_name: self.move_name.clone(),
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
        let (action, trigger) = (self.action(), self.trigger());
        self.common.configure(settings, |own: &mut ActionTrigger| {
            let is_new = own.action != action;
            if is_new {
                *own = ActionTrigger::default();
            }
            (own.action, own.trigger) = (action, trigger);
            own.hold_time = Flicks::from_seconds(self.hold_time);
            own.repeat_time = Flicks::from_seconds(self.repeat_time);
            is_new
        });
        self.report();
    }

    fn notice(&mut self, notice: Notice) {
        self.common.notice(notice);
        self.report();
    }

    fn hear_early(&mut self, event: &Gd<InputEvent>) {
        self.hear(event, Route::Input);
    }

    fn problems(&self) -> Vec<String> {
        let action = Some(&self.action_name).filter(|action| !action.is_empty());
        let missing = action.and_then(|action| actions::missing("action_name", action));
        let problems = [
            missing,
            self.common.polling_problem(),
            self.common.queue_problem(),
        ];
        problems.into_iter().flatten().collect()
    }

    fn unused(&self) -> Vec<&'static str> {
        let has_no_hold = matches!(self.trigger(), Trigger::Press | Trigger::Release);
        self.common
            .unused()
            .chain(has_no_hold.then_some("hold_time"))
            .chain((self.trigger() != Trigger::Repeat).then_some("repeat_time"))
            .collect()
    }

    fn draw_lane(&mut self, lane: &mut Lane) -> bool {
        self.common.draw_lane(lane);
        if !self.poll_input && !self.common.host.is_paused() {
            let missed = |action| {
                self.common
                    .with(|driver, id| driver.missed_press(id, &action))
            };
            lane.note_missed(self.action().and_then(missed), Outcome::Swallowed);
        }
        true
    }
}
