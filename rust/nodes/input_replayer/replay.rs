//! A replay under way: delivering its events, and keeping live ones out.

use super::revive;
use crate::support::device;
use crate::support::playback::{self, Deck};
use crate::support::window_tap::{Watcher, WindowTap};
use godot::classes::{Input, InputEvent, Window};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use steady_core::recording::{Event, Holds, Recording, TickPlayer};
use steady_core::tick::TickState;

/// Whose event is passing from the window into the scene.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Recorded,
    /// The engine or the addon made it from a recorded one.
    Derived,
    Live,
}

pub struct Replay {
    pub allows_live_input: Cell<bool>,
    replayer: Gd<Node>,
    root: Gd<Window>,
    recording: Arc<Recording>,
    next_step: Cell<i32>,
    is_next_delivered: Cell<bool>,
    has_ended: Cell<bool>,
    holds: RefCell<Holds>,
    ticks: RefCell<TickPlayer>,
    in_flight: RefCell<Option<(InstanceId, Event)>>,
    origin: Cell<Origin>,
    _tap: WindowTap,
}

impl Replay {
    pub fn begin(
        replayer: &Gd<Node>,
        root: &Gd<Window>,
        recording: Arc<Recording>,
        allows_live_input: bool,
    ) -> Rc<Self> {
        let replay = Rc::new_cyclic(|replay: &Weak<Self>| Self {
            allows_live_input: allows_live_input.into(),
            replayer: replayer.clone(),
            root: root.clone(),
            recording,
            next_step: Cell::default(),
            is_next_delivered: Cell::default(),
            has_ended: Cell::default(),
            holds: RefCell::default(),
            ticks: RefCell::default(),
            in_flight: RefCell::default(),
            origin: Origin::Live.into(),
            _tap: WindowTap::new(root, replay.clone()),
        });
        playback::register(replay.clone());
        replay
    }

    /// Counts a step, and says whether there is anything to do at its end.
    pub fn begin_step(&self) -> bool {
        self.next_step.update(|step| step.saturating_add(1));
        self.is_next_delivered.set(false);
        self.is_at_end() || !self.recording.events(self.next_step.get()).is_empty()
    }

    pub fn is_at_end(&self) -> bool {
        !self.has_ended.get() && self.next_step.get() >= self.recording.step_count()
    }

    /// This runs the game's handlers, which may end the replay.
    pub fn deliver_next_step(&self) {
        if self.is_next_delivered.replace(true) || self.has_ended.get() {
            return;
        }
        for event in self.recording.events(self.next_step.get()) {
            self.send(event, true);
            if self.has_ended.get() {
                return self.release_all(true);
            }
        }
    }

    /// Releases all that is held: `at_once`, or else with the next frame's events.
    pub fn end(&self, at_once: bool) {
        self.has_ended.set(true);
        // A press that is in flight must reach every node before its release does.
        if self.in_flight.borrow().is_none() {
            self.release_all(at_once);
        }
    }

    fn release_all(&self, at_once: bool) {
        let releases = self.holds.borrow().releasing(|_| true);
        releases
            .iter()
            .for_each(|release| self.send(release, at_once));
    }

    fn send(&self, recorded: &Event, at_once: bool) {
        let mut input = Input::singleton();
        let event = revive::event(recorded, &self.holds.borrow());
        revive::place(&event, recorded, self.root.get_final_transform());
        self.holds.borrow_mut().apply(recorded);
        if !at_once {
            return input.parse_input_event(&event);
        }
        self.in_flight
            .replace(Some((event.instance_id(), recorded.clone())));
        // A live motion that waits in the buffer would absorb ours.
        input.flush_buffered_events();
        playback::delivering(recorded.is_held(), || {
            input.parse_input_event(&event);
            input.flush_buffered_events();
        });
        self.in_flight.take();
    }

    /// While the replayer is paused, live input must be able to end the pause.
    fn is_rolling(&self) -> bool {
        !self.has_ended.get() && self.replayer.can_process()
    }
}

impl Watcher for Replay {
    fn at_window(&self, event: &Gd<InputEvent>) {
        let sender = event.get_device();
        let is_ours = self
            .in_flight
            .borrow()
            .as_ref()
            .is_some_and(|(id, _)| *id == event.instance_id());
        let is_derived = sender <= device::AUTO_FIRE
            || (sender == device::EMULATED && playback::is_delivering());
        // What a script sends in answer to an event was recorded too, so that counts as live.
        self.origin.set(match (is_ours, is_derived) {
            (true, _) => Origin::Recorded,
            (false, true) => Origin::Derived,
            (false, false) => Origin::Live,
        });
    }

    fn at_input(&self, event: &Gd<InputEvent>) {
        match (self.origin.get(), &*self.in_flight.borrow()) {
            // The way to the window's pixels and back has rounded its place.
            (Origin::Recorded, Some((_, recorded))) => {
                revive::place(event, recorded, Transform2D::IDENTITY)
            }
            (Origin::Live, _) if self.blocks_live_input() => {
                self.root.clone().set_input_as_handled()
            }
            _ => {}
        }
    }

    fn at_unhandled_input(&self, event: &Gd<InputEvent>) {
        // The UI takes some keys that it would not take as actions.
        if let Some((id, Event::Action(action))) = &*self.in_flight.borrow()
            && *id == event.instance_id()
            && action.swallowed
        {
            self.root.clone().set_input_as_handled();
        }
    }
}

impl Deck for Replay {
    fn replace_tick(&self, input: u64, state: &mut TickState) {
        if self.is_rolling() {
            self.ticks
                .borrow_mut()
                .replace(&self.recording, input, state);
        }
    }

    fn blocks_live_input(&self) -> bool {
        !self.allows_live_input.get() && self.is_rolling()
    }
}
