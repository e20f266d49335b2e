//! What every class does, and its life in the tree.

use super::effects::Effect;
use super::{Host, Needs, editor};
use crate::game::in_editor;
use crate::input::{self, Godot, hub};
use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::obj::WithBaseField;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use steady_core::action::EngineTime;
use steady_core::input::{Delivery, Lift};
use steady_core::tick::TickState;
use steady_core::timeline::Lane;

/// Something that has happened to a running node.
#[derive(Clone, Copy)]
pub enum Notice {
    Entered,
    Left,
    Paused,
    Resumed,
    FocusLost,
    /// A child has been added, removed or moved. This also comes outside a running game.
    ChildrenChanged,
    /// With [`Needs::step_starts`]: a physics step begins.
    Step,
    /// With [`Needs::frame_ends`]: a frame of this length ends.
    FrameEnd(EngineTime, f64),
    /// With [`Needs::lifts`]: a finger has lifted, whether or not the node heard that event.
    Lifted(Lift),
}

/// A recorder or a replayer at work. It sees each step and event before any other node.
pub trait Observer {
    fn begin_step(&mut self);

    /// An event has reached the window. Positions are in the window's pixels.
    fn see_event(&mut self, _event: &Gd<InputEvent>, _delivery: &Delivery<Godot>) {}

    /// That event has reached `_unhandled_input`, or was `swallowed` on its way there.
    fn see_outcome(&mut self, _swallowed: bool) {}

    /// May replace the state that the TickInput with the id `input` has just made.
    fn replace_tick(&mut self, _input: u64, _state: &mut TickState) {}

    /// Sees that TickInput's final state.
    fn see_tick(&mut self, _input: u64, _state: &TickState) {}
}

/// What the shared code asks of a class. A class implements the methods down to `as_observer`.
pub trait Behavior: 'static {
    fn host(&mut self) -> &mut Host;

    /// The calls that the node needs now. This is asked after each change of its state.
    fn needs(&self) -> Needs;

    /// Brings the state in line with the settings, after one has changed or the node has entered or
    /// left the tree.
    fn configure(&mut self) {}

    fn notice(&mut self, _notice: Notice) {}

    /// With [`Needs::action_events`] or its like: such an event is about to reach the scene's `_input`.
    fn hear_early(&mut self, _event: &Gd<InputEvent>) {}

    /// What is wrong with the node's settings, each with the fix.
    fn problems(&self) -> Vec<String> {
        Vec::new()
    }

    /// The properties that the inspector should hide.
    fn unused(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Draws on the node's lane in a timeline what [`Host::mark`] does not. Returns false if the
    /// class has no lane.
    fn draw_lane(&mut self, _lane: &mut Lane) -> bool {
        false
    }

    fn as_observer(&mut self) -> Option<&mut dyn Observer> {
        None
    }

    /// Has `emit` emit one of the node's signals, once the node's borrow has ended.
    fn emit(&mut self, emit: impl FnOnce(Gd<Self>) + 'static)
    where
        Self: WithBaseField,
    {
        self.emit_inside(emit, |emit| emit());
    }

    /// Like [`Self::emit`], but `around` sets the emitting off, so it can set state for the handlers alone.
    fn emit_inside(
        &mut self,
        emit: impl FnOnce(Gd<Self>) + 'static,
        around: impl FnOnce(Box<dyn FnOnce()>) + 'static,
    ) where
        Self: WithBaseField,
    {
        let this = self.to_gd();
        let signal = Effect::Signal(Box::new(move || emit(this)), Box::new(around));
        self.host().effects.push(signal);
    }

    /// For a setter: writes a setting that [`Self::configure`] reads.
    fn change<T: PartialEq>(&mut self, field: fn(&mut Self) -> &mut T, value: T)
    where
        Self: Sized,
    {
        if *field(self) != value && !self.host().refuses_thread() {
            *field(self) = value;
            self.reconfigure();
        }
    }

    /// Configures the node anew, and checks its settings.
    fn reconfigure(&mut self) {
        if self.host().refuses_thread() {
            return;
        }
        self.configure();
        self.update_callbacks();
        self.host().review();
        if in_editor() {
            let (unused, host) = (self.unused(), self.host());
            if std::mem::replace(&mut host.unused, unused) != host.unused {
                host.node.call_deferred("notify_property_list_changed", &[]);
            }
        }
    }

    /// Call it after a change outside `act`, if that may have changed [`Self::needs`].
    fn update_callbacks(&mut self) {
        let needs = self.needs();
        self.host().switch_callbacks(needs);
    }

    /// For `INode::on_notification`.
    fn follow_tree(&mut self, what: NodeNotification) {
        let host = self.host();
        match what {
            NodeNotification::ENTER_TREE if in_editor() => {
                editor::keep_warnings_fresh(&host.node);
                self.reconfigure();
            }
            NodeNotification::ENTER_TREE => {
                host.enter_tree();
                self.reconfigure();
                self.notice(Notice::Entered);
            }
            NodeNotification::READY => host.ready(),
            NodeNotification::EXIT_TREE if host.is_running() => {
                host.exit_tree();
                self.configure();
                self.notice(Notice::Left);
            }
            NodeNotification::PAUSED if host.is_running() => {
                host.is_paused = true;
                self.notice(Notice::Paused);
            }
            NodeNotification::UNPAUSED if host.is_running() => {
                host.is_paused = false;
                self.notice(Notice::Resumed);
            }
            NodeNotification::CHILD_ORDER_CHANGED => self.notice(Notice::ChildrenChanged),
            NodeNotification::PREDELETE => {
                // A node that is freed in the tree gets this before it gets `EXIT_TREE`.
                self.follow_tree(NodeNotification::EXIT_TREE);
                self.host().effects.predelete();
            }
            _ if host.is_running()
                && input::is_focus_loss(what)
                && !hub::with(|hub| hub.is_viewers_focus_loss()) =>
            {
                self.notice(Notice::FocusLost)
            }
            _ => return,
        }
        self.update_callbacks();
    }

    /// A script has been attached to the running node, or taken off it.
    fn follow_script(&mut self) {
        self.host().read_script();
        self.reconfigure();
    }

    /// Logs each of the node's problems that has not been logged.
    fn log_problems(&mut self) {
        let (problems, host) = (self.problems(), self.host());
        host.is_review_due = false;
        if host.is_running() {
            host.check_thread_group();
            for problem in &problems {
                host.warnings.say(problem);
            }
        }
    }

    /// For `INode::get_configuration_warnings`.
    fn configuration_warnings(&self) -> PackedStringArray {
        self.problems().iter().map(GString::from).collect()
    }

    /// For `INode::on_validate_property`. In a running game, it also shows the node's state in the
    /// editor's remote inspector.
    fn hide_if_unused(&self, property: &mut PropertyInfo) {
        if !in_editor()
            && ["time_left", "held"]
                .iter()
                .any(|name| property.property_name == *name)
        {
            property.usage = PropertyUsageFlags::EDITOR | PropertyUsageFlags::READ_ONLY;
        }
        if self
            .unused()
            .iter()
            .any(|name| property.property_name == *name)
        {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }
}
