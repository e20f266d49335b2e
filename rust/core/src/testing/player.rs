//! A player at a keyboard, for the tests of combos and queues.

use crate::action::Level;
use crate::tick::ActionState;

/// Bit `i` of a set of keys is the key for the action at `i`.
pub const ACTIONS: [&str; 7] = ["left", "right", "up", "down", "a", "b", "c"];

pub fn key_of(action: &str) -> u8 {
    1 << ACTIONS.iter().position(|name| *name == action).unwrap()
}

/// One key going down or up.
#[derive(Clone, Copy, Debug)]
pub struct KeyEvent {
    pub key: u8,
    /// The keys that are down after it.
    pub held: u8,
    pub frame: u64,
}

impl KeyEvent {
    pub fn is_press(&self) -> bool {
        self.key & self.held != 0
    }
}

/// The events before one step.
#[derive(Clone, Debug)]
pub struct KeyFrame {
    pub number: u64,
    pub events: Vec<KeyEvent>,
    pub held: u8,
}

impl KeyFrame {
    /// An action, as the frame's tick has it.
    pub fn state(&self, action: &str) -> ActionState {
        let key = key_of(action);
        let has = |is_press| {
            self.events
                .iter()
                .any(|event| event.key == key && event.is_press() == is_press)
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
            just_canceled: false,
        }
    }
}

#[derive(Default)]
pub struct KeyPlayer {
    held: u8,
    frames: u64,
}

impl KeyPlayer {
    /// A frame in which each of `keys` changes in turn.
    pub fn frame(&mut self, keys: impl IntoIterator<Item = u8>) -> KeyFrame {
        self.frames += 1;
        let events = keys.into_iter().map(|key| {
            self.held ^= key;
            KeyEvent {
                key,
                held: self.held,
                frame: self.frames,
            }
        });
        KeyFrame {
            events: events.collect(),
            number: self.frames,
            held: self.held,
        }
    }

    /// Plays digits and buttons: `"2:30 3 6a"` holds down for 30 frames, then each of the others for 3.
    pub fn play(&mut self, text: &str) -> Vec<KeyFrame> {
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
