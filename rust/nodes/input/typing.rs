//! Tells whether a key is about to go to a text field. The field itself gets it only after every `_input`.

use crate::game;
use godot::classes::{Control as UiControl, LineEdit, TextEdit, Viewport, Window};
use godot::global::Key;
use godot::prelude::*;
use steady_core::action::{Control, Source};

/// See [`steady_core::input::Engine::is_typed`]. Shift and Ctrl count as typed: they belong to the text.
pub fn is_typed(source: Source) -> bool {
    match source.control {
        Control::PhysicalKey(code, _) | Control::Key(code, _) => {
            let is_function_key = (Key::F1.ord()..=Key::F35.ord()).contains(&code);
            !is_function_key && game_viewports().any(|viewport| takes_key(&viewport, code))
        }
        Control::Polled => Window::get_focused_window().is_some_and(|window| {
            let is_second_native_window = !window.is_embedded() && window.get_parent().is_some();
            is_second_native_window && takes_key(&window, Key::NONE.ord())
        }),
        _ => false,
    }
}

/// Each has a focus of its own. The engine keeps them in this group.
fn game_viewports() -> impl Iterator<Item = Gd<Viewport>> {
    let nodes = game::tree().get_nodes_in_group("_viewports");
    (0..nodes.len()).filter_map(move |index| nodes.at(index).try_cast().ok())
}

/// Whether the viewport's focus is in a text field that takes the key with this code.
fn takes_key(viewport: &Viewport, code: i32) -> bool {
    viewport.gui_get_focus_owner().is_some_and(|control| {
        let is_text = match_class! { control.clone(),
            field @ LineEdit => field.is_editing() && code != Key::TAB.ord(),
            field @ TextEdit => field.is_editable() && code != Key::ESCAPE.ord(),
            _ => false,
        };
        is_text && gets_keys(&control)
    })
}

/// A Control keeps its viewport's focus in a pause, and in a dialog that the player has clicked out of.
fn gets_keys(control: &UiControl) -> bool {
    let is_active = |window: Gd<Window>| window.get_parent().is_none() || window.has_focus();
    control.can_process() && control.get_window().is_some_and(is_active)
}
