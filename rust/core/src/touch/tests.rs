use super::Phase::{Down, Move, Up};
use super::Reason::{Distance, Margin, Released, Ui, Waiting};
use super::Verdict::{Followed, Ignored};
use super::*;
use crate::testing::{STEP, seeded};
use proptest::prelude::*;

const RULES: Rules = Rules {
    area: Area {
        min: Vec2::splat(32.0),
        max: Vec2::splat(968.0),
    },
    buffer_time: 0.3,
    window_size: Vec2::splat(1000.0),
    accepted_distance: 150.0,
    is_taken: false,
};
const BUFFER_STEPS: u32 = 18;
const TAKEN: Verdict = Followed(Vec2::ZERO);

fn pointer(index: i32, phase: Phase, x: f32) -> Pointer {
    Pointer::new(Finger::Index(index), phase, Vec2::new(x, 500.0))
}

fn send(tracker: &mut impl TouchTracker, index: i32, phase: Phase, x: f32) -> Verdict {
    tracker.handle(pointer(index, phase, x), false, &RULES)
}

fn wait(tracker: &mut impl TouchTracker, steps: u32) {
    for _ in 0..steps {
        tracker.advance(STEP, RULES.buffer_time);
    }
}

#[test]
fn a_resting_finger_takes_control_back() {
    let tracker = &mut FingerTracker::default();
    send(tracker, 0, Down, 100.0);
    wait(tracker, BUFFER_STEPS - 1);
    assert_eq!(send(tracker, 1, Down, 800.0), Ignored(Waiting));
    assert_eq!(send(tracker, 1, Move, 900.0), Ignored(Waiting));
    wait(tracker, 1);
    assert_eq!(send(tracker, 1, Move, 901.0), TAKEN);
    assert_eq!(send(tracker, 0, Move, 101.0), TAKEN);
    assert_eq!(send(tracker, 1, Move, 802.0), Ignored(Waiting));
}

#[test]
fn only_a_drag_takes_over_from_a_silent_finger() {
    let tracker = &mut FingerTracker::default();
    send(tracker, 0, Down, 100.0);
    wait(tracker, 100);
    assert_eq!(send(tracker, 1, Down, 800.0), Ignored(Waiting));
    for x in [816.0, 784.0, 800.0] {
        assert_eq!(send(tracker, 1, Move, x), Ignored(Waiting));
    }
    assert_eq!(send(tracker, 1, Move, 817.0), TAKEN);
}

#[test]
fn a_drag_from_before_the_silence_does_not_count_for_a_takeover() {
    let tracker = &mut FingerTracker::default();
    send(tracker, 0, Down, 100.0);
    send(tracker, 1, Down, 500.0);
    send(tracker, 1, Move, 800.0);
    send(tracker, 0, Move, 101.0);
    wait(tracker, 100);
    assert_eq!(send(tracker, 1, Move, 801.0), Ignored(Waiting));
}

#[test]
fn a_resized_window_is_no_motion_and_no_takeover() {
    let resized = Rules {
        window_size: Vec2::splat(500.0),
        ..RULES
    };
    let trackers: [&mut dyn TouchTracker; 2] = [
        &mut FingerTracker::default(),
        &mut DistanceTracker::default(),
    ];
    for tracker in trackers {
        tracker.handle(pointer(0, Down, 100.0), false, &RULES);
        let verdicts = [200.0, 205.0].map(|x| tracker.handle(pointer(0, Move, x), false, &resized));
        assert_eq!(verdicts, [Vec2::ZERO, Vec2::X * 5.0].map(Followed));
    }
    let tracker = &mut FingerTracker::default();
    send(tracker, 0, Down, 100.0);
    send(tracker, 1, Down, 800.0);
    wait(tracker, 100);
    let verdict = tracker.handle(pointer(1, Move, 400.0), false, &resized);
    assert_eq!(verdict, Ignored(Waiting));
}

#[test]
fn a_finger_carries_on_the_touch_that_it_began_as_a_mouse() {
    let tracker = &mut FingerTracker::default();
    let press = pointer(0, Down, 100.0);
    tracker.handle(
        Pointer {
            finger: Finger::Mouse,
            ..press
        },
        false,
        &RULES,
    );
    tracker.handle(
        Pointer {
            replaces_mouse: true,
            ..press
        },
        false,
        &RULES,
    );
    assert_eq!(send(tracker, 0, Move, 110.0), Followed(Vec2::X * 10.0));
    assert_eq!(tracker.touch().unwrap().serial, 1);
    send(tracker, 0, Up, 110.0);
    assert_eq!(tracker.touch(), None);
}

#[test]
fn a_finger_that_gave_control_back_has_no_claim_left() {
    let tracker = &mut FingerTracker::default();
    send(tracker, 0, Down, 100.0);
    wait(tracker, BUFFER_STEPS);
    send(tracker, 1, Down, 700.0);
    assert_eq!(send(tracker, 1, Move, 800.0), TAKEN);
    send(tracker, 0, Move, 101.0);
    send(tracker, 0, Up, 101.0);
    send(tracker, 2, Down, 400.0);
    assert_eq!(send(tracker, 1, Move, 801.0), Ignored(Waiting));
}

#[test]
fn a_finger_keeps_its_reason_until_it_lifts() {
    let tracker = &mut FingerTracker::default();
    tracker.handle(pointer(0, Down, 500.0), true, &RULES);
    send(tracker, 1, Down, 5.0);
    send(tracker, 2, Down, 500.0);
    tracker.release();
    tracker.interrupt();
    let verdicts = [0, 1, 2].map(|index| send(tracker, index, Move, 400.0));
    assert_eq!(verdicts, [Ui, Margin, Released].map(Ignored));
    assert_eq!(send(tracker, 2, Down, 400.0), TAKEN);
}

#[test]
fn lost_releases_never_crowd_out_the_followed_finger() {
    let tracker = &mut FingerTracker::default();
    for index in 0..1000 {
        send(tracker, index, Down, 100.0);
    }
    assert!(!tracker.waits_for_ui(pointer(0, Move, 110.0)));
    assert!(tracker.waits_for_ui(pointer(1, Move, 110.0)));
    assert_eq!(send(tracker, 0, Move, 110.0), Followed(Vec2::X * 10.0));
}

#[test]
fn margins_that_leave_no_area_ignore_everything() {
    let area = RULES.area.inset(600.0);
    let verdict =
        FingerTracker::default().handle(pointer(0, Down, 500.0), false, &Rules { area, ..RULES });
    assert_eq!(verdict, Ignored(Margin));
}

#[test]
fn areas_narrow_each_other() {
    let notch = Area {
        min: Vec2::new(90.0, 0.0),
        max: Vec2::splat(1000.0),
    };
    let area = RULES.area.within(notch);
    assert_eq!(
        (area.min, area.max),
        (Vec2::new(90.0, 32.0), RULES.area.max)
    );
}

#[test]
fn distance_must_be_less_than_accepted() {
    let tracker = &mut DistanceTracker::default();
    send(tracker, 0, Down, 100.0);
    assert_eq!(send(tracker, 0, Move, 250.0), Ignored(Distance));
    assert_eq!(send(tracker, 7, Move, 249.0), Followed(Vec2::X * 149.0));
    send(tracker, 0, Up, 900.0);
    wait(tracker, BUFFER_STEPS - 1);
    assert!(tracker.touch().is_some());
    wait(tracker, 1);
    assert_eq!(tracker.touch(), None);
}

#[test]
fn distance_ignores_a_released_finger_wherever_it_goes() {
    let tracker = &mut DistanceTracker::default();
    send(tracker, 0, Down, 100.0);
    tracker.release();
    for x in [200.0, 300.0, 400.0] {
        assert_eq!(send(tracker, 0, Move, x), Ignored(Released));
    }
    send(tracker, 0, Up, 400.0);
    assert_eq!(send(tracker, 0, Down, 400.0), TAKEN);
}

/// Events in any order, so with lost presses and releases, each followed by some steps.
fn plays() -> impl Strategy<Value = Vec<(i32, Phase, f32, u32)>> {
    let phase = prop::sample::select(&[Down, Move, Move, Move, Up][..]);
    prop::collection::vec((0..4, phase, -50.0..1050.0_f32, 0..12_u32), 0..80)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn one_finger_at_a_time_and_no_drag_is_blocked_for_longer_than_buffer_time(play in plays()) {
        let tracker = &mut FingerTracker::default();
        let (mut followed, mut displaced, mut silence) = (None, Vec::new(), 0);
        // Each finger's x, and the first that it has had since the last followed event.
        let mut places = std::collections::BTreeMap::new();
        for (index, phase, x, steps) in play {
            if phase != Move {
                places.remove(&index);
                followed.take_if(|followed| *followed == index);
                displaced.retain(|finger| *finger != index);
            }
            let verdict = send(tracker, index, phase, x);
            let mut is_long_drag = false;
            if matches!(verdict, Followed(_) | Ignored(Waiting)) {
                let (latest, start) = places.entry(index).or_insert((x, x));
                *latest = x;
                is_long_drag = (x - *start).abs() > 16.0;
            }
            match verdict {
                Followed(_) => {
                    for (latest, start) in places.values_mut() {
                        *start = *latest;
                    }
                    if let Some(rival) = followed.filter(|rival| *rival != index) {
                        let takes_over = silence >= BUFFER_STEPS && is_long_drag;
                        prop_assert!(takes_over || displaced.contains(&index));
                        displaced.push(rival);
                    }
                    followed = Some(index);
                    silence = 0;
                    prop_assert_eq!(tracker.touch().unwrap().position.x, x.clamp(32.0, 968.0));
                }
                Ignored(Waiting) => {
                    prop_assert!(followed.is_some_and(|rival| rival != index));
                    prop_assert!(silence < BUFFER_STEPS || !is_long_drag);
                }
                _ => prop_assert_ne!(followed, Some(index)),
            }
            prop_assert_eq!(tracker.touch().is_some(), followed.is_some());
            wait(tracker, steps);
            silence += steps;
        }
    }

    #[test]
    fn distance_reads_no_index_and_blocks_for_no_longer_than_buffer_time(play in plays()) {
        let (tracker, blind) = (&mut DistanceTracker::default(), &mut DistanceTracker::default());
        let mut silence = 0;
        for (index, phase, x, steps) in play {
            let verdict = send(tracker, index, phase, x);
            prop_assert_eq!(verdict, send(blind, 0, phase, x));
            match verdict {
                Followed(_) => silence = 0,
                Ignored(Distance) => prop_assert!(silence < BUFFER_STEPS),
                _ => {}
            }
            wait(tracker, steps);
            wait(blind, steps);
            silence += steps;
        }
    }
}
