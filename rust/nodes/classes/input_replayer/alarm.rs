//! Running code as the last thing in a physics step.
//!
//! `Input` shows a press in the step after the one in which it arrived, so a replay must deliver a
//! step early. Deleting is all that the tree does after it has sent transforms to the physics server,
//! so what an event moves from there reaches the server in the same step as it did live.

use godot::classes::notify::ObjectNotification;
use godot::prelude::*;

#[derive(GodotClass)]
#[class(init, internal, base = Object)]
struct SteadyInputAlarm {
    work: Option<Box<dyn FnOnce()>>,
}

pub fn at_end_of_step(tree: Gd<SceneTree>, work: Callable) {
    let queue = |mut tree: Gd<SceneTree>, work: Box<dyn FnOnce()>| {
        tree.queue_delete(&Gd::from_object(SteadyInputAlarm { work: Some(work) }));
    };
    // Twice, to come after the nodes that this step frees: live, they were gone before the event came.
    queue(
        tree.clone(),
        Box::new(move || queue(tree, Box::new(move || drop(work.call(&[]))))),
    );
}

#[godot_api]
impl IObject for SteadyInputAlarm {
    fn on_notification(&mut self, what: ObjectNotification) {
        if let Some(work) = self.work.take_if(|_| what == ObjectNotification::PREDELETE) {
            work();
        }
    }
}
