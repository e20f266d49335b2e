//! State with several owners. A scene may be made on one thread and run on another.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A value with several owners.
pub type Shared<T> = Arc<Mutex<T>>;

/// Makes one.
pub fn share<T>(value: T) -> Shared<T> {
    Arc::new(Mutex::new(value))
}

/// After a panic the game goes on, and so does the value.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
