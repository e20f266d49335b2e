//! A replay under way: which of its events are due.

use super::{FrameGaps, HeldEvents, RecordedEvent, Recording, TickPlayer};
use crate::tick::TickState;
use std::sync::Arc;

/// Recorded frames are counted from far beyond the engine's own, with this many for each of its steps.
const FIRST_FRAME: u64 = 1 << 60;
const FRAMES_PER_STEP: u64 = 1 << 16;

/// Hands out a recording's events: for the next step if they can be delivered early, or else as it begins.
#[derive(Debug)]
pub struct Playback {
    /// What it plays.
    pub recording: Arc<Recording>,
    /// What the events that were sent leave down.
    pub holds: HeldEvents,
    /// The step whose events are due, and how many of them have been taken.
    step: i32,
    taken: usize,
    /// Whether it is between an [`RecordedEvent::Pause`] and its [`RecordedEvent::Resume`].
    is_in_pause: bool,
    /// If it is played frame for frame: the step that begins the next frame, and how many frames with
    /// no step lie before the next step.
    frame: Option<(i32, usize)>,
    frames: FrameGaps,
    ticks: TickPlayer,
}

impl Playback {
    /// Starts at the recording's beginning, when the engine is at `engine_step`.
    pub fn new(recording: Arc<Recording>, engine_step: u64) -> Self {
        Self {
            recording,
            holds: HeldEvents::default(),
            step: 0,
            taken: 0,
            is_in_pause: false,
            frame: None,
            frames: FrameGaps::after(FIRST_FRAME + engine_step * FRAMES_PER_STEP),
            ticks: TickPlayer::default(),
        }
    }

    /// How many steps have begun.
    pub fn steps_begun(&self) -> i32 {
        self.step
    }

    /// Counts a step whose events have all been taken, and says whether there is anything to do at its end.
    pub fn begin_step(&mut self) -> bool {
        self.step = self.step.saturating_add(1);
        self.taken = 0;
        self.frames.begin_step();
        self.is_at_end() || self.next().is_some()
    }

    /// Keeps to the recording's frames from now on: each event is due once its own frame has begun.
    /// The one that begins ends before step `end`, and `idle` frames, counting it, have no step.
    pub fn begin_frame(&mut self, end: i32, idle: usize) {
        self.frame = Some((end, idle));
    }

    /// Makes the step that began last begin again, without its events.
    pub fn repeat_step(&mut self) {
        self.step -= 1;
        self.taken = self.recording.events(self.step).len();
    }

    /// Goes on at the later `step`. Returns the events that lead from what is held now to what was held then.
    pub fn skip_to(&mut self, step: i32) -> Vec<RecordedEvent> {
        let mut then = self.holds.clone();
        for event in (self.step..step).flat_map(|skipped| self.recording.events(skipped)) {
            then.apply(event);
        }
        self.step = step;
        self.taken = 0;
        let mut events = self.holds.releasing(|press| !then.has(press));
        events.extend(
            then.restoring()
                .into_iter()
                .filter(|event| !self.holds.is_restored_by(event)),
        );
        events.extend(then.cursor().map(RecordedEvent::Cursor));
        events
    }

    /// Whether any event of the next step has yet to be taken.
    pub fn has_events_left(&self) -> bool {
        self.taken < self.recording.events(self.step).len()
    }

    /// Whether the last step has begun. Even an empty recording has one.
    pub fn is_at_end(&self) -> bool {
        self.step >= self.recording.step_count().max(1)
    }

    /// Whether the game was paused before the next event.
    pub fn expects_pause(&self) -> bool {
        self.is_in_pause || self.next() == Some(&RecordedEvent::Pause)
    }

    /// The frame of the next event that is due. In a pause, only what was recorded in one is.
    pub fn next_frame(&self, is_paused: bool) -> Option<u64> {
        let event = self.next().filter(|_| !is_paused || self.expects_pause())?;
        Some({ self.frames }.frame_of(event))
    }

    /// Takes the next event that is due, if it is of `frame`.
    pub fn take(&mut self, frame: u64, is_paused: bool) -> Option<RecordedEvent> {
        self.next_frame(is_paused).filter(|next| *next == frame)?;
        let event = self.next()?.clone();
        self.frames.frame_of(&event);
        self.taken += 1;
        self.is_in_pause =
            event == RecordedEvent::Pause || (self.is_in_pause && event != RecordedEvent::Resume);
        Some(event)
    }

    /// Replaces a TickInput's `state` by the next one that was recorded for it.
    pub fn replace_tick(&mut self, input: u64, state: &mut TickState) {
        self.ticks.replace(&self.recording, input, state);
    }

    fn next(&self) -> Option<&RecordedEvent> {
        let frames_early = match self.frame {
            Some((end, 0)) if self.step >= end => return None,
            Some((_, idle)) => idle,
            None => 0,
        };
        self.recording
            .events_by(self.step, frames_early)
            .get(self.taken)
    }
}
