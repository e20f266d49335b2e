//! Numbering what happens to a queue's moves, so that all give one press the same number, and a
//! resimulation gives it that number again.

use crate::action::Moment;

/// A handler may send an event while another is on its way to the moves.
const REMEMBERED: usize = 8;

/// Why a move is worked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// The event with this serial.
    Event(u64),
    /// A script fed the event object with this id.
    Fed(u64),
    /// Edges were found without an event.
    Poll(Moment),
    /// A tick.
    Tick,
    /// Time passes, in this physics step unless a script made it up.
    Lapse(Option<u64>),
    /// A script's press.
    Call,
    /// Nothing that needs a moment of its own.
    Upkeep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Key {
    Event(u64),
    Fed(u64, u64),
    Poll(Moment),
    Tick(u64),
    Step(u64),
    Lapse(u64),
}

/// Tells which calls on different moves belong together: a round ends when a move is called again.
#[derive(Clone, Debug, Default)]
struct Rounds {
    current: u64,
    latest_by_rank: Vec<Option<u64>>,
}

impl Rounds {
    fn join(&mut self, rank: usize) -> u64 {
        if self.latest_by_rank.len() <= rank {
            self.latest_by_rank.resize(rank + 1, None);
        }
        self.current += u64::from(self.latest_by_rank[rank] == Some(self.current));
        self.latest_by_rank[rank] = Some(self.current);
        self.current
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Moments {
    latest: u64,
    /// The latest of all that have been `remembered`.
    recent: [(Option<Key>, u64); REMEMBERED],
    remembered: usize,
    /// What is above these is not among them.
    newest_event: u64,
    newest_step: u64,
    feeds: Rounds,
    ticks: Rounds,
    lapses: Rounds,
}

impl Moments {
    #[inline]
    pub fn of(&mut self, rank: usize, occasion: Occasion) -> u64 {
        let key = match occasion {
            Occasion::Event(serial) => Key::Event(serial),
            Occasion::Fed(id) => Key::Fed(id, self.feeds.join(rank)),
            Occasion::Poll(now) => Key::Poll(now),
            Occasion::Tick => Key::Tick(self.ticks.join(rank)),
            Occasion::Lapse(Some(step)) => Key::Step(step),
            Occasion::Lapse(None) => Key::Lapse(self.lapses.join(rank)),
            Occasion::Call => return self.next(),
            Occasion::Upkeep => return self.latest,
        };
        let is_newest = match key {
            Key::Event(serial) => raise(&mut self.newest_event, serial),
            Key::Step(step) => raise(&mut self.newest_step, step),
            _ => false,
        };
        if !is_newest
            && let Some((_, moment)) = self.recent.iter().find(|(known, _)| *known == Some(key))
        {
            return *moment;
        }
        let moment = self.next();
        self.recent[self.remembered % REMEMBERED] = (Some(key), moment);
        self.remembered += 1;
        moment
    }

    pub fn begin_round(&mut self) {
        self.ticks.current += 1;
        self.lapses.current += 1;
    }

    pub fn latest(&self) -> u64 {
        self.latest
    }

    pub fn restore(&mut self, latest: u64) {
        self.latest = latest;
        self.recent = Default::default();
    }

    fn next(&mut self) -> u64 {
        self.latest = self.latest.wrapping_add(1);
        self.latest
    }
}

fn raise(highest: &mut u64, number: u64) -> bool {
    let is_higher = number > *highest;
    *highest = number.max(*highest);
    is_higher
}
