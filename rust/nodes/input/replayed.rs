//! From a recording's events to the engine's.

use super::actions;
use godot::classes::{
    Input, InputEvent, InputEventAction, InputEventJoypadMotion, InputEventMouse,
    InputEventMouseButton, InputEventMouseMotion, InputEventScreenDrag, InputEventScreenTouch,
};
use godot::global::{MouseButton, MouseButtonMask};
use godot::prelude::*;
use steady_core::recording::{Event, Holds, Point, State};

/// The device of replayed keys. Not -2, as the engine keeps that device's events from scripts.
const KEYS: i32 = -3;

/// Makes the event, without its place, if it is one that the engine knows. `holds` are those before it.
pub fn event(recorded: &Event, holds: &Holds) -> Option<Gd<InputEvent>> {
    Some(match recorded {
        Event::Frames(_) | Event::Pause | Event::Resume => return None,
        Event::Action(action) => {
            let (mut event, name) = (InputEventAction::new_gd(), StringName::from(&action.name));
            event.set_action(&name);
            event.set_pressed(action.state.is_down());
            event.set_strength(action.strength.get());
            if let Some(binding) = action.binding.filter(|_| actions::exists(&name)) {
                // The player may have fewer bindings now.
                event.set_event_index(binding.get().min(actions::spare_index(&name)));
                event.set_device(KEYS);
            }
            if let Some(pad) = action.pad {
                event.set_device(pad.get());
            }
            event.upcast()
        }
        Event::Axis(axis) => {
            let mut event = InputEventJoypadMotion::new_gd();
            event.set_device(axis.pad.get());
            // By name, as the bindings cannot name axes past the standard six.
            event.set("axis", &axis.axis.get().to_variant());
            event.set_axis_value(axis.value.get().clamp(-1.0, 1.0));
            event.upcast()
        }
        Event::Touch(touch) => {
            let mut event = InputEventScreenTouch::new_gd();
            event.set_index(touch.finger.get());
            event.set_pressed(touch.state.is_down());
            event.set_canceled(touch.state == State::Cancel);
            event.set_double_tap(touch.double);
            event.upcast()
        }
        Event::Drag(finger, x, y) => {
            let mut event = InputEventScreenDrag::new_gd();
            event.set_index(finger.get());
            let to = vector([*x, *y]);
            event.set_relative(to - holds.position(*finger).map_or(to, vector));
            event.upcast()
        }
        Event::Click(click) => {
            let mut event = InputEventMouseButton::new_gd();
            event.set_button_index(MouseButton::from_ord(click.button.get()));
            event.set_pressed(click.state.is_down());
            event.set_canceled(click.state == State::Cancel);
            event.set_double_click(click.double);
            event.set_factor(click.factor.get());
            let (others, own) = (
                Input::singleton().get_mouse_button_mask().ord(),
                1 << (click.button.get() - 1),
            );
            let buttons = if click.state.is_down() {
                others | own
            } else {
                others & !own
            };
            set_keys(&mut event, buttons, click.modifiers.get());
            event.upcast()
        }
        Event::Motion(motion) => {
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

/// Gives `event` the place of `recorded`, as seen through `transform`.
pub fn place(event: &Gd<InputEvent>, recorded: &Event, transform: Transform2D) {
    let (at, by) = match *recorded {
        Event::Touch(touch) => (touch.at, None),
        Event::Drag(_, x, y) => ([x, y], None),
        Event::Click(click) => (click.at, None),
        Event::Motion(motion) => (motion.at, Some(vector(motion.by))),
        _ => return,
    };
    let position = transform * vector(at);
    match_class! { event.clone(),
        mut drag @ InputEventScreenDrag => {
            let by = transform.basis_xform(drag.get_relative());
            drag.set_position(position);
            drag.set_relative(by);
            if drag.get_screen_relative() == Vector2::ZERO {
                drag.set_screen_relative(by);
            }
        },
        mut touch @ InputEventScreenTouch => touch.set_position(position),
        mut mouse @ InputEventMouse => {
            mouse.set_position(position);
            mouse.set_global_position(position);
            if let (Some(by), Ok(mut motion)) = (by, mouse.try_cast::<InputEventMouseMotion>()) {
                motion.set_relative(transform.basis_xform(by));
            }
        },
    }
}

fn set_keys(event: &mut InputEventMouse, buttons: u64, modifiers: i32) {
    event.set_button_mask(MouseButtonMask::from_ord(buttons));
    event.set_shift_pressed(modifiers & 1 != 0);
    event.set_alt_pressed(modifiers & 2 != 0);
    event.set_ctrl_pressed(modifiers & 4 != 0);
    event.set_meta_pressed(modifiers & 8 != 0);
}

fn vector([x, y]: Point) -> Vector2 {
    Vector2::new(x.get(), y.get())
}
