//! A state without its zeros, for the wire. docs/tick_input.md gives its layout.

use super::state::{FINGERPRINT_BYTES, FLAGS, LEVELS, MOTION_FIELDS, StateError, TickState};
use super::values::Value;
use std::ops::Range;

/// A stretch of a state's bits, at most 32.
struct Field {
    bits: Range<usize>,
    /// Whether all ones are so common that they have a short form too: a key's strengths.
    is_often_full: bool,
}

impl Field {
    fn new(byte: usize, bits: Range<u32>) -> Self {
        Self {
            bits: byte * 8 + bits.start as usize..byte * 8 + bits.end as usize,
            is_often_full: false,
        }
    }
}

impl TickState {
    /// The same tick in fewer bytes. Nothing is rounded.
    pub fn compact(&self) -> Vec<u8> {
        let mut compact = self.bytes()[..FINGERPRINT_BYTES].to_vec();
        let mut next = FINGERPRINT_BYTES * 8;
        let mut push = |bit: bool| {
            compact.resize(next / 8 + 1, 0);
            set_bit(&mut compact, next, bit);
            next += 1;
            bit
        };
        for field in self.fields() {
            let bits = || {
                field
                    .bits
                    .clone()
                    .map(|at| bit(self.bytes(), at) == Some(true))
            };
            if push(bits().any(|bit| bit)) && !(field.is_often_full && push(bits().all(|bit| bit)))
            {
                bits().for_each(|bit| _ = push(bit));
            }
        }
        compact
    }

    /// Like [`Self::load`], for what [`Self::compact`] gave.
    pub fn load_compact(&mut self, compact: &[u8]) -> Result<(), StateError> {
        self.clear();
        if compact.is_empty() {
            return Ok(());
        }
        self.check_fingerprint(compact)?;
        let bytes = self.expand(compact).ok_or(StateError::NotCompact)?;
        self.load(&bytes)
    }

    fn expand(&self, compact: &[u8]) -> Option<Vec<u8>> {
        let mut bytes = compact[..FINGERPRINT_BYTES].to_vec();
        bytes.resize(self.bytes().len(), 0);
        let mut next = FINGERPRINT_BYTES * 8;
        let mut take = || {
            next += 1;
            bit(compact, next - 1)
        };
        for field in self.fields() {
            if take()? {
                let is_full = field.is_often_full && take()?;
                for at in field.bits {
                    set_bit(&mut bytes, at, is_full || take()?);
                }
            }
        }
        (next.div_ceil(8) == compact.len()).then_some(bytes)
    }

    fn fields(&self) -> impl Iterator<Item = Field> {
        let motion = MOTION_FIELDS.map(|at| Field::new(at, 0..24));
        let actions = self.action_fields().flat_map(|at| {
            let levels = Field {
                is_often_full: true,
                ..Field::new(at, LEVELS)
            };
            [levels, Field::new(at, FLAGS)]
        });
        let values = self.slots().flat_map(|(slot, bytes)| {
            let width = match slot.default {
                Value::Bool(_) => 8,
                _ => 32,
            };
            bytes.step_by(4).map(move |at| Field::new(at, 0..width))
        });
        motion.into_iter().chain(actions).chain(values)
    }
}

fn bit(bytes: &[u8], at: usize) -> Option<bool> {
    Some(bytes.get(at / 8)? & (1 << (at % 8)) != 0)
}

fn set_bit(bytes: &mut [u8], at: usize, bit: bool) {
    bytes[at / 8] |= u8::from(bit) << (at % 8);
}

#[cfg(test)]
mod tests;
