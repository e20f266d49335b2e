//! Keeping an exact replay in step with a game that loads in the background.
//!
//! A thread takes real time, not steps, so what it loads comes in another step in each run. The replay
//! therefore lines itself up again on each arrival: it repeats a step until a late one has come, and
//! skips ahead to an early one. Where no thread can be the cause, late or early is a real difference.

use super::{Recording, SceneArrival};
use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

/// How many of the coming arrivals are looked at in each frame.
const LOOK_AHEAD: usize = 32;

/// Something that enters the tree.
#[derive(Clone, Debug, PartialEq)]
pub enum TreeArrival {
    /// An instance of a scene file, and whether it became the current scene.
    Scene(String, bool),
    /// The node of a watched path.
    WatchedNode(String),
}

impl From<SceneArrival> for TreeArrival {
    fn from(arrival: SceneArrival) -> Self {
        Self::Scene(arrival.file, arrival.current)
    }
}

impl TreeArrival {
    /// The file or the path.
    pub fn name(&self) -> &str {
        let (Self::Scene(name, _) | Self::WatchedNode(name)) = self;
        name
    }
}

/// What the replay does after a frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Realignment {
    /// It goes on with the next step.
    None,
    /// It plays the frame's step again, without its events, because this has yet to come.
    Repeat(TreeArrival),
    /// This has come early, so the frame counts as the one after which this many steps have begun.
    SkipTo(i32, TreeArrival),
}

/// The arrivals that a replay still expects.
#[derive(Debug)]
pub struct LoadSync {
    recording: Arc<Recording>,
    /// Each with the number of steps that had begun by the end of its frame, in that order.
    expected: VecDeque<(i32, TreeArrival)>,
    /// The files that the engine's threaded loader has been seen to have.
    threaded_files: BTreeSet<String>,
    /// Whether any change of scene or watched node is taken to depend on a thread of the game's own.
    pub suspects_threads: bool,
}

impl LoadSync {
    /// For a replay of `recording` from its start.
    pub fn new(recording: Arc<Recording>) -> Self {
        let scenes = recording.exact.iter().flat_map(|exact| &exact.scenes);
        let mut expected: Vec<_> = scenes
            .map(|scene| (scene.step.get(), scene.clone().into()))
            .collect();
        for watched in &recording.watched {
            let arrival = |step| (step + 1, TreeArrival::WatchedNode(watched.path.clone()));
            expected.extend(watched.appearances().map(arrival));
        }
        expected.sort_by_key(|(step, _)| *step);
        Self {
            recording,
            expected: expected.into(),
            threaded_files: BTreeSet::new(),
            suspects_threads: false,
        }
    }

    /// Asks of each scene file that comes soon whether the engine's threaded loader has it.
    pub fn find_threaded_files(&mut self, is_threaded: impl Fn(&str) -> bool) {
        for (_, arrival) in self.expected.iter().take(LOOK_AHEAD) {
            if let TreeArrival::Scene(file, _) = arrival
                && !self.threaded_files.contains(file)
                && is_threaded(file)
            {
                self.threaded_files.insert(file.clone());
            }
        }
    }

    /// What a thread may have to deliver in the frame that follows `steps_begun` steps.
    pub fn due_next(&self, steps_begun: i32) -> impl Iterator<Item = &TreeArrival> {
        let due = self
            .expected
            .iter()
            .take_while(move |(step, _)| *step - 1 <= steps_begun);
        due.map(|(_, arrival)| arrival)
            .filter(|arrival| self.may_be_threaded(arrival))
    }

    /// Takes in what has `arrived` in a frame, by whose end `steps_begun` steps have begun.
    pub fn end_frame(&mut self, steps_begun: i32, arrived: &[TreeArrival]) -> Realignment {
        let mut realignment = Realignment::None;
        for arrival in arrived {
            let index = self
                .expected
                .iter()
                .position(|(_, expected)| expected == arrival);
            let Some((step, arrival)) = index.and_then(|index| self.expected.remove(index)) else {
                continue;
            };
            // A skip must not pass over anything that the replay is there to check.
            let skips_nothing = || {
                !self
                    .recording
                    .watched
                    .iter()
                    .any(|watched| watched.changes_in(steps_begun..step - 1))
            };
            if realignment == Realignment::None
                && step > steps_begun
                && self.may_be_threaded(&arrival)
                && skips_nothing()
            {
                realignment = Realignment::SkipTo(step, arrival);
            }
        }
        while realignment == Realignment::None
            && let Some((_, late)) = self
                .expected
                .front()
                .filter(|(step, _)| *step <= steps_begun)
        {
            if self.may_be_threaded(late) {
                realignment = Realignment::Repeat(late.clone());
            } else {
                self.expected.pop_front();
            }
        }
        realignment
    }

    /// Whether the engine's threaded loader has been seen to have it.
    pub fn is_threaded(&self, arrival: &TreeArrival) -> bool {
        self.threaded_files.contains(arrival.name())
    }

    fn may_be_threaded(&self, arrival: &TreeArrival) -> bool {
        let is_suspect = !matches!(arrival, TreeArrival::Scene(_, false));
        self.is_threaded(arrival) || (self.suspects_threads && is_suspect)
    }
}
