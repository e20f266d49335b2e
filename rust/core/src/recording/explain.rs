//! What the runner can say about a replay's first difference.

use super::{RecordedEvent, Recording, WatchedHistory};

/// By how many steps a value may come early or late to be reported as such.
pub const MOST_SHIFT: i32 = 10;
/// For how many steps the shifted values must agree.
pub const SHIFT_PROOF: i32 = 3;

impl WatchedHistory {
    /// By how many steps the replay's values, `got`, are late from `step` on, where they first differ
    /// from these. Early is negative. `None` if they are not the same values.
    pub fn shift_of(&self, got: &Self, step: i32, tolerance: f64) -> Option<i32> {
        let follows = |leader: &Self, follower: &Self, by: i32| {
            let pair = |at: i32| leader.after(at).zip(follower.after(at.saturating_add(by)));
            let mut pairs = (step..step.saturating_add(SHIFT_PROOF))
                .map_while(pair)
                .peekable();
            let is_news = leader.changes_in(step..step.saturating_add(1));
            is_news
                && pairs.peek().is_some()
                && pairs.all(|(first, later)| first.is_near(later, tolerance))
        };
        (1..=MOST_SHIFT).find_map(
            |by| match (follows(self, got, by), follows(got, self, by)) {
                (true, _) => Some(by),
                (_, true) => Some(-by),
                _ => None,
            },
        )
    }
}

impl Recording {
    /// The last `count` inputs up to and including `step`, oldest first, each with its step. A run of
    /// mouse motions, drags or stick movements counts as its last one.
    pub fn inputs_before(&self, step: i32, count: usize) -> Vec<(i32, &RecordedEvent)> {
        let steps = &self.steps[..self.steps.partition_point(|entry| entry.step.get() <= step)];
        let events = steps
            .iter()
            .flat_map(|entry| entry.events.iter().map(|event| (entry.step.get(), event)));
        let mut inputs: Vec<(i32, &RecordedEvent)> = Vec::new();
        for (step, event) in events.rev() {
            let is_skipped = match (event, inputs.last().map(|(_, later)| later)) {
                (RecordedEvent::Key(key), _) => key.echo,
                (RecordedEvent::Motion(_), Some(RecordedEvent::Motion(_)))
                | (RecordedEvent::Drag(..), Some(RecordedEvent::Drag(..)))
                | (RecordedEvent::Axis(_), Some(RecordedEvent::Axis(_))) => true,
                _ => !event.can_press() && !event.is_pointer(),
            };
            if inputs.len() == count {
                break;
            } else if !is_skipped {
                inputs.push((step, event));
            }
        }
        inputs.reverse();
        inputs
    }
}
