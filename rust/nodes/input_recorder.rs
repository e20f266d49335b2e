mod capture;
mod take;

use crate::input_recording::InputRecording;
use crate::support::host::{Callbacks, FIRST, Host, Hosted};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use std::rc::Rc;
use take::Take;

/// Records a play-through, to attach to a bug report or to turn into a test.
///
/// ```gdscript
/// $InputRecorder.start()
/// # Later:
/// $InputRecorder.stop().save_json("user://bug.json")
/// ```
///
/// It records actions, touches and the pointer by physics step, and never typed text. Steps in which
/// it is paused are left out.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct InputRecorder {
    /// Keeps only this many seconds before `stop()`, for "save the last half minute". 0 keeps all.
    #[export(range = (0.0, 300.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    keep_seconds: f64,

    take: Option<Rc<Take>>,
    #[init(val = Host::new(&base, FIRST))]
    host: Host,
    base: Base<Node>,
}

#[godot_api]
impl InputRecorder {
    /// Starts a new recording with the next physics step, dropping one that is under way.
    #[func]
    fn start(&mut self) {
        if let Some(root) = self.host.root_for("start()") {
            self.take = Some(Take::begin(&self.host.node, root));
            self.refresh();
        }
    }

    /// Ends the recording and returns it. Without one, it warns and returns `null`.
    #[func]
    fn stop(&mut self) -> Option<Gd<InputRecording>> {
        let take = self.take.take();
        self.refresh();
        if take.is_none() {
            let message = "stop() has no recording to return. Call start() first.";
            self.host.warnings.once("stop", || message.to_owned());
        }
        Some(InputRecording::holding(take?.finish()))
    }

    /// Whether it has been started and not stopped.
    #[func]
    fn is_recording(&self) -> bool {
        self.take.is_some()
    }

    #[func]
    fn set_keep_seconds(&mut self, seconds: f64) {
        if self.host.warnings.is_amount("keep_seconds", seconds) {
            self.keep_seconds = seconds;
        }
    }
}

impl Hosted for InputRecorder {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn callbacks(&self) -> Callbacks {
        Callbacks {
            internal_physics: self.is_recording(),
            ..Callbacks::default()
        }
    }
}

#[godot_api]
impl INode for InputRecorder {
    fn on_notification(&mut self, what: NodeNotification) {
        self.follow_tree(what);
        let Some(take) = &self.take else {
            return;
        };
        match what {
            NodeNotification::INTERNAL_PHYSICS_PROCESS => take.begin_step(self.keep_seconds),
            NodeNotification::UNPAUSED | NodeNotification::ENTER_TREE => take.catch_up(),
            NodeNotification::APPLICATION_PAUSED
            | NodeNotification::APPLICATION_FOCUS_OUT
            | NodeNotification::WM_WINDOW_FOCUS_OUT => take.cancel_pointers(),
            _ => {}
        }
    }
}
