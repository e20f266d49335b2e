//! What each move needs. A queue keeps that side by side, and so need not look at the moves that need nothing.

use crate::combo::Matcher;
use crate::moves::Move;

/// A set of the first 64 ranks. A queue hears for no later move.
pub type Ranks = u64;

/// Empty for a later rank.
#[inline]
pub fn only(rank: usize) -> Ranks {
    Ranks::from(rank < FIRST) << (rank % FIRST)
}

/// Highest first.
#[inline]
pub fn each(mut ranks: Ranks) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let rank = (ranks != 0).then(|| ranks.trailing_zeros() as usize)?;
        ranks &= ranks - 1;
        Some(rank)
    })
}

const FIRST: usize = Ranks::BITS as usize;
const NEEDS: usize = Need::Dozing as usize + 1;

/// What a move may need.
#[derive(Clone, Copy)]
pub enum Need {
    /// See [`Move::is_busy`]. One that dozes counts as busy, so that its queue goes on counting steps.
    Busy,
    /// See [`Move::is_unsettled`].
    Unsettled,
    /// A press waits.
    Armed,
    /// See [`Move::has_reports`].
    Reports,
    /// Another press may yet join one of its own.
    OpenChord,
    /// It holds a press, which another move may take.
    Holding,
    /// It has yet to read its queue's backlog.
    Dozing,
}

/// For each need, the moves that have it.
#[derive(Clone, Debug, Default)]
pub struct Statuses {
    first: [Ranks; NEEDS],
    later: Vec<[bool; NEEDS]>,
}

impl Statuses {
    /// Whether any move has the need.
    #[inline]
    pub fn any(&self, need: Need) -> bool {
        self.first(need) != 0 || self.later.iter().any(|needs| needs[need as usize])
    }

    /// Those of the first ranks that have it.
    #[inline]
    pub fn first(&self, need: Need) -> Ranks {
        self.first[need as usize]
    }

    /// All that have it, highest first.
    #[inline]
    pub fn all(&self, need: Need) -> impl Iterator<Item = usize> + Clone {
        let later = (FIRST..).zip(&self.later);
        let later = later.filter_map(move |(rank, needs)| needs[need as usize].then_some(rank));
        each(self.first(need)).chain(later)
    }

    /// The first of them from the rank `from` on.
    #[inline]
    pub fn next(&self, need: Need, from: usize) -> Option<usize> {
        self.all(need).find(|rank| *rank >= from)
    }

    /// Call it after each change of the move.
    #[inline]
    pub(super) fn note(&mut self, rank: usize, one: &Move) {
        let needs = [
            one.is_busy(),
            one.is_unsettled(),
            one.buffer.is_armed(),
            one.has_reports(),
            one.matcher().is_some_and(Matcher::has_joinable_press),
            one.holds_any(),
            false,
        ];
        match rank.checked_sub(FIRST) {
            None => {
                for (ranks, has) in self.first.iter_mut().zip(needs) {
                    *ranks = *ranks & !(1 << rank) | Ranks::from(has) << rank;
                }
            }
            Some(place) if place < self.later.len() => self.later[place] = needs,
            Some(_) => self.later.push(needs),
        }
    }

    /// For a move that needs nothing but time.
    pub(super) fn doze(&mut self, rank: usize) {
        self.first[Need::Busy as usize] |= only(rank);
        self.first[Need::Dozing as usize] |= only(rank);
        self.first[Need::Holding as usize] &= !only(rank);
    }
}
