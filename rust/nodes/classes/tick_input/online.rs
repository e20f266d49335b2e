//! Sends ticks to the server through Godot's own multiplayer, and hands them to the core's `Backlog` there.

use super::TickInput;
use super::authority::SERVER;
use crate::game;
use godot::classes::Engine;
use godot::classes::multiplayer_api::RpcMode;
use godot::classes::multiplayer_peer::TransferMode;
use godot::prelude::*;
use steady_core::tick::{Backlog, StateError, TickState};

const RECEIVE_METHOD: &str = "_steady_input_receive_tick";

/// Call it as the node is made: the engine reads a node's RPCs only once, and all peers must have the same.
pub fn declare_rpc(node: &mut Node) {
    // The node checks the sender itself. The engine would log an error for every packet that it refuses.
    let config = vdict! {
        "rpc_mode" => RpcMode::ANY_PEER,
        "transfer_mode" => TransferMode::RELIABLE,
    };
    node.rpc_config(RECEIVE_METHOD, &config.to_variant());
}

impl TickInput {
    /// Hands the tick that this peer has just made to the server, which may be this peer.
    pub(super) fn send_tick(&mut self) {
        if self.authority.is_server() {
            return self.add_to_backlog(&self.current.clone());
        }
        let mut node = self.host.node.clone();
        let tick = PackedByteArray::from(self.current.compact());
        // A peer may be a script, so the node must not be borrowed.
        self.host.then(move || {
            let api = node.get_multiplayer();
            if api.is_some_and(|api| api.get_peers().contains(SERVER)) {
                node.rpc_id(SERVER.into(), RECEIVE_METHOD, vslice![tick]);
            }
        });
    }

    /// Takes in what a peer has sent, which may be anything.
    pub(super) fn receive_tick(&mut self, message: &Variant) {
        self.check_authority();
        let api = self.host.node.get_multiplayer();
        let Some(api) = api.filter(|_| self.authority.is_server()) else {
            return;
        };
        let sender = api.get_remote_sender_id();
        let authority = self.host.node.get_multiplayer_authority();
        if sender != authority {
            return self.host.warnings.once("sender", || {
                format!(
                    "A tick from peer {sender} was refused, as this node's multiplayer authority is peer \
                     {authority}. Call set_multiplayer_authority() with the same ID on every peer."
                )
            });
        }
        match self.read_received(message) {
            Ok(tick) => self.add_to_backlog(&tick),
            Err(error) => self.host.warnings.once("received", || {
                format!(
                    "A tick from peer {sender} was refused: {error}. Give every peer the same actions in the \
                     same order, and the same values and deltas."
                )
            }),
        }
    }

    /// For `pop_tick()`.
    pub(super) fn load_waiting_tick(&mut self) -> bool {
        if self.backlog.is_empty() {
            return false;
        }
        self.check_authority();
        if !self.authority.is_server() {
            // These are from before this peer joined a game.
            self.backlog = Backlog::default();
        }
        let step = Engine::singleton().get_physics_frames();
        let Some(state) = self.backlog.pop(step, steps_per_second()) else {
            return false;
        };
        // A tick no longer fits if the actions have changed while it waited.
        if self.current.load(&state).is_err() || !self.enabled {
            self.current.clear();
        }
        self.is_written_by_script = false;
        true
    }

    fn read_received(&mut self, message: &Variant) -> Result<TickState, StateError> {
        // gdext would convert anything to bytes, and empty bytes are a valid tick.
        if message.get_type() != VariantType::PACKED_BYTE_ARRAY {
            return Err(StateError::NotCompact);
        }
        let bytes: PackedByteArray = message.to();
        self.follow_declarations();
        let read = |mut tick: TickState| tick.load_compact(bytes.as_slice()).map(|()| tick);
        read(self.current.clone()).or_else(|error| {
            // Reading the Input Map is slow, and a peer can send any number of bad ticks.
            let step = Some(Engine::singleton().get_physics_frames());
            if std::mem::replace(&mut self.last_refusal_step, step) == step {
                return Err(error);
            }
            self.lay_out_anew();
            read(self.current.clone())
        })
    }

    fn add_to_backlog(&mut self, tick: &TickState) {
        if !self.host.is_paused() && self.backlog.push(tick, steps_per_second()).is_err() {
            self.host.warnings.say(
                "More than 2 seconds of ticks were waiting, so the oldest were dropped. Call pop_tick() in \
                 each physics step until it returns false. If you do, then the connection or the server \
                 has stalled, or the player ticks more often than the server steps.",
            );
        }
    }
}

fn steps_per_second() -> usize {
    game::physics_rate() as usize
}
