//! The presses of one action, from events and from polling.

use super::stroke::{self, Stroke};
use super::{axes, clock, playback};
use godot::classes::{Input, InputEvent, InputMap};
use godot::prelude::*;
use steady_core::poll::{Moment, PressLedger};
use steady_core::press::{Control, Level, Reading, Sources};

/// What an event is to an action.
#[derive(Clone, Copy, PartialEq)]
pub enum Heard {
    /// The action is not in the Input Map.
    Missing,
    Unrelated,
    /// A release, or a move that is no new press.
    Change,
    Press,
}

/// What all the polls of one moment need.
pub struct Poll {
    now: Moment,
    input: Gd<Input>,
    map: Gd<InputMap>,
}

impl Poll {
    pub fn now() -> Self {
        Self {
            now: clock::now(),
            input: Input::singleton(),
            map: InputMap::singleton(),
        }
    }
}

#[derive(Clone)]
pub struct Listener {
    pub action: StringName,
    sources: Sources,
    /// Kept if the action is polled as well.
    ledger: Option<PressLedger>,
}

impl Listener {
    pub fn new(action: StringName, polls: bool) -> Self {
        Self {
            action,
            sources: Sources::default(),
            ledger: polls.then(PressLedger::default),
        }
    }

    pub fn hear(&mut self, event: &Gd<InputEvent>, device: i32) -> Heard {
        if !self.exists() {
            return Heard::Missing;
        }
        if !event.is_action(&self.action) {
            return Heard::Unrelated;
        }
        let was_polled = self.ledger.as_mut().is_some_and(|ledger| {
            let presses = event
                .is_action_pressed_ex(&self.action)
                .allow_echo(true)
                .done();
            presses && !ledger.event(clock::now())
        });
        let stroke = Stroke::of(event).filter(|stroke| stroke::is_from(stroke.source, device));
        let Some(Stroke { source, value }) = stroke else {
            return Heard::Unrelated;
        };
        let reading = match source.control {
            Control::Axis(_) => {
                let is_bound_way = event.is_action_ex(&self.action).exact_match(true).done();
                self.axis(value, (value >= 0.0) == is_bound_way)
            }
            _ if event.is_pressed() => Reading::Down(value),
            _ => Reading::Up,
        };
        if let Some(before) = axes::before(event.instance_id()) {
            self.sources.update(source, reading.at(before), true);
        }
        // `Input` knows nothing of an event that a script made and handed over.
        let checkable = reading != Reading::Up && stroke::position(source, &self.action) != 0.0;
        let is_press = self.sources.update(source, reading, checkable);
        match is_press && !event.is_echo() && !was_polled && !playback::is_restoring_holds() {
            true => Heard::Press,
            false => Heard::Change,
        }
    }

    /// Whether `Input` shows a press that has not been counted.
    pub fn poll(&mut self, poll: &Poll) -> bool {
        let (action, Some(ledger)) = (&self.action, &mut self.ledger) else {
            return false;
        };
        let exists = poll.map.has_action(action);
        let just_pressed = exists && poll.input.is_action_just_pressed(action);
        // Every press is "just pressed" in some step, so there an action at rest needs no more asking.
        let may_be_pressed = just_pressed || ledger.was_pressed() || !poll.now.in_step;
        let pressed = exists && may_be_pressed && poll.input.is_action_pressed(action);
        ledger.poll(poll.now, just_pressed, pressed)
    }

    /// Whether the last poll found the action pressed.
    pub fn was_pressed(&self) -> bool {
        self.ledger.is_some_and(|ledger| ledger.was_pressed())
    }

    /// Whether `Input` has the action pressed now.
    pub fn is_pressed_in_input(&self) -> bool {
        self.exists() && Input::singleton().is_action_pressed(&self.action)
    }

    /// Makes up for releases that never arrived, as in a pause or on losing focus.
    pub fn check(&mut self) {
        self.sources
            .check(|source| stroke::position(source, &self.action));
    }

    pub fn is_held(&self) -> bool {
        self.sources.is_held()
    }

    pub fn level(&self) -> Level {
        self.sources.level()
    }

    pub fn clear(&mut self) {
        self.sources.clear();
    }

    /// Takes in what went down while events were not heard. None of it is a press.
    pub fn catch_up(&mut self, device: i32) {
        if !self.exists() {
            return;
        }
        let input = Input::singleton();
        let is_pressed = input.is_action_pressed(&self.action);
        if let Some(ledger) = &mut self.ledger
            && (is_pressed || input.is_action_just_pressed(&self.action))
        {
            ledger.event(clock::now());
        }
        for held in stroke::held_bindings(&self.action) {
            if stroke::is_from(held.source, device) {
                let reading = match held.source.control {
                    Control::Axis(_) => self.axis(held.position, held.is_bound_positive),
                    _ => Reading::Down(1.0),
                };
                self.sources.update(held.source, reading, true);
            }
        }
    }

    fn exists(&self) -> bool {
        InputMap::singleton().has_action(&self.action)
    }

    fn axis(&self, value: f32, is_bound_positive: bool) -> Reading {
        Reading::Axis {
            value,
            direction: if is_bound_positive { 1.0 } else { -1.0 },
            deadzone: InputMap::singleton().action_get_deadzone(&self.action),
        }
    }
}
