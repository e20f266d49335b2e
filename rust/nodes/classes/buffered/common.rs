//! What the state of every buffered move holds: its settings, its callbacks and its signals.

use crate::input::{Godot, Mode, Route, instance_id};
use crate::node::{Host, Needs, Notice, clock, priority};
use godot::classes::InputEvent;
use godot::prelude::*;
use std::collections::VecDeque;
use steady_core::action::Devices;
use steady_core::moves::{Interest, Listening, Live, Move, Report, Source};
use steady_core::shared::lock;

/// The properties that both classes have.
pub struct MoveSettings {
    pub buffer_time: f64,
    pub devices: Devices,
    pub clock: i32,
    pub poll_input: bool,
    pub frozen: bool,
    pub enabled: bool,
}

pub struct BufferedMove {
    pub settings: MoveSettings,
    pub live: Live<Godot>,
    pub host: Host,
    armed_signal: &'static str,
}

impl BufferedMove {
    pub fn new(base: &Base<Node>, source: Source, armed_signal: &'static str) -> Self {
        let live = Live::new(source);
        Self {
            settings: MoveSettings {
                buffer_time: live.place.read(|one| one.buffer.duration),
                devices: Devices::default(),
                clock: clock::PHYSICS,
                poll_input: false,
                frozen: false,
                enabled: true,
            },
            live,
            host: Host::new(base, priority::LATE),
            armed_signal,
        }
    }

    pub fn is_buffered(&mut self) -> bool {
        self.run(|live| {
            live.poll();
            live.place.read(|one| one.buffer.is_armed())
        })
    }

    pub fn consume(&mut self) -> bool {
        self.run(|live| {
            live.poll();
            live.place.with(Move::consume).is_some()
        })
    }

    /// Whether an event that comes by `route` counts.
    pub fn hears(&self, route: Route) -> bool {
        let listens = self.live.own_mode().is_some_and(|mode| mode != Mode::Fed);
        self.settings.enabled && (route == Route::Feed || listens)
    }

    /// Hands the move the event that it has just heard.
    pub fn deliver(&mut self, event: &Gd<InputEvent>) {
        let (is_live, node) = (self.is_live(), &self.host.node);
        let step = || {
            clock::lapse(
                node,
                self.settings.clock,
                node.get_physics_process_delta_time(),
            )
        };
        self.live.deliver(event, || is_live.then(step));
        self.report();
    }

    /// Works on the move, and reports what comes of that.
    pub fn run<R>(&mut self, work: impl FnOnce(&mut Live<Godot>) -> R) -> R {
        let result = work(&mut self.live);
        self.report();
        result
    }

    /// Turns the move's reports into signals and marks. Its queue must not be borrowed.
    pub fn report(&mut self) {
        let (is_watched, mut reports) = (self.host.has_lanes(), VecDeque::new());
        self.live.take_reports(is_watched, &mut reports);
        for report in reports {
            match report {
                Report::Armed => self.host.emit(self.armed_signal, &[]),
                Report::Consumed => self.host.emit("consumed", &[]),
                Report::Expired => self.host.emit("expired", &[]),
                _ => {}
            }
            if is_watched {
                self.draw(report);
            }
        }
    }

    /// Hands the core the common settings, and lets `more` add those of the class.
    pub fn tune(&mut self, more: impl FnOnce(&mut Move)) {
        self.live.place.with(|one| {
            // What the player has done so far is judged by the old settings.
            one.settle();
            (one.buffer.duration, one.is_frozen) =
                (self.settings.buffer_time, self.settings.frozen);
            more(one);
        });
        self.report();
    }

    /// Listens for `interest`, as the settings say.
    pub fn listen(&mut self, interest: Interest<StringName>) {
        let listening = Listening {
            mode: match self.is_live() {
                true if self.settings.poll_input => Mode::Polling,
                true => Mode::Events,
                false => Mode::Fed,
            },
            devices: self.settings.devices,
            clock: self.settings.clock,
            is_scripted: false,
            is_paused: self.host.is_paused(),
        };
        if !self.settings.enabled {
            self.live.place.with(Move::clear);
        }
        self.run(|live| live.listen(interest, listening));
    }

    pub fn advance(&mut self, delta: f64) {
        if self.host.warnings.is_amount("advance()'s delta", delta) {
            let lapse = clock::lapse(&self.host.node, self.settings.clock, delta);
            self.run(|live| live.advance(lapse));
        }
    }

    pub fn step(&mut self, delta: f64) {
        if self.host.needs_step() {
            self.advance(delta);
        }
    }

    /// For its queue's `advance()`: the engine's own steps are counted without that.
    pub fn advance_unless_step(&mut self, delta: f64) {
        let lapse = clock::lapse(&self.host.node, self.settings.clock, delta);
        if lapse.step.is_none() {
            self.live.advance(lapse);
        }
    }

    pub fn time_left(&self) -> f64 {
        let mut settled = self.live.place.read(Move::alone);
        settled.settle();
        settled.buffer.time_left()
    }

    pub fn save(&self) -> PackedByteArray {
        self.live.place.read(Move::save).into()
    }

    pub fn load(&mut self, state: &PackedByteArray) {
        let is_good =
            !self.settings.enabled || self.run(|live| live.load(state.as_slice())).is_ok();
        let wanted = "one read from a node of the same class, with the same steps if it has any";
        self.host.warnings.require(is_good, "state", wanted);
    }

    pub fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::Step(now) | Notice::FrameEnd(now, _) => self.run(|live| live.end_events(now)),
            Notice::FocusLost => self.run(Live::forget_unheard),
            Notice::Paused => self.run(|live| live.set_paused(true)),
            Notice::Resumed => self.run(|live| live.set_paused(false)),
            _ => {}
        }
    }

    pub fn needs(&self) -> Needs {
        let Some(mode) = self.live.own_mode().filter(|_| self.is_live()) else {
            return Needs::default();
        };
        let (is_busy, is_unsettled) = self
            .live
            .place
            .read(|one| (one.is_busy(), one.is_unsettled()));
        Needs {
            physics: is_busy || self.live.must_stay_awake(),
            notices: mode == Mode::Polling || is_unsettled,
            events: mode == Mode::Polling,
            ..Needs::default()
        }
    }

    /// The settings that its device and clock make no use of.
    pub fn unused(&self) -> impl Iterator<Item = &'static str> {
        let polling = (self.settings.clock == clock::MANUAL).then_some("poll_input");
        polling
            .into_iter()
            .chain((self.settings.devices.device < 0).then_some("with_keyboard"))
    }

    pub fn polling_problem(&self) -> Option<String> {
        let polls_one_device = self.settings.poll_input
            && self.settings.devices.device != Devices::ANY
            && self.settings.clock != clock::MANUAL;
        let problem = "poll_input cannot tell devices apart, so it may count another player's press. \
            Turn it off, or set device to Any.";
        polls_one_device.then(|| problem.to_owned())
    }

    /// Whether the engine's steps move it.
    pub fn is_live(&self) -> bool {
        self.settings.enabled && self.settings.clock != clock::MANUAL && self.host.is_running()
    }

    fn draw(&self, report: Report) {
        let Live {
            place, step_texts, ..
        } = &self.live;
        let winner = match (report, place.seat()) {
            (Report::LostTo(rank), Some(seat)) => lock(&seat.roster).node_at(rank),
            _ => None,
        };
        let winner = winner.and_then(|id| Gd::<Node>::try_from_instance_id(instance_id(id)?).ok());
        let winner = winner
            .map(|node| node.get_name().to_string())
            .unwrap_or_default();
        self.host
            .mark(|lane| place.read(|one| one.draw(report, step_texts, &winner, lane)));
    }
}
