//! An `Array[StringName]` property that takes any array of text, such as a plain literal.

use super::warnings::Warnings;
use godot::meta::shape::GodotShape;
use godot::meta::{Element, conv::ByValue, error::ConvertError};
use godot::prelude::*;
use godot::register::property::{Export, SimpleVar};
use std::marker::PhantomData;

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
pub struct Names {
    array: Array<StringName>,
    seen: u32,
}

impl Names {
    pub fn new(names: &[&str]) -> Self {
        let array: Array<_> = names.iter().map(|name| StringName::from(*name)).collect();
        let seen = array.hash_u32();
        Self { array, seen }
    }

    pub fn get(&self) -> AnyNames {
        self.array.clone().into()
    }

    pub fn set(&mut self, warnings: &mut Warnings, property: &str, names: AnyNames) {
        let names = names.0.iter_shared().map(|name| name.try_to_relaxed().ok());
        let names: Option<Array<StringName>> = names.collect();
        warnings.require(names.is_some(), property, "an array of action names");
        self.array = names.unwrap_or_else(|| self.array.clone());
    }

    /// Whether the array has changed since this was last asked.
    pub fn has_changed(&mut self) -> bool {
        let hash = self.array.hash_u32();
        std::mem::replace(&mut self.seen, hash) != hash
    }

    pub fn to_vec(&self) -> Vec<StringName> {
        self.array.iter_shared().collect()
    }
}
