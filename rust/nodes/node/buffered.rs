//! What every buffered move has: actions to listen to, and a press that waits.

use super::{Behavior, Callbacks, Host, clock};
use crate::input::{Listener, Mode};
use godot::prelude::*;
use steady_core::action::Devices;
use steady_core::buffer::{Buffer, Lapse, Opening};
use steady_core::timeline::{Lane, Outcome};

/// How nodes meet a buffered move, whatever its class.
pub trait Buffered: Behavior {
    fn buffered(&mut self) -> &mut BufferedMove;

    /// Runs before each answer, so that a press shows no later than `Input` shows it.
    fn poll(&mut self) {}

    fn is_buffered(&mut self) -> bool {
        self.poll();
        self.buffered().buffer.is_armed()
    }

    fn consume(&mut self) -> bool {
        self.poll();
        self.buffered().consume()
    }
}

pub struct BufferedMove {
    pub buffer_time: f64,
    pub devices: Devices,
    pub clock: i32,
    pub enabled: bool,
    pub buffer: Buffer,
    pub listener: Listener,
    pub host: Host,
}

impl BufferedMove {
    pub fn new(base: &Base<Node>) -> Self {
        Self {
            buffer_time: 0.15,
            devices: Devices::default(),
            clock: clock::PHYSICS,
            enabled: true,
            buffer: Buffer::default(),
            listener: Listener::default(),
            host: Host::new(base, super::host::LATE),
        }
    }

    /// Whether the engine's steps and the player's events move it.
    pub fn is_live(&self) -> bool {
        self.enabled && self.clock != clock::MANUAL && self.host.is_running()
    }

    /// Listens to `actions`, in `mode` if it is live. A press of other actions is dropped.
    pub fn listen(&mut self, actions: &[StringName], mode: Mode) {
        if !self.enabled || !self.listener.is_for(actions) {
            self.buffer.clear();
        }
        let mode = if self.is_live() { mode } else { Mode::Fed };
        self.listener.configure(actions, self.devices, mode);
    }

    /// Holds a press, and says so by `signal`.
    pub fn arm(&mut self, opening: Opening, signal: &'static str) {
        if self.enabled {
            self.buffer.arm(self.buffer_time, opening);
            self.host.mark(|lane| lane.open(Outcome::Open));
            self.host.emit(signal);
        }
    }

    /// What a script's `advance(delta)` lets pass, unless `delta` is bad.
    pub fn lapse(&mut self, delta: f64) -> Option<Lapse> {
        let is_good = self.host.warnings.is_amount("advance()'s delta", delta);
        is_good.then(|| clock::lapse(&self.host.node, self.clock, delta))
    }

    pub fn advance(&mut self, lapse: Lapse) {
        self.listener.advance();
        if self.buffer.advance(self.buffer_time, lapse) {
            self.host.mark(|lane| lane.settle(Outcome::Expired));
            self.host.emit("expired");
        }
    }

    pub fn time_left(&self) -> f64 {
        self.buffer.window().time_left()
    }

    pub fn callbacks(&self) -> Callbacks {
        Callbacks {
            unhandled_input: self.is_live() && self.listener.names().len() > 0,
            physics: self.is_live() && self.buffer.is_armed(),
            ..Callbacks::default()
        }
    }

    pub fn look(&self, lane: &mut Lane) {
        lane.follow(self.buffer.is_armed(), Outcome::Open, Outcome::Cleared);
    }

    fn consume(&mut self) -> bool {
        let was_armed = self.buffer.consume(self.buffer_time);
        if was_armed {
            self.host
                .mark(|lane| lane.settle(Outcome::Consumed(self.buffer.last_wait())));
            self.host.emit("consumed");
        }
        was_armed
    }
}
