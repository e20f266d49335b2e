//! A play-through, by physics step. docs/recording_format.md describes its file.

mod event;
mod file;
mod frames;
mod holds;
mod number;
mod player;
mod session;
mod tape;
mod ticks;

pub use event::{Action, Axis, Click, Event, Motion, Point, State, Touch};
pub use file::{Fault, MOST_BYTES, Refusal};
pub use frames::Frames;
pub use holds::Holds;
pub use number::{Count, Real, Whole};
pub use player::Player;
pub use session::{Capture, Session};
pub use tape::Tape;
pub use ticks::{TickPlayer, TickRun};

use serde::{Deserialize, Serialize};

/// The format that this version writes, and the newest that it reads.
pub const FORMAT: i32 = 2;

/// The input of a run of physics steps.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a recording")]
pub struct Recording {
    format: Count,
    physics_ticks_per_second: Count,
    step_count: Count,
    /// Only those with events, in order.
    steps: Vec<Step>,
    /// The states of each TickInput, in the order of their first ticks.
    ticks: Vec<Vec<TickRun>>,
}

/// What arrived just before one physics step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a step")]
struct Step {
    step: Count,
    events: Vec<Event>,
}

impl Recording {
    /// A recording of no steps, at `rate` steps a second.
    pub fn empty(rate: i32) -> Self {
        Tape::new(rate).finish()
    }

    /// How many steps it lasts.
    pub fn step_count(&self) -> i32 {
        self.step_count.get()
    }

    /// The events to deliver before `step`, which counts from 0.
    pub fn events(&self, step: i32) -> &[Event] {
        let index = self
            .steps
            .binary_search_by_key(&step, |entry| entry.step.get());
        index.map_or(&[], |index| &self.steps[index].events)
    }

    /// Whether a project with this physics rate and these actions can play it.
    pub fn check(&self, rate: i32, mut has_action: impl FnMut(&str) -> bool) -> Result<(), Fault> {
        let recorded = self.physics_ticks_per_second.get();
        if recorded != rate {
            return Err(Fault::OtherRate { recorded, rate });
        }
        let mut seen = std::collections::BTreeSet::new();
        for event in self.steps.iter().flat_map(|step| &step.events) {
            if let Event::Action(Action { name, .. }) = event
                && seen.insert(name)
                && !has_action(name)
            {
                return Err(Fault::MissingAction(name.clone()));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
