//! Questions to the Input Map.

use crate::game::in_editor;
use godot::classes::{InputMap, ProjectSettings};
use godot::prelude::*;
use steady_core::direction::DirectionSetup;

pub fn exists(action: &StringName) -> bool {
    if in_editor() {
        // In the editor, `InputMap` has the editor's own actions and not the project's.
        ProjectSettings::singleton().has_setting(&format!("input/{action}"))
    } else {
        InputMap::singleton().has_action(action)
    }
}

/// The problem, if `setting` names an action that the project lacks.
pub fn missing(setting: &str, action: &StringName) -> Option<String> {
    (!exists(action)).then(|| {
        format!(
            "The action \"{action}\" in {setting} is not in the Input Map. \
             Add it in Project Settings > Input Map, or choose another."
        )
    })
}

/// The problem, if the `settings` behind `directions` give one action for two directions.
pub fn repeated(settings: &str, directions: &DirectionSetup) -> Option<String> {
    directions.repeated_action().map(|action| {
        format!(
            "The action \"{action}\" stands for two directions. \
             Give each direction its own action in {settings}."
        )
    })
}

/// The actions that do not come with the engine, sorted by name.
pub fn of_project() -> Vec<StringName> {
    let all = InputMap::singleton().get_actions();
    let mut names: Vec<_> = all
        .iter_shared()
        .filter(|action| !is_built_in(action))
        .collect();
    names.sort_by_cached_key(StringName::to_string);
    names
}

pub fn is_built_in(action: &StringName) -> bool {
    // Only the engine's own have a default.
    action.begins_with("ui_")
        && !ProjectSettings::singleton()
            .property_get_revert(&format!("input/{action}"))
            .is_nil()
}

/// The last `event_index` that `Input` reads for the action: the one after its bindings.
pub fn spare_index(action: &StringName) -> i32 {
    InputMap::singleton().action_get_events(action).len() as i32
}
