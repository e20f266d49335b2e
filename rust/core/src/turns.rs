//! An `InputDirection`'s recognizer: each change to a new direction is a move.

mod chord;
#[cfg(test)]
mod tests;
mod trail;

use crate::bytes::BadState;
use crate::cause::{Cause, MoveRequest};
use crate::direction::{Digit, DirectionSetup, TurnKind, Ways};
use crate::flicks::Flicks;
use crate::history::{History, Interest};
use crate::recognizer::{MoveContext, Recognizer};
use crate::state_codec::{StateReader, StateWriter};
use crate::trigger::{RepeatRate, RepeatTimer};
use chord::Chord;
use trail::Trail;

/// Makes a request of each turn, and of each repeat of a direction that stays held.
#[derive(Clone, Debug, Default)]
pub struct TurnRecognizer {
    /// Which actions make the directions, and how.
    pub directions: DirectionSetup,
    /// How a held direction repeats, if it does.
    pub repeat: Option<RepeatRate>,
    /// With diagonals, two keys that change within this time are one change.
    pub chord_time: Flicks,
    /// For how long it remembers a direction that has been let go.
    pub memory: Flicks,
    /// The serial of the first entry of the history that it has not looked at.
    unseen: u64,
    chord: Chord,
    trail: Trail,
    /// The latest turn, while its direction is held.
    held: Option<Change>,
    timer: RepeatTimer,
}

/// A change to a direction that is not neutral.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Change {
    digit: Digit,
    cause: Cause,
}

impl Change {
    /// A repeat claims the turn that began its hold, and so takes the place of an earlier repeat.
    fn request(self, cause: Cause) -> MoveRequest {
        MoveRequest {
            claims_presses: true,
            detail: self.digit.number().into(),
            ..MoveRequest::new(self.cause, cause)
        }
    }

    fn save(change: Option<Self>, writer: &mut StateWriter) {
        writer.number(change.map_or(0, |change| change.digit.number().into()));
        if let Some(change) = change {
            writer.cause(change.cause);
        }
    }

    fn load(reader: &mut StateReader) -> Result<Option<Self>, BadState> {
        let Some(digit) = Digit::new(reader.number()?) else {
            return Ok(None);
        };
        let cause = reader.cause()?;
        Ok(Some(Self { digit, cause }))
    }
}

/// The direction of a request's detail.
pub fn direction_of(detail: u32) -> Digit {
    let number = u8::try_from(detail).ok();
    number.and_then(Digit::new).unwrap_or_default()
}

impl TurnRecognizer {
    /// How long the direction that is held `now` has been held, in the player's time. It is zero for one
    /// whose events never reached the node.
    pub fn held_time(&self, now: Digit) -> Flicks {
        if now == self.trail.present() {
            self.trail.held_time()
        } else {
            Flicks::ZERO
        }
    }

    /// The direction that was held that long `ago`, or as long ago as it remembers.
    pub fn past_direction(&self, ago: Flicks, now: Digit) -> Digit {
        self.trail.ended_since(ago).unwrap_or(now)
    }

    /// Makes a turn of a direction that is held.
    fn turn(&mut self, change: Change, cause: Cause, requests: &mut Vec<MoveRequest>) {
        self.held = Some(change);
        self.timer = RepeatTimer::default();
        requests.push(change.request(cause));
    }

    fn waits_for_second_key(&self, history: &History) -> bool {
        self.directions.ways == Ways::Eight
            && self.chord_time > Flicks::ZERO
            && !history.compass().is_stick()
    }
}

impl Recognizer for TurnRecognizer {
    fn interest(&self) -> Interest {
        Interest {
            needed: self.directions.actions().cloned().collect(),
            directions: Some(self.directions.clone()),
            ..Interest::default()
        }
    }

    fn signature(&self) -> String {
        "direction".to_owned()
    }

    fn boxed(&self) -> Box<dyn Recognizer> {
        Box::new(self.clone())
    }

    fn after_frame(&mut self, context: MoveContext, requests: &mut Vec<MoveRequest>) {
        let history = context.history;
        let unseen = &history.entries()[history.index_from(self.unseen)..];
        self.unseen = history.next_serial();
        for (edge, entry) in (0..).zip(unseen) {
            // What lay between two changes of one frame matters only to a motion.
            let Some((digit, kind)) = entry
                .turn()
                .filter(|turn| matches!(turn.kind, TurnKind::Entered | TurnKind::Found))
                .and_then(|turn| Some((turn.digits.only()?, turn.kind)))
            else {
                continue;
            };
            // The turns of one tick have one moment.
            let cause = Cause {
                edge,
                ..entry.cause
            };
            let before = self.trail.present();
            self.trail.enter(digit);
            self.held = None;

            let change = (kind == TurnKind::Entered && digit != Digit::NEUTRAL)
                .then_some(Change { digit, cause });
            let tap = self.chord.follow(before, change);
            requests.extend(tap.map(|tap| tap.request(tap.cause)));
            if (self.chord.is_complete() || !self.waits_for_second_key(history))
                && let Some(change) = self.chord.take()
            {
                self.turn(change, cause, requests);
            }
        }
        self.chord.note_overridden_keys(history.compass());
        if self.is_due()
            && let Some(change) = self.chord.take()
        {
            self.turn(change, change.cause, requests);
        }
    }

    fn after_time(
        &mut self,
        context: MoveContext,
        elapsed: Flicks,
        cause: Cause,
        requests: &mut Vec<MoveRequest>,
    ) {
        self.after_frame(context, requests);
        self.trail.advance(elapsed);
        self.chord.advance(elapsed);
        if let (Some(held), Some(rate)) = (self.held, self.repeat)
            && self.timer.advance(elapsed, rate)
        {
            requests.push(MoveRequest {
                is_repeat: true,
                ..held.request(cause)
            });
        }
    }

    fn is_due(&self) -> bool {
        self.chord.has_waited(self.chord_time)
    }

    fn follow_buffer_clock(&mut self, elapsed: Flicks) {
        self.trail.follow_buffer_clock(elapsed, self.memory);
    }

    fn clear(&mut self, history: &History) {
        self.unseen = history.next_serial();
        self.held = None;
        self.chord.take();
        self.trail.enter(history.direction());
    }

    fn is_timing(&self, _: &History) -> bool {
        self.has_state()
    }

    fn follow_new_history(&mut self, history: &History) {
        if history.direction() != self.trail.present() {
            self.trail = Trail::holding(history.direction());
        }
        self.clear(history);
    }

    fn keeps_waiting(&self, request: &MoveRequest, history: &History) -> bool {
        self.held
            .is_some_and(|held| held.digit == history.direction() && held.cause == request.press)
    }

    fn has_state(&self) -> bool {
        !self.trail.is_empty()
    }

    fn save(&self, history: &History, writer: &mut StateWriter) {
        writer.count(history.index_from(self.unseen));
        self.chord.save(writer);
        self.trail.save(writer);
        Change::save(self.held, writer);
        if self.held.is_some() {
            self.timer.save(writer);
        }
    }

    fn load(&mut self, reader: &mut StateReader) -> Result<(), BadState> {
        self.unseen = reader.number()?;
        self.chord = Chord::load(reader)?;
        self.trail = Trail::load(reader)?;
        self.held = Change::load(reader)?;
        if self.held.is_some() {
            self.timer = RepeatTimer::load(reader)?;
        }
        Ok(())
    }
}
