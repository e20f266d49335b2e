//! What the engine holds for each such node, and the C functions that it calls with that.
//!
//! The engine passes each function an [`Instance`] from [`wrap`] that it has not freed, and the
//! arguments that gdextension_interface.h describes. Every `unsafe` here rests on that.

use super::{Lent, Receiver};
use crate::input::Route;
use crate::node::handle::{Handle, Owner};
use godot::classes::InputEvent;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use godot::sys::*;
use std::cell::Cell;
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{null, null_mut};

/// What gets the calls into a node.
pub enum Callee {
    /// It has methods and an inspector too.
    Public(Owner),
    Hidden(Box<dyn Receiver>),
}

struct Instance {
    callee: Callee,
    /// gdext's own instance, which has the properties.
    own: GDExtensionClassInstancePtr,
    free_own: GDExtensionClassFreeInstance,
}

impl Instance {
    fn handle(&self) -> Option<&Handle> {
        match &self.callee {
            Callee::Public(owner) => Some(&owner.0),
            Callee::Hidden(_) => None,
        }
    }
}

/// A method as gdext declared it.
pub struct Method(pub GDExtensionClassMethodInfo);

thread_local! {
    /// From a class's `init` until gdext hands the engine its instance.
    static NEXT: Cell<Option<ManuallyDrop<Callee>>> = const { Cell::new(None) };
    /// The node whose method is beginning.
    static CALLED: Cell<*const Instance> = const { Cell::new(null()) };
}

/// Call it in `init`: `callee` is for the node that is being made.
pub fn serve(callee: Callee) {
    NEXT.set(Some(ManuallyDrop::new(callee)));
}

/// Lends the handle of the node whose method this is. A method may ask once, before it does anything else.
#[inline]
pub fn called<R>(work: impl FnOnce(&Handle) -> R) -> R {
    // SAFETY: it is set only while the engine calls that instance.
    let instance = unsafe { CALLED.replace(null()).as_ref() };
    let handle = instance.and_then(Instance::handle);
    work(handle.expect("a method asks for its node once"))
}

pub fn wrap(
    own: GDExtensionClassInstancePtr,
    free_own: GDExtensionClassFreeInstance,
) -> GDExtensionClassInstancePtr {
    let callee = ManuallyDrop::into_inner(NEXT.take().expect("init calls serve()"));
    Box::into_raw(Box::new(Instance {
        callee,
        own,
        free_own,
    }))
    .cast()
}

pub unsafe extern "C" fn free(_class: *mut c_void, instance: GDExtensionClassInstancePtr) {
    let instance = unsafe { Box::from_raw(instance.cast::<Instance>()) };
    if let Some(free_own) = instance.free_own {
        unsafe { free_own(null_mut(), instance.own) };
    }
    // A script that the engine called for it has freed it, and its own call is still under way.
    if instance.handle().is_some_and(Handle::is_in_use) {
        std::mem::forget(instance);
    }
}

pub unsafe extern "C" fn call_with_pointers(
    method: *mut c_void,
    instance: GDExtensionClassInstancePtr,
    arguments: *const GDExtensionConstTypePtr,
    result: GDExtensionTypePtr,
) {
    unsafe {
        if let Some(call) = (*method.cast::<Method>()).0.ptrcall_func {
            as_called(instance, |own| call(null_mut(), own, arguments, result));
        }
    }
}

pub unsafe extern "C" fn call_with_variants(
    method: *mut c_void,
    instance: GDExtensionClassInstancePtr,
    arguments: *const GDExtensionConstVariantPtr,
    count: GDExtensionInt,
    result: GDExtensionVariantPtr,
    error: *mut GDExtensionCallError,
) {
    unsafe {
        if let Some(call) = (*method.cast::<Method>()).0.call_func {
            as_called(instance, |own| {
                call(null_mut(), own, arguments, count, result, error)
            });
        }
    }
}

pub unsafe extern "C" fn notify(
    instance: GDExtensionClassInstancePtr,
    what: i32,
    _is_reversed: GDExtensionBool,
) {
    unsafe { receive(instance, |receiver| receiver.notify(what.into())) };
}

pub unsafe extern "C" fn validate_property(
    instance: GDExtensionClassInstancePtr,
    property: *mut GDExtensionPropertyInfo,
) -> GDExtensionBool {
    unsafe {
        let name = text((*property).name);
        inspect(instance, |handle| {
            if handle.is_unused(&name) {
                (*property).usage = PropertyUsageFlags::NO_EDITOR.ord() as u32;
            }
        });
    }
    true.into()
}

pub unsafe extern "C" fn find_callback(
    _class: *mut c_void,
    name: GDExtensionConstStringNamePtr,
    _hash: u32,
) -> GDExtensionClassCallVirtual {
    Some(match unsafe { text(name) }.as_str() {
        "_input" => hear::<{ Route::Input as u8 }>,
        "_unhandled_input" => hear::<{ Route::UnhandledInput as u8 }>,
        "_physics_process" => physics_process,
        "_get_configuration_warnings" => configuration_warnings,
        _ => return None,
    })
}

pub unsafe fn text(name: GDExtensionConstStringNamePtr) -> String {
    unsafe { StringName::new_from_sys(name.cast()) }.to_string()
}

unsafe extern "C" fn hear<const ROUTE: u8>(
    instance: GDExtensionClassInstancePtr,
    arguments: *const GDExtensionConstTypePtr,
    _result: GDExtensionTypePtr,
) {
    let route = [Route::Input, Route::UnhandledInput][usize::from(ROUTE)];
    unsafe {
        let event = interface_fn!(ref_get_object)((*arguments).cast());
        if let Some(event) = Lent::<InputEvent>::new(event) {
            receive(instance, |receiver| receiver.hear(event.as_gd(), route));
        }
    }
}

unsafe extern "C" fn physics_process(
    instance: GDExtensionClassInstancePtr,
    arguments: *const GDExtensionConstTypePtr,
    _result: GDExtensionTypePtr,
) {
    unsafe {
        let delta = *(*arguments).cast::<f64>();
        receive(instance, |receiver| receiver.physics_process(delta));
    }
}

unsafe extern "C" fn configuration_warnings(
    instance: GDExtensionClassInstancePtr,
    _arguments: *const GDExtensionConstTypePtr,
    result: GDExtensionTypePtr,
) {
    unsafe {
        inspect(instance, |handle| {
            handle
                .warnings()
                .move_return_ptr(result, PtrcallType::Virtual)
        });
    }
}

/// Runs gdext's code for a method, which catches its own panics.
#[inline]
unsafe fn as_called(
    instance: GDExtensionClassInstancePtr,
    call: impl FnOnce(GDExtensionClassInstancePtr),
) {
    let instance = instance.cast::<Instance>().cast_const();
    CALLED.with(|called| {
        called.set(instance);
        call(unsafe { (*instance).own });
        called.set(null());
    });
}

#[inline]
unsafe fn receive(instance: GDExtensionClassInstancePtr, work: impl FnOnce(&dyn Receiver)) {
    go_on_after_panic(|| match unsafe { &(*instance.cast::<Instance>()).callee } {
        Callee::Public(owner) => work(owner),
        Callee::Hidden(receiver) => work(&**receiver),
    });
}

unsafe fn inspect(instance: GDExtensionClassInstancePtr, work: impl FnOnce(&Handle)) {
    if let Some(handle) = unsafe { &*instance.cast::<Instance>() }.handle() {
        go_on_after_panic(|| work(handle));
    }
}

/// gdext's hook has logged it.
#[inline]
fn go_on_after_panic(work: impl FnOnce()) {
    _ = catch_unwind(AssertUnwindSafe(work));
}
