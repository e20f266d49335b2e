//! A recorded input in words, for the runner's report.

use godot::classes::Os;
use godot::prelude::*;
use steady_core::recording::{Event, Point, State};

pub fn describe(event: &Event) -> String {
    match event {
        Event::Action(action) => format!("action {} {}", action.name, verb(action.state)),
        Event::Key(key) => {
            let code = if key.code.get() == 0 {
                key.physical
            } else {
                key.code
            };
            // By name, as a layout has keys that the bindings do not list.
            let name = Os::singleton().call("get_keycode_string", vslice![code.get()]);
            format!("key {name} {}", verb(key.state))
        }
        Event::Button(button) => format!(
            "pad {} button {} {}",
            button.pad.get(),
            button.button.get(),
            verb(button.state)
        ),
        Event::Axis(axis) => format!(
            "pad {} axis {} moved to {}",
            axis.pad.get(),
            axis.axis.get(),
            axis.value.get()
        ),
        Event::Touch(touch) => format!(
            "finger {} {} at {}",
            touch.finger.get(),
            verb(touch.state),
            place(touch.at)
        ),
        Event::Drag(finger, x, y, _) => {
            format!("finger {} moved to {}", finger.get(), place([*x, *y]))
        }
        Event::Click(click) => format!(
            "mouse button {} {} at {}",
            click.button.get(),
            verb(click.state),
            place(click.at)
        ),
        Event::Motion(motion) => format!("mouse moved to {}", place(motion.at)),
        other => format!("{other:?}"),
    }
}

fn verb(state: State) -> &'static str {
    match state {
        State::Down => "pressed",
        State::Held => "held",
        State::Up | State::Cancel => "released",
    }
}

fn place([x, y]: Point) -> String {
    format!("({:.0}, {:.0})", x.get(), y.get())
}
