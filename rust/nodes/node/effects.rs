//! What a node does after its borrow has ended, because it may run a script.

use super::act::{act_on, callback};
use godot::init::is_main_thread;
use godot::prelude::*;
use std::collections::VecDeque;
use std::sync::Arc;

/// Runs code before and after a signal's handlers. It must call its argument, which emits the signal.
pub type AroundSignal = Box<dyn FnOnce(&mut dyn FnMut())>;

pub enum Effect {
    Signal(StringName, Vec<Variant>, AroundSignal),
    Run(Box<dyn FnOnce()>),
}

/// While this exists, a script that frees the node only takes it out of the tree and queues its deletion.
pub type KeepAlive = Arc<()>;

pub struct Effects {
    node: Gd<Node>,
    waiting: VecDeque<Effect>,
    /// Whether `act` has borrowed the node. If not, gdext has, for a property or a notification.
    is_in_call: bool,
    /// Whether the waiting effects are left for the end of the step or frame.
    are_deferred: bool,
    keep_alive: KeepAlive,
}

impl Effects {
    pub fn new(node: Gd<Node>) -> Self {
        Self {
            node,
            waiting: VecDeque::new(),
            is_in_call: false,
            are_deferred: false,
            keep_alive: KeepAlive::default(),
        }
    }

    /// Within `act`, the effect runs as that ends. From a property or a notification it runs at the end
    /// of the step or frame: gdext keeps its borrow until those return, and the tree may be busy.
    pub fn push(&mut self, effect: Effect) {
        self.waiting.push_back(effect);
        let defers = !self.is_in_call && is_main_thread();
        if !std::mem::replace(&mut self.are_deferred, defers) && defers {
            let run = |node: &_| act_on(node, |state| state.host().effects.are_deferred = false);
            callback(self.node.clone(), run).call_deferred(&[]);
        }
    }

    pub fn begin_call(&mut self) {
        self.is_in_call = true;
    }

    /// If effects are due, this returns what the caller must hold while it runs them.
    pub fn end_call(&mut self) -> Option<KeepAlive> {
        self.is_in_call = false;
        (!self.waiting.is_empty() && !self.are_deferred).then(|| self.keep_alive.clone())
    }

    /// Takes the oldest effect.
    pub fn pop(&mut self) -> Option<Box<dyn FnOnce()>> {
        Some(match self.waiting.pop_front()? {
            Effect::Run(work) => work,
            Effect::Signal(name, arguments, around) => {
                let mut node = self.node.clone();
                Box::new(move || around(&mut || _ = node.emit_signal(&name, &arguments)))
            }
        })
    }

    /// Call it as the node is freed.
    pub fn predelete(&mut self) {
        self.defer_handlers();
        // The engine goes on using a node after its signal or callback has returned.
        if Arc::strong_count(&self.keep_alive) > 1 {
            self.node.cancel_free();
            self.node.queue_free();
        }
    }

    /// A freed node cannot emit its waiting signals, so this queues a call of each of their handlers.
    fn defer_handlers(&mut self) {
        for effect in self.waiting.drain(..) {
            let Effect::Signal(name, arguments, _) = effect else {
                continue;
            };
            for connection in self.node.get_signal_connection_list(&name).iter_shared() {
                let handler = connection.at("callable").to::<Callable>().bind(&arguments);
                let call = move |_: &[&Variant]| {
                    if handler.is_valid() {
                        handler.call(&[]);
                    }
                };
                Callable::from_fn("steady_input", call).call_deferred(&[]);
            }
        }
    }
}
