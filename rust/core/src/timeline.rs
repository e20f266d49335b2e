//! What became of each press and finger, for drawing.

mod labels;

pub use labels::LabelPiece;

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
    /// A jump in the air, which needs no grace time.
    AirJump,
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
    /// An action or a charge that was held.
    Held,
    /// Its queue took the move of this name instead.
    LostTo(String),
    /// Its queue had no room for it.
    Refused,
    /// A combo's step, as it is written, happened.
    Step(String),
    /// Something went wrong, in these words.
    Fault(String),
}

impl Outcome {
    /// The words on its mark.
    pub fn label(&self) -> String {
        let words = match self {
            Self::Consumed(seconds) => return format!("consumed after {:.0} ms", seconds * 1000.0),
            Self::LostTo(winner) => return format!("lost to {winner}"),
            Self::Ticked(words) | Self::Fault(words) | Self::Step(words) => words,
            Self::AirJump => "air jump",
            Self::Held => "held",
            Self::Refused => "queue full",
            Self::Open => "buffered",
            Self::Expired => "expired",
            Self::Replaced => "pressed again",
            Self::Cleared => "cleared",
            Self::Unused => "not needed",
            Self::Swallowed | Self::Ignored(Reason::Ui) => "swallowed by the UI",
            Self::Followed => "followed",
            Self::Ignored(Reason::Margin) => "ignored in the margin",
            Self::Ignored(Reason::Waiting) => "waiting",
            Self::Ignored(Reason::Distance) => "too far",
            Self::Ignored(Reason::Released) => "released",
        };
        words.to_owned()
    }

    /// Fewer words, for a mark that has no room for its label.
    pub fn short_label(&self) -> String {
        match self {
            Self::Consumed(seconds) => format!("{:.0} ms", seconds * 1000.0),
            Self::AirJump => "air".to_owned(),
            Self::Replaced => "again".to_owned(),
            Self::LostTo(_) => "lost".to_owned(),
            Self::Refused => "full".to_owned(),
            Self::Fault(words) => words.split(" (").next().unwrap_or_default().to_owned(),
            Self::Unused => "unused".to_owned(),
            Self::Swallowed | Self::Ignored(Reason::Ui) => "UI".to_owned(),
            Self::Ignored(Reason::Margin) => "margin".to_owned(),
            _ => self.label(),
        }
    }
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

impl Mark {
    /// Whether it is a window or a finger that has yet to end. A hold goes on beside those.
    fn is_open(&self) -> bool {
        self.end.is_none() && self.outcome != Outcome::Held
    }
}

/// One node's marks, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Lane {
    marks: VecDeque<Mark>,
    now: f64,
    /// The serial of the last missed press, once the lane has been looked at.
    missed: Option<u64>,
}

impl Lane {
    /// An empty lane whose clock shows `now`.
    pub fn starting_at(now: f64) -> Self {
        Self {
            now,
            ..Self::default()
        }
    }

    /// The marks, oldest first.
    pub fn marks(&self) -> impl DoubleEndedIterator<Item = &Mark> {
        self.marks.iter()
    }

    /// When something last happened that a viewer would look for, then when a move last lost to
    /// another, and then when a step last happened. The lanes with the highest are shown.
    fn relevance(&self) -> [f64; 3] {
        let mut latest = [f64::NEG_INFINITY; 3];
        for mark in &self.marks {
            let class = match mark.outcome {
                Outcome::Step(_) | Outcome::Held => 2,
                Outcome::LostTo(_) => 1,
                _ => 0,
            };
            latest[class] = latest[class].max(mark.start);
        }
        latest
    }

    /// Whether a span has yet to end.
    pub fn is_open(&self) -> bool {
        self.marks.iter().any(Mark::is_open)
    }

    /// Begins a span, which replaces an open one.
    pub fn open(&mut self, outcome: Outcome) {
        self.close(Outcome::Replaced);
        self.open_another(outcome);
    }

    /// Begins a span beside those that are open.
    pub fn open_another(&mut self, outcome: Outcome) {
        self.push(Mark {
            start: self.now,
            end: None,
            outcome,
        });
    }

    /// Ends the oldest open span, and says whether there was one.
    pub fn close(&mut self, outcome: Outcome) -> bool {
        let Some(mark) = self.marks.iter_mut().find(|mark| mark.is_open()) else {
            return false;
        };
        mark.end = Some(self.now);
        mark.outcome = outcome;
        true
    }

    /// Ends the open span, or adds a moment if there is none.
    pub fn settle(&mut self, outcome: Outcome) {
        if !self.close(outcome.clone()) {
            self.note(outcome);
        }
    }

    /// Adds a moment. The events of an ignored finger grow into one span.
    pub fn note(&mut self, outcome: Outcome) {
        let merges = matches!(outcome, Outcome::Ignored(_));
        let last = self
            .marks
            .iter_mut()
            .rfind(|mark| merges && mark.outcome == outcome);
        match last
            .and_then(|mark| mark.end.as_mut())
            .filter(|end| self.now - **end < MERGE_GAP)
        {
            Some(end) => *end = self.now,
            None => self.push(Mark {
                start: self.now,
                end: Some(self.now),
                outcome,
            }),
        }
    }

    /// Adds a moment for a press that was missed since the last call.
    pub fn note_missed(&mut self, serial: Option<u64>, outcome: Outcome) {
        let serial = serial.unwrap_or(0);
        if self.missed.is_some_and(|last| serial > last) {
            self.note(outcome);
        }
        self.missed = Some(serial.max(self.missed.unwrap_or(0)));
    }

    /// Begins or ends a span that no event has told of.
    pub fn follow(&mut self, is_open: bool, opening: Outcome, ending: Outcome) {
        if !is_open {
            while self.close(ending.clone()) {}
        } else if !self.is_open() {
            self.open(opening);
        }
    }

    /// Begins or ends a hold.
    pub fn follow_hold(&mut self, is_held: bool) {
        let is_going_on = |mark: &&mut Mark| mark.end.is_none() && mark.outcome == Outcome::Held;
        match self.marks.iter_mut().find(is_going_on) {
            Some(mark) if !is_held => mark.end = Some(self.now),
            None if is_held => self.open_another(Outcome::Held),
            _ => {}
        }
    }

    /// Removes the faults of the last `seconds`, which have turned out to be none.
    pub fn erase_faults(&mut self, seconds: f64) {
        let since = self.now - seconds - 1e-6;
        self.marks
            .retain(|mark| mark.start < since || !matches!(mark.outcome, Outcome::Fault(_)));
    }

    /// Sets the clock, and drops the marks that ended over `seconds` before.
    pub fn set_time(&mut self, now: f64, seconds: f64) {
        self.now = now;
        let time = now - seconds;
        self.marks
            .retain(|mark| mark.end.is_none_or(|end| end >= time));
    }

    fn push(&mut self, mark: Mark) {
        if self.marks.len() == MOST_MARKS {
            let ended = self.marks.iter().position(|mark| mark.end.is_some());
            self.marks.remove(ended.unwrap_or(0));
        }
        self.marks.push_back(mark);
    }
}

/// The indices of the lanes to show, in order, if there is room for `most`.
///
/// Among more lanes than that, a long move list would fill the room with combos that have only seen one
/// of their steps. So those give way to the moves that were taken and to the near misses.
pub fn lanes_to_show(lanes: &[&Lane], most: usize) -> Vec<usize> {
    let relevance: Vec<_> = lanes.iter().map(|lane| lane.relevance()).collect();
    let mut chosen: Vec<_> = (0..lanes.len()).collect();
    let matters = |index: &usize| relevance[*index][..2].iter().any(|time| time.is_finite());
    if chosen.len() > most && chosen.iter().any(matters) {
        chosen.retain(matters);
    }
    chosen.sort_by(|left, right| {
        relevance[*right]
            .partial_cmp(&relevance[*left])
            .unwrap_or(std::cmp::Ordering::Equal)
    });
    chosen.truncate(most);
    chosen.sort_unstable();
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(lane: &mut Lane, now: f64) -> &mut Lane {
        lane.set_time(now, f64::INFINITY);
        lane
    }

    fn spans(lane: &Lane) -> Vec<(f64, Option<f64>, Outcome)> {
        lane.marks()
            .map(|mark| (mark.start, mark.end, mark.outcome.clone()))
            .collect()
    }

    #[test]
    fn each_window_ends_once() {
        let mut lane = Lane::default();
        at(&mut lane, 0.0).open(Outcome::Open);
        at(&mut lane, 1.0).open(Outcome::Open);
        at(&mut lane, 2.0).settle(Outcome::Expired);
        at(&mut lane, 3.0).settle(Outcome::Consumed(0.0));
        assert!(!at(&mut lane, 4.0).close(Outcome::Cleared));
        let wanted = [
            (0.0, Some(1.0), Outcome::Replaced),
            (1.0, Some(2.0), Outcome::Expired),
            (3.0, Some(3.0), Outcome::Consumed(0.0)),
        ];
        assert_eq!(spans(&lane), wanted);
    }

    #[test]
    fn taken_moves_and_misses_are_shown_before_steps() {
        let mut lanes = vec![Lane::default(); 12];
        for lane in &mut lanes {
            at(lane, 2.0).note(Outcome::Step("2".to_owned()));
        }
        let shown = |lanes: &[Lane], most| lanes_to_show(&lanes.iter().collect::<Vec<_>>(), most);
        assert_eq!(shown(&lanes, 3), [0, 1, 2]);
        at(&mut lanes[11], 1.0).note(Outcome::Consumed(0.0));
        at(&mut lanes[9], 1.0).note(Outcome::Fault(String::new()));
        at(&mut lanes[4], 1.5).note(Outcome::LostTo(String::new()));
        assert_eq!(
            (shown(&lanes, 8), shown(&lanes, 2)),
            (vec![4, 9, 11], vec![9, 11])
        );
        assert_eq!(shown(&lanes, 12).len(), 12);
    }

    #[test]
    fn only_an_ignored_fingers_events_merge() {
        let mut lane = Lane::default();
        for now in [0.0, 0.125, 1.0] {
            at(&mut lane, now).note(Outcome::Ignored(Reason::Margin));
            at(&mut lane, now).note(Outcome::Swallowed);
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
        at(&mut lane, 0.0).open(Outcome::Followed);
        for _ in 0..1000 {
            at(&mut lane, 1.0).note(Outcome::Swallowed);
        }
        assert_eq!(lane.marks().count(), MOST_MARKS);
        lane.set_time(3.0, 1.0);
        assert_eq!(spans(&lane), [(0.0, None, Outcome::Followed)]);
    }
}
