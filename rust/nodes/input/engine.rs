//! Answers the core's questions about Godot's events, Input Map and `Input`.

use super::{decode, hub, typing};
use crate::game;
use godot::classes::notify::NodeNotification;
use godot::classes::{Input, InputEvent, InputEventWithModifiers, InputMap};
use godot::global::{JoyAxis, JoyButton, Key};
use godot::prelude::*;
use steady_core::action::{Control, EngineTime, Level, Source, Stroke};
use steady_core::input::{Decoded, Engine, Hub, WheelRules};

#[derive(Clone, Default)]
pub struct Godot;

impl Engine for Godot {
    type Action = StringName;
    type Event = Gd<InputEvent>;

    fn hub<R>(work: impl FnOnce(&mut Hub<Self>) -> R) -> R {
        hub::with(|hub| work(&mut hub.input))
    }

    fn now() -> EngineTime {
        game::now()
    }

    fn wheel_rules() -> WheelRules {
        WheelRules {
            is_factor_in_notches: !cfg!(any(target_family = "wasm", target_os = "macos")),
            steps_per_second: game::physics_rate().into(),
        }
    }

    fn id(event: &Gd<InputEvent>) -> u64 {
        id_of(event)
    }

    fn decode(event: &Gd<InputEvent>) -> Decoded<Self> {
        decode::event(event)
    }

    fn is_action(event: &Gd<InputEvent>, action: &StringName, exact: bool) -> bool {
        event.is_action_ex(action).exact_match(exact).done()
    }

    fn action(name: &str) -> StringName {
        name.into()
    }

    fn exists(action: &StringName) -> bool {
        InputMap::singleton().has_action(action)
    }

    fn deadzone(action: &StringName) -> f32 {
        InputMap::singleton().action_get_deadzone(action)
    }

    fn bindings(action: &StringName) -> Vec<(Option<Stroke>, bool)> {
        let needs_modifier = |event: Gd<InputEvent>| {
            event
                .try_cast::<InputEventWithModifiers>()
                .is_ok_and(|event| event.get_modifiers_mask().ord() != 0)
        };
        let events = InputMap::singleton().action_get_events(action);
        events
            .iter_shared()
            .map(|event| (decode::event(&event).stroke, needs_modifier(event)))
            .collect()
    }

    fn is_just_pressed(action: &StringName) -> bool {
        Input::singleton().is_action_just_pressed(action)
    }

    fn level(action: &StringName) -> Option<Level> {
        let input = Input::singleton();
        input.is_action_pressed(action).then(|| Level {
            strength: input.get_action_strength(action),
            raw: input.get_action_raw_strength(action),
        })
    }

    fn is_typed(source: Source) -> bool {
        typing::is_typed(source)
    }

    fn value(Source { device, control }: Source) -> f32 {
        let mut input = Input::singleton();
        // By name where the bindings' enums lack numbers that devices send.
        f32::from(match control {
            Control::PhysicalKey(key, _) => input.is_physical_key_pressed(Key::from_ord(key)),
            Control::Key(key, _) => input.is_key_pressed(Key::from_ord(key)),
            Control::MouseButton(button @ 1..=9) => {
                input.get_mouse_button_mask().ord() >> (button - 1) & 1 == 1
            }
            Control::PadButton(button) => match JoyButton::try_from_ord(button) {
                Some(button) => input.is_joy_button_pressed(device, button),
                None => input
                    .call("is_joy_button_pressed", vslice![device, button])
                    .to(),
            },
            Control::Axis(axis) => {
                return match JoyAxis::try_from_ord(axis) {
                    Some(axis) => input.get_joy_axis(device, axis),
                    None => input.call("get_joy_axis", vslice![device, axis]).to(),
                };
            }
            _ => false,
        })
    }
}

/// The number by which the core knows an object.
pub fn id_of<T: GodotClass>(object: &Gd<T>) -> u64 {
    object.instance_id_unchecked().to_i64() as u64
}

pub fn is_focus_loss(what: NodeNotification) -> bool {
    use NodeNotification as N;
    matches!(
        what,
        N::APPLICATION_PAUSED | N::APPLICATION_FOCUS_OUT | N::WM_WINDOW_FOCUS_OUT
    )
}

/// Drops what a loss of focus has ended.
pub fn lose_focus(what: NodeNotification) {
    hub::with(|hub| hub.input.held.lose_focus());
    // The window also loses focus to the game's own dialogs, where keys stay down.
    if what != NodeNotification::WM_WINDOW_FOCUS_OUT {
        let actions: Vec<_> = InputMap::singleton().get_actions().iter_shared().collect();
        hub::with(|hub| hub.input.held.go_to_background(&actions));
    }
}
