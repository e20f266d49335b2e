//! Turning four direction actions into one numpad digit.

use crate::bytes::{BadState, take};
use glam::{Vec2, Vec4};

/// The raw strengths of left, right, up and down. A key is 0 or 1.
pub type Levels = [f32; 4];

/// The tangent of half a sector, 22.5 degrees.
const HALF_SECTOR: f32 = std::f32::consts::SQRT_2 - 1.0;

/// The share of the deadzone below which a stick is neutral again, so that trembling is no dash.
const RETURN: f32 = 0.75;

/// Whether a level is neither at rest nor full, as only a stick's is.
pub fn is_tilted(level: f32) -> bool {
    level > 0.0 && level < 1.0
}

/// A direction as on a numeric keypad: 6 is right, 2 is down and 5 is neutral.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digit(u8);

impl Default for Digit {
    fn default() -> Self {
        Self::NEUTRAL
    }
}

impl Digit {
    /// No direction.
    pub const NEUTRAL: Self = Self(5);

    /// `None` unless `number` is 1 to 9.
    pub fn new(number: u8) -> Option<Self> {
        (1..=9).contains(&number).then_some(Self(number))
    }

    /// Where these levels point whatever came before, unless a stick is tilted or opposites are held.
    #[inline]
    pub fn of_keys(levels: Levels) -> Option<Self> {
        let [left, right, up, down] = levels.map(|level| i8::from(level > 0.0));
        let is_plain = (left & right) | (up & down) == 0 && !levels.into_iter().any(is_tilted);
        is_plain.then(|| Self::from_axes(right - left, up - down))
    }

    /// 1 to 9.
    pub fn number(self) -> u8 {
        self.0
    }

    /// All nine.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (1..=9).map(Self)
    }

    /// With left and right swapped.
    pub fn mirrored(self) -> Self {
        let (right, up) = self.axes();
        Self::from_axes(-right, up)
    }

    /// Which of left, right, up and down it needs.
    pub(super) fn sides(self) -> [bool; 4] {
        let (right, up) = self.axes();
        [right < 0, right > 0, up > 0, up < 0]
    }

    /// Whether this direction starts and keeps a charge of `charged`.
    pub(super) fn charges(self, charged: Self) -> bool {
        match charged.0 {
            2 => matches!(self.0, 1..=3),
            8 => matches!(self.0, 7..=9),
            4 => matches!(self.0, 1 | 4 | 7),
            6 => matches!(self.0, 3 | 6 | 9),
            _ => self == charged,
        }
    }

    pub(super) fn load(bytes: &mut &[u8]) -> Result<Self, BadState> {
        let [number] = take(bytes)?;
        Self::new(number).ok_or(BadState)
    }

    fn axes(self) -> (i8, i8) {
        let index = self.0 as i8 - 1;
        (index % 3 - 1, index / 3 - 1)
    }

    fn from_axes(right: i8, up: i8) -> Self {
        Self((5 + right + 3 * up) as u8)
    }
}

/// A set of directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Digits(u16);

impl Digits {
    pub fn those(test: impl Fn(Digit) -> bool) -> Self {
        let chosen = Digit::all().filter(|digit| test(*digit));
        Self(chosen.fold(0, |all, digit| all | 1 << digit.0))
    }

    pub fn has(self, digit: Digit) -> bool {
        self.0 >> digit.0 & 1 == 1
    }
}

/// What opposite directions that are held together mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Socd {
    /// Neither.
    #[default]
    Neutral,
    /// The later one.
    Last,
}

/// Where the player points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Aim {
    pub levels: Levels,
    /// For each axis, whether its second action went down after its first.
    second_is_later: [bool; 2],
}

impl Aim {
    #[inline]
    pub fn set(&mut self, levels: Levels, deadzone: f32) {
        let is_down = |levels| Vec4::from(levels).cmpgt(Vec4::splat(deadzone)).bitmask();
        let rising = is_down(levels) & !is_down(self.levels);
        for (axis, second_is_later) in self.second_is_later.iter_mut().enumerate() {
            let sides = rising >> (2 * axis) & 0b11;
            *second_is_later = sides > 1 || (sides == 0 && *second_is_later);
        }
        self.levels = levels;
    }

    /// The direction, given the one `before`.
    #[inline]
    pub fn digit(&self, before: Digit, deadzone: f32, socd: Socd) -> Digit {
        let stick = Vec2::from([0, 1].map(|axis| {
            let (first, second) = (self.levels[2 * axis], self.levels[2 * axis + 1]);
            match (first > deadzone && second > deadzone, socd) {
                (false, _) => second - first,
                (true, Socd::Neutral) => 0.0,
                (true, Socd::Last) if self.second_is_later[axis] => second,
                (true, Socd::Last) => -first,
            }
        }));
        let share = if before == Digit::NEUTRAL {
            1.0
        } else {
            RETURN
        };
        let (tilt, least) = (stick.length_squared(), deadzone * share);
        if tilt <= least * least && tilt < 1.0 {
            return Digit::NEUTRAL;
        }
        let side = |along: f32, across: f32| {
            let border = across.abs() * HALF_SECTOR;
            i8::from(along > border) - i8::from(along < -border)
        };
        Digit::from_axes(side(stick.x, stick.y), -side(stick.y, stick.x))
    }

    pub fn save(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.levels.iter().flat_map(|level| level.to_le_bytes()));
        bytes.extend(self.second_is_later.map(u8::from));
    }

    pub fn load(bytes: &mut &[u8]) -> Result<Self, BadState> {
        let mut levels = Levels::default();
        for level in &mut levels {
            *level = f32::from_le_bytes(take(bytes)?);
            if !(0.0..=1.0).contains(level) {
                return Err(BadState);
            }
        }
        let second_is_later = take(bytes)?.map(|byte| byte != 0);
        Ok(Self {
            levels,
            second_is_later,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DEADZONE: f32 = 0.2;

    fn digit_at(degrees: f32, length: f32, before: Digit) -> u8 {
        let stick = Vec2::from_angle(degrees.to_radians()) * length;
        let mut aim = Aim::default();
        let levels = [-stick.x, stick.x, stick.y, -stick.y].map(|level| level.max(0.0));
        aim.set(levels, DEADZONE);
        aim.digit(before, DEADZONE, Socd::Neutral).number()
    }

    #[test]
    fn a_stick_has_eight_equal_sectors_at_any_tilt() {
        for (sector, wanted) in [6, 9, 8, 7, 4, 1, 2, 3].into_iter().enumerate() {
            for (off, length) in [(-22.0, 1.0), (0.0, 0.21), (22.0, 0.5)] {
                let degrees = 45.0 * sector as f32 + off;
                assert_eq!(digit_at(degrees, length, Digit::NEUTRAL), wanted);
            }
        }
    }

    #[test]
    fn a_stick_that_trembles_at_the_deadzone_stays_out() {
        assert_eq!(digit_at(0.0, 0.18, Digit::NEUTRAL), 5);
        assert_eq!(digit_at(0.0, 0.18, Digit(6)), 6);
        assert_eq!(digit_at(0.0, 0.14, Digit(6)), 5);
    }

    #[test]
    fn opposites_cancel_or_the_later_wins_but_drift_is_no_opposite() {
        let mut aim = Aim::default();
        let mut digits = |levels| {
            aim.set(levels, DEADZONE);
            [Socd::Neutral, Socd::Last].map(|socd| aim.digit(Digit::NEUTRAL, DEADZONE, socd).0)
        };
        assert_eq!(digits([0.1, 1.0, 0.0, 0.1]), [6, 6]);
        assert_eq!(digits([1.0, 1.0, 0.0, 1.0]), [2, 1]);
        assert_eq!(digits([1.0, 1.0, 1.0, 1.0]), [5, 7]);
    }

    #[test]
    fn the_diagonals_beside_a_direction_charge_it() {
        let charging = |charged| (1..=9).filter(move |&held| Digit(held).charges(Digit(charged)));
        assert!(charging(4).eq([1, 4, 7]));
        assert!(charging(2).eq([1, 2, 3]));
        assert!(charging(1).eq([1]));
        assert!(charging(5).eq([5]));
    }
}
