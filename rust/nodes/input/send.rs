//! The events that the addon itself sends: auto-fire and replays.

use super::hub::{self, HubState};
use crate::game;
use godot::classes::{Input, InputEvent};
use godot::prelude::*;

/// Sends `event` without running any script now, as the tree may be busy. It arrives with the events that
/// are being delivered, or else at the end of this step or the start of the next frame.
pub fn soon(event: Gd<InputEvent>) {
    if hub::with(|hub| hub.is_replaying()) {
        return hub::with(|hub| hub.held_back.push(event));
    }
    let mut input = Input::singleton();
    let accumulates = input.is_using_accumulated_input();
    input.set_use_accumulated_input(true);
    input.parse_input_event(&event);
    input.set_use_accumulated_input(accumulates);
    // Left for the next frame, it would be some steps late, and by more at a low frame rate.
    if game::now().in_step {
        input.call_deferred("flush_buffered_events", &[]);
    }
}

/// Runs `work`, which delivers what was recorded in `frame`. This runs the game's handlers.
pub fn replaying(frame: u64, work: impl FnOnce()) {
    // A live motion that waits in the buffer would absorb a replayed one.
    Input::singleton().flush_buffered_events();
    let outer = hub::with(|hub| hub.input.replayed.frame.replace(frame));
    work();
    let next =
        |hub: &mut HubState| Some(std::mem::take(&mut hub.held_back)).filter(|all| !all.is_empty());
    while let Some(events) = hub::with(next) {
        for event in &events {
            now(event);
        }
    }
    hub::with(|hub| hub.input.replayed.frame = outer);
}

/// Delivers `event` at once.
pub fn now(event: &Gd<InputEvent>) {
    let mut input = Input::singleton();
    input.parse_input_event(event);
    input.flush_buffered_events();
}

/// Delivers `event` at once to `Input` and the hub, and keeps it from the scene.
pub fn unseen(event: &Gd<InputEvent>) {
    hub::with(|hub| hub.unseen_event = Some(event.instance_id()));
    now(event);
}
