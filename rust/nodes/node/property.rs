//! A property that reads and writes a field of a node's state.

use super::warnings::Warnings;
use super::{Behavior, Handle};
use godot::meta::ClassId;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

/// A property of type `T` of the class whose state is `S`.
pub struct Property<S, T> {
    handle: Handle,
    get: fn(&mut S) -> T,
    set: fn(&mut S, T),
}

impl<S, T> Property<S, T> {
    pub fn new(handle: &Handle, get: fn(&mut S) -> T, set: fn(&mut S, T)) -> Self {
        let handle = handle.clone();
        Self { handle, get, set }
    }

    /// For `#[var(no_set)]`.
    pub fn read_only(handle: &Handle, get: fn(&mut S) -> T) -> Self {
        Self::new(handle, get, |_, _| ())
    }
}

impl<S, T: GodotConvert> GodotConvert for Property<S, T> {
    type Via = T::Via;

    fn godot_shape() -> GodotShape {
        T::godot_shape()
    }
}

impl<S: Behavior, T: Var + FromGodot> Var for Property<S, T> {
    type PubType = T;

    fn var_get(field: &Self) -> Self::Via {
        T::var_get(&Self::var_pub_get(field))
    }

    fn var_set(field: &mut Self, value: Self::Via) {
        Self::var_pub_set(field, T::from_godot(value));
    }

    fn var_pub_get(field: &Self) -> T {
        field.handle.edit(field.get)
    }

    fn var_pub_set(field: &mut Self, value: T) {
        field.handle.edit(|state| (field.set)(state, value));
    }
}

impl<S: Behavior, T: Export + FromGodot> Export for Property<S, T> {
    fn as_node_class() -> Option<ClassId> {
        T::as_node_class()
    }
}

/// A field that the node is configured by. `check` is one of the functions below.
macro_rules! setting {
    ($handle:ident, $($field:ident).+) => {
        setting!($handle, $($field).+, |_, _, _| true)
    };
    ($handle:ident, $($field:ident).+, $check:expr) => {
        Property::new(&$handle, |state: &mut State| state.$($field).+.to_owned(), |state, value| {
            let name = $crate::node::property::last(&[$(stringify!($field)),+]);
            if value != state.$($field).+ && $check(&mut state.host().warnings, name, &value) {
                state.$($field).+ = value;
                <dyn Behavior>::reconfigure(state);
            }
        })
    };
}
pub(crate) use setting;

/// A field that is a time, a distance or a speed.
macro_rules! amount {
    ($handle:ident, $($field:ident).+) => {
        Property::new(&$handle, |state: &mut State| state.$($field).+, |state, value| {
            if state.host().warnings.is_amount($crate::node::property::last(&[$(stringify!($field)),+]), value) {
                state.$($field).+ = value;
            }
        })
    };
}
pub(crate) use amount;

pub fn last(path: &[&'static str]) -> &'static str {
    path[path.len() - 1]
}

/// A time, a distance or a speed.
pub fn is_amount(warnings: &mut Warnings, name: &str, value: &f64) -> bool {
    warnings.is_amount(name, *value)
}

/// One of the class's constants from 0 to `LAST`.
pub fn choice<const LAST: i32>(warnings: &mut Warnings, name: &str, value: &i32) -> bool {
    warnings.require(
        (0..=LAST).contains(value),
        name,
        "one of the class's constants for it",
    )
}

/// The inspector's drop-down for [`device`].
pub const DEVICE_HINT: &str = "Any:-1,Keyboard and Mouse:-2,\
    Pad 0:0,Pad 1:1,Pad 2:2,Pad 3:3,Pad 4:4,Pad 5:5,Pad 6:6,Pad 7:7";

pub fn device(warnings: &mut Warnings, name: &str, value: &i32) -> bool {
    let wanted = "DEVICE_ANY, DEVICE_KEYBOARD_MOUSE or a pad's number";
    warnings.require(
        *value >= steady_core::action::Devices::KEYBOARD_MOUSE,
        name,
        wanted,
    )
}
