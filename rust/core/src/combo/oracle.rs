//! The search beside a brute-force reading of the rules, which shares none of its code.

use super::ComboTiming;
use crate::flicks::Flicks;
use crate::testing::fighter::{Fighter, Way};
use crate::testing::player::{KeyFrame, KeyPlayer, key_of};
use crate::testing::{STEP, seeded};
use proptest::prelude::*;

const STEP_FRAMES: u64 = 6;
const CHARGE_FRAMES: u64 = 4;
const CHORD_FRAMES: u64 = 2;
const NEUTRAL_FRAMES: u64 = 3;
const FRESH_FRAMES: u64 = 3;
const POOL: [&str; 17] = [
    "2", "3", "6", "6", "5", "5", "4", "a", "a", "b", "a+b", "6+a", "]a[", "b+]a[", "[4]", "[2]",
    "[a]",
];

#[derive(Clone, Copy, Debug, Default)]
struct OracleStep {
    digit: Option<u8>,
    keys: u8,
    released: u8,
    is_charge: bool,
}

impl OracleStep {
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
            (written, _) => written == Some(digit),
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
struct KeyChange {
    /// How many steps have passed.
    time: u64,
    before: u8,
    after: u8,
}

impl KeyChange {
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
    steps: Vec<OracleStep>,
    times_chords: bool,
    history: Vec<KeyChange>,
    /// The instant of the last performance. Only what is still held counts from before it.
    start: usize,
}

impl Oracle {
    /// It takes a frame with at most one event.
    fn performances(&mut self, frame: &KeyFrame) -> usize {
        let time = frame.number - 1;
        let by_event = frame
            .events
            .first()
            .map_or(0, |event| self.add(time, event.key));
        by_event + self.add(time + 1, 0)
    }

    fn named(&self) -> u8 {
        self.steps
            .iter()
            .fold(0, |all, step| all | step.keys | step.released)
    }

    fn add(&mut self, time: u64, keys: u8) -> usize {
        let before = self.history.last().unwrap().after;
        let after = before ^ keys;
        self.history.push(KeyChange {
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
            && self.is_fresh(index, now)
            && match index {
                0 => self.is_tight(step.keys, now),
                _ => (self.start..now).any(follows),
            }
    }

    /// Whether the newest button of a last step has just been pressed, or is one of the step before.
    fn is_fresh(&self, index: usize, now: usize) -> bool {
        let step = self.steps[index];
        let press = (0..=now).rfind(|&at| self.history[at].pressed() & step.keys != 0);
        let is_exempt = index + 1 < self.steps.len() || step.is_charge || step.released != 0;
        press.filter(|_| !is_exempt).is_none_or(|at| {
            let is_kept = index > 0 && self.history[at].pressed() & self.steps[index - 1].keys != 0;
            is_kept
                || (at > self.start
                    && self.history[now].time - self.history[at].time <= FRESH_FRAMES)
        })
    }

    /// Whether the step at `now` may follow the one before at `earlier`.
    fn follows(&self, index: usize, earlier: usize, now: usize) -> bool {
        let (before, step) = (self.steps[index - 1], self.steps[index]);
        let between = &self.history[earlier..=now];
        let stands_still = before.is_charge || (index == 1 && self.may_rest());
        let let_go = between
            .iter()
            .find(|change| !stands_still || !before.is_held(change.after));
        let is_in_time =
            let_go.is_none_or(|change| self.history[now].time - change.time < STEP_FRAMES);
        let strays = |change: &KeyChange| {
            let digit = digit_of(change.after);
            let leads_to = |step: OracleStep| {
                step.names(digit) || (step.digit == Some(3) && [2, 6].contains(&digit))
            };
            change.has_turned() && !leads_to(before) && !leads_to(step)
        };
        let is_beside_neutral = before.digit == Some(5) || step.digit == Some(5);
        let kept = between
            .iter()
            .fold(before.keys, |kept, change| kept & change.after);
        let buttons = |step: OracleStep| step.keys | step.released;
        let is_stray = |at: usize| {
            let key = self.history[at].pressed() & self.named();
            let is_pressed_again = self.history[at + 1..=now]
                .iter()
                .any(|change| change.pressed() == key);
            let is_down = (self.history[now].before | self.history[now].after) & key != 0;
            key != 0 && (key & buttons(step) == 0 || is_pressed_again || !is_down)
        };
        let is_broken =
            buttons(before) != 0 && buttons(step) != 0 && (earlier + 1..now).any(is_stray);
        let last_turn = (earlier..=now).rfind(|&at| self.history[at].has_turned());
        let is_long_rest = |rest: &[KeyChange]| {
            digit_of(rest[0].after) == 5
                && rest[rest.len() - 1].time - rest[0].time > NEUTRAL_FRAMES
        };
        let has_rested = before.digit.is_some()
            && step.digit.is_some()
            && !is_beside_neutral
            && self.history[earlier..last_turn.unwrap_or(earlier)]
                .chunk_by(|_, next| !next.has_turned())
                .any(is_long_rest);
        let has_strayed = is_beside_neutral && between[1..].iter().any(strays);
        is_in_time
            && !(is_broken || has_rested || has_strayed)
            && self.is_tight(step.keys & !kept, now)
    }

    fn is_tight(&self, chord: u8, now: usize) -> bool {
        if !self.times_chords || chord.count_ones() < 2 {
            return true;
        }
        let [a_press, b_press] = ["a", "b"].map(|name| {
            (0..=now)
                .rfind(|&at| self.history[at].pressed() & key_of(name) != 0)
                .unwrap()
        });
        let (first, last) = (a_press.min(b_press), a_press.max(b_press));
        let is_split = first <= self.start && self.start < last;
        self.history[last].time - self.history[first].time < CHORD_FRAMES && !is_split
    }

    fn may_rest(&self) -> bool {
        let [first, second, ..] = self.steps[..] else {
            return false;
        };
        let next = self.steps[1..].iter().find(|step| step.digit != Some(5));
        let is_double_tap = next.is_some_and(|next| next.digit == first.digit);
        let parts = |step: OracleStep| {
            (step.keys | step.released).count_ones() + u32::from(step.digit.is_some())
        };
        let has_all = second.keys & first.keys == first.keys
            && (first.digit.is_none() || first.digit == second.digit);
        !first.is_charge
            && first.released == 0
            && ((first.keys == 0 && !is_double_tap) || (has_all && parts(second) > parts(first)))
    }
}

fn timing(times_chords: bool) -> ComboTiming {
    let frames = |count: u64| Flicks::from_seconds(count as f64 * STEP);
    ComboTiming {
        step_time: frames(STEP_FRAMES),
        charge_time: frames(CHARGE_FRAMES),
        chord_time: frames(CHORD_FRAMES * u64::from(times_chords)),
        early_time: Flicks::ZERO,
        neutral_time: frames(NEUTRAL_FRAMES),
    }
}

/// For each frame, up to `most` keys that change.
fn any_play(names: &[&str], most: usize) -> impl Strategy<Value = Vec<Vec<u8>>> + use<> {
    let keys: Vec<_> = names.iter().map(|name| key_of(name)).collect();
    let frame = prop::collection::vec(prop::sample::select(keys), 0..=most);
    prop::collection::vec(prop_oneof![Just(Vec::new()), frame], 0..120)
}

/// The frames in which a motion of two or three different digits and then `a` is performed for the
/// first time, if the button may be `early` frames early.
fn first_motion(digits: &[u8], frames: &[KeyFrame], early: u64) -> Option<u64> {
    // Each direction, its frame, and whether it lay between two lifts of one frame.
    let (mut turns, mut presses) = (vec![(5, 0, false)], Vec::new());
    for frame in frames {
        let mut follows_lift = false;
        for event in &frame.events {
            if event.key == key_of("a") {
                presses.extend(event.is_press().then_some(frame.number));
                continue;
            }
            turns.last_mut().unwrap().2 |= follows_lift && !event.is_press();
            // From 2 to 6 within a frame, either way round, the neutral between them counts as 3.
            if let [.., (from, _, false), (digit @ 5, number, _)] = &mut turns[..]
                && *number == frame.number
                && *from * digit_of(event.held) == 12
            {
                *digit = 3;
            }
            turns.push((digit_of(event.held), frame.number, false));
            follows_lift = !event.is_press();
        }
        // The turns at which the motion so far can end, each with the frame from which time counts.
        let left_in = |at: usize| turns.get(at + 1).map_or(u64::MAX, |next| next.1);
        let firsts = (0..turns.len()).filter(|at| turns[*at].0 == digits[0] && !turns[*at].2);
        let mut ends: Vec<_> = firsts.map(|at| (at, left_in(at))).collect();
        for digit in &digits[1..] {
            let follows = |at: usize, (end, time): &(usize, u64)| {
                *end < at && turns[at].1.saturating_sub(*time) < STEP_FRAMES
            };
            let is_next =
                |at: &usize| turns[*at].0 == *digit && ends.iter().any(|end| follows(*at, end));
            ends = (0..turns.len())
                .filter(is_next)
                .map(|at| (at, turns[at].1))
                .collect();
        }
        let is_in_time = |time: u64| {
            presses
                .iter()
                .any(|press| time <= press + early && *press < time + STEP_FRAMES)
        };
        if ends
            .iter()
            .any(|(at, time)| !turns[*at].2 && is_in_time(*time))
        {
            return Some(frame.number);
        }
    }
    None
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, ..seeded() })]

    #[test]
    fn the_search_agrees_with_brute_force(
        steps in prop::collection::vec(prop::sample::select(&POOL[..]), 1..5),
        times_chords: bool,
        play in any_play(&["left", "right", "right", "down", "a", "a", "b"], 1),
    ) {
        for way in [Way::Events, Way::Ticks] {
            let mut fighter = Fighter::new(&[&steps.join(" ")], timing(times_chords), way);
            let mut oracle = Oracle {
                steps: steps.iter().map(|text| OracleStep::read(text)).collect(),
                times_chords,
                history: vec![KeyChange { time: 0, before: 0, after: 0 }],
                start: 0,
            };
            let mut player = KeyPlayer::default();
            for keys in &play {
                let frame = player.frame(keys.clone());
                fighter.play(&frame);
                let wanted = oracle.performances(&frame);
                prop_assert_eq!(fighter.armed().len(), wanted, "frame {}, {:?}", frame.number, way);
            }
        }
    }

    #[test]
    fn a_button_counts_with_its_frame_and_within_early_time(
        digits in prop::sample::select(vec![vec![2, 3, 6], vec![6, 2, 3], vec![2, 6], vec![3, 6, 2]]),
        early in 0..4_u64,
        play in any_play(&["right", "down", "right", "down", "a"], 4),
    ) {
        let steps = digits.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + " a";
        let early_time = Flicks::from_seconds(early as f64 * STEP);
        let mut fighter = Fighter::new(&[&steps], ComboTiming { early_time, neutral_time: Flicks::FOREVER, ..timing(false) }, Way::Events);
        let mut player = KeyPlayer::default();
        let frames: Vec<_> = play.into_iter().map(|mut keys| {
            // As a pad reports them.
            keys.sort_by_key(|key| *key != key_of("a"));
            player.frame(keys)
        }).collect();
        let first = frames.iter().find(|frame| {
            fighter.play(frame);
            !fighter.armed().is_empty()
        });
        prop_assert_eq!(first.map(|frame| frame.number), first_motion(&digits, &frames, early));
    }
}
