//! What a node does after its borrow has ended, because it may run a script.

use super::act::callback;
use godot::classes::ClassDb;
use godot::classes::object::ConnectFlags;
use godot::init::is_main_thread;
use godot::prelude::*;
use std::collections::VecDeque;
use std::sync::Arc;
use steady_core::shared::{Shared, lock, share};

/// Runs code before and after a signal's handlers. It must call its argument, which emits the signal.
pub type AroundSignal = Box<dyn FnOnce(Box<dyn FnOnce()>)>;

pub enum Effect {
    Signal(Box<dyn FnOnce()>, AroundSignal),
    Run(Box<dyn FnOnce()>),
}

/// A node's waiting effects. A clone refers to the same ones, so they run without a borrow of the node.
#[derive(Clone)]
pub struct Effects(Shared<State>);

struct State {
    node: Gd<Node>,
    waiting: VecDeque<Effect>,
    /// Whether `act` has borrowed the node. If not, gdext has, for a getter, a setter or a notification.
    is_in_call: bool,
    /// Whether the waiting effects are left for the end of the step or frame.
    are_deferred: bool,
    /// Each call of [`Effects::keep_alive_during`] that is under way has a clone of this.
    keep_alive: Arc<()>,
}

impl Effects {
    pub(super) fn new(node: Gd<Node>) -> Self {
        Self(share(State {
            node,
            waiting: VecDeque::new(),
            is_in_call: false,
            are_deferred: false,
            keep_alive: Arc::default(),
        }))
    }

    /// Within `act`, the effect runs as that ends. From anywhere else it runs at the end of the step or
    /// frame: gdext keeps its borrow until the caller returns, and the tree may be busy.
    pub(super) fn push(&self, effect: Effect) {
        let mut state = lock(&self.0);
        state.waiting.push_back(effect);
        let defers = !state.is_in_call && is_main_thread();
        if defers && !state.are_deferred {
            let effects = self.clone();
            let run = move |_: &Gd<Node>| {
                lock(&effects.0).are_deferred = false;
                effects.run();
            };
            callback(state.node.clone(), run).call_deferred(&[]);
        }
        state.are_deferred = defers;
    }

    pub(super) fn begin_call(&self) {
        lock(&self.0).is_in_call = true;
    }

    /// Returns whether effects are due.
    pub(super) fn end_call(&self) -> bool {
        let mut state = lock(&self.0);
        state.is_in_call = false;
        !state.waiting.is_empty() && !state.are_deferred
    }

    /// Runs them one at a time: a handler that calls back into the node runs the rest first, in order.
    pub(super) fn run(&self) {
        self.keep_alive_during(|| {
            for effect in std::iter::from_fn(|| lock(&self.0).waiting.pop_front()) {
                match effect {
                    Effect::Run(work) => work(),
                    Effect::Signal(emit, around) => around(emit),
                }
            }
        });
    }

    /// While `work` runs, a script that frees the node only takes it out of the tree and queues its
    /// deletion. The engine goes on using a node after its signal or callback has returned.
    pub fn keep_alive_during(&self, work: impl FnOnce()) {
        let _guard = lock(&self.0).keep_alive.clone();
        work();
    }

    /// Call it as the node is freed.
    pub(super) fn predelete(&self) {
        let mut state = lock(&self.0);
        let mut node = state.node.clone();
        let waiting = std::mem::take(&mut state.waiting);
        let is_kept_alive = Arc::strong_count(&state.keep_alive) > 1;
        drop(state);

        // This is the last chance to emit the waiting signals, but it is too early for their handlers.
        if !waiting.is_empty() {
            defer_connections(&mut node);
        }
        for effect in waiting {
            if let Effect::Signal(emit, _) = effect {
                emit();
            }
        }
        if is_kept_alive {
            node.cancel_free();
            node.queue_free();
        }
    }
}

/// Makes each connection of the class's own signals a deferred one.
fn defer_connections(node: &mut Gd<Node>) {
    let class = StringName::from(&node.get_class());
    let class_db = ClassDb::singleton();
    let signals = class_db.class_get_signal_list_ex(&class);
    for signal in signals.no_inheritance(true).done().iter_shared() {
        let name = StringName::from(&signal.at("name").to::<GString>());
        for connection in node.get_signal_connection_list(&name).iter_shared() {
            let handler = connection.at("callable").to::<Callable>();
            let flags = ConnectFlags::from_ord(connection.at("flags").to::<u32>().into());
            node.disconnect(&name, &handler);
            node.connect_flags(&name, &handler, flags | ConnectFlags::DEFERRED);
        }
    }
}
