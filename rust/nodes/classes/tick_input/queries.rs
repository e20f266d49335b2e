//! Answers the getters from the current tick. Nothing here changes the node.

use super::{TickInput, values};
use crate::input::actions;
use crate::node::{Act, Behavior};
use godot::classes::InputMap;
use godot::prelude::*;
use steady_core::Vec2;
use steady_core::tick::{ActionState, round_deadzone};

impl TickInput {
    /// The action in this tick, if it is gathered.
    pub fn listed_action(&self, action: &StringName) -> Option<ActionState> {
        let index = self.gathering.listener.index_of(action)?;
        Some(self.current.action(index))
    }

    /// The action in this tick. One that is not gathered is at rest.
    pub fn action(&self, action: &StringName) -> ActionState {
        self.listed_action(action).unwrap_or_else(|| {
            self.list_or_warn(action);
            ActionState::default()
        })
    }

    pub(super) fn vector(&self, actions: [StringName; 4], deadzone: f32) -> Vec2 {
        let [left, right, up, down] = actions
            .each_ref()
            .map(|action| self.action(action).level.raw);
        let stick = Vec2::new(right - left, down - up);
        if stick == Vec2::ZERO {
            Vec2::ZERO
        } else if deadzone >= 0.0 {
            round_deadzone(stick, deadzone)
        } else {
            round_deadzone(stick, mean_deadzone(&actions))
        }
    }

    pub(super) fn value(&self, name: &StringName) -> Variant {
        let Some(value) = self.declared.value(name, &self.current) else {
            self.warn_of_undeclared(name);
            return Variant::nil();
        };
        values::to_variant(value)
    }

    pub(super) fn warn_of_undeclared(&self, name: &StringName) {
        self.host.warnings.once(&format!("value {name}"), || {
            format!("\"{name}\" is not declared. Add it to values or deltas, with a default.")
        });
    }

    /// An action that is not gathered is either a mistake, or has only just been added.
    fn list_or_warn(&self, action: &StringName) {
        let listed = self.names.to_vec();
        let is_new = if listed.is_empty() {
            actions::exists(action) && !actions::is_built_in(action)
        } else {
            listed.contains(action)
        };
        if is_new {
            let this = self.to_gd();
            self.host.then(move || this.act(Self::reconfigure));
        } else {
            self.host.warnings.once(&format!("action {action}"), || {
                format!(
                    "The action \"{action}\" is not gathered. Add it to the Input Map. If this node lists \
                     its actions, add it to that list too."
                )
            });
        }
    }
}

fn mean_deadzone(actions: &[StringName; 4]) -> f32 {
    let known = actions.iter().filter(|action| actions::exists(action));
    let deadzones = known.map(|action| InputMap::singleton().action_get_deadzone(action));
    deadzones.sum::<f32>() / 4.0
}
