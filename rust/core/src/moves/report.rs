//! What has happened to a move, and how a timeline shows it.

use super::{MoveId, MoveList};
use crate::combo::{Combo, StepReport};
use crate::input::Engine;
use crate::recognizer::MoveContext;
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
    /// One of a combo's steps happened, or did not.
    Step(StepReport),
    /// The input of the last seconds has made a combo of its queue, so that was no miss of this one.
    Excused(f64),
}

impl MoveReport {
    /// Draws it on its move's lane.
    pub fn draw(&self, lane: &mut Lane) {
        match self {
            Self::Armed(_) => lane.open(Outcome::Open),
            Self::ArmedAgain(_) => lane.open_another(Outcome::Open),
            Self::Consumed(seconds) => lane.settle(Outcome::Consumed(*seconds)),
            Self::Expired => lane.settle(Outcome::Expired),
            Self::Refused => lane.note(Outcome::Refused),
            Self::LostTo(winner) => lane.settle(Outcome::LostTo(winner.clone())),
            Self::Step(StepReport { index, text, miss }) => lane.note(match miss {
                None => Outcome::Step(text.clone()),
                Some(miss) => Outcome::Fault(format!("step {} ({text}) {miss}", index + 1)),
            }),
            Self::Excused(seconds) => lane.erase_faults(*seconds),
        }
    }
}

impl<E: Engine> MoveList<E> {
    /// Draws what no report tells of, and has the move report its steps and misses from now on.
    pub fn draw(&mut self, id: MoveId, lane: &mut Lane) {
        let member = self.get_mut(id);
        let was_watched = std::mem::replace(&mut member.is_watched, true);
        if !was_watched && let Some(combo) = member.recognizer_mut::<Combo>() {
            combo.forget_attempts();
        }
        let member = self.get(id);
        let is_timed = |hold: &ActionTrigger| hold.is_down() && hold.trigger != Trigger::Press;
        let is_charging = |combo: &Combo| combo.is_charging(self.context());
        let is_held = member.recognizer().is_some_and(is_timed)
            || member.recognizer().is_some_and(is_charging);
        lane.follow(member.buffer.is_armed(), Outcome::Open, Outcome::Cleared);
        lane.follow_hold(is_held && member.is_enabled);
    }

    /// Reports the steps and the misses of the combos that a timeline shows.
    pub(super) fn explain(&mut self, has_time_passed: bool) {
        let is_in_list = self.moves.len() > 1;
        let context = MoveContext {
            history: &self.history,
            is_queue_mirrored: self.settings.is_mirrored,
        };
        let combos: Vec<_> = self
            .moves
            .iter_mut()
            .filter(|member| member.is_watched && member.is_enabled)
            .filter_map(|member| Some((member.id, member.recognizer_mut::<Combo>()?)))
            .collect();
        let durations = combos.iter().map(|(_, combo)| combo.just_performed_in());
        let took = durations.flatten().max();
        for (id, combo) in combos {
            let steps = combo.explain(context, has_time_passed, took.is_some(), is_in_list);
            let excuse = took.map(|took| MoveReport::Excused(took.seconds()));
            for report in steps.into_iter().map(MoveReport::Step).chain(excuse) {
                self.reports.push_back((id, report));
            }
        }
    }
}
