//! Numbering what happens to a queue, so that one press has one number in all its histories.

use crate::action::Moment;
use std::collections::VecDeque;

/// A handler may send an event while another is still on its way to the moves.
const REMEMBERED: usize = 8;

/// Why a history is written to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// The event with this serial.
    Event(u64),
    /// Edges were found without an event.
    Poll(Moment),
    /// The engine's physics step with this number passes.
    Step(u64),
    /// A script fed the event object with this id.
    Fed(u64),
    /// A script fed a tick.
    Tick,
    /// A script let time pass.
    Advance,
}

#[derive(Default)]
pub(super) struct MomentCounter {
    pub latest: u64,
    recent: VecDeque<(Occasion, u64)>,
}

impl MomentCounter {
    /// The moment of the `occasion`, for a history whose last moment was `last`.
    ///
    /// A script that hands the same thing to each of its moves makes one moment. When it comes back to
    /// a history that has had that moment, it has begun the next.
    pub fn of(&mut self, occasion: Occasion, last: u64) -> u64 {
        let may_repeat = matches!(
            occasion,
            Occasion::Fed(_) | Occasion::Tick | Occasion::Advance
        );
        match self.recent.iter().find(|(known, _)| *known == occasion) {
            Some((_, moment)) if !may_repeat || *moment > last => *moment,
            _ => {
                let moment = self.next();
                self.recent.truncate(REMEMBERED);
                self.recent.push_front((occasion, moment));
                moment
            }
        }
    }

    /// A moment that nothing else has.
    pub fn next(&mut self) -> u64 {
        self.latest += 1;
        self.latest
    }

    /// Makes all later moments new, and higher than `moment`.
    pub fn pass(&mut self, moment: u64) {
        self.latest = self.latest.max(moment);
        self.recent.clear();
    }
}
