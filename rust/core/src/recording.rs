//! A play-through, by physics step. docs/recording_format.md describes its file.

mod event;
mod exact;
mod explain;
mod file;
mod frames;
mod generator;
mod holds;
mod journal;
mod loading;
mod number;
mod pace;
mod player;
mod random;
mod schedule;
mod session;
mod tape;
mod ticks;
mod value;
mod watched;
mod writer;

pub use event::{
    ActionEvent, AxisEvent, ClickEvent, FocusChange, KeyEvent, MotionEvent, PadButtonEvent, Point,
    PressState, RecordedEvent, TouchEvent,
};
pub use exact::{ArrivalFilter, ExactInfo, SceneArrival, ScriptError};
pub use explain::{MOST_SHIFT, SHIFT_PROOF};
pub use file::{FileFault, Refusal};
pub use frames::FrameGaps;
pub use generator::Seed;
pub use holds::HeldEvents;
pub use loading::{LoadSync, Realignment, TreeArrival};
pub use number::{Count, Real, Whole};
pub use pace::{EngineClock, Pacer};
pub use player::Playback;
pub use random::{DrawMismatch, RandomEntry, RandomTrack, SeedPlace, SeedPoint};
pub use schedule::{ScaleChoice, Schedule};
pub use serde_json::Value as Json;
pub use session::{Capture, RecordingSession};
pub use tape::{Tape, TapeChange};
pub use ticks::{TickPlayer, TickRun};
pub use value::{DEEPEST, MOST_ITEMS, RowShape, WatchedValue};
pub use watched::WatchedHistory;

use serde::{Deserialize, Serialize, de::IgnoredAny};
use std::sync::Arc;

/// The format that this version writes, and the newest that it reads.
pub const FORMAT: i32 = 4;
/// The size of the largest file: 1 GiB.
pub const MOST_BYTES: u64 = 1 << 30;

/// The game's own notes on a recording.
pub type Metadata = serde_json::Map<String, Json>;

/// The input of a run of physics steps.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a recording")]
pub struct Recording {
    /// It is checked before the rest is read. Each format only adds to the one before.
    format: IgnoredAny,
    physics_ticks_per_second: Count,
    step_count: Count,
    /// Only those with events, in order.
    steps: Vec<StepEvents>,
    /// The states of each TickInput, in the order of their first ticks.
    ticks: Vec<Vec<TickRun>>,
    /// The game's own notes.
    #[serde(default)]
    pub metadata: Metadata,
    scene: Option<String>,
    seed: Option<Seed>,
    #[serde(default)]
    schedule: Schedule,
    /// What only an exact recording has.
    pub exact: Option<ExactInfo>,
    /// The properties that a replay checks.
    #[serde(default)]
    pub watched: Vec<WatchedHistory>,
}

/// What arrived just before one physics step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a step")]
struct StepEvents {
    step: Count,
    events: Arc<[RecordedEvent]>,
    /// How many of them had come one frame before the step's own, two frames before, and so on.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    early: Box<[Count]>,
}

/// Whether `path` can only be a scene file inside the project.
pub fn is_project_scene(path: &str) -> bool {
    let is_plain = |name: &str| {
        let is_odd = |letter: char| letter.is_control() || "\\:".contains(letter);
        !name.trim_matches(['.', ' ']).is_empty() && !name.contains(is_odd)
    };
    let is_inside = |rest: &str| rest.split('/').all(is_plain);
    path.strip_prefix("res://").is_some_and(is_inside)
        && (path.ends_with(".tscn") || path.ends_with(".scn"))
}

impl Recording {
    /// A recording of no steps, at `rate` steps a second.
    pub fn empty(rate: i32) -> Self {
        Tape::new(rate).recording()
    }

    /// How many steps it lasts.
    pub fn step_count(&self) -> i32 {
        self.step_count.get()
    }

    /// The events to deliver before `step`, which counts from 0.
    pub fn events(&self, step: i32) -> &[RecordedEvent] {
        self.events_by(step, 0)
    }

    /// Those of the events of `step` that had come `frames` frames before its own.
    pub fn events_by(&self, step: i32, frames: usize) -> &[RecordedEvent] {
        let Ok(index) = self
            .steps
            .binary_search_by_key(&step, |entry| entry.step.get())
        else {
            return &[];
        };
        let StepEvents { events, early, .. } = &self.steps[index];
        let count = match frames.checked_sub(1) {
            Some(index) => early.get(index).map_or(0, |count| count.get() as usize),
            None => events.len(),
        };
        &events[..count.min(events.len())]
    }

    /// Its physics ticks per second.
    pub fn rate(&self) -> i32 {
        self.physics_ticks_per_second.get()
    }

    /// The scene in which it began. It [is one of the project's](is_project_scene).
    pub fn scene(&self) -> Option<&str> {
        self.scene.as_deref()
    }

    /// The state of the engine's random numbers as it began.
    pub fn seed(&self) -> Option<Seed> {
        self.seed
    }

    /// The `--fixed-fps` under which it was made, if the same setting gives a replay the same frames.
    pub fn fixed_fps(&self) -> Option<i32> {
        self.exact.as_ref()?.fixed_fps.map(Whole::get)
    }

    /// How its steps fell into frames.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// Whether a project with this physics rate and these actions can play it.
    pub fn check(
        &self,
        rate: i32,
        mut has_action: impl FnMut(&str) -> bool,
    ) -> Result<(), FileFault> {
        let recorded = self.rate();
        if recorded != rate {
            return Err(FileFault::OtherRate { recorded, rate });
        }
        let mut seen = std::collections::BTreeSet::new();
        for event in self.steps.iter().flat_map(|step| &*step.events) {
            if let RecordedEvent::Action(ActionEvent { name, .. }) = event
                && seen.insert(name)
                && !has_action(name)
            {
                return Err(FileFault::MissingAction(name.clone()));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
