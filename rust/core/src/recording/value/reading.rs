//! Reading a watched value from JSON. It stops at the first item that no recorder could have written.

use super::{DEEPEST, MOST_ITEMS, WatchedValue, name_of};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::cell::Cell;
use std::fmt;

/// A Transform3D has the most numbers.
const LONGEST_ROW: usize = 12;

impl<'de> Deserialize<'de> for WatchedValue {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let room = &Cell::new(MOST_ITEMS);
        json.deserialize_any(Reader { room, depth: 0 })
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    /// How many more items the whole value may have.
    room: &'a Cell<usize>,
    depth: usize,
}

/// Reads an item of an array.
impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = WatchedValue;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<WatchedValue, D::Error> {
        if self.room.get() == 0 || self.depth == DEEPEST {
            let cause =
                format_args!("a watched value has over {MOST_ITEMS} items or {DEEPEST} levels");
            return Err(Error::custom(cause));
        }
        self.room.set(self.room.get() - 1);
        json.deserialize_any(Self {
            depth: self.depth + 1,
            ..self
        })
    }
}

/// Reads what follows the name of a type, which is no item itself.
struct Content<'a>(Reader<'a>);

impl<'de> DeserializeSeed<'de> for Content<'_> {
    type Value = WatchedValue;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<WatchedValue, D::Error> {
        json.deserialize_any(self.0)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = WatchedValue;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a watched value")
    }

    fn visit_unit<E>(self) -> Result<WatchedValue, E> {
        Ok(WatchedValue::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<WatchedValue, E> {
        Ok(WatchedValue::Bool(flag))
    }

    fn visit_i64<E>(self, whole: i64) -> Result<WatchedValue, E> {
        Ok(WatchedValue::Int(whole))
    }

    fn visit_u64<E>(self, whole: u64) -> Result<WatchedValue, E> {
        Ok(i64::try_from(whole).map_or(WatchedValue::Float(whole as f64), WatchedValue::Int))
    }

    fn visit_f64<E>(self, number: f64) -> Result<WatchedValue, E> {
        Ok(WatchedValue::Float(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<WatchedValue, E> {
        Ok(WatchedValue::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<WatchedValue, A::Error> {
        let items = std::iter::from_fn(|| array.next_element_seed(self).transpose());
        items.collect::<Result<_, _>>().map(WatchedValue::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<WatchedValue, A::Error> {
        let refusal =
            |name: &str| Error::custom(format_args!("this {name:.40} is no watched value"));
        let name: String = object.next_key()?.ok_or_else(|| refusal("object"))?;
        // The numbers of a row are no items of the value, so they have room of their own.
        let row = Reader {
            room: &Cell::new(LONGEST_ROW),
            depth: 0,
        };
        let reader = if name == "Dictionary" { self } else { row };
        let value = object.next_value_seed(Content(reader))?;
        typed(&name, value).ok_or_else(|| refusal(&name))
    }
}

/// The value of `{name: content}`.
fn typed(name: &str, content: WatchedValue) -> Option<WatchedValue> {
    match (name, content) {
        ("none", WatchedValue::Text(text)) if &*text == "missing" => Some(WatchedValue::Missing),
        ("none", WatchedValue::Text(text)) if &*text == "unstorable" => {
            Some(WatchedValue::Unstorable)
        }
        ("float", content) => number(&content).map(WatchedValue::Float),
        ("Dictionary", WatchedValue::List(items)) if items.len() % 2 == 0 => {
            Some(WatchedValue::Pairs(items))
        }
        (_, WatchedValue::List(items)) => {
            WatchedValue::row(name, &items.iter().map(number).collect::<Option<Vec<_>>>()?)
        }
        _ => None,
    }
}

fn number(value: &WatchedValue) -> Option<f64> {
    match value {
        WatchedValue::Int(whole) => Some(*whole as f64),
        WatchedValue::Float(number) => Some(*number),
        WatchedValue::Text(text) => [f64::INFINITY, f64::NEG_INFINITY, f64::NAN]
            .into_iter()
            .find(|number| name_of(*number) == &**text),
        _ => None,
    }
}
