use super::*;
use crate::direction::Socd;
use crate::moves::{MoveReport, Policy, QueueSettings};
use crate::testing::fighter::{Fighter, Way, directions};
use crate::testing::player::{KeyPlayer, key_of};
use crate::testing::{STEP, seeded};
use proptest::prelude::*;

const SIDES: [&str; 4] = ["left", "right", "up", "down"];

fn fighter(ways: Ways, repeats: bool, way: Way) -> Fighter {
    let rate = RepeatRate {
        hold_time: Flicks::from_seconds(0.25),
        repeat_time: Flicks::from_seconds(0.1),
    };
    let turns = TurnRecognizer {
        directions: DirectionSetup {
            ways,
            socd: Socd::Last,
            ..directions()
        },
        repeat: repeats.then_some(rate),
        chord_time: steps(3),
        memory: steps(9),
        ..TurnRecognizer::default()
    };
    let mut fighter = Fighter::new(&[], Default::default(), way);
    fighter.add("", turns);
    fighter.list.get_mut(0).buffer.capacity = 3;
    fighter.list.configure(QueueSettings {
        policy: Policy::Order,
        capacity: usize::MAX,
        ..QueueSettings::default()
    });
    fighter
}

fn steps(count: usize) -> Flicks {
    Flicks::from_seconds(STEP) * count
}

fn take_all(fighter: &mut Fighter) -> Vec<u32> {
    let taken = std::iter::from_fn(|| fighter.list.consume_move(0, |_| true));
    taken.map(|request| request.detail).collect()
}

/// The turns that have been signalled since the last call.
fn signalled(fighter: &mut Fighter) -> Vec<u32> {
    let turn_of = |(_, report)| match report {
        MoveReport::Armed(detail) | MoveReport::ArmedAgain(detail) => Some(detail),
        _ => None,
    };
    fighter.reports().into_iter().filter_map(turn_of).collect()
}

fn recognizer(fighter: &Fighter) -> &TurnRecognizer {
    fighter.list.get(0).recognizer().unwrap()
}

/// Each entry is a key that changes, and the steps that then pass.
fn key_changes() -> impl Strategy<Value = Vec<(&'static str, usize)>> {
    let wait = prop_oneof![0..4_usize, 0..30_usize];
    prop::collection::vec((prop::sample::select(&SIDES[..]), wait), 1..24)
}

/// The key that changes in each frame, if any does.
fn keys_by_frame(changes: &[(&str, usize)]) -> Vec<Option<u8>> {
    let mut keys = Vec::new();
    for (side, wait) in changes {
        keys.push(Some(key_of(side)));
        keys.extend(std::iter::repeat_n(None, *wait));
    }
    keys
}

#[test]
fn turns_wait_in_order_and_only_a_held_one_lasts() {
    let rows: [(bool, &str, &[u32]); 8] = [
        (false, "6:1 8:1 4:1 5:1", &[6, 8, 4]),
        (false, "4:1 7:1 4:1", &[4, 8, 4]),
        (false, "8:1 5:1 8:99", &[8]),
        (false, "8:99 5:1", &[]),
        (true, "8:99", &[8]),
        (true, "8:99 5:1", &[]),
        (false, "6:1 8:1 4:1 2:1", &[8, 4, 2]),
        (true, "6:1 8:1 4:1 2:99", &[2]),
    ];
    for (repeats, keys, wanted) in rows {
        for way in [Way::Events, Way::Ticks] {
            let mut fighter = fighter(Ways::Four, repeats, way);
            fighter.play_all(&KeyPlayer::default().play(keys));
            assert_eq!(take_all(&mut fighter), wanted, "{keys}, {way:?}");
        }
    }
}

#[test]
fn two_keys_within_the_chord_time_are_one_change() {
    let rows: [(&str, &[u32]); 13] = [
        ("8:3", &[]),
        ("8:4", &[8]),
        ("8:1 5:1", &[8]),
        ("9:1", &[9]),
        ("8:2 9:1", &[9]),
        ("8:3 9:6 6:3 5:9", &[9]),
        ("8:4 9:6 6:4 5:9", &[8, 9, 6]),
        ("8:9 9:2 6:9", &[8, 6]),
        ("8:9 9:1 8:9", &[8, 9, 8]),
        ("8:9 9:1 5:9", &[8, 9]),
        ("9:9 8:2 7:9", &[9, 7]),
        ("4:1 6:9", &[4, 6]),
        ("8:1 6:1 2:1 5:1", &[8, 6, 2]),
    ];
    for (keys, wanted) in rows {
        for way in [Way::Events, Way::Ticks] {
            let mut fighter = fighter(Ways::Eight, false, way);
            fighter.play_all(&KeyPlayer::default().play(keys));
            assert_eq!(signalled(&mut fighter), wanted, "{keys}, {way:?}");
        }
    }
}

#[test]
fn letting_go_of_two_opposite_keys_is_no_turn() {
    for way in [Way::Events, Way::Ticks] {
        let mut fighter = fighter(Ways::Eight, false, way);
        let mut player = KeyPlayer::default();
        for key in keys_by_frame(&[("left", 9), ("right", 9), ("right", 1), ("left", 9)]) {
            fighter.play(&player.frame(key));
        }
        assert_eq!(signalled(&mut fighter), [4, 6]);
    }
}

#[test]
fn a_tap_between_two_steps_was_held_at_that_moment() {
    let mut fighter = fighter(Ways::Eight, false, Way::Events);
    let mut player = KeyPlayer::default();
    fighter.play(&player.frame(["up", "right", "up", "right"].map(key_of)));
    fighter.play(&player.frame([]));
    let past = |ago| recognizer(&fighter).past_direction(steps(ago), Digit::NEUTRAL);
    assert_eq!([1, 2].map(|ago| past(ago).number()), [5, 9]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, ..seeded() })]

    #[test]
    fn ticks_give_what_events_give_also_across_rollbacks(
        ways in prop::sample::select(vec![Ways::Four, Ways::Eight]),
        changes in key_changes(),
    ) {
        let mut live = fighter(ways, true, Way::Events);
        let mut player = KeyPlayer::default();
        let mut saved = fighter(ways, true, Way::Ticks).list.save();
        for key in keys_by_frame(&changes) {
            let frame = player.frame(key);
            let mut peer = fighter(ways, true, Way::Ticks);
            peer.list.load(&saved).unwrap();
            live.play(&frame);
            peer.play(&frame);
            prop_assert_eq!(signalled(&mut peer), signalled(&mut live));
            if frame.number % 7 == 0 {
                prop_assert_eq!(take_all(&mut peer), take_all(&mut live));
            }
            let [here, there] = [&live, &peer].map(|fighter| format!("{:?}", recognizer(fighter).trail));
            prop_assert_eq!(here, there);
            saved = peer.list.save();
        }
    }

    #[test]
    fn it_knows_what_was_held_and_for_how_long(changes in key_changes()) {
        let mut fighter = fighter(Ways::Eight, false, Way::Events);
        let mut player = KeyPlayer::default();
        let mut newest_first = vec![Digit::NEUTRAL; 10];
        for key in keys_by_frame(&changes) {
            fighter.hear(&player.frame(key));
            let turns = recognizer(&fighter);
            let now = turns.trail.present();
            let held_steps = newest_first.iter().take_while(|digit| **digit == now).count();
            let wanted = if now == Digit::NEUTRAL { 0 } else { held_steps };
            prop_assert_eq!(turns.held_time(now), steps(wanted));
            newest_first.insert(0, now);
            for ago in 0..12 {
                prop_assert_eq!(turns.past_direction(steps(ago), now), newest_first[ago.min(9)]);
            }
            fighter.advance();
        }
    }

    #[test]
    fn each_press_is_in_a_turn_within_the_chord_time(changes in key_changes()) {
        let mut fighter = fighter(Ways::Eight, false, Way::Events);
        let mut player = KeyPlayer::default();
        let mut presses = Vec::new();
        let mut turn_sides = Vec::new();
        for key in keys_by_frame(&changes).into_iter().chain([None; 4]) {
            let frame = player.frame(key);
            fighter.play(&frame);
            presses.push(key.unwrap_or(0) & frame.held);
            let turns = signalled(&mut fighter).into_iter().map(direction_of);
            turn_sides.push(turns.fold(0, |sides, digit| sides | digit.side_bits()));
        }
        for (press, later) in presses.iter().zip(turn_sides.windows(4)) {
            prop_assert!(later.iter().any(|sides| sides & press == *press));
        }
    }
}
