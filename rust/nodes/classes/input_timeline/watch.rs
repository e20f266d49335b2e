//! The lanes of the addon's nodes, for as long as the timeline watches.

use crate::node::{Act, AnyNode, as_dyn};
use godot::prelude::*;
use steady_core::shared::{Shared, lock, share};
use steady_core::timeline::{Lane, Mark, lanes_to_show};

pub struct Track {
    pub node: AnyNode,
    /// Shared with the node, which draws its marks on it.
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
        for node in root.find_children_ex("*").owned(false).done().iter_shared() {
            watch.add(node);
        }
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
        if has_lane {
            self.tracks.push(Track { node, lane });
        }
    }

    /// A copy that no node draws on.
    pub fn snapshot(&self) -> Self {
        let copy = |track: &Track| Track {
            node: track.node.clone(),
            lane: share(lock(&track.lane).clone()),
        };
        let alive = self
            .tracks
            .iter()
            .filter(|track| track.node.is_instance_valid());
        Self {
            now: self.now,
            tracks: alive.map(copy).collect(),
        }
    }

    pub fn tracks_in_tree(&self) -> impl Iterator<Item = &Track> {
        self.tracks
            .iter()
            .filter(|track| track.node.is_instance_valid() && track.node.is_inside_tree())
    }

    /// The tracks that matter most, if there is room for `most`.
    pub fn tracks_to_show(&self, most: usize) -> Vec<&Track> {
        let tracks: Vec<_> = self.tracks_in_tree().collect();
        let guards: Vec<_> = tracks.iter().map(|track| lock(&track.lane)).collect();
        let lanes: Vec<&Lane> = guards.iter().map(|guard| &**guard).collect();
        let chosen = lanes_to_show(&lanes, most);
        chosen.into_iter().map(|index| tracks[index]).collect()
    }

    /// Has each node draw what no event tells of, such as a hold that goes on.
    pub fn look(&mut self) {
        self.tracks.retain(|track| track.node.is_instance_valid());
        for Track { node, lane } in &self.tracks {
            node.bind_if_alive(|state| state.draw_lane(&mut lock(lane)));
        }
    }

    /// Whether every mark ended at least `seconds` ago.
    pub fn is_quiet(&self, seconds: f64) -> bool {
        let is_old = |mark: &Mark| mark.end.is_some_and(|end| self.now - end >= seconds);
        self.tracks
            .iter()
            .all(|track| lock(&track.lane).marks().all(is_old))
    }

    /// Time passes by steps, as it does for the nodes, so a mark has its true length at any frame rate.
    pub fn end_step(&mut self, delta: f64, seconds_shown: f64) {
        self.look();
        self.now += delta;
        for track in &self.tracks {
            lock(&track.lane).set_time(self.now, seconds_shown);
        }
    }
}
