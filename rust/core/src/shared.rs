//! State with several owners. A scene may be made on one thread and run on another, so it has a mutex.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A value with several owners.
pub type Shared<T> = Arc<Mutex<T>>;

/// Wraps `value` so that it can have several owners.
pub fn share<T>(value: T) -> Shared<T> {
    Arc::new(Mutex::new(value))
}

/// Locks the value, even after a panic: Godot logs a panic, and the game goes on.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
