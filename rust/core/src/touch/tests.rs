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
    patience: 0.3,
    accepted_distance: 150.0,
    is_taken: false,
};
const PATIENCE_STEPS: u32 = 18;
const TAKEN: Verdict = Followed(Vec2::ZERO);

fn pointer(index: i32, phase: Phase, x: f32) -> Pointer {
    Pointer {
        finger: Finger::Index(index),
        phase,
        position: Vec2::new(x, 500.0),
    }
}

fn send(tracker: &mut impl TouchTracker, index: i32, phase: Phase, x: f32) -> Verdict {
    tracker.handle(pointer(index, phase, x), false, &RULES)
}

fn wait(tracker: &mut impl TouchTracker, steps: u32) {
    (0..steps).for_each(|_| tracker.advance(STEP, RULES.patience));
}

#[test]
fn a_resting_finger_takes_control_back() {
    let tracker = &mut FingerTracker::default();
    send(tracker, 0, Down, 100.0);
    wait(tracker, PATIENCE_STEPS - 1);
    assert_eq!(send(tracker, 1, Down, 800.0), Ignored(Waiting));
    wait(tracker, 1);
    assert_eq!(send(tracker, 1, Move, 801.0), TAKEN);
    assert_eq!(send(tracker, 0, Move, 101.0), TAKEN);
    assert_eq!(send(tracker, 1, Move, 802.0), Ignored(Waiting));
}

#[test]
fn a_finger_that_gave_control_back_has_no_claim_left() {
    let tracker = &mut FingerTracker::default();
    send(tracker, 0, Down, 100.0);
    wait(tracker, PATIENCE_STEPS);
    send(tracker, 1, Down, 800.0);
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
    (0..1000).for_each(|index| _ = send(tracker, index, Down, 100.0));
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
    wait(tracker, PATIENCE_STEPS - 1);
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
    fn one_finger_at_a_time_and_never_blocked_for_longer_than_patience(play in plays()) {
        let tracker = &mut FingerTracker::default();
        let (mut followed, mut displaced, mut silence) = (None, Vec::new(), 0);
        for (index, phase, x, steps) in play {
            if phase != Move {
                followed.take_if(|followed| *followed == index);
                displaced.retain(|finger| *finger != index);
            }
            match send(tracker, index, phase, x) {
                Followed(_) => {
                    if let Some(rival) = followed.filter(|rival| *rival != index) {
                        prop_assert!(silence >= PATIENCE_STEPS || displaced.contains(&index));
                        displaced.push(rival);
                    }
                    (followed, silence) = (Some(index), 0);
                    prop_assert_eq!(tracker.touch().unwrap().position.x, x.clamp(32.0, 968.0));
                }
                Ignored(Waiting) => {
                    prop_assert!(followed.is_some_and(|rival| rival != index));
                    prop_assert!(silence < PATIENCE_STEPS);
                }
                _ => prop_assert_ne!(followed, Some(index)),
            }
            prop_assert_eq!(tracker.touch().is_some(), followed.is_some());
            wait(tracker, steps);
            silence += steps;
        }
    }

    #[test]
    fn distance_reads_no_index_and_blocks_for_no_longer_than_patience(play in plays()) {
        let (tracker, blind) = (&mut DistanceTracker::default(), &mut DistanceTracker::default());
        let mut silence = 0;
        for (index, phase, x, steps) in play {
            let verdict = send(tracker, index, phase, x);
            prop_assert_eq!(verdict, send(blind, 0, phase, x));
            match verdict {
                Followed(_) => silence = 0,
                Ignored(Distance) => prop_assert!(silence < PATIENCE_STEPS),
                _ => {}
            }
            wait(tracker, steps);
            wait(blind, steps);
            silence += steps;
        }
    }
}
