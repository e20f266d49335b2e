//! A recorded input in words, for the runner's report.

use godot::classes::Os;
use godot::prelude::*;
use steady_core::recording::{Point, PressState, RecordedEvent};

pub fn describe(event: &RecordedEvent) -> String {
    match event {
        RecordedEvent::Action(action) => format!("action {} {}", action.name, verb(action.state)),
        RecordedEvent::Key(key) => {
            let code = if key.code.get() == 0 {
                key.physical
            } else {
                key.code
            };
            // By name, as a layout has keys that the bindings do not list.
            let name = Os::singleton().call("get_keycode_string", vslice![code.get()]);
            format!("key {name} {}", verb(key.state))
        }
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
