//! The wire format. docs/tick_input.md gives its layout.

use crate::action::Level;
use glam::{DVec2, Vec2};

const FINGERPRINT_BYTES: usize = 2;
const HEADER_BYTES: usize = 8;
const FIELD_BYTES: usize = 3;
const MOTION_FIELDS: [usize; 2] = [2, 5];

const MOTION_UNITS_PER_PIXEL: f64 = 256.0;
const MOST_MOTION_UNITS: f64 = 0x7F_FFFF as f64;

const FULL: u32 = 1023;
const RAW_SHIFT: u32 = 10;
const HELD: u32 = 1 << 20;
const JUST_PRESSED: u32 = 1 << 21;
const JUST_RELEASED: u32 = 1 << 22;

/// One action in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ActionState {
    /// The mean since the last tick.
    pub level: Level,
    /// Whether it is down after this tick's press and release.
    pub held: bool,
    /// Whether the tick has a press.
    pub just_pressed: bool,
    /// Whether the tick has a release.
    pub just_released: bool,
}

impl ActionState {
    /// Whether it counts as pressed. A tap between ticks does, for its tick; an axis that has
    /// slipped inside its deadzone does not, though it has yet to re-arm.
    pub fn is_pressed(self) -> bool {
        let in_deadzone = self.level.strength == 0.0 && self.level.raw > 0.0;
        self.just_pressed || (self.held && !in_deadzone)
    }
}

/// Why bytes are no state of ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StateError {
    /// They are too many or too few.
    #[error("it has {found} bytes where this node's actions take {wanted}")]
    Length {
        /// How many there are.
        found: usize,
        /// How many there should be.
        wanted: usize,
    },
    /// They were made for other actions.
    #[error("it was made for other actions, or for another order of them")]
    OtherActions,
}

/// One tick's whole input, held as the bytes that peers exchange, so that all read the same numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TickState {
    bytes: Vec<u8>,
}

impl TickState {
    /// The neutral state for these actions.
    pub fn new(actions: &[impl AsRef<str>]) -> Self {
        let mut bytes = vec![0; HEADER_BYTES + FIELD_BYTES * actions.len()];
        bytes[..FINGERPRINT_BYTES].copy_from_slice(&fingerprint(actions).to_le_bytes());
        Self { bytes }
    }

    /// The same tick for other `actions`, each with its `former` index if it had one.
    pub fn rearranged(&self, actions: &[impl AsRef<str>], former: &[Option<usize>]) -> Self {
        let mut state = Self::new(actions);
        state.set_motion(self.motion().as_dvec2());
        for (index, former) in former.iter().enumerate() {
            state.set_action(
                index,
                former.map(|former| self.action(former)).unwrap_or_default(),
            );
        }
        state
    }

    /// What goes on the wire.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether `bytes` are a state for the same actions.
    pub fn check(&self, bytes: &[u8]) -> Result<(), StateError> {
        let (found, wanted) = (bytes.len(), self.bytes.len());
        if found != wanted {
            Err(StateError::Length { found, wanted })
        } else if bytes[..FINGERPRINT_BYTES] != self.bytes[..FINGERPRINT_BYTES] {
            Err(StateError::OtherActions)
        } else {
            Ok(())
        }
    }

    /// Takes in a peer's bytes. Refused ones leave it neutral, as keeping the old would repeat presses.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), StateError> {
        self.clear();
        if !bytes.is_empty() {
            self.check(bytes)?;
            self.bytes.copy_from_slice(bytes);
        }
        Ok(())
    }

    /// Makes it neutral.
    pub fn clear(&mut self) {
        self.bytes[FINGERPRINT_BYTES..].fill(0);
    }

    /// Takes out what must not happen twice: presses, releases and mouse motion.
    pub fn clear_edges(&mut self) {
        self.set_motion(DVec2::ZERO);
        for at in (HEADER_BYTES..self.bytes.len()).step_by(FIELD_BYTES) {
            self.set_field(at, self.field(at) & !(JUST_PRESSED | JUST_RELEASED));
        }
    }

    /// The action at `index` in the list that this was made for.
    pub fn action(&self, index: usize) -> ActionState {
        let bits = self.field(HEADER_BYTES + FIELD_BYTES * index);
        let share = |bits: u32| (bits & FULL) as f32 / FULL as f32;
        ActionState {
            level: Level {
                strength: share(bits),
                raw: share(bits >> RAW_SHIFT),
            },
            held: bits & HELD != 0,
            just_pressed: bits & JUST_PRESSED != 0,
            just_released: bits & JUST_RELEASED != 0,
        }
    }

    /// The mouse's motion in pixels.
    pub fn motion(&self) -> Vec2 {
        // The shifts extend the sign of 24 bits.
        let units = MOTION_FIELDS.map(|at| ((self.field(at) << 8) as i32 >> 8) as f32);
        Vec2::from(units) / MOTION_UNITS_PER_PIXEL as f32
    }

    pub(super) fn set_action(&mut self, index: usize, action: ActionState) {
        // Anything above 0 stays above 0.
        let quantize =
            |share: f32| ((share * FULL as f32).round() as u32).clamp((share > 0.0).into(), FULL);
        let bits = quantize(action.level.strength)
            | (quantize(action.level.raw) << RAW_SHIFT)
            | (u32::from(action.held) * HELD)
            | (u32::from(action.just_pressed) * JUST_PRESSED)
            | (u32::from(action.just_released) * JUST_RELEASED);
        self.set_field(HEADER_BYTES + FIELD_BYTES * index, bits);
    }

    /// Stores as much of `pixels` as fits.
    pub(super) fn set_motion(&mut self, pixels: DVec2) {
        for (at, pixels) in MOTION_FIELDS.into_iter().zip(pixels.to_array()) {
            let units =
                (pixels * MOTION_UNITS_PER_PIXEL).clamp(-MOST_MOTION_UNITS, MOST_MOTION_UNITS);
            self.set_field(at, units as i32 as u32);
        }
    }

    fn field(&self, at: usize) -> u32 {
        u32::from_le_bytes([self.bytes[at], self.bytes[at + 1], self.bytes[at + 2], 0])
    }

    fn set_field(&mut self, at: usize, bits: u32) {
        self.bytes[at..at + FIELD_BYTES].copy_from_slice(&bits.to_le_bytes()[..FIELD_BYTES]);
    }
}

/// FNV-1a over the names, each ended by a zero byte, folded to 16 bits.
fn fingerprint(actions: &[impl AsRef<str>]) -> u16 {
    let bytes = actions
        .iter()
        .flat_map(|name| name.as_ref().bytes().chain([0]));
    let hash = bytes.fold(0x811C_9DC5_u32, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    });
    (hash >> 16) as u16 ^ hash as u16
}

/// A stick's position with a round deadzone taken out, at most 1 long.
pub fn round_deadzone(stick: Vec2, deadzone: f32) -> Vec2 {
    let length = stick.length();
    if length <= deadzone {
        Vec2::ZERO
    } else if length > 1.0 {
        stick / length
    } else {
        stick * ((length - deadzone) / (1.0 - deadzone) / length)
    }
}
