//! Which presses may make a step.
//!
//! | In a queue | The player | Gets |
//! |---|---|---|
//! | `a+b`, `a`, `b` | Presses both together | The chord |
//! | `a+b`, `a`, `b` | Holds `a`, and presses `b` later | `a`, then `b`: `a` has a move of its own |
//! | `a+b`, `b` | Holds `a`, and presses `b` later | The chord: `a` is only a modifier |
//! | `2+a` | Holds `a`, and presses down later | Nothing: the press is not fresh |
//! | `2+a`, `a` | Presses `a`, which the game takes, and down just after | `a`: a press counts once |

use super::{ComboSearch, StepPlace};
use crate::cause::ActionName;
use crate::combo::TOGETHER;
use crate::combo::step::StepChoice;
use crate::flicks::Flicks;
use crate::history::{ActionChange, PressUse};

impl ComboSearch<'_> {
    /// Whether the step's plain actions are down `at` an entry. The last step also needs a fresh press.
    pub(super) fn holds_buttons(&self, index: usize, choice: &StepChoice, at: usize) -> bool {
        let is_down = |action| self.down_entry(action, at).is_some();
        choice.pressed.iter().all(is_down)
            && (!self.is_last(index)
                || !choice.released.is_empty()
                || self.has_fresh_press(index, choice, at))
    }

    /// Whether the presses of the step at `index` make a chord. That leaves out the actions that stay
    /// held from the step `before`, which is given with its entry.
    pub(super) fn is_chord(
        &self,
        before: Option<(&StepChoice, usize)>,
        index: usize,
        place: StepPlace,
    ) -> bool {
        let Some(choice) = place.chord.filter(|_| !self.takes_any_chord) else {
            return true;
        };
        let presses = choice.pressed.iter().filter_map(|action| {
            let press = self.down_entry(action, place.at)?;
            let is_kept = before.is_some_and(|(before, at)| {
                before.held_actions().any(|held| held == action)
                    && self.down_entry(action, at) == Some(press)
            });
            (!is_kept).then_some((action, press))
        });
        if self.timing.chord_time > Flicks::ZERO {
            return self.is_within_chord_time(index, presses.map(|(_, press)| press));
        }
        let mut buttons = presses.filter(|(action, _)| !self.history.is_side(action));
        let newest = buttons.clone().map(|(_, press)| press).max();
        let joins = |press| {
            newest.is_some_and(|newest| TOGETHER.reaches(self.time_between(press, newest)))
                && self.press_use(press) == Some(PressUse::Free)
        };
        !self.is_last(index)
            || buttons.all(|(action, press)| {
                Some(press) == newest || joins(press) || self.is_modifier(action, press)
            })
    }

    /// Whether any other press of the combo's buttons lies between two steps that are buttons.
    pub(super) fn breaks_string(&self, index: usize, at: usize, next: usize) -> bool {
        let later = &self.steps[index + 1].buttons;
        let is_stray = |action, press| {
            let makes_later = [
                self.down_entry(action, next),
                self.press_before_release(action, next),
            ];
            self.steps.iter().any(|step| step.buttons.contains(action))
                && !(later.contains(action) && makes_later.contains(&Some(press)))
        };
        let is_between = |press| {
            !self.is_order_open(at, press)
                && (next == self.present() || !self.is_order_open(press, next))
        };
        !self.steps[index].buttons.is_empty()
            && !later.is_empty()
            && (at + 1..next).any(|press| match self.entries[press].action() {
                Some((action, ActionChange::Pressed(_))) => {
                    is_stray(action, press) && is_between(press)
                }
                _ => false,
            })
    }

    /// Whether the newest press of the last step's buttons has only just come, and no move has taken it.
    fn has_fresh_press(&self, index: usize, choice: &StepChoice, at: usize) -> bool {
        let newest_of = |is_side: bool| {
            let actions = choice.pressed.iter();
            let actions = actions.filter(|action| self.history.is_side(action) == is_side);
            actions
                .filter_map(|action| Some((self.down_entry(action, at)?, action)))
                .max()
        };
        let Some((press, action)) = newest_of(false) else {
            return newest_of(true).is_none_or(|(press, _)| !self.is_taken(press));
        };
        let before = self.steps[..index].last().into_iter();
        let mut held_before = before
            .flat_map(|step| &step.choices)
            .flat_map(StepChoice::held_actions);
        if held_before.any(|held| held == action) {
            // The step before has said how long it may be held.
            return !self.is_taken(press);
        }
        let limit = TOGETHER
            .max(self.timing.early_time)
            .max(self.timing.chord_time);
        self.press_use(press) == Some(PressUse::Free) && limit.reaches(self.time_between(press, at))
    }

    fn is_within_chord_time(
        &self,
        index: usize,
        mut presses: impl Iterator<Item = usize> + Clone,
    ) -> bool {
        let (Some(oldest), Some(newest)) = (presses.clone().min(), presses.clone().max()) else {
            return true;
        };
        let is_usable = |press| match self.press_use(press) {
            Some(usage) => usage == PressUse::Free || !self.is_last(index),
            None => false,
        };
        oldest == newest
            || (presses.all(is_usable)
                && self
                    .time_between(oldest, newest)
                    .is_within(self.timing.chord_time))
    }

    /// Whether the button may stay held for any number of chords, as a guard button does.
    fn is_modifier(&self, action: &ActionName, press: usize) -> bool {
        let change = self.entries[press].change_of(action);
        !self.history.is_plain_move(action)
            && (!self.is_taken(press) || change == Some(ActionChange::Pressed(PressUse::InChord)))
    }

    fn is_taken(&self, press: usize) -> bool {
        let change = self.entries[press].action().map(|(_, change)| change);
        matches!(change, Some(ActionChange::Pressed(usage)) if usage != PressUse::Free)
    }
}
