//! The bytes of a timer's rollback state.

use super::{Coyote, Lock, ManualContact, STEPS_AFTER_CLEAR};
use crate::bytes::BadState;
use crate::state_codec::{StateReader, StateWriter};
use glam::Vec3;

/// Keeps another class's state from being read as a timer's.
const TAG: u64 = 0xC0_107E;

impl Coyote {
    /// The whole state.
    pub fn save(&self) -> Vec<u8> {
        let mut writer = StateWriter::new(&[]);
        writer.number(TAG);
        writer.flags([
            self.has_landed,
            self.last_chance.is_some(),
            self.velocity_at_clear.is_some(),
            self.since_clear.is_some(),
            self.air_jumps_left.is_some(),
        ]);
        self.manual.save(&mut writer);
        writer.time(self.grace_left);
        writer.time(self.step);
        write_bits(&mut writer, self.normal.to_array().map(f32::to_bits));
        match self.lock {
            None => writer.number(0),
            Some(Lock::TakingOff(time)) => {
                writer.number(1);
                writer.time(time);
            }
            Some(Lock::AwaitingOwner) => writer.number(2),
            Some(Lock::Cleared(steps)) => writer.number(2 + u64::from(steps)),
        }
        if let Some(position) = self.last_chance {
            write_bits(&mut writer, position.to_array().map(f32::to_bits));
        }
        if let Some(bits) = self.velocity_at_clear {
            write_bits(&mut writer, bits);
        }
        if let Some(time) = self.since_clear {
            writer.time(time);
        }
        if let Some(count) = self.air_jumps_left {
            writer.number(count.into());
        }
        let mut bytes = Vec::new();
        writer.finish(&mut bytes);
        bytes
    }

    /// Reads what [`Self::save`] wrote.
    pub fn load(bytes: &[u8]) -> Result<Self, BadState> {
        let reader = &mut StateReader::new(&[], bytes)?;
        if reader.number::<u64>()? != TAG {
            return Err(BadState);
        }
        let [
            has_landed,
            has_last_chance,
            has_velocity,
            was_cleared,
            has_count,
        ] = reader.flags()?;
        let coyote = Self {
            has_landed,
            manual: ManualContact::load(reader)?,
            grace_left: reader.time()?,
            step: reader.time()?,
            normal: read_vector(reader)?,
            lock: read_lock(reader)?,
            last_chance: has_last_chance.then(|| read_vector(reader)).transpose()?,
            velocity_at_clear: has_velocity.then(|| read_bits(reader)).transpose()?,
            since_clear: was_cleared.then(|| reader.time()).transpose()?,
            air_jumps_left: has_count.then(|| reader.number()).transpose()?,
        };
        if reader.is_finished() && coyote.normal.is_finite() {
            Ok(coyote)
        } else {
            Err(BadState)
        }
    }
}

fn write_bits(writer: &mut StateWriter, vector: [u32; 3]) {
    for bits in vector {
        writer.number(bits.into());
    }
}

fn read_bits(reader: &mut StateReader) -> Result<[u32; 3], BadState> {
    Ok([reader.number()?, reader.number()?, reader.number()?])
}

fn read_vector(reader: &mut StateReader) -> Result<Vec3, BadState> {
    Ok(Vec3::from(read_bits(reader)?.map(f32::from_bits)))
}

fn read_lock(reader: &mut StateReader) -> Result<Option<Lock>, BadState> {
    match reader.number::<u8>()? {
        0 => Ok(None),
        1 => Ok(Some(Lock::TakingOff(reader.time()?))),
        2 => Ok(Some(Lock::AwaitingOwner)),
        code if code - 2 <= STEPS_AFTER_CLEAR => Ok(Some(Lock::Cleared(code - 2))),
        _ => Err(BadState),
    }
}
