//! A node's state, and the way to it.
//!
//! A class's methods take no `self`: [`act`] finds the state, and runs what may call a script after it
//! has let that go.

use super::Behavior;
use super::host::Effect;
use crate::calls::{self, Callee, Receiver};
use crate::input::Route;
use godot::builtin::RustCallable;
use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use steady_core::shared::{Guard, Lock, lock};

#[derive(Clone)]
pub struct Handle(Arc<Slot<dyn Behavior>>);

struct Slot<S: ?Sized> {
    /// Its [`Behavior::is_surely_buffered`] after the last call. Scripts ask in every step, and this takes no lock.
    is_buffered: AtomicU8,
    state: Lock<S>,
}

const UNSURE: u8 = 2;

// SAFETY: the state is only reached through its lock, and crosses threads only with its node, under
// the engine's rules for that.
unsafe impl Send for Handle {}

/// Every node's handle, for when one node is given another.
static HANDLES: Lock<BTreeMap<InstanceId, Handle>> = Lock::new(BTreeMap::new());

/// The handle that the engine holds. It can be found for as long as this lives.
pub struct Owner(pub Handle, InstanceId);

impl Drop for Owner {
    fn drop(&mut self) {
        lock(&HANDLES).remove(&self.1);
    }
}

impl Receiver for Owner {
    #[inline]
    fn hear(&self, event: &Gd<InputEvent>, route: Route) {
        self.0.act_dyn(|state| state.hear(event, route));
    }

    fn physics_process(&self, delta: f64) {
        self.0.act_dyn(|state| state.physics_process(delta));
    }

    fn notify(&self, what: NodeNotification) {
        if what != NodeNotification::PHYSICS_PROCESS {
            self.0.edit_dyn(|state| state.follow_tree(what));
        }
    }
}

/// Runs `work` on the state of the node whose method this is, and then emits the signals that it has left.
#[inline]
pub fn act<S: Behavior, R>(work: impl FnOnce(&mut S) -> R) -> R {
    calls::called(|this| this.act(work))
}

/// In place of [`act`], for a method that has several things to do.
pub fn this() -> Handle {
    calls::called(Handle::clone)
}

impl Handle {
    /// Gives `state` to the node that is being made.
    pub fn serving(mut state: impl Behavior) -> Self {
        let id = state.host().node.instance_id();
        let handle = Self(Arc::new(Slot {
            is_buffered: UNSURE.into(),
            state: Lock::new(state),
        }));
        lock(&HANDLES).insert(id, handle.clone());
        calls::serve(Callee::Public(Owner(handle.clone(), id)));
        handle
    }

    /// That of one of the addon's nodes.
    pub fn of(node: Gd<impl Inherits<Node>>) -> Option<Self> {
        Self::by_id(node.instance_id_unchecked())
    }

    pub fn by_id(id: InstanceId) -> Option<Self> {
        lock(&HANDLES).get(&id).cloned()
    }

    #[inline]
    pub fn act<S: Behavior, R>(&self, work: impl FnOnce(&mut S) -> R) -> R {
        let mut guard = self.borrow();
        let state = downcast(&mut *guard);
        let result = work(state);
        if state.refresh(self) {
            self.run_effects(guard);
        }
        result
    }

    #[inline]
    pub fn act_dyn<R>(&self, work: impl FnOnce(&mut dyn Behavior) -> R) -> R {
        let mut state = self.borrow();
        let result = work(&mut *state);
        if state.refresh(self) {
            self.run_effects(state);
        }
        result
    }

    /// Like [`Self::act`], for a property, where gdext has borrowed the class, or a notification, where
    /// the tree may be busy. Signals wait for the end of the step or frame.
    pub fn edit<S: Behavior, R>(&self, work: impl FnOnce(&mut S) -> R) -> R {
        self.edit_dyn(|state| work(downcast(state)))
    }

    /// For work that changes no callback and leaves no effect.
    #[inline]
    pub fn peek<R>(&self, work: impl FnOnce(&mut dyn Behavior) -> R) -> R {
        work(&mut *self.borrow())
    }

    #[inline]
    pub fn peek_as<S: Behavior, R>(&self, work: impl FnOnce(&mut S) -> R) -> R {
        self.peek(|state| work(downcast(state)))
    }

    /// Switches its callbacks after its state was changed from outside. It runs no script.
    pub fn refresh(&self) {
        self.edit_dyn(|_| ());
    }

    pub fn warnings(&self) -> PackedStringArray {
        self.borrow().problems().iter().map(GString::from).collect()
    }

    /// Whether the inspector should hide the property.
    pub fn is_unused(&self, property: &str) -> bool {
        self.borrow().unused().contains(&property)
    }

    #[inline]
    pub fn is_surely_buffered(&self) -> Option<bool> {
        let answer = self.0.is_buffered.load(Relaxed);
        (answer != UNSURE).then_some(answer == 1)
    }

    #[inline]
    pub(super) fn set_surely_buffered(&self, answer: Option<bool>) {
        self.0
            .is_buffered
            .store(answer.map_or(UNSURE, u8::from), Relaxed);
    }

    pub fn is_in_use(&self) -> bool {
        self.0.state.is_locked()
    }

    fn edit_dyn<R>(&self, work: impl FnOnce(&mut dyn Behavior) -> R) -> R {
        let mut state = self.borrow();
        let result = work(&mut *state);
        if state.refresh(self) {
            let host = state.host();
            host.is_put_off = true;
            host.defer(|this| this.act_dyn(|state| state.host().is_put_off = false));
        }
        result
    }

    /// A handler may call back in, and then runs the effects that are left. It may also free the node.
    fn run_effects<'a>(&'a self, mut state: Guard<'a, dyn Behavior>) {
        while let Some(effect) = state.host().next_effect() {
            state.host().calls_out += 1;
            drop(state);
            match effect {
                Effect::Emit(mut node, signal, arguments, count) => {
                    node.emit_signal(&signal, &arguments[..count]);
                }
                Effect::Place(mut node, position) => node.set_global_position(position),
                Effect::Run(work) => work(self),
            }
            state = self.borrow();
            state.host().calls_out -= 1;
        }
    }

    #[inline]
    fn borrow(&self) -> Guard<'_, dyn Behavior> {
        let state = self.0.state.try_lock();
        state.expect("the node is busy: call it from one thread at a time")
    }
}

#[inline]
fn downcast<S: Behavior>(state: &mut dyn Behavior) -> &mut S {
    (state as &mut dyn Any)
        .downcast_mut()
        .expect("each class has one kind of state")
}

/// Work on a node that may be freed before it is called. Unlike a closure, it may cross threads.
pub struct Call(pub InstanceId, pub fn(&Handle));

impl RustCallable for Call {
    fn invoke(&mut self, _arguments: &[&Variant]) -> Variant {
        if let Some(handle) = Handle::by_id(self.0) {
            self.1(&handle);
        }
        Variant::nil()
    }
}

impl PartialEq for Call {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Hash for Call {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl fmt::Display for Call {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("steady_input")
    }
}
