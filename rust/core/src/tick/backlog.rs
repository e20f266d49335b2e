//! The ticks that have reached a server and wait to be played, and the limits on how many of them it plays.

use super::TickState;
use std::collections::VecDeque;

/// How much lost time a player can make up for, and how many seconds of ticks can wait.
const CATCH_UP_SECONDS: usize = 2;
/// Each tick that is played adds to a debt, and each physics step pays for a little more than one tick.
/// The 5 % between the two is for a client whose clock runs fast.
const DEBT_PER_TICK: u64 = 100;
const REPAID_PER_STEP: u64 = 105;
/// While the limit holds ticks back, one that only repeats another is skipped every so many steps.
const STEPS_PER_SKIP: u64 = 4;

/// More ticks came than can wait, so the oldest were dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overflow;

#[derive(Debug)]
struct WaitingTick {
    state: Vec<u8>,
    /// Whether it says nothing new: it has no edges, and equals the tick before it.
    is_repeat: bool,
}

/// One player's ticks on the server, oldest first.
#[derive(Debug, Default)]
pub struct Backlog {
    waiting: VecDeque<WaitingTick>,
    debt: u64,
    /// The physics step up to which the debt has been repaid.
    repaid_step: u64,
    next_skip_step: u64,
}

impl Backlog {
    /// Adds a tick. It is kept even if that overflows the backlog.
    pub fn push(&mut self, tick: &TickState, steps_per_second: usize) -> Result<(), Overflow> {
        let is_same = |last: &WaitingTick| last.state == tick.bytes();
        self.waiting.push_back(WaitingTick {
            state: tick.bytes().to_vec(),
            is_repeat: self.waiting.back().is_some_and(is_same) && !tick.has_edges(),
        });
        let capacity = CATCH_UP_SECONDS * steps_per_second;
        if self.waiting.len() <= capacity {
            return Ok(());
        }
        self.waiting.drain(..self.waiting.len() - capacity);
        Err(Overflow)
    }

    /// Takes the oldest tick's state, unless the player has had all that the server's physics steps up to
    /// `step` allow.
    pub fn pop(&mut self, step: u64, steps_per_second: usize) -> Option<Vec<u8>> {
        let steps_passed = step.saturating_sub(self.repaid_step);
        self.debt = self.debt.saturating_sub(steps_passed * REPAID_PER_STEP);
        self.repaid_step = step;
        let most_debt = (CATCH_UP_SECONDS * steps_per_second) as u64 * DEBT_PER_TICK;
        if self.debt + DEBT_PER_TICK > most_debt {
            self.skip_repeat(step);
            return None;
        }
        let tick = self.waiting.pop_front()?;
        self.debt += DEBT_PER_TICK;
        Some(tick.state)
    }

    /// Whether no tick waits.
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// A server that stalls loses steps for good, while its clients tick on. At 5 % a step, a second of such
    /// ticks would delay the player's input for twenty. Skipping a repeat costs the player only time.
    fn skip_repeat(&mut self, step: u64) {
        if step < self.next_skip_step {
            return;
        }
        self.next_skip_step = step + STEPS_PER_SKIP;
        if let Some(index) = self.waiting.iter().position(|tick| tick.is_repeat) {
            self.waiting.remove(index);
        }
    }
}

#[cfg(test)]
mod tests;
