//! The directions that the player went through within one tick.
//!
//! A tick says which actions went down and up, but not in which order. This file plays them in the
//! order in which a hand would, and where two orders are as likely, it gives a turn both directions.

use super::compass::key_digit;
use super::{Compass, DigitSet, DirectionSetup, SideLevels, Turn, TurnKind};
use crate::tick::ActionState;

/// A direction action's raw strength at the end of a tick. The tick has its mean, which lags after an edge.
pub(crate) fn level_after_tick(action: ActionState, deadzone: impl Fn() -> f32) -> f32 {
    // Only an axis has a deadzone taken off its strength.
    let is_key = action.level.strength == action.level.raw;
    match (action.just_pressed || action.just_released, action.held) {
        (true, false) => 0.0,
        (_, held) if is_key && (action.just_pressed || !held) => f32::from(held),
        (true, true) => action.level.raw.max(deadzone().next_up()).min(1.0),
        (false, _) => action.level.raw,
    }
}

/// Keys that go down and up one by one, and the turns that this makes.
struct KeyPlay<'a> {
    down: Vec<usize>,
    setup: &'a DirectionSetup,
    turns: Vec<Turn>,
}

impl KeyPlay<'_> {
    /// Presses or lifts `side`. If `rival` might have changed first, the turn has that direction too.
    fn toggle(&mut self, side: usize, rival: Option<usize>, kind: TurnKind) {
        let toggled = |side: usize| {
            let mut down = self.down.clone();
            if down.contains(&side) {
                down.retain(|other| *other != side);
            } else {
                down.push(side);
            }
            down
        };
        let choices = rival.into_iter().chain([side]);
        let digits: DigitSet = choices
            .map(|side| key_digit(&toggled(side), self.setup))
            .collect();
        if digits != key_digit(&self.down, self.setup).into() {
            self.turns.push(Turn::new(digits, kind));
        }
        self.down = toggled(side);
    }

    fn lift(&mut self, sides: &[usize]) {
        for (index, side) in sides.iter().enumerate() {
            let kind = if index + 1 == sides.len() {
                TurnKind::Entered
            } else {
                TurnKind::Passed
            };
            self.toggle(*side, None, kind);
        }
    }
}

impl Compass {
    /// Takes in a tick, given as the state of each side and its strength at the end.
    pub(crate) fn read_tick(
        &mut self,
        sides: [ActionState; 4],
        levels: SideLevels,
        setup: &DirectionSetup,
    ) -> Vec<Turn> {
        let before = self.sides_that_count();
        let was_stick = self.is_stick();
        self.down.retain(|side| !sides[*side].just_released);
        let has_turned = self.read(levels, setup);
        let has_edges = sides
            .iter()
            .any(|side| side.just_pressed || side.just_released);
        if !has_edges && !has_turned {
            return Vec::new();
        } else if !has_edges && !was_stick && !self.is_stick() {
            return vec![Turn::new(self.digit, TurnKind::Found)];
        }

        let after = self.sides_that_count();
        let is_tapped = |side: &usize| sides[*side].just_pressed && !sides[*side].held;
        let taps: Vec<_> = (0..4)
            .filter(|side| is_tapped(side) && !before.contains(side))
            .collect();
        let lifts_first = |side: &usize| {
            if after.contains(side) {
                sides[*side].just_released
            } else {
                let opposite = side ^ 1;
                after.contains(&opposite) && !before.contains(&opposite)
            }
        };
        let (first_lifts, down): (Vec<_>, Vec<_>) = before.iter().copied().partition(lifts_first);
        let presses: Vec<_> = after
            .iter()
            .copied()
            .filter(|side| !down.contains(side))
            .collect();
        let last_lifts = down.iter().chain(&taps).copied();
        let last_lifts: Vec<_> = last_lifts.filter(|side| !after.contains(side)).collect();

        let mut play = KeyPlay {
            down: before,
            setup,
            turns: Vec::new(),
        };
        play.lift(&first_lifts);
        // Going from 1 to 6 lets go of both keys of a diagonal, so that is no fireball from 2.
        if let Some(turn) = play.turns.last_mut()
            && first_lifts.iter().any(|side| !after.contains(side))
            && !last_lifts.is_empty()
        {
            turn.kind = TurnKind::Passed;
        }
        for side in taps {
            play.toggle(side, None, TurnKind::Entered);
        }
        for (index, side) in presses.iter().enumerate() {
            match presses.get(index + 1) {
                Some(next) => play.toggle(*side, Some(*next), TurnKind::Guessed),
                None => play.toggle(*side, last_lifts.first().copied(), TurnKind::Entered),
            }
        }
        play.lift(&last_lifts);
        let last = Turn::new(self.digit, TurnKind::Entered);
        if (has_turned || !play.turns.is_empty()) && play.turns.last() != Some(&last) {
            play.turns.push(last);
        }
        play.turns
    }

    /// The sides as keys would hold them, oldest first. A stick that is a little off has only one.
    fn sides_that_count(&self) -> Vec<usize> {
        if !self.is_stick() {
            return self.down.clone();
        }
        let mut sides: Vec<_> = (0..4).filter(|side| self.digit.sides()[*side]).collect();
        sides.sort_by_key(|side| self.down.iter().position(|down| down == side));
        sides
    }
}
