mod alarm;
mod replay;
mod revive;

use crate::input_recording::{InputRecording, fits_project};
use crate::support::host::{Callbacks, FIRST, Host, Hosted, emit};
use crate::support::warnings::describe;
use alarm::SteadyInputAlarm;
use godot::classes::notify::NodeNotification;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use replay::Replay;
use std::rc::{Rc, Weak};

/// Plays an `InputRecording`, step for step the same at any frame rate and window size.
///
/// Put the game in the state in which the recording began, and then:
///
/// ```gdscript
/// $InputReplayer.play(InputRecording.load_json("res://bug.json"))
/// await $InputReplayer.finished
/// ```
///
/// Keys and pad buttons arrive as `InputEventAction`. While it is paused, the replay waits.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct InputReplayer {
    /// If off, live events are kept from the scene during a replay. Polling `Input` still sees them.
    #[export]
    #[var(set)]
    allow_live_input: bool,

    replay: Option<Rc<Replay>>,
    #[init(val = Host::new(&base, FIRST))]
    host: Host,
    base: Base<Node>,
}

#[godot_api]
impl InputReplayer {
    /// The last step has been played, and all that was held has been released. `stop()` does not
    /// emit it.
    #[signal]
    fn finished();

    /// Plays `recording` from the next physics step on, in place of one that is playing. If the
    /// project cannot play it, this logs the cause and changes nothing.
    #[func]
    fn play(&mut self, recording: Option<Gd<InputRecording>>) {
        self.host.warnings.require(
            recording.is_some(),
            "play()'s recording",
            "an InputRecording, not null",
        );
        let Some(recording) = recording.map(|resource| resource.bind().recording.clone()) else {
            return;
        };
        if let Err(cause) = fits_project(&recording) {
            return godot_error!(
                "{}: cannot play the recording: {cause}.",
                describe(&self.host.node)
            );
        }
        self.stop();
        let Some(mut root) = self.host.root_for("play()") else {
            return;
        };
        let replay = Replay::begin(&self.host.node, &root, recording, self.allow_live_input);
        // Not at once, as the caller may be handling an event or still setting the scene up.
        let mut first = self.next_delivery(&replay);
        let first = Callable::from_linked_fn("first_delivery", &self.host.node, move |_| first());
        if root.is_node_ready() {
            first.call_deferred(&[]);
        } else {
            // In the first frame, nothing deferred runs before the first step.
            root.connect_flags("ready", &first, ConnectFlags::ONE_SHOT);
        }
        self.replay = Some(replay);
        self.refresh();
    }

    /// Ends the replay, and releases all that it held.
    #[func]
    fn stop(&mut self) {
        if let Some(replay) = self.replay.take() {
            self.refresh();
            let is_in_tree = self.host.is_running();
            let _reentrant = self.base_mut();
            replay.end(is_in_tree);
        }
    }

    /// Whether a replay is under way.
    #[func]
    fn is_playing(&self) -> bool {
        self.replay.is_some()
    }

    #[func]
    fn set_allow_live_input(&mut self, allows: bool) {
        self.allow_live_input = allows;
        if let Some(replay) = &self.replay {
            replay.allows_live_input.set(allows);
        }
    }
}

impl InputReplayer {
    fn next_delivery(&self, replay: &Rc<Replay>) -> impl FnMut() + use<> {
        let (mut this, replay) = (self.to_gd(), Rc::downgrade(replay));
        move || {
            if let Some(replay) = Weak::upgrade(&replay) {
                this.bind_mut().deliver(&replay);
            }
        }
    }

    /// Delivers the events of the next step, or finishes if there is none.
    fn deliver(&mut self, replay: &Replay) {
        {
            let _reentrant = self.base_mut();
            replay.deliver_next_step();
        }
        if replay.is_at_end() {
            self.stop();
            emit!(self, finished);
        }
    }

    fn begin_step(&mut self, replay: Rc<Replay>) {
        // Only a replay that began within this step has yet to deliver for it.
        self.deliver(&replay);
        if replay.begin_step() {
            SteadyInputAlarm::at_end_of_step(&self.host.node, self.next_delivery(&replay));
        }
    }
}

impl Hosted for InputReplayer {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn callbacks(&self) -> Callbacks {
        Callbacks {
            internal_physics: self.is_playing(),
            ..Callbacks::default()
        }
    }
}

#[godot_api]
impl INode for InputReplayer {
    fn on_notification(&mut self, what: NodeNotification) {
        self.follow_tree(what);
        match (what, self.replay.clone()) {
            (NodeNotification::INTERNAL_PHYSICS_PROCESS, Some(replay)) => self.begin_step(replay),
            (NodeNotification::EXIT_TREE, _) => self.stop(),
            _ => {}
        }
    }
}
