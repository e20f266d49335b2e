//! What every buffered move has: its settings, its callbacks and its signals.

use super::{Behavior, Callbacks, Handle, Host, Notice, clock};
use crate::classes::tick_input;
use crate::input::{Godot, Mode, Route};
use godot::classes::InputEvent;
use godot::prelude::*;
use std::collections::VecDeque;
use steady_core::action::Devices;
use steady_core::buffer::Lapse;
use steady_core::moves::{Interest, Listening, Live, Move, Report, Source};
use steady_core::shared::lock;

/// How nodes meet a buffered move, whatever its class.
pub trait Buffered: Behavior {
    fn buffered(&mut self) -> &mut BufferedMove;

    /// Hands the core the settings that are only numbers to it.
    fn tune(&mut self);

    /// Whether an array of names, which scripts share, has been changed in place.
    fn has_new_names(&mut self) -> bool {
        false
    }

    /// Configures it anew.
    fn renew(&mut self) {
        self.configure();
        self.host().review();
    }

    /// The answer of [`Self::is_buffered`], unless that would first have to take input in.
    #[inline]
    fn is_surely_buffered(&mut self) -> Option<bool> {
        self.buffered().live.is_surely_armed()
    }

    /// That of [`Self::consume`], if surely nothing waits.
    fn consume_nothing(&mut self) -> Option<bool> {
        self.is_surely_buffered().filter(|is_buffered| !is_buffered)
    }

    fn is_buffered(&mut self) -> bool {
        self.buffered().run(|live| {
            live.poll();
            live.place.read(|one| one.buffer.is_armed())
        })
    }

    fn consume(&mut self) -> bool {
        self.buffered().run(|live| {
            live.poll();
            live.place.with(Move::consume).is_some()
        })
    }

    #[inline]
    fn take_event(&mut self, event: &Gd<InputEvent>, route: Route) {
        if !self.buffered().enabled {
            return;
        }
        if self.has_new_names() {
            self.renew();
        }
        let (heard, is_respelled) = self.buffered().live.hear(event, route);
        if is_respelled {
            self.renew();
        } else if heard.lacks_action {
            self.host().review();
        }
        let own = self.buffered();
        let is_live = own.is_live();
        own.live.deliver(event, &heard, || {
            is_live.then(|| running_step(&own.host, own.clock))
        });
        own.report();
    }

    fn feed_tick(&mut self, input: Option<Handle>) {
        if let Some(input) = tick_argument(self.host(), input) {
            self.read_tick(&input);
            self.buffered().report();
        }
    }

    /// Like [`Self::feed_tick`], but leaves the reports for later.
    fn read_tick(&mut self, input: &Handle) {
        if !self.buffered().enabled {
            return;
        }
        input.act(|input: &mut tick_input::State| {
            let is_in_tick = |name: &_| input.listed_action(name).is_some();
            if self.buffered().live.turn_to_ticks(is_in_tick) | self.has_new_names() {
                self.renew();
            }
            self.buffered()
                .live
                .take_tick(|action, is_needed| match is_needed {
                    true => input.action(action),
                    false => input.listed_action(action).unwrap_or_default(),
                });
        });
    }
}

/// Warns if `feed_tick()` was given null.
pub fn tick_argument(host: &mut Host, input: Option<Handle>) -> Option<Handle> {
    host.warnings
        .require(input.is_some(), "feed_tick()'s argument", "a TickInput");
    input
}

/// The physics step that is running, on `clock`.
pub fn running_step(host: &Host, clock: i32) -> Lapse {
    clock::lapse(
        &host.node,
        clock,
        host.node.get_physics_process_delta_time(),
    )
}

/// The node with an id that the core has kept.
fn handle_of(id: u64) -> Option<Handle> {
    Handle::by_id(InstanceId::try_from_i64(id as i64)?)
}

/// A field that `tune` hands to the core. Games may set it in every step.
macro_rules! tuning {
    ($handle:ident, $($field:ident).+) => {
        tuning!($handle, $($field).+, |_, _, _| true)
    };
    ($handle:ident, $($field:ident).+, $check:expr) => {
        Property::new(&$handle, |state: &mut State| state.$($field).+, |state, value| {
            let name = $crate::node::property::last(&[$(stringify!($field)),+]);
            if value != state.$($field).+ && $check(&mut state.host().warnings, name, &value) {
                state.$($field).+ = value;
                state.tune();
            }
        })
    };
}
pub(crate) use tuning;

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
            host: Host::new(base, super::host::LATE),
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
        if let Some(queue) = self.live.concerned_queue().and_then(handle_of) {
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

    pub fn step(&mut self, delta: f64) {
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

    pub fn notice(&mut self, notice: Notice) {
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
    pub fn callbacks(&self) -> Callbacks {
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
    pub fn unused(&self) -> Vec<&'static str> {
        let polling = (self.clock == clock::MANUAL).then_some("poll_input");
        polling
            .into_iter()
            .chain((self.devices.device < 0).then_some("with_keyboard"))
            .collect()
    }

    pub fn polling_problem(&self) -> Option<String> {
        let polls_one_device =
            self.poll_input && self.devices.device != Devices::ANY && self.clock != clock::MANUAL;
        let problem = "poll_input cannot tell devices apart, so it may count another player's press. \
            Turn it off, or set device to Any.";
        polls_one_device.then(|| problem.to_owned())
    }

    /// Whether the engine's steps move it.
    fn is_live(&self) -> bool {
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
        let winner = winner.and_then(|id| InstanceId::try_from_i64(id as i64));
        let winner = winner.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
        let winner = winner
            .map(|node| node.get_name().to_string())
            .unwrap_or_default();
        self.host
            .mark(|lane| place.read(|one| one.draw(report, step_texts, &winner, lane)));
    }
}
