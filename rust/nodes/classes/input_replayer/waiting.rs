//! The runner's waits for what a game loads in the background. [`LoadSync`] has the rules.

use crate::exact::SceneWatcher;
use godot::classes::ResourceLoader;
use godot::prelude::*;
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;
use steady_core::recording::{Count, LoadSync, Realignment, Recording, SceneArrival, TreeArrival};

/// For how many seconds a step is repeated before the replay gives up.
const PATIENCE: i32 = 10;
/// The most real time that a game's own thread is given before the frame in which it is due.
const HEAD_START: f64 = 1.0;
/// The values of `ResourceLoader.ThreadLoadStatus`.
const NOT_REQUESTED: i64 = 0;
const IN_PROGRESS: i64 = 1;

/// What a replay waits for, or skips ahead to. `Waiting` in runner/game_process.gd has the same values.
#[derive(Clone, Copy, Debug, PartialEq, GodotConvert)]
#[godot(via = i64)]
pub enum Waiting {
    Never,
    /// Only the scenes of the engine's threaded loader.
    ForLoader,
    /// Also any change of scene or watched node, but no real time is spent on those.
    Hurried,
    /// The same, in real time. If a thread is at work, this takes fewer frames than a hurried wait.
    Patient,
}

pub struct LoadWaiter {
    sync: LoadSync,
    waiting: Waiting,
    /// The notes on what is not known to come from a thread.
    guesses: Vec<String>,
    /// The scenes that have come in this run, for `--accept`.
    pub scenes: Vec<SceneArrival>,
    /// For the report: each time that the replay has waited or skipped.
    pub notes: Vec<String>,
    watcher: SceneWatcher,
    rate: i32,
    /// What the replay is waiting for, and how often it has repeated the step.
    awaited: Option<(TreeArrival, i32)>,
    last_head_start: i32,
}

impl LoadWaiter {
    pub fn new(recording: &Arc<Recording>) -> Self {
        Self {
            sync: LoadSync::new(recording.clone()),
            waiting: Waiting::Never,
            guesses: Vec::new(),
            scenes: Vec::new(),
            notes: Vec::new(),
            watcher: SceneWatcher::new(),
            rate: recording.rate(),
            awaited: None,
            last_head_start: 0,
        }
    }

    pub fn set_waiting(&mut self, waiting: Waiting) {
        self.waiting = waiting;
        self.sync.suspects_threads = matches!(waiting, Waiting::Hurried | Waiting::Patient);
    }

    /// Each wait and skip for which no thread is known to be the cause, including the wait under way.
    pub fn guesses(&self) -> Vec<String> {
        let awaited = self
            .awaited
            .iter()
            .filter(|(late, _)| !self.sync.is_threaded(late));
        let awaited = awaited.map(|(late, repeats)| format!("{repeats} {}", late.name()));
        self.guesses.iter().cloned().chain(awaited).collect()
    }

    fn note(&mut self, arrival: &TreeArrival, text: String) {
        if !self.sync.is_threaded(arrival) {
            self.guesses.push(text.clone());
        }
        self.notes.push(text);
    }

    pub fn has_waited_in_vain(&self) -> bool {
        self.awaited
            .as_ref()
            .is_some_and(|(_, repeats)| *repeats > PATIENCE * self.rate)
    }

    /// Returns how many steps have begun once this frame is counted, or `None` if its step must be repeated.
    pub fn end_frame(
        &mut self,
        steps_begun: i32,
        mut arrivals: Vec<TreeArrival>,
        is_last: bool,
    ) -> Option<i32> {
        let scenes = self.watcher.take(steps_begun);
        arrivals.extend(scenes.iter().cloned().map(TreeArrival::from));
        let may_realign = self.waiting != Waiting::Never && !is_last;
        let counted = match self.sync.end_frame(steps_begun, &arrivals) {
            Realignment::Repeat(late) if may_realign => {
                if self.waiting == Waiting::Patient || self.sync.is_threaded(&late) {
                    sleep(Duration::from_secs_f64(1.0 / f64::from(self.rate)));
                }
                self.awaited.get_or_insert((late, 0)).1 += 1;
                None
            }
            Realignment::SkipTo(step, early) if may_realign => {
                let (name, skipped) = (early.name(), step - steps_begun);
                self.note(
                    &early,
                    format!(
                        "{name} was loaded {skipped} steps early, so the replay skipped ahead."
                    ),
                );
                Some(step)
            }
            _ => Some(steps_begun),
        };
        if let Some((late, repeats)) = self.awaited.take_if(|_| counted.is_some()) {
            self.note(
                &late,
                format!("The replay waited {repeats} frames for {}.", late.name()),
            );
        }
        let step = Count::nearest(counted.unwrap_or(steps_begun));
        self.scenes.extend(
            scenes
                .into_iter()
                .map(|scene| SceneArrival { step, ..scene }),
        );
        counted
    }

    /// Lets threads finish what is due in the next frame. The game stands still meanwhile, so a load that
    /// the game sees at once comes in exactly its recorded step.
    pub fn prepare_frame(&mut self, steps_begun: i32) {
        self.sync
            .find_threaded_files(|file| load_status(file) != NOT_REQUESTED);
        let mut needs_head_start = false;
        for arrival in self.sync.due_next(steps_begun) {
            match arrival {
                TreeArrival::Scene(file, _) if load_status(file) != NOT_REQUESTED => {
                    while load_status(file) == IN_PROGRESS {
                        sleep(Duration::from_millis(1));
                    }
                }
                _ => needs_head_start = true,
            }
        }
        if needs_head_start && self.waiting == Waiting::Patient && self.awaited.is_none() {
            let steps = steps_begun - std::mem::replace(&mut self.last_head_start, steps_begun);
            sleep(Duration::from_secs_f64(
                (f64::from(steps) / f64::from(self.rate)).clamp(0.0, HEAD_START),
            ));
        }
    }
}

/// By name, because gdext binds the threaded loader only in builds with threads.
fn load_status(file: &str) -> i64 {
    ResourceLoader::singleton()
        .call("load_threaded_get_status", vslice![file])
        .to()
}
