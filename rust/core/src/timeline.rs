//! What became of each press and finger, for drawing.

use crate::touch::Reason;
use std::collections::VecDeque;

/// Ignored events of one kind that are closer than this, in seconds, are one mark.
const MERGE_GAP: f64 = 0.25;
/// More than can be told apart on a screen. It bounds a lane whose clock stands still.
const MOST_MARKS: usize = 256;

/// What a mark stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// A window that is still open.
    Open,
    /// It was used after this many seconds.
    Consumed(f64),
    /// It ran out.
    Expired,
    /// A new press restarted it.
    Replaced,
    /// It was closed without being used.
    Cleared,
    /// Grace time ended without a jump, which is no fault.
    Unused,
    /// The press never reached the node.
    Swallowed,
    /// A finger that was followed.
    Followed,
    /// A finger that was not.
    Ignored(Reason),
    /// A tick had a press of this action.
    Ticked(String),
}

/// A moment or a span on a lane.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// When it began.
    pub start: f64,
    /// When it ended, if it has.
    pub end: Option<f64>,
    /// What it stands for.
    pub outcome: Outcome,
}

/// One node's marks, oldest first. At most one has yet to end.
#[derive(Clone, Debug, Default)]
pub struct Lane {
    marks: VecDeque<Mark>,
}

impl Lane {
    /// The marks.
    pub fn marks(&self) -> impl DoubleEndedIterator<Item = &Mark> {
        self.marks.iter()
    }

    /// Whether a span has yet to end.
    pub fn is_open(&self) -> bool {
        self.marks.iter().any(|mark| mark.end.is_none())
    }

    /// Begins a span, which replaces an open one.
    pub fn open(&mut self, now: f64, outcome: Outcome) {
        self.close(now, Outcome::Replaced);
        self.push(Mark {
            start: now,
            end: None,
            outcome,
        });
    }

    /// Ends the open span, and says whether there was one.
    pub fn close(&mut self, now: f64, outcome: Outcome) -> bool {
        let open = self.marks.iter_mut().find(|mark| mark.end.is_none());
        open.map(|mark| (mark.end, mark.outcome) = (Some(now), outcome))
            .is_some()
    }

    /// Ends the open span, or adds a moment if there is none.
    pub fn settle(&mut self, now: f64, outcome: Outcome) {
        if !self.close(now, outcome.clone()) {
            self.note(now, outcome);
        }
    }

    /// Adds a moment. The events of an ignored finger grow into one span.
    pub fn note(&mut self, now: f64, outcome: Outcome) {
        let merges = matches!(outcome, Outcome::Ignored(_));
        let last = self
            .marks
            .iter_mut()
            .rfind(|mark| merges && mark.outcome == outcome);
        match last
            .and_then(|mark| mark.end.as_mut())
            .filter(|end| now - **end < MERGE_GAP)
        {
            Some(end) => *end = now,
            None => self.push(Mark {
                start: now,
                end: Some(now),
                outcome,
            }),
        }
    }

    /// Drops the marks that ended before `time`.
    pub fn forget_before(&mut self, time: f64) {
        self.marks
            .retain(|mark| mark.end.is_none_or(|end| end >= time));
    }

    fn push(&mut self, mark: Mark) {
        if self.marks.len() == MOST_MARKS {
            self.marks.remove(usize::from(self.marks[0].end.is_none()));
        }
        self.marks.push_back(mark);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spans(lane: &Lane) -> Vec<(f64, Option<f64>, Outcome)> {
        lane.marks()
            .map(|mark| (mark.start, mark.end, mark.outcome.clone()))
            .collect()
    }

    #[test]
    fn each_window_ends_once() {
        let mut lane = Lane::default();
        lane.open(0.0, Outcome::Open);
        lane.open(1.0, Outcome::Open);
        lane.settle(2.0, Outcome::Expired);
        lane.settle(3.0, Outcome::Consumed(0.0));
        assert!(!lane.close(4.0, Outcome::Cleared));
        let wanted = [
            (0.0, Some(1.0), Outcome::Replaced),
            (1.0, Some(2.0), Outcome::Expired),
            (3.0, Some(3.0), Outcome::Consumed(0.0)),
        ];
        assert_eq!(spans(&lane), wanted);
    }

    #[test]
    fn only_an_ignored_fingers_events_merge() {
        let mut lane = Lane::default();
        for now in [0.0, 0.125, 1.0] {
            lane.note(now, Outcome::Ignored(Reason::Margin));
            lane.note(now, Outcome::Swallowed);
        }
        assert_eq!(lane.marks().count(), 5);
        assert_eq!(
            spans(&lane)[0],
            (0.0, Some(0.125), Outcome::Ignored(Reason::Margin))
        );
    }

    #[test]
    fn an_open_span_outlasts_forgetting_and_crowding() {
        let mut lane = Lane::default();
        lane.open(0.0, Outcome::Followed);
        (0..1000).for_each(|_| lane.note(1.0, Outcome::Swallowed));
        assert_eq!(lane.marks().count(), MOST_MARKS);
        lane.forget_before(2.0);
        assert_eq!(spans(&lane), [(0.0, None, Outcome::Followed)]);
    }
}
