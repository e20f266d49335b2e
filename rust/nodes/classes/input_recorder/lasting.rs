//! The recording that `autostart` begins. It must outlast its scene, so a hidden recorder beside the
//! scenes makes it, and each recorder with `autostart` stands for that one.

use super::InputRecorder;
use super::state::State;
use crate::node::Handle;
use godot::classes::Window;
use godot::global::{randi, seed};
use godot::prelude::*;
use std::cell::Cell;

thread_local! {
    static HIDDEN: Cell<Option<InstanceId>> = const { Cell::new(None) };
    static NEXT_SEED: Cell<Option<i32>> = const { Cell::new(None) };
}

/// Makes the next lasting recording begin with this seed, as the one that is being replayed did.
pub fn use_seed(value: Option<i32>) {
    NEXT_SEED.set(value);
}

/// The hidden recorder, if it is recording.
pub fn find() -> Option<Handle> {
    let hidden = Gd::<Node>::try_from_instance_id(HIDDEN.get()?).ok();
    Handle::of(hidden.filter(|hidden| !hidden.is_queued_for_deletion())?)
}

/// Seeds the engine's random numbers, and starts a hidden recorder.
pub fn start(root: &Gd<Window>) {
    let value = NEXT_SEED.take().unwrap_or_else(|| (randi() >> 1) as i32);
    seed(value.into());
    let mut hidden = InputRecorder::new_alloc();
    hidden.set_name("InputRecorder");
    HIDDEN.set(Some(hidden.instance_id()));
    // The hub runs through pauses, and takes a child while the root is too busy to.
    root.get_node_as::<Node>("SteadyInputHub")
        .add_child(&hidden);
    find().inspect(|hidden| hidden.edit(|state: &mut State| state.begin_lasting(root, value)));
}
