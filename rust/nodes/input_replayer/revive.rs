//! From a recording's events to the engine's.

use crate::support::{actions, device};
use godot::classes::{
    Input, InputEvent, InputEventAction, InputEventJoypadMotion, InputEventMouse,
    InputEventMouseButton, InputEventMouseMotion, InputEventScreenDrag, InputEventScreenTouch,
};
use godot::global::{MouseButton, MouseButtonMask};
use godot::prelude::*;
use steady_core::recording::{Event, Holds, Point, State};

/// Makes the event, without its place. `holds` are those before it.
pub fn event(recorded: &Event, holds: &Holds) -> Gd<InputEvent> {
    match recorded {
        Event::Action(action) => {
            let (mut event, name) = (InputEventAction::new_gd(), StringName::from(&action.name));
            event.set_action(&name);
            event.set_pressed(action.state.is_down());
            event.set_strength(action.strength.get());
            if let Some(binding) = action.binding.filter(|_| actions::exists(&name)) {
                // The player may have fewer bindings now.
                event.set_event_index(binding.get().min(actions::spare_index(&name)));
                event.set_device(device::REPLAYED_KEYS);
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
    }
}

/// Gives `event` the place of `recorded`, as seen through `transform`.
pub fn place(event: &Gd<InputEvent>, recorded: &Event, transform: Transform2D) {
    let event = event.clone();
    match recorded {
        Event::Action(_) | Event::Axis(_) => {}
        Event::Touch(touch) => event
            .cast::<InputEventScreenTouch>()
            .set_position(transform * vector(touch.at)),
        Event::Drag(_, x, y) => {
            let mut drag = event.cast::<InputEventScreenDrag>();
            drag.set_position(transform * vector([*x, *y]));
            let by = transform.basis_xform(drag.get_relative());
            drag.set_relative(by);
            if drag.get_screen_relative() == Vector2::ZERO {
                drag.set_screen_relative(by);
            }
        }
        Event::Click(click) => set_position(&mut event.cast(), transform * vector(click.at)),
        Event::Motion(motion) => {
            set_position(&mut event.clone().cast(), transform * vector(motion.at));
            event
                .cast::<InputEventMouseMotion>()
                .set_relative(transform.basis_xform(vector(motion.by)));
        }
    }
}

fn set_position(event: &mut Gd<InputEventMouse>, position: Vector2) {
    event.set_position(position);
    event.set_global_position(position);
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
