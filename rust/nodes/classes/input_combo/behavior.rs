use super::InputCombo;
use crate::classes::buffered::{Buffered, BufferedMove, MoveSettings};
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
use steady_core::timeline::Lane;

impl InputCombo {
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

    /// Hands the core the steps and the direction actions. It says whether the steps have changed.
    fn set_up(&self) -> impl FnOnce(&mut Combo) -> bool + use<> {
        let directions = self.directions();
        let texts = self
            .steps
            .as_slice()
            .iter()
            .map(GString::to_string)
            .collect();
        let is_mirrored = self.mirrored;
        move |combo| {
            combo.is_mirrored = is_mirrored;
            combo.set_steps(texts, directions, &|name| actions::exists(&name.into()))
        }
    }

    fn step_problems(&self) -> Vec<String> {
        // The Input Map may have changed since the steps were last read.
        let mut combo = Combo::default();
        self.set_up()(&mut combo);
        if let Some(error) = combo.error() {
            return vec![error.to_string()];
        }
        let mut problems = Vec::new();
        if self.steps.is_empty() && in_editor() {
            problems.push(
                "steps is empty. Add some, such as \"6\", \"5\" and \"6\" for a dash.".to_owned(),
            );
        }
        if self.mirrored && self.mirror.to_vec().len() != 2 {
            problems.push(
                "mirror_actions must be the two actions to swap, such as left and right."
                    .to_owned(),
            );
        }
        let needed = combo.needed_actions();
        if needed.iter().any(|one| one.side.is_some()) {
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
        [one, other] if !one.is_empty() && !other.is_empty() => {
            [one, other].map(|name| Some(name.to_string().into()))
        }
        _ => [None, None],
    }
}

#[godot_dyn]
impl Buffered for InputCombo {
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
        self.emit(|this| this.signals().performed().emit());
    }

    fn follow_names(&mut self) {
        if self.mirror.has_changed() | self.vertical.has_changed() {
            self.reconfigure();
        }
    }
}

#[godot_dyn]
impl Behavior for InputCombo {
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
        let timing = ComboTiming {
            step_time: Flicks::from_seconds(self.step_time),
            charge_time: Flicks::from_seconds(self.charge_time),
            chord_time: Flicks::from_seconds(self.chord_time),
            early_time: Flicks::from_seconds(self.early_time),
        };
        let set_up = self.set_up();
        self.common.configure(settings, |combo: &mut Combo| {
            combo.timing = timing;
            set_up(combo)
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
        let others = [self.common.polling_problem(), self.common.queue_problem()];
        (self.step_problems().into_iter())
            .chain(others.into_iter().flatten())
            .collect()
    }

    fn unused(&self) -> Vec<&'static str> {
        self.common.unused().collect()
    }

    fn draw_lane(&mut self, lane: &mut Lane) -> bool {
        self.common.draw_lane(lane);
        true
    }
}
