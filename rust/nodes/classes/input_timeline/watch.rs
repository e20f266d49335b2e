//! The lanes of the addon's nodes, for as long as the timeline is shown.

use crate::node::Handle;
use godot::prelude::*;
use steady_core::shared::{Shared, lock, share};
use steady_core::timeline::Lane;

pub struct Track {
    pub node: Gd<Node>,
    /// The node draws on it.
    pub lane: Shared<Lane>,
    handle: Handle,
}

#[derive(Default)]
pub struct Watch {
    pub now: f64,
    pub tracks: Vec<Track>,
}

impl Watch {
    /// Watches the nodes under `root`, in the tree's order.
    pub fn of(root: Gd<Node>) -> Self {
        let mut watch = Self::default();
        root.find_children_ex("*")
            .owned(false)
            .done()
            .iter_shared()
            .for_each(|node| watch.add(node));
        watch
    }

    pub fn add(&mut self, node: Gd<Node>) {
        let id = node.instance_id();
        let is_new = |_: &Handle| {
            self.tracks
                .iter()
                .all(|track| track.node.instance_id_unchecked() != id)
        };
        let Some(handle) = Handle::of(node.clone()).filter(is_new) else {
            return;
        };
        let lane = share(Lane::starting_at(self.now));
        let has_lane = handle.peek(|state| {
            state.host().add_lane(&lane);
            state.look(&mut lock(&lane))
        });
        self.tracks
            .extend(has_lane.then_some(Track { node, lane, handle }));
    }

    /// Notes what happens without a mark.
    pub fn look(&mut self) {
        self.tracks.retain(|track| track.node.is_instance_valid());
        for Track { lane, handle, .. } in &self.tracks {
            handle.peek(|state| state.look(&mut lock(lane)));
        }
    }

    /// Time passes by steps, as it does for the nodes, so a mark has its true length at any frame rate.
    pub fn end_step(&mut self, delta: f64, seconds_shown: f64) {
        self.look();
        self.now += delta;
        self.tracks
            .iter()
            .for_each(|track| lock(&track.lane).set_time(self.now, seconds_shown));
    }
}
