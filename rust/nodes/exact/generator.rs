//! Reading and setting the state of the engine's global random numbers.

use godot::global::{rand_from_seed, randi, seed};
use godot::prelude::*;
use std::sync::Once;
use steady_core::recording::Seed;

/// The generator's state. The game draws the same numbers as if it had not been read.
pub fn read() -> Option<Seed> {
    exchange(|found| found)
}

/// Reads the state, and leaves the generator in the one that `choose` makes of it. If the state cannot be
/// read, this warns once and returns `None`.
pub fn exchange(choose: impl FnOnce(Seed) -> Seed) -> Option<Seed> {
    // This asks a generator of the same kind, so that an unknown one is left alone.
    let is_known = rand_from_seed(1).get(0) == Seed(1).numbers().next().map(i64::from);
    let numbers = is_known.then(|| std::array::from_fn(|_| randi() as u32));
    let Some(found) = numbers.and_then(Seed::of_numbers) else {
        static WARNING: Once = Once::new();
        WARNING.call_once(warn_soon);
        return None;
    };
    seed(choose(found).0);
    Some(found)
}

/// Not at once, as a node may be borrowed, and the log may run a script.
fn warn_soon() {
    let warn = |_: &[&Variant]| {
        godot_warn!(
            "InputRecorder: the global random numbers cannot be followed, so a replay may get others. Either a \
             thread draws from them, and should have a RandomNumberGenerator of its own, or this version of Godot \
             makes them in another way."
        );
    };
    Callable::from_fn("warn", warn).call_deferred(&[]);
}
