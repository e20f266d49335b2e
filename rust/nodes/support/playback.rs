//! What other nodes need to know of recording and replay.

use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use steady_core::tick::TickState;

/// Sees each tick of each TickInput, and may replace it.
pub type TickHook = dyn Fn(InstanceId, &mut TickState);

/// The marks of the event that a replayer is delivering.
#[derive(Clone, Copy, Default)]
pub struct Delivery {
    /// It went down before the recording began.
    pub held: bool,
}

thread_local! {
    static DELIVERY: Cell<Option<Delivery>> = const { Cell::new(None) };
    static HOOKS: RefCell<Vec<Weak<TickHook>>> = const { RefCell::new(Vec::new()) };
}

pub fn is_delivering() -> bool {
    DELIVERY.get().is_some()
}

pub fn is_restoring_holds() -> bool {
    DELIVERY.get().is_some_and(|delivery| delivery.held)
}

pub fn pass_tick(input: InstanceId, state: &mut TickState) {
    HOOKS.with_borrow_mut(|hooks| {
        hooks.retain(|hook| {
            hook.upgrade()
                .map(|hook: Rc<TickHook>| hook(input, state))
                .is_some()
        });
    });
}
