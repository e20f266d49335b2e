//! A list of moves that share one listener and one history.
//!
//! ```text
//! events, polls or ticks -> listener -> History -> each move's Recognizer -> its Buffer -> choice
//! ```
//!
//! An `InputQueue` has a [`MoveList`], and so has a move outside any queue. This file has the moves
//! and their settings. `live.rs` takes the engine's calls, `recognition.rs` writes the history and
//! lets the moves read it, `choice.rs` picks the move that wins, and `state.rs` saves it all for rollback.

mod choice;
mod conflicts;
mod listener;
mod live;
mod member;
mod recognition;
mod report;
mod state;

pub use live::{CallbackNeeds, Presence};
pub use member::{Listening, Move, MoveId};
#[cfg(test)]
pub(crate) use recognition::{EventInput, UnorderedInput};
pub use report::MoveReport;

use crate::buffer::ArmedBy;
use crate::cause::{Cause, MoveRequest};
use crate::history::{History, Interest};
use crate::input::Engine;
use crate::recognizer::{MoveContext, Recognizer};
use listener::MoveListener;
use std::collections::{BTreeMap, VecDeque};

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

/// The settings of a whole list.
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

/// Moves by rank, where 0 is the highest. A method that takes a [`MoveId`] needs one of its moves, and
/// any method may leave reports for [`Self::next_report`].
#[derive(Default)]
pub struct MoveList<E: Engine> {
    /// Set when the moves' warnings may be outdated, as when the Input Map lacks one of their actions.
    pub needs_review: bool,
    settings: QueueSettings,
    /// Whether it is that of a move outside any queue.
    is_alone: bool,
    moves: Vec<Move>,
    ranks: BTreeMap<MoveId, usize>,
    reports: VecDeque<(MoveId, MoveReport)>,

    listener: MoveListener<E>,
    /// The devices and the clock of the first move. It polls if any move does.
    listening: Listening,
    presence: Presence,
    /// Whether it has been fed a tick, and so no longer listens.
    is_fed_ticks: bool,
    /// The input that all its moves need.
    interest: Interest,
    /// Whether `interest` and `listening` may still have what no move asks for any more.
    is_interest_stale: bool,

    history: History,
    /// Counts the events, ticks and time steps so far, for their [`Cause`].
    moment: u64,
    /// The engine's frame of the latest input.
    frame: Option<u64>,
    /// How the latest input came, until the moves have been told that its frame has no more.
    unsettled: Option<ArmedBy>,
    /// The last of the engine's steps that the history has aged by.
    aged_step: Option<u64>,
    /// Whether time must pass for it.
    is_awake: bool,
    /// Whether no input or time has come since a state was restored.
    is_just_loaded: bool,
}

impl<E: Engine> MoveList<E> {
    /// The empty list of the queue whose node has this id.
    pub fn of_queue(node: u64) -> Self {
        Self {
            listener: MoveListener::of_node(node),
            ..Self::default()
        }
    }

    /// The list of a move outside any queue.
    pub fn alone(member: Move) -> Self {
        let mut list = Self {
            is_alone: true,
            ..Self::of_queue(member.id)
        };
        list.push(member);
        list
    }

    /// Its settings.
    pub fn settings(&self) -> QueueSettings {
        self.settings
    }

    /// Changes its settings. What the player has done so far is judged by the old ones.
    pub fn configure(&mut self, settings: QueueSettings) {
        if settings != self.settings {
            self.settle();
            self.settings = settings;
        }
    }

    /// Its moves, highest first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// One of its moves.
    pub fn get(&self, id: MoveId) -> &Move {
        &self.moves[self.ranks[&id]]
    }

    /// One of its moves.
    pub fn get_mut(&mut self, id: MoveId) -> &mut Move {
        &mut self.moves[self.ranks[&id]]
    }

    /// Adds a move below the others. Its waiting presses go on waiting, as presses of its own.
    pub fn push(&mut self, mut member: Move) {
        for waiting in &mut member.buffer.waiting {
            let cause = Cause::at(self.next_moment());
            waiting.request = MoveRequest {
                detail: waiting.request.detail,
                ..MoveRequest::new(cause, cause)
            };
        }
        member.recognizer.follow_new_history(&self.history);
        self.is_awake |= member.buffer.is_armed();
        self.ranks.insert(member.id, self.moves.len());
        self.moves.push(member);
        self.add_interest(self.moves.len() - 1);
    }

    /// Takes a move out. The signals that it has yet to emit are dropped.
    pub fn remove(&mut self, id: MoveId) -> Move {
        self.settle();
        let rank = self.ranks[&id];
        self.ranks.remove(&id);
        let member = self.moves.remove(rank);
        self.rank_from(rank);
        self.reports.retain(|(other, _)| *other != id);
        self.is_interest_stale = true;
        member
    }

    /// Puts the moves in the order of `place`.
    pub fn sort_by(&mut self, place: impl Fn(MoveId) -> i32) {
        self.moves.sort_by_cached_key(|member| place(member.id));
        self.rank_from(0);
        self.is_interest_stale = true;
        self.refresh_interest();
    }

    /// Changes how a move listens, and its recognizer. `change` says whether the move must start afresh.
    pub fn configure_move<R: Recognizer>(
        &mut self,
        id: MoveId,
        listening: Listening,
        change: impl FnOnce(&mut R) -> bool,
    ) {
        self.settle();
        let rank = self.ranks[&id];
        let member = &mut self.moves[rank];
        let starts_afresh = change(member.recognizer_mut().expect("a node keeps its kind"));
        let interest = member.recognizer.interest();
        if (listening, &interest) != (member.listening, &member.interest) {
            let has_new_directions = interest.directions != member.interest.directions;
            member.listening = listening;
            member.interest = interest;
            self.is_interest_stale = true;
            if has_new_directions || self.is_alone {
                self.refresh_interest();
            } else {
                self.add_interest(rank);
            }
        }
        if starts_afresh {
            self.clear_move(id);
        }
    }

    /// Switches a move on or off. Either drops what waits and what is under way.
    pub fn set_enabled(&mut self, id: MoveId, is_enabled: bool) {
        if is_enabled && !self.has_enabled_move() {
            self.forget_unheard();
        }
        self.get_mut(id).is_enabled = is_enabled;
        self.follow_switch(id);
    }

    /// Drops what waits and what is under way in all its moves, without a report.
    pub fn clear(&mut self) {
        self.skip_unpolled();
        self.history.restart();
        self.unsettled = None;
        self.is_awake |= !self.history.is_empty();
        for member in &mut self.moves {
            member.clear(&self.history);
            member.recognizer.follow_new_history(&self.history);
        }
    }

    /// Drops what waits and what is under way in one move, without a report.
    pub fn clear_move(&mut self, id: MoveId) {
        if self.moves.len() == 1 {
            return self.clear();
        }
        // The other moves keep a press that a poll has yet to find.
        self.catch_up();
        self.moves[self.ranks[&id]].clear(&self.history);
        self.is_awake |= !self.history.is_empty();
    }

    /// Whether [`Self::next_report`] has one.
    pub fn has_reports(&self) -> bool {
        !self.reports.is_empty()
    }

    /// Hands over the oldest of the things that have happened to its moves.
    pub fn next_report(&mut self) -> Option<(MoveId, MoveReport)> {
        self.reports.pop_front()
    }

    /// Clears the move if it has been switched on or off since its state was made.
    fn follow_switch(&mut self, id: MoveId) {
        let member = self.get_mut(id);
        if std::mem::replace(&mut member.was_enabled, member.is_enabled) != member.is_enabled {
            self.clear_move(id);
        }
    }

    /// Call it before input or time reaches the moves.
    fn prepare(&mut self) {
        self.refresh_interest();
        // A game restores a state first, and sets `enabled` for that tick afterwards.
        if std::mem::take(&mut self.is_just_loaded) {
            for rank in 0..self.moves.len() {
                self.follow_switch(self.moves[rank].id);
            }
        }
    }

    fn has_enabled_move(&self) -> bool {
        self.moves.iter().any(|member| member.is_enabled)
    }

    fn context(&self) -> MoveContext<'_> {
        MoveContext {
            history: &self.history,
            is_queue_mirrored: self.settings.is_mirrored,
        }
    }

    fn next_moment(&mut self) -> u64 {
        self.moment += 1;
        self.moment
    }

    fn rank_from(&mut self, first: usize) {
        for (rank, member) in self.moves.iter().enumerate().skip(first) {
            self.ranks.insert(member.id, rank);
        }
    }

    /// Also listens for what the move at `rank` needs.
    fn add_interest(&mut self, rank: usize) {
        self.interest.add(&self.moves[rank].interest);
        self.listen(self.listening.polls || self.moves[rank].listening.polls);
    }

    /// Stops listening for what no move needs any more. That is put off until the next input or time
    /// step, so that changing or removing many moves does not take quadratic time.
    fn refresh_interest(&mut self) {
        if !std::mem::take(&mut self.is_interest_stale) {
            return;
        }
        let directions = std::mem::take(&mut self.interest).directions;
        for member in &self.moves {
            self.interest.add(&member.interest);
        }
        self.needs_review |= directions != self.interest.directions;
        self.listen(self.moves.iter().any(|member| member.listening.polls));
    }
}

#[cfg(test)]
mod tests;
