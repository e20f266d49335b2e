//! What the runner asks about a replay's watched values, errors and random numbers.

use super::SteadyInputRun;
use crate::classes::input_replayer::check::ValueCheck;
use crate::classes::input_replayer::describe::describe;
use crate::game::alive;
use godot::prelude::*;
use std::{fs::File, io};
use steady_core::recording::{Recording, ScriptError, WatchedHistory, WatchedValue};

/// How many inputs a report shows.
const SHOWN_INPUTS: usize = 3;

#[godot_api(secondary)]
impl SteadyInputRun {
    // What the diagnosis needs to know of the recording.
    #[func]
    fn get_facts(&self) -> VarDictionary {
        let exact = self.recording.exact.as_ref();
        vdict! {
            "exact" => exact.is_some(),
            "fixed_fps" => self.recording.fixed_fps().is_some(),
            "secret_typing" => exact.is_some_and(|exact| exact.secret_typing),
        }
    }

    #[func]
    fn describe_inputs_before(&self, step: i32) -> PackedStringArray {
        let inputs = self.recording.inputs_before(step, SHOWN_INPUTS).into_iter();
        inputs
            .map(|(step, event)| GString::from(&format!("{} in step {step}", describe(event))))
            .collect()
    }

    // What is known of the first difference: by how many steps the recorded values came late (`shift`; early is
    // negative), whether the node `was_missing` in the recording or `is_missing` now, and the `draws` that
    // may explain it: their step, and how many were recorded and made.
    #[func]
    fn get_difference(&self) -> VarDictionary {
        let describe = |check: &ValueCheck, got: &[WatchedHistory]| {
            let (step, index) = self.first_difference()?;
            let (recorded, got) = (&self.recording.watched[index], &got[index]);
            let mismatch = self
                .seed_hooks
                .as_ref()
                .and_then(|hooks| hooks.track().mismatch_by(step));
            let draws: PackedInt32Array = mismatch
                .iter()
                .flat_map(|it| [it.step, it.recorded, it.got])
                .collect();
            Some(vdict! {
                "shift" => recorded.shift_of(got, step, check.tolerance).unwrap_or(0),
                "was_missing" => recorded.after(step) == Some(&WatchedValue::Missing),
                "is_missing" => got.after(step) == Some(&WatchedValue::Missing),
                "draws" => &draws,
            })
        };
        self.with_collected(describe).flatten().unwrap_or_default()
    }

    // For each watched path: whether it `had_value` in the recording and `has_value` in this run, whether it
    // `stopped_changing`, and whether it `is_unreached`: its node came in neither run.
    #[func]
    fn get_watched(&self) -> Array<VarDictionary> {
        let describe_all = |check: &ValueCheck, got: &[WatchedHistory]| {
            let paths = self.recording.watched.iter().zip(got).zip(&check.probes);
            let described = paths.map(|((recorded, got), probe)| {
                vdict! {
                    "path" => recorded.path.as_str(),
                    "had_value" => recorded.has_data(),
                    "has_value" => got.has_data(),
                    "stopped_changing" => recorded.changes() && !got.changes(),
                    "is_unreached" => !recorded.is_new() && !recorded.has_data() && !probe.was_ever_found(),
                }
            });
            described.collect()
        };
        self.with_collected(describe_all).unwrap_or_default()
    }

    #[func]
    fn is_exception(&self, message: String) -> bool {
        ScriptError::is_exception(&message)
    }

    // Takes in a script error of the frame that has just ended, and returns whether the recording had it too.
    #[func]
    fn note_error(&mut self, file: String, message: String) -> bool {
        let in_step = |steps_begun| ScriptError::new(steps_begun, &file, &message);
        self.errors.insert(in_step(self.step));
        // A recording may have been saved in the middle of its last frame.
        let is_last = self.step >= self.recording.step_count();
        self.recorded_errors.contains(&in_step(self.step))
            || (is_last && self.recorded_errors.contains(&in_step(self.step - 1)))
    }

    // Whether the recording has a script error that this run has not had.
    #[func]
    fn has_lost_errors(&self) -> bool {
        !self.recorded_errors.is_subset(&self.errors)
    }

    // Writes the recording to `path`, with what this run has given.
    #[func]
    fn save_accepted(&self, path: String) -> String {
        let mut recording = Recording::clone(&self.recording);
        recording.watched = self
            .with_collected(|_, got| got.to_vec())
            .unwrap_or(recording.watched);
        if let Some(exact) = &mut recording.exact {
            exact.errors = self.errors.iter().cloned().collect();
            if let Some(waiter) = &self.waiter {
                exact.scenes.clone_from(&waiter.scenes);
            }
            if let Some(hooks) = &self.seed_hooks {
                exact.random.clone_from(&hooks.track().entries);
            }
        }
        save_problem(
            File::create(path)
                .and_then(|mut file| recording.write_json(&recording.metadata, &mut file)),
        )
    }
}

impl SteadyInputRun {
    /// The step of the first difference, and the index of its watched path.
    pub(super) fn first_difference(&self) -> Option<(i32, usize)> {
        alive(&self.replayer)?.bind().first_difference
    }

    fn with_collected<R>(
        &self,
        work: impl FnOnce(&ValueCheck, &[WatchedHistory]) -> R,
    ) -> Option<R> {
        let replayer = alive(&self.replayer)?.bind();
        let check = replayer.check.as_ref()?;
        Some(work(check, check.collected.as_ref()?))
    }
}

/// Why the accepted values were not saved, or an empty string.
pub(super) fn save_problem(result: io::Result<()>) -> String {
    let problem = result
        .err()
        .map(|cause| format!("its new values could not be saved: {cause}"));
    problem.unwrap_or_default()
}
