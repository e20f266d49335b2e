//! What has happened to a move, and how a timeline shows it.

use super::{Move, MoveContext};
use crate::combo::{Combo, ComboMiss};
use crate::timeline::{Lane, Outcome};
use crate::trigger::{ActionTrigger, Trigger};

/// Something that has happened to a move, for its signals and the timeline.
#[derive(Clone, Debug, PartialEq)]
pub enum MoveReport {
    /// It now waits, in place of any earlier press. This has its request's detail.
    Armed(u32),
    /// It now waits behind its earlier presses.
    ArmedAgain(u32),
    /// It was taken after waiting for these seconds.
    Consumed(f64),
    /// It ran out of time.
    Expired,
    /// It would wait, but its queue is full.
    Refused,
    /// Its queue took the move of this name, and dropped it.
    LostTo(String),
    /// The combo's step at this index happened.
    Reached(usize),
    /// The combo's step at this index did not.
    Missed(usize, ComboMiss),
    /// The input of the last seconds has made a combo of its queue, so that was no miss of this one.
    Excused(f64),
}

impl Move {
    /// Draws one of its reports.
    pub fn draw(&self, report: &MoveReport, lane: &mut Lane) {
        let texts = self.recognizer().map(Combo::texts).unwrap_or_default();
        let step = |index: &usize| texts.get(*index).cloned().unwrap_or_default();
        match report {
            MoveReport::Armed(_) => lane.open(Outcome::Open),
            MoveReport::ArmedAgain(_) => lane.open_another(Outcome::Open),
            MoveReport::Consumed(seconds) => lane.settle(Outcome::Consumed(*seconds)),
            MoveReport::Expired => lane.settle(Outcome::Expired),
            MoveReport::Refused => lane.note(Outcome::Refused),
            MoveReport::LostTo(winner) => lane.settle(Outcome::LostTo(winner.clone())),
            MoveReport::Reached(index) => lane.note(Outcome::Step(step(index))),
            MoveReport::Missed(index, miss) => {
                let words = format!("step {} ({}) {}", index + 1, step(index), reason(*miss));
                lane.note(Outcome::Fault(words));
            }
            MoveReport::Excused(seconds) => lane.erase_faults(*seconds),
        }
    }

    /// Draws what no report tells of.
    pub(crate) fn draw_state(&self, context: MoveContext, lane: &mut Lane) {
        let is_timed = |one: &ActionTrigger| one.is_down() && one.trigger != Trigger::Press;
        let is_held = self.recognizer().is_some_and(is_timed)
            || (self.recognizer()).is_some_and(|combo: &Combo| combo.is_charging(context));
        lane.follow(self.buffer.is_armed(), Outcome::Open, Outcome::Cleared);
        lane.follow_hold(is_held && self.is_enabled);
    }
}

fn reason(miss: ComboMiss) -> String {
    match miss {
        ComboMiss::Late => "not in time".to_owned(),
        ComboMiss::Skipped => "skipped".to_owned(),
        ComboMiss::Direction(digit) => format!("got {} instead", digit.number()),
        ComboMiss::ShortCharge(seconds) => format!("held only {:.0} ms", seconds * 1000.0),
        ComboMiss::LooseChord => "not pressed together".to_owned(),
    }
}
