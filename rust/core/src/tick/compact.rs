//! A state without its zeros, for the wire. docs/tick_input.md gives its layout.

use super::state::{
    CANCELED, FIELD_BYTES, FINGERPRINT_BYTES, LEVEL_BITS, MOTION_FIELDS, StateError, TickState,
};
use super::values::Value;

const FULL_LEVELS: u32 = (1 << LEVEL_BITS) - 1;
/// Held, just pressed and just released. The flag of a cancel, which follows them, has a rare longer form.
const FLAG_BITS: u32 = 3;

/// A stretch of a state's bytes that is packed by itself.
#[derive(Clone, Copy)]
enum Field {
    /// The mouse's x or y, a `bool`, or four bytes of another value.
    Number { size: usize },
    /// An action's strengths and flags.
    Action,
}

impl Field {
    fn size(self) -> usize {
        match self {
            Self::Number { size } => size,
            Self::Action => FIELD_BYTES,
        }
    }
}

impl TickState {
    /// The same tick in fewer bytes. Nothing is rounded.
    pub fn compact(&self) -> Vec<u8> {
        let mut writer = BitWriter::after(&self.bytes()[..FINGERPRINT_BYTES]);
        for (start, field) in self.fields() {
            let mut word = [0; 4];
            word[..field.size()].copy_from_slice(&self.bytes()[start..][..field.size()]);
            let bits = u32::from_le_bytes(word);
            match field {
                Field::Number { size } => write_number(&mut writer, bits, size),
                Field::Action => write_action(&mut writer, bits),
            }
        }
        writer.bytes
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
        let mut bytes = self.bytes().to_vec();
        let mut reader = BitReader {
            bytes: compact,
            position: FINGERPRINT_BYTES * 8,
        };
        for (start, field) in self.fields() {
            let bits = match field {
                Field::Number { size } => read_number(&mut reader, size)?,
                Field::Action => read_action(&mut reader)?,
            };
            bytes[start..][..field.size()].copy_from_slice(&bits.to_le_bytes()[..field.size()]);
        }
        (reader.position.div_ceil(8) == compact.len()).then_some(bytes)
    }

    /// All that follows the fingerprint, each field with its first byte.
    fn fields(&self) -> impl Iterator<Item = (usize, Field)> {
        let motion = MOTION_FIELDS.map(|start| (start, Field::Number { size: FIELD_BYTES }));
        let actions = self.action_fields().map(|start| (start, Field::Action));
        let values = self.slots().flat_map(|(slot, bytes)| {
            let size = match slot.default {
                Value::Bool(_) => 1,
                _ => 4,
            };
            bytes
                .step_by(size)
                .map(move |start| (start, Field::Number { size }))
        });
        motion.into_iter().chain(actions).chain(values)
    }
}

fn write_number(writer: &mut BitWriter, bits: u32, size: usize) {
    writer.write_flag(bits != 0);
    if bits != 0 {
        writer.write(bits, size as u32 * 8);
    }
}

fn read_number(reader: &mut BitReader, size: usize) -> Option<u32> {
    if reader.read_flag()? {
        reader.read(size as u32 * 8)
    } else {
        Some(0)
    }
}

fn write_action(writer: &mut BitWriter, bits: u32) {
    let levels = bits & FULL_LEVELS;
    writer.write_flag(levels != 0);
    if levels != 0 {
        writer.write_flag(levels == FULL_LEVELS);
        if levels != FULL_LEVELS {
            writer.write(levels, LEVEL_BITS);
        }
    }
    let flags = bits >> LEVEL_BITS;
    writer.write_flag(flags != 0);
    if bits & CANCELED != 0 {
        // Flags that are announced are otherwise never all zero.
        writer.write(0, FLAG_BITS);
    }
    if flags != 0 {
        writer.write(flags, FLAG_BITS);
    }
}

fn read_action(reader: &mut BitReader) -> Option<u32> {
    let levels = if !reader.read_flag()? {
        0
    } else if reader.read_flag()? {
        FULL_LEVELS
    } else {
        reader.read(LEVEL_BITS)?
    };
    if !reader.read_flag()? {
        return Some(levels);
    }
    let flags = match reader.read(FLAG_BITS)? {
        0 => CANCELED | (reader.read(FLAG_BITS)? << LEVEL_BITS),
        flags => flags << LEVEL_BITS,
    };
    Some(levels | flags)
}

/// Appends bits to bytes, the lowest first.
struct BitWriter {
    bytes: Vec<u8>,
    position: usize,
}

impl BitWriter {
    fn after(bytes: &[u8]) -> Self {
        Self {
            bytes: bytes.to_vec(),
            position: bytes.len() * 8,
        }
    }

    fn write_flag(&mut self, flag: bool) {
        self.bytes.resize(self.position / 8 + 1, 0);
        self.bytes[self.position / 8] |= u8::from(flag) << (self.position % 8);
        self.position += 1;
    }

    /// Writes the lowest `count` of `bits`.
    fn write(&mut self, bits: u32, count: u32) {
        for index in 0..count {
            self.write_flag((bits >> index) & 1 != 0);
        }
    }
}

/// Reads what a [`BitWriter`] wrote. Past the end it gives `None`.
struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl BitReader<'_> {
    fn read_flag(&mut self) -> Option<bool> {
        let flag = (self.bytes.get(self.position / 8)? >> (self.position % 8)) & 1 != 0;
        self.position += 1;
        Some(flag)
    }

    fn read(&mut self, count: u32) -> Option<u32> {
        let mut bits = 0;
        for index in 0..count {
            bits |= u32::from(self.read_flag()?) << index;
        }
        Some(bits)
    }
}

#[cfg(test)]
mod tests;
