//! Calling the engine with one check of the object in place of two.

use godot::obj::{Bounds, bounds::DeclEngine};
use godot::prelude::*;

/// For hot paths. `Gd`'s `Deref` checks that the object is alive, and then each method does so again.
pub trait Direct<T> {
    fn direct(&self) -> &T;
}

impl<T: GodotClass + Bounds<Declarer = DeclEngine>> Direct<T> for Gd<T> {
    #[inline]
    fn direct(&self) -> &T {
        const { assert!(size_of::<T>() == size_of::<Self>()) };
        // SAFETY: it is the cast that `Deref` makes: gdext lays an engine class out as its `Gd`.
        unsafe { &*std::ptr::from_ref(self).cast() }
    }
}
