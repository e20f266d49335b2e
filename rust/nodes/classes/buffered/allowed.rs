//! The `allowed` argument: null, or any array of names or of directions.

use godot::meta::shape::GodotShape;
use godot::meta::{GodotImmutable, conv::ByValue, error::ConvertError};
use godot::prelude::*;

#[derive(Clone, Debug)]
pub enum Allowed<T> {
    All,
    Only(Vec<T>),
    /// A script's mistake.
    Unreadable,
}

impl<T> Allowed<T> {
    /// The list, if it is one.
    pub fn list(&self) -> Option<&[T]> {
        match self {
            Self::Only(list) => Some(list),
            Self::All | Self::Unreadable => None,
        }
    }

    pub fn is_readable(&self) -> bool {
        !matches!(self, Self::Unreadable)
    }
}

// SAFETY: It shares nothing that can be changed, as its elements are themselves `GodotImmutable`.
#[allow(
    unsafe_code,
    reason = "gdext has no other way to give an argument the default `null`"
)]
unsafe impl<T: GodotImmutable> GodotImmutable for Allowed<T> {}

impl<T> GodotConvert for Allowed<T> {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl<T: ToGodot> ToGodot for Allowed<T> {
    type Pass = ByValue;

    fn to_godot(&self) -> Variant {
        let array = |list: &[T]| {
            list.iter()
                .map(T::to_variant)
                .collect::<VarArray>()
                .to_variant()
        };
        self.list().map(array).unwrap_or_default()
    }
}

impl<T: FromGodot> FromGodot for Allowed<T> {
    fn try_from_godot(via: Variant) -> Result<Self, ConvertError> {
        let elements: Vec<Variant> = match via.get_type() {
            VariantType::NIL => return Ok(Self::All),
            VariantType::ARRAY => via.to::<AnyArray>().iter_shared().collect(),
            VariantType::PACKED_STRING_ARRAY => {
                let names = via.to::<PackedStringArray>();
                names.as_slice().iter().map(GString::to_variant).collect()
            }
            _ => return Ok(Self::Unreadable),
        };
        let list = elements.iter().map(|element| element.try_to_relaxed().ok());
        Ok(list
            .collect::<Option<_>>()
            .map_or(Self::Unreadable, Self::Only))
    }
}
