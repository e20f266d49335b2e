//! The matcher beside a search of the whole history, which shares none of its code.

use super::{Matcher, Progress, Settings};
use crate::testing::player::{Event, Frame, Player, key_of, parse};
use crate::testing::{STEP, seeded};
use proptest::prelude::*;

const STEP_FRAMES: u64 = 6;
const CHARGE_FRAMES: u64 = 4;
const CHORD_FRAMES: u64 = 2;
const SIDES: u8 = 0b1111;
const POOL: [&str; 17] = [
    "2", "3", "6", "6", "5", "5", "4", "a", "a", "b", "a+b", "6+a", "]a[", "b+]a[", "[4]", "[2]",
    "[a]",
];

#[derive(Clone, Copy, Debug, Default)]
struct Step {
    digit: Option<u8>,
    keys: u8,
    released: u8,
    is_charge: bool,
}

impl Step {
    fn read(text: &str) -> Self {
        let mut step = Self::default();
        for part in text.split('+') {
            step.is_charge = part.starts_with('[');
            let name = part.trim_matches(['[', ']']);
            match name.parse() {
                Ok(digit) => step.digit = Some(digit),
                Err(_) if part.starts_with(']') => step.released |= key_of(name),
                Err(_) => step.keys |= key_of(name),
            }
        }
        step
    }

    fn names(&self, digit: u8) -> bool {
        match (self.digit, self.is_charge) {
            (Some(4), true) => [1, 4, 7].contains(&digit),
            (Some(2), true) => [1, 2, 3].contains(&digit),
            (own, _) => own == Some(digit),
        }
    }

    fn is_held(&self, keys: u8) -> bool {
        keys & self.keys == self.keys && (self.digit.is_none() || self.names(digit_of(keys)))
    }
}

fn digit_of(keys: u8) -> u8 {
    let [left, right, up, down] = [0, 1, 2, 3].map(|side| keys >> side & 1);
    5 + right + 3 * up - left - 3 * down
}

/// A change of the keys, or the end of a frame if there is none.
#[derive(Clone, Copy, Debug)]
struct Instant {
    /// How many steps have passed.
    time: u64,
    before: u8,
    after: u8,
}

impl Instant {
    fn pressed(&self) -> u8 {
        self.after & !self.before
    }

    fn released(&self) -> u8 {
        self.before & !self.after
    }

    fn has_turned(&self) -> bool {
        digit_of(self.before) != digit_of(self.after)
    }
}

struct Oracle {
    steps: Vec<Step>,
    times_chords: bool,
    history: Vec<Instant>,
    /// The instant of the last performance. Only what is still held counts from before it.
    start: usize,
}

impl Oracle {
    fn performances(&mut self, frame: &Frame) -> usize {
        let time = frame.number - 1;
        let is_one_change = |one: &Event, next: &Event| {
            one.key & SIDES != 0 && next.key & SIDES != 0 && one.is_press() == next.is_press()
        };
        let named = self.named();
        let heard = frame
            .events
            .iter()
            .filter(|one| one.key & (named | SIDES) != 0);
        let heard: Vec<_> = heard.copied().collect();
        let mut count = 0;
        for change in heard.chunk_by(is_one_change) {
            count += self.add(time, change.iter().fold(0, |keys, one| keys | one.key));
        }
        count + self.add(time + 1, 0)
    }

    fn named(&self) -> u8 {
        self.steps
            .iter()
            .fold(0, |all, step| all | step.keys | step.released)
    }

    fn add(&mut self, time: u64, keys: u8) -> usize {
        let before = self.history.last().unwrap().after;
        let after = before ^ keys;
        self.history.push(Instant {
            time,
            before,
            after,
        });
        let now = self.history.len() - 1;
        let is_performed = self.happens(self.steps.len() - 1, now);
        if is_performed {
            self.start = now;
        }
        is_performed.into()
    }

    fn happens(&self, index: usize, now: usize) -> bool {
        let step = self.steps[index];
        if !step.is_charge {
            return self.begins(index, now);
        }
        let instant = self.history[now];
        let is_full_since = |began: usize| self.history[began].time + CHARGE_FRAMES == instant.time;
        let unbroken = (self.start..now)
            .rev()
            .take_while(|&at| step.is_held(self.history[at].after));
        instant.before == instant.after
            && unbroken
                .filter(|&at| self.begins(index, at))
                .last()
                .is_some_and(is_full_since)
    }

    /// Whether the step's keys come down at `now`, in time after some way through the steps before.
    fn begins(&self, index: usize, now: usize) -> bool {
        let (step, instant) = (self.steps[index], self.history[now]);
        if !step.is_held(instant.after) {
            return false;
        }
        let needs_no_change = index == 0 && step.keys == 0 && self.steps.len() > 1;
        if needs_no_change && (step.is_charge || self.may_rest()) && step.digit.is_some() {
            return true;
        }
        let cover = match index {
            0 if step.digit.is_some() || step.is_charge => 0,
            0 => self.named(),
            _ => self.steps[index - 1].keys,
        };
        let stays_charging = index == 0 && step.is_charge && step.is_held(instant.before);
        let is_caused = match step.released {
            0 => {
                instant.pressed() & step.keys != 0
                    || (step.digit.is_some() && instant.has_turned() && !stays_charging)
                    || instant.released() & cover != 0
            }
            released => instant.released() & released != 0,
        };
        let follows =
            |earlier| self.follows(index, earlier, now) && self.happens(index - 1, earlier);
        now > self.start
            && is_caused
            && match index {
                0 => self.is_tight(step.keys, now),
                _ => (self.start..now).any(follows),
            }
    }

    /// Whether the step at `now` may follow the one before at `earlier`.
    fn follows(&self, index: usize, earlier: usize, now: usize) -> bool {
        let (before, step) = (self.steps[index - 1], self.steps[index]);
        let between = &self.history[earlier..=now];
        let stands_still = before.is_charge || (index == 1 && self.may_rest());
        let let_go = between
            .iter()
            .find(|one| !stands_still || !before.is_held(one.after));
        let is_in_time = let_go.is_none_or(|one| self.history[now].time - one.time < STEP_FRAMES);
        let strays = |one: &Instant| {
            let digit = digit_of(one.after);
            one.has_turned() && !before.names(digit) && !step.names(digit)
        };
        let is_beside_neutral = before.digit == Some(5) || step.digit == Some(5);
        let kept = between
            .iter()
            .fold(before.keys, |kept, one| kept & one.after);
        is_in_time
            && !(is_beside_neutral && between[1..].iter().any(strays))
            && self.is_tight(step.keys & !kept, now)
    }

    fn is_tight(&self, chord: u8, now: usize) -> bool {
        if !self.times_chords || chord.count_ones() < 2 {
            return true;
        }
        let [one, other] = ["a", "b"].map(|name| {
            (0..=now)
                .rfind(|&at| self.history[at].pressed() & key_of(name) != 0)
                .unwrap()
        });
        let (first, last) = (one.min(other), one.max(other));
        let is_split = first <= self.start && self.start < last;
        self.history[last].time - self.history[first].time < CHORD_FRAMES && !is_split
    }

    fn may_rest(&self) -> bool {
        let [first, second, ..] = self.steps[..] else {
            return false;
        };
        let never_returns = self.steps[1..].iter().all(|step| step.digit != first.digit);
        let parts =
            |step: Step| (step.keys | step.released).count_ones() + u32::from(step.digit.is_some());
        let has_all = second.keys & first.keys == first.keys
            && (first.digit.is_none() || first.digit == second.digit);
        !first.is_charge
            && first.released == 0
            && ((first.keys == 0 && never_returns) || (has_all && parts(second) > parts(first)))
    }
}

fn performances(matcher: &mut Matcher) -> usize {
    let is_performed = |one: &Progress| matches!(one, Progress::Performed(_));
    matcher.progress().filter(is_performed).count()
}

fn settings(times_chords: bool) -> Settings {
    Settings {
        step_time: STEP_FRAMES as f64 * STEP,
        charge_time: CHARGE_FRAMES as f64 * STEP,
        chord_time: f64::from(times_chords) * CHORD_FRAMES as f64 * STEP,
        ..Settings::default()
    }
}

fn any_steps() -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(prop::sample::select(&POOL[..]), 1..5)
}

/// For each frame, up to `most` keys that change.
fn any_play(most: usize) -> impl Strategy<Value = Vec<Vec<u8>>> {
    let keys = ["left", "right", "right", "down", "a", "a", "b"].map(key_of);
    let frame = prop::collection::vec(prop::sample::select(keys.to_vec()), 0..=most);
    prop::collection::vec(prop_oneof![Just(Vec::new()), frame], 0..120)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, ..seeded() })]

    #[test]
    fn the_matcher_agrees_with_brute_force(
        steps in any_steps(),
        times_chords: bool,
        play in any_play(3),
    ) {
        let mut matcher = Matcher::new(parse(&steps.join(" ")), settings(times_chords));
        let mut oracle = Oracle {
            steps: steps.iter().map(|text| Step::read(text)).collect(),
            times_chords,
            history: vec![Instant { time: 0, before: 0, after: 0 }],
            start: 0,
        };
        let mut player = Player::default();
        for keys in play {
            let frame = player.frame(keys);
            for event in &frame.events {
                matcher.hear(&event.input(matcher.sequence(), event.serial));
            }
            // An idle node is not called.
            if matcher.is_busy() {
                matcher.advance(STEP, 0);
            }
            let wanted = oracle.performances(&frame);
            prop_assert_eq!(performances(&mut matcher), wanted, "frame {}", frame.number);
        }
    }

    #[test]
    fn ticks_give_what_events_give_also_across_rollbacks(
        steps in any_steps(),
        times_chords: bool,
        play in any_play(1),
    ) {
        let fresh = Matcher::new(parse(&steps.join(" ")), settings(times_chords));
        let (mut live, mut player, mut saved) = (fresh.clone(), Player::default(), Vec::new());
        fresh.save(&mut saved);
        for keys in play {
            let frame = player.frame(keys);
            for event in &frame.events {
                live.hear(&event.input(live.sequence(), event.serial));
            }
            let mut restored = fresh.clone();
            restored.load(&mut saved.as_slice()).unwrap();
            let actions = fresh.sequence().actions().iter();
            restored.tick(frame.number, actions.map(|name| frame.state(name)));
            live.advance(STEP, 0);
            restored.advance(STEP, 0);
            prop_assert_eq!(performances(&mut restored), performances(&mut live));
            saved.clear();
            restored.save(&mut saved);
        }
    }
}
