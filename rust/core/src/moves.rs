//! A buffered move: a trigger or a combo, and the buffer that it arms.

mod ear;
mod live;
mod place;
mod report;
mod roster;
mod wiring;

pub use live::{Listening, Live};
pub use place::{Place, Seat};
pub use report::Report;
pub use roster::Roster;
pub use wiring::Interest;

use crate::buffer::{Buffer, Lapse, Opening};
use crate::bytes::BadState;
use crate::cause::{Cause, Origin};
use crate::combo::{Batch, Input, Matcher, Progress};
use crate::tick::ActionState;
use crate::trigger::Hold;
use std::collections::VecDeque;

/// For a window that starts with the next lapse, whenever that is.
const AT_ONCE: Opening = Opening::Call(None);

/// What arms a move.
#[derive(Clone, Debug)]
pub enum Source {
    /// One action.
    Action(Hold),
    /// A sequence.
    Combo(Box<Matcher>),
}

/// An `InputBuffer` or an `InputCombo`. A `moment` argument orders what happens in a queue: see
/// [`crate::queue::Queue::act`]. Outside one, any number will do.
#[derive(Clone, Debug)]
pub struct Move {
    /// What waits.
    pub buffer: Buffer,
    /// What arms it.
    pub source: Source,
    /// Whether the buffer's time stands still.
    pub is_frozen: bool,
    pub(crate) is_queue_frozen: bool,
    pub(crate) is_watched: bool,
    pub(crate) reports: VecDeque<Report>,
    /// How the latest input arrived.
    opening: Opening,
    /// The last of the engine's steps that the source has been advanced by.
    pub(crate) advanced_step: Option<u64>,
}

impl Default for Move {
    fn default() -> Self {
        Self::new(Source::Action(Hold::default()))
    }
}

impl Move {
    /// A move with nothing waiting.
    pub fn new(source: Source) -> Self {
        Self {
            buffer: Buffer::default(),
            source,
            is_frozen: false,
            is_queue_frozen: false,
            is_watched: false,
            reports: VecDeque::new(),
            opening: AT_ONCE,
            advanced_step: None,
        }
    }

    /// The same move, outside any queue.
    pub fn alone(&self) -> Self {
        let mut alone = self.clone();
        (alone.buffer.keeps_repeats, alone.is_queue_frozen) = (false, false);
        alone
    }

    /// Says whether a timeline is shown, for which it reports steps, failures and what it lost to.
    pub fn set_watched(&mut self, is_watched: bool) {
        self.is_watched = is_watched;
        self.with_matcher(|matcher| matcher.is_watched = is_watched);
    }

    /// Gives a combo the deadzone of its directions, if that is known.
    #[inline]
    pub(crate) fn set_deadzone(&mut self, deadzone: Option<f32>) {
        if let (Source::Combo(matcher), Some(deadzone)) = (&mut self.source, deadzone) {
            matcher.settings.deadzone = deadzone;
        }
    }

    /// Takes the oldest report.
    #[inline]
    pub fn next_report(&mut self) -> Option<Report> {
        self.reports.pop_front()
    }

    /// Whether [`Self::next_report`] has one.
    pub fn has_reports(&self) -> bool {
        !self.reports.is_empty()
    }

    /// Arms it from code, whatever its source.
    pub fn arm(&mut self, moment: u64, opening: Opening) {
        let cause = Cause::at(moment);
        self.arm_with(Some(Origin::new(cause, cause)), opening);
    }

    /// Its one action was pressed.
    pub fn press(&mut self, cause: Cause, opening: Opening) {
        let origin = self.hold_mut().and_then(|hold| hold.press(cause));
        self.arm_with(origin, opening);
    }

    /// Its one action was released.
    pub fn release(&mut self, cause: Cause, opening: Opening) {
        let origin = self.hold_mut().and_then(|hold| hold.release(cause));
        self.arm_with(origin, opening);
    }

    /// An event concerned its combo.
    #[inline(always)]
    pub fn hear(&mut self, input: &Input, opening: Opening) {
        self.opening = opening;
        self.with_matcher(|matcher| matcher.hear(input));
    }

    /// Takes in a tick, given as the state of its one `action`.
    pub fn tick_action(&mut self, moment: u64, action: &str, state: ActionState) {
        let [press, release] = [false, true].map(|up| Cause::of_action(moment, action, up));
        // With both edges, an action that ends up held was released first.
        if state.just_released && state.held {
            self.release(release, AT_ONCE);
        }
        if state.just_pressed {
            self.press(press, AT_ONCE);
        }
        if state.just_released && !state.held {
            self.release(release, AT_ONCE);
        }
        if let Some(hold) = self.hold_mut() {
            hold.is_held_in_tick = state.held;
            if !state.held {
                hold.lose();
            }
        }
    }

    /// A poll found edges of its combo.
    pub fn take_batch(&mut self, moment: u64, batch: Batch, opening: Opening) {
        self.opening = opening;
        self.with_matcher(|matcher| matcher.take_batch(moment, batch));
    }

    /// Takes in a tick, given as the state of each of its combo's actions.
    pub fn tick_combo(&mut self, moment: u64, actions: impl Iterator<Item = ActionState>) {
        self.opening = AT_ONCE;
        self.with_matcher(|matcher| matcher.tick(moment, actions));
    }

    /// Whether [`Self::settle`] may arm it.
    pub fn is_unsettled(&self) -> bool {
        self.matcher().is_some_and(Matcher::is_about_to_perform)
    }

    /// Says that the frame has no more events.
    #[inline]
    pub fn settle(&mut self) {
        self.with_matcher(Matcher::end_turn);
    }

    /// Takes the oldest press, and says what it was made of.
    pub fn consume(&mut self) -> Option<Origin> {
        self.consume_at(0)
    }

    /// Drops what waits and what is under way, without a report.
    pub fn clear(&mut self) {
        self.buffer.drop_each(|_| true);
        match &mut self.source {
            Source::Action(hold) => hold.cancel(),
            Source::Combo(matcher) => matcher.clear(),
        }
    }

    /// Lets time pass.
    #[inline(always)]
    pub fn advance(&mut self, lapse: Lapse, moment: u64) {
        self.settle();
        if self.buffer.is_armed() {
            self.advance_buffer(lapse);
        }
        self.advance_source(lapse, moment);
    }

    #[inline(never)]
    fn advance_buffer(&mut self, lapse: Lapse) {
        if self.is_frozen || self.is_queue_frozen {
            self.buffer.hold_back(|_| true);
        }
        for _ in 0..self.buffer.advance(lapse) {
            self.reports.push_back(Report::Expired);
        }
    }

    /// Lets time pass for holds and attempts, once in each of the engine's steps. Like `Input`, an
    /// event inside a step belongs to the next, so call this before handing one over.
    #[inline(always)]
    pub fn advance_source(&mut self, lapse: Lapse, moment: u64) {
        if !lapse.is_new_after(&mut self.advanced_step) {
            return;
        }
        self.settle();
        self.opening = AT_ONCE;
        if let Some(hold) = self.hold_mut() {
            let origin = hold.advance(lapse.seconds, moment);
            self.arm_with(origin, AT_ONCE);
        }
        self.with_matcher(|matcher| matcher.advance(lapse.seconds, moment));
    }

    /// Whether [`Self::advance`] has anything to do.
    #[inline]
    pub fn is_busy(&self) -> bool {
        self.buffer.is_armed()
            || match &self.source {
                Source::Action(hold) => hold.is_down(),
                Source::Combo(matcher) => matcher.is_busy(),
            }
    }

    /// Its trigger, unless it is a combo.
    pub fn hold(&self) -> Option<&Hold> {
        match &self.source {
            Source::Action(hold) => Some(hold),
            Source::Combo(_) => None,
        }
    }

    /// The same, to change.
    pub fn hold_mut(&mut self) -> Option<&mut Hold> {
        match &mut self.source {
            Source::Action(hold) => Some(hold),
            Source::Combo(_) => None,
        }
    }

    /// Its matcher, if it is a combo.
    pub fn matcher(&self) -> Option<&Matcher> {
        match &self.source {
            Source::Action(_) => None,
            Source::Combo(matcher) => Some(matcher),
        }
    }

    /// Works on its matcher, if it is a combo, and takes in what comes of that.
    #[inline(always)]
    pub fn with_matcher(&mut self, work: impl FnOnce(&mut Matcher)) {
        let Source::Combo(matcher) = &mut self.source else {
            return;
        };
        work(matcher);
        if matcher.has_progress() {
            take_progress(matcher, &mut self.buffer, self.opening, &mut self.reports);
        }
    }

    /// All that it remembers.
    pub fn save(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.buffer.save(&mut bytes);
        match &self.source {
            Source::Action(hold) => hold.save(&mut bytes),
            Source::Combo(matcher) => matcher.save(&mut bytes),
        }
        bytes
    }

    /// This move with the state that [`Self::save`] wrote for one like it.
    pub fn loaded(&self, mut bytes: &[u8]) -> Result<Self, BadState> {
        let mut loaded = self.clone();
        loaded.buffer.load(&mut bytes)?;
        match &mut loaded.source {
            Source::Action(hold) => hold.load(&mut bytes)?,
            Source::Combo(matcher) => matcher.load(&mut bytes)?,
        }
        (loaded.opening, loaded.advanced_step) = (AT_ONCE, None);
        bytes.is_empty().then_some(loaded).ok_or(BadState)
    }

    pub(crate) fn consume_at(&mut self, place: usize) -> Option<Origin> {
        let origin = self.buffer.consume(place)?;
        self.reports.push_back(Report::Consumed);
        Some(origin)
    }

    /// Whether [`Self::give_up`] may do anything.
    #[inline]
    pub(crate) fn holds_any(&self) -> bool {
        match &self.source {
            Source::Action(hold) => hold.is_down(),
            Source::Combo(matcher) => matcher.holds_any(),
        }
    }

    /// Gives up a press of another move, which was taken: see [`Matcher::spend`]. True if it is a combo that had it.
    #[inline]
    pub(crate) fn give_up(&mut self, press: Cause, wholly: bool) -> bool {
        let mut had_it = false;
        match &mut self.source {
            Source::Action(hold) if wholly => hold.spend(press),
            _ => self.with_matcher(|matcher| had_it = matcher.spend(press, wholly)),
        }
        had_it
    }

    #[inline]
    fn arm_with(&mut self, origin: Option<Origin>, opening: Opening) {
        if let Some(origin) = origin {
            self.buffer.arm(origin, opening);
            self.reports.push_back(Report::Armed);
        }
    }
}

#[cold]
fn take_progress(
    matcher: &mut Matcher,
    buffer: &mut Buffer,
    opening: Opening,
    reports: &mut VecDeque<Report>,
) {
    reports.extend(matcher.progress().map(|progress| match progress {
        Progress::Reached(step) => Report::Reached(step),
        Progress::Failed(step, failure) => Report::Failed(step, failure),
        Progress::Performed(origin) => {
            buffer.arm(origin, opening);
            Report::Armed
        }
    }));
}
