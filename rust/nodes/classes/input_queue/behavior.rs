//! Brings the queue's children to the core's `Queue`. Each child listens and counts down by itself.

use super::InputQueue;
use super::allowed::Allowed;
use crate::classes::buffered::Buffered;
use crate::game::in_editor;
use crate::input::id_of;
use crate::node::{Act, Behavior, Host, Needs, Notice, as_dyn};
use godot::prelude::*;
use steady_core::queue::{Need, Policy, Settings};
use steady_core::shared::lock;

/// By the value of each one's constant.
const POLICIES: [Policy; 3] = [Policy::Latest, Policy::Priority, Policy::Order];

impl InputQueue {
    pub fn load(&mut self, state: &PackedByteArray) {
        let is_loaded = lock(&self.roster).queue.load(state.as_slice()).is_ok();
        let wanted = "one read from an InputQueue with the same moves";
        if self.host.warnings.require(is_loaded, "state", wanted) {
            self.change_moves(|one| one.common().live.doubt());
        }
    }

    /// Works on each move. No script runs meanwhile.
    fn change_moves(&self, mut work: impl FnMut(&mut dyn Buffered)) {
        for child in &self.moves {
            child.bind_if_alive(|one| {
                work(one);
                one.update_callbacks();
            });
        }
    }

    fn find_moves(&mut self) {
        self.change_moves(|one| one.common().live.leave(&self.roster));
        lock(&self.roster).empty();
        let children = self.host.node.get_children();
        self.moves = children.iter_shared().filter_map(as_dyn).collect();
        self.change_moves(|one| {
            let own = one.common();
            own.live.join(&self.roster, id_of(&own.host.node));
        });
        self.host.review();
    }

    fn winner(&mut self, allowed: &Allowed, takes: bool) -> Option<StringName> {
        let wanted = "null or an array of the moves' names";
        let is_readable = !matches!(allowed, Allowed::Unreadable);
        let queue = &mut lock(&self.roster).queue;
        queue.settle();
        if !self.host.warnings.require(is_readable, "allowed", wanted)
            || !queue.statuses().any(Need::Armed)
        {
            return None;
        }
        let names = self.moves.iter().map(|one| one.get_name());
        let ranks = allowed.ranks(names, &mut self.host.warnings);
        let is_allowed = |rank: usize| ranks.as_ref().is_none_or(|ranks| ranks[rank]);
        let rank = match takes {
            true => queue.consume(is_allowed),
            false => queue.peek(is_allowed),
        };
        Some(self.moves[rank?].get_name())
    }

    /// Has the moves emit their signals, once the queue's borrow has ended.
    fn report_moves(&mut self) {
        if lock(&self.roster).queue.statuses().any(Need::Reports) {
            let moves = self.moves.clone();
            self.host.then(move || {
                for child in moves {
                    child.act(|one| one.common().report());
                }
            });
        }
    }
}

/// The winner's name, or an empty one. If it `takes` the winner, it drops those that go with it.
pub fn choose(queue: &Gd<InputQueue>, allowed: &Allowed, takes: bool) -> StringName {
    each_move(queue, |one| one.common().live.poll());
    let winner = queue.act(|own| {
        let name = own.winner(allowed, takes);
        own.report_moves();
        if let Some(name) = name.as_ref().filter(|_| takes) {
            own.host.emit("consumed", vslice![*name]);
        }
        name
    });
    winner.unwrap_or_default()
}

/// Lets `work` change every move before any emits a signal.
pub fn each_move(queue: &Gd<InputQueue>, work: impl FnMut(&mut dyn Buffered)) {
    queue.act(|own| {
        lock(&own.roster).queue.begin_round();
        own.change_moves(work);
        own.report_moves();
    });
}

#[godot_dyn]
impl Behavior for InputQueue {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn configure(&mut self) {
        lock(&self.roster).queue.configure(Settings {
            policy: POLICIES[self.policy as usize],
            capacity: self.capacity as usize,
            is_frozen: self.frozen,
        });
    }

    fn notice(&mut self, notice: Notice) {
        if let Notice::ChildrenChanged = notice {
            self.find_moves();
        }
    }

    fn problems(&self) -> Vec<String> {
        // A game may add its moves later.
        let problem =
            "There are no moves. Add InputBuffer and InputCombo nodes as children, highest first.";
        Vec::from_iter((in_editor() && self.moves.is_empty()).then(|| problem.to_owned()))
    }

    fn unused(&self) -> Vec<&'static str> {
        Vec::from_iter((self.policy != Self::POLICY_ORDER).then_some("capacity"))
    }
}
