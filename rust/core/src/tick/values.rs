//! The game's own input: values that stay, and deltas that add up.

use super::TickState;
use glam::{Vec2, Vec3};

/// A value or a delta.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// As a delta, whether it was ever true since the last tick.
    Bool(bool),
    /// All 64 bits travel.
    Int(i64),
    /// A number.
    Float(f32),
    /// Two numbers.
    Vec2(Vec2),
    /// Three numbers.
    Vec3(Vec3),
}

impl Value {
    /// Whether it has no NaN and no infinity.
    pub fn is_finite(self) -> bool {
        match self {
            Self::Bool(_) | Self::Int(_) => true,
            Self::Float(number) => number.is_finite(),
            Self::Vec2(vector) => vector.is_finite(),
            Self::Vec3(vector) => vector.is_finite(),
        }
    }

    /// The engine's number for the type, and how many bytes it takes in a state.
    pub(super) fn type_and_size(self) -> (u8, usize) {
        match self {
            Self::Bool(_) => (1, 1),
            Self::Int(_) => (2, 8),
            Self::Float(_) => (3, 4),
            Self::Vec2(_) => (5, 8),
            Self::Vec3(_) => (9, 12),
        }
    }

    /// A value of the same type, from the start of `bytes`.
    pub(super) fn read(self, bytes: &[u8]) -> Self {
        let float = |index: usize| f32::from_le_bytes(bytes.as_chunks().0[index]);
        match self {
            Self::Bool(_) => Self::Bool(bytes[0] != 0),
            Self::Int(_) => Self::Int(i64::from_le_bytes(bytes.as_chunks().0[0])),
            Self::Float(_) => Self::Float(float(0)),
            Self::Vec2(_) => Self::Vec2(Vec2::from_array(std::array::from_fn(float))),
            Self::Vec3(_) => Self::Vec3(Vec3::from_array(std::array::from_fn(float))),
        }
    }

    pub(super) fn write(self, bytes: &mut [u8]) {
        let mut write_floats = |floats: &[f32]| {
            for (word, float) in bytes.as_chunks_mut().0.iter_mut().zip(floats) {
                *word = float.to_le_bytes();
            }
        };
        match self {
            Self::Float(number) => write_floats(&[number]),
            Self::Vec2(vector) => write_floats(&vector.to_array()),
            Self::Vec3(vector) => write_floats(&vector.to_array()),
            Self::Bool(flag) => bytes[0] = flag.into(),
            Self::Int(number) => bytes[..8].copy_from_slice(&number.to_le_bytes()),
        }
    }

    /// `other` in this one's type. As in GDScript, an integer serves for a float.
    fn convert(self, other: Self) -> Result<Self, ValueError> {
        match (self, other) {
            (Self::Float(_), Self::Int(number)) => Ok(Self::Float(number as f32)),
            _ if self.type_and_size() == other.type_and_size() => Ok(other),
            _ => Err(ValueError::WrongType),
        }
    }

    fn plus(self, other: Self) -> Result<Self, ValueError> {
        let sum = match (self, self.convert(other)?) {
            (Self::Bool(a), Self::Bool(b)) => Self::Bool(a || b),
            (Self::Int(a), Self::Int(b)) => Self::Int(a.saturating_add(b)),
            (Self::Float(a), Self::Float(b)) => Self::Float(a + b),
            (Self::Vec2(a), Self::Vec2(b)) => Self::Vec2(a + b),
            (Self::Vec3(a), Self::Vec3(b)) => Self::Vec3(a + b),
            _ => return Err(ValueError::WrongType),
        };
        sum.is_finite().then_some(sum).ok_or(ValueError::NotFinite)
    }
}

/// Why a value or an amount was not taken as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueError {
    /// A delta was set, or a value added to.
    WrongKind,
    /// It has another type than its default.
    WrongType,
    /// It has a NaN or an infinity.
    NotFinite,
}

/// A value or a delta that the game has declared.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    /// Its name.
    pub name: String,
    /// It fixes the type. A delta's is zero.
    pub default: Value,
    /// Whether it adds up and is delivered once.
    pub is_delta: bool,
}

impl Slot {
    /// A value with that default, or a delta of that type.
    pub fn new(name: String, default: Value, is_delta: bool) -> Self {
        let zero = default.read(&[0; size_of::<Vec3>()]);
        let default = if is_delta { zero } else { default };
        Self {
            name,
            default,
            is_delta,
        }
    }

    /// Whether `other` is this one, but perhaps for its default.
    fn is_like(&self, other: &Self) -> bool {
        let key = |slot: &Self| (slot.is_delta, slot.default.type_and_size());
        self.name == other.name && key(self) == key(other)
    }
}

/// What the game has given for the next tick.
#[derive(Clone, Debug, Default)]
pub struct NextValues {
    given: Vec<(Slot, Option<Value>)>,
}

impl NextValues {
    /// Changes the list, here and in `state`. A slot that stays keeps what it was given.
    pub fn declare(&mut self, slots: Vec<Slot>, state: &mut TickState) {
        let with_given = |slot: &Slot| {
            let former = self.given.iter().find(|(former, _)| former.is_like(slot));
            (slot.clone(), former.and_then(|(_, given)| *given))
        };
        self.given = slots.iter().map(with_given).collect();
        *state = state.redeclared(slots);
    }

    /// Sets the value at `index`. One that is not finite sets it back to its default.
    pub fn set(&mut self, index: usize, value: Value) -> Result<(), ValueError> {
        let (slot, given) = &mut self.given[index];
        if slot.is_delta {
            return Err(ValueError::WrongKind);
        }
        *given = Some(slot.default.convert(value)?).filter(|value| value.is_finite());
        given.map(drop).ok_or(ValueError::NotFinite)
    }

    /// Adds to the delta at `index`. An amount that is refused leaves the sum as it was.
    pub fn add(&mut self, index: usize, amount: Value) -> Result<(), ValueError> {
        let (slot, sum) = &mut self.given[index];
        if !slot.is_delta {
            return Err(ValueError::WrongKind);
        }
        *sum = Some(sum.unwrap_or(slot.default).plus(amount)?);
        Ok(())
    }

    /// Forgets the sums, and keeps the values.
    pub fn drop_deltas(&mut self) {
        for (slot, given) in &mut self.given {
            given.take_if(|_| slot.is_delta);
        }
    }

    /// Writes the next tick's values and deltas into `state`.
    pub fn tick(&mut self, state: &mut TickState) {
        for (index, (slot, given)) in self.given.iter().enumerate() {
            state.set_value(index, given.unwrap_or(slot.default));
        }
        self.drop_deltas();
    }
}

#[cfg(test)]
mod tests;
