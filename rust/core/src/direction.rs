//! Turning four direction actions into one direction, which is written as a numpad digit.

mod compass;
mod tick_turns;

pub use compass::{Compass, SideLevels, is_tilted};
pub(crate) use tick_turns::level_after_tick;

use crate::cause::ActionName;

/// The indices of the four direction actions. Flipping the lowest bit gives the opposite side.
const LEFT: usize = 0;
const RIGHT: usize = 1;
const UP: usize = 2;
const DOWN: usize = 3;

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

    /// 1 to 9.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The direction on the screen: x is 1 for right, and y is 1 for down.
    pub fn vector(self) -> (i8, i8) {
        let index = self.0 as i8 - 1;
        (index % 3 - 1, 1 - index / 3)
    }

    /// The direction with left and right swapped.
    pub fn mirrored(self) -> Self {
        let (x, y) = self.vector();
        Self::from_vector(-x, y)
    }

    /// Which of left, right, up and down it takes.
    pub(crate) fn sides(self) -> [bool; 4] {
        let (x, y) = self.vector();
        [x < 0, x > 0, y < 0, y > 0]
    }

    /// The same as [`Self::sides`], with a bit for each.
    pub(crate) fn side_bits(self) -> u8 {
        let sides = self.sides().into_iter();
        sides.rfold(0, |bits, is_taken| bits << 1 | u8::from(is_taken))
    }

    /// Whether this direction takes all the sides of `other`, as 1 takes those of 2 and 4.
    pub(crate) fn includes(self, other: Self) -> bool {
        let mut sides = self.sides().into_iter().zip(other.sides());
        self == other
            || (other != Self::NEUTRAL && sides.all(|(takes, other_takes)| takes || !other_takes))
    }

    /// The diagonal between this direction and `other`, if they are straight and neighbours.
    pub(crate) fn diagonal_to(self, other: Self) -> Option<Self> {
        match (self.vector(), other.vector()) {
            ((x, 0), (0, y)) | ((0, y), (x, 0)) if x != 0 && y != 0 => {
                Some(Self::from_vector(x, y))
            }
            _ => None,
        }
    }

    fn from_vector(x: i8, y: i8) -> Self {
        Self((5 + x - 3 * y) as u8)
    }
}

/// A set of directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DigitSet(pub(crate) u16);

impl DigitSet {
    /// Only the neutral direction.
    pub(crate) const NEUTRAL: Self = Self(1 << 4);

    /// The directions that pass `test`.
    pub(crate) fn matching(test: impl Fn(Digit) -> bool) -> Self {
        (1..=9).map(Digit).filter(|digit| test(*digit)).collect()
    }

    pub(crate) fn contains(self, digit: Digit) -> bool {
        self.intersects(digit.into())
    }

    pub(crate) fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Digit> {
        (1..=9)
            .map(Digit)
            .filter(move |digit| self.contains(*digit))
    }

    /// The set's member, if it has exactly one.
    pub(crate) fn only(self) -> Option<Digit> {
        self.iter().next().filter(|_| self.0.is_power_of_two())
    }
}

impl From<Digit> for DigitSet {
    fn from(digit: Digit) -> Self {
        Self(1 << (digit.0 - 1))
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<T: IntoIterator<Item = Digit>>(digits: T) -> Self {
        Self(
            digits
                .into_iter()
                .fold(0, |bits, digit| bits | Self::from(digit).0),
        )
    }
}

/// What opposite directions that are held together mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Socd {
    /// Neither counts.
    #[default]
    Neutral,
    /// The later one counts.
    Last,
}

/// How many directions there are, beside neutral.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ways {
    /// No diagonals. Of two keys on different axes, the later one counts.
    Four,
    /// With diagonals.
    #[default]
    Eight,
}

/// Which actions make the directions, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DirectionSetup {
    /// Left, right, up and down. A game may do without some of them.
    pub sides: [Option<ActionName>; 4],
    /// What opposite directions mean.
    pub socd: Socd,
    /// Whether there are diagonals.
    pub ways: Ways,
}

impl DirectionSetup {
    /// The actions that are given.
    pub fn actions(&self) -> impl Iterator<Item = &ActionName> {
        self.sides.iter().flatten()
    }

    /// An action that is given for two directions, if there is one.
    pub fn repeated_action(&self) -> Option<&ActionName> {
        self.actions()
            .find(|action| self.actions().filter(|other| other == action).count() > 1)
    }

    /// The index of `action` among the sides.
    pub(crate) fn side_of(&self, action: &ActionName) -> Option<usize> {
        self.sides
            .iter()
            .position(|side| side.as_ref() == Some(action))
    }
}

/// A change of direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The new direction. Where a tick leaves open which of two it was, it has both.
    pub digits: DigitSet,
    /// How the player came to it.
    pub kind: TurnKind,
}

impl Turn {
    pub(crate) fn new(digits: impl Into<DigitSet>, kind: TurnKind) -> Self {
        let digits = digits.into();
        Self { digits, kind }
    }
}

/// How the player came to a direction, which decides the steps of a combo that it can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnKind {
    /// The player moved into it.
    Entered,
    /// One of two keys that went down in the same tick came first. It cannot be a combo's last step.
    Guessed,
    /// It lay between two keys that were let go in the same frame. It cannot be a motion's first or
    /// last direction.
    Passed,
    /// It was found to be held, as after a pause. It counts only as a first step that may be held.
    Found,
}
