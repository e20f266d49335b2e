//! What the classes that are moves share, and how other nodes reach any of them.

mod allowed;
mod common;
mod reports;

pub use allowed::Allowed;
pub use common::{BufferedMove, MoveSettings};
pub use reports::emit_reports;

use super::tick_input::TickInput;
use crate::game::checked;
use crate::input::{Godot, Route, instance_id};
use crate::node::{Act, Behavior, Host, Needs, as_dyn, clock};
use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use steady_core::moves::{Caller, MoveDriver, MoveId, MoveReport, Presence};
use steady_core::shared::Shared;

/// The core's state of a queue and all its moves, or of a move outside any queue. Lock it only briefly.
pub type SharedDriver = Shared<MoveDriver<Godot>>;

/// A class that is a buffered move.
pub trait Buffered: Behavior {
    fn common(&mut self) -> &mut BufferedMove;

    /// Emits the signal for a new press, which has this `detail`.
    fn emit_armed(&mut self, detail: u32);

    fn emit_consumed(&mut self) {}

    fn emit_expired(&mut self) {}

    /// Follows a script's change of one of the node's arrays of names in place.
    fn follow_names(&mut self) {}

    /// Works on the move, and emits the signals that come of that.
    fn run<R>(&mut self, work: impl FnOnce(&mut MoveDriver<Godot>, MoveId) -> R) -> R
    where
        Self: Sized,
    {
        let result = self.common().with(work);
        self.report();
        result
    }

    /// Emits the signals for what has happened to the move, and to the other moves of its queue.
    fn report(&mut self) {
        for report in self.common().take_reports() {
            self.emit_report(&report);
        }
    }

    fn emit_report(&mut self, report: &MoveReport) {
        use MoveReport::{Armed, ArmedAgain, Consumed, Expired};
        match report {
            Armed(detail) | ArmedAgain(detail) => self.emit_armed(*detail),
            Consumed(_) => self.emit_consumed(),
            Expired => self.emit_expired(),
            _ => {}
        }
        self.common().mark(report);
    }

    fn has_waiting_press(&mut self) -> bool {
        let oldest = (self.common()).with(|driver, id| driver.oldest(id, |_| true, false));
        self.report();
        oldest.is_some()
    }

    fn take_press(&mut self) -> bool {
        let taken = (self.common()).with(|driver, id| driver.oldest(id, |_| true, true));
        self.report();
        taken.is_some()
    }

    fn hear(&mut self, event: &Gd<InputEvent>, route: Route) {
        self.follow_names();
        let node = self.host().node.clone();
        let step_of = |clock| clock::running_step(&node, clock);
        (self.common()).with(|driver, id| driver.hear(Caller::Move(id), event, route, step_of));
        self.report();
    }

    /// For `feed_tick()`.
    fn take_tick(&mut self, input: Option<Gd<TickInput>>) {
        if let Some(input) = tick_argument(self.host(), input) {
            self.follow_names();
            (self.common()).with(|driver, id| read_tick(driver, Caller::Move(id), input));
            self.report();
        }
    }

    /// For `advance()`.
    fn let_pass(&mut self, delta: f64) {
        if self.host().warnings.is_amount("advance()'s delta", delta) {
            let node = self.host().node.clone();
            let time_of = |clock| clock::time_step(&node, clock, delta);
            (self.common()).with(|driver, id| driver.advance(Caller::Move(id), time_of));
            self.report();
        }
    }

    /// For `INode::physics_process`.
    fn step(&mut self, delta: f64) {
        if self.host().needs_step() {
            self.let_pass(delta);
        }
    }

    /// For the setter of `state`.
    fn load_state(&mut self, state: &PackedByteArray) {
        let load =
            |driver: &mut MoveDriver<Godot>, id| driver.load(Caller::Move(id), state.as_slice());
        let is_loaded = self.common().with(load).is_ok();
        let wanted = "one read from a node of the same class, with the same steps if it has any";
        self.host().warnings.require(is_loaded, "state", wanted);
        self.report();
        self.update_callbacks();
    }

    /// For `INode::on_notification`.
    fn follow_parent_and_tree(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::PARENTED => self.common().join_queue(),
            NodeNotification::UNPARENTED => self.common().leave_queue(),
            NodeNotification::PATH_RENAMED => self.common().rename(),
            _ => return self.follow_tree(what),
        }
        self.report();
    }
}

/// For `INode::unhandled_input`. A move whose queue hears for it has this callback only so that
/// `set_process_unhandled_input(false)` can be noticed.
pub fn hear_unhandled<T: Buffered>(node: &impl Act<State = T>, event: &Gd<InputEvent>) {
    let hears = node.bind_if_alive(|own| {
        own.follow_names();
        !own.common().is_shared()
    });
    if hears == Some(true) {
        node.act(|own| own.hear(event, Route::UnhandledInput));
    }
}

/// The node of a move, unless it has been freed.
pub fn node_of(id: MoveId) -> Option<DynGd<Node, dyn Buffered>> {
    let node = Gd::<Node>::try_from_instance_id(instance_id(id)?).ok()?;
    as_dyn(node)
}

pub fn presence_of(host: &Host) -> Presence {
    match (host.is_running(), host.is_paused()) {
        (false, _) => Presence::Absent,
        (true, true) => Presence::Paused,
        (true, false) => Presence::Running,
    }
}

/// The calls that the node `caller` needs for its moves.
pub fn needs_of(driver: &MoveDriver<Godot>, caller: Caller) -> Needs {
    let needs = driver.needs(caller);
    Needs {
        physics: needs.steps,
        step_starts: needs.frame_end,
        frame_ends: needs.frame_end,
        action_events: needs.polls,
        ..Needs::default()
    }
}

/// The argument of `feed_tick()`, with a warning if that is no TickInput.
pub fn tick_argument(host: &mut Host, input: Option<Gd<TickInput>>) -> Option<Gd<TickInput>> {
    host.warnings
        .given(checked(input), "feed_tick()'s argument", "a TickInput")
}

pub fn read_tick(driver: &mut MoveDriver<Godot>, caller: Caller, input: Gd<TickInput>) {
    let input = input.bind();
    driver.take_tick(caller, |action, is_needed| match is_needed {
        true => Some(input.action(action)),
        false => input.listed_action(action),
    });
}
