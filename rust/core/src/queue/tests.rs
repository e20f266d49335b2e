use super::*;
use crate::buffer::{Lapse, Opening};
use crate::cause::Cause;
use crate::combo::{self, Matcher};
use crate::moves::Source;
use crate::testing::player::{Frame, Player, key_of, parse};
use crate::testing::{STEP, seeded};
use crate::trigger::Trigger;
use proptest::prelude::*;

const POLICIES: [Policy; 3] = [Policy::Latest, Policy::Priority, Policy::Order];
const OPENING: Opening = Opening::Event(None);

/// A queue whose moves are written as steps, or as a trigger and an action: `"tap:a"`.
#[derive(Clone)]
struct Fighter {
    queue: Queue,
    names: Vec<&'static str>,
    by_ticks: bool,
}

impl Fighter {
    fn new(names: &[&'static str], policy: Policy, buffer_time: f64, by_ticks: bool) -> Self {
        let mut queue = Queue::default();
        queue.configure(Settings {
            policy,
            ..Settings::default()
        });
        for name in names {
            let mut one = Move::default();
            one.buffer.duration = buffer_time;
            match name.split_once(':') {
                Some(("press", _)) => {}
                Some(("tap", _)) => one.hold_mut().unwrap().trigger = Trigger::Tap,
                Some(_) => one.hold_mut().unwrap().trigger = Trigger::Hold,
                None => {
                    let settings = combo::Settings {
                        chord_time: 0.05,
                        ..combo::Settings::default()
                    };
                    one.source = Source::Combo(Matcher::new(parse(name), settings).into());
                }
            }
            queue.push(one);
        }
        Self {
            queue,
            names: names.to_vec(),
            by_ticks,
        }
    }

    fn hear(&mut self, frame: &Frame) {
        let action_of = |rank: usize| self.names[rank].split_once(':').map(|(_, action)| action);
        for rank in (0..self.names.len()).filter(|_| self.by_ticks) {
            self.queue
                .act(rank, Occasion::Tick, |one, moment| match action_of(rank) {
                    Some(action) => one.tick_action(moment, action, frame.state(action)),
                    None => {
                        let actions = one.matcher().unwrap().sequence().actions().to_vec();
                        one.tick_combo(moment, actions.iter().map(|name| frame.state(name)));
                    }
                });
        }
        for event in frame.events.iter().filter(|_| !self.by_ticks) {
            // The engine calls the last child first.
            for rank in (0..self.names.len()).rev() {
                let occasion = Occasion::Event(event.serial);
                self.queue
                    .act(rank, occasion, |one, moment| match action_of(rank) {
                        Some(action) if key_of(action) != event.key => {}
                        Some(_) if event.is_press() => one.press(Cause::at(moment), OPENING),
                        Some(_) => one.release(Cause::at(moment), OPENING),
                        None => one.hear(
                            &event.input(one.matcher().unwrap().sequence(), moment),
                            OPENING,
                        ),
                    });
            }
        }
        for rank in 0..self.names.len() {
            self.queue
                .act(rank, Occasion::Upkeep, |one, _| one.settle());
        }
    }

    fn advance(&mut self) {
        let lapse = Lapse {
            seconds: STEP,
            step: None,
        };
        for rank in 0..self.names.len() {
            self.queue.act(rank, Occasion::Lapse(None), |one, moment| {
                one.advance(lapse, moment)
            });
        }
    }

    fn consume(&mut self) -> Option<&'static str> {
        self.queue.consume(|_| true).map(|rank| self.names[rank])
    }
}

/// Expects the same `moves` from events and from ticks, asking in each step or only at the end.
#[track_caller]
fn expect(names: &[&'static str], policy: Policy, keys: &str, is_eager: bool, moves: &[&str]) {
    for by_ticks in [false, true] {
        let buffer_time = if is_eager { 0.0 } else { 2.0 };
        let mut fighter = Fighter::new(names, policy, buffer_time, by_ticks);
        let mut taken = Vec::new();
        for frame in Player::default().play(keys) {
            fighter.hear(&frame);
            taken.extend(is_eager.then(|| fighter.consume()).flatten());
            fighter.advance();
        }
        taken.extend(std::iter::from_fn(|| fighter.consume()));
        assert_eq!(taken, moves, "{keys}, {policy:?}, by ticks: {by_ticks}");
    }
}

#[test]
fn the_policy_chooses() {
    let (names, keys) = (["press:a", "press:b", "press:c"], "5b 5 5b 5a 5c");
    expect(&names, Policy::Latest, keys, false, &["press:c"]);
    expect(&names, Policy::Priority, keys, false, &["press:a"]);
    expect(
        &names,
        Policy::Order,
        keys,
        false,
        &["press:b", "press:b", "press:a"],
    );
}

#[test]
fn one_press_gives_the_highest_of_its_moves() {
    for policy in POLICIES {
        for is_eager in [false, true] {
            let names = ["6 2 3 a", "2 3 6 a", "2 3 6 ]a[", "press:a", "tap:a"];
            expect(&names, policy, "6 2 3 6 6a 6", is_eager, &["6 2 3 a"]);
        }
    }
}

#[test]
fn a_chord_takes_its_presses_and_a_lone_press_outlasts_the_wait() {
    let names = ["a+b", "press:a", "tap:b", "hold:b"];
    for policy in POLICIES {
        for is_eager in [false, true] {
            expect(&names, policy, "5a:2 5ab:2 5", is_eager, &["a+b"]);
            expect(&names, policy, "5b:2 5ab:30 5", is_eager, &["a+b"]);
            expect(&names, policy, "5a:4", is_eager, &["press:a"]);
        }
    }
}

#[test]
fn a_jab_leaves_its_hold_to_a_charged_attack() {
    let names = ["hold:a", "press:a"];
    expect(
        &names,
        Policy::Latest,
        "5a:30",
        true,
        &["press:a", "hold:a"],
    );
}

#[test]
fn a_press_waits_only_for_a_chord_that_is_higher_allowed_and_next() {
    let waits = |names: &[&'static str], keys: &str, allowed: fn(usize) -> bool| {
        let mut fighter = Fighter::new(names, Policy::Latest, 0.1, false);
        Player::default()
            .play(keys)
            .iter()
            .for_each(|frame| fighter.hear(frame));
        fighter.queue.peek(allowed).is_none()
    };
    assert!(waits(&["a+b", "press:a"], "5a", |_| true));
    assert!(waits(&["2 a+b", "press:a"], "2 2a", |_| true));
    assert!(!waits(&["2 a+b", "press:a"], "5a", |_| true));
    assert!(!waits(&["press:a", "a+b"], "5a", |_| true));
    assert!(!waits(&["a+b", "press:a"], "5a", |rank| rank == 1));
    assert!(!waits(&["a+b", "press:a"], "5a 5", |_| true));
}

#[test]
fn a_chord_is_one_entry_of_the_capacity() {
    let names = ["a+b", "press:a", "press:b", "press:c"];
    let keys = "5a:1 5ab 5c 5 5a:1 5ab 5c";
    expect(
        &names,
        Policy::Order,
        keys,
        false,
        &["a+b", "press:c", "a+b"],
    );
}

const MOVE_LIST: [&str; 9] = [
    "6 2 3 a", "2 3 a", "a+b", "b+c", "6 5 6", "a a", "press:a", "press:b", "tap:c",
];

/// For each frame: the keys that change, and the moves that are allowed if one is asked for.
fn any_play() -> impl Strategy<Value = Vec<(Vec<u8>, Option<u16>)>> {
    let keys = ["right", "down", "a", "b", "c"].map(key_of).to_vec();
    let keys = prop::collection::vec(prop::sample::select(keys), 0..3);
    let allowed = prop_oneof![
        Just(None),
        Just(Some(u16::MAX)),
        any::<u16>().prop_map(Some)
    ];
    prop::collection::vec((keys, allowed), 1..80)
}

fn any_fighter() -> impl Strategy<Value = Fighter> {
    let parts = (
        Just(MOVE_LIST.to_vec()).prop_shuffle(),
        0..3_usize,
        any::<bool>(),
    );
    parts
        .prop_map(|(names, policy, by_ticks)| Fighter::new(&names, POLICIES[policy], 0.1, by_ticks))
}

impl std::fmt::Debug for Fighter {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        (&self.names, self.queue.settings, self.by_ticks).fmt(f)
    }
}

/// Plays a frame, and gives the move that was taken with what it was made of.
fn step(fighter: &mut Fighter, frame: &Frame, allowed: Option<u16>) -> Option<(usize, Origin)> {
    fighter.hear(frame);
    let is_allowed = |rank: usize| allowed.is_some_and(|set| set >> rank & 1 == 1);
    let winner = fighter.queue.winner(is_allowed);
    let winner = winner.map(|winner| (winner.rank, winner.origin.clone()));
    let before = fighter.queue.save();
    assert_eq!(
        fighter.queue.consume(is_allowed),
        winner.as_ref().map(|(rank, _)| *rank)
    );
    assert!(winner.is_some() || fighter.queue.save() == before);
    fighter.advance();
    winner
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..seeded() })]

    #[test]
    fn no_press_gives_two_moves(mut fighter in any_fighter(), play in any_play()) {
        let (mut player, mut used) = (Player::default(), Vec::new());
        for (keys, allowed) in play {
            let taken = step(&mut fighter, &player.frame(keys), allowed);
            for press in taken.iter().flat_map(|(_, origin)| origin.presses()) {
                prop_assert!(!used.contains(&press), "{:?}", taken);
                used.push(press);
            }
        }
    }

    #[test]
    fn in_order_every_press_comes_once(play in any_play()) {
        let names = ["press:c", "press:b", "press:a"];
        let mut fighter = Fighter::new(&names, Policy::Order, 9.0, false);
        let (mut player, mut wanted) = (Player::default(), std::collections::VecDeque::new());
        for (keys, allowed) in play {
            let frame = player.frame(keys);
            for event in frame.events.iter().filter(|event| event.is_press()) {
                wanted.extend(names.iter().position(|name| key_of(&name[6..]) == event.key));
                wanted.truncate(3);
            }
            let taken = step(&mut fighter, &frame, allowed.map(|_| u16::MAX));
            prop_assert_eq!(taken.map(|(rank, _)| rank), allowed.and_then(|_| wanted.pop_front()));
        }
    }

    #[test]
    fn a_peer_resimulates_the_same_from_any_state(mut fighter in any_fighter(), play in any_play()) {
        let (mut peer, mut player) = (fighter.clone(), Player::default());
        for (keys, allowed) in play {
            let (frame, before) = (player.frame(keys), fighter.queue.save());
            let taken = step(&mut fighter, &frame, allowed);
            for _ in 0..2 {
                peer.queue.load(&before).unwrap();
                prop_assert_eq!(&step(&mut peer, &frame, allowed), &taken);
                prop_assert_eq!(peer.queue.save(), fighter.queue.save());
            }
        }
    }

    #[test]
    fn any_bytes_are_safe(
        mut fighter in any_fighter(),
        play in any_play(),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 80),
    ) {
        let mut player = Player::default();
        for ((keys, allowed), (index, byte)) in play.into_iter().zip(damage) {
            let (before, mut damaged) = (fighter.queue.save(), fighter.queue.save());
            *index.get_mut(&mut damaged) = byte;
            prop_assert!(fighter.queue.load(&damaged[..index.index(damaged.len())]).is_err());
            prop_assert!(fighter.queue.load(&damaged).is_ok() || fighter.queue.save() == before);
            step(&mut fighter, &player.frame(keys), allowed);
        }
    }
}
