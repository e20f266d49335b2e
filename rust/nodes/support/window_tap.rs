//! Following each event from the window through the scene, ahead of every other node.

use super::route::Route;
use super::tap::SteadyInputTap;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{InputEvent, Window};
use godot::prelude::*;
use std::cell::Cell;
use std::rc::{Rc, Weak};

/// Hears the events that come through `Input`, and not those that a node pushes into a viewport.
pub trait Watcher {
    /// The event has reached the window. Positions are in its pixels.
    fn at_window(&self, event: &Gd<InputEvent>);

    /// The same event is about to reach `_input`. If it has a position, this is a copy in viewport units.
    fn at_input(&self, event: &Gd<InputEvent>);

    /// An event of any origin is about to reach `_unhandled_input`.
    fn at_unhandled_input(&self, event: &Gd<InputEvent>);
}

pub struct WindowTap {
    tap: Gd<SteadyInputTap>,
}

impl WindowTap {
    pub fn new(root: &Gd<Window>, watcher: Weak<dyn Watcher>) -> Self {
        let came_through_window = Rc::new(Cell::new(false));
        let (came, in_scene) = (came_through_window.clone(), watcher.clone());
        let mut tap =
            SteadyInputTap::create(move |event, route| match (in_scene.upgrade(), route) {
                (Some(watcher), Route::Input) if came.take() => watcher.at_input(event),
                (Some(watcher), Route::UnhandledInput) => watcher.at_unhandled_input(event),
                _ => {}
            });
        tap.set_process_mode(ProcessMode::ALWAYS);
        let (mut parent, child) = (root.clone(), tap.clone());
        let at_window = Callable::from_linked_fn("at_window", &tap, move |arguments| {
            // Not sooner: the root takes no children while it readies or notifies the others.
            if !child.is_inside_tree() {
                parent
                    .add_child_ex(&child)
                    .internal(InternalMode::BACK)
                    .done();
            }
            came_through_window.set(true);
            if let Some(watcher) = watcher.upgrade() {
                watcher.at_window(&arguments[0].to());
            }
        });
        root.clone().connect("window_input", &at_window);
        Self { tap }
    }
}

impl Drop for WindowTap {
    fn drop(&mut self) {
        if self.tap.is_instance_valid() {
            self.tap.queue_free();
        }
    }
}
