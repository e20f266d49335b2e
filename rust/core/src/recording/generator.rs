//! The engine's global random number generator, which is PCG32.
//!
//! The engine does not tell its state. But a few of its numbers give the state away, and `seed()` can put
//! any state back. So a recorder can read it and leave no trace.

use serde::{Deserialize, Serialize};

const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
/// Its product with [`MULTIPLIER`] is 1, modulo 2^64.
const INVERSE: u64 = 13_877_824_140_714_322_085;
const INCREMENT: u64 = 1_442_695_040_888_963_407 << 1 | 1;
/// The low bits of a state, which the number drawn from it does not depend on.
const HIDDEN_BITS: u32 = 27;
/// The two shortest vectors of the lattice of all `(x, x * MULTIPLIER mod 2^64)`. They span an area of 2^64.
const BASIS: [[i128; 2]; 2] = [
    [2_316_313_811, 5_803_484_695],
    [-2_627_121_436, 1_381_628_436],
];

/// A state of the generator, named by the argument of `seed()` that leads to it. A file has it as text,
/// because tools that rewrite JSON round large numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "serde_json::Value")]
pub struct Seed(pub i64);

impl Seed {
    /// The state from which `randi()` drew these numbers. `None` if they are another generator's.
    pub fn of_numbers(numbers: [u32; 4]) -> Option<Self> {
        let pairs = candidates(numbers[0])
            .flat_map(|first| candidates(numbers[1]).map(move |second| (first, second)));
        pairs
            .map(|(first, second)| Self::of_state(nearest_state(first, second)))
            .find(|seed| seed.numbers().take(numbers.len()).eq(numbers))
    }

    /// What `randi()` draws from here on.
    pub fn numbers(self) -> impl Iterator<Item = u32> {
        let states =
            std::iter::successors(Some(self.state()), |state| Some(Jump::ONE.apply(*state)));
        states.map(|state| {
            let mixed = (state ^ state >> 18) >> HIDDEN_BITS;
            (mixed as u32).rotate_right((state >> 59) as u32)
        })
    }

    /// The state after `draws` numbers have been drawn.
    pub(super) fn after(self, draws: i32) -> Self {
        let jumps = Jump::doubling().filter(|(bit, _)| draws >> bit & 1 == 1);
        Self::of_state(jumps.fold(self.state(), |state, (_, jump)| jump.apply(state)))
    }

    /// How many draws lead from here to `later`. `None` if it is so far away that it was seeded anew.
    pub(super) fn draws_to(self, later: Self) -> Option<i32> {
        let (mut state, goal) = (self.state(), later.state());
        let mut draws = 0;
        // A jump of 2^n draws flips bit n of the state, and leaves the lower bits as they are.
        for (bit, jump) in Jump::doubling() {
            if (state ^ goal) >> bit & 1 == 1 {
                state = jump.apply(state);
                draws |= 1 << bit;
            }
        }
        (state == goal).then_some(draws)
    }

    fn state(self) -> u64 {
        Jump::ONE.apply(INCREMENT.wrapping_add(self.0 as u64))
    }

    fn of_state(state: u64) -> Self {
        let before = state.wrapping_sub(INCREMENT).wrapping_mul(INVERSE);
        Self(before.wrapping_sub(INCREMENT) as i64)
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        seed.0.to_string()
    }
}

impl TryFrom<serde_json::Value> for Seed {
    type Error = &'static str;

    fn try_from(json: serde_json::Value) -> Result<Self, Self::Error> {
        let seed = match json.as_str() {
            Some(text) => text.parse().ok(),
            // Formats 2 and 3 have a small number.
            None => super::Count::deserialize(json)
                .ok()
                .map(|seed| seed.get().into()),
        };
        seed.map(Self)
            .ok_or("a seed must be a whole number of 64 bits, in quotes")
    }
}

/// What a number of draws does to a state.
#[derive(Clone, Copy)]
struct Jump {
    factor: u64,
    addend: u64,
}

impl Jump {
    const ONE: Self = Self {
        factor: MULTIPLIER,
        addend: INCREMENT,
    };

    /// For each bit of a count of draws, the jump that it stands for.
    fn doubling() -> impl Iterator<Item = (u32, Self)> {
        let twice = |jump: &Self| {
            Some(Self {
                factor: jump.factor.wrapping_mul(jump.factor),
                addend: jump.apply(jump.addend),
            })
        };
        (0..31).zip(std::iter::successors(Some(Self::ONE), twice))
    }

    fn apply(self, state: u64) -> u64 {
        state.wrapping_mul(self.factor).wrapping_add(self.addend)
    }
}

/// The states that may have given `number`, apart from their hidden bits: one for each rotation.
fn candidates(number: u32) -> impl Iterator<Item = u64> {
    (0..32).map(move |rotation| {
        let mixed =
            u64::from(rotation) << 59 | u64::from(number.rotate_left(rotation)) << HIDDEN_BITS;
        mixed ^ mixed >> 18 ^ mixed >> 36
    })
}

/// The state that is near `first` and whose next state is near `second`, if there is one. Such pairs form a
/// lattice whose points are much further apart than the hidden bits reach, so rounding finds the right one.
fn nearest_state(first: u64, second: u64) -> u64 {
    let (x, y) = (
        i128::from(first),
        i128::from(second.wrapping_sub(INCREMENT)),
    );
    let [[ax, ay], [bx, by]] = BASIS;
    let in_basis = |area: i128| (area + (1 << 63)) >> 64;
    (in_basis(x * by - y * bx) * ax + in_basis(y * ax - x * ay) * bx) as u64
}
