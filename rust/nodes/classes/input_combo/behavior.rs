use super::InputCombo;
use crate::classes::buffered::{Buffered, BufferedMove, MoveSettings};
use crate::game::in_editor;
use crate::input::{Route, actions};
use crate::node::names::Names;
use crate::node::{Behavior, Host, Needs, Notice};
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::action::Devices;
use steady_core::combo::{
    Directions, FORMS, Matcher, Sequence, Settings, Socd, StepError, members,
};
use steady_core::moves::{Interest, Source};
use steady_core::timeline::Lane;

impl InputCombo {
    /// The sequence, and the parts of it that are notation only because no action has their name.
    fn parsed(&self) -> (Result<Sequence, StepError>, Vec<StringName>) {
        let texts =
            |names: &Names| Vec::from_iter(names.to_vec().iter().map(StringName::to_string));
        let (horizontal, vertical) = (texts(&self.mirror), texts(&self.vertical));
        let directions = Directions {
            horizontal: pair(&horizontal),
            vertical: pair(&vertical),
        };
        let mut spellings = Vec::new();
        let sequence = Sequence::parse(&self.common.live.step_texts, directions, |name| {
            let name = StringName::from(name);
            let exists = actions::exists(&name);
            spellings.extend((!exists).then_some(name));
            exists
        });
        (sequence, spellings)
    }

    /// The problem with each action that a step needs and the Input Map lacks.
    fn missing_actions(&self, sequence: &Sequence) -> Vec<String> {
        let sides = sequence.sides();
        let mut seen = 0;
        let mut problems = Vec::new();
        for (index, needed) in sequence.needs(self.mirrored).enumerate() {
            let step = format!(
                "steps[{index}] (\"{}\")",
                self.common.live.step_texts[index]
            );
            for action in members(needed & !seen) {
                let advice = match sides.iter().position(|side| *side == 1 << action) {
                    Some(0 | 1) => "Digits take left and right from mirror_actions.",
                    Some(_) => "Digits take up and down from vertical_actions.",
                    None => FORMS,
                };
                let missing =
                    actions::missing(&step, &StringName::from(&sequence.actions()[action]));
                problems.extend(missing.map(|problem| format!("{problem} {advice}")));
            }
            seen |= needed;
        }
        problems
    }
}

fn pair(names: &[String]) -> Option<[&str; 2]> {
    let pair = names
        .as_array()
        .map(|pair| pair.each_ref().map(String::as_str));
    pair.filter(|pair| !pair.contains(&""))
}

#[godot_dyn]
impl Buffered for InputCombo {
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
        let socd = if self.socd == Self::SOCD_LAST {
            Socd::Last
        } else {
            Socd::Neutral
        };
        self.common.tune(|one| {
            one.with_matcher(|matcher| {
                let deadzone = matcher.settings.deadzone;
                matcher.settings = Settings {
                    socd,
                    deadzone,
                    step_time: self.step_time,
                    charge_time: self.charge_time,
                    chord_time: self.chord_time,
                    mirrored: self.mirrored,
                };
            });
        });
    }

    fn has_new_names(&mut self) -> bool {
        self.mirror.has_changed() | self.vertical.has_changed()
    }

    fn listen(&mut self) {
        self.common.live.step_texts =
            Vec::from_iter(self.steps.as_slice().iter().map(GString::to_string));
        let (sequence, spellings) = self.parsed();
        let sequence = sequence.unwrap_or_default();
        let interest = Interest {
            actions: sequence.actions().iter().map(StringName::from).collect(),
            needed: sequence
                .needs(self.mirrored)
                .fold(0, |all, step| all | step),
            sides: sequence.sides(),
            spellings,
        };
        let is_new = self.common.live.place.with(|one| {
            let matcher = one
                .matcher()
                .filter(|matcher| *matcher.sequence() != sequence);
            let fresh = matcher.map(|matcher| Matcher::new(sequence, matcher.settings));
            fresh
                .map(|fresh| (one.clear(), one.source = Source::Combo(fresh.into())))
                .is_some()
        });
        self.common.listen(interest);
        if is_new {
            self.common.live.doubt();
        }
    }
}

impl InputCombo {
    fn step_problems(&self) -> Vec<String> {
        let sequence = match self.parsed().0 {
            Ok(sequence) => sequence,
            Err(error) => return vec![error.to_string()],
        };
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
        problems.extend(self.missing_actions(&sequence));
        problems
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
        self.step_problems()
            .into_iter()
            .chain(self.common.polling_problem())
            .collect()
    }

    fn unused(&self) -> Vec<&'static str> {
        self.common.unused().collect()
    }

    fn draw_lane(&mut self, lane: &mut Lane) -> bool {
        self.common.live.look(lane);
        true
    }
}
