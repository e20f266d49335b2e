//! A class that is a buffered move, and what it gets for being one.

mod common;

pub use common::BufferedMove;

use super::{Behavior, Callbacks, Handle, Host, Notice, clock};
use crate::calls::called;
use crate::classes::tick_input;
use crate::input::Route;
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::buffer::Lapse;
use steady_core::moves::Move;
use steady_core::timeline::Lane;

/// How nodes meet a buffered move, whatever its class.
pub trait Buffered: Behavior {
    fn common(&self) -> &BufferedMove;

    fn buffered(&mut self) -> &mut BufferedMove;

    /// Tells the core what arms the move, and listens for that.
    fn listen(&mut self);

    /// What the class adds to [`Behavior::problems`], [`Behavior::unused`] and [`Behavior::look`].
    fn own_problems(&self) -> Vec<String>;

    fn own_unused(&self) -> Option<&'static str> {
        None
    }

    fn own_look(&mut self, _lane: &mut Lane) {}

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

impl<T: Buffered> Behavior for T {
    fn host(&mut self) -> &mut Host {
        &mut self.buffered().host
    }

    #[inline]
    fn callbacks(&self) -> Callbacks {
        self.common().callbacks()
    }

    fn configure(&mut self) {
        self.tune();
        self.listen();
    }

    fn hear(&mut self, event: &Gd<InputEvent>, route: Route) {
        if !self.buffered().enabled {
            return;
        }
        if self.has_new_names() {
            self.renew();
        }
        if self.buffered().live.hear(event, route) {
            self.renew();
        } else if self.common().live.lacks_action() {
            self.host().review();
        }
        let own = self.buffered();
        let is_live = own.is_live();
        own.live.deliver(event, || {
            is_live.then(|| running_step(&own.host, own.clock))
        });
        own.report();
    }

    fn physics_process(&mut self, delta: f64) {
        self.buffered().step(delta);
    }

    fn notice(&mut self, notice: Notice) {
        self.buffered().notice(notice);
    }

    fn problems(&self) -> Vec<String> {
        let own = self.own_problems().into_iter();
        own.chain(self.common().polling_problem()).collect()
    }

    fn unused(&self) -> Vec<&'static str> {
        self.common().unused().chain(self.own_unused()).collect()
    }

    fn look(&mut self, lane: &mut Lane) -> bool {
        self.buffered().live.look(lane);
        self.own_look(lane);
        true
    }

    #[inline]
    fn is_surely_buffered(&self) -> Option<bool> {
        self.common().live.is_surely_armed()
    }

    fn as_buffered(&mut self) -> Option<&mut dyn Buffered> {
        Some(self)
    }
}

/// For the method of that name.
#[inline]
pub fn is_buffered<S: Buffered>() -> bool {
    called(|this| {
        this.is_surely_buffered()
            .unwrap_or_else(|| this.act(S::is_buffered))
    })
}

/// The same.
#[inline]
pub fn consume<S: Buffered>() -> bool {
    called(|this| this.is_surely_buffered() != Some(false) && this.act(S::consume))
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
