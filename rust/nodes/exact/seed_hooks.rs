//! Brings a [`RandomTrack`] to each of its points, which are the same in a recording and in its replay.

use super::frame_end::{self, FrameEndHook};
use super::{Connection, generator};
use crate::game;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use std::cell::{Cell, RefCell, RefMut};
use std::rc::Rc;
use steady_core::recording::{Count, RandomTrack, SeedPoint};

/// It follows the random numbers for as long as it lives.
pub struct SeedHooks {
    position: Rc<Position>,
    _connections: Vec<Connection>,
    _frame_end: FrameEndHook,
}

/// Where the recording is.
#[derive(Default)]
struct Position {
    track: RefCell<RandomTrack>,
    steps_begun: Cell<i32>,
    frames_since_step: Cell<i32>,
    scene_changes: Cell<i32>,
}

impl SeedHooks {
    pub fn new(track: RandomTrack) -> Self {
        let position = Rc::new(Position {
            track: track.into(),
            ..Position::default()
        });
        position.reach(SeedPoint::Start);
        let tree = game::tree();
        let at = position.clone();
        let before_process = Callable::from_fn("seed", move |_| {
            at.reach(SeedPoint::Process(Count::nearest(
                at.frames_since_step.get(),
            )));
        });
        let mut connections = vec![Connection::new(&tree, "process_frame", before_process)];
        if let Some(root) = tree.get_root() {
            for child in root.get_children().iter_shared() {
                if !child.is_node_ready() {
                    position.reach_after_each_ready(&child, ".");
                }
            }
            let at = position.clone();
            let on_child = move |node| at.enter_root(&node);
            connections.push(Connection::with_node(&root, "child_entered_tree", on_child));
        }
        let at = position.clone();
        let frame_end = frame_end::connect(move || {
            at.reach(SeedPoint::FrameEnd(Count::nearest(
                at.frames_since_step.get(),
            )));
            at.frames_since_step
                .update(|frames| frames.saturating_add(1));
        });
        Self {
            position,
            _connections: connections,
            _frame_end: frame_end,
        }
    }

    /// Call it as the recording's `step` begins.
    pub fn begin_step(&self, step: i32) {
        self.position.steps_begun.set(step.saturating_add(1));
        self.position.frames_since_step.set(0);
        self.position.reach(SeedPoint::Physics);
    }

    pub fn track(&self) -> RefMut<'_, RandomTrack> {
        self.position.track.borrow_mut()
    }
}

impl Position {
    fn reach(&self, point: SeedPoint) {
        let place = (Count::nearest(self.steps_begun.get()), point);
        generator::exchange(|found| self.track.borrow_mut().reach(place, found));
    }

    fn enter_root(self: &Rc<Self>, node: &Gd<Node>) {
        let is_started = node.get_parent().is_some_and(|root| root.is_node_ready());
        if is_started && is_current_scene(node) {
            self.scene_changes.update(|changes| changes + 1);
            self.reach(self.ready_point(""));
            self.reach_after_each_ready(node, ".");
        }
    }

    fn ready_point(&self, path: &str) -> SeedPoint {
        SeedPoint::Ready(Count::nearest(self.scene_changes.get()), path.into())
    }

    /// Nodes that a script adds later get no point, as their paths may differ from run to run.
    fn reach_after_each_ready(self: &Rc<Self>, node: &Gd<Node>, path: &str) {
        let point = if path == "." && !is_current_scene(node) {
            Some(SeedPoint::Autoload(node.get_name().to_string().into()))
        } else {
            node.get_script().map(|_| self.ready_point(path))
        };
        if let Some(point) = point {
            let position = Rc::downgrade(self);
            let after_ready = Callable::from_fn("seed", move |_| {
                if let Some(position) = position.upgrade() {
                    position.reach(point.clone());
                }
            });
            node.clone()
                .connect_flags("ready", &after_ready, ConnectFlags::ONE_SHOT);
        }
        for (index, child) in node.get_children().iter_shared().enumerate() {
            // The engine numbers unnamed nodes differently in each run.
            let name = Some(child.get_name().to_string()).filter(|name| !name.contains('@'));
            let name = name.unwrap_or_else(|| format!("@{index}"));
            self.reach_after_each_ready(&child, &format!("{path}/{name}"));
        }
    }
}

fn is_current_scene(node: &Gd<Node>) -> bool {
    game::tree().get_current_scene().as_ref() == Some(node)
}
