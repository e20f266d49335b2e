//! Telling a timeline how far a combo got, and why it did not come out.
//!
//! A near miss is found by searching again with one rule relaxed.

use super::search::{ComboSearch, FreshStart, StepPlace};
use super::step::{ComboStep, may_rest_in};
use super::{Combo, ComboTiming};
use crate::direction::Digit;
use crate::flicks::Flicks;
use crate::history::{ActionChange, HistoryEntry, InputChange};
use crate::recognizer::{MoveContext, Recognizer};
use std::fmt;

/// Why a step did not happen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ComboMiss {
    /// It did not come within `step_time`.
    Late,
    /// All the other steps came without it.
    Skipped,
    /// This direction, as the steps would write it, came in its place.
    Direction(Digit),
    /// Its charge was held for only these seconds.
    ShortCharge(f64),
    /// Its presses were too far apart.
    LooseChord,
    /// Another of the combo's buttons came in its place.
    OtherButton,
}

impl fmt::Display for ComboMiss {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Late => write!(formatter, "not in time"),
            Self::Skipped => write!(formatter, "skipped"),
            Self::Direction(digit) => write!(formatter, "got {} instead", digit.number()),
            Self::ShortCharge(seconds) => write!(formatter, "held only {:.0} ms", seconds * 1000.0),
            Self::OtherButton => write!(formatter, "got another button"),
            Self::LooseChord => write!(formatter, "not pressed together"),
        }
    }
}

/// A step that has happened, or has been missed.
#[derive(Clone, Debug, PartialEq)]
pub struct StepReport {
    /// Its index among the combo's steps.
    pub index: usize,
    /// The step as it is written.
    pub text: String,
    /// Why it did not happen, if it did not.
    pub miss: Option<ComboMiss>,
}

/// What a timeline has been told of a combo. It is no part of the rollback state.
#[derive(Clone, Debug, Default)]
pub(super) struct AttemptLog {
    /// How long the performance took, if there has been one since the last look.
    pub performed_in: Option<Flicks>,
    /// The serial of the first entry that has not been looked at.
    unseen: u64,
    /// The combo's fresh start at the last look.
    start: Option<FreshStart>,
    /// How many steps the furthest attempt had made then, and the serial of its first entry.
    furthest: (usize, u64),
    /// An attempt that began before this serial has been explained, or was part of a move that came out.
    excused_until: u64,
    /// The step at which the latest attempt ended, why, and the serial of the next entry. Among other
    /// moves, that is a miss only if the player goes on to the end of the combo.
    broken_off: Option<(usize, ComboMiss, u64)>,
}

impl Combo {
    /// Forgets earlier attempts, so that a timeline that has just been shown gets every step of the next one.
    pub(crate) fn forget_attempts(&mut self) {
        self.log = AttemptLog {
            start: self.start,
            ..AttemptLog::default()
        };
    }

    /// How long it took, if it is a sequence or a chord and has been performed since the last look.
    pub(crate) fn just_performed_in(&self) -> Option<Flicks> {
        self.log.performed_in.filter(|_| !self.is_plain())
    }

    /// Reports the steps and the misses since the last call. Nothing is a miss if a combo of its queue
    /// `has_come_out`. Among other moves, only an attempt that got to the end counts.
    pub(crate) fn explain(
        &mut self,
        context: MoveContext,
        has_time_passed: bool,
        has_come_out: bool,
        is_in_list: bool,
    ) -> Vec<StepReport> {
        let (steps, history) = (self.steps(context), context.history);
        let (mut reports, entries) = (Vec::new(), history.entries());
        let unseen = history.index_from(self.log.unseen)..entries.len();
        let unseen = unseen.filter(|at| entries[*at].age == Flicks::ZERO);
        let (made_before, began) = self.log.furthest;
        let is_performed = self.log.performed_in.is_some();

        let mut search = ComboSearch::new(steps, self.search_timing(), history, self.log.start);
        let mut least = made_before.saturating_sub(1);
        for at in unseen
            .clone()
            .filter(|at| !is_performed || at + 1 < entries.len())
        {
            let mut earlier = least..steps.len().saturating_sub(1);
            if let Some(index) = earlier.rfind(|index| search.completes(*index, at).is_some()) {
                reports.push(self.step_report(index, None));
                least = index;
            }
        }

        let furthest = self.furthest_attempt(context);
        let is_far =
            made_before >= 2 || (made_before == 1 && !is_in_list && !Self::may_hold_first(steps));
        let is_excused = has_come_out || is_performed;
        let is_dead = is_far && furthest.0 < made_before && began >= self.log.excused_until;
        let death = is_dead.then(|| {
            if has_time_passed {
                (made_before, ComboMiss::Late)
            } else {
                (made_before, self.wrong_input(context))
            }
        });
        let broken_off = death.map(|(index, miss)| (index, miss, history.next_serial()));
        let broken_off = broken_off.or(self.log.broken_off).filter(|_| !is_excused);
        let has_button = steps
            .last()
            .is_some_and(|last| last.actions().next().is_some());
        let goes_on = |at: usize| {
            let (index, miss, serial) = broken_off.filter(|_| is_in_list && has_button)?;
            let is_soon = entries[at].serial <= serial + 2 * (steps.len() - index) as u64;
            let mut search = self.search(&steps[index..], history);
            search
                .completes(steps.len() - index - 1, at)
                .and(is_soon.then_some((index, miss)))
        };
        let lacks_only_button = has_button && made_before + 1 == steps.len();
        let mut tries = unseen.filter(|at| is_try(steps, &entries[*at]));
        let miss =
            tries.find_map(|at| goes_on(at).or_else(|| self.near_miss(context, at, is_in_list)));
        let miss = miss.or(death.filter(|_| !is_in_list || lacks_only_button));
        let miss = miss.filter(|_| !is_excused);
        reports.extend(miss.map(|(index, miss)| self.step_report(index, Some(miss))));

        self.log = AttemptLog {
            performed_in: None,
            unseen: history.next_serial(),
            start: self.start,
            furthest,
            broken_off: broken_off.filter(|_| miss.is_none()),
            excused_until: if is_excused || miss.is_some() {
                history.next_serial()
            } else {
                self.log.excused_until
            },
        };
        reports
    }

    fn step_report(&self, index: usize, miss: Option<ComboMiss>) -> StepReport {
        let text = self.sequence.facings[0][index].text.clone();
        StepReport { index, text, miss }
    }

    fn furthest_attempt(&self, context: MoveContext) -> (usize, u64) {
        let (steps, entries) = (self.steps(context), context.history.entries());
        let mut search = self.search(steps, context.history);
        let now = StepPlace::at(entries.len());
        let count = (1..steps.len()).rfind(|count| search.has_prefix(*count, now));
        let began = search.path.last().and_then(|at| entries.get(*at));
        (count.unwrap_or(0), began.map_or(0, |entry| entry.serial))
    }

    fn may_hold_first(steps: &[ComboStep]) -> bool {
        steps[0]
            .choices
            .iter()
            .any(|choice| choice.is_charge() || may_rest_in(choice, steps))
    }

    /// The one thing that kept the entry `at` from completing the combo, with the index of its step.
    fn near_miss(
        &self,
        context: MoveContext,
        at: usize,
        is_in_list: bool,
    ) -> Option<(usize, ComboMiss)> {
        let (steps, timing) = (self.steps(context), self.search_timing());
        let last = steps.len() - 1;
        let charge_held_in = |steps: &[ComboStep], timing| {
            let mut search = ComboSearch::new(steps, timing, context.history, self.start);
            search
                .completes(steps.len() - 1, at)
                .map(|_| search.charge_held)
        };

        let mut loose = self.search(steps, context.history);
        loose.takes_any_chord = true;
        if loose.completes_last(at).is_some() {
            let is_chord =
                |step: &ComboStep| step.choices.iter().any(|choice| choice.pressed.len() > 1);
            return Some((steps.iter().rposition(is_chord)?, ComboMiss::LooseChord));
        }
        let charge_time = Flicks::ZERO;
        if let Some(held) = charge_held_in(
            steps,
            ComboTiming {
                charge_time,
                ..timing
            },
        ) {
            let index = steps.iter().position(ComboStep::has_charge)?;
            return Some((index, ComboMiss::ShortCharge(held.seconds())));
        } else if steps[last].actions().next().is_none() {
            return None;
        }

        let mut any_direction = steps.to_vec();
        for choice in &mut any_direction[last].choices {
            choice.digits = None;
        }
        if steps.len() > 2 * usize::from(is_in_list)
            && charge_held_in(&any_direction, timing).is_some()
        {
            return Some((last, self.wrong_direction(context)));
        }
        let is_long = steps.len() > 2 + usize::from(is_in_list);
        let skipped = (0..last).filter(|_| is_long).rfind(|index| {
            let others = [&steps[..*index], &steps[index + 1..]].concat();
            charge_held_in(&others, timing).is_some()
        });
        skipped.map(|index| (index, ComboMiss::Skipped))
    }

    /// What the latest entry has put in the place of a step.
    fn wrong_input(&self, context: MoveContext) -> ComboMiss {
        let history = context.history;
        match history.entries().last().and_then(HistoryEntry::action) {
            Some((action, ActionChange::Pressed(_)))
                if self.is_string() && !history.is_side(action) =>
            {
                ComboMiss::OtherButton
            }
            _ => self.wrong_direction(context),
        }
    }

    /// Whether two of its steps in a row are buttons.
    fn is_string(&self) -> bool {
        let mut pairs = self.sequence.facings[0].windows(2);
        pairs.any(|pair| pair.iter().all(|step| !step.buttons.is_empty()))
    }

    fn wrong_direction(&self, context: MoveContext) -> ComboMiss {
        let direction = context.history.direction();
        ComboMiss::Direction(if self.is_mirrored || context.is_queue_mirrored {
            direction.mirrored()
        } else {
            direction
        })
    }
}

/// Whether the entry is the kind of input that ends the combo.
fn is_try(steps: &[ComboStep], entry: &HistoryEntry) -> bool {
    let mut choices = steps.last().into_iter().flat_map(|last| &last.choices);
    choices.any(|choice| match &entry.change {
        InputChange::Action(action, ActionChange::Pressed(_)) => choice.pressed.contains(action),
        InputChange::Action(action, ActionChange::Released) => choice.released.contains(action),
        InputChange::Action(..) => false,
        InputChange::Turn(turn) => {
            !choice.has_actions()
                && choice
                    .digits
                    .is_some_and(|digits| digits.intersects(turn.digits))
        }
    })
}
