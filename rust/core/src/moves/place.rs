//! Where a move's state is: in its node, or with its queue.

use super::ear::Audience;
use super::{Move, Roster};
use crate::input::Engine;
use crate::queue::{Occasion, Ranks};
use crate::shared::{Shared, lock};

/// A move's place in a queue.
pub struct Seat<E: Engine> {
    /// What the queue and its moves share.
    pub roster: Shared<Roster<E>>,
    pub(super) rank: usize,
}

/// Where a move's state is.
pub enum Place<E: Engine> {
    /// In its node.
    Alone(Move),
    /// With its queue.
    Queued(Seat<E>),
}

impl<E: Engine> Place<E> {
    /// Its seat, if it is in a queue.
    pub fn seat(&self) -> Option<&Seat<E>> {
        match self {
            Self::Alone(_) => None,
            Self::Queued(seat) => Some(seat),
        }
    }

    /// Asks the move.
    #[inline]
    pub fn read<R>(&self, question: impl FnOnce(&Move) -> R) -> R {
        match self {
            Self::Alone(one) => question(one),
            Self::Queued(seat) => question(lock(&seat.roster).queue.get(seat.rank)),
        }
    }

    /// Gives `work` the move, and the moment of the `occasion`.
    #[inline]
    pub fn act<R>(&mut self, occasion: Occasion, work: impl FnOnce(&mut Move, u64) -> R) -> R {
        match self {
            Self::Alone(one) => work(one, 0),
            Self::Queued(seat) => lock(&seat.roster).queue.act(seat.rank, occasion, work),
        }
    }

    /// Works on the move.
    #[inline]
    pub fn with<R>(&mut self, work: impl FnOnce(&mut Move) -> R) -> R {
        self.act(Occasion::Upkeep, |one, _| work(one))
    }
}

impl<E: Engine> Audience for Place<E> {
    #[inline]
    fn each_of(
        &mut self,
        _: Ranks,
        occasion: Occasion,
        mut work: impl FnMut(usize, &mut Move, u64),
    ) {
        self.act(occasion, |one, moment| work(0, one, moment));
    }
}
