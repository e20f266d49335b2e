use super::*;
use crate::testing::seeded;
use crate::tick::StateError;
use proptest::prelude::*;

const TYPES: [Value; 5] = [
    Value::Bool(true),
    Value::Int(7),
    Value::Float(0.5),
    Value::Vec2(Vec2::X),
    Value::Vec3(Vec3::Y),
];

fn declared(slots: &[(&str, Value, bool)]) -> (NextValues, TickState) {
    let (mut next, mut state) = (NextValues::default(), TickState::new(&["jump"]));
    let slot = |(name, default, is_delta): &(&str, _, _)| {
        Slot::new((*name).to_owned(), *default, *is_delta)
    };
    next.declare(slots.iter().map(slot).collect(), &mut state);
    (next, state)
}

/// A value of each type, and then a delta of each.
fn of_every_type() -> (NextValues, TickState) {
    let slots = [false, true].map(|is_delta| TYPES.map(|default| ("slot", default, is_delta)));
    declared(slots.as_flattened())
}

#[test]
fn the_layout_is_the_documented_one() {
    let (mut next, mut state) = declared(&[
        ("ready", Value::Bool(true), false),
        ("weapon", Value::Int(-2), false),
        ("look", Value::Vec2(Vec2::ZERO), true),
    ]);
    next.add(2, Value::Vec2(Vec2::new(1.0, -2.0))).unwrap();
    next.tick(&mut state);
    let fields = [
        "7d5f",
        "000000000000",
        "000000",
        "01",
        "feffffffffffffff",
        "0000803f000000c0",
    ];
    assert_eq!(hex::encode(state.bytes()), fields.concat());
}

#[test]
fn with_none_declared_it_is_the_state_of_the_actions_alone() {
    let (mut next, mut state) = of_every_type();
    next.declare(Vec::new(), &mut state);
    assert_eq!(state, TickState::new(&["jump"]));
}

#[test]
fn names_types_and_kinds_are_in_the_fingerprint_and_defaults_are_not() {
    let (_, ours) = declared(&[("aim", Value::Int(0), false)]);
    let check = |slot| ours.check(declared(&[slot]).1.bytes());
    assert_eq!(check(("aim", Value::Int(5), false)), Ok(()));
    for other in [
        ("arm", Value::Int(0), false),
        ("aim", Value::Vec2(Vec2::ZERO), false),
        ("aim", Value::Int(0), true),
    ] {
        assert_eq!(check(other), Err(StateError::OtherActions));
    }
}

#[test]
fn what_is_refused_says_why() {
    let (mut next, mut state) = of_every_type();
    let (float, sum) = (2, 7);
    assert_eq!(next.set(float, Value::Int(3)), Ok(()));
    assert_eq!(next.add(sum, Value::Int(2)), Ok(()));
    assert_eq!(next.set(float, TYPES[0]), Err(ValueError::WrongType));
    assert_eq!(next.set(1, TYPES[2]), Err(ValueError::WrongType));
    assert_eq!(next.set(sum, TYPES[2]), Err(ValueError::WrongKind));
    assert_eq!(next.add(float, TYPES[2]), Err(ValueError::WrongKind));
    let nan = Value::Float(f32::NAN);
    assert_eq!(next.add(sum, nan), Err(ValueError::NotFinite));
    next.tick(&mut state);
    assert_eq!(
        [float, sum].map(|at| state.value(at)),
        [3.0, 2.0].map(Value::Float)
    );
    assert_eq!(next.set(float, nan), Err(ValueError::NotFinite));
    next.tick(&mut state);
    assert_eq!(state.value(float), TYPES[float]);
}

#[test]
fn a_change_of_either_list_keeps_what_stays() {
    let (mut next, mut state) = declared(&[("weapon", Value::Int(1), false)]);
    next.set(0, Value::Int(3)).unwrap();
    next.tick(&mut state);
    next.set(0, Value::Int(4)).unwrap();
    let slot = |name: &str| Slot::new(name.to_owned(), Value::Int(1), false);
    next.declare(vec![slot("ammo"), slot("weapon")], &mut state);
    state = state.rearranged(&["fire", "jump"], &[None, Some(0)]);
    assert_eq!([0, 1].map(|at| state.value(at)), [1, 3].map(Value::Int));
    next.tick(&mut state);
    assert_eq!([0, 1].map(|at| state.value(at)), [1, 4].map(Value::Int));
}

/// A value of the type at `index`. Its numbers are whole, so that sums are exact.
fn of_type(index: usize, number: i16) -> Value {
    let float = f32::from(number);
    [
        Value::Bool(number != 0),
        Value::Int(i64::from(number) << 32),
        Value::Float(float),
        Value::Vec2(Vec2::new(float, -float)),
        Value::Vec3(Vec3::new(float, 0.0, 2.0 * float)),
    ][index]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_peer_reads_the_last_value_and_each_amount_once_in_any_order_of_ticks(
        ticks in prop::collection::vec(prop::collection::vec((0..10_usize, 0..900_i16), 0..12), 1..12),
        rollbacks in prop::collection::vec(any::<prop::sample::Index>(), 20),
    ) {
        let ((mut next, mut state), (_, mut peer)) = (of_every_type(), of_every_type());
        let (mut values, mut history) = (TYPES, Vec::new());
        for given in ticks {
            let mut sums = [0; 5];
            for (index, number) in given {
                let value = of_type(index % 5, number);
                if index < 5 {
                    next.set(index, value).unwrap();
                    values[index] = value;
                } else {
                    next.add(index, value).unwrap();
                    sums[index - 5] += number;
                }
            }
            next.tick(&mut state);
            history.push((state.clone(), values, sums));
            // A rollback on the sender, which must not reach its next tick.
            state.load(history[0].0.bytes()).unwrap();
        }
        for rollback in rollbacks {
            let (sent, values, sums) = rollback.get(&history);
            peer.load(sent.bytes()).unwrap();
            prop_assert_eq!(peer.has_edges(), *sums != [0; 5]);
            let (mut predicted, mut neutral) = (peer.clone(), peer.clone());
            predicted.clear_edges();
            neutral.clear();
            for index in 0..5 {
                prop_assert_eq!(peer.value(index), values[index]);
                prop_assert_eq!(peer.value(index + 5), of_type(index, sums[index]));
                prop_assert_eq!(predicted.value(index), values[index]);
                prop_assert_eq!(predicted.value(index + 5), of_type(index, 0));
            }
            prop_assert_eq!(neutral, predicted);
        }
    }

    #[test]
    fn any_bytes_give_finite_values(
        rest in prop::collection::vec(prop_oneof![Just(0xFF), Just(0x7F), Just(0x80), any::<u8>()], 75),
    ) {
        let (_, mut state) = of_every_type();
        let bytes = [&state.bytes()[..2], &rest].concat();
        prop_assert_eq!(state.load(&bytes), Ok(()));
        prop_assert!((0..10).all(|index| state.value(index).is_finite()));
    }
}
