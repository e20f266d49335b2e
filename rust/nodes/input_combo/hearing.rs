//! What an event does to a combo's actions.

use crate::support::listener::{Heard, Listener};
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::combo::ActionSet;

#[derive(Default)]
pub struct Hearing {
    listeners: Vec<Listener>,
}

pub struct Change {
    /// What was held, corrected for events that were missed.
    pub held_before: ActionSet,
    pub pressed: ActionSet,
    pub released: ActionSet,
    /// Those that are not in the Input Map.
    pub missing: ActionSet,
}

impl Hearing {
    pub fn new(actions: &[String]) -> Self {
        let listeners = actions
            .iter()
            .map(|action| Listener::new(action.into(), false))
            .collect();
        Self { listeners }
    }

    pub fn actions(&self) -> impl Iterator<Item = &StringName> {
        self.listeners.iter().map(|listener| &listener.action)
    }

    /// Takes in what went down or up while events were not heard, and says what is held.
    pub fn catch_up(&mut self, device: i32) -> ActionSet {
        self.listeners.iter_mut().rfold(0, |held, listener| {
            listener.check();
            listener.catch_up(device);
            held << 1 | ActionSet::from(listener.is_held())
        })
    }

    pub fn hear(&mut self, event: &Gd<InputEvent>, device: i32, held: ActionSet) -> Change {
        let mut change = Change {
            held_before: held,
            pressed: 0,
            released: 0,
            missing: 0,
        };
        for (index, listener) in self.listeners.iter_mut().enumerate() {
            let (action, was_held) = (1 << index, listener.is_held());
            let heard = listener.hear(event, device);
            listener.check();
            match (heard, listener.is_held()) {
                (Heard::Missing, _) => {
                    change.missing |= action;
                    change.held_before &= !action;
                }
                (Heard::Press, _) => change.pressed |= action,
                (Heard::Change, true) => change.held_before |= action,
                (Heard::Change, false) => change.released |= action,
                (_, false) if was_held => change.held_before &= !action,
                _ => {}
            }
        }
        change
    }
}
