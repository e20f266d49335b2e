//! Finding a move that can never win, because the moves above it match whenever it does.

use super::Combo;
use super::step::{ComboStep, StepChoice};
use crate::direction::DigitSet;
use crate::flicks::Flicks;
use crate::moves::Move;
use crate::trigger::{ActionTrigger, Trigger};

/// The moves among the `higher` that together leave `lower` no way to win, or none.
pub(crate) fn shadowing_moves<'a>(higher: &'a [Move], lower: &Move) -> Vec<&'a Move> {
    let rivals = higher.iter().filter(|rival| {
        rival.is_enabled
            && rival.listening.devices == lower.listening.devices
            && rival.name != lower.name
    });
    let Some(combo) = as_combo(lower) else {
        let settings = |one: &Move| {
            let own = one.recognizer::<ActionTrigger>()?;
            Some((own.action.clone()?, own.trigger, own.hold_time))
        };
        let mut twins =
            rivals.filter(|rival| settings(rival).is_some() && settings(rival) == settings(lower));
        return Vec::from_iter(twins.next());
    };
    let rivals = Vec::from_iter(rivals.filter_map(|rival| Some((rival, as_combo(rival)?))));
    let last_choices = combo
        .own_steps()
        .last()
        .into_iter()
        .flat_map(|last| &last.choices);
    let shadows = last_choices.map(|choice| {
        let mut rivals = rivals.iter();
        (rivals.find(|(_, rival)| rival.matches_with(&combo, choice))).map(|(rival, _)| *rival)
    });
    let mut shadows: Vec<_> = shadows.collect::<Option<_>>().unwrap_or_default();
    shadows.dedup_by_key(|rival| rival.id);
    shadows
}

/// A buffer for a plain press is the same as a combo of that one step.
fn as_combo(one: &Move) -> Option<Combo> {
    let Some(buffer) = one.recognizer::<ActionTrigger>() else {
        return one.recognizer::<Combo>().cloned();
    };
    let pressed = vec![
        buffer
            .action
            .clone()
            .filter(|_| buffer.trigger == Trigger::Press)?,
    ];
    let mut combo = Combo::default();
    combo.sequence.facings[0] = vec![ComboStep {
        choices: vec![StepChoice {
            pressed,
            ..StepChoice::default()
        }],
        ..ComboStep::default()
    }];
    Some(combo)
}

impl Combo {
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
        let uses_digits = self.own_steps().iter().any(ComboStep::has_digits);
        own.len() <= others.len()
            && (own.is_empty() || timing.step_time >= other_timing.step_time)
            && (!uses_digits || self.directions == other.directions)
            && accepts(own_last, last)
            && (own.iter().rev().zip(others.iter().rev()))
                .all(|(step, strict)| strict.choices.iter().all(|choice| accepts(step, choice)))
    }
}
