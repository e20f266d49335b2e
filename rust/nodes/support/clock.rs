//! How much time a step takes off a window.

use super::warnings::Warnings;
use godot::classes::Engine;
use godot::prelude::*;
use steady_core::poll::Moment;

pub const PHYSICS: i32 = 0;
pub const UNSCALED: i32 = 1;
pub const MANUAL: i32 = 2;

/// The inspector's drop-down.
pub const HINT: &str = "Physics,Unscaled,Manual";

pub fn is_valid(warnings: &mut Warnings, clock: i32) -> bool {
    warnings.is_choice("clock", clock, PHYSICS..=MANUAL)
}

pub fn now() -> Moment {
    let engine = Engine::singleton();
    Moment {
        frame: engine.get_process_frames(),
        step: engine.get_physics_frames(),
        in_step: engine.is_in_physics_frame(),
    }
}

/// The physics step that is running.
pub fn running_step() -> Option<u64> {
    let engine = Engine::singleton();
    engine
        .is_in_physics_frame()
        .then(|| engine.get_physics_frames())
}

pub fn physics_rate() -> i32 {
    Engine::singleton().get_physics_ticks_per_second()
}

/// The length of a step at a time scale of 1.
pub fn unscaled_step() -> f64 {
    1.0 / f64::from(physics_rate())
}

/// The step that a call of `advance(delta)` stands for, if it is the engine's own: made by the
/// node, or by a script in its place.
fn engine_step(node: &Gd<Node>, clock: i32, delta: f64) -> Option<u64> {
    running_step().filter(|_| clock != MANUAL && delta == node.get_physics_process_delta_time())
}

/// The time that `advance(delta)` lets pass on `clock`.
pub fn elapsed(node: &Gd<Node>, clock: i32, delta: f64) -> f64 {
    match clock == UNSCALED && engine_step(node, clock, delta).is_some() {
        true => unscaled_step(),
        false => delta,
    }
}

/// Gives a window that opens in the middle of a step the same length whether or not its node was
/// awake: one that wakes during a step is first called in the next.
#[derive(Default)]
pub struct Opening {
    step: Option<u64>,
    counts: bool,
}

impl Opening {
    /// An event: like `Input`, the window starts with the next step.
    pub fn by_event() -> Self {
        let step = running_step();
        Self {
            step,
            counts: false,
        }
    }

    /// A call: its step counts, but is paid for in the next, so that no reader misses the press.
    pub fn by_call() -> Self {
        let step = running_step();
        Self { step, counts: true }
    }

    /// Like [`elapsed`], for the window.
    pub fn elapsed(&mut self, node: &Gd<Node>, clock: i32, delta: f64) -> f64 {
        let length = elapsed(node, clock, delta);
        match self.step.and_then(|_| engine_step(node, clock, delta)) {
            None => length,
            step if step == self.step => 0.0,
            Some(_) if std::mem::take(self).counts => 2.0 * length,
            Some(_) => length,
        }
    }
}
