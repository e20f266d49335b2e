//! What an exact recording has beside its events: how the game ran, and when its scenes came.

use super::{Count, Whole, is_project_scene};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The `exact` field of a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct ExactInfo {
    /// The engine's `--fixed-fps`, if a replay under that option gets the same frames.
    pub fixed_fps: Option<Whole<1, 100_000>>,
    /// Whether keys were left out because a `secret` field had the focus.
    pub secret_typing: bool,
    /// The scenes that entered the tree after the start, in order.
    pub scenes: Vec<SceneArrival>,
}

/// A scene entering the tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a scene")]
pub struct SceneArrival {
    /// How many steps had begun by the end of that frame.
    pub step: Count,
    /// The scene's file.
    pub file: String,
    /// Whether it became the tree's current scene.
    pub current: bool,
}

/// Picks the arrivals that are worth keeping: each change of the current scene, and the first instance
/// of any other scene since then. So a level is kept, and a thousand bullets count as one.
#[derive(Debug, Default)]
pub struct ArrivalFilter {
    seen: BTreeSet<String>,
}

impl ArrivalFilter {
    /// The arrival of `file` after `step` steps have begun, if it is one to keep.
    pub fn keep(&mut self, step: i32, file: String, current: bool) -> Option<SceneArrival> {
        if current {
            self.seen.clear();
        }
        let step = Count::nearest(step);
        (is_project_scene(&file) && self.seen.insert(file.clone())).then_some(SceneArrival {
            step,
            file,
            current,
        })
    }
}

/// A moment at which an exact recording and its replay both seed the global random numbers.
#[derive(Clone, Copy, Debug)]
pub enum SeedPoint<'a> {
    /// The start of the recording, and after each autoload's `_ready`.
    Start,
    /// The start of this physics step.
    Step(i32),
    /// Just before `_process`: the steps begun so far, and the frames that have ended since the last one began.
    Process(i32, u32),
    /// The end of that frame, before the next frame's events.
    FrameEnd(i32, u32),
    /// After a node's `_ready`: the changes of scene so far, and the node's path inside its scene.
    Ready(u32, &'a str),
}

impl SeedPoint<'_> {
    /// The seed for this moment of a recording. Saved files depend on these numbers.
    pub fn seed(self, recording_seed: i32) -> i64 {
        let text = match self {
            Self::Start => return recording_seed.into(),
            Self::Step(step) => format!("{recording_seed} step {step}"),
            Self::Process(step, frame) => format!("{recording_seed} process {step} {frame}"),
            Self::FrameEnd(step, frame) => format!("{recording_seed} end {step} {frame}"),
            Self::Ready(scene, path) => format!("{recording_seed} ready {scene} {path}"),
        };
        // FNV-1a, and then SplitMix64's last rounds, so that neighbouring steps get unrelated seeds.
        let hash = crate::bytes::fnv64(text.bytes());
        let hash = (hash ^ (hash >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let hash = (hash ^ (hash >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (hash ^ (hash >> 31)) as i64
    }
}
