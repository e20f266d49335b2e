//! From the engine's events to a recording's.

use crate::classes::input_recording::probe::is_secret_field;
use crate::game::tree;
use crate::input::{Godot, actions};
use godot::classes::{
    Control as UiControl, InputEvent, InputEventJoypadButton, InputEventKey, InputEventMouseButton,
    InputEventMouseMotion, InputEventScreenDrag, InputEventScreenTouch, InputEventWithModifiers,
    InputMap, Viewport,
};
use godot::global::Key;
use godot::prelude::*;
use steady_core::action::{Control, Source};
use steady_core::recording::{
    Capture, ClickEvent, KeyEvent, MotionEvent, PadButtonEvent, Point, PressState, Real,
    RecordedEvent, TouchEvent, Whole,
};

/// The built-in actions that games and menus use. The others edit text.
const NAVIGATION: &str = "ui_accept ui_select ui_cancel ui_menu ui_focus_next ui_focus_prev \
    ui_left ui_right ui_up ui_down ui_page_up ui_page_down ui_home ui_end";

/// The keys that leave a text field, and so tell nothing of its text.
const LEAVING_KEYS: [Key; 6] = [
    Key::ENTER,
    Key::KP_ENTER,
    Key::TAB,
    Key::ESCAPE,
    Key::UP,
    Key::DOWN,
];

impl Capture for Godot {
    fn recorded_actions() -> Vec<StringName> {
        InputMap::singleton()
            .get_actions()
            .iter_shared()
            .filter(is_recorded)
            .collect()
    }

    fn actions_of(event: &Gd<InputEvent>, source: Source) -> Vec<(StringName, Option<i32>)> {
        // Shift+Tab would otherwise move the focus both ways.
        let matches = |name: &StringName| {
            event
                .is_action_ex(name)
                .exact_match(*name == "ui_focus_next")
                .done()
        };
        let all = InputMap::singleton().get_actions();
        let names = all
            .iter_shared()
            .filter(|name| matches(name) && is_recorded(name));
        names
            .map(|name| (name.clone(), binding(event, source, &name)))
            .collect()
    }

    fn pointer(event: &Gd<InputEvent>, button: Option<i32>) -> Option<RecordedEvent> {
        of_pointer(
            event.xformed_by(tree().get_root()?.get_final_transform().affine_inverse())?,
            button,
        )
    }

    fn key_or_button(event: &Gd<InputEvent>) -> Option<RecordedEvent> {
        let state = if event.is_pressed() {
            PressState::Down
        } else {
            PressState::Up
        };
        // By name, as the bindings panic on keys and buttons that they do not list.
        let number = |name: &str| event.get(name).try_to::<i32>().unwrap_or(0);
        Some(match_class! { event.clone(),
            key @ InputEventKey => RecordedEvent::Key(KeyEvent {
                code: Whole::new(number("keycode"))?,
                physical: Whole::new(number("physical_keycode"))?,
                label: Whole::new(number("key_label"))?,
                state,
                text: char::from_u32(number("unicode") as u32).filter(|letter| *letter != '\0'),
                echo: key.is_echo(),
                side: Whole::nearest(number("location")),
                modifiers: Whole::nearest(modifiers(&key)),
            }),
            button @ InputEventJoypadButton => RecordedEvent::Button(PadButtonEvent {
                pad: Whole::new(button.get_device())?,
                button: Whole::new(number("button_index"))?,
                state,
            }),
            _ => return None,
        })
    }

    fn is_secret(key: &KeyEvent) -> bool {
        let code = key.any_code();
        let is_harmless = LEAVING_KEYS.iter().any(|key| key.ord() == code)
            || (Key::F1.ord()..=Key::F35.ord()).contains(&code);
        !is_harmless
            && focused_controls().any(|control| is_secret_field(&control) && takes_keys(&control))
    }

    fn mouse_position() -> Point {
        point(
            tree()
                .get_root()
                .map(|root| root.get_mouse_position())
                .unwrap_or_default(),
        )
    }

    fn is_typing() -> bool {
        focused_controls()
            .any(|control| control.is_class("LineEdit") || control.is_class("TextEdit"))
    }
}

/// The focused Control of each viewport. A dialog is a viewport of its own.
fn focused_controls() -> impl Iterator<Item = Gd<UiControl>> {
    let viewports: Vec<_> = tree()
        .get_nodes_in_group("_viewports")
        .iter_shared()
        .collect();
    viewports
        .into_iter()
        .filter_map(|node| node.try_cast::<Viewport>().ok()?.gui_get_focus_owner())
}

/// A focused `LineEdit` gets no keys until it is being edited, and none in a dialog that is not in front.
fn takes_keys(field: &Gd<UiControl>) -> bool {
    let is_behind = field
        .get_window()
        .is_some_and(|window| window.is_embedded() && !window.has_focus());
    field.clone().call("is_editing", &[]).booleanize() && field.is_visible_in_tree() && !is_behind
}

fn is_recorded(action: &StringName) -> bool {
    !actions::is_built_in(action) || NAVIGATION.split(' ').any(|name| *action == name)
}

fn of_pointer(event: Gd<InputEvent>, button: Option<i32>) -> Option<RecordedEvent> {
    let state = |event: &InputEvent| match (event.is_canceled(), event.is_pressed()) {
        (true, _) => PressState::Cancel,
        (false, true) => PressState::Down,
        (false, false) => PressState::Up,
    };
    Some(match_class! { event,
        drag @ InputEventScreenDrag => {
            let [x, y] = point(drag.get_position());
            let moved = [drag.get_relative(), drag.get_screen_relative()].map(point);
            RecordedEvent::Drag(Whole::nearest(drag.get_index()), x, y, Some(moved))
        },
        motion @ InputEventMouseMotion => {
            let by = point(motion.get_relative());
            RecordedEvent::Motion(MotionEvent {
                at: point(motion.get_position()),
                by,
                pixels: Some(point(motion.get_screen_relative())).filter(|pixels| *pixels != by),
                velocity: point(motion.get_velocity()),
                buttons: Whole::nearest(motion.get_button_mask().ord() as i32),
                modifiers: Whole::nearest(modifiers(&motion)),
            })
        },
        touch @ InputEventScreenTouch => RecordedEvent::Touch(TouchEvent {
            finger: Whole::nearest(touch.get_index()),
            state: state(&touch),
            at: point(touch.get_position()),
            double: touch.is_double_tap(),
        }),
        click @ InputEventMouseButton => RecordedEvent::Click(ClickEvent {
            button: Whole::new(button?)?,
            state: state(&click),
            at: point(click.get_position()),
            double: click.is_double_click(),
            factor: Real::nearest(click.get_factor()),
            presses: None,
            modifiers: Whole::nearest(modifiers(&click)),
        }),
        _ => return None,
    })
}

fn binding(event: &Gd<InputEvent>, source: Source, action: &StringName) -> Option<i32> {
    let found = match source.control {
        Control::Action(..0) if source.device >= 0 => return None,
        Control::Action(index) | Control::Binding(index, _) => {
            Some(index).filter(|index| *index >= 0)
        }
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
