use super::InputCombo;
use crate::classes::buffered::MoveSettings;
use crate::game::in_editor;
use crate::input::{Route, actions};
use crate::node::names::Names;
use crate::node::{Behavior, Host, Needs, Notice};
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::action::Devices;
use steady_core::cause::ActionName;
use steady_core::combo::{Combo, ComboTiming, FORMS, NeededAction};
use steady_core::direction::{DirectionSetup, Socd};
use steady_core::flicks::Flicks;
use steady_core::moves::MoveReport;
use steady_core::timeline::Lane;

impl InputCombo {
    pub(super) fn emit_report(node: Gd<Node>, report: &MoveReport) {
        let this = node.cast::<Self>();
        match report {
            MoveReport::Armed(_) | MoveReport::ArmedAgain(_) => this.signals().performed().emit(),
            MoveReport::Consumed(_) => this.signals().consumed().emit(),
            MoveReport::Expired => this.signals().expired().emit(),
            _ => {}
        }
    }

    fn directions(&self) -> DirectionSetup {
        let ([left, right], [up, down]) = (pair(&self.mirror), pair(&self.vertical));
        DirectionSetup {
            sides: [left, right, up, down],
            socd: if self.socd == Self::SOCD_LAST {
                Socd::Last
            } else {
                Socd::Neutral
            },
            ..DirectionSetup::default()
        }
    }

    fn step_problems(&self, combo: &Combo) -> Vec<String> {
        if let Some(error) = combo.error() {
            return vec![error.to_string()];
        }
        let mut problems = Vec::new();
        if self.steps.is_empty() && in_editor() {
            problems.push(
                "steps is empty. Add some, such as \"236\" and an action for a fireball."
                    .to_owned(),
            );
        }
        if self.mirrored && self.mirror.to_vec().len() != 2 {
            problems.push(
                "mirror_actions must be the two actions to swap, such as left and right."
                    .to_owned(),
            );
        }
        let needed = combo.needed_actions();
        if needed.iter().any(|action| action.side.is_some()) {
            let settings = "mirror_actions and vertical_actions";
            problems.extend(actions::repeated(settings, &self.directions()));
        }
        for NeededAction { step, action, side } in needed {
            let advice = match side {
                Some(0 | 1) => "Digits take left and right from mirror_actions.",
                Some(_) => "Digits take up and down from vertical_actions.",
                None => FORMS,
            };
            let step = format!("steps[{step}] (\"{}\")", combo.texts()[step]);
            let missing = actions::missing(&step, &StringName::from(&*action));
            problems.extend(missing.map(|problem| format!("{problem} {advice}")));
        }
        problems
    }
}

/// Both actions, if the array has exactly two.
fn pair(names: &Names) -> [Option<ActionName>; 2] {
    match &names.to_vec()[..] {
        [first, second] if !first.is_empty() && !second.is_empty() => {
            [first, second].map(|name| Some(name.to_string().into()))
        }
        _ => [None, None],
    }
}

#[godot_dyn]
impl Behavior for InputCombo {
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
        let timing = ComboTiming {
            step_time: Flicks::from_seconds(self.step_time),
            charge_time: Flicks::from_seconds(self.charge_time),
            chord_time: Flicks::from_seconds(self.chord_time),
            early_time: Flicks::from_seconds(self.early_time),
            neutral_time: Flicks::from_seconds(self.neutral_time),
        };
        let texts = self
            .steps
            .as_slice()
            .iter()
            .map(GString::to_string)
            .collect();
        let directions = self.directions();
        self.common.configure(settings, |combo: &mut Combo| {
            combo.timing = timing;
            combo.is_mirrored = self.mirrored;
            combo.is_exclusive = self.exclusive;
            combo.set_steps(texts, directions)
        });
    }

    fn notice(&mut self, notice: Notice) {
        self.common.notice(notice);
    }

    fn hear_early(&mut self, event: &Gd<InputEvent>) {
        self.common.hear(event, Route::Input);
    }

    fn problems(&self) -> Vec<String> {
        let combo = self
            .common
            .ask_held(|list, id| list.get(id).recognizer().cloned());
        let mut problems = self.step_problems(&combo.unwrap_or_default());
        problems.extend(self.common.polling_problem());
        problems.extend(self.common.queue_problem());
        problems
    }

    fn unused(&self) -> Vec<&'static str> {
        self.common.unused().collect()
    }

    fn draw_lane(&mut self, lane: &mut Lane) -> bool {
        self.common.draw_lane(lane);
        true
    }
}
