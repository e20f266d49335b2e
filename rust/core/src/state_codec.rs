//! The bytes of a move's or a queue's rollback state.
//!
//! A state is a list of variable-length numbers, most of which take one byte. Times are written as
//! multiples of their greatest common divisor, which is normally the length of a tick. Actions are
//! written as their place in a list that both sides know.

use crate::bytes::{BadState, take};
use crate::cause::{ActionName, Cause};
use crate::flicks::Flicks;

enum Token {
    Number(u64),
    Time(Flicks),
    Cause(Cause),
}

/// Collects a state.
pub struct StateWriter<'a> {
    actions: &'a [ActionName],
    tokens: Vec<Token>,
}

impl<'a> StateWriter<'a> {
    /// `actions` is sorted, and has every action that will be written.
    pub(crate) fn new(actions: &'a [ActionName]) -> Self {
        let tokens = Vec::new();
        Self { actions, tokens }
    }

    pub(crate) fn number(&mut self, number: u64) {
        self.tokens.push(Token::Number(number));
    }

    pub(crate) fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    pub(crate) fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        self.number(
            flags
                .iter()
                .rfold(0, |all, flag| all << 1 | u64::from(*flag)),
        );
    }

    pub(crate) fn time(&mut self, time: Flicks) {
        self.tokens.push(Token::Time(time));
    }

    pub(crate) fn cause(&mut self, cause: Cause) {
        self.tokens.push(Token::Cause(cause));
    }

    pub(crate) fn action(&mut self, action: &ActionName) {
        self.count(self.actions.partition_point(|known| known < action));
    }

    /// Appends the state to `bytes`. Of the causes only the order is kept, so that the bytes
    /// do not depend on how long the game has run.
    pub(crate) fn finish(self, bytes: &mut Vec<u8>) {
        let (mut unit, mut causes) = (0, Vec::new());
        for token in &self.tokens {
            match token {
                Token::Time(time) if *time != Flicks::FOREVER => unit = gcd(unit, time.0),
                Token::Cause(cause) => causes.push(*cause),
                _ => {}
            }
        }
        causes.sort_unstable();
        causes.dedup();
        let mut moments: Vec<_> = causes.iter().map(|cause| cause.moment).collect();
        moments.dedup();
        let renumbered = |cause: Cause| {
            let place = |cause| causes.partition_point(|other| *other < cause);
            Cause {
                moment: moments.partition_point(|moment| *moment < cause.moment) as u64,
                edge: (place(cause) - place(Cause::at(cause.moment))) as u32,
            }
        };

        put(unit, bytes);
        for token in self.tokens {
            match token {
                Token::Number(number) => put(number, bytes),
                Token::Time(Flicks::FOREVER) => put(0, bytes),
                Token::Time(time) => put(1 + time.0 / unit.max(1), bytes),
                Token::Cause(cause) => {
                    let cause = renumbered(cause);
                    put(cause.moment << 1 | u64::from(cause.edge != 0), bytes);
                    if cause.edge != 0 {
                        put(cause.edge.into(), bytes);
                    }
                }
            }
        }
    }
}

/// Reads what a [`StateWriter`] wrote. Any other bytes give an error or a harmless state.
pub struct StateReader<'a> {
    actions: &'a [ActionName],
    bytes: &'a [u8],
    unit: u64,
    /// The highest moment of all the causes that were read.
    pub(crate) latest_moment: u64,
}

impl<'a> StateReader<'a> {
    pub(crate) fn new(actions: &'a [ActionName], bytes: &'a [u8]) -> Result<Self, BadState> {
        let mut reader = Self {
            actions,
            bytes,
            unit: 0,
            latest_moment: 0,
        };
        reader.unit = reader.number()?;
        Ok(reader)
    }

    pub(crate) fn number<T: TryFrom<u64>>(&mut self) -> Result<T, BadState> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let [byte] = take(&mut self.bytes)?;
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return T::try_from(number).or(Err(BadState));
            }
        }
        Err(BadState)
    }

    /// A number below `limit`.
    pub(crate) fn index(&mut self, limit: usize) -> Result<usize, BadState> {
        Some(self.number()?)
            .filter(|index| *index < limit)
            .ok_or(BadState)
    }

    pub(crate) fn flags<const N: usize>(&mut self) -> Result<[bool; N], BadState> {
        let all = self.index(1 << N)?;
        Ok(std::array::from_fn(|bit| all >> bit & 1 == 1))
    }

    pub(crate) fn time(&mut self) -> Result<Flicks, BadState> {
        let units = self.number::<u64>()?.checked_sub(1);
        Ok(units.map_or(Flicks::FOREVER, |units| {
            Flicks(units.saturating_mul(self.unit))
        }))
    }

    pub(crate) fn cause(&mut self) -> Result<Cause, BadState> {
        let number: u64 = self.number()?;
        let edge = if number & 1 == 1 { self.number()? } else { 0 };
        let moment = number >> 1;
        self.latest_moment = self.latest_moment.max(moment);
        Ok(Cause { moment, edge })
    }

    pub(crate) fn action(&mut self) -> Result<ActionName, BadState> {
        Ok(self.actions[self.index(self.actions.len())?].clone())
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.bytes.is_empty()
    }
}

/// LEB128: seven bits a byte, lowest first.
fn put(mut number: u64, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn gcd(number: u64, other: u64) -> u64 {
    if other == 0 {
        number
    } else {
        gcd(other, number % other)
    }
}
