//! Between the engine's values and a recording's watched ones.

use godot::prelude::*;
use steady_core::recording::{DEEPEST, MOST_ITEMS, WatchedValue};

/// What `variant` holds, or [`WatchedValue::Unstorable`].
pub fn store(variant: &Variant) -> WatchedValue {
    let mut room = MOST_ITEMS + 1;
    convert(variant, 0, &mut room).unwrap_or(WatchedValue::Unstorable)
}

fn convert(variant: &Variant, depth: usize, room: &mut usize) -> Option<WatchedValue> {
    *room = room.checked_sub(1).filter(|_| depth <= DEEPEST)?;
    let mut nested = |item: Variant| convert(&item, depth + 1, room);
    let reals = |name, parts: &[&[f32]]| row(name, parts.concat().into_iter().map(f64::from));
    let ints = |name, parts: &[&[i32]]| row(name, parts.concat().into_iter().map(f64::from));
    match variant.get_type() {
        VariantType::NIL => Some(WatchedValue::Null),
        VariantType::BOOL => Some(WatchedValue::Bool(variant.to())),
        VariantType::INT => Some(WatchedValue::Int(variant.to())),
        VariantType::FLOAT => Some(WatchedValue::Float(variant.to())),
        VariantType::OBJECT => (!variant.booleanize()).then_some(WatchedValue::Null),
        VariantType::VECTOR2 => reals("Vector2", &[&variant.to::<Vector2>().to_array()]),
        VariantType::VECTOR3 => reals("Vector3", &[&variant.to::<Vector3>().to_array()]),
        VariantType::VECTOR4 => reals("Vector4", &[&variant.to::<Vector4>().to_array()]),
        VariantType::VECTOR2I => ints("Vector2i", &[&variant.to::<Vector2i>().to_array()]),
        VariantType::VECTOR3I => ints("Vector3i", &[&variant.to::<Vector3i>().to_array()]),
        VariantType::VECTOR4I => ints("Vector4i", &[&variant.to::<Vector4i>().to_array()]),
        VariantType::RECT2 => {
            let Rect2 { position, size } = variant.to();
            reals("Rect2", &[&position.to_array(), &size.to_array()])
        }
        VariantType::RECT2I => {
            let Rect2i { position, size } = variant.to();
            ints("Rect2i", &[&position.to_array(), &size.to_array()])
        }
        VariantType::COLOR => {
            let Color { r, g, b, a } = variant.to();
            reals("Color", &[&[r, g, b, a]])
        }
        VariantType::QUATERNION => {
            let Quaternion { x, y, z, w } = variant.to();
            reals("Quaternion", &[&[x, y, z, w]])
        }
        VariantType::PLANE => {
            let Plane { normal, d } = variant.to();
            reals("Plane", &[&normal.to_array(), &[d]])
        }
        VariantType::AABB => {
            let Aabb { position, size } = variant.to();
            reals("AABB", &[&position.to_array(), &size.to_array()])
        }
        VariantType::TRANSFORM2D => {
            let Transform2D { a, b, origin } = variant.to();
            reals(
                "Transform2D",
                &[&a.to_array(), &b.to_array(), &origin.to_array()],
            )
        }
        VariantType::BASIS => reals("Basis", &[rows_of(variant.to()).as_flattened()]),
        VariantType::TRANSFORM3D => {
            let Transform3D { basis, origin } = variant.to();
            reals(
                "Transform3D",
                &[rows_of(basis).as_flattened(), &origin.to_array()],
            )
        }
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
        WatchedValue::Row(shape, numbers) => restore_row(shape.name, numbers),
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

fn restore_row(name: &str, numbers: &[f64]) -> Variant {
    let (real, int) = (
        |at: usize| numbers[at] as f32,
        |at: usize| numbers[at] as i32,
    );
    let two = |at| Vector2::new(real(at), real(at + 1));
    let two_ints = |at| Vector2i::new(int(at), int(at + 1));
    let three = |at| Vector3::new(real(at), real(at + 1), real(at + 2));
    let basis = || Basis::from_rows(three(0), three(3), three(6));
    match name {
        "Vector2" => two(0).to_variant(),
        "Vector3" => three(0).to_variant(),
        "Vector4" => Vector4::new(real(0), real(1), real(2), real(3)).to_variant(),
        "Vector2i" => two_ints(0).to_variant(),
        "Vector3i" => Vector3i::new(int(0), int(1), int(2)).to_variant(),
        "Vector4i" => Vector4i::new(int(0), int(1), int(2), int(3)).to_variant(),
        "Rect2" => Rect2::new(two(0), two(2)).to_variant(),
        "Rect2i" => Rect2i::new(two_ints(0), two_ints(2)).to_variant(),
        "Color" => Color::from_rgba(real(0), real(1), real(2), real(3)).to_variant(),
        "Quaternion" => Quaternion::new(real(0), real(1), real(2), real(3)).to_variant(),
        "Plane" => Plane {
            normal: three(0),
            d: real(3),
        }
        .to_variant(),
        "AABB" => Aabb::new(three(0), three(3)).to_variant(),
        "Transform2D" => Transform2D::from_cols(two(0), two(2), two(4)).to_variant(),
        "Basis" => basis().to_variant(),
        _ => Transform3D::new(basis(), three(9)).to_variant(),
    }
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

fn row(name: &str, numbers: impl Iterator<Item = f64>) -> Option<WatchedValue> {
    WatchedValue::row(name, &numbers.collect::<Vec<_>>())
}

fn rows_of(basis: Basis) -> [[f32; 3]; 3] {
    basis.rows.map(|row| row.to_array())
}
