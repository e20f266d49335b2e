use super::*;
use crate::action::Level;
use crate::testing::seeded;
use crate::tick::{ActionState, Slot};
use glam::{DVec2, Vec3};
use proptest::prelude::*;

const ACTIONS: [&str; 6] = ["west", "east", "north", "south", "jump", "fire"];

fn with_values(defaults: &[Value]) -> TickState {
    let slot = |default: &Value| Slot::new("aim".to_owned(), *default, false);
    TickState::new(&ACTIONS).redeclared(defaults.iter().map(slot).collect())
}

fn pressed(strength: f32, raw: f32) -> ActionState {
    ActionState {
        level: Level { strength, raw },
        held: true,
        just_pressed: true,
        ..ActionState::default()
    }
}

#[test]
fn the_layout_is_the_documented_one() {
    let mut state = TickState::new(&["jump", "fire"]);
    assert_eq!(state.compact(), [0xB3, 0x44, 0]);
    state.set_action(0, pressed(1.0, 1.0));
    // From the lowest bit: no motion (0 0), full strength (1 1), flags (1 110), "fire" at rest (0 0).
    assert_eq!(state.compact(), [0xB3, 0x44, 0b0111_1100, 0]);
    let canceled = ActionState {
        just_released: true,
        just_canceled: true,
        ..ActionState::default()
    };
    state.set_action(0, canceled);
    // No motion (0 0), no strength (0), the mark of a cancel (1 000), flags (001), "fire" at rest (0 0).
    assert_eq!(state.compact(), [0xB3, 0x44, 0b0000_1000, 0b0000_0010]);
}

/// Written by hand, a direction, an aim and a trigger are 25 bytes. Ours need one more for their length.
#[test]
fn the_busiest_tick_of_a_twin_stick_game_fits_24_bytes() {
    let aiming = with_values(&[Value::Vec3(Vec3::new(0.6, 0.0, -0.8))]);
    let mut keys = aiming.clone();
    keys.set_motion(DVec2::new(-300.5, 17.25));
    for action in 0..6 {
        keys.set_action(action, pressed(1.0, 1.0));
    }
    let mut pad = aiming;
    pad.set_action(4, pressed(1.0, 1.0));
    for action in [0, 2, 5] {
        pad.set_action(action, pressed(0.4, 0.7));
    }
    assert_eq!([keys, pad].map(|state| state.compact().len()), [22, 22]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_state_comes_back_whole_and_no_other_length_is_taken(
        chunks in prop::collection::vec(prop_oneof![Just([0; 3]), Just([0xFF; 3]), any::<[u8; 3]>()], 15),
        cut in any::<prop::sample::Index>(),
    ) {
        let mut sent = with_values(&[Value::Bool(false), Value::Int(0), Value::Vec3(Vec3::ZERO)]);
        let mut received = sent.clone();
        let bytes = [&sent.bytes()[..2], chunks.as_flattened()].concat();
        sent.load(&bytes).unwrap();
        let compact = sent.compact();
        prop_assert_eq!(received.load_compact(&compact), Ok(()));
        prop_assert_eq!(received.bytes(), bytes);

        sent.clear();
        let shorter = &compact[..1 + cut.index(compact.len() - 1)];
        for refused in [shorter, &[&compact[..], &[0]].concat()] {
            prop_assert!(received.load_compact(refused).is_err());
            prop_assert_eq!(&received, &sent);
        }
    }

    #[test]
    fn any_bytes_are_taken_or_leave_it_neutral(rest in prop::collection::vec(any::<u8>(), 0..30)) {
        let neutral = TickState::new(&ACTIONS);
        let mut state = neutral.clone();
        let is_taken = state.load_compact(&[&neutral.bytes()[..2], &rest].concat()).is_ok();
        prop_assert!(is_taken || state == neutral);
    }
}
