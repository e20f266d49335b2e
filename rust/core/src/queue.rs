//! A list of moves, and the histories that they read.
//!
//! This file has the list. `groups.rs` decides which moves share a history, `input.rs` writes to
//! those, `choice.rs` picks the move that wins, and `state.rs` saves it all for rollback.

mod choice;
mod groups;
mod input;
mod moments;
mod state;

pub use groups::GroupId;
pub(crate) use input::{ActionEdge, EventEdges};
pub(crate) use moments::Occasion;

use crate::buffer::{Buffer, Opening};
use crate::cause::{Cause, MoveRequest};
use crate::combo::{Combo, shadowing_moves};
use crate::flicks::Flicks;
use crate::moves::{Move, MoveContext, MoveId, MoveReport, Recognizer};
use crate::timeline::Lane;
use groups::MoveGroup;
use moments::MomentCounter;
use std::collections::{BTreeMap, HashMap, VecDeque};

/// Which waiting move wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    /// The newest. The others are dropped.
    #[default]
    Latest,
    /// The highest. The others are dropped.
    Priority,
    /// The oldest. The others stay, repeats too.
    Order,
}

/// A queue's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueueSettings {
    /// Which move wins.
    pub policy: Policy,
    /// The most presses that wait under [`Policy::Order`].
    pub capacity: usize,
    /// Whether every move's buffer time stands still.
    pub is_frozen: bool,
    /// Whether every combo is mirrored.
    pub is_mirrored: bool,
}

impl Default for QueueSettings {
    fn default() -> Self {
        Self {
            policy: Policy::Latest,
            capacity: 3,
            is_frozen: false,
            is_mirrored: false,
        }
    }
}

/// Moves by rank, where 0 is the highest. A method that takes a [`MoveId`] needs one of its moves.
#[derive(Default)]
pub struct Queue {
    settings: QueueSettings,
    moves: Vec<Move>,
    ranks: HashMap<MoveId, usize>,
    groups: BTreeMap<GroupId, MoveGroup>,
    /// The groups that have come, gone or changed since the driver last asked.
    changed_groups: Vec<GroupId>,
    moments: MomentCounter,
    reports: VecDeque<(MoveId, MoveReport)>,
}

impl Queue {
    /// Its settings.
    pub fn settings(&self) -> QueueSettings {
        self.settings
    }

    /// Changes them. What the player has done so far is judged by the old ones.
    pub fn configure(&mut self, settings: QueueSettings) {
        self.settle();
        self.settings = settings;
    }

    /// Its moves, highest first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether it has the move.
    pub fn contains(&self, id: MoveId) -> bool {
        self.ranks.contains_key(&id)
    }

    /// One of its moves.
    pub fn get(&self, id: MoveId) -> &Move {
        &self.moves[self.ranks[&id]]
    }

    /// Puts the moves in the order of `place`.
    pub fn sort_by(&mut self, place: impl Fn(MoveId) -> usize) {
        self.moves.sort_by_cached_key(|one| place(one.id));
        let ranks = self.moves.iter().enumerate();
        self.ranks = ranks.map(|(rank, one)| (one.id, rank)).collect();
    }

    /// Gives the move its name in the queue.
    pub fn rename(&mut self, id: MoveId, name: String) {
        self.get_mut(id).name = name;
    }

    /// Changes settings of a move that leave its [`Recognizer::interest`] as it is.
    pub fn tune<R: Recognizer>(&mut self, id: MoveId, change: impl FnOnce(&mut R, &mut Buffer)) {
        self.settle_group(self.get(id).group);
        let (recognizer, buffer) = self.get_mut(id).parts_mut();
        change(recognizer.expect("a node keeps its kind of move"), buffer);
    }

    /// Switches a move on or off. Either drops what waits and what is under way.
    pub(crate) fn set_enabled(&mut self, id: MoveId, is_enabled: bool) {
        self.clear(id);
        self.get_mut(id).is_enabled = is_enabled;
    }

    /// Arms a move from code, whatever its recognizer.
    pub(crate) fn press(&mut self, id: MoveId, opening: Opening) {
        let cause = Cause::at(self.moments.next());
        if self.get(id).is_enabled {
            self.admit(
                vec![(self.ranks[&id], MoveRequest::new(cause, cause))],
                opening,
            );
        }
    }

    /// Leaves one press of the move waiting for that long, or with zero none.
    pub(crate) fn set_time_left(&mut self, id: MoveId, left: Flicks, opening: Opening) {
        let (cause, one) = (Cause::at(self.moments.next()), self.get_mut(id));
        if one.is_enabled {
            (one.buffer).set_time_left(left, MoveRequest::new(cause, cause), opening);
            self.group_of(id).is_awake = true;
        }
    }

    /// Drops what waits in a move and what is under way, without a report.
    pub(crate) fn clear(&mut self, id: MoveId) {
        let (rank, group) = (self.ranks[&id], self.get(id).group);
        if self.groups[&group].member_count == 1 {
            return self.clear_group(group);
        }
        let history = &self.groups[&group].history;
        self.moves[rank].buffer.waiting.clear();
        self.moves[rank].recognizer.clear(history);
        let has_fresh_start = !history.is_empty();
        self.group_of(id).is_awake |= has_fresh_start;
    }

    /// Clears all its moves.
    pub(crate) fn clear_all(&mut self) {
        for group in self.group_ids() {
            self.clear_group(group);
        }
    }

    /// Whether [`Self::next_report`] has one.
    pub fn has_reports(&self) -> bool {
        !self.reports.is_empty()
    }

    /// Hands over the oldest of the things that have happened to its moves.
    pub fn next_report(&mut self) -> Option<(MoveId, MoveReport)> {
        self.reports.pop_front()
    }

    /// Hands over all that has happened to one move.
    pub fn take_reports_of(&mut self, id: MoveId) -> VecDeque<(MoveId, MoveReport)> {
        let own;
        (own, self.reports) = self.reports.drain(..).partition(|(own, _)| *own == id);
        own
    }

    /// Draws what no report tells of, and has the move report its steps and misses from now on.
    pub fn draw(&mut self, id: MoveId, lane: &mut Lane) {
        let one = self.get_mut(id);
        let was_watched = std::mem::replace(&mut one.is_watched, true);
        if !was_watched && let (Some(combo), _) = one.parts_mut::<Combo>() {
            combo.forget_attempts();
        }
        self.get(id)
            .draw_state(self.context(self.get(id).group), lane);
    }

    /// Says that no timeline shows the move any more.
    pub fn stop_watching(&mut self, id: MoveId) {
        self.get_mut(id).is_watched = false;
    }

    /// The higher moves that match whenever this one does, so that it can never win.
    pub fn moves_that_shadow(&self, id: MoveId) -> Vec<&Move> {
        shadowing_moves(&self.moves[..self.ranks[&id]], self.get(id))
    }

    fn get_mut(&mut self, id: MoveId) -> &mut Move {
        &mut self.moves[self.ranks[&id]]
    }

    pub(crate) fn context(&self, group: GroupId) -> MoveContext<'_> {
        MoveContext {
            history: &self.groups[&group].history,
            is_queue_mirrored: self.settings.is_mirrored,
        }
    }

    fn clear_group(&mut self, id: GroupId) {
        let (group, members) = self.members_mut(id);
        group.history.restart();
        group.is_unsettled = false;
        group.is_awake |= !group.history.is_empty();
        for (_, one) in members {
            one.buffer.waiting.clear();
            one.recognizer.clear(&group.history);
            one.recognizer.follow_history(&group.history, true);
        }
    }
}

#[cfg(test)]
mod tests;
