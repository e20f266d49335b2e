//! The very end of a frame: after the game's timers and the drawing, and before the next frame's events.
//! No signal comes there, but the engine calls the extension.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

thread_local! {
    static HOOKS: RefCell<Vec<Weak<dyn Fn()>>> = RefCell::default();
}

/// Work that is done at the end of each frame, for as long as this value lives.
#[must_use]
pub struct FrameEndHook {
    _work: Rc<dyn Fn()>,
}

pub fn connect(work: impl Fn() + 'static) -> FrameEndHook {
    let work: Rc<dyn Fn()> = Rc::new(work);
    HOOKS.with_borrow_mut(|hooks| hooks.push(Rc::downgrade(&work)));
    FrameEndHook { _work: work }
}

/// Does the work of every hook. That may add hooks and drop them.
pub fn run() {
    let hooks = HOOKS.with_borrow_mut(|hooks| {
        hooks.retain(|hook| hook.strong_count() > 0);
        hooks.clone()
    });
    for work in hooks.iter().filter_map(Weak::upgrade) {
        work();
    }
}
