//! Keeping a node's configuration warnings up to date in the editor.

use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;

/// A warning may be fixed elsewhere than on its node: in the Input Map, or by editing another node.
pub fn keep_warnings_fresh(node: &Gd<Node>) {
    let update = node.callable("update_configuration_warnings");
    let keep = |mut source: Gd<Object>, signal: &str| {
        if !source.is_connected(signal, &update) {
            source.connect_flags(signal, &update, ConnectFlags::DEFERRED);
        }
    };
    keep(ProjectSettings::singleton().upcast(), "settings_changed");
    // By name, so that an exported game needs none of the editor's classes.
    if let Some(mut editor) = Engine::singleton().get_singleton("EditorInterface") {
        let history: Gd<Object> = editor.call("get_editor_undo_redo", &[]).to();
        keep(history.clone(), "history_changed");
        keep(history, "version_changed");
    }
}
