//! Touches and the mouse, from the engine's events to the core's values.

use super::device;
use godot::classes::{
    InputEvent, InputEventMouseButton, InputEventMouseMotion, InputEventScreenDrag,
    InputEventScreenTouch,
};
use godot::global::{MouseButton, MouseButtonMask};
use godot::prelude::*;
use steady_core::Vec2;
use steady_core::touch::{Finger, Phase, Pointer};

pub fn to_core(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

pub fn to_engine(vector: Vec2) -> Vector2 {
    Vector2::new(vector.x, vector.y)
}

/// Reads fingers, and the left mouse button as one more.
#[derive(Default)]
pub struct PointerReader {
    mouse_is_down: bool,
}

impl PointerReader {
    pub fn is_mouse_down(&self) -> bool {
        self.mouse_is_down
    }

    pub fn read(&mut self, event: Gd<InputEvent>, with_mouse: bool) -> Option<Pointer> {
        // The real event follows the emulated one.
        if event.get_device() == device::EMULATED {
            return None;
        }
        let phase = |is_pressed| if is_pressed { Phase::Down } else { Phase::Up };
        let (finger, phase, position) = match_class! { event,
            drag @ InputEventScreenDrag => {
                (Finger::Index(drag.get_index()), Phase::Move, drag.get_position())
            },
            touch @ InputEventScreenTouch => {
                let finger = match touch.get_index() {
                    -1 if touch.is_canceled() => Finger::All,
                    index => Finger::Index(index),
                };
                (finger, phase(touch.is_pressed()), touch.get_position())
            },
            motion @ InputEventMouseMotion => {
                let phase = match motion.get_button_mask().is_set(MouseButtonMask::LEFT) {
                    true => Phase::Move,
                    // The release was lost.
                    false if self.mouse_is_down => Phase::Up,
                    false => return None,
                };
                (Finger::Mouse, phase, motion.get_position())
            },
            button @ InputEventMouseButton => {
                if button.get_button_index() != MouseButton::LEFT {
                    return None;
                }
                (Finger::Mouse, phase(button.is_pressed()), button.get_position())
            },
            _ => return None,
        };
        if finger == Finger::Mouse {
            self.mouse_is_down = phase != Phase::Up;
        }
        let position = to_core(position);
        let counts =
            (finger != Finger::Mouse || with_mouse) && (phase == Phase::Up || position.is_finite());
        counts.then_some(Pointer {
            finger,
            phase,
            position,
        })
    }
}
