//! Keys, buttons and axes, from the engine's events to the core's values.

use super::{actions, axes, device};
use godot::classes::{
    Input, InputEvent, InputEventAction, InputEventJoypadButton, InputEventJoypadMotion,
    InputEventKey, InputEventMouseButton,
};
use godot::global::{JoyButton, Key, MouseButton};
use godot::prelude::*;
use steady_core::press::{Control, Source};

/// A control's new position, as an event or a binding gives it.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub source: Source,
    /// An axis's value, or the strength that a press has.
    pub value: f32,
}

impl Stroke {
    pub fn of(event: &Gd<InputEvent>) -> Option<Self> {
        let sender = event.get_device();
        let (device, control, value) = match_class! { event.clone(),
            key @ InputEventKey => {
                let control = match key.get_physical_keycode() {
                    Key::NONE => Control::Key(key.get_keycode().ord()),
                    place => Control::PhysicalKey(place.ord()),
                };
                (device::KEYBOARD_MOUSE, control, 1.0)
            },
            motion @ InputEventJoypadMotion => {
                (sender, Control::Axis(motion.get_axis().ord()), motion.get_axis_value())
            },
            button @ InputEventJoypadButton => {
                (sender, Control::PadButton(button.get_button_index().ord()), 1.0)
            },
            button @ InputEventMouseButton => {
                (device::KEYBOARD_MOUSE, Control::MouseButton(button.get_button_index().ord()), 1.0)
            },
            action @ InputEventAction => {
                (sender, Control::Action(action.get_event_index()), action.get_strength())
            },
            _ => return None,
        };
        let source = Source { device, control };
        Some(Self { source, value })
    }
}

/// Whether a node with this `device` setting listens to `source`.
pub fn is_from(source: Source, device: i32) -> bool {
    // An action event that nobody gave a device, such as a TouchScreenButton's, says 0.
    let is_anonymous = source.device == 0 && source.control == Control::Action(-1);
    match device {
        device::ANY => true,
        device::KEYBOARD_MOUSE => source.device < 0 || is_anonymous,
        pad => source.device == pad,
    }
}

/// Where `Input` says that a source of `action` is: an axis's value, or 1 and 0 for down and up.
pub fn position(source: Source, action: &StringName) -> f32 {
    let input = Input::singleton();
    let is_down = match source.control {
        Control::Axis(axis) => return axes::value(source.device, axis),
        Control::PhysicalKey(key) => input.is_physical_key_pressed(Key::from_ord(key)),
        Control::Key(key) => input.is_key_pressed(Key::from_ord(key)),
        Control::MouseButton(button) => MouseButton::try_from_ord(button)
            .is_some_and(|button| input.is_mouse_button_pressed(button)),
        Control::PadButton(button) => JoyButton::try_from_ord(button)
            .is_some_and(|button| input.is_joy_button_pressed(source.device, button)),
        Control::Action(_) => actions::exists(action) && input.is_action_pressed(action),
    };
    is_down.into()
}
