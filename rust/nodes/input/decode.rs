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
    if read_pointer(event, &mut decoded).is_none() {
        decoded.stroke = read_control(event, &mut decoded);
    }
    decoded
}

fn read_control(event: &Gd<InputEvent>, decoded: &mut Decoded<Godot>) -> Option<Stroke> {
    let (is_pressed, device) = (event.is_pressed(), decoded.device);
    let mut reading = if is_pressed {
        Reading::Down(1.0)
    } else {
        Reading::Up
    };
    let on_device = |control| Source { device, control };
    let source = if let Some(key) = cast::<InputEventKey>(event) {
        Source::on_keyboard(key_control(&key))
    } else if let Some(motion) = cast::<InputEventJoypadMotion>(event) {
        reading = Reading::Axis {
            value: motion.get_axis_value(),
            direction: 1.0,
            deadzone: 0.0,
        };
        on_device(Control::Axis(number(&motion, "axis")))
    } else if let Some(button) = cast::<InputEventJoypadButton>(event) {
        on_device(Control::PadButton(number(&button, "button_index")))
    } else if let Some(button) = cast::<InputEventMouseButton>(event) {
        let index = number(&button, "button_index");
        if is_pressed && WHEEL.contains(&index) {
            reading = Reading::Turn(button.get_factor());
        }
        (decoded.is_emulated, decoded.position) =
            (device == EMULATED, to_core(button.get_position()));
        decoded.report = (index == MouseButton::LEFT.ord()).then_some(match decoded.is_emulated {
            true => PointerReport::EmulatedClick(is_pressed),
            false => press_or_release(Finger::Mouse, event),
        });
        Source::on_keyboard(Control::MouseButton(index))
    } else {
        let action = cast::<InputEventAction>(event)?;
        if is_pressed {
            reading = Reading::Down(action.get_strength());
        }
        decoded.action = Some(action.get_action());
        Source {
            device: Devices::number(device),
            control: Control::Action(action.get_event_index()),
        }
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

fn key_control(key: &InputEventKey) -> Control {
    let side = |code| match MODIFIERS.contains(&code) {
        true => number(key, "location").clamp(0, 2) as Side,
        false => 0,
    };
    match key.get_physical_keycode() {
        Key::NONE => {
            let code = key.get_keycode();
            Control::Key(code.ord(), side(code))
        }
        place => Control::PhysicalKey(place.ord(), side(place)),
    }
}

fn read_pointer(event: &Gd<InputEvent>, decoded: &mut Decoded<Godot>) -> Option<()> {
    let is_emulated = decoded.device == EMULATED;
    let real = |report| (!is_emulated).then_some(report);
    let (report, position) = if let Some(motion) = cast::<InputEventMouseMotion>(event) {
        // An event that a script made may have only `relative`.
        let pixels = Some(motion.get_screen_relative()).filter(|pixels| *pixels != Vector2::ZERO);
        decoded.motion = to_core(pixels.unwrap_or_else(|| motion.get_relative()));
        let report = match is_emulated {
            true => PointerReport::EmulatedMotion,
            false => PointerReport::Motion(motion.get_button_mask().is_set(MouseButtonMask::LEFT)),
        };
        (Some(report), motion.get_position())
    } else if let Some(drag) = cast::<InputEventScreenDrag>(event) {
        (
            real(PointerReport::Real(
                Finger::Index(drag.get_index()),
                Phase::Move,
            )),
            drag.get_position(),
        )
    } else {
        let touch = cast::<InputEventScreenTouch>(event)?;
        let finger = match touch.get_index() {
            -1 if touch.is_canceled() => Finger::All,
            index => Finger::Index(index),
        };
        (real(press_or_release(finger, event)), touch.get_position())
    };
    (decoded.report, decoded.position, decoded.is_emulated) =
        (report, to_core(position), is_emulated);
    Some(())
}

fn cast<T: Inherits<InputEvent>>(event: &Gd<InputEvent>) -> Option<Gd<T>> {
    event.clone().try_cast().ok()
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
