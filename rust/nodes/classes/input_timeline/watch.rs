//! The lanes of the addon's nodes, for as long as the timeline is shown.

use crate::node::{Act, AnyNode, as_dyn};
use godot::prelude::*;
use steady_core::shared::{Shared, lock, share};
use steady_core::timeline::Lane;

pub struct Track {
    pub node: AnyNode,
    /// The node draws on it.
    pub lane: Shared<Lane>,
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
        let is_new = |_: &AnyNode| {
            self.tracks
                .iter()
                .all(|track| track.node.instance_id_unchecked() != id)
        };
        let Some(mut node) = as_dyn(node).filter(is_new) else {
            return;
        };
        let lane = share(Lane::starting_at(self.now));
        let has_lane = {
            let mut state = node.dyn_bind_mut();
            state.host().add_lane(&lane);
            state.draw_lane(&mut lock(&lane))
        };
        self.tracks.extend(has_lane.then_some(Track { node, lane }));
    }

    /// Notes what happens without a mark.
    pub fn look(&mut self) {
        self.tracks.retain(|track| track.node.is_instance_valid());
        for Track { node, lane } in &self.tracks {
            node.bind_if_alive(|state| state.draw_lane(&mut lock(lane)));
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
