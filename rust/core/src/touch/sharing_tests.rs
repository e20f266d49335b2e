//! A finger's origin, and trackers that share a screen.

use super::*;
use crate::testing::seeded;
use proptest::prelude::*;

const RULES: Rules = Rules {
    area: Area {
        min: Vec2::ZERO,
        max: Vec2::splat(1000.0),
    },
    buffer_time: 0.3,
    window_size: Vec2::splat(1000.0),
    accepted_distance: 150.0,
    is_taken: false,
};

fn pointer(index: i32, phase: Phase, x: f32) -> Pointer {
    Pointer::new(Finger::Index(index), phase, Vec2::new(x, 500.0))
}

/// Hands `pointer` to each tracker in `order`. An earlier one in `trackers` wins a tie.
fn share(trackers: &mut [impl TouchTracker], order: &[usize], pointer: Pointer) {
    for &ours in order {
        let claim = |index: usize| trackers[index].claim(pointer, &RULES);
        let loses_to =
            |rival| claim(rival) > claim(ours) || (claim(rival) == claim(ours) && rival < ours);
        let is_taken = (0..trackers.len()).any(loses_to);
        trackers[ours].handle(pointer, false, &Rules { is_taken, ..RULES });
    }
}

fn places<const N: usize>(trackers: &[impl TouchTracker; N]) -> [Option<f32>; N] {
    trackers
        .each_ref()
        .map(|tracker| tracker.touch().map(|touch| touch.position.x))
}

#[test]
fn the_drag_goes_on_outside_the_area() {
    let trackers: [&mut dyn TouchTracker; 2] = [
        &mut FingerTracker::default(),
        &mut DistanceTracker::default(),
    ];
    for tracker in trackers {
        tracker.handle(pointer(0, Phase::Down, 50.0), false, &RULES);
        for x in [-50.0, -150.0] {
            tracker.handle(pointer(0, Phase::Move, x), false, &RULES);
        }
        let touch = tracker.touch().unwrap();
        assert_eq!([touch.origin.x, touch.unclamped.x], [50.0, -150.0]);
    }
}

#[test]
fn a_free_tracker_is_served_before_one_whose_finger_rests() {
    let trackers = &mut <[FingerTracker; 2]>::default();
    share(trackers, &[1, 0], pointer(0, Phase::Down, 100.0));
    trackers[0].advance(1.0, RULES.buffer_time);
    share(trackers, &[1, 0], pointer(1, Phase::Down, 900.0));
    assert_eq!(places(trackers), [Some(100.0), Some(900.0)]);
}

#[test]
fn by_distance_the_nearer_tracker_has_the_finger() {
    let trackers = &mut <[DistanceTracker; 2]>::default();
    for x in [100.0, 300.0, 220.0, 200.0, 110.0] {
        share(trackers, &[1, 0], pointer(0, Phase::Move, x));
    }
    assert_eq!(places(trackers), [Some(110.0), Some(200.0)]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_finger_is_followed_twice_whichever_tracker_hears_first(
        events in prop::collection::vec(
            (0..5_i32, prop::sample::select(&[Phase::Down, Phase::Move, Phase::Move, Phase::Up]), 0.0..0.2),
            0..80,
        ),
    ) {
        let [mut forward, mut backward] = <[[FingerTracker; 3]; 2]>::default();
        for (count, (index, phase, seconds)) in events.into_iter().enumerate() {
            // Each finger keeps to a hundred of its own, so a place tells the finger.
            let pointer = pointer(index, phase, (index * 100 + count as i32) as f32);
            share(&mut forward, &[0, 1, 2], pointer);
            share(&mut backward, &[2, 1, 0], pointer);
            prop_assert_eq!(places(&forward), places(&backward));
            let fingers = places(&forward).map(|place| place.map(|x| x as i32 / 100));
            let followers = fingers.iter().filter(|finger| **finger == Some(index)).count();
            prop_assert!(followers <= 1);
            prop_assert!(phase == Phase::Up || followers == 1 || !fingers.contains(&None));
            for tracker in forward.iter_mut().chain(&mut backward) {
                tracker.advance(seconds, RULES.buffer_time);
            }
        }
    }
}
