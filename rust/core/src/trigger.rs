//! Telling a press, a release, a tap and a hold of one action apart.

use crate::action::Edge;
use crate::bytes::BadState;
use crate::cause::{ActionName, Cause, MoveRequest};
use crate::flicks::Flicks;
use crate::history::{History, Interest, PressUse};
use crate::recognizer::{MoveContext, Recognizer};
use crate::state_codec::{StateReader, StateWriter};

/// What arms a buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trigger {
    /// The action going down.
    #[default]
    Press,
    /// The action going up.
    Release,
    /// A release before the hold time.
    Tap,
    /// The hold reaching the hold time.
    Hold,
    /// The action going down, the hold reaching the hold time, and then each repeat time.
    Repeat,
}

/// When something that is held repeats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RepeatRate {
    /// The time from the press to the first repeat.
    pub hold_time: Flicks,
    /// The time between the later ones.
    pub repeat_time: Flicks,
}

impl Default for RepeatRate {
    fn default() -> Self {
        Self {
            hold_time: Flicks::from_seconds(0.25),
            repeat_time: Flicks::from_seconds(0.05),
        }
    }
}

/// Times the repeats of one hold. Each wait is a whole number of steps, so the repeats are evenly spaced.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct RepeatTimer {
    waited: Flicks,
    has_repeated: bool,
}

impl RepeatTimer {
    /// Says whether a repeat is due.
    pub fn advance(&mut self, elapsed: Flicks, rate: RepeatRate) -> bool {
        self.waited += elapsed;
        let wait = if self.has_repeated {
            rate.repeat_time
        } else {
            rate.hold_time
        };
        let is_due = !self.waited.is_within(wait);
        if is_due {
            self.waited = Flicks::ZERO;
            self.has_repeated = true;
        }
        is_due
    }

    pub fn save(self, writer: &mut StateWriter) {
        writer.time(self.waited);
        writer.flags([self.has_repeated]);
    }

    pub fn load(reader: &mut StateReader) -> Result<Self, BadState> {
        let (waited, [has_repeated]) = (reader.time()?, reader.flags()?);
        Ok(Self {
            waited,
            has_repeated,
        })
    }
}

/// An `InputBuffer`'s recognizer. It follows one action from its press to its release.
#[derive(Clone, Debug, PartialEq)]
pub struct ActionTrigger {
    /// Without one, only a script arms the buffer.
    pub action: Option<ActionName>,
    /// What arms the buffer.
    pub trigger: Trigger,
    /// How long a press must last to be a hold.
    pub hold_time: Flicks,
    /// The time between the repeats that follow the first.
    pub repeat_time: Flicks,
    /// Whether a press was heard and has not ended.
    is_down: bool,
    /// That press, while it may still arm the buffer.
    press: Option<Cause>,
    /// Whether another move has been taken with that press.
    is_taken: bool,
    /// Whether the press has lasted for the hold time.
    is_long: bool,
    held_time: Flicks,
    timer: RepeatTimer,
}

impl Default for ActionTrigger {
    fn default() -> Self {
        Self {
            action: None,
            trigger: Trigger::Press,
            hold_time: RepeatRate::default().hold_time,
            repeat_time: RepeatRate::default().repeat_time,
            is_down: false,
            press: None,
            is_taken: false,
            is_long: false,
            held_time: Flicks::ZERO,
            timer: RepeatTimer::default(),
        }
    }
}

impl ActionTrigger {
    /// Whether a hold is being timed.
    pub fn is_down(&self) -> bool {
        self.is_down
    }

    /// Seconds of the current hold or, after it, of the last one.
    pub fn held_time(&self) -> f64 {
        self.held_time.seconds()
    }

    /// A second key continues the hold, so that it spoils no charge.
    fn press(&mut self, cause: Cause) -> Option<MoveRequest> {
        let begins = self.press.is_none();
        if begins {
            self.is_down = true;
            self.press = Some(cause);
            self.is_taken = false;
            self.held_time = Flicks::ZERO;
            self.timer = RepeatTimer::default();
            self.is_long = self.held_time.reaches(self.hold_time);
        }
        let arms = match self.trigger {
            Trigger::Press | Trigger::Repeat => true,
            Trigger::Hold => begins && self.is_long,
            Trigger::Release | Trigger::Tap => false,
        };
        arms.then(|| MoveRequest::new(cause, cause))
    }

    /// A short press is one move. A long one may be a jab, and then a charge as well.
    fn release(&mut self, cause: Cause) -> Option<MoveRequest> {
        self.is_down = false;
        let press = self.press.take()?;
        let arms = match (self.trigger, self.is_long) {
            (Trigger::Release, true) => true,
            (Trigger::Release | Trigger::Tap, false) => !self.is_taken,
            _ => false,
        };
        arms.then(|| MoveRequest {
            claims_presses: !self.is_long,
            ..MoveRequest::new(press, cause)
        })
    }

    /// The hold has ended, but the player has not let go.
    fn lose(&mut self) {
        self.is_down = false;
        self.press = None;
    }

    fn advance(&mut self, elapsed: Flicks, cause: Cause) -> Option<MoveRequest> {
        if !self.is_down {
            return None;
        }
        self.held_time += elapsed;
        let becomes_long = !self.is_long && self.held_time.reaches(self.hold_time);
        self.is_long |= becomes_long;
        let (hold_time, repeat_time) = (self.hold_time, self.repeat_time);
        let arms = match self.trigger {
            Trigger::Hold => becomes_long,
            Trigger::Repeat => self.timer.advance(
                elapsed,
                RepeatRate {
                    hold_time,
                    repeat_time,
                },
            ),
            _ => false,
        };
        Some(MoveRequest {
            is_repeat: self.trigger == Trigger::Repeat,
            ..MoveRequest::new(self.press.filter(|_| arms)?, cause)
        })
    }
}

impl Recognizer for ActionTrigger {
    fn interest(&self) -> Interest {
        let actions = self.action.iter().cloned();
        let is_plain_press = matches!(self.trigger, Trigger::Press | Trigger::Repeat);
        Interest {
            plain_moves: actions.clone().filter(|_| is_plain_press).collect(),
            needed: actions.clone().collect(),
            actions: actions.map(|action| (action, Flicks::ZERO)).collect(),
            ..Interest::default()
        }
    }

    fn signature(&self) -> String {
        "buffer".to_owned()
    }

    fn boxed(&self) -> Box<dyn Recognizer> {
        Box::new(self.clone())
    }

    fn take_edge(&mut self, action: &ActionName, edge: Edge, cause: Cause) -> Option<MoveRequest> {
        match edge {
            _ if self.action.as_ref() != Some(action) => {}
            Edge::Press(_) => return self.press(cause),
            Edge::Release => return self.release(cause),
            Edge::Lost => self.lose(),
            Edge::Restore | Edge::Move => {}
        }
        None
    }

    fn after_time(
        &mut self,
        _: MoveContext,
        elapsed: Flicks,
        cause: Cause,
        requests: &mut Vec<MoveRequest>,
    ) {
        requests.extend(self.advance(elapsed, cause));
    }

    fn clear(&mut self, _: &History) {
        self.press = None;
    }

    fn is_timing(&self, _: &History) -> bool {
        self.is_down
    }

    fn follow_new_history(&mut self, history: &History) {
        if !self.action.iter().any(|action| history.is_held(action)) {
            self.lose();
        }
    }

    fn keeps_waiting(&self, request: &MoveRequest, _: &History) -> bool {
        self.press == Some(request.press) && (self.trigger == Trigger::Hold || request.is_repeat)
    }

    fn is_made_by(&self, _: MoveContext, action: &ActionName) -> bool {
        self.action.as_ref() == Some(action)
    }

    fn buttons(&self, _: MoveContext) -> Vec<ActionName> {
        self.action.iter().cloned().collect()
    }

    fn give_up_press(&mut self, press: Cause, usage: PressUse) {
        if self.press == Some(press) {
            self.is_taken = true;
            self.press = self.press.filter(|_| !usage.is_used_up());
        }
    }

    fn has_state(&self) -> bool {
        self.is_down
    }

    fn save(&self, _: &History, writer: &mut StateWriter) {
        let may_arm = self.press.is_some();
        let repeats = may_arm && self.trigger == Trigger::Repeat;
        writer.flags([
            self.is_down,
            may_arm,
            self.is_taken && may_arm,
            self.is_long && may_arm,
            repeats,
        ]);
        writer.time(self.held_time);
        if let Some(press) = self.press {
            writer.cause(press);
        }
        if repeats {
            self.timer.save(writer);
        }
    }

    fn load(&mut self, reader: &mut StateReader) -> Result<(), BadState> {
        let (may_arm, repeats);
        [self.is_down, may_arm, self.is_taken, self.is_long, repeats] = reader.flags()?;
        self.held_time = reader.time()?;
        self.press = may_arm.then(|| reader.cause()).transpose()?;
        let timer = repeats.then(|| RepeatTimer::load(reader)).transpose()?;
        self.timer = timer.unwrap_or_default();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{STEP, seeded};
    use proptest::prelude::*;

    const CAUSE: Cause = Cause { moment: 1, edge: 0 };

    fn trigger_of(trigger: Trigger, hold_time: f64) -> ActionTrigger {
        ActionTrigger {
            action: Some("a".into()),
            trigger,
            hold_time: Flicks::from_seconds(hold_time),
            ..ActionTrigger::default()
        }
    }

    /// How often holding for `steps` and then letting go arms it.
    fn arms_after_press(trigger: &mut ActionTrigger, steps: u32, step: f64) -> usize {
        let step = Flicks::from_seconds(step);
        let count = (0..steps).filter_map(|_| trigger.advance(step, CAUSE));
        count.count() + trigger.release(CAUSE).iter().count()
    }

    #[test]
    fn a_hold_that_is_cleared_lost_or_used_up_arms_nothing() {
        let endings: [fn(&mut ActionTrigger); 3] = [
            |trigger| trigger.clear(&History::default()),
            |trigger| _ = trigger.take_edge(&"a".into(), Edge::Lost, CAUSE),
            |trigger| trigger.give_up_press(CAUSE, PressUse::UsedUp),
        ];
        for trigger in [Trigger::Release, Trigger::Tap, Trigger::Hold] {
            for (end, steps) in endings.into_iter().flat_map(|end| [(end, 1), (end, 60)]) {
                let mut trigger = trigger_of(trigger, 0.25);
                assert_eq!(trigger.release(CAUSE), None);
                trigger.press(CAUSE);
                end(&mut trigger);
                assert_eq!(arms_after_press(&mut trigger, steps, STEP), 0);
            }
        }
    }

    #[test]
    fn a_second_key_continues_the_hold() {
        let (mut trigger, half) = (trigger_of(Trigger::Hold, 0.25), Flicks::from_seconds(0.125));
        trigger.press(CAUSE);
        trigger.advance(half, Cause::at(2));
        trigger.press(Cause::at(3));
        assert_eq!(trigger.advance(half, Cause::at(4)).unwrap().press, CAUSE);
        assert_eq!(trigger.held_time(), 0.25);
    }

    #[test]
    fn repeats_come_after_the_hold_time_and_then_in_whole_steps() {
        for (repeat_time, wanted) in [(0.1, &[15, 21, 27][..]), (0.07, &[15, 20, 25])] {
            let mut trigger = trigger_of(Trigger::Repeat, 0.25);
            trigger.repeat_time = Flicks::from_seconds(repeat_time);
            assert!(trigger.press(CAUSE).is_some());
            let steps =
                (1..30).filter(|_| trigger.advance(Flicks::from_seconds(STEP), CAUSE).is_some());
            assert_eq!(steps.collect::<Vec<_>>(), wanted);
            assert_eq!(arms_after_press(&mut trigger, 0, STEP), 0);
        }
    }

    #[test]
    fn the_held_time_outlasts_the_hold() {
        let mut trigger = trigger_of(Trigger::Release, 0.25);
        trigger.press(CAUSE);
        assert_eq!(arms_after_press(&mut trigger, 60, STEP), 1);
        trigger.advance(Flicks::from_seconds(1.0), CAUSE);
        assert_eq!(trigger.held_time(), 1.0);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn each_press_is_exactly_one_of_tap_and_hold(
            millis in 0..600_u32,
            rate in 10..=240_u32,
            presses in prop::collection::vec(0..80_u32, 1..20),
        ) {
            let kinds = [Trigger::Press, Trigger::Release, Trigger::Tap, Trigger::Hold];
            let mut triggers = kinds.map(|kind| trigger_of(kind, f64::from(millis) / 1000.0));
            for steps in presses {
                let least = (millis * 2).saturating_sub(1) * rate;
                prop_assume!(least == 0 || least != steps * 2000);
                let is_long = steps * 2000 >= least;
                let counts = triggers.each_mut().map(|trigger| {
                    trigger.press(CAUSE).iter().count() + arms_after_press(trigger, steps, 1.0 / f64::from(rate))
                });
                prop_assert_eq!(counts, [1, 1, usize::from(!is_long), usize::from(is_long)]);
            }
        }
    }
}
