//! A node's state, kept outside gdext's cell.
//!
//! gdext aborts the game when an object is freed while it is borrowed, and each borrow costs a system
//! call. So a class holds only a [`Handle`], its methods take `this` and not `self`, and [`act`] runs
//! what may call a script after the state has been let go.

use super::Behavior;
use super::editor;
use super::host::Effect;
use crate::input::hooks::List;
use godot::builtin::RustCallable;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use std::any::Any;
use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, TryLockError};
use steady_core::shared::{Shared, lock, share};

#[derive(Clone)]
pub struct Handle(Shared<dyn Behavior>);

// SAFETY: the state is only reached through its mutex, and crosses threads only with its node, under
// the engine's rules for that.
unsafe impl Send for Handle {}

/// Every node's handle, so that finding one takes no borrow.
static HANDLES: Mutex<HashMap<InstanceId, Handle, BuildHasherDefault<IdHasher>>> =
    Mutex::new(HashMap::with_hasher(BuildHasherDefault::new()));

/// The handle that a class holds. It can be found for as long as this lives.
pub struct Owner(pub Handle, InstanceId);

impl Owner {
    pub fn new(mut state: impl Behavior) -> Self {
        let id = state.host().node.instance_id();
        let handle = Handle(share(state));
        lock(&HANDLES).insert(id, handle.clone());
        Self(handle, id)
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        lock(&HANDLES).remove(&self.1);
    }
}

/// Runs `work` on the state of `this`, and then emits the signals that it has left.
pub fn act<S: Behavior, R>(this: Gd<impl Inherits<Node>>, work: impl FnOnce(&mut S) -> R) -> R {
    Handle::of(this).expect("the class has a handle").act(work)
}

impl Handle {
    /// That of one of the addon's nodes.
    pub fn of(node: Gd<impl Inherits<Node>>) -> Option<Self> {
        Self::by_id(node.instance_id_unchecked())
    }

    fn by_id(id: InstanceId) -> Option<Self> {
        lock(&HANDLES).get(&id).cloned()
    }

    pub fn act<S: Behavior, R>(&self, work: impl FnOnce(&mut S) -> R) -> R {
        self.act_dyn(|state| work(downcast(state)))
    }

    pub fn act_dyn<R>(&self, work: impl FnOnce(&mut dyn Behavior) -> R) -> R {
        let mut state = self.borrow();
        let result = work(&mut *state);
        self.finish(state);
        result
    }

    /// Like [`Self::act`], for where gdext has borrowed the class or the tree may be busy: a property
    /// or a notification. Signals wait for the end of the step or frame.
    pub fn edit<S: Behavior, R>(&self, work: impl FnOnce(&mut S) -> R) -> R {
        self.edit_dyn(|state| work(downcast(state)))
    }

    /// For work that changes no callback and leaves no effect.
    pub fn peek<R>(&self, work: impl FnOnce(&mut dyn Behavior) -> R) -> R {
        work(&mut *self.borrow())
    }

    pub fn peek_as<S: Behavior, R>(&self, work: impl FnOnce(&mut S) -> R) -> R {
        self.peek(|state| work(downcast(state)))
    }

    /// Switches its callbacks after its state was changed from outside. It runs no script.
    pub fn refresh(&self) {
        self.edit_dyn(|_| ());
    }

    /// Call it for every notification.
    pub fn notify(&self, what: NodeNotification) {
        if what != NodeNotification::PHYSICS_PROCESS {
            self.edit_dyn(|state| state.follow_tree(what));
        }
    }

    pub fn configuration_warnings(&self) -> PackedStringArray {
        self.borrow().problems().iter().map(GString::from).collect()
    }

    pub fn hide_unused(&self, property: &mut PropertyInfo) {
        editor::hide_unused(property, &self.borrow().unused());
    }

    pub fn stays_in(&self, list: List) -> bool {
        self.borrow().host().stays_in(list)
    }

    fn edit_dyn<R>(&self, work: impl FnOnce(&mut dyn Behavior) -> R) -> R {
        let mut state = self.borrow();
        let result = work(&mut *state);
        state.refresh(self);
        if state.host().has_effects() {
            state.host().is_put_off = true;
            state
                .host()
                .defer(|this| this.act_dyn(|state| state.host().is_put_off = false));
        }
        result
    }

    /// A handler may call back in, and then runs the effects that are left. It may also free the node.
    fn finish<'a>(&'a self, mut state: MutexGuard<'a, dyn Behavior>) {
        state.refresh(self);
        if state.host().is_put_off {
            return;
        }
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

    fn borrow(&self) -> MutexGuard<'_, dyn Behavior> {
        match self.0.try_lock() {
            Ok(state) => state,
            Err(TryLockError::Poisoned(error)) => error.into_inner(),
            Err(TryLockError::WouldBlock) => {
                panic!("the node is busy: call it from one thread at a time")
            }
        }
    }
}

fn downcast<S: Behavior>(state: &mut dyn Behavior) -> &mut S {
    (state as &mut dyn Any)
        .downcast_mut()
        .expect("each class has one kind of state")
}

/// The default hasher would cost more than the rest of a query.
#[derive(Default)]
struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.write_u64((*byte).into()));
    }

    fn write_u64(&mut self, id: u64) {
        self.0 = (self.0 ^ id).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }

    fn finish(&self) -> u64 {
        self.0
    }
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
