//! The step "360": three quarters of a circle, from any direction and either way round.

use super::ComboSearch;
use crate::direction::{Digit, DigitSet, TurnKind};

/// How far the stick must go round, in eighths of a circle.
const CIRCLE: i32 = 6;
/// The most that one turn may add, as it does if it skips a diagonal.
const LONGEST_TURN: i32 = 2;

impl ComboSearch<'_> {
    /// The turn with which a circle began, if the turn `at` an entry completes one.
    pub(super) fn start_of_circle(&self, at: usize) -> Option<usize> {
        let turn = self.entries[at].turn()?;
        (turn.kind == TurnKind::Entered).then(|| self.start_of_arc(at, CIRCLE))?
    }

    /// The turn with which a circle began that one more turn could complete now.
    pub fn start_of_open_circle(&self) -> Option<usize> {
        let now = self.entries.len();
        let latest = (0..now).rfind(|at| self.heading(*at).is_some())?;
        self.is_in_time(latest, now)
            .then(|| self.start_of_arc(latest, CIRCLE - LONGEST_TURN))?
    }

    /// Follows the turns back from the one `at` an entry, until they have gone round by `eighths`.
    fn start_of_arc(&self, at: usize, eighths: i32) -> Option<usize> {
        let (mut later, mut later_heading) = (at, self.heading(at)?);
        let (mut next_turn, mut arc) = (at, 0);
        for earlier in (0..at).rev() {
            let Some(turn) = self.entries[earlier].turn() else {
                continue;
            };
            let end = std::mem::replace(&mut next_turn, earlier);
            if end < self.first
                || (turn.digits == DigitSet::NEUTRAL && self.is_long_rest(earlier, end))
            {
                return None;
            }
            let Some(heading) = self.heading(earlier) else {
                continue;
            };
            let angle = (later_heading - heading + 4).rem_euclid(8) - 4;
            arc += angle;
            if angle.abs() > LONGEST_TURN || !self.is_in_time(end, later) {
                return None;
            } else if arc.abs() >= eighths {
                return Some(earlier);
            }
            // Only the first direction may be held for any time.
            if turn.kind == TurnKind::Found || !self.is_in_time(earlier, later) {
                return None;
            }
            later = earlier;
            later_heading = heading;
        }
        None
    }

    /// Where the turn `at` an entry points, in eighths of a circle. Neutral points nowhere.
    fn heading(&self, at: usize) -> Option<i32> {
        let digit = self.entries[at].turn()?.digits.only()?;
        let clockwise = [6, 3, 2, 1, 4, 7, 8, 9].map(Digit::new);
        (0..)
            .zip(clockwise)
            .find_map(|(eighth, other)| (other == Some(digit)).then_some(eighth))
    }
}
