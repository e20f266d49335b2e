//! The input state that all nodes share. No script may run while it is borrowed.

use super::Godot;
use crate::game;
use godot::classes::InputEvent;
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::mem::ManuallyDrop;
use steady_core::input::Hub;

#[derive(Default)]
pub struct HubState {
    pub input: Hub<Godot>,
    /// Events that the addon sent while a replay was delivering. Live, they came after that frame's events.
    pub held_back: Vec<Gd<InputEvent>>,
    /// `Input` keeps each device's presses apart, so each auto-fire takes a device of its own.
    pub auto_fire_devices: BTreeSet<i32>,
    pub replayers: Vec<Replayer>,
    /// A replayed event that is meant only for `Input`, and must not reach the scene.
    pub unseen_event: Option<InstanceId>,
}

/// An InputReplayer that is playing.
pub struct Replayer {
    pub node: Gd<Node>,
    pub allows_live_input: bool,
    pub expects_pause: bool,
}

thread_local! {
    /// Other threads find it empty. It is emptied when the library stops, while the engine is still there.
    static HUB: ManuallyDrop<RefCell<HubState>> = ManuallyDrop::default();
}

pub fn with<R>(work: impl FnOnce(&mut HubState) -> R) -> R {
    HUB.with(|hub| work(&mut hub.borrow_mut()))
}

/// Whether no node that only listens for actions has any use for `event`. It then need not be borrowed.
pub fn changes_no_action(event: &Gd<InputEvent>) -> bool {
    with(|hub| hub.input.changes_no_action(event))
}

impl HubState {
    /// Whether live events are kept from the scene. During a pause they pass, so that they can end it.
    pub fn is_blocking(&self) -> bool {
        self.replayers
            .iter()
            .any(|replayer| !replayer.allows_live_input && replayer.node.can_process())
    }

    /// Whether a replay is delivering events right now.
    pub fn is_replaying(&self) -> bool {
        self.input.replayed.frame.is_some()
    }

    /// Whether a pause that begins now was made by whoever watches a replay, and is not in the recording.
    pub fn is_viewers_pause(&self) -> bool {
        let is_surprised =
            |replayer: &Replayer| !replayer.expects_pause && !replayer.node.can_process();
        !self.is_replaying() && self.replayers.iter().any(is_surprised)
    }

    /// Whether a loss of focus was caused by whoever watches a replay. The game's own dialogs take the focus
    /// in a step, or in answer to a replayed event.
    pub fn is_viewers_focus_loss(&self) -> bool {
        self.is_blocking() && !self.is_replaying() && !game::now().in_step
    }
}
