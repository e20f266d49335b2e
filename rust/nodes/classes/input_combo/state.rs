use crate::classes::tick_input;
use crate::input::Mode;
use crate::input::Route;
use crate::input::actions;
use crate::node::buffered::{Buffered, BufferedMove};
use crate::node::editor::in_editor;
use crate::node::names::{AnyNames, Names};
use crate::node::{Behavior, Callbacks, Handle, Host, Notice, clock};
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::action::Edge;
use steady_core::buffer::Opening;
use steady_core::combo::{ActionSet, Matcher, Sequence, StepError};
use steady_core::timeline::Lane;

pub struct State {
    pub steps: PackedStringArray,
    pub step_time: f64,
    pub mirrored: bool,
    pub mirror: Names,
    pub common: BufferedMove,
    sequence: Sequence,
    matcher: Matcher,
    /// The last of the engine's steps that the matcher has been advanced by.
    matched_step: Option<u64>,
    is_fed_ticks: bool,
}

impl State {
    pub fn new(base: &Base<Node>) -> Self {
        Self {
            steps: PackedStringArray::new(),
            step_time: 0.25,
            mirrored: false,
            mirror: Names::new(&["left", "right"]),
            common: BufferedMove::new(base),
            sequence: Sequence::default(),
            matcher: Matcher::default(),
            matched_step: None,
            is_fed_ticks: false,
        }
    }

    pub fn feed_tick(&mut self, tick_input: Option<Handle>) {
        self.common.host.warnings.require(
            tick_input.is_some(),
            "feed_tick()'s argument",
            "a TickInput",
        );
        let Some(tick_input) = tick_input.filter(|_| self.common.enabled) else {
            return;
        };
        if !std::mem::replace(&mut self.is_fed_ticks, true) && self.common.clock != clock::MANUAL {
            // It may have heard this tick's presses already.
            self.matcher.restart();
            self.configure();
        }
        self.follow_mirror();
        let (steps, used) = (
            self.sequence.steps(self.mirrored),
            self.sequence.used(self.mirrored),
        );
        let performed = tick_input.act(|input: &mut tick_input::State| {
            let states = self
                .common
                .listener
                .names()
                .enumerate()
                .map(|(index, action)| match used >> index & 1 {
                    1 => input.action(action),
                    _ => input.listed_action(action).unwrap_or_default(),
                });
            self.matcher.tick(steps, self.step_time, states)
        });
        if performed {
            self.common.arm(Opening::Event(None), "performed");
        }
    }

    pub fn advance(&mut self, delta: f64) {
        if let Some(lapse) = self.common.lapse(delta) {
            if std::mem::replace(&mut self.matched_step, lapse.step) != lapse.step
                || lapse.step.is_none()
            {
                self.matcher.advance(lapse.seconds);
            }
            self.common.advance(lapse);
        }
    }

    pub fn clear(&mut self) {
        self.common.buffer.clear();
        self.matcher.restart();
    }

    pub fn set_mirror_actions(&mut self, actions: AnyNames) {
        self.mirror
            .set(&mut self.common.host.warnings, "mirror_actions", actions);
        self.follow_mirror();
    }

    pub fn save(&mut self) -> PackedByteArray {
        self.matcher.save(self.common.buffer.window()).into()
    }

    pub fn load(&mut self, state: PackedByteArray) {
        let loaded = self.matcher.load(state.as_slice());
        let wanted = "one read from an InputCombo with the same steps";
        self.common
            .host
            .warnings
            .require(loaded.is_ok(), "state", wanted);
        if let Ok(window) = loaded {
            self.common.buffer.restore(window, Opening::Event(None));
        }
    }

    /// The edges of one event are one change. What was only found down or up is none.
    fn take_edges(&mut self, opening: Opening) {
        let (mut pressed, mut released): (ActionSet, ActionSet) = (0, 0);
        while let Some((index, edge)) = self.common.listener.next_edge() {
            let action = 1 << index;
            if (pressed | released) & action != 0 {
                self.change(
                    std::mem::take(&mut pressed),
                    std::mem::take(&mut released),
                    opening,
                );
            }
            match edge {
                Edge::Press(_) => pressed |= action,
                Edge::Release => released |= action,
                Edge::Restore => self.matcher.set_held(self.matcher.held() | action),
                Edge::Lost => self.matcher.set_held(self.matcher.held() & !action),
                Edge::Move => {}
            }
        }
        self.change(pressed, released, opening);
    }

    fn change(&mut self, pressed: ActionSet, released: ActionSet, opening: Opening) {
        let steps = self.sequence.steps(self.mirrored);
        if pressed | released != 0
            && self
                .matcher
                .change(steps, self.step_time, pressed, released)
        {
            self.common.arm(opening, "performed");
        }
    }

    fn parsed(&self) -> Result<Sequence, StepError> {
        let steps = Vec::from_iter(self.steps.as_slice().iter().map(GString::to_string));
        let mirror = Vec::from_iter(self.mirror.to_vec().iter().map(StringName::to_string));
        let pair = mirror
            .as_array()
            .map(|[one, other]| [one.as_str(), other.as_str()]);
        Sequence::parse(&steps, pair.filter(|pair| !pair.contains(&"")))
    }

    /// Scripts share the array, and may change it in place.
    fn follow_mirror(&mut self) {
        if self.mirror.has_changed() {
            <dyn Behavior>::reconfigure(self);
        }
    }
}

impl Buffered for State {
    fn buffered(&mut self) -> &mut BufferedMove {
        &mut self.common
    }
}

impl Behavior for State {
    fn host(&mut self) -> &mut Host {
        &mut self.common.host
    }

    fn hear(&mut self, event: &Gd<InputEvent>, route: Route) {
        if !self.common.enabled {
            return;
        }
        if self.mirrored {
            self.follow_mirror();
        }
        let heard = self.common.listener.hear(event, route);
        if heard.lacks_action {
            self.common.host.review();
        }
        if !self.common.listener.has_edges() {
            return;
        }
        let step = heard.now.running_step().filter(|_| self.common.is_live());
        if step.is_some() && std::mem::replace(&mut self.matched_step, step) != step {
            // Like `Input`, an event inside a step belongs to the next.
            let node = &self.common.host.node;
            self.matcher.advance(
                clock::lapse(
                    node,
                    self.common.clock,
                    node.get_physics_process_delta_time(),
                )
                .seconds,
            );
        }
        self.common.listener.sync_others();
        self.take_edges(Opening::Event(step));
    }

    fn physics_process(&mut self, delta: f64) {
        self.advance(delta);
    }

    fn callbacks(&self) -> Callbacks {
        let mut callbacks = self.common.callbacks();
        callbacks.unhandled_input &= !self.is_fed_ticks;
        // Ticks are fed in the middle of a step, which is too late to wake up for it.
        callbacks.physics |=
            self.common.is_live() && (self.is_fed_ticks || self.matcher.is_under_way());
        callbacks
    }

    fn configure(&mut self) {
        let sequence = self.parsed().unwrap_or_default();
        if sequence != self.sequence || !self.common.enabled {
            self.matcher = Matcher::new(sequence.steps(false).len());
            self.sequence = sequence;
            self.common.buffer.clear();
        }
        let actions = Vec::from_iter(self.sequence.actions().iter().map(StringName::from));
        self.common.listen(
            &actions,
            if self.is_fed_ticks {
                Mode::Fed
            } else {
                Mode::Events
            },
        );
        self.common.listener.drop_edges();
        if self.callbacks().unhandled_input {
            let is_held = |index| ActionSet::from(self.common.listener.is_held(index)) << index;
            self.matcher.set_held((0..actions.len()).map(is_held).sum());
        }
    }

    fn notice(&mut self, notice: Notice) {
        if let Notice::Resumed = notice {
            self.common.listener.resume();
            self.take_edges(Opening::Event(None));
        }
    }

    fn problems(&self) -> Vec<String> {
        let sequence = match self.parsed() {
            Ok(sequence) => sequence,
            Err(error) => return vec![error.to_string()],
        };
        let mut problems = Vec::new();
        if self.steps.is_empty() && in_editor() {
            problems.push(
                "steps is empty. Add some, such as \"right\" twice for a double tap.".to_owned(),
            );
        }
        if self.mirrored && self.mirror.to_vec().len() != 2 {
            problems.push(
                "mirror_actions must be the two actions to swap, such as left and right."
                    .to_owned(),
            );
        }
        let steps = sequence.steps(self.mirrored);
        for (bit, action) in sequence.actions().iter().enumerate() {
            let first_use = steps.iter().position(|step| step >> bit & 1 == 1);
            problems.extend(first_use.and_then(|index| {
                actions::missing(
                    &format!("steps[{index}] (\"{}\")", self.steps[index]),
                    &action.into(),
                )
            }));
        }
        problems
    }

    fn look(&mut self, lane: &mut Lane) -> bool {
        self.common.look(lane);
        true
    }

    fn as_buffered(&mut self) -> Option<&mut dyn Buffered> {
        Some(self)
    }
}
