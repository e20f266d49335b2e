//! Recognizing a sequence of directions and presses. A combo is data, which `search.rs` looks for in the history.

mod awaiting;
mod misses;
mod needs;
mod notation;
mod overlap;
mod search;
mod step;

pub use misses::{ComboMiss, StepReport};
pub use needs::NeededAction;
pub use notation::{FORMS, StepError};

use crate::bytes::BadState;
use crate::cause::{ActionName, Cause, MoveRequest};
use crate::direction::DirectionSetup;
use crate::flicks::Flicks;
use crate::history::{ActionChange, History, HistoryEntry, Interest};
use crate::recognizer::{MoveContext, Recognizer};
use crate::state_codec::{StateReader, StateWriter};
use misses::AttemptLog;
use notation::Sequence;
use search::{ComboSearch, FreshStart};
use step::{ComboStep, StepChoice};

/// Two fingers that are meant to move together do so within this time.
const TOGETHER: Flicks = Flicks::from_millis(50);

/// A combo's time limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ComboTiming {
    /// The most time between two steps.
    pub step_time: Flicks,
    /// How long a charge takes.
    pub charge_time: Flicks,
    /// The most time between the presses of one step. With zero, `search/buttons.rs` has the rules.
    pub chord_time: Flicks,
    /// How long before the last direction the last button may come.
    pub early_time: Flicks,
    /// The longest rest in neutral between two directions.
    pub neutral_time: Flicks,
}

impl Default for ComboTiming {
    fn default() -> Self {
        Self {
            step_time: Flicks::from_seconds(0.25),
            charge_time: Flicks::from_seconds(0.8),
            chord_time: Flicks::ZERO,
            early_time: TOGETHER,
            neutral_time: Flicks::from_seconds(0.15),
        }
    }
}

/// An `InputCombo`'s recognizer.
#[derive(Clone, Debug, Default)]
pub struct Combo {
    /// Its time limits.
    pub timing: ComboTiming,
    /// Whether its character faces left.
    pub is_mirrored: bool,
    /// Whether the lower moves of its presses wait while it may still come out.
    pub is_exclusive: bool,
    texts: Vec<String>,
    directions: DirectionSetup,
    sequence: Sequence,
    error: Option<StepError>,
    start: Option<FreshStart>,
    /// The buttons of the latest performance, as a bit for each of the sequence's actions.
    last_buttons: u32,
    log: AttemptLog,
}

impl Combo {
    /// Gives it new steps, and says whether they differ. Steps with an error are never performed.
    pub fn set_steps(&mut self, texts: Vec<String>, directions: DirectionSetup) -> bool {
        let parsed = Sequence::parse(&texts, &directions.sides);
        self.error = parsed.as_ref().err().cloned();
        let sequence = parsed.unwrap_or_default();
        let is_new = sequence != self.sequence;
        self.texts = texts;
        self.directions = directions;
        self.sequence = sequence;
        if is_new {
            self.last_buttons = 0;
            self.log = AttemptLog::default();
        }
        is_new
    }

    /// Its steps, as they are written.
    pub fn texts(&self) -> &[String] {
        &self.texts
    }

    /// What is wrong with its steps.
    pub fn error(&self) -> Option<&StepError> {
        self.error.as_ref()
    }

    /// The buttons that met the last step of the latest performance, or of the one that was taken since.
    pub fn last_actions(&self) -> Vec<ActionName> {
        let actions = self.sequence.actions.iter().enumerate();
        let used = actions.filter(|(bit, _)| self.last_buttons >> bit & 1 == 1);
        used.map(|(_, action)| action.clone()).collect()
    }

    /// Whether a charge is being held.
    pub(crate) fn is_charging(&self, context: MoveContext) -> bool {
        let steps = self.steps(context);
        let search = self.search(steps, context.history);
        choices_of(steps).any(|(_, choice)| search.is_charging(choice))
    }

    fn steps(&self, context: MoveContext) -> &[ComboStep] {
        &self.sequence.facings[usize::from(self.is_mirrored || context.is_queue_mirrored)]
    }

    fn search<'a>(&self, steps: &'a [ComboStep], history: &'a History) -> ComboSearch<'a> {
        ComboSearch::new(steps, self.search_timing(), history, self.start)
    }

    fn search_timing(&self) -> ComboTiming {
        ComboTiming {
            early_time: self.early_time(),
            ..self.timing
        }
    }

    /// It applies only to a motion, or each plain press would have to wait for a direction.
    fn early_time(&self) -> Flicks {
        if self.sequence.has_motion {
            self.timing.early_time
        } else {
            Flicks::ZERO
        }
    }

    fn has_choice_of_buttons(&self) -> bool {
        self.sequence.facings[0]
            .last()
            .is_some_and(|last| last.choices.len() > 1)
    }

    /// Whether a direction that comes later in the frame may still undo or make its last step.
    fn depends_on_whole_frame(steps: &[ComboStep]) -> bool {
        match steps {
            [.., last] if last.has_digits() => true,
            [.., before, _] => before.is_neutral(),
            _ => false,
        }
    }

    /// Performs the combo with each new entry that completes it. A new direction may also complete it
    /// with a button that came before it.
    fn perform_new(&mut self, context: MoveContext, requests: &mut Vec<MoveRequest>) {
        let entries = context.history.entries();
        let frame = entries.last().map(|last| last.frame);
        let early_time = self.early_time();
        let recent = entries.partition_point(|entry| !early_time.reaches(entry.age));
        for (at, entry) in entries.iter().enumerate().skip(recent) {
            let is_new = Some(entry.frame) == frame && entry.age == Flicks::ZERO;
            let is_early = || early_time > Flicks::ZERO && !context.history.is_directional(entry);
            if self.may_end_with(context, entry) && (is_new || is_early()) {
                let completes = |search: &mut ComboSearch| search.completes_last(at);
                requests.extend(self.perform(context, at, entry.cause, completes));
            }
        }
    }

    /// Whether the entry is of a kind that can make the last step.
    fn may_end_with(&self, context: MoveContext, entry: &HistoryEntry) -> bool {
        self.steps(context)
            .last()
            .is_some_and(|last| match entry.action() {
                None => last.has_digits(),
                Some((action, ActionChange::Pressed(_))) => {
                    last.actions().any(|named| named == action)
                }
                Some((action, _)) => self.sequence.actions.contains(action),
            })
    }

    /// Performs the combo at the entry `at`, if `find` gives the index of a choice of its last step.
    fn perform(
        &mut self,
        context: MoveContext,
        at: usize,
        cause: Cause,
        find: impl FnOnce(&mut ComboSearch) -> Option<usize>,
    ) -> Option<MoveRequest> {
        let (steps, entries) = (self.steps(context), context.history.entries());
        let mut search = self.search(steps, context.history);
        let choice = &steps.last()?.choices[find(&mut search)?];

        let held = choice
            .held_actions()
            .filter_map(|action| search.down_entry(action, at));
        let released = choice
            .released
            .iter()
            .filter_map(|action| search.press_before_release(action, at));
        let mut presses: Vec<_> = held.chain(released).collect();
        presses.retain(|at| matches!(entries[*at].action(), Some((_, ActionChange::Pressed(_)))));
        presses.sort_unstable();
        let is_tight = matches!(presses[..], [oldest, .., newest]
            if self.timing.chord_time > Flicks::ZERO
                || TOGETHER.reaches(entries[oldest].age - entries[newest].age));
        if let Some(start) = search.path.last().filter(|_| self.is_exclusive) {
            let earlier = self.presses_since(context, *start).into_iter();
            let last = presses.last().copied().unwrap_or(at);
            presses.extend(earlier.filter(|press| *press < last));
            presses.sort_unstable();
            presses.dedup();
        }
        let newest = presses
            .iter()
            .chain(&search.path)
            .fold(at, |all, at| all.max(*at));
        // The first step may have been held for any time.
        let began = search.path.iter().rev().nth(1).map(|at| entries[*at].age);

        let mut chord: Vec<_> = presses.iter().map(|at| entries[*at].cause).collect();
        let is_used = |action| choice.actions().any(|named| named == action);
        let actions = self.sequence.actions.iter();
        let request = MoveRequest {
            cause,
            claims_presses: !chord.is_empty(),
            is_repeat: false,
            is_tight,
            press: chord.pop().unwrap_or(cause),
            chord,
            detail: actions.rfold(0, |bits, action| bits << 1 | u32::from(is_used(action))),
        };
        self.last_buttons = request.detail;
        self.log.performed_in = Some(began.unwrap_or_default());
        self.start = Some(FreshStart {
            serial: entries
                .get(newest)
                .map_or(context.history.next_serial(), |entry| entry.serial + 1),
            age: Flicks::ZERO,
            buttons: request.detail,
        });
        Some(request)
    }

    /// Forgets its fresh start once that can no longer keep anything out, so that its state is small.
    fn forget_old_start(&mut self, history: &History) {
        let is_own_press = |entry: &HistoryEntry| match entry.action() {
            Some((action, ActionChange::Pressed(_))) => self.sequence.actions.contains(action),
            _ => false,
        };
        self.start = self.start.filter(|start| {
            let earlier = &history.entries()[..history.index_from(start.serial)];
            start.age != Flicks::FOREVER && start.age <= self.memory_for(0)
                || earlier.iter().any(is_own_press)
        });
    }
}

/// Each choice of each step, with the step's index.
fn choices_of(steps: &[ComboStep]) -> impl Iterator<Item = (usize, &StepChoice)> {
    let steps = steps.iter().enumerate();
    steps.flat_map(|(index, step)| step.choices.iter().map(move |choice| (index, choice)))
}

impl Recognizer for Combo {
    fn interest(&self) -> Interest {
        self.history_interest()
    }

    fn signature(&self) -> String {
        self.texts.join("\n")
    }

    fn boxed(&self) -> Box<dyn Recognizer> {
        Box::new(self.clone())
    }

    fn after_button(&mut self, context: MoveContext, requests: &mut Vec<MoveRequest>) {
        if !Self::depends_on_whole_frame(self.steps(context)) {
            self.perform_new(context, requests);
        }
    }

    fn after_frame(&mut self, context: MoveContext, requests: &mut Vec<MoveRequest>) {
        self.perform_new(context, requests);
    }

    fn after_time(
        &mut self,
        context: MoveContext,
        elapsed: Flicks,
        cause: Cause,
        requests: &mut Vec<MoveRequest>,
    ) {
        if let Some(start) = &mut self.start {
            start.age += elapsed;
        }
        self.forget_old_start(context.history);
        if self
            .steps(context)
            .last()
            .is_some_and(ComboStep::has_charge)
        {
            let present = context.history.entries().len();
            let fills = |search: &mut ComboSearch| search.fills_last_charge(elapsed);
            requests.extend(self.perform(context, present, cause, fills));
        }
    }

    fn clear(&mut self, history: &History) {
        self.log = AttemptLog::default();
        self.start = (!history.is_empty()).then(|| FreshStart {
            serial: history.next_serial(),
            age: Flicks::ZERO,
            buttons: 0,
        });
    }

    fn is_timing(&self, history: &History) -> bool {
        // The history must keep the steps before a later charge, and how far apart a chord's presses
        // were. Both facings count, as the character may turn round at any time.
        let holds_chord = |choice: &StepChoice| {
            self.timing.chord_time > Flicks::ZERO
                && choice.pressed.len() > 1
                && choice.pressed.iter().all(|action| history.is_held(action))
        };
        self.sequence.facings.iter().any(|steps| {
            let search = self.search(steps, history);
            choices_of(steps).any(|(index, choice)| {
                let is_charging = search.is_charging(choice);
                (is_charging && (index > 0 || !search.is_charged(index, choice)))
                    || holds_chord(choice)
            })
        })
    }

    fn come_to_rest(&mut self, history: &History) {
        if let Some(start) = &mut self.start {
            start.age = Flicks::FOREVER;
            self.forget_old_start(history);
        }
    }

    fn follow_new_history(&mut self, _: &History) {
        self.start = None;
        self.log = AttemptLog::default();
    }

    fn awaited_presses(
        &self,
        context: MoveContext,
        makes_move: &dyn Fn(&ActionName) -> bool,
    ) -> Vec<Cause> {
        let awaited = self.awaited_entries(context, makes_move).into_iter();
        awaited
            .map(|at| context.history.entries()[at].cause)
            .collect()
    }

    fn is_made_by(&self, context: MoveContext, action: &ActionName) -> bool {
        let direction = context.history.direction();
        let takes_press = |choice: &StepChoice| {
            choice.is_press_of(action)
                && choice
                    .digits
                    .is_none_or(|digits| digits.contains(direction))
        };
        matches!(self.steps(context), [step] if step.choices.iter().any(takes_press))
    }

    fn buttons(&self, context: MoveContext) -> Vec<ActionName> {
        let last = self.steps(context).last();
        let choices = last.into_iter().flat_map(|step| &step.choices);
        choices.flat_map(StepChoice::actions).cloned().collect()
    }

    fn is_plain(&self) -> bool {
        let is_one_press =
            |choice: &StepChoice| choice.pressed.len() == 1 && choice.actions().count() == 1;
        matches!(&self.sequence.facings[0][..], [step] if step.choices.iter().all(is_one_press))
    }

    fn take_request(&mut self, request: &MoveRequest) {
        self.last_buttons = request.detail;
    }

    fn has_state(&self) -> bool {
        self.start.is_some()
    }

    fn save(&self, history: &History, writer: &mut StateWriter) {
        writer.count(
            self.start
                .map_or(0, |start| 1 + history.index_from(start.serial)),
        );
        if let Some(start) = self.start {
            writer.time(start.age);
            if self.has_choice_of_buttons() {
                writer.number(start.buttons.into());
            }
        }
    }

    fn load(&mut self, reader: &mut StateReader) -> Result<(), BadState> {
        self.start = None;
        if let Some(serial) = u64::from(reader.number::<u16>()?).checked_sub(1) {
            let age = reader.time()?;
            let buttons = if self.has_choice_of_buttons() {
                reader.number()?
            } else {
                0
            };
            self.start = Some(FreshStart {
                serial,
                age,
                buttons,
            });
            self.last_buttons = if buttons == 0 {
                self.last_buttons
            } else {
                buttons
            };
        }
        Ok(())
    }
}

#[cfg(test)]
mod oracle;
#[cfg(test)]
mod tests;
