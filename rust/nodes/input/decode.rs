//! Reading an engine event into the core's values.

use super::Godot;
use godot::classes::{
    InputEvent, InputEventAction, InputEventJoypadMotion, InputEventKey, InputEventMouseButton,
    InputEventMouseMotion, InputEventScreenDrag, InputEventScreenTouch,
};
use godot::global::{Key, MouseButton, MouseButtonMask};
use godot::prelude::*;
use steady_core::Vec2;
use steady_core::action::{Control, Devices, Reading, Side, Source, Stroke};
use steady_core::input::Decoded;
use steady_core::touch::{Finger, Phase, PointerReport};

/// The engine's mark on a mouse event that it made from a touch, and the other way round.
const EMULATED: i32 = -1;
const MODIFIERS: [Key; 4] = [Key::SHIFT, Key::CTRL, Key::ALT, Key::META];
const WHEEL: std::ops::RangeInclusive<i32> = 4..=7;

pub fn event(event: &Gd<InputEvent>) -> Decoded<Godot> {
    let mut decoded = Decoded {
        device: event.get_device(),
        ..Decoded::default()
    };
    // One look at the class is cheaper than trying a cast to each.
    let class = event.get_class().to_string();
    if read_pointer(event, &class, &mut decoded).is_none() {
        decoded.stroke = read_control(event, &class, &mut decoded);
    }
    decoded
}

fn read_control(
    event: &Gd<InputEvent>,
    class: &str,
    decoded: &mut Decoded<Godot>,
) -> Option<Stroke> {
    let (is_pressed, device) = (event.is_pressed(), decoded.device);
    let mut reading = if is_pressed {
        Reading::Down(1.0)
    } else {
        Reading::Up
    };
    let on_device = |control| Source { device, control };
    let source = match class {
        "InputEventKey" => Source::on_keyboard(key_control(&cast(event))),
        "InputEventJoypadMotion" => {
            reading = Reading::Axis {
                value: cast::<InputEventJoypadMotion>(event).get_axis_value(),
                direction: 1.0,
                deadzone: 0.0,
            };
            on_device(Control::Axis(number(event, "axis")))
        }
        "InputEventJoypadButton" => on_device(Control::PadButton(number(event, "button_index"))),
        "InputEventMouseButton" => {
            let button = cast::<InputEventMouseButton>(event);
            let index = number(event, "button_index");
            if is_pressed && WHEEL.contains(&index) {
                reading = Reading::Turn(button.get_factor());
            }
            decoded.is_emulated = device == EMULATED;
            decoded.position = to_core(button.get_position());
            let click = if decoded.is_emulated {
                PointerReport::EmulatedClick(is_pressed)
            } else {
                press_or_release(Finger::Mouse, event)
            };
            decoded.report = (index == MouseButton::LEFT.ord()).then_some(click);
            Source::on_keyboard(Control::MouseButton(index))
        }
        "InputEventAction" => {
            let action = cast::<InputEventAction>(event);
            if is_pressed {
                reading = Reading::Down(action.get_strength());
            }
            decoded.action = Some(action.get_action());
            Source {
                device: Devices::number(device),
                control: Control::Action(action.get_event_index()),
            }
        }
        _ => return None,
    };
    let is_correction = if is_pressed {
        event.is_echo()
    } else {
        event.is_canceled()
    };
    Some(Stroke {
        is_correction,
        ..Stroke::new(source, reading)
    })
}

fn key_control(key: &Gd<InputEventKey>) -> Control {
    let side = |code| {
        if MODIFIERS.contains(&code) {
            number(key, "location").clamp(0, 2) as Side
        } else {
            0
        }
    };
    match key.get_physical_keycode() {
        Key::NONE => {
            let code = key.get_keycode();
            Control::Key(code.ord(), side(code))
        }
        place => Control::PhysicalKey(place.ord(), side(place)),
    }
}

fn read_pointer(event: &Gd<InputEvent>, class: &str, decoded: &mut Decoded<Godot>) -> Option<()> {
    let is_emulated = decoded.device == EMULATED;
    let real = |report| (!is_emulated).then_some(report);
    let (report, position) = match class {
        "InputEventMouseMotion" => {
            let motion = cast::<InputEventMouseMotion>(event);
            // An event that a script made may have only `relative`.
            let pixels =
                Some(motion.get_screen_relative()).filter(|pixels| *pixels != Vector2::ZERO);
            decoded.motion = to_core(pixels.unwrap_or_else(|| motion.get_relative()));
            let report = if is_emulated {
                PointerReport::EmulatedMotion
            } else {
                PointerReport::Motion(motion.get_button_mask().is_set(MouseButtonMask::LEFT))
            };
            (Some(report), motion.get_position())
        }
        "InputEventScreenDrag" => {
            let drag = cast::<InputEventScreenDrag>(event);
            let report = PointerReport::Real(Finger::Index(drag.get_index()), Phase::Move);
            (real(report), drag.get_position())
        }
        "InputEventScreenTouch" => {
            let touch = cast::<InputEventScreenTouch>(event);
            let finger = match touch.get_index() {
                -1 if touch.is_canceled() => Finger::All,
                index => Finger::Index(index),
            };
            (real(press_or_release(finger, event)), touch.get_position())
        }
        _ => return None,
    };
    decoded.report = report;
    decoded.position = to_core(position);
    decoded.is_emulated = is_emulated;
    Some(())
}

fn cast<T: Inherits<InputEvent>>(event: &Gd<InputEvent>) -> Gd<T> {
    event.clone().cast()
}

fn press_or_release(finger: Finger, event: &InputEvent) -> PointerReport {
    match (event.is_canceled(), event.is_pressed()) {
        (true, _) => PointerReport::Cancel(finger),
        (false, true) => PointerReport::Real(finger, Phase::Down),
        (false, false) => PointerReport::Real(finger, Phase::Up),
    }
}

/// Reads an enum by name. The bindings panic on numbers that they do not name, which arcade sticks send.
fn number(event: &Object, property: &str) -> i32 {
    event.get(property).try_to().unwrap_or(-1)
}

pub fn to_core(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

pub fn to_engine(vector: Vec2) -> Vector2 {
    Vector2::new(vector.x, vector.y)
}
