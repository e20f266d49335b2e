//! Remembers which of an action's edges one node has seen.

use super::{ActionTracker, Edge};

/// Lets each press through once, however often and by whichever way it comes.
#[derive(Clone, Copy, Debug, Default)]
pub struct SeenEdges {
    taken: u64,
    held: bool,
}

impl SeenEdges {
    /// Whether the edges so far leave the action down.
    pub fn is_held(self) -> bool {
        self.held
    }

    /// Returns `edge`, or [`Edge::Move`] if the node has already seen that press or release.
    pub fn take(&mut self, edge: Edge) -> Edge {
        let was_held = self.held;
        self.held = match edge {
            Edge::Press(_) | Edge::Restore => true,
            Edge::Release | Edge::Lost => false,
            Edge::Move => was_held,
        };
        match edge {
            Edge::Press(serial) if serial > self.taken => {
                self.taken = serial;
                edge
            }
            _ if self.held == was_held => Edge::Move,
            Edge::Press(_) => Edge::Restore,
            _ => edge,
        }
    }

    /// The latest press of `tracker`, if it has not been taken.
    pub fn missed_press(self, tracker: &ActionTracker) -> Option<u64> {
        Some(tracker.latest_press()).filter(|serial| *serial > self.taken)
    }

    /// Never takes the presses that `tracker` has had so far.
    pub fn skip_presses(&mut self, tracker: &ActionTracker) {
        self.taken = self.taken.max(tracker.latest_press());
    }

    /// Returns the edge that makes the node agree with `tracker` on whether the action is held.
    pub fn follow(&mut self, tracker: &ActionTracker) -> Edge {
        self.take(tracker.edge_from(self.held))
    }
}
