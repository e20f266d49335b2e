//! What the state of a class does, and its life in the tree.

use super::buffered::Buffered;
use super::editor::{self, in_editor};
use super::{Callbacks, Handle, Host};
use crate::input::hooks::{self, Observer};
use crate::input::{Route, hub};
use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use std::any::Any;
use steady_core::action::Moment;
use steady_core::input::Lift;
use steady_core::timeline::Lane;

/// The state of a class, and what it does.
pub trait Behavior: Any {
    fn host(&mut self) -> &mut Host;

    /// The callbacks that it needs in its present state. This is asked after each call, so keep it cheap.
    fn callbacks(&self) -> Callbacks;

    /// Brings the state in line with the settings, after one has changed or the node has entered or left the tree.
    fn configure(&mut self) {}

    fn hear(&mut self, _event: &Gd<InputEvent>, _route: Route) {}

    fn feed(&mut self, event: Option<Gd<InputEvent>>) {
        match event {
            Some(event) => self.hear(&event, Route::Feed),
            None => {
                _ = self
                    .host()
                    .warnings
                    .require(false, "feed()'s event", "an InputEvent")
            }
        }
    }

    fn physics_process(&mut self, _delta: f64) {}

    fn notice(&mut self, _notice: Notice) {}

    /// What is wrong with its settings, each with the fix.
    fn problems(&self) -> Vec<String> {
        Vec::new()
    }

    /// The properties that the inspector should hide.
    fn unused(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Draws on a timeline's lane what no [`Host::mark`] has told of. False if it has no lane.
    fn look(&mut self, _lane: &mut Lane) -> bool {
        false
    }

    /// Whether a press waits, if only a call into the node can change that.
    fn is_surely_buffered(&self) -> Option<bool> {
        None
    }

    fn as_buffered(&mut self) -> Option<&mut dyn Buffered> {
        None
    }

    fn as_observer(&mut self) -> Option<&mut dyn Observer> {
        None
    }

    /// Gets it the callbacks that it needs, and says whether it has effects to run.
    #[inline]
    fn refresh(&mut self, handle: &Handle) -> bool {
        handle.set_surely_buffered(self.is_surely_buffered());
        let (wanted, host) = (self.callbacks(), self.host());
        host.ask_for(wanted, handle);
        host.has_effects_due()
    }
}

#[derive(Clone, Copy)]
pub enum Notice {
    Entered,
    Left,
    Paused,
    Resumed,
    FocusLost,
    /// A child has come, gone or moved.
    ChildrenChanged,
    /// With [`Callbacks::hub`]: a physics step begins.
    Step(Step),
    /// With [`Callbacks::hub`]: a frame of this length ends.
    FrameEnd(Moment, f64),
    /// With [`Callbacks::hub`]: a finger has lifted, whether or not the node heard it.
    Lifted(Lift),
}

#[derive(Clone, Copy)]
pub struct Step {
    pub now: Moment,
    pub delta: f64,
    /// Its length at a time scale of 1.
    pub unscaled: f64,
}

impl dyn Behavior {
    /// Call it after a setting has changed.
    pub fn reconfigure(&mut self) {
        self.configure();
        self.host().review();
        if in_editor() {
            let (unused, host) = (self.unused(), self.host());
            if std::mem::replace(&mut host.unused, unused) != host.unused {
                host.node.call_deferred("notify_property_list_changed", &[]);
            }
        }
    }

    pub(super) fn follow_tree(&mut self, what: NodeNotification) {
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
            NodeNotification::READY => host.get_ready(),
            NodeNotification::EXIT_TREE if host.running => {
                host.exit_tree();
                self.configure();
                self.notice(Notice::Left);
            }
            NodeNotification::PAUSED | NodeNotification::UNPAUSED if host.running => {
                host.paused = what == NodeNotification::PAUSED;
                let notice = if host.paused {
                    Notice::Paused
                } else {
                    Notice::Resumed
                };
                self.notice(notice);
            }
            NodeNotification::CHILD_ORDER_CHANGED => self.notice(Notice::ChildrenChanged),
            NodeNotification::PREDELETE => {
                // A node that is freed in the tree hears this first.
                self.follow_tree(NodeNotification::EXIT_TREE);
                self.host().bequeath_signals();
                self.host().outlive_handler();
            }
            _ if host.running
                && hooks::is_focus_loss(what)
                && !hub::with(|hub| hub.is_viewers_focus_loss()) =>
            {
                self.notice(Notice::FocusLost)
            }
            _ => {}
        }
    }

    /// Logs each problem that has not been logged.
    pub(super) fn report(&mut self) {
        let (mut problems, host) = (self.problems(), self.host());
        host.review_is_due = false;
        if host.running && host.is_in_sub_thread() {
            let problem = "It is in a sub-thread process group, but input belongs to the main thread. \
                Move it out of that group, and call it from the main thread.";
            problems.push(problem.to_owned());
        }
        for problem in problems.iter().filter(|_| host.running) {
            host.warnings.say(problem);
        }
    }
}
