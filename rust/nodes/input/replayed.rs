//! From a recording's events to the engine's.

use super::actions;
use godot::classes::{
    Input, InputEvent, InputEventAction, InputEventJoypadButton, InputEventJoypadMotion,
    InputEventKey, InputEventMouse, InputEventMouseButton, InputEventMouseMotion,
    InputEventScreenDrag, InputEventScreenTouch, InputEventWithModifiers,
};
use godot::global::{MouseButton, MouseButtonMask};
use godot::prelude::*;
use std::collections::BTreeMap;
use steady_core::recording::{ActionEvent, HeldEvents, KeyEvent, Point, PressState, RecordedEvent};

/// The device of replayed keys. Not -2, as the engine keeps that device's events from scripts.
const KEYS: i32 = -3;

/// For each action, how many bindings it had when a replay first sent it. `Input` keeps a press under an
/// index that depends on that number, so a binding that is added must not change the index of the release.
#[derive(Default)]
pub struct BindingCounts(BTreeMap<String, i32>);

/// Makes the engine's event, if there is one for `recorded`. [`place`] gives it its position.
/// `holds` is what was down before it.
pub fn event(
    recorded: &RecordedEvent,
    holds: &HeldEvents,
    counts: &mut BindingCounts,
) -> Option<Gd<InputEvent>> {
    Some(match recorded {
        RecordedEvent::Cursor(_)
        | RecordedEvent::Focus(_)
        | RecordedEvent::Frames(_)
        | RecordedEvent::Pause
        | RecordedEvent::Resume => {
            return None;
        }
        RecordedEvent::Action(action) => action_event(action, counts).upcast(),
        RecordedEvent::Key(key) => key_event(key).upcast(),
        RecordedEvent::Button(button) => {
            let mut event = InputEventJoypadButton::new_gd();
            event.set_device(button.pad.get());
            // By name, as the bindings cannot name every button that arcade sticks have.
            event.set("button_index", &button.button.get().to_variant());
            event.set_pressed(button.state.is_down());
            event.upcast()
        }
        RecordedEvent::Axis(axis) => {
            let mut event = InputEventJoypadMotion::new_gd();
            event.set_device(axis.pad.get());
            // By name, as the bindings cannot name axes past the standard six.
            event.set("axis", &axis.axis.get().to_variant());
            event.set_axis_value(axis.value.get().clamp(-1.0, 1.0));
            event.upcast()
        }
        RecordedEvent::Touch(touch) => {
            let mut event = InputEventScreenTouch::new_gd();
            event.set_index(touch.finger.get());
            event.set_pressed(touch.state.is_down());
            event.set_canceled(touch.state == PressState::Cancel);
            event.set_double_tap(touch.double);
            event.upcast()
        }
        RecordedEvent::Drag(finger, x, y, moved) => {
            let mut event = InputEventScreenDrag::new_gd();
            event.set_index(finger.get());
            let to = vector([*x, *y]);
            event.set_relative(to - holds.position(*finger).map_or(to, vector));
            moved.inspect(|[_, pixels]| event.set_screen_relative(vector(*pixels)));
            event.upcast()
        }
        RecordedEvent::Click(click) => {
            let mut event = InputEventMouseButton::new_gd();
            event.set_button_index(MouseButton::from_ord(click.button.get()));
            event.set_pressed(click.state.is_down());
            event.set_canceled(click.state == PressState::Cancel);
            event.set_double_click(click.double);
            event.set_factor(click.factor.get());
            let others = Input::singleton().get_mouse_button_mask().ord();
            let button = 1 << (click.button.get() - 1);
            let buttons = if click.state.is_down() {
                others | button
            } else {
                others & !button
            };
            set_keys(&mut event, buttons, click.modifiers.get());
            event.upcast()
        }
        RecordedEvent::Motion(motion) => {
            let mut event = InputEventMouseMotion::new_gd();
            event.set_screen_relative(vector(motion.pixels.unwrap_or(motion.by)));
            set_keys(
                &mut event,
                motion.buttons.get() as u64,
                motion.modifiers.get(),
            );
            event.upcast()
        }
    })
}

fn action_event(action: &ActionEvent, counts: &mut BindingCounts) -> Gd<InputEventAction> {
    let (mut event, name) = (InputEventAction::new_gd(), StringName::from(&action.name));
    event.set_action(&name);
    event.set_pressed(action.state.is_down());
    event.set_strength(action.strength.get());
    if actions::exists(&name) {
        let now = actions::spare_index(&name);
        let count = now.min(*counts.0.entry(action.name.clone()).or_insert(now));
        if let Some(binding) = action.binding {
            // The player may have fewer bindings than the tester had.
            event.set_event_index(binding.get().min(count));
            event.set_device(KEYS);
        } else if count != now {
            event.set_event_index(count);
        }
    }
    if let Some(pad) = action.pad {
        event.set_device(pad.get());
    }
    event
}

fn key_event(key: &KeyEvent) -> Gd<InputEventKey> {
    let mut event = InputEventKey::new_gd();
    // By name, as a layout has keys that the bindings do not list.
    for (name, number) in [
        ("keycode", key.code.get()),
        ("physical_keycode", key.physical.get()),
        ("key_label", key.label.get()),
        ("location", key.side.get()),
        ("unicode", key.text.map_or(0, |letter| letter as i32)),
    ] {
        event.set(name, &number.to_variant());
    }
    event.set_pressed(key.state.is_down());
    event.set_echo(key.echo);
    set_modifiers(&mut event, key.modifiers.get());
    event
}

/// Gives `event` the place of `recorded`, as seen through `transform`.
pub fn place(event: &Gd<InputEvent>, recorded: &RecordedEvent, transform: Transform2D) {
    let (at, by) = match *recorded {
        RecordedEvent::Touch(touch) => (touch.at, None),
        RecordedEvent::Drag(_, x, y, moved) => {
            ([x, y], moved.map(|[by, _]| [vector(by), Vector2::ZERO]))
        }
        RecordedEvent::Click(click) => (click.at, None),
        RecordedEvent::Motion(motion) => {
            (motion.at, Some([motion.by, motion.velocity].map(vector)))
        }
        _ => return,
    };
    let position = transform * vector(at);
    match_class! { event.clone(),
        mut drag @ InputEventScreenDrag => {
            let relative = transform.basis_xform(by.map_or(drag.get_relative(), |[by, _]| by));
            drag.set_position(position);
            drag.set_relative(relative);
            if by.is_none() && drag.get_screen_relative() == Vector2::ZERO {
                drag.set_screen_relative(relative);
            }
        },
        mut touch @ InputEventScreenTouch => touch.set_position(position),
        mut mouse @ InputEventMouse => {
            mouse.set_position(position);
            mouse.set_global_position(position);
            if let (Some([by, velocity]), Ok(mut motion)) = (by, mouse.try_cast::<InputEventMouseMotion>()) {
                motion.set_relative(transform.basis_xform(by));
                motion.set_velocity(transform.basis_xform(velocity));
            }
        },
    }
}

fn set_keys(event: &mut InputEventMouse, buttons: u64, modifiers: i32) {
    event.set_button_mask(MouseButtonMask::from_ord(buttons));
    set_modifiers(event, modifiers);
}

fn set_modifiers(event: &mut InputEventWithModifiers, modifiers: i32) {
    event.set_shift_pressed(modifiers & 1 != 0);
    event.set_alt_pressed(modifiers & 2 != 0);
    event.set_ctrl_pressed(modifiers & 4 != 0);
    event.set_meta_pressed(modifiers & 8 != 0);
}

pub fn vector([x, y]: Point) -> Vector2 {
    Vector2::new(x.get(), y.get())
}
