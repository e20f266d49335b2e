//! Changing a node's state, and then running whatever may call a script.

use super::Behavior;
use godot::obj::{Bounds, bounds::DeclUser};
use godot::prelude::*;
use std::sync::Mutex;
use steady_core::shared::lock;

/// One of the addon's nodes, of any class.
pub type AnyNode = DynGd<Node, dyn Behavior>;

/// A pointer to one of the addon's nodes.
pub trait Act {
    type State: Behavior + ?Sized;

    /// Calls `work` under gdext's `bind_mut()`, unless the node has been freed.
    fn bind_if_alive<R>(&self, work: impl FnOnce(&mut Self::State) -> R) -> Option<R>;

    /// Calls `work` on the node's state, ends the borrow, and then runs the effects that `work` has
    /// left in the node's host. No other node may be borrowed meanwhile.
    ///
    /// If the node has been freed, or this is the wrong thread for it, the result is `R`'s default.
    fn act<R: Default>(&self, work: impl FnOnce(&mut Self::State) -> R) -> R {
        let done = self.bind_if_alive(|state| {
            if state.host().refuses_thread() {
                return Default::default();
            }
            state.host().begin_call();
            let result = work(state);
            state.update_callbacks();
            (result, state.host().end_call())
        });
        let (result, due) = done.unwrap_or_default();
        if let Some(effects) = due {
            effects.run();
        }
        result
    }
}

impl<T: Behavior + GodotClass + Bounds<Declarer = DeclUser>> Act for Gd<T> {
    type State = T;

    fn bind_if_alive<R>(&self, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.is_instance_valid()
            .then(|| work(&mut self.clone().bind_mut()))
    }
}

impl<D: Behavior + ?Sized> Act for DynGd<Node, D> {
    type State = D;

    fn bind_if_alive<R>(&self, work: impl FnOnce(&mut D) -> R) -> Option<R> {
        self.is_instance_valid()
            .then(|| work(&mut *self.clone().dyn_bind_mut()))
    }
}

/// A callable that hands `node` to `work`, for a signal or a deferred call. The engine drops it when
/// the node is freed.
pub fn callback<T: GodotClass>(node: Gd<T>, work: impl Fn(&Gd<T>) + 'static) -> Callable {
    Callable::from_linked_fn("steady_input", &node.clone(), move |_| work(&node))
}

/// `node` as one of the addon's traits, if its class has that.
#[allow(
    clippy::disallowed_methods,
    reason = "this is the one call, and it has the lock"
)]
pub fn as_dyn<D: ?Sized + 'static>(node: Gd<Node>) -> Option<DynGd<Node, D>> {
    // gdext panics if two threads ask at once, and scenes may be instantiated on worker threads.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _guard = lock(&ONE_AT_A_TIME);
    node.try_dynify().ok()
}

/// Like [`Act::act`], for code that has only the plain node.
pub fn act_on(node: &Gd<Node>, work: impl FnOnce(&mut (dyn Behavior + 'static))) {
    if let Some(node) = as_dyn::<dyn Behavior>(node.clone()) {
        node.act(work);
    }
}
