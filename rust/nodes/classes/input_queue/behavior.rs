//! Forwards the queue's calls to the core. The queue's node hears and counts down for all the moves
//! that share a history. Each move joins and leaves the queue by itself.

use super::InputQueue;
use crate::classes::buffered::{
    Allowed, Buffered, SharedDriver, emit_reports, needs_of, node_of, presence_of,
};
use crate::game::in_editor;
use crate::input::{Godot, Mode, Route, id_of};
use crate::node::{Act, Behavior, Host, Needs, Notice, as_dyn, clock};
use godot::classes::InputEvent;
use godot::prelude::*;
use std::cell::Ref;
use std::collections::HashMap;
use steady_core::moves::{Caller, MoveDriver};
use steady_core::queue::{Policy, QueueSettings};
use steady_core::shared::lock;

/// By the value of each one's constant.
const POLICIES: [Policy; 3] = [Policy::Latest, Policy::Priority, Policy::Order];

pub type MoveNodes = Vec<DynGd<Node, dyn Buffered>>;

impl InputQueue {
    pub fn driver(&self) -> SharedDriver {
        self.driver.clone()
    }

    /// Works on the moves, and has them emit the signals that come of that.
    pub(super) fn run<R>(&mut self, work: impl FnOnce(&mut MoveDriver<Godot>) -> R) -> R {
        drop(self.moves());
        let result = work(&mut lock(&self.driver));
        // A move with a history of its own may now need its own callbacks.
        let separate = lock(&self.driver).separate_moves();
        for node in separate.into_iter().filter_map(node_of) {
            node.bind_if_alive(|one| one.update_callbacks());
        }
        emit_reports(&mut self.host, &self.driver);
        result
    }

    /// The children that are moves, highest first. After a change of them, this sorts the core's moves.
    /// That is put off until here, so that adding many moves does not take quadratic time.
    pub(super) fn moves(&self) -> Ref<'_, MoveNodes> {
        if self.has_new_children.take() {
            let children = self
                .host
                .node
                .get_children_ex()
                .include_internal(true)
                .done();
            let is_move = |child: &Gd<Node>| lock(&self.driver).queue.contains(id_of(child));
            let moves = children.iter_shared().filter(is_move).filter_map(as_dyn);
            let moves: MoveNodes = moves.collect();
            let places = moves
                .iter()
                .enumerate()
                .map(|(place, one)| (id_of(one), place));
            let places = HashMap::<_, _>::from_iter(places);
            (lock(&self.driver).queue).sort_by(|id| places.get(&id).copied().unwrap_or(usize::MAX));
            self.moves.replace(moves);
        }
        self.moves.borrow()
    }

    /// Calls `work` on each move. It must not call back into the queue.
    pub(super) fn each_move(&self, work: fn(&mut (dyn Buffered + 'static))) {
        for node in self.moves().iter() {
            node.bind_if_alive(work);
        }
    }

    pub(super) fn hear(&mut self, event: &Gd<InputEvent>, route: Route) {
        // A move that a script has silenced must miss the event, as it would alone.
        let moves = self.moves();
        let silenced = moves
            .iter()
            .filter(|one| !one.is_processing_unhandled_input());
        let silenced = Vec::from_iter(silenced.map(|one| id_of(one)));
        drop(moves);
        let node = self.host.node.clone();
        self.run(|driver| {
            for id in silenced {
                if driver.queue.get(id).listening().mode == Mode::Events {
                    driver.separate(id);
                }
            }
            driver.hear(Caller::Queue, event, route, |clock| {
                clock::running_step(&node, clock)
            });
        });
    }

    /// The winner's name, or an empty one. If it `takes` the winner, it drops those that go with it.
    pub(super) fn choose(&mut self, allowed: &Allowed<StringName>, takes: bool) -> StringName {
        let is_readable = allowed.is_readable();
        let wanted = "null or an array of the moves' names";
        if !self.host.warnings.require(is_readable, "allowed", wanted) {
            return StringName::default();
        }
        let mut unknown = Vec::new();
        let name = self.run(|driver| {
            driver.catch_up(None);
            let moves = driver.queue.moves();
            moves.iter().find(|one| one.buffer.is_armed())?;
            let names = (allowed.list())
                .map(|names| Vec::from_iter(names.iter().map(StringName::to_string)));
            let is_unknown = |name: &&String| moves.iter().all(|one| one.name != **name);
            unknown.extend(names.iter().flatten().filter(is_unknown).cloned());
            let id = driver.choose(
                |one| names.as_ref().is_none_or(|names| names.contains(&one.name)),
                takes,
            )?;
            Some(StringName::from(&driver.queue.get(id).name))
        });
        for name in unknown {
            self.host.warnings.once(&format!("move {name}"), || {
                format!(
                    "allowed has \"{name}\", but no move has that name. A move has its node's name, \
                     unless it has a move_name."
                )
            });
        }
        if let Some(name) = name.as_ref().filter(|_| takes) {
            let name = name.clone();
            self.emit(move |this| this.signals().consumed().emit(&name));
        }
        name.unwrap_or_default()
    }

    /// Hands the core the settings, which a game may set in every step.
    pub(super) fn tune(&mut self) {
        let settings = QueueSettings {
            policy: POLICIES[self.policy as usize],
            capacity: self.capacity as usize,
            is_frozen: self.frozen,
            is_mirrored: self.mirrored,
        };
        if lock(&self.driver).queue.settings() != settings {
            self.run(|driver| driver.queue.configure(settings));
        }
    }

    fn follow_presence(&mut self) {
        // Its script, or a move's own process mode, may keep it from standing in for a move.
        if self.host.is_running() {
            self.each_move(|one| one.common().follow_tree());
        }
        let presence = presence_of(&self.host);
        self.run(|driver| driver.set_presence(Caller::Queue, presence));
    }
}

#[godot_dyn]
impl Behavior for InputQueue {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn needs(&self) -> Needs {
        needs_of(&lock(&self.driver), Caller::Queue)
    }

    fn configure(&mut self) {
        self.tune();
        self.follow_presence();
    }

    fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::Step | Notice::FrameEnd(..) => {
                self.run(|driver| driver.end_events(Caller::Queue))
            }
            Notice::FocusLost => self.run(|driver| driver.forget_unheard(Caller::Queue)),
            Notice::Paused | Notice::Resumed => self.follow_presence(),
            Notice::ChildrenChanged => {
                self.has_new_children.set(true);
                if in_editor() {
                    self.host.review();
                    self.each_move(|one| one.host().review());
                }
            }
            _ => {}
        }
    }

    fn hear_early(&mut self, event: &Gd<InputEvent>) {
        self.hear(event, Route::Input);
    }

    fn problems(&self) -> Vec<String> {
        // A game may add its moves later.
        let problem =
            "There are no moves. Add InputBuffer and InputCombo nodes as children, highest first.";
        Vec::from_iter((in_editor() && self.moves().is_empty()).then(|| problem.to_owned()))
    }

    fn unused(&self) -> Vec<&'static str> {
        Vec::from_iter((self.policy != Self::POLICY_ORDER).then_some("capacity"))
    }
}
