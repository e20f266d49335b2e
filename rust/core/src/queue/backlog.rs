//! The directions and steps that a queue's dozing moves have yet to take in.
//!
//! A motion can come to nothing before its last button is pressed, or its last direction. So it dozes,
//! and reads these when it is next worked on. What is too old to matter by then is never read.

use super::{Ranks, only};
use crate::buffer::Lapse;
use crate::cause::Cause;
use crate::combo::{ActionSet, Digit, Input, Levels, Matcher};
use crate::moves::{Move, Source};
use std::collections::VecDeque;

/// At this many entries, a quarter must go.
const MOST: usize = 512;

/// An event that concerned only the directions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stir {
    /// A bit each for left, right, up and down.
    pub pressed: u8,
    pub released: u8,
    /// As in an [`Input`].
    pub levels: Levels,
    pub is_axis: bool,
    pub frame: u64,
    pub moment: u64,
    /// That of the stick, if one is tilted.
    pub deadzone: Option<f32>,
}

#[derive(Clone, Debug)]
enum Entry {
    Stir(Stir),
    Lapse {
        lapse: Lapse,
        moment: u64,
        is_at_rest: bool,
    },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Backlog {
    entries: VecDeque<Entry>,
    /// How many came before those.
    dropped: usize,
    /// By rank, the number of the next entry for a move that dozes.
    unread: Vec<usize>,
    /// By a direction's number, those of them that end in turning to it.
    ending_in: [Ranks; 10],
    /// The greatest `step_time` and number of steps among such moves.
    step_time: f64,
    step_count: usize,
    /// Whether the latest stir left no direction down, and the seconds since.
    is_at_rest: bool,
    quiet: f64,
}

impl Backlog {
    /// Keeps what comes from now on for the move at `rank`.
    pub fn enrol(&mut self, rank: usize, matcher: &Matcher) {
        self.entries
            .reserve_exact(MOST.saturating_sub(self.entries.len()));
        self.unread.resize(self.unread.len().max(rank + 1), 0);
        self.unread[rank] = self.dropped + self.entries.len();
        if let Some(digit) = matcher.last_turn() {
            self.ending_in[usize::from(digit.number())] |= only(rank);
        }
        self.step_time = self.step_time.max(matcher.settings.step_time);
        self.step_count = self.step_count.max(matcher.sequence().step_count());
    }

    /// Those that a turn to `digit` may complete. `None` is any direction.
    pub fn ending_in(&self, digit: Option<Digit>) -> Ranks {
        match digit {
            Some(digit) => self.ending_in[usize::from(digit.number())],
            None => self.ending_in.iter().fold(0, |all, some| all | some),
        }
    }

    pub fn add_stir(&mut self, stir: Stir) {
        (self.is_at_rest, self.quiet) = (stir.levels == Levels::default(), 0.0);
        self.entries.push_back(Entry::Stir(stir));
    }

    /// False once the directions have been still for a while: the moves then catch up, and the queue may sleep.
    pub fn add_lapse(&mut self, lapse: Lapse, moment: u64) -> bool {
        let is_at_rest = self.is_at_rest;
        self.entries.push_back(Entry::Lapse {
            lapse,
            moment,
            is_at_rest,
        });
        self.quiet += lapse.seconds;
        if self.quiet > self.step_time && is_at_rest {
            self.drop_first(self.entries.len());
        }
        self.quiet <= self.step_time
    }

    /// Hands a dozing move what it has missed.
    #[inline(never)]
    pub fn catch_up(&self, rank: usize, one: &mut Move) {
        let Source::Combo(matcher) = &mut one.source else {
            return;
        };
        let first = self.unread[rank].checked_sub(self.dropped);
        if first.is_none() {
            matcher.come_to_rest();
        }
        let sides = matcher.sequence().sides();
        let own = |set: u8| {
            (0..4).fold(0, |all, side| {
                all | (sides[side] * ActionSet::from(set >> side & 1))
            })
        };
        for entry in self.entries.range(first.unwrap_or(0)..) {
            match *entry {
                Entry::Stir(stir) => {
                    matcher.settings.deadzone = stir.deadzone.unwrap_or(matcher.settings.deadzone);
                    matcher.hear(&Input {
                        pressed: own(stir.pressed),
                        released: own(stir.released),
                        levels: stir.levels,
                        is_axis: stir.is_axis,
                        frame: stir.frame,
                        cause: Cause::at(stir.moment),
                    });
                }
                Entry::Lapse { lapse, moment, .. } => {
                    if lapse.is_new_after(&mut one.advanced_step) {
                        matcher.advance(lapse.seconds, moment);
                    }
                }
            }
        }
        debug_assert!(!matcher.has_progress());
    }

    /// Call it when no move dozes.
    pub fn clear(&mut self) {
        self.drop_first(self.entries.len());
        (self.step_time, self.step_count, self.ending_in) = Default::default();
    }

    /// False if every move must catch up for that.
    pub fn make_room(&mut self) -> bool {
        if self.entries.len() < MOST {
            return true;
        }
        self.drop_first(self.stale_count());
        self.entries.len() <= MOST * 3 / 4
    }

    /// The entries up to a rest from which no attempt can have lasted until now.
    fn stale_count(&self) -> usize {
        // Each wait is rounded up to whole lapses.
        let (mut waits, mut waited) = (0, 0.0);
        let is_stale = |entry: &Entry| {
            let Entry::Lapse {
                lapse, is_at_rest, ..
            } = entry
            else {
                return false;
            };
            let is_old = waits > self.step_count;
            waited += lapse.seconds;
            if waited > self.step_time {
                (waits, waited) = (waits + 1, 0.0);
            }
            is_old && *is_at_rest
        };
        self.entries
            .iter()
            .rposition(is_stale)
            .map_or(0, |index| index + 1)
    }

    fn drop_first(&mut self, count: usize) {
        self.entries.drain(..count);
        self.dropped += count;
    }
}

#[cfg(test)]
mod tests;
