use super::Phase::{Down, Move, Up};
use super::PointerReport::{Cancel, EmulatedClick, EmulatedMotion, Motion, Real};
use super::*;

const THUMB: Finger = Finger::Index(0);
const MOUSE: Finger = Finger::Mouse;

/// Reads reports that each have an x and a frame.
fn read_all(reports: &[(PointerReport, f32, u64)]) -> Vec<PointerChange> {
    let mut pointers = Pointers::default();
    let read = |&(report, x, frame): &(_, f32, _)| {
        let when = EventStamp {
            frame,
            step: frame,
            serial: 0,
        };
        pointers.read(report, Vec2::splat(x), when)
    };
    reports.iter().map(read).collect()
}

/// The meaning of the last of these reports, which are all in different places.
fn last(reports: &[PointerReport]) -> PointerChange {
    let placed = (0..)
        .zip(reports)
        .map(|(i, report)| (*report, i as f32 * 100.0, 0));
    read_all(&placed.collect::<Vec<_>>()).pop().unwrap()
}

fn fingers(reports: &[(PointerReport, f32, u64)]) -> Vec<(Finger, Phase)> {
    read_all(reports)
        .iter()
        .filter_map(|change| change.finger)
        .collect()
}

#[test]
fn motion_under_a_finger_counts_only_if_the_button_is_really_down() {
    let touch = [EmulatedClick(true), Real(THUMB, Down)];
    let after = |rest: &[PointerReport]| last(&[&touch, rest].concat());
    for motion in [Motion(true), Motion(false)] {
        let change = after(&[motion]);
        assert_eq!((change.finger, change.is_motion), (None, false));
    }
    assert!(after(&[EmulatedMotion]).is_motion);
    assert!(after(&[Real(THUMB, Up), Motion(false)]).is_motion);
    let dragged = after(&[Real(MOUSE, Down), Motion(true)]);
    assert_eq!(dragged.finger, Some((MOUSE, Move)));
}

#[test]
fn a_button_that_a_cancel_left_down_in_the_engine_is_no_finger() {
    let cancel = Cancel(Finger::All);
    let moved = last(&[EmulatedClick(true), Real(THUMB, Down), cancel, Motion(true)]);
    assert_eq!((moved.finger, moved.is_motion), (None, true));
}

#[test]
fn a_mouse_that_was_only_assumed_down_lifts_when_its_finger_shows() {
    assert_eq!(last(&[Motion(true)]).finger, Some((MOUSE, Move)));
    assert_eq!(last(&[Motion(true), Real(THUMB, Move)]).lifted, Some(MOUSE));
    assert_eq!(last(&[Motion(true), Motion(false)]).lifted, Some(MOUSE));
}

#[test]
fn a_release_at_minus_one_is_a_cancel_unless_it_is_the_mouses() {
    let is_cancelled = |report, x| read_all(&[(report, x, 0)])[0].is_cancelled;
    assert!(is_cancelled(Cancel(THUMB), 50.0));
    assert!(is_cancelled(Real(THUMB, Up), -1.0));
    assert!(is_cancelled(EmulatedClick(false), -1.0));
    assert!(!is_cancelled(Real(THUMB, Up), -2.0));
    assert!(!is_cancelled(Real(MOUSE, Up), -1.0));
}

#[test]
fn the_mouse_that_windows_presses_for_a_finger_is_no_second_finger() {
    let swipe = [
        (Real(THUMB, Down), 100.0, 0),
        (Real(THUMB, Move), 130.0, 5),
        (Real(MOUSE, Down), 101.0, 5),
        (Motion(true), 130.0, 5),
        (Real(THUMB, Up), 140.0, 9),
        (Motion(true), 140.0, 9),
        (Real(MOUSE, Up), 140.0, 9),
    ];
    assert_eq!(fingers(&swipe), [(THUMB, Down), (THUMB, Move), (THUMB, Up)]);
}

#[test]
fn a_click_belongs_to_a_tap_only_right_after_it() {
    for (frame, count) in [(6, 2), (7, 4)] {
        let tap_and_click = [
            (Real(THUMB, Down), 100.0, 0),
            (Real(THUMB, Up), 100.0, 5),
            (Real(MOUSE, Down), 100.0, frame),
            (Real(MOUSE, Up), 100.0, frame),
        ];
        assert_eq!(fingers(&tap_and_click).len(), count);
    }
}

#[test]
fn a_finger_that_lands_on_the_pressed_mouse_replaces_it() {
    let changes = read_all(&[
        (Real(MOUSE, Down), 100.0, 0),
        (Real(THUMB, Down), 100.0, 0),
        (Motion(true), 120.0, 1),
    ]);
    assert!(changes[1].replaces_mouse);
    assert_eq!(changes[2].finger, None);
    assert!(!last(&[Real(MOUSE, Down), Real(THUMB, Down)]).replaces_mouse);
}

#[test]
fn a_press_repeats_a_finger_only_where_that_finger_is() {
    let is_repeat = |x| {
        let swipe = [(Real(THUMB, Down), 100.0, 0), (Real(THUMB, Move), 200.0, 9)];
        read_all(&[&swipe[..], &[(Real(THUMB, Down), x, 30)]].concat())[2].is_repeat
    };
    assert_eq!([202.0, 210.0, 100.0].map(is_repeat), [true, false, false]);
}

#[test]
fn a_cancelled_finger_returns_only_at_once_and_in_its_place() {
    const OTHER: Finger = Finger::Index(1);
    let is_repeat = |rest: &[(PointerReport, f32, u64)]| {
        let cancelled = [
            (Real(THUMB, Down), 100.0, 0),
            (Real(THUMB, Move), 110.0, 9),
            (Cancel(THUMB), 110.0, 30),
        ];
        read_all(&[&cancelled, rest].concat())
            .pop()
            .unwrap()
            .is_repeat
    };
    assert!(is_repeat(&[(Real(THUMB, Down), 110.0, 30)]));
    assert!(is_repeat(&[(EmulatedClick(true), 100.0, 30)]));
    assert!(is_repeat(&[
        (EmulatedClick(true), 100.0, 30),
        (Real(THUMB, Down), 100.0, 30)
    ]));
    assert!(!is_repeat(&[(Real(THUMB, Down), 110.0, 31)]));
    assert!(!is_repeat(&[(Real(THUMB, Down), 300.0, 30)]));
    assert!(!is_repeat(&[(Real(OTHER, Down), 110.0, 30)]));
    assert!(!is_repeat(&[
        (Real(OTHER, Down), 500.0, 30),
        (Real(THUMB, Down), 110.0, 30)
    ]));
}
