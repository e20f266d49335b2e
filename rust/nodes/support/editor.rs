//! What differs in the editor.

use godot::classes::Engine;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

pub fn in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// Takes `property` out of the inspector if it is one of the unused ones. It is still saved.
pub fn hide_unused(property: &mut PropertyInfo, uses: &[(&str, bool)]) {
    if uses
        .iter()
        .any(|(name, used)| !used && property.property_name == *name)
    {
        property.usage = PropertyUsageFlags::NO_EDITOR;
    }
}
