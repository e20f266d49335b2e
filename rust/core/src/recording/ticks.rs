//! The states of TickInputs. They depend on frames, so a replay cannot work them out from events.

use super::{Recording, Whole};
use crate::tick::TickState;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// How many ticks in a row had a state, and that state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TickRun(Whole<1, { i32::MAX }>, #[serde(with = "hex")] Vec<u8>);

/// The ticks of one TickInput, while they are recorded.
#[derive(Debug)]
pub(super) struct TickList {
    pub(super) writer: u64,
    pub(super) runs: VecDeque<TickRun>,
    /// The step of each tick.
    steps: VecDeque<i32>,
}

impl TickList {
    pub(super) fn new(writer: u64) -> Self {
        Self {
            writer,
            runs: VecDeque::new(),
            steps: VecDeque::new(),
        }
    }

    /// Adds a tick, and returns whether it begins a run.
    pub(super) fn push(&mut self, step: i32, state: &[u8]) -> bool {
        self.steps.push_back(step);
        if let Some(TickRun(length, _)) = self.runs.back_mut().filter(|run| run.1 == state) {
            *length = Whole::nearest(length.get() + 1);
            return false;
        }
        self.runs
            .push_back(TickRun(Whole::nearest(1), state.to_vec()));
        true
    }

    pub(super) fn drop_before(&mut self, first_step: i32) {
        while self.steps.pop_front_if(|step| *step < first_step).is_some() {
            let TickRun(length, _) = &mut self.runs[0];
            match Whole::new(length.get() - 1) {
                Some(shorter) => *length = shorter,
                None => drop(self.runs.pop_front()),
            }
        }
    }
}

#[derive(Debug)]
struct TickCursor {
    reader: u64,
    list: usize,
    run: usize,
    used: i32,
}

/// Hands a recording's states out to the TickInputs of a replay.
#[derive(Debug, Default)]
pub struct TickPlayer {
    cursors: Vec<TickCursor>,
}

impl TickPlayer {
    /// Replaces `state` by the next one recorded for `reader`, if there is one. At its first tick a
    /// reader takes the first free list that was made for the same actions.
    pub fn replace(&mut self, recording: &Recording, reader: u64, state: &mut TickState) {
        let fits = |run: &&TickRun| state.check(&run.1).is_ok();
        if self.cursors.iter().all(|cursor| cursor.reader != reader) {
            let is_free = |list: &usize| self.cursors.iter().all(|cursor| cursor.list != *list);
            let mut fitting = (0..recording.ticks.len())
                .filter(|list| recording.ticks[*list].first().filter(fits).is_some());
            let taken = fitting.find(is_free).map(|list| TickCursor {
                reader,
                list,
                run: 0,
                used: 0,
            });
            self.cursors.extend(taken);
        }
        let Some(cursor) = self
            .cursors
            .iter_mut()
            .find(|cursor| cursor.reader == reader)
        else {
            return;
        };
        let Some(TickRun(length, bytes)) = recording.ticks[cursor.list].get(cursor.run) else {
            return;
        };
        cursor.used += 1;
        if cursor.used == length.get() {
            cursor.run += 1;
            cursor.used = 0;
        }
        // A node whose actions have changed since keeps what it gathered.
        let _unfit = state.check(bytes).and_then(|()| state.load(bytes));
    }
}
