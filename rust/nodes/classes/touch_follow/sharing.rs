//! Exclusive nodes settle among themselves which has a finger.

use super::TouchFollow;
use super::area;
use crate::input::decode::{to_core, to_engine};
use steady_core::touch::{Claim, Finger, Phase, Pointer};

/// A group keeps them in the order of the tree.
const GROUP: &str = "_steady_input_exclusive";

impl TouchFollow {
    pub fn join_or_leave_rivals(&mut self) {
        let node = &mut self.host.node.clone();
        if self.exclusive && self.host.is_running() {
            node.add_to_group(GROUP);
        } else if node.is_in_group(GROUP) {
            node.remove_from_group(GROUP);
        }
    }

    /// Whether another exclusive node has a greater claim to the finger. Godot gives an event to the
    /// later node in the tree first, so this also asks the nodes that have not had the event yet.
    pub fn is_taken(&self, pointer: Pointer) -> bool {
        if !self.exclusive || !self.host.is_running() {
            return false;
        }
        let Some(ours) = self.tracker.claim(pointer, &self.rules()) else {
            return false;
        };
        let mut is_earlier = true;
        let group = self.host.node.get_tree().get_nodes_in_group(GROUP);
        group.iter_shared().any(|node| {
            if node == self.host.node {
                is_earlier = false;
                return false;
            }
            let rival = node.try_cast::<Self>().ok();
            let theirs = rival.and_then(|mut rival| rival.bind_mut().claim_against(self, pointer));
            theirs.is_some_and(|theirs| theirs > ours || (theirs == ours && is_earlier))
        })
    }

    fn claim_against(&mut self, asker: &Self, pointer: Pointer) -> Option<Claim> {
        let listens = self.enabled
            && !self.host.is_paused()
            && (self.follow_mouse || pointer.finger != Finger::Mouse);
        let viewport = self.scene.viewport.clone().filter(|_| listens)?;
        if !self.has_touch() {
            self.area = self.find_area();
        }
        if asker.arrivals.is_players_event() && asker.scene.viewport == self.scene.viewport {
            return self.tracker.claim(pointer, &self.rules());
        }
        // A fed event, or one in another viewport, may never reach this node. So it claims only a
        // finger that it already follows.
        let to_ours = area::between(asker.scene.viewport.as_ref(), &viewport);
        let moved = Pointer {
            phase: Phase::Move,
            position: to_core(to_ours * to_engine(pointer.position)),
            ..pointer
        };
        let claim = self.tracker.claim(moved, &self.rules());
        claim.filter(|claim| matches!(claim, Claim::Followed(_)))
    }
}
