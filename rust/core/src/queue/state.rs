//! The rollback state of a queue and of a single move.
//!
//! Both begin with a fingerprint of the moves. A queue's then has its histories and the moves that wait or
//! are under way, and nothing of the others. A move's also has what it reports of its last press.

use super::{GroupId, Queue};
use crate::buffer::Buffer;
use crate::bytes::{BadState, FNV32_START, fnv32, take};
use crate::cause::ActionName;
use crate::history::History;
use crate::moves::{Move, MoveId, Recognizer};
use crate::state_codec::{StateReader, StateWriter};
use std::collections::BTreeSet;

/// What has been read for one move.
type MoveState = (Box<dyn Recognizer>, Buffer);

impl Queue {
    /// All that it and its moves need to go on.
    pub(crate) fn save(&mut self) -> Vec<u8> {
        self.settle();
        self.group_ids()
            .into_iter()
            .for_each(|id| self.refresh_interest(id));
        let actions = actions_of(&self.moves);
        let mut writer = StateWriter::new(&actions);

        // Each history is written with the rank of its first move.
        let (mut seen, mut firsts) = (BTreeSet::new(), Vec::new());
        if self.groups.values().any(|group| !group.history.is_empty()) {
            firsts.extend(
                self.moves
                    .iter()
                    .enumerate()
                    .filter(|(_, one)| seen.insert(one.group)),
            );
        }
        writer.count(firsts.len());
        for (rank, one) in firsts {
            writer.count(rank * 2 + usize::from(one.group == GroupId::Own(one.id)));
            self.groups[&one.group].history.save(&mut writer);
        }

        let is_busy =
            |one: &Move| one.is_enabled && (one.buffer.is_armed() || one.recognizer.has_state());
        let busy = self
            .moves
            .iter()
            .enumerate()
            .filter(|(_, one)| is_busy(one));
        writer.count(busy.clone().count());
        for (rank, one) in busy {
            writer.count(rank * 2 + usize::from(one.buffer.is_armed()));
            one.recognizer
                .save(&self.groups[&one.group].history, &mut writer);
            one.buffer.save(&mut writer);
        }
        let mut bytes = self.fingerprint().to_vec();
        writer.finish(true, &mut bytes);
        bytes
    }

    /// Reads what [`Self::save`] wrote for the same moves. It changes nothing on an error.
    pub(crate) fn load(&mut self, mut bytes: &[u8]) -> Result<(), BadState> {
        if take(&mut bytes)? != self.fingerprint() {
            return Err(BadState);
        }
        let actions = actions_of(&self.moves);
        let mut reader = StateReader::new(&actions, bytes)?;
        let (mut histories, mut states) = (Vec::new(), Vec::new());
        for _ in 0..reader.index(self.moves.len() + 1)? {
            let code = reader.index(self.moves.len() * 2)?;
            histories.push((
                self.moves[code / 2].id,
                code % 2 == 1,
                History::load(&mut reader)?,
            ));
        }
        for _ in 0..reader.index(self.moves.len() + 1)? {
            let code = reader.index(self.moves.len() * 2)?;
            let one = &self.moves[code / 2];
            states.push((one.id, read_move(one, code % 2 == 1, &mut reader)?));
        }
        reader.is_finished().then_some(()).ok_or(BadState)?;

        // Nothing of the present may come out after this.
        self.groups
            .values_mut()
            .for_each(|group| group.is_unsettled = false);
        self.moments.pass(reader.latest_moment);
        for (id, ..) in histories.iter().filter(|(_, is_own, _)| *is_own) {
            self.separate(*id);
        }
        let empty = History::default();
        for one in &mut self.moves {
            one.buffer.waiting.clear();
            one.recognizer.clear(&empty);
            one.recognizer.follow_history(&empty, true);
        }
        // A move that has left its group since then goes on from that group's history.
        let shared = histories.iter().find(|(_, is_own, _)| !is_own);
        for group in self.group_ids() {
            self.replace_history(
                group,
                shared.map_or(&empty, |(.., history)| history).clone(),
            );
        }
        for (id, _, history) in histories {
            self.replace_history(self.get(id).group, history);
        }
        states
            .into_iter()
            .for_each(|(id, state)| self.restore_move(id, state));
        Ok(())
    }

    /// All that one move needs to go on by itself.
    pub(crate) fn save_move(&mut self, id: MoveId) -> Vec<u8> {
        self.settle_group(self.get(id).group);
        let one = self.get(id);
        let mut history = self.groups[&one.group].history.clone();
        history.serve(&one.interest);
        let actions = actions_of(std::slice::from_ref(one));
        let mut writer = StateWriter::new(&actions);
        history.save(&mut writer);
        writer.flags([one.buffer.is_armed()]);
        one.recognizer.save(&history, &mut writer);
        one.buffer.save(&mut writer);
        writer.time(one.buffer.last_wait);
        let mut bytes = fnv32(FNV32_START, one.recognizer.signature(false).bytes())
            .to_le_bytes()
            .to_vec();
        // Beside other moves, its presses keep their numbers, as those tell which came first.
        writer.finish(self.moves.len() == 1, &mut bytes);
        bytes
    }

    /// Reads what [`Self::save_move`] wrote for a move like this one. It changes nothing on an error.
    pub(crate) fn load_move(&mut self, id: MoveId, mut bytes: &[u8]) -> Result<(), BadState> {
        let one = self.get(id);
        if u32::from_le_bytes(take(&mut bytes)?)
            != fnv32(FNV32_START, one.recognizer.signature(false).bytes())
        {
            return Err(BadState);
        }
        let actions = actions_of(std::slice::from_ref(one));
        let mut reader = StateReader::new(&actions, bytes)?;
        let history = History::load(&mut reader)?;
        let [is_armed] = reader.flags()?;
        let mut state = read_move(one, is_armed, &mut reader)?;
        state.1.last_wait = reader.time()?;
        reader.is_finished().then_some(()).ok_or(BadState)?;
        if one.is_enabled {
            self.moments.pass(reader.latest_moment);
            self.separate(id);
            self.replace_history(GroupId::Own(id), history);
            self.restore_move(id, state);
        }
        Ok(())
    }

    /// A name that Godot made up differs from peer to peer, and is left out.
    fn fingerprint(&self) -> [u8; 4] {
        let bytes = self.moves.iter().flat_map(|one| {
            let name = one.name.bytes().filter(|_| !one.name.starts_with('@'));
            let signature = one.recognizer.signature(true).into_bytes();
            name.chain([0]).chain(signature).chain([0])
        });
        fnv32(FNV32_START, bytes).to_le_bytes()
    }

    fn replace_history(&mut self, id: GroupId, history: History) {
        let group = self.group_mut(id);
        group.history = history;
        group.history.serve(&group.interest);
        group.is_awake |= !group.history.is_empty();
        (group.frame, group.aged_step, group.is_unsettled) = (None, None, false);
    }

    fn restore_move(&mut self, id: MoveId, (mut recognizer, buffer): MoveState) {
        if let Some(newest) = buffer.waiting.last() {
            recognizer.take_request(&newest.request);
        }
        let one = self.get_mut(id);
        if one.is_enabled {
            (one.recognizer, one.buffer) = (recognizer, buffer);
            self.group_of(id).is_awake = true;
        }
    }
}

fn read_move(one: &Move, is_armed: bool, reader: &mut StateReader) -> Result<MoveState, BadState> {
    let (mut recognizer, mut buffer) = (one.recognizer.boxed(), one.buffer.clone());
    recognizer.load(reader)?;
    buffer.load(is_armed, reader)?;
    Ok((recognizer, buffer))
}

/// The actions that their histories may have, sorted.
fn actions_of(moves: &[Move]) -> Vec<ActionName> {
    let actions = BTreeSet::from_iter(moves.iter().flat_map(|one| one.interest.actions.keys()));
    actions.into_iter().cloned().collect()
}
