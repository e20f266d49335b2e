//! A recorded input in words, for the runner's report and the timeline.

use godot::classes::Os;
use godot::prelude::*;
use steady_core::recording::{KeyEvent, Point, PressState, RecordedEvent};

pub fn describe(event: &RecordedEvent) -> String {
    match event {
        RecordedEvent::Action(action) => format!("action {} {}", action.name, verb(action.state)),
        RecordedEvent::Key(key) => format!("key {} {}", key_name(key), verb(key.state)),
        RecordedEvent::Button(button) => format!(
            "pad {} button {} {}",
            button.pad.get(),
            button.button.get(),
            verb(button.state)
        ),
        RecordedEvent::Axis(axis) => format!(
            "pad {} axis {} moved to {}",
            axis.pad.get(),
            axis.axis.get(),
            axis.value.get()
        ),
        RecordedEvent::Touch(touch) => format!(
            "finger {} {} at {}",
            touch.finger.get(),
            verb(touch.state),
            place(touch.at)
        ),
        RecordedEvent::Drag(finger, x, y, _) => {
            format!("finger {} moved to {}", finger.get(), place([*x, *y]))
        }
        RecordedEvent::Click(click) => format!(
            "mouse button {} {} at {}",
            click.button.get(),
            verb(click.state),
            place(click.at)
        ),
        RecordedEvent::Motion(motion) => format!("mouse moved to {}", place(motion.at)),
        other => format!("{other:?}"),
    }
}

/// The short name of what `event` presses, if it is a press.
pub fn pressed_control(event: &RecordedEvent) -> Option<String> {
    if event.state() != Some(PressState::Down) {
        return None;
    }
    match event {
        RecordedEvent::Action(action) => Some(action.name.clone()),
        RecordedEvent::Key(key) => (!key.echo).then(|| key_name(key)),
        RecordedEvent::Button(button) => Some(format!("button {}", button.button.get())),
        RecordedEvent::Click(_) => Some("click".to_owned()),
        _ => Some("touch".to_owned()),
    }
}

fn key_name(key: &KeyEvent) -> String {
    // By name, as a layout has keys that the bindings do not list.
    Os::singleton()
        .call("get_keycode_string", vslice![key.any_code()])
        .to_string()
}

fn verb(state: PressState) -> &'static str {
    match state {
        PressState::Down => "pressed",
        PressState::Held => "held",
        PressState::Up | PressState::Cancel => "released",
    }
}

fn place([x, y]: Point) -> String {
    format!("({:.0}, {:.0})", x.get(), y.get())
}
