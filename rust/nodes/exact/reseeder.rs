//! Seeds the global random numbers again and again, at the same moments in a recording and in its
//! replay. So whatever disturbs them, such as `randomize()`, has no effect beyond the next such moment.

use super::Connection;
use super::frame_end::{self, FrameEndHook};
use crate::game;
use crate::input::hub;
use godot::classes::object::ConnectFlags;
use godot::global::seed;
use godot::prelude::*;
use std::cell::Cell;
use std::rc::Rc;
use steady_core::recording::SeedPoint;

/// It seeds for as long as it lives.
pub struct Reseeder {
    position: Rc<SeedPosition>,
    _connections: Vec<Connection>,
    _frame_end: FrameEndHook,
}

/// Where the recording is.
#[derive(Default)]
struct SeedPosition {
    recording_seed: i32,
    is_replay: bool,
    steps_begun: Cell<i32>,
    frames_since_step: Cell<u32>,
    scene_changes: Cell<u32>,
}

impl Reseeder {
    pub fn new(recording_seed: i32, is_replay: bool) -> Self {
        let position = Rc::new(SeedPosition {
            recording_seed,
            is_replay,
            ..SeedPosition::default()
        });
        let tree = game::tree();
        let own = position.clone();
        let before_process = Callable::from_fn("seed", move |_| {
            own.seed(SeedPoint::Process(
                own.steps_begun.get(),
                own.frames_since_step.get(),
            ));
        });
        let mut connections = vec![Connection::new(&tree, "process_frame", before_process)];
        if let Some(root) = tree.get_root() {
            for child in root
                .get_children()
                .iter_shared()
                .filter(|child| !child.is_node_ready())
            {
                position.seed_after_each_ready(&child, ".");
            }
            let own = position.clone();
            connections.push(Connection::with_node(
                &root,
                "child_entered_tree",
                move |node| own.enter_root(&node),
            ));
        }
        let own = position.clone();
        let frame_end = frame_end::connect(move || {
            let frames = own
                .frames_since_step
                .replace(own.frames_since_step.get() + 1);
            own.seed(SeedPoint::FrameEnd(own.steps_begun.get(), frames));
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
        self.position.seed(SeedPoint::Step(step));
    }
}

impl SeedPosition {
    fn seed(&self, point: SeedPoint) {
        // A recorder leaves the numbers alone while the game plays a replay.
        if self.is_replay || hub::with(|hub| hub.replayers.is_empty()) {
            seed(point.seed(self.recording_seed));
        }
    }

    fn enter_root(self: &Rc<Self>, node: &Gd<Node>) {
        let is_started = node.get_parent().is_some_and(|root| root.is_node_ready());
        if is_started && is_current_scene(node) {
            self.scene_changes.set(self.scene_changes.get() + 1);
            self.seed(SeedPoint::Ready(self.scene_changes.get(), ""));
            self.seed_after_each_ready(node, ".");
        }
    }

    /// Nodes that a script adds later are left out, as that script may be drawing from a seed of its own.
    fn seed_after_each_ready(self: &Rc<Self>, node: &Gd<Node>, path: &str) {
        // A recording may start in a later scene, while its replay starts that scene after the autoloads.
        let is_autoload = path == "." && !is_current_scene(node);
        if is_autoload || node.get_script().is_some() {
            let (own, scene, path) = (
                Rc::downgrade(self),
                self.scene_changes.get(),
                path.to_owned(),
            );
            let after_ready = Callable::from_fn("seed", move |_| {
                let point = if is_autoload {
                    SeedPoint::Start
                } else {
                    SeedPoint::Ready(scene, &path)
                };
                own.upgrade().inspect(|own| own.seed(point));
            });
            node.clone()
                .connect_flags("ready", &after_ready, ConnectFlags::ONE_SHOT);
        }
        for (index, child) in node.get_children().iter_shared().enumerate() {
            // The engine numbers unnamed nodes differently in each run.
            let name = Some(child.get_name().to_string()).filter(|name| !name.contains('@'));
            let name = name.unwrap_or_else(|| format!("@{index}"));
            self.seed_after_each_ready(&child, &format!("{path}/{name}"));
        }
    }
}

fn is_current_scene(node: &Gd<Node>) -> bool {
    game::tree().get_current_scene().as_ref() == Some(node)
}
