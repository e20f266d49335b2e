//! The `clock` property: how much time a step takes off a window.

use godot::classes::Engine;
use godot::prelude::*;
use steady_core::buffer::TimeStep;
use steady_core::flicks::Flicks;

pub const PHYSICS: i32 = 0;
pub const UNSCALED: i32 = 1;
pub const MANUAL: i32 = 2;

/// The inspector's drop-down.
pub const HINT: &str = "Physics,Unscaled,Manual";

/// The physics step that is running, for which the engine has given this `delta`.
pub fn physics_step(delta: f64) -> TimeStep {
    let engine = Engine::singleton();
    TimeStep {
        scaled: Flicks::from_seconds(delta),
        unscaled: Flicks::from_seconds(1.0 / f64::from(engine.get_physics_ticks_per_second())),
        step: Some(engine.get_physics_frames()),
    }
}

/// The physics step that is running.
pub fn running_step(node: &Gd<Node>) -> TimeStep {
    physics_step(node.get_physics_process_delta_time())
}

/// The time that `advance(delta)` lets pass. With the running step's own delta, that is that step.
pub fn time_step(node: &Gd<Node>, delta: f64) -> TimeStep {
    if Engine::singleton().is_in_physics_frame() && delta == node.get_physics_process_delta_time() {
        physics_step(delta)
    } else {
        TimeStep::of(Flicks::from_seconds(delta))
    }
}
