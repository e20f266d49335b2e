//! How much time a step takes off a window.

use crate::calls::Direct;
use crate::input::hub;
use godot::classes::Engine;
use godot::prelude::*;
use steady_core::action::Moment;
use steady_core::buffer::Lapse;

pub const PHYSICS: i32 = 0;
pub const UNSCALED: i32 = 1;
pub const MANUAL: i32 = 2;

/// The inspector's drop-down.
pub const HINT: &str = "Physics,Unscaled,Manual";

pub fn now() -> Moment {
    let engine = Engine::singleton();
    let engine = engine.direct();
    Moment {
        frame: engine.get_process_frames(),
        step: engine.get_physics_frames(),
        in_step: engine.is_in_physics_frame(),
    }
}

pub fn physics_rate() -> i32 {
    Engine::singleton().get_physics_ticks_per_second()
}

/// The length of a step at a time scale of 1.
pub fn unscaled_step() -> f64 {
    1.0 / f64::from(physics_rate())
}

/// What the engine's call of `_physics_process(delta)` lets pass on `clock`.
#[inline]
pub fn step(node: &Gd<Node>, clock: i32, delta: f64) -> Lapse {
    match hub::with(|hub| hub.step) {
        Some(now) if clock == PHYSICS => Lapse {
            seconds: delta,
            step: Some(now.step),
        },
        _ => lapse(node, clock, delta),
    }
}

/// What `advance(delta)` lets pass on `clock`. It stands for the engine's step if the node made the
/// call, or a script in its place.
pub fn lapse(node: &Gd<Node>, clock: i32, delta: f64) -> Lapse {
    let engine = Engine::singleton();
    let is_step = clock != MANUAL
        && engine.is_in_physics_frame()
        && delta == node.get_physics_process_delta_time();
    Lapse {
        seconds: if is_step && clock == UNSCALED {
            unscaled_step()
        } else {
            delta
        },
        step: is_step.then(|| engine.get_physics_frames()),
    }
}
