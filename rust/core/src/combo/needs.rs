//! Which input a combo needs, and how far back it looks.

use super::step::{ComboStep, StepChoice};
use super::{Combo, TOGETHER, choices_of};
use crate::cause::ActionName;
use crate::flicks::Flicks;
use crate::history::Interest;

/// The most turns of a circle, after its first direction.
const CIRCLE_TURNS: usize = 6;

/// An action without which a step cannot be made.
pub struct NeededAction {
    /// The index of the entry of `steps` that has the step.
    pub step: usize,
    /// The action.
    pub action: ActionName,
    /// Its index among left, right, up and down, if a digit needs it.
    pub side: Option<usize>,
}

impl Combo {
    /// The actions that its steps need, each once. A dash needs neither up nor down.
    pub fn needed_actions(&self) -> Vec<NeededAction> {
        let mut needed: Vec<NeededAction> = Vec::new();
        let steps = &self.sequence.facings[usize::from(self.is_mirrored)];
        for step in steps {
            let takes = |side: &usize| step.written_digits.iter().any(|digit| digit.sides()[*side]);
            let sides = (0..4).filter(takes);
            let sides =
                sides.filter_map(|side| Some((self.directions.sides[side].as_ref()?, Some(side))));
            for (action, side) in step.actions().map(|action| (action, None)).chain(sides) {
                if needed.iter().all(|known| known.action != *action) {
                    let (step, action) = (step.source, action.clone());
                    needed.push(NeededAction { step, action, side });
                }
            }
        }
        needed
    }

    pub(super) fn history_interest(&self) -> Interest {
        let steps = &self.sequence.facings[0];
        let has_direction = steps.iter().any(|step| step.has_direction);
        let step_time = if self.gaps_from(0) > 0 {
            self.timing.step_time
        } else {
            Flicks::ZERO
        };
        let needed = self.needed_actions().into_iter();
        let mut interest = Interest {
            directions: has_direction.then(|| self.directions.clone()),
            turn_memory: self.memory_for(0) * usize::from(has_direction),
            longest_gap: step_time.max(self.time_of_last_step()),
            entry_count: steps.iter().map(entries_of).sum(),
            needed: needed.map(|needed| needed.action).collect(),
            ..Interest::default()
        };
        for steps in &self.sequence.facings {
            // Any of its actions may break a string, or uncover a step, from its first such step on.
            let first = steps
                .iter()
                .position(|step| step.actions().next().is_some());
            for action in steps.iter().flat_map(ComboStep::actions) {
                interest.remember(action, self.memory_for(first.unwrap_or(0)));
            }
        }
        if let [step] = &steps[..] {
            let is_plain = |action: &&ActionName| {
                let is_press = |choice: &StepChoice| {
                    choice.is_press_of(action) && choice.any_digits().is_none()
                };
                step.choices.iter().any(is_press)
            };
            interest.plain_moves = step.buttons.iter().filter(is_plain).cloned().collect();
        }
        interest
    }

    /// The longest time from the step at `index` to the end of the combo.
    pub(super) fn memory_for(&self, index: usize) -> Flicks {
        let steps = &self.sequence.facings[0];
        if steps.iter().skip(index.max(1)).any(ComboStep::has_charge) {
            return Flicks::FOREVER;
        }
        let is_charge = steps.get(index).is_some_and(ComboStep::has_charge);
        self.timing.step_time * self.gaps_from(index)
            + self.timing.charge_time * usize::from(is_charge)
            + self.time_of_last_step()
    }

    /// How often `step_time` may pass from the step at `index` on.
    fn gaps_from(&self, index: usize) -> usize {
        let steps = self.sequence.facings[0].get(index..).unwrap_or_default();
        let releases_several = choices_of(steps).any(|(_, choice)| choice.released.len() > 1);
        let circles = steps.iter().filter(|step| step.is_circle()).count();
        steps.len().saturating_sub(1) + usize::from(releases_several) + circles * CIRCLE_TURNS
    }

    /// For how long the age of the last step's presses matters. A time that includes its end counts
    /// twice, so that the history still has it at that end.
    fn time_of_last_step(&self) -> Flicks {
        let has_several_parts = |choice: &StepChoice| {
            !choice.pressed.is_empty()
                && (choice.actions().count() > 1 || choice.any_digits().is_some())
        };
        let last = self.sequence.facings[0].last();
        let is_combination = last.is_some_and(|last| last.choices.iter().any(has_several_parts));
        let together = if is_combination {
            TOGETHER
        } else {
            Flicks::ZERO
        };
        self.timing.chord_time + together.max(self.early_time()) * 2
    }
}

/// A direction may come with a neutral, and each action goes down and up.
fn entries_of(step: &ComboStep) -> usize {
    let actions = step.choices.iter().map(|choice| choice.actions().count());
    let directions = usize::from(step.has_direction) + CIRCLE_TURNS * usize::from(step.is_circle());
    2 * (actions.max().unwrap_or(0) + directions)
}
