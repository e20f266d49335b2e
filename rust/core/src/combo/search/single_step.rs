//! Whether one step happened at one entry of the history.

use super::{ComboSearch, StepPlace};
use crate::cause::ActionName;
use crate::combo::step::{ComboStep, StepChoice};
use crate::direction::{DigitSet, Turn, TurnKind};
use crate::history::{ActionChange, InputChange, PressUse};

impl ComboSearch<'_> {
    /// Whether the entry makes the step happen, leaving aside its charge.
    pub(super) fn is_made_at<'c>(
        &self,
        index: usize,
        choice: &'c StepChoice,
        at: usize,
    ) -> Option<StepPlace<'c>> {
        let entry = self.entries.get(at).filter(|_| at >= self.first)?;
        if choice.is_circle {
            return self.start_of_circle(at).map(StepPlace::at);
        }
        let is_edge = match &entry.change {
            InputChange::Action(action, ActionChange::Released) if !choice.released.is_empty() => {
                choice.released.contains(action) && self.are_released(index, choice, at)
            }
            _ if !choice.released.is_empty() => false,
            InputChange::Action(action, ActionChange::Pressed(_)) => {
                choice.pressed.contains(action)
            }
            InputChange::Action(action, ActionChange::Released) => {
                !choice.is_charge() && self.uncovers(index, action)
            }
            InputChange::Action(..) => false,
            // A button of the same frame makes the step itself, with the direction of that frame.
            InputChange::Turn(_) => {
                choice
                    .digits
                    .is_some_and(|digits| self.turns_into(index, digits, at))
                    && !(choice.pressed.iter())
                        .filter_map(|action| self.down_entry(action, at))
                        .any(|press| self.entries[press].frame == entry.frame)
            }
        };
        if !is_edge || !self.holds_buttons(index, choice, at) {
            return None;
        }
        let turn = match choice.digits.filter(|_| entry.turn().is_none()) {
            Some(digits) => Some(self.direction_of_button(index, digits, at)?),
            None => None,
        };
        let chord = Some(choice);
        Some(StepPlace { at, turn, chord })
    }

    /// Whether the step's charge begins at the entry.
    pub(super) fn starts_charge(&self, index: usize, choice: &StepChoice, at: usize) -> bool {
        // A first direction charges without a press. As the whole combo, it would do so again and again.
        let is_whole_combo = self.is_last(index) && choice.is_only_charge();
        let needs_no_edge = index == 0 && choice.charged.is_empty() && !is_whole_combo;
        let is_edge = match &self.entries[at].change {
            InputChange::Turn(_) if needs_no_edge => true,
            _ if at < self.first => false,
            InputChange::Turn(_) => choice
                .charged_digits
                .is_some_and(|digits| self.turns_into(index, digits, at)),
            InputChange::Action(action, ActionChange::Pressed(_)) => {
                choice.charged.contains(action)
            }
            InputChange::Action(action, ActionChange::Released) => {
                index > 0 && self.uncovers(index, action)
            }
            InputChange::Action(..) => false,
        };
        is_edge && self.holds_charge(choice, at)
    }

    pub(super) fn holds_charge(&self, choice: &StepChoice, at: usize) -> bool {
        let is_charging = |action| {
            let usage = self
                .down_entry(action, at)
                .and_then(|press| self.press_use(press));
            usage.is_some_and(|usage| !usage.is_used_up())
        };
        self.points(choice.charged_digits, at) && choice.charged.iter().all(is_charging)
    }

    /// Whether the step's other parts are held, so that its charge completes it by becoming full.
    pub(super) fn holds_rest_of_charge(
        &self,
        index: usize,
        choice: &StepChoice,
        at: usize,
    ) -> bool {
        let chord = Some(choice);
        choice.released.is_empty()
            && self.points(choice.digits, at)
            && self.holds_buttons(index, choice, at)
            && self.is_chord(
                None,
                index,
                StepPlace {
                    chord,
                    ..StepPlace::at(at)
                },
            )
    }

    /// The entry after `begin`, and no later than `last`, that ends the choice's charge. Without a
    /// charge, it is the entry that ends the holding of the choice itself.
    pub(super) fn end_of_hold(
        &self,
        choice: &StepChoice,
        begin: usize,
        last: usize,
    ) -> Option<usize> {
        let (digits, actions) = if choice.is_charge() {
            (choice.charged_digits, &choice.charged)
        } else {
            (choice.digits, &choice.pressed)
        };
        (begin + 1..self.entries.len().min(last + 1)).find(|at| match &self.entries[*at].change {
            InputChange::Turn(turn) => digits.is_some_and(|wanted| !wanted.intersects(turn.digits)),
            InputChange::Action(action, change) => !change.is_down() && actions.contains(action),
        })
    }

    /// The entry by which `action` is down `at` an entry. Its press may come later in the same frame,
    /// or its release earlier, if the order of the two is open.
    pub fn down_entry(&self, action: &ActionName, at: usize) -> Option<usize> {
        let is_down = |at: &usize| {
            self.entries[*at]
                .change_of(action)
                .is_some_and(ActionChange::is_down)
        };
        let mut latest = self.latest_entry(action, at);
        if let (Some(release), Some(entry)) = (latest, self.entries.get(at))
            && self.history.is_roll(&self.entries[release], entry)
        {
            latest = self.press_before_release(action, at);
        }
        latest.filter(is_down).or_else(|| {
            // A step with a button and a direction happens at the button.
            let is_button = !self.history.is_directional(self.entries.get(at)?);
            (at + 1..self.end_of_frame(at))
                .filter(|_| is_button || self.history.is_side(action))
                .find(|later| is_down(later) && self.is_order_open(at, *later))
        })
    }

    /// The entry by which `action` went down before its release, if it is released `at` an entry.
    pub fn press_before_release(&self, action: &ActionName, at: usize) -> Option<usize> {
        let release = self.latest_entry(action, at)?;
        let is_release = self.entries[release].change_of(action) == Some(ActionChange::Released);
        self.latest_entry(action, release.checked_sub(1).filter(|_| is_release)?)
    }

    /// What has become of the entry's press, if it is a press since the combo's fresh start.
    pub fn press_use(&self, at: usize) -> Option<PressUse> {
        match self.entries[at].action()? {
            (_, ActionChange::Pressed(usage)) if at >= self.first => Some(usage),
            _ => None,
        }
    }

    /// Whether the choice's released actions were all held together, and are now all let go.
    fn are_released(&self, index: usize, choice: &StepChoice, at: usize) -> bool {
        let releases = choice
            .released
            .iter()
            .filter_map(|action| self.latest_entry(action, at));
        let first_release = releases.min().unwrap_or(at);
        // A press that was taken as a move has become a charge once it has been held this long.
        let least = self.timing.step_time.min(self.timing.charge_time);
        choice.released.iter().all(|action| {
            let press = self.press_before_release(action, at);
            press.is_some_and(|press| match self.press_use(press) {
                _ if press > first_release => false,
                Some(PressUse::Free) => true,
                Some(PressUse::Taken) => {
                    !self.is_last(index) || self.time_between(press, at).reaches(least)
                }
                Some(PressUse::InChord | PressUse::UsedUp) | None => false,
            })
        })
    }

    /// Whether letting go of `action` makes the step, as in rolling from `down+right` to `right`.
    fn uncovers(&self, index: usize, action: &ActionName) -> bool {
        let names = |step: &ComboStep| step.actions().any(|named| named == action);
        let holds = |choice: &StepChoice| choice.held_actions().any(|held| held == action);
        let was_covered = match index.checked_sub(1) {
            Some(before) => self.steps[before].choices.iter().any(holds),
            None => !self.steps[0].has_digits() && self.steps.iter().any(names),
        };
        was_covered && !names(&self.steps[index])
    }

    /// Whether the entry is a turn to one of `digits` that can be the step at `index`.
    fn turns_into(&self, index: usize, digits: DigitSet, at: usize) -> bool {
        // Rolling from 8 to 9 does not begin "7|8|9" anew.
        let was_there = || {
            let before = at.checked_sub(1).and_then(|at| self.latest_turn(at));
            before.is_some_and(|(_, turn)| {
                matches!(turn.kind, TurnKind::Entered | TurnKind::Found)
                    && turn
                        .digits
                        .only()
                        .is_some_and(|digit| digits.contains(digit))
            })
        };
        self.entries[at]
            .turn()
            .is_some_and(|turn| digits.intersects(turn.digits) && self.allows(index, turn.kind))
            && !(index == 0 && was_there())
    }

    fn allows(&self, index: usize, kind: TurnKind) -> bool {
        let has_digits = |steps: &[ComboStep]| steps.iter().any(ComboStep::has_digits);
        match kind {
            TurnKind::Entered => true,
            TurnKind::Guessed => !self.is_last(index),
            TurnKind::Passed => {
                has_digits(&self.steps[..index]) && has_digits(&self.steps[index + 1..])
            }
            TurnKind::Found => false,
        }
    }

    /// The turn to one of `digits` that the button `at` an entry counts with.
    ///
    /// That is the direction in which its frame ends, or one that the player entered in that frame just
    /// before the button. After earlier steps the player clearly means the combo, so any direction that
    /// was held in that frame will do.
    fn direction_of_button(&self, index: usize, digits: DigitSet, at: usize) -> Option<usize> {
        let entry = &self.entries[at];
        let (final_at, final_turn) = self.latest_turn(self.end_of_frame(at) - 1)?;
        let at_button = self.latest_turn(at).map(|(at, _)| at);
        let frame_start = self
            .entries
            .partition_point(|other| other.frame < entry.frame);
        let before_frame = frame_start
            .checked_sub(1)
            .and_then(|at| self.latest_turn(at));
        let is_tapped_in_tick = entry.is_unordered && final_turn.digits == DigitSet::NEUTRAL;
        (0..self.entries.len()).rev().find(|candidate| {
            let Some(turn) = self.entries[*candidate].turn() else {
                return false;
            };
            let counts = if self.entries[*candidate].frame == entry.frame {
                index > 0 || at_button == Some(*candidate) || is_tapped_in_tick
            } else if *candidate > at {
                self.is_last(index) && self.is_early_for(at, *candidate)
            } else {
                index > 0 && before_frame.is_some_and(|(at, _)| at == *candidate)
            };
            digits.intersects(turn.digits)
                && (*candidate == final_at || (counts && turn.kind != TurnKind::Passed))
        })
    }

    /// Whether the direction `at` an entry is one of `digits`, if there are any.
    pub fn points(&self, digits: Option<DigitSet>, at: usize) -> bool {
        digits.is_none_or(|wanted| {
            self.latest_turn(at)
                .is_some_and(|(_, turn)| wanted.intersects(turn.digits))
        })
    }

    fn latest_turn(&self, at: usize) -> Option<(usize, Turn)> {
        let mut newest_first = self.entries.iter().enumerate().take(at + 1).rev();
        newest_first.find_map(|(at, entry)| Some((at, entry.turn()?)))
    }

    fn latest_entry(&self, action: &ActionName, at: usize) -> Option<usize> {
        let mut so_far = self.entries.iter().take(at + 1);
        so_far.rposition(|entry| entry.change_of(action).is_some())
    }
}
