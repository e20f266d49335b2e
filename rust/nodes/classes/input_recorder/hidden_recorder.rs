//! The recording that `autostart` begins. It must outlast its scene, so a hidden recorder beside the
//! scenes makes it, and each recorder with `autostart` stands for that one.

use super::InputRecorder;
use crate::exact::generator;
use crate::node::{Act, hub_nodes};
use godot::classes::Window;
use godot::global::seed;
use godot::prelude::*;
use std::cell::Cell;
use steady_core::recording::Seed;

thread_local! {
    static HIDDEN: Cell<Option<InstanceId>> = const { Cell::new(None) };
    static NEXT_SEED: Cell<Option<Seed>> = const { Cell::new(None) };
}

/// Makes the next recording begin with this seed, as the one that is being replayed did.
pub fn use_seed(value: Option<Seed>) {
    NEXT_SEED.set(value);
}

/// The hidden recorder, if it is recording.
pub fn find() -> Option<Gd<InputRecorder>> {
    let hidden = Gd::<InputRecorder>::try_from_instance_id(HIDDEN.get()?).ok();
    hidden.filter(|hidden| !hidden.is_queued_for_deletion())
}

/// The hidden recorder if `recorder` stands for it, or else `recorder` itself.
pub fn or_itself(recorder: Gd<InputRecorder>) -> Gd<InputRecorder> {
    recorder
        .act(|recorder| recorder.hidden_recorder())
        .unwrap_or(recorder)
}

/// The state of the global random numbers for a recording that begins.
pub fn start_seed() -> Option<Seed> {
    NEXT_SEED
        .take()
        .inspect(|recorded| seed(recorded.0))
        .or_else(generator::read)
}

/// Starts a hidden recorder.
pub fn start(root: &Gd<Window>, exact: bool) {
    let mut hidden = InputRecorder::new_alloc();
    hidden.set_name("InputRecorder");
    HIDDEN.set(Some(hidden.instance_id()));
    hidden.bind_mut().begin_hidden(root, exact);
}

/// Call it after [`start`], when no node is borrowed: it runs the game's `node_added` handlers.
pub fn add_to_tree() {
    let hidden = find().filter(|hidden| hidden.get_parent().is_none());
    if let (Some(hidden), Some(mut hub)) = (hidden, hub_nodes::hub_node()) {
        hub.add_child(&hidden);
    }
}
