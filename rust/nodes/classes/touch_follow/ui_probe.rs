//! A script that replaces `_input` hands events over before the UI has seen them. `feed()` can only
//! know that from a hidden child, which hears each event just before the script does.

use godot::classes::InputEvent;
use godot::classes::node::InternalMode;
use godot::prelude::*;
use steady_core::shared::{Shared, lock};

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct SteadyInputProbe {
    early: Shared<Option<InstanceId>>,
}

/// Gives `node` a probe, which keeps the event that is in `_input` now.
pub fn add_to(node: &Gd<Node>) -> Shared<Option<InstanceId>> {
    let early = Shared::default();
    let probe = Gd::from_object(SteadyInputProbe {
        early: early.clone(),
    });
    // A new child notifies its parent, which is borrowed now.
    node.clone()
        .call_deferred("add_child", vslice![probe, false, InternalMode::BACK]);
    early
}

#[godot_api]
impl INode for SteadyInputProbe {
    fn input(&mut self, event: Gd<InputEvent>) {
        *lock(&self.early) = Some(event.instance_id());
    }

    fn unhandled_input(&mut self, _event: Gd<InputEvent>) {
        *lock(&self.early) = None;
    }
}
