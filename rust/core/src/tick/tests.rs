use super::*;
use crate::action::Level;
use crate::testing::{STEP, seeded};
use glam::{DVec2, Vec2};
use proptest::prelude::*;

const ACTIONS: [&str; 2] = ["jump", "fire"];
const KEY: Level = Level {
    strength: 1.0,
    raw: 1.0,
};

fn gatherer() -> Gatherer {
    let mut gatherer = Gatherer::default();
    gatherer.rearrange([None, None].into_iter());
    gatherer
}

fn tick(gatherer: &mut Gatherer) -> TickState {
    let mut state = TickState::new(&ACTIONS);
    gatherer.tick(Sampling::Mean, &mut state);
    state
}

/// Held, just pressed and just released, of the first action.
fn flags(state: &TickState) -> [bool; 3] {
    let action = state.action(0);
    [action.held, action.just_pressed, action.just_released]
}

fn sample(gatherer: &mut Gatherer, length: f64, strength: f32) {
    let raw = strength;
    gatherer.sample(length, [Level { strength, raw }; 2].into_iter());
}

#[test]
fn the_layout_is_the_documented_one() {
    let gatherer = &mut gatherer();
    gatherer.press(0, KEY);
    gatherer.move_mouse(Vec2::new(1.5, -1.0));
    let stick = Level {
        strength: 0.5,
        raw: 1.0,
    };
    gatherer.sample(STEP, [stick, Level::default()].into_iter());
    let wanted = [
        0xB3, 0x44, 0x80, 0x01, 0x00, 0x00, 0xFF, 0xFF, 0x00, 0xFE, 0x3F, 0, 0, 0,
    ];
    assert_eq!(tick(gatherer).bytes(), wanted);
}

#[test]
fn a_tap_is_pressed_for_its_tick_and_not_for_a_predicted_one() {
    let gatherer = &mut gatherer();
    gatherer.press(0, KEY);
    gatherer.release(0);
    gatherer.move_mouse(Vec2::ONE);
    let mut state = tick(gatherer);
    assert_eq!(flags(&state), [false, true, true]);
    assert!(state.action(0).is_pressed());
    state.clear_edges();
    assert_eq!(state, TickState::new(&ACTIONS));
}

#[test]
fn a_stale_press_is_dropped_but_its_hold_and_a_stale_release_are_not() {
    let gatherer = &mut gatherer();
    for (held, wanted) in [(true, [true, false, false]), (false, [false, false, true])] {
        gatherer.press(0, KEY);
        if !held {
            gatherer.release(0);
        }
        for _ in 0..40 {
            gatherer.end_frame(STEP, 0.5);
        }
        assert_eq!(flags(&tick(gatherer)), wanted);
    }
}

#[test]
fn each_release_says_whether_it_was_canceled_also_after_a_long_wait() {
    for frames_of_waiting in [0, 40] {
        let gatherer = &mut gatherer();
        for is_canceled in [true, false, true] {
            gatherer.press(0, KEY);
            assert!(!tick(gatherer).action(0).just_canceled);
            if is_canceled {
                gatherer.cancel(0);
            }
            gatherer.release(0);
            for _ in 0..frames_of_waiting {
                gatherer.end_frame(STEP, 0.5);
            }
            let mut state = tick(gatherer);
            assert_eq!(flags(&state), [false, false, true]);
            assert_eq!(state.action(0).just_canceled, is_canceled);
            state.clear_edges();
            assert_eq!(state, TickState::new(&ACTIONS));
        }
    }
}

#[test]
fn a_release_and_a_cancel_between_two_ticks_keep_their_order() {
    let gatherer = &mut gatherer();
    gatherer.press(0, KEY);
    gatherer.release(0);
    gatherer.press(0, KEY);
    gatherer.cancel(0);
    let canceled = [(); 3].map(|()| tick(gatherer).action(0).just_canceled);
    assert_eq!(canceled, [false, true, false]);
}

#[test]
fn a_stick_at_its_drivers_centre_is_at_rest_and_the_least_push_is_not() {
    let gatherer = &mut gatherer();
    sample(gatherer, STEP, 1.0 / 65_535.0);
    assert_eq!(tick(gatherer), TickState::new(&ACTIONS));
    sample(gatherer, STEP, 0.0002);
    assert!(tick(gatherer).action(0).level.raw > 0.0);
}

#[test]
fn the_stall_before_a_press_does_not_age_it() {
    let gatherer = &mut gatherer();
    gatherer.press(0, KEY);
    gatherer.end_frame(3.0, 0.5);
    assert!(tick(gatherer).action(0).just_pressed);
}

#[test]
fn only_motion_that_has_waited_too_long_is_dropped() {
    let gatherer = &mut gatherer();
    for pixels in [100.0, 10.0, 1.0] {
        gatherer.move_mouse(Vec2::X * pixels);
        for _ in 0..12 {
            gatherer.end_frame(STEP, 0.5);
        }
    }
    assert_eq!(tick(gatherer).motion(), Vec2::X * 11.0);
}

#[test]
fn a_frame_of_negative_length_has_none() {
    let gatherer = &mut gatherer();
    sample(gatherer, -STEP, 0.0);
    sample(gatherer, STEP * 2.0, 0.5);
    assert!((tick(gatherer).action(0).level.strength - 0.5).abs() < 0.001);
}

#[test]
fn frames_of_no_length_give_the_latest_level() {
    let gatherer = &mut gatherer();
    sample(gatherer, 0.0, 1.0);
    assert_eq!(tick(gatherer).action(0).level.strength, 1.0);
}

#[test]
fn the_latest_level_is_that_of_the_tick_or_of_a_press_that_is_over() {
    let gatherer = &mut gatherer();
    for strength in [0.25, 0.5] {
        gatherer.press(0, Level { strength, raw: 1.0 });
        gatherer.release(0);
    }
    gatherer.press(0, KEY);
    sample(gatherer, STEP, 0.0);
    sample(gatherer, STEP, 0.75);
    let mut state = TickState::new(&ACTIONS);
    let quarters = [(); 4].map(|()| {
        gatherer.tick(Sampling::Latest, &mut state);
        (state.action(0).level.strength * 4.0).round()
    });
    assert_eq!(quarters, [1.0, 2.0, 3.0, 3.0]);
}

#[test]
fn other_actions_are_refused_and_leave_it_neutral() {
    let gatherer = &mut gatherer();
    gatherer.press(0, KEY);
    let mut state = tick(gatherer);
    let swapped = TickState::new(&["fire", "jump"]);
    assert_eq!(state.load(swapped.bytes()), Err(StateError::OtherActions));
    assert_eq!(state, TickState::new(&ACTIONS));
    let (found, wanted) = (11, 14);
    let shorter = TickState::new(&["jump"]);
    assert_eq!(
        state.load(shorter.bytes()),
        Err(StateError::Length { found, wanted })
    );
}

#[test]
fn the_round_deadzone_keeps_the_direction() {
    assert_eq!(round_deadzone(Vec2::splat(0.1), 0.2), Vec2::ZERO);
    assert!(round_deadzone(Vec2::new(0.36, 0.48), 0.2).abs_diff_eq(Vec2::new(0.3, 0.4), 1e-6));
    assert!(round_deadzone(Vec2::ONE, 0.2).is_normalized());
}

#[derive(Clone, Debug)]
enum Happening {
    Press(usize),
    Release(usize),
    Mouse(Vec2),
    Frame(f64, f32),
    Tick,
}

fn happenings() -> impl Strategy<Value = Vec<Happening>> {
    let pixels = || -40_000.0..40_000.0_f32;
    let happening = prop_oneof![
        (0..2_usize).prop_map(Happening::Press),
        (0..2_usize).prop_map(Happening::Release),
        (pixels(), pixels()).prop_map(|pixels| Happening::Mouse(pixels.into())),
        (0.001..0.3, 0.0..=1.0_f32).prop_map(|(length, level)| Happening::Frame(length, level)),
        Just(Happening::Tick),
    ];
    prop::collection::vec(happening, 0..100)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_interleaving_loses_and_doubles_nothing(happenings in happenings()) {
        let gatherer = &mut gatherer();
        let (mut presses, mut releases, mut down) = ([0; 2], [0; 2], [false; 2]);
        let (mut motion, mut frames, mut mean) = (DVec2::ZERO, Vec::new(), 0.0);
        let catch_up = std::iter::repeat_n(Happening::Tick, happenings.len());
        for happening in happenings.into_iter().chain(catch_up) {
            match happening {
                Happening::Press(action) => {
                    gatherer.press(action, KEY);
                    presses[action] += 1;
                    down[action] = true;
                }
                Happening::Release(action) => {
                    gatherer.release(action);
                    releases[action] += i32::from(std::mem::take(&mut down[action]));
                }
                Happening::Mouse(pixels) => {
                    gatherer.move_mouse(pixels);
                    motion += pixels.as_dvec2();
                }
                Happening::Frame(length, level) => {
                    sample(gatherer, length, level);
                    gatherer.end_frame(length, 0.0);
                    frames.push((length, f64::from(level)));
                }
                Happening::Tick => {
                    let sent = tick(gatherer);
                    let mut state = TickState::new(&ACTIONS);
                    prop_assert_eq!(state.load(sent.bytes()), Ok(()));
                    prop_assert_eq!(&state, &sent);
                    if !frames.is_empty() {
                        let time: f64 = frames.iter().map(|(length, _)| length).sum();
                        mean = frames.drain(..).map(|(length, level)| length * level / time).sum();
                    }
                    prop_assert!((f64::from(state.action(0).level.strength) - mean).abs() < 0.001);
                    motion -= state.motion().as_dvec2();
                    for action in 0..2 {
                        presses[action] -= i32::from(state.action(action).just_pressed);
                        releases[action] -= i32::from(state.action(action).just_released);
                        prop_assert!(presses[action] >= 0 && releases[action] >= 0);
                    }
                }
            }
        }
        prop_assert_eq!((presses, releases), ([0; 2], [0; 2]));
        prop_assert!(motion.abs().max_element() < 1.0 / 256.0);
        prop_assert_eq!(tick(gatherer).action(0).held, down[0]);
    }

    #[test]
    fn any_bytes_give_answers_in_range(rest in prop::collection::vec(any::<u8>(), 10..14)) {
        let mut state = TickState::new(&ACTIONS);
        let bytes = [&state.bytes()[..2], &rest].concat();
        prop_assert_eq!(state.load(&bytes).is_ok(), rest.len() == 12);
        prop_assert!(state.motion().abs().max_element() <= 32_768.0);
        for level in [state.action(0).level, state.action(1).level] {
            prop_assert!((0.0..=1.0).contains(&level.strength) && (0.0..=1.0).contains(&level.raw));
        }
    }
}
