//! Where each axis was before its latest event.
//!
//! A node misses events while it is paused or new, and when others handle them. The window misses
//! none, so this tells a fresh pull from one that was under way.

use super::device::PADS;
use godot::classes::{Input, InputEventJoypadMotion};
use godot::global::JoyAxis;
use godot::prelude::*;
use std::cell::RefCell;

const AXES: usize = 10;

#[derive(Default)]
struct History {
    watched_root: Option<InstanceId>,
    values: [[f32; AXES]; PADS],
    /// The latest event, and the value that it replaced.
    latest: Option<(InstanceId, f32)>,
}

thread_local! {
    static HISTORY: RefCell<History> = RefCell::default();
}

/// Starts keeping the history, if it is not kept yet. `node` must be in the tree.
pub fn watch(node: &Gd<Node>) {
    let Some(mut root) = node.get_tree().get_root() else {
        return;
    };
    let id = Some(root.instance_id());
    if HISTORY.with_borrow_mut(|history| std::mem::replace(&mut history.watched_root, id)) == id {
        return;
    }
    read_all();
    let on_event = Callable::from_fn("note_axis", |arguments| {
        if let Ok(motion) = arguments[0].to::<Gd<Object>>().try_cast() {
            note(&motion);
        }
    });
    root.connect("window_input", &on_event);
    let on_plug = Callable::from_linked_fn("read_axes", &root, |_| read_all());
    Input::singleton().connect("joy_connection_changed", &on_plug);
}

/// The axis's value before `event`, if that is the event that the window is delivering.
pub fn before(event: InstanceId) -> Option<f32> {
    let latest = HISTORY.with_borrow(|history| history.latest);
    latest.and_then(|(id, value)| (id == event).then_some(value))
}

/// Where `Input` says that the axis is. The bindings cannot name axes past the standard six.
pub fn value(pad: i32, axis: i32) -> Option<f32> {
    JoyAxis::try_from_ord(axis).map(|axis| Input::singleton().get_joy_axis(pad, axis))
}

fn note(motion: &Gd<InputEventJoypadMotion>) {
    HISTORY.with_borrow_mut(|history| {
        let pad = history.values.get_mut(motion.get_device() as usize);
        let value = pad.and_then(|pad| pad.get_mut(motion.get_axis().ord() as usize));
        let before = value.map(|value| std::mem::replace(value, motion.get_axis_value()));
        history.latest = before.map(|before| (motion.instance_id(), before));
    });
}

fn read_all() {
    let read = |pad, axis| value(pad as i32, axis as i32).unwrap_or(0.0);
    let values = std::array::from_fn(|pad| std::array::from_fn(|axis| read(pad, axis)));
    HISTORY.with_borrow_mut(|history| history.values = values);
}
