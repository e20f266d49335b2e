//! A recording in the making.

use super::journal::JournalEntry;
use super::limit::{event_bytes, value_bytes};
use super::{
    Count, EngineClock, ExactInfo, FrameGaps, HeldEvents, Metadata, RecordedEvent, Recording,
    SceneArrival, Schedule, StepEvents, TickRun, WatchedHistory, WatchedValue, Whole,
    is_project_scene,
};
use std::collections::{BTreeMap, VecDeque};

#[derive(Clone, Debug, Default)]
struct TickList {
    writer: u64,
    /// The step of each tick.
    steps: VecDeque<i32>,
    runs: VecDeque<TickRun>,
}

impl TickList {
    fn drop_before(&mut self, first_step: i32) {
        while self.steps.pop_front_if(|step| *step < first_step).is_some() {
            let TickRun(length, _) = &mut self.runs[0];
            match Whole::new(length.get() - 1) {
                Some(shorter) => *length = shorter,
                None => drop(self.runs.pop_front()),
            }
        }
    }
}

/// What it takes to run the game again from its start. It is of no use once that is forgotten.
#[derive(Clone, Debug, Default)]
struct RunFromStart {
    scene: Option<String>,
    seed: Option<Count>,
    schedule: Schedule,
    /// The first step of the frame that is under way.
    frame_start: i32,
    /// The time scale as the last steps left it.
    left_at: Option<f64>,
    /// For each frame since the last step: how many events the next had by then.
    waiting: Vec<Count>,
    /// [`StepEvents::early`], where a step has any.
    early: BTreeMap<i32, Vec<Count>>,
}

/// Collects events, ticks and watched values, and can forget the oldest.
#[derive(Clone, Debug)]
pub struct Tape {
    rate: i32,
    first_step: i32,
    next_step: i32,
    events: VecDeque<(i32, RecordedEvent)>,
    ticks: Vec<TickList>,
    held_at_first: HeldEvents,
    held_now: HeldEvents,
    frames: FrameGaps,
    run: Option<RunFromStart>,
    watched: Vec<WatchedHistory>,
    watched_at: BTreeMap<String, usize>,
    exact: Option<ExactInfo>,
    /// The lines of the journal that have yet to be taken, while there is a journal.
    journal: Option<Vec<u8>>,
    /// Roughly the size of its file, had nothing been forgotten.
    bytes: u64,
}

impl Tape {
    /// A tape for `rate` steps a second.
    pub fn new(rate: i32) -> Self {
        Self {
            rate,
            first_step: 0,
            next_step: 0,
            events: VecDeque::new(),
            ticks: Vec::new(),
            held_at_first: HeldEvents::default(),
            held_now: HeldEvents::default(),
            frames: FrameGaps::after(u64::MAX),
            run: Some(RunFromStart::default()),
            watched: Vec::new(),
            watched_at: BTreeMap::new(),
            exact: None,
            journal: None,
            bytes: 0,
        }
    }

    /// A tape for an exact recording, in an engine that was started with `--fixed-fps fixed_fps`.
    pub fn exact(rate: i32, fixed_fps: Option<i32>) -> Self {
        let mut tape = Self {
            exact: Some(ExactInfo {
                fixed_fps: fixed_fps.and_then(Whole::new),
                ..ExactInfo::default()
            }),
            journal: Some(Vec::new()),
            ..Self::new(rate)
        };
        tape.log(|| JournalEntry::Exact { rate, fixed_fps });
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

    /// Roughly how large its file would be, had `keep_seconds` forgotten nothing.
    pub fn estimated_bytes(&self) -> u64 {
        self.bytes
    }

    /// The lines that its journal has gained. [`Recording::from_journal`] reads them.
    pub fn take_journal(&mut self) -> Vec<u8> {
        self.journal
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }

    /// Adds no more lines to its journal.
    pub fn end_journal(&mut self) {
        self.journal = None;
    }

    fn log(&mut self, entry: impl FnOnce() -> JournalEntry) {
        if let Some(journal) = &mut self.journal {
            serde_json::to_writer(&mut *journal, &entry())
                .expect("an entry holds nothing that JSON cannot");
            journal.push(b'\n');
        }
    }

    /// Notes that a scene has entered the tree.
    pub fn note_scene(&mut self, arrival: SceneArrival) {
        self.log(|| JournalEntry::Scene(arrival.clone()));
        if let Some(exact) = &mut self.exact {
            exact.scenes.push(arrival);
        }
    }

    /// Notes that a key was left out because it was typed into a `secret` field.
    pub fn note_secret_typing(&mut self) {
        if let Some(exact) = self.exact.as_mut().filter(|exact| !exact.secret_typing) {
            exact.secret_typing = true;
            self.log(|| JournalEntry::SecretTyping);
        }
    }

    /// Notes the scene in which the game begins, and the seed of its random numbers.
    pub fn note_start(&mut self, scene: &str, seed: Option<i32>) {
        self.log(|| JournalEntry::Start(scene.to_owned(), seed));
        if let Some(run) = &mut self.run {
            run.scene = is_project_scene(scene).then(|| scene.to_owned());
            run.seed = seed.and_then(Count::new);
        }
    }

    /// Notes the window's size and the clock of the step that begins next.
    pub fn note_step(&mut self, window_size: [i32; 2], clock: EngineClock) {
        self.log(|| JournalEntry::Clock(window_size, clock.rate, clock.scale));
        if self.next_step == 0 {
            // A game may set its physics rate in `_ready`, after the recording has begun.
            self.rate = clock.rate;
        }
        if let Some(run) = self
            .run
            .as_mut()
            .filter(|run| run.frame_start == self.next_step)
        {
            run.schedule.note_window(self.next_step, window_size);
            run.schedule
                .note_clock(self.next_step, clock, run.left_at.unwrap_or(1.0));
        }
    }

    /// Ends a frame, whose steps have left the time scale at `time_scale`.
    pub fn end_frame(&mut self, time_scale: f64) {
        self.log(|| JournalEntry::Frame(time_scale));
        self.bytes += 1;
        let waiting = self.waiting_events();
        let Some(run) = &mut self.run else {
            return;
        };
        let steps = self.next_step - std::mem::replace(&mut run.frame_start, self.next_step);
        run.schedule.push(steps);
        if steps > 0 {
            run.left_at = Some(time_scale);
        } else if waiting > 0 {
            run.waiting.push(Count::nearest(waiting as i32));
        }
    }

    /// How many events the next step has so far.
    pub(super) fn waiting_events(&self) -> usize {
        self.events.len()
            - self
                .events
                .partition_point(|(step, _)| *step < self.next_step)
    }

    /// Notes that each watched property still has its last value. A journal has only the changes.
    pub(super) fn repeat_values(&mut self) {
        for watched in &mut self.watched {
            watched.end = Count::nearest(self.next_step);
        }
    }

    /// Notes what the watched `path` holds after the step that is under way.
    pub fn push_value(&mut self, path: &str, value: WatchedValue) {
        if self.next_step == 0 {
            return;
        }
        let index = self.watched_at.get(path).copied().unwrap_or_else(|| {
            self.watched_at.insert(path.to_owned(), self.watched.len());
            self.watched.push(WatchedHistory::new(path.to_owned()));
            self.watched.len() - 1
        });
        if self.watched[index].last() != Some(&value) {
            self.bytes += value_bytes(self.next_step, &value);
            self.log(|| JournalEntry::Value(path.to_owned(), value.clone()));
        }
        self.watched[index].push(self.next_step - 1, value);
    }

    /// What the events so far leave down.
    pub fn holds(&self) -> &HeldEvents {
        &self.held_now
    }

    /// Adds an event to the next step.
    pub fn push(&mut self, event: RecordedEvent) {
        self.bytes += event_bytes(&event, self.waiting_events() == 0);
        self.log(|| JournalEntry::Event(event.clone()));
        self.held_now.apply(&event);
        self.events.push_back((self.next_step, event));
    }

    /// Adds an event that the player made in `frame` to the next step.
    pub fn push_in_frame(&mut self, event: RecordedEvent, frame: u64) {
        if let Some(mark) = self.frames.mark(&event, frame) {
            self.push(mark);
        }
        self.push(event);
    }

    /// Adds a tick of the TickInput that `writer` stands for.
    pub fn push_tick(&mut self, writer: u64, state: &[u8]) {
        // An exact replay gathers the same ticks from its events. They would also show keys that were typed in secret.
        if self.is_exact() {
            return;
        }
        let index = self.ticks.iter().position(|list| list.writer == writer);
        let index = index.unwrap_or_else(|| {
            self.ticks.push(TickList {
                writer,
                ..TickList::default()
            });
            self.ticks.len() - 1
        });
        let list = &mut self.ticks[index];
        list.steps.push_back((self.next_step - 1).max(0));
        match list.runs.back_mut() {
            Some(TickRun(length, last)) if last == state => {
                *length = Whole::nearest(length.get() + 1)
            }
            _ => {
                let run = TickRun(Whole::nearest(1), state.to_vec());
                self.bytes += super::limit::line_bytes(&run);
                list.runs.push_back(run);
            }
        }
    }

    /// Begins the next step, and forgets all but the last `keep_seconds` (0: nothing).
    pub fn begin_step(&mut self, keep_seconds: f64) {
        self.log(|| JournalEntry::Step(keep_seconds));
        if let Some(run) = self.run.as_mut().filter(|run| !run.waiting.is_empty()) {
            run.early
                .insert(self.next_step, run.waiting.drain(..).rev().collect());
        }
        self.next_step += 1;
        self.frames.begin_step();
        if keep_seconds == 0.0 {
            return;
        }
        // Less a little, as 0.1 s times 30 is just over 3.
        let kept = (keep_seconds * f64::from(self.rate) - 1e-4).ceil().max(1.0) as i32;
        self.first_step = self.first_step.max(self.next_step - kept);
        while let Some((_, event)) = self
            .events
            .pop_front_if(|(step, _)| *step < self.first_step)
        {
            self.held_at_first.apply(&event);
        }
        self.run.take_if(|_| self.first_step > 0);
        for watched in &mut self.watched {
            watched.drop_before(self.first_step);
        }
        self.ticks.retain_mut(|list| {
            list.drop_before(self.first_step);
            !list.runs.is_empty()
        });
    }

    /// The recording. It starts with what was held, and leaves out events that no step has seen.
    pub fn finish(mut self) -> Recording {
        self.end_frame(1.0);
        let mut run = self.run.unwrap_or_default();
        run.schedule.drop_idle_end();
        if let Some(exact) = &mut self.exact {
            // A recording that begins inside a step has a first frame that no replay has.
            exact
                .fixed_fps
                .take_if(|fps| fps.get() == self.rate && !run.schedule.has_one_step_a_frame());
            if exact.fixed_fps.is_some() {
                run.schedule.keep_for_fixed_fps();
            }
            if self.first_step > 0 {
                // The random numbers and the scenes are counted from a start that is forgotten.
                exact.scenes.clear();
            }
        }
        let restoring = self
            .held_at_first
            .restoring()
            .into_iter()
            .map(|event| (self.first_step, event));
        let mut steps: Vec<StepEvents> = Vec::new();
        for (step, event) in restoring
            .chain(self.events)
            .take_while(|(step, _)| *step < self.next_step)
        {
            let step = Count::nearest(step - self.first_step);
            match steps.last_mut() {
                Some(last) if last.step == step => last.events.push(event),
                _ => steps.push(StepEvents {
                    step,
                    events: vec![event],
                    early: run.early.remove(&step.get()).unwrap_or_default(),
                }),
            }
        }
        let watched = self
            .watched
            .into_iter()
            .map(|watched| watched.starting_at(self.first_step));
        Recording {
            format: Count::nearest(if self.exact.is_some() { 3 } else { 2 }),
            exact: self.exact,
            physics_ticks_per_second: Count::nearest(self.rate),
            step_count: Count::nearest(self.next_step - self.first_step),
            steps,
            metadata: Metadata::new(),
            scene: run.scene,
            seed: run.seed,
            schedule: run.schedule,
            watched: Vec::from_iter(watched.filter(|watched| !watched.is_new())),
            ticks: self
                .ticks
                .into_iter()
                .map(|list| list.runs.into())
                .collect(),
        }
    }
}
