//! What is wrong with a move's place in its list, for a warning.

use super::{Move, MoveId, MoveList};
use crate::combo::Combo;
use crate::input::Engine;
use crate::trigger::{ActionTrigger, Trigger};

impl<E: Engine> MoveList<E> {
    /// The names of the move's settings that the list ignores, with the move that it follows instead.
    pub fn ignored_settings(&self, id: MoveId) -> Option<(&'static str, &Move)> {
        let (member, first) = (self.get(id), &self.moves[0]);
        if member.listening.is_manual != first.listening.is_manual {
            return Some(("clock", first));
        }
        if member.listening.devices != first.listening.devices {
            return Some(("device or with_keyboard", first));
        }
        let directions = member.interest.directions.as_ref()?;
        let mut moves = self.moves.iter();
        let first = moves.find(|other| other.interest.directions.is_some())?;
        (first.interest.directions.as_ref() != Some(directions))
            .then_some(("mirror_actions, vertical_actions or socd", first))
    }

    /// The higher moves that together match whenever this one does, so that it can never win.
    pub fn moves_that_shadow(&self, id: MoveId) -> Vec<&Move> {
        let lower = self.get(id);
        let higher = self.moves[..self.ranks[&id]].iter();
        let mut rivals = higher.filter(|rival| rival.is_enabled && rival.name != lower.name);
        let Some(combo) = as_combo(lower) else {
            let settings = |member: &Move| {
                let buffer = member.recognizer::<ActionTrigger>()?;
                Some((buffer.action.clone()?, buffer.trigger, buffer.hold_time))
            };
            let is_twin =
                |rival: &&Move| settings(rival).is_some() && settings(rival) == settings(lower);
            return rivals.find(is_twin).into_iter().collect();
        };
        let (rivals, combos): (Vec<_>, Vec<_>) = rivals
            .filter_map(|rival| Some((rival, as_combo(rival)?)))
            .unzip();
        let shadows = combo.shadows_among(&combos).into_iter();
        shadows.map(|index| rivals[index]).collect()
    }
}

/// A buffer for a plain press is the same as a combo of that one step.
fn as_combo(member: &Move) -> Option<Combo> {
    match member.recognizer::<ActionTrigger>() {
        Some(buffer) if buffer.trigger == Trigger::Press => {
            buffer.action.clone().map(Combo::of_press)
        }
        _ => member.recognizer::<Combo>().cloned(),
    }
}
