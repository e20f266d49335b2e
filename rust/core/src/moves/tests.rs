use super::*;
use crate::combo::{Combo, ComboTiming};
use crate::flicks::Flicks;
use crate::testing::fighter::{Fighter, Way};
use crate::testing::player::{KeyFrame, KeyPlayer, key_of};
use crate::testing::seeded;
use crate::timeline::Lane;
use proptest::prelude::*;

const POLICIES: [Policy; 3] = [Policy::Latest, Policy::Priority, Policy::Order];
const WAYS: [Way; 2] = [Way::Events, Way::Ticks];

/// Its combos have a `chord_time` of three steps.
fn fighter(names: &[&str], policy: Policy, buffer_time: f64, way: Way) -> Fighter {
    let timing = ComboTiming {
        chord_time: Flicks::from_seconds(0.05),
        ..ComboTiming::default()
    };
    let mut fighter = Fighter::new(names, timing, way);
    fighter.list.settings.policy = policy;
    for member in &mut fighter.list.moves {
        member.buffer.duration = Flicks::from_seconds(buffer_time);
    }
    fighter
}

/// Expects the same `moves` from events and from ticks, asking in each step or only at the end.
#[track_caller]
fn expect(names: &[&str], policy: Policy, keys: &str, is_eager: bool, moves: &[&str]) {
    for way in WAYS {
        let mut fighter = fighter(names, policy, if is_eager { 0.0 } else { 2.0 }, way);
        let mut taken = Vec::new();
        for frame in KeyPlayer::default().play(keys) {
            fighter.hear(&frame);
            taken.extend(is_eager.then(|| fighter.consume()).flatten());
            fighter.advance();
        }
        taken.extend(std::iter::from_fn(|| fighter.consume()));
        assert_eq!(taken, moves, "{keys}, {policy:?}, {way:?}");
    }
}

/// The same for a fighter who is always free, whatever the policy.
#[track_caller]
fn expect_eager(names: &[&str], keys: &str, moves: &[&str]) {
    for policy in POLICIES {
        expect(names, policy, keys, true, moves);
    }
}

/// What a fighter who is always free gets with default settings, each move with the step that gave it.
#[track_caller]
fn expect_by_default(names: &[&str], keys: &str, moves: &[(&str, u64)]) {
    for (way, policy) in WAYS
        .into_iter()
        .flat_map(|way| POLICIES.map(|policy| (way, policy)))
    {
        let mut fighter = Fighter::new(names, ComboTiming::default(), way);
        fighter.list.settings.policy = policy;
        let mut taken = Vec::new();
        for frame in KeyPlayer::default().play(&format!("{keys} 5:40")) {
            fighter.hear(&frame);
            taken.extend(fighter.consume().map(|name| (name, frame.number - 1)));
            fighter.advance();
        }
        let taken: Vec<_> = taken
            .iter()
            .map(|(name, step)| (name.as_str(), *step))
            .collect();
        assert_eq!(taken, moves, "{keys}, {policy:?}, {way:?}");
    }
}

#[test]
fn two_buttons_with_moves_of_their_own_are_a_chord_only_together() {
    for (a, b) in [("press:a", "press:b"), ("a", "b"), ("5+a", "5+b")] {
        let names = ["a+b", a, b];
        for gap in 1..=3 {
            expect_by_default(&names, &format!("5a:{gap} 5ab"), &[("a+b", gap)]);
        }
        expect_by_default(&names, "5a:4 5ab", &[(a, 3), (b, 4)]);
        expect_by_default(&names, "5a:60 5ab", &[(a, 3), (b, 60)]);
        expect_by_default(&names, "5a:1 5", &[(a, 1)]);
    }
    let names = ["a+b", "press:a", "press:b"];
    expect_by_default(&names, "5ab 5a 5ab", &[("a+b", 0), ("press:b", 6)]);
    expect_by_default(&["a+b", "a+c", "a", "b"], "5abc", &[("a+b", 0)]);
}

#[test]
fn a_press_that_ran_out_is_no_modifier_either() {
    let mut fighter = Fighter::new(
        &["a+b", "press:a", "press:b"],
        ComboTiming::default(),
        Way::Events,
    );
    fighter.play_all(&KeyPlayer::default().play("5a:60 5ab:1"));
    assert_eq!(fighter.consume().unwrap(), "press:b");
}

#[test]
fn a_modifier_is_held_for_any_time_and_delays_nothing() {
    let names = ["b+a", "b+c", "down+a", "6+a", "6+b", "press:a"];
    expect_by_default(&names, "5a:9", &[("press:a", 0)]);
    expect_by_default(
        &names,
        "5b:60 5ab 5b 5ab 5bc",
        &[("b+a", 60), ("b+a", 66), ("b+c", 69)],
    );
    expect_by_default(&names, "5ab 5b 5ab", &[("b+a", 0), ("b+a", 6)]);
    expect_by_default(&names, "2:60 2a", &[("down+a", 60)]);
    for keys in ["5a:1 2a", "5a:1 6a", "5a:1 5ab", "5a:30 2a"] {
        expect_by_default(&names, keys, &[("press:a", 0)]);
    }
    expect_by_default(
        &["down+a", "press:down"],
        "2:9 2a",
        &[("press:down", 0), ("down+a", 9)],
    );
    expect_by_default(&["b+a", "tap:b"], "5b 5ab", &[("b+a", 3)]);
    expect_by_default(
        &["b b+a", "press:b"],
        "5b:60 5ab",
        &[("press:b", 0), ("b b+a", 60)],
    );
}

#[test]
fn a_special_waits_for_its_second_button_and_for_its_last_direction() {
    let names = ["360 a", "236 a+b", "236 a|b", "6 a", "press:a"];
    expect_by_default(&names, "2 3 6 6a:2 6ab", &[("236 a+b", 11)]);
    expect_by_default(&names, "2 3 3a:1 6a:1 6ab", &[("236 a+b", 8)]);
    expect_by_default(&names, "2 3 6 6a:9", &[("236 a|b", 12)]);
    expect_by_default(&names[2..], "2 3 3a:1 3:1 6", &[("236 a|b", 8)]);
    let throws = ["236 a+b", "a+b", "press:a", "press:b"];
    expect_by_default(&throws, "2:1 2ab:1 3ab:1 6ab", &[("236 a+b", 3)]);
    expect_by_default(&throws, "2:30 2ab", &[("a+b", 30)]);
    expect_by_default(&names, "6 2 4 4a:2 8a", &[("360 a", 11)]);
    expect_by_default(&names, "5a:9", &[("press:a", 0)]);
}

#[test]
fn an_exclusive_combo_holds_the_lower_moves_of_its_presses_back() {
    for lower in ["press:a", "tap:a"] {
        let names = ["!a a", lower];
        expect_by_default(&names, "5a 5 5a", &[("!a a", 6)]);
        expect_by_default(&names, "5a", &[(lower, 15)]);
        expect_by_default(&names, "5a 5:12 5a", &[(lower, 15), (lower, 30)]);
        expect_by_default(&names, "5a 5 5a 5 5a", &[("!a a", 6), (lower, 27)]);
    }
    expect_by_default(&["!656", "6"], "6 5 6", &[("!656", 6)]);
    expect_by_default(&["!656", "press:right"], "6", &[("press:right", 18)]);
    let names = ["!a a", "press:a", "press:b"];
    expect_by_default(&names, "5a 5b", &[("press:a", 3), ("press:b", 4)]);
    let names = ["![a] ]a[", "press:a"];
    expect_by_default(&names, "5a:60", &[("![a] ]a[", 60)]);
    expect_by_default(&names, "5a:20", &[("press:a", 20)]);
    expect_by_default(
        &["!a a a", "press:a"],
        "5a 5 5a",
        &[("press:a", 21), ("press:a", 22)],
    );
}

#[test]
fn a_two_button_special_below_its_one_button_form_can_never_win() {
    let is_shadowed = |names: &[&str]| {
        let list = Fighter::new(names, ComboTiming::default(), Way::Events).list;
        !list.moves_that_shadow(1).is_empty()
    };
    for names in [
        ["236 a", "236 a+b"],
        ["236 a|b", "236 a+b"],
        ["press:a", "a+b"],
        ["360 a", "360 a+b"],
    ] {
        assert!(is_shadowed(&names), "{names:?}");
    }
    for names in [
        ["236 a+b", "236 a"],
        ["press:down", "down+a"],
        ["press:b", "b b+a"],
        ["360 a", "6 a"],
    ] {
        assert!(!is_shadowed(&names), "{names:?}");
    }
}

#[test]
fn a_motion_keeps_the_turn_of_its_early_button() {
    let names = ["236 a", "press:a", "press:b"];
    expect_by_default(&names, "2 3 3a:2 6ab", &[("236 a", 8), ("press:b", 9)]);
}

#[test]
fn a_hold_outlasts_the_moves_that_are_taken_during_it() {
    for policy in POLICIES {
        let mut fighter = fighter(&["press:a", "hold:b"], policy, 0.1, Way::Events);
        fighter.play_all(&KeyPlayer::default().play("5b:60 5ab"));
        assert_eq!(fighter.list.consume(|member| member.id == 0), Some(0));
        assert_eq!(fighter.consume().unwrap(), "hold:b");
    }
}

#[test]
fn a_move_that_is_taken_by_itself_takes_its_press_from_the_others() {
    for id in [0, 1] {
        let mut fighter = fighter(&["down+a", "press:a"], Policy::Latest, 0.1, Way::Events);
        fighter.play_all(&KeyPlayer::default().play("2a"));
        assert!(fighter.list.consume_move(id, |_| true).is_some());
        assert_eq!(fighter.consume(), None);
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
fn a_press_that_was_taken_completes_no_other_move() {
    expect_eager(&["6+a", "press:a"], "5a:30 6a 5a 6a 5a", &["press:a"]);
    expect_eager(&["press:a", "tap:a", "release:a"], "5a 5", &["press:a"]);
    expect_eager(&["6+a"], "6a 5a 6a 5a", &["6+a"]);
    expect_eager(&["2 3 6 ]a[", "press:a"], "2 3 6 6a 6", &["press:a"]);
    expect_eager(&["a a", "press:a"], "5a 5 5a", &["press:a", "a a"]);
}

#[test]
fn a_press_that_was_taken_may_become_a_charge() {
    for charge in ["hold:a", "release:a", "[a]", "[a] ]a["] {
        for jab in ["press:a", "a|b"] {
            expect_eager(&[charge, jab], "5a:60 5", &[jab, charge]);
        }
    }
    expect_eager(
        &["2 3 6 ]a[", "press:a"],
        "5a:20 2a 3a 6a 6",
        &["press:a", "2 3 6 ]a["],
    );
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
fn two_presses_that_just_miss_a_chord_are_two_moves() {
    let names = ["a+b", "press:a", "press:b", "press:c"];
    for gap in 3..8 {
        expect_eager(&names, &format!("5a:{gap} 5ab:9"), &["press:a", "press:b"]);
        expect_eager(&names, &format!("5b:{gap} 5ab:9"), &["press:b", "press:a"]);
    }
    expect(
        &names[..],
        Policy::Latest,
        "5a:1 5ac:9",
        false,
        &["press:c"],
    );
}

#[test]
fn pressing_its_button_again_keeps_a_waiting_combo() {
    let names = ["2 3 6 a", "6+a", "press:a", "press:b"];
    expect(
        &names,
        Policy::Latest,
        "2 3 6a 6 6a 5 5a:5",
        false,
        &["2 3 6 a"],
    );
    expect(&names, Policy::Latest, "2 3 6a 6b:5", false, &["press:b"]);
}

#[test]
fn an_early_button_waits_for_the_last_direction() {
    let names = ["2 3 6 2 3 6 a", "2 3 6 a", "press:a"];
    expect_eager(&names, "2 3 3a:3 6a:9", &["2 3 6 a"]);
    expect_eager(&names, "2 3 3a:4 6a:9", &["press:a"]);
    expect_eager(&names, "2:1 3:1 6:1 2:1 3:1 3a:2 6a:9", &["2 3 6 2 3 6 a"]);
}

#[test]
fn a_press_waits_only_for_a_move_that_is_higher_allowed_and_next() {
    let waits = |names: &[&str], keys: &str, allowed: fn(&Move) -> bool| {
        let mut fighter = fighter(names, Policy::Latest, 0.1, Way::Events);
        for frame in KeyPlayer::default().play(keys) {
            fighter.hear(&frame);
        }
        fighter.list.peek(allowed).is_none()
    };
    assert!(waits(&["a+b", "press:a"], "5a", |_| true));
    assert!(waits(&["c a+b", "press:a"], "5c 5a", |_| true));
    assert!(waits(&["2 3 6 a", "press:a"], "2 3 3a", |_| true));
    assert!(!waits(&["2 3 6 a", "press:a"], "2 2a", |_| true));
    assert!(!waits(&["c a+b", "press:a"], "5a", |_| true));
    assert!(!waits(&["press:a", "a+b"], "5a", |_| true));
    assert!(!waits(&["a+b", "press:a"], "5a", |member| member.id == 1));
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

#[test]
fn a_move_is_shadowed_only_if_the_higher_ones_always_match_with_it() {
    let is_shadowed = |names: &[&str]| {
        let queue = fighter(names, Policy::Latest, 0.1, Way::Events).list;
        !queue.moves_that_shadow(names.len() as u64 - 1).is_empty()
    };
    let shadowed: [&[&str]; 6] = [
        &["press:a", "2 3 6 a"],
        &["2 3 6 a|b", "2 3 6 2 3 6 a"],
        &["press:a", "press:b", "2 3 6 a|b"],
        &["press:a", "a+b"],
        &["1|2|3+a", "2+a"],
        &["a|b", "press:a"],
    ];
    let free: [&[&str]; 7] = [
        &["2 3 6 a", "press:a"],
        &["2 3 6 2 3 6 a", "2 3 6 a"],
        &["press:a", "2 3 6 a|b"],
        &["2 3 6 a", "6 2 3 a"],
        &["2+a", "1|2|3+a"],
        &["press:a", "[a] ]a["],
        &["press:a", "hold:a"],
    ];
    for names in shadowed {
        assert!(is_shadowed(names), "{names:?}");
    }
    for names in free {
        assert!(!is_shadowed(names), "{names:?}");
    }
}

#[test]
fn a_state_from_another_list_or_order_is_refused() {
    let state_of = |names: &[&str]| fighter(names, Policy::Latest, 0.1, Way::Ticks).list;
    let saved = state_of(&["2 a", "press:a", "press:b"]).save();
    assert!(
        state_of(&["2 a", "press:a", "press:b"])
            .load(&saved)
            .is_ok()
    );
    for names in [
        &["2 a", "press:b", "press:a"][..],
        &["2 a", "press:a"],
        &["6 a", "press:a", "press:b"],
    ] {
        assert!(state_of(names).load(&saved).is_err());
    }
}

const MOVE_LIST: [&str; 20] = [
    "2 3 6 2 3 6 a|b|c",
    "2 1 4 2 1 4 a|b",
    "6 3 2 1 4 c",
    "[4] 6 a|b",
    "[2] 7|8|9 c",
    "6 2 3 a",
    "2 3 6 a|b|c",
    "360 b",
    "2 3 ]c[",
    "a+b",
    "b+c",
    "6 5 6",
    "4 5 4",
    "!a a",
    "2+a",
    "6+b",
    "press:a",
    "press:b",
    "tap:c",
    "hold:c",
];

type Play = Vec<(Vec<u8>, Option<u32>)>;

/// For each frame: up to `most` keys that change, and the moves that are allowed if one is asked for.
fn any_play(most: usize) -> impl Strategy<Value = Play> {
    let keys = [
        "left", "right", "right", "up", "down", "down", "a", "b", "c",
    ]
    .map(key_of)
    .to_vec();
    let keys = prop::collection::vec(prop::sample::select(keys), 0..=most);
    let allowed = prop_oneof![
        Just(None),
        Just(Some(u32::MAX)),
        any::<u32>().prop_map(Some)
    ];
    prop::collection::vec((keys, allowed), 1..120)
}

fn any_list() -> impl Strategy<Value = (Vec<&'static str>, Policy)> {
    (
        Just(MOVE_LIST.to_vec()).prop_shuffle(),
        prop::sample::select(&POLICIES[..]),
    )
}

/// A combo of up to eight steps, which may be exclusive.
fn any_move() -> impl Strategy<Value = String> {
    let steps = [
        "2", "3", "6", "4", "5", "a", "b", "a|b|c", "a+b", "6+c", "[a]", "]b[", "360",
    ];
    let steps = prop::collection::vec(prop::sample::select(steps.to_vec()), 1..=8);
    (prop::sample::select(&["", "", "", "!"][..]), steps)
        .prop_map(|(mark, steps)| mark.to_owned() + &steps.join(" "))
}

fn any_way() -> impl Strategy<Value = Way> {
    prop::sample::select(&WAYS[..])
}

/// Plays a frame, and gives the move that was taken with what it was made of.
fn step(
    fighter: &mut Fighter,
    frame: &KeyFrame,
    allowed: Option<u32>,
) -> Option<(MoveId, MoveRequest)> {
    fighter.hear(frame);
    let queue = &mut fighter.list;
    let is_allowed = |member: &Move| allowed.is_some_and(|set| set >> member.id & 1 == 1);
    let winner = queue.winner(is_allowed);
    let winner = winner.map(|(winner, _)| (queue.moves[winner.rank].id, winner.request().clone()));
    let before = queue.save();
    assert_eq!(
        queue.consume(is_allowed),
        winner.as_ref().map(|(id, _)| *id)
    );
    assert!(winner.is_some() || queue.save() == before);
    fighter.advance();
    winner
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..seeded() })]

    #[test]
    fn no_press_gives_two_moves((names, policy) in any_list(), way in any_way(), play in any_play(2)) {
        let (mut fighter, mut player, mut used) = (fighter(&names, policy, 0.1, way), KeyPlayer::default(), Vec::new());
        for (keys, allowed) in play {
            let taken = step(&mut fighter, &player.frame(keys), allowed);
            let is_charge = |id: MoveId| ["hold:c", "2 3 ]c["].contains(&names[id as usize]);
            let presses = taken.iter().filter(|(id, request)| !is_charge(*id) && (request.claims_presses || names[*id as usize].contains(':')));
            for press in presses.flat_map(|(_, request)| request.presses()) {
                prop_assert!(!used.contains(&press), "{:?}", taken);
                used.push(press);
            }
        }
    }

    #[test]
    fn in_order_every_press_comes_once(play in any_play(2)) {
        let names = ["press:c", "press:b", "press:a"];
        let mut fighter = fighter(&names, Policy::Order, 9.0, Way::Events);
        let (mut player, mut wanted) = (KeyPlayer::default(), std::collections::VecDeque::new());
        for (keys, allowed) in play {
            let frame = player.frame(keys);
            for event in frame.events.iter().filter(|event| event.is_press()) {
                wanted.extend(names.iter().position(|name| key_of(&name[6..]) == event.key));
                wanted.truncate(3);
            }
            let taken = step(&mut fighter, &frame, allowed.map(|_| u32::MAX));
            prop_assert_eq!(taken.map(|(id, _)| id as usize), allowed.and_then(|_| wanted.pop_front()));
        }
    }

    #[test]
    fn a_move_is_armed_alike_alone_and_in_a_queue(way in any_way(), play in any_play(2)) {
        let mut queued = fighter(&MOVE_LIST, Policy::Latest, 0.1, way);
        let mut alone = MOVE_LIST.map(|name| fighter(&[name], Policy::Latest, 0.1, way));
        let mut player = KeyPlayer::default();
        // At a human's pace, because a history keeps only so many entries.
        for keys in play.into_iter().take(50).flat_map(|(keys, _)| [keys, vec![], vec![], vec![]]) {
            let frame = player.frame(keys);
            queued.play(&frame);
            let armed = queued.armed();
            for (id, fighter) in (0..).zip(&mut alone) {
                fighter.play(&frame);
                let count = armed.iter().filter(|other| **other == id).count();
                prop_assert_eq!(fighter.armed().len(), count, "{} in frame {}", MOVE_LIST[id as usize], frame.number);
            }
        }
    }

    #[test]
    fn events_and_ticks_give_the_same_moves((names, policy) in any_list(), play in any_play(1)) {
        let mut fighters = WAYS.map(|way| fighter(&names, policy, 0.1, way));
        let mut player = KeyPlayer::default();
        for (keys, allowed) in play {
            let frame = player.frame(keys);
            let taken = fighters.each_mut().map(|fighter| step(fighter, &frame, allowed).map(|(id, _)| id));
            prop_assert_eq!(taken, [taken[0]; 2], "frame {}", frame.number);
        }
    }

    #[test]
    fn a_peer_resimulates_the_same_from_any_state((names, policy) in any_list(), play in any_play(2)) {
        let [mut fighter, mut peer] = [Way::Ticks; 2].map(|way| fighter(&names, policy, 0.1, way));
        let mut player = KeyPlayer::default();
        let strength = |fighter: &Fighter, id| fighter.list.get(id).recognizer().map(Combo::last_actions);
        for (keys, allowed) in play {
            let (frame, before) = (player.frame(keys), fighter.list.save());
            let taken = step(&mut fighter, &frame, allowed).map(|(id, _)| (id, strength(&fighter, id)));
            for _ in 0..2 {
                peer.list.load(&before).unwrap();
                let again = step(&mut peer, &frame, allowed).map(|(id, _)| (id, strength(&peer, id)));
                prop_assert_eq!(&again, &taken);
                prop_assert_eq!(peer.list.save(), fighter.list.save());
            }
        }
    }

    #[test]
    fn a_rollback_gives_the_same_moves_whatever_was_switched_when_it_came(
        (names, policy) in any_list(),
        length in prop::sample::select(vec![1, 3, 20]),
        play in any_play(2),
        switches in prop::collection::vec(any::<[u8; 3]>(), 120),
    ) {
        let new_fighter = || fighter(&names[..length], policy, 0.1, Way::Ticks);
        let [mut fighter, mut peer] = [new_fighter(), new_fighter()];
        // Each of the first six moves is disabled while its bit is set, and two more bits are the queue's.
        let switch = |fighter: &mut Fighter, bits: u8| {
            let (is_frozen, is_mirrored) = (bits & 64 != 0, bits & 128 != 0);
            fighter.list.configure(QueueSettings { is_frozen, is_mirrored, ..fighter.list.settings });
            for id in 0..length.min(6) as MoveId {
                fighter.list.set_enabled(id, bits >> id & 1 == 0);
            }
        };
        let (mut player, mut bits) = (KeyPlayer::default(), 0);
        for ((keys, allowed), [chance, next, mispredicted]) in play.into_iter().zip(switches) {
            bits = if chance < 40 { next & mispredicted } else { bits };
            let (frame, before) = (player.frame(keys), fighter.list.save());
            switch(&mut fighter, bits);
            let taken = step(&mut fighter, &frame, allowed).map(|(id, _)| id);
            switch(&mut peer, mispredicted);
            for peer in [&mut peer, &mut new_fighter()] {
                peer.list.load(&before).unwrap();
                prop_assert_eq!(&peer.list.save(), &before);
                switch(peer, bits);
                prop_assert_eq!(step(peer, &frame, allowed).map(|(id, _)| id), taken);
                prop_assert_eq!(peer.list.save(), fighter.list.save());
            }
        }
    }

    #[test]
    fn the_state_is_small_and_comes_to_rest((names, policy) in any_list(), way in any_way(), play in any_play(2)) {
        let (mut fighter, mut player) = (fighter(&names, policy, 0.15, way), KeyPlayer::default());
        let at_rest = fighter.list.save();
        for (keys, allowed) in play {
            step(&mut fighter, &player.frame(keys), allowed.filter(|set| set % 4 == 0));
            let size = fighter.list.save().len();
            prop_assert!(size <= 256, "{} bytes", size);
        }
        fighter.play_all(&player.play("5:60"));
        prop_assert_eq!((at_rest.len(), &at_rest), (7, &fighter.list.save()));
    }

    #[test]
    fn the_state_of_any_twenty_moves_is_within_a_kilobyte(
        moves in prop::collection::vec(any_move(), 20),
        policy in prop::sample::select(&POLICIES[..]),
        play in any_play(4),
    ) {
        let names: Vec<_> = moves.iter().map(String::as_str).collect();
        let mut fighter = Fighter::new(&names, ComboTiming::default(), Way::Ticks);
        fighter.list.settings.policy = policy;
        let mut player = KeyPlayer::default();
        for (keys, _) in play {
            fighter.hear(&player.frame(keys));
            let size = fighter.list.save().len();
            prop_assert!(size <= 1024, "{} bytes", size);
            fighter.advance();
        }
    }

    #[test]
    fn any_bytes_are_safe(
        (names, policy) in any_list(),
        way in any_way(),
        play in any_play(2),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 120),
    ) {
        let (mut fighter, mut player) = (fighter(&names, policy, 0.1, way), KeyPlayer::default());
        for id in 0..names.len() as u64 {
            fighter.list.draw(id, &mut Lane::default());
        }
        for ((keys, allowed), (index, byte)) in play.into_iter().zip(damage) {
            let (before, mut damaged) = (fighter.list.save(), fighter.list.save());
            *index.get_mut(&mut damaged) = if byte % 2 == 0 { byte } else { byte / 16 };
            prop_assert!(fighter.list.load(&before[..index.index(before.len())]).is_err());
            prop_assert!(fighter.list.load(&damaged).is_ok() || fighter.list.save() == before);
            step(&mut fighter, &player.frame(keys), allowed);
        }
    }
}
