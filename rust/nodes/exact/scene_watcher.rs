use super::Connection;
use crate::game;
use std::cell::RefCell;
use std::rc::Rc;
use steady_core::recording::{ArrivalFilter, SceneArrival};

/// Notes the scenes that the game adds to the tree, so that a replay can wait for one that a thread loads.
pub struct SceneWatcher {
    /// The files of this frame's scenes, each with whether it is the current scene.
    added: Rc<RefCell<Vec<(String, bool)>>>,
    filter: ArrivalFilter,
    _connection: Connection,
}

impl SceneWatcher {
    pub fn new() -> Self {
        let added = Rc::<RefCell<Vec<_>>>::default();
        let list = added.clone();
        let connection = Connection::with_node(&game::tree(), "node_added", move |node| {
            let file = node.get_scene_file_path();
            // A scene that has an owner is part of another, and came with that one.
            if !file.is_empty() && node.get_owner().is_none() {
                let is_current = game::tree().get_current_scene() == Some(node);
                list.borrow_mut().push((file.to_string(), is_current));
            }
        });
        Self {
            added,
            filter: ArrivalFilter::default(),
            _connection: connection,
        }
    }

    /// Forgets the scenes so far. Those that came before the first step are part of the start.
    pub fn skip(&mut self) {
        self.added.take();
    }

    /// Call it at the end of each frame.
    pub fn take(&mut self, steps_begun: i32) -> Vec<SceneArrival> {
        let added = self.added.take().into_iter();
        added
            .filter_map(|(file, is_current)| self.filter.keep(steps_begun, file, is_current))
            .collect()
    }
}
