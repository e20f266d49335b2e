//! Questions about the running game.

use godot::classes::Engine;
use godot::prelude::*;
use steady_core::action::EngineTime;

pub fn in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// The current frame and physics step.
pub fn now() -> EngineTime {
    let engine = Engine::singleton();
    EngineTime {
        frame: engine.get_process_frames(),
        step: engine.get_physics_frames(),
        in_step: engine.is_in_physics_frame(),
    }
}

pub fn physics_rate() -> i32 {
    Engine::singleton().get_physics_ticks_per_second()
}

/// Only for code that a node or the runner has called.
pub fn tree() -> Gd<SceneTree> {
    let main_loop = Engine::singleton().get_main_loop();
    main_loop.expect("a game is running").cast()
}

/// `object`, unless it has been freed. Cloning or calling a freed object panics.
pub fn alive<T: GodotClass>(object: &Option<Gd<T>>) -> Option<&Gd<T>> {
    object.as_ref().filter(|object| object.is_instance_valid())
}

/// A method's `argument`, if it really is a live `T`. For a freed node in a typed variable, the engine
/// passes the address at which that node was, where an object of any class may be now.
pub fn checked<T: GodotClass>(argument: Option<Gd<T>>) -> Option<Gd<T>> {
    Gd::try_from_instance_id(argument?.instance_id_unchecked()).ok()
}
