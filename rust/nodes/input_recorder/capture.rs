//! From the engine's events and state to a recording's events.

use crate::support::stroke::{self, Stroke};
use crate::support::{actions, axes};
use godot::classes::{
    Input, InputEvent, InputEventMouseButton, InputEventMouseMotion, InputEventScreenDrag,
    InputEventScreenTouch, InputEventWithModifiers, InputMap,
};
use godot::prelude::*;
use steady_core::press::{Control, Source};
use steady_core::recording::{
    Action, Axis, Click, Event, Motion, Point, Real, State, Touch, Whole,
};

/// The built-in actions that games and menus use. The others edit text.
const NAVIGATION: [&str; 14] = [
    "ui_accept",
    "ui_select",
    "ui_cancel",
    "ui_menu",
    "ui_focus_next",
    "ui_focus_prev",
    "ui_left",
    "ui_right",
    "ui_up",
    "ui_down",
    "ui_page_up",
    "ui_page_down",
    "ui_home",
    "ui_end",
];

/// A key, a pad's button or an action event, as each action that it is; or an axis.
pub fn of_control(event: &Gd<InputEvent>) -> Vec<Event> {
    let Some(Stroke { source, value }) = Stroke::of(event) else {
        return Vec::new();
    };
    match source.control {
        Control::MouseButton(_) => Vec::new(),
        Control::Axis(_) => Vec::from_iter(axis(source, value, false)),
        _ => {
            let all = InputMap::singleton().get_actions();
            // Shift+Tab would otherwise move the focus both ways.
            let is_exact = |name: &StringName| event.is_pressed() && *name == "ui_focus_next";
            let matches =
                |name: &StringName| event.is_action_ex(name).exact_match(is_exact(name)).done();
            let names = all
                .iter_shared()
                .filter(|name| matches(name) && is_recorded(name));
            names
                .map(|name| {
                    action(
                        &name,
                        source,
                        binding(event, source, &name),
                        state(event),
                        value,
                    )
                })
                .collect()
        }
    }
}

/// A touch or a mouse event.
pub fn of_pointer(event: &Gd<InputEvent>) -> Option<Event> {
    Some(match_class! { event.clone(),
        drag @ InputEventScreenDrag => {
            let [x, y] = point(drag.get_position());
            Event::Drag(Whole::nearest(drag.get_index()), x, y)
        },
        motion @ InputEventMouseMotion => {
            let by = point(motion.get_relative());
            Event::Motion(Motion {
                at: point(motion.get_position()),
                by,
                pixels: Some(point(motion.get_screen_relative())).filter(|pixels| *pixels != by),
                buttons: Whole::nearest(motion.get_button_mask().ord() as i32),
                modifiers: Whole::nearest(modifiers(&motion)),
            })
        },
        touch @ InputEventScreenTouch => Event::Touch(Touch {
            finger: Whole::nearest(touch.get_index()),
            state: state(event),
            at: point(touch.get_position()),
            double: touch.is_double_tap(),
        }),
        button @ InputEventMouseButton => Event::Click(Click {
            button: Whole::new(button.get_button_index().ord())?,
            state: state(event),
            at: point(button.get_position()),
            double: button.is_double_click(),
            factor: Real::nearest(button.get_factor()),
            modifiers: Whole::nearest(modifiers(&button)),
        }),
        _ => return None,
    })
}

/// What `Input` says is held of the things that actions are bound to. It knows nothing of fingers.
pub fn of_holds(mouse: Vector2) -> Vec<Event> {
    let all = InputMap::singleton().get_actions();
    let mut events = Vec::new();
    for name in all.iter_shared().filter(is_recorded) {
        events.extend(stroke::held_bindings(&name).into_iter().filter_map(|held| {
            match held.source.control {
                Control::Axis(_) => axis(held.source, held.position, true),
                Control::MouseButton(button) => Some(Event::Click(Click {
                    button: Whole::new(button)?,
                    state: State::Held,
                    at: point(mouse),
                    double: false,
                    factor: Real::ONE,
                    modifiers: Whole::default(),
                })),
                _ => Some(action(
                    &name,
                    held.source,
                    Some(held.index),
                    State::Held,
                    1.0,
                )),
            }
        }));
    }
    events
}

/// Whether `Input` says that a recorded press has ended, as it does without an event on losing focus.
pub fn is_over(press: &Event) -> bool {
    match press {
        Event::Action(action) => {
            let name = StringName::from(&action.name);
            !actions::exists(&name) || !Input::singleton().is_action_pressed(&name)
        }
        Event::Axis(axis) => axes::value(axis.pad.get(), axis.axis.get()) == Some(0.0),
        Event::Click(_) | Event::Touch(_) | Event::Drag(..) | Event::Motion(_) => false,
    }
}

fn is_recorded(action: &StringName) -> bool {
    !actions::is_built_in(action) || NAVIGATION.iter().any(|name| action == name)
}

fn binding(event: &Gd<InputEvent>, source: Source, action: &StringName) -> Option<i32> {
    let found = match source.control {
        Control::Action(..0) if source.device >= 0 => return None,
        Control::Action(index) => Some(index).filter(|index| *index >= 0),
        _ => {
            let bindings = InputMap::singleton().action_get_events(action);
            let matches =
                |binding: Gd<InputEvent>| binding.is_match_ex(event).exact_match(false).done();
            bindings
                .iter_shared()
                .position(matches)
                .map(|index| index as i32)
        }
    };
    Some(found.unwrap_or_else(|| actions::spare_index(action)))
}

fn action(
    name: &StringName,
    source: Source,
    binding: Option<i32>,
    state: State,
    strength: f32,
) -> Event {
    Event::Action(Action {
        name: name.to_string(),
        state,
        pad: Whole::new(source.device).filter(|_| !stroke::is_anonymous(source)),
        binding: binding.map(Whole::nearest),
        strength: if state.is_down() {
            Real::nearest(strength)
        } else {
            Real::ONE
        },
        swallowed: false,
    })
}

fn axis(source: Source, value: f32, held: bool) -> Option<Event> {
    let Control::Axis(axis) = source.control else {
        return None;
    };
    let (pad, axis, value) = (
        Whole::new(source.device)?,
        Whole::new(axis)?,
        Real::nearest(value),
    );
    Some(Event::Axis(Axis {
        pad,
        axis,
        value,
        held,
    }))
}

fn state(event: &Gd<InputEvent>) -> State {
    match (event.is_canceled(), event.is_pressed()) {
        (true, _) => State::Cancel,
        (false, true) if event.is_echo() => State::Held,
        (false, true) => State::Down,
        (false, false) => State::Up,
    }
}

fn modifiers(event: &InputEventWithModifiers) -> i32 {
    let keys = [
        event.is_shift_pressed(),
        event.is_alt_pressed(),
        event.is_ctrl_pressed(),
        event.is_meta_pressed(),
    ];
    keys.into_iter()
        .rfold(0, |mask, is_down| mask << 1 | i32::from(is_down))
}

fn point(vector: Vector2) -> Point {
    [vector.x, vector.y].map(Real::nearest)
}
