//! A node's dealings with the scene tree: its callbacks, its signals and its warnings.

use super::act::{act_on, as_dyn, callback};
use super::effects::{Effect, Effects};
use super::hub_nodes;
use super::subscribers::{Subscriptions, Topic};
use super::warnings::Warnings;
use crate::game::in_editor;
use godot::classes::Window;
use godot::classes::node::ProcessThreadGroup;
use godot::init::is_main_thread;
use godot::prelude::*;
use std::sync::{Arc, Mutex, Weak};
use steady_core::shared::{Shared, lock};
use steady_core::timeline::Lane;

/// The calls that a node needs in its present state. An idle node needs none, and so costs nothing.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Needs {
    /// The engine's `_physics_process`.
    pub physics: bool,
    /// The hub's [`Topic::StepStarts`].
    pub step_starts: bool,
    /// The hub's [`Topic::FrameEnds`].
    pub frame_ends: bool,
    /// The hub's [`Topic::Lifts`].
    pub lifts: bool,
    /// The hub's [`Topic::MouseMotion`].
    pub mouse_motion: bool,
    /// The hub's [`Topic::OtherPresses`].
    pub other_presses: bool,
    /// The hub's [`Topic::ActionEvents`].
    pub action_events: bool,
    /// The hub's [`Topic::Observers`].
    pub observes: bool,
}

/// The callbacks that the node's script defines. The engine calls those in place of the class's own.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Scripted {
    pub input: bool,
    pub physics: bool,
}

/// The part of its state that every class has.
pub struct Host {
    pub node: Gd<Node>,
    pub warnings: Warnings,
    pub effects: Effects,
    pub(super) subscriptions: Subscriptions,
    pub(super) is_paused: bool,
    pub(super) is_review_due: bool,
    /// The properties that the inspector hides.
    pub(super) unused: Vec<&'static str>,
    is_running: bool,
    scripted: Scripted,
    /// Connected to `script_changed` while the node is running.
    on_script_changed: Option<Callable>,
    /// The needs that the callbacks were last switched for, or `None` if they must be switched again.
    needs: Option<Needs>,
    /// What the node last passed to `set_physics_process()`. If that differs now, a script has called it.
    was_physics_on: bool,
    is_physics_off_by_script: bool,
    lanes: Vec<Weak<Mutex<Lane>>>,
}

impl Host {
    pub fn new(base: &Base<Node>, physics_priority: i32) -> Self {
        let mut node = base.to_init_gd();
        node.set_physics_process_priority(physics_priority);
        Self {
            warnings: Warnings::new(node.clone()),
            effects: Effects::new(node.clone()),
            node,
            subscriptions: Subscriptions::default(),
            is_paused: false,
            is_review_due: false,
            unused: Vec::new(),
            is_running: false,
            scripted: Scripted::default(),
            on_script_changed: None,
            needs: None,
            was_physics_on: false,
            is_physics_off_by_script: false,
            lanes: Vec::new(),
        }
    }

    /// Whether the node is in the tree of a running game.
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn is_paused(&self) -> bool {
        self.is_running && self.is_paused
    }

    /// Returns whether the node is running, and warns that `call` needs that if it is not.
    pub fn is_running_for(&self, call: &str) -> bool {
        if !self.is_running {
            self.warnings.once(call, || {
                format!("{call} needs a running game. Add the node to the tree first.")
            });
        }
        self.is_running
    }

    pub fn root(&self) -> Option<Gd<Window>> {
        self.node.get_tree_or_null()?.get_root()
    }

    pub fn scripted(&self) -> Scripted {
        self.scripted
    }

    /// Ask this in `physics_process`: a script may have switched that on although the node has no use for it.
    pub fn needs_step(&mut self) -> bool {
        self.needs.take_if(|needs| !needs.physics);
        self.needs.is_some()
    }

    /// Does `work` once the node's borrow has ended.
    pub fn then(&self, work: impl FnOnce() + 'static) {
        self.effects.push(Effect::Run(Box::new(work)));
    }

    /// Looks for problems at the end of the step or frame, as the caller may yet add a missing action.
    pub fn review(&mut self) {
        if in_editor() {
            self.node
                .call_deferred("update_configuration_warnings", &[]);
        } else if self.is_running
            && is_main_thread()
            && !std::mem::replace(&mut self.is_review_due, true)
        {
            let report = |node: &Gd<Node>| act_on(node, |state| state.log_problems());
            callback(self.node.clone(), report).call_deferred(&[]);
        }
    }

    /// Draws on the node's lane in each timeline that is shown.
    pub fn mark(&self, draw: impl Fn(&mut Lane)) {
        for lane in self.lanes.iter().filter_map(Weak::upgrade) {
            draw(&mut lock(&lane));
        }
    }

    pub fn has_lanes(&self) -> bool {
        self.lanes.iter().any(|lane| lane.strong_count() > 0)
    }

    pub fn add_lane(&mut self, lane: &Shared<Lane>) {
        self.lanes.retain(|lane| lane.strong_count() > 0);
        self.lanes.push(Arc::downgrade(lane));
    }

    /// Whether a running node is called from another thread than the main one, which has all input.
    pub fn refuses_thread(&self) -> bool {
        let refuses = self.is_running && !is_main_thread();
        if refuses {
            self.warn_of_thread("A call from another thread was ignored.");
        }
        refuses
    }

    pub(super) fn check_thread_group(&self) {
        let ancestors = std::iter::successors(Some(self.node.clone()), |node| node.get_parent());
        let mut groups = ancestors.map(|node| node.get_process_thread_group());
        if groups.find(|group| *group != ProcessThreadGroup::INHERIT)
            == Some(ProcessThreadGroup::SUB_THREAD)
        {
            self.warn_of_thread("This node would run on another thread.");
        }
    }

    fn warn_of_thread(&self, problem: &str) {
        self.warnings.once("thread", || {
            format!(
                "{problem} Input belongs to the main thread: call the node from there, and keep it \
                 out of sub-thread process groups."
            )
        });
    }

    pub(super) fn begin_call(&mut self) {
        self.effects.begin_call();
        self.warnings.begin_call();
    }

    /// Returns the effects if any are due.
    pub(super) fn end_call(&mut self) -> Option<Effects> {
        for warning in self.warnings.end_call() {
            self.then(move || warning.log());
        }
        self.effects.end_call().then(|| self.effects.clone())
    }

    /// Gets the node the calls that it needs. Its input callbacks are never switched here, so that a
    /// script's `set_process_unhandled_input()` always holds.
    pub(super) fn switch_callbacks(&mut self, needs: Needs) {
        if !self.is_running || self.needs == Some(needs) || !is_main_thread() {
            return;
        }
        let former = self.needs.replace(needs);
        if former.is_none_or(|former| former.physics != needs.physics) {
            self.switch_physics(needs.physics);
        }
        for (topic, is_wanted) in [
            (Topic::StepStarts, needs.step_starts),
            (Topic::FrameEnds, needs.frame_ends),
            (Topic::Lifts, needs.lifts),
            (Topic::MouseMotion, needs.mouse_motion),
            (Topic::OtherPresses, needs.other_presses),
            (Topic::ActionEvents, needs.action_events),
            (Topic::Observers, needs.observes),
        ] {
            self.subscriptions.set(topic, is_wanted);
        }
    }

    fn switch_physics(&mut self, is_wanted: bool) {
        if self.scripted.physics {
            return;
        }
        let is_on = self.node.is_physics_processing();
        if is_on != self.was_physics_on {
            self.is_physics_off_by_script = !is_on;
        }
        self.was_physics_on = is_wanted && !self.is_physics_off_by_script;
        self.node.set_physics_process(self.was_physics_on);
    }

    pub(super) fn read_script(&mut self) {
        self.scripted = Scripted {
            input: self.node.has_method("_input"),
            physics: self.node.has_method("_physics_process"),
        };
        self.needs = None;
    }

    pub(super) fn enter_tree(&mut self) {
        self.is_running = true;
        self.is_paused = !self.node.can_process();
        self.subscriptions = Subscriptions::of(as_dyn(self.node.clone()));
        self.read_script();
        let follow = |node: &Gd<Node>| act_on(node, |state| state.follow_script());
        let handler = callback(self.node.clone(), follow);
        self.node.connect("script_changed", &handler);
        self.on_script_changed = Some(handler);
        hub_nodes::count_node();
    }

    /// The engine has just switched `_physics_process` on, and has run the script's `_ready`.
    pub(super) fn ready(&mut self) {
        self.was_physics_on = true;
        self.needs = None;
        self.is_physics_off_by_script = false;
        if !self.is_running {
            self.switch_physics(false);
        }
    }

    pub(super) fn exit_tree(&mut self) {
        self.is_running = false;
        self.needs = None;
        self.subscriptions = Subscriptions::default();
        if let Some(handler) = self.on_script_changed.take() {
            self.node.disconnect("script_changed", &handler);
        }
        hub_nodes::uncount_node();
    }
}
