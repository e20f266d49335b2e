//! Whether this peer is a node's multiplayer authority, and so the one that gathers its input.

use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::init::is_main_thread;
use godot::prelude::*;

pub const SERVER: i32 = 1;

pub struct Authority {
    /// The answer of the last [`Self::check`].
    pub is_ours: bool,
    /// This peer's id while it was last connected. A closed peer logs an error when it is asked.
    peer_id: i32,
}

impl Default for Authority {
    fn default() -> Self {
        Self {
            is_ours: true,
            peer_id: SERVER,
        }
    }
}

impl Authority {
    /// Whether this peer was the server at the last [`Self::check`]. A game with no peer is its own server.
    pub fn is_server(&self) -> bool {
        self.peer_id == SERVER
    }

    /// Asks the engine, and returns whether the answer has changed.
    pub fn check(&mut self, node: &Gd<Node>) -> bool {
        // The engine answers only the main thread.
        if !is_main_thread() {
            return false;
        }
        self.peer_id = connected_id(node).unwrap_or(self.peer_id);
        let is_ours = node.get_multiplayer_authority() == self.peer_id;
        std::mem::replace(&mut self.is_ours, is_ours) != is_ours
    }
}

fn connected_id(node: &Gd<Node>) -> Option<i32> {
    let peer = node.get_multiplayer()?.get_multiplayer_peer()?;
    (peer.get_connection_status() != ConnectionStatus::DISCONNECTED).then(|| peer.get_unique_id())
}
