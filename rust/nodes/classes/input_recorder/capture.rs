//! From the engine's events to a recording's.

use crate::game::tree;
use crate::input::{Godot, actions};
use godot::classes::{
    InputEvent, InputEventMouseButton, InputEventMouseMotion, InputEventScreenDrag,
    InputEventScreenTouch, InputEventWithModifiers, InputMap, Viewport,
};
use godot::prelude::*;
use steady_core::action::{Control, Source};
use steady_core::recording::{Capture, Click, Event, Motion, Point, Real, State, Touch, Whole};

/// The built-in actions that games and menus use. The others edit text.
const NAVIGATION: &str = "ui_accept ui_select ui_cancel ui_menu ui_focus_next ui_focus_prev \
    ui_left ui_right ui_up ui_down ui_page_up ui_page_down ui_home ui_end";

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

    fn pointer(event: &Gd<InputEvent>, button: Option<i32>) -> Option<Event> {
        of_pointer(
            event.xformed_by(tree().get_root()?.get_final_transform().affine_inverse())?,
            button,
        )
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
        let viewports = tree().get_nodes_in_group("_viewports");
        let mut focused = viewports
            .iter_shared()
            .filter_map(|node| node.try_cast::<Viewport>().ok()?.gui_get_focus_owner());
        focused.any(|control| control.is_class("LineEdit") || control.is_class("TextEdit"))
    }
}

fn is_recorded(action: &StringName) -> bool {
    !actions::is_built_in(action) || NAVIGATION.split(' ').any(|name| *action == name)
}

fn of_pointer(event: Gd<InputEvent>, button: Option<i32>) -> Option<Event> {
    let state = |event: &InputEvent| match (event.is_canceled(), event.is_pressed()) {
        (true, _) => State::Cancel,
        (false, true) => State::Down,
        (false, false) => State::Up,
    };
    Some(match_class! { event,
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
            state: state(&touch),
            at: point(touch.get_position()),
            double: touch.is_double_tap(),
        }),
        click @ InputEventMouseButton => Event::Click(Click {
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
