//! Where each move's actions are among those that one listener hears for them all.

use crate::combo::ActionSet;
use crate::input::Engine;
use crate::queue::{Ranks, only};

/// What a move listens to.
#[derive(Clone, Default, PartialEq)]
pub struct Interest<A> {
    /// In the move's own order.
    pub actions: Vec<A>,
    /// Those of them that the Input Map must have.
    pub needed: ActionSet,
    /// Those that are left, right, up and down to its digits.
    pub sides: [ActionSet; 4],
    /// Names such as `6`, which would be read otherwise if they became actions.
    pub spellings: Vec<A>,
}

/// The listener's actions for left, right, up and down. A side that a move lacks is past them all.
pub type Sides = [u16; 4];

pub const NO_SIDES: Sides = [u16::MAX; 4];

/// Moves are known by their rank, and the listener's actions by their index.
#[derive(Default)]
pub struct Wiring {
    /// Action by action, as an event reads it.
    table: Vec<ActionSet>,
    sides: Vec<Sides>,
    /// Those of the first move that has directions, and all moves that have the same.
    pub usual_sides: Sides,
    pub alike: Ranks,
}

impl Wiring {
    pub fn new<E: Engine>(interests: &[&Interest<E::Action>], names: &[E::Action]) -> Self {
        let own = |one: &Interest<_>, name| find::<E>(&one.actions, name).map_or(0, |own| 1 << own);
        let row = |name| interests.iter().map(move |one| own(one, name));
        let sides = |one: &&Interest<E::Action>| {
            one.sides.map(|side| {
                let name = one.actions.get(side.trailing_zeros() as usize);
                let index = name.and_then(|name| find::<E>(names, name));
                index.map_or(u16::MAX, |index| index as u16)
            })
        };
        let sides = Vec::from_iter(interests.iter().map(sides));
        let usual = sides.iter().find(|own| **own != NO_SIDES);
        Self {
            usual_sides: *usual.unwrap_or(&NO_SIDES),
            alike: (0..sides.len())
                .filter(|rank| Some(&sides[*rank]) == usual)
                .map(only)
                .sum(),
            table: names.iter().flat_map(row).collect(),
            sides,
        }
    }

    /// The move's own action, or none.
    #[inline]
    pub fn action(&self, rank: usize, index: usize) -> ActionSet {
        self.table[index * self.sides.len() + rank]
    }

    pub fn hearers(&self, index: usize) -> Ranks {
        (0..self.sides.len())
            .filter(|rank| self.action(*rank, index) != 0)
            .map(only)
            .sum()
    }

    pub fn sides(&self, rank: usize) -> Sides {
        match self.alike & only(rank) {
            0 => self.sides[rank],
            _ => self.usual_sides,
        }
    }

    /// Whether the action is a direction to any move.
    pub fn is_side(&self, index: usize) -> bool {
        self.sides.as_flattened().contains(&(index as u16))
    }
}

pub fn find<E: Engine>(names: &[E::Action], name: &E::Action) -> Option<usize> {
    names.iter().position(|known| known == name)
}
