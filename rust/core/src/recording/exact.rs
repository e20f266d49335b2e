//! What an exact recording has beside its events: how the game ran, and what happened in it.

use super::{Count, RandomEntry, Whole, is_project_scene};
use crate::bytes::fnv64;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The `exact` field of a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct ExactInfo {
    /// The engine's `--fixed-fps`, if a replay under that option gets the same frames.
    pub fixed_fps: Option<Whole<1, 100_000>>,
    /// Whether keys were left out because they were typed into a `secret` field.
    pub secret_typing: bool,
    /// The scenes that entered the tree after the start, in order.
    pub scenes: Vec<SceneArrival>,
    /// The script errors that the game had.
    pub errors: Vec<ScriptError>,
    /// What it drew from the global random numbers. Format 3 has no such list.
    pub random: Vec<RandomEntry>,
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

/// A script error or a C# exception: how many steps had begun by the end of its frame, its script, and a
/// hash of its message. The message itself could quote what was typed into a `secret` field.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ScriptError(Count, String, String);

impl ScriptError {
    /// Whether an ordinary error with this message is a C# exception. The engine logs one as its text,
    /// which ends with a stack trace.
    pub fn is_exception(message: &str) -> bool {
        message.contains("\n   at ")
    }

    /// It leaves out what changes with any edit or from run to run: lines, stack traces and numbers.
    pub fn new(steps_begun: i32, file: &str, message: &str) -> Self {
        let words = message.lines().next().unwrap_or_default().bytes();
        let hash = fnv64(words.filter(|byte| !byte.is_ascii_digit() && *byte != b'-'));
        // A C# file's path is that of the machine which compiled it.
        let script = file.rsplit(['/', '\\']).next().unwrap_or_default();
        Self(
            Count::nearest(steps_begun),
            script.to_owned(),
            format!("{hash:016x}"),
        )
    }
}
