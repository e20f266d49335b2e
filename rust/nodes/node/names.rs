//! An `Array[StringName]` property that takes any array of text, such as a plain literal.

use super::warnings::Warnings;
use super::{Behavior, act_on};
use crate::game::{alive, in_editor};
use godot::init::is_main_thread;
use godot::meta::shape::GodotShape;
use godot::meta::{Element, conv::ByValue, error::ConvertError};
use godot::prelude::*;
use godot::register::property::{Export, SimpleVar};
use std::cell::RefCell;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, Weak};
use steady_core::shared::{Shared, lock, share};

/// The inspector's hint: an array of StringName (21), each with the Input Map's drop-down (43).
pub const HINT: &str = "21/43:loose_mode";

/// The property's value as scripts see it. It also serves arrays of other kinds of text.
#[derive(Clone, Debug)]
pub struct AnyNames<T = StringName>(pub AnyArray, PhantomData<T>);

impl<T: Element> From<Array<T>> for AnyNames<T> {
    fn from(array: Array<T>) -> Self {
        Self(array.upcast_any_array(), PhantomData)
    }
}

impl<T: Element> GodotConvert for AnyNames<T> {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Array::<T>::godot_shape()
    }
}

impl<T: Element> ToGodot for AnyNames<T> {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyArray {
        self.0.clone()
    }
}

impl<T: Element> FromGodot for AnyNames<T> {
    fn try_from_godot(via: AnyArray) -> Result<Self, ConvertError> {
        Ok(Self(via, PhantomData))
    }
}

impl<T: Element + Clone> SimpleVar for AnyNames<T> {}
impl<T: Element + Clone> Export for AnyNames<T> {}

/// The property's storage. Scripts get the array itself, so `append` works as on any other array.
pub struct Names(Shared<NameArray>);

struct NameArray {
    array: Array<StringName>,
    /// The array's hash when it was last looked at.
    seen: u32,
    /// The property's node, once a script has got the array.
    node: Option<Gd<Node>>,
}

thread_local! {
    /// The arrays that scripts have got, and so may change without a call of any node.
    static HANDED_OUT: RefCell<Vec<Weak<Mutex<NameArray>>>> = RefCell::default();
}

impl Names {
    pub fn new(names: &[&str]) -> Self {
        let array: Array<_> = names.iter().map(|name| StringName::from(*name)).collect();
        Self(share(NameArray {
            seen: array.hash_u32(),
            array,
            node: None,
        }))
    }

    /// For the getter of that node's property.
    pub fn get(&self, node: &Gd<Node>) -> AnyNames {
        let mut names = lock(&self.0);
        if names.node.is_none() && is_main_thread() && !in_editor() {
            names.node = Some(node.clone());
            HANDED_OUT.with_borrow_mut(|all| all.push(Arc::downgrade(&self.0)));
        }
        names.array.clone().into()
    }

    pub fn set(&mut self, warnings: &Warnings, property: &str, names: AnyNames) {
        let names = names.0.iter_shared().map(|name| name.try_to_relaxed().ok());
        if let Some(array) = warnings.given(names.collect(), property, "an array of action names") {
            lock(&self.0).array = array;
        }
    }

    /// Whether the array has changed since this was last asked.
    pub fn has_changed(&self) -> bool {
        let mut names = lock(&self.0);
        let hash = names.array.hash_u32();
        std::mem::replace(&mut names.seen, hash) != hash
    }

    pub fn to_vec(&self) -> Vec<StringName> {
        lock(&self.0).array.iter_shared().collect()
    }
}

/// Configures each node anew whose array a script has changed in place. No node may be borrowed.
pub fn follow_edits() {
    let handed_out: Vec<_> = HANDED_OUT.with_borrow_mut(|all| {
        all.retain(|names| names.strong_count() > 0);
        all.iter().filter_map(Weak::upgrade).map(Names).collect()
    });
    for names in handed_out.into_iter().filter(Names::has_changed) {
        let node = alive(&lock(&names.0).node).cloned();
        if let Some(node) = node {
            act_on(&node, Behavior::reconfigure);
        }
    }
}
