//! A player at a keyboard, for the tests of combos and queues.

use crate::action::Level;
use crate::cause::Cause;
use crate::combo::{Directions, Input, Sequence};
use crate::tick::ActionState;

/// Bit `i` of a set of keys is the key for the action at `i`.
pub const ACTIONS: [&str; 7] = ["left", "right", "up", "down", "a", "b", "c"];

pub const DIRECTIONS: Directions = Directions {
    horizontal: Some(["left", "right"]),
    vertical: Some(["up", "down"]),
};

/// Steps with spaces between them.
pub fn parse(steps: &str) -> Sequence {
    let steps: Vec<_> = steps.split(' ').collect();
    Sequence::parse(&steps, DIRECTIONS, |_| false).unwrap()
}

pub fn key_of(action: &str) -> u8 {
    1 << ACTIONS.iter().position(|name| *name == action).unwrap()
}

/// One key going down or up.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub key: u8,
    /// The keys that are down after it.
    pub held: u8,
    pub frame: u64,
    pub serial: u64,
}

impl Event {
    pub fn is_press(&self) -> bool {
        self.key & self.held != 0
    }

    pub fn input(&self, sequence: &Sequence, moment: u64) -> Input {
        let index = sequence
            .actions()
            .iter()
            .position(|name| key_of(name) == self.key);
        let action = index.map_or(0, |index| 1 << index);
        let is_down = |side: usize| sequence.sides()[side] != 0 && self.held >> side & 1 == 1;
        Input {
            pressed: if self.is_press() { action } else { 0 },
            released: if self.is_press() { 0 } else { action },
            levels: std::array::from_fn(|side| f32::from(is_down(side))),
            is_axis: false,
            frame: self.frame,
            cause: Cause::at(moment),
        }
    }
}

/// The events before one step.
#[derive(Clone, Debug)]
pub struct Frame {
    pub number: u64,
    pub events: Vec<Event>,
    held: u8,
}

impl Frame {
    /// An action, as the frame's tick has it.
    pub fn state(&self, action: &str) -> ActionState {
        let key = key_of(action);
        let has = |is_press| {
            self.events
                .iter()
                .any(|one| one.key == key && one.is_press() == is_press)
        };
        let held = self.held & key != 0;
        ActionState {
            level: Level {
                strength: held.into(),
                raw: held.into(),
            },
            held,
            just_pressed: has(true),
            just_released: has(false),
        }
    }
}

#[derive(Default)]
pub struct Player {
    held: u8,
    frames: u64,
    events: u64,
}

impl Player {
    /// A frame in which each of `keys` changes in turn.
    pub fn frame(&mut self, keys: impl IntoIterator<Item = u8>) -> Frame {
        self.frames += 1;
        let events = keys.into_iter().map(|key| {
            self.held ^= key;
            self.events += 1;
            Event {
                key,
                held: self.held,
                frame: self.frames,
                serial: self.events,
            }
        });
        Frame {
            events: events.collect(),
            number: self.frames,
            held: self.held,
        }
    }

    /// Plays digits and buttons: `"2:30 3 6a"` holds down for 30 frames, then each of the others for 3.
    pub fn play(&mut self, text: &str) -> Vec<Frame> {
        let mut frames = Vec::new();
        for part in text.split(' ') {
            let (letters, length) = part.split_once(':').unwrap_or((part, "3"));
            let wanted = letters
                .chars()
                .fold(0, |keys, letter| match letter.to_digit(10) {
                    Some(digit) => keys | [9, 8, 10, 1, 0, 2, 5, 4, 6][digit as usize - 1],
                    None => keys | key_of(&letter.to_string()),
                });
            let each = |keys: u8| {
                (0..8)
                    .map(|bit| 1 << bit)
                    .filter(move |key| keys & key != 0)
            };
            frames.push(self.frame(each(self.held & !wanted).chain(each(wanted & !self.held))));
            frames.extend((1..length.parse().unwrap()).map(|_| self.frame([])));
        }
        frames
    }
}
