//! The `clock` property: how much time a step takes off a window.

use crate::game;
use godot::classes::Engine;
use godot::prelude::*;
use steady_core::buffer::TimeStep;

pub const PHYSICS: i32 = 0;
pub const UNSCALED: i32 = 1;
pub const MANUAL: i32 = 2;

/// The inspector's drop-down.
pub const HINT: &str = "Physics,Unscaled,Manual";

/// The time that `_physics_process(delta)` or `advance(delta)` lets pass on `clock`. A script's
/// `advance()` with the running step's own delta counts as that step.
pub fn time_step(node: &Gd<Node>, clock: i32, delta: f64) -> TimeStep {
    let engine = Engine::singleton();
    let is_step = clock != MANUAL
        && engine.is_in_physics_frame()
        && delta == node.get_physics_process_delta_time();
    TimeStep {
        seconds: if is_step && clock == UNSCALED {
            1.0 / f64::from(game::physics_rate())
        } else {
            delta
        },
        step: is_step.then(|| engine.get_physics_frames()),
    }
}

/// The physics step that is running, on `clock`.
pub fn running_step(node: &Gd<Node>, clock: i32) -> TimeStep {
    time_step(node, clock, node.get_physics_process_delta_time())
}
