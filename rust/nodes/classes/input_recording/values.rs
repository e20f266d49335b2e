//! Between the engine's values and a recording's watched ones.

use godot::global::{bytes_to_var, type_string, var_to_bytes};
use godot::prelude::*;
use std::ops::RangeInclusive;
use steady_core::recording::{DEEPEST, MOST_ITEMS, RowShape, WatchedValue};

/// The engine's types from Vector2 to Color. It encodes each as its type and then its numbers, in 4 bytes each.
const ROW_TYPES: RangeInclusive<i32> = VariantType::VECTOR2.ord..=VariantType::COLOR.ord;

/// What `variant` holds, or [`WatchedValue::Unstorable`].
pub fn store(variant: &Variant) -> WatchedValue {
    let mut room = MOST_ITEMS + 1;
    convert(variant, 0, &mut room).unwrap_or(WatchedValue::Unstorable)
}

fn convert(variant: &Variant, depth: usize, room: &mut usize) -> Option<WatchedValue> {
    *room = room.checked_sub(1).filter(|_| depth <= DEEPEST)?;
    let mut nested = |item: Variant| convert(&item, depth + 1, room);
    match variant.get_type() {
        VariantType::NIL => Some(WatchedValue::Null),
        VariantType::BOOL => Some(WatchedValue::Bool(variant.to())),
        VariantType::INT => Some(WatchedValue::Int(variant.to())),
        VariantType::FLOAT => Some(WatchedValue::Float(variant.to())),
        VariantType::OBJECT => (!variant.booleanize()).then_some(WatchedValue::Null),
        kind if ROW_TYPES.contains(&kind.ord) => store_row(variant),
        _ => {
            if let Some(text) = text_of(variant) {
                Some(WatchedValue::Text(text.into()))
            } else if let Some(pairs) = pairs_of(variant) {
                let items = pairs.flat_map(|(key, value)| [key, value]);
                Some(WatchedValue::Pairs(
                    items.map(&mut nested).collect::<Option<_>>()?,
                ))
            } else {
                Some(WatchedValue::List(
                    items_of(variant)?.map(nested).collect::<Option<_>>()?,
                ))
            }
        }
    }
}

/// The engine's form of `value`. What is no data gives `null`.
pub fn restore(value: &WatchedValue) -> Variant {
    match value {
        WatchedValue::Missing | WatchedValue::Unstorable | WatchedValue::Null => Variant::nil(),
        WatchedValue::Bool(flag) => flag.to_variant(),
        WatchedValue::Int(whole) => whole.to_variant(),
        WatchedValue::Float(number) => number.to_variant(),
        WatchedValue::Text(text) => text.to_string().to_variant(),
        WatchedValue::Row(shape, numbers) => restore_row(shape, numbers),
        WatchedValue::List(items) => items.iter().map(restore).collect::<VarArray>().to_variant(),
        WatchedValue::Pairs(items) => {
            let mut dictionary = VarDictionary::new();
            for pair in items.chunks_exact(2) {
                dictionary.set(&restore(&pair[0]), &restore(&pair[1]));
            }
            dictionary.to_variant()
        }
    }
}

fn store_row(variant: &Variant) -> Option<WatchedValue> {
    let shape = RowShape::named(&type_string(variant.get_type().ord.into()).to_string())?;
    let bytes = var_to_bytes(variant);
    let words = bytes.as_slice().as_chunks().0.iter().skip(1);
    let number = |word: &[u8; 4]| {
        if shape.is_whole() {
            i32::from_le_bytes(*word).into()
        } else {
            f32::from_le_bytes(*word).into()
        }
    };
    WatchedValue::row(shape.name, &words.map(number).collect::<Vec<f64>>())
}

/// The type is one of [`ROW_TYPES`] whatever a file says, so the engine decodes no object.
fn restore_row(shape: &RowShape, numbers: &[f64]) -> Variant {
    let kind = ROW_TYPES
        .into_iter()
        .find(|kind| type_string((*kind).into()) == shape.name);
    let word = |number: &f64| {
        if shape.is_whole() {
            (*number as i32).to_le_bytes()
        } else {
            (*number as f32).to_le_bytes()
        }
    };
    let header = kind.unwrap_or_default().to_le_bytes();
    bytes_to_var(
        &header
            .into_iter()
            .chain(numbers.iter().flat_map(word))
            .collect(),
    )
}

/// The text of a String, a StringName or a NodePath.
pub fn text_of(variant: &Variant) -> Option<String> {
    let texts = [
        VariantType::STRING,
        VariantType::STRING_NAME,
        VariantType::NODE_PATH,
    ];
    texts
        .contains(&variant.get_type())
        .then(|| variant.stringify().to_string())
}

/// The items of an array, be it typed or packed.
pub fn items_of(variant: &Variant) -> Option<impl Iterator<Item = Variant>> {
    let is_array = variant.get_type().ord() >= VariantType::ARRAY.ord();
    let length: i64 = is_array.then(|| variant.call("size", &[]))?.to();
    Some((0..length).map(|index| variant.call("get", &[index.to_variant()])))
}

/// The keys and values of a dictionary, be it typed or not.
pub fn pairs_of(variant: &Variant) -> Option<impl Iterator<Item = (Variant, Variant)>> {
    let dictionary = variant.try_to::<AnyDictionary>().ok()?;
    Some(dictionary.iter_shared().collect::<Vec<_>>().into_iter())
}
