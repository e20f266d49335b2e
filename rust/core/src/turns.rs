//! An `InputDirection`'s recognizer: each change to a new direction is a move.

use crate::bytes::BadState;
use crate::cause::{Cause, MoveRequest};
use crate::direction::{Digit, DirectionSetup, TurnKind};
use crate::flicks::Flicks;
use crate::history::{History, Interest};
use crate::recognizer::{MoveContext, Recognizer};
use crate::state_codec::{StateReader, StateWriter};
use crate::trigger::{RepeatRate, RepeatTimer};

/// Makes a request of each turn, and of each repeat of a direction that stays held.
#[derive(Clone, Debug, Default)]
pub struct TurnRecognizer {
    /// Which actions make the directions, and how.
    pub directions: DirectionSetup,
    /// How a held direction repeats, if it does.
    pub repeat: Option<RepeatRate>,
    /// The serial of the first entry of the history that it has not looked at.
    unseen: u64,
    /// The latest turn and its cause, while its direction is held.
    held: Option<(Digit, Cause)>,
    timer: RepeatTimer,
}

/// The direction of a request's detail.
pub fn direction_of(detail: u32) -> Digit {
    (u8::try_from(detail).ok().and_then(Digit::new)).unwrap_or_default()
}

/// A repeat claims the turn that began its hold, and so takes the place of an earlier one that still waits.
fn request_of((digit, turn): (Digit, Cause), cause: Cause) -> MoveRequest {
    MoveRequest {
        claims_presses: true,
        detail: digit.number().into(),
        ..MoveRequest::new(turn, cause)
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
            let entered = entry.turn().filter(|turn| turn.kind == TurnKind::Entered);
            let digit = entered.and_then(|turn| turn.digits.only());
            // The turns of one tick have one moment.
            let cause = Cause {
                edge,
                ..entry.cause
            };
            self.held =
                (digit.filter(|digit| *digit != Digit::NEUTRAL)).map(|digit| (digit, cause));
            self.timer = RepeatTimer::default();
            requests.extend(self.held.map(|held| request_of(held, cause)));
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
        if let (Some(held), Some(rate)) = (self.held, self.repeat)
            && self.timer.advance(elapsed, rate)
        {
            requests.push(MoveRequest {
                is_repeat: true,
                ..request_of(held, cause)
            });
        }
    }

    fn clear(&mut self, history: &History) {
        (self.unseen, self.held) = (history.next_serial(), None);
    }

    fn is_timing(&self, _: &History) -> bool {
        self.held.is_some() && self.repeat.is_some()
    }

    fn follow_new_history(&mut self, history: &History) {
        self.clear(history);
    }

    fn keeps_waiting(&self, request: &MoveRequest, history: &History) -> bool {
        self.held == Some((history.direction(), request.press))
    }

    fn has_state(&self) -> bool {
        self.held.is_some()
    }

    fn save(&self, history: &History, writer: &mut StateWriter) {
        writer.count(history.index_from(self.unseen));
        writer.number(self.held.map_or(0, |(digit, _)| digit.number().into()));
        if let Some((_, cause)) = self.held {
            writer.cause(cause);
            self.timer.save(writer);
        }
    }

    fn load(&mut self, reader: &mut StateReader) -> Result<(), BadState> {
        (self.unseen, self.held) = (reader.number()?, None);
        if let Some(digit) = Digit::new(reader.number()?) {
            self.held = Some((digit, reader.cause()?));
            self.timer = RepeatTimer::load(reader)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::direction::{Socd, Ways};
    use crate::moves::{Policy, QueueSettings};
    use crate::testing::fighter::{Fighter, Way, directions};
    use crate::testing::player::{KeyPlayer, key_of};
    use crate::testing::seeded;
    use proptest::prelude::*;

    fn fighter(ways: Ways, repeats: bool, way: Way) -> Fighter {
        let rate = RepeatRate {
            hold_time: Flicks::from_seconds(0.25),
            repeat_time: Flicks::from_seconds(0.1),
        };
        let mut fighter = Fighter::new(&[], Default::default(), way);
        fighter.add(
            "",
            TurnRecognizer {
                directions: DirectionSetup {
                    ways,
                    socd: Socd::Last,
                    ..directions()
                },
                repeat: repeats.then_some(rate),
                ..TurnRecognizer::default()
            },
        );
        fighter.list.configure(QueueSettings {
            policy: Policy::Order,
            ..QueueSettings::default()
        });
        fighter
    }

    fn take_all(fighter: &mut Fighter) -> Vec<u32> {
        let count = fighter.list.get(0).buffer.waiting.len();
        (0..count)
            .map(|_| fighter.list.consume_move(0, |_| true).unwrap().detail)
            .collect()
    }

    #[test]
    fn turns_wait_in_order_and_only_a_held_one_lasts() {
        let rows: [(Ways, bool, &str, &[u32]); 7] = [
            (Ways::Four, false, "6:1 8:1 4:1 5:1", &[6, 8, 4]),
            (Ways::Four, false, "4:1 7:1 4:1", &[4, 8, 4]),
            (Ways::Eight, false, "4:1 7:1 5:1", &[4, 7]),
            (Ways::Four, false, "8:1 5:1 8:99", &[8]),
            (Ways::Four, false, "8:99 5:1", &[]),
            (Ways::Four, true, "8:99", &[8]),
            (Ways::Four, false, "6:1 8:1 4:1 2:1", &[6, 8, 4]),
        ];
        for (ways, repeats, keys, wanted) in rows {
            for way in [Way::Events, Way::Ticks] {
                let mut fighter = fighter(ways, repeats, way);
                fighter.play_all(&KeyPlayer::default().play(keys));
                assert_eq!(take_all(&mut fighter), wanted, "{keys}, {way:?}");
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, ..seeded() })]

        #[test]
        fn ticks_give_what_events_give_also_across_rollbacks(
            ways in prop::sample::select(vec![Ways::Four, Ways::Eight]),
            play in prop::collection::vec((prop::sample::select(vec!["left", "right", "up", "down"]), 0..30), 1..20),
        ) {
            let (mut live, mut player) = (fighter(ways, true, Way::Events), KeyPlayer::default());
            let mut saved = fighter(ways, true, Way::Ticks).list.save();
            let frames = play.into_iter().flat_map(|(key, wait)| std::iter::once(Some(key_of(key))).chain((0..wait).map(|_| None)));
            for frame in frames.map(|key| player.frame(key)) {
                let mut peer = fighter(ways, true, Way::Ticks);
                peer.list.load(&saved).unwrap();
                live.play(&frame);
                peer.play(&frame);
                if frame.number % 7 == 0 {
                    prop_assert_eq!(take_all(&mut peer), take_all(&mut live));
                }
                saved = peer.list.save();
            }
        }
    }
}
