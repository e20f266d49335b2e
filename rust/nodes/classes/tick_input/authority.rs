//! Is this peer the one that gathers?

use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::prelude::*;

const SERVER: i32 = 1;

#[derive(Default)]
pub struct Authority {
    /// A closed peer logs an error each time that it is asked for its id.
    last_own_id: Option<i32>,
}

impl Authority {
    pub fn is_ours(&mut self, node: &Gd<Node>) -> bool {
        let peer = node
            .get_multiplayer()
            .and_then(|multiplayer| multiplayer.get_multiplayer_peer());
        if let Some(peer) =
            peer.filter(|peer| peer.get_connection_status() != ConnectionStatus::DISCONNECTED)
        {
            self.last_own_id = Some(peer.get_unique_id());
        }
        node.get_multiplayer_authority() == self.last_own_id.unwrap_or(SERVER)
    }
}
