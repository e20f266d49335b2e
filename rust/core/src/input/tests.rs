//! The layer on a toy engine, in which key `n` is bound to action `n`.

use super::*;
use crate::action::{Control, Devices, Edge, EngineTime, Level, Reading, Source, Stroke};
use crate::testing::seeded;
use proptest::prelude::*;
use std::cell::{Cell, RefCell};

#[derive(Clone, Default)]
pub struct Toy;

#[derive(Clone, Copy)]
pub struct Key {
    id: u64,
    code: u8,
    is_down: bool,
}

thread_local! {
    static HUB: RefCell<Hub<Toy>> = RefCell::default();
    static FRAME: Cell<u64> = const { Cell::new(0) };
    static DOWN: RefCell<[bool; 2]> = const { RefCell::new([false; 2]) };
}

fn stroke(code: u8, reading: Reading) -> Stroke {
    let control = Control::Key(code.into(), 0);
    Stroke::new(
        Source {
            device: Devices::KEYBOARD_MOUSE,
            control,
        },
        reading,
    )
}

impl Engine for Toy {
    type Action = u8;
    type Event = Key;

    fn hub<R>(work: impl FnOnce(&mut Hub<Self>) -> R) -> R {
        HUB.with_borrow_mut(work)
    }
    fn now() -> EngineTime {
        EngineTime {
            frame: FRAME.get(),
            step: FRAME.get(),
            in_step: false,
        }
    }
    fn wheel_rules() -> WheelRules {
        WheelRules {
            is_factor_in_notches: true,
            steps_per_second: 60.0,
        }
    }
    fn id(key: &Key) -> u64 {
        key.id
    }
    fn decode(key: &Key) -> Decoded<Self> {
        let reading = if key.is_down {
            Reading::Down(1.0)
        } else {
            Reading::Up
        };
        Decoded {
            stroke: Some(stroke(key.code, reading)),
            ..Decoded::default()
        }
    }
    fn is_action(key: &Key, action: &u8, _exact: bool) -> bool {
        key.code == *action
    }
    fn is_typed(_source: Source) -> bool {
        false
    }
    fn action(name: &str) -> u8 {
        name.as_bytes()[0]
    }
    fn exists(_action: &u8) -> bool {
        true
    }
    fn deadzone(_action: &u8) -> f32 {
        0.0
    }
    fn bindings(action: &u8) -> Vec<(Option<Stroke>, bool)> {
        vec![(Some(stroke(*action, Reading::Up)), false)]
    }
    fn is_just_pressed(_action: &u8) -> bool {
        false
    }
    fn level(action: &u8) -> Option<Level> {
        DOWN.with_borrow(|down| down[usize::from(*action)])
            .then_some(Level {
                strength: 1.0,
                raw: 1.0,
            })
    }
    fn value(source: Source) -> f32 {
        f32::from(
            matches!(source.control, Control::Key(code, _) if Self::level(&(code as u8)).is_some()),
        )
    }
}

fn listener(mode: Mode) -> Listener<Toy> {
    let mut listener = Listener::default();
    listener.configure(&[0, 1], Devices::default(), mode);
    listener
}

fn presses(listener: &mut Listener<Toy>) -> usize {
    std::iter::from_fn(|| listener.next_edge())
        .filter(|(_, edge)| matches!(edge, Edge::Press(_)))
        .count()
}

/// A script may use one object for every event.
fn send(code: u8, is_down: bool) -> Key {
    DOWN.with_borrow_mut(|down| down[usize::from(code)] = is_down);
    let key = Key {
        id: 7,
        code,
        is_down,
    };
    Toy::hub(|hub| _ = hub.arrive(&key, Toy::now()));
    key
}

#[test]
fn a_made_up_event_is_only_for_the_node_that_is_fed_it() {
    let (fed, other) = (&mut listener(Mode::Events), &mut listener(Mode::Events));
    fed.hear(
        &Key {
            id: 1,
            code: 0,
            is_down: true,
        },
        Route::Feed,
    );
    fed.poll();
    other.poll();
    assert_eq!((presses(fed), fed.is_held(0)), (1, true));
    assert_eq!((presses(other), other.is_held(0)), (0, false));
}

#[test]
fn a_press_that_a_control_takes_holds_only_for_nodes_ahead_of_the_ui() {
    let mut nodes = [Mode::Events, Mode::BeforeUi, Mode::Polling].map(listener);
    let key = send(0, true);
    Toy::hub(|hub| {
        hub.enter_ui(&key);
        hub.settle();
    });
    for node in &mut nodes {
        node.poll();
    }
    assert_eq!(nodes.map(|node| node.is_held(0)), [false, true, true]);
}

#[test]
fn what_a_replay_keeps_out_is_found_afterwards_and_is_no_press() {
    let node = &mut listener(Mode::Polling);
    Toy::hub(|hub| hub.held.set_blocked(true));
    node.hear(&send(0, true), Route::Input);
    node.poll();
    assert!(!node.is_held(0));
    Toy::hub(|hub| hub.held.set_blocked(false));
    node.poll();
    assert_eq!((presses(node), node.is_held(0)), (0, true));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_press_counts_once_by_any_routes_and_holds_follow_the_keys(
        play in prop::collection::vec((0..2_u8, prop::sample::subsequence(&[Route::Input, Route::UnhandledInput, Route::Feed], 0..=3), any::<bool>()), 0..40),
    ) {
        DOWN.take();
        HUB.take();
        let (hearing, polling) = (&mut listener(Mode::Events), &mut listener(Mode::Polling));
        for (code, routes, ends_frame) in play {
            let key = send(code, Toy::level(&code).is_none());
            for node in [&mut *hearing, polling] {
                for route in &routes {
                    node.hear(&key, *route);
                }
                node.poll();
                prop_assert_eq!(node.is_held(code.into()), key.is_down);
            }
            prop_assert_eq!(presses(hearing), usize::from(key.is_down && !routes.is_empty()));
            prop_assert_eq!(presses(polling), usize::from(key.is_down));
            if ends_frame {
                Toy::hub(Hub::end_frame);
                FRAME.set(FRAME.get() + 1);
            }
        }
    }
}
