use super::*;
use crate::testing::seeded;
use proptest::prelude::*;

const DOWN: Reading = Reading::Down(1.0);

fn key(code: i32) -> Source {
    Source {
        device: 0,
        control: Control::Key(code),
    }
}

fn trigger(device: i32) -> Source {
    Source {
        device,
        control: Control::Axis(5),
    }
}

fn pulled(value: f32) -> Reading {
    Reading::Axis {
        value,
        direction: 1.0,
        deadzone: 0.2,
    }
}

fn presses(readings: impl IntoIterator<Item = Reading>) -> usize {
    let mut sources = Sources::default();
    let is_press = |reading: &Reading| sources.update(trigger(0), *reading, true);
    readings.into_iter().filter(is_press).count()
}

#[test]
fn a_wobble_at_the_deadzone_is_one_pull() {
    assert_eq!(presses([0.21, 0.19, 0.21, 0.16, 0.9].map(pulled)), 1);
    assert_eq!(presses([0.21, 0.14, 0.21].map(pulled)), 2);
}

#[test]
fn the_other_way_and_nan_are_rest() {
    assert_eq!(presses([1.0, -1.0, 1.0, f32::NAN, 1.0].map(pulled)), 3);
}

#[test]
fn an_axis_without_a_deadzone_rearms_at_rest() {
    let reading = |value| Reading::Axis {
        value,
        direction: -1.0,
        deadzone: 0.0,
    };
    assert_eq!(presses([0.0, -0.1, -0.5, 0.0, -0.1].map(reading)), 2);
}

#[test]
fn a_changing_strength_is_one_press() {
    assert_eq!(presses([0.3, 0.3, 0.8, 1.0, 0.4].map(Reading::Down)), 1);
}

#[test]
fn an_action_is_held_until_its_last_key_is_up() {
    let mut sources = Sources::default();
    sources.update(key(1), DOWN, true);
    sources.update(key(2), DOWN, true);
    sources.update(key(1), Reading::Up, true);
    assert!(sources.is_held());
    sources.update(key(2), Reading::Up, true);
    assert!(!sources.is_held());
}

#[test]
fn a_check_releases_only_what_it_can_ask_about() {
    let mut sources = Sources::default();
    sources.update(key(1), DOWN, true);
    sources.check(|_| 0.0);
    assert!(!sources.is_held());
    sources.update(key(1), DOWN, false);
    sources.check(|_| 0.0);
    assert!(sources.is_held());
}

#[test]
fn a_check_does_not_use_up_a_pull() {
    let mut sources = Sources::default();
    sources.update(trigger(0), pulled(0.17), true);
    sources.check(|_| 0.6);
    assert!((sources.level().strength - 0.5).abs() < 1e-6);
    assert!(sources.update(trigger(0), pulled(0.6), true));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_key_down_is_one_press(events in prop::collection::vec((0..3, any::<bool>()), 0..60)) {
        let mut sources = Sources::default();
        for (code, down) in events {
            let reading = if down { DOWN } else { Reading::Up };
            prop_assert_eq!(sources.update(key(code), reading, true), down);
        }
    }

    #[test]
    fn each_pull_of_each_pad_is_one_press(
        pulls in prop::collection::vec((0.2..=1.0_f32, prop::collection::vec(0.151..=1.0_f32, 0..6), -1.0..0.149_f32), 0..12),
    ) {
        let mut sources = Sources::default();
        let mut counted = [0, 0];
        for (start, wobble, rest) in &pulls {
            for value in [start].into_iter().chain(wobble).chain([rest]) {
                for pad in [0, 1] {
                    counted[pad] += usize::from(sources.update(trigger(pad as i32), pulled(*value), true));
                }
            }
        }
        prop_assert_eq!(counted, [pulls.len(); 2]);
        prop_assert!(!sources.is_held());
    }
}
