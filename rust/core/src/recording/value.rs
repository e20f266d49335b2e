//! The value of a watched property. It is plain data: no text of it is ever handed to the engine's parser.

mod reading;

use serde::{Serialize, Serializer};
use std::sync::Arc;

/// How many items a watched value may have, nested ones included.
pub const MOST_ITEMS: usize = 1000;
/// How deep they may be nested. It is well within what the file's parser takes.
pub const DEEPEST: usize = 32;

/// An engine type that is a fixed row of numbers.
#[derive(Debug, PartialEq)]
pub struct RowShape {
    /// The engine's name for it. Those of whole numbers end in `i`.
    pub name: &'static str,
    length: usize,
}

const fn shape(name: &'static str, length: usize) -> RowShape {
    RowShape { name, length }
}

static SHAPES: [RowShape; 15] = [
    shape("Vector2", 2),
    shape("Vector3", 3),
    shape("Vector4", 4),
    shape("Vector2i", 2),
    shape("Vector3i", 3),
    shape("Vector4i", 4),
    shape("Rect2", 4),
    shape("Rect2i", 4),
    shape("Color", 4),
    shape("Quaternion", 4),
    shape("Plane", 4),
    shape("AABB", 6),
    shape("Transform2D", 6),
    shape("Basis", 9),
    shape("Transform3D", 12),
];

/// What a watched property held after a step. Equality is exact, but `3` is `3.0` and NaN is NaN.
#[derive(Clone, Debug)]
pub enum WatchedValue {
    /// There was no such node or property.
    Missing,
    /// It held something that is no data, such as an object.
    Unstorable,
    /// `null`.
    Null,
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i64),
    /// A `float`.
    Float(f64),
    /// A string of any kind.
    Text(Arc<str>),
    /// A vector, a colour, a transform or the like. [`WatchedValue::row`] makes one.
    Row(&'static RowShape, Arc<[f64]>),
    /// An array of any kind.
    List(Arc<[WatchedValue]>),
    /// A dictionary's keys and values, by turns. Their order makes no difference.
    Pairs(Arc<[WatchedValue]>),
}

impl WatchedValue {
    /// The engine's type `name`, if it is a row of that many numbers.
    pub fn row(name: &str, numbers: &[f64]) -> Option<Self> {
        let shape = RowShape::named(name).filter(|shape| shape.length == numbers.len())?;
        let narrow = |number: &f64| {
            if shape.is_whole() {
                f64::from(*number as i32)
            } else {
                f64::from(*number as f32)
            }
        };
        Some(Self::Row(shape, numbers.iter().map(narrow).collect()))
    }

    /// Whether there was something to store.
    pub fn is_data(&self) -> bool {
        !matches!(self, Self::Missing | Self::Unstorable)
    }

    /// Whether the game's value `got` is this one. Its floats may be off by `tolerance`, or by that share
    /// of their size.
    pub fn is_near(&self, got: &Self, tolerance: f64) -> bool {
        let is_near = |a: f64, b: f64| {
            let gap = (a - b).abs();
            let is_within = gap.is_finite() && gap <= tolerance * a.abs().max(b.abs()).max(1.0);
            is_within || a == b || (a.is_nan() && b.is_nan())
        };
        let are_near = |a: &[Self], b: &[Self]| {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_near(b, tolerance))
        };
        match (self, got) {
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => is_near(*a, *b),
            // Tools that rewrite JSON turn either into the other.
            (Self::Int(a), Self::Float(b)) => is_near(*a as f64, *b),
            (Self::Float(a), Self::Int(b)) => *a == *b as f64,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Row(shape, _), Self::Row(other, _)) if shape != other => false,
            (Self::Row(shape, a), Self::Row(_, b)) if shape.is_whole() => a == b,
            (Self::Row(_, a), Self::Row(_, b)) => a.iter().zip(&**b).all(|(a, b)| is_near(*a, *b)),
            (Self::List(a), Self::List(b)) => are_near(a, b),
            (Self::Pairs(a), Self::Pairs(b)) => {
                let is_in_b = |pair| b.chunks(2).any(|other| are_near(pair, other));
                are_near(a, b) || (a.len() == b.len() && a.chunks(2).all(is_in_b))
            }
            (Self::Missing, Self::Missing)
            | (Self::Unstorable, Self::Unstorable)
            | (Self::Null, Self::Null) => true,
            _ => false,
        }
    }
}

impl RowShape {
    /// The engine's type `name`, if it is a row of numbers.
    pub fn named(name: &str) -> Option<&'static Self> {
        SHAPES.iter().find(|shape| shape.name == name)
    }

    /// Whether its numbers are integers.
    pub fn is_whole(&self) -> bool {
        self.name.ends_with('i')
    }
}

impl PartialEq for WatchedValue {
    fn eq(&self, other: &Self) -> bool {
        self.is_near(other, 0.0)
    }
}

impl Serialize for WatchedValue {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        fn tagged<S: Serializer>(
            out: S,
            tag: &'static str,
            content: impl Serialize,
        ) -> Result<S::Ok, S::Error> {
            out.serialize_newtype_variant("Value", 0, tag, &content)
        }
        match self {
            Self::Missing => tagged(out, "none", "missing"),
            Self::Unstorable => tagged(out, "none", "unstorable"),
            Self::Null => out.serialize_unit(),
            Self::Bool(flag) => out.serialize_bool(*flag),
            Self::Int(whole) => out.serialize_i64(*whole),
            Self::Float(number) if number.is_finite() => out.serialize_f64(*number),
            Self::Float(number) => tagged(out, "float", name_of(*number)),
            Self::Text(text) => out.serialize_str(text),
            Self::Row(shape, numbers) => {
                let parts: Vec<_> = numbers
                    .iter()
                    .map(|number| RowNumber(shape, *number))
                    .collect();
                tagged(out, shape.name, parts)
            }
            Self::List(items) => items.serialize(out),
            Self::Pairs(items) => tagged(out, "Dictionary", items),
        }
    }
}

/// One number of a row, with no more digits than it has in the engine.
struct RowNumber(&'static RowShape, f64);

impl Serialize for RowNumber {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self(shape, number) if shape.is_whole() => out.serialize_i64(number as i64),
            Self(_, number) if number.is_finite() => out.serialize_f32(number as f32),
            Self(_, number) => out.serialize_str(name_of(number)),
        }
    }
}

/// The name of a number that JSON lacks.
fn name_of(number: f64) -> &'static str {
    match number {
        f64::INFINITY => "inf",
        f64::NEG_INFINITY => "-inf",
        _ => "NaN",
    }
}
