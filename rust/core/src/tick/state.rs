//! The wire format. docs/tick_input.md gives its layout.

use super::values::{Slot, Value};
use crate::action::Level;
use crate::bytes::{FNV32_START, fnv32};
use glam::{DVec2, Vec2};
use std::ops::Range;

pub(super) const FINGERPRINT_BYTES: usize = 2;
const HEADER_BYTES: usize = 8;
pub(super) const FIELD_BYTES: usize = 3;
pub(super) const MOTION_FIELDS: [usize; 2] = [2, 5];

const MOTION_UNITS_PER_PIXEL: f64 = 256.0;
const MOST_MOTION_UNITS: f64 = 0x7F_FFFF as f64;

/// An action's two strengths come first in its bytes, and its flags after them.
pub(super) const LEVEL_BITS: u32 = 20;
const FULL: u32 = 1023;
const RAW_SHIFT: u32 = 10;
const HELD: u32 = 1 << 20;
const JUST_PRESSED: u32 = 1 << 21;
const JUST_RELEASED: u32 = 1 << 22;
pub(super) const CANCELED: u32 = 1 << 23;
const EDGES: u32 = JUST_PRESSED | JUST_RELEASED | CANCELED;

/// A strength up to this is 0. A driver's range has no exact middle, so a centred stick reports about 0.00002.
const AT_REST: f32 = 0.0001;

/// No name has these bytes, which are not UTF-8.
const VALUE_MARK: u8 = 0xFE;
const DELTA_MARK: u8 = 0xFF;

/// One action in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ActionState {
    /// How far it is pressed.
    pub level: Level,
    /// Whether it is down after this tick's press and release.
    pub held: bool,
    /// Whether the tick has a press.
    pub just_pressed: bool,
    /// Whether the tick has a release, be it the player's or a canceled one.
    pub just_released: bool,
    /// Whether that release came without the player letting go, as when the window loses the focus.
    /// It is then no release for a move.
    pub just_canceled: bool,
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
    #[error("it has {found} bytes where this node's has {wanted}")]
    Length {
        /// How many there are.
        found: usize,
        /// How many there should be.
        wanted: usize,
    },
    /// They were made for other actions, values or deltas.
    #[error("it was made for other actions, values or deltas, or for another order of actions")]
    OtherActions,
    /// They end before or after a compact state does.
    #[error("it is not a whole compact_state")]
    NotCompact,
}

/// One tick's whole input, held as the bytes that peers exchange, so that all read the same numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct TickState {
    bytes: Vec<u8>,
    actions_hash: u32,
    actions_end: usize,
    /// Each with its place in `bytes`.
    slots: Vec<(Slot, Range<usize>)>,
}

impl TickState {
    /// The neutral state for these actions.
    pub fn new(actions: &[impl AsRef<str>]) -> Self {
        let actions_end = HEADER_BYTES + FIELD_BYTES * actions.len();
        let names = actions.iter().map(AsRef::as_ref);
        let actions_hash = names.fold(FNV32_START, |hash, name| hash_name(hash, &[], name));
        let mut state = Self {
            bytes: vec![0; actions_end],
            actions_hash,
            actions_end,
            slots: Vec::new(),
        };
        state.set_fingerprint(actions_hash);
        state
    }

    /// The same tick with other values and deltas. Those that are new have their defaults.
    pub(super) fn redeclared(&self, slots: Vec<Slot>) -> Self {
        let mut state = self.clone();
        state.lay_out(slots, self);
        state
    }

    /// The same tick for other `actions`, each with its `former` index if it had one.
    pub fn rearranged(&self, actions: &[impl AsRef<str>], former: &[Option<usize>]) -> Self {
        let mut state = Self::new(actions);
        state.lay_out(self.slots().map(|(slot, _)| slot.clone()).collect(), self);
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

    /// Whether `bytes` are a state for the same actions, values and deltas.
    pub fn check(&self, bytes: &[u8]) -> Result<(), StateError> {
        let (found, wanted) = (bytes.len(), self.bytes.len());
        if found != wanted {
            return Err(StateError::Length { found, wanted });
        }
        self.check_fingerprint(bytes)
    }

    pub(super) fn check_fingerprint(&self, bytes: &[u8]) -> Result<(), StateError> {
        let is_ours = bytes.starts_with(&self.bytes[..FINGERPRINT_BYTES]);
        is_ours.then_some(()).ok_or(StateError::OtherActions)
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

    /// Makes it neutral. Its values stay.
    pub fn clear(&mut self) {
        self.bytes[FINGERPRINT_BYTES..self.actions_end].fill(0);
        self.clear_deltas();
    }

    /// Takes out what must not happen twice: presses, releases, mouse motion and deltas.
    pub fn clear_edges(&mut self) {
        self.set_motion(DVec2::ZERO);
        for at in self.action_fields() {
            self.set_field(at, self.field(at) & !EDGES);
        }
        self.clear_deltas();
    }

    /// Whether [`Self::clear_edges`] would change it.
    pub fn has_edges(&self) -> bool {
        let has_edge = |at| self.field(at) & EDGES != 0;
        let mut deltas = self.slots().filter(|(slot, _)| slot.is_delta);
        self.motion() != Vec2::ZERO
            || self.action_fields().any(has_edge)
            || deltas.any(|(_, place)| self.bytes[place].iter().any(|byte| *byte != 0))
    }

    /// The value or delta at `index` in the declared list.
    pub fn value(&self, index: usize) -> Value {
        let (slot, place) = &self.slots[index];
        let value = slot.default.read(&self.bytes[place.clone()]);
        if value.is_finite() {
            value
        } else {
            slot.default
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
            just_canceled: bits & JUST_RELEASED != 0 && bits & CANCELED != 0,
        }
    }

    /// The mouse's motion in pixels.
    pub fn motion(&self) -> Vec2 {
        // The shifts extend the sign of 24 bits.
        let units = MOTION_FIELDS.map(|at| ((self.field(at) << 8) as i32 >> 8) as f32);
        Vec2::from(units) / MOTION_UNITS_PER_PIXEL as f32
    }

    pub(super) fn set_action(&mut self, index: usize, action: ActionState) {
        let bits = quantize(action.level.strength)
            | (quantize(action.level.raw) << RAW_SHIFT)
            | (u32::from(action.held) * HELD)
            | (u32::from(action.just_pressed) * JUST_PRESSED)
            | (u32::from(action.just_released) * JUST_RELEASED)
            | (u32::from(action.just_canceled) * CANCELED);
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

    pub(super) fn set_value(&mut self, index: usize, value: Value) {
        value.write(&mut self.bytes[self.slots[index].1.clone()]);
    }

    /// Where each action's bytes start.
    pub(super) fn action_fields(&self) -> impl Iterator<Item = usize> + use<> {
        (HEADER_BYTES..self.actions_end).step_by(FIELD_BYTES)
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = (&Slot, Range<usize>)> {
        self.slots.iter().map(|(slot, place)| (slot, place.clone()))
    }

    /// Puts `slots` after the actions, each with what it has in `former`.
    fn lay_out(&mut self, slots: Vec<Slot>, former: &Self) {
        self.bytes.truncate(self.actions_end);
        self.slots.clear();
        let mut hash = self.actions_hash;
        for (index, slot) in slots.into_iter().enumerate() {
            let (value_type, size) = slot.default.type_and_size();
            let mark = if slot.is_delta {
                DELTA_MARK
            } else {
                VALUE_MARK
            };
            hash = hash_name(hash, &[mark, value_type], &slot.name);
            let kept = former.slots().position(|(former, _)| *former == slot);
            let value = kept.map_or(slot.default, |index| former.value(index));
            let start = self.bytes.len();
            self.bytes.resize(start + size, 0);
            self.slots.push((slot, start..start + size));
            self.set_value(index, value);
        }
        self.set_fingerprint(hash);
    }

    fn set_fingerprint(&mut self, hash: u32) {
        let folded = (hash >> 16) as u16 ^ hash as u16;
        self.bytes[..FINGERPRINT_BYTES].copy_from_slice(&folded.to_le_bytes());
    }

    fn clear_deltas(&mut self) {
        for (_, place) in self.slots.iter().filter(|(slot, _)| slot.is_delta) {
            self.bytes[place.clone()].fill(0);
        }
    }

    fn field(&self, at: usize) -> u32 {
        u32::from_le_bytes([self.bytes[at], self.bytes[at + 1], self.bytes[at + 2], 0])
    }

    fn set_field(&mut self, at: usize, bits: u32) {
        self.bytes[at..at + FIELD_BYTES].copy_from_slice(&bits.to_le_bytes()[..FIELD_BYTES]);
    }
}

/// A strength in 1023ths. Whatever is not at rest stays above 0.
fn quantize(strength: f32) -> u32 {
    if strength > AT_REST {
        ((strength * FULL as f32).round() as u32).clamp(1, FULL)
    } else {
        0
    }
}

/// Continues an FNV-1a hash over `prefix`, `name` and a zero byte.
fn hash_name(hash: u32, prefix: &[u8], name: &str) -> u32 {
    let bytes = prefix.iter().chain(name.as_bytes()).chain(&[0]);
    fnv32(hash, bytes.copied())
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
