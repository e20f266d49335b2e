//! Running code as the last thing in a physics step.
//!
//! `Input` shows a press in the step after the one in which it arrived, so a replay must deliver a
//! step early. Deleting is all that the tree does after it has sent transforms to the physics server,
//! so what an event moves from there reaches the server in the same step as it did live.

use godot::prelude::*;

#[derive(GodotClass)]
#[class(init, internal, base = Object)]
struct SteadyInputAlarm {
    work: Option<Box<dyn FnOnce()>>,
}

/// It comes after the nodes that this step frees: live, they were gone before the next event came.
/// Outside a step, this is the end of the frame.
pub fn at_end_of_step(tree: Gd<SceneTree>, work: Callable) {
    queue(tree, work, 1);
}

/// After all the work of [`at_end_of_step`].
pub fn after_end_of_step(tree: Gd<SceneTree>, work: Callable) {
    queue(tree, work, 2);
}

/// Goes to the back of the queue `turns` more times.
fn queue(mut tree: Gd<SceneTree>, work: Callable, turns: u8) {
    let again = tree.clone();
    let work = move || match turns {
        0 if work.is_valid() => drop(work.call(&[])),
        0 => {}
        _ => queue(again, work, turns - 1),
    };
    tree.queue_delete(&Gd::from_object(SteadyInputAlarm {
        work: Some(Box::new(work)),
    }));
}

/// Not a notification, for each of which gdext would make a system call.
impl Drop for SteadyInputAlarm {
    fn drop(&mut self) {
        if let Some(work) = self.work.take() {
            work();
        }
    }
}
