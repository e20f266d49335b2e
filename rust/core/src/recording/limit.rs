//! The size limit of a file, and cutting a recording down to it.

use super::file::compact;
use super::{Count, Metadata, RecordedEvent, Recording, TickRun, WatchedValue};
use serde::Serialize;

/// The size of the largest file: 64 MiB.
pub const MOST_BYTES: u64 = 64 << 20;

/// The indentation, comma and line break of a step's line. Other lines have more.
const LINE_OVERHEAD: u64 = 6;

/// At least how many bytes `item` takes as a line of the file.
pub(super) fn line_bytes(item: &impl Serialize) -> u64 {
    compact(item).len() as u64 + LINE_OVERHEAD
}

/// About how many bytes `event` adds to the file.
pub(super) fn event_bytes(event: &RecordedEvent, begins_step: bool) -> u64 {
    let line = r#"{"step":1000,"events":[]}"#.len() as u64 + LINE_OVERHEAD;
    compact(event).len() as u64 + if begins_step { line } else { 1 }
}

/// How many bytes a change of a watched value adds to the file.
pub(super) fn value_bytes(step: i32, value: &WatchedValue) -> u64 {
    line_bytes(&(step, value)) + 4
}

impl Recording {
    /// The file's text, and how many steps that has. If all the steps would take more than `limit`
    /// bytes, the last ones are left out. The text is over the limit only if it is so without any step.
    pub fn to_json_within(&self, metadata: &Metadata, limit: u64) -> (String, i32) {
        let whole = self.to_json_with(metadata);
        let Some(excess @ 1..) = (whole.len() as u64).checked_sub(limit) else {
            return (whole, self.step_count());
        };
        let mut lines = self.line_sizes();
        lines.sort_unstable();
        let mut saved = 0;
        let first_left_out = lines.into_iter().rev().find(|(_, bytes)| {
            saved += bytes;
            saved >= excess
        });
        let step_count = first_left_out.map_or(0, |(step, _)| step);
        (self.cut_at(step_count).to_json_with(metadata), step_count)
    }

    /// The step and the size of each line that belongs to a step.
    fn line_sizes(&self) -> Vec<(i32, u64)> {
        let mut lines = Vec::from_iter(
            self.steps
                .iter()
                .map(|step| (step.step.get(), line_bytes(step))),
        );
        for (step, value) in self.watched.iter().flat_map(|watched| &watched.values) {
            lines.push((step.get(), value_bytes(step.get(), value)));
        }
        for runs in &self.ticks {
            lines.extend(self.steps_of(runs).zip(runs.iter().map(line_bytes)));
        }
        lines
    }

    /// The step in which each run begins. A file does not say, so this spreads the ticks evenly.
    fn steps_of(&self, runs: &[TickRun]) -> impl Iterator<Item = i32> {
        let length = |run: &TickRun| i128::from(run.0.get());
        let (total, step_count): (i128, _) =
            (runs.iter().map(length).sum(), i128::from(self.step_count()));
        runs.iter().scan(0, move |before, run| {
            let step = *before * step_count / total;
            *before += length(run);
            Some(step as i32)
        })
    }

    /// Its first `step_count` steps.
    fn cut_at(&self, step_count: i32) -> Self {
        let (mut cut, end) = (self.clone(), Count::nearest(step_count));
        cut.step_count = end;
        cut.steps.retain(|step| step.step < end);
        cut.schedule.cut_at(step_count);
        for runs in &mut cut.ticks {
            let kept = self
                .steps_of(runs)
                .take_while(|step| *step < step_count)
                .count();
            runs.truncate(kept);
        }
        cut.watched.retain_mut(|watched| {
            let was_new = watched.is_new();
            watched.values.retain(|(step, _)| *step < end);
            watched.end = watched.end.min(end);
            was_new || !watched.is_new()
        });
        if let Some(exact) = &mut cut.exact {
            exact.scenes.retain(|arrival| arrival.step <= end);
        }
        cut
    }
}
