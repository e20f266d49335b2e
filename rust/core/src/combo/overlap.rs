//! Finding a combo that can never win, because other combos match whenever it does.

use super::step::{ComboStep, StepChoice};
use super::{Combo, TOGETHER};
use crate::cause::ActionName;
use crate::direction::DigitSet;
use crate::flicks::Flicks;

impl Combo {
    /// The combo of one plain press.
    pub(crate) fn of_press(action: ActionName) -> Self {
        let choice = StepChoice {
            pressed: vec![action],
            ..StepChoice::default()
        };
        let mut combo = Self::default();
        combo.sequence.facings[0] = vec![ComboStep {
            choices: vec![choice],
            ..ComboStep::default()
        }];
        combo
    }

    /// The indices of the `rivals` that together match whenever this combo does, or none.
    pub(crate) fn shadows_among(&self, rivals: &[Self]) -> Vec<usize> {
        let choices = self
            .own_steps()
            .last()
            .into_iter()
            .flat_map(|last| &last.choices);
        let shadow_of = |choice| {
            rivals
                .iter()
                .position(|rival| rival.matches_with(self, choice))
        };
        let shadows: Option<Vec<_>> = choices.map(shadow_of).collect();
        let mut shadows = shadows.unwrap_or_default();
        shadows.dedup();
        shadows
    }

    fn own_steps(&self) -> &[ComboStep] {
        &self.sequence.facings[usize::from(self.is_mirrored)]
    }

    /// Whether it is performed whenever `other` is performed with that choice of its `last` step.
    fn matches_with(&self, other: &Self, last: &StepChoice) -> bool {
        let (Some((last_step, steps)), Some((other_last, others))) = (
            self.own_steps().split_last(),
            other.own_steps().split_last(),
        ) else {
            return false;
        };
        let is_timed = other.timing.chord_time > Flicks::ZERO;
        // One button of a last chord is enough, unless it may have been held since the step before.
        let is_pressed_anew = |action: &ActionName| {
            other_last.buttons.contains(action)
                && others
                    .last()
                    .is_none_or(|before| !before.buttons.contains(action))
        };
        let ends_alike = last_step.choices.iter().any(|choice| {
            let takes_part = is_timed || choice.pressed.iter().any(is_pressed_anew);
            self.is_looser(choice, other, last, takes_part)
        });
        let accepts = |step: &ComboStep, strict| {
            let mut choices = step.choices.iter();
            choices.any(|choice| self.is_looser(choice, other, strict, is_timed))
        };
        let is_as_slow = self.timing.step_time >= other.timing.step_time
            && self.timing.neutral_time >= other.timing.neutral_time;
        let mut pairs = steps.iter().rev().zip(others.iter().rev());
        steps.len() <= others.len()
            && (steps.is_empty() || is_as_slow)
            && ends_alike
            && pairs.all(|(step, strict)| strict.choices.iter().all(|choice| accepts(step, choice)))
    }

    /// Whether its `choice` happens whenever the `strict` choice of `other` does. If it `takes_part`,
    /// a part of the other's chord is enough.
    fn is_looser(
        &self,
        choice: &StepChoice,
        other: &Self,
        strict: &StepChoice,
        takes_part: bool,
    ) -> bool {
        let (timing, other_timing) = (self.timing, other.timing);
        let is_part = !choice.pressed.is_empty()
            && choice
                .pressed
                .iter()
                .all(|action| strict.pressed.contains(action));
        let is_wider = |wide: DigitSet| {
            strict
                .digits
                .is_some_and(|digits| digits.iter().all(|digit| wide.contains(digit)))
        };
        let is_chord_as_loose = choice.pressed.len() < 2
            || timing.chord_time == other_timing.chord_time
            || (other_timing.chord_time > Flicks::ZERO
                && other_timing.chord_time <= timing.chord_time.max(TOGETHER));
        let has_same_charge =
            (choice.charged_digits, &choice.charged) == (strict.charged_digits, &strict.charged);
        let is_charge_as_short = (!choice.is_charge() && !strict.is_only_charge())
            || (has_same_charge && timing.charge_time <= other_timing.charge_time);
        (choice.pressed == strict.pressed || (takes_part && is_part))
            && is_chord_as_loose
            && is_charge_as_short
            && choice.released == strict.released
            && (strict.is_circle || !choice.is_circle)
            && choice.digits.is_none_or(is_wider)
    }
}
