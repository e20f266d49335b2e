//! The direction that is held, and those that were held a moment ago.
//!
//! It looks back in the player's time, as a move's wait does. It forgets on the buffer's clock, so that it
//! still has the direction of a press that waits through a hit-stop.

use crate::bytes::BadState;
use crate::direction::Digit;
use crate::flicks::Flicks;
use crate::state_codec::{StateReader, StateWriter};

/// The most directions that it remembers while its clock stands still.
const MOST_PAST: usize = 64;

/// A direction that has been left.
#[derive(Clone, Copy, Debug)]
struct PastDirection {
    digit: Digit,
    /// The player's time since it was left.
    age: Flicks,
    /// The time on the buffer's clock since it was left.
    age_on_clock: Flicks,
    /// Whether it began and ended between two steps, as a quick tap does at a low frame rate.
    is_instant: bool,
}

impl PastDirection {
    fn lasted_until(self, ago: Flicks) -> bool {
        if self.is_instant {
            ago > Flicks::ZERO && ago.reaches(self.age)
        } else {
            !self.age.reaches(ago)
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    present: Digit,
    held_time: Flicks,
    /// Oldest first.
    past: Vec<PastDirection>,
}

impl Trail {
    pub fn holding(present: Digit) -> Self {
        Self {
            present,
            ..Self::default()
        }
    }

    pub fn present(&self) -> Digit {
        self.present
    }

    /// How long the present direction has been held. It is zero for neutral.
    pub fn held_time(&self) -> Flicks {
        self.held_time
    }

    /// Whether nothing is held and nothing is remembered.
    pub fn is_empty(&self) -> bool {
        self.present == Digit::NEUTRAL && self.past.is_empty()
    }

    /// The direction that was held that long `ago`, unless that is the present one.
    pub fn ended_since(&self, ago: Flicks) -> Option<Digit> {
        let found = self.past.iter().find(|past| past.lasted_until(ago));
        found.map(|past| past.digit)
    }

    pub fn enter(&mut self, digit: Digit) {
        if digit == self.present {
            return;
        }
        let left = std::mem::replace(&mut self.present, digit);
        self.held_time = Flicks::ZERO;
        // Of the directions between two steps only the last counts, unless that is neutral.
        let is_instant = self
            .past
            .last()
            .is_some_and(|past| past.age == Flicks::ZERO);
        self.past
            .pop_if(|past| past.is_instant && past.age == Flicks::ZERO);
        if !is_instant || digit == Digit::NEUTRAL {
            self.past.push(PastDirection {
                digit: left,
                age: Flicks::ZERO,
                age_on_clock: Flicks::ZERO,
                is_instant,
            });
        }
    }

    /// Lets the player's time pass.
    pub fn advance(&mut self, elapsed: Flicks) {
        if self.present != Digit::NEUTRAL {
            self.held_time += elapsed;
        }
        for past in &mut self.past {
            past.age += elapsed;
        }
    }

    /// Lets time pass on the buffer's clock, and forgets what was left more than `memory` ago.
    pub fn follow_buffer_clock(&mut self, elapsed: Flicks, memory: Flicks) {
        for past in &mut self.past {
            past.age_on_clock += elapsed;
        }
        self.past.retain(|past| past.age_on_clock.is_within(memory));
        self.past.drain(..self.past.len().saturating_sub(MOST_PAST));
    }

    pub fn save(&self, writer: &mut StateWriter) {
        writer.number(self.present.number().into());
        writer.time(self.held_time);
        writer.count(self.past.len());
        for past in &self.past {
            writer.count(usize::from(past.digit.number()) * 2 + usize::from(past.is_instant));
            writer.time(past.age);
            writer.time(past.age_on_clock);
        }
    }

    pub fn load(reader: &mut StateReader) -> Result<Self, BadState> {
        let mut trail = Self::holding(Digit::new(reader.number()?).ok_or(BadState)?);
        trail.held_time = reader.time()?;
        for _ in 0..reader.number::<usize>()? {
            let code: u8 = reader.number()?;
            trail.past.push(PastDirection {
                digit: Digit::new(code / 2).ok_or(BadState)?,
                age: reader.time()?,
                age_on_clock: reader.time()?,
                is_instant: code % 2 == 1,
            });
        }
        Ok(trail)
    }
}
