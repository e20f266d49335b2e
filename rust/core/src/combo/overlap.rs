//! Finding a combo that can never win, because other combos match whenever it does.

use super::Combo;
use super::step::{ComboStep, StepChoice};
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
        let (Some((own_last, own)), Some((_, others))) = (
            self.own_steps().split_last(),
            other.own_steps().split_last(),
        ) else {
            return false;
        };
        let (timing, other_timing) = (self.timing, other.timing);
        let is_timed = other_timing.chord_time > Flicks::ZERO;
        let is_looser = |choice: &StepChoice, strict: &StepChoice| {
            let is_part = |part: &[_], all: &[_]| part.iter().all(|action| all.contains(action));
            let is_wider = |wide: DigitSet| {
                (strict.digits).is_some_and(|digits| digits.iter().all(|one| wide.contains(one)))
            };
            // A button of an untimed chord may have been held for long.
            let has_same_presses = choice.pressed == strict.pressed
                || (is_timed
                    && !choice.pressed.is_empty()
                    && is_part(&choice.pressed, &strict.pressed));
            let is_chord_as_loose = choice.pressed.len() < 2
                || timing.chord_time == Flicks::ZERO
                || (is_timed && timing.chord_time >= other_timing.chord_time);
            let charge = |one: &'_ StepChoice| (one.charged_digits, one.charged.clone());
            let is_charge_as_short = !choice.is_charge() && !strict.is_only_charge()
                || (charge(choice) == charge(strict)
                    && timing.charge_time <= other_timing.charge_time);
            has_same_presses
                && is_chord_as_loose
                && is_charge_as_short
                && choice.released == strict.released
                && choice.digits.is_none_or(is_wider)
        };
        let accepts =
            |step: &ComboStep, strict| step.choices.iter().any(|one| is_looser(one, strict));
        own.len() <= others.len()
            && (own.is_empty() || timing.step_time >= other_timing.step_time)
            && accepts(own_last, last)
            && (own.iter().rev().zip(others.iter().rev()))
                .all(|(step, strict)| strict.choices.iter().all(|choice| accepts(step, choice)))
    }
}
