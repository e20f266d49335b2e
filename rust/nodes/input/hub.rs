//! What the nodes share. Only plain data changes here: no script runs while it is borrowed.

use super::Godot;
use super::hooks::Hooks;
use crate::node::clock;
use godot::classes::InputEvent;
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::mem::ManuallyDrop;
use steady_core::action::Moment;

#[derive(Default)]
pub struct Hub {
    pub input: steady_core::input::Hub<Godot>,
    pub hooks: Hooks,
    /// What was sent while a replay delivers. Live, it came after all of its frame's events.
    pub held_back: Vec<Gd<InputEvent>>,
    /// `Input` keeps each device's presses apart, so each auto-fire takes a device of its own.
    pub auto_fire_devices: BTreeSet<i32>,
    pub replayers: Vec<Replayer>,
    /// This frame's latest step, and what a `MultiplayerAPI` has given as this peer's id since that began.
    pub step: Option<Moment>,
    pub own_peer: Option<(InstanceId, Option<i32>)>,
}

/// One that is playing.
pub struct Replayer {
    pub node: Gd<Node>,
    pub allows_live_input: bool,
    pub expects_pause: bool,
}

thread_local! {
    /// Other threads find it empty. It is emptied when the library stops, while the engine is still there.
    static HUB: ManuallyDrop<RefCell<Hub>> = ManuallyDrop::default();
}

pub fn with<R>(work: impl FnOnce(&mut Hub) -> R) -> R {
    HUB.with(|hub| work(&mut hub.borrow_mut()))
}

impl Hub {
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

    /// Whether a pause that begins now befalls the viewer of a replay, and did not befall its player.
    pub fn is_viewers_pause(&self) -> bool {
        let is_surprised =
            |replayer: &Replayer| !replayer.expects_pause && !replayer.node.can_process();
        !self.is_replaying() && self.replayers.iter().any(is_surprised)
    }

    /// The same for a loss of focus. The game's own dialogs take it in a step, or in answer to an event.
    pub fn is_viewers_focus_loss(&self) -> bool {
        self.is_blocking() && !self.is_replaying() && !clock::now().in_step
    }
}
