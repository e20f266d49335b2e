//! What InputBuffer and InputCombo share, and how other nodes reach either.

mod common;

pub use common::{BufferedMove, MoveSettings};

use super::tick_input::TickInput;
use crate::game::checked;
use crate::input::Route;
use crate::node::{Behavior, Host};
use godot::classes::InputEvent;
use godot::prelude::*;

/// A class that is a buffered move.
pub trait Buffered: Behavior {
    fn common(&mut self) -> &mut BufferedMove;

    /// Tells the core what arms the move, and listens for that.
    fn listen(&mut self);

    /// Hands the core the settings that are only numbers to it.
    fn tune(&mut self);

    /// Whether a script has changed one of the node's arrays of names in place.
    fn has_new_names(&mut self) -> bool {
        false
    }

    /// For the setter of a number, which a game may call in every step.
    fn retune(&mut self) {
        self.tune();
        self.update_callbacks();
    }

    fn hear(&mut self, event: &Gd<InputEvent>, route: Route) {
        if !self.common().hears(route) {
            return;
        }
        if self.has_new_names() {
            self.reconfigure();
        }
        if self.common().live.hear(event, route) {
            self.reconfigure();
        } else if self.common().live.lacks_action() {
            self.host().review();
        }
        self.common().deliver(event);
    }

    /// For `feed_tick()`.
    fn take_tick(&mut self, input: Option<Gd<TickInput>>) {
        if let Some(mut input) = tick_argument(self.host(), input) {
            self.read_tick(&mut input.bind_mut());
            self.common().report();
        }
    }

    /// Like [`Self::take_tick`], but leaves the signals for later.
    fn read_tick(&mut self, input: &mut TickInput) {
        if !self.common().settings.enabled {
            return;
        }
        let is_in_tick = |name: &_| input.listed_action(name).is_some();
        if self.common().live.turn_to_ticks(is_in_tick) | self.has_new_names() {
            self.reconfigure();
        }
        self.common()
            .live
            .take_tick(|action, is_needed| match is_needed {
                true => input.action(action),
                false => input.listed_action(action).unwrap_or_default(),
            });
    }
}

/// The argument of `feed_tick()`, with a warning if that is no TickInput.
pub fn tick_argument(host: &mut Host, input: Option<Gd<TickInput>>) -> Option<Gd<TickInput>> {
    host.warnings
        .given(checked(input), "feed_tick()'s argument", "a TickInput")
}
