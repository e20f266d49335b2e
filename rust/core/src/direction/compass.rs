//! Following where the keys, the d-pad or the stick point.

use super::{DOWN, Digit, DirectionSetup, LEFT, RIGHT, Socd, UP, Ways};
use crate::bytes::BadState;
use crate::state_codec::{StateReader, StateWriter};
use glam::Vec2;

/// The tangent of 22.5 degrees, which is half of one of eight sectors.
const HALF_SECTOR: f32 = std::f32::consts::SQRT_2 - 1.0;

/// The cosines of half a sector plus 6 degrees, for eight and for four sectors. A stick stays in its
/// sector up to that angle, rather than go back to the sector that it just left.
const STAYS_OF_EIGHT: f32 = 0.878_817;
const STAYS_OF_FOUR: f32 = 0.629_320;

/// The share of the deadzone below which a stick is neutral again, so that trembling is no dash.
const RETURN: f32 = 0.75;

/// Whether a raw strength is neither at rest nor full, as only a stick's is.
pub fn is_tilted(raw: f32) -> bool {
    raw > 0.0 && raw < 1.0
}

/// How far the four direction actions are pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SideLevels {
    /// The raw strengths of left, right, up and down. A key's is 0 or 1.
    pub raw: [f32; 4],
    /// How far a stick must be tilted to point anywhere.
    pub deadzone: f32,
}

impl SideLevels {
    /// Takes the mean of the deadzones of the sides that are tilted. Keys need none.
    pub fn new(raw: [f32; 4], deadzone_of: impl Fn(usize) -> f32) -> Self {
        let tilted = (0..4).filter(|side| is_tilted(raw[*side]));
        let count = tilted.clone().count().max(1);
        let deadzone = tilted.map(deadzone_of).sum::<f32>() / count as f32;
        Self { raw, deadzone }
    }

    pub(super) fn is_down(&self, side: usize) -> bool {
        self.raw[side] > self.deadzone || self.raw[side] >= 1.0
    }
}

/// The direction that is held, with all that decides the next one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Compass {
    /// The sides that are down, oldest first.
    pub(super) down: Vec<usize>,
    pub(super) digit: Digit,
    /// The direction before this one, if a stick is tilted.
    pub(super) stick_came_from: Option<Digit>,
}

impl Compass {
    /// The direction that is held.
    pub fn digit(&self) -> Digit {
        self.digit
    }

    /// Whether a tilted stick points there. One that is pushed exactly along an axis counts as keys.
    pub(crate) fn is_stick(&self) -> bool {
        self.stick_came_from.is_some()
    }

    /// A bit for each side that is down.
    pub(crate) fn down_bits(&self) -> u8 {
        self.down.iter().fold(0, |bits, side| bits | 1 << side)
    }

    /// Takes in new strengths, and says whether the direction has changed.
    pub(crate) fn read(&mut self, levels: SideLevels, setup: &DirectionSetup) -> bool {
        self.down.retain(|side| levels.is_down(*side));
        for side in 0..4 {
            if levels.is_down(side) && !self.down.contains(&side) {
                self.down.push(side);
            }
        }
        // A stick that drifts inside its deadzone leaves the keys alone.
        let is_stick =
            self.down.is_empty() || self.down.iter().any(|side| is_tilted(levels.raw[*side]));
        let digit = if is_stick {
            self.stick_digit(levels, setup)
        } else {
            key_digit(&self.down, setup)
        };
        let before = std::mem::replace(&mut self.digit, digit);
        let came_from = self.stick_came_from.filter(|_| digit == before);
        self.stick_came_from =
            (is_stick && digit != Digit::NEUTRAL).then(|| came_from.unwrap_or(before));
        digit != before
    }

    fn stick_digit(&self, levels: SideLevels, setup: &DirectionSetup) -> Digit {
        let axis = |first: usize, second: usize| {
            if !(levels.is_down(first) && levels.is_down(second)) {
                return levels.raw[second] - levels.raw[first];
            }
            let sign = key_axis(&self.down, first, setup.socd);
            f32::from(sign) * levels.raw[if sign < 0 { first } else { second }]
        };
        let stick = Vec2::new(axis(LEFT, RIGHT), axis(UP, DOWN));
        let was_neutral = self.digit == Digit::NEUTRAL;
        let least = levels.deadzone * if was_neutral { 1.0 } else { RETURN };
        if stick.length() <= least {
            return Digit::NEUTRAL;
        }

        let side = |along: f32, border: f32| i8::from(along > border) - i8::from(along < -border);
        let (digit, stays) = match setup.ways {
            Ways::Eight => {
                let border = stick.abs() * HALF_SECTOR;
                let (x, y) = (side(stick.x, border.y), side(stick.y, border.x));
                (Digit::from_vector(x, y), STAYS_OF_EIGHT)
            }
            Ways::Four => match side(stick.x, stick.y.abs()) {
                0 => (Digit::from_vector(0, side(stick.y, 0.0)), STAYS_OF_FOUR),
                x => (Digit::from_vector(x, 0), STAYS_OF_FOUR),
            },
        };
        let (x, y) = self.digit.vector();
        let middle = Vec2::new(x.into(), y.into());
        let is_near = middle.dot(stick) > stays * middle.length() * stick.length();
        if self.stick_came_from == Some(digit) && is_near {
            self.digit
        } else {
            digit
        }
    }

    pub(crate) fn save(&self, writer: &mut StateWriter) {
        let came_from = self.stick_came_from.map_or(0, Digit::number);
        writer.number((self.digit.number() + 10 * came_from).into());
        writer.count(self.down.iter().rfold(0, |all, side| all * 5 + side + 1));
    }

    pub(crate) fn load(reader: &mut StateReader) -> Result<Self, BadState> {
        let digits: u8 = reader.number()?;
        let mut sides = reader.index(5_usize.pow(4))?;
        let mut down = Vec::new();
        while sides > 0 {
            down.push((sides % 5).checked_sub(1).ok_or(BadState)?);
            sides /= 5;
        }
        Ok(Self {
            down,
            digit: Digit::new(digits % 10).ok_or(BadState)?,
            stick_came_from: Digit::new(digits / 10),
        })
    }
}

/// Where the keys point. `down` has their sides, oldest first.
pub(super) fn key_digit(down: &[usize], setup: &DirectionSetup) -> Digit {
    let [x, y] = [LEFT, UP].map(|first| key_axis(down, first, setup.socd));
    match (setup.ways, down.last()) {
        (Ways::Four, Some(&(LEFT | RIGHT))) if x != 0 => Digit::from_vector(x, 0),
        (Ways::Four, _) if y != 0 => Digit::from_vector(0, y),
        _ => Digit::from_vector(x, y),
    }
}

/// -1 if the `first` side of an axis counts, 1 if its opposite does, and otherwise 0.
fn key_axis(down: &[usize], first: usize, socd: Socd) -> i8 {
    let signs = down.iter().filter(|side| **side & !1 == first);
    let mut signs = signs.map(|side| if *side == first { -1 } else { 1 });
    match socd {
        Socd::Neutral => signs.sum::<i8>().signum(),
        Socd::Last => signs.next_back().unwrap_or(0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn digits(setup: &DirectionSetup, readings: impl Iterator<Item = [f32; 4]>) -> Vec<u8> {
        let mut compass = Compass::default();
        let read = |raw| {
            compass.read(SideLevels::new(raw, |_| 0.2), setup);
            compass.digit().number()
        };
        readings.map(read).collect()
    }

    /// Each tilt is degrees from right towards up, and a length.
    fn stick_digits(ways: Ways, tilts: &[(f32, f32)]) -> Vec<u8> {
        let readings = tilts.iter().map(|(degrees, length)| {
            let stick = Vec2::from_angle(degrees.to_radians()) * length;
            [-stick.x, stick.x, stick.y, -stick.y].map(|level| level.max(0.0))
        });
        let setup = DirectionSetup {
            ways,
            ..DirectionSetup::default()
        };
        digits(&setup, readings)
    }

    #[test]
    fn a_stick_has_equal_sectors_at_any_tilt() {
        let eight = (Ways::Eight, &[6, 9, 8, 7, 4, 1, 2, 3][..]);
        for (ways, sectors) in [eight, (Ways::Four, &[6, 8, 4, 2])] {
            let width = 360.0 / sectors.len() as f32;
            for (sector, wanted) in sectors.iter().enumerate() {
                for (off, length) in [(-0.49, 1.0), (0.0, 0.21), (0.49, 0.5)] {
                    let degrees = width * (sector as f32 + off);
                    assert_eq!(stick_digits(ways, &[(degrees, length)]), [*wanted]);
                }
            }
        }
    }

    #[test]
    fn going_back_takes_six_degrees_more() {
        for (ways, border, next) in [(Ways::Eight, 22.5, 9), (Ways::Four, 45.0, 8)] {
            let offsets = [-1.0, 1.0, -1.0, -5.5, -6.5, 5.5, 6.5];
            let found = stick_digits(ways, &offsets.map(|off| (border + off, 0.9)));
            assert_eq!(found, [6, next, next, next, 6, 6, next]);
        }
    }

    #[test]
    fn a_stick_that_trembles_at_the_deadzone_stays_out() {
        let tilts = [0.18, 0.21, 0.18, 0.14].map(|length| (0.0, length));
        assert_eq!(stick_digits(Ways::Eight, &tilts), [5, 6, 6, 5]);
    }

    #[test]
    fn opposites_cancel_or_the_later_wins_but_drift_is_no_opposite() {
        let readings = [[0.1, 1.0, 0.0, 0.1], [1.0, 1.0, 0.0, 1.0], [1.0; 4]];
        let rows = [
            (Socd::Neutral, Ways::Eight, [6, 2, 5]),
            (Socd::Last, Ways::Eight, [6, 1, 7]),
            (Socd::Last, Ways::Four, [6, 2, 8]),
        ];
        for (socd, ways, wanted) in rows {
            let sides = Default::default();
            let setup = DirectionSetup { sides, socd, ways };
            assert_eq!(digits(&setup, readings.into_iter()), wanted);
        }
    }
}
