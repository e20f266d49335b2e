//! A script that replaces `_input` calls `feed()` before the UI has seen the event. The node can know
//! that only from a hidden child, which gets each event just before the script does.

use crate::game::alive;
use crate::node::Host;
use godot::classes::InputEvent;
use godot::classes::node::InternalMode;
use godot::prelude::*;

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct SteadyInputProbe {
    /// The event that is in `_input` now.
    early_event: Option<InstanceId>,
}

#[godot_api]
impl INode for SteadyInputProbe {
    fn input(&mut self, event: Gd<InputEvent>) {
        self.early_event = Some(event.instance_id());
    }

    fn unhandled_input(&mut self, _event: Gd<InputEvent>) {
        self.early_event = None;
    }
}

/// A TouchFollow's hidden child, if it needs one.
#[derive(Default)]
pub struct UiProbe(Option<Gd<SteadyInputProbe>>);

impl UiProbe {
    /// Adds the child if the node's script defines `_input`, and again if a game has freed it.
    pub fn provide(&mut self, host: &Host) {
        if host.is_running() && host.scripted().input && alive(&self.0).is_none() {
            let probe = self.0.insert(SteadyInputProbe::new_alloc());
            // Deferred, because a new child notifies its parent, which is borrowed now.
            host.node
                .clone()
                .call_deferred("add_child", vslice![*probe, false, InternalMode::BACK]);
        }
    }

    /// Whether `event` is in `_input` now. It says so once.
    pub fn is_early(&mut self, event: InstanceId) -> bool {
        let probe = alive(&self.0).cloned();
        probe.is_some_and(|mut probe| probe.bind_mut().early_event.take() == Some(event))
    }
}

impl Drop for UiProbe {
    /// The TouchFollow may be freed before it has got its child.
    fn drop(&mut self) {
        if let Some(probe) = alive(&self.0).filter(|probe| probe.get_parent().is_none()) {
            probe.clone().free();
        }
    }
}
