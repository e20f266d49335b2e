//! Forwards the queue's calls to its list. Each move joins and leaves that list by itself.

use super::InputQueue;
use crate::classes::buffered::Allowed;
use crate::game::in_editor;
use crate::input::{Godot, Route};
use crate::node::{Behavior, Host, Needs, Notice, clock};
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::moves::{Move, MoveId, MoveList, Policy, QueueSettings};

/// By the value of each one's constant.
const POLICIES: [Policy; 3] = [Policy::Latest, Policy::Priority, Policy::Order];

impl InputQueue {
    /// The move that `choose` picks from those that are `allowed`, and its name.
    pub(super) fn choose(
        &self,
        allowed: &Allowed<StringName>,
        choose: impl FnOnce(&mut MoveList<Godot>, &dyn Fn(&Move) -> bool) -> Option<MoveId>,
    ) -> Option<(MoveId, StringName)> {
        let warnings = &self.list.host.warnings;
        let wanted = "null or an array of the moves' names";
        if !warnings.require(allowed.is_readable(), "allowed", wanted) {
            return None;
        }
        self.list.run(|list| {
            list.catch_up();
            list.moves()
                .iter()
                .find(|member| member.buffer.is_armed())?;
            let names: Option<Vec<_>> = allowed
                .list()
                .map(|names| names.iter().map(StringName::to_string).collect());
            for name in names.iter().flatten() {
                if list.moves().iter().all(|member| member.name != *name) {
                    self.warn_of_unknown_move(name);
                }
            }
            let is_allowed = |member: &Move| names.iter().all(|names| names.contains(&member.name));
            let id = choose(list, &is_allowed)?;
            Some((id, StringName::from(&list.get(id).name)))
        })
    }

    /// For `advance()`. A physics step that the queue counts by itself does not count twice.
    pub(super) fn pass_time(&self, delta: f64) {
        let host = &self.list.host;
        let counts_steps = !host.scripted().physics && !self.list.run(|list| list.is_manual());
        if !counts_steps || clock::time_step(&host.node, delta).step.is_none() {
            self.list.advance(delta);
        }
    }

    /// Hands the core the settings, which a game may set in every step.
    pub(super) fn tune(&self) {
        let settings = QueueSettings {
            policy: POLICIES[self.policy as usize],
            capacity: self.capacity as usize,
            is_frozen: self.frozen,
            is_mirrored: self.mirrored,
        };
        self.list.edit(|list| list.configure(settings));
    }

    fn warn_of_unknown_move(&self, name: &str) {
        self.list.host.warnings.once(&format!("move {name}"), || {
            format!(
                "allowed has \"{name}\", but no move has that name. A move has its node's name, \
                 unless it has a move_name."
            )
        });
    }
}

#[godot_dyn]
impl Behavior for InputQueue {
    fn host(&mut self) -> &mut Host {
        &mut self.list.host
    }

    fn needs(&self) -> Needs {
        self.list.needs()
    }

    fn configure(&mut self) {
        self.tune();
        self.list.follow_presence();
    }

    fn notice(&mut self, notice: Notice) {
        if let Notice::ChildrenChanged = notice {
            self.list.follow_children();
            // This also sorts the moves by the end of the frame, so that the queue listens as its first does.
            self.list.host.review();
        } else {
            self.list.notice(notice);
        }
    }

    fn hear_early(&mut self, event: &Gd<InputEvent>) {
        self.list.hear(event, Route::Input);
    }

    fn problems(&self) -> Vec<String> {
        let problem =
            "There are no moves. Add InputBuffer and InputCombo nodes as children, highest first.";
        // A game may add its moves later.
        if self.list.run(|list| list.moves().is_empty()) && in_editor() {
            vec![problem.to_owned()]
        } else {
            Vec::new()
        }
    }

    fn unused(&self) -> Vec<&'static str> {
        if self.policy == Self::POLICY_ORDER {
            Vec::new()
        } else {
            vec!["capacity"]
        }
    }
}
