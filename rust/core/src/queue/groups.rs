//! Which moves share a history.
//!
//! Normally all the moves of a queue do. Moves with other devices, another clock or other direction
//! actions form a group of their own, and so does a move that is fed or paused apart from the rest.

use super::Queue;
use crate::buffer::Opening;
use crate::history::History;
use crate::input::Mode;
use crate::moves::{Interest, Listening, Move, MoveId};

/// Names a group of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GroupId {
    /// The queue's node gets its input and its time.
    Shared(u32),
    /// It has only this move, whose own node does that.
    Own(MoveId),
}

/// The moves that listen alike, and their history.
pub(crate) struct MoveGroup {
    pub listening: Listening,
    pub history: History,
    /// That of all its moves. While it is stale, it also has what former moves needed.
    pub interest: Interest,
    pub(super) is_interest_stale: bool,
    pub(super) member_count: usize,
    /// Whether time must pass for it.
    pub is_awake: bool,
    /// Whether its moves have yet to be told that the latest frame has no more input.
    pub is_unsettled: bool,
    /// The engine's frame of the latest input, and how that arrived.
    pub(super) frame: Option<u64>,
    pub(super) opening: Opening,
    /// The last of the engine's steps that its history has aged by.
    pub(super) aged_step: Option<u64>,
    pub(super) last_moment: u64,
}

impl MoveGroup {
    fn new(listening: Listening, history: History) -> Self {
        Self {
            listening,
            is_awake: !history.is_empty(),
            history,
            interest: Interest::default(),
            is_interest_stale: false,
            member_count: 0,
            is_unsettled: false,
            frame: None,
            opening: Opening::AT_ONCE,
            aged_step: None,
            last_moment: 0,
        }
    }

    fn suits(&self, one: &Move) -> bool {
        let directions = (&self.interest.directions, &one.interest.directions);
        self.listening == one.listening
            && !matches!(directions, (Some(own), Some(wanted)) if own != wanted)
    }
}

impl Queue {
    /// A move outside any queue.
    pub(crate) fn of_one(one: Move) -> Self {
        let mut queue = Self::default();
        queue.add(one, History::default(), false);
        queue
    }

    /// Takes the moves of `other`, and puts them below its own. They share a history if they `may_share`.
    pub(crate) fn adopt(&mut self, mut other: Self, may_share: bool) {
        other.settle();
        self.moments.pass(other.moments.latest);
        self.reports.append(&mut other.reports);
        for one in other.moves {
            let history = other.groups[&one.group].history.clone();
            self.add(one, history, may_share);
        }
    }

    /// Takes a move out, with a copy of its history. The order of the others is then open until
    /// [`Self::sort_by`].
    pub(crate) fn split_off(&mut self, id: MoveId) -> Self {
        let history = self.leave_group(id);
        let rank = self.ranks[&id];
        let one = self.moves.swap_remove(rank);
        self.ranks.remove(&id);
        self.ranks
            .extend(self.moves.get(rank).map(|moved| (moved.id, rank)));
        let mut alone = Self::default();
        alone.moments.pass(self.moments.latest);
        alone.reports = self.take_reports_of(id);
        alone.add(one, history, false);
        alone
    }

    /// Call it when a move's recognizer may have a new interest. It listens in this way from now on.
    pub(crate) fn listen(&mut self, id: MoveId, mut listening: Listening) {
        let one = self.get(id);
        if one.is_fed_ticks {
            listening.mode = Mode::Fed;
        }
        let interest = one.recognizer.interest();
        if (listening, &interest) == (one.listening, &one.interest) {
            return;
        }
        let may_share = matches!(one.group, GroupId::Shared(_));
        let goes_deaf = listening.mode == Mode::Fed && one.listening.mode != Mode::Fed;
        let mut history = self.leave_group(id);
        let one = self.get_mut(id);
        (one.listening, one.interest) = (listening, interest);
        if goes_deaf {
            history = History::default();
            one.recognizer.follow_history(&history, true);
        }
        self.join_group(id, history, may_share);
    }

    /// Makes a move stop listening, and says whether this is its first tick.
    pub(crate) fn turn_to_ticks(&mut self, id: MoveId) -> bool {
        let one = self.get_mut(id);
        let (is_first, listening) = (
            !std::mem::replace(&mut one.is_fed_ticks, true),
            one.listening,
        );
        if is_first {
            // It may have heard this tick's press already.
            if listening.mode != Mode::Fed && one.recognizer.is_plain() {
                one.buffer.waiting.clear();
            }
            self.listen(id, listening);
        }
        is_first
    }

    /// Gives a move a history of its own, and says whether it had none.
    pub(crate) fn separate(&mut self, id: MoveId) -> bool {
        let is_shared = self.get(id).group != GroupId::Own(id);
        if is_shared {
            let aged_step = self.group_of(id).aged_step;
            let history = self.leave_group(id);
            self.join_group(id, history, false);
            self.group_of(id).aged_step = aged_step;
        }
        is_shared
    }

    pub(crate) fn group(&self, id: GroupId) -> Option<&MoveGroup> {
        self.groups.get(&id)
    }

    pub(crate) fn group_ids(&self) -> Vec<GroupId> {
        self.groups.keys().copied().collect()
    }

    pub(crate) fn shared_groups(&self) -> impl Iterator<Item = GroupId> {
        self.groups.range(..GroupId::Own(0)).map(|(id, _)| *id)
    }

    /// The groups that have come, gone or changed their interest since the last call.
    pub(crate) fn take_changed_groups(&mut self) -> Vec<GroupId> {
        std::mem::take(&mut self.changed_groups)
    }

    pub(super) fn group_of(&mut self, id: MoveId) -> &mut MoveGroup {
        self.group_mut(self.get(id).group)
    }

    pub(super) fn group_mut(&mut self, id: GroupId) -> &mut MoveGroup {
        self.groups.get_mut(&id).expect("every move has a group")
    }

    /// A group, and its moves with their ranks.
    pub(super) fn members_mut(
        &mut self,
        id: GroupId,
    ) -> (&mut MoveGroup, impl Iterator<Item = (usize, &mut Move)>) {
        let ranks = match id {
            GroupId::Own(own) => self.ranks[&own]..self.ranks[&own] + 1,
            GroupId::Shared(_) => 0..self.moves.len(),
        };
        let members = ranks.clone().zip(&mut self.moves[ranks]);
        let group = self.groups.get_mut(&id).expect("every move has a group");
        (group, members.filter(move |(_, one)| one.group == id))
    }

    /// Drops from a group's interest what its moves no longer need. That is put off until time passes,
    /// so that changing many moves does not take quadratic time.
    pub(super) fn refresh_interest(&mut self, id: GroupId) {
        let (group, members) = self.members_mut(id);
        if std::mem::take(&mut group.is_interest_stale) {
            group.interest = Interest::default();
            members.for_each(|(_, one)| group.interest.add(&one.interest));
            group.history.serve(&group.interest);
            self.changed_groups.push(id);
        }
    }

    fn add(&mut self, one: Move, history: History, may_share: bool) {
        let id = one.id;
        self.ranks.insert(id, self.moves.len());
        self.moves.push(one);
        self.join_group(id, history, may_share);
    }

    /// Gives a copy of the group's history. The move must join a group before anything else happens.
    fn leave_group(&mut self, id: MoveId) -> History {
        let group_id = self.get(id).group;
        self.settle_group(group_id);
        let group = self.group_of(id);
        let history = group.history.clone();
        group.member_count -= 1;
        group.is_interest_stale = true;
        if group.member_count == 0 {
            self.groups.remove(&group_id);
            self.changed_groups.push(group_id);
        }
        history
    }

    /// A new group starts with `history`.
    fn join_group(&mut self, id: MoveId, history: History, may_share: bool) {
        let rank = self.ranks[&id];
        let suitable = self
            .shared_groups()
            .find(|id| self.groups[id].suits(&self.moves[rank]));
        let unused = (0..)
            .map(GroupId::Shared)
            .find(|id| !self.groups.contains_key(id));
        let group_id = suitable
            .or(unused)
            .filter(|_| may_share)
            .unwrap_or(GroupId::Own(id));

        let one = &mut self.moves[rank];
        if let Some(group) = self.groups.get(&group_id)
            && group.history.entries() != history.entries()
        {
            one.recognizer.follow_history(&group.history, true);
        }
        let group =
            (self.groups.entry(group_id)).or_insert_with(|| MoveGroup::new(one.listening, history));
        one.group = group_id;
        group.member_count += 1;
        group.is_awake |= one.buffer.is_armed();
        group.interest.add(&one.interest);
        group.history.serve(&group.interest);
        self.changed_groups.push(group_id);
    }
}
