//! State with several owners. A scene may be made on one thread and run on another.

use std::sync::Arc;

/// Only a script's mistake makes a thread wait for one. So it spins, which saves an atomic
/// operation in each use, and it outlasts a panic as the game does.
pub type Lock<T> = spin::mutex::SpinMutex<T>;

/// Holds a [`Lock`].
pub type Guard<'a, T> = spin::mutex::SpinMutexGuard<'a, T>;

/// A value with several owners.
pub type Shared<T> = Arc<Lock<T>>;

/// Makes one.
pub fn share<T>(value: T) -> Shared<T> {
    Arc::new(Lock::new(value))
}

/// Waits for the value.
#[inline]
pub fn lock<T>(shared: &Lock<T>) -> Guard<'_, T> {
    shared.lock()
}
