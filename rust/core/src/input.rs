//! Turns the engine's events into edges: the presses and releases of each node's actions.
//!
//! - The [`Hub`] decodes each event once, into a [`Delivery`].
//! - [`HeldInputs`] knows what is down. It has one channel for each action that a node listens to.
//! - Each node has a [`Listener`], which takes the edges of the events that reach that node.

mod cancels;
mod channel;
mod delivery;
mod engine;
mod held_inputs;
mod hub;
mod listener;
mod pads;
mod replayed;
mod stale;
mod wheel;

pub(crate) use delivery::next_serial;
pub use delivery::{Decoded, Delivery, EventOrigin, Route};
pub use engine::Engine;
pub(crate) use engine::held_controls;
pub use held_inputs::{HeldInputs, Lift};
pub use hub::Hub;
pub use listener::{Heard, Listener, Mode};
pub use replayed::{AUTO_FIRE, Replayed};
pub use wheel::WheelRules;

#[cfg(test)]
pub(crate) mod tests;
