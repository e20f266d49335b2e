//! The `allowed` argument: null, or any array of names.

use godot::meta::shape::GodotShape;
use godot::meta::{GodotImmutable, conv::ByValue, error::ConvertError};
use godot::prelude::*;

#[derive(Clone, Debug)]
pub enum Allowed {
    All,
    Only(Vec<StringName>),
    /// A script's mistake.
    Unreadable,
}

impl Allowed {
    /// The names, if it is a list.
    pub fn names(&self) -> Option<Vec<String>> {
        match self {
            Self::Only(names) => Some(names.iter().map(StringName::to_string).collect()),
            Self::All | Self::Unreadable => None,
        }
    }
}

// SAFETY: It shares nothing that can be changed, and `StringName` is itself `GodotImmutable`.
#[allow(
    unsafe_code,
    reason = "gdext has no other way to give an argument the default `null`"
)]
unsafe impl GodotImmutable for Allowed {}

impl GodotConvert for Allowed {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl ToGodot for Allowed {
    type Pass = ByValue;

    fn to_godot(&self) -> Variant {
        match self {
            Self::Only(names) => Array::from_iter(names.iter().cloned()).to_variant(),
            Self::All | Self::Unreadable => Variant::nil(),
        }
    }
}

impl FromGodot for Allowed {
    fn try_from_godot(via: Variant) -> Result<Self, ConvertError> {
        let names = match via.get_type() {
            VariantType::NIL => return Ok(Self::All),
            VariantType::PACKED_STRING_ARRAY => Some(
                via.to::<PackedStringArray>()
                    .as_slice()
                    .iter()
                    .map(StringName::from)
                    .collect(),
            ),
            VariantType::ARRAY => via
                .to::<AnyArray>()
                .iter_shared()
                .map(|name| name.try_to_relaxed().ok())
                .collect(),
            _ => None,
        };
        Ok(names.map_or(Self::Unreadable, Self::Only))
    }
}
