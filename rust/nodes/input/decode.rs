//! Reading an engine event into the core's values.

use super::Godot;
use godot::classes::{
    InputEvent, InputEventAction, InputEventJoypadButton, InputEventJoypadMotion, InputEventKey,
    InputEventMouseButton, InputEventMouseMotion, InputEventScreenDrag, InputEventScreenTouch,
};
use godot::global::{Key, MouseButton, MouseButtonMask};
use godot::prelude::*;
use steady_core::Vec2;
use steady_core::action::{Control, Devices, Reading, Side, Source, Stroke};
use steady_core::input::Decoded;
use steady_core::touch::{Finger, Phase, Report};

/// The engine's mark on a mouse event that it made from a touch, and the other way round.
const EMULATED: i32 = -1;
const MODIFIERS: [Key; 4] = [Key::SHIFT, Key::CTRL, Key::ALT, Key::META];
const WHEEL: std::ops::RangeInclusive<i32> = 4..=7;

pub fn event(event: &Gd<InputEvent>) -> Decoded<Godot> {
    let mut decoded = Decoded {
        device: event.get_device(),
        ..Decoded::default()
    };
    match event.is_action_type() {
        true => read_control(event, &mut decoded),
        false => read_pointer(event, &mut decoded),
    }
    decoded
}

fn read_control(event: &Gd<InputEvent>, decoded: &mut Decoded<Godot>) {
    let (is_pressed, device) = (event.is_pressed(), decoded.device);
    let mut reading = if is_pressed {
        Reading::Down(1.0)
    } else {
        Reading::Up
    };
    let source = match_class! { event.clone(),
        key @ InputEventKey => {
            let place = key.get_physical_keycode();
            let code = if place == Key::NONE { key.get_keycode() } else { place };
            let side = if MODIFIERS.contains(&code) { number(&key, "location").clamp(0, 2) as Side } else { 0 };
            Source::on_keyboard(match place {
                Key::NONE => Control::Key(code.ord(), side),
                _ => Control::PhysicalKey(code.ord(), side),
            })
        },
        motion @ InputEventJoypadMotion => {
            reading = Reading::Axis { value: motion.get_axis_value(), direction: 1.0, deadzone: 0.0 };
            Source { device, control: Control::Axis(number(&motion, "axis")) }
        },
        button @ InputEventJoypadButton => {
            Source { device, control: Control::PadButton(number(&button, "button_index")) }
        },
        button @ InputEventMouseButton => {
            let index = number(&button, "button_index");
            if is_pressed && WHEEL.contains(&index) {
                reading = Reading::Turn(button.get_factor());
            }
            (decoded.is_emulated, decoded.position) = (device == EMULATED, to_core(button.get_position()));
            decoded.report = (index == MouseButton::LEFT.ord()).then_some(match decoded.is_emulated {
                true => Report::EmulatedClick(is_pressed),
                false => Report::Real(Finger::Mouse, phase(is_pressed)),
            });
            Source::on_keyboard(Control::MouseButton(index))
        },
        action @ InputEventAction => {
            if is_pressed {
                reading = Reading::Down(action.get_strength());
            }
            decoded.action = Some(action.get_action());
            Source { device: Devices::number(device), control: Control::Action(action.get_event_index()) }
        },
        _ => return,
    };
    let is_correction = if is_pressed {
        event.is_echo()
    } else {
        event.is_canceled()
    };
    decoded.stroke = Some(Stroke {
        is_correction,
        ..Stroke::new(source, reading)
    });
}

fn read_pointer(event: &Gd<InputEvent>, decoded: &mut Decoded<Godot>) {
    let is_emulated = decoded.device == EMULATED;
    let real = |finger, phase| (!is_emulated).then_some(Report::Real(finger, phase));
    let (report, position) = match_class! { event.clone(),
        motion @ InputEventMouseMotion => {
            // An event that a script made may have only `relative`.
            let pixels = Some(motion.get_screen_relative()).filter(|pixels| *pixels != Vector2::ZERO);
            decoded.motion = to_core(pixels.unwrap_or_else(|| motion.get_relative()));
            let report = match is_emulated {
                true => Report::EmulatedMotion,
                false => Report::Motion(motion.get_button_mask().is_set(MouseButtonMask::LEFT)),
            };
            (Some(report), motion.get_position())
        },
        drag @ InputEventScreenDrag => (real(Finger::Index(drag.get_index()), Phase::Move), drag.get_position()),
        touch @ InputEventScreenTouch => {
            let finger = match touch.get_index() {
                -1 if touch.is_canceled() => Finger::All,
                index => Finger::Index(index),
            };
            (real(finger, phase(touch.is_pressed())), touch.get_position())
        },
        _ => return,
    };
    (decoded.report, decoded.position, decoded.is_emulated) =
        (report, to_core(position), is_emulated);
}

fn phase(is_pressed: bool) -> Phase {
    if is_pressed { Phase::Down } else { Phase::Up }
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
