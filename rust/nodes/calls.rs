//! The engine's calls into the classes that extend `Node`.
//!
//! gdext casts a node by its class name for each call, or borrows it with a system call and then aborts
//! the game if a handler frees it. Either costs more than a script's whole callback. So gdext only
//! declares these classes and converts their arguments, and the engine calls a [`Receiver`]. Each call
//! out to the engine still has gdext's check of its object.

mod direct;
mod instance;
mod lent;
mod registration;

pub use direct::Direct;
pub use instance::{Callee, called, serve};
pub use lent::Lent;

use crate::input::Route;
use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

/// In place of `INode`'s callbacks, which are never called. The engine switches `_input`,
/// `_unhandled_input` and `_physics_process` on just before `READY`.
pub trait Receiver {
    fn hear(&self, event: &Gd<InputEvent>, route: Route);

    fn physics_process(&self, _delta: f64) {}

    fn notify(&self, _what: NodeNotification) {}
}
