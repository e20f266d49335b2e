//! The states of TickInputs. They depend on frames, so a replay cannot work them out from events.

use super::{Recording, Whole};
use crate::tick::TickState;
use serde::{Deserialize, Serialize};

/// How many ticks in a row had a state, and that state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TickRun(
    pub(super) Whole<1, { i32::MAX }>,
    #[serde(with = "hex")] pub(super) Vec<u8>,
);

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
            (cursor.run, cursor.used) = (cursor.run + 1, 0);
        }
        // A node whose actions have changed since keeps what it gathered.
        let _unfit = state.check(bytes).and_then(|()| state.load(bytes));
    }
}
