//! A list's rollback state.
//!
//! It has a fingerprint of the moves, the history, and the moves that are disabled, and those that wait
//! or are under way. A move
//! outside a queue also has what it tells of its last press.

use super::{Move, MoveList};
use crate::buffer::Buffer;
use crate::bytes::{BadState, FNV32_START, fnv32, take};
use crate::cause::ActionName;
use crate::history::History;
use crate::input::Engine;
use crate::recognizer::Recognizer;
use crate::state_codec::{StateReader, StateWriter};

/// What has been read for one move.
struct MoveState {
    rank: usize,
    recognizer: Box<dyn Recognizer>,
    buffer: Buffer,
}

impl<E: Engine> MoveList<E> {
    /// All that it and its moves need to go on.
    pub fn save(&mut self) -> Vec<u8> {
        self.refresh_interest();
        self.settle();
        let actions = self.actions();
        let mut writer = StateWriter::new(&actions);
        let disabled = (0..self.moves.len()).filter(|rank| !self.moves[*rank].was_enabled);
        writer.count(disabled.clone().count() * 2 + usize::from(!self.history.is_empty()));
        for rank in disabled {
            writer.count(rank);
        }
        if !self.history.is_empty() {
            self.history.save(&mut writer);
        }

        let is_busy = |member: &Move| member.buffer.is_armed() || member.recognizer.has_state();
        let is_saved = |member: &Move| self.is_alone || is_busy(member);
        let ranked = self.moves.iter().enumerate();
        let saved = ranked.filter(|(_, member)| is_saved(member));
        writer.count(saved.clone().count());
        for (rank, member) in saved {
            writer.count(rank * 2 + usize::from(member.buffer.is_armed()));
            member.recognizer.save(&self.history, &mut writer);
            member.buffer.save(&mut writer);
            if self.is_alone {
                writer.time(member.buffer.last_wait);
            }
        }
        let mut bytes = self.fingerprint().to_vec();
        writer.finish(&mut bytes);
        bytes
    }

    /// Reads what [`Self::save`] wrote for the same moves. It changes nothing on an error.
    pub fn load(&mut self, mut bytes: &[u8]) -> Result<(), BadState> {
        self.refresh_interest();
        if take(&mut bytes)? != self.fingerprint() {
            return Err(BadState);
        }
        let actions = self.actions();
        let mut reader = StateReader::new(&actions, bytes)?;
        let code = reader.index((self.moves.len() + 1) * 2)?;
        let disabled = (0..code / 2).map(|_| reader.index(self.moves.len()));
        let disabled = disabled.collect::<Result<Vec<_>, _>>()?;
        let history = if code % 2 == 1 {
            History::load(&mut reader)?
        } else {
            History::default()
        };
        let mut states = Vec::new();
        for _ in 0..reader.index(self.moves.len() + 1)? {
            states.push(self.read_move(&mut reader)?);
        }
        if !reader.is_finished() {
            return Err(BadState);
        }

        self.moment = self.moment.max(reader.latest_moment);
        self.replace_history(History::default());
        for member in &mut self.moves {
            member.buffer.waiting.clear();
            member.was_enabled = true;
        }
        for rank in disabled {
            self.moves[rank].was_enabled = false;
        }
        self.replace_history(history);
        for state in states {
            let member = &mut self.moves[state.rank];
            member.recognizer = state.recognizer;
            member.buffer = state.buffer;
        }
        self.is_just_loaded = true;
        Ok(())
    }

    fn read_move(&self, reader: &mut StateReader) -> Result<MoveState, BadState> {
        let code = reader.index(self.moves.len() * 2)?;
        let (rank, is_armed) = (code / 2, code % 2 == 1);
        let mut recognizer = self.moves[rank].recognizer.boxed();
        let mut buffer = self.moves[rank].buffer.clone();
        recognizer.load(reader)?;
        buffer.load(is_armed, reader)?;
        if self.is_alone {
            buffer.last_wait = reader.time()?;
        }
        if let Some(newest) = buffer.waiting.last() {
            recognizer.take_request(&newest.request);
        }
        Ok(MoveState {
            rank,
            recognizer,
            buffer,
        })
    }

    /// The actions that its history may have, sorted.
    fn actions(&self) -> Vec<ActionName> {
        self.interest.actions.keys().cloned().collect()
    }

    fn fingerprint(&self) -> [u8; 4] {
        let mut hash = FNV32_START;
        let mut add = |text: &str| hash = fnv32(hash, text.bytes().chain([0]));
        for member in &self.moves {
            add(&member.recognizer.signature());
            if self.is_alone {
                continue;
            }
            // A name that Godot made up differs from peer to peer.
            if !member.name.starts_with('@') {
                add(&member.name);
            }
            for action in member.interest.actions.keys() {
                add(action);
            }
        }
        hash.to_le_bytes()
    }
}
