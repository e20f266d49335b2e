//! Keys, buttons and axes, from the engine's events to the core's values.

use super::{actions, axes, device};
use godot::classes::{
    Input, InputEvent, InputEventAction, InputEventJoypadButton, InputEventJoypadMotion,
    InputEventKey, InputEventMouseButton, InputMap,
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
    match device {
        device::ANY => true,
        device::KEYBOARD_MOUSE => source.device < 0 || is_anonymous(source),
        pad => source.device == pad,
    }
}

/// An action event that nobody gave a device, such as a TouchScreenButton's, says 0.
pub fn is_anonymous(source: Source) -> bool {
    source.device == 0 && source.control == Control::Action(-1)
}

/// A control that an action is bound to, and that is not at rest.
pub struct HeldBinding {
    pub index: i32,
    pub source: Source,
    pub position: f32,
    pub is_bound_positive: bool,
}

pub fn held_bindings(action: &StringName) -> Vec<HeldBinding> {
    let is_pressed = Input::singleton().is_action_pressed(action);
    let bindings = InputMap::singleton().action_get_events(action);
    let mut held = Vec::new();
    for (index, binding) in (0..).zip(bindings.iter_shared()) {
        // A key that is down without its modifier does not press the action.
        let counts =
            |stroke: &Stroke| is_pressed || matches!(stroke.source.control, Control::Axis(_));
        let Some(Stroke { source, value }) = Stroke::of(&binding).filter(counts) else {
            continue;
        };
        let senders = match source.device {
            device::ANY => 0..=device::PADS as i32 - 1,
            sender => sender..=sender,
        };
        let readings = senders
            .map(|device| Source { device, ..source })
            .map(|source| HeldBinding {
                index,
                source,
                position: position(source, action),
                is_bound_positive: value >= 0.0,
            });
        held.extend(readings.filter(|binding| binding.position != 0.0));
    }
    held
}

/// Where `Input` says that a source of `action` is: an axis's value, or 1 and 0 for down and up.
pub fn position(source: Source, action: &StringName) -> f32 {
    let input = Input::singleton();
    let is_down = match source.control {
        Control::Axis(axis) => return axes::value(source.device, axis).unwrap_or(0.0),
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
