//! A node's dealings with the scene tree: its callbacks, its signals and its warnings.

use super::editor::in_editor;
use super::handle::{Call, Handle};
use super::warnings::Warnings;
use crate::calls::Direct;
use crate::input::hooks::List;
use crate::input::hub;
use godot::classes::Window;
use godot::classes::node::ProcessThreadGroup;
use godot::prelude::*;
use std::collections::VecDeque;
use std::sync::{Arc, Weak};
use steady_core::shared::{Lock, Shared, lock};
use steady_core::timeline::Lane;

/// Priorities that make results independent of a node's place in the tree.
pub const EARLY: i32 = -1_000_000;
pub const FIRST: i32 = EARLY - 1;
pub const LATE: i32 = 1_000_000;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Callbacks {
    pub input: bool,
    /// Whether `input` may come from the hub instead.
    pub polls: bool,
    pub unhandled_input: bool,
    pub physics: bool,
    /// The hub's notices, which no script replaces and which cost no engine call.
    pub hub: bool,
    /// Whether the hub calls it as an observer.
    pub observes: bool,
}

const MOST_ARGUMENTS: usize = 4;

/// Something that may run a script, and so waits until the state is no longer borrowed.
pub enum Effect {
    Emit(Gd<Node>, StringName, [Variant; MOST_ARGUMENTS], usize),
    Place(Gd<Node2D>, Vector2),
    Run(fn(&Handle)),
}

impl Effect {
    pub fn emit<const N: usize>(node: Gd<Node>, signal: StringName, given: [Variant; N]) -> Self {
        let mut given = given.into_iter();
        let all = std::array::from_fn(|_| given.next().unwrap_or_default());
        Self::Emit(node, signal, all, N)
    }
}

pub struct Host {
    pub node: Gd<Node>,
    pub warnings: Warnings,
    pub(super) running: bool,
    pub(super) paused: bool,
    /// Whether its viewport is the one that the hub hears.
    is_in_root: bool,
    /// What the state last asked for, unless the tree has changed since, and what it got.
    asked: Option<Callbacks>,
    active: Callbacks,
    scripted: Callbacks,
    is_listed: [bool; List::ALL.len()],
    pub(super) review_is_due: bool,
    pub(super) unused: Vec<&'static str>,
    /// Making a name allocates, so each is kept.
    signals: Vec<(&'static str, StringName)>,
    effects: VecDeque<Effect>,
    /// Whether all of them wait for the end of the step or frame. A later one takes them along.
    pub(super) is_put_off: bool,
    /// How many of them are running.
    pub(super) calls_out: u32,
    lanes: Vec<Weak<Lock<Lane>>>,
}

impl Host {
    pub fn new(base: &Base<Node>, physics_priority: i32) -> Self {
        let mut node = base.to_init_gd();
        node.set_physics_process_priority(physics_priority);
        Self {
            warnings: Warnings::new(node.clone()),
            node,
            running: false,
            paused: false,
            is_in_root: false,
            asked: None,
            active: Callbacks::default(),
            scripted: Callbacks::default(),
            is_listed: Default::default(),
            review_is_due: false,
            unused: Vec::new(),
            signals: Vec::new(),
            effects: VecDeque::new(),
            is_put_off: false,
            calls_out: 0,
            lanes: Vec::new(),
        }
    }

    /// Whether the node is in the tree of a running game.
    pub fn is_running(&self) -> bool {
        self.running
    }

    pub fn is_paused(&self) -> bool {
        self.running && self.paused
    }

    /// A handler may have freed the node in the middle of a call.
    pub fn is_alive(&self) -> bool {
        self.running || self.node.is_instance_valid()
    }

    /// Whether it is running, with a warning that `call` needs that.
    pub fn is_running_for(&mut self, call: &str) -> bool {
        if !self.running {
            self.warnings.once(call, || {
                format!("{call} needs a running game. Add the node to the tree first.")
            });
        }
        self.running
    }

    pub fn root(&self) -> Option<Gd<Window>> {
        self.node.get_tree_or_null()?.get_root()
    }

    /// The callbacks that a script has replaced.
    pub fn scripted(&self) -> Callbacks {
        self.scripted
    }

    pub fn emit(&mut self, signal: &'static str) {
        self.emit_with(signal, || []);
    }

    /// Emits the signal once the state has been let go.
    pub fn emit_with<const N: usize>(
        &mut self,
        signal: &'static str,
        arguments: impl FnOnce() -> [Variant; N],
    ) {
        let known = self.signals.iter().position(|(text, _)| *text == signal);
        let index = known.unwrap_or_else(|| {
            self.signals.push((signal, signal.into()));
            self.signals.len() - 1
        });
        let name = &self.signals[index].1;
        if self.is_alive() && self.node.direct().has_connections(name) {
            self.then(Effect::emit(self.node.clone(), name.clone(), arguments()));
        }
    }

    pub fn then(&mut self, effect: Effect) {
        self.effects.push_back(effect);
        self.is_put_off = false;
    }

    /// Does `work` at the end of this step or frame, unless the node is gone by then.
    pub fn defer(&self, work: fn(&Handle)) {
        self.callable(work).call_deferred(&[]);
    }

    pub fn callable(&self, work: fn(&Handle)) -> Callable {
        Callable::from_custom(Call(self.node.instance_id_unchecked(), work))
    }

    /// Draws on the node's lane in each timeline that is shown.
    pub fn mark(&self, draw: impl Fn(&mut Lane)) {
        self.lanes
            .iter()
            .filter_map(Weak::upgrade)
            .for_each(|lane| draw(&mut lock(&lane)));
    }

    pub fn has_lanes(&self) -> bool {
        self.lanes.iter().any(|lane| lane.strong_count() > 0)
    }

    pub fn add_lane(&mut self, lane: &Shared<Lane>) {
        self.lanes.retain(|lane| lane.strong_count() > 0);
        self.lanes.push(Arc::downgrade(lane));
    }

    pub fn wants(&self, list: List) -> bool {
        self.running && [self.active.hub, self.active.observes, self.active.polls][list as usize]
    }

    /// Looks for problems once the caller has finished setting up, as it may yet add a missing action.
    pub fn review(&mut self) {
        if in_editor() {
            self.node
                .call_deferred("update_configuration_warnings", &[]);
        } else if self.running && !std::mem::replace(&mut self.review_is_due, true) {
            self.defer(|this| this.act_dyn(|state| state.report()));
        }
    }

    pub fn stays_in(&mut self, list: List) -> bool {
        self.is_listed[list as usize] = self.wants(list);
        self.wants(list)
    }

    #[inline]
    pub(super) fn has_effects_due(&self) -> bool {
        !self.effects.is_empty() && !self.is_put_off
    }

    pub(super) fn next_effect(&mut self) -> Option<Effect> {
        let is_possible = |effect: &Effect| match effect {
            Effect::Emit(node, ..) => node.is_instance_valid(),
            Effect::Place(node, _) => node.is_instance_valid(),
            Effect::Run(_) => true,
        };
        std::iter::from_fn(|| self.effects.pop_front()).find(is_possible)
    }

    #[inline]
    pub(super) fn ask_for(&mut self, wanted: Callbacks, handle: &Handle) {
        if self.running && self.asked != Some(wanted) {
            self.grant(wanted, handle);
        }
    }

    fn grant(&mut self, mut wanted: Callbacks, handle: &Handle) {
        self.asked = Some(wanted);
        wanted.polls &= wanted.input && self.is_in_root && !self.scripted.input;
        wanted.input &= !wanted.polls;
        self.switch(wanted);
        for list in List::ALL {
            if self.wants(list) && !std::mem::replace(&mut self.is_listed[list as usize], true) {
                hub::with(|hub| hub.hooks.enlist(list, handle));
            }
        }
    }

    /// Callbacks that a script has replaced are the script's to switch.
    fn switch(&mut self, wanted: Callbacks) {
        let (active, scripted) = (std::mem::replace(&mut self.active, wanted), self.scripted);
        if wanted.input != active.input && !scripted.input {
            self.node.set_process_input(wanted.input);
        }
        if wanted.unhandled_input != active.unhandled_input && !scripted.unhandled_input {
            self.node
                .set_process_unhandled_input(wanted.unhandled_input);
        }
        if wanted.physics != active.physics && !scripted.physics {
            self.node.set_physics_process(wanted.physics);
        }
    }

    pub(super) fn enter_tree(&mut self) {
        (self.running, self.paused) = (true, !self.node.can_process());
        self.scripted = Callbacks {
            input: self.node.has_method("_input"),
            unhandled_input: self.node.has_method("_unhandled_input"),
            physics: self.node.has_method("_physics_process"),
            ..Callbacks::default()
        };
        let root = self.root();
        self.is_in_root = self.node.get_viewport() == root.clone().map(Gd::upcast);
        hub::with(|hub| hub.hooks.add_node(root));
    }

    /// The engine has just switched every callback on.
    pub(super) fn get_ready(&mut self) {
        self.active.input = self.node.is_processing_input();
        self.active.unhandled_input = self.node.is_processing_unhandled_input();
        self.active.physics = self.node.is_physics_processing();
        self.asked = None;
        if !self.running {
            self.switch(Callbacks::default());
        }
    }

    pub(super) fn exit_tree(&mut self) {
        (self.running, self.asked) = (false, None);
        hub::with(|hub| hub.hooks.remove_node());
    }

    /// The signals that a node leaves as it is freed go straight to their handlers, once that is over.
    pub(super) fn bequeath_signals(&mut self) {
        for effect in self.effects.drain(..) {
            if let Effect::Emit(node, signal, arguments, count) = effect {
                for connection in node.get_signal_connection_list(&signal).iter_shared() {
                    let handler: Callable = connection.at("callable").to();
                    let handler = handler.bind(&arguments[..count]);
                    let call = move |_: &[&Variant]| {
                        if handler.is_valid() {
                            handler.call(&[]);
                        }
                    };
                    Callable::from_fn("bequeathed", call).call_deferred(&[]);
                }
            }
        }
    }

    /// The engine goes on using a node after its signal or callback returns. So one that a handler frees
    /// only leaves the tree now, and is freed at the end of the step or frame.
    pub(super) fn outlive_handler(&mut self) {
        if self.calls_out > 0 {
            self.node.cancel_free();
            self.node.queue_free();
        }
    }

    pub(super) fn is_in_sub_thread(&self) -> bool {
        let ancestors = std::iter::successors(Some(self.node.clone()), |node| node.get_parent());
        let mut groups = ancestors.map(|node| node.get_process_thread_group());
        groups.find(|group| *group != ProcessThreadGroup::INHERIT)
            == Some(ProcessThreadGroup::SUB_THREAD)
    }
}

/// `node`, unless it has been freed.
pub fn alive<T: GodotClass>(node: &Option<Gd<T>>) -> Option<&Gd<T>> {
    node.as_ref().filter(|node| node.is_instance_valid())
}
