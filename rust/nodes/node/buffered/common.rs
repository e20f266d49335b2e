//! What the state of every buffered move holds: its settings, its callbacks and its signals.

use crate::input::{Godot, Mode, instance_id};
use crate::node::host::LATE;
use crate::node::{Callbacks, Handle, Host, Notice, clock};
use godot::prelude::*;
use std::collections::VecDeque;
use steady_core::action::Devices;
use steady_core::moves::{Interest, Listening, Live, Move, Report, Source};
use steady_core::shared::lock;

pub struct BufferedMove {
    pub buffer_time: f64,
    pub devices: Devices,
    pub clock: i32,
    pub poll_input: bool,
    pub frozen: bool,
    pub enabled: bool,
    pub live: Live<Godot>,
    pub host: Host,
    armed_signal: &'static str,
    /// Empty, and kept for its memory.
    reports: VecDeque<Report>,
}

impl BufferedMove {
    pub fn new(base: &Base<Node>, source: Source, armed_signal: &'static str) -> Self {
        let live = Live::new(source);
        Self {
            buffer_time: live.place.read(|one| one.buffer.duration),
            devices: Devices::default(),
            clock: clock::PHYSICS,
            poll_input: false,
            frozen: false,
            enabled: true,
            live,
            host: Host::new(base, LATE),
            armed_signal,
            reports: VecDeque::new(),
        }
    }

    /// Works on the move, and reports what comes of that.
    #[inline]
    pub fn run<R>(&mut self, work: impl FnOnce(&mut Live<Godot>) -> R) -> R {
        let result = work(&mut self.live);
        self.report();
        result
    }

    /// Turns the move's reports into signals and marks. Its queue must not be borrowed.
    #[inline]
    pub fn report(&mut self) {
        if self.live.has_news() {
            self.report_news();
        }
    }

    pub fn report_news(&mut self) {
        let is_watched = self.host.has_lanes();
        self.live.take_reports(is_watched, &mut self.reports);
        while let Some(report) = self.reports.pop_front() {
            match report {
                Report::Armed => self.host.emit(self.armed_signal),
                Report::Consumed => self.host.emit("consumed"),
                Report::Expired => self.host.emit("expired"),
                _ => {}
            }
            if is_watched {
                self.draw(report);
            }
        }
        let queue = self.live.concerned_queue().and_then(instance_id);
        if let Some(queue) = queue.and_then(Handle::by_id) {
            queue.refresh();
        }
    }

    /// Hands the core the common settings, and lets `more` add those of the class.
    pub fn tune(&mut self, more: impl FnOnce(&mut Move)) {
        self.live.place.with(|one| {
            // What the player has done so far is judged by the old settings.
            one.settle();
            (one.buffer.duration, one.is_frozen) = (self.buffer_time, self.frozen);
            more(one);
        });
        self.report();
    }

    /// Listens for `interest`, as the settings say.
    pub fn listen(&mut self, interest: Interest<StringName>) {
        let listening = Listening {
            mode: match self.is_live() {
                true if self.poll_input => Mode::Polling,
                true => Mode::Events,
                false => Mode::Fed,
            },
            devices: self.devices,
            clock: self.clock,
            is_scripted: self.host.scripted() != Callbacks::default(),
            is_paused: self.host.is_paused(),
        };
        if !self.enabled {
            self.live.place.with(Move::clear);
        }
        self.run(|live| live.listen(interest, listening));
    }

    pub fn advance(&mut self, delta: f64) {
        if self.host.warnings.is_amount("advance()'s delta", delta) {
            let lapse = clock::lapse(&self.host.node, self.clock, delta);
            self.run(|live| live.advance(lapse));
        }
    }

    pub(super) fn step(&mut self, delta: f64) {
        let lapse = clock::step(&self.host.node, self.clock, delta);
        self.run(|live| live.advance(lapse));
    }

    /// For its queue's `advance()`: the engine's own steps are counted without that.
    pub fn advance_unless_step(&mut self, delta: f64) {
        let lapse = clock::lapse(&self.host.node, self.clock, delta);
        if lapse.step.is_none() {
            self.live.advance(lapse);
        }
    }

    pub fn time_left(&mut self) -> f64 {
        self.run(Live::settle);
        self.live.place.read(|one| one.buffer.time_left())
    }

    pub fn save(&self) -> PackedByteArray {
        self.live.place.read(Move::save).into()
    }

    pub fn load(&mut self, state: &PackedByteArray) {
        let is_good = !self.enabled || self.run(|live| live.load(state.as_slice())).is_ok();
        let wanted = "one read from a node of the same class, with the same steps if it has any";
        self.host.warnings.require(is_good, "state", wanted);
    }

    pub(super) fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::Step(step) => self.run(|live| live.end_events(step.now)),
            Notice::FrameEnd(now, _) => self.run(|live| live.end_events(now)),
            Notice::FocusLost => self.run(Live::forget_unheard),
            Notice::Paused => self.run(|live| live.set_paused(true)),
            Notice::Resumed => self.run(|live| live.set_paused(false)),
            _ => {}
        }
    }

    #[inline]
    pub(super) fn callbacks(&self) -> Callbacks {
        let Some(mode) = self.live.own_mode().filter(|_| self.is_live()) else {
            return Callbacks::default();
        };
        let (is_busy, is_unsettled) = self
            .live
            .place
            .read(|one| (one.is_busy(), one.is_unsettled()));
        Callbacks {
            input: mode == Mode::Polling,
            unhandled_input: mode != Mode::Fed,
            physics: is_busy || self.live.must_stay_awake(),
            hub: mode == Mode::Polling || is_unsettled,
            ..Callbacks::default()
        }
    }

    /// The settings that its device and clock make no use of.
    pub(super) fn unused(&self) -> impl Iterator<Item = &'static str> {
        let polling = (self.clock == clock::MANUAL).then_some("poll_input");
        polling
            .into_iter()
            .chain((self.devices.device < 0).then_some("with_keyboard"))
    }

    pub(super) fn polling_problem(&self) -> Option<String> {
        let polls_one_device =
            self.poll_input && self.devices.device != Devices::ANY && self.clock != clock::MANUAL;
        let problem = "poll_input cannot tell devices apart, so it may count another player's press. \
            Turn it off, or set device to Any.";
        polls_one_device.then(|| problem.to_owned())
    }

    /// Whether the engine's steps move it.
    pub(super) fn is_live(&self) -> bool {
        self.enabled && self.clock != clock::MANUAL && self.host.is_running()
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
