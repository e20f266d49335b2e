use super::InputBuffer;
use crate::classes::buffered::MoveSettings;
use crate::input::{Route, actions};
use crate::node::{Behavior, Host, Needs, Notice};
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::action::Devices;
use steady_core::cause::ActionName;
use steady_core::flicks::Flicks;
use steady_core::moves::MoveReport;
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
    pub(super) fn emit_report(node: Gd<Node>, report: &MoveReport) {
        let this = node.cast::<Self>();
        match report {
            MoveReport::Armed(_) | MoveReport::ArmedAgain(_) => this.signals().buffered().emit(),
            MoveReport::Consumed(_) => this.signals().consumed().emit(),
            MoveReport::Expired => this.signals().expired().emit(),
            _ => {}
        }
    }

    pub(super) fn action(&self) -> Option<ActionName> {
        (!self.action_name.is_empty()).then(|| self.action_name.to_string().into())
    }

    fn trigger(&self) -> Trigger {
        TRIGGERS[self.trigger as usize]
    }
}

#[godot_dyn]
impl Behavior for InputBuffer {
    fn host(&mut self) -> &mut Host {
        &mut self.common.list.host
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
        };
        let (action, trigger) = (self.action(), self.trigger());
        self.common
            .configure(settings, |recognizer: &mut ActionTrigger| {
                let is_new = recognizer.action != action;
                if is_new {
                    *recognizer = ActionTrigger::default();
                }
                recognizer.action = action;
                recognizer.trigger = trigger;
                recognizer.hold_time = Flicks::from_seconds(self.hold_time);
                recognizer.repeat_time = Flicks::from_seconds(self.repeat_time);
                is_new
            });
    }

    fn notice(&mut self, notice: Notice) {
        self.common.notice(notice);
    }

    fn hear_early(&mut self, event: &Gd<InputEvent>) {
        self.common.hear(event, Route::Input);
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
        if let Some(action) = self.action() {
            let missed = self
                .common
                .ask_held(|list, id| list.missed_press(id, &action));
            lane.note_missed(missed, Outcome::Swallowed);
        }
        true
    }
}
