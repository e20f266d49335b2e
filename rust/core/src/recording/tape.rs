//! A recording in the making.

use super::ticks::TickList;
use super::{
    Count, EngineClock, ExactInfo, FrameGaps, HeldEvents, MOST_BYTES, Metadata, RandomEntry,
    RecordedEvent, Recording, SceneArrival, Schedule, ScriptError, Seed, StepEvents,
    WatchedHistory, WatchedValue, Whole, is_project_scene,
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};
use std::mem;

/// The size at which a tape is full. The rest of a file is for metadata, and for the error of the estimate.
const FULL_BYTES: u64 = MOST_BYTES / 16 * 15;
/// About what a line of the file has around its item: a step's number, brackets and indentation.
const LINE_BYTES: u64 = 28;

/// One change of a [`Tape`], and so one line of its journal.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TapeChange {
    /// The arguments of [`Tape::exact`].
    Exact {
        /// The physics ticks per second.
        rate: i32,
        /// The engine's `--fixed-fps`.
        fixed_fps: Option<i32>,
    },
    /// The scene in which the game begins, and the state of its random numbers then.
    Start(String, Option<Seed>),
    /// The tape does not begin where the game did.
    StartForgotten,
    /// The window's size, the physics rate and the time scale of the step that begins next.
    Clock([i32; 2], i32, f64),
    /// See [`Tape::begin_step`].
    Step(f64),
    /// See [`Tape::end_frame`].
    Frame(f64),
    /// See [`Tape::push`].
    Event(RecordedEvent),
    /// A watched path has a new value after the step that is under way.
    Value(String, WatchedValue),
    /// A scene has entered the tree.
    Scene(SceneArrival),
    /// The game has drawn random numbers, or seeded them.
    Random(RandomEntry),
    /// A script has failed.
    Error(ScriptError),
    /// A key was left out because it was typed into a `secret` field.
    SecretTyping,
}

/// What it takes to run the game again from its start. It is of no use once that is forgotten.
#[derive(Clone, Debug, Default)]
struct RunFromStart {
    scene: Option<String>,
    seed: Option<Seed>,
    schedule: Schedule,
    scenes: Vec<SceneArrival>,
    random: Vec<RandomEntry>,
    errors: Vec<ScriptError>,
    /// The first step of the frame that is under way.
    frame_start: i32,
    /// The time scale as the last steps left it.
    left_at: Option<f64>,
    /// For each frame since the last step: how many events the next step had by then.
    early: Vec<Count>,
}

/// Collects events, ticks and watched values, and can forget the oldest.
#[derive(Debug, Default)]
pub struct Tape {
    rate: i32,
    first_step: i32,
    next_step: i32,
    steps: VecDeque<StepEvents>,
    /// The events of the next step so far.
    waiting: Vec<RecordedEvent>,
    ticks: Vec<TickList>,
    held_at_first: HeldEvents,
    held_now: HeldEvents,
    frames: FrameGaps,
    run: Option<RunFromStart>,
    watched: Vec<WatchedHistory>,
    watched_at: BTreeMap<String, usize>,
    /// Without the lists that `run` has.
    exact: Option<ExactInfo>,
    /// The lines of the journal that have yet to be taken, while there is a journal.
    journal: Option<Vec<u8>>,
    /// Roughly the size of its file, had nothing been forgotten.
    pub(super) bytes: u64,
    is_full: bool,
}

impl Tape {
    /// A tape for `rate` steps a second.
    pub fn new(rate: i32) -> Self {
        Self {
            rate,
            run: Some(RunFromStart::default()),
            ..Self::default()
        }
    }

    /// A tape for an exact recording, in an engine that was started with `--fixed-fps fixed_fps`.
    pub fn exact(rate: i32, fixed_fps: Option<i32>) -> Self {
        let mut tape = Self::new(rate);
        tape.journal = Some(Vec::new());
        tape.note(TapeChange::Exact { rate, fixed_fps });
        tape
    }

    /// Whether it makes an exact recording.
    pub fn is_exact(&self) -> bool {
        self.exact.is_some()
    }

    /// Its physics ticks per second.
    pub fn rate(&self) -> i32 {
        self.rate
    }

    /// How many steps have begun.
    pub fn steps_begun(&self) -> i32 {
        self.next_step
    }

    /// How many steps `keep_seconds` has forgotten.
    pub fn steps_forgotten(&self) -> i32 {
        self.first_step
    }

    /// Whether its file would have three quarters of the largest size, and it still grows.
    pub fn is_nearly_full(&self) -> bool {
        self.run.is_some() && self.bytes > MOST_BYTES / 4 * 3
    }

    /// Whether it has stopped taking anything, because no file could hold more.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// What the events so far leave down.
    pub fn holds(&self) -> &HeldEvents {
        &self.held_now
    }

    /// The lines that its journal has gained. [`Recording::from_journal`] reads them.
    pub fn take_journal(&mut self) -> Vec<u8> {
        self.journal.as_mut().map(mem::take).unwrap_or_default()
    }

    /// Adds no more lines to its journal.
    pub fn end_journal(&mut self) {
        self.journal = None;
    }

    /// Begins the next step, and forgets all but the last `keep_seconds` (0: nothing).
    pub fn begin_step(&mut self, keep_seconds: f64) {
        self.is_full |= self.run.is_some() && self.bytes > FULL_BYTES;
        self.note(TapeChange::Step(keep_seconds));
    }

    /// Ends a frame, whose steps have left the time scale at `time_scale`.
    pub fn end_frame(&mut self, time_scale: f64) {
        self.note(TapeChange::Frame(time_scale));
    }

    /// Adds an event to the next step.
    pub fn push(&mut self, event: RecordedEvent) {
        self.note(TapeChange::Event(event));
    }

    /// Adds an event that the player made in `frame` to the next step.
    pub fn push_in_frame(&mut self, event: RecordedEvent, frame: u64) {
        if let Some(mark) = self.frames.mark(&event, frame) {
            self.push(mark);
        }
        self.push(event);
    }

    /// Notes what the watched `path` holds after the step that is under way.
    pub fn push_value(&mut self, path: &str, value: WatchedValue) {
        match self
            .watched_at
            .get(path)
            .map(|index| &mut self.watched[*index])
        {
            Some(watched) if watched.last() == Some(&value) => {
                watched.end = Count::nearest(self.next_step)
            }
            _ => self.note(TapeChange::Value(path.to_owned(), value)),
        }
    }

    /// Adds a tick of the TickInput that `writer` stands for.
    pub fn push_tick(&mut self, writer: u64, state: &[u8]) {
        // An exact replay gathers the same ticks from its events. They would also show keys that were typed in secret.
        if self.is_exact() || self.is_full {
            return;
        }
        let index = self.ticks.iter().position(|list| list.writer == writer);
        let index = index.unwrap_or_else(|| {
            self.ticks.push(TickList::new(writer));
            self.ticks.len() - 1
        });
        if self.ticks[index].push((self.next_step - 1).max(0), state) {
            self.bytes += 2 * state.len() as u64 + LINE_BYTES;
        }
    }

    /// Makes `change`, and adds it to the journal.
    pub fn note(&mut self, change: TapeChange) {
        if self.is_full {
            return;
        }
        let line = serde_json::to_vec(&change).expect("a change holds nothing that JSON cannot");
        if let Some(journal) = &mut self.journal {
            journal.extend(&line);
            journal.push(b'\n');
        }
        // The file has the same text, but for the name of the change and a value's path.
        let length = line.len() as u64;
        self.bytes += match &change {
            TapeChange::Clock(..) | TapeChange::Step(_) | TapeChange::Frame(_) => 2,
            TapeChange::Event(_) if !self.waiting.is_empty() => length - r#""event":"#.len() as u64,
            TapeChange::Event(_) => length + LINE_BYTES,
            TapeChange::Value(path, _) => length - path.len() as u64 + 8,
            _ => length + 4,
        };
        self.apply(change);
    }

    fn apply(&mut self, change: TapeChange) {
        match (change, &mut self.run) {
            (TapeChange::Exact { fixed_fps, .. }, _) => {
                self.exact.get_or_insert_default().fixed_fps = fixed_fps.and_then(Whole::new);
            }
            (TapeChange::SecretTyping, _) => {
                self.exact.get_or_insert_default().secret_typing = true
            }
            (TapeChange::Event(event), _) => {
                self.held_now.apply(&event);
                self.waiting.push(event);
            }
            (TapeChange::Step(keep_seconds), _) => {
                self.add_step();
                self.forget_before(keep_seconds);
            }
            (TapeChange::Value(path, value), _) => self.add_value(path, value),
            (TapeChange::StartForgotten, _) | (_, None) => self.run = None,
            (TapeChange::Start(scene, seed), Some(run)) => {
                run.scene = Some(scene).filter(|scene| is_project_scene(scene));
                run.seed = seed;
            }
            (TapeChange::Clock(window_size, rate, scale), Some(run)) => {
                if self.next_step == 0 {
                    // A game may set its physics rate in `_ready`, after the recording has begun.
                    self.rate = rate;
                }
                if run.frame_start == self.next_step {
                    let (clock, left_at) =
                        (EngineClock { rate, scale }, run.left_at.unwrap_or(1.0));
                    run.schedule.note_window(self.next_step, window_size);
                    run.schedule.note_clock(self.next_step, clock, left_at);
                }
            }
            (TapeChange::Frame(time_scale), Some(run)) => {
                let steps = self.next_step - mem::replace(&mut run.frame_start, self.next_step);
                run.schedule.push(steps);
                if steps > 0 {
                    run.left_at = Some(time_scale);
                } else if !self.waiting.is_empty() {
                    run.early.push(Count::nearest(self.waiting.len() as i32));
                }
            }
            (TapeChange::Scene(arrival), Some(run)) => run.scenes.push(arrival),
            (TapeChange::Random(entry), Some(run)) => run.random.push(entry),
            (TapeChange::Error(error), Some(run)) => run.errors.push(error),
        }
    }

    fn add_step(&mut self) {
        if !self.waiting.is_empty() {
            let early = self
                .run
                .iter_mut()
                .flat_map(|run| run.early.drain(..).rev());
            self.steps.push_back(StepEvents {
                step: Count::nearest(self.next_step),
                events: self.waiting.drain(..).collect(),
                early: early.collect(),
            });
        }
        self.next_step += 1;
        self.frames.begin_step();
    }

    fn add_value(&mut self, path: String, value: WatchedValue) {
        if self.next_step > 0 {
            let index = *self.watched_at.entry(path).or_insert_with_key(|path| {
                self.watched.push(WatchedHistory::new(path.clone()));
                self.watched.len() - 1
            });
            self.watched[index].push(self.next_step - 1, value);
        }
    }

    fn forget_before(&mut self, keep_seconds: f64) {
        // Less a little, as 0.1 s times 30 is just over 3.
        let kept = (keep_seconds * f64::from(self.rate) - 1e-4).ceil().max(1.0) as i32;
        let first_step = self.next_step - kept;
        if keep_seconds == 0.0 || first_step <= self.first_step {
            return;
        }
        self.first_step = first_step;
        self.run = None;
        while let Some(step) = self.steps.pop_front_if(|step| step.step.get() < first_step) {
            for event in step.events.iter() {
                self.held_at_first.apply(event);
            }
        }
        for watched in &mut self.watched {
            watched.drop_before(first_step);
        }
        self.ticks.retain_mut(|list| {
            list.drop_before(first_step);
            !list.runs.is_empty()
        });
    }

    pub(super) fn waiting_events(&self) -> &[RecordedEvent] {
        &self.waiting
    }

    /// Notes that each watched property still has its last value. A journal has only the changes.
    pub(super) fn repeat_values(&mut self) {
        for watched in &mut self.watched {
            watched.end = Count::nearest(self.next_step);
        }
    }

    /// The recording of a game that has quit or crashed. `None` if it has no step.
    pub fn interrupt(mut self) -> Option<Recording> {
        // The last event may be the one that ended the game, so it gets a step to be replayed in.
        if self.next_step > 0 && !self.waiting.is_empty() {
            self.begin_step(0.0);
        }
        Some(self.recording()).filter(|recording| recording.step_count() > 0)
    }

    /// The recording so far. It starts with what was held, and leaves out events that no step has seen.
    /// It shares its events with the tape, so a save takes little memory.
    pub fn recording(&self) -> Recording {
        let mut run = self.run.clone().unwrap_or_default();
        if self.run.is_some() {
            run.schedule.push(self.next_step - run.frame_start);
            run.schedule.drop_idle_end();
        }
        let mut exact = self.exact.clone();
        if let Some(exact) = &mut exact {
            // A recording that begins inside a step has a first frame that no replay has.
            let is_uneven = !run.schedule.has_one_step_a_frame();
            exact
                .fixed_fps
                .take_if(|fps| fps.get() == self.rate && is_uneven);
            if exact.fixed_fps.is_some() {
                run.schedule.keep_for_fixed_fps();
            }
            exact.scenes = run.scenes;
            exact.random = run.random;
            exact.errors = run.errors;
        }
        let watched = self.watched.iter().cloned();
        Recording {
            format: Default::default(),
            physics_ticks_per_second: Count::nearest(self.rate),
            step_count: Count::nearest(self.next_step - self.first_step),
            steps: self.kept_steps(),
            ticks: self
                .ticks
                .iter()
                .map(|list| list.runs.clone().into())
                .collect(),
            metadata: Metadata::new(),
            scene: run.scene,
            seed: run.seed,
            schedule: run.schedule,
            exact,
            watched: watched
                .map(|watched| watched.starting_at(self.first_step))
                .filter(|watched| !watched.is_new())
                .collect(),
        }
    }

    fn kept_steps(&self) -> Vec<StepEvents> {
        let mut steps: Vec<_> = self.steps.iter().cloned().collect();
        if self.run.is_some() {
            return steps;
        }
        for step in &mut steps {
            step.step = Count::nearest(step.step.get() - self.first_step);
            step.early = Box::default();
        }
        let mut first_events = self.held_at_first.restoring();
        if steps.first().is_some_and(|first| first.step.get() == 0) {
            first_events.extend_from_slice(&steps.remove(0).events);
        }
        if !first_events.is_empty() {
            let events = first_events.into();
            steps.insert(
                0,
                StepEvents {
                    events,
                    ..StepEvents::default()
                },
            );
        }
        steps
    }
}
