//! Holding an action without disturbing the keys that are bound to it.

use crate::support::{actions, clock, device, playback};
use godot::classes::{Input, InputEventAction};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeSet;

thread_local! {
    /// `Input` keeps each device's presses apart, so each hold takes a device of its own.
    static DEVICES_IN_USE: RefCell<BTreeSet<i32>> = const { RefCell::new(BTreeSet::new()) };
}

#[derive(Default)]
pub struct AutoFire {
    pressed: Option<Gd<InputEventAction>>,
}

impl AutoFire {
    /// The next event to [`send`] so that only `wanted` is held, if one is needed.
    pub fn next_event(&mut self, wanted: Option<&StringName>) -> Option<Gd<InputEventAction>> {
        if let Some(pressed) = self
            .pressed
            .take_if(|pressed| Some(&pressed.get_action()) != wanted)
        {
            DEVICES_IN_USE.with_borrow_mut(|in_use| in_use.remove(&pressed.get_device()));
            let mut release = pressed.duplicate_resource();
            release.set_pressed(false);
            return Some(release);
        }
        let action = wanted.filter(|action| self.pressed.is_none() && actions::exists(action))?;
        let mut press = InputEventAction::new_gd();
        press.set_action(action);
        press.set_pressed(true);
        press.set_event_index(actions::spare_index(action));
        let take = |in_use: &mut BTreeSet<_>| {
            (i32::MIN..=device::AUTO_FIRE).rfind(|device| in_use.insert(*device))
        };
        press.set_device(DEVICES_IN_USE.with_borrow_mut(take)?);
        Some(self.pressed.insert(press).clone())
    }
}

/// This may call any node's `_input`.
pub fn send(event: &Gd<InputEventAction>) {
    Input::singleton().parse_input_event(event);
    // Left for the next frame, it would be some steps late, and by more at a low frame rate.
    if clock::running_step().is_some() && !playback::is_delivering() {
        Input::singleton().flush_buffered_events();
    }
}
