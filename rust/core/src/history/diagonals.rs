//! Going from one straight direction to the next within a step passes through their diagonal.
//!
//! A tick cannot tell whether one key went up before the other went down, and gives the player the
//! benefit of the doubt. Events must give the same moves.

use super::{ActionChange, History, HistoryEntry, InputChange};
use crate::direction::{Digit, DigitSet, Turn, TurnKind, Ways};
use crate::flicks::Flicks;

impl History {
    /// Call it when a frame has no more input. It changes nothing the second time.
    pub(crate) fn fill_in_diagonals(&mut self) {
        if self
            .directions()
            .is_none_or(|setup| setup.ways != Ways::Eight)
        {
            return;
        }
        let mut at = self
            .entries
            .partition_point(|entry| entry.age > Flicks::ZERO);
        while at < self.entries.len() {
            self.fill_in_before(at);
            at += 1;
        }
    }

    /// Whether one direction's key went up, and that of a neighbour down, in one frame.
    pub(crate) fn is_roll(&self, release: &HistoryEntry, press: &HistoryEntry) -> bool {
        let (Some((from, ActionChange::Released)), Some((to, ActionChange::Pressed(_)))) =
            (release.action(), press.action())
        else {
            return false;
        };
        let axis_of = |action| Some(self.directions()?.side_of(action)? / 2);
        release.frame == press.frame
            && axis_of(from)
                .zip(axis_of(to))
                .is_some_and(|(from, to)| from != to)
    }

    fn fill_in_before(&mut self, at: usize) -> Option<()> {
        let to = self.entries[at]
            .turn()
            .filter(|turn| turn.kind == TurnKind::Entered)?;
        let earlier = self.entries[..at].iter().enumerate().rev();
        let mut earlier = earlier
            .filter_map(|(at, entry)| Some((at, entry.turn()?)))
            .peekable();
        let is_new_neutral = |(at, turn): &(usize, Turn)| {
            *turn == Turn::new(Digit::NEUTRAL, TurnKind::Entered)
                && self.entries[*at].age == Flicks::ZERO
        };
        let neutral = earlier.next_if(is_new_neutral);
        let (_, from) = earlier
            .next()
            .filter(|(_, turn)| turn.kind != TurnKind::Passed)?;
        let diagonal = from.digits.only()?.diagonal_to(to.digits.only()?)?;
        let either: DigitSet = [Digit::NEUTRAL, diagonal].into_iter().collect();
        let change = InputChange::Turn(Turn::new(either, TurnKind::Entered));
        match neutral {
            Some((at, _)) => self.entries[at].change = change,
            None => self.entries.insert(
                at,
                HistoryEntry {
                    change,
                    ..self.entries[at]
                },
            ),
        }
        Some(())
    }
}
