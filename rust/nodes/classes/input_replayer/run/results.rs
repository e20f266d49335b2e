//! What the runner asks about a replay's watched values.

use super::SteadyInputRun;
use crate::classes::input_replayer::InputReplayer;
use crate::classes::input_replayer::describe::describe;
use crate::game::alive;
use godot::prelude::*;
use steady_core::recording::{RecordedEvent, Recording, WatchedHistory};

/// How many inputs a report shows.
const SHOWN_INPUTS: usize = 3;

#[godot_api(secondary)]
impl SteadyInputRun {
    // What the diagnosis needs to know of the recording.
    #[func]
    fn get_facts(&self) -> VarDictionary {
        let exact = self.recording.exact.as_ref();
        let is_move = |event: &RecordedEvent| {
            matches!(event, RecordedEvent::Motion(_) | RecordedEvent::Cursor(_))
        };
        // The game may have asked for the position between a move and its event, which came a step later.
        let mut near = self
            .first_difference()
            .into_iter()
            .flat_map(|(step, _)| step - 1..=step.saturating_add(1));
        vdict! {
            "exact" => exact.is_some(),
            "fixed_fps" => self.recording.fixed_fps().is_some(),
            "secret_typing" => exact.is_some_and(|exact| exact.secret_typing),
            "mouse_was_moving" => near.any(|step| self.recording.events(step).iter().any(is_move)),
        }
    }

    #[func]
    fn describe_inputs_before(&self, step: i32) -> PackedStringArray {
        let inputs = self.recording.inputs_before(step, SHOWN_INPUTS).into_iter();
        inputs
            .map(|(step, event)| GString::from(&format!("{} in step {step}", describe(event))))
            .collect()
    }

    // By how many steps the recorded values came late after the first difference. Early is negative, and 0 is neither.
    #[func]
    fn get_shift(&self) -> i32 {
        let shift = self.first_difference().and_then(|(step, index)| {
            self.with_collected(|got| self.recording.watched[index].shift_of(&got[index], step))?
        });
        shift.unwrap_or(0)
    }

    // For each watched path: whether it `had_value` in the recording and `has_value` in this run, and
    // whether it `stopped_changing`.
    #[func]
    fn get_watched(&self) -> Array<VarDictionary> {
        let describe = |(recorded, got): (&WatchedHistory, &WatchedHistory)| {
            vdict! {
                "path" => recorded.path.as_str(),
                "had_value" => recorded.has_data(),
                "has_value" => got.has_data(),
                "stopped_changing" => recorded.changes() && !got.changes(),
            }
        };
        let all = self.with_collected(|got| {
            self.recording
                .watched
                .iter()
                .zip(got)
                .map(describe)
                .collect()
        });
        all.unwrap_or_default()
    }

    // The file's text with this run's values in it.
    #[func]
    fn get_accepted_text(&self) -> String {
        let mut recording = Recording::clone(&self.recording);
        recording.watched = self
            .with_collected(<[WatchedHistory]>::to_vec)
            .unwrap_or(recording.watched);
        if let (Some(exact), Some(waiter)) = (&mut recording.exact, &self.waiter) {
            exact.scenes.clone_from(&waiter.scenes);
        }
        recording.to_json()
    }
}

impl SteadyInputRun {
    /// The step of the first difference, and the index of its watched path.
    pub(super) fn first_difference(&self) -> Option<(i32, usize)> {
        alive::<InputReplayer>(&self.replayer)?
            .bind()
            .first_difference
    }

    fn with_collected<R>(&self, work: impl FnOnce(&[WatchedHistory]) -> R) -> Option<R> {
        let replayer = alive(&self.replayer)?.bind();
        Some(work(replayer.check.as_ref()?.collected.as_ref()?))
    }
}
