//! The library's entry. It hands gdext the engine's C interface with four functions replaced.

use super::instance::{self, Method};
use godot::prelude::*;
use godot::sys::*;
use std::ffi::{CStr, c_char};
use std::mem::transmute;
use std::sync::OnceLock;
use steady_core::shared::{Lock, lock};

static LOOKUP: OnceLock<GDExtensionInterfaceGetProcAddress> = OnceLock::new();

/// The classes that extend `Node`, each with the function that frees gdext's part of an instance.
static NODE_CLASSES: Lock<Vec<(String, GDExtensionClassFreeInstance)>> = Lock::new(Vec::new());

#[unsafe(no_mangle)]
unsafe extern "C" fn steady_input_init(
    lookup: GDExtensionInterfaceGetProcAddress,
    library: GDExtensionClassLibraryPtr,
    initialization: *mut GDExtensionInitialization,
) -> GDExtensionBool {
    LOOKUP.get_or_init(|| lookup);
    // SAFETY: `look_up` answers as the engine's `lookup` does.
    unsafe { crate::steady_input_init_gdext(Some(look_up), library, initialization) }
}

/// Defines `look_up`, and for each replacement a function that gives the engine's own.
macro_rules! replace {
    ($($name:literal as $kind:ty: $engines:ident by $ours:ident,)*) => {
        unsafe extern "C" fn look_up(name: *const c_char) -> GDExtensionInterfaceFunctionPtr {
            // SAFETY: gdext passes a C string, and casts the answer back to the type of that name.
            unsafe {
                let name = CStr::from_ptr(name);
                $(if name == $name {
                    return transmute::<$kind, GDExtensionInterfaceFunctionPtr>($ours);
                })*
                of_engine(name)
            }
        }

        $(fn $engines() -> $kind {
            let function = of_engine($name).expect("Godot 4.5 has this function");
            // SAFETY: this is the type that gdextension_interface.h gives that name.
            unsafe { transmute::<unsafe extern "C" fn(), $kind>(function) }
        })*
    };
}

replace! {
    c"classdb_register_extension_class4" as GDExtensionInterfaceClassdbRegisterExtensionClass4:
        engines_register_class by register_class,
    c"classdb_register_extension_class_method" as GDExtensionInterfaceClassdbRegisterExtensionClassMethod:
        engines_register_method by register_method,
    c"object_set_instance" as GDExtensionInterfaceObjectSetInstance:
        engines_set_instance by set_instance,
    c"print_warning" as GDExtensionInterfacePrintWarning:
        engines_print_warning by print_warning,
}

fn of_engine(name: &CStr) -> GDExtensionInterfaceFunctionPtr {
    // SAFETY: the engine's lookup takes any C string.
    unsafe { LOOKUP.get().copied()??(name.as_ptr()) }
}

/// If the class extends `Node`, the function that frees gdext's part of it.
unsafe fn node_class(name: GDExtensionConstStringNamePtr) -> Option<GDExtensionClassFreeInstance> {
    // SAFETY: the caller passes a name.
    let name = unsafe { instance::text(name) };
    let classes = lock(&NODE_CLASSES);
    Some(classes.iter().find(|(known, _)| *known == name)?.1)
}

unsafe extern "C" fn register_class(
    library: GDExtensionClassLibraryPtr,
    name: GDExtensionConstStringNamePtr,
    parent: GDExtensionConstStringNamePtr,
    class: *const GDExtensionClassCreationInfo4,
) {
    // SAFETY: the arguments are gdext's. Such a class keeps none of its callbacks that take an instance.
    unsafe {
        let mut class = *class;
        if Node::class_id().to_cow_str() == instance::text(parent) {
            lock(&NODE_CLASSES).push((instance::text(name), class.free_instance_func));
            class = GDExtensionClassCreationInfo4 {
                is_exposed: class.is_exposed,
                is_runtime: class.is_runtime,
                create_instance_func: class.create_instance_func,
                free_instance_func: Some(instance::free),
                notification_func: Some(instance::notify),
                validate_property_func: Some(instance::validate_property),
                get_virtual_func: Some(instance::find_callback),
                ..std::mem::zeroed()
            };
        }
        engines_register_class()(library, name, parent, &class);
    }
}

/// A method that gdext takes for static becomes the node's, and finds that with [`super::called`].
unsafe extern "C" fn register_method(
    library: GDExtensionClassLibraryPtr,
    class: GDExtensionConstStringNamePtr,
    method: *const GDExtensionClassMethodInfo,
) {
    // SAFETY: the arguments are gdext's, and both replacements get the `Method` as their first.
    unsafe {
        let mut method = *method;
        if node_class(class).is_some() {
            method = GDExtensionClassMethodInfo {
                method_userdata: Box::into_raw(Box::new(Method(method))).cast(),
                call_func: Some(instance::call_with_variants),
                ptrcall_func: Some(instance::call_with_pointers),
                method_flags: method.method_flags & !(GDEXTENSION_METHOD_FLAG_STATIC as u32),
                ..method
            };
        }
        engines_register_method()(library, class, &method);
    }
}

unsafe extern "C" fn set_instance(
    object: GDExtensionObjectPtr,
    class: GDExtensionConstStringNamePtr,
    own: GDExtensionClassInstancePtr,
) {
    // SAFETY: the arguments are gdext's, and the class's callbacks are those that take the wrapper.
    unsafe {
        let instance = node_class(class).map_or(own, |free| instance::wrap(own, free));
        engines_set_instance()(object, class, instance);
    }
}

/// One library serves the editor and exported games, where gdext would warn of its F1 pages. Its only
/// switch for that is an environment variable.
unsafe extern "C" fn print_warning(
    text: *const c_char,
    function: *const c_char,
    file: *const c_char,
    line: i32,
    notifies_editor: GDExtensionBool,
) {
    // SAFETY: the arguments are gdext's.
    unsafe {
        let is_about_docs = CStr::from_ptr(text)
            .to_string_lossy()
            .contains("GDRUST_SUPPRESSED_WARNINGS=RegisterDocsInExport");
        if !is_about_docs {
            engines_print_warning()(text, function, file, line, notifies_editor);
        }
    }
}
