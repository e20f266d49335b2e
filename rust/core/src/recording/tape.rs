//! A recording in the making.

use super::{Count, Event, FORMAT, Frames, Holds, Recording, Step, TickRun, Whole};
use std::collections::VecDeque;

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

/// Collects events and ticks, and can forget the oldest.
#[derive(Clone, Debug)]
pub struct Tape {
    rate: i32,
    first_step: i32,
    next_step: i32,
    events: VecDeque<(i32, Event)>,
    ticks: Vec<TickList>,
    held_at_first: Holds,
    held_now: Holds,
    frames: Frames,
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
            held_at_first: Holds::default(),
            held_now: Holds::default(),
            frames: Frames::after(u64::MAX),
        }
    }

    /// What the events so far leave down.
    pub fn holds(&self) -> &Holds {
        &self.held_now
    }

    /// Adds an event to the next step.
    pub fn push(&mut self, event: Event) {
        self.held_now.apply(&event);
        self.events.push_back((self.next_step, event));
    }

    /// Adds an event that the player made in `frame` to the next step.
    pub fn push_in_frame(&mut self, event: Event, frame: u64) {
        if let Some(mark) = self.frames.mark(&event, frame) {
            self.push(mark);
        }
        self.push(event);
    }

    /// Adds a tick of the TickInput that `writer` stands for.
    pub fn push_tick(&mut self, writer: u64, state: &[u8]) {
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
            _ => list
                .runs
                .push_back(TickRun(Whole::nearest(1), state.to_vec())),
        }
    }

    /// Begins the next step, and forgets all but the last `keep_seconds` (0: nothing).
    pub fn begin_step(&mut self, keep_seconds: f64) {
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
        self.ticks.retain_mut(|list| {
            list.drop_before(self.first_step);
            !list.runs.is_empty()
        });
    }

    /// The recording. It starts with what was held, and leaves out events that no step has seen.
    pub fn finish(self) -> Recording {
        let restoring = self
            .held_at_first
            .restoring()
            .into_iter()
            .map(|event| (self.first_step, event));
        let mut steps: Vec<Step> = Vec::new();
        for (step, event) in restoring
            .chain(self.events)
            .take_while(|(step, _)| *step < self.next_step)
        {
            let step = Count::nearest(step - self.first_step);
            match steps.last_mut() {
                Some(last) if last.step == step => last.events.push(event),
                _ => steps.push(Step {
                    step,
                    events: vec![event],
                }),
            }
        }
        Recording {
            format: Count::nearest(FORMAT),
            physics_ticks_per_second: Count::nearest(self.rate),
            step_count: Count::nearest(self.next_step - self.first_step),
            steps,
            ticks: self
                .ticks
                .into_iter()
                .map(|list| list.runs.into())
                .collect(),
        }
    }
}
