//! The presses that may yet become part of a combo. Its queue holds their lower moves back.
//!
//! That delays the player, so it happens only where one act could otherwise come out as two moves.

use super::search::{ComboSearch, StepPlace};
use super::step::{ComboStep, StepChoice};
use super::{Combo, TOGETHER, choices_of};
use crate::cause::ActionName;
use crate::direction::TurnKind;
use crate::flicks::Flicks;
use crate::history::{ActionChange, HistoryEntry, PressUse};
use crate::recognizer::MoveContext;

impl Combo {
    /// The entries of those presses. `makes_move` says whether a press of an action would be a move now.
    pub(super) fn awaited_entries(
        &self,
        context: MoveContext,
        makes_move: &dyn Fn(&ActionName) -> bool,
    ) -> Vec<usize> {
        let entries = context.history.entries();
        let longest = self.chord_wait().max(self.early_time());
        let recent = (0..entries.len())
            .rev()
            .take_while(|at| entries[*at].age < longest);
        let awaited = recent.filter(|at| self.awaits(context, *at, makes_move));
        let attempt = self
            .is_exclusive
            .then(|| self.start_of_attempt(context))
            .flatten();
        // A press of another move must not wait for all that time, so it ends the wait.
        let is_other_move = |entry: &HistoryEntry| match entry.action() {
            Some((action, ActionChange::Pressed(_))) => {
                !self.sequence.actions.contains(action)
                    && !context.history.is_side(action)
                    && makes_move(action)
            }
            _ => false,
        };
        let attempt = attempt.filter(|start| !entries[*start..].iter().any(is_other_move));
        let exclusive = attempt.map(|start| self.presses_since(context, start));
        awaited.chain(exclusive.unwrap_or_default()).collect()
    }

    /// The entries that belong to an attempt whose first step is at the entry `start`: the free presses
    /// of the combo's actions and, if it has digits, the turns.
    pub(super) fn presses_since(&self, context: MoveContext, start: usize) -> Vec<usize> {
        let (steps, entries) = (self.steps(context), context.history.entries());
        let search = self.search(steps, context.history);
        let first = steps[0]
            .actions()
            .filter_map(|action| search.down_entry(action, start));
        let is_own_press = |at: &usize| match entries[*at].action() {
            Some((action, ActionChange::Pressed(PressUse::Free))) => steps
                .iter()
                .flat_map(ComboStep::actions)
                .any(|named| named == action),
            Some(_) => false,
            None => {
                steps.iter().any(ComboStep::has_digits)
                    && entries[*at]
                        .turn()
                        .is_some_and(|turn| turn.kind == TurnKind::Entered)
            }
        };
        first
            .chain(start..entries.len())
            .filter(is_own_press)
            .collect()
    }

    /// The first entry of the oldest attempt that may still come out.
    fn start_of_attempt(&self, context: MoveContext) -> Option<usize> {
        let (steps, now) = (self.steps(context), context.history.entries().len());
        let mut search = self.search(steps, context.history);
        let mut start_before = |count, next| {
            search.path.clear();
            search
                .has_prefix(count, StepPlace::at(next))
                .then(|| search.path.last().copied())?
        };
        let mut starts: Vec<_> = (1..steps.len())
            .map(|count| start_before(count, now))
            .collect();
        let search = self.search(steps, context.history);
        for (index, choice) in choices_of(steps) {
            if search.is_charging(choice) {
                let presses = choice
                    .charged
                    .iter()
                    .filter_map(|action| search.down_entry(action, now));
                starts.extend(presses.map(|press| start_before(index, press)));
            }
        }
        starts.into_iter().flatten().min()
    }

    /// Whether the press `at` an entry may yet be joined by the rest of a chord, or by the last direction.
    fn awaits(
        &self,
        context: MoveContext,
        at: usize,
        makes_move: &dyn Fn(&ActionName) -> bool,
    ) -> bool {
        let (steps, entry) = (self.steps(context), &context.history.entries()[at]);
        let Some((action, ActionChange::Pressed(PressUse::Free))) = entry.action() else {
            return false;
        };
        let is_in = |limit: Flicks| limit > Flicks::ZERO && entry.age.is_within(limit);
        // A tap that ends in its own step was not meant for a direction that is still to come.
        let is_over = context.history.entries()[at..].iter().any(|later| {
            later.age == entry.age && later.change_of(action) == Some(ActionChange::Released)
        });
        let mut search = self.search(steps, context.history);
        let mut choices = choices_of(steps).filter(|(_, choice)| choice.pressed.contains(action));
        search.press_use(at).is_some()
            && choices.any(|(index, choice)| {
                let is_last = index + 1 == steps.len();
                let is_held = |action| context.history.is_held(action);
                let is_chord_down = choice.pressed.len() > 1 && choice.pressed.iter().all(is_held);
                let is_chord_open = is_in(self.chord_wait())
                    && search.down_entry(action, search.present()) == Some(at)
                    && (is_last || self.timing.chord_time > Flicks::ZERO)
                    && self.lacks_button(context, &search, (index, choice), action, makes_move);
                (is_chord_open && search.has_prefix(index, StepPlace::at(at)))
                    || (is_last
                        && !is_over
                        && is_in(self.early_time())
                        && lacks_last_direction(steps, &mut search, is_chord_down))
            })
    }

    /// Whether a chord of which `pressed` is down should wait for another of its buttons.
    fn lacks_button(
        &self,
        context: MoveContext,
        search: &ComboSearch,
        (index, choice): (usize, &StepChoice),
        pressed: &ActionName,
        makes_move: &dyn Fn(&ActionName) -> bool,
    ) -> bool {
        let history = context.history;
        if self.timing.chord_time > Flicks::ZERO {
            let has_joined = |action| {
                let press = search.down_entry(action, search.present());
                press.is_some_and(|at| {
                    search.press_use(at).is_some()
                        && history.entries()[at].age.is_within(self.timing.chord_time)
                })
            };
            return !choice.pressed.iter().all(has_joined);
        }
        let mut missing = choice
            .pressed
            .iter()
            .filter(|action| !history.is_held(action));
        // A button that is no move by itself is a modifier, which the player presses first.
        !history.is_side(pressed)
            && search.points(choice.digits, history.entries().len())
            && !missing.clone().any(|action| history.is_side(action))
            && missing.any(|action| index > 0 || makes_move(action))
    }

    /// How long the first press of a chord waits for the others.
    fn chord_wait(&self) -> Flicks {
        if self.timing.chord_time > Flicks::ZERO {
            self.timing.chord_time
        } else if self.sequence.ends_with_chord {
            TOGETHER
        } else {
            Flicks::ZERO
        }
    }
}

/// Whether a motion has been entered up to its last direction, and its last step has a button.
///
/// The first of two buttons comes earlier than a single one does. So once the whole chord is down, and
/// while the player is still turning, the last two directions may be missing.
fn lacks_last_direction(
    steps: &[ComboStep],
    search: &mut ComboSearch,
    is_chord_down: bool,
) -> bool {
    let last_two = steps.len().saturating_sub(2)..steps.len();
    let Some(index) = last_two.rev().find(|index| steps[*index].has_direction) else {
        return false;
    };
    let next = if steps[index].is_circle() {
        search.start_of_open_circle()
    } else {
        Some(search.present())
    };
    let may_lack_two = is_chord_down && index > 1 && search.has_just_turned();
    !steps[steps.len() - 1].buttons.is_empty()
        && next.map(StepPlace::at).is_some_and(|next| {
            search.has_prefix(index, next) || (may_lack_two && search.has_prefix(index - 1, next))
        })
}
