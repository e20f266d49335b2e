//! Lets the hub learn that a pad has been unplugged before it judges that pad's last events.
//!
//! The driver sends those events first. With accumulated input they wait in `Input`'s buffer, so the
//! engine's list of pads is up to date when they arrive. Without it they arrive at once, so the hub holds
//! a pad's events back until the driver has finished: to the start of the same frame's first step.

use super::hub_nodes::take_in;
use crate::game;
use crate::input::{hub, send};
use godot::classes::object::ConnectFlags;
use godot::classes::{Input, InputEvent, InputEventJoypadButton, InputEventJoypadMotion};
use godot::global::is_same;
use godot::prelude::*;
use std::cell::RefCell;
use steady_core::action::EngineTime;

struct HeldBack {
    event: Gd<InputEvent>,
    arrived: EngineTime,
    /// False if a dialog took the event before the scene could have had it.
    was_kept_from_scene: bool,
}

thread_local! {
    static HELD_BACK: RefCell<Vec<HeldBack>> = RefCell::default();
    /// Each connected pad, with its `Input.get_joy_info()`.
    static CONNECTIONS: RefCell<Vec<(i32, Variant)>> = RefCell::default();
}

/// Tells the hub which pads the engine has.
pub fn read_connected_pads() {
    let input = Input::singleton();
    let pads = input.get_connected_joypads();
    let connected: Vec<_> = pads.iter_shared().map(|pad| pad as i32).collect();
    // The engine makes a new Dictionary for each connection, which is the only sign of a pad that has left
    // and returned within a frame. It is no sign in an engine that hands out copies.
    let info_of = |pad| input.get_joy_info(pad).to_variant();
    let before = CONNECTIONS.replace(connected.iter().map(|&pad| (pad, info_of(pad))).collect());
    let replaced: Vec<_> = before
        .iter()
        .filter(|(pad, _)| connected.contains(pad))
        .filter(|(pad, info)| {
            !is_same(info, &info_of(*pad)) && is_same(&info_of(*pad), &info_of(*pad))
        })
        .map(|(pad, _)| *pad)
        .collect();
    hub::with(|hub| hub.input.held.set_connected_pads(connected, &replaced));
}

/// Call it for each event that reaches the window. If it returns true, the event is taken in later.
pub fn hold_back(event: &Gd<InputEvent>) -> bool {
    if !is_from_driver(event) {
        return false;
    }
    if Input::singleton().is_using_accumulated_input() {
        read_connected_pads();
        return false;
    }
    let is_first = HELD_BACK.with_borrow_mut(|all| {
        all.push(HeldBack {
            event: event.clone(),
            arrived: game::now(),
            was_kept_from_scene: false,
        });
        all.len() == 1
    });
    if is_first {
        // A frame may have no step. Of the two calls, the second finds nothing to do.
        for signal in ["physics_frame", "process_frame"] {
            let handler = Callable::from_fn("steady_input", |_| deliver());
            game::tree().connect_flags(signal, &handler, ConnectFlags::ONE_SHOT);
        }
    }
    true
}

/// Call it as `event` is about to reach the scene. If it returns true, the event must be kept from it.
pub fn intercept(event: &Gd<InputEvent>) -> bool {
    HELD_BACK.with_borrow_mut(|all| {
        let held_back = all.last_mut().filter(|last| last.event == *event);
        held_back
            .map(|last| last.was_kept_from_scene = true)
            .is_some()
    })
}

/// Undoes in `Input` what `event`, of an unplugged pad, has pressed.
pub fn put_at_rest(event: &Gd<InputEvent>) {
    let rest = event.duplicate_resource();
    match_class! { rest.clone(),
        mut button @ InputEventJoypadButton => button.set_pressed(false),
        mut motion @ InputEventJoypadMotion => motion.set_axis_value(0.0),
    }
    send::soon(rest);
}

/// Drops the engine's values, while the engine is still there.
pub fn forget() {
    HELD_BACK.take();
    CONNECTIONS.take();
}

fn is_from_driver(event: &Gd<InputEvent>) -> bool {
    let may_be = hub::with(|hub| {
        let held = &hub.input.held;
        held.has_pads() && !hub.is_replaying() && held.has_pad(event.get_device())
    });
    may_be
        && (event.clone().try_cast::<InputEventJoypadButton>().is_ok()
            || event.clone().try_cast::<InputEventJoypadMotion>().is_ok())
}

/// Takes in the events that were held back, and sends them on to the scene. This runs the game's handlers.
fn deliver() {
    let all = HELD_BACK.take();
    if !all.is_empty() {
        read_connected_pads();
    }
    for held_back in all {
        take_in(&held_back.event, held_back.arrived);
        if let Some(mut root) = game::tree().get_root()
            && held_back.was_kept_from_scene
        {
            root.push_input(&held_back.event);
        }
    }
}
