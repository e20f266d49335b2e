//! A script that replaces `_input` hands events over before the UI has seen them. `feed()` can only
//! know that from a hidden child, which hears each event just before the script does.

use crate::calls::{self, Callee, Receiver};
use crate::input::Route;
use godot::classes::InputEvent;
use godot::classes::node::InternalMode;
use godot::prelude::*;
use steady_core::shared::{Shared, lock};

/// The event that is in `_input` now.
type Early = Shared<Option<InstanceId>>;

#[derive(GodotClass)]
#[class(internal, base = Node)]
struct SteadyInputProbe {
    early: Early,
}

#[godot_api]
impl INode for SteadyInputProbe {
    fn init(_base: Base<Node>) -> Self {
        let early = Early::default();
        calls::serve(Callee::Hidden(Box::new(early.clone())));
        Self { early }
    }
}

impl Receiver for Early {
    fn hear(&self, event: &Gd<InputEvent>, route: Route) {
        *lock(self) = (route == Route::Input).then(|| event.instance_id());
    }
}

/// Gives `node` a probe.
pub fn add_to(node: &Gd<Node>) -> Early {
    let probe = SteadyInputProbe::new_alloc();
    // A new child notifies its parent, which is borrowed now.
    node.clone()
        .call_deferred("add_child", vslice![probe, false, InternalMode::BACK]);
    probe.bind().early.clone()
}
