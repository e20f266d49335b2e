//! The `values` and `deltas` dictionaries, and the engine's side of what they declare.

use crate::node::warnings::Warnings;
use godot::prelude::*;
use godot::register::property::{Export, SimpleVar};
use std::borrow::Cow;
use std::cell::Cell;
use steady_core::tick::{NextValues, Slot, TickState, Value, ValueError};

/// Either property as scripts see it. It takes a typed dictionary too.
#[derive(Clone, Debug, GodotConvert)]
#[godot(transparent)]
pub struct Declarations(AnyDictionary);

impl SimpleVar for Declarations {}
impl Export for Declarations {}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Value,
    Delta,
}

impl Kind {
    fn property(self) -> &'static str {
        match self {
            Self::Value => "values",
            Self::Delta => "deltas",
        }
    }
}

#[derive(Clone, Default)]
pub struct DeclaredValues {
    pub next: NextValues,
    /// By [`Kind`]. Scripts share them, and may change them in place.
    declarations: [VarDictionary; 2],
    /// Whether a script has got one of the dictionaries since they were last read.
    is_shared: Cell<bool>,
    /// In the order of the state's slots.
    names: Vec<StringName>,
}

impl DeclaredValues {
    /// The dictionary itself, for a script.
    pub fn share(&self, kind: Kind) -> Declarations {
        self.is_shared.set(true);
        Declarations(
            self.declarations[kind as usize]
                .clone()
                .upcast_any_dictionary(),
        )
    }

    pub fn replace(&mut self, kind: Kind, Declarations(declarations): &Declarations) {
        let mut copy = VarDictionary::new();
        for (name, default) in declarations.iter_shared() {
            copy.set(&name, &default);
        }
        self.declarations[kind as usize] = copy;
    }

    pub fn is_shared(&self) -> bool {
        self.is_shared.get()
    }

    /// `state` as it is laid out for what is declared now.
    pub fn laid_out<'a>(&self, state: &'a TickState) -> Cow<'a, TickState> {
        let mut state = Cow::Borrowed(state);
        if self.is_shared() {
            self.clone().declare(state.to_mut());
        }
        state
    }

    /// The value or delta of that name in `state`, if it is declared now.
    pub fn value(&self, name: &StringName, state: &TickState) -> Option<Value> {
        if let Some(index) = self.index_of(name).filter(|_| !self.is_shared()) {
            return Some(state.value(index));
        }
        // A script may have changed a dictionary in place, and a getter cannot change the node.
        let mut declared = self.clone();
        let mut state = state.clone();
        declared.declare(&mut state);
        Some(state.value(declared.index_of(name)?))
    }

    /// Lays `state` out for what is declared now.
    pub fn declare(&mut self, state: &mut TickState) {
        let slots = self.read(|_| ());
        self.names = slots.iter().map(|slot| (&slot.name).into()).collect();
        self.is_shared.set(false);
        self.next.declare(slots, state);
    }

    pub fn index_of(&self, name: &StringName) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    /// Sets the value or adds to the delta at `index`, with a warning if `given` does not fit.
    pub fn give(&mut self, kind: Kind, index: usize, given: &Variant, warnings: &Warnings) {
        let value = to_core(given).ok_or(ValueError::WrongType);
        let Err(error) = value.and_then(|value| match kind {
            Kind::Value => self.next.set(index, value),
            Kind::Delta => self.next.add(index, value),
        }) else {
            return;
        };
        let name = &self.names[index];
        warnings.once(&format!("{error:?} {name}"), || match (error, kind) {
            (ValueError::WrongKind, Kind::Value) => {
                format!("\"{name}\" is in deltas. Call add_delta(), or move it to values.")
            }
            (ValueError::WrongKind, Kind::Delta) => {
                format!("\"{name}\" is in values. Call set_value(), or move it to deltas.")
            }
            (ValueError::WrongType, _) => format!(
                "\"{name}\" must have the type of its default. The {} was ignored.",
                godot::global::type_string(given.get_type().ord().into())
            ),
            (ValueError::NotFinite, Kind::Value) => {
                format!("\"{name}\" must be finite. It is back at its default.")
            }
            (ValueError::NotFinite, Kind::Delta) => {
                format!("\"{name}\" must be finite. The amount was ignored.")
            }
        });
    }

    pub fn problems(&self) -> Vec<String> {
        let mut problems = Vec::new();
        self.read(|problem| problems.push(problem));
        problems
    }

    /// The values and then the deltas, each sorted by name, as a saved scene does not keep their order.
    fn read(&self, mut complain: impl FnMut(String)) -> Vec<Slot> {
        let mut slots: Vec<Slot> = Vec::new();
        for kind in [Kind::Value, Kind::Delta] {
            for (key, default) in self.declarations[kind as usize].iter_shared() {
                let name = key.to_string();
                let is_text = matches!(
                    key.get_type(),
                    VariantType::STRING | VariantType::STRING_NAME
                );
                let fix = match to_core(&default).filter(|default| default.is_finite()) {
                    _ if !is_text => "Use a String or a StringName as its key.",
                    _ if slots.iter().any(|slot| slot.name == name) => {
                        "That name is in values too: rename one."
                    }
                    None => "Give it a finite bool, int, float, Vector2 or Vector3 as its default.",
                    Some(default) => {
                        slots.push(Slot::new(name, default, kind == Kind::Delta));
                        continue;
                    }
                };
                complain(format!(
                    "\"{name}\" in {} is left out. {fix}",
                    kind.property()
                ));
            }
        }
        slots.sort_by(|a, b| (a.is_delta, &a.name).cmp(&(b.is_delta, &b.name)));
        slots
    }
}

fn to_core(variant: &Variant) -> Option<Value> {
    Some(match variant.get_type() {
        VariantType::BOOL => Value::Bool(variant.to()),
        VariantType::INT => Value::Int(variant.to()),
        VariantType::FLOAT => Value::Float(variant.to::<f64>() as f32),
        VariantType::VECTOR2 => Value::Vec2(variant.to::<Vector2>().to_array().into()),
        VariantType::VECTOR3 => Value::Vec3(variant.to::<Vector3>().to_array().into()),
        _ => return None,
    })
}

pub fn to_variant(value: Value) -> Variant {
    match value {
        Value::Bool(flag) => flag.to_variant(),
        Value::Int(number) => number.to_variant(),
        Value::Float(number) => number.to_variant(),
        Value::Vec2(vector) => Vector2::from_array(vector.into()).to_variant(),
        Value::Vec3(vector) => Vector3::from_array(vector.into()).to_variant(),
    }
}
