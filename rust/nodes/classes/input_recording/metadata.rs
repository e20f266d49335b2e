//! Between a recording's `metadata` and JSON. The engine's own JSON would round large integers.

use super::values::{items_of, pairs_of, text_of};
use godot::meta::{conv::ByValue, error::ConvertError, shape::GodotShape};
use godot::prelude::*;
use godot::register::property::SimpleVar;
use steady_core::recording::{DEEPEST, Json, Metadata};

/// The property's value. Unlike gdext's own `Dictionary`, it also takes a typed one, as a copy.
#[derive(Clone, Debug)]
pub struct Notes(pub VarDictionary);

impl GodotConvert for Notes {
    type Via = AnyDictionary;

    fn godot_shape() -> GodotShape {
        VarDictionary::godot_shape()
    }
}

impl ToGodot for Notes {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyDictionary {
        self.0.clone().upcast_any_dictionary()
    }
}

impl FromGodot for Notes {
    fn try_from_godot(via: AnyDictionary) -> Result<Self, ConvertError> {
        let copy = |_| via.iter_shared().collect();
        Ok(Self(via.to_variant().try_to().unwrap_or_else(copy)))
    }
}

impl SimpleVar for Notes {}

/// The entries that are JSON, and the keys of those that are not.
pub fn to_json(metadata: &VarDictionary) -> (Metadata, Vec<String>) {
    let (mut kept, mut left_out) = (Metadata::new(), Vec::new());
    for (key, value) in metadata.iter_shared() {
        match text_of(&key).zip(convert(&value, 0)) {
            Some((key, value)) => drop(kept.insert(key, value)),
            None => left_out.push(key.stringify().to_string()),
        }
    }
    (kept, left_out)
}

pub fn from_json(metadata: &Metadata) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    for (key, value) in metadata {
        dictionary.set(&key.to_variant(), &restore(value));
    }
    dictionary
}

fn convert(variant: &Variant, depth: usize) -> Option<Json> {
    let nested = |item: Variant| convert(&item, depth + 1);
    match variant.get_type() {
        _ if depth > DEEPEST => None,
        VariantType::NIL => Some(Json::Null),
        VariantType::BOOL => Some(variant.to::<bool>().into()),
        VariantType::INT => Some(variant.to::<i64>().into()),
        VariantType::FLOAT => Some(variant.to::<f64>())
            .filter(|number| number.is_finite())
            .map(Json::from),
        VariantType::DICTIONARY => {
            let mut fields = Metadata::new();
            for (key, value) in pairs_of(variant)? {
                fields.insert(text_of(&key)?, nested(value)?);
            }
            Some(Json::Object(fields))
        }
        _ => match text_of(variant) {
            Some(text) => Some(text.into()),
            None => items_of(variant)?
                .map(nested)
                .collect::<Option<_>>()
                .map(Json::Array),
        },
    }
}

fn restore(json: &Json) -> Variant {
    match json {
        Json::Null => Variant::nil(),
        Json::Bool(flag) => flag.to_variant(),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => whole.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Json::String(text) => text.to_variant(),
        Json::Array(items) => items.iter().map(restore).collect::<VarArray>().to_variant(),
        Json::Object(fields) => from_json(fields).to_variant(),
    }
}
