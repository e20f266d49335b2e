//! What has happened to a move, and how a timeline shows it.

use super::Move;
use crate::combo::Failure;
use crate::timeline::{Lane, Outcome};
use crate::trigger::Trigger;

/// Something that has happened to a move, for its signals and the timeline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Report {
    /// It now waits.
    Armed,
    /// It was taken.
    Consumed,
    /// It ran out of time.
    Expired,
    /// It would wait, but its queue is full.
    Refused,
    /// Its queue took the move of this rank, and dropped it.
    LostTo(usize),
    /// The combo's step at this index happened.
    Reached(usize),
    /// The combo's step at this index did not.
    Failed(usize, Failure),
}

impl Move {
    /// Draws one of its reports. It takes its `steps` as they are written, and the name of the `winner`
    /// that it lost to.
    pub fn draw(&self, report: Report, steps: &[String], winner: &str, lane: &mut Lane) {
        let step = |index: usize| steps.get(index).cloned().unwrap_or_default();
        match report {
            Report::Armed if self.buffer.keeps_repeats => lane.open_another(Outcome::Open),
            Report::Armed => lane.open(Outcome::Open),
            Report::Consumed => lane.settle(Outcome::Consumed(self.buffer.last_wait())),
            Report::Expired => lane.settle(Outcome::Expired),
            Report::Refused => lane.note(Outcome::Refused),
            Report::LostTo(_) => lane.settle(Outcome::LostTo(winner.to_owned())),
            Report::Reached(index) => lane.note(Outcome::Step(step(index))),
            Report::Failed(index, failure) => {
                let words = format!("step {} ({}) {}", index + 1, step(index), reason(failure));
                lane.note(Outcome::Fault(words));
            }
        }
    }

    /// Draws what no report tells of, and has a combo report its steps from now on.
    pub fn look(&mut self, lane: &mut Lane) {
        self.set_watched(true);
        lane.follow(self.buffer.is_armed(), Outcome::Open, Outcome::Cleared);
        lane.follow_hold(match self.hold() {
            Some(hold) => hold.is_down() && hold.trigger != Trigger::Press,
            None => self.matcher().is_some_and(|matcher| matcher.is_charging()),
        });
    }
}

fn reason(failure: Failure) -> String {
    match failure {
        Failure::Late => "not in time".to_owned(),
        Failure::Skipped => "skipped".to_owned(),
        Failure::Direction(digit) => format!("got {} instead", digit.number()),
        Failure::ShortCharge(seconds) => format!("held only {:.0} ms", seconds * 1000.0),
        Failure::LooseChord => "not pressed together".to_owned(),
    }
}
