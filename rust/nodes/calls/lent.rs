//! An event that its sender keeps alive, as any of its classes.
//!
//! A `Gd` of its own would count a reference twice and compare class names as text, for each cast.

use super::Direct;
use godot::meta::GodotType;
use godot::obj::{Bounds, bounds::DeclEngine};
use godot::prelude::*;
use godot::sys::{GDExtensionObjectPtr, GodotFfi, interface_fn};
use std::ffi::c_void;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::sync::OnceLock;

pub struct Lent<'a, T: GodotClass>(ManuallyDrop<Gd<T>>, PhantomData<&'a T>);

impl<'a, T: EventClass> Lent<'a, T> {
    /// `object`, if it is a `T`.
    pub fn of(object: &'a Gd<impl Inherits<RefCounted>>) -> Option<Self> {
        // SAFETY: `object` holds a reference.
        unsafe { Self::checked(object.obj_sys()) }
    }

    /// What `variant` holds, if that is a `T`.
    pub fn in_variant(variant: &'a Variant) -> Option<Self> {
        let id = variant.object_id_unchecked()?.to_i64() as u64;
        // SAFETY: the engine gives null for what is gone, and a variant holds a reference to a `T`.
        unsafe { Self::checked(interface_fn!(object_get_instance_from_id)(id)) }
    }

    pub fn as_gd(&self) -> &Gd<T> {
        &self.0
    }

    /// `object` must be null, or a `T` that lives for `'a`.
    #[inline]
    pub(super) unsafe fn new(object: GDExtensionObjectPtr) -> Option<Self> {
        // SAFETY: this counts no reference, and the result is never dropped.
        let object = Option::<Gd<T>>::from_ffi(unsafe { GodotFfi::new_from_sys(object.cast()) });
        Some(Self(ManuallyDrop::new(object?), PhantomData))
    }

    /// `object` must be null or alive, and live for `'a` if it is a `T`.
    unsafe fn checked(object: GDExtensionObjectPtr) -> Option<Self> {
        // SAFETY: the cast gives null for null, and for any other class.
        unsafe { Self::new(interface_fn!(object_cast_to)(object, T::tag())) }
    }
}

/// A class that events are cast to.
pub trait EventClass: Inherits<RefCounted> {
    /// What the engine's casts know it by.
    fn tag() -> *mut c_void;
}

macro_rules! event_classes {
    ($($class:ident),*) => {$(
        impl EventClass for godot::classes::$class {
            fn tag() -> *mut c_void {
                static TAG: OnceLock<usize> = OnceLock::new();
                // SAFETY: the engine takes any name.
                let find = || unsafe { interface_fn!(classdb_get_class_tag)(Self::class_id().string_sys()) };
                *TAG.get_or_init(|| find() as usize) as *mut c_void
            }
        }
    )*};
}

event_classes!(
    InputEvent,
    InputEventAction,
    InputEventJoypadButton,
    InputEventJoypadMotion,
    InputEventKey,
    InputEventMouseButton,
    InputEventMouseMotion,
    InputEventScreenDrag,
    InputEventScreenTouch
);

impl<T: GodotClass + Bounds<Declarer = DeclEngine>> Deref for Lent<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.direct()
    }
}
