//! When a tester has asked for a save.

use crate::input::{Godot, actions};
use godot::classes::{Input, InputEvent, InputEventKey, InputMap};
use godot::global::Key;
use godot::prelude::*;
use steady_core::recording::Capture;

/// The recorder's `save_action` and `save_folder`.
#[derive(Clone)]
pub struct SaveSettings {
    pub action: StringName,
    pub folder: GString,
}

impl Default for SaveSettings {
    fn default() -> Self {
        Self {
            action: StringName::default(),
            folder: "user://recordings".into(),
        }
    }
}

impl SaveSettings {
    fn has_action(&self) -> bool {
        !self.action.is_empty() && actions::exists(&self.action)
    }
}

/// Tells a tester's press of `save_action` from one that a replay sent or a text field took.
#[derive(Default)]
pub struct SaveTrigger {
    /// Whether the event on its way is a press of the action, by a key that a focused text field has a use for.
    may_be_text: bool,
    is_ignored: bool,
}

impl SaveTrigger {
    pub fn see_event(
        &mut self,
        settings: &SaveSettings,
        event: &Gd<InputEvent>,
        is_replayed: bool,
    ) {
        self.is_ignored |= is_replayed;
        self.may_be_text = settings.has_action()
            && event.is_action_pressed(&settings.action)
            && Godot::is_typing()
            && edits_text(event);
    }

    pub fn see_outcome(&mut self, swallowed: bool) {
        self.is_ignored |= std::mem::take(&mut self.may_be_text) && swallowed;
    }

    /// Whether the tester has asked for a save in this frame. Call it once a frame.
    pub fn take(&mut self, settings: &SaveSettings) -> bool {
        // An event that has not reached `_unhandled_input` by now never will.
        self.is_ignored |= std::mem::take(&mut self.may_be_text);
        !std::mem::take(&mut self.is_ignored)
            && settings.has_action()
            && Input::singleton().is_action_just_pressed(&settings.action)
    }
}

/// A dialog swallows every key, so being swallowed does not show that its text field took one.
fn edits_text(event: &Gd<InputEvent>) -> bool {
    let Ok(key) = event.clone().try_cast::<InputEventKey>() else {
        return false;
    };
    let is_character = |name: &str| {
        key.get(name)
            .try_to::<i32>()
            .is_ok_and(|code| (1..Key::SPECIAL.ord()).contains(&code))
    };
    let is_shortcut = key.is_ctrl_pressed() || key.is_meta_pressed();
    let all_actions = InputMap::singleton().get_actions();
    (!is_shortcut
        && ["unicode", "keycode", "physical_keycode"]
            .into_iter()
            .any(is_character))
        || all_actions.iter_shared().any(|action| {
            key.is_action_ex(&action).exact_match(true).done() && actions::is_built_in(&action)
        })
}
