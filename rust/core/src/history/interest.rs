//! What moves need their history to keep.

use super::HistoryEntry;
use crate::cause::ActionName;
use crate::direction::DirectionSetup;
use crate::flicks::Flicks;
use std::collections::{BTreeMap, BTreeSet};

/// The entries that a history keeps beyond those of its longest combo, for stray input in between.
const SPARE_ENTRIES: usize = 24;

/// The input that one move needs, or all the moves of a history.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interest {
    /// The actions whose presses and releases matter, and for how long.
    pub actions: BTreeMap<ActionName, Flicks>,
    /// How to read directions, if they matter.
    pub directions: Option<DirectionSetup>,
    /// For how long a turn matters.
    pub turn_memory: Flicks,
    /// After this long without input, nothing that came before matters, unless a charge is held.
    pub longest_gap: Flicks,
    /// The most entries that one performance takes.
    pub entry_count: usize,
    /// The actions of which each press is a move, whatever else the player does.
    pub plain_moves: BTreeSet<ActionName>,
    /// The actions without which a move cannot be made. It is a mistake if one does not exist.
    pub needed: BTreeSet<ActionName>,
}

impl Interest {
    /// Adds another move's needs.
    pub(crate) fn add(&mut self, other: &Self) {
        for (action, memory) in &other.actions {
            self.remember(action, *memory);
        }
        self.directions = self.directions.take().or_else(|| other.directions.clone());
        self.turn_memory = self.turn_memory.max(other.turn_memory);
        self.longest_gap = self.longest_gap.max(other.longest_gap);
        self.entry_count = self.entry_count.max(other.entry_count);
        self.plain_moves.extend(other.plain_moves.iter().cloned());
        self.needed.extend(other.needed.iter().cloned());
    }

    /// Asks for the action's changes to be kept for at least that long.
    pub(crate) fn remember(&mut self, action: &ActionName, memory: Flicks) {
        let known = self.actions.entry(action.clone()).or_default();
        *known = memory.max(*known);
    }

    /// The actions and the four directions. An action may come twice.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &ActionName> {
        let sides = self.directions.iter().flat_map(DirectionSetup::actions);
        self.actions.keys().chain(sides)
    }

    pub(crate) fn has_outlived(&self, entry: &HistoryEntry) -> bool {
        let memory = match entry.action() {
            Some((action, _)) => self.actions.get(action).copied().unwrap_or_default(),
            None => self.turn_memory,
        };
        entry.age > memory
    }

    pub(crate) fn most_entries(&self) -> usize {
        self.entry_count + SPARE_ENTRIES
    }
}
