//! Looking back through the history for a combo's steps, from the last to the first.
//!
//! The search changes nothing. This file follows one step to the step before it, and `single_step.rs`
//! says whether one step happened at one entry, with `buttons.rs` and `circle.rs`.

mod buttons;
mod circle;
mod single_step;

use super::ComboTiming;
use super::step::{ComboStep, StepChoice, may_rest_in};
use crate::direction::{Digit, DigitSet, TurnKind};
use crate::flicks::Flicks;
use crate::history::{ActionChange, History, HistoryEntry, InputChange};
use std::collections::BTreeSet;

/// The point at which a combo was last performed or cleared. Of what came before, only a direction
/// that is still held counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct FreshStart {
    /// That of the first entry after it.
    pub serial: u64,
    pub age: Flicks,
    /// The buttons of the performance, or 0 after `clear()`.
    pub buttons: u32,
}

/// Where a step happened.
#[derive(Clone, Copy)]
pub(super) struct StepPlace<'a> {
    /// The index of its entry. One past the last entry stands for the present.
    at: usize,
    /// The turn that gave it its direction, if a button made the step.
    turn: Option<usize>,
    /// The choice whose presses must be a chord.
    chord: Option<&'a StepChoice>,
}

impl StepPlace<'_> {
    pub fn at(at: usize) -> Self {
        let (turn, chord) = (None, None);
        Self { at, turn, chord }
    }
}

/// One search for one combo.
pub(super) struct ComboSearch<'a> {
    steps: &'a [ComboStep],
    timing: ComboTiming,
    history: &'a History,
    entries: &'a [HistoryEntry],
    /// The index of the first entry since the combo's fresh start, and that start's age.
    first: usize,
    start_age: Flicks,
    /// The entries of the steps that have been found, last step first.
    pub path: Vec<usize>,
    /// How long the latest charge that was looked at had been held.
    pub charge_held: Flicks,
    /// Whether any buttons that are down make a chord. This finds a near miss.
    pub takes_any_chord: bool,
    /// Each step, choice and entry before which the earlier steps were not found.
    dead_ends: BTreeSet<(usize, usize, usize)>,
}

impl<'a> ComboSearch<'a> {
    pub fn new(
        steps: &'a [ComboStep],
        timing: ComboTiming,
        history: &'a History,
        start: Option<FreshStart>,
    ) -> Self {
        Self {
            steps,
            timing,
            history,
            entries: history.entries(),
            first: start.map_or(0, |start| history.index_from(start.serial)),
            start_age: start.map_or(Flicks::FOREVER, |start| start.age),
            path: Vec::new(),
            charge_held: Flicks::ZERO,
            takes_any_chord: false,
            dead_ends: BTreeSet::new(),
        }
    }

    /// The index of the choice by which the entry `at` completes all the steps, if it does.
    pub fn completes_last(&mut self, at: usize) -> Option<usize> {
        self.completes(self.steps.len().checked_sub(1)?, at)
    }

    /// The index of the choice by which the entry `at` completes the steps up to `index`, if it does.
    pub fn completes(&mut self, index: usize, at: usize) -> Option<usize> {
        let mut choices = self.steps[index].choices.iter().enumerate();
        choices.position(|(number, choice)| {
            self.path.clear();
            match self.is_made_at(index, choice, at) {
                None => false,
                Some(place) if !choice.is_charge() => self.follows_prefix(index, number, place),
                Some(place) => {
                    let is_full = |held: Flicks| !held.is_within(self.timing.charge_time);
                    let begins = self.charges_held_at(index, choice, at, is_full);
                    self.is_chord(None, index, place) && self.any_follows(index, number, begins)
                }
            }
        })
    }

    /// The index of the choice of the last step whose charge became full in the time that has just `elapsed`, if
    /// that completes the combo.
    pub fn fills_last_charge(&mut self, elapsed: Flicks) -> Option<usize> {
        let (index, now) = (self.steps.len().checked_sub(1)?, self.entries.len());
        let limit = self.timing.charge_time;
        let has_just_filled =
            |held: Flicks| !held.is_within(limit) && (held - elapsed).is_within(limit);
        let mut choices = self.steps[index].choices.iter().enumerate();
        choices.position(|(number, choice)| {
            choice.is_charge() && self.holds_rest_of_charge(index, choice, now) && {
                let begins = self.charges_held_at(index, choice, now, has_just_filled);
                self.any_follows(index, number, begins)
            }
        })
    }

    /// Whether the first `count` steps have happened, in time for the next step to be at `next`.
    pub fn has_prefix(&mut self, count: usize, next: StepPlace) -> bool {
        self.path.push(next.at);
        let is_found = match count.checked_sub(1) {
            Some(index) => self.find_step_before(index, next),
            None => self.is_chord(None, 0, next),
        };
        if !is_found {
            self.path.pop();
        }
        is_found
    }

    /// The index that stands for the present, one past the last entry.
    pub fn present(&self) -> usize {
        self.entries.len()
    }

    /// Whether the direction has changed within `step_time`.
    pub fn has_just_turned(&self) -> bool {
        let latest = self
            .entries
            .iter()
            .rposition(|entry| entry.turn().is_some());
        latest.is_some_and(|at| self.is_in_time(at, self.present()))
    }

    /// Whether the choice's charge is being held.
    pub fn is_charging(&self, choice: &StepChoice) -> bool {
        choice.is_charge() && self.holds_charge(choice, self.present())
    }

    /// Whether the charge that is being held is full.
    pub fn is_charged(&self, index: usize, choice: &StepChoice) -> bool {
        let is_full = |held: Flicks| !held.is_within(self.timing.charge_time);
        !self
            .charges_held_at(index, choice, self.present(), is_full)
            .is_empty()
    }

    fn find_step_before(&mut self, index: usize, next: StepPlace) -> bool {
        let step = &self.steps[index];
        let may_be_held = index == 0 || step.has_charge();
        for at in (0..self.entries.len()).rev() {
            if !may_be_held && !self.is_in_time(at, next.at) {
                break;
            } else if !self.may_come_before(at, next) {
                continue;
            }
            for (number, choice) in step.choices.iter().enumerate() {
                if let Some(place) = self.begins_at(index, choice, at)
                    // In a tick, one press might otherwise make two steps.
                    && !(choice.held_actions()).any(|action| self.down_entry(action, at) == Some(next.at))
                    && self.lasts_until(index, choice, at, next.at)
                    && !self.strays_from_neutral(index, at, next.at)
                    && !self.rests_in_neutral(index, at, next)
                    && !self.breaks_string(index, at, next.at)
                    && self.is_chord(Some((choice, at)), index + 1, next)
                    && self.follows_prefix(index, number, place)
                {
                    return true;
                }
            }
        }
        false
    }

    fn follows_prefix(&mut self, index: usize, choice: usize, place: StepPlace) -> bool {
        let key = (index, choice, place.at);
        let is_found = !self.dead_ends.contains(&key) && self.has_prefix(index, place);
        if !is_found {
            self.dead_ends.insert(key);
        }
        is_found
    }

    fn any_follows(&mut self, index: usize, choice: usize, begins: Vec<usize>) -> bool {
        begins
            .into_iter()
            .any(|at| self.follows_prefix(index, choice, StepPlace::at(at)))
    }

    /// Whether the step happens at the entry, or its charge or its rest begins there.
    fn begins_at(&self, index: usize, choice: &'a StepChoice, at: usize) -> Option<StepPlace<'a>> {
        if choice.is_charge() {
            return self
                .starts_charge(index, choice, at)
                .then(|| StepPlace::at(at));
        }
        // A direction needs no press: the player may have held it since before anyone listened.
        let is_held_direction = index == 0
            && choice.pressed.is_empty()
            && self.entries[at].turn().is_some_and(|turn| {
                turn.kind != TurnKind::Passed
                    && choice
                        .digits
                        .is_some_and(|digits| digits.intersects(turn.digits))
            });
        if is_held_direction && may_rest_in(choice, self.steps) {
            Some(StepPlace::at(at))
        } else {
            self.is_made_at(index, choice, at)
        }
    }

    /// Whether the step that began `at` an entry was complete, and not too long ago, at the `next` step.
    /// `step_time` counts from the end of a charge or a rest.
    fn lasts_until(&mut self, index: usize, choice: &StepChoice, at: usize, next: usize) -> bool {
        let is_held = choice.is_charge() || (index == 0 && may_rest_in(choice, self.steps));
        if !is_held {
            return self.is_in_time(at, next);
        }
        let end = self.end_of_hold(choice, at, next);
        // Nobody knows how long ago a hold ended that was only found to be over.
        let is_unknown = |end: usize| match &self.entries[end].change {
            InputChange::Turn(turn) => turn.kind == TurnKind::Found,
            InputChange::Action(_, change) => *change == ActionChange::Lost,
        };
        if end.is_some_and(|end| end < self.first || is_unknown(end) || !self.is_in_time(end, next))
        {
            return false;
        } else if !choice.is_charge() {
            return true;
        }
        let end = end.unwrap_or(next);
        self.charge_held = self.held_for(at, end);
        let is_full_at = |later| !self.held_for(at, later).is_within(self.timing.charge_time);
        let Some(full) = (at..=end).find(|later| is_full_at(*later)) else {
            return false;
        };
        let is_made_at = |later| {
            self.is_made_at(index, choice, later)
                .is_some_and(|place| self.is_chord(None, index, place))
        };
        self.holds_rest_of_charge(index, choice, full - 1) || (full..end).any(is_made_at)
    }

    /// The entries at which a charge began that is still held `at` an entry, and for long enough.
    fn charges_held_at(
        &self,
        index: usize,
        choice: &StepChoice,
        at: usize,
        is_long_enough: impl Fn(Flicks) -> bool,
    ) -> Vec<usize> {
        let begins = (0..at).filter(|begin| {
            is_long_enough(self.held_for(*begin, at))
                && self.starts_charge(index, choice, *begin)
                && self.end_of_hold(choice, *begin, at).is_none()
        });
        begins.collect()
    }

    /// Whether an earlier step may be `at` the entry, given the later steps that have been found.
    fn may_come_before(&self, at: usize, next: StepPlace) -> bool {
        let entry = &self.entries[at];
        let is_before = |(order, later): (usize, &usize)| {
            at < *later
                || (at != *later && self.is_order_open(*later, at))
                || (order == 0 && self.is_early_for(*later, at))
        };
        self.path.iter().enumerate().all(is_before)
            && (entry.turn().is_none() || next.turn.is_none_or(|turn| at <= turn))
    }

    /// Whether the two entries may count in either order. A pad reports its buttons before its
    /// directions, and a tick has no order at all.
    fn is_order_open(&self, first: usize, second: usize) -> bool {
        let (first, second) = (&self.entries[first], &self.entries[second]);
        let differ_in_tick = match (first.action(), second.action()) {
            (Some((first_action, _)), Some((second_action, _))) => {
                first.is_unordered && second.is_unordered && first_action != second_action
            }
            _ => false,
        };
        first.frame == second.frame
            && (differ_in_tick
                || self.history.is_roll(first, second)
                || self.history.is_roll(second, first)
                || self.history.is_directional(first) != self.history.is_directional(second))
    }

    /// Whether the entry of a `button` came no more than `early_time` before that of a `direction`.
    fn is_early_for(&self, button: usize, direction: usize) -> bool {
        let early_time = self.timing.early_time;
        early_time > Flicks::ZERO
            && early_time.reaches(self.time_between(button, direction))
            && self.history.is_directional(&self.entries[direction])
            && !self.history.is_directional(&self.entries[button])
    }

    /// No other direction may come between a neutral and the step on either side of it.
    fn strays_from_neutral(&self, index: usize, at: usize, next: usize) -> bool {
        let pair = &self.steps[index..=index + 1];
        let is_button = |entry: &&HistoryEntry| !self.history.is_directional(entry);
        let end = match self.entries.get(next).filter(is_button) {
            Some(_) => self.end_of_frame(next),
            None => next,
        };
        let between = self.entries.get(at + 1..end).unwrap_or_default();
        let is_tolerated = |digit| pair.iter().any(|step| step.tolerates(digit));
        pair.iter().any(ComboStep::is_neutral)
            && between
                .iter()
                .filter_map(HistoryEntry::turn)
                .any(|turn| !turn.digits.iter().any(is_tolerated))
    }

    /// Whether the player rested in neutral for too long between two directions. Where neutral is written,
    /// or an action is tapped twice, the rest is meant.
    fn rests_in_neutral(&self, index: usize, at: usize, next: StepPlace) -> bool {
        let (step, later) = (&self.steps[index], &self.steps[index + 1]);
        let is_off_neutral =
            |step: &ComboStep| step.has_direction && !step.written_digits.contains(Digit::NEUTRAL);
        if !is_off_neutral(step)
            || !is_off_neutral(later)
            || (!step.has_digits() && step.choices == later.choices)
        {
            return false;
        }
        let mut end = next.turn.unwrap_or(next.at);
        for turn_at in (at + 1..end).rev() {
            if let Some(turn) = self.entries[turn_at].turn() {
                if turn.digits == DigitSet::NEUTRAL && self.is_long_rest(turn_at, end) {
                    return true;
                }
                end = turn_at;
            }
        }
        false
    }

    fn is_long_rest(&self, neutral: usize, end: usize) -> bool {
        !self
            .timing
            .neutral_time
            .reaches(self.time_between(neutral, end))
    }

    fn is_last(&self, index: usize) -> bool {
        index + 1 == self.steps.len()
    }

    fn is_in_time(&self, earlier: usize, later: usize) -> bool {
        self.time_between(earlier, later)
            .is_within(self.timing.step_time)
    }

    fn age(&self, at: usize) -> Flicks {
        self.entries.get(at).map_or(Flicks::ZERO, |entry| entry.age)
    }

    fn time_between(&self, earlier: usize, later: usize) -> Flicks {
        self.age(earlier) - self.age(later)
    }

    /// Like [`Self::time_between`], but a charge counts only from the combo's fresh start.
    fn held_for(&self, begin: usize, later: usize) -> Flicks {
        self.age(begin).min(self.start_age) - self.age(later)
    }

    /// The index after the last entry of the same frame.
    fn end_of_frame(&self, at: usize) -> usize {
        let frame = self.entries[at].frame;
        at + self.entries[at..]
            .iter()
            .take_while(|entry| entry.frame == frame)
            .count()
    }
}
