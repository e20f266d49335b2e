//! Which input a combo needs, and how far back it looks.

use super::step::ComboStep;
use super::{Combo, choices_of};
use crate::cause::ActionName;
use crate::flicks::Flicks;
use crate::history::Interest;

/// An action without which a step cannot be made.
pub struct NeededAction {
    /// The index of the step.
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
        for (step, own) in steps.iter().enumerate() {
            let sides =
                (0..4).filter(|side| own.written_digits.iter().any(|one| one.sides()[*side]));
            let sides =
                sides.filter_map(|side| Some((self.directions.sides[side].as_ref()?, Some(side))));
            for (action, side) in own.actions().map(|action| (action, None)).chain(sides) {
                if needed.iter().all(|known| known.action != *action) {
                    let action = action.clone();
                    needed.push(NeededAction { step, action, side });
                }
            }
        }
        needed
    }

    pub(super) fn history_interest(&self) -> Interest {
        let (steps, timing) = (&self.sequence.facings[0], self.timing);
        let has_digits = steps.iter().any(ComboStep::has_digits);
        let names_side =
            (self.sequence.actions.iter()).any(|one| self.directions.side_of(one).is_some());
        let waits = steps.len() > 1 || self.releases_several();
        let mut interest = Interest {
            directions: (has_digits || names_side).then(|| self.directions.clone()),
            turn_memory: self.memory_for(0) * usize::from(has_digits),
            longest_gap: (timing.step_time * usize::from(waits))
                .max(timing.chord_time)
                .max(timing.early_time * 2),
            entry_count: steps.iter().map(entries_of).sum(),
            needed: (self.needed_actions().into_iter().map(|one| one.action)).collect(),
            ..Interest::default()
        };
        for steps in &self.sequence.facings {
            for (index, step) in steps.iter().enumerate() {
                // Letting go of any of its actions may uncover a first step that has no digit.
                let memory = self.memory_for(if steps[0].has_digits() { index } else { 0 });
                step.actions()
                    .for_each(|action| interest.remember(action, memory));
            }
        }
        interest
    }

    /// The longest time from the step at `index` to the end of the combo.
    pub(super) fn memory_for(&self, index: usize) -> Flicks {
        let (steps, timing) = (&self.sequence.facings[0], self.timing);
        if steps.iter().skip(index.max(1)).any(ComboStep::has_charge) {
            return Flicks::FOREVER;
        }
        let gaps = steps.len().saturating_sub(index + 1) + usize::from(self.releases_several());
        let is_charge = steps.get(index).is_some_and(ComboStep::has_charge);
        timing.step_time * gaps
            + timing.charge_time * usize::from(is_charge)
            + timing.chord_time
            + timing.early_time * 2
    }

    fn releases_several(&self) -> bool {
        choices_of(&self.sequence.facings[0]).any(|(_, choice)| choice.released.len() > 1)
    }
}

/// A direction may come with a neutral, and each action goes down and up.
fn entries_of(step: &ComboStep) -> usize {
    let actions = step.choices.iter().map(|choice| choice.actions().count());
    2 * actions.max().unwrap_or(0) + 2 * usize::from(step.has_digits())
}
