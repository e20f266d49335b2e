//! Is this peer the one that gathers?

use crate::input::hub;
use godot::classes::MultiplayerApi;
use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::prelude::*;

const SERVER: i32 = 1;

#[derive(Default)]
pub struct Authority {
    /// A closed peer logs an error each time that it is asked for its id.
    last_own_id: Option<i32>,
}

impl Authority {
    /// At the start of a step, one look at the peer serves all nodes.
    pub fn is_ours(&mut self, node: &Gd<Node>, is_step_start: bool) -> bool {
        let own_id = node.get_multiplayer().and_then(|multiplayer| {
            let id = multiplayer.instance_id_unchecked();
            let known =
                hub::with(|hub| hub.own_peer).filter(|known| is_step_start && known.0 == id);
            let peer = known.unwrap_or_else(|| (id, own_id(&multiplayer)));
            hub::with(|hub| hub.own_peer = Some(peer));
            peer.1
        });
        self.last_own_id = own_id.or(self.last_own_id);
        node.get_multiplayer_authority() == self.last_own_id.unwrap_or(SERVER)
    }
}

fn own_id(multiplayer: &Gd<MultiplayerApi>) -> Option<i32> {
    let peer = multiplayer.get_multiplayer_peer()?;
    (peer.get_connection_status() != ConnectionStatus::DISCONNECTED).then(|| peer.get_unique_id())
}
