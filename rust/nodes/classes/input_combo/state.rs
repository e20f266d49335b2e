use crate::input::actions;
use crate::node::Behavior;
use crate::node::buffered::{Buffered, BufferedMove};
use crate::node::editor::in_editor;
use crate::node::names::{AnyNames, Names};
use godot::prelude::*;
use steady_core::combo::{
    Directions, FORMS, Matcher, Sequence, Settings, Socd, StepError, members,
};
use steady_core::moves::{Interest, Live, Source};

pub const SOCD_LAST: i32 = 1;

pub struct State {
    pub steps: PackedStringArray,
    pub rules: Settings,
    pub socd: i32,
    pub mirror: Names,
    pub vertical: Names,
    pub common: BufferedMove,
    /// Whether a script has got one of the arrays of names, and so may change it in place.
    has_lent_names: bool,
}

impl State {
    pub fn new(base: &Base<Node>) -> Self {
        Self {
            steps: PackedStringArray::new(),
            rules: Settings::default(),
            socd: 0,
            mirror: Names::new(&["left", "right"]),
            vertical: Names::new(&["up", "down"]),
            common: BufferedMove::new(base, Source::Combo(Box::default()), "performed"),
            has_lent_names: false,
        }
    }

    /// The array that `choose` picks. From now on each event checks it, which no queue does.
    pub fn lend(&mut self, choose: fn(&Self) -> &Names) -> AnyNames {
        if !std::mem::replace(&mut self.has_lent_names, true) {
            self.common.run(Live::listen_by_itself);
        }
        choose(self).get()
    }

    pub fn set_mirror_actions(&mut self, actions: AnyNames) {
        self.mirror
            .set(&mut self.common.host.warnings, "mirror_actions", actions);
        <dyn Behavior>::reconfigure(self);
    }

    pub fn set_vertical_actions(&mut self, actions: AnyNames) {
        self.vertical
            .set(&mut self.common.host.warnings, "vertical_actions", actions);
        <dyn Behavior>::reconfigure(self);
    }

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
        for (index, needed) in sequence.needs(self.rules.mirrored).enumerate() {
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

impl Buffered for State {
    fn common(&self) -> &BufferedMove {
        &self.common
    }

    fn buffered(&mut self) -> &mut BufferedMove {
        &mut self.common
    }

    fn tune(&mut self) {
        let socd = if self.socd == SOCD_LAST {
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
                    ..self.rules
                };
            });
        });
    }

    fn has_new_names(&mut self) -> bool {
        self.has_lent_names && self.mirror.has_changed() | self.vertical.has_changed()
    }

    fn listen(&mut self) {
        self.common.live.step_texts =
            Vec::from_iter(self.steps.as_slice().iter().map(GString::to_string));
        let (sequence, spellings) = self.parsed();
        let sequence = sequence.unwrap_or_default();
        let interest = Interest {
            actions: sequence.actions().iter().map(StringName::from).collect(),
            needed: sequence
                .needs(self.rules.mirrored)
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

    fn own_problems(&self) -> Vec<String> {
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
        if self.rules.mirrored && self.mirror.to_vec().len() != 2 {
            problems.push(
                "mirror_actions must be the two actions to swap, such as left and right."
                    .to_owned(),
            );
        }
        problems.extend(self.missing_actions(&sequence));
        problems
    }
}
