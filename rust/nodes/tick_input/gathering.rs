//! Brings events and polls of a list of actions to the core's gatherer.

use crate::support::host::Host;
use crate::support::listener::{Heard, Listener, Poll};
use crate::support::pointer::to_core;
use crate::support::{actions, device};
use godot::classes::{Engine, Input, InputEvent, InputEventMouseMotion};
use godot::prelude::*;
use steady_core::press::Level;
use steady_core::tick::{Gatherer, TickState};

#[derive(Default)]
pub struct Gathering {
    listeners: Vec<Listener>,
    gatherer: Gatherer,
    is_started: bool,
    sampled_frame: Option<u64>,
    /// Whether an action has changed since the last sample.
    has_news: bool,
}

impl Gathering {
    pub fn is_empty(&self) -> bool {
        self.listeners.is_empty()
    }

    pub fn index_of(&self, action: &StringName) -> Option<usize> {
        // Compares addresses, where `==` would call the engine.
        let is_same = |listener: &Listener| {
            listener
                .action
                .transient_ord()
                .cmp(&action.transient_ord())
                .is_eq()
        };
        self.listeners.iter().position(is_same)
    }

    /// Whether `event` belongs to one of the listed actions.
    pub fn is_listed(&self, event: &Gd<InputEvent>) -> bool {
        let owns = |listener: &Listener| {
            actions::exists(&listener.action) && event.is_action(&listener.action)
        };
        self.listeners.iter().any(owns)
    }

    /// Changes the list. Actions that stay keep their input, here and in `state`.
    pub fn relist(&mut self, actions: Vec<StringName>, device: i32, state: &mut TickState) {
        let former: Vec<_> = actions.iter().map(|action| self.index_of(action)).collect();
        let names: Vec<_> = actions.iter().map(StringName::to_string).collect();
        *state = state.rearranged(&names, &former);
        self.gatherer.rearrange(former.iter().copied());
        let listener = |(action, former): (_, Option<usize>)| match former {
            Some(index) => self.listeners[index].clone(),
            None => {
                let mut listener = Listener::new(action, true);
                listener.catch_up(device);
                listener
            }
        };
        self.listeners = actions.into_iter().zip(former).map(listener).collect();
    }

    pub fn start(&mut self, device: i32) {
        if !std::mem::replace(&mut self.is_started, true) {
            self.listeners.iter_mut().for_each(Listener::clear);
            self.catch_up(device);
        }
    }

    /// Drops all that was gathered.
    pub fn stop(&mut self) {
        if std::mem::take(&mut self.is_started) {
            self.gatherer.clear();
            self.sampled_frame = None;
        }
    }

    /// Takes in what went down while events were not heard.
    pub fn catch_up(&mut self, device: i32) {
        if self.is_started {
            self.listeners
                .iter_mut()
                .for_each(|listener| listener.catch_up(device));
            self.has_news = true;
        }
    }

    /// Says whether every action is in the Input Map.
    pub fn hear(&mut self, event: &Gd<InputEvent>, device: i32) -> bool {
        let mut all_exist = true;
        for (index, listener) in self.listeners.iter_mut().enumerate() {
            match listener.hear(event, device) {
                Heard::Press => self.gatherer.press(index),
                Heard::Change => {
                    listener.check();
                    let is_held = listener.is_held()
                        || (device == device::ANY && listener.is_pressed_in_input());
                    self.gatherer.set_held(index, is_held);
                }
                Heard::Unrelated => continue,
                Heard::Missing => all_exist = false,
            }
            self.has_news = true;
        }
        all_exist
    }

    pub fn hear_motion(&mut self, event: Gd<InputEvent>, device: i32) {
        if device < 0
            && let Ok(motion) = event.try_cast::<InputEventMouseMotion>()
        {
            // An event that a script made may have only `relative`.
            let pixels =
                Some(motion.get_screen_relative()).filter(|pixels| *pixels != Vector2::ZERO);
            self.gatherer
                .move_mouse(to_core(pixels.unwrap_or_else(|| motion.get_relative())));
        }
    }

    /// Takes in what came without an event: `Input.action_press()`, and releases on losing focus.
    pub fn poll(&mut self, device: i32) {
        let (poll, polls) = (Poll::now(), device == device::ANY);
        for (index, listener) in self.listeners.iter_mut().enumerate() {
            let was_held = listener.is_held() || (polls && listener.was_pressed());
            if polls && listener.poll(&poll) {
                self.gatherer.press(index);
            }
            listener.check();
            let is_held = listener.is_held() || (polls && listener.was_pressed());
            self.gatherer.set_held(index, is_held);
            self.has_news |= is_held != was_held;
        }
    }

    pub fn has_sampled_frame(&self) -> bool {
        self.sampled_frame == Some(Engine::singleton().get_process_frames())
    }

    pub fn end_frame(&mut self, host: &Host, device: i32, patience: f64) {
        if !self.has_sampled_frame() {
            self.poll(device);
            self.sample(host, device);
        }
        self.gatherer
            .end_frame(host.node.get_process_delta_time(), patience);
    }

    pub fn tick(&mut self, host: &Host, device: i32, state: &mut TickState) {
        self.start(device);
        if host.is_running() && !host.node.can_process() {
            // A loop that runs on during a pause must not see keys stuck.
            self.listeners.iter_mut().for_each(Listener::clear);
            (0..self.listeners.len()).for_each(|index| self.gatherer.set_held(index, false));
            self.gatherer
                .sample(0.0, std::iter::repeat(Level::default()));
        } else {
            self.poll(device);
            self.sample(host, device);
        }
        self.gatherer.tick(state);
    }

    /// Adds this frame to the means, once. In a physics step the engine does not yet tell the
    /// frame's length, so that of the frame before stands in.
    fn sample(&mut self, host: &Host, device: i32) {
        let frame = Some(Engine::singleton().get_process_frames());
        let is_new_frame = std::mem::replace(&mut self.sampled_frame, frame) != frame;
        if !std::mem::take(&mut self.has_news) && !is_new_frame {
            return;
        }
        let input = Input::singleton();
        let levels = self.listeners.iter().map(|listener| {
            match device == device::ANY && listener.was_pressed() {
                true => listener.level().max(Level {
                    strength: input.get_action_strength(&listener.action),
                    raw: input.get_action_raw_strength(&listener.action),
                }),
                false => listener.level(),
            }
        });
        let length = if is_new_frame {
            host.node.get_process_delta_time()
        } else {
            0.0
        };
        self.gatherer.sample(length, levels);
    }
}
